// "Why didn't these two collide?", through the real window.
#include "desktop.h"

#include "document/files.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

bool shotIsBehindEnemy(const Screen& now) { return now.body("shot").x > now.body("enemy").x; }

/// The guide's scene: a shot flies through its target after half a second, and on to a wall.
void launchRange(Desktop& desktop) {
    desktop.launch(
        {desktop.folder.write("range.json", readFile(SIEVE_SOURCE_DIR "/docs/missed-shot.json")),
         "--paused"});
}

TEST(Window, AMissLeadsToItsExplanationAFixAndACollision) {
    Desktop desktop;
    launchRange(desktop);
    desktop.click("tab Misses");
    desktop.click("pause on a miss");
    desktop.click("play");
    const int missed = desktop.waitForText("Paused on a miss").step();
    desktop.press("Escape");

    desktop.click("miss 0");
    const Screen before = desktop.waitForStep(missed - 1);
    EXPECT_TRUE(before.shows("shot ↔ enemy"));
    EXPECT_TRUE(before.shows("PASS"));
    EXPECT_TRUE(before.shows("shot hits {wall}"));

    desktop.click("fix 0");
    EXPECT_TRUE(desktop.screen().shows("COLLIDE"));
    desktop.click("tab Events");
    desktop.click("play");
    desktop.waitForText("contact begins");
    const Screen after = desktop.waitUntil(
        "a second go by", [&](const Screen& now) { return now.step() > missed + 30; });
    EXPECT_FALSE(shotIsBehindEnemy(after));
}

TEST(Window, RewindingAndFlippingABitTurnsAMissIntoAHitThatAReplayKeeps) {
    Desktop desktop;
    launchRange(desktop);
    desktop.click("play");
    desktop.waitUntil("the shot pass", [](const Screen& now) { return now.step() > 80; });
    desktop.click("pause");
    ASSERT_TRUE(shotIsBehindEnemy(desktop.screen()));

    const Item track = desktop.screen().find("control", "timeline").value();
    const int left = track.at.x - track.size.x / 2;
    desktop.drag({left + 40, track.at.y}, {left - 20, track.at.y});
    desktop.waitForStep(0);
    desktop.press("Right");
    desktop.press("Right");
    desktop.press("Left");
    desktop.click(desktop.waitForStep(1).body("shot"));
    desktop.click("a.mask:enemy");
    desktop.click("play");
    desktop.waitUntil("the new run", [](const Screen& now) { return now.step() > 80; });
    desktop.click("pause");
    EXPECT_FALSE(shotIsBehindEnemy(desktop.screen()));
    // The shot has 5.15 m to go at 10 m/s: it arrives in step 31, and is stopped then or in the
    // next.
    const Screen compared = desktop.screen();
    EXPECT_TRUE(compared.shows("Differs from step 31") || compared.shows("Differs from step 32"));

    desktop.click("Save as a replay…");
    desktop.enter("file name", desktop.folder / "replay");
    desktop.waitForText("Saved");
    desktop.launch({desktop.folder / "replay.json"});
    EXPECT_FALSE(shotIsBehindEnemy(
        desktop.waitUntil("the replay", [](const Screen& now) { return now.step() > 80; })));
}

TEST(Window, TheMatrixEditsBothSidesAndProblemsFollowEachEdit) {
    Desktop desktop;
    launchRange(desktop);
    desktop.click("tab Problems");
    desktop.click("problem one-sided-mask");
    EXPECT_TRUE(desktop.screen().shows("PASS"));

    desktop.click("matrix 1 2");
    desktop.waitForText("No likely mistakes");
    EXPECT_TRUE(desktop.screen().shows("COLLIDE"));

    desktop.click("pin");
    desktop.waitForText("expectations hold");
    desktop.click("matrix 2 1");
    desktop.locate("problem expect");
    EXPECT_TRUE(desktop.screen().shows("no and no"));

    desktop.click("tab Layers");
    desktop.enter("layer 2", "50% ##foe");
    desktop.waitForText("50% ##foe");
}

TEST(Window, SilencingAProblemIsSavedWithTheSceneAndCanBeUndone) {
    Desktop desktop;
    launchRange(desktop);
    desktop.click("tab Problems");
    desktop.click("silence one-sided-mask");
    desktop.waitForText("No likely mistakes");
    desktop.press("ctrl+s");
    EXPECT_EQ(Process({programPath(), "lint", desktop.folder / "range.json"}).wait(), 0);
    desktop.press("ctrl+z");
    desktop.locate("problem one-sided-mask");
}

TEST(Window, WhatAScenesOwnTimelineDoesToAMaskIsNoProblem) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("blink.json", R"({"version": 1, "bodies": [
        {"name": "hero", "type": "dynamic", "fixtures": [{"shape": {"type": "circle", "radius": 1}}]},
        {"name": "wall", "position": [5, 0], "fixtures": [{"shape": {"type": "circle", "radius": 1}}]}],
        "timeline": [{"step": 1, "fixture": "hero", "maskBits": 0}],
        "expect": [{"a": "hero", "b": "wall", "verdict": "collide"}]})"),
                    "--paused"});
    desktop.click("tab Problems");
    desktop.press("o");
    EXPECT_TRUE(desktop.settle().shows("PASS"));
    EXPECT_TRUE(desktop.screen().shows("1 expectation holds"));
    desktop.click("b.mask.0");
    desktop.locate("problem expect");
}

TEST(Window, TheProbeSaysWhatItHitsAndWhatItSkips) {
    Desktop desktop;
    launchRange(desktop);
    const Screen start = desktop.screen();
    desktop.click("Probe");
    desktop.click("probe.mask:enemy");
    desktop.drag(start.body("shot"), start.body("wall"));
    desktop.waitForText("Skips enemy");
    desktop.waitForText("Hits wall");
}

TEST(Window, TheOddOneAmongTenThousandHasAGroupOfItsOwn) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("coins.json", R"({"version": 1, "bodies": [
        {"name": "coin", "grid": {"columns": 100, "rows": 100},
         "fixtures": [{"shape": {"type": "circle", "radius": 0.2}, "maskBits": 6}]},
        {"name": "dud", "fixtures": [{"shape": {"type": "circle", "radius": 0.2}, "maskBits": 4}]}]})"),
                    "--paused"});
    desktop.press("Escape");
    desktop.locate("group of 10000");
    desktop.click("group of 1");
    EXPECT_TRUE(desktop.screen().shows("static circle"));
    EXPECT_TRUE(desktop.screen().shows("0x0004"));
}

} // namespace
} // namespace sieve::testbed
