// The scene format as a JSON Schema, for text editors.
#pragma once

#include <string>

namespace sieve::testbed {

/// Draft-07. It checks each object alone; whether names and selectors lead anywhere, and whether
/// points make a shape, only the loader knows.
std::string sceneSchema();

} // namespace sieve::testbed
