// The bodies of a running scene: which engine body is which copy, and when emitters make and
// remove theirs. It is plain data, so that a keyframe can copy it.
#pragma once

#include "document/edit.h"

#include <sieve/world.h>

#include <functional>
#include <span>

namespace sieve::testbed {

/// Absorbs the rounding in sums of step lengths, so that what is due on a step is not one late.
inline constexpr double timeSlack = 1e-6;

/// The fixture that an engine fixture's user data stands for, also after it is destroyed.
FixtureRef fixtureOf(std::uint64_t userData);

class LiveBodies {
public:
    /// The engine's bodies for one slot, from copy `first` on; null where one is gone.
    struct Population {
        std::uint32_t first = 0;
        std::vector<BodyId> ids;
    };
    /// A body that was made, changed or destroyed.
    struct Touch {
        BodyId id;
        BodyRef ref;
    };

    /// Follows a slot from `before` to `after`; either may be null.
    void put(World& world, std::uint32_t slot, const Body* before, const Body* after, double now);
    /// Gives these fixtures the filters that they have in the scene.
    void updateFilters(World& world, const Scene& scene, std::span<const FixtureRef> targets);
    /// Removes the bodies whose time is up, and makes those that are due.
    void runEmitters(World& world, const Scene& scene, double now);

    /// Makes one burst of the emitter in a slot, unless it has run out or its rate says to wait.
    /// `aim` may change how each body starts.
    void fire(World& world, const Scene& scene, std::uint32_t slot, double now,
              const std::function<void(BodyDef&)>& aim);
    /// Takes a body out of the world for the rest of the run. It stays in the scene.
    void remove(World& world, const Scene& scene, BodyRef body);
    void teleport(World& world, const Scene& scene, const Teleport& teleport);

    /// Null if the body is not in the world; a template never is.
    [[nodiscard]] BodyId find(const Scene& scene, BodyRef body) const;
    [[nodiscard]] const Population& population(std::uint32_t slot) const;
    [[nodiscard]] std::vector<std::uint32_t> emitterSlots() const;

    /// Calls visit(ref, id) for each of a slot's bodies that is in the world.
    template <class Visit>
    void forEachCopy(std::uint32_t slot, const Body& body, Visit visit) const {
        const Population& copies = population(slot);
        for (std::uint32_t i = 0; i < copies.ids.size(); ++i)
            if (copies.ids[i])
                visit(BodyRef{slot, body.isTemplate() ? copies.first + i : everyCopy},
                      copies.ids[i]);
    }

    std::vector<Touch> touched; ///< The owner clears it.

private:
    struct Emission {
        std::uint32_t slot = 0;
        double since = 0;           ///< When the emitter came into the world.
        double lastBurst = 0;       ///< Once there has been one.
        double lastRun = 0;         ///< The time of the step before.
        std::vector<double> births; ///< One for each entry of the population.
    };

    BodyId create(World& world, BodyRef ref, const Body& body, const BodyDef& def);
    void destroy(World& world, BodyRef ref, BodyId& id);
    void createAll(World& world, std::uint32_t slot, const Body& body, double now);
    void destroyAll(World& world, std::uint32_t slot, const Body& body);
    void update(World& world, BodyRef ref, BodyId& id, const Body& before, const Body& after);
    void expire(World& world, Emission& emission, const Emitter& emitter, double now);
    void emit(World& world, Emission& emission, const Body& body, double now);

    SharedList<Population> populations_;
    std::vector<Emission> emissions_; ///< In the order in which they were made.
};

} // namespace sieve::testbed
