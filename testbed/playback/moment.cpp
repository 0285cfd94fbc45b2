// Turns a running simulation back into a scene.
#include "playback/moment.h"

#include "document/editing.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

Parts partsNow(const Simulation& simulation, BodyRef ref, BodyId id) {
    Parts parts = *findParts(simulation.scene(), ref);
    const BodyDef now = simulation.world().definition(id);
    parts.def.position = now.position;
    if (parts.def.type == BodyType::Static && now.angle == angleOf(rotationOf(parts.def.angle)))
        return parts;
    parts.def.angle = now.angle;
    parts.def.linearVelocity = now.linearVelocity;
    parts.def.angularVelocity = now.angularVelocity;
    parts.def.awake = now.awake || parts.def.type == BodyType::Static || !parts.def.enabled;
    return parts;
}

/// Returns false if the emitter has nothing left to send.
bool addEmitted(Scene& scene, const Simulation& simulation, std::uint32_t slot, const Body& body) {
    simulation.bodies().forEachCopy(slot, body, [&](BodyRef ref, BodyId id) {
        if (simulation.game().isDoomed(ref))
            return;
        const std::string name = scene.bodies.freeName(fmt::format("{}-{}", body.name, ref.copy));
        scene.bodies.put(scene.bodies.size(),
                         std::make_shared<Body>(Body{partsNow(simulation, ref, id), name}));
    });
    const LiveBodies::Population& sent = simulation.bodies().population(slot);
    const std::size_t emitted = sent.first + sent.ids.size();
    if (emitted >= copyCount(body))
        return false;
    Body& rest = scene.bodies.modify(slot);
    rest.overrides.clear();
    for (auto entry = body.overrides.lower_bound(static_cast<std::uint32_t>(emitted));
         entry != body.overrides.end(); ++entry)
        rest.overrides.emplace(entry->first - emitted, entry->second);
    Emitter& emitter = *rest.emitter;
    emitter.count -= emitter.count > 0 ? static_cast<int>(emitted) : 0;
    emitter.start = emitted > 0
                        ? 1 / emitter.rate
                        : std::max(0.0f, emitter.start - static_cast<float>(simulation.seconds()));
    return true;
}

} // namespace

Scene momentOf(const Simulation& simulation) {
    Scene scene = simulation.scene();
    auto timeline = std::make_shared<Timeline>();
    for (TimelineEntry entry : *scene.timeline) {
        entry.step -= simulation.steps();
        if (entry.step > 0)
            timeline->push_back(std::move(entry));
    }
    scene.timeline = std::move(timeline);

    std::vector<BodyRef> gone;
    simulation.scene().bodies.forEach([&](std::uint32_t slot, const Body& body) {
        if (body.emitter) {
            if (!addEmitted(scene, simulation, slot, body))
                gone.push_back({slot});
            return;
        }
        Body& now = scene.bodies.modify(slot);
        for (std::uint32_t i = 0, count = copyCount(body); i < count; ++i) {
            const BodyRef ref{slot, body.grid ? i : everyCopy};
            const BodyId id = simulation.bodies().find(simulation.scene(), ref);
            if (!id || simulation.game().isDoomed(ref))
                gone.push_back(ref);
            else if (body.grid)
                setOverride(now, i, partsNow(simulation, ref, id));
            else
                static_cast<Parts&>(now) = partsNow(simulation, ref, id);
        }
    });
    simulation.game().settle(scene);
    // Joints, rules and expectations must not go on naming what the game has removed.
    if (!gone.empty())
        for (const Change& change : removeBodies(scene, gone).changes)
            applyChange(scene, change);
    return scene;
}

} // namespace sieve::testbed
