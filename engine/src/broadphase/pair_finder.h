// Brings the pairs of every moved or edited piece up to date. Each such piece searches the forest
// and compares what it finds with the partners that it has: a newcomer that the rule allows becomes
// a pair, a partner that is missing or now refused stops being one, and the rest are left alone.
// That one comparison is why an edit touches only the pairs whose verdict it changes.
#pragma once

#include "broadphase/crowd.h"
#include "broadphase/forest.h"
#include "state/step.h"

namespace sieve {

class PairFinder {
public:
    void run(Step& step, Forest& forest);

private:
    /// Pieces of one grove that search together.
    struct Batch {
        std::span<const Index> pieces;
        std::span<const Index> targets; ///< The groves that they may interact with.
    };

    /// A pair to make, or one that exists and is to be dropped or judged again.
    struct Change {
        Index piece;
        Index other;
        Index pair;
        Explanation verdict;
        bool missing;
    };

    struct Searcher {
        BoxSearch search;
        /// By piece: one bit for each member of the batch that has it as a partner not yet found.
        std::vector<std::uint32_t> awaited;
        std::vector<Index> strangers;
        std::vector<Change> added; ///< In this batch.
        /// Each batch's losses and then its gains, so that a new pair tends to take the place of an
        /// old one nearby, in the world and in memory.
        std::vector<Change> changes;
        IndexSet waiting; ///< Pieces that have pairs put off, and so must search again.

        void reserve(std::size_t size) {
            reserveEach(size, strangers, added, changes);
            reserveEach(size * blockWidth, search.found, search.spare);
        }
    };

    void formBatches(const State& state, Forest& forest);
    /// Looks over a batch's `added` before they join the changes, and says whether to go on.
    using Review = FunctionRef<bool(Searcher& searcher, int worker)>;
    void searchAll(const Step& step, const Forest& forest, Review review);
    bool searchWithinBudget(const Step& step, const Forest& forest);
    void searchInCrowd(Step& step, const Forest& forest);
    static void search(const Step& step, const Forest& forest, const Batch& batch,
                       Searcher& searcher);
    static void meet(const State& state, const Batch& batch, std::span<const Index> items,
                     std::span<const Index> found, Searcher& searcher);
    static void notePartners(const Step& step, const Batch& batch, Searcher& searcher);
    static void apply(Step& step, std::span<const Change> changes);

    std::vector<std::vector<Index>> queues_; ///< By grove.
    std::vector<std::vector<Index>> targets_;
    std::vector<Batch> batches_;
    PerWorker<Searcher> searchers_;
    Crowd crowd_;
};

} // namespace sieve
