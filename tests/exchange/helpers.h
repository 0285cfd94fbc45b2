// What the tests of importing and exporting share.
#pragma once

#include "document/helpers/temp_folder.h"
#include "document/scene.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace sieve::testbed {

namespace fs = std::filesystem;

/// Empty if SIEVE_SAMPLES does not lead to it.
fs::path sample(const std::string& name);
inline constexpr const char* noSamples = "SIEVE_SAMPLES does not name a folder of sample files";

/// Opens a file as every command does, and checks that the result survives being saved.
Scene open(const fs::path& path);
/// The message with which opening fails, or "opened".
std::string refusal(const fs::path& path);

/// Throws if there is none of that name.
const Body& bodyNamed(const Scene& scene, std::string_view name);
std::vector<std::string> bodyNames(const Scene& scene);
/// "2/24": the category and the mask of a body's first fixture.
std::string bitsOf(const Scene& scene, std::string_view name);
std::string notesOf(const Scene& scene);

testing::AssertionResult holds(std::string_view text, std::string_view part);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// As Windows tools save it: with a byte-order mark and CRLF.
std::string windowsText(const std::string& text);

struct Place {
    Vec2 position;
    float angle = 0;
};
/// Where each body is after one second on our engine.
std::vector<Place> posesAfterASecond(const Scene& scene);

/// Names that try to get out of a comment, a string or an identifier.
const std::vector<std::string>& hostileNames();
inline constexpr int filtersInASetUp = 8;
/// Bodies f0, f1 and so on with distinct filters, on a few named bits from all 64, with groups,
/// sensors and static bodies.
Scene randomSetUp(std::uint64_t seed, Rule rule, int bitsUsed = 5);
/// Whether two of its bodies interact; empty if their body types, and not their filters, decide.
std::optional<bool> interact(const Scene& setUp, std::uint32_t a, std::uint32_t b);

} // namespace sieve::testbed
