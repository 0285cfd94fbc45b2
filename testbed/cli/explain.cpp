// sieve2d explain: why two fixtures do or do not collide, and how to change that.
#include "analysis/explain.h"

#include "analysis/check.h"
#include "analysis/fixes.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "document/part_json.h"
#include "document/selector.h"

#include <fmt/core.h>

#include <bit>

namespace sieve::testbed {
namespace {

using Pair = std::array<FixtureRef, 2>;

constexpr std::size_t mostKindsPerSide = 64;
constexpr std::size_t mostOtherPairs = 12;
constexpr int passRank = 2; ///< After colliding and sensing.

/// One pair for each two of the first kinds that the selectors pick: those that interact first.
std::vector<Pair> pairsOf(const Scene& scene, const std::string& a, const std::string& b) {
    const auto kindsPickedBy = [&](const std::string& selector) {
        std::vector<Kind> kinds = kindsOf(membersOf(scene, requireFixtures(scene, selector)));
        kinds.resize(std::min(kinds.size(), mostKindsPerSide));
        return kinds;
    };
    const std::vector<Kind> first = kindsPickedBy(a);
    const std::vector<Kind> second = kindsPickedBy(b);
    std::multimap<int, Pair> ranked;
    for (const Kind& p : first) {
        for (const Kind& q : second) {
            const FixtureRef own = p.fixtures.front();
            const Pair pair{own, q.fixtures.front().body != own.body ? q.fixtures.front()
                                                                     : q.fixtures.back()};
            const PairFacts facts = factsOf(scene, pair[0], pair[1]);
            const Verdict verdict = judge(facts, scene.world.def.rule).verdict;
            const int ifPassing = passRank + (facts.sameBody ? 1 : 0) +
                                  (pair[0] == pair[1] && facts.sameBody ? 1 : 0);
            ranked.emplace(verdict == Verdict::Pass ? ifPassing
                                                    : static_cast<int>(verdict == Verdict::Sense),
                           pair);
        }
    }
    std::vector<Pair> pairs;
    // If any pair at all interacts, one that does must lead.
    for (const Verdict verdict : {Verdict::Collide, Verdict::Sense})
        if (pairs.empty() && ranked.begin()->first >= passRank)
            if (const std::optional<Pair> pair = findPair(scene, a, b, verdict))
                pairs.push_back(*pair);
    for (const auto& [rank, pair] : ranked)
        if (pairs.empty() || (pairs.size() <= mostOtherPairs && pair[0] != pair[1]))
            pairs.push_back(pair);
    return pairs;
}

std::vector<std::string> editsAsJson(const Scene& scene, const Fix& fix) {
    std::vector<std::string> entries;
    for (const Switch& flip : fix.switches) {
        JsonObject entry;
        entry.addString("fixture", nameOf(scene, flip.fixture));
        if (flip.what == Switch::What::CollideConnected)
            entry.addString("joint", scene.joints[flip.joint].name).add("collideConnected", "true");
        else if (flip.what == Switch::What::Enable)
            entry.add("enabled", "true");
        else
            entry.addString("type", "dynamic");
        entries.push_back(entry.text());
    }
    for (const Change& change : fix.edit.changes) {
        const auto* set = std::get_if<SetFilter>(&change);
        for (std::size_t i = 0; set && i < set->fixtures.size(); ++i) {
            JsonObject entry;
            writeFilterChange(entry.addString("fixture", nameOf(scene, set->fixtures[i])), *set,
                              {});
            entries.push_back(entry.text());
        }
    }
    return entries;
}

std::string asJson(const Scene& scene, const Fix& fix) {
    std::vector<std::string> effects;
    effects.reserve(fix.sideEffects.size());
    for (const SideEffect& effect : fix.sideEffects)
        effects.push_back(JsonObject()
                              .addString("sentence", effect.sentence)
                              .addInteger("pairs", effect.pairs)
                              .text());
    JsonObject object;
    object.addString("sentence", fix.sentence).add("edits", jsonList(editsAsJson(scene, fix)));
    return object.addInteger("otherPairsChanged", fix.otherPairsChanged)
        .add("sideEffects", jsonList(effects))
        .text();
}

std::string asJson(const MaskTest& test) {
    return JsonObject()
        .addString("mask", hexOf(test.mask))
        .addString("category", hexOf(test.category))
        .addString("and", hexOf(test.shared()))
        .text();
}

void addVerdict(JsonObject& object, const PairExplanation& pair) {
    object.addString("a", pair.nameA)
        .addString("b", pair.nameB)
        .addString("verdict", nameOf(pair.result.verdict));
    if (pair.result.collides() && pair.result.stops != Stops::Both)
        object.addString("stops", pair.result.stops == Stops::A ? "a" : "b");
    object.add("blockedBy", gatesAsJson(pair.result)).addString("sentence", pair.sentence);
}

void printJson(const Scene& scene, std::span<const Pair> pairs, std::span<const Fix> fixes) {
    const PairExplanation pair = explainPair(scene, pairs[0][0], pairs[0][1]);
    JsonObject result(",\n ");
    addVerdict(result, pair);
    result.add("maskA", asJson(pair.aHitsB)).add("maskB", asJson(pair.bHitsA));
    std::vector<std::string> lines;
    for (const Fix& fix : fixes)
        lines.push_back(asJson(scene, fix));
    result.add("fixes", jsonLines(lines, 2));
    lines.clear();
    for (const auto& [a, b] : pairs.subspan(1)) {
        JsonObject other;
        addVerdict(other, explainPair(scene, a, b));
        lines.push_back(other.text());
    }
    result.add("otherPairs", jsonLines(lines, 2));
    addOrigins(result, scene, pairs[0]);
    printObject(result);
}

void printTest(const MaskTest& test, const std::string& own, const std::string& other, int bits) {
    const auto printRow = [&](std::string_view sign, std::uint64_t value,
                              const std::string& label) {
        printLine(fmt::format("{:>3} {}  {}  {}", sign, binaryOf(value, bits),
                              hexOf(bits < bitCount ? value & (bitAt(bits) - 1) : value), label));
    };
    printLine("");
    printRow("", test.mask, own + " hits");
    printRow("AND", test.category, other + " is");
    printRow("=", test.shared(), test.open() ? "open" : "closed");
}

void printText(const Scene& scene, std::span<const Pair> pairs, std::span<const Fix> fixes) {
    const PairExplanation pair = explainPair(scene, pairs[0][0], pairs[0][1]);
    printLine(pair.sentence + originsInWords(scene, pairs[0]));
    // Bits above both categories decide nothing.
    const auto width =
        static_cast<int>(std::bit_width(pair.aHitsB.category | pair.bHitsA.category));
    const int bits = std::max(16, (width + 15) / 16 * 16);
    printTest(pair.aHitsB, pair.nameA, pair.nameB, bits);
    printTest(pair.bHitsA, pair.nameB, pair.nameA, bits);
    if (!pair.masksMoot.empty())
        printLine("    " + pair.masksMoot);
    if (!fixes.empty())
        print(pair.result.verdict == Verdict::Pass ? "\nTo make them interact:\n"
                                                   : "\nTo make them pass:\n");
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        const std::uint64_t others = fixes[i].otherPairsChanged;
        printLine(
            fmt::format("  {}. {} It changes {}", i + 1, fixes[i].sentence,
                        others == 0 ? "no other pair." : counted(others, "other pair") + ':'));
        for (const SideEffect& effect : fixes[i].sideEffects)
            printLine("       " + effect.sentence);
    }
    if (pairs.size() > 1)
        print("\nThe selectors also pick other kinds of pair:\n");
    for (const auto& [a, b] : pairs.subspan(1))
        printLine("  " + explainPair(scene, a, b).sentence);
}

} // namespace

int explainCommand(const Arguments& arguments) {
    const Document document = Document::open(arguments.scene);
    // No verdict depends on where things are, so of the steps only the timeline's entries matter.
    Scene scene = *document.scene();
    for (const TimelineEntry* entry : inOrder(*document.scene()->timeline))
        if (entry->step <= arguments.steps)
            applyChange(scene, entry->change);
    std::vector<Pair> pairs;
    try {
        pairs = pairsOf(scene, arguments.a, arguments.b);
    } catch (const InputError& error) {
        throw FileError(document.source(), 0, error.what());
    }
    const std::vector<Fix> fixes =
        fixesFor(scene, kindsOf(membersOf(scene, allFixtures(scene))), pairs[0][0], pairs[0][1]);
    (arguments.json ? printJson : printText)(scene, pairs, fixes);
    printImportNotes(document);
    return exitFine;
}

} // namespace sieve::testbed
