// A ruler, a lane for each kind of mark, and the playhead.
#include "panels/timeline_panel.h"

#include "panels/icons.h"
#include "panels/miss_panel.h"
#include "render/painter.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr float titlesWidth = 70;
constexpr float rulerHeight = 22;
constexpr float tallestLane = 24;
constexpr float markReach = 4; ///< How near a click must be to a mark, in points.

struct Lane {
    const char* title;
    std::uint8_t mark;
    Color color;
};

constexpr std::array<Lane, 4> lanes{{{"Edits", Mark::edit, theme::warning},
                                     {"Inputs", Mark::input, theme::accent},
                                     {"Contacts", Mark::contact, theme::collide},
                                     {"Misses", Mark::miss, theme::pass}}};

struct Track {
    Bounds box;
    int span;

    [[nodiscard]] float xOf(int step) const {
        return std::floor(box.lower.x + (ui::widthOf(box) - 2) * std::min(step, span) / span);
    }
    [[nodiscard]] int stepAt(float x) const {
        return std::lround(std::clamp((x - box.lower.x) / (ui::widthOf(box) - 2), 0.0f, 1.0f) *
                           span);
    }
};

int roundSteps(double steps) { return std::clamp(roundNumberFrom(steps), 1.0, 1e9); }

/// All of a scene's loop, unless that is so long that the run so far would be a speck on it.
int spanFor(const Frame& frame) {
    constexpr float longestLoop = 100'000;
    const float steps = frame.scene->header.restartAfter.value_or(0) * frame.scene->world.hertz;
    const int loop = steps <= longestLoop ? static_cast<int>(steps) : 0;
    return loop > 0 && frame.lastStep <= loop + 1 ? loop + 1
                                                  : roundSteps(std::max(frame.lastStep + 1, 200));
}

void drawRuler(const Track& track, const Bounds& strip) {
    const int every = roundSteps(70.0 * track.span / ui::widthOf(track.box));
    for (int step = 0; step < track.span; step += every) {
        const float x = track.xOf(step);
        ui::fill({{x, strip.upper.y - 14}, {x + 1, strip.upper.y}}, theme::hovered);
        ui::drawText({{x + 4, strip.lower.y}, strip.upper}, ui::grouped(step),
                     {theme::faint, Face::Small});
    }
}

/// The marks of all the steps in each point of the track's width.
std::vector<std::uint8_t> columnsOf(const Frame& frame, const Track& track) {
    std::vector<std::uint8_t> columns(static_cast<std::size_t>(ui::widthOf(track.box)) + 2);
    const int count = std::min<int>(frame.marks.size(), frame.lastStep + 2);
    for (int step = 0; step < count; ++step) {
        if (const std::uint8_t marks = frame.marks[step]) {
            columns[std::max(0.0f, track.xOf(step) - track.box.lower.x)] |= marks;
        }
    }
    return columns;
}

void drawLane(const Lane& lane, const std::vector<std::uint8_t>& columns, Bounds strip) {
    strip = ui::centered(strip, {ui::widthOf(strip), 8});
    const auto isMarked = [&](std::uint8_t marks) { return (marks & lane.mark) != 0; };
    for (auto from = std::find_if(columns.begin(), columns.end(), isMarked);
         from != columns.end();) {
        const auto to = std::find_if_not(from, columns.end(), isMarked);
        const Bounds run{{strip.lower.x + (from - columns.begin()), strip.lower.y},
                         {strip.lower.x + (to - columns.begin()) + 1, strip.upper.y}};
        ui::fill(run, lane.color.faded(0.7f));
        ui::expose("control", run, std::string("mark in ") + lane.title);
        from = std::find_if(to, columns.end(), isMarked);
    }
}

const Miss* missNear(const Frame& frame, const Track& track, float x) {
    const Miss* nearest = nullptr;
    const auto consider = [&](const std::vector<Miss>& misses) {
        for (const Miss& miss : misses) {
            const float limit = nearest ? std::abs(track.xOf(nearest->step) - x) : markReach;
            nearest = std::abs(track.xOf(miss.step) - x) < limit ? &miss : nearest;
        }
    };
    for (const auto& group : frame.misses->groups) {
        consider(group->examples);
    }
    consider(frame.misses->recent);
    return nearest;
}

/// True while the user holds the track.
bool scrub(Context& context, const Track& track, const Bounds& missLane) {
    const Frame& frame = *context.frame;
    ui::moveTo(track.box.lower);
    const ui::Spot spot = ui::spot("timeline", track.box.upper - track.box.lower);
    const Vec2 mouse = ui::vec(ImGui::GetIO().MousePos);
    const int step = std::min(track.stepAt(mouse.x), frame.lastStep);
    const Miss* miss =
        spot.hovered && mouse.y >= missLane.lower.y ? missNear(frame, track, mouse.x) : nullptr;
    ui::tooltip(
        miss ? fmt::format("Go to just before the miss in step {}", miss->step)
             : fmt::format("Go to step {} · {:.2f} s", step, step / frame.scene->world.hertz));
    Player& player = context.bench.player();
    if (miss && ImGui::IsItemActivated()) {
        visitMiss(context, *miss);
    } else if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) &&
                                            step != player.targetStep())) {
        player.seek(step);
    }
    return ImGui::IsItemActive();
}

void drawCursors(const Context& context, const Track& track) {
    const auto upright = [&](int step, float width, Color color) {
        const float x = track.xOf(step);
        ui::fill({{x, track.box.lower.y + 4}, {x + width, track.box.upper.y}}, color, 1);
    };
    if (const Ghost* ghost = context.frame->ghost.get(); ghost && ghost->firstDifference) {
        upright(*ghost->firstDifference, 1, theme::sense);
        const Vec2 tip{track.xOf(*ghost->firstDifference) + 1, track.box.lower.y + 11};
        ImGui::GetWindowDrawList()->AddTriangleFilled(ui::im(tip + Vec2{-5, -8}),
                                                      ui::im(tip + Vec2{5, -8}), ui::im(tip),
                                                      ui::im(theme::sense));
    }
    const int step = context.bench.player().targetStep();
    upright(step, 2, theme::text);
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {track.xOf(step) + 1, track.box.lower.y + rulerHeight - 2}, 5, ui::im(theme::text));
}

void drawToolbar(Context& context, Bounds line) {
    Player& player = context.bench.player();
    if (ui::buttonAtRight(line, "Save as a replay…", ui::Tone::Flat)) {
        context.dialog = Dialog::SaveReplay;
    }
    ui::tooltip("Write the scene with this run's edits and drags in its timeline");
    const Ghost* ghost = context.frame->ghost.get();
    if (!ghost) {
        ui::drawText(line, "Rewind, flip a bit and play to compare.", {theme::faint, Face::Small},
                     ui::Align::Right);
        return;
    }
    if (ui::iconButtonAtRight(line, "dismiss ghost", icon::close, "Stop showing the earlier run")) {
        player.dismissGhost();
    }
    if (!ghost->firstDifference) {
        ui::drawText(line, "So far, the same as the earlier run", {theme::sense, Face::Small},
                     ui::Align::Right);
    } else if (ui::buttonAtRight(line, fmt::format("Differs from step {}", *ghost->firstDifference),
                                 ui::Tone::On, "first difference")) {
        player.seek(*ghost->firstDifference);
    }
}

} // namespace

void TimelinePanel::draw(Context& context, PaneRoom room) {
    drawToolbar(context, room.takeToolbar(380));
    const Frame& frame = *context.frame;
    Bounds titles = ui::cutLeft(room.content, titlesWidth);
    const float laneHeight = std::min(
        tallestLane, std::floor((ui::heightOf(room.content) - rulerHeight) / lanes.size()));
    const Track track{ui::cutTop(room.content, rulerHeight + lanes.size() * laneHeight), span_};
    if (ui::widthOf(track.box) < titlesWidth) {
        return;
    }

    Bounds rest = track.box;
    drawRuler(track, ui::cutTop(rest, rulerHeight));
    ui::cutTop(titles, rulerHeight);
    const std::vector<std::uint8_t> columns = columnsOf(frame, track);
    Bounds strip;
    for (const Lane& lane : lanes) {
        strip = ui::cutTop(rest, laneHeight);
        ui::drawText(ui::cutTop(titles, laneHeight), lane.title, ui::small);
        const Bounds ground{strip.lower + Vec2{0, 1}, strip.upper - Vec2{0, 1}};
        ui::fill(ground, theme::canvas.faded(0.6f), 3);
        ui::fill({ground.lower, {track.xOf(frame.lastStep) + 2, ground.upper.y}}, theme::control,
                 3);
        drawLane(lane, columns, strip);
    }
    drawCursors(context, track);

    if (!scrub(context, track, strip)) {
        span_ = spanFor(frame);
    }
}

} // namespace sieve::testbed
