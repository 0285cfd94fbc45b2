// Pairs and contacts. A pair is two pieces whose fat boxes overlap, or lately did, and which the
// rule lets interact. Which pairs exist depends on the history of the boxes, so no result may
// depend on a pair's index, or on a pair that does not touch. A solid pair that touches has a
// contact.
#pragma once

#include "core/containers.h"
#include "geometry/collide.h"

#include <sieve/filter.h>
#include <sieve/results.h>

namespace sieve {

namespace pair_flag {
inline constexpr std::uint16_t sensor = 1 << 0;
inline constexpr std::uint16_t touching = 1 << 1;
inline constexpr std::uint16_t chain = 1 << 2;    ///< A is a link of a chain.
inline constexpr std::uint16_t preSolve = 1 << 3; ///< The host's hook has a say.
inline constexpr std::uint16_t reportsBFirst = 1 << 4;
inline constexpr std::uint16_t hasSiblings = 1 << 5; ///< A fixture has more pieces than this.
} // namespace pair_flag

/// Pieces are batched by corner count, rounded up to one of these.
inline constexpr std::array<int, 5> cornerClasses = {1, 2, 4, 6, 8};
inline constexpr std::size_t shapeBatches = cornerClasses.size() * cornerClasses.size();

/// An order that does not depend on when pairs were found.
inline std::uint64_t pairKey(Index piece, Index other) {
    return std::uint64_t{std::min(piece, other)} << 32 | std::max(piece, other);
}

struct Pair {
    Index pieceA = 0;
    Index pieceB = 0;
    Index contact = none;
    std::uint16_t flags = 0;
    std::uint8_t shapeBatch = 0;
    Stops stops = Stops::Both;

    Index positionA = 0; ///< In A's list of partners, when last noted.
    Index positionB = 0;

    [[nodiscard]] bool is(std::uint16_t flag) const { return (flags & flag) != 0; }
    [[nodiscard]] std::uint64_t key() const { return pairKey(pieceA, pieceB); }
};

/// Lets the narrow phase skip a pair until B has moved far enough, as seen from A, to matter.
struct Watch {
    static constexpr float due = -1;

    Index bodyA = 0;
    Index bodyB = 0;
    float allowance = due; ///< How far any point of B may drift.
    float reach = 0;       ///< B's; turns a rotation into a drift.

    Transform lastSeen;
};

struct Pairs {
    IndexPool indices;
    Array<Pair> records;
    Array<Watch> watches;
    IndexSet watchedSolids;
    IndexSet watchedSensors;
    /// To be watched for one more step, and then no more unless a body of theirs is awake.
    std::vector<Index> settling;
    std::size_t postponed = 0; ///< Wanted in the last search, but not made; see Crowd.

    IndexSet& watchedLike(const Pair& pair) {
        return pair.is(pair_flag::sensor) ? watchedSensors : watchedSolids;
    }
};

namespace contact_flag {
inline constexpr std::uint32_t movesA = 1 << 0;
inline constexpr std::uint32_t movesB = 1 << 1;
inline constexpr std::uint32_t staticA = 1 << 2;
inline constexpr std::uint32_t staticB = 1 << 3;
} // namespace contact_flag

/// Impulses divided by the length of a sub-step, so that they outlast a change of time step.
struct ContactForces {
    std::array<float, 2> normal{};
    float tangent = 0;
    float rolling = 0;
};

/// Six groups of four words.
struct ContactRecord {
    Manifold manifold{};

    ContactForces forces;

    Index bodyA = 0;
    Index bodyB = 0;
    std::uint32_t flags = 0;
    float friction = 0;

    float restitution = 0;
    float rollingResistance = 0; ///< Torque for each unit of normal force.
    float conveyorSpeed = 0;
    Index pair = none;
};

struct Contacts {
    IndexPool indices;
    Array<ContactRecord> records;
};

/// What has begun and ended since the last step, before opposites cancel.
struct PendingEvents {
    std::vector<PairEvent> begin;
    std::vector<PairEvent> end;
    std::vector<PairEvent> sensorBegin;
    std::vector<PairEvent> sensorEnd;
};

} // namespace sieve
