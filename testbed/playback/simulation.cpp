// Steps a scene, and passes each kind of change on to the world.
#include "playback/simulation.h"

#include "document/overloaded.h"

namespace sieve::testbed {

Simulation::Simulation(Scene scene, EngineOptions options)
    : state_{std::move(scene)}, options_(std::move(options)), world_(worldDef()) {
    world_.setPreSolve([this](const Contact& contact) {
        return state_.oneWay.allows(world_, state_.scene, contact);
    });
    state_.scene.bodies.forEach([this](std::uint32_t slot, const Body& body) {
        state_.bodies.put(world_, slot, nullptr, &body, 0);
    });
    state_.joints.createAll(world_, state_.scene, state_.bodies);
}

void Simulation::step() {
    state_.bodies.touched.clear();
    for (const TimelineEntry* entry : timeline_.between(scene(), steps(), steps() + 1))
        make(entry->change);
    if (state_.game.beforeStep(stage()))
        ++sceneVersion_;
    state_.joints.mend(world_, state_.scene, state_.bodies);
    state_.bodies.runEmitters(world_, state_.scene, state_.seconds);
    const float hertz = state_.scene.world.hertz;
    world_.step(1 / hertz);
    state_.mostPostponedPairs =
        std::max<std::size_t>(state_.mostPostponedPairs, world_.counts().postponedPairs);
    state_.oneWay.endStep();
    state_.game.afterStep(world_, state_.scene, sceneVersion_);
    ++state_.steps;
    state_.seconds += 1.0 / hertz;
}

void Simulation::apply(const Change& change) {
    state_.bodies.touched.clear();
    make(change);
}

Simulation::Keyframe Simulation::save() const {
    Keyframe keyframe{world_.save(), state_};
    keyframe.state.bodies.touched = std::vector<LiveBodies::Touch>();
    return keyframe;
}

void Simulation::restore(const Keyframe& keyframe) {
    world_.restore(keyframe.world);
    state_ = keyframe.state;
    targets_.forget();
    state_.game.forgetSelectors();
    ++sceneVersion_;
}

WorldDef Simulation::worldDef() const {
    WorldDef def = state_.scene.world.def;
    def.threads = options_.threads;
    def.simd = options_.simd;
    return def;
}

void Simulation::make(const Change& change) {
    if (!isInput(change))
        state_.game.restoreFilters(stage());
    const auto note = [&] { applyChange(state_.scene, change); };
    std::visit(Overloaded{[&](const SetHeader&) { note(); }, [&](const SetTimeline&) { note(); },
                          [&](const SetExpectations&) { note(); }, [&](const SetPlay&) { note(); },
                          [this](const auto& physical) { make(physical); }},
               change);
    if (!isInput(change))
        ++sceneVersion_;
}

void Simulation::make(const SetFilter& set) {
    const std::span<const FixtureRef> targets = targets_.targets(state_.scene, set);
    setFilters(state_.scene, set, targets);
    state_.bodies.updateFilters(world_, state_.scene, targets);
}

void Simulation::make(const PutBody& put) {
    state_.bodies.put(world_, put.slot, state_.scene.bodies.find(put.slot), put.body.get(),
                      state_.seconds);
    state_.scene.bodies.put(put.slot, put.body);
    state_.joints.needMending();
    targets_.forget();
}

void Simulation::make(const PutJoint& put) {
    state_.joints.put(world_, put.slot, state_.scene.joints.find(put.slot), put.joint.get());
    state_.scene.joints.put(put.slot, put.joint);
}

void Simulation::make(const SetWorld& set) {
    state_.scene.world = set.world;
    world_.configure(worldDef());
}

void Simulation::make(const Drag& drag) {
    if (const BodyId id = state_.bodies.find(state_.scene, drag.body))
        state_.joints.drag(world_, id, drag);
}

void Simulation::make(const Release&) { state_.joints.release(world_); }

void Simulation::make(const Teleport& teleport) {
    state_.bodies.teleport(world_, state_.scene, teleport);
}

void Simulation::make(const Launch& launch) {
    const Body* body = state_.scene.bodies.find(launch.slot);
    if (!body || !body->emitter || !body->emitter->launcher)
        return;
    const Vec2 velocity = body->emitter->launcher->velocityFor(launch.pull);
    state_.bodies.fire(world_, state_.scene, launch.slot, state_.seconds,
                       [&](BodyDef& def) { def.linearVelocity = def.linearVelocity + velocity; });
}

void Simulation::make(const KeyInput& input) { state_.game.take(input); }

} // namespace sieve::testbed
