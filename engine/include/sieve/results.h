// What a world reports: events, contacts, query hits, timings and snapshots.
#pragma once

#include <sieve/handles.h>
#include <sieve/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sieve {

/// Two fixtures that began or stopped touching. In a sensor event, `a` is a sensor. In an end event
/// either handle may be stale, so the fixtures' user data comes along.
struct PairEvent {
    FixtureId a{};
    FixtureId b{};
    std::uint64_t userDataA = 0;
    std::uint64_t userDataB = 0;
};

/// An impact faster than WorldDef::hitThreshold.
struct HitEvent {
    FixtureId a{};
    FixtureId b{};
    Vec2 point{};
    Vec2 normal{}; ///< From A to B.
    float approachSpeed = 0;
};

/// What the last step, and the edits before it, did. Each begin gets exactly one end, with `a` and
/// `b` in the same order, in a later step. A fixture of many pieces counts as one.
struct Events {
    std::vector<PairEvent> begin;
    std::vector<PairEvent> end;
    std::vector<PairEvent> sensorBegin;
    std::vector<PairEvent> sensorEnd;
    std::vector<HitEvent> hits;
    std::vector<BodyId> moved;      ///< Every body that was awake in the step.
    std::vector<BodyId> fellAsleep; ///< Those of them that now sleep.
};

struct ContactPoint {
    Vec2 point{};
    float separation = 0;     ///< Negative when the shapes overlap.
    float normalImpulse = 0;  ///< Over a whole step, at the rate of its last sub-step.
    float tangentImpulse = 0; ///< Likewise, along rightOf(normal).
};

/// Where two convex pieces touch. Whether they do is decided at the start of a step.
struct Contact {
    FixtureId a{};
    FixtureId b{};
    Vec2 normal{}; ///< From A to B.
    std::array<ContactPoint, 2> points{};
    int pointCount = 0;
};

struct CastHit {
    FixtureId fixture{};
    Vec2 point{};
    Vec2 normal{};      ///< Out of the fixture that was hit.
    float fraction = 0; ///< How far along the translation, from 0 to 1.
};

/// Where the last step spent its time.
struct Profile {
    struct Phase {
        std::string_view name;
        float milliseconds = 0;
        float serialMilliseconds = 0; ///< The part of that which only one thread can do.
    };
    std::vector<Phase> phases;
    float milliseconds = 0;
    int threads = 1;
};

struct Counts {
    std::size_t bodies = 0;
    std::size_t awakeBodies = 0;
    std::size_t fixtures = 0;
    std::size_t joints = 0;
    std::size_t pairs = 0;    ///< Near each other and allowed by the rule.
    std::size_t contacts = 0; ///< Those of the pairs that touch.
    /// Pairs in a crowd that do not interact yet, for want of room in WorldDef::pairBudget.
    std::size_t postponedPairs = 0;
};

/// A world at one moment, for World::restore in the same build of the engine. Not a file format.
class Snapshot {
public:
    [[nodiscard]] std::size_t sizeInBytes() const { return bytes_.size(); }

private:
    friend class World;
    std::vector<std::byte> bytes_;
};

} // namespace sieve
