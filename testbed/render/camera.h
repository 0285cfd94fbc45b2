// Maps the world, in metres, to the part of the window that shows it, in points with y down.
#pragma once

#include <sieve/math.h>

namespace sieve::testbed {

struct Camera {
    Vec2 center{};
    float pixelsPerMeter = 30;
    bool yDown = false;
    Bounds viewport{{0, 0}, {1, 1}}; ///< The part of the window that no panel covers.

    /// A direction in the world as one on the screen, and the other way round. Keeps its length.
    [[nodiscard]] Vec2 orient(Vec2 direction) const {
        return {direction.x, yDown ? direction.y : -direction.y};
    }
    [[nodiscard]] Vec2 toScreen(Vec2 point) const {
        return middleOf(viewport) + pixelsPerMeter * orient(point - center);
    }
    [[nodiscard]] Bounds boxOnScreen(const Bounds& box) const {
        return boundsAround(toScreen(box.lower), toScreen(box.upper));
    }
    [[nodiscard]] Vec2 toWorld(Vec2 pixel) const {
        return center + (1 / pixelsPerMeter) * orient(pixel - middleOf(viewport));
    }
    [[nodiscard]] Bounds visibleBounds() const {
        return boundsAround(toWorld(viewport.lower), toWorld(viewport.upper));
    }

    /// Moves the picture by `pixels`.
    void pan(Vec2 pixels);
    /// Magnifies the picture, keeping the point under `pixel` where it is.
    void zoomAt(Vec2 pixel, float factor);
    /// Shows all of `box`, as large as the viewport allows.
    void frame(const Bounds& box);

    static Vec2 middleOf(const Bounds& box) { return 0.5f * (box.lower + box.upper); }
    static Bounds boundsAround(Vec2 a, Vec2 b) { return unite({a, a}, {b, b}); }
};

} // namespace sieve::testbed
