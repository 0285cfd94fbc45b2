// Holds Ctrl+C, SIGTERM and SIGHUP back, so that the window can put unsaved work away first.
// A second signal acts at once, as it would have without this.
#pragma once

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

namespace sieve::testbed {

class Interruption {
public:
    Interruption() {
        struct sigaction noting{};
        noting.sa_flags = SA_RESTART;
        noting.sa_handler = [](int number) {
            caught = number;
            restore();
        };
        for (std::size_t i = 0; i < signals.size(); ++i) {
            sigaction(signals[i], nullptr, &earlier[i]);
        }
        for (std::size_t i = 0; i < signals.size(); ++i) {
            if (earlier[i].sa_handler != SIG_IGN) { // As under nohup.
                sigaction(signals[i], &noting, nullptr);
            }
        }
    }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption() { restore(); }

    /// True once, after a signal has come.
    bool takeNews() { return caught != 0 && !std::exchange(told_, true); }
    /// Lets that signal take its course.
    static void passOn() { std::raise(caught); }

private:
    static void restore() {
        for (std::size_t i = 0; i < signals.size(); ++i) {
            sigaction(signals[i], &earlier[i], nullptr);
        }
    }

    static constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP};
    static inline std::array<struct sigaction, signals.size()> earlier{};
    static inline std::atomic<int> caught = 0;
    bool told_ = false;
};

} // namespace sieve::testbed
