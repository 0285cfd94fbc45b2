// A scene's keys, touches, counters, rays and labels as JSON.
#pragma once

#include "document/fields.h"
#include "document/json_writer.h"
#include "document/play.h"

namespace sieve::testbed {

// The keys whose values need no scene to be read.
Fields fieldsOf(KeyBinding& key);
Fields fieldsOf(TouchRule& rule);
Fields fieldsOf(Counter& counter);
Fields fieldsOf(WatchedRay& ray);
Fields fieldsOf(SceneLabel& label);

/// Reads those five members of an object, and leaves its others to the caller.
std::shared_ptr<const Play> readPlay(Json object, const Scene& scene);

struct PlayList {
    std::string_view key;
    std::vector<std::string> items;
};

/// Leaves out what names something that is gone, so that a saved file always opens.
std::array<PlayList, 5> writePlay(const Play& play, const Scene& scene);

/// The slot of the emitter that a value names.
std::uint32_t readEmitter(Json name, const Scene& scene);

} // namespace sieve::testbed
