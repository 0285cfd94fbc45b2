// Playing scenes through the real window: pulling a launcher, and a scene's own keys.
#include "desktop.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

const std::string range = R"({"version": 1, "world": {"gravity": [0, 0]},
  "view": {"center": [0, 0], "size": [24, 14]},
  "bodies": [
    {"name": "stone", "type": "dynamic", "emitter": {"launcher": {}},
     "fixtures": [{"shape": {"type": "circle", "radius": 0.5}}]},
    {"name": "can", "position": [6, 0], "fixtures": [{"shape": {"type": "circle", "radius": 1}}]},
    {"name": "cart", "type": "dynamic", "position": [-6, 4],
     "fixtures": [{"shape": {"type": "circle", "radius": 0.5}}]},
    {"name": "post", "position": [-3, 4], "fixtures": [{"shape": {"type": "circle", "radius": 0.5}}]}],
  "keys": [{"key": "right", "body": "cart", "velocity": [5, 0]}],
  "touches": [{"a": "stone", "b": "can", "remove": "b", "count": "cans"},
              {"a": "cart", "b": "post", "remove": "b", "count": "posts"}],
  "counters": [{"name": "cans", "goal": 1, "message": "Hit ##100%"}, {"name": "posts"}]})";

Screen waitUntilGone(Desktop& desktop, const std::string& body) {
    return desktop.waitUntil(body + " is gone",
                             [&](const Screen& screen) { return !screen.find("body", body); });
}

TEST(Window, PullingALauncherFiresItTheOtherWay) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("range.json", range)});
    desktop.waitForText("cans 0 / 1");
    const Point middle = desktop.locate("scene");
    desktop.drag(middle, {middle.x - 60, middle.y});
    EXPECT_TRUE(waitUntilGone(desktop, "can").shows("Hit ##100%"));
}

TEST(Window, ASceneHasItsKeysWhileItRunsAndTheShortcutsWhileItIsPaused) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("range.json", range), "--paused"});
    desktop.press("Right");
    desktop.waitForStep(1);
    desktop.press("p");
    desktop.press("Right");
    EXPECT_TRUE(waitUntilGone(desktop, "post").shows("posts 1"));
}

} // namespace
} // namespace sieve::testbed
