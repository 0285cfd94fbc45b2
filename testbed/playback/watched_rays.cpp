// Casts each watched ray from each fixture that carries it.
#include "playback/watched_rays.h"

#include "document/selector.h"
#include "playback/simulation.h"

namespace sieve::testbed {
namespace {

/// Where a fan is cast from. Without a fixture, the world.
struct Carrier {
    std::optional<FixtureRef> fixture{};
    Transform transform{};
    std::uint64_t mask = allBits;
};

void castFan(const Simulation& simulation, std::uint32_t entry, const Carrier& carrier,
             std::vector<RayLine>& lines) {
    const WatchedRay& ray = simulation.scene().play->rays[entry];
    const Vec2 from = toWorld(carrier.transform, ray.from);
    const Vec2 middle = rotate(carrier.transform.rotation, ray.to - ray.from);
    for (int i = 0; i < ray.count && lines.size() < mostWatchedRays; ++i) {
        const float turn = ray.count == 1 ? 0 : ray.spread * (i / (ray.count - 1.0f) - 0.5f);
        const Vec2 along = rotate(rotationOf(turn), middle);
        if (keptInWorld(from) != from || keptInWorld(along) != along)
            continue;
        RayLine line{entry, i == ray.count / 2, from, from + along, carrier.fixture};
        for (const CastHit& hit :
             simulation.world().castRayAll(from, along, ray.mask.value_or(carrier.mask))) {
            const FixtureRef fixture = simulation.refOf(hit.fixture);
            if (carrier.fixture && fixture.body == carrier.fixture->body)
                continue;
            line.to = hit.point;
            line.hit = fixture;
            break;
        }
        lines.push_back(line);
    }
}

} // namespace

std::vector<RayLine> castWatchedRays(const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    std::vector<RayLine> lines;
    for (std::uint32_t entry = 0; entry < scene.play->rays.size(); ++entry) {
        const std::string& selector = scene.play->rays[entry].fixture;
        if (selector.empty()) {
            castFan(simulation, entry, {}, lines);
            continue;
        }
        for (const FixtureRef picked : select(scene, selector)) {
            const auto castFrom = [&](BodyRef body, BodyId id) {
                const FixtureRef fixture{body, picked.index};
                castFan(simulation, entry,
                        {fixture, simulation.world().transform(id),
                         findFixture(scene, fixture)->def.filter.maskBits},
                        lines);
            };
            const std::uint32_t slot = picked.body.slot;
            if (picked.body.copy == everyCopy)
                simulation.bodies().forEachCopy(slot, scene.bodies[slot], castFrom);
            else if (const BodyId id = simulation.bodies().find(scene, picked.body))
                castFrom(picked.body, id);
        }
    }
    return lines;
}

std::string describeRay(const Scene& scene, const RayLine& line) {
    const std::string& name = scene.play->rays[line.entry].name;
    if (name.empty() || !line.isMiddle)
        return {};
    return name + " hits " + (line.hit ? nameOf(scene, *line.hit) : "nothing");
}

} // namespace sieve::testbed
