// Copies of templates, and the names of things in a scene.
#include "document/scene.h"

#include "document/play.h"
#include "document/selector.h"

#include <fmt/core.h>

#include <cmath>

namespace sieve::testbed {
namespace {

std::int64_t rowCount(const Grid& grid) {
    if (grid.taper == 0)
        return grid.rows;
    return std::min(grid.rows, (grid.columns + grid.taper - 1) / grid.taper);
}

std::int64_t copiesBeforeRow(const Grid& grid, std::int64_t row) {
    return row * grid.columns - row * (row - 1) / 2 * grid.taper;
}

Vec2 offsetInGrid(const Grid& grid, std::uint32_t copy) {
    std::int64_t row = 0;
    for (std::int64_t past = rowCount(grid); past - row > 1;) {
        const std::int64_t middle = (row + past) / 2;
        (copiesBeforeRow(grid, middle) <= copy ? row : past) = middle;
    }
    const float column = static_cast<float>(copy - copiesBeforeRow(grid, row)) +
                         0.5f * static_cast<float>(row * grid.taper);
    return {column * grid.spacing.x, static_cast<float>(row) * grid.spacing.y};
}

/// SplitMix64 (Steele, Lea and Flood). Saved scenes depend on these exact numbers.
class Noise {
public:
    Noise(int seed, std::uint32_t copy)
        : state_(std::uint64_t{static_cast<std::uint32_t>(seed)} << 32 | copy) {}

    /// From -size to size.
    float within(float size) {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return size * (static_cast<float>((z ^ (z >> 31)) >> 40) * 0x1p-23f - 1);
    }
    Vec2 within(Vec2 size) { return {within(size.x), within(size.y)}; }

private:
    std::uint64_t state_;
};

} // namespace

Scene::Scene()
    : timeline(std::make_shared<Timeline>()), expectations(std::make_shared<Expectations>()),
      play(std::make_shared<Play>()) {}

std::uint32_t copyCount(const Body& body) {
    if (body.emitter)
        return body.emitter->count > 0 ? static_cast<std::uint32_t>(body.emitter->count)
                                       : everyCopy;
    if (!body.grid)
        return 1;
    const std::int64_t count = copiesBeforeRow(*body.grid, rowCount(*body.grid));
    return static_cast<std::uint32_t>(std::min<std::int64_t>(count, everyCopy));
}

std::uint64_t populationOf(const Body& body) {
    if (!body.emitter)
        return copyCount(body);
    const Emitter& emitter = *body.emitter;
    // A body lasts at least one step, and the longest step is a second.
    const double bursts = std::ceil(double{emitter.rate} * std::max(emitter.lifetime, 1.0f));
    return static_cast<std::uint64_t>(std::min<double>(bursts * emitter.burst, copyCount(body)));
}

const Parts* findParts(const Body& body, std::uint32_t copy) {
    if (copy == everyCopy)
        return &body;
    if (!body.isTemplate() || copy >= copyCount(body))
        return nullptr;
    const auto found = body.overrides.find(copy);
    return found == body.overrides.end() ? &body : found->second.get();
}

const Parts* findParts(const Scene& scene, BodyRef body) {
    const Body* found = scene.bodies.find(body.slot);
    return found ? findParts(*found, body.copy) : nullptr;
}

const Fixture* findFixture(const Scene& scene, FixtureRef fixture) {
    const Parts* parts = findParts(scene, fixture.body);
    return parts && fixture.index < parts->fixtures.size() ? &parts->fixtures[fixture.index]
                                                           : nullptr;
}

BodyDef placedDef(const Body& body, std::uint32_t copy) {
    const auto found = body.overrides.find(copy);
    return found != body.overrides.end() && found->second ? found->second->def
                                                          : regularDef(body, copy);
}

BodyDef regularDef(const Body& body, std::uint32_t copy) {
    BodyDef def = body.def;
    if (copy == everyCopy)
        return def;
    if (body.grid)
        def.position = def.position + offsetInGrid(*body.grid, copy);
    if (body.scatter) {
        Noise noise(body.scatter->seed, copy);
        const float turn = noise.within(body.scatter->angle);
        def.angle += turn;
        def.position = def.position + noise.within(body.scatter->position);
        def.linearVelocity =
            rotate(rotationOf(turn), def.linearVelocity + noise.within(body.scatter->velocity));
    }
    return def;
}

std::array<std::optional<BodyRef>, 2> bodiesOf(const Scene& scene, const Joint& joint) {
    if (!joint.isGear())
        return {joint.bodyA, joint.bodyB};
    const auto drivenBy = [&](std::uint32_t slot) {
        const Joint* geared = scene.joints.find(slot);
        return geared ? geared->bodyB : std::nullopt;
    };
    return {drivenBy(joint.geared[0]), drivenBy(joint.geared[1])};
}

std::string nameOfCopy(const std::string& name, std::uint32_t copy) {
    return copy == everyCopy ? name : fmt::format("{}#{}", name, copy);
}

std::string nameOf(const Scene& scene, BodyRef body) {
    const Body* found = scene.bodies.find(body.slot);
    return found ? nameOfCopy(found->name, body.copy) : "(deleted)";
}

std::string nameOf(const Scene& scene, FixtureRef fixture) {
    std::string body = nameOf(scene, fixture.body);
    const Parts* parts = scene.bodies.find(fixture.body.slot);
    if (!parts || parts->fixtures.size() == 1 || fixture.index >= parts->fixtures.size())
        return body;
    // Other names can get in the way: a body called "car/wheel", or a fixture called "2".
    const bool isNamed = findBody(scene, body) == fixture.body;
    const auto isAmbiguous = [&](const std::string& selector) {
        return isNamed && select(scene, selector) != std::vector{fixture};
    };
    body += '/';
    if (const std::string& own = parts->fixtures[fixture.index].name;
        !own.empty() && !isAmbiguous(body + own))
        return body + own;
    const std::string index = std::to_string(fixture.index);
    while (isAmbiguous(body + index))
        body += '0';
    return body + index;
}

} // namespace sieve::testbed
