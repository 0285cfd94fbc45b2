// The world as a whole: its settings, snapshots and reports.
#include "graph/pairs.h"
#include "world/edits.h"
#include "world/internals.h"

namespace sieve {
namespace {

void validate(const WorldDef& def) {
    requireModest(def.gravity.x, "gravity");
    requireModest(def.gravity.y, "gravity");
    requireWithin(static_cast<float>(def.subSteps), 1, maximumSubSteps, "subSteps");
    require(def.rule <= Rule::Own, "rule", "is not a Rule");
    requireNotNegative(def.restitutionThreshold, "restitutionThreshold");
    requireNotNegative(def.hitThreshold, "hitThreshold");
    requireWithin(def.maximumSpeed, 0.001f, maximumCoordinate, "maximumSpeed");
    requireWithin(static_cast<float>(def.threads), 0, maximumThreads, "threads");
}

void rejudgeAll(State& state) {
    state.bodies.forEach([&](Index body) {
        state.forEachPieceOfBody(body, [&](Index piece) { rejudgeLater(state, piece); });
    });
}

} // namespace

World::World(const WorldDef& def) : self_(std::make_unique<Internals>()) {
    configure(def);
    addBody(self_->state, {});
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Events& World::events() const { return self_->events; }
const Profile& World::profile() const { return self_->profile; }
std::string World::simdTarget() const { return self_->simd.name; }
std::uint64_t World::hash() const { return hashOfMotion(self_->state); }

WorldDef World::definition() const {
    const Settings& now = self_->state.settings;
    return {now.gravity,        now.subSteps,
            now.allowSleep,     now.continuous,
            now.rule,           now.restitutionThreshold,
            now.hitThreshold,   now.maximumSpeed,
            now.pairBudget,     self_->requestedThreads,
            self_->hostThreads, self_->simd.name};
}

void World::configure(const WorldDef& def) {
    State& state = self_->edit();
    validate(def);
    self_->simd = findSimdTarget(def.simd);
    self_->requestedThreads = def.threads;
    self_->hostThreads = def.taskSystem;

    const Settings before = state.settings;
    state.settings = {def.gravity,      def.subSteps,     def.allowSleep,
                      def.continuous,   def.rule,         def.restitutionThreshold,
                      def.hitThreshold, def.maximumSpeed, def.pairBudget};
    if (def.gravity != before.gravity || (before.allowSleep && !def.allowSleep)) {
        state.bodies.forEach([&](Index body) { disturb(state, body); });
    }
    if (def.rule != before.rule) {
        rejudgeAll(state);
    }
}

void World::setCustomFilter(CustomFilter filter) {
    rejudgeAll(self_->edit());
    self_->hooks.customFilter = std::move(filter);
}

void World::setPreSolve(PreSolve hook) {
    self_->edit();
    self_->hooks.preSolve = std::move(hook);
}

Snapshot World::save() const {
    require(!self_->stepping, "the world", "cannot be saved during a step");
    Snapshot snapshot;
    snapshot.bytes_ = saveState(self_->state);
    return snapshot;
}

void World::restore(const Snapshot& snapshot) {
    State& state = self_->edit();
    require(!snapshot.bytes_.empty(), "the snapshot", "is empty");
    restoreState(state, snapshot.bytes_);
    self_->forest.rebuild(state);
    self_->events = {};
}

Counts World::counts() const {
    const State& state = self_->state;
    return {.bodies = state.bodies.handles.indices.size() - 1,
            .awakeBodies = state.bodies.awake.size,
            .fixtures = state.fixtures.handles.indices.size(),
            .joints = state.joints.handles.indices.size(),
            .pairs = state.pairs.indices.size(),
            .contacts = state.contacts.indices.size(),
            .postponedPairs = state.pairs.postponed};
}

std::vector<BodyId> World::bodies() const {
    std::vector<BodyId> bodies;
    self_->state.bodies.forEach(
        [&](Index body) { bodies.push_back(self_->state.bodies.id(body)); });
    return bodies;
}

std::vector<Contact> World::contacts() const {
    const State& state = self_->state;
    const float seconds = state.clock.lastStepSeconds;
    std::vector<std::pair<std::uint64_t, const ContactRecord*>> records;
    for (const ContactRecord& record : state.contacts.records) {
        if (record.pair != none) {
            records.emplace_back(state.pairs.records[record.pair].key(), &record);
        }
    }
    std::sort(records.begin(), records.end());
    std::vector<Contact> contacts;
    contacts.reserve(records.size());
    for (const auto& [key, record] : records) {
        Contact contact = state.describe(state.pairs.records[record->pair], record->manifold);
        const ContactForces& forces = record->forces;
        const float load = forces.normal[0] + forces.normal[1];
        for (int i = 0; i < contact.pointCount && load > 0; ++i) {
            contact.points[i].normalImpulse = seconds * forces.normal[i];
            contact.points[i].tangentImpulse = seconds * forces.tangent * (forces.normal[i] / load);
        }
        contacts.push_back(contact);
    }
    return contacts;
}

std::vector<std::vector<BodyId>> World::islands() const { return findIslands(self_->state); }

} // namespace sieve
