// What scenes do when they run, and what the miss log and the probe make of it.
#include "document/document.h"
#include "document/editing.h"
#include "document/helpers/helpers.h"
#include "playback/miss_book.h"
#include "playback/moment.h"
#include "playback/running.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

constexpr const char* weightless = "'world': {'gravity': [0, 0]},";

std::shared_ptr<const MissLog> missesIn(const Scene& scene, int steps, std::size_t budget = 512) {
    Simulation simulation(scene);
    MissFinder finder(simulation, budget);
    MissBook book;
    while (simulation.steps() < steps) {
        simulation.step();
        for (const FoundMiss& found : finder.noteStep(simulation))
            book.add(simulation.scene(), found);
    }
    if (finder.sampled())
        book.noteSampled();
    return book.log();
}

/// A small ball flies from x = -5 at a target on the origin.
Scene shotAt(const std::string& target, int speed, const std::string& filter = "") {
    return sceneOf(
        std::string(weightless) +
        "'bodies': [{'name': 'shot', 'type': 'dynamic', 'position': [-5, 0], 'linearVelocity': [" +
        std::to_string(speed) + ", 0], 'fixtures': [{'shape': {'type': 'circle', 'radius': 0.05}" +
        filter + "}]}, {'name': 'target', " + target + "}]");
}

std::string wall(const std::string& more = "") {
    return "'fixtures': [{'shape': {'type': 'box', 'halfExtents': [0.05, 1]}" + more + "}]";
}

std::string chain(const std::string& points) {
    return "'fixtures': [{'shape': {'type': 'chain', 'oneSided': true, 'points': " + points + "}}]";
}

TEST(Simulation, ATimelineEntryActsJustBeforeItsStep) {
    Simulation simulation(
        sceneOf(std::string(weightless) + "'bodies': [" + ball("a", "", "'sensor': true") + "," +
                ball("b") +
                "], 'timeline': [{'step': 5, 'fixture': 'a', 'maskBits': 'all'}, {'step': 5, "
                "'fixture': 'a', 'maskBits': 0}, {'step': 3, 'fixture': 'b', 'groupIndex': 4}]"));
    std::vector<std::pair<int, EventType>> events;
    while (simulation.steps() < 9) {
        simulation.step();
        simulation.forEachEvent(
            [&](const LoggedEvent& event) { events.emplace_back(event.step, event.type); });
    }
    EXPECT_EQ(events,
              (std::vector{std::pair{1, EventType::SensorBegin}, {5, EventType::SensorEnd}}));
}

TEST(Simulation, EveryKeyRunsAndItsTimelineAddsAndRemoves) {
    Simulation simulation(parseScene(everyKeyText(), "every-key.json"));
    EXPECT_EQ(simulation.world().counts().joints, 10U);
    runTo(simulation, 4);
    EXPECT_EQ(simulation.world().counts().joints, 11U);
    EXPECT_NEAR(positionOf(simulation, "later").x, 7, 0.1);
    runTo(simulation, 15);
    EXPECT_TRUE(simulation.dragLine());
    runTo(simulation, 25);
    EXPECT_EQ(simulation.world().counts().joints, 10U);
    EXPECT_EQ(simulation.world().counts().bodies, 9U);
}

TEST(Simulation, AnEmitterKeepsItsRateStartLifetimeAndCount) {
    Simulation simulation(sceneOf(
        "'bodies': [" +
        ball("drop",
             "'emitter': {'rate': 10, 'burst': 2, 'start': 0.5, 'lifetime': 1, 'count': 31}") +
        "]"));
    for (const auto& [step, alive] : {std::pair{30, 0U},
                                      {31, 2U},
                                      {36, 2U},
                                      {37, 4U},
                                      {90, 20U},
                                      {91, 20U},
                                      {121, 19U},
                                      {181, 0U}}) {
        runTo(simulation, step);
        EXPECT_EQ(simulation.world().counts().bodies, alive) << step;
    }
}

TEST(Simulation, AnEditToAnEmitterReachesBodiesInFlightButDoesNotMoveThem) {
    Simulation simulation(
        sceneOf("'bodies': [" + ball("drop", "'type': 'dynamic', 'emitter': {'rate': 2}") + "]"));
    runTo(simulation, 20);
    const Vec2 before = positionOf(simulation, "drop#0");
    simulation.apply(
        changeBodies(simulation.scene(), std::array{BodyRef{0}}, "", [](BodyRef, Parts& parts) {
            parts.def.position.x = 9;
            parts.fixtures[0].def.filter.maskBits = 6;
        }).changes.at(0));
    EXPECT_EQ(positionOf(simulation, "drop#0"), before);
    const World& world = simulation.world();
    EXPECT_EQ(world.definition(world.fixtures(idOf(simulation, "drop#0"))[0]).filter.maskBits, 6U);
    runTo(simulation, 40);
    EXPECT_EQ(positionOf(simulation, "drop#1").x, 9);
}

TEST(Simulation, ABodyJumpsUpThroughAOneWayPlatformAndLandsOnIt) {
    for (const int speed : {8, 15, 40}) {
        Simulation simulation(
            sceneOf("'bodies': [{'name': 'ledge', 'position': [0, 2], 'fixtures': [{'shape': "
                    "{'type': 'box', 'halfExtents': [2, 0.1]}, 'oneWay': [0, 1]}]}," +
                    ball("jumper", "'type': 'dynamic', 'linearVelocity': [0, " +
                                       std::to_string(speed) + "]") +
                    "]"));
        runTo(simulation, 600);
        EXPECT_NEAR(positionOf(simulation, "jumper").y, 2.6, 0.02) << speed;
    }
}

TEST(Simulation, AJumpThatFallsShortOfAOneWayPlatformIsNotLiftedOntoIt) {
    Simulation simulation(sceneOf("'bodies': [{'position': [0, 2], 'fixtures': [{'shape': {'type': "
                                  "'box', 'halfExtents': [2, 0.1]}, 'oneWay': [0, 1]}]}," +
                                  ball("jumper", "'type': 'dynamic', 'linearVelocity': [0, 6.8]") +
                                  "]"));
    runTo(simulation, 120);
    EXPECT_NEAR(positionOf(simulation, "jumper").y, 6.8 * 2 - 5 * 4, 0.1);
}

TEST(Simulation, TheColourSievePutsEachColourInItsOwnBin) {
    Simulation simulation(*Document::open("colour-sieve").scene());
    runTo(simulation, 1800);
    const std::map<std::string, std::pair<float, float>> bins = {{"orange", {-12.5f, -8.5f}},
                                                                 {"green", {-8.5f, 0}},
                                                                 {"pink", {0, 8.5f}},
                                                                 {"blue", {8.5f, 12.5f}}};
    int landed = 0;
    simulation.forEachBody([&](BodyRef ref, BodyId id) {
        const Vec2 at = simulation.world().position(id);
        if (ref.copy == everyCopy || at.y > 2)
            return;
        const auto [left, right] = bins.at(simulation.scene().bodies[ref.slot].name);
        EXPECT_TRUE(at.x > left && at.x < right && at.y > 0) << nameOf(simulation.scene(), ref);
        ++landed;
    });
    EXPECT_GT(landed, 100);
}

TEST(Moment, StartsWhereTheRunIs) {
    for (const char* preset : {"body-types", "colour-sieve"}) {
        Simulation running(*Document::open(preset).scene());
        runTo(running, 100);
        const Simulation resumed(parseScene(formatScene(momentOf(running)), "moment"));
        EXPECT_EQ(resumed.world().counts().bodies, running.world().counts().bodies);
        running.forEachBody([&](BodyRef ref, BodyId id) {
            std::string name = nameOf(running.scene(), ref);
            if (running.scene().bodies[ref.slot].emitter)
                name[name.rfind('#')] = '-';
            EXPECT_EQ(positionOf(resumed, name), running.world().position(id));
            EXPECT_EQ(resumed.world().linearVelocity(idOf(resumed, name)),
                      running.world().linearVelocity(id));
        });
    }
}

TEST(Moment, OpensAgainAfterTheGameHasRemovedABodyThatIsMentioned) {
    Simulation running(
        sceneOf("'bodies': [" + ball("hero", "'type': 'dynamic'") + "," +
                ball("lamp", "'position': [9, 0]") + "," +
                ball("coin", "'type': 'dynamic'", "'sensor': true") +
                "], 'joints': [{'type': 'distance', 'bodyA': 'lamp', 'bodyB': 'coin'}], "
                "'touches': [{'a': 'hero', 'b': 'coin', 'remove': 'b'}], "
                "'expect': [{'a': 'hero', 'b': 'coin', 'verdict': 'sense'}], "
                "'timeline': [{'step': 50, 'fixture': 'coin', 'maskBits': 0}]"));
    runTo(running, 5);
    const Simulation resumed(parseScene(formatScene(momentOf(running)), "moment"));
    EXPECT_EQ(resumed.world().counts().bodies, 2U);
    EXPECT_EQ(resumed.world().counts().joints, 0U);
}

TEST(MissLog, PairsThatACrowdHasPutOffAreNotMisses) {
    Scene scene =
        sceneOf("'bodies': [" +
                ball("crate", "'type': 'dynamic', 'grid': {'columns': 300, 'spacing': [0.001, 0]}, "
                              "'scatter': {'velocity': [9, 9]}") +
                "]");
    scene.world.def.pairBudget = 1000;
    Simulation simulation(scene);
    simulation.step();
    ASSERT_GT(simulation.mostPostponedPairs(), 0U);
    const std::shared_ptr<const MissLog> log = missesIn(scene, 2);
    EXPECT_TRUE(log->groups.empty());
    EXPECT_TRUE(log->sampled);
}

TEST(MissLog, NamesEachCauseOnceWithItsStepAndPlace) {
    const std::vector<std::tuple<Scene, int, MissCause, std::string>> shots = {
        {shotAt(wall(), 10, ", 'maskBits': 2"), 10, MissCause::Gate, "shot hits 0x0002"},
        {shotAt(wall(), 200, ", 'maskBits': 2"), 200, MissCause::Gate, "shot hits 0x0002"},
        {shotAt(wall(", 'sensor': true"), 10), 10, MissCause::Sensor, "sensor"},
        {shotAt(chain("[[0, -2], [0, 0.5], [0, 2]]"), 10), 10, MissCause::BackOfChain,
         "back of a one-sided chain"},
        {shotAt(chain("[[0, -2], [0, 0.5], [0, 2]]"), 200), 200, MissCause::BackOfChain,
         "back of a one-sided chain"},
        {shotAt(wall(", 'oneWay': [1, 0]"), 2), 2, MissCause::PreSolve, "one-way"},
        {shotAt(wall(", 'oneWay': [1, 0]"), 200), 200, MissCause::PreSolve, "one-way"},
        {shotAt("'type': 'dynamic', " + wall(), 200), 200, MissCause::Speed, "set bullet on shot"}};
    for (const auto& [scene, speed, cause, words] : shots) {
        const std::shared_ptr<const MissLog> log = missesIn(scene, 200);
        ASSERT_EQ(log->groups.size(), 1U) << words << speed;
        const MissGroup& group = *log->groups[0];
        EXPECT_EQ(group.cause, cause) << words << speed;
        EXPECT_PRED2(mentions, group.sentence, words);
        EXPECT_EQ(group.count, 1U) << words << speed;
        EXPECT_NEAR(group.examples[0].step, 4.9 / speed * 60 + 0.5, 1.1);
        EXPECT_LT(length(group.examples[0].point), 0.11f);
    }
}

TEST(MissLog, HitsAreNotMisses) {
    for (const int speed : {1, 10, 200}) {
        EXPECT_TRUE(missesIn(shotAt(wall(", 'restitution': 1"), speed), 400)->groups.empty())
            << speed;
        EXPECT_TRUE(
            missesIn(shotAt(chain("[[0, 2], [0, 0.5], [0, -2]]"), speed), 400)->groups.empty())
            << speed;
    }
    EXPECT_TRUE(missesIn(*Document::open("plank-and-disc").scene(), 400)->groups.empty());
}

TEST(MissLog, TwoFastBodiesThatCrossAreSeen) {
    const Scene scene = sceneOf(
        std::string(weightless) + "'bodies': [" +
        ball("a", "'type': 'dynamic', 'position': [-7.5, 0], 'linearVelocity': [300, 0]") + "," +
        ball("b", "'type': 'dynamic', 'position': [0, -5], 'linearVelocity': [0, 200]") + "]");
    EXPECT_EQ(missesIn(scene, 5)->groups.at(0)->cause, MissCause::Speed);
}

TEST(MissLog, AmongThousandsThatIgnoreEachOtherTheRareMissIsStillSeen) {
    const Scene scene =
        sceneOf(std::string(weightless) + "'bodies': [" +
                ball("bullet",
                     "'type': 'dynamic', 'linearVelocity': [0, -30], 'grid': {'columns': 2000, "
                     "'rows': 2, 'spacing': [1.1, 0.4]}",
                     "'categoryBits': 2, 'maskBits': 1") +
                "," + ball("enemy", "'position': [1100, -5]", "'categoryBits': 4") + "]");
    const std::shared_ptr<const MissLog> log = missesIn(scene, 40, 256);
    ASSERT_EQ(log->groups.size(), 2U);
    EXPECT_EQ(log->groups[0]->count, MissGroup::mostCounted);
    EXPECT_EQ(log->groups[1]->count, 2U);
    EXPECT_EQ(nameOf(scene, log->groups[1]->examples[0].a), "bullet#1000");
}

TEST(Probe, ShowsWhatItSkipsAndSpotsALayersNumberUsedAsAMask) {
    const Simulation simulation(
        sceneOf("'layers': {'enemy': 8}, 'bodies': [" +
                ball("orc", "'position': [2, 0]", "'categoryBits': ['enemy']") + "," +
                ball("rock", "'position': [4, 0]") + "]"));
    const ProbeResult wrong = runProbe(simulation, {.translation = {9, 0}, .mask = 8});
    ASSERT_EQ(wrong.hits.size(), 2U);
    EXPECT_EQ(wrong.hits[0].sentence, "Skips orc: the probe hits 0x0008, and orc is {enemy}.");
    EXPECT_PRED2(mentions, wrong.hint, "1 << 8");
    const ProbeResult right =
        runProbe(simulation, {.translation = {9, 0}, .shape = Circle{0.5f}, .mask = bitAt(8)});
    EXPECT_FALSE(right.hits.at(0).skipped);
    EXPECT_NEAR(right.hits[0].fraction, 1.0 / 9, 0.01);
    EXPECT_TRUE(right.hits.at(1).skipped);
    EXPECT_EQ(right.hint, "");
}

} // namespace
} // namespace sieve::testbed
