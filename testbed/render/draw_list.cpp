// Turns everyday figures into the two that renderers know.
#include "render/draw_list.h"

#include <algorithm>

namespace sieve::testbed {
namespace {

template <class Figure> void emptyForReuse(std::vector<Figure>& figures) {
    constexpr std::size_t alwaysKept = 1024;
    if (figures.capacity() > std::max(alwaysKept, 4 * figures.size())) {
        figures = std::vector<Figure>();
    }
    figures.clear();
}

} // namespace

Vec2 directionOf(Vec2 vector) {
    const float size = length(vector);
    return size > 1e-6f ? (1 / size) * vector : Vec2{1, 0};
}

void DrawLayer::circle(Vec2 center, float radius, const Paint& paint) {
    boxes.push_back({.center = center, .radius = radius, .paint = paint});
}

void DrawLayer::capsule(Vec2 a, Vec2 b, float radius, const Paint& paint) {
    boxes.push_back({0.5f * (a + b), directionOf(b - a), {0.5f * length(b - a), 0}, radius, paint});
}

void DrawLayer::rectangle(const Bounds& box, const Paint& paint) {
    const Vec2 halfSize = 0.5f * (box.upper - box.lower);
    boxes.push_back({.center = box.lower + halfSize, .halfSize = halfSize, .paint = paint});
}

void DrawLayer::polygon(std::span<const Vec2> corners, float radius, Vec2 axis,
                        const Paint& paint) {
    const Rotation turn{axis.x, axis.y};
    PolygonFigure figure;
    Bounds box;
    for (std::size_t i = 0; i < figure.corners.size(); ++i) {
        const Vec2 corner = unrotate(turn, corners[std::min(i, corners.size() - 1)] - corners[0]);
        figure.corners[i] = corner;
        box = unite(box, {corner, corner});
    }
    const Vec2 middle = 0.5f * (box.lower + box.upper);
    for (Vec2& corner : figure.corners) {
        corner = corner - middle;
    }
    figure.box = {corners[0] + rotate(turn, middle), axis, box.upper - middle, radius, paint};
    polygons.push_back(figure);
}

void DrawLayer::line(Vec2 a, Vec2 b, Color color, float width, bool dashed) {
    capsule(a, b, 0, Paint::stroked(color, width, dashed));
}

void DrawLayer::chevron(Vec2 tip, Vec2 direction, float size, Color color, float width) {
    const Vec2 back = tip - size * direction;
    const Vec2 spread = (0.7f * size) * leftOf(direction);
    line(back + spread, tip, color, width);
    line(back - spread, tip, color, width);
}

void DrawLayer::arrow(Vec2 from, Vec2 to, Color color, float width) {
    line(from, to, color, width);
    chevron(to, directionOf(to - from), std::min(6.0f, 0.4f * length(to - from)), color, width);
}

void DrawLayer::cross(Vec2 center, float size, Color color, float width) {
    for (const Vec2 arm : {Vec2{size, size}, Vec2{size, -size}}) {
        line(center - arm, center + arm, color, width);
    }
}

void DrawList::clear() {
    for (DrawLayer* layer : {&backdrop, &shapes, &overlay}) {
        emptyForReuse(layer->polygons);
        emptyForReuse(layer->boxes);
    }
    labels.clear();
}

} // namespace sieve::testbed
