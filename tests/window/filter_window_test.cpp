// The main job, through the real window: watching a scene, flipping bits and loading presets.
#include "desktop.h"

#include <gtest/gtest.h>

#include <csignal>
#include <thread>

namespace sieve::testbed {
namespace {

/// Two boxes on a floor, and a ghost that overlaps the first and hits nothing.
constexpr const char* yard = R"({"version": 1, "layers": {"floor": 0, "crate": 1, "ghost": 2},
  "view": {"center": [0, 3], "size": [14, 9]},
  "bodies": [
    {"name": "floor", "fixtures": [{"shape": {"type": "box", "halfExtents": [6, 0.5]}}]},
    {"name": "left", "type": "dynamic", "position": [-3, 1.5], "fixtures": [
      {"shape": {"type": "box", "halfExtents": [1, 1]}, "categoryBits": ["crate"]}]},
    {"name": "right", "type": "dynamic", "position": [3, 1.5], "fixtures": [
      {"shape": {"type": "box", "halfExtents": [1, 1]}, "categoryBits": ["crate"], "maskBits": 3}]},
    {"name": "ghost", "position": [-3, 1.5], "fixtures": [
      {"shape": {"type": "circle", "radius": 0.5}, "categoryBits": ["ghost"], "maskBits": 0}]}]})";

bool plankIsBelowDisc(const Screen& now) {
    const Item disc = now.find("body", "disc").value();
    const Item plank = now.find("body", "plank").value();
    const bool fellStraight = plank.size.y < disc.size.y / 4;
    return fellStraight && plank.at.y > disc.at.y;
}

TEST(Window, ClickingABitMakesThePlankFallThroughTheDisc) {
    Desktop desktop;
    desktop.launch({"--paused"});
    desktop.waitForText("COLLIDE");

    desktop.click("a.mask.0");
    EXPECT_TRUE(desktop.screen().shows("PASS"));
    EXPECT_TRUE(desktop.screen().shows("edited"));
    desktop.click("play");
    // Level and below the disc's centre: a plank that had touched the disc would have tilted.
    desktop.waitUntil("the plank fall through", plankIsBelowDisc);

    desktop.click("a.reset");
    EXPECT_TRUE(desktop.screen().shows("COLLIDE"));
}

TEST(Window, ThePickerAndTheBracketKeysLoadPresets) {
    Desktop desktop;
    desktop.launch({"--paused"});
    desktop.press("ctrl+o");
    desktop.click("preset who-hits-whom");
    EXPECT_FALSE(desktop.screen().find("body", "plank"));
    EXPECT_TRUE(desktop.screen().shows("Who hits whom"));

    desktop.press("bracketleft");
    EXPECT_TRUE(desktop.screen().find("body", "plank"));

    desktop.press("ctrl+o");
    desktop.xdotool({"type", "body-types"});
    desktop.press("Return");
    EXPECT_TRUE(desktop.screen().shows("Body types"));
}

TEST(Window, NoClickOrKeyIsLostWhileAFrameStalls) {
    Desktop desktop;
    desktop.launch({"--paused"});
    std::vector<std::string> burst;
    for (const char* bit :
         {"a.mask.0", "a.mask.1", "a.mask.2", "a.mask.2", "a.mask.2", "b.mask.15"}) {
        const Point at = desktop.locate(bit);
        burst.insert(burst.end(), {"mousemove", std::to_string(at.x), std::to_string(at.y), "click",
                                   "--delay", "0", "1"});
    }
    burst.insert(burst.end(), {"key", "o", "o", "o"});

    // A stopped program is the slowest frame that there can be: all of the input lands in it.
    desktop.program().signal(SIGSTOP);
    desktop.xdotool(burst);
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    desktop.program().signal(SIGCONT);

    const Screen now = desktop.waitForStep(3);
    EXPECT_TRUE(now.shows("0x1106")); // 0x1101 with bits 0, 1 and 2 flipped.
    EXPECT_TRUE(now.shows("0x8111"));
}

TEST(Window, CarriesTheClassOfItsDesktopEntry) {
    Desktop desktop;
    desktop.launch({"--paused"});
    EXPECT_NO_THROW(desktop.xdotool({"search", "--class", "^sieve2d$"}));
}

TEST(Window, APausedUntouchedWindowUsesNextToNoProcessorTime) {
    Desktop desktop;
    desktop.launch({"--paused"});
    const double before = desktop.program().cpuSeconds();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    // Drawing all the time would take a large share of that second, however busy the machine is.
    EXPECT_LT(desktop.program().cpuSeconds() - before, 0.05);
}

TEST(Window, PickingIgnoresFiltersCyclesThroughOverlapsAndPairs) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("yard.json", yard), "--paused"});
    const Screen start = desktop.screen();

    desktop.click(start.body("ghost"));
    EXPECT_TRUE(desktop.screen().shows("static circle"));
    desktop.click(start.body("ghost"));
    EXPECT_TRUE(desktop.screen().shows("dynamic box"));
    desktop.click(start.body("right"), "shift");
    EXPECT_TRUE(desktop.screen().shows("left ↔ right"));

    desktop.enter("a.mask", "floor | ghost");
    EXPECT_TRUE(desktop.screen().shows("PASS"));
    desktop.enter("a.mask", "crates");
    EXPECT_TRUE(desktop.screen().shows("did you mean \"crate\""));
    EXPECT_TRUE(desktop.screen().shows("0x0005"));

    desktop.press("ctrl+a");
    EXPECT_TRUE(desktop.screen().shows("4 fixtures"));
    EXPECT_TRUE(desktop.screen().shows("~")); // Bits that differ.
    desktop.press("Escape");
    EXPECT_TRUE(desktop.screen().shows("Click a shape"));
}

TEST(Window, AnEditThatLosesABodyOffersARestartThatKeepsTheEdit) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("yard.json", yard), "--paused"});
    const Point start = desktop.screen().body("right");
    desktop.click(start);
    desktop.click("a.mask:floor");
    desktop.press("Tab");
    EXPECT_FALSE(desktop.screen().find("control", "tab Filter"));
    desktop.xdotool({"key", "Tab", "space"});
    desktop.locate("Restart");
    desktop.press("space");
    desktop.click("Restart");
    const Screen restarted = desktop.waitForStep(0);
    EXPECT_EQ(restarted.body("right"), start);
    EXPECT_TRUE(restarted.shows("edited"));
}

TEST(Window, DraggingPullsABodyAndTheCameraFollowsTheMouse) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("yard.json", yard)});
    const Point crate = desktop.screen().body("right");
    const Point floor = desktop.screen().body("floor");
    const int lifted = crate.y - (floor.y - crate.y) * 2;
    desktop.xdotool({"mousemove", std::to_string(crate.x), std::to_string(crate.y), "mousedown",
                     "1", "mousemove", std::to_string(crate.x), std::to_string(lifted)});
    desktop.waitUntil("the crate rise",
                      [&](const Screen& now) { return now.body("right").y < lifted + 10; });
    desktop.xdotool({"mouseup", "1"});
    desktop.waitUntil("the crate drop",
                      [&](const Screen& now) { return now.body("right").y > crate.y - 10; });

    desktop.press("space");
    desktop.drag(floor, {floor.x + 40, floor.y - 30}, 3);
    const Item panned = desktop.screen().find("body", "floor").value();
    EXPECT_NEAR(panned.at.x, floor.x + 40, 1);
    EXPECT_NEAR(panned.at.y, floor.y - 30, 1);
    desktop.xdotool({"click", "4"});
    const Item zoomed = desktop.settle().find("body", "floor").value();
    EXPECT_NEAR(zoomed.at.x, panned.at.x, 1);
    EXPECT_GT(zoomed.size.x, panned.size.x);
}

} // namespace
} // namespace sieve::testbed
