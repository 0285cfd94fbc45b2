// Building, saving, reloading and recovering, through the real window. What the window saves is
// read back with the scene loader.
#include "desktop.h"

#include "document/document.h"
#include "document/files.h"
#include "document/scene_file.h"

#include <gtest/gtest.h>

#include <csignal>

namespace sieve::testbed {
namespace {

std::string sceneWith(const std::string& bodies) {
    return R"({"version": 1, "view": {"center": [0, 0], "size": [16, 10]}, "bodies": [)" + bodies +
           "]}";
}

std::string crate(const std::string& name, int x) {
    return R"({"name": ")" + name + R"(", "position": [)" + std::to_string(x) +
           R"(, 0], "fixtures": [{"shape": {"type": "box", "halfExtents": [1, 1]}}]})";
}

const Body& bodyIn(const Scene& scene, const std::string& name) {
    return scene.bodies[scene.bodies.slotOf(name).value()];
}

Scene saveAndRead(Desktop& desktop, const std::string& file) {
    desktop.press("ctrl+s");
    return *Document::open(file).scene();
}

TEST(Window, ASceneBuiltWithTheMouseIsSavedAndRuns) {
    Desktop desktop;
    desktop.launch({});
    desktop.press("ctrl+n");
    const Point middle = desktop.locate("scene");

    desktop.click("Add a chain");
    desktop.click(middle + Point{-200, 120});
    desktop.click(middle + Point{200, 120});
    desktop.press("Return");
    desktop.click("Add a box");
    desktop.drag(middle + Point{-120, -20}, middle + Point{-40, 20});
    desktop.click("Add a circle");
    desktop.drag(middle + Point{60, 0}, middle + Point{90, 0});
    desktop.click("Add a capsule");
    desktop.drag(middle + Point{130, 0}, middle + Point{180, 0});
    desktop.click("Add a polygon");
    for (const Point corner : {Point{-190, 0}, Point{-140, 0}, Point{-165, -40}, Point{-190, 0}}) {
        desktop.click(middle + corner);
    }
    desktop.click("Join two bodies");
    desktop.click("new joint");
    desktop.click("new joint: distance");
    desktop.drag(middle + Point{-80, 0}, middle + Point{60, 0});

    desktop.press("ctrl+s");
    desktop.enter("file name", desktop.folder / "built");
    const Scene scene = *Document::open(desktop.folder / "built.json").scene();
    EXPECT_EQ(scene.bodies.size(), 5U);
    const Box box = std::get<Box>(bodyIn(scene, "box").fixtures[0].shape);
    EXPECT_NEAR(box.halfWidth / box.halfHeight, 2, 0.05);
    EXPECT_NEAR(std::get<DistanceJoint>(scene.joints[0].settings).length / box.halfWidth, 3.5, 0.1);

    desktop.click("play");
    desktop.waitUntil("the circle land on the chain", [&](const Screen& now) {
        return std::abs(now.body("circle").y - (middle.y + 120 - 30)) <= 2;
    });
}

TEST(Window, MovingResizingAndTheInspectorAreEachOneUndoStep) {
    Desktop desktop;
    const std::string file = desktop.folder.write("crate.json", sceneWith(crate("crate", 0)));
    const std::string original = formatScene(*Document::open(file).scene());
    desktop.launch({file, "--paused"});
    const Item start = desktop.screen().find("body", "crate").value();
    const int meter = start.size.x / 2;

    desktop.click("Move, rotate and resize");
    desktop.click("snap");
    desktop.xdotool(
        {"mousemove", std::to_string(start.at.x), std::to_string(start.at.y), "mousedown", "1"});
    desktop.hover(start.at + Point{meter, 0});
    desktop.hover(start.at + Point{3 * meter, 0});
    desktop.xdotool({"mouseup", "1"});
    const Point corner = desktop.settle().body("crate") + Point{meter, -meter};
    desktop.drag(corner, corner + Point{2 * meter, 0});
    desktop.click("tab Inspector");
    desktop.enter("body.angle", "0.25");
    desktop.enter("body.name", "lid");

    const Scene edited = saveAndRead(desktop, file);
    const Body& lid = bodyIn(edited, "lid");
    EXPECT_EQ(lid.def.position, (Vec2{3, 0}));
    EXPECT_EQ(lid.def.angle, 0.25f);
    EXPECT_EQ(std::get<Box>(lid.fixtures[0].shape).halfWidth, 2);

    desktop.xdotool({"key", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+s"});
    desktop.settle();
    EXPECT_EQ(readFile(file), original);
}

TEST(Window, TheGearToolJoinsTwoHingesAndRefusesAnythingElse) {
    Desktop desktop;
    const std::string file = desktop.folder.write("wheels.json", R"({"version": 1,
      "view": {"center": [0, 0], "size": [16, 10]},
      "bodies": [
        {"name": "left", "type": "dynamic", "position": [-3, 0],
         "fixtures": [{"shape": {"type": "circle", "radius": 1}}]},
        {"name": "right", "type": "dynamic", "position": [3, 0],
         "fixtures": [{"shape": {"type": "circle", "radius": 1}}]}],
      "joints": [{"type": "revolute", "bodyB": "left", "anchorA": [-3, 0]},
                 {"type": "revolute", "bodyB": "right", "anchorA": [3, 0]}]})");
    desktop.launch({file, "--paused"});
    const Screen start = desktop.screen();
    desktop.click("Join two bodies");
    desktop.click("new joint");
    desktop.click("new joint: gear");
    desktop.drag(start.body("left"), start.body("left") + Point{60, 60});
    EXPECT_TRUE(desktop.screen().shows("A gear joins two joints"));
    desktop.click("dismiss");
    desktop.drag(start.body("right"), start.body("left"));

    const Scene scene = saveAndRead(desktop, file);
    ASSERT_EQ(scene.joints.size(), 3U);
    EXPECT_TRUE(scene.joints[2].isGear());
    EXPECT_EQ(scene.joints[2].geared, (std::array{1U, 0U}));
}

TEST(Window, SaveThisMomentWritesTheBodiesWhereTheyAreAndLeavesTheDocument) {
    Desktop desktop;
    const std::string text = R"({"version": 1, "world": {"gravity": [0, 0]}, "bodies": [
        {"name": "puck", "type": "dynamic", "linearVelocity": [60, 0],
         "fixtures": [{"shape": {"type": "circle", "radius": 1}}]}]})";
    const std::string file = desktop.folder.write("puck.json", text);
    desktop.launch({file, "--paused"});
    desktop.xdotool({"key", "o", "o", "o"});
    desktop.click("File");
    desktop.click("menu Save this moment…");
    desktop.click("accept");

    const Scene moment = *Document::open(desktop.folder / "puck-moment.json").scene();
    EXPECT_NEAR(bodyIn(moment, "puck").def.position.x, 3, 1e-4);
    EXPECT_EQ(bodyIn(moment, "puck").def.linearVelocity, (Vec2{60, 0}));
    EXPECT_EQ(readFile(file), text);
}

TEST(Window, ADragEndsWhenItsSceneIsReplaced) {
    Desktop desktop;
    desktop.launch({"who-hits-whom", "--paused"});
    desktop.click("Move, rotate and resize");
    desktop.press("ctrl+a");
    const auto isBody = [](const Item& item) { return item.kind == "body"; };
    const Screen before = desktop.screen();
    const Point start = std::find_if(before.items.rbegin(), before.items.rend(), isBody)->at;
    desktop.xdotool(moveTo(start) + Words{"mousedown", "1"});
    desktop.press("bracketleft");
    const Point plank = desktop.screen().body("plank");
    desktop.hover(start + Point{60, 30});
    desktop.xdotool({"mouseup", "1"});
    EXPECT_EQ(desktop.settle().body("plank"), plank);
    desktop.click("Edit");
    EXPECT_TRUE(desktop.screen().find("disabled", "menu Undo"));
}

TEST(Window, BodiesAndFiltersGoThroughTheClipboard) {
    Desktop desktop;
    const std::string file =
        desktop.folder.write("crates.json", sceneWith(crate("a", -4) + "," + crate("b", 4)));
    desktop.launch({file, "--paused"});
    const Screen start = desktop.screen();
    desktop.click(start.body("a"));
    desktop.enter("a.group", "-3");
    desktop.press("ctrl+shift+c");
    desktop.click(start.body("b"));
    desktop.xdotool({"key", "ctrl+shift+v", "ctrl+c", "Delete", "ctrl+v", "ctrl+d"});

    const Scene scene = saveAndRead(desktop, file);
    EXPECT_EQ(scene.bodies.size(), 3U);
    scene.bodies.forEach([](std::uint32_t, const Body& body) {
        EXPECT_EQ(body.fixtures[0].def.filter.groupIndex, -3) << body.name;
    });
}

TEST(Window, CopyAsShowsAnotherEnginesCodeAndCopiesIt) {
    Desktop desktop;
    desktop.launch({"--paused"});
    desktop.click("Edit");
    desktop.click("menu Copy as…");
    desktop.waitForText("box2d/box2d.h");
    desktop.click("target markdown");
    EXPECT_FALSE(desktop.screen().shows("box2d/box2d.h"));
    desktop.click("Copy");
    EXPECT_TRUE(desktop.screen().shows("Copied for Markdown"));
}

TEST(Window, TheTimelineOfAnEndlessLoopShowsTheRunSoFar) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("long.json", R"({"version": 1, "restartAfter": 1000000,
                        "world": {"hertz": 2147}, "bodies": []})"),
                    "--paused"});
    desktop.click("tab Timeline");
    EXPECT_TRUE(desktop.screen().find("text", "100"));
}

TEST(Window, UnsavedWorkIsOfferedBackAfterAKillAndPromptsOnQuit) {
    Desktop desktop;
    const std::string file = desktop.folder.write("crate.json", sceneWith(crate("crate", -4)));
    desktop.launch({file, "--paused"});
    desktop.click("Add a circle");
    desktop.click("scene");
    desktop.waitUntil("a copy for recovery", [&](const Screen&) {
        std::error_code notThereYet;
        const std::filesystem::directory_iterator files(desktop.folder / "config/sieve2d/recovery",
                                                        notThereYet);
        return std::any_of(begin(files), end(files),
                           [](const auto& entry) { return entry.path().extension() == ".json"; });
    });
    desktop.program().signal(SIGKILL);
    desktop.program().wait();

    desktop.launch({"--paused"});
    desktop.click("Recover");
    EXPECT_TRUE(desktop.screen().find("body", "circle"));
    desktop.press("bracketright");
    desktop.click("Cancel");
    EXPECT_TRUE(desktop.screen().find("body", "circle"));

    desktop.press("ctrl+q");
    desktop.clickWithoutSettling("Save");
    EXPECT_EQ(desktop.program().wait(), 0);
    EXPECT_TRUE(Document::open(file).scene()->bodies.slotOf("circle"));
    desktop.launch({"--paused"});
    EXPECT_FALSE(desktop.screen().find("control", "Recover"));
}

TEST(Window, PlayingWithAPresetNeverNagsAndSettingsLast) {
    Desktop desktop;
    desktop.launch({"--paused"});
    desktop.click("a.mask.0");
    desktop.click("fold left");
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(desktop.program().wait(), 0);

    desktop.launch({"--paused"});
    EXPECT_FALSE(desktop.screen().find("control", "tab Layers"));
    desktop.folder.write("config/sieve2d/settings.json", R"({"leftPaneOpen": fal)");
    desktop.launch({"--paused"});
    EXPECT_TRUE(desktop.screen().find("control", "tab Layers"));
}

TEST(Window, AChangedFileReloadsButNeverOverABrokenOneOrUnsavedEdits) {
    Desktop desktop;
    desktop.launch({desktop.folder.write("live.json", sceneWith(crate("crate", 0))), "--paused"});
    const Point start = desktop.screen().body("crate");
    desktop.drag(start, start + Point{-30, 20}, 3);
    desktop.click(start + Point{-30, 20});
    const auto waitForBody = [&](const std::string& name) {
        return desktop.waitUntil(
            name, [&](const Screen& now) { return now.find("body", name).has_value(); });
    };

    desktop.folder.write("live.json", sceneWith(crate("second", 4) + "," + crate("crate", 0)));
    waitForBody("second");
    EXPECT_EQ(desktop.settle().body("crate"), (start + Point{-30, 20}));
    desktop.click("tab Inspector");
    EXPECT_TRUE(desktop.screen().shows("Now at 0.00")); // Still the crate, though its slot changed.

    desktop.folder.write("live.json", sceneWith(R"({"nmae": "oops"})"));
    EXPECT_TRUE(desktop.waitForText("live.json:1: error").find("body", "second"));

    desktop.enter("body.name", "mine");
    desktop.folder.write("live.json", sceneWith(crate("theirs", 0)));
    desktop.locate("Load the file");
    EXPECT_TRUE(desktop.screen().find("body", "mine"));
    desktop.click("Load the file");
    waitForBody("theirs");
    desktop.press("ctrl+z");
    waitForBody("mine");
}

} // namespace
} // namespace sieve::testbed
