// The order in which a frame is painted, the grid, and the overlays for debugging.
#include "render/painter.h"

#include "render/frame_geometry.h"
#include "render/paint_play.h"
#include "render/palette.h"

#include <unordered_map>

namespace sieve::testbed {
namespace {

void paintGrid(const Easel& easel) {
    const Camera& camera = easel.camera;
    const Bounds area = camera.visibleBounds();
    const Bounds& view = camera.viewport;
    const float spacing = gridSpacing(camera);
    const auto lines = [&](float lowest, float highest, auto draw) {
        const float first = std::ceil(lowest / spacing);
        const int count = std::clamp((highest - lowest) / spacing + 1, 0.0f, 500.0f);
        for (int i = 0; i < count; ++i) {
            draw((first + i) * spacing, theme::muted.faded(first + i == 0 ? 0.14f : 0.05f));
        }
    };
    lines(area.lower.x, area.upper.x, [&](float at, Color color) {
        const float x = std::floor(camera.toScreen({at, 0}).x) + 0.5f;
        easel.list.backdrop.line({x, view.lower.y}, {x, view.upper.y}, color, 1);
    });
    lines(area.lower.y, area.upper.y, [&](float at, Color color) {
        const float y = std::floor(camera.toScreen({0, at}).y) + 0.5f;
        easel.list.backdrop.line({view.lower.x, y}, {view.upper.x, y}, color, 1);
    });
}

void paintEmitters(const Easel& easel, const Frame& frame) {
    for (const std::uint32_t slot : frame.emitters) {
        const Body& body = frame.scene->bodies[slot];
        if (!body.emitter->waits() && !body.fixtures.empty()) {
            const auto category = body.fixtures[0].def.filter.categoryBits;
            const Color color = stripesOf(category, frame.scene->header.layers).colors[0];
            easel.list.backdrop.circle(easel.camera.toScreen(body.def.position), 7,
                                       Paint::stroked(color.faded(0.7f), 1.5f, true));
        }
    }
}

void paintBodyMarks(const Easel& easel, const Frame& frame) {
    const Camera& camera = easel.camera;
    DrawLayer& layer = easel.list.overlay;
    const auto visit = [&](std::uint32_t, const LiveBody& body, const Pose& pose) {
        for (std::uint32_t i = 0; easel.options.bounds && i < body.parts->fixtures.size(); ++i) {
            layer.rectangle(camera.boxOnScreen(boundsOf(body, pose, i)),
                            Paint::stroked(theme::warning.faded(0.55f), 1));
        }
        if (easel.options.centersOfMass && body.parts->def.type == BodyType::Dynamic) {
            const Vec2 center = camera.toScreen(toWorld(pose.transform, body.mass.center));
            const Rotation turn = pose.transform.rotation;
            layer.line(center, center + 12 * camera.orient(rotate(turn, {1, 0})), theme::error,
                       1.5f);
            layer.line(center, center + 12 * camera.orient(rotate(turn, {0, 1})), theme::collide,
                       1.5f);
            layer.circle(center, 2.5f, Paint::filled(theme::white));
        }
    };
    forEachBodyIn(frame, camera.visibleBounds(), visit);
}

void paintContacts(const Easel& easel, const Frame& frame) {
    // Impulses span many orders of magnitude, so arrows are drawn against the largest.
    constexpr float longestImpulse = 48;
    float largest = 1e-9f;
    for (const LiveContact& live : frame.contacts) {
        largest = std::max(
            {largest, live.contact.points[0].normalImpulse, live.contact.points[1].normalImpulse});
    }
    DrawLayer& layer = easel.list.overlay;
    for (const LiveContact& live : frame.contacts) {
        const Vec2 normal = easel.camera.orient(live.contact.normal);
        const Vec2 tangent = easel.camera.orient(rightOf(live.contact.normal));
        for (const ContactPoint& point :
             std::span(live.contact.points).first(live.contact.pointCount)) {
            const Vec2 at = easel.camera.toScreen(point.point);
            if (!overlaps(easel.camera.viewport, inflate({at, at}, longestImpulse))) {
                continue;
            }
            if (easel.options.contactNormals) {
                layer.line(at, at + 14 * normal, theme::white, 1);
            }
            if (easel.options.contactImpulses) {
                const Vec2 impulse = point.normalImpulse * normal + point.tangentImpulse * tangent;
                layer.arrow(at, at + (longestImpulse / largest) * impulse, theme::warning, 1.5f);
            }
            if (easel.options.contactPoints) {
                layer.circle(at, 2.5f, Paint::filled(theme::collide));
            }
        }
    }
}

void paintIslands(const Easel& easel, const Frame& frame) {
    std::unordered_map<std::uint32_t, Bounds> boxes;
    forEachBodyIn(
        frame, everywhere, [&](std::uint32_t entry, const LiveBody& body, const Pose& pose) {
            if (entry < frame.islands.size() && frame.islands[entry] != Frame::none) {
                const Bounds box = boundsOf(body, pose);
                Bounds& island = boxes.try_emplace(frame.islands[entry], box).first->second;
                island = unite(island, box);
            }
        });
    for (const auto& [island, box] : boxes) {
        if (overlaps(box, easel.camera.visibleBounds())) {
            easel.list.overlay.rectangle(inflate(easel.camera.boxOnScreen(box), 3),
                                         Paint::stroked(theme::sense, 1, true));
        }
    }
}

} // namespace

double roundNumberFrom(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    const double lead = value / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

float gridSpacing(const Camera& camera) {
    constexpr float closestLines = 20;
    return roundNumberFrom(closestLines / camera.pixelsPerMeter);
}

FrameOptions frameOptionsFor(const ViewOptions& options) {
    return {.contacts = options.contactPoints || options.contactNormals || options.contactImpulses,
            .islands = options.islands};
}

void paintFrame(const Easel& easel, const Frame& frame, const Emphasis& emphasis,
                std::optional<std::uint32_t> selectedJoint) {
    const ViewOptions& options = easel.options;
    if (options.grid) {
        paintGrid(easel);
    }
    if (options.shapes) {
        paintEmitters(easel, frame);
        paintShapes(easel, frame, emphasis);
    }
    if (options.joints) {
        paintJoints(easel, frame, selectedJoint);
    }
    if (options.bounds || options.centersOfMass) {
        paintBodyMarks(easel, frame);
    }
    if (frameOptionsFor(options).contacts) {
        paintContacts(easel, frame);
    }
    if (options.islands) {
        paintIslands(easel, frame);
    }
    if (frame.ghost) {
        paintGhost(easel, *frame.ghost);
    }
    paintPlay(easel, frame);
    if (options.names) {
        paintNames(easel, frame, emphasis);
    }
    if (frame.drag) {
        const Vec2 from = easel.camera.toScreen(frame.drag->from);
        easel.list.overlay.line(from, easel.camera.toScreen(frame.drag->to), theme::white, 1, true);
        easel.list.overlay.circle(from, 3, Paint::filled(theme::white));
    }
}

} // namespace sieve::testbed
