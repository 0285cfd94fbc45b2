// Turns the mouse into camera moves and tool input, and paints the frame.
#include "panels/scene_view.h"

#include "panels/icons.h"
#include "panels/tool_strip.h"
#include "panels/widgets.h"
#include "render/frame_geometry.h"
#include "render/piles.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr float statusHeight = 32;
constexpr float dragThreshold = 4;
constexpr float zoomPerNotch = 1.2f;
constexpr float tallestDescription = 4 * 16;
constexpr std::size_t mostMappedBodies = 200;

/// A lasting notice can be long, so the strip grows to hold all of it.
void drawBanner(Context& context, const Notice& notice, bool closable, Bounds& box) {
    const bool isError = notice.kind == Notice::Kind::Error;
    const Color color = isError ? theme::error : theme::accent;
    const float actionWidth = notice.action ? ui::buttonWidth(notice.actionTitle) + ui::gap : 0;
    const float width = ui::widthOf(box) - 3 * ui::padding - 2 * ui::controlHeight - actionWidth;
    const float textHeight =
        std::min(ui::measure(notice.text, Face::Body, width).y, 0.4f * ui::heightOf(box));
    Bounds strip = ui::cutBottom(box, textHeight + 14);
    ui::fill(strip, theme::panel);
    ui::fill(strip, color.faded(0.12f));
    strip = ui::padded(strip);
    ui::drawText(ui::cutLeft(strip, ui::controlHeight), isError ? icon::error : icon::note,
                 {color});
    ui::region("notice", {strip.lower + Vec2{0, 7}, strip.lower + Vec2{width, 7 + textHeight}},
               [&] { ui::paragraph(notice.text); });
    if (closable && ui::iconButtonAtRight(strip, "dismiss", icon::close, {})) {
        context.later([&context] { context.notice.reset(); });
    }
    if (notice.action && ui::buttonAtRight(strip, notice.actionTitle)) {
        context.later(notice.action);
    }
}

void drawStatus(Context& context, const Toolbox& toolbox, Bounds& box) {
    if (!context.frame->error.empty()) {
        drawBanner(context, {context.frame->error, Notice::Kind::Error}, false, box);
        return;
    }
    if (!context.notice && context.frame->swamped && context.bench.player().paused()) {
        drawBanner(
            context,
            {"Paused: a step takes seconds, and more bodies keep coming. Lower the emitter's "
             "rate and restart, or press Play to go on.",
             Notice::Kind::Lasting, "Restart", [&context] { context.bench.restart(); }},
            false, box);
        return;
    }
    if (context.notice && context.notice->kind != Notice::Kind::Brief) {
        drawBanner(context, *context.notice, true, box);
        return;
    }
    Bounds strip = ui::cutBottom(box, statusHeight);
    ui::fill(strip, theme::canvas);
    strip = ui::padded(strip);
    drawToolOptions(context, toolbox.kind(), strip);
    if (context.isOpening()) {
        ui::drawText(strip, "Starting the scene…", ui::small);
    } else if (context.notice) {
        ui::drawText(ui::cutLeft(strip, 20), icon::note, {theme::accent, Face::Small});
        ui::drawText(strip, context.notice->text, {theme::text, Face::Small});
    } else if (const std::size_t waiting = context.frame->counts.postponedPairs; waiting > 0) {
        ui::drawText(strip,
                     "Too crowded: " + ui::grouped(waiting) +
                         " overlapping pairs have no contact or event yet.",
                     {theme::warning, Face::Small});
    } else if (context.editLostBodies()) {
        if (ui::buttonAtRight(strip, "Restart", ui::Tone::Primary)) {
            context.later([&context] { context.bench.restart(); });
        }
        ui::drawText(strip, "Bodies have left the view. A restart keeps your edits.",
                     {theme::warning, Face::Small}, ui::Align::Right);
    } else {
        if (context.settings.view.grid) {
            const std::string scale = fmt::format("grid {:g} m", gridSpacing(context.camera));
            ui::cutRight(strip,
                         ui::drawText(strip, scale, {theme::faint, Face::Small}, ui::Align::Right) +
                             ui::padding);
        }
        ui::drawText(strip, toolbox.tool().hint(context), ui::small);
    }
}

void drawLabels(const DrawList& list, const Bounds& viewport) {
    ImGui::PushClipRect(ui::im(viewport.lower), ui::im(viewport.upper), true);
    for (const Label& label : list.labels) {
        const Vec2 half = 0.5f * ui::measure(label.text, Face::Small);
        const Bounds box{label.center - half, label.center + half};
        ui::fill({box.lower - Vec2{4, 0}, box.upper + Vec2{4, 0}}, theme::canvas.faded(0.75f), 4);
        ui::drawText(box, label.text, {label.color, Face::Small});
    }
    ImGui::PopClipRect();
}

/// Lists the bodies in the screen map, whether in view or not.
void mapScene(const Context& context) {
    ScreenMap& map = ui::services().map;
    if (!map.isWanted()) {
        return;
    }
    std::size_t count = 0;
    forEachBodyIn(*context.frame, everywhere,
                  [&](std::uint32_t, const LiveBody& body, const Pose& pose) {
                      if (++count <= mostMappedBodies) {
                          map.add("body", context.camera.boxOnScreen(boundsOf(body, pose)),
                                  nameOf(*context.frame->scene, body.ref));
                      }
                  });
}

} // namespace

void SceneView::drawCaption(const Context& context, Bounds& box) {
    const Header& header = context.scene->header;
    const float width = ui::widthOf(box) - 2 * ui::padding;
    const float textHeight =
        descriptionHidden_ || header.description.empty()
            ? 0
            : std::min(ui::measure(header.description, Face::Small, width).y, tallestDescription);
    Bounds strip = ui::cutTop(box, 38 + (textHeight > 0 ? textHeight + 4 : 0));
    ui::fill(strip, theme::canvas);
    strip = ui::padded(strip);
    ui::cutTop(strip, 4);
    Bounds title = ui::cutTop(strip, 32);
    if (!header.description.empty() &&
        ui::iconButtonAtRight(title, "description", descriptionHidden_ ? icon::down : icon::up,
                              descriptionHidden_ ? "Show the description"
                                                 : "Hide the description")) {
        descriptionHidden_ = !descriptionHidden_;
    }
    ui::drawText(title, header.name.empty() ? context.bench.document().source() : header.name,
                 {theme::text, Face::Title});
    ui::region("caption", ui::cutTop(strip, textHeight),
               [&] { ui::paragraph(header.description, ui::small); });
}

void SceneView::takeMouse(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    const Bounds viewport = context.camera.viewport;
    ui::moveTo(viewport.lower);
    ImGui::InvisibleButton("scene", ui::im(viewport.upper - viewport.lower),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui::exposeItem("scene");
    const bool hovered = ImGui::IsItemHovered();
    const Vec2 mouse = ImGui::IsMousePosValid() ? ui::vec(io.MousePos) : pressedOnScreen_;
    if (hovered && io.MouseWheel != 0) {
        context.takeCamera().zoomAt(mouse, std::pow(zoomPerNotch, io.MouseWheel));
    }
    if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Right, 0) ||
                                  ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 0))) {
        context.takeCamera().pan(ui::vec(io.MouseDelta));
    }

    const bool wasHeld = std::exchange(held_, ImGui::IsItemActive() && ImGui::IsMouseDown(0));
    pointer_.at = keptInWorld(context.camera.toWorld(mouse));
    pointer_.hovering = hovered;
    pointer_.pressed = held_ && !wasHeld;
    pointer_.released = wasHeld && !held_;
    if (pointer_.pressed) {
        pressedOnScreen_ = mouse;
        pointer_.pressedAt = pointer_.at;
    }
    pointer_.dragging =
        wasHeld && (pointer_.dragging || length(mouse - pressedOnScreen_) > dragThreshold);
    pointer_.shift = io.KeyShift;
    pointer_.control = io.KeyCtrl;
    pointer_.alt = io.KeyAlt;
}

void SceneView::draw(Context& context, Toolbox& toolbox, Bounds box, bool captioned) {
    if (captioned && !context.panelsHidden) {
        drawCaption(context, box);
    }
    drawStatus(context, toolbox, box);
    if (!context.panelsHidden) {
        drawToolStrip(context, toolbox, box);
    }
    box.upper = {std::max(box.upper.x, box.lower.x + 1), std::max(box.upper.y, box.lower.y + 1)};
    context.setViewport(box);
    takeMouse(context);

    list_.clear();
    const Easel easel{list_, context.camera, context.settings.view};
    paintFrame(easel, *context.frame, context.emphasis(), context.selection.joint());
    thinOutPiles(list_.shapes, box);
    thinOutPiles(list_.overlay, box);
    if (context.settings.view.misses) {
        paintRecentMisses(easel, *context.frame, context.watchesMisses);
    }
    for (const Miss& miss : context.markedMisses) {
        paintMissMark(easel, miss.point);
    }
    try {
        toolbox.tool().update(context, pointer_, easel);
    } catch (const std::exception& error) {
        // Such as a shape too small for the engine.
        toolbox.tool().cancel(context);
        context.complain(error.what());
    }
    drawLabels(list_, box);
    mapScene(context);
}

} // namespace sieve::testbed
