// Launchers, keys, touches, counters, watched rays and labels.
#include "document/editing.h"
#include "document/helpers/helpers.h"
#include "playback/moment.h"
#include "playback/run.h"
#include "playback/running.h"
#include "playback/watched_rays.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

const std::string weightless = "'world': {'gravity': [0, 0]}, ";
const std::string dynamic = "'type': 'dynamic'";
const std::string ground = "{'name': 'ground', 'position': [0, -1.5], 'fixtures': "
                           "[{'shape': {'type': 'box', 'halfExtents': [50, 1]}, 'friction': 0}]}";

KeyInput key(std::string_view name, bool down) {
    const auto names = keyNames();
    return {static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin()),
            down};
}

void step(Simulation& simulation, int count) {
    for (int i = 0; i < count; ++i)
        simulation.step();
}

Vec2 velocityOf(const Simulation& simulation, std::string_view name) {
    return simulation.world().linearVelocity(idOf(simulation, name));
}

int firstCounter(const Simulation& simulation) {
    return simulation.game().valueOf(simulation.scene().play->counters.at(0));
}

/// Uses every key of the play features.
Scene arcade() {
    return sceneOf(
        "'layers': {'coin': 1, 'gate': 2}, 'bodies': [" + ground + ", " + ball("hero", dynamic) +
        ", " +
        ball("coin", "'position': [2, 0], 'grid': {'columns': 5, 'spacing': [2, 0]}",
             "'sensor': true, 'categoryBits': ['coin']") +
        ", " + ball("gate", "'position': [7, 0]", "'categoryBits': ['gate']") + ", " +
        ball("shot", dynamic + ", 'linearVelocity': [5, 9], 'emitter': {'manual': true, 'rate': 4}",
             "'maskBits': 0") +
        ", " +
        ball("stone", dynamic + ", 'position': [-5, 3], 'emitter': {'launcher': {'reach': 1, "
                                "'speed': 8}}") +
        "], 'keys': [{'key': ['right', 'd'], 'body': 'hero', 'velocity': [6, 0], 'acceleration': "
        "30, 'brake': 5, 'grounded': true}, {'key': 'c', 'body': 'hero', 'fire': 'shot', "
        "'forward': true}, {'key': 'x', 'fixture': 'hero', 'maskOff': ['gate'], 'categoryOn': 8, "
        "'groupIndex': 2, 'duration': 1, 'cooldown': 0.5}], "
        "'touches': [{'a': 'hero', 'b': 'layer:coin', 'remove': 'b', 'count': 'coins'}, "
        "{'a': 'stone', 'b': 'ground', 'speed': 2, 'reset': 'a'}], "
        "'counters': [{'name': 'coins', 'start': 1, 'goal': 6, 'message': 'Done'}], "
        "'rays': [{'name': 'eye', 'fixture': 'hero', 'from': [0, 0.1], 'to': [9, 0], 'maskBits': "
        "['gate'], 'count': 3, 'spread': 0.5}], "
        "'labels': [{'text': 'me', 'body': 'hero', 'position': [0, 1]}, {'text': 'here'}]");
}

TEST(Launcher, SendsOffAgainstThePullUpToItsSpeedAndCount) {
    Simulation simulation(sceneOf(
        weightless + "'bodies': [" +
        ball("bird", dynamic + ", 'emitter': {'count': 2, 'launcher': {'reach': 2, 'speed': 10}}",
             "'maskBits': 0") +
        "], 'timeline': [{'step': 10, 'launch': 'bird', 'pull': [-1, 0]}, {'step': 80, 'launch': "
        "'bird', 'pull': [-30, -40]}, {'step': 150, 'launch': 'bird', 'pull': [1, 0]}]"));
    step(simulation, 9);
    EXPECT_EQ(simulation.world().counts().bodies, 0U);
    step(simulation, 200);
    EXPECT_EQ(simulation.world().counts().bodies, 2U);
    EXPECT_EQ(velocityOf(simulation, "bird#0"), (Vec2{5, 0}));
    EXPECT_NEAR(length(velocityOf(simulation, "bird#1") - Vec2{6, 8}), 0, 1e-5);
}

TEST(Keys, PushAcceleratesToItsSpeedAndBrakesAfterwards) {
    Simulation simulation(
        sceneOf(weightless + "'bodies': [" + ball("hero", dynamic + ", 'linearVelocity': [0, 1]") +
                "], 'keys': [{'key': 'D', 'body': 'hero', 'velocity': [4, 0], 'acceleration': 6, "
                "'brake': 12}]"));
    simulation.apply(key("d", true));
    step(simulation, 30);
    EXPECT_NEAR(velocityOf(simulation, "hero").x, 3, 1e-4);
    step(simulation, 30);
    EXPECT_EQ(velocityOf(simulation, "hero"), (Vec2{4, 1}));
    simulation.apply(key("d", false));
    step(simulation, 10);
    EXPECT_NEAR(velocityOf(simulation, "hero").x, 2, 1e-4);
    step(simulation, 60);
    EXPECT_EQ(velocityOf(simulation, "hero"), (Vec2{0, 1}));
}

TEST(Keys, AGroundedJumpWorksFromATapAndNotInTheAir) {
    Simulation simulation(sceneOf(
        "'bodies': [" + ground + ", " + ball("hero", dynamic) +
        "], 'keys': [{'key': 'up', 'body': 'hero', 'velocity': [0, 5], 'grounded': true}]"));
    step(simulation, 120);
    for (const float expected : {2.5f, 0.0f}) {
        simulation.apply(key("up", true));
        simulation.apply(key("up", false));
        step(simulation, 15);
        EXPECT_NEAR(velocityOf(simulation, "hero").y, expected, 1e-3);
    }
}

TEST(Keys, ShotsLeaveTheBodyTheWayThatItFacesAtTheEmittersRate) {
    Simulation simulation(sceneOf(
        weightless + "'bodies': [" + ball("hero", dynamic + ", 'position': [0, 7]") + ", " +
        ball("shot", dynamic + ", 'linearVelocity': [9, 0], 'emitter': {'manual': true, 'rate': 4}",
             "'maskBits': 0") +
        "], 'keys': [{'key': 'left', 'body': 'hero', 'velocity': [-1, 0]}, "
        "{'key': 'c', 'body': 'hero', 'fire': 'shot', 'forward': true}]"));
    simulation.apply(key("c", true));
    step(simulation, 5);
    simulation.apply(key("left", true));
    step(simulation, 55);
    EXPECT_EQ(simulation.world().counts().bodies, 5U);
    EXPECT_EQ(velocityOf(simulation, "shot#0").x, 9);
    EXPECT_EQ(velocityOf(simulation, "shot#1").x, -9);
    EXPECT_EQ(simulation.world().position(idOf(simulation, "shot#1")).y, 7);
}

TEST(Keys, OverlappingFilterChangesAreAllTakenBackAndEditsSurviveThem) {
    Simulation simulation(sceneOf("'bodies': [" + ball("hero", dynamic, "'maskBits': 15") +
                                  "], 'keys': [{'key': 'a', 'fixture': 'hero', 'maskOff': 3}, "
                                  "{'key': 'b', 'fixture': 'hero', 'maskOff': 6}]"));
    const auto maskAfter = [&](const Change& change) {
        simulation.apply(change);
        simulation.step();
        const FixtureId fixture = simulation.world().fixtures(idOf(simulation, "hero"))[0];
        EXPECT_EQ(simulation.world().definition(fixture).filter,
                  filterOf(simulation.scene(), "hero"));
        return filterOf(simulation.scene(), "hero").maskBits;
    };
    EXPECT_EQ(maskAfter(key("a", true)), 12U);
    EXPECT_EQ(maskAfter(key("b", true)), 8U);
    EXPECT_EQ(maskAfter(SetFilter{.selector = "hero", .mask = {.clear = 4, .set = 16}}), 24U);
    EXPECT_EQ(maskAfter(key("a", false)), 25U);
    EXPECT_EQ(maskAfter(key("b", false)), 27U);
}

TEST(Keys, ADurationActsInFullAndThenRests) {
    Simulation simulation(arcade());
    simulation.apply(key("x", true));
    for (int i = 0; i < 200; ++i) {
        simulation.step();
        ASSERT_EQ(filterOf(simulation.scene(), "hero").groupIndex, i % 90 < 60 ? 2 : 0) << i;
    }
}

TEST(Touches, RemoveAndCountOnlyWhatTheFiltersLetTouch) {
    Simulation simulation(arcade());
    simulation.apply(key("right", true));
    step(simulation, 120);
    EXPECT_EQ(firstCounter(simulation), 4);
    EXPECT_FALSE(idOf(simulation, "coin#2"));
    EXPECT_TRUE(idOf(simulation, "coin#3"));
    simulation.apply(key("x", true));
    step(simulation, 120);
    EXPECT_EQ(firstCounter(simulation), 6);
}

TEST(Touches, ABodyThatTwoReachInOneStepCountsOnce) {
    Simulation simulation(sceneOf(
        weightless + "'bodies': [" + ball("coin", "", "'sensor': true") + ", " +
        ball("hand",
             dynamic + ", 'position': [-0.6, 0], 'grid': {'columns': 2, 'spacing': [1.2, 0]}") +
        "], 'counters': [{'name': 'n'}], "
        "'touches': [{'a': 'hand', 'b': 'coin', 'remove': 'b', 'count': 'n'}]"));
    step(simulation, 5);
    EXPECT_EQ(firstCounter(simulation), 1);
}

TEST(Touches, ASpeedTellsAHardLandingFromASoftOne) {
    // Falls of 0.5 m and 5 m end at 3.2 m/s and 10 m/s.
    Simulation simulation(sceneOf(
        "'bodies': [" + ground + ", " + ball("soft", dynamic + ", 'position': [0, 0.5]") + ", " +
        ball("hard", dynamic + ", 'position': [3, 5]") + "], 'counters': [{'name': 'n'}], " +
        "'touches': [{'a': 'ground', 'b': '*', 'speed': 6, 'reset': 'b', 'count': 'n'}]"));
    step(simulation, 65);
    EXPECT_EQ(firstCounter(simulation), 1);
    EXPECT_GT(simulation.world().position(idOf(simulation, "hard")).y, 4.9f);
    EXPECT_NEAR(simulation.world().position(idOf(simulation, "soft")).y, 0, 0.02f);
}

TEST(WatchedRays, FollowTheirCarriersMaskAndSkipItsBody) {
    Simulation simulation(
        sceneOf("'bodies': [" + ball("eye", "'angle': 1.5707964", "'maskBits': 3") + ", " +
                ball("glass", "'position': [0, 3]", "'categoryBits': 4") + ", " +
                ball("wall", "'position': [0, 6]", "'categoryBits': 2, 'maskBits': 0") +
                "], 'rays': [{'name': 'look', 'fixture': 'eye', 'from': [-2, 0], 'to': [10, 0]}]"));
    RayLine line = castWatchedRays(simulation).at(0);
    EXPECT_EQ(describeRay(simulation.scene(), line), "look hits wall");
    EXPECT_NEAR(line.to.y, 5.5f, 1e-3);
    simulation.apply(SetFilter{.selector = "eye", .mask = BitsChange::to(4)});
    EXPECT_NEAR(castWatchedRays(simulation).at(0).to.y, 2.5f, 1e-3);
    simulation.apply(SetFilter{.selector = "eye", .mask = BitsChange::to(0)});
    line = castWatchedRays(simulation).at(0);
    EXPECT_EQ(describeRay(simulation.scene(), line), "look hits nothing");
}

TEST(Play, EveryKeyIsSavedAndComesBack) {
    const std::string text = formatScene(arcade());
    EXPECT_EQ(formatScene(parseScene(text, "saved")), text);
    for (
        const char* part :
        {R"({"key": ["right", "d"], "body": "hero", "velocity": [6, 0], "acceleration": 30, "brake": 5, "grounded": true})",
         R"({"key": "c", "body": "hero", "forward": true, "fire": "shot"})",
         R"("maskOff": ["gate"], "groupIndex": 2, "duration": 1, "cooldown": 0.5})",
         R"({"a": "hero", "b": "layer:coin", "remove": "b", "count": "coins"})",
         R"({"a": "stone", "b": "ground", "speed": 2, "reset": "a"})",
         R"({"name": "coins", "start": 1, "goal": 6, "message": "Done"})",
         R"("maskBits": ["gate"], "name": "eye", "from": [0, 0.1], "to": [9, 0], "count": 3, "spread": 0.5})",
         R"({"text": "me", "body": "hero", "position": [0, 1]})", R"("manual": true)",
         R"("launcher": {"reach": 1, "speed": 8})"})
        EXPECT_TRUE(mentions(text, part)) << part << text;
}

TEST(Play, MistakesInTheFileAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"'keys': [{'key': 'r', 'body': 'a', 'velocity': [1, 0]}]", "unknown value"},
        {"'keys': [{'key': 'a', 'velocity': [1, 0]}]", "needs a \"body\""},
        {"'keys': [{'key': 'a', 'body': 'a'}]", "something to do"},
        {"'keys': [{'key': 'a', 'maskOff': 1}]", "fixture"},
        {"'keys': [{'key': 'a', 'fire': 'a'}]", "not an emitter"},
        {"'touches': [{'a': 'a', 'b': 'nobody'}]", "matches nothing"},
        {"'touches': [{'a': 'a', 'b': 'a', 'count': 'n'}]", "not in \"counters\""},
        {"'counters': [{'name': 'n'}, {'name': 'n'}]", "another counter"},
        {"'rays': [{'to': [1, 0], 'maskbits': 1}]", "maskBits"},
        {"'labels': [{'text': 't', 'body': 'b'}]", "unknown body"},
        {"'timeline': [{'step': 1, 'launch': 'a', 'pull': [1, 0]}]", "not an emitter"}};
    for (const auto& bad : cases) {
        const std::string error =
            errorOf([&] { sceneOf("'bodies': [" + ball("a") + "], " + bad.first); });
        EXPECT_TRUE(mentions(error, bad.second)) << error;
    }
}

TEST(Play, RenamingKeepsItAndDeletingDropsOnlyWhatIsLeftIdle) {
    Scene scene = arcade();
    const std::string before = formatScene(scene);
    const BodyRef hero = requireBody(scene, "hero");
    const Edit undoRename = applyEdit(scene, renameBody(scene, hero.slot, "Ada"));
    const Edit undoLayer = applyEdit(scene, renameLayer(scene, 1, "gold"));
    const std::string text = formatScene(scene);
    EXPECT_FALSE(mentions(text, "hero"));
    EXPECT_TRUE(mentions(text, R"({"a": "Ada", "b": "layer:gold")"));
    EXPECT_EQ(parseScene(text, "renamed").play->keys.size(), 3U);

    const Edit undoDelete = applyEdit(scene, removeBodies(scene, {&hero, 1}));
    const Play& left = *scene.play;
    EXPECT_TRUE(left.keys.empty() && left.rays.empty());
    EXPECT_EQ(left.touches.size(), 1U);
    EXPECT_EQ(left.labels.size(), 1U);
    for (const Edit& undo : {undoDelete, undoLayer, undoRename})
        applyEdit(scene, undo);
    EXPECT_EQ(formatScene(scene), before);
}

/// Plays the arcade, with a renaming in the middle, and returns the hash after each step.
std::vector<std::uint64_t> playArcade(testbed::Run& run) {
    const Scene& scene = run.simulation().scene();
    const std::map<int, Change> inputs = {
        {5, key("right", true)}, {20, Launch{*findEmitter(scene, "stone"), {-1, 0}}},
        {30, key("c", true)},    {70, key("x", true)},
        {71, key("x", false)},   {150, key("right", false)}};
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 200; ++i) {
        if (inputs.contains(i))
            run.apply({"", {inputs.at(i)}});
        if (i == 40)
            run.apply(renameBody(scene, requireBody(scene, "hero").slot, "Ada"));
        if (i == 41)
            run.apply(renameLayer(scene, 1, "gold"));
        run.advance({.events = true, .misses = true});
        hashes.push_back(run.simulation().world().hash());
    }
    return hashes;
}

TEST(Play, ASavedReplayRepeatsTheRun) {
    testbed::Run run(arcade(), 1 << 24);
    const std::vector<std::uint64_t> hashes = playArcade(run);
    Simulation again(parseScene(formatScene(run.recording().replay()), "replay"));
    for (const std::uint64_t hash : hashes) {
        again.step();
        ASSERT_EQ(again.world().hash(), hash) << again.steps();
    }
    EXPECT_EQ(firstCounter(again), 6);
}

TEST(Play, RewindingBringsBackCoinsAndNewInputLetsGoOfOldKeys) {
    testbed::Run run(arcade(), 1 << 24);
    const std::vector<std::uint64_t> hashes = playArcade(run);
    run.seek(10, [] { return false; });
    EXPECT_EQ(run.frame({}).counters, std::vector{1});
    EXPECT_TRUE(run.frame({}).find(requireBody(run.simulation().scene(), "coin#0")));
    run.seek(190, [] { return false; });
    EXPECT_EQ(run.simulation().world().hash(), hashes[189]);
    run.seek(10, [] { return false; });
    run.apply({"", {key("x", true)}});
    EXPECT_EQ(run.simulation().game().heldKeys(), KeySet{1} << key("x", true).key);
}

TEST(Play, AKeyframeHoldsAllOfAGame) {
    Simulation simulation(arcade());
    for (const char* name : {"right", "c", "x"})
        simulation.apply(key(name, true));
    for (int i = 0; i < 120; ++i) {
        Simulation twin{Scene()};
        twin.restore(simulation.save());
        simulation.step();
        twin.step();
        ASSERT_EQ(twin.world().hash(), simulation.world().hash()) << i;
        ASSERT_EQ(firstCounter(twin), firstCounter(simulation)) << i;
    }
}

TEST(Play, AMomentKeepsTheScoreAndNotWhatAKeyHasChanged) {
    Simulation simulation(arcade());
    simulation.apply(key("right", true));
    simulation.apply(key("x", true));
    step(simulation, 30);
    const Scene moment = parseScene(formatScene(momentOf(simulation)), "moment");
    EXPECT_EQ(moment.play->counters[0].start, 2);
    EXPECT_FALSE(findBody(moment, "coin#0"));
    EXPECT_TRUE(findBody(moment, "coin#1"));
    EXPECT_EQ(filterOf(moment, "hero"), Filter{});
}

} // namespace
} // namespace sieve::testbed
