// The shapes that a fixture can have, in its body's local coordinates.
#pragma once

#include <sieve/math.h>

#include <array>
#include <cstddef>
#include <span>
#include <variant>
#include <vector>

namespace sieve {

/// Shapes this close count as touching, so the solver sees a contact just before it lands.
inline constexpr float contactMargin = 0.02f;
/// Points of one shape that are closer than this count as one point.
inline constexpr float minimumEdgeLength = 0.0005f;
/// The largest coordinate or size that the engine accepts.
inline constexpr float maximumCoordinate = 1.0e6f;
/// The most points in one Polygon.
inline constexpr std::size_t maximumPolygonPoints = 2048;

/// The nearest point that the engine accepts. A step keeps every body's position there.
constexpr Vec2 keptInWorld(Vec2 point) {
    return {std::clamp(point.x, -maximumCoordinate, maximumCoordinate),
            std::clamp(point.y, -maximumCoordinate, maximumCoordinate)};
}

struct Circle {
    float radius = 0.5f;
    Vec2 center{};
};

/// A rectangle. `radius` rounds it and makes it that much larger on every side.
struct Box {
    float halfWidth = 0.5f;
    float halfHeight = 0.5f;
    Vec2 center{};
    float angle = 0;
    float radius = 0;
};

/// Any outline that does not cross itself, in either winding. A concave or many-sided one is split
/// into convex pieces and still acts as one fixture. `radius` rounds it outwards.
struct Polygon {
    std::vector<Vec2> points{};
    float radius = 0;
};

struct Capsule {
    Vec2 a{};
    Vec2 b{};
    float radius = 0.5f;
};

/// A line with no thickness and no mass, solid from both sides.
struct Segment {
    Vec2 a{};
    Vec2 b{};
};

/// Joined segments with no bumps at the seams, and no mass. Two chains never collide.
struct Chain {
    std::vector<Vec2> points{};
    bool loop = false;
    /// Solid only on the right of the direction of travel (with y up), as in Box2D: the outside of
    /// a counter-clockwise loop, or the top of ground drawn from right to left.
    bool oneSided = false;
};

using Shape = std::variant<Circle, Box, Polygon, Capsule, Segment, Chain>;

/// All points within `radius` of a convex, counter-clockwise outline. One point is a circle; two
/// are a capsule or a segment. The engine turns every shape into these.
struct ConvexPiece {
    static constexpr int capacity = 8;
    std::array<Vec2, capacity> points{};
    int count = 0;
    float radius = 0;

    [[nodiscard]] std::span<const Vec2> outline() const {
        return {points.data(), static_cast<std::size_t>(count)};
    }
};

struct MassData {
    float mass = 0;
    Vec2 center{};     ///< In the body's local coordinates.
    float inertia = 0; ///< About `center`.
};

/// The convex pieces that make up a shape. Throws Error, naming the cause, if it is degenerate.
std::vector<ConvexPiece> piecesOf(const Shape& shape);

/// The mass of a shape at a density in kg/m². Throws Error if the shape is degenerate.
MassData massOf(const Shape& shape, float density);

/// The box around a piece that is placed at `frame`.
Bounds boundsOf(const ConvexPiece& piece, Transform frame);

} // namespace sieve
