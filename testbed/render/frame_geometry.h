// Where the things of a frame are: for culling, framing and picking. Filters play no part.
#pragma once

#include "playback/frame.h"
#include "render/camera.h"

namespace sieve::testbed {

/// Calls visit(entry, body, pose) for each body that may reach into `area`.
template <class Visit> void forEachBodyIn(const Frame& frame, const Bounds& area, Visit visit) {
    for (std::uint32_t entry = 0; entry < frame.bodies.size(); ++entry) {
        const Pose& pose = frame.poses[entry];
        const Vec2 origin = pose.transform.position;
        if (overlaps(area, inflate({origin, origin}, pose.reach)) && frame.bodies[entry].parts) {
            visit(entry, frame.bodies[entry], pose);
        }
    }
}

inline constexpr Bounds everywhere{{-1e30f, -1e30f}, {1e30f, 1e30f}};

/// The box around a body, or around one of its fixtures.
Bounds boundsOf(const LiveBody& body, const Pose& pose, std::optional<std::uint32_t> fixture = {});
/// The box around every body and emitter, if there is any.
std::optional<Bounds> boundsOf(const Frame& frame);

/// What to frame to show everything: with a margin, and never so small that a lone shape fills it.
Bounds viewOfAll(const Frame& frame);
/// The box that the scene's own view asks to be framed. If it gives a scale instead, this aims the
/// camera and returns nothing.
std::optional<Bounds> takeSceneView(Camera& camera, const View& view, const Frame& frame);

/// Where a body is now. Without a body, the world's own axes; nothing if it is not in the world.
std::optional<Transform> transformOf(const Frame& frame, const std::optional<BodyRef>& body);

float distanceToSegment(Vec2 point, Vec2 a, Vec2 b);

/// The fixtures within `tolerance` of a point: those that hold it first, and smaller ones first.
std::vector<FixtureRef> fixturesAt(const Frame& frame, Vec2 point, float tolerance);
/// The fixtures whose middle lies in `area`, and which are no larger than twice it.
std::vector<FixtureRef> fixturesIn(const Frame& frame, const Bounds& area);

} // namespace sieve::testbed
