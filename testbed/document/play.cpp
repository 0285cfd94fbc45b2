// What makes a scene playable, and how its references stay true through edits.
#include "document/play.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using namespace std::string_view_literals;

constexpr std::array keyWords = {
    "left"sv, "right"sv, "up"sv, "down"sv, "space"sv, "a"sv, "b"sv, "c"sv, "d"sv, "e"sv,
    "f"sv,    "g"sv,     "h"sv,  "i"sv,    "j"sv,     "k"sv, "l"sv, "m"sv, "n"sv, "o"sv,
    "q"sv,    "s"sv,     "t"sv,  "u"sv,    "v"sv,     "w"sv, "x"sv, "y"sv, "z"sv};

/// The push and the shot stay with the first entry; further selectors get entries of their own.
void addRenamed(std::vector<KeyBinding>& keys, KeyBinding key, const Renaming& renaming) {
    if (!key.body.empty()) {
        key.body = renaming.body(key.body);
        if (key.body.empty())
            return;
    }
    if (!key.fire.empty())
        key.fire = renaming.emitter(key.fire);
    std::vector<std::string> selectors;
    if (!key.filter.selector.empty())
        selectors = renaming.selector(key.filter.selector);
    if (selectors.empty() && (key.velocity || !key.fire.empty())) {
        key.filter = {};
        keys.push_back(key);
    }
    for (const std::string& selector : selectors) {
        key.filter.selector = selector;
        keys.push_back(key);
        key = {.keys = key.keys,
               .body = key.body,
               .grounded = key.grounded,
               .filter = key.filter,
               .duration = key.duration,
               .cooldown = key.cooldown};
    }
}

} // namespace

std::span<const std::string_view> keyNames() { return keyWords; }

std::string describeCounter(const Counter& counter, int value) {
    return counter.goal > 0 ? fmt::format("{} {} / {}", counter.name, value, counter.goal)
                            : fmt::format("{} {}", counter.name, value);
}

KeySet Play::boundKeys() const {
    KeySet bound = 0;
    for (const KeyBinding& key : keys)
        bound |= key.keys;
    return bound;
}

Play renamed(const Play& play, const Renaming& renaming) {
    Play result{.counters = play.counters};
    for (const KeyBinding& key : play.keys)
        addRenamed(result.keys, key, renaming);
    for (const TouchRule& rule : play.touches)
        for (const std::string& a : renaming.selector(rule.a))
            for (const std::string& b : renaming.selector(rule.b))
                result.touches.push_back({a, b, rule.speed, rule.remove, rule.reset, rule.count});
    for (const WatchedRay& ray : play.rays)
        for (const std::string& fixture :
             ray.fixture.empty() ? std::vector<std::string>(1) : renaming.selector(ray.fixture))
            result.rays.emplace_back(ray).fixture = fixture;
    for (const SceneLabel& label : play.labels)
        if (const std::string body = label.body.empty() ? "" : renaming.body(label.body);
            body.empty() == label.body.empty())
            result.labels.emplace_back(label).body = body;
    return result;
}

std::optional<std::uint32_t> findEmitter(const Scene& scene, std::string_view name) {
    const std::optional<std::uint32_t> slot = scene.bodies.slotOf(name);
    return slot && scene.bodies[*slot].emitter ? slot : std::nullopt;
}

} // namespace sieve::testbed
