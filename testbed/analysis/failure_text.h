// What the testbed's own threads show when their work throws.
#pragma once

#include <exception>
#include <new>

namespace sieve::testbed {

inline const char* textOf(const std::exception& failure) {
    return dynamic_cast<const std::bad_alloc*>(&failure) ? "out of memory" : failure.what();
}

} // namespace sieve::testbed
