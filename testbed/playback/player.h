// Runs a scene in real time on a thread of its own. Calls queue a command and return at once;
// results come back as frames. One thread, the window's, makes all the calls.
// A failure ends the run, with Frame::error, until the next start().
#pragma once

#include "document/edit.h"
#include "playback/frame.h"

#include <chrono>
#include <functional>
#include <future>

namespace sieve::testbed {

/// Ready once the player has come to it. Getting it throws if that, or the run, has failed.
using FutureScene = std::shared_future<Scene>;

struct PlayerOptions {
    bool paused = false;
    /// Called on the simulation's thread after each new frame, to wake a window that sleeps.
    std::function<void()> onFrame{};
    FrameOptions frame{};
    std::size_t historyBudget = std::size_t{256} << 20; ///< Bytes of keyframes.
    /// A run pauses itself, once, if a step takes this long while bodies are still being added.
    /// A step cannot be broken off, so those that follow would hold up a restart for minutes.
    std::chrono::milliseconds longestStep{3000};
};

class Player {
public:
    /// Returns once there is a frame of step 0.
    explicit Player(ScenePtr scene, PlayerOptions options = {});
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    /// The newest frame; never null.
    [[nodiscard]] FramePtr frame() const;
    /// The newest frame's scene plus what is still in the queue, so that panels show a click at
    /// once however slow the steps are. A new pointer when it changes.
    [[nodiscard]] ScenePtr scene() const;
    /// Waits until all commands so far are done, and returns the frame that shows them.
    FramePtr finish();
    /// The same, or null if that takes too long.
    FramePtr finishWithin(std::chrono::milliseconds patience);

    void setPaused(bool paused);
    [[nodiscard]] bool paused() const;
    /// 1 is real time. The size of a step, and so the result, stays the same.
    void setSpeed(float speed);
    [[nodiscard]] float speed() const;
    /// Pauses, then takes `count` steps as fast as it can.
    void step(int count = 1);
    void setFrameOptions(const FrameOptions& options);

    /// Frames hold its result until it is taken away.
    void setProbe(std::optional<Probe> probe);

    /// Pauses, and goes to a step from 0 to Frame::lastStep. A later seek replaces one that is
    /// still under way. Playing on repeats the run; an edit or an input starts a new one from
    /// there.
    void seek(int step);
    /// The step of the last seek, until a frame shows it; otherwise the newest frame's.
    [[nodiscard]] int targetStep() const;
    void dismissGhost();

    /// The scene with every body where it is now.
    FutureScene moment();
    /// The scene as it started, with the run's edits and inputs in its timeline.
    FutureScene replay();

    /// Pulls, releases or teleports a running body.
    void input(const Change& change);

    // A Workbench calls these two, to keep the run in step with its document.

    /// Starts over from step 0, without taking the steps that still wait.
    void start(ScenePtr scene);
    /// Edits the running scene. `designed` is what to start from when the scene restarts by itself.
    void apply(Edit edit, ScenePtr designed);

private:
    struct Internals;
    std::unique_ptr<Internals> self_;
};

} // namespace sieve::testbed
