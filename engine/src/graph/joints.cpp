#include "graph/joints.h"

#include "graph/islands.h"

namespace sieve {
namespace {

bool canAct(const State& state, Index joint) {
    const JointRow& row = state.joints.rows[joint];
    const Bodies& bodies = state.bodies;
    return !std::holds_alternative<FilterJoint>(state.joints.records[joint].settings) &&
           bodies.records[row.bodyA].simulated && bodies.records[row.bodyB].simulated &&
           (bodies.isDynamic(row.bodyA) || bodies.isDynamic(row.bodyB));
}

void link(State& state, Index index) {
    Joint& joint = state.joints.records[index];
    JointRow& row = state.joints.rows[index];
    const Bodies& bodies = state.bodies;
    const auto isStatic = [&](Index body) { return bodies.records[body].type == BodyType::Static; };
    row.parts = (row.parts & joint_part::all) | (isStatic(row.bodyA) ? joint_part::staticA : 0) |
                (isStatic(row.bodyB) ? joint_part::staticB : 0);
    wakeOnMeeting(state, row.bodyA, row.bodyB);
    if (std::holds_alternative<MouseJoint>(joint.settings)) {
        state.joints.mice.insert(index);
        wake(state, row.bodyB);
    }
    joint.linked = true;
    if (joint.isCoupling()) {
        state.joints.couplings.insert(index);
        return;
    }
    state.jointColors.assign(index, bodies.ifDynamic(row.bodyA), bodies.ifDynamic(row.bodyB));
    if (bodies.awake.contains(row.bodyA) || bodies.awake.contains(row.bodyB)) {
        state.jointColors.activate(index);
    }
}

} // namespace

void settleJoints(State& state) {
    for (const JointId joint : state.joints.unsettled) {
        if (state.joints.handles.holds(joint)) {
            unlinkJoint(state, joint.index);
            if (canAct(state, joint.index)) {
                link(state, joint.index);
            }
        }
    }
    state.joints.unsettled.clear();
}

void unsettleJointsOf(State& state, Index body) {
    for (const Link link : state.jointsOf(body)) {
        state.joints.unsettled.push_back(state.joints.id(link.edge));
    }
}

void unlinkJoint(State& state, Index index) {
    Joint& joint = state.joints.records[index];
    if (!joint.linked) {
        return;
    }
    JointRow& row = state.joints.rows[index];
    disturb(state, row.bodyA);
    disturb(state, row.bodyB);
    row.reaction = {};
    joint.linked = false;
    state.joints.mice.erase(index);
    if (joint.isCoupling()) {
        state.joints.couplings.erase(index);
    } else {
        state.jointColors.release(index);
    }
}

} // namespace sieve
