// Keeps the shared state consistent as the scene changes under it.
#include "tools/context.h"

#include "analysis/failure_text.h"
#include "document/play.h"
#include "document/selector.h"
#include "render/frame_geometry.h"
#include "render/painter.h"

#include <bit>

namespace sieve::testbed {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostWatchedBodies = 500;
/// Most scenes start within this, and so replace the last one without an empty frame between.
constexpr auto patienceForOpening = 10ms;

template <class Visit> void forEachFilter(const Scene& scene, Visit visit) {
    const auto visitParts = [&](const Parts& parts) {
        for (const Fixture& fixture : parts.fixtures) {
            visit(fixture.def.filter);
        }
    };
    scene.bodies.forEach([&](std::uint32_t, const Body& body) {
        visitParts(body);
        for (const auto& [copy, parts] : body.overrides) {
            if (parts) {
                visitParts(*parts);
            }
        }
    });
}

/// The bits that stand out: those that are set, or in a word of nearly all ones, those that are
/// not.
std::uint64_t unusualBits(std::uint64_t bits) { return std::popcount(bits) > 48 ? ~bits : bits; }

ScenePtr emptyScene() {
    static const ScenePtr scene = std::make_shared<Scene>();
    return scene;
}

FramePtr emptyFrameOf(int run) {
    auto frame = std::make_shared<Frame>();
    frame->run = run;
    frame->scene = emptyScene();
    frame->misses = std::make_shared<MissLog>();
    return frame;
}

} // namespace

Context::Context(Document document, Settings chosen, bool paused,
                 const std::function<void()>& alarm)
    : wake(alarm), bench(std::move(document), {.paused = true, .onFrame = wake}), analyst(wake),
      settings(std::move(chosen)), designAnalyst_(wake) {
    frame = bench.player().finish();
    welcomeScene();
    requestFrames({});
    bench.player().setPaused(paused);
}

void Context::refresh() {
    if (opening_) {
        takeFirstFrame(0ms);
    } else {
        frame = bench.player().frame();
    }
    takeScene();
    const auto& fixtures = selection.fixtures();
    analyst.study(scene, selection.isPair() ? std::optional(FixturePair{fixtures[0], fixtures[1]})
                                            : std::nullopt);
    report = analyst.report();
    pairReport = analyst.pairReport();
    designAnalyst_.study(runsAsDesigned() ? emptyScene() : bench.document().scene());
    findings = runsAsDesigned() ? report : designAnalyst_.report();
    lastPreview_ = std::exchange(preview, nullptr);
    spotlight = nullptr;
    markedMisses.clear();
    watchesMisses = false;
}

void Context::catchUp() {
    bench.player().finish();
    refresh();
    analyst.finish();
    designAnalyst_.finish();
}

bool Context::runsAsDesigned() const {
    const auto& keys = design().play->keys;
    const auto setsFilter = [](const KeyBinding& binding) {
        return !binding.filter.selector.empty();
    };
    return design().timeline->empty() && std::none_of(keys.begin(), keys.end(), setsFilter);
}

bool Context::findingsAreCurrent() const {
    return findings && findings->scene == (runsAsDesigned() ? scene : bench.document().scene());
}

void Context::requestFrames(std::optional<LayerPair> pauseOnMiss) {
    FrameOptions wanted = frameOptionsFor(settings.view);
    wanted.events = settings.recordEvents;
    wanted.misses = settings.recordMisses;
    wanted.pauseOnMiss = pauseOnMiss;
    if (std::exchange(frameOptions_, wanted) != wanted) {
        bench.player().setFrameOptions(wanted);
    }
}

void Context::setProbe(const Probe& probe) {
    probe_ = probe;
    bench.player().setProbe(hasProbe() ? std::optional(probe) : std::nullopt);
}

void Context::putProbeAway() {
    if (hasProbe()) {
        setProbe({.shape = probe_.shape, .mask = probe_.mask});
    }
}

void Context::explain(FixtureRef a, FixtureRef b) {
    // One of an emitter's copies is soon gone; the fix belongs in the emitter.
    const auto lasting = [&](FixtureRef fixture) {
        const Body* body = scene->bodies.find(fixture.body.slot);
        const bool isLikeEmitter =
            body && body->emitter && !body->overrides.contains(fixture.body.copy);
        fixture.body.copy = isLikeEmitter ? everyCopy : fixture.body.copy;
        return fixture;
    };
    select(Selection({lasting(a), lasting(b)}));
    later([this] {
        rightTab = RightTab::Filter;
        settings.right.open = true;
        showsFixes = true;
    });
}

void Context::takeScene() {
    const ScenePtr newest = bench.liveScene();
    if (newest == scene) {
        return;
    }
    scene = newest;
    camera.yDown = scene->header.view.yDown;
    setSelection(selection);

    bitsInUse_ = scene->header.layers.namedBits();
    std::uint64_t notable = bitsInUse_;
    forEachFilter(*scene, [&](const Filter& filter) {
        bitsInUse_ |= filter.categoryBits == allBits ? 0 : filter.categoryBits;
        notable |= unusualBits(filter.categoryBits) | unusualBits(filter.maskBits);
    });
    bitsNeeded_ = std::max(16, (static_cast<int>(std::bit_width(notable)) + 15) / 16 * 16);
}

bool Context::runQueued() {
    const bool any = !queue_.empty();
    while (!queue_.empty()) {
        for (const auto& action : std::exchange(queue_, {})) {
            try {
                action();
            } catch (const std::logic_error& error) {
                complain(std::string("Internal error: ") + error.what());
            } catch (const std::exception& error) {
                complain(textOf(error));
            }
            takeScene();
        }
    }
    return any;
}

void Context::edit(Edit change, Undo undo) {
    later([this, queued = std::move(change), undo] { apply(queued, undo); });
}

void Context::select(Selection next) {
    later([this, queued = std::move(next)] { setSelection(queued); });
}

void Context::apply(const Edit& change, Undo undo) {
    undo = stepWasRefused_ ? Undo::NewStep : undo;
    stepWasRefused_ = undo == Undo::NewStep;
    bench.apply(change, undo);
    stepWasRefused_ = false;
    takeScene();
    notice.reset();
    if (undo == Undo::NewStep) {
        watchBodiesInView();
    }
}

void Context::setSelection(const Selection& next) {
    selection = next.existsIn(*scene) ? next : next.within(*scene);
    reach_ = Reach(*scene, selection.fixtures());
}

void Context::open(Document document) {
    bench.open(std::move(document));
    notice.reset();
    welcomeScene();
}

void Context::welcomeScene() {
    selection = {};
    showsFixes = false;
    putProbeAway();
    takeScene();
    const auto all = scene->bodies.size() <= 2 ? allFixtures(*scene) : std::vector<FixtureRef>{};
    const auto isPlain = [&](FixtureRef one) { return !scene->bodies[one.body.slot].isTemplate(); };
    if (all.size() == 2 && isPlain(all[0]) && isPlain(all[1])) {
        setSelection(Selection(all));
    }
    // The player may be in the middle of a long step, which the panels must not wait for.
    frame = emptyFrameOf(frame->run);
    opening_ = true;
    takeFirstFrame(patienceForOpening);
    settings.view.names = settings.view.names || scene->header.view.labels;
    if (!scene->header.importNotes.empty() && bench.document().path().empty()) {
        tell("Not everything could be imported. Problems lists what was left out.");
    }
}

void Context::takeFirstFrame(std::chrono::milliseconds patience) {
    if (const FramePtr first = bench.player().finishWithin(patience)) {
        frame = first;
        opening_ = false;
        showSceneView();
    }
}

void Context::showSceneView() { framed_ = takeSceneView(camera, scene->header.view, *frame); }

void Context::frameAll() { framed_ = viewOfAll(*frame); }

void Context::setViewport(const Bounds& viewport) {
    camera.viewport = viewport;
    if (framed_) {
        camera.frame(*framed_);
    }
}

Camera& Context::takeCamera() {
    framed_.reset();
    return camera;
}

Emphasis Context::emphasis() const {
    return {&selection.set(), settings.view.dimUntouchable ? &reach_ : nullptr, preview.get(),
            spotlight};
}

void Context::watchBodiesInView() {
    if (watch_.run == frame->run && editLostBodies()) {
        return; // Putting the bit back does not bring them back.
    }
    watch_ = {frame->run, camera.visibleBounds(), {}};
    forEachBodyIn(*frame, watch_.area, [&](std::uint32_t, const LiveBody& body, const Pose&) {
        if (body.parts->def.type == BodyType::Dynamic && watch_.bodies.size() < mostWatchedBodies &&
            !frame->scene->bodies[body.ref.slot].emitter) {
            watch_.bodies.push_back(body.ref);
        }
    });
}

bool Context::editLostBodies() const {
    const auto isLost = [&](BodyRef body) {
        const auto entry = frame->find(body);
        if (!entry) {
            return false;
        }
        const Bounds box = boundsOf(frame->bodies[*entry], frame->poses[*entry]);
        return !overlaps(box, watch_.area) && !overlaps(box, camera.visibleBounds());
    };
    return watch_.run == frame->run &&
           std::any_of(watch_.bodies.begin(), watch_.bodies.end(), isLost);
}

} // namespace sieve::testbed
