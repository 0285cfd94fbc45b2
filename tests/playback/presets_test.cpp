// The presets: each is sound, shows what it says, and can be played to its end.
#include "analysis/check.h"
#include "analysis/lint.h"
#include "document/helpers/helpers.h"
#include "document/presets.h"
#include "playback/run.h"
#include "playback/running.h"
#include "playback/watched_rays.h"

#include <gtest/gtest.h>

#include <set>

namespace sieve::testbed {
namespace {

/// A preset with a timeline, in which single quotes stand for double.
Scene preset(std::string_view name, std::string timeline = "") {
    std::replace(timeline.begin(), timeline.end(), '\'', '"');
    std::string text(findPreset(name)->text);
    text.insert(text.rfind('}'), ", \"timeline\": [" + timeline + "]");
    return parseScene(text, name);
}

int counterAfter(Scene scene, int steps, std::string_view name) {
    Simulation simulation(std::move(scene));
    runTo(simulation, steps);
    for (const Counter& counter : simulation.scene().play->counters)
        if (counter.name == name)
            return simulation.game().valueOf(counter);
    return -1;
}

Vec2 positionAfter(Scene scene, int steps, std::string_view name) {
    Simulation simulation(std::move(scene));
    runTo(simulation, steps);
    return positionOf(simulation, name);
}

TEST(Presets, FrameThemselvesMeetTheirExpectationsAndSaveExactly) {
    EXPECT_EQ(presets().size(), 14U);
    for (const Preset& each : presets()) {
        SCOPED_TRACE(each.name);
        const Scene scene = parseScene(each.text, each.name);
        EXPECT_TRUE(scene.header.view.center && scene.header.view.size);
        EXPECT_FALSE(scene.header.description.empty());
        EXPECT_FALSE(scene.expectations->empty());
        for (const Failure& failure : check(scene))
            ADD_FAILURE() << failure.message;
        const std::string saved = formatScene(scene);
        EXPECT_EQ(formatScene(parseScene(saved, "saved")), saved);
    }
}

TEST(Presets, GetOnlyTheFindingsThatTheyAreThereToShow) {
    using Findings = std::set<std::string>;
    std::map<std::string_view, Findings> intended = {
        {"plank-and-disc", {"hex-as-binary plank", "hex-as-binary disc"}},
        {"ragdolls", {"group-overrides-masks cy net"}},
        {"bullet-line-up", {"neither-dynamic good target", "one-sided-mask target 1"}},
        {"silent-pickups",
         {"one-sided-mask player", "one-sided-mask gem", "zero-filter star", "blind-sensor star"}},
        {"needle", {"odd-one-out coin#6283"}}};
    for (const Preset& each : presets()) {
        const Scene scene = parseScene(each.text, each.name);
        EXPECT_TRUE(scene.header.silenced.empty()) << each.name;
        Findings found;
        for (const Problem& problem : lint(scene, kindsOf(membersOf(scene, allFixtures(scene)))))
            found.insert(std::string(nameOf(problem.code)) + " " +
                         nameOf(scene, problem.fixtures[0]));
        EXPECT_EQ(found, intended[each.name]) << each.name;
    }
}

/// Four birds at the tower, then a ghost at the dome and two lobbed at the bunker.
const std::string shots = "{'step': 30, 'launch': 'bird', 'pull': [-1.74, -0.47]},"
                          "{'step': 130, 'launch': 'bird', 'pull': [-1.77, 0.31]},"
                          "{'step': 230, 'launch': 'bird', 'pull': [-1.6, -0.6]},"
                          "{'step': 330, 'launch': 'bird', 'pull': [-1, -1.3]},"
                          "{'step': 400, 'launch': 'ghost', 'pull': [-2.07, -0.96]},"
                          "{'step': 500, 'launch': 'ghost', 'pull': [-0.72, -1.86]},"
                          "{'step': 600, 'launch': 'ghost', 'pull': [-0.81, -1.58]}";

TEST(Presets, AReplayWinsSlingshot) {
    EXPECT_EQ(counterAfter(preset("slingshot"), 300, "pigs"), 0);
    EXPECT_EQ(counterAfter(preset("slingshot", shots), 1000, "pigs"), 5);
}

TEST(Presets, GhostsThatHitGlassLoseSlingshot) {
    const std::string solid = ", {'step': 1, 'fixture': 'ghost', 'maskOn': ['glass']}";
    EXPECT_EQ(counterAfter(preset("slingshot", shots + solid), 1000, "pigs"), 3);
}

struct Hold {
    const char* key;
    int from;
    int to;
};

std::string crossing(bool dashes) {
    const std::vector<Hold> holds = {
        {"right", 10, 240}, {"c", 10, 60},      {"up", 120, 150}, {"x", 185, 186},
        {"up", 225, 340},   {"left", 380, 680}, {"c", 385, 440},  {"up", 505, 535},
        {"up", 562, 585},   {"x", 612, 613},    {"up", 680, 795}, {"right", 835, 1100},
        {"c", 840, 885},    {"up", 905, 935},   {"up", 965, 990}, {"x", 1035, 1036}};
    std::string timeline;
    for (const auto& [key, from, to] : holds)
        if (dashes || *key != 'x')
            timeline += (timeline.empty() ? "{'step': " : ", {'step': ") + std::to_string(from) +
                        ", 'keyDown': '" + key + "'}, {'step': " + std::to_string(to) +
                        ", 'keyUp': '" + key + "'}";
    return timeline;
}

TEST(Presets, AReplayCrossesPlatformer) {
    const Scene scene = preset("platformer", crossing(true));
    EXPECT_EQ(counterAfter(scene, 1100, "flag"), 1);
    EXPECT_EQ(counterAfter(scene, 1100, "lives lost"), 0);
}

TEST(Presets, WithoutTheDashTheBarrierHoldsTheHero) {
    EXPECT_NEAR(positionAfter(preset("platformer", crossing(false)), 260, "hero").x, 7.85f, 0.05f);
}

TEST(Presets, ShotsHitTheFriendOnlyOnceItsMaskSaysSo) {
    const auto friendLives = [](const std::string& edit) {
        Simulation simulation(preset("platformer", "{'step': 5, 'keyDown': 'c'}" + edit));
        runTo(simulation, 60);
        return bool(idOf(simulation, "friend"));
    };
    EXPECT_TRUE(friendLives(""));
    EXPECT_FALSE(friendLives(", {'step': 1, 'fixture': 'friend', 'maskOn': ['shot']}"));
}

TEST(Presets, TheFiveShotsMissForFiveReasons) {
    testbed::Run run(preset("bullet-line-up"), 1 << 24);
    while (run.recording().step() < 300)
        run.advance({.misses = true});
    const Frame frame = run.frame({});
    std::set<std::pair<MissCause, int>> reasons;
    for (const auto& group : frame.misses->groups)
        reasons.emplace(group->cause, group->result.closedGates);
    EXPECT_EQ(frame.misses->groups.size(), 5U);
    EXPECT_EQ(reasons.size(), 5U);
    EXPECT_EQ(frame.counters, std::vector{4});
}

TEST(Presets, OnlyThePickupsThatStaySilentAreMisses) {
    testbed::Run run(preset("silent-pickups"), 1 << 24);
    while (run.recording().step() < 400)
        run.advance({.misses = true});
    const Frame frame = run.frame({});
    std::vector<std::string> missed;
    for (const auto& group : frame.misses->groups)
        missed.push_back(nameOf(*frame.scene, group->examples[0].b));
    EXPECT_EQ(missed, (std::vector<std::string>{"gem", "key", "heart", "star"}));
}

TEST(Presets, TheBitThatEachSuggestsDoesWhatItSays) {
    EXPECT_EQ(counterAfter(preset("silent-pickups"), 420, "picked up"), 6);
    EXPECT_EQ(counterAfter(
                  preset("silent-pickups", "{'step': 1, 'fixture': 'gem', 'maskOn': ['player']}"),
                  420, "picked up"),
              7);
    EXPECT_EQ(counterAfter(preset("needle"), 800, "coins"), 9999);
    EXPECT_EQ(
        counterAfter(preset("needle", "{'step': 1, 'fixture': 'coin#6283', 'maskOn': ['sweeper']}"),
                     800, "coins"),
        10000);
    EXPECT_LT(positionAfter(preset("ragdolls"), 300, "ann torso").y, 2);
    EXPECT_GT(positionAfter(preset("ragdolls"), 300, "cy torso").y, 4);
    EXPECT_GT(
        positionAfter(preset("ragdolls", "{'step': 1, 'fixture': 'ann net', 'groupIndex': 0}"), 300,
                      "ann torso")
            .y,
        4);
    EXPECT_GT(positionAfter(preset("machines"), 600, "car").x, 10);
    EXPECT_LT(
        positionAfter(preset("machines", "{'step': 1, 'fixture': 'plank', 'maskOff': ['car']}"),
                      600, "car")
            .y,
        -1);
}

TEST(Presets, EachWatcherIsStoppedOnlyByItsOwnLayers) {
    Simulation simulation(preset("line-of-sight"));
    std::map<std::uint32_t, std::set<std::string>> seen;
    while (simulation.steps() < 600) {
        simulation.step();
        for (const RayLine& line : castWatchedRays(simulation))
            if (line.hit)
                seen[line.entry].insert(simulation.scene().bodies[line.hit->body.slot].name);
    }
    using Names = std::set<std::string>;
    EXPECT_EQ(seen[0], (Names{"smoke", "thief", "wall"}));
    EXPECT_EQ(seen[1], (Names{"glass", "thief", "wall"}));
    EXPECT_EQ(seen[2], (Names{"thief", "wall"}));
}

TEST(Presets, MachinesHasEveryKindOfJoint) {
    std::set<std::size_t> kinds;
    preset("machines").joints.forEach([&](std::uint32_t, const Joint& joint) {
        kinds.insert(joint.settings.index());
    });
    EXPECT_EQ(kinds.size(), std::variant_size_v<JointSettings>);
}

} // namespace
} // namespace sieve::testbed
