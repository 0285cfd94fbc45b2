// Frames, seeking, what-if, replays, and the player's thread.
#include "document/editing.h"
#include "document/helpers/helpers.h"
#include "document/helpers/random_scene.h"
#include "playback/run.h"
#include "playback/workbench.h"

#include <gtest/gtest.h>

#include <thread>

namespace sieve::testbed {
namespace {

using support::Random;

constexpr std::size_t roomy = std::size_t{64} << 20;

std::uint64_t hashOf(const testbed::Run& run) { return run.simulation().world().hash(); }

void seek(testbed::Run& run, int step) {
    run.seek(step, [] { return false; });
}

void playTo(testbed::Run& run, int step, const FrameOptions& options = {}) {
    while (run.recording().step() < step)
        run.advance(options);
}

Edit plankMask(std::uint64_t mask) {
    return {"Mask", {SetFilter{.fixtures = {{{0}, 0}}, .mask = BitsChange::to(mask)}}};
}

Scene preset(const std::string& name) { return *Document::open(name).scene(); }

/// Does what a user might between two steps: an edit, an undo, or something with the mouse.
void meddle(Random& random, Document& document, testbed::Run& run) {
    std::vector<FixtureRef> fixtures = expandedFixtures(*document.scene());
    Edit edit;
    if (random.chance(0.2f))
        edit = document.undo();
    else if (random.chance(0.2f) && !fixtures.empty())
        edit.changes = {Drag{random.pick(fixtures).body, {}, random.point(4)}};
    else if (random.chance(0.1f))
        edit.changes = {Release{}};
    else if (errorOf([&] { document.apply(edit = randomEdit(random, *document.scene())); }) !=
             "no error")
        edit = {};
    run.apply(edit);
}

void expectFrameShowsTheWorld(const Frame& frame, const Simulation& simulation) {
    std::size_t shown = 0;
    for (std::uint32_t entry = 0; entry < frame.bodies.size(); ++entry)
        shown += frame.bodies[entry].parts != nullptr;
    ASSERT_EQ(shown, simulation.world().counts().bodies);
    simulation.forEachBody([&](BodyRef ref, BodyId id) {
        const std::uint32_t entry = frame.find(ref).value();
        const LiveBody& body = frame.bodies[entry];
        ASSERT_EQ(body.ref, ref);
        ASSERT_EQ(frame.poses[entry].transform.position, simulation.world().position(id));
        const std::vector<FixtureId> fixtures = simulation.world().fixtures(id);
        ASSERT_EQ(body.parts->fixtures.size(), fixtures.size());
        std::size_t piece = 0;
        for (std::uint32_t index = 0; index < fixtures.size(); ++index) {
            ASSERT_EQ(simulation.refOf(fixtures[index]), (FixtureRef{ref, index}));
            ASSERT_EQ(body.parts->fixtures[index].def.filter,
                      simulation.world().definition(fixtures[index]).filter);
            for (const ConvexPiece& convex : simulation.world().pieces(fixtures[index]))
                ASSERT_EQ(body.outline->pieces.at(piece++).convex.radius, convex.radius);
        }
    });
}

TEST(History, ASeekAndASavedReplayEachEqualTheStraightRunBitForBit) {
    constexpr int steps = 90;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Document document(randomScene(random, true));
        testbed::Run run(*document.scene(), roomy);
        std::vector<std::uint64_t> hashes;
        for (int step = 0; step < steps; ++step) {
            while (random.chance(0.2f))
                meddle(random, document, run);
            hashes.push_back(hashOf(run));
            if (random.chance(0.3f))
                expectFrameShowsTheWorld(run.frame({}), run.simulation());
            run.advance({.misses = seed % 2 == 0});
        }
        hashes.push_back(hashOf(run));
        Simulation replay(parseScene(formatScene(run.recording().replay()), "replay"));
        while (replay.steps() < steps)
            replay.step();
        ASSERT_EQ(replay.world().hash(), hashes.back());
        for (int i = 0; i < 6; ++i) {
            const int step = random.below(hashes.size());
            seek(run, step);
            ASSERT_EQ(hashOf(run), hashes[static_cast<std::size_t>(step)]) << step;
            expectFrameShowsTheWorld(run.frame({}), run.simulation());
        }
    }
}

TEST(History, ARunThatBranchesOftenStillEndsOnTheDocumentAndReplays) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Document document(randomScene(random, false));
        testbed::Run run(*document.scene(), roomy);
        for (int i = 0; i < 25; ++i) {
            if (random.chance(0.3f))
                seek(run, random.below(static_cast<std::size_t>(run.recording().lastStep()) + 1));
            meddle(random, document, run);
            playTo(run, run.recording().step() + random.below(8), {.events = true, .misses = true});
            expectFrameShowsTheWorld(run.frame({}), run.simulation());
        }
        playTo(run, run.recording().lastStep() + 1);
        ASSERT_EQ(formatScene(run.simulation().scene()), formatScene(*document.scene()));
        Simulation replay(parseScene(formatScene(run.recording().replay()), "replay"));
        while (replay.steps() < run.recording().step())
            replay.step();
        ASSERT_EQ(replay.world().hash(), hashOf(run));
    }
}

TEST(History, KeyframesThinOutWithinTheirBudgetAndEachStillGoesOnExactly) {
    Simulation simulation(preset("colour-sieve"));
    constexpr std::size_t budget = std::size_t{2} << 20;
    Keyframes keyframes(budget);
    std::vector<std::uint64_t> hashes;
    for (; simulation.steps() <= 900; simulation.step()) {
        hashes.push_back(simulation.world().hash());
        keyframes.add(simulation);
        ASSERT_LE(keyframes.bytes(), budget);
    }
    for (const int step : {0, 250, 500, 777, 900}) {
        simulation.restore(keyframes.atOrBefore(step));
        EXPECT_GT(simulation.steps(), step - 200);
        while (simulation.steps() < step)
            simulation.step();
        EXPECT_EQ(simulation.world().hash(), hashes[static_cast<std::size_t>(step)]);
    }
}

TEST(WhatIf, TheEarlierRunStaysAsAGhostAndTheFirstDifferenceIsMarked) {
    const FrameOptions logged{.events = true, .misses = true};
    testbed::Run run(preset("plank-and-disc"), roomy);
    playTo(run, 200, logged);
    const Frame before = run.frame({});
    const int contact = before.events[0].step;
    EXPECT_EQ(before.marks[static_cast<std::uint32_t>(contact)], Mark::contact);

    seek(run, 50);
    run.apply(plankMask(0x1100));
    EXPECT_EQ(run.frame({}).lastStep, 50);
    playTo(run, 200, logged);
    const Frame after = run.frame({});
    ASSERT_TRUE(after.ghost);
    EXPECT_NEAR(after.ghost->firstDifference.value(), contact, 1);
    const std::uint32_t plank = after.find({0}).value();
    EXPECT_EQ(after.ghost->frame.poses[plank].transform.position,
              before.poses[plank].transform.position);
    EXPECT_EQ(after.ghost->differing, std::vector{plank});
    EXPECT_GT(after.ghost->trails.at(0).points.size(), 20U);
    EXPECT_EQ(after.events.size(), 0U);
    EXPECT_EQ(after.misses->groups.size(), 1U);
    EXPECT_EQ(after.marks[50], Mark::edit);
}

TEST(WhatIf, AnEditThatChangesNoVerdictMakesNoDifference) {
    testbed::Run run(preset("plank-and-disc"), roomy);
    playTo(run, 200);
    seek(run, 130);
    run.apply(plankMask(0x1103));
    playTo(run, 200);
    EXPECT_FALSE(run.frame({}).ghost->firstDifference);
}

TEST(History, PlayingAStretchAgainLogsNothingTwice) {
    const FrameOptions logged{.events = true, .misses = true};
    testbed::Run run(preset("who-hits-whom"), roomy);
    playTo(run, 85, logged);
    seek(run, 20);
    playTo(run, 83, logged);
    seek(run, 85);
    playTo(run, 200, logged);
    testbed::Run straight(preset("who-hits-whom"), roomy);
    playTo(straight, 200, logged);
    EXPECT_EQ(run.frame({}).events.total(), straight.frame({}).events.total());
    EXPECT_EQ(run.frame({}).misses->recent.size(), 3U);
}

TEST(Workbench, AClickShowsAtOnceAndUndoingItKeepsTheMotion) {
    Workbench bench(Document::open("plank-and-disc"), {.paused = true});
    bench.player().step(60);
    bench.apply(plankMask(0));
    EXPECT_EQ(filterOf(*bench.liveScene(), "plank").maskBits, 0U);
    bench.undo();
    bench.player().step(120);
    const FramePtr frame = bench.player().finish();
    testbed::Run straight(preset("plank-and-disc"), roomy);
    playTo(straight, 180);
    EXPECT_EQ(frame->poses[0].transform.position, straight.frame({}).poses[0].transform.position);
}

TEST(Workbench, AnEditToAnotherFieldLeavesWhatTheTimelineDid) {
    Workbench bench(
        Document(sceneOf("'bodies': [" + ball("a") +
                         "], 'timeline': [{'step': 1, 'fixture': 'a', 'maskBits': 2}]")),
        {.paused = true});
    bench.player().step();
    bench.player().finish();
    bench.apply(renameBody(*bench.document().scene(), 0, "b"));
    EXPECT_EQ(filterOf(*bench.player().finish()->scene, "b").maskBits, 2U);
    EXPECT_EQ(filterOf(*bench.document().scene(), "b").maskBits, allBits);
}

TEST(Workbench, TheSceneRestartsByItselfWithItsEditsButNotAfterScrubbing) {
    Workbench bench(Document::open("plank-and-disc"));
    Player& player = bench.player();
    const auto waitFor = [&](const std::function<bool(const Frame&)>& done) {
        for (int i = 0; i < 20'000 && !done(*player.frame()); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return done(*player.frame());
    };
    bench.apply(plankMask(0));
    player.setSpeed(100);
    ASSERT_TRUE(waitFor([](const Frame& frame) { return frame.run > 0; }));
    EXPECT_EQ(filterOf(*player.frame()->scene, "plank").maskBits, 0U);
    player.seek(0);
    const int run = player.finish()->run;
    player.setPaused(false);
    ASSERT_TRUE(waitFor([](const Frame& frame) { return frame.step > 500; }));
    EXPECT_EQ(player.frame()->run, run);
}

TEST(Workbench, AFailureEndsTheRunWithAMessageAndSavesNothingUntilARestart) {
    TempFolder folder;
    Workbench bench(Document::open("plank-and-disc"), {.paused = true});
    Player& player = bench.player();
    player.input(Teleport{{0}, {NAN, 0}});
    player.step(5);
    player.setPaused(false);
    bench.apply(plankMask(0));
    const FramePtr failed = player.finish();
    EXPECT_NE(failed->error, "");
    EXPECT_EQ(failed->step, 0);
    EXPECT_EQ(filterOf(*bench.liveScene(), "plank").maskBits, 0U);
    EXPECT_THROW(bench.prepareMoment(folder / "moment.json")(), std::runtime_error);
    EXPECT_THROW(bench.prepareReplay(folder / "moment.json")(), std::runtime_error);
    EXPECT_FALSE(std::filesystem::exists(folder / "moment.json"));

    player.setPaused(true);
    bench.restart();
    player.step(5);
    EXPECT_EQ(player.finish()->error, "");
    EXPECT_EQ(player.frame()->step, 5);
}

TEST(Workbench, NeitherTheCallerNorARestartWaitsForQueuedSteps) {
    Workbench bench(Document::open("plank-and-disc"), {.paused = true});
    bench.player().step(std::numeric_limits<int>::max());
    EXPECT_EQ(bench.player().finishWithin(std::chrono::milliseconds(1)), nullptr);
    bench.restart();
    const FramePtr frame = bench.player().finishWithin(std::chrono::minutes(1));
    ASSERT_TRUE(frame);
    EXPECT_EQ(frame->step, 0);
}

TEST(Workbench, PausesOnceInARunWhoseLongStepsStillAddBodies) {
    const Scene scene = sceneOf("'bodies': [" + ball("a", "'emitter': {'start': 0.11}") + "]");
    Workbench bench(Document(scene), {.paused = true, .longestStep = {}});
    Player& player = bench.player();
    const auto playUntil = [&](int step) {
        player.setPaused(false);
        while (!player.paused() && player.frame()->step < step)
            std::this_thread::yield();
        player.setPaused(true);
        player.seek(0);
        return player.finish()->lastStep;
    };
    for (int run = 0; run < 2; ++run) {
        EXPECT_EQ(playUntil(30), 8); // The first to begin after 0.11 s.
        EXPECT_GE(playUntil(30), 30);
        bench.restart();
        player.finish();
    }
}

TEST(Workbench, PausesOnAMissOfTheChosenLayersOnly) {
    for (const auto& [layers, stops] :
         {std::pair{LayerPair{bitAt(3), bitAt(1)}, true}, {LayerPair{bitAt(2), allBits}, false}}) {
        Workbench bench(Document::open("who-hits-whom"),
                        {.paused = true, .frame = {.misses = true, .pauseOnMiss = layers}});
        bench.player().step(200);
        const FramePtr frame = bench.player().finish();
        EXPECT_EQ(frame->pausedOn.has_value(), stops);
        EXPECT_EQ(frame->step, stops ? frame->pausedOn->step : 200);
    }
}

TEST(Workbench, ReloadsAChangedFileButNeitherABrokenOneNorOverUnsavedEdits) {
    TempFolder folder;
    const auto write = [&](const std::string& name) {
        return folder.write("scene.json", textWith(name));
    };
    Workbench bench(Document::open(write("a")), {.paused = true});
    const auto running = [&] { return bench.player().finish()->scene->bodies[0].name; };
    EXPECT_FALSE(bench.pollFile());
    write("bb");
    EXPECT_EQ(bench.pollFile().value().kind, FileNotice::Kind::Reloaded);
    folder.write("scene.json", "{");
    EXPECT_EQ(bench.pollFile().value().kind, FileNotice::Kind::Broken);
    EXPECT_EQ(running(), "bb");
    bench.apply(renameBody(*bench.document().scene(), 0, "mine"));
    write("ccc");
    EXPECT_EQ(bench.pollFile().value().kind, FileNotice::Kind::Conflict);
    EXPECT_EQ(running(), "mine");
    bench.reload();
    EXPECT_EQ(running(), "ccc");
    bench.undo();
    EXPECT_EQ(running(), "mine");
    EXPECT_PRED2(mentions, errorOf([&] { bench.prepareMoment(folder / "scene.json")(); }),
                 "own file");
}

} // namespace
} // namespace sieve::testbed
