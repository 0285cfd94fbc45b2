// Counts pairs of fixtures by verdict without visiting them.
//
// It first counts every pair as if only masks, body types and flags mattered. The pairs that this
// misjudges (a shared group, one body, a joint) are then taken out and put back by the same means.
#pragma once

#include "analysis/filter_set.h"
#include "analysis/kinds.h"

namespace sieve::testbed {

struct Tally {
    std::array<std::int64_t, 3> byVerdict{}; ///< The pairs that filters decide.
    std::int64_t oneSided = 0;               ///< Those of them in which one mask alone is open.
    std::int64_t hopeless = 0;               ///< The rest, which pass whatever their filters.

    [[nodiscard]] std::int64_t of(Verdict verdict) const {
        return byVerdict[static_cast<std::size_t>(verdict)];
    }
    [[nodiscard]] std::int64_t decided() const {
        return byVerdict[0] + byVerdict[1] + byVerdict[2];
    }
    /// The verdict on all the pairs that filters decide, if there are any and they agree.
    [[nodiscard]] std::optional<Verdict> commonVerdict() const;
};

class PairCounter {
    /// Fixtures that differ only in their filters.
    struct Sort {
        PairSide side;
        FilterSet filters;
    };
    using Sorts = std::vector<Sort>;
    struct Sorted {
        Sorts all;
        std::map<std::int32_t, Sorts> byGroup;
    };

public:
    /// One side of the pairs, made ready to be counted against any number of others.
    struct Crowd {
        std::vector<Member> members;
        Sorted sorted;
        std::vector<Link> links; ///< Those from a body of this crowd.
    };

    explicit PairCounter(const Scene& scene) : scene_(scene), links_(linksOf(scene)) {}

    /// Members are sorted by ref, in these two.
    [[nodiscard]] Crowd gather(std::span<const Member> members) const;
    /// Lets one body stand for all that have the same fixtures and no joint, as a template does.
    [[nodiscard]] std::vector<Member> mergeAlike(std::span<const Member> members) const;

    /// Every (a, b) of which the two are on different bodies. A pair whose fixtures are both in
    /// both crowds counts in each order.
    [[nodiscard]] Tally count(const Crowd& a, const Crowd& b) const;
    /// Takes what count() gave for these crowds, and makes each pair count once.
    [[nodiscard]] Tally once(Tally tally, const Crowd& a, const Crowd& b) const;

private:
    using Members = std::span<const Member>;

    static Sorted sort(Members members, bool oneEach);
    [[nodiscard]] std::span<const Link> linksFrom(BodyRef body) const;
    void countSorts(const Sorts& a, const Sorts& b, std::int32_t group, bool jointed,
                    std::int64_t times, Tally& tally) const;
    void countSorted(const Sorted& a, const Sorted& b, bool jointed, std::int64_t times,
                     Tally& tally) const;
    void countBodies(Members a, Members b, bool jointed, std::int64_t times, Tally& tally) const;
    void add(const PairFacts& facts, std::int64_t pairs, Tally& tally) const;

    const Scene& scene_;
    std::vector<Link> links_;
};

} // namespace sieve::testbed
