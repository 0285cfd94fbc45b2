// The world: it owns bodies, fixtures and joints, steps them, and answers questions about them.
#pragma once

#include <sieve/definitions.h>
#include <sieve/filter.h>
#include <sieve/handles.h>
#include <sieve/joints.h>
#include <sieve/results.h>
#include <sieve/shapes.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sieve {

/// The categories that a query sees. Without one it sees everything, category 0 included.
using QueryMask = std::optional<std::uint64_t>;

/// Says whether two fixtures may interact. It must give the same answer for a pair until
/// World::refilter is called on one of the two.
using CustomFilter = std::function<bool(FixtureId a, FixtureId b)>;

/// Says whether a contact counts in this step. One that does not is neither solved nor touching.
using PreSolve = std::function<bool(const Contact& contact)>;

/// Worlds share nothing, so each can live on a thread of its own. Between steps, any number of
/// threads may call const methods at once. Hooks run on the thread that calls step(), and may call
/// const methods only. Every method throws Error on misuse, and then changes nothing.
///
/// Edits to filters, sensor flags and joints take effect on the next step, count as their net
/// result, and touch only the pairs whose verdict they change.
class World {
public:
    explicit World(const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Advances by `seconds`. With 0, applies edits and updates contacts and events; nothing moves.
    /// If a hook throws, the step finishes as if it had said yes, and then rethrows. If memory
    /// runs out it throws std::bad_alloc, and the world is then fit only to be destroyed.
    void step(float seconds);
    /// Valid until the next step or restore; edits leave it alone.
    [[nodiscard]] const Events& events() const;

    // The world as a whole

    [[nodiscard]] WorldDef definition() const;
    /// Changes any setting. A new gravity wakes every body.
    void configure(const WorldDef& def);
    void setCustomFilter(CustomFilter filter);
    /// Called in each step for awake contacts of fixtures that have FixtureDef::preSolve.
    void setPreSolve(PreSolve hook);

    /// Holds everything but the hooks, the events, and the settings for threads and SIMD.
    [[nodiscard]] Snapshot save() const;
    /// Goes on bit for bit as the saved world would have, with the same handles.
    void restore(const Snapshot& snapshot);
    /// Of every body's pose, velocity and sleep. The same for any thread count and SIMD target.
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] const Profile& profile() const;
    [[nodiscard]] Counts counts() const;
    /// The one of simdTargets() that is in use.
    [[nodiscard]] std::string simdTarget() const;

    // Bodies

    BodyId createBody(const BodyDef& def = {});
    /// Destroys its fixtures and joints too.
    void destroy(BodyId body);
    [[nodiscard]] bool exists(BodyId body) const;
    [[nodiscard]] std::vector<BodyId> bodies() const;
    /// The body as it is now: creating this again gives its twin.
    [[nodiscard]] BodyDef definition(BodyId body) const;
    /// Applies the fields that differ from definition(body), as the setters below would.
    void configure(BodyId body, const BodyDef& def);

    [[nodiscard]] Transform transform(BodyId body) const;
    [[nodiscard]] Vec2 position(BodyId body) const;
    /// From -pi to pi.
    [[nodiscard]] float angle(BodyId body) const;
    [[nodiscard]] Vec2 linearVelocity(BodyId body) const;
    [[nodiscard]] float angularVelocity(BodyId body) const;
    /// Static and disabled bodies are never awake.
    [[nodiscard]] bool isAwake(BodyId body) const;
    /// Mass and inertia are 0 unless the body is dynamic.
    [[nodiscard]] MassData massData(BodyId body) const;

    /// Teleports the body, and wakes it and what it touched.
    void setTransform(BodyId body, Vec2 position, float angle);
    void setLinearVelocity(BodyId body, Vec2 velocity);
    void setAngularVelocity(BodyId body, float velocity);
    void setType(BodyId body, BodyType type);
    void setEnabled(BodyId body, bool enabled);
    /// Wakes the body with its island, or puts the island to sleep.
    void setAwake(BodyId body, bool awake);

    // Forces last for the next step. All of these wake a dynamic body and leave others alone.
    // Without a world point they act on the centre of mass.
    void applyForce(BodyId body, Vec2 force, std::optional<Vec2> point = {});
    void applyTorque(BodyId body, float torque);
    void applyImpulse(BodyId body, Vec2 impulse, std::optional<Vec2> point = {});
    void applyAngularImpulse(BodyId body, float impulse);

    // Fixtures

    FixtureId createFixture(BodyId body, const Shape& shape, const FixtureDef& def = {});
    void destroy(FixtureId fixture);
    [[nodiscard]] bool exists(FixtureId fixture) const;
    /// In the order in which they were made.
    [[nodiscard]] std::vector<FixtureId> fixtures(BodyId body) const;
    [[nodiscard]] BodyId bodyOf(FixtureId fixture) const;
    [[nodiscard]] FixtureDef definition(FixtureId fixture) const;
    /// Applies the fields that differ from definition(fixture).
    void configure(FixtureId fixture, const FixtureDef& def);
    /// In the body's local coordinates.
    [[nodiscard]] std::vector<ConvexPiece> pieces(FixtureId fixture) const;
    /// The tight box around the fixture, in the world.
    [[nodiscard]] Bounds bounds(FixtureId fixture) const;

    void setFilter(FixtureId fixture, const Filter& filter);
    void setSensor(FixtureId fixture, bool sensor);
    void setShape(FixtureId fixture, const Shape& shape);
    /// Has the next step ask the custom filter about this fixture's pairs again.
    void refilter(FixtureId fixture);

    /// Whether the two would interact if they met, and every gate that says no.
    [[nodiscard]] Explanation explain(FixtureId a, FixtureId b) const;

    // Joints

    JointId createJoint(const JointDef& def, const JointSettings& settings);
    void destroy(JointId joint);
    [[nodiscard]] bool exists(JointId joint) const;
    [[nodiscard]] std::vector<JointId> joints() const;
    [[nodiscard]] JointDef definition(JointId joint) const;
    [[nodiscard]] JointSettings settings(JointId joint) const;
    /// Changes the anchors, `collideConnected` or user data. The bodies must stay the same.
    void configure(JointId joint, const JointDef& def);
    /// Changes limits, motors, springs or a target, and wakes the bodies. The type must stay.
    void configure(JointId joint, const JointSettings& settings);
    [[nodiscard]] JointReaction reaction(JointId joint) const;

    // What touches what

    /// Every touching pair of pieces, asleep or awake.
    [[nodiscard]] std::vector<Contact> contacts() const;
    /// The fixtures that this one senses or is sensed by, as of the last step.
    [[nodiscard]] std::vector<FixtureId> sensorOverlaps(FixtureId fixture) const;
    /// The sets of bodies that sleep and wake together. Static and disabled bodies are in none.
    [[nodiscard]] std::vector<std::vector<BodyId>> islands() const;

    // Queries test true shapes, sensors too, and list each fixture once. Overlaps come in handle
    // order and casts nearest first. A cast skips pieces that it starts inside, and the back of
    // one-sided chains.

    [[nodiscard]] std::vector<FixtureId> overlapPoint(Vec2 point, QueryMask mask = {}) const;
    [[nodiscard]] std::vector<FixtureId> overlapBox(const Bounds& box, QueryMask mask = {}) const;
    [[nodiscard]] std::vector<FixtureId> overlapShape(const Shape& shape, Transform frame,
                                                      QueryMask mask = {}) const;
    [[nodiscard]] std::optional<CastHit> castRay(Vec2 origin, Vec2 translation,
                                                 QueryMask mask = {}) const;
    [[nodiscard]] std::vector<CastHit> castRayAll(Vec2 origin, Vec2 translation,
                                                  QueryMask mask = {}) const;
    [[nodiscard]] std::optional<CastHit> castShape(const Shape& shape, Transform frame,
                                                   Vec2 translation, QueryMask mask = {}) const;
    [[nodiscard]] std::vector<CastHit> castShapeAll(const Shape& shape, Transform frame,
                                                    Vec2 translation, QueryMask mask = {}) const;

    /// Where two fixtures first met while their bodies moved from `fromA` and `fromB` to where they
    /// are now, whatever filters and the sides of chains say. The hit is on `b`; its fraction is 0
    /// if they overlapped from the start.
    [[nodiscard]] std::optional<CastHit> firstTouch(FixtureId a, Transform fromA, FixtureId b,
                                                    Transform fromB) const;

private:
    struct Internals;
    std::unique_ptr<Internals> self_;
};

} // namespace sieve
