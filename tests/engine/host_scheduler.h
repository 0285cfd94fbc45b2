// A game's own scheduler, which starts a thread for each job and checks how the world calls it.
#pragma once

#include <sieve/definitions.h>

#include <gtest/gtest.h>

#include <functional>
#include <thread>

namespace sieve::test {

class HostScheduler : public TaskSystem {
public:
    enum class Manner { Prompt, Late, Never };

    explicit HostScheduler(Manner manner) : manner_(manner) {}

    void start(int count, Job job, void* context) override {
        EXPECT_EQ(starts++, finishes);
        for (int i = 0; i < count; ++i)
            waiting_.emplace_back([=] { job(context); });
        if (manner_ == Manner::Prompt)
            launch();
    }
    void finish() override {
        EXPECT_EQ(starts, ++finishes);
        if (manner_ == Manner::Late)
            launch();
        waiting_.clear();
        running_.clear();
    }

    int starts = 0;
    int finishes = 0;

private:
    void launch() {
        for (const auto& job : waiting_)
            running_.emplace_back(job);
    }

    Manner manner_;
    std::vector<std::function<void()>> waiting_;
    std::vector<std::jthread> running_;
};

} // namespace sieve::test
