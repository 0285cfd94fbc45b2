// One moment of a running scene, for drawing. A frame never changes once it is published, and it
// shares with the one before it whatever did not move.
#pragma once

#include "playback/logs.h"
#include "playback/probe.h"

#include <sieve/results.h>

namespace sieve::testbed {

/// A body's convex pieces, in its own coordinates. Copies of a template share one, and it lasts
/// until a shape changes, so its address can key a cache.
struct Outline {
    struct Piece {
        ConvexPiece convex;
        std::uint32_t fixture = 0; ///< In Parts::fixtures; pieces come in that order.
    };
    std::vector<Piece> pieces;
    float reach = 0; ///< No point is further than this from the body's origin.
};

/// What changes about a body only when it is edited.
struct LiveBody {
    BodyRef ref{};                      ///< Never a template: one of its copies.
    std::shared_ptr<const Parts> parts; ///< Type, filters and so on. Null marks an unused entry.
    std::shared_ptr<const Outline> outline;
    MassData mass{};
};

struct Pose {
    Transform transform{};
    Vec2 linearVelocity{};
    float angularVelocity = 0;
    float reach = 0; ///< The outline's, again, so that culling need not look any further.
    bool awake = false;
};

/// What a frame holds only on request, because it costs time in every step.
struct FrameOptions {
    bool contacts = false;
    bool islands = false;
    bool events = false;
    bool misses = false;
    std::optional<LayerPair> pauseOnMiss{}; ///< With `misses`.

    friend bool operator==(const FrameOptions&, const FrameOptions&) = default;
};

struct LiveContact {
    FixtureRef a{};
    FixtureRef b{};
    Contact contact{};
};

/// The pull of the mouse, in world points.
struct DragLine {
    Vec2 from{};
    Vec2 to{};
};

/// One ray of a WatchedRay, in world points.
struct RayLine {
    std::uint32_t entry = 0; ///< In Play::rays.
    bool isMiddle = false;   ///< Of its fan.
    Vec2 from{};
    Vec2 to{}; ///< Where it stops.
    std::optional<FixtureRef> carrier{};
    std::optional<FixtureRef> hit{};
};

struct Ghost;

struct Frame {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// The entries in `bodies` of one slot's copies, from copy `first` on; `none` where one is
    /// gone.
    struct Copies {
        std::uint32_t first = 0;
        std::vector<std::uint32_t> entries;
    };

    int run = 0;                    ///< Goes up with each load and restart.
    int step = 0;                   ///< Steps taken so far.
    std::uint64_t commandsDone = 0; ///< How many of the player's commands it reflects.
    /// The scene with the edits and the timeline up to this step. A new pointer when it changes.
    ScenePtr scene;

    SharedList<LiveBody> bodies;         ///< In no particular order, and with unused entries.
    SharedList<Pose> poses;              ///< One for each entry of `bodies`.
    SharedList<Copies> copies;           ///< One for each slot of the scene's bodies.
    std::vector<std::uint32_t> emitters; ///< The slots that hold one.
    std::optional<DragLine> drag;
    std::vector<int> counters; ///< One for each of Play::counters.
    std::vector<RayLine> rays;

    std::vector<LiveContact> contacts; ///< With FrameOptions::contacts. Of a vast number, a sample.
    std::vector<std::uint32_t> islands; ///< With FrameOptions::islands: each entry's, or `none`.

    std::optional<ProbeResult> probe;

    // The run as a whole: after a rewind, these reach past `step`.
    int lastStep = 0;               ///< The furthest that a seek can go.
    SharedList<std::uint8_t> marks; ///< By step; see Mark. May be shorter than the run.
    EventLog events;
    std::shared_ptr<const MissLog> misses; ///< Never null. A new pointer when it changes.
    std::optional<Miss> pausedOn;          ///< The miss that has just paused the run.
    bool swamped = false;                  ///< It has just paused; see PlayerOptions::longestStep.
    std::shared_ptr<const Ghost> ghost;    ///< After an edit in the past.
    std::size_t historyBytes = 0;

    Profile profile; ///< Of the last step.
    Counts counts;
    std::string simd;
    std::string error; ///< Why the simulation cannot go on; usually empty.

    /// The entry of a body that is in the world now; for a template, that of its oldest copy.
    [[nodiscard]] std::optional<std::uint32_t> find(BodyRef body) const;
};

/// The run that an edit in the past has replaced, to compare with.
struct Ghost {
    struct Trail {
        BodyRef body{};
        std::vector<Vec2> points; ///< Its path in the earlier run, from where the two part.
    };
    Frame frame;                          ///< The earlier run at the same step, or at its end.
    std::vector<std::uint32_t> differing; ///< Entries of `frame` that are not where they are now.
    std::vector<Trail> trails;            ///< Of the first few dozen bodies to differ.
    int branchStep = 0;
    std::optional<int> firstDifference; ///< The first step after which the two runs differ.
};

using FramePtr = std::shared_ptr<const Frame>;

} // namespace sieve::testbed
