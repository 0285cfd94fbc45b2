// What the left mouse button does in the scene. One tool is in use at a time.
#pragma once

#include "render/painter.h"
#include "tools/context.h"

namespace sieve::testbed {

/// The left button over the scene, in one frame.
struct Pointer {
    Vec2 at{};        ///< In the world.
    Vec2 pressedAt{}; ///< Where the button last went down.
    bool hovering = false;
    bool pressed = false;  ///< It went down in this frame.
    bool dragging = false; ///< It has moved since then; still true in the frame of its release.
    bool released = false;
    bool shift = false;
    bool control = false;
    bool alt = false;

    [[nodiscard]] bool clicked() const { return released && !dragging; }
};

class Tool {
public:
    virtual ~Tool() = default;

    /// Acts on the pointer, and paints what is under way.
    virtual void update(Context& context, const Pointer& pointer, const Easel& easel) = 0;
    /// One line on how to use it.
    [[nodiscard]] virtual std::string hint(const Context& context) const = 0;
    /// Gives up what is under way. False if nothing was.
    virtual bool cancel(Context& /*context*/) { return false; }
    /// Completes what is under way.
    virtual void confirm(Context& /*context*/) {}
};

/// How near a click must be to a shape, in metres.
inline float pickDistance(const Camera& camera) { return 5 / camera.pixelsPerMeter; }

/// Without the digits that are finer than a pixel, so that saved files stay readable.
float tidy(float meters, const Camera& camera);
Vec2 tidy(Vec2 point, const Camera& camera);
/// Tidy, and on the nearest crossing of the grid if snapping is on.
Vec2 snapped(const Context& context, Vec2 point);

} // namespace sieve::testbed
