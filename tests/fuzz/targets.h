// What must hold for any input to each of our parsers.
#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

namespace sieve::testbed {

struct FuzzTarget {
    std::string_view name;
    /// Returns whether the parser accepted the input. Throws if a promise is broken.
    bool (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace sieve::testbed
