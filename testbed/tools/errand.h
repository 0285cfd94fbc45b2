// Long work on a thread of its own, which hands the parts that need OpenGL to the window's thread.
#pragma once

#include "analysis/failure_text.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace sieve::testbed {

class Errand {
public:
    /// `wake` is called, on the errand's thread, when serve() has something to do or to show.
    Errand(std::function<void()> wake, std::function<void(Errand&)> work)
        : wake_(std::move(wake)), thread_([this, job = std::move(work)] { run(job); }) {}
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;
    /// Gives the work up, at its next call of report() or onWindowThread().
    ~Errand() {
        {
            const std::lock_guard lock(mutex_);
            cancelled_ = true;
        }
        served_.notify_one();
        thread_.join();
    }

    // The work calls these two.

    void report(float share) {
        if (cancelled_) {
            throw Cancelled();
        }
        if (const int now = static_cast<int>(100 * share); percent_.exchange(now) != now) {
            wake_();
        }
    }

    /// Returns once serve() has run `part`, and throws what that threw.
    void onWindowThread(std::function<void()> part) {
        std::unique_lock lock(mutex_);
        part_ = std::packaged_task<void()>(std::move(part));
        std::future<void> result = part_.get_future();
        wake_();
        served_.wait(lock, [&] { return cancelled_ || !part_.valid(); });
        if (cancelled_) {
            throw Cancelled();
        }
        result.get();
    }

    // The window calls these.

    /// Runs the part that waits, if one does. True once the work has ended.
    bool serve() {
        const std::lock_guard lock(mutex_);
        if (part_.valid()) {
            std::exchange(part_, {})();
            served_.notify_one();
        }
        return done_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// For work that never calls onWindowThread(). True if it has ended within the blink of an eye,
    /// as small work does, so that its result can be shown with no note of progress before it.
    bool endsAtOnce() { return done_.wait_for(blink) == std::future_status::ready; }
    void waitForEnd() { done_.wait(); }
    [[nodiscard]] int percent() const { return percent_; }
    /// Once the work has ended: why it failed, or nothing.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    static constexpr std::chrono::milliseconds blink{4};

    struct Cancelled : std::exception {};

    void run(const std::function<void(Errand&)>& work) {
        try {
            work(*this);
        } catch (const std::exception& error) {
            failure_ = textOf(error);
        }
        end_.set_value();
        wake_();
    }

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable served_;
    std::packaged_task<void()> part_;
    std::string failure_;
    std::atomic<int> percent_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::promise<void> end_;
    std::future<void> done_ = end_.get_future();
    std::thread thread_; ///< Last, so that it starts with all the rest in place.
};

} // namespace sieve::testbed
