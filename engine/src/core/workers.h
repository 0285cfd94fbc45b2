// Shares loops among threads. A step has about a hundred loops of a few microseconds each, too
// short to go through a scheduler, so helpers are borrowed once and then spin between loops. No
// loop waits for a helper to turn up: whoever is running takes over the share of whoever is not.
#pragma once

#include "core/containers.h"
#include "core/function_ref.h"

#include <sieve/definitions.h>

#include <atomic>
#include <exception>

namespace sieve {

class Workers {
public:
    /// Does the items from `begin` up to `end`. No two calls that overlap get the same `worker`.
    using Loop = FunctionRef<void(std::size_t begin, std::size_t end, int worker)>;

    /// Borrows `count` - 1 helpers until dismiss(). The caller is worker 0.
    void recruit(int count, TaskSystem& tasks);
    void dismiss();
    [[nodiscard]] int count() const { return count_; }

    /// Runs the loop over `items`, in chunks of no fewer than `grain`, and waits for it.
    /// What a helper throws, which can only be for want of memory, is thrown here.
    template <class Body> void share(std::size_t items, std::size_t grain, const Body& loop) {
        if (items < 2 * grain) {
            loop(0, items, 0);
        } else {
            shareLong(items, grain, loop);
        }
    }

    /// The running total of time in loops that were long enough to share, however many threads ran.
    [[nodiscard]] double shareableSeconds() const { return shareableSeconds_; }

    /// Since recruit(): time spent waiting for helpers that must have lost their cores.
    [[nodiscard]] float stalledSeconds() const { return static_cast<float>(stalledSeconds_); }

private:
    /// The chunks that remain of one worker's share: the next in the low half, the end in the high.
    /// A worker keeps the same part of each loop, so its data stays in its own cache.
    struct alignas(cacheLine) Share {
        std::atomic<std::uint64_t> chunks = 0;
    };

    void help();
    void shareLong(std::size_t items, std::size_t grain, Loop loop);
    void deal(std::size_t items, std::size_t grain, const Loop& loop);
    void drain(int worker);
    void runChunk(Index chunk, int worker) noexcept;
    Index takeChunk(int owner, bool fromFront);

    std::array<Share, maximumThreads> shares_;
    alignas(cacheLine) std::atomic<std::size_t> unfinishedChunks_ = 0;
    const Loop* loop_ = nullptr;
    std::size_t items_ = 0;
    std::size_t chunks_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_; ///< Written by whoever sets `failed_`.
    alignas(cacheLine) std::atomic<bool> dismissed_ = false;
    std::atomic<int> nextWorker_ = 1;
    int count_ = 1;
    alignas(cacheLine) TaskSystem* tasks_ = nullptr;
    double shareableSeconds_ = 0;
    double stalledSeconds_ = 0;
};

} // namespace sieve
