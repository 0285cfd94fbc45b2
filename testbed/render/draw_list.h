// One picture as plain data, in window points with y down. It knows no graphics API: a renderer
// draws each layer's polygons, then its boxes, and the labels last.
#pragma once

#include "render/color.h"

#include <sieve/shapes.h>

#include <array>
#include <span>
#include <string>
#include <vector>

namespace sieve::testbed {

enum class Pattern : std::uint8_t { Plain, Hatched, Dotted };

/// How a figure is coloured. The shaders read it as it lies in memory.
struct Paint {
    float lineWidth = 0;
    std::array<Color, 3> fills{}; ///< The first `stripes` of them alternate.
    Color outline{};
    std::uint8_t stripes = 1;
    Pattern pattern = Pattern::Plain;
    bool dashed = false;
    bool spoke = false; ///< A radius along the x axis, to show how a circle turns.

    static Paint filled(Color color) { return {.fills = {color}}; }
    static Paint stroked(Color color, float width, bool dashes = false) {
        return {.lineWidth = width, .outline = color, .dashed = dashes};
    }
};

/// All points within `radius` of a rectangle. Circles, capsules and lines are such boxes too.
struct BoxFigure {
    Vec2 center{};
    Vec2 axis{1, 0};
    Vec2 halfSize{};
    float radius = 0;
    Paint paint{};
};

/// All points within `box.radius` of a convex outline, whose corners are local to `box` and lie
/// within it. An outline with fewer corners repeats its last.
struct PolygonFigure {
    BoxFigure box{};
    std::array<Vec2, ConvexPiece::capacity> corners{};
};

struct Label {
    Vec2 center{};
    std::string text{};
    Color color{};
};

/// For placing a label without a font: a little more than the average letter for each byte.
inline float roughWidthOf(const std::string& text) { return 6.4f * text.size(); }

struct DrawLayer {
    std::vector<PolygonFigure> polygons;
    std::vector<BoxFigure> boxes;

    void circle(Vec2 center, float radius, const Paint& paint);
    void capsule(Vec2 a, Vec2 b, float radius, const Paint& paint);
    void rectangle(const Bounds& box, const Paint& paint);
    /// `corners` are convex and at most ConvexPiece::capacity. Patterns follow `axis`.
    void polygon(std::span<const Vec2> corners, float radius, Vec2 axis, const Paint& paint);

    void line(Vec2 a, Vec2 b, Color color, float width, bool dashed = false);
    /// Two strokes that meet at `tip` and point along the unit vector `direction`.
    void chevron(Vec2 tip, Vec2 direction, float size, Color color, float width);
    void arrow(Vec2 from, Vec2 to, Color color, float width);
    void cross(Vec2 center, float size, Color color, float width);
};

struct DrawList {
    DrawLayer backdrop; ///< The grid, and ghosts of an earlier run.
    DrawLayer shapes;
    DrawLayer overlay; ///< Joints, contacts, the selection and whatever a tool shows.
    std::vector<Label> labels;

    /// Empties the list, and keeps the memory that another picture like this one would need.
    void clear();
};

/// `vector` at length 1, or the x axis if it has no direction.
Vec2 directionOf(Vec2 vector);

} // namespace sieve::testbed
