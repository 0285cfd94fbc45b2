#include "graph/pairs.h"

#include "graph/islands.h"

namespace sieve {
namespace {

std::size_t cornerClassOf(const Piece& piece) {
    constexpr std::array<std::uint8_t, ConvexPiece::capacity + 1> classes = {0, 0, 1, 2, 2,
                                                                             3, 3, 4, 4};
    return classes[piece.vertexCount];
}

/// The manifold formulas need a chain link first and a circle second. Otherwise the larger goes
/// first: its face makes the steadier reference, and its turning moves the other the least.
bool goesFirst(const Pieces& pieces, Index a, Index b) {
    const auto rank = [&](Index index) {
        const Piece& piece = pieces.records[index];
        return std::tuple(piece.isChainLink(), piece.vertexCount > 1, piece.reach, ~index);
    };
    return rank(a) > rank(b);
}

/// A short list is searched. Only in a long one is it worth telling the pair that moves into the
/// gap its new position, which is a write to a cold cache line.
void unlink(State& state, Index piece, Index pair, Index lastPosition) {
    constexpr Index shortList = 32;
    LinkList& list = state.pieces.links[piece].partners;
    const std::span<const Link> links = state.links.of(list);
    Index position = lastPosition;
    if (position >= links.size() || links[position].edge != pair) {
        // It can only have moved while the list was short, and only towards the front.
        for (position = 0; links[position].edge != pair;) {
            ++position;
        }
    }
    const Link moved = state.links.remove(list, position);
    if (list.count > shortList) {
        Pair& other = state.pairs.records[moved.edge];
        (other.pieceA == piece ? other.positionA : other.positionB) = position;
    }
}

/// Another pair of the same kind, between the same two fixtures, that touches.
const Pair* touchingSibling(const State& state, const Pair& pair) {
    if (!pair.is(pair_flag::hasSiblings)) {
        return nullptr;
    }
    Index few = state.pieces.records[pair.pieceA].fixture;
    Index many = state.pieces.records[pair.pieceB].fixture;
    if (state.fixtures.records[few].pieceCount > state.fixtures.records[many].pieceCount) {
        std::swap(few, many);
    }
    const Pair* sibling = nullptr;
    state.forEachPieceOfFixture(few, [&](Index piece) {
        for (const Link link : state.partnersOf(piece)) {
            if (sibling != nullptr) {
                return;
            }
            const Pair& other = state.pairs.records[link.edge];
            if (state.pieces.records[link.other].fixture == many && other.is(pair_flag::touching) &&
                &other != &pair && other.is(pair_flag::sensor) == pair.is(pair_flag::sensor)) {
                sibling = &other;
            }
        }
    });
    return sibling;
}

Index reportedFirst(const Pair& pair) {
    return pair.is(pair_flag::reportsBFirst) ? pair.pieceB : pair.pieceA;
}

PairEvent eventOf(const State& state, const Pair& pair) {
    const Index first = reportedFirst(pair);
    const Index second = first == pair.pieceA ? pair.pieceB : pair.pieceA;
    return {state.fixtureIdOf(first), state.fixtureIdOf(second), state.fixtureDefOf(first).userData,
            state.fixtureDefOf(second).userData};
}

/// Whether events name B first: a sensor, else the lower handle, unless a sibling has decided.
bool shouldReportBFirst(const State& state, const Pair& pair, const Pair* sibling) {
    const Index fixtureB = state.pieces.records[pair.pieceB].fixture;
    if (sibling != nullptr) {
        return state.pieces.records[reportedFirst(*sibling)].fixture == fixtureB;
    }
    if (pair.is(pair_flag::sensor)) {
        const bool sensorB = state.pieces.filters[pair.pieceB].sensor;
        if (state.pieces.filters[pair.pieceA].sensor != sensorB) {
            return sensorB;
        }
    }
    return fixtureB < state.pieces.records[pair.pieceA].fixture;
}

void beginTouch(State& state, Pair& pair, std::vector<PairEvent>& events) {
    const Pair* sibling = touchingSibling(state, pair);
    pair.flags |= pair_flag::touching;
    pair.flags |= shouldReportBFirst(state, pair, sibling) ? pair_flag::reportsBFirst : 0;
    if (sibling == nullptr) {
        events.push_back(eventOf(state, pair));
    }
}

void refreshContact(State& state, const Pair& pair) {
    ContactRecord& contact = state.contacts.records[pair.contact];
    const FixtureDef& a = state.fixtureDefOf(pair.pieceA);
    const FixtureDef& b = state.fixtureDefOf(pair.pieceB);
    const BodyType typeA = state.pieces.filters[pair.pieceA].bodyType;
    const BodyType typeB = state.pieces.filters[pair.pieceB].bodyType;
    contact.flags =
        (typeA == BodyType::Dynamic && pair.stops != Stops::B ? contact_flag::movesA : 0) |
        (typeB == BodyType::Dynamic && pair.stops != Stops::A ? contact_flag::movesB : 0) |
        (typeA == BodyType::Static ? contact_flag::staticA : 0) |
        (typeB == BodyType::Static ? contact_flag::staticB : 0);
    contact.friction = std::sqrt(a.friction * b.friction);
    contact.restitution = std::max(a.restitution, b.restitution);
    contact.rollingResistance = std::max(a.rollingResistance, b.rollingResistance) *
                                std::max(state.pieces.records[pair.pieceA].radius,
                                         state.pieces.records[pair.pieceB].radius);
    contact.conveyorSpeed = a.conveyorSpeed + b.conveyorSpeed;
}

void colorContact(State& state, Index pair) {
    const Index contact = state.pairs.records[pair].contact;
    const Watch& watch = state.pairs.watches[pair];
    state.contactColors.assign(contact, state.bodies.ifDynamic(watch.bodyA),
                               state.bodies.ifDynamic(watch.bodyB));
    if (hasAwakeBody(state, pair)) {
        state.contactColors.activate(contact);
    }
}

} // namespace

void createPair(State& state, Index piece, Index otherPiece, Explanation verdict) {
    const bool inOrder = goesFirst(state.pieces, piece, otherPiece);
    Pair pair{.pieceA = inOrder ? piece : otherPiece, .pieceB = inOrder ? otherPiece : piece};
    const Piece& a = state.pieces.records[pair.pieceA];
    const Piece& b = state.pieces.records[pair.pieceB];
    if (b.isChainLink() && verdict.collides()) {
        return;
    }
    pair.flags = (verdict.collides() ? 0 : pair_flag::sensor) |
                 (a.isChainLink() && verdict.collides() ? pair_flag::chain : 0);
    pair.flags |= a.hasSiblings || b.hasSiblings ? pair_flag::hasSiblings : 0;
    pair.shapeBatch =
        static_cast<std::uint8_t>(cornerClassOf(a) * cornerClasses.size() + cornerClassOf(b));
    if (verdict.stops != Stops::Both) {
        pair.stops = (verdict.stops == Stops::A) == inOrder ? Stops::A : Stops::B;
    }

    Pairs& pairs = state.pairs;
    const Index index = pairs.indices.take();
    growTo(pairs.indices.end, pairs.records, pairs.watches);
    pair.positionA =
        state.links.add(state.pieces.links[pair.pieceA].partners, {pair.pieceB, index});
    pair.positionB =
        state.links.add(state.pieces.links[pair.pieceB].partners, {pair.pieceA, index});
    pairs.records[index] = pair;
    pairs.watches[index] = {a.body, b.body, Watch::due, b.reach, {}};
    refreshPair(state, index);
    reexamine(state, index);
}

void destroyPair(State& state, Index index) {
    Pair& pair = state.pairs.records[index];
    if (pair.contact != none) {
        disturb(state, state.pairs.watches[index].bodyA);
        disturb(state, state.pairs.watches[index].bodyB);
    }
    if (pair.is(pair_flag::touching)) {
        endTouch(state, index);
    }
    unlink(state, pair.pieceA, index, pair.positionA);
    unlink(state, pair.pieceB, index, pair.positionB);
    state.pairs.watchedLike(pair).erase(index);
    state.pairs.indices.release(index);
}

void reexamine(State& state, Index pair) {
    state.pairs.watches[pair].allowance = Watch::due;
    state.pairs.watchedLike(state.pairs.records[pair]).insert(pair);
    if (!hasAwakeBody(state, pair)) {
        state.pairs.settling.push_back(pair);
    }
}

void unwatchRestingPairs(State& state) {
    for (const Index pair : state.pairs.settling) {
        if (!hasAwakeBody(state, pair)) {
            state.pairs.watchedLike(state.pairs.records[pair]).erase(pair);
        }
    }
    state.pairs.settling.clear();
}

void beginContact(State& state, Index index, const Manifold& manifold) {
    const Watch& watch = state.pairs.watches[index];
    wakeOnMeeting(state, watch.bodyA, watch.bodyB);

    Pair& pair = state.pairs.records[index];
    pair.contact = state.contacts.indices.take();
    growTo(state.contacts.indices.end, state.contacts.records);
    state.contacts.records[pair.contact] = {.manifold = manifold,
                                            .forces = {},
                                            .bodyA = watch.bodyA,
                                            .bodyB = watch.bodyB,
                                            .pair = index};
    refreshContact(state, pair);
    colorContact(state, index);
    beginTouch(state, pair, state.pendingEvents.begin);
}

void beginSensing(State& state, Index pair) {
    beginTouch(state, state.pairs.records[pair], state.pendingEvents.sensorBegin);
}

void endTouch(State& state, Index index) {
    Pair& pair = state.pairs.records[index];
    if (touchingSibling(state, pair) == nullptr) {
        PendingEvents& events = state.pendingEvents;
        (pair.is(pair_flag::sensor) ? events.sensorEnd : events.end)
            .push_back(eventOf(state, pair));
    }
    pair.flags &= ~(pair_flag::touching | pair_flag::reportsBFirst);
    if (pair.contact != none) {
        state.contactColors.release(pair.contact);
        state.contacts.records[pair.contact].pair = none;
        state.contacts.indices.release(pair.contact);
        pair.contact = none;
    }
}

void refreshPair(State& state, Index index) {
    Pair& pair = state.pairs.records[index];
    const bool preSolve =
        !pair.is(pair_flag::sensor) &&
        (state.pieces.filters[pair.pieceA].preSolve || state.pieces.filters[pair.pieceB].preSolve);
    if (preSolve != pair.is(pair_flag::preSolve)) {
        pair.flags ^= pair_flag::preSolve;
        reexamine(state, index);
    }
    if (pair.contact != none) {
        refreshContact(state, pair);
    }
}

void recolorContact(State& state, Index pair) {
    state.contactColors.release(state.pairs.records[pair].contact);
    refreshContact(state, state.pairs.records[pair]);
    colorContact(state, pair);
}

} // namespace sieve
