// Launchers, watched rays, labels and counters, as figures and labels of the draw list.
#include "render/paint_play.h"

#include "document/play.h"
#include "document/selector.h"
#include "playback/watched_rays.h"
#include "render/frame_geometry.h"
#include "render/palette.h"

namespace sieve::testbed {
namespace {

constexpr std::uint32_t mostShotsShown = 8;
/// The dotted path of an aimed shot is this many steps of a twentieth of a second.
constexpr int pathDots = 16;
constexpr float pathPitch = 0.05f;

Color colorOfFixture(const Scene& scene, const Fixture& fixture) {
    return stripesOf(fixture.def.filter.categoryBits, scene.header.layers).colors[0];
}

Color colorOfBody(const Scene& scene, const Body& body) {
    return body.fixtures.empty() ? neutralColor : colorOfFixture(scene, body.fixtures[0]);
}

/// The body that a launcher holds ready.
void paintShot(const Easel& easel, const Scene& scene, const Body& body, Vec2 at, float strength) {
    for (const Fixture& fixture : body.fixtures) {
        const Color color = colorOfFixture(scene, fixture).faded(strength);
        const Paint paint{.lineWidth = easel.options.lineWidth,
                          .fills = {color.faded(easel.options.fillAlpha)},
                          .outline = color};
        for (const ConvexPiece& piece : piecesOf(fixture.shape)) {
            paintPiece(easel.list.overlay, easel.camera, piece, {at, rotationOf(body.def.angle)},
                       paint);
        }
    }
}

/// A ring as wide as the longest pull, the next shot in its middle, and a dot for each one left.
void paintLauncher(const Easel& easel, const Frame& frame, std::uint32_t slot, const Body& body) {
    const Vec2 center = easel.camera.toScreen(body.def.position);
    const float reach = body.emitter->launcher->reach * easel.camera.pixelsPerMeter;
    if (!overlaps(easel.camera.viewport, inflate({center, center}, reach))) {
        return;
    }
    const Color color = colorOfBody(*frame.scene, body);
    const std::uint32_t left = shotsLeft(frame, slot);
    easel.list.backdrop.circle(center, reach,
                               {.lineWidth = 1,
                                .fills = {color.faded(left > 0 ? 0.06f : 0)},
                                .outline = color.faded(left > 0 ? 0.5f : 0.2f),
                                .dashed = true});
    if (left > 0) {
        paintShot(easel, *frame.scene, body, body.def.position, 1);
    }
    for (std::uint32_t i = 0; left <= mostShotsShown && i < left; ++i) {
        const Vec2 offset{8 * (i - 0.5f * (left - 1)), -0.65f * reach};
        easel.list.overlay.circle(center + offset, 2.5f, Paint::filled(color));
    }
}

void addLabel(const Easel& easel, Vec2 at, std::string text, Color color) {
    if (!text.empty() && overlaps(easel.camera.viewport, {at, at})) {
        easel.list.labels.push_back({at, std::move(text), color});
    }
}

/// A ray has the colour of its carrier, and ends in a dot with the colour of what it hits.
void paintRay(const Easel& easel, const Scene& scene, const RayLine& line) {
    const Vec2 from = easel.camera.toScreen(line.from);
    const Vec2 to = easel.camera.toScreen(line.to);
    if (!overlaps(easel.camera.viewport, Camera::boundsAround(from, to))) {
        return;
    }
    const Color color =
        line.carrier ? colorOfFixture(scene, *findFixture(scene, *line.carrier)) : theme::warning;
    const bool isFan = scene.play->rays[line.entry].count > 1;
    easel.list.backdrop.line(from, to, color.faded(line.isMiddle ? 0.9f : 0.3f), isFan ? 1 : 1.5f);
    if (line.hit) {
        const Color struck = colorOfFixture(scene, *findFixture(scene, *line.hit));
        easel.list.overlay.circle(to, line.isMiddle ? 3.5f : 2, Paint::filled(struck));
    }
    std::string text = describeRay(scene, line);
    const Vec2 beside{directionOf(to - from).x * 0.5f * roughWidthOf(text), -22};
    addLabel(easel, from + beside, std::move(text), color);
}

void paintLabels(const Easel& easel, const Frame& frame) {
    for (const SceneLabel& label : frame.scene->play->labels) {
        const std::optional<BodyRef> body = findBody(*frame.scene, label.body);
        const std::optional<Transform> anchor = transformOf(frame, body);
        if (anchor && (body || label.body.empty())) {
            addLabel(easel, easel.camera.toScreen(anchor->position + label.position), label.text,
                     theme::text.faded(0.85f));
        }
    }
}

float plateWidth(const std::string& text) { return roughWidthOf(text) + 20; }

void paintPlate(const Easel& easel, Vec2 center, std::string text, Color color, float margin) {
    constexpr float rounding = 10;
    easel.list.overlay.boxes.push_back(
        {.center = center,
         .halfSize = {0.5f * plateWidth(text) - rounding + margin, 1 + 0.5f * margin},
         .radius = rounding,
         .paint = {.lineWidth = 1, .fills = {theme::canvas}, .outline = color.faded(0.6f)}});
    easel.list.labels.push_back({center, std::move(text), color});
}

/// In a row along the top of the view, with the messages of goals that are reached below them.
void paintCounters(const Easel& easel, const Frame& frame) {
    constexpr float gap = 8;
    const std::vector<Counter>& counters = frame.scene->play->counters;
    const Bounds& view = easel.camera.viewport;
    float width = -gap;
    for (std::size_t i = 0; i < counters.size(); ++i) {
        width += plateWidth(describeCounter(counters[i], frame.counters[i])) + gap;
    }
    Vec2 next{Camera::middleOf(view).x - 0.5f * width, view.lower.y + 14};
    Vec2 banner{Camera::middleOf(view).x, view.lower.y + 54};
    for (std::size_t i = 0; i < counters.size(); ++i) {
        const Counter& counter = counters[i];
        const bool reached = counter.goal > 0 && frame.counters[i] >= counter.goal;
        const std::string text = describeCounter(counter, frame.counters[i]);
        paintPlate(easel, next + Vec2{0.5f * plateWidth(text), 0}, text,
                   reached ? theme::collide : theme::text, 0);
        next.x += plateWidth(text) + gap;
        if (reached && !counter.message.empty()) {
            paintPlate(easel, banner, counter.message, theme::collide, 16);
            banner.y += 46;
        }
    }
}

} // namespace

std::uint32_t shotsLeft(const Frame& frame, std::uint32_t slot) {
    const Body* body = frame.scene->bodies.find(slot);
    if (!body || !body->emitter || !body->emitter->launcher) {
        return 0;
    }
    const std::size_t sent = slot < frame.copies.size()
                                 ? frame.copies[slot].first + frame.copies[slot].entries.size()
                                 : 0;
    return copyCount(*body) - std::min<std::size_t>(sent, copyCount(*body));
}

void paintAim(const Easel& easel, const Frame& frame, std::uint32_t slot, Vec2 pull) {
    const Scene& scene = *frame.scene;
    const Body& body = scene.bodies[slot];
    const Launcher& launcher = *body.emitter->launcher;
    const Color color = colorOfBody(scene, body);
    const Vec2 start = body.def.position;
    const Vec2 held = start + std::min(launcher.reach, length(pull)) * directionOf(pull);
    const Vec2 fork = 0.25f * launcher.reach * leftOf(directionOf(pull));
    for (const Vec2 tip : {start + fork, start - fork}) {
        easel.list.overlay.line(easel.camera.toScreen(tip), easel.camera.toScreen(held), color, 2);
    }
    paintShot(easel, scene, body, held, 1);

    const Vec2 velocity = body.def.linearVelocity + launcher.velocityFor(pull);
    const Vec2 gravity = body.def.gravityScale * scene.world.def.gravity;
    for (int i = 1; i <= pathDots; ++i) {
        const float time = pathPitch * i;
        const Vec2 at = start + time * (velocity + 0.5f * time * gravity);
        easel.list.overlay.circle(easel.camera.toScreen(at), 2,
                                  Paint::filled(theme::white.faded(1 - 0.8f * i / pathDots)));
    }
}

void paintPlay(const Easel& easel, const Frame& frame) {
    for (const std::uint32_t slot : frame.emitters) {
        if (const Body& body = frame.scene->bodies[slot]; body.emitter->launcher) {
            paintLauncher(easel, frame, slot, body);
        }
    }
    for (const RayLine& line : frame.rays) {
        paintRay(easel, *frame.scene, line);
    }
    if (easel.options.names) {
        paintLabels(easel, frame);
    }
    if (easel.options.counters) {
        paintCounters(easel, frame);
    }
}

} // namespace sieve::testbed
