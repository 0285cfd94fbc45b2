// The fixtures. Colour tells the category; pattern and outline tell everything else, so that
// static, sleeping and sensor shapes can be told apart without colour.
#include "render/frame_geometry.h"
#include "render/painter.h"
#include "render/palette.h"

#include <numbers>
#include <utility>

namespace sieve::testbed {
namespace {

constexpr float smallestRadius = 1.2f; ///< In points, so that nothing vanishes when zoomed out.
constexpr float smallestDetailed = 4;  ///< Below this half size, patterns would be noise.
constexpr float markPitch = 14;        ///< Between the marks along a solid side.
constexpr float conveyorPitch = 28;    ///< Between a conveyor's chevrons.

/// Takes a body's local points to the screen in one multiplication.
struct Projection {
    Vec2 origin;
    Vec2 xAxis;
    Vec2 yAxis;

    Projection(const Camera& camera, const Transform& transform)
        : origin(camera.toScreen(transform.position)),
          xAxis(camera.pixelsPerMeter * camera.orient(rotate(transform.rotation, {1, 0}))),
          yAxis(camera.pixelsPerMeter * camera.orient(rotate(transform.rotation, {0, 1}))) {}

    [[nodiscard]] Vec2 direction(Vec2 local) const { return local.x * xAxis + local.y * yAxis; }
    Vec2 operator()(Vec2 local) const { return origin + direction(local); }
};

bool isRectangle(const ConvexPiece& piece) {
    const auto& p = piece.points;
    const Vec2 side = p[1] - p[0];
    const Vec2 skew = p[2] - p[3] - side;
    const Vec2 across = p[3] - p[0];
    return piece.count == 4 && dot(skew, skew) < 1e-8f * dot(side, side) &&
           dot(side, across) * dot(side, across) < 1e-8f * dot(side, side) * dot(across, across);
}

void simplifyIfSmall(BoxFigure& figure) {
    const float largest = std::max(figure.halfSize.x, figure.halfSize.y) + figure.radius;
    if (largest < smallestDetailed) {
        figure.radius += std::max(0.0f, smallestRadius - largest);
        figure.paint.lineWidth *= std::max(0.5f, largest / smallestDetailed);
        figure.paint.pattern = Pattern::Plain;
        figure.paint.spoke = false;
        if (std::exchange(figure.paint.dashed, false)) { // Dashes would leave next to nothing.
            figure.paint.fills.fill(figure.paint.outline);
        }
    }
}

void addPiece(DrawLayer& layer, const Projection& project, float scale, const ConvexPiece& piece,
              const Paint& paint) {
    const auto& p = piece.points;
    const float radius = scale * piece.radius;
    const Vec2 axis = (1 / scale) * project.xAxis;
    if (piece.count == 1) {
        layer.boxes.push_back({project(p[0]), axis, {}, radius, paint});
    } else if (piece.count == 2) {
        layer.capsule(project(p[0]), project(p[1]), radius, paint);
    } else if (isRectangle(piece)) {
        const Vec2 side = project.direction(p[1] - p[0]);
        const Vec2 halfSize{0.5f * length(side), 0.5f * scale * length(p[3] - p[0])};
        layer.boxes.push_back(
            {project(0.5f * (p[0] + p[2])), directionOf(side), halfSize, radius, paint});
    } else {
        std::array<Vec2, ConvexPiece::capacity> corners;
        std::transform(p.begin(), p.begin() + piece.count, corners.begin(), project);
        layer.polygon(std::span(corners).first(piece.count), radius, axis, paint);
        return;
    }
    simplifyIfSmall(layer.boxes.back());
}

void applyAccent(Paint& paint, float& fillAlpha, Accent accent) {
    const auto ring = [&](Color color, float extraWidth) {
        paint.outline = color;
        paint.lineWidth += extraWidth;
        fillAlpha += 0.25f * (1 - fillAlpha);
    };
    switch (accent) {
    case Accent::None:
        break;
    case Accent::Dimmed:
        paint.outline = paint.outline.faded(0.25f);
        fillAlpha *= 0.2f;
        break;
    case Accent::Selected:
        ring(theme::white, 0.5f);
        break;
    case Accent::Lit:
        ring(paint.outline, 1);
        break;
    case Accent::WouldStart:
        ring(theme::collide, 2);
        break;
    case Accent::WouldStop:
        ring(theme::pass, 2);
        paint.dashed = true;
        break;
    }
}

class ShapePainter {
public:
    ShapePainter(const Easel& easel, const Frame& frame, const Emphasis& emphasis)
        : easel_(easel), layers_(frame.scene->header.layers), emphasis_(emphasis),
          visible_(inflate(easel.camera.visibleBounds(), 8 / easel.camera.pixelsPerMeter)) {}

    [[nodiscard]] const Bounds& visible() const { return visible_; }

    void paintBody(const LiveBody& body, const Pose& pose) const {
        const Projection project(easel_.camera, pose.transform);
        const std::span<const Outline::Piece> pieces = body.outline->pieces;
        for (std::size_t first = 0, last = 0; first < pieces.size(); first = last) {
            const std::uint32_t index = pieces[first].fixture;
            while (last < pieces.size() && pieces[last].fixture == index) {
                ++last;
            }
            const Fixture& fixture = body.parts->fixtures[index];
            const auto own = pieces.subspan(first, last - first);
            const Paint paint = paintOf(body, pose, index);
            paintPieces(fixture, own, pose, project, paint, pieces.size() > 1);
            if (fixture.def.conveyorSpeed != 0 || fixture.oneWay) {
                markSurfaces(fixture, own, project, paint.outline);
            }
        }
    }

private:
    [[nodiscard]] Paint paintOf(const LiveBody& body, const Pose& pose, std::uint32_t index) const {
        const PairSide side = sideOf(*body.parts, index);
        const Stripes stripes = easel_.options.colorByBodyType
                                    ? Stripes{{colorOf(side.bodyType, pose.awake)}}
                                    : stripesOf(side.filter.categoryBits, layers_);
        Paint paint{.lineWidth = easel_.options.lineWidth,
                    .outline = stripes.colors[0],
                    .stripes = stripes.count,
                    .dashed = side.sensor || !side.enabled};
        float fillAlpha = easel_.options.fillAlpha;
        if (!side.enabled) {
            paint.outline = theme::faint;
            fillAlpha = 0;
        } else if (side.sensor) {
            fillAlpha *= 0.3f;
        } else if (side.bodyType == BodyType::Static) {
            paint.pattern = Pattern::Hatched;
            fillAlpha *= 0.55f;
        } else if (!pose.awake) {
            paint.pattern = Pattern::Dotted;
            fillAlpha *= 0.55f;
        }
        paint.spoke = side.bodyType != BodyType::Static &&
                      std::holds_alternative<Circle>(body.parts->fixtures[index].shape);
        applyAccent(paint, fillAlpha, emphasis_.accentOf({body.ref, index}, side));
        for (int i = 0; i < stripes.count; ++i) {
            paint.fills[i] = stripes.colors[i].faded(fillAlpha);
        }
        return paint;
    }

    void paintPieces(const Fixture& fixture, std::span<const Outline::Piece> pieces,
                     const Pose& pose, const Projection& project, Paint paint, bool cull) const {
        DrawLayer& layer = easel_.list.shapes;
        const auto* polygon = pieces.size() > 1 ? std::get_if<Polygon>(&fixture.shape) : nullptr;
        if (polygon && polygon->radius == 0) {
            // One outline round the whole, in place of one round each piece.
            for (std::size_t i = 0; i < polygon->points.size(); ++i) {
                const Vec2 next = polygon->points[(i + 1) % polygon->points.size()];
                layer.line(project(polygon->points[i]), project(next), paint.outline,
                           paint.lineWidth, paint.dashed);
            }
            paint.lineWidth = 0;
        }
        const auto* chain = std::get_if<Chain>(&fixture.shape);
        if (chain || std::holds_alternative<Segment>(fixture.shape)) {
            paint.lineWidth += 1;
        }
        for (const Outline::Piece& piece : pieces) {
            if (!cull || overlaps(visible_, boundsOf(piece.convex, pose.transform))) {
                addPiece(layer, project, easel_.camera.pixelsPerMeter, piece.convex, paint);
                if (chain && chain->oneSided) {
                    markSolidSide(project, piece.convex.points[0], piece.convex.points[1],
                                  paint.outline);
                }
            }
        }
    }

    /// Calls mark(point) at even distances along the part of a line that is near the viewport.
    template <class Mark> void along(Vec2 from, Vec2 to, float pitch, Mark mark) const {
        const Bounds& view = easel_.camera.viewport;
        const Vec2 direction = directionOf(to - from);
        const float count = std::max(1.0f, std::round(length(to - from) / pitch));
        const float step = std::max(length(to - from) / count, 1.0f);
        const float nearest = dot(Camera::middleOf(view) - from, direction) / step;
        const float spread = 0.5f * length(view.upper - view.lower) / step;
        const float first = std::max(0.0f, std::floor(nearest - spread));
        const int marks = std::clamp(std::min(count, nearest + spread + 1) - first, 0.0f, 1000.0f);
        for (int i = 0; i < marks; ++i) {
            mark(from + ((first + i + 0.5f) * step) * direction);
        }
    }

    /// Short bristles on the side from which the edge from `a` to `b` is solid: its right.
    void markSolidSide(const Projection& project, Vec2 a, Vec2 b, Color color) const {
        const Vec2 outwards = directionOf(project.direction(rightOf(b - a)));
        along(project(a), project(b), markPitch, [&](Vec2 point) {
            easel_.list.shapes.line(point, point + 5 * outwards, color, 1.2f);
        });
    }

    /// Chevrons that show which way a conveyor carries, and bristles on a one-way fixture.
    void markSurfaces(const Fixture& fixture, std::span<const Outline::Piece> pieces,
                      const Projection& project, Color color) const {
        const auto markEdge = [&](Vec2 a, Vec2 b, float radius) {
            const Vec2 outwards = directionOf(rightOf(b - a));
            a = a + radius * outwards;
            b = b + radius * outwards;
            if (fixture.oneWay && dot(outwards, directionOf(*fixture.oneWay)) > 0.7f) {
                markSolidSide(project, a, b, color);
            }
            const Vec2 carried =
                directionOf(project.direction(fixture.def.conveyorSpeed * (a - b)));
            if (fixture.def.conveyorSpeed != 0 && length(project.direction(b - a)) > markPitch) {
                along(project(a), project(b), conveyorPitch, [&](Vec2 point) {
                    easel_.list.overlay.chevron(point, carried, 5, color, 1.5f);
                });
            }
        };
        for (const Outline::Piece& whole : pieces) {
            const ConvexPiece& piece = whole.convex;
            if (piece.count == 1) {
                constexpr int tangents = 6;
                for (int i = 0; i < tangents; ++i) {
                    const Rotation turn = rotationOf(2 * std::numbers::pi_v<float> * i / tangents);
                    const Vec2 half = rotate(turn, {0.4f * piece.radius, 0});
                    markEdge(piece.points[0] - half, piece.points[0] + half, piece.radius);
                }
                continue;
            }
            // The two sides of a bare line would show opposite chevrons in one place.
            const bool isLine = piece.count == 2 && piece.radius == 0 && !fixture.oneWay;
            const bool leftIsTop = isLine && piece.points[0].x < piece.points[1].x;
            for (int i = leftIsTop ? 1 : 0; i < (isLine && !leftIsTop ? 1 : piece.count); ++i) {
                markEdge(piece.points[i], piece.points[(i + 1) % piece.count], piece.radius);
            }
        }
    }

    const Easel& easel_;
    const Layers& layers_;
    const Emphasis& emphasis_;
    Bounds visible_;
};

/// A body's parts and its outline lie apart in memory, and each points further. Without this, a
/// frame that outgrows the cache spends half of its time waiting for them.
void prefetchAfter(const Frame& frame, std::uint32_t entry) {
    constexpr std::uint32_t lead = 8;
    if (entry + 2 * lead >= frame.bodies.size()) {
        return;
    }
    if (const LiveBody& later = frame.bodies[entry + 2 * lead]; later.parts) {
        __builtin_prefetch(later.outline.get());
        __builtin_prefetch(&later.parts->def);
        __builtin_prefetch(&later.parts->fixtures);
    }
    if (const LiveBody& soon = frame.bodies[entry + lead];
        soon.parts && !soon.outline->pieces.empty()) {
        __builtin_prefetch(&soon.outline->pieces[0].convex);
        __builtin_prefetch(&soon.outline->pieces[0].fixture);
        __builtin_prefetch(&soon.parts->fixtures[0].def);
        __builtin_prefetch(&soon.parts->fixtures[0].oneWay);
    }
}

} // namespace

void paintPiece(DrawLayer& layer, const Camera& camera, const ConvexPiece& piece,
                const Transform& transform, const Paint& paint) {
    addPiece(layer, Projection(camera, transform), camera.pixelsPerMeter, piece, paint);
}

void paintShapes(const Easel& easel, const Frame& frame, const Emphasis& emphasis) {
    const ShapePainter painter(easel, frame, emphasis);
    forEachBodyIn(frame, painter.visible(),
                  [&](std::uint32_t entry, const LiveBody& body, const Pose& pose) {
                      prefetchAfter(frame, entry);
                      painter.paintBody(body, pose);
                  });
}

} // namespace sieve::testbed
