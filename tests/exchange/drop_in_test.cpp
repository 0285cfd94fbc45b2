// The header that writes a running Box2D world as a scene.
#include "box2d_level.h"

#include "exchange/box2d/sieve2d_box2d.h"

#include <fmt/core.h>

#include <sstream>

namespace sieve::testbed {
namespace {

class DropIn : public testing::Test {
protected:
    Scene dump(b2World& world, const SieveOptions* options = nullptr) {
        EXPECT_TRUE(sieveWriteScene(&world, file.c_str(), options));
        return open(file);
    }

    TempFolder folder;
    fs::path file = folder.path / "game.json";
};

TEST_F(DropIn, AWorldOfVersion2GoesOnHereAsItDoesThere) {
    Box2dLevel level(levelWithEverything());
    const Scene scene = dump(level.world);
    EXPECT_EQ(scene.joints.size(), level.world.GetJointCount());
    expectClose(posesAfterASecond(scene), level.posesAfterASecond(), 0.03f, 0.03f);
}

TEST_F(DropIn, FiltersSensorsAndOneSidedLoopsOfVersion2AreKept) {
    b2World world({0, -10});
    b2BodyDef def;
    def.enabled = false;
    b2Body* body = world.CreateBody(&def);
    const std::array<b2Vec2, 3> corners = {{{0, 0}, {1, 0}, {0, 1}}};
    b2ChainShape loop;
    loop.CreateLoop(corners.data(), corners.size());
    body->CreateFixture(&loop, 0);
    b2CircleShape circle;
    circle.m_radius = 1e-3f;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.isSensor = true;
    fixture.filter.categoryBits = 0x8000;
    fixture.filter.maskBits = 0;
    fixture.filter.groupIndex = -7;
    body->CreateFixture(&fixture);

    const Scene scene = dump(world);
    const Body& ours = scene.bodies[0];
    EXPECT_FALSE(ours.def.enabled);
    const auto& chain = std::get<Chain>(ours.fixtures.at(0).shape);
    EXPECT_TRUE(chain.loop && chain.oneSided && chain.points.size() == 3);
    EXPECT_EQ(ours.fixtures[0].def.filter, Filter{});
    EXPECT_EQ(ours.fixtures.at(1).def.filter, (Filter{0x8000, 0, -7}));
    EXPECT_TRUE(ours.fixtures[1].def.sensor);
    EXPECT_EQ(std::get<Circle>(ours.fixtures[1].shape).radius, 1e-3f);
}

TEST_F(DropIn, AnyNamesGiveAFileThatOpens) {
    std::vector<std::string> names = hostileNames();
    names.insert(names.end(), {"crate", "crate", "crate~2", "", "body0", "cut \xE6\x95",
                               "\xED\xA0\x80", std::string(99, 'x') + "敌人"});
    b2World world({0, 0});
    SieveOptions options{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        b2BodyDef def;
        def.userData.pointer = i;
        world.CreateBody(&def);
        options.layerNames[i] = names[i].c_str();
    }
    options.context = &names;
    options.bodyName = [](b2Body* body, void* all) {
        return static_cast<std::vector<std::string>*>(all)->at(body->GetUserData().pointer).c_str();
    };
    const Scene scene = dump(world, &options);
    EXPECT_EQ(scene.bodies.size(), names.size());
    EXPECT_EQ(scene.bodies.slotOf("敌人"), 3);
    EXPECT_EQ(scene.bodies.slotOf("crate~2"), hostileNames().size() + 1);
    EXPECT_EQ(scene.header.layers.find("地面"), 4);
}

TEST_F(DropIn, AFailedWriteSaysSoAndLeavesNothingBehind) {
    b2World world({0, 0});
    fs::create_directory(file);
    EXPECT_FALSE(sieveWriteScene(&world, file.c_str(), nullptr));
    EXPECT_FALSE(sieveWriteScene(&world, (folder.path / "no/such.json").c_str(), nullptr));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 1);
}

TEST_F(DropIn, AWorldOfVersion3GoesOnHereAsItDoesThereHiddenBodiesIncluded) {
#ifdef SIEVE_BOX2D3_GAME
    const TempFolder::Outcome game = folder.run("'" SIEVE_BOX2D3_GAME "' game.json");
    ASSERT_EQ(game.status, 0) << game.errors;
    const Scene scene = open(file);
    std::vector<Place> theirs(scene.bodies.size());
    std::istringstream lines(game.output);
    std::size_t count = 0;
    for (std::string name; lines >> name; ++count) {
        ASSERT_TRUE(scene.bodies.slotOf(name)) << name;
        Place& pose = theirs[*scene.bodies.slotOf(name)];
        lines >> pose.position.x >> pose.position.y >> pose.angle;
    }
    EXPECT_EQ(count, scene.bodies.size());
    expectClose(posesAfterASecond(scene), theirs, 0.02f, 0.02f);
    EXPECT_EQ(scene.joints.size(), 6);
    EXPECT_EQ(bitsOf(scene, "ghost"), "0/0");
    EXPECT_EQ(bitsOf(scene, "high"), fmt::format("{}/1", bitAt(63)));
    EXPECT_FALSE(bodyNamed(scene, "off").def.enabled);
    EXPECT_EQ(bodyNamed(scene, "ground").fixtures.size(), 2);
    EXPECT_FALSE(holds(notesOf(scene), "could not be found"));
#else
    GTEST_SKIP() << "CMake did not find Box2D 3";
#endif
}

} // namespace
} // namespace sieve::testbed
