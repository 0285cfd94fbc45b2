// The keys of a scene file that are not plain fields: those that hold objects, or name other things
// in the scene. The readers accept exactly these and the fields, and the schema is made from both.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace sieve::testbed {

struct OtherKey {
    std::string_view key;
    std::string_view holds; ///< A definition in the schema; with "[]" after it, a list of those.
    std::string_view help;
    std::string_view fallback{}; ///< As JSON: what leaving it out means, if a value means the same.
    bool required = false;
};
using Keys = std::span<const OtherKey>;

template <std::size_t First, std::size_t Second>
constexpr auto operator+(const std::array<OtherKey, First>& first,
                         const std::array<OtherKey, Second>& second) {
    std::array<OtherKey, First + Second> both{};
    std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), both.begin()));
    return both;
}

namespace keys {

constexpr OtherKey must(std::string_view key, std::string_view holds, std::string_view help) {
    return {key, holds, help, {}, true};
}

constexpr OtherKey list(std::string_view key, std::string_view holds, std::string_view help) {
    return {key, holds, help, "[]"};
}

inline constexpr std::array play = {
    list("keys", "keyBinding[]", "What the keyboard does"),
    list("touches", "touchRule[]", "What happens when two fixtures begin to touch"),
    list("counters", "counter[]", "Scores, shown at the top of the scene"),
    list("rays", "ray[]", "Rays that are cast after every step"),
    list("labels", "label[]", "Text in the scene")};

inline constexpr std::array scene =
    std::array{OtherKey{"$schema", "text", "Where an editor finds this schema", "\"\""},
               must("version", "version", "The version of the file format"),
               OtherKey{"world", "world", "Gravity, the step and the rule", "{}"},
               OtherKey{"view", "view", "How the scene is first shown", "{}"},
               OtherKey{"layers", "layers", "A name for each bit, as in {\"floor\": 0}", "{}"},
               OtherKey{"colors", "colors", "For layers, as in {\"floor\": \"#8A94A6\"}", "{}"},
               must("bodies", "body[]", "The bodies, and the templates of grids and emitters"),
               list("joints", "joint[]", "The joints"),
               list("timeline", "entry[]", "Changes that are made as the scene runs"),
               list("expect", "expectation[]", "Verdicts for sieve2d check to test"),
               list("silence", "silence[]", "Lint findings that are intended"),
               list("importNotes", "text[]", "What an import could not carry over")} +
    play;

inline constexpr std::array body = {
    OtherKey{"name", "text", "Unique; without it, after its place in the list, as in body3"},
    list("fixtures", "fixture[]", "Its shapes, each with a material and a filter"),
    list("overrides", "override[]", "Copies that differ from the template")};

inline constexpr std::array fixture = {
    OtherKey{"name", "text", "For selectors such as car/wheel", "\"\""},
    must("shape", "shape", "Its outline")};

inline constexpr std::array shape = {must("type", "shapeType", "The kind of shape")};

inline constexpr std::array override = {
    must("copy", "index", "The copy's number, from 0"),
    OtherKey{"removed", "flag", "Leaves this copy out", "false"},
    list("fixtures", "fixtureOverride[]", "What differs in each fixture, by place")};

inline constexpr std::array fixtureOverride = {
    OtherKey{"shape", "shape", "In place of the template's"}};

inline constexpr std::array anyJoint = {
    must("type", "jointType", "The kind of joint"),
    OtherKey{"name", "text", "Unique; without it, after its place in the list, as in joint3"}};

inline constexpr std::array joint =
    anyJoint + std::array{OtherKey{"bodyA", "text", "A body or one copy; without it, the world"},
                          must("bodyB", "text", "A body, or one copy in a grid")};

inline constexpr std::array gear =
    anyJoint + std::array{must("jointA", "text", "The name of a revolute or prismatic joint"),
                          must("jointB", "text", "The name of another")};

inline constexpr std::array pair = {must("a", "selector", "The fixtures on one side"),
                                    must("b", "selector", "The fixtures on the other side")};

inline constexpr std::array expectation =
    pair +
    std::array{must("verdict", "verdict", "What must hold for every pair"),
               OtherKey{"pinned", "flag", "Leaves out pairs that no filter decides", "false"}};

inline constexpr std::array silence = {
    must("code", "lintCode", "The kind of finding"),
    OtherKey{"fixture", "selector", "Where it is intended; without it, everywhere"}};

inline constexpr std::array filterChange = {
    OtherKey{"categoryBits", "bits", "The new \"I am\""},
    OtherKey{"categoryOn", "bits", "Bits to add to the category", "\"none\""},
    OtherKey{"categoryOff", "bits", "Bits to take from the category", "\"none\""},
    OtherKey{"maskBits", "bits", "The new \"I hit\""},
    OtherKey{"maskOn", "bits", "Bits to add to the mask", "\"none\""},
    OtherKey{"maskOff", "bits", "Bits to take from the mask", "\"none\""},
    OtherKey{"groupIndex", "groupIndex", "The new group"}};

inline constexpr std::array keyBinding =
    std::array{must("key", "keyNames", "The key, or a list of keys"),
               OtherKey{"fixture", "selector", "Its filter changes while the entry acts"}} +
    filterChange;

inline constexpr std::array ray = {
    OtherKey{"fixture", "selector", "Each fixture carries the ray; without it, the world does"},
    OtherKey{"maskBits", "bits", "What stops it; without it, the carrier's mask, or all bits"}};

// A timeline entry has a step, one key that says what it does, and what goes with that.

inline constexpr OtherKey step = must("step", "step", "It applies just before this step, from 1");

inline constexpr std::array filterEntry =
    std::array{step, must("fixture", "selectors", "Changes these fixtures' filters")} +
    filterChange;

inline constexpr std::array actions = {
    OtherKey{"addBody", "body", "Adds a body, which needs a name"},
    OtherKey{"body", "text", "Changes the body of this name, which keeps its motion"},
    OtherKey{"removeBody", "text", "Removes the body of this name"},
    OtherKey{"addJoint", "joint", "Adds a joint, which needs a name"},
    OtherKey{"joint", "text", "Changes the joint of this name"},
    OtherKey{"removeJoint", "text", "Removes the joint of this name"},
    OtherKey{"world", "worldChange", "Changes the settings given"},
    OtherKey{"drag", "text", "Pulls this body, as the mouse does, until a release"},
    OtherKey{"release", "true", "Ends a drag"},
    OtherKey{"teleport", "text", "Puts this body somewhere, at rest"},
    OtherKey{"launch", "text", "Releases this emitter's launcher"},
    OtherKey{"keyDown", "keyName", "Presses a key"},
    OtherKey{"keyUp", "keyName", "Lets a key go"},
    OtherKey{"play", "play", "Replaces keys, touches, counters, rays and labels"}};

/// Goes with the actions "body" and "joint", and holds the object of that name.
constexpr OtherKey becomes(const OtherKey& action) {
    return must("becomes", action.key, "All of it, as it is to be");
}

} // namespace keys
} // namespace sieve::testbed
