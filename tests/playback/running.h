// Small helpers for tests that run a scene.
#pragma once

#include "document/selector.h"
#include "playback/simulation.h"

namespace sieve::testbed {

inline void runTo(Simulation& simulation, int step) {
    while (simulation.steps() < step)
        simulation.step();
}

inline BodyId idOf(const Simulation& simulation, std::string_view name) {
    return simulation.bodies().find(simulation.scene(), requireBody(simulation.scene(), name));
}

inline Vec2 positionOf(const Simulation& simulation, std::string_view name) {
    return simulation.world().position(idOf(simulation, name));
}

} // namespace sieve::testbed
