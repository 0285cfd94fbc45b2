// Many bodies on one spot: exact within the pair budget, and bounded past it.
#include "helpers.h"
#include "host_scheduler.h"
#include "support/heap.h"

namespace sieve::test {
namespace {

constexpr std::size_t everyPairOf(std::size_t count) { return count * (count - 1) / 2; }

std::vector<Thing> addCrowd(World& world, int count, Vec2 spot, const FixtureDef& def = {}) {
    std::vector<Thing> crowd(count);
    for (int i = 0; i < count; ++i)
        crowd[i] = addDynamic(world, spot, i % 2 == 0 ? Shape{Circle{}} : Box{}, def);
    return crowd;
}

// They may well fly apart, as they do in Box2D. The point is that every number stays in range.
TEST(Crowd, HundredsOfBodiesOnOneSpotSpreadOut) {
    World world({.gravity = noGravity});
    addCrowd(world, 200, {});
    world.step(tick);
    EXPECT_EQ(world.counts().contacts, everyPairOf(200));
    EXPECT_EQ(world.counts().postponedPairs, 0U);
    run(world, 3);
    EXPECT_LT(world.counts().contacts, everyPairOf(200) / 2);
    for (const BodyId body : world.bodies())
        ASSERT_LT(length(world.position(body)), 3 * world.definition().maximumSpeed);
}

TEST(Crowd, ThousandsOfBodiesOnOneSpotTakeLittleMemory) {
    constexpr int count = 2500;
    World world;
    addCrowd(world, count, {});
    const support::HeapWatch heap;
    world.step(0);
    EXPECT_EQ(world.counts().contacts + world.counts().postponedPairs, everyPairOf(count));
    EXPECT_NEAR(static_cast<double>(world.counts().contacts), 16.0 * count, count);
    if (support::HeapWatch::isAvailable()) {
        EXPECT_LT(heap.peakBytes(), 200'000'000);
    }
}

TEST(Crowd, PairsDoNotPileUpWhileMoreBodiesKeepArriving) {
    World world({.gravity = noGravity, .pairBudget = 0});
    for (std::size_t bodies = 20; bodies <= 600; bodies += 20) {
        addCrowd(world, 20, {}, {.sensor = true});
        world.step(tick);
        ASSERT_EQ(world.counts().pairs + world.counts().postponedPairs, everyPairOf(bodies));
        ASSERT_LT(world.counts().pairs, 34 * bodies);
    }
}

TEST(Crowd, PastTheBudgetItStillSpreadsOutAndItsEventsPairUp) {
    World world({.gravity = noGravity, .pairBudget = 0});
    const std::vector<Thing> crowd = addCrowd(world, 200, {});
    Ledger ledger;
    ledger.step(world);
    EXPECT_GT(world.counts().postponedPairs, everyPairOf(200) / 2);
    ledger.run(world, 4);
    EXPECT_EQ(world.counts().postponedPairs, 0U);
    EXPECT_EQ(ledger.touching().size(), world.counts().contacts);
    EXPECT_LT(world.counts().contacts, 5 * crowd.size());
}

TEST(Crowd, KeepsItsFloorAndItsSensors) {
    World world({.pairBudget = 0});
    const Thing ground = addGround(world);
    const Thing zone = addStatic(world, {}, Box{5, 5}, {.sensor = true});
    addCrowd(world, 300, {0, 0.5f});
    Ledger ledger;
    ledger.step(world, 0);
    EXPECT_GT(world.counts().postponedPairs, 0U);
    EXPECT_EQ(world.sensorOverlaps(zone.fixture).size(), 301U);
    const auto onGround = [&](FixturePair pair) { return pair.first == ground.fixture; };
    EXPECT_EQ(std::ranges::count_if(ledger.touching(), onGround), 300);
}

TEST(Crowd, LeavesTheRestOfTheWorldAsItWouldBe) {
    const auto topOfPyramid = [](int crowd) {
        World world({.pairBudget = 0});
        addGround(world);
        const Thing top = addPyramid(world, 10, {0, 1}).back();
        addCrowd(world, crowd, {0, -100}, {.sensor = true});
        run(world, 1);
        EXPECT_EQ(world.counts().postponedPairs > 0, crowd > 0);
        return world.position(top.body);
    };
    EXPECT_EQ(topOfPyramid(200), topOfPyramid(0));
}

TEST(Crowd, PostponedPairsAreMadeOnceThereIsRoomThoughNothingMoves) {
    World world({.pairBudget = 0});
    std::vector<Thing> zones(200);
    for (Thing& zone : zones)
        zone = addStatic(world, {}, Circle{}, {.sensor = true});
    Ledger ledger;
    ledger.step(world);
    ASSERT_GT(world.counts().postponedPairs, 0U);
    const Snapshot crowded = world.save();

    world.configure(WorldDef{});
    Ledger(ledger).step(world);
    EXPECT_EQ(world.sensorOverlaps(zones[7].fixture).size(), 199U);

    world.restore(crowded);
    for (const Thing zone : std::span(zones).subspan(20))
        world.destroy(zone.body);
    ledger.step(world);
    EXPECT_EQ(ledger.sensing().size(), everyPairOf(20));
    EXPECT_EQ(world.counts().postponedPairs, 0U);
}

TEST(Crowd, GivesOneResultOnAnyThreadsAndAfterARestore) {
    HostScheduler threads(HostScheduler::Manner::Prompt);
    World alone({.pairBudget = 20'000, .threads = 1});
    World helped({.pairBudget = 20'000, .threads = 3, .taskSystem = &threads});
    addCrowd(alone, 400, {});
    addCrowd(helped, 400, {});
    for (int step = 0; step < 12; ++step) {
        alone.step(tick);
        helped.step(tick);
        helped.restore(helped.save());
        ASSERT_EQ(alone.hash(), helped.hash());
        ASSERT_EQ(alone.counts().postponedPairs, helped.counts().postponedPairs);
    }
}

TEST(Crowd, RunningOutOfMemoryOnAnyThreadThrowsToTheCaller) {
    if (!support::HeapWatch::isAvailable())
        GTEST_SKIP() << "The heap cannot be watched in this build.";
    HostScheduler threads(HostScheduler::Manner::Prompt);
    World world({.threads = 4, .taskSystem = &threads});
    addCrowd(world, 1800, {});
    const support::HeapWatch heap(4'000'000);
    EXPECT_THROW(world.step(tick), std::bad_alloc);
}

} // namespace
} // namespace sieve::test
