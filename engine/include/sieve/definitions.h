// What a world, a body and a fixture are made from. Every field has a useful default.
#pragma once

#include <sieve/filter.h>
#include <sieve/math.h>
#include <sieve/shapes.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sieve {

inline constexpr int maximumSubSteps = 64;
inline constexpr int maximumThreads = 64;

/// Lets a world borrow the host's threads. The world calls start() and finish() at most once a
/// step. It does the work itself if the jobs start late or never, so any scheduler is safe.
class TaskSystem {
public:
    using Job = void (*)(void* context);

    virtual ~TaskSystem() = default;
    /// Queues `count` calls of job(context) on other threads, and returns without running them.
    virtual void start(int count, Job job, void* context) = 0;
    /// Returns once each of those calls has returned or been cancelled.
    virtual void finish() = 0;
};

struct WorldDef {
    Vec2 gravity{0, -10};
    int subSteps = 4; ///< Solver passes in a step; more make stacks and joints stiffer.
    bool allowSleep = true;
    bool continuous = true; ///< Keeps fast bodies from tunnelling.
    Rule rule = Rule::Both;
    float restitutionThreshold = 1; ///< Impacts slower than this, in m/s, do not bounce.
    float hitThreshold = 1;         ///< Impacts slower than this, in m/s, give no hit event.
    float maximumSpeed = 400;       ///< Linear speeds are capped at this, in m/s.
    /// Past this many pairs, and 16 more for each piece of a fixture, a crowd of overlapping bodies
    /// gets only enough pairs to push it apart. A pair that touches takes about 500 bytes.
    std::uint32_t pairBudget = 2'000'000;

    // The rest changes only how fast the result comes, never the result.

    /// The most threads in a step, the caller's included; 0 allows one a core. A step uses fewer if
    /// its scene is small or the cores are busy, unless both this and `taskSystem` are set.
    int threads = 0;
    /// The host's scheduler, which must outlive the world. Without one the world has its own.
    TaskSystem* taskSystem = nullptr;
    /// One of simdTargets(), in any letter case. Empty picks the fastest.
    std::string simd{};
};

/// The SIMD targets that this machine can run, fastest first. The last is "portable".
std::vector<std::string> simdTargets();

struct BodyDef {
    BodyType type = BodyType::Static;
    Vec2 position{}; ///< Of the body's origin.
    float angle = 0;
    Vec2 linearVelocity{}; ///< Of the centre of mass.
    float angularVelocity = 0;
    float linearDamping = 0;
    float angularDamping = 0;
    float gravityScale = 1;
    bool bullet = false; ///< Continuous collision also against moving bodies that are not bullets.
    bool fixedRotation = false;
    bool allowSleep = true;
    bool awake = true;
    bool enabled =
        true; ///< A disabled body stands still, touches nothing and is hidden from queries.
    /// Replaces the mass that the fixtures give. A dynamic body with no mass at all gets 1 kg.
    std::optional<MassData> massData{};
    std::uint64_t userData = 0;
};

struct FixtureDef {
    float density = 1;     ///< kg/m². Sensors have mass too.
    float friction = 0.6f; ///< A pair uses the square root of the product.
    float restitution = 0; ///< A pair uses the larger.
    /// Resisting torque, as a share of normal force times radius. A pair uses the larger of each.
    float rollingResistance = 0;
    /// The speed of the surface, clockwise with y up: a positive one carries things on top to +x.
    float conveyorSpeed = 0;
    bool sensor = false;   ///< Reports overlaps and pushes nothing.
    bool preSolve = false; ///< Offers this fixture's contacts to the world's pre-solve hook.
    Filter filter{};
    std::uint64_t userData = 0;
};

} // namespace sieve
