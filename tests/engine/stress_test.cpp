// Scenes that are hard for a solver. Each must keep its shape, be still, and fall asleep.
#include "helpers.h"

#include <cmath>

namespace sieve::test {
namespace {

/// Sleep could hide jitter, so the world first has to be still while it is kept awake.
void expectStillThenAsleep(World& world, float settlingSeconds) {
    WorldDef def = world.definition();
    def.allowSleep = false;
    world.configure(def);
    run(world, settlingSeconds);
    float fastest = 0;
    for (int step = 0; step < 60; ++step) {
        world.step(tick);
        for (const BodyId body : world.bodies())
            fastest = std::max(fastest, length(world.linearVelocity(body)));
    }
    EXPECT_LT(fastest, 0.02);
    def.allowSleep = true;
    world.configure(def);
    EXPECT_TRUE(runUntilAsleep(world, 2));
}

/// Tents of two leaning cards, with flat cards from peak to peak. Returns the last card.
Thing addHouseOfCards(World& world, int storeys) {
    constexpr float halfThickness = 0.01f;
    constexpr float lean = 0.4f;
    constexpr float spacing = 1.1f;
    const FixtureDef paper{.friction = 0.7f};
    const Vec2 reach{0.5f * std::sin(lean) + halfThickness * std::cos(lean),
                     0.5f * std::cos(lean) + halfThickness * std::sin(lean)};
    Thing card;
    for (int storey = 0; storey < storeys; ++storey) {
        const float floor = storey * (2 * reach.y + 4 * halfThickness);
        const int tents = storeys - storey;
        for (int tent = 0; tent < tents; ++tent) {
            const float x = spacing * (tent - 0.5f * (tents - 1));
            // Every other flat card lies on the ends of its neighbours.
            const float top = floor + 2 * reach.y + halfThickness * (tent % 2 == 0 ? 3 : 1);
            if (tent > 0)
                addDynamic(world, {x - spacing / 2, top}, Box{spacing / 2 + 0.08f, halfThickness},
                           paper);
            for (const float side : {-1.0f, 1.0f})
                card = add(world,
                           {.type = BodyType::Dynamic,
                            .position = {x + side * reach.x, floor + reach.y},
                            .angle = side * lean},
                           Box{halfThickness, 0.5f}, paper);
        }
    }
    return card;
}

/// For the counter-clockwise outlines that randomSolid makes.
bool isConcave(const Shape& shape) {
    const auto* polygon = std::get_if<Polygon>(&shape);
    if (polygon == nullptr)
        return false;
    const auto point = [&](std::size_t i) { return polygon->points[i % polygon->points.size()]; };
    for (std::size_t i = 0; i < polygon->points.size(); ++i)
        if (cross(point(i + 1) - point(i), point(i + 2) - point(i + 1)) < 0)
            return true;
    return false;
}

TEST(Stress, PyramidOfAHundredRowsStandsForTenSeconds) {
    World world({.allowSleep = false});
    addGround(world);
    const std::vector<Thing> boxes = addPyramid(world, 100);
    std::vector<Vec2> starts(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i)
        starts[i] = world.position(boxes[i].body);
    run(world, 10);
    // Soft contacts give a little under 5,000 boxes: up to 1.5% of the height.
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        ASSERT_NEAR(world.position(boxes[i].body).x, starts[i].x, 0.3) << "box " << i;
        ASSERT_NEAR(world.position(boxes[i].body).y, starts[i].y, 0.05 + 0.015 * starts[i].y);
        ASSERT_NEAR(world.angle(boxes[i].body), 0, 0.05) << "box " << i;
    }
    world.configure(WorldDef{});
    EXPECT_TRUE(runUntilAsleep(world, 3));
}

TEST(Stress, LightBoxCarriesOneAHundredTimesItsMass) {
    World world;
    addGround(world);
    addDynamic(world, {0, 0.5f}, Box{});
    const Thing heavy = addDynamic(world, {0.1f, 1.55f}, Box{}, {.density = 100});
    expectStillThenAsleep(world, 6);
    EXPECT_TRUE(isNear(world.position(heavy.body), {0.1f, 1.5f}, 0.05f));
}

TEST(Stress, ChainOfAHundredLinksHoldsAHeavyEnd) {
    World world;
    const Rotation tilt = rotationOf(0.3f);
    BodyId previous;
    for (int i = 0; i <= 100; ++i) {
        const BodyDef def{.type = BodyType::Dynamic,
                          .position = rotate(tilt, {0, -0.25f - 0.5f * i}),
                          .angle = 0.3f,
                          .linearDamping = 0.6f,
                          .angularDamping = 0.6f};
        const BodyId link =
            add(world, def, Box{0.05f, 0.25f}, {.density = i < 100 ? 1.0f : 50}).body;
        world.createJoint({previous, link, {0, i == 0 ? 0 : -0.25f}, {0, 0.25f}}, RevoluteJoint{});
        previous = link;
    }
    expectStillThenAsleep(world, 30);
    EXPECT_NEAR(world.position(previous).x, 0, 0.1);
    EXPECT_NEAR(world.position(previous).y, -50.25, 0.03 * 50);
}

TEST(Stress, HouseOfCardsStands) {
    World world;
    addGround(world, {.friction = 0.7f});
    const Thing top = addHouseOfCards(world, 5);
    const Vec2 start = world.position(top.body);
    expectStillThenAsleep(world, 6);
    EXPECT_TRUE(isNear(world.position(top.body), start, 0.15f));
}

TEST(Stress, StackStandsTwoKilometresFromTheOrigin) {
    World world;
    const Vec2 base{2000, -2000};
    addStatic(world, base - Vec2{0, 1}, Box{40, 1});
    const Thing tower = addTower(world, 10, base - Vec2{15, 0}).back();
    const Thing pyramid = addPyramid(world, 10, base).back();
    expectStillThenAsleep(world, 4);
    EXPECT_TRUE(isNear(world.position(tower.body), base + Vec2{-15, 9.5f}, 0.05f));
    EXPECT_TRUE(isNear(world.position(pyramid.body), base + Vec2{0, 9.5f}, 0.05f));
}

TEST(Stress, TrayCarriesTwoHundredBoxesSideBySide) {
    World world;
    addGround(world);
    addDynamic(world, {0, 0.5f}, Box{150, 0.5f});
    std::vector<Thing> boxes(200);
    for (int i = 0; i < 200; ++i)
        boxes[i] = addDynamic(world, {1.4f * (i - 100), 1.6f}, Box{});
    expectStillThenAsleep(world, 3);
    for (const Thing box : boxes)
        ASSERT_NEAR(world.position(box.body).y, 1.5, 0.01);
}

TEST(Stress, MixedPileStaysInItsPitAndFallsAsleep) {
    World world;
    addStatic(world, {}, Chain{{{-6, 40}, {-6, 0}, {6, 0}, {6, 40}}});
    Random random(seed(1));
    std::set<FixtureId> concave;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 10; ++column) {
            const Shape shape = randomSolid(random, 0.5f);
            const Thing thing = addDynamic(world, 1.1f * Vec2{column - 4.5f, row + 1.0f}, shape,
                                           {.rollingResistance = 0.05f});
            if (isConcave(shape))
                concave.insert(thing.fixture);
        }
    }
    EXPECT_TRUE(runUntilAsleep(world, 30));
    EXPECT_EQ(world.overlapBox({{-6, 0}, {6, 20}}).size(), 201U);
    for (const Contact& contact : world.contacts()) {
        // The thin tips of two concave shapes can cross within a step and stay hooked.
        if (concave.contains(contact.a) && concave.contains(contact.b))
            continue;
        EXPECT_GT(contact.points[0].separation, -0.05) << contact.a << " and " << contact.b;
    }
}

} // namespace
} // namespace sieve::test
