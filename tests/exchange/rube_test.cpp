// Importing R.U.B.E.'s exports.
#include "box2d_level.h"

#include "document/files.h"
#include "document/scene_file.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

class Rube : public testing::Test {
protected:
    Scene import(const std::string& text) { return open(folder.write("level.json", text)); }
    std::string refuse(const std::string& text) {
        return refusal(folder.write("level.json", text));
    }

    TempFolder folder;
};

TEST_F(Rube, WhatIsOmittedHasTheFormatsDefaultAndNotOurs) {
    const Scene scene = import(R"({"body": [{"type": 2, //dynamic
        "position": 0, "fixture": [{"circle": {"center": 0, "radius": "3E4CCCCD"}}]}]})");
    const Body& body = scene.bodies[0];
    EXPECT_EQ(scene.world.def.gravity, Vec2{});
    EXPECT_FALSE(scene.world.def.allowSleep);
    EXPECT_FALSE(body.def.awake);
    EXPECT_TRUE(body.def.enabled && body.def.allowSleep);
    EXPECT_EQ(body.def.gravityScale, 1);
    EXPECT_EQ(body.fixtures.at(0).def.friction, 0);
    EXPECT_EQ(body.fixtures[0].def.density, 0);
    EXPECT_EQ(body.fixtures[0].def.filter, Filter{});
    EXPECT_EQ(std::get<Circle>(body.fixtures[0].shape).radius, 0.2f);
}

TEST_F(Rube, AMaskOfZeroIsRealAnd65535IsEverything) {
    const Scene scene = import(windowsText(R"({"collisionbitplanes":
        {"names": ["hero", "bitplane2", "敌 人", "hero", ""]}, "body": [
        {"name": "a", "fixture": [{"circle": {"radius": 1}, "filter-maskBits": 0}]},
        {"name": "b", "fixture": [{"circle": {"radius": 1}, "filter-maskBits": 65535, "filter-categoryBits": -32768}]},
        {"name": "c", "fixture": [{"circle": {"radius": 1}, "filter-maskBits": 65479, "filter-categoryBits": 0, "filter-groupIndex": -4}]}]})"));
    EXPECT_EQ(bitsOf(scene, "a"), "1/0");
    EXPECT_EQ(bitsOf(scene, "b"), "32768/all");
    EXPECT_EQ(bitsOf(scene, "c"), "0/65479");
    EXPECT_EQ(scene.bodies[2].fixtures[0].def.filter.groupIndex, -4);
    EXPECT_TRUE(holds(formatScene(scene), R"("layers": {"hero": 0, "敌 人": 2, "hero-2": 3})"));
}

TEST_F(Rube, RepeatedAndMissingNamesBecomeUniqueWithoutTakingAnothers) {
    const Scene scene = import(R"({"body": [{"name": "a"}, {"name": "a"}, {"name": "a-2"}, {}],
        "joint": [{"type": "weld", "name": "j", "bodyB": 1}, {"type": "weld", "name": "j", "bodyB": 2}]})");
    EXPECT_EQ(bodyNames(scene), (std::vector<std::string>{"a", "a-3", "a-2", "body3"}));
    EXPECT_EQ(scene.joints[1].name, "j-2");
}

TEST_F(Rube, AChainThatEndsWhereItStartsIsALoopWithTwoSides) {
    const Scene scene = import(R"({"body": [{"fixture": [
        {"chain": {"vertices": {"x": [0, 1, 1, 0], "y": [0, 0, 1, 0]}}}]}]})");
    const auto& chain = std::get<Chain>(scene.bodies[0].fixtures.at(0).shape);
    EXPECT_EQ(chain.points.size(), 3);
    EXPECT_TRUE(chain.loop);
    EXPECT_FALSE(chain.oneSided);
}

TEST_F(Rube, InertiaMovesFromTheOriginToTheCentreOfMass) {
    const Scene scene = import(R"({"body": [{"type": 2, "massData-mass": 2,
        "massData-center": {"x": 3, "y": 4}, "massData-I": 57}]})");
    EXPECT_EQ(scene.bodies[0].def.massData->inertia, 7);
}

TEST_F(Rube, WhatCannotBeCarriedOverIsListed) {
    const Scene scene = import(R"({"image": [{}], "body": [{"name": "wall", "fixture": [
        {"polygon": {"vertices": {"x": [0, 1, 2], "y": [0, 0, 0]}}}],
        "customProperties": [{"name": "health", "int": 3}]}],
        "joint": [{"type": "weld", "name": "knot"}, {"type": "elastic", "name": "band"}]})");
    for (const char* loss : {"1 image", "\"health\"", "line 2 in \"wall\"", "collinear",
                             "\"knot\" (a joint needs two", "\"band\" (unknown type"})
        EXPECT_TRUE(holds(notesOf(scene), loss));
}

TEST_F(Rube, BadFilesAreRefusedWithTheLineAndTheKey) {
    EXPECT_TRUE(holds(refuse(R"({"metaworld": {"metabody": []}})"), "Export scene"));
    EXPECT_TRUE(holds(refusal(folder.write("a.rube", "\x1F\x8B")), "Export scene"));
    EXPECT_TRUE(holds(refuse("{\"body\": [\n{\"type\": 3}]}"), "level.json:2: error: \"type\""));
    EXPECT_TRUE(holds(refuse(R"({"body": [{"angle": "3E4C"}]})"), "8 hex digits"));
    EXPECT_TRUE(holds(refuse(R"({"body": [{"angle": "7FC00000"}]})"), "8 hex digits"));
    EXPECT_TRUE(holds(refuse(R"({"body": [{"angle": 1e30}]})"), "angle"));
    EXPECT_TRUE(holds(
        refuse("{\"body\": [{\"fixture\": [\n{\"density\": 1, \"circle\": {\"radius\": 1e6}}]}]}"),
        "level.json:2: error: \"fixture\": the fixture is too heavy"));
    EXPECT_TRUE(
        holds(refuse(R"({"body": [{}], "joint": [{"type": "weld", "bodyB": 1}]})"), "\"bodyB\""));
    EXPECT_TRUE(
        holds(refuse(R"({"body": [], "joint": [{"type": "gear"}]})"), "expected a whole number"));
    EXPECT_TRUE(holds(refuse(R"({"body": [{"fixture": [{"chain": {"vertices": {"x": [1]}}}]}]})"),
                      "y has 0"));
}

TEST_F(Rube, ASceneFileWithAMisspeltKeyIsNotTakenForAnExport) {
    EXPECT_TRUE(holds(refuse(R"({"version": 1, "body": []})"), "did you mean \"bodies\""));
}

TEST_F(Rube, EveryJointAndGroundActsAsInBox2d) {
    const Scene scene = import(levelWithEverything());
    EXPECT_EQ(scene.joints.size(), 13);
    expectClose(posesAfterASecond(scene), Box2dLevel(levelWithEverything()).posesAfterASecond(),
                0.03f, 0.03f);
}

TEST_F(Rube, EachSampleStaysCloseToBox2dForASecond) {
    if (sample("rube").empty())
        GTEST_SKIP() << noSamples;
    int exports = 0;
    for (const fs::directory_entry& found : fs::recursive_directory_iterator(sample("rube"))) {
        const fs::path& entry = found.path();
        if (entry.extension() != ".json" || holds(refusal(entry), "editor's own save"))
            continue;
        SCOPED_TRACE(entry.string());
        fmt::print("{}\n", entry.filename().string());
        const Scene scene = open(entry);
        Box2dLevel level(readFile(entry));
        EXPECT_EQ(scene.joints.size(), level.world.GetJointCount());
        // The solvers meet an impact up to a step apart, and the bodies then tumble differently.
        const float freeFall = length(scene.world.def.gravity) / 2;
        expectClose(posesAfterASecond(scene), level.posesAfterASecond(), 0.1f + freeFall / 20, {});
        ++exports;
    }
    EXPECT_GT(exports, 0);
}

TEST_F(Rube, TheSamplesHaveTheirKnownFilters) {
    const fs::path samples = sample("rube/abakobo-Box2D");
    if (samples.empty())
        GTEST_SKIP() << noSamples;
    const Scene scene = open(samples / "collision.json");
    EXPECT_EQ(bitsOf(scene, "body2"), "56/65479");
    EXPECT_EQ(bitsOf(scene, "body0"), "4095/63743");
    EXPECT_EQ(bitsOf(scene, "body1"), "63/all");
    EXPECT_EQ(replaced(formatScene(open(samples / "everyjointscusto.hex.json")), ".hex", ""),
              formatScene(open(samples / "everyjointscusto.json")));
}

} // namespace
} // namespace sieve::testbed
