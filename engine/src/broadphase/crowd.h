// Bounds the pairs of a crowd. N bodies on one spot are N² / 2 pairs, which soon fill any memory.
// Past the world's budget, a new pair of two crowded pieces is made only if it is in a sample that
// leaves each with about `fairShare` partners. Those push the crowd apart, and the rest follow when
// there is room.
//
// A pair is in the sample with a chance of fairShare / min(its pieces' numbers of partners). That
// is at most fairShare * (1 / a + 1 / b), which sums over all pairs to fairShare for each piece.
#pragma once

#include "state/step.h"

namespace sieve {

class Crowd {
public:
    static constexpr Index fairShare = 32;

    /// How many more pairs the world may make without a census.
    [[nodiscard]] static std::size_t roomIn(const State& state);

    /// Starts a census with the pairs that exist.
    void beginCensus(const Step& step);
    /// Adds a pair that is wanted.
    void count(const Pieces& pieces, Index a, Index b, int worker);
    void endCensus();

    /// The same on any number of threads, and from step to step while the crowd stays as it is.
    [[nodiscard]] bool admits(const Pieces& pieces, Index a, Index b) const;

private:
    /// Partners are counted apart by kind, so that a crowd still has its floor and its sensors.
    enum Kind : std::uint8_t { Dynamic, Anchored, Sensor, Kinds };
    using Tally = std::vector<std::array<Index, Kinds>>; ///< By piece.

    static Kind kindOf(const Pieces& pieces, Index a, Index b);

    PerWorker<Tally> parts_;
    Tally partners_;
};

} // namespace sieve
