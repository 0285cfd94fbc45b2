// A hash that is the same on every machine.
#pragma once

#include <cstdint>

namespace sieve {

/// The finalizer of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t mixIn(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) + 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
    return hash ^ hash >> 31;
}

} // namespace sieve
