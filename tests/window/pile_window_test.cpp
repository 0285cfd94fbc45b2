// Thousands of bodies on one spot make steps long, but the panels must not wait for them.
#include "desktop.h"

#include "tools/context.h"

#include <gtest/gtest.h>

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <thread>

namespace sieve::testbed {
namespace {

std::string pileOf(const std::string& sensor) {
    return R"({"version": 1, "world": {"gravity": [0, 0]}, "bodies": [
        {"name": "ball", "type": "dynamic", "grid": {"columns": 3000, "spacing": [0, 0]},
         "fixtures": [{"shape": {"type": "circle", "radius": 0.5}, "sensor": )" +
           sensor + "}]}]}";
}

TEST(Window, APileCanBePickedPausedLeftAndQuit) {
    for (const char* sensor : {"false", "true"}) {
        Desktop desktop;
        desktop.launch({desktop.folder.write("pile.json", pileOf(sensor)), "--paused"});
        // Settling would wait for the simulation.
        desktop.clickWithoutSettling("play");
        desktop.clickWithoutSettling("scene");
        desktop.waitForText("This is one copy");
        desktop.waitForText("Too crowded");
        desktop.clickWithoutSettling("pause");
        desktop.clickWithoutSettling("play");
        desktop.xdotool({"key", "bracketright"});
        desktop.waitForText("Plank and disc");
        desktop.xdotool({"key", "ctrl+q"});
        EXPECT_EQ(desktop.program().wait(), 0);
    }
}

TEST(Context, OpensAnotherSceneWhileTheSimulationIsStuck) {
    std::shared_mutex gate;
    std::atomic<bool> isStuck = false;
    const auto wake = [&] {
        if (!std::shared_lock(gate, std::try_to_lock)) {
            isStuck = true;
            const std::shared_lock wait(gate);
        }
    };
    Context context(Document::openPreset("plank-and-disc"), {}, true, wake);
    {
        const std::unique_lock closed(gate);
        context.bench.player().step();
        while (!isStuck) {
            std::this_thread::yield();
        }
        context.open(Document::openPreset("ragdolls"));
        context.refresh();
        EXPECT_EQ(context.scene->header.name, "Ragdolls");
        EXPECT_TRUE(context.isOpening());
        EXPECT_EQ(context.frame->bodies.size(), 0U);
    }
    context.catchUp();
    EXPECT_FALSE(context.isOpening());
    EXPECT_EQ(context.frame->scene->header.name, "Ragdolls");
}

} // namespace
} // namespace sieve::testbed
