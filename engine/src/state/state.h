// Everything that a world remembers from one step to the next, as arrays of plain data. The trees
// of the broad phase are not here: they can be rebuilt from this, and no result depends on them.
#pragma once

#include "state/bodies.h"
#include "state/coloring.h"
#include "state/contacts.h"
#include "state/fixtures.h"
#include "state/joints.h"

namespace sieve {

/// The part of a WorldDef that decides results.
struct Settings {
    Vec2 gravity;
    int subSteps = 0;
    bool allowSleep = false;
    bool continuous = false;
    Rule rule = Rule::Both;
    float restitutionThreshold = 0;
    float hitThreshold = 0;
    float maximumSpeed = 0;
    std::uint32_t pairBudget = 0;
};

struct Clock {
    std::uint32_t steps = 0;
    float lastStepSeconds = 0;
    float secondsSinceSleepCheck = 0;
};

struct State {
    Settings settings;
    Clock clock;
    Bodies bodies;
    Fixtures fixtures;
    Pieces pieces;
    Pairs pairs;
    Contacts contacts;
    Joints joints;
    LinkPool links;
    Coloring contactColors;
    Coloring jointColors;
    PendingEvents pendingEvents;

    template <class Visit> void forEachFixture(Index body, Visit visit) const {
        for (Index fixture = bodies.records[body].firstFixture; fixture != none;) {
            const Index next = fixtures.records[fixture].next;
            visit(fixture);
            fixture = next;
        }
    }
    template <class Visit> void forEachPieceOfFixture(Index fixture, Visit visit) const {
        for (Index piece = fixtures.records[fixture].firstPiece; piece != none;) {
            const Index next = pieces.links[piece].next;
            visit(piece);
            piece = next;
        }
    }
    template <class Visit> void forEachPieceOfBody(Index body, Visit visit) const {
        forEachFixture(body, [&](Index fixture) { forEachPieceOfFixture(fixture, visit); });
    }
    /// `visit` gets the other piece and the pair, and must not add or remove pairs.
    template <class Visit> void forEachPairOfBody(Index body, Visit visit) const {
        forEachPieceOfBody(body, [&](Index piece) {
            for (const Link link : partnersOf(piece)) {
                visit(link);
            }
        });
    }

    [[nodiscard]] std::span<const Link> partnersOf(Index piece) const {
        return links.of(pieces.links[piece].partners);
    }
    [[nodiscard]] std::span<const Link> jointsOf(Index body) const {
        return links.of(bodies.records[body].joints);
    }
    [[nodiscard]] FixtureId fixtureIdOf(Index piece) const {
        return fixtures.id(pieces.records[piece].fixture);
    }
    [[nodiscard]] const FixtureDef& fixtureDefOf(Index piece) const {
        return fixtures.records[pieces.records[piece].fixture].def;
    }
    /// True until the end of the body's first step.
    [[nodiscard]] bool isNewborn(Index body) const {
        return bodies.records[body].bornBeforeStep == clock.steps;
    }

    /// What the rule needs to know about two pieces, but for the host's custom filter.
    [[nodiscard]] PairFacts factsOf(Index pieceA, Index pieceB) const {
        const PieceFilter& a = pieces.filters[pieceA];
        const PieceFilter& b = pieces.filters[pieceB];
        return {a.side(), b.side(), a.body == b.body,
                a.hasJoints && b.hasJoints && areKeptApartByJoint(a.body, b.body)};
    }
    [[nodiscard]] bool areKeptApartByJoint(Index bodyA, Index bodyB) const;

    /// The tight box around a piece, in the world.
    [[nodiscard]] Bounds tightBox(Index piece) const;
    /// A pair's manifold as the host sees it, without impulses.
    [[nodiscard]] Contact describe(const Pair& pair, const Manifold& manifold) const;
};

std::vector<std::byte> saveState(const State& state);
void restoreState(State& state, std::span<const std::byte> bytes);
std::uint64_t hashOfMotion(const State& state);

} // namespace sieve
