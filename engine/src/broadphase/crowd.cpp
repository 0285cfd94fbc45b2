#include "broadphase/crowd.h"

#include "core/hash.h"

namespace sieve {

std::size_t Crowd::roomIn(const State& state) {
    // No world is a crowd merely by being large.
    const std::size_t budget =
        state.settings.pairBudget + fairShare / 2 * state.pieces.indices.size();
    return budget - std::min(budget, state.pairs.indices.size());
}

Crowd::Kind Crowd::kindOf(const Pieces& pieces, Index a, Index b) {
    const PieceFilter& first = pieces.filters[a];
    const PieceFilter& second = pieces.filters[b];
    if (first.sensor || second.sensor) {
        return Sensor;
    }
    return first.bodyType == second.bodyType ? Dynamic : Anchored;
}

void Crowd::beginCensus(const Step& step) {
    const Pieces& pieces = step.state.pieces;
    parts_.prepare(step.workers);
    parts_.forEach([&](Tally& part) { part.assign(pieces.records.size(), {}); });
    partners_.assign(pieces.records.size(), {});
    for (Index piece = 0; piece < pieces.records.size(); ++piece) {
        for (const Link link : step.state.partnersOf(piece)) {
            ++partners_[piece][kindOf(pieces, piece, link.other)];
        }
    }
}

void Crowd::count(const Pieces& pieces, Index a, Index b, int worker) {
    const Kind kind = kindOf(pieces, a, b);
    ++parts_[worker][a][kind];
    ++parts_[worker][b][kind];
}

void Crowd::endCensus() {
    parts_.forEach([&](const Tally& part) {
        for (std::size_t piece = 0; piece < part.size(); ++piece) {
            for (std::size_t kind = 0; kind < Kinds; ++kind) {
                partners_[piece][kind] += part[piece][kind];
            }
        }
    });
}

bool Crowd::admits(const Pieces& pieces, Index a, Index b) const {
    const Kind kind = kindOf(pieces, a, b);
    const std::uint64_t lot = mixIn(0, pairKey(a, b)) >> 32;
    return lot * std::min(partners_[a][kind], partners_[b][kind]) >> 32 < fairShare;
}

} // namespace sieve
