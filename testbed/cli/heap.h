// Readies the heap for a command. A fifth of the time of loading a large scene would go to
// faulting in small pages, one by one.
#pragma once

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>

namespace sieve::testbed {

/// Puts the start of the heap on huge pages, and keeps what is freed there for the next use.
/// Nothing is taken until it is touched, and a system that refuses only loses the gain.
inline void prepareHeap() {
    constexpr int hugePage = 2 << 20;
    constexpr int room = 14 * hugePage;
    ::mallopt(M_MMAP_THRESHOLD, room + 2 * hugePage);
    ::mallopt(M_TRIM_THRESHOLD, 2 * room);
    void* block = std::aligned_alloc(hugePage, room);
    ::madvise(block, room, MADV_HUGEPAGE);
    std::free(block);
}

} // namespace sieve::testbed
