// The seeded scenes that the testbed is timed on. Each body stands by itself, as editors save them.
#pragma once

#include "document/scene.h"

#include <filesystem>

namespace sieve::testbed::timing {

enum class Level : std::uint8_t {
    Game,        ///< Rooms of platforms, enemies, pickups and shots, on twelve layers.
    ManyFilters, ///< The same, with random further bits on every fixture.
    Heap,        ///< Dynamic bodies on one spot.
    SensorHeap,  ///< Sensors on one spot.
    GhostHeap,   ///< Dynamic bodies on one spot, which their masks keep from colliding.
};

inline constexpr std::array<std::string_view, 5> levelNames = {"game", "many-filters", "heap",
                                                               "sensor-heap", "ghost-heap"};

/// Its first two bodies are "player" and "enemy".
Scene makeLevel(Level level, int bodies, std::uint64_t seed);

/// Writes the scene into `folder` as level.json, and as other tools would: rube.json, godot/ and
/// unity/.
void writeLevelFiles(const Scene& scene, const std::filesystem::path& folder);

} // namespace sieve::testbed::timing
