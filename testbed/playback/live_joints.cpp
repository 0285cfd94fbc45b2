// Makes, updates and removes the engine's joints to match a scene's.
#include "playback/live_joints.h"

#include "document/validate.h"

namespace sieve::testbed {
namespace {

/// How hard the mouse can pull, in m/s²: enough to lift a heap, too little to burst a joint.
constexpr float dragAcceleration = 1000;

/// True if the engine can change the one into the other in place.
bool sameLinks(const Joint& a, const Joint& b) {
    return a.settings.index() == b.settings.index() && a.bodyA == b.bodyA && a.bodyB == b.bodyB &&
           !a.isGear() && !std::holds_alternative<PulleyJoint>(a.settings);
}

} // namespace

void LiveJoints::createAll(World& world, const Scene& scene, const LiveBodies& bodies) {
    create(world, scene, bodies, missing(world, scene));
}

void LiveJoints::put(World& world, std::uint32_t slot, const Joint* before, const Joint* after) {
    const JointId id = find(world, slot);
    if (id && after && sameLinks(*before, *after)) {
        JointDef def = after->def;
        def.bodyA = world.definition(id).bodyA;
        def.bodyB = world.definition(id).bodyB;
        world.configure(id, def);
        Joint old = *before;
        old.def = after->def;
        // New settings wake the bodies, which a change to `collideConnected` alone must not.
        if (!sameValues(fieldsOf(old), viewFields(*after)))
            world.configure(id, after->settings);
        return;
    }
    if (id)
        world.destroy(id);
    needMending();
}

void LiveJoints::mend(World& world, const Scene& scene, const LiveBodies& bodies) {
    if (!needsMending_)
        return;
    needsMending_ = false;
    // By name, since a replay of this run has the same names in other slots.
    std::vector<std::uint32_t> slots = missing(world, scene);
    std::sort(slots.begin(), slots.end(), [&](std::uint32_t a, std::uint32_t b) {
        return scene.joints[a].name < scene.joints[b].name;
    });
    create(world, scene, bodies, std::move(slots));
}

void LiveJoints::drag(World& world, BodyId body, const Drag& input) {
    if (world.exists(mouse_)) {
        const JointDef def = world.definition(mouse_);
        if (def.bodyB == body && def.anchorB == input.anchor) {
            auto settings = std::get<MouseJoint>(world.settings(mouse_));
            settings.target = input.target;
            world.configure(mouse_, settings);
            return;
        }
    }
    release(world);
    if (world.massData(body).mass > 0)
        mouse_ =
            world.createJoint({.bodyB = body, .anchorB = input.anchor, .collideConnected = true},
                              MouseJoint{.target = input.target,
                                         .maxForce = dragAcceleration * world.massData(body).mass});
}

void LiveJoints::release(World& world) {
    if (world.exists(mouse_))
        world.destroy(mouse_);
    mouse_ = {};
}

std::optional<DragLine> LiveJoints::dragLine(const World& world) const {
    if (!world.exists(mouse_))
        return std::nullopt;
    const JointDef def = world.definition(mouse_);
    return DragLine{toWorld(world.transform(def.bodyB), def.anchorB),
                    std::get<MouseJoint>(world.settings(mouse_)).target};
}

JointId LiveJoints::find(const World& world, std::uint32_t slot) const {
    return slot < ids_.size() && world.exists(ids_[slot]) ? ids_[slot] : JointId{};
}

std::vector<std::uint32_t> LiveJoints::missing(const World& world, const Scene& scene) const {
    std::vector<std::uint32_t> slots;
    scene.joints.forEach([&](std::uint32_t slot, const Joint&) {
        if (!find(world, slot))
            slots.push_back(slot);
    });
    return slots;
}

void LiveJoints::create(World& world, const Scene& scene, const LiveBodies& bodies,
                        std::vector<std::uint32_t> slots) {
    std::stable_partition(slots.begin(), slots.end(),
                          [&](std::uint32_t slot) { return !scene.joints[slot].isGear(); });
    for (const std::uint32_t slot : slots) {
        const Joint& joint = scene.joints[slot];
        const auto [a, b] = bodiesOf(scene, joint);
        JointDef def = joint.def;
        def.bodyA = a ? bodies.find(scene, *a) : BodyId{};
        def.bodyB = b ? bodies.find(scene, *b) : BodyId{};
        JointSettings settings = joint.settings;
        auto* gear = std::get_if<GearJoint>(&settings);
        if (gear) {
            gear->jointA = find(world, joint.geared[0]);
            gear->jointB = find(world, joint.geared[1]);
        }
        // A timeline can change a gear's joints into ones that it cannot join.
        const auto fits = [&](std::uint32_t geared) {
            return find(world, geared) && canBeGeared(scene.joints[geared]);
        };
        if (def.bodyB && (!a || def.bodyA) && a != b &&
            (!gear || (fits(joint.geared[0]) && fits(joint.geared[1]))))
            ids_.modify(slot) = world.createJoint(def, settings);
    }
}

} // namespace sieve::testbed
