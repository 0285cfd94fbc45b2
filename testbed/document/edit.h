// The one type for every change: panels, undo, fixes, history and a scene's timeline all use it.
#pragma once

#include "document/scene.h"

#include <span>
#include <variant>

namespace sieve::testbed {

/// Clears some bits, then sets some, so that fixtures with different values can share an edit.
struct BitsChange {
    std::uint64_t clear = 0;
    std::uint64_t set = 0;

    static constexpr BitsChange to(std::uint64_t value) { return {~value, value}; }
    static constexpr BitsChange turn(std::uint64_t bits, bool on) {
        return on ? BitsChange{0, bits} : BitsChange{bits, 0};
    }
    [[nodiscard]] constexpr std::uint64_t operator()(std::uint64_t bits) const {
        return (bits & ~clear) | set;
    }
    [[nodiscard]] constexpr bool empty() const { return (clear | set) == 0; }
    friend bool operator==(BitsChange, BitsChange) = default;
};

/// Changes filters. A template's fixture changes in every copy; one copy's gets an override.
struct SetFilter {
    std::vector<FixtureRef> fixtures{};
    std::string selector{}; ///< If not empty, used in place of `fixtures`.
    BitsChange category{};
    BitsChange mask{};
    std::optional<std::int32_t> group{};

    [[nodiscard]] constexpr Filter operator()(const Filter& filter) const {
        return {category(filter.categoryBits), mask(filter.maskBits),
                group.value_or(filter.groupIndex)};
    }
};

/// Fills, replaces or (with null) empties a slot. A running body takes on only the fields that
/// change, so it keeps its motion.
struct PutBody {
    std::uint32_t slot = 0;
    std::shared_ptr<const Body> body{};
};

struct PutJoint {
    std::uint32_t slot = 0;
    std::shared_ptr<const Joint> joint{};
};

struct SetWorld {
    WorldSettings world{};
};

struct SetHeader {
    std::shared_ptr<const Header> header{};
};

struct SetTimeline {
    std::shared_ptr<const Timeline> timeline{};
};

struct SetExpectations {
    std::shared_ptr<const Expectations> expectations{};
};

struct SetPlay {
    std::shared_ptr<const Play> play{};
};

// Inputs act on the running world and leave the scene as it is.

/// Pulls a point of a dynamic body towards `target` until the next Drag or Release.
struct Drag {
    BodyRef body{};
    Vec2 anchor{}; ///< Local to the body.
    Vec2 target{};
};

struct Release {};

/// Puts a running body somewhere, at rest.
struct Teleport {
    BodyRef body{};
    Vec2 position{};
    float angle = 0;
};

/// Releases an emitter's launcher from `pull`, which is an offset from the emitter.
struct Launch {
    std::uint32_t slot = 0;
    Vec2 pull{};
};

struct KeyInput {
    std::size_t key = 0; ///< In keyNames().
    bool down = false;
};

using Change = std::variant<SetFilter, PutBody, PutJoint, SetWorld, SetHeader, SetTimeline,
                            SetExpectations, SetPlay, Drag, Release, Teleport, Launch, KeyInput>;

/// Changes that are made, and undone, as one. editing.h makes those that have to keep joints,
/// timeline and expectations in step.
struct Edit {
    std::string label{}; ///< For "Undo ..." and the history's marks.
    std::vector<Change> changes{};
};

struct TimelineEntry {
    int step = 1; ///< Applied just before this step, counted from 1.
    Change change{};
    int line = 0;
};

bool isInput(const Change& change);

/// The entries in the order in which they take effect: by step, then as in the file.
std::vector<const TimelineEntry*> inOrder(const Timeline& timeline);

/// The fixtures of this scene that a change names, sorted. Every copy in a grid, listed one by one,
/// comes back as the template.
std::vector<FixtureRef> targetsOf(const Scene& scene, const SetFilter& change);

/// Makes a filter change to fixtures that targetsOf() gave.
void setFilters(Scene& scene, const SetFilter& change, std::span<const FixtureRef> targets);

/// Stores one copy's parts, or drops its override if they are what the template would give it.
void setOverride(Body& body, std::uint32_t copy, Parts parts);

/// Makes one change, unchecked. Fixtures that are gone are skipped.
void applyChange(Scene& scene, const Change& change);

/// Makes an edit and returns the one that undoes it exactly. If the result would not be a valid
/// scene, throws InputError and changes nothing.
Edit applyEdit(Scene& scene, const Edit& edit);

} // namespace sieve::testbed
