// Tests expectations by counting the pairs that break them, and pins the matrix.
#include "analysis/check.h"

#include "analysis/explain.h"
#include "analysis/pair_counter.h"
#include "document/error.h"
#include "document/selector.h"

#include <fmt/core.h>

#include <functional>
#include <set>

namespace sieve::testbed {
namespace {

using Crowd = PairCounter::Crowd;
using Pair = std::array<FixtureRef, 2>;
/// Says how many of some pairs are of the kind that is sought.
using Sought = std::function<std::int64_t(const Tally&)>;

/// A mixed cell is pinned by this many fixtures of each kind, and this many expectations in all.
constexpr std::size_t pinsPerKind = 16;
constexpr std::size_t pinsPerCell = 256;

/// Where many pairs are of some kind, one among this many members of each side usually is.
constexpr std::size_t few = 64;

std::span<const Member> firstFew(std::span<const Member> members) {
    return members.first(std::min(members.size(), few));
}

std::int64_t selectedIn(const Tally& tally, bool pinned) {
    return tally.decided() + (pinned ? 0 : tally.hopeless);
}

std::int64_t meeting(const Tally& tally, Verdict verdict, bool pinned) {
    return tally.of(verdict) + (verdict == Verdict::Pass && !pinned ? tally.hopeless : 0);
}

class Judge {
public:
    explicit Judge(const Scene& scene) : scene_(scene), counter_(scene) {}

    const Crowd& crowd(const std::string& selector) { return selection(selector).crowd; }

    /// The two crowds, which last until the next call.
    std::pair<const Crowd&, const Crowd&> crowds(const std::string& a, const std::string& b) {
        const Selection& first = selection(a);
        const Selection& second = selection(b);
        return {crowdFacing(a, first, second, spares_[0]),
                crowdFacing(b, second, first, spares_[1])};
    }

    [[nodiscard]] Tally count(const Crowd& a, const Crowd& b) const { return counter_.count(a, b); }
    [[nodiscard]] Tally count(std::span<const Member> a, std::span<const Member> b) const {
        return count(counter_.gather(a), counter_.gather(b));
    }

    std::optional<Failure> test(const Expectation& expectation) {
        const Sought breaches = [&](const Tally& tally) {
            return selectedIn(tally, expectation.pinned) -
                   meeting(tally, expectation.verdict, expectation.pinned);
        };
        const auto [a, b] = crowds(expectation.a, expectation.b);
        const Tally tally = count(a, b);
        if (selectedIn(tally, expectation.pinned) == 0)
            return testWithinOneBody(expectation, a, b);
        if (breaches(tally) == 0)
            return std::nullopt;
        return describe(expectation, find(breaches, a.members, b.members),
                        breaches(counter_.once(tally, a, b)));
    }

    /// Halves the larger side until one pair is left. There must be one to find.
    [[nodiscard]] Pair find(const Sought& sought, std::span<const Member> a,
                            std::span<const Member> b) const {
        if (sought(count(firstFew(a), firstFew(b))) > 0)
            std::tie(a, b) = std::pair(firstFew(a), firstFew(b));
        while (a.size() > 1 || b.size() > 1) {
            std::span<const Member>& larger = a.size() >= b.size() ? a : b;
            const std::span<const Member> whole = larger;
            larger = whole.first(whole.size() / 2);
            if (sought(count(a, b)) == 0)
                larger = whole.subspan(whole.size() / 2);
        }
        return {a[0].ref, b[0].ref};
    }

private:
    struct Selection {
        Crowd crowd;
        std::set<std::uint32_t> templates;
        std::map<std::uint32_t, std::vector<BodyRef>> plainCopies; ///< Without overrides, by slot.
    };

    const Selection& selection(const std::string& selector) {
        const auto [entry, isNew] = selections_.try_emplace(selector);
        Selection& made = entry->second;
        if (!isNew)
            return made;
        made.crowd = counter_.gather(membersOf(scene_, select(scene_, selector)));
        for (const Member& member : made.crowd.members) {
            const BodyRef ref = member.ref.body;
            const Body& body = scene_.bodies[ref.slot];
            if (body.isTemplate() && ref.copy == everyCopy)
                made.templates.insert(ref.slot);
            else if (body.isTemplate() && !body.overrides.contains(ref.copy))
                made.plainCopies[ref.slot].push_back(ref);
        }
        return made;
    }

    /// What a selector picks, with the copies that the other picks one by one taken out of their
    /// templates, so that a body is the same member on both sides. Usually there are none.
    const Crowd& crowdFacing(const std::string& selector, const Selection& own,
                             const Selection& other, Crowd& spare) const {
        std::vector<BodyRef> apart;
        for (const auto& [slot, copies] : other.plainCopies)
            if (own.templates.contains(slot))
                apart.insert(apart.end(), copies.begin(), copies.end());
        if (apart.empty())
            return own.crowd;
        spare = counter_.gather(membersOf(scene_, select(scene_, selector), apart));
        return spare;
    }

    /// Fixtures of one body count as a pair only where nothing else is selected.
    [[nodiscard]] std::optional<Failure> testWithinOneBody(const Expectation& expectation,
                                                           const Crowd& a, const Crowd& b) const {
        if (!expectation.pinned && !a.members.empty() && !b.members.empty()) {
            const FixtureRef first = a.members.front().ref == b.members.back().ref
                                         ? a.members.back().ref
                                         : a.members.front().ref;
            const FixtureRef second =
                first == b.members.back().ref ? b.members.front().ref : b.members.back().ref;
            if (first != second && expectation.verdict == Verdict::Pass)
                return std::nullopt;
            if (first != second)
                return describe(expectation, {first, second}, 1);
        }
        if (a.members.empty() || b.members.empty())
            return Failure{.message = quote(a.members.empty() ? expectation.a : expectation.b) +
                                      " matches nothing"};
        return Failure{.message = fmt::format(
                           "{} and {} select no pair{}", quote(expectation.a), quote(expectation.b),
                           expectation.pinned ? " that could meet" : " of different fixtures")};
    }

    [[nodiscard]] Failure describe(const Expectation& expectation, Pair pair,
                                   std::int64_t count) const {
        const auto pairs = static_cast<std::uint64_t>(count);
        return {.pair = pair,
                .pairs = pairs,
                .message = fmt::format(
                    "expected {} and {} to {}, but {}{}", expectation.a, expectation.b,
                    nameOf(expectation.verdict), explainPair(scene_, pair[0], pair[1]).sentence,
                    pairs > 1 ? fmt::format(" In all, {} pairs break it.", pairs) : "")};
    }

    const Scene& scene_;
    PairCounter counter_;
    std::unordered_map<std::string, Selection> selections_;
    std::array<Crowd, 2> spares_;
};

class Pinner {
public:
    Pinner(const Scene& scene, Expectations& expectations)
        : scene_(scene), judge_(scene), expectations_(expectations) {}

    void pinCell(const std::string& row, const std::string& column) {
        limit_ = expectations_.size() + pinsPerCell;
        if (pin(row, column))
            return;
        // The pairs differ, so pin fixture by fixture, starting from the layer that has fewer.
        const bool rowIsSmaller =
            judge_.crowd(row).members.size() <= judge_.crowd(column).members.size();
        const std::string& other = rowIsSmaller ? column : row;
        for (const FixtureRef fixture : examplesOf(rowIsSmaller ? row : column)) {
            const std::string name = nameOf(scene_, fixture);
            if (isFull() || pin(name, other))
                continue;
            for (const FixtureRef partner : examplesOf(other))
                if (!isFull())
                    pin(name, nameOf(scene_, partner));
        }
    }

private:
    [[nodiscard]] bool isFull() const { return expectations_.size() >= limit_; }

    /// Returns false if the pairs differ.
    bool pin(const std::string& a, const std::string& b) {
        const auto differ = [](const Tally& tally) {
            return tally.decided() > 0 && !tally.commonVerdict();
        };
        const auto [first, second] = judge_.crowds(a, b);
        if (std::min(first.members.size(), second.members.size()) > few &&
            differ(judge_.count(firstFew(first.members), firstFew(second.members))))
            return false;
        const Tally tally = judge_.count(first, second);
        if (const std::optional<Verdict> verdict = tally.commonVerdict())
            expectations_.push_back({.a = a, .b = b, .verdict = *verdict, .pinned = true});
        return !differ(tally);
    }

    /// One fixture of each kind, then a second of each, and so on.
    const std::vector<FixtureRef>& examplesOf(const std::string& selector) {
        const auto [entry, isNew] = examples_.try_emplace(selector);
        if (!isNew)
            return entry->second;
        // A template's name would take in its overridden copies too, so some others stand for it.
        std::vector<Member> members;
        for (const Member& member : judge_.crowd(selector).members) {
            const Body& body = scene_.bodies[member.ref.body.slot];
            if (member.ref.body.copy != everyCopy || body.overrides.empty()) {
                members.push_back(member);
                continue;
            }
            for (std::uint32_t copy = 0, left = pinsPerKind; copy < copyCount(body) && left > 0;
                 ++copy) {
                if (!body.overrides.contains(copy)) {
                    members.push_back(
                        {{{member.ref.body.slot, copy}, member.ref.index}, member.side});
                    --left;
                }
            }
        }
        const std::vector<Kind> kinds = kindsOf(members);
        for (std::size_t round = 0; round < pinsPerKind; ++round)
            for (const Kind& kind : kinds)
                if (round < kind.fixtures.size() && entry->second.size() < pinsPerCell)
                    entry->second.push_back(kind.fixtures[round]);
        return entry->second;
    }

    const Scene& scene_;
    Judge judge_;
    Expectations& expectations_;
    std::size_t limit_ = 0;
    std::map<std::string, std::vector<FixtureRef>> examples_;
};

} // namespace

std::vector<Failure> check(const Scene& scene) {
    std::vector<Failure> failures;
    Judge judge(scene);
    for (std::size_t i = 0; i < scene.expectations->size(); ++i) {
        if (std::optional<Failure> failure = judge.test((*scene.expectations)[i])) {
            failure->expectation = i;
            failures.push_back(std::move(*failure));
        }
    }
    return failures;
}

std::optional<Pair> findPair(const Scene& scene, const std::string& a, const std::string& b,
                             Verdict verdict) {
    const Sought sought = [&](const Tally& tally) { return meeting(tally, verdict, false); };
    Judge judge(scene);
    const auto [first, second] = judge.crowds(a, b);
    if (sought(judge.count(firstFew(first.members), firstFew(second.members))) == 0 &&
        sought(judge.count(first, second)) == 0)
        return std::nullopt;
    return judge.find(sought, first.members, second.members);
}

Edit pinMatrix(const Scene& scene) {
    auto expectations = std::make_shared<Expectations>(*scene.expectations);
    std::erase_if(*expectations, [](const Expectation& expectation) { return expectation.pinned; });
    std::uint64_t used = 0;
    for (const Member& member : membersOf(scene, allFixtures(scene)))
        used |= member.side.filter.categoryBits;
    Pinner pinner(scene, *expectations);
    for (const int row : bitsIn(used))
        for (const int column : bitsIn(used >> row << row))
            pinner.pinCell(selectorOfLayer(scene, row), selectorOfLayer(scene, column));
    return {"Pin the matrix", {SetExpectations{std::move(expectations)}}};
}

} // namespace sieve::testbed
