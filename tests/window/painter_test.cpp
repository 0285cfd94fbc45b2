// What goes into the draw list, checked without a window.
#include "document/scene_file.h"
#include "playback/player.h"
#include "render/frame_geometry.h"
#include "render/painter.h"
#include "render/piles.h"

#include <gtest/gtest.h>
#include <sieve/world.h>

#include <random>

namespace sieve::testbed {
namespace {

FramePtr frameOf(const std::string& bodies) {
    const Scene scene = parseScene(R"({"version": 1, "bodies": [)" + bodies + "]}", "test");
    return Player(std::make_shared<Scene>(scene), {.paused = true}).frame();
}

Camera cameraOn(const Bounds& area) {
    Camera camera{.viewport = {{100, 50}, {900, 650}}};
    camera.frame(area);
    return camera;
}

DrawList shapesOf(const Frame& frame, const Camera& camera, const Emphasis& emphasis = {}) {
    DrawList list;
    paintShapes({list, camera, {}}, frame, emphasis);
    return list;
}

constexpr const char* fourKinds = R"(
    {"name": "awake", "type": "dynamic", "fixtures": [{"shape": {"type": "circle", "radius": 1}}]},
    {"name": "asleep", "type": "dynamic", "awake": false, "position": [3, 0],
     "fixtures": [{"shape": {"type": "circle", "radius": 1}, "maskBits": 2}]},
    {"name": "static", "position": [6, 0], "fixtures": [{"shape": {"type": "circle", "radius": 1}}]},
    {"name": "sensor", "type": "dynamic", "position": [9, 0],
     "fixtures": [{"shape": {"type": "circle", "radius": 1}, "sensor": true}]})";

TEST(Painter, APileKeepsAFewOfEachColourAndACrowdKeepsAll) {
    const auto shownOf = [](const std::string& spacing) {
        const FramePtr frame = frameOf(R"(
            {"fixtures": [{"shape": {"type": "circle", "radius": 1}, "categoryBits": 2}]},
            {"grid": {"columns": 100, "rows": 50, "spacing": )" +
                                       spacing + R"(},
             "fixtures": [{"shape": {"type": "circle", "radius": 1}}]})");
        const Camera camera = cameraOn(viewOfAll(*frame));
        DrawList list = shapesOf(*frame, camera);
        thinOutPiles(list.shapes, camera.viewport);
        return list.shapes.boxes;
    };
    const std::vector<BoxFigure> pile = shownOf("[0.001, 0.001]");
    EXPECT_LT(pile.size(), 20U);
    EXPECT_NE(pile.front().paint.outline, pile.back().paint.outline);
    EXPECT_EQ(shownOf("[1.5, 1.5]").size(), 5001U);
}

TEST(Painter, ALongNameAtTheEdgeOfTheViewIsStillShown) {
    const FramePtr frame = frameOf(R"({"name": "a name much wider than its body",
        "fixtures": [{"shape": {"type": "circle", "radius": 0.2}}]})");
    const Camera camera = cameraOn({{-0.5f, -3}, {15.5f, 3}});
    DrawList list;
    paintNames({list, camera, {}}, *frame, {});
    ASSERT_EQ(list.labels.size(), 1U);
    EXPECT_GE(list.labels[0].center.x - 0.5f * roughWidthOf(list.labels[0].text),
              camera.viewport.lower.x);
}

TEST(Camera, ZoomingKeepsThePointUnderTheCursorWithYEitherWay) {
    for (const bool yDown : {false, true}) {
        Camera camera = cameraOn({{-4, 1}, {8, 5}});
        camera.yDown = yDown;
        const Vec2 point = camera.toWorld({250, 500});
        camera.zoomAt({250, 500}, 3);
        EXPECT_NEAR(length(camera.toScreen(point) - Vec2{250, 500}), 0, 0.01);
        EXPECT_EQ(camera.toScreen({0, 1}).y > camera.toScreen({0, 0}).y, yDown);
    }
}

TEST(Painter, OnlyBodiesNearTheViewAreDrawn) {
    const FramePtr frame = frameOf(R"({"grid": {"columns": 100, "rows": 100},
        "fixtures": [{"shape": {"type": "box", "halfExtents": [0.25, 0.25]}}]})");
    EXPECT_EQ(shapesOf(*frame, cameraOn({{-1, -1}, {100, 100}})).shapes.boxes.size(), 10000U);
    EXPECT_EQ(shapesOf(*frame, cameraOn({{9.5, 9.5}, {17.5, 15.5}})).shapes.boxes.size(), 8U * 6);
}

TEST(Painter, StaticSleepingAndSensorShapesDifferByMoreThanColour) {
    const auto boxes = shapesOf(*frameOf(fourKinds), cameraOn({{-2, -2}, {11, 2}})).shapes.boxes;
    ASSERT_EQ(boxes.size(), 4U);
    for (std::size_t a = 0; a < boxes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            EXPECT_TRUE(boxes[a].paint.pattern != boxes[b].paint.pattern ||
                        boxes[a].paint.dashed != boxes[b].paint.dashed);
        }
    }
}

TEST(Painter, TheSelectionDimsWhatItCannotTouchAndAHoveredBitShowsWhatWouldChange) {
    const FramePtr frame = frameOf(fourKinds);
    const std::vector<FixtureRef> chosen = {{{0}}};
    const FixtureSet selected(chosen);
    const Reach reach(*frame->scene, chosen);
    const auto accents = [&](const Preview* preview) {
        std::vector<Accent> all(4);
        for (std::uint32_t slot = 0; slot < 4; ++slot) {
            all[slot] = Emphasis{&selected, &reach, preview}.accentOf(
                {{slot}}, sideOf(frame->scene->bodies[slot], 0));
        }
        return all;
    };
    using enum Accent;
    EXPECT_EQ(accents(nullptr), (std::vector{Selected, Dimmed, None, None}));
    const Preview joinsLayer(*frame->scene, chosen, {.category = BitsChange::turn(2, true)});
    EXPECT_EQ(accents(&joinsLayer), (std::vector{Selected, WouldStart, None, None}));
    const Preview dropsLayer(*frame->scene, chosen, {.mask = BitsChange::turn(1, false)});
    EXPECT_EQ(accents(&dropsLayer), (std::vector{Selected, Dimmed, WouldStop, WouldStop}));
}

TEST(Painter, APreviewCountsWhatWouldChangeInEachNewFrame) {
    Frame frame = *frameOf(fourKinds);
    const std::vector<FixtureRef> chosen = {{{0}}};
    Preview dropsLayer(*frame.scene, chosen, {.mask = BitsChange::turn(1, false)});
    EXPECT_EQ(dropsLayer.count(frame).stopping, 2U);
    EXPECT_EQ(dropsLayer.count(frame).starting, 0U);
    const std::uint32_t wall = frame.find({2}).value();
    frame.bodies.modify(1000) = frame.bodies[wall];
    EXPECT_EQ(dropsLayer.count(frame).stopping, 3U);
    frame.bodies.modify(wall) = {};
    EXPECT_EQ(dropsLayer.count(frame).stopping, 2U);
}

TEST(Painter, TheDrawListKeepsMemoryForTheLastPictureButNotForTheLargestEver) {
    DrawList list;
    list.overlay.boxes.resize(100'000);
    list.clear();
    EXPECT_GE(list.overlay.boxes.capacity(), 100'000U);
    list.overlay.boxes.resize(100);
    list.clear();
    EXPECT_LT(list.overlay.boxes.capacity(), 10'000U);
}

TEST(Painter, TheBristlesOfAOneSidedChainStandOnTheSideThatStopsARay) {
    const Chain chain{{{4, 0}, {0, 0}, {-4, 0}}, false, true};
    World world;
    world.createFixture(world.createBody(), chain);
    ASSERT_TRUE(world.castRay({1, 1}, {0, -2}));
    ASSERT_FALSE(world.castRay({1, -1}, {0, 2}));

    const Camera camera = cameraOn({{-5, -5}, {5, 5}});
    const auto figures = shapesOf(*frameOf(R"({"fixtures": [{"shape": {"type": "chain",
        "points": [[4, 0], [0, 0], [-4, 0]], "oneSided": true}}]})"),
                                  camera)
                             .shapes.boxes;
    ASSERT_GT(figures.size(), 10U);
    for (const BoxFigure& figure : figures) {
        const bool isEdge = figure.halfSize.x > 100;
        EXPECT_EQ(camera.toWorld(figure.center).y > 0.01f, !isEdge);
    }
}

TEST(Picking, FindsWhatTheEngineFindsAtRandomPoints) {
    const FramePtr frame = frameOf(R"({"angle": 0.6, "position": [0.5, 0], "fixtures": [
        {"shape": {"type": "polygon", "points": [[0, 0], [3, 0], [3, 3], [1.5, 1], [0, 3]]}},
        {"shape": {"type": "capsule", "points": [[-2, 0], [1, 1]], "radius": 0.6}, "maskBits": 0},
        {"shape": {"type": "box", "halfExtents": [1, 0.5], "radius": 0.3}, "categoryBits": 0}]})");
    const Body& body = frame->scene->bodies[0];
    World world;
    const BodyId twin = world.createBody(body.def);
    for (const Fixture& fixture : body.fixtures) {
        world.createFixture(twin, fixture.shape, fixture.def);
    }
    std::mt19937 random(3);
    std::uniform_real_distribution<float> coordinate(-3, 4);
    std::size_t hits = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec2 point{coordinate(random), coordinate(random)};
        EXPECT_EQ(fixturesAt(*frame, point, 0).size(), world.overlapPoint(point).size());
        hits += world.overlapPoint(point).size();
    }
    EXPECT_GT(hits, 50U);
}

} // namespace
} // namespace sieve::testbed
