// Counts what every thread and library of this process takes from the heap.
#pragma once

#include <cstddef>
#include <cstdint>

namespace support {

/// Reports what has happened since it was made. Only one may be in use at a time.
class HeapWatch {
public:
    /// Needs the GNU C library, and no sanitizer, which would replace malloc itself.
    static bool isAvailable();

    /// While it lasts, a request for a block of more than `largestBlock` bytes fails.
    explicit HeapWatch(std::size_t largestBlock = SIZE_MAX);
    HeapWatch(const HeapWatch&) = delete;
    HeapWatch& operator=(const HeapWatch&) = delete;
    ~HeapWatch();

    [[nodiscard]] std::int64_t allocations() const;
    /// The most that was held at once, beyond what was held at the start.
    [[nodiscard]] std::int64_t peakBytes() const;

private:
    std::int64_t allocationsAtStart_;
    std::int64_t bytesAtStart_;
};

} // namespace support
