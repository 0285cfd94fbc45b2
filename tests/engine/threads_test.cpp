// Threads inside a step, the host's scheduler, worlds side by side, and steps that allocate
// nothing.
#include "busy_scene.h"
#include "helpers.h"
#include "host_scheduler.h"
#include "support/heap.h"

#include <thread>

namespace sieve::test {
namespace {

constexpr int manyBodies = 4000;
constexpr int steps = 25;

struct Outcome {
    std::uint64_t digest;
    int threads; ///< In the first step; on a busy machine, later ones may use fewer.
};

Outcome playLargeWorld(const WorldDef& def) {
    World world = busyWorld(manyBodies, def);
    const std::uint64_t firstStep = playBusyWorld(world, 0, 1);
    const int threads = world.profile().threads;
    return {firstStep ^ playBusyWorld(world, 1, steps), threads};
}

TEST(Threads, OwnPoolGivesTheSameStepsAndEventsAsOneThread) {
    const std::uint64_t expected = playLargeWorld({.threads = 1}).digest;
    const int two = std::thread::hardware_concurrency() > 1 ? 2 : 1;
    for (const WorldDef& def : {WorldDef{.threads = 0}, WorldDef{.threads = 8},
                                WorldDef{.threads = 2, .simd = "portable"}}) {
        const Outcome outcome = playLargeWorld(def);
        EXPECT_EQ(outcome.digest, expected) << def.threads;
        EXPECT_GE(outcome.threads, two) << def.threads;
    }
}

// The world's own pool never outnumbers the cores, so only a host can supply every count.
TEST(Threads, EveryCountGivesTheSameStepsAndEvents) {
    const std::uint64_t expected = playLargeWorld({.threads = 1}).digest;
    for (const int threads : {2, 3, 8}) {
        HostScheduler host(HostScheduler::Manner::Prompt);
        const Outcome outcome = playLargeWorld({.threads = threads, .taskSystem = &host});
        EXPECT_EQ(outcome.digest, expected) << threads;
        EXPECT_EQ(outcome.threads, threads);
    }
}

TEST(Threads, OneLargeIslandGivesTheSameHashWithEveryCount) {
    std::set<std::uint64_t> hashes;
    for (const int threads : {1, 2, 5}) {
        HostScheduler host(HostScheduler::Manner::Prompt);
        World world({.threads = threads, .taskSystem = &host});
        addGround(world);
        addPyramid(world, 80);
        addMoving(world, {-45, 10}, {40, 0}, Circle{3}, {.density = 20});
        run(world, 0.6f);
        hashes.insert(world.hash());
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST(Threads, HostSchedulerGivesTheSameResultIfItsJobsStartLateOrNever) {
    using enum HostScheduler::Manner;
    const std::uint64_t expected = playLargeWorld({.threads = 1}).digest;
    for (const auto manner : {Late, Never}) {
        HostScheduler host(manner);
        EXPECT_EQ(playLargeWorld({.threads = 3, .taskSystem = &host}).digest, expected);
        EXPECT_GT(host.starts, 0);
        EXPECT_LE(host.starts, steps);
        EXPECT_EQ(host.finishes, host.starts);
    }
}

TEST(Threads, WorldsOnThreadsOfTheirOwnShareNothing) {
    const std::vector<std::string> targets = simdTargets();
    const auto play = [&](int index) {
        World world = busyWorld(200 + 50 * index, {.simd = targets[index % targets.size()]});
        return playBusyWorld(world, 0, 60);
    };
    std::array<std::uint64_t, 4> digests{};
    std::array<std::jthread, 4> threads;
    for (int i = 0; i < 4; ++i)
        threads[i] = std::jthread([&, i] { digests[i] = play(i); });
    threads = {};
    for (int i = 0; i < 4; ++i)
        EXPECT_EQ(digests[i], play(i));
}

TEST(Threads, ManyMayReadAWorldBetweenSteps) {
    World world = busyWorld(400);
    playBusyWorld(world, 0, 20);
    // Edits that the engine may not have digested yet.
    addStatic(world, {5, 5}, Circle{2});
    world.setTransform(world.bodies()[40], {7, 7}, 0);
    const auto read = [&world = std::as_const(world)] {
        std::uint64_t sum = world.hash() + world.islands().size() + world.save().sizeInBytes();
        for (int i = 0; i < 30; ++i) {
            const Vec2 from{1.0f * i, 15};
            sum += world.castRayAll(from, {3, -20}).size() + world.contacts().size() +
                   world.overlapShape(Circle{9}, {from}).size() +
                   world.castShapeAll(Box{}, {from}, {0, -9}).size();
        }
        return sum;
    };
    std::array<std::uint64_t, 4> sums{};
    std::array<std::jthread, 4> threads;
    for (int i = 0; i < 4; ++i)
        threads[i] = std::jthread([&, i] { sums[i] = read(); });
    threads = {};
    for (const std::uint64_t sum : sums)
        EXPECT_EQ(sum, read());
}

TEST(Memory, SteadyStepAllocatesNothing) {
    if (!support::HeapWatch::isAvailable())
        GTEST_SKIP() << "The heap cannot be watched in this build.";
    for (const int threads : {1, 2}) {
        World world({.allowSleep = false, .threads = threads});
        addGround(world);
        addPyramid(world, 60);
        // A wheel that passes a sensor, and a bullet that bounces between the ground and a roof.
        const Thing wheel = addDynamic(world, {60, 5}, Box{3, 0.2f});
        world.createJoint({{}, wheel.body, {60, 5}}, RevoluteJoint{.motor = Motor{6, 1000}});
        addStatic(world, {62, 5}, Circle{}, {.sensor = true});
        addStatic(world, {80, 9}, Box{5, 0.1f});
        add(world,
            {.type = BodyType::Dynamic,
             .position = {80, 4},
             .linearVelocity = {0, 90},
             .bullet = true},
            Circle{0.1f}, {.restitution = 1});
        run(world, 4);

        const support::HeapWatch heap;
        run(world, 2);
        EXPECT_EQ(heap.allocations(), 0) << threads << " threads";
    }
}

TEST(Memory, EndlessSpawningAndDestroyingDoesNotGrowTheWorld) {
    World world;
    addGround(world);
    Random random(1);
    std::vector<BodyId> alive(100);
    std::size_t settledSize = 0;
    for (int step = 0; step < 3000; ++step) {
        BodyId& slot = alive[step % alive.size()];
        if (slot)
            world.destroy(slot);
        const Vec2 place{random.between(-20, 20), 2};
        slot = addDynamic(world, place, randomShape(random, 0.5f),
                          {.filter = {1, ~(random.bits() << 1)}})
                   .body;
        world.step(tick);
        if (step == 500)
            settledSize = world.save().sizeInBytes();
    }
    EXPECT_LT(world.save().sizeInBytes(), 2 * settledSize);
}

} // namespace
} // namespace sieve::test
