// The bodies of a world. A body keeps its index for life, awake or asleep, so nothing that points
// at it ever needs mending. What a step reads lies in arrays of four words, ready to be gathered.
#pragma once

#include "core/containers.h"

#include <sieve/definitions.h>
#include <sieve/handles.h>

namespace sieve {

/// The static body at the origin that stands in for a joint's null `bodyA`.
inline constexpr Index worldBody = 0;

struct Velocity {
    Vec2 linear;
    float angular = 0;
    float restSeconds = 0; ///< How long the body has been slow enough to sleep.
};

struct Inertia {
    float inverseMass = 0;
    float inverseInertia = 0;
    Vec2 localCenter;
};

/// Gravity and damping as they act: zero unless the body is dynamic.
struct Response {
    float gravityScale = 0;
    float linearDamping = 0;
    float angularDamping = 0;
    float extent = 0; ///< No point of the body is further from its centre of mass.
};

/// What only edits and rare events need.
struct Body {
    std::uint64_t userData = 0;
    BodyType type = BodyType::Static;
    bool bullet = false;
    bool fixedRotation = false;
    bool allowSleep = true;
    bool enabled = true;
    bool simulated = true; ///< Follows `enabled`, but turns off only when a step starts.
    bool hasOwnMass = false;
    float gravityScale = 1;
    float linearDamping = 0;
    float angularDamping = 0;
    MassData mass; ///< The user's if `hasOwnMass`, else the sum over the fixtures.
    Bounds localBounds;
    Index firstFixture = none;
    Index lastFixture = none;
    Index pieceCount = 0;
    LinkList joints;
    std::uint32_t bornBeforeStep = 0;
};

/// A force that acts for the next step.
struct Load {
    BodyId body;
    Vec2 force;
    float torque = 0;
};

struct Bodies {
    HandlePool handles;
    Array<Body> records;
    // These four are padded to whole blocks.
    Array<Transform> poses; ///< Of the origin, so a change of mass moves no shape.
    Array<Velocity> velocities;
    Array<Inertia> inertias;
    Array<Response> responses;
    IndexSet awake;
    std::vector<Load> loads;
    std::vector<BodyId> justDisabled;
    std::vector<Index> floodStack; ///< Empty between walks over an island; kept for its memory.

    [[nodiscard]] BodyId id(Index body) const { return handles.handle<BodyId>(body); }
    [[nodiscard]] bool isDynamic(Index body) const { return inertias[body].inverseMass > 0; }
    /// The body as Coloring wants it.
    [[nodiscard]] Index ifDynamic(Index body) const { return isDynamic(body) ? body : none; }
    [[nodiscard]] Vec2 center(Index body) const {
        return toWorld(poses[body], inertias[body].localCenter);
    }
    /// Visits the host's bodies, in order.
    template <class Visit> void forEach(Visit visit) const {
        for (Index body = worldBody + 1; body < handles.indices.end; ++body) {
            if (handles.inUse(body)) {
                visit(body);
            }
        }
    }
};

} // namespace sieve
