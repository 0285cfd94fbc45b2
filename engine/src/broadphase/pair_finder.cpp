#include "broadphase/pair_finder.h"

#include "graph/islands.h"
#include "graph/pairs.h"

namespace sieve {
namespace {

/// When both pieces of a pair search, one answers for it: an edited one, else the lower index.
bool answersFor(const Pieces& pieces, Index piece, Index other) {
    if (!pieces.unsearched.contains(other)) {
        return true;
    }
    const bool edited = pieces.unjudged.contains(piece);
    return edited == pieces.unjudged.contains(other) ? piece < other : edited;
}

// Returned from a call, its three bytes would go through memory and stall the loop that asks.
[[gnu::always_inline]] inline Explanation verdictOf(const State& state, Index pieceA,
                                                    Index pieceB) {
    return applyRule(state.factsOf(pieceA, pieceB), state.settings.rule);
}

bool stands(const Pair& pair, Explanation verdict) {
    return verdict.verdict == (pair.is(pair_flag::sensor) ? Verdict::Sense : Verdict::Collide);
}

bool hostAllows(Step& step, Index pieceA, Index pieceB) {
    if (!step.hooks.customFilter) {
        return true;
    }
    const FixtureId a = step.state.fixtureIdOf(pieceA);
    const FixtureId b = step.state.fixtureIdOf(pieceB);
    return step.hooks.ask(step.hooks.customFilter, std::min(a, b), std::max(a, b));
}

/// Under Rule::Own a contact can go on while the bodies that it pushes change.
void changeStops(State& state, Index index, Stops stops) {
    Pair& pair = state.pairs.records[index];
    pair.stops = stops;
    if (pair.contact != none) {
        const ContactRecord& contact = state.contacts.records[pair.contact];
        const std::uint32_t before = contact.flags;
        refreshPair(state, index);
        if (contact.flags != before) {
            disturb(state, contact.bodyA);
            disturb(state, contact.bodyB);
        }
    }
}

void rejudge(Step& step, Index index) {
    State& state = step.state;
    const Pair pair = state.pairs.records[index];
    const Explanation verdict = verdictOf(state, pair.pieceA, pair.pieceB);
    const bool allowed =
        verdict.verdict != Verdict::Pass && hostAllows(step, pair.pieceA, pair.pieceB);
    if (allowed && stands(pair, verdict)) {
        changeStops(state, index, verdict.stops);
        return;
    }
    destroyPair(state, index);
    if (allowed) {
        createPair(state, pair.pieceA, pair.pieceB, verdict);
    }
}

/// Boxes that travel together keep parting and meeting again, and watching a pair for a while costs
/// far less than dropping it and making it anew.
bool isStillClose(const Pieces& pieces, Index piece, Index other) {
    const Piece& own = pieces.records[piece];
    return overlaps(inflate(own.fatBox, 1.5f * own.innerRadius), pieces.records[other].fatBox);
}

bool needsRejudging(const Step& step, Index index) {
    const Pair& pair = step.state.pairs.records[index];
    const Explanation verdict = verdictOf(step.state, pair.pieceA, pair.pieceB);
    return step.hooks.customFilter || !stands(pair, verdict) || verdict.stops != pair.stops;
}

} // namespace

void PairFinder::run(Step& step, Forest& forest) {
    Pieces& pieces = step.state.pieces;
    step.state.pairs.postponed = 0;
    if (pieces.unsearched.size == 0) {
        return;
    }
    forest.replan(step.state);
    formBatches(step.state, forest);
    searchers_.prepare(step.workers);
    if (!searchWithinBudget(step, forest)) {
        searchInCrowd(step, forest);
    }
    pieces.unsearched.clear();
    pieces.unjudged.clear();
    searchers_.forEach([&](Searcher& searcher) {
        apply(step, searcher.changes);
        searcher.waiting.forEach([&](Index piece) { pieces.unsearched.insert(piece); });
    });
}

void PairFinder::searchAll(const Step& step, const Forest& forest, Review review) {
    searchers_.forEach([&](Searcher& searcher) {
        growTo(step.state.pieces.records.size(), searcher.awaited);
        searcher.changes.clear();
        searcher.waiting.clear();
    });
    step.workers.share(batches_.size(), 2, [&](std::size_t begin, std::size_t end, int worker) {
        Searcher& searcher = searchers_[worker];
        bool goOn = true;
        for (std::size_t batch = begin; goOn && batch < end; ++batch) {
            for (const Index piece : batches_[std::min(batch + 1, end - 1)].pieces) {
                prefetch(step.state.partnersOf(piece).data(), cacheLine);
            }
            search(step, forest, batches_[batch], searcher);
            goOn = review(searcher, worker);
            moveAll(searcher.added, searcher.changes);
        }
    });
}

/// Gives up if the new pairs would not fit. That depends on their total alone, and so not on which
/// worker found which.
bool PairFinder::searchWithinBudget(const Step& step, const Forest& forest) {
    const std::size_t room = Crowd::roomIn(step.state);
    std::atomic<std::size_t> wanted = 0;
    searchAll(step, forest, [&](const Searcher& searcher, int) {
        return searcher.added.empty() || (wanted += searcher.added.size()) <= room;
    });
    return wanted <= room;
}

void PairFinder::searchInCrowd(Step& step, const Forest& forest) {
    const Pieces& pieces = step.state.pieces;
    crowd_.beginCensus(step);
    searchAll(step, forest, [&](Searcher& searcher, int worker) {
        for (const Change& change : searcher.added) {
            crowd_.count(pieces, change.piece, change.other, worker);
        }
        searcher.added.clear();
        return true;
    });
    crowd_.endCensus();

    std::atomic<std::size_t> postponed = 0;
    searchAll(step, forest, [&](Searcher& searcher, int) {
        postponed += std::erase_if(searcher.added, [&](const Change& change) {
            const bool waits = !crowd_.admits(pieces, change.piece, change.other);
            if (waits) {
                searcher.waiting.insert(change.piece);
            }
            return waits;
        });
        return true;
    });
    step.state.pairs.postponed = postponed;
}

void PairFinder::formBatches(const State& state, Forest& forest) {
    const std::span<const Grove> groves = forest.groves();
    growTo(groves.size(), queues_, targets_);
    for (std::vector<Index>& queue : queues_) {
        queue.clear();
    }
    state.pieces.unsearched.forEach([&](Index piece) {
        forest.move(state.pieces, piece);
        queues_[forest.groveOf(piece)].push_back(piece);
    });
    batches_.clear();
    for (Index own = 0; own < groves.size(); ++own) {
        const std::span<const Index> queue = queues_[own];
        targets_[own].clear();
        for (Index target = 0; !queue.empty() && target < groves.size(); ++target) {
            if (groves[target].mayInteractWith(groves[own].anyMember, state.settings.rule)) {
                forest.refresh(target);
                targets_[own].push_back(target);
            }
        }
        for (std::size_t first = 0; first < queue.size(); first += BoxSearch::capacity) {
            const std::size_t count =
                std::min<std::size_t>(BoxSearch::capacity, queue.size() - first);
            batches_.push_back({queue.subspan(first, count), targets_[own]});
        }
    }
}

void PairFinder::search(const Step& step, const Forest& forest, const Batch& batch,
                        Searcher& searcher) {
    const State& state = step.state;
    const Pieces& pieces = state.pieces;
    const std::uint32_t everyone = ~0U >> (BoxSearch::capacity - batch.pieces.size());
    std::uint32_t runStarts = 1;
    for (Index member = 0; member < batch.pieces.size(); ++member) {
        const Index piece = batch.pieces[member];
        const Index before = batch.pieces[member > 0 ? member - 1 : 0];
        runStarts |= (pieces.filters[piece].side() != pieces.filters[before].side() ? 1U : 0U)
                     << member;
        searcher.search.boxes[member] = pieces.records[piece].fatBox;
        for (const Link link : state.partnersOf(piece)) {
            searcher.awaited[link.other] |= 1U << member;
        }
    }
    for (const Index target : batch.targets) {
        const Grove& grove = forest.groves()[target];
        std::uint32_t seekers = 0;
        // Each run of equal filters is asked once, and its answer stands for all that follow.
        forEachBit(runStarts, [&](Index member) {
            const std::uint32_t rest = everyone >> member << member;
            const PairSide side = pieces.filters[batch.pieces[member]].side();
            seekers =
                grove.mayInteractWith(side, state.settings.rule) ? seekers | rest : seekers & ~rest;
        });
        meet(state, batch, grove.tree.items(),
             grove.tree.search(step.simd, searcher.search, seekers), searcher);
    }
    notePartners(step, batch, searcher);
}

void PairFinder::notePartners(const Step& step, const Batch& batch, Searcher& searcher) {
    const State& state = step.state;
    const Pieces& pieces = state.pieces;
    for (Index member = 0; member < batch.pieces.size(); ++member) {
        const Index piece = batch.pieces[member];
        const bool edited = pieces.unjudged.contains(piece);
        for (const Link link : state.partnersOf(piece)) {
            const bool missing = (searcher.awaited[link.other] >> member & 1) != 0;
            searcher.awaited[link.other] &= ~(1U << member);
            if ((!missing && !edited) || !answersFor(pieces, piece, link.other)) {
                continue;
            }
            if (missing ? edited || !isStillClose(pieces, piece, link.other)
                        : needsRejudging(step, link.edge)) {
                searcher.changes.push_back({piece, link.other, link.edge, {}, missing});
            }
        }
    }
}

void PairFinder::meet(const State& state, const Batch& batch, std::span<const Index> items,
                      std::span<const Index> found, Searcher& searcher) {
    // Most of what is found is known already, at random; so sift it without branching.
    growTo(found.size() + 1, searcher.strangers);
    std::size_t strangers = 0;
    for (const Index entry : found) {
        const Index member = BoxSearch::boxOf(entry);
        const Index other = items[BoxSearch::slotOf(entry)];
        const std::uint32_t awaited = searcher.awaited[other];
        searcher.awaited[other] = awaited & ~(1U << member);
        searcher.strangers[strangers] = entry;
        strangers += (~awaited >> member) & (other != batch.pieces[member] ? 1U : 0U);
    }
    for (const Index entry : std::span(searcher.strangers).first(strangers)) {
        const Index piece = batch.pieces[BoxSearch::boxOf(entry)];
        const Index other = items[BoxSearch::slotOf(entry)];
        if (answersFor(state.pieces, piece, other)) {
            const Explanation verdict = verdictOf(state, piece, other);
            if (verdict.verdict != Verdict::Pass) {
                searcher.added.emplace_back() = {piece, other, none, verdict, false};
            }
        }
    }
}

void PairFinder::apply(Step& step, std::span<const Change> changes) {
    State& state = step.state;
    // A change touches half a dozen scattered records; some say where the others are.
    const auto prefetchRecords = [&](const Change& change) {
        for (const Index piece : {change.piece, change.other}) {
            prefetch(state.pieces.links[piece]);
            prefetch(state.pieces.records[piece]);
        }
        if (change.pair != none) {
            prefetch(state.pairs.records[change.pair]);
            prefetch(state.pairs.watches[change.pair]);
        }
    };
    constexpr std::size_t lookahead = 8;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        prefetchRecords(changes[std::min(i + 2 * lookahead, changes.size() - 1)]);
        const Change& soon = changes[std::min(i + lookahead, changes.size() - 1)];
        prefetch(state.partnersOf(soon.piece).data(), cacheLine);
        prefetch(state.partnersOf(soon.other).data(), cacheLine);

        const Change& change = changes[i];
        if (change.missing) {
            destroyPair(state, change.pair);
        } else if (change.pair != none) {
            rejudge(step, change.pair);
        } else if (hostAllows(step, change.piece, change.other)) {
            createPair(state, change.piece, change.other, change.verdict);
        }
    }
}

} // namespace sieve
