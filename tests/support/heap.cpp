// Wraps malloc rather than operator new, so that C and C++ libraries are counted alike.
#include "support/heap.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SIEVE_SANITIZED
#endif
#endif
#if defined(__GLIBC__) && !defined(SIEVE_SANITIZED) && !defined(__SANITIZE_ADDRESS__) &&           \
    !defined(__SANITIZE_THREAD__)
#define SIEVE_WRAPS_MALLOC 1
#include <malloc.h>
#else
#define SIEVE_WRAPS_MALLOC 0
#endif

namespace {

std::atomic<std::int64_t> allocationCount;
std::atomic<std::int64_t> heldBytes;
std::atomic<std::int64_t> mostHeldBytes;
std::atomic<std::size_t> largestAllowed = SIZE_MAX;

} // namespace

namespace support {

bool HeapWatch::isAvailable() { return SIEVE_WRAPS_MALLOC != 0; }

HeapWatch::HeapWatch(std::size_t largestBlock)
    : allocationsAtStart_(allocationCount), bytesAtStart_(heldBytes) {
    mostHeldBytes = bytesAtStart_;
    largestAllowed = largestBlock;
}

HeapWatch::~HeapWatch() { largestAllowed = SIZE_MAX; }

std::int64_t HeapWatch::allocations() const { return allocationCount - allocationsAtStart_; }

std::int64_t HeapWatch::peakBytes() const { return mostHeldBytes - bytesAtStart_; }

} // namespace support

#if SIEVE_WRAPS_MALLOC

namespace {

std::int64_t sizeOf(void* block) { return static_cast<std::int64_t>(malloc_usable_size(block)); }

void* counted(void* block) {
    ++allocationCount;
    const std::int64_t held = heldBytes += sizeOf(block);
    std::int64_t most = mostHeldBytes;
    while (held > most && !mostHeldBytes.compare_exchange_weak(most, held)) {
    }
    return block;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are the C library's.
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept {
    return size > largestAllowed ? nullptr : counted(__libc_malloc(size));
}

void* calloc(std::size_t count, std::size_t size) noexcept {
    return counted(__libc_calloc(count, size));
}

void* realloc(void* block, std::size_t size) noexcept {
    heldBytes -= sizeOf(block);
    return counted(__libc_realloc(block, size));
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
    return size > largestAllowed ? nullptr : counted(__libc_memalign(alignment, size));
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = memalign(alignment, size);
    return *block != nullptr ? 0 : ENOMEM;
}

void free(void* block) noexcept {
    heldBytes -= sizeOf(block);
    __libc_free(block);
}
}
// NOLINTEND(readability-identifier-naming)

#endif
