// Picking and pulling.
#include "tools/select_tool.h"

#include "render/frame_geometry.h"
#include "tools/play_input.h"

#include <set>

namespace sieve::testbed {

std::vector<FixtureRef> candidatesAt(const Context& context, const Pointer& pointer) {
    std::vector<FixtureRef> candidates;
    std::set<FixtureRef> seen;
    for (FixtureRef fixture :
         fixturesAt(*context.frame, pointer.at, pickDistance(context.camera))) {
        if (context.frame->scene->bodies[fixture.body.slot].emitter && !pointer.alt) {
            fixture.body.copy = everyCopy;
        }
        if (seen.insert(fixture).second) {
            candidates.push_back(fixture);
        }
    }
    return candidates;
}

void selectByClick(Context& context, const Pointer& pointer,
                   const std::vector<FixtureRef>& candidates) {
    const Selection& selection = context.selection;
    if (candidates.empty()) {
        if (!pointer.shift && !pointer.control) {
            context.select({});
        }
        return;
    }
    if (pointer.control) {
        context.select(selection.toggled(candidates[0]));
        return;
    }
    const auto& selected = selection.fixtures();
    std::vector<FixtureRef> choices = candidates;
    if (pointer.shift && !selected.empty() && choices.size() > 1) {
        std::erase(choices, selected[0]);
    }
    const bool repeats = selected.size() == (pointer.shift ? 2U : 1U);
    const auto last =
        repeats ? std::find(choices.begin(), choices.end(), selected.back()) : choices.end();
    const FixtureRef next = choices.end() - last > 1 ? last[1] : choices[0];
    context.select(pointer.shift ? selection.pairedWith(next) : Selection({next}));
}

void selectByBox(Context& context, const Pointer& pointer, const Easel& easel) {
    const Camera& camera = easel.camera;
    easel.list.overlay.rectangle(
        Camera::boundsAround(camera.toScreen(pointer.pressedAt), camera.toScreen(pointer.at)),
        {.lineWidth = 1, .fills = {theme::accent.faded(0.1f)}, .outline = theme::accent});
    if (pointer.released) {
        auto fixtures =
            fixturesIn(*context.frame, Camera::boundsAround(pointer.pressedAt, pointer.at));
        if (pointer.shift || pointer.control) {
            const auto& selected = context.selection.fixtures();
            std::erase_if(fixtures,
                          [&](FixtureRef f) { return context.selection.set().contains(f); });
            fixtures.insert(fixtures.end(), selected.begin(), selected.end());
        }
        context.select(Selection(withTemplates(*context.scene, std::move(fixtures))));
    }
}

void SelectTool::press(const Context& context, const Pointer& pointer) {
    const Frame& frame = *context.frame;
    active_ = true;
    candidates_ = candidatesAt(context, pointer);
    launcher_ = launcherAt(frame, pointer.at);
    if (launcher_ && candidates_.empty() && !frame.scene->bodies[*launcher_].fixtures.empty()) {
        candidates_.push_back({{*launcher_}, 0});
    }
    grip_.reset();
    for (const FixtureRef fixture : fixturesAt(frame, pointer.at, pickDistance(context.camera))) {
        const bool isDynamic = findParts(*frame.scene, fixture.body)->def.type == BodyType::Dynamic;
        if (isDynamic && (!grip_ || context.selection.set().contains(fixture))) {
            grip_ = Drag{fixture.body,
                         keptInWorld(toLocal(*transformOf(frame, fixture.body), pointer.at))};
        }
    }
}

void SelectTool::update(Context& context, const Pointer& pointer, const Easel& easel) {
    if (pointer.pressed) {
        press(context, pointer);
    }
    if (!active_) {
        return;
    }
    if (pointer.clicked()) {
        selectByClick(context, pointer, candidates_);
    } else if (pointer.dragging && launcher_) {
        pullLauncher(context, *launcher_, pointer, easel);
    } else if (pointer.dragging && !grip_) {
        selectByBox(context, pointer, easel);
    } else if (pointer.dragging && (!pulling_ || grip_->target != pointer.at)) {
        pulling_ = true;
        grip_->target = pointer.at;
        context.bench.player().input(*grip_);
    }
    if (pointer.released) {
        cancel(context);
    }
}

bool SelectTool::cancel(Context& context) {
    if (std::exchange(pulling_, false)) {
        context.bench.player().input(Release{});
    }
    return std::exchange(active_, false);
}

std::string SelectTool::hint(const Context& context) const {
    if (pulling_ && context.bench.player().paused()) {
        return "The pull acts once the scene runs. To place a body, use the Move tool.";
    }
    if (!context.scene->play->keys.empty()) {
        return context.bench.player().paused()
                   ? "The scene's keys work while it runs: press P."
                   : "The scene has keys of its own · P pauses · R starts over";
    }
    if (context.selection.fixtures().size() == 1) {
        return "Shift-click a second shape to see why the two do or do not collide.";
    }
    return "Click to select · drag to pull · right-drag to pan · wheel to zoom";
}

} // namespace sieve::testbed
