#include "core/workers.h"

#include "core/thread_pool.h"

#include <chrono>
#include <utility>

namespace sieve {
namespace {

/// More chunks even out the load; fewer cost less to claim.
constexpr std::size_t chunksPerWorker = 4;

Index nextOf(std::uint64_t chunks) { return static_cast<Index>(chunks); }
Index endOf(std::uint64_t chunks) { return static_cast<Index>(chunks >> 32); }
std::uint64_t pack(std::uint64_t next, std::uint64_t end) { return end << 32 | next; }

double secondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

void Workers::recruit(int count, TaskSystem& tasks) {
    count_ = count;
    stalledSeconds_ = 0;
    if (count > 1) {
        dismissed_ = false;
        nextWorker_ = 1;
        tasks.start(count - 1, [](void* self) { static_cast<Workers*>(self)->help(); }, this);
        tasks_ = &tasks;
    }
}

void Workers::dismiss() {
    if (tasks_ != nullptr) {
        dismissed_ = true;
        tasks_->finish();
        tasks_ = nullptr;
    }
    count_ = 1;
}

void Workers::help() {
    const int worker = nextWorker_++;
    for (Backoff backoff; !dismissed_.load(std::memory_order_relaxed);) {
        const std::uint64_t chunks = shares_[worker].chunks.load(std::memory_order_relaxed);
        if (nextOf(chunks) < endOf(chunks)) {
            drain(worker);
            backoff = {};
        } else {
            backoff.wait();
        }
    }
}

void Workers::shareLong(std::size_t items, std::size_t grain, Loop loop) {
    const auto start = std::chrono::steady_clock::now();
    if (count_ == 1) {
        loop(0, items, 0);
        shareableSeconds_ += secondsSince(start);
        return;
    }
    deal(items, grain, loop);
    drain(0);
    const double working = secondsSince(start);
    for (Backoff backoff; unfinishedChunks_.load(std::memory_order_acquire) > 0;) {
        backoff.wait();
    }
    const double total = secondsSince(start);
    shareableSeconds_ += total;
    // A helper that is merely finishing its last chunk is never this late.
    constexpr double longestFairWait = 100.0e-6;
    stalledSeconds_ += total > 2 * working + longestFairWait ? total - working : 0;
    if (failed_) {
        failed_ = false;
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Workers::deal(std::size_t items, std::size_t grain, const Loop& loop) {
    const std::size_t takers = std::min<std::size_t>(count_, items / grain);
    const std::size_t each = std::min(chunksPerWorker, items / grain / takers);
    loop_ = &loop;
    items_ = items;
    chunks_ = takers * each;
    unfinishedChunks_.store(chunks_, std::memory_order_relaxed);
    for (std::size_t taker = takers; taker-- > 0;) {
        shares_[taker].chunks.store(pack(taker * each, (taker + 1) * each),
                                    std::memory_order_release);
    }
}

// The loop's description is read only after a chunk is taken: until that chunk is reported done,
// the loop cannot end and the description cannot change.
void Workers::drain(int worker) {
    std::size_t done = 0;
    for (int offset = 0; offset < count_; ++offset) {
        const int owner = (worker + offset) % count_;
        for (Index chunk = 0; (chunk = takeChunk(owner, offset == 0)) != none; ++done) {
            runChunk(chunk, worker);
        }
    }
    unfinishedChunks_.fetch_sub(done, std::memory_order_release);
}

void Workers::runChunk(Index chunk, int worker) noexcept {
    try {
        if (!failed_.load(std::memory_order_relaxed)) {
            const Loop& loop = *loop_;
            loop(items_ * chunk / chunks_, items_ * (chunk + 1) / chunks_, worker);
        }
    } catch (...) {
        if (!failed_.exchange(true)) {
            failure_ = std::current_exception();
        }
    }
}

Index Workers::takeChunk(int owner, bool fromFront) {
    std::atomic<std::uint64_t>& share = shares_[owner].chunks;
    std::uint64_t chunks = share.load(std::memory_order_relaxed);
    while (nextOf(chunks) < endOf(chunks)) {
        const Index next = nextOf(chunks);
        const Index end = endOf(chunks);
        const std::uint64_t rest = fromFront ? pack(next + 1, end) : pack(next, end - 1);
        if (share.compare_exchange_weak(chunks, rest, std::memory_order_acquire,
                                        std::memory_order_relaxed)) {
            return fromFront ? next : end - 1;
        }
    }
    return none;
}

} // namespace sieve
