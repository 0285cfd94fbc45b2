// Boxes around the things of a frame, and distances to them.
#include "render/frame_geometry.h"

#include "render/camera.h"

#include <tuple>

namespace sieve::testbed {
namespace {

/// 0 inside the piece.
float distanceTo(const ConvexPiece& piece, Vec2 point) {
    float nearest = length(point - piece.points[0]);
    bool inside = piece.count > 2;
    for (int i = 0; i < piece.count; ++i) {
        const Vec2 from = piece.points[i];
        const Vec2 to = piece.points[(i + 1) % piece.count];
        nearest = std::min(nearest, distanceToSegment(point, from, to));
        inside = inside && cross(to - from, point - from) >= 0;
    }
    return inside ? 0 : std::max(0.0f, nearest - piece.radius);
}

void grow(std::optional<Bounds>& box, const Bounds& more) { box = box ? unite(*box, more) : more; }

float diagonalOf(const Bounds& box) { return length(box.upper - box.lower); }

} // namespace

Bounds boundsOf(const LiveBody& body, const Pose& pose, std::optional<std::uint32_t> fixture) {
    const auto& pieces = body.outline->pieces;
    const auto isEarlier = [&](const Outline::Piece& piece) { return piece.fixture < fixture; };
    std::optional<Bounds> box;
    for (auto piece = std::partition_point(pieces.begin(), pieces.end(), isEarlier);
         piece != pieces.end() && (!fixture || piece->fixture == fixture); ++piece) {
        grow(box, boundsOf(piece->convex, pose.transform));
    }
    return box.value_or(Bounds{pose.transform.position, pose.transform.position});
}

std::optional<Bounds> boundsOf(const Frame& frame) {
    std::optional<Bounds> box;
    forEachBodyIn(frame, everywhere, [&](std::uint32_t, const LiveBody& body, const Pose& pose) {
        grow(box, boundsOf(body, pose));
    });
    for (const std::uint32_t slot : frame.emitters) {
        const Vec2 position = frame.scene->bodies[slot].def.position;
        grow(box, {position, position});
    }
    return box;
}

Bounds viewOfAll(const Frame& frame) {
    constexpr Bounds emptySceneView{{-8, -2}, {8, 9}};
    const auto box = boundsOf(frame);
    return box ? inflate(*box, std::max(0.5f, 0.05f * length(box->upper - box->lower)))
               : emptySceneView;
}

std::optional<Bounds> takeSceneView(Camera& camera, const View& view, const Frame& frame) {
    const Bounds all = viewOfAll(frame);
    const Vec2 center = view.center.value_or(Camera::middleOf(all));
    if (view.size) {
        return Bounds{center - 0.5f * *view.size, center + 0.5f * *view.size};
    }
    if (view.pixelsPerMeter) {
        camera.center = center;
        camera.pixelsPerMeter = *view.pixelsPerMeter;
        return {};
    }
    return unite(all, {2 * center - all.upper, 2 * center - all.lower});
}

std::optional<Transform> transformOf(const Frame& frame, const std::optional<BodyRef>& body) {
    if (!body) {
        return Transform{};
    }
    const auto entry = frame.find(*body);
    return entry ? std::optional(frame.poses[*entry].transform) : std::nullopt;
}

float distanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 edge = b - a;
    const float share = dot(point - a, edge) / std::max(dot(edge, edge), 1e-12f);
    return length(point - a - std::clamp(share, 0.0f, 1.0f) * edge);
}

std::vector<FixtureRef> fixturesAt(const Frame& frame, Vec2 point, float tolerance) {
    std::vector<std::tuple<bool, float, FixtureRef>> found;
    const auto visit = [&](std::uint32_t, const LiveBody& body, const Pose& pose) {
        const Vec2 local = toLocal(pose.transform, point);
        for (const Outline::Piece& piece : body.outline->pieces) {
            const FixtureRef fixture{body.ref, piece.fixture};
            const float distance = distanceTo(piece.convex, local);
            const bool isNew = found.empty() || std::get<FixtureRef>(found.back()) != fixture;
            if (distance <= tolerance && isNew) {
                // A line has no inside, so it counts as holding whatever is near it.
                const bool isLine = piece.convex.count == 2 && piece.convex.radius == 0;
                found.emplace_back(distance > 0 && !isLine,
                                   diagonalOf(boundsOf(body, pose, piece.fixture)), fixture);
            }
        }
    };
    forEachBodyIn(frame, inflate({point, point}, tolerance), visit);
    std::sort(found.begin(), found.end());

    std::vector<FixtureRef> fixtures;
    fixtures.reserve(found.size());
    for (const auto& candidate : found) {
        fixtures.push_back(std::get<FixtureRef>(candidate));
    }
    return fixtures;
}

std::vector<FixtureRef> fixturesIn(const Frame& frame, const Bounds& area) {
    std::vector<FixtureRef> fixtures;
    forEachBodyIn(frame, area, [&](std::uint32_t, const LiveBody& body, const Pose& pose) {
        for (std::uint32_t i = 0; i < body.parts->fixtures.size(); ++i) {
            const Bounds box = boundsOf(body, pose, i);
            const Vec2 middle = Camera::middleOf(box);
            if (overlaps(area, {middle, middle}) && diagonalOf(box) <= 2 * diagonalOf(area)) {
                fixtures.push_back({body.ref, i});
            }
        }
    });
    std::sort(fixtures.begin(), fixtures.end());
    return fixtures;
}

} // namespace sieve::testbed
