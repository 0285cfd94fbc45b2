// The simulation's thread: it takes commands from a queue, keeps time, and publishes frames.
#include "playback/player.h"

#include "analysis/failure_text.h"
#include "playback/moment.h"
#include "playback/run.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace sieve::testbed {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// No screen shows frames that come faster than this.
constexpr auto frameInterval = 6ms;
/// A run that is further behind the clock than this slows down instead of catching up.
constexpr auto longestLag = 100ms;
constexpr float slowestSpeed = 0.001f;

struct Command {
    std::function<void()> work;
    bool replacesSeek = false; ///< It makes a seek just before it pointless.
};

/// True if a run of it changes its scene with no edit from the user.
bool changesItself(const Scene& scene) {
    const std::vector<KeyBinding>& keys = scene.play->keys;
    return !scene.timeline->empty() ||
           std::any_of(keys.begin(), keys.end(),
                       [](const KeyBinding& key) { return !key.filter.selector.empty(); });
}

} // namespace

struct Player::Internals {
    Internals(ScenePtr scene, PlayerOptions given)
        : options(std::move(given)), designed(std::move(scene)), paused(options.paused) {
        runsAsDesigned = willRunAsDesigned = !changesItself(*designed);
        run = std::make_unique<Run>(*designed, options.historyBudget);
        frame = buildFrame();
    }

    // Only the simulation's thread uses these, once it runs.

    PlayerOptions options;
    ScenePtr designed;
    bool runsAsDesigned = false; ///< At its last step, the run's scene equals `designed`.
    std::unique_ptr<Run> run;    ///< Null after a failure.
    int runNumber = 0;
    std::uint64_t done = 0;
    bool scrubbed = false;
    std::optional<Probe> probe;
    std::optional<Miss> pausedOn;
    bool swamped = false;    ///< Until the next step.
    bool wasSwamped = false; ///< In this run.
    std::string error;
    Clock::time_point lastDue = Clock::now();
    Clock::time_point lastPublished;

    // Both threads use these; the mutex guards those that are not atomic.

    mutable std::mutex mutex;
    std::condition_variable changed;
    std::deque<Command> queue;
    FramePtr frame;
    std::atomic<bool> paused;
    std::atomic<float> speed = 1;
    std::atomic<bool> quitting = false;
    std::atomic<std::uint64_t> lastStart = 0; ///< How many commands came before it.

    // Only the caller's thread uses these.

    std::uint64_t posted = 0;
    ScenePtr foreseenScene; ///< Until a frame has done `foreseenSceneUntil` commands.
    std::uint64_t foreseenSceneUntil = 0;
    bool willRunAsDesigned = false; ///< Once the queue is done.
    int foreseenStep = 0;
    std::uint64_t foreseenStepUntil = 0;
    std::thread thread;

    void post(std::function<void()> work, bool replacesSeek = false) {
        const std::lock_guard lock(mutex);
        queue.push_back({std::move(work), replacesSeek});
        ++posted;
        changed.notify_all();
    }

    void postToRun(std::function<void()> work, bool replacesSeek = false) {
        post(
            [this, job = std::move(work)] {
                if (run)
                    job();
            },
            replacesSeek);
    }

    FutureScene fetch(const std::function<Scene()>& make) {
        auto task = std::make_shared<std::packaged_task<Scene()>>(
            [this, make] { return run ? make() : throw std::runtime_error(error); });
        FutureScene result = task->get_future();
        post([task] { (*task)(); });
        return result;
    }

    [[nodiscard]] bool isDone() const { return frame->commandsDone == posted; }
    [[nodiscard]] bool isPlaying() const { return run && !paused; }

    /// When the next step should start, at the speed as it is now.
    [[nodiscard]] Clock::time_point due() const {
        const std::chrono::duration<double> stepTime(1.0 / run->simulation().scene().world.hertz /
                                                     speed);
        return lastDue + std::chrono::duration_cast<Clock::duration>(stepTime);
    }

    void loop() {
        while (waitForWork()) {
            // A command's frame does not wait for the next step, which may be long.
            if (runCommands())
                publish();
            if (const Clock::time_point now = Clock::now(); isPlaying() && now >= due()) {
                lastDue = std::max(due(), now - longestLag);
                attempt([this] { play(); });
                if (!isPlaying() || std::max(due(), Clock::now()) - lastPublished >= frameInterval)
                    publish();
            }
        }
    }

    /// Returns false when it is time to quit.
    bool waitForWork() {
        std::unique_lock lock(mutex);
        const auto hasWork = [this] { return quitting || !queue.empty(); };
        if (!isPlaying()) {
            changed.wait(lock, hasWork);
            lastDue = Clock::now();
        } else {
            changed.wait_until(lock, due(), hasWork);
        }
        return !quitting;
    }

    bool runCommands() {
        std::unique_lock lock(mutex);
        const std::size_t count = queue.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Command command = std::move(queue.front());
            queue.pop_front();
            lock.unlock();
            attempt(command.work);
            ++done;
            lock.lock();
        }
        return count > 0;
    }

    /// Whatever goes wrong shows in the frame. It may have left half a step, so the run goes.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const std::exception& failure) {
            run.reset();
            error = textOf(failure);
            paused = true;
        }
    }

    void startOver() {
        run.reset(); // First, so that the two never need memory at once.
        run = std::make_unique<Run>(*designed, options.historyBudget);
        ++runNumber;
        scrubbed = swamped = wasSwamped = false;
        pausedOn.reset();
        error.clear();
    }

    void play() {
        const Simulation& simulation = run->simulation();
        const std::optional<float> limit = simulation.scene().header.restartAfter;
        if (limit && simulation.seconds() >= *limit && !scrubbed && !simulation.dragLine())
            startOver();
        else
            advance();
    }

    void advance() {
        const auto bodies = [this] { return run->simulation().world().counts().bodies; };
        const auto before = bodies();
        const Clock::time_point start = Clock::now();
        pausedOn = run->advance(options.frame);
        swamped = !wasSwamped && bodies() > before && Clock::now() - start >= options.longestStep;
        wasSwamped |= swamped;
        if (pausedOn || swamped)
            paused = true;
    }

    void takeSteps(int count) {
        for (int i = 0; i < count && !quitting && done >= lastStart; ++i) {
            advance();
            if (pausedOn)
                return;
            if (Clock::now() - lastPublished >= longestLag)
                publish();
        }
    }

    void seek(int step) {
        const auto cancelled = [this] {
            const std::lock_guard lock(mutex);
            return quitting || (!queue.empty() && queue.front().replacesSeek);
        };
        scrubbed = true;
        swamped = false;
        pausedOn.reset();
        // Scrubbing replaces seeks faster than some can finish; a short one still gets its frame.
        const Clock::time_point patience = Clock::now() + longestLag;
        if (!cancelled())
            run->seek(step, [&] { return Clock::now() > patience && cancelled(); });
    }

    FramePtr buildFrame() {
        auto built = std::make_shared<Frame>(run->frame(options.frame));
        // The same pointer as the window has already seen spares it a second analysis.
        if (runsAsDesigned && built->step == built->lastStep)
            built->scene = designed;
        built->run = runNumber;
        built->commandsDone = done;
        built->pausedOn = pausedOn;
        built->swamped = swamped;
        built->error = error;
        if (probe)
            built->probe = runProbe(run->simulation(), *probe);
        return built;
    }

    void publish() {
        FramePtr built;
        if (run)
            attempt([&] { built = buildFrame(); });
        if (!built) {
            auto last = std::make_shared<Frame>(*frame);
            last->commandsDone = done;
            last->error = error;
            built = std::move(last);
        }
        {
            const std::lock_guard lock(mutex);
            frame.swap(built);
        }
        changed.notify_all();
        lastPublished = Clock::now();
        if (options.onFrame)
            options.onFrame();
    }
};

Player::Player(ScenePtr scene, PlayerOptions options)
    : self_(std::make_unique<Internals>(std::move(scene), std::move(options))) {
    self_->thread = std::thread([this] { self_->loop(); });
}

Player::~Player() {
    self_->quitting = true;
    self_->post([] {});
    self_->thread.join();
}

FramePtr Player::frame() const {
    const std::lock_guard lock(self_->mutex);
    return self_->frame;
}

ScenePtr Player::scene() const {
    const FramePtr newest = frame();
    const bool isBehind = newest->commandsDone < self_->foreseenSceneUntil ||
                          (!newest->error.empty() && self_->foreseenScene);
    return isBehind ? self_->foreseenScene : newest->scene;
}

FramePtr Player::finish() {
    std::unique_lock lock(self_->mutex);
    self_->changed.wait(lock, [this] { return self_->isDone(); });
    return self_->frame;
}

FramePtr Player::finishWithin(std::chrono::milliseconds patience) {
    std::unique_lock lock(self_->mutex);
    return self_->changed.wait_for(lock, patience, [this] { return self_->isDone(); })
               ? self_->frame
               : nullptr;
}

void Player::setPaused(bool paused) {
    if (self_->paused.exchange(paused) != paused)
        self_->post([] {});
}

bool Player::paused() const { return self_->paused; }

void Player::setSpeed(float speed) {
    speed = std::max(slowestSpeed, speed);
    if (self_->speed.exchange(speed) != speed)
        self_->post([] {});
}

float Player::speed() const { return self_->speed; }

void Player::step(int count) {
    setPaused(true);
    self_->postToRun([this, count] { self_->takeSteps(count); });
}

void Player::setFrameOptions(const FrameOptions& options) {
    self_->post([this, options] { self_->options.frame = options; });
}

void Player::setProbe(std::optional<Probe> probe) {
    self_->post([this, probe = std::move(probe)] { self_->probe = probe; });
}

void Player::seek(int step) {
    self_->paused = true;
    self_->postToRun([this, step] { self_->seek(step); }, true);
    self_->foreseenStep = std::clamp(step, 0, frame()->lastStep);
    self_->foreseenStepUntil = self_->posted;
}

int Player::targetStep() const {
    const FramePtr newest = frame();
    return newest->commandsDone < self_->foreseenStepUntil ? self_->foreseenStep : newest->step;
}

void Player::dismissGhost() {
    self_->postToRun([this] { self_->run->dismissGhost(); });
}

FutureScene Player::moment() {
    return self_->fetch([this] { return momentOf(self_->run->simulation()); });
}

FutureScene Player::replay() {
    return self_->fetch([this] { return self_->run->recording().replay(); });
}

void Player::input(const Change& change) {
    self_->postToRun([this, change] { self_->run->apply({"", {change}}); });
}

void Player::start(ScenePtr scene) {
    self_->foreseenScene = scene;
    self_->willRunAsDesigned = !changesItself(*scene);
    self_->lastStart = self_->posted;
    self_->post(
        [this, scene = std::move(scene), asDesigned = self_->willRunAsDesigned] {
            self_->designed = scene;
            self_->runsAsDesigned = asDesigned;
            self_->startOver();
        },
        true);
    self_->foreseenSceneUntil = self_->posted;
}

void Player::apply(Edit edit, ScenePtr designed) {
    self_->willRunAsDesigned &= !changesItself(*designed);
    if (self_->willRunAsDesigned) {
        self_->foreseenScene = designed;
    } else {
        auto foreseen = std::make_shared<Scene>(*scene());
        for (const Change& change : edit.changes)
            applyChange(*foreseen, change);
        self_->foreseenScene = std::move(foreseen);
    }
    self_->post([this, edit = std::move(edit), designed = std::move(designed),
                 asDesigned = self_->willRunAsDesigned] {
        self_->designed = designed;
        self_->runsAsDesigned = asDesigned;
        if (self_->run)
            self_->run->apply(edit);
    });
    self_->foreseenSceneUntil = self_->posted;
}

} // namespace sieve::testbed
