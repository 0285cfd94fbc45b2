// Runs a scene on the engine, step by step, on the caller's thread. The same scene and the same
// changes at the same steps always give the same result.
#pragma once

#include "document/target_cache.h"
#include "playback/game.h"
#include "playback/live_joints.h"
#include "playback/logs.h"
#include "playback/one_way.h"
#include "playback/sorted_timeline.h"

namespace sieve::testbed {

/// What changes only the speed, never the result. See WorldDef.
struct EngineOptions {
    int threads = 0;
    std::string simd{};
};

class Simulation {
    /// All that a step depends on, besides the world.
    struct State {
        Scene scene;
        LiveBodies bodies{};
        LiveJoints joints{};
        OneWayGate oneWay{};
        Game game{};
        int steps = 0;
        double seconds = 0;
        std::size_t mostPostponedPairs = 0;
    };

public:
    struct Keyframe {
        Snapshot world;
        State state;

        [[nodiscard]] int step() const { return state.steps; }
    };

    explicit Simulation(Scene scene, EngineOptions options = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Applies the timeline's entries for the step, runs the keys and emitters, and steps the
    /// world.
    void step();
    /// Takes effect on the next step.
    void apply(const Change& change);

    [[nodiscard]] Keyframe save() const;
    void restore(const Keyframe& keyframe);

    /// With the changes so far, the timeline's included.
    [[nodiscard]] const Scene& scene() const { return state_.scene; }
    /// Goes up whenever scene() changes.
    [[nodiscard]] std::uint64_t sceneVersion() const { return sceneVersion_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// Its `touched` covers the last call of step() or apply().
    [[nodiscard]] const LiveBodies& bodies() const { return state_.bodies; }
    [[nodiscard]] const Game& game() const { return state_.game; }
    [[nodiscard]] const OneWayGate& oneWay() const { return state_.oneWay; }
    [[nodiscard]] std::optional<DragLine> dragLine() const {
        return state_.joints.dragLine(world_);
    }
    [[nodiscard]] int steps() const { return state_.steps; }
    [[nodiscard]] double seconds() const { return state_.seconds; }
    /// The peak of Counts::postponedPairs so far.
    [[nodiscard]] std::size_t mostPostponedPairs() const { return state_.mostPostponedPairs; }

    [[nodiscard]] FixtureRef refOf(FixtureId id) const {
        return fixtureOf(world_.definition(id).userData);
    }

    /// Calls visit(ref, id) for each body in the world, in the order of the file.
    template <class Visit> void forEachBody(Visit visit) const {
        scene().bodies.forEach(
            [&](std::uint32_t slot, const Body& body) { bodies().forEachCopy(slot, body, visit); });
    }

    /// Calls visit(event) for each contact and sensor event of the last step, the ends first.
    template <class Visit> void forEachEvent(Visit visit) const {
        const auto report = [&](const std::vector<PairEvent>& events, EventType type) {
            for (const PairEvent& event : events)
                visit(LoggedEvent{steps(), type, fixtureOf(event.userDataA),
                                  fixtureOf(event.userDataB)});
        };
        report(world_.events().end, EventType::End);
        report(world_.events().sensorEnd, EventType::SensorEnd);
        report(world_.events().begin, EventType::Begin);
        report(world_.events().sensorBegin, EventType::SensorBegin);
    }

private:
    [[nodiscard]] WorldDef worldDef() const;
    Stage stage() { return {world_, state_.scene, state_.bodies, state_.seconds}; }
    void make(const Change& change);
    void make(const SetFilter& set);
    void make(const PutBody& put);
    void make(const PutJoint& put);
    void make(const SetWorld& set);
    void make(const Drag& drag);
    void make(const Release& release);
    void make(const Teleport& teleport);
    void make(const Launch& launch);
    void make(const KeyInput& input);

    State state_;
    EngineOptions options_;
    World world_;
    std::uint64_t sceneVersion_ = 0;
    TargetCache targets_;
    SortedTimeline timeline_;
};

} // namespace sieve::testbed
