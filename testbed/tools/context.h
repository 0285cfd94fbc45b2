// What the panels and the tools share: the open scene, the selection, the camera and the settings.
//
// Within one frame of the window, `scene`, `frame` and `selection` hold still and agree with each
// other. Whatever would change them is queued with later(), edit() or select().
#pragma once

#include "analysis/analyst.h"
#include "playback/workbench.h"
#include "render/camera.h"
#include "render/color.h"
#include "render/emphasis.h"
#include "tools/selection.h"
#include "tools/settings.h"

#include <SDL_keycode.h>

#include <chrono>
#include <utility>

namespace sieve::testbed {

/// A key that went down in this frame.
struct KeyPress {
    SDL_Keycode code = SDLK_UNKNOWN;
    bool control = false;
    bool shift = false;
    bool repeat = false;

    [[nodiscard]] bool isEnter() const {
        return !repeat && (code == SDLK_RETURN || code == SDLK_KP_ENTER);
    }
};

/// A message in the strip under the scene.
struct Notice {
    using Clock = std::chrono::steady_clock;

    /// A brief one goes by itself. The others stay until they are closed or something succeeds.
    enum class Kind { Brief, Lasting, Error };

    std::string text;
    Kind kind = Kind::Brief;
    std::string actionTitle{}; ///< Of a button beside the text, if it is not empty.
    std::function<void()> action{};
    Clock::time_point since = Clock::now();
};

enum class Dialog {
    None,
    Presets,
    Keys,
    Matrix,
    Export,
    Open,
    SaveAs,
    SaveMoment,
    SaveReplay,
    SavePicture,
    Unsaved,
    Recover
};

enum class ToolKind { Select, Move, Box, Circle, Capsule, Polygon, Chain, Joint, Probe };

enum class RightTab { Filter, Inspector, Probe };

class Context {
public:
    /// `alarm` becomes `wake`.
    Context(Document document, Settings chosen, bool paused, const std::function<void()>& alarm);

    /// Takes the newest scene and frame, and forgets the last frame's hovering.
    void refresh();
    /// Waits until the frame and the reports show all that has been done so far.
    void catchUp();
    /// Runs what was queued, and shows any error as a notice. False if there was nothing.
    bool runQueued();

    void later(std::function<void()> action) { queue_.push_back(std::move(action)); }
    void edit(Edit change, Undo undo = Undo::NewStep);
    void select(Selection next);
    /// Selects a pair, and shows its verdict and its fixes.
    void explain(FixtureRef a, FixtureRef b);
    void tell(std::string text) { notice = Notice{std::move(text)}; }
    void complain(std::string text) { notice = Notice{std::move(text), Notice::Kind::Error}; }

    // These act at once, so they belong in a queued action.

    /// Throws InputError if the edit would leave the scene invalid.
    void apply(const Edit& change, Undo undo = Undo::NewStep);
    void setSelection(const Selection& next);
    /// Starts another document, with its own view and selection.
    void open(Document document);
    /// The part of open() that follows the workbench's.
    void welcomeScene();
    /// Until the player has started the scene that was opened, `frame` is empty.
    [[nodiscard]] bool isOpening() const { return opening_; }

    /// The scene as designed, which edits to its structure are made from. `scene` also has what
    /// the timeline has done so far.
    [[nodiscard]] const Scene& design() const { return *bench.document().scene(); }
    /// Tells the player what the frames must hold, if that has changed.
    void requestFrames(std::optional<LayerPair> pauseOnMiss);

    [[nodiscard]] const Probe& probe() const { return probe_; }
    [[nodiscard]] bool hasProbe() const { return probe_.translation != Vec2{}; }
    void setProbe(const Probe& probe);
    /// Keeps its mask and shape for the next time.
    void putProbeAway();

    /// Lets the scene's own view set the camera, until the user moves it.
    void showSceneView();
    void frameAll();
    void setViewport(const Bounds& viewport);
    /// The camera, for the user to move.
    Camera& takeCamera();

    /// The bits that have a name or that some category holds.
    [[nodiscard]] std::uint64_t bitsInUse() const { return bitsInUse_; }
    /// 16, 32, 48 or 64: enough to hide no bit that is used, or that a mask singles out.
    [[nodiscard]] int bitsNeeded() const { return bitsNeeded_; }
    [[nodiscard]] Emphasis emphasis() const;
    /// Whether `findings` is about the design as it is now.
    [[nodiscard]] bool findingsAreCurrent() const;
    /// Whether a body that was in view at the last edit has left it since.
    [[nodiscard]] bool editLostBodies() const;

    /// Call it, on any thread, when there is something new to show.
    const std::function<void()> wake;
    Workbench bench;
    Analyst analyst;
    Settings settings;
    Camera camera;
    ScenePtr scene;
    FramePtr frame;
    Selection selection;
    /// These two may be null, and may be about a scene of a moment ago.
    std::shared_ptr<const Report> report;
    std::shared_ptr<const PairReport> pairReport;
    /// Likewise, but about the design, as lint and check are: what the scene's own timeline and
    /// keys do to filters is no problem.
    std::shared_ptr<const Report> findings;

    std::optional<Notice> notice;
    Dialog dialog = Dialog::None;
    RightTab rightTab = RightTab::Filter;
    bool showsFixes = false; ///< In place of a pair's bits.
    BodyType newBodyType = BodyType::Dynamic;
    std::size_t newJointType = 0;
    bool panelsHidden = false;
    bool quitting = false;

    // These last for one frame.
    KeyPress key;
    std::shared_ptr<const Preview> preview;
    Spotlight spotlight;
    std::vector<Miss> markedMisses;
    bool watchesMisses = false;

private:
    void takeScene();
    void takeFirstFrame(std::chrono::milliseconds patience);
    [[nodiscard]] bool runsAsDesigned() const;
    void watchBodiesInView();

    std::vector<std::function<void()>> queue_;
    Analyst designAnalyst_; ///< Idle while the scene runs as designed.
    /// Keeps it alive for the panel that made it, which may well show it again.
    std::shared_ptr<const Preview> lastPreview_;
    bool opening_ = false;
    FrameOptions frameOptions_;
    Probe probe_;
    /// The first edit of a drag was, so the next starts its undo step.
    bool stepWasRefused_ = false;
    Reach reach_;
    std::uint64_t bitsInUse_ = 0;
    int bitsNeeded_ = 16;
    std::optional<Bounds> framed_; ///< What the camera keeps in view, until the user moves it.

    struct Watch {
        int run = 0;
        Bounds area;
        std::vector<BodyRef> bodies;
    } watch_;
};

} // namespace sieve::testbed
