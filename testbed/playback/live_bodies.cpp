// Makes, updates and removes the engine's bodies to match a scene's.
#include "playback/live_bodies.h"

#include "document/fields.h"
#include "document/overloaded.h"

namespace sieve::testbed {
namespace {

// User data holds a whole FixtureRef: the slot on top, then a flag for a copy, then either the
// fixture's index, or that and the copy's number.
constexpr int slotShift = 43;
constexpr std::uint64_t copyFlag = bitAt(42);
constexpr int indexShift = 32;
static_assert(maximumTemplateFixtures <= copyFlag >> indexShift);
static_assert(maximumBodies < bitAt(bitCount - slotShift));

std::uint64_t userDataOf(FixtureRef ref) {
    const std::uint64_t slot = std::uint64_t{ref.body.slot} << slotShift;
    const std::uint64_t index = ref.index;
    return ref.body.copy == everyCopy ? slot | index
                                      : slot | copyFlag | index << indexShift | ref.body.copy;
}

FixtureDef engineDef(const Fixture& fixture, FixtureRef ref) {
    FixtureDef def = fixture.def;
    def.preSolve = fixture.oneWay.has_value();
    def.userData = userDataOf(ref);
    return def;
}

void createFixtures(World& world, BodyId id, BodyRef ref, const Parts& parts, std::size_t first) {
    for (auto index = static_cast<std::uint32_t>(first); index < parts.fixtures.size(); ++index) {
        const Fixture& fixture = parts.fixtures[index];
        world.createFixture(id, fixture.shape, engineDef(fixture, {ref, index}));
    }
}

void updateFixtures(World& world, BodyId id, BodyRef ref, const Parts& before, const Parts& after) {
    const std::vector<FixtureId> ids = world.fixtures(id);
    for (std::uint32_t index = 0; index < ids.size(); ++index) {
        if (index >= after.fixtures.size()) {
            world.destroy(ids[index]);
            continue;
        }
        const Fixture& fixture = after.fixtures[index];
        if (!sameShape(before.fixtures[index].shape, fixture.shape))
            world.setShape(ids[index], fixture.shape);
        world.configure(ids[index], engineDef(fixture, {ref, index}));
    }
    createFixtures(world, id, ref, after, ids.size());
}

/// True if the running copies can be kept, because each is still the same copy of the new body.
bool sameLayout(const Body& before, const Body& after) {
    if (before.emitter && after.emitter)
        return true;
    return sameValues(templateFieldsOf(const_cast<Body&>(before)),
                      templateFieldsOf(const_cast<Body&>(after)));
}

} // namespace

FixtureRef fixtureOf(std::uint64_t userData) {
    const auto slot = static_cast<std::uint32_t>(userData >> slotShift);
    const auto low = static_cast<std::uint32_t>(userData);
    if ((userData & copyFlag) == 0)
        return {{slot}, low};
    return {{slot, low}, static_cast<std::uint32_t>((userData & (copyFlag - 1)) >> indexShift)};
}

void LiveBodies::put(World& world, std::uint32_t slot, const Body* before, const Body* after,
                     double now) {
    if (before && after && sameLayout(*before, *after)) {
        Population& copies = populations_.modify(slot);
        for (std::uint32_t i = 0; i < copies.ids.size(); ++i)
            update(world, {slot, after->isTemplate() ? copies.first + i : everyCopy}, copies.ids[i],
                   *before, *after);
        return;
    }
    if (before)
        destroyAll(world, slot, *before);
    if (after)
        createAll(world, slot, *after, now);
}

void LiveBodies::updateFilters(World& world, const Scene& scene,
                               std::span<const FixtureRef> targets) {
    while (!targets.empty()) {
        const auto ofBody = takeRun(targets, [](FixtureRef fixture) { return fixture.body; });
        const BodyRef target = ofBody[0].body;
        const Body& body = scene.bodies[target.slot];
        const auto updateCopy = [&](BodyRef ref, BodyId id) {
            const Parts& parts = *findParts(body, ref.copy);
            const std::vector<FixtureId> ids = world.fixtures(id);
            for (const FixtureRef fixture : ofBody)
                world.setFilter(ids[fixture.index], parts.fixtures[fixture.index].def.filter);
            touched.push_back({id, ref});
        };
        if (target.copy == everyCopy)
            forEachCopy(target.slot, body, updateCopy);
        else if (const BodyId id = find(scene, target))
            updateCopy(target, id);
    }
}

std::vector<std::uint32_t> LiveBodies::emitterSlots() const {
    std::vector<std::uint32_t> slots(emissions_.size());
    std::transform(emissions_.begin(), emissions_.end(), slots.begin(),
                   [](const Emission& emission) { return emission.slot; });
    return slots;
}

void LiveBodies::runEmitters(World& world, const Scene& scene, double now) {
    for (Emission& emission : emissions_) {
        const Body& body = scene.bodies[emission.slot];
        expire(world, emission, *body.emitter, now);
        if (!body.emitter->waits())
            emit(world, emission, body, now);
        emission.lastRun = now;
    }
}

void LiveBodies::fire(World& world, const Scene& scene, std::uint32_t slot, double now,
                      const std::function<void(BodyDef&)>& aim) {
    const Body& body = scene.bodies[slot];
    Emission& emission = *std::find_if(emissions_.begin(), emissions_.end(),
                                       [&](const Emission& other) { return other.slot == slot; });
    auto copy = static_cast<std::uint32_t>(population(slot).first + population(slot).ids.size());
    if (copy > 0 && emission.lastBurst + 1.0 / body.emitter->rate > now + timeSlack)
        return;
    emission.lastBurst = now;
    for (int i = 0; i < body.emitter->burst && copy < copyCount(body); ++i, ++copy) {
        BodyDef def = placedDef(body, copy);
        aim(def);
        const BodyId id = create(world, {slot, copy}, body, def);
        populations_.modify(slot).ids.push_back(id);
        emission.births.push_back(now);
    }
}

void LiveBodies::remove(World& world, const Scene& scene, BodyRef body) {
    if (!find(scene, body))
        return;
    Population& copies = populations_.modify(body.slot);
    destroy(world, body, copies.ids[body.copy == everyCopy ? 0 : body.copy - copies.first]);
}

void LiveBodies::teleport(World& world, const Scene& scene, const Teleport& teleport) {
    const BodyId id = find(scene, teleport.body);
    if (!id)
        return;
    world.setTransform(id, teleport.position, teleport.angle);
    if (world.definition(id).type == BodyType::Dynamic) {
        world.setLinearVelocity(id, {});
        world.setAngularVelocity(id, 0);
    }
    touched.push_back({id, teleport.body});
}

BodyId LiveBodies::find(const Scene& scene, BodyRef body) const {
    const Body* found = scene.bodies.find(body.slot);
    if (!found || found->isTemplate() == (body.copy == everyCopy))
        return {};
    const Population& copies = population(body.slot);
    const std::uint32_t index = body.copy == everyCopy ? 0 : body.copy - copies.first;
    return index < copies.ids.size() ? copies.ids[index] : BodyId{};
}

const LiveBodies::Population& LiveBodies::population(std::uint32_t slot) const {
    static const Population nobody;
    return slot < populations_.size() ? populations_[slot] : nobody;
}

BodyId LiveBodies::create(World& world, BodyRef ref, const Body& body, const BodyDef& def) {
    const Parts* parts = findParts(body, ref.copy);
    if (!parts)
        return {};
    // An emitter at the edge of the world can aim a copy past it.
    BodyDef inside = def;
    inside.position = keptInWorld(def.position);
    const BodyId id = world.createBody(inside);
    createFixtures(world, id, ref, *parts, 0);
    touched.push_back({id, ref});
    return id;
}

void LiveBodies::destroy(World& world, BodyRef ref, BodyId& id) {
    if (!id)
        return;
    world.destroy(id);
    touched.push_back({id, ref});
    id = {};
}

void LiveBodies::createAll(World& world, std::uint32_t slot, const Body& body, double now) {
    Population& copies = populations_.modify(slot);
    if (body.emitter) {
        emissions_.push_back({.slot = slot, .since = now, .lastRun = now, .births = {}});
        return;
    }
    for (std::uint32_t i = 0, count = copyCount(body); i < count; ++i) {
        const BodyRef ref{slot, body.grid ? i : everyCopy};
        copies.ids.push_back(create(world, ref, body, placedDef(body, ref.copy)));
    }
}

void LiveBodies::destroyAll(World& world, std::uint32_t slot, const Body& body) {
    forEachCopy(slot, body, [&](BodyRef ref, BodyId id) { destroy(world, ref, id); });
    populations_.modify(slot) = {};
    if (body.emitter)
        std::erase_if(emissions_, [&](const Emission& emission) { return emission.slot == slot; });
}

void LiveBodies::update(World& world, BodyRef ref, BodyId& id, const Body& before,
                        const Body& after) {
    const Parts* was = findParts(before, ref.copy);
    const Parts* parts = findParts(after, ref.copy);
    if (!parts) {
        destroy(world, ref, id);
        return;
    }
    BodyDef wanted = placedDef(after, ref.copy);
    if (!id) {
        if (!was)
            id = create(world, ref, after, wanted);
        return;
    }
    BodyDef old = placedDef(before, ref.copy);
    if (after.emitter) {
        // Moving or aiming an emitter leaves alone the bodies that it has already sent off.
        old.position = wanted.position;
        old.angle = wanted.angle;
        old.linearVelocity = wanted.linearVelocity;
        old.angularVelocity = wanted.angularVelocity;
    }
    BodyDef def = world.definition(id);
    copyChanges(fieldsOf(old), fieldsOf(wanted), fieldsOf(def));
    world.configure(id, def);
    updateFixtures(world, id, ref, *was, *parts);
    touched.push_back({id, ref});
}

void LiveBodies::expire(World& world, Emission& emission, const Emitter& emitter, double now) {
    const auto alive = std::upper_bound(emission.births.begin(), emission.births.end(),
                                        now - emitter.lifetime + timeSlack);
    const std::ptrdiff_t count = alive - emission.births.begin();
    if (count == 0)
        return;
    Population& copies = populations_.modify(emission.slot);
    for (auto id = copies.ids.begin(); id != copies.ids.begin() + count; ++id)
        destroy(world, {emission.slot, copies.first++}, *id);
    copies.ids.erase(copies.ids.begin(), copies.ids.begin() + count);
    emission.births.erase(emission.births.begin(), alive);
}

void LiveBodies::emit(World& world, Emission& emission, const Body& body, double now) {
    const Emitter& emitter = *body.emitter;
    const Population& before = population(emission.slot);
    auto copy = static_cast<std::uint32_t>(before.first + before.ids.size());
    const std::uint32_t count = copyCount(body);
    while (copy < count) {
        const double due =
            copy == 0 ? emission.since + emitter.start : emission.lastBurst + 1.0 / emitter.rate;
        if (due > now + timeSlack)
            return;
        // After an edit raises the rate or the count, the emitter does not make up for lost time.
        emission.lastBurst = std::max(due, emission.lastRun);
        const double age = now - emission.lastBurst;
        for (int i = 0; i < emitter.burst && copy < count; ++i, ++copy) {
            // Bursts that fall inside one step start spread out along their paths, not in a heap.
            BodyDef def = placedDef(body, copy);
            if (age > timeSlack)
                def.position = def.position + static_cast<float>(age) * def.linearVelocity;
            const BodyId id = create(world, {emission.slot, copy}, body, def);
            populations_.modify(emission.slot).ids.push_back(id);
            emission.births.push_back(emission.lastBurst);
        }
    }
}

} // namespace sieve::testbed
