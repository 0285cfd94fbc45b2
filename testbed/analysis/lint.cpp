// Runs lint's rules and collects their findings.
#include "analysis/linter.h"

#include "document/editing.h"
#include "document/selector.h"

#include <bit>

namespace sieve::testbed {
namespace {

constexpr std::size_t mostPerCode = 100;
constexpr std::size_t mostOthers = 1000;
/// A finding about more fixtures than this is silenced for the whole scene.
constexpr std::size_t mostSilencedByName = 20;
/// Eight bits on, as in 0xFF, already reads as "all".
constexpr int mostUnnamedInList = 7;

std::size_t indexOf(LintCode code) { return static_cast<std::size_t>(code); }

std::vector<FixtureRef> fixturesOf(const Party& party, std::size_t most) {
    std::vector<FixtureRef> fixtures;
    for (const Kind* kind : party)
        for (auto fixture = kind->fixtures.begin();
             fixture != kind->fixtures.end() && fixtures.size() < most; ++fixture)
            fixtures.push_back(*fixture);
    return fixtures;
}

} // namespace

Linter::Linter(const Scene& given, std::span<const Kind> allKinds)
    : scene(given), kinds(allKinds), namedBits(given.header.layers.namedBits()) {
    for (const Kind& kind : kinds) {
        usedBits |= kind.side.filter.categoryBits;
        byCategory[kind.side.filter.categoryBits].push_back(&kind);
    }
    for (const Silence& silence : scene.header.silenced) {
        const auto code = static_cast<std::size_t>(
            std::find(lintCodes.begin(), lintCodes.end(), silence.code) - lintCodes.begin());
        silencedEverywhere_.at(code) |= silence.selector.empty();
        for (const FixtureRef fixture : select(scene, silence.selector))
            silenced_[code].push_back(fixture);
    }
    for (std::vector<FixtureRef>& fixtures : silenced_)
        std::sort(fixtures.begin(), fixtures.end());
}

bool Linter::wants(LintCode code) const {
    return counts_[indexOf(code)] < mostPerCode && !silencedEverywhere_[indexOf(code)];
}

void Linter::add(LintCode code, Severity severity, const Party& atFault, const Party& others,
                 std::string message, std::string fixLabel, SetFilter fix) {
    if (!wants(code))
        return;
    Problem problem{code, severity, fixturesOf(atFault, maximumFixtures),
                    fixturesOf(others, mostOthers), std::move(message)};
    const auto silenced = [&](FixtureRef fixture) { return isSilenced(code, fixture); };
    std::erase_if(problem.fixtures, silenced);
    if (problem.fixtures.empty() ||
        (!others.empty() && std::all_of(problem.others.begin(), problem.others.end(), silenced)))
        return;
    if (!fixLabel.empty()) {
        problem.fix.label = std::move(fixLabel);
        fix.fixtures = problem.fixtures;
        addSparingOverrides(problem.fix, scene, std::move(fix));
    }
    if (++counts_[indexOf(code)] == mostPerCode)
        problem.message += " Further findings of this kind are not listed.";
    problems_.push_back(std::move(problem));
}

std::vector<Problem> Linter::takeProblems() {
    std::stable_sort(problems_.begin(), problems_.end(), [](const Problem& a, const Problem& b) {
        return std::tie(b.severity, a.fixtures.front()) < std::tie(a.severity, b.fixtures.front());
    });
    return std::move(problems_);
}

bool Linter::isSilenced(LintCode code, const Kind& kind) const {
    return std::all_of(kind.fixtures.begin(), kind.fixtures.end(),
                       [&](FixtureRef fixture) { return isSilenced(code, fixture); });
}

std::string Linter::name(const Party& party) const {
    std::uint64_t count = 0;
    for (const Kind* kind : party)
        count += kind->count;
    return describeFixtures(scene, party.front()->fixtures.front(), count);
}

bool Linter::listsLayers(std::uint64_t mask) const {
    const int count = std::popcount(mask);
    return mask != 0 &&
           (count <= mostUnnamedInList || (isNamed(mask) && 2 * count <= std::popcount(namedBits)));
}

Explanation Linter::judge(const PairSide& a, const PairSide& b) const {
    return sieve::judge({.a = a, .b = b}, scene.world.def.rule);
}

bool Linter::canMeet(const Kind& a, const Kind& b) const {
    const BodyRef body = a.fixtures.front().body;
    return a.fixtures.back().body != body || b.fixtures.front().body != body ||
           b.fixtures.back().body != body || standsForMany(scene, body);
}

bool Linter::isSilenced(LintCode code, FixtureRef fixture) const {
    const std::vector<FixtureRef>& fixtures = silenced_[indexOf(code)];
    return std::binary_search(fixtures.begin(), fixtures.end(), fixture) ||
           std::binary_search(fixtures.begin(), fixtures.end(),
                              FixtureRef{{fixture.body.slot}, fixture.index});
}

std::string_view nameOf(Severity severity) {
    constexpr std::array names = {"note", "warning", "error"};
    return names[static_cast<std::size_t>(severity)];
}

std::vector<Problem> lint(const Scene& scene, std::span<const Kind> kinds) {
    Linter linter(scene, kinds);
    for (const auto rule :
         {findMiswrittenCategories, findMiswrittenMasks, findZeroFilters, findShortAlls,
          findMissingFloors, findUnansweredMasks, findNeitherDynamic, findBlindSensors,
          findGroupMistakes, findOddOnesOut})
        rule(linter);
    return linter.takeProblems();
}

Edit silence(const Scene& scene, const Problem& problem) {
    auto header = std::make_shared<Header>(scene.header);
    const std::string code(nameOf(problem.code));
    if (problem.fixtures.size() > mostSilencedByName)
        header->silenced.push_back({code});
    else
        for (const FixtureRef fixture : problem.fixtures)
            header->silenced.push_back({code, nameOf(scene, fixture)});
    return {"Silence " + code, {SetHeader{std::move(header)}}};
}

} // namespace sieve::testbed
