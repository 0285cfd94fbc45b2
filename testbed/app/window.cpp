// The window's life: start up, draw a frame whenever something has changed, and sleep otherwise.
#include "app/window.h"

#include "app/gui.h"
#include "app/input_queue.h"
#include "app/interruption.h"
#include "document/files.h"
#include "document/recovery.h"
#include "panels/workspace.h"
#include "render/gl_renderer.h"

#include <SDL.h>

#include <malloc.h>

#include <atomic>
#include <fstream>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace sieve::testbed {
namespace {

/// ImGui sizes and hovers things from the frame before, so a change takes this many to settle.
constexpr int settlingFrames = 3;
/// How often a sleeping window looks at its file and its notices.
constexpr int choresMilliseconds = 250;
/// Holds the frame rate where the driver does not wait for the screen.
constexpr Uint32 shortestFrameMilliseconds = 7;
constexpr std::chrono::milliseconds patienceForQuitting{300};
/// The points that the panels are laid out for. A window is never magnified to fewer.
constexpr Vec2 smallestLayout{1024, 600};

/// What is allocated and not yet freed. A sanitizer has an allocator of its own.
std::size_t bytesOnHeap() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return __sanitizer_get_current_allocated_bytes();
    }
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

/// Wakes the window's thread from the simulation's, with at most one event under way.
class Alarm {
public:
    void ring() {
        if (!ringing_.exchange(true)) {
            SDL_Event event{.type = SDL_USEREVENT};
            ringing_ = SDL_PushEvent(&event) == 1 && ringing_;
        }
    }
    void silence() { ringing_ = false; }

private:
    std::atomic<bool> ringing_ = false;
};

class Window {
public:
    Window(Display::Kind kind, Document document, const Settings& settings, bool paused)
        : display_(kind, settings.window), gui_(display_),
          workspace_(std::move(document), settings, paused, [this] { alarm_.ring(); }) {}

    /// Returns once the user quits, or a signal has come and no work would be lost.
    void run(Interruption& interruption) {
        Uint32 lastChores = SDL_GetTicks();
        while (!context().quitting && !endsOn(interruption)) {
            const Uint32 start = SDL_GetTicks();
            receiveEvents();
            if (start - lastChores >= choresMilliseconds) {
                lastChores = start;
                framesOwed_ = workspace_.doChores() ? settlingFrames : framesOwed_;
            }
            if (framesOwed_ > 0 || !input_.empty()) {
                drawFrame();
                display_.present();
                publishScreenMap();
                const Uint32 spent = SDL_GetTicks() - start;
                SDL_Delay(input_.empty() && spent < shortestFrameMilliseconds
                              ? shortestFrameMilliseconds - spent
                              : 0);
            }
        }
        context().settings.window = display_.size();
    }

    std::string photograph(int steps) {
        if (steps > 0) {
            context().bench.player().step(steps);
        }
        do {
            context().catchUp();
            drawFrame();
        } while (framesOwed_ > 0);
        return display_.capturePng();
    }

    LessonPanel& lessonPanel() { return workspace_.lessonPanel(); }
    Files& files() { return workspace_.files(); }
    Context& context() { return workspace_.context(); }

private:
    bool endsOn(Interruption& interruption) {
        if (!interruption.takeNews()) {
            return false;
        }
        files().finish();
        context().runQueued();
        if (!context().bench.document().hasUnsavedWork()) {
            return true;
        }
        if (context().bench.finishRecovery()) {
            std::fputs("sieve2d: your unsaved work will be offered at the next start\n", stderr);
            return true;
        }
        std::fputs("sieve2d: no copy of your unsaved work can be written; save it in the window, "
                   "or interrupt again to lose it\n",
                   stderr);
        files().quit();
        framesOwed_ = settlingFrames;
        return false;
    }

    void receiveEvents() {
        SDL_Event event;
        const bool isIdle = framesOwed_ == 0 && input_.empty();
        for (int got = SDL_WaitEventTimeout(&event, isIdle ? choresMilliseconds : 0); got == 1;
             got = SDL_PollEvent(&event)) {
            if (event.type == SDL_USEREVENT) {
                alarm_.silence();
                framesOwed_ = std::max(framesOwed_, 1);
            } else {
                input_.push(event);
            }
        }
    }

    void dispatch(const SDL_Event& event) {
        if (event.type == SDL_QUIT) {
            workspace_.files().quit();
        } else if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            if (event.type == SDL_DROPFILE) {
                workspace_.files().open(event.drop.file);
            }
            SDL_free(event.drop.file);
        } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_PAUSE &&
                   screenMapFile_) {
            ++marks_;
            files().finish();
            context().later([this] { context().catchUp(); });
        } else if (event.type == SDL_KEYDOWN) {
            const SDL_Keysym& key = event.key.keysym;
            context().key = {key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                             (key.mod & KMOD_SHIFT) != 0, event.key.repeat != 0};
        }
    }

    [[nodiscard]] float pixelsPerPoint() {
        const float chosen = context().settings.interfaceScale;
        const auto [width, height] = display_.sizeInPixels();
        const float most =
            std::floor(4 * std::min(width / smallestLayout.x, height / smallestLayout.y)) / 4;
        return std::max(1.0f, std::min(chosen > 0 ? chosen : display_.naturalScale(), most));
    }

    void drawFrame() {
        const std::vector<SDL_Event> events = input_.takeFrame();
        context().key = {};
        for (const SDL_Event& event : events) {
            dispatch(event);
        }
        const float scale = pixelsPerPoint();
        gui_.beginFrame(events, scale);
        if (screenMapFile_) {
            ui::services().map.begin(gui_.windowUnitsPerPoint());
        }
        workspace_.draw();
        renderer_.draw(workspace_.drawList(), ui::vec(ImGui::GetIO().DisplaySize),
                       context().camera.viewport, scale);
        gui_.endFrame();

        const bool acted = context().runQueued();
        display_.setTitle(workspace_.title());
        const bool changed = acted || !events.empty() || gui_.needsAnotherFrame();
        framesOwed_ = changed ? settlingFrames : framesOwed_ - 1;
    }

    /// The map's last line counts presses of the Pause key, which does nothing else, once all input
    /// before them has settled. That tells a program that drives the window when to look.
    void publishScreenMap() {
        if (!screenMapFile_) {
            return;
        }
        settledMarks_ = framesOwed_ == 0 && input_.empty() ? marks_ : settledMarks_;
        ui::services().map.add("heap", {}, std::to_string(bytesOnHeap()));
        ui::services().map.add("mark", {}, std::to_string(settledMarks_));
        // Renaming keeps readers from seeing half a map; it need not survive a power cut.
        const std::string draft = std::string(screenMapFile_) + ".new";
        std::ofstream(draft) << ui::services().map.text();
        std::filesystem::rename(draft, screenMapFile_);
    }

    Display display_;
    GlRenderer renderer_;
    Gui gui_;
    Alarm alarm_;
    Workspace workspace_;
    InputQueue input_;
    int framesOwed_ = settlingFrames;
    const char* screenMapFile_ = SDL_getenv("SIEVE_SCREEN_MAP");
    int marks_ = 0;
    int settledMarks_ = 0;
};

Settings loadSettings(const std::filesystem::path& file) {
    try {
        return parseSettings(readFile(file));
    } catch (const std::runtime_error&) {
        return {};
    }
}

void saveSettings(const Settings& settings, const std::filesystem::path& file) {
    try {
        std::filesystem::create_directories(file.parent_path());
        writeFileAtomically(file, formatSettings(settings));
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "sieve2d: the settings were not saved: %s\n", error.what());
    }
}

} // namespace

void runWindow(const WindowOptions& options) {
    Document document = Document::open(options.scene);
    const std::filesystem::path settingsFile = settingsFolder() / "settings.json";
    Settings settings = loadSettings(settingsFile);
    settings.window = options.size.value_or(settings.window);
    Window window(Display::Kind::OnScreen, std::move(document), settings, options.paused);
    window.files().keepRecoveryIn(settingsFolder() / "recovery");
    if (!std::exchange(window.context().settings.hasOfferedLesson, true)) {
        window.lessonPanel().offerFirstLesson();
    }
    Interruption interruption;
    window.run(interruption);
    saveSettings(window.context().settings, settingsFile);

    Workbench& bench = window.context().bench;
    bench.finishRecovery();
    if (!window.context().quitting) {
        Interruption::passOn();
    }
    // A step cannot be broken off, and with everything written there is no reason to wait for one.
    bench.player().setPaused(true);
    if (!bench.player().finishWithin(patienceForQuitting)) {
        std::_Exit(EXIT_SUCCESS);
    }
}

void writeScreenshot(const WindowOptions& options, int steps, const std::filesystem::path& file) {
    const Settings settings{.window = options.size.value_or(WindowSize{})};
    Window window(Display::Kind::OffScreen, Document::open(options.scene), settings, true);
    writeFileAtomically(file, window.photograph(steps));
}

} // namespace sieve::testbed
