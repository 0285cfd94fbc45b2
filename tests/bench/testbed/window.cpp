// Times the window's own thread, off screen: frames with each panel open, and what the user does.
// The OpenGL driver's share is left out, since without a graphics card it would hide all else.
#include "table.h"

#include "app/gui.h"
#include "document/editing.h"
#include "document/selector.h"
#include "panels/workspace.h"

#include <SDL.h>

#include <ctime>
#include <sstream>

namespace sieve::testbed::timing {
namespace {

/// What a game's camera shows.
constexpr Bounds closeView{{-5, -2}, {35, 22}};

double timeOf(clockid_t clock, const std::function<void()>& work) {
    const auto now = [&] {
        timespec time{};
        clock_gettime(clock, &time);
        return 1e3 * time.tv_sec + 1e-6 * time.tv_nsec;
    };
    const double start = now();
    work();
    return now() - start;
}

/// The testbed on one level, worked as a user would.
class Sitting {
public:
    Sitting(const Subject& subject, const Options& options)
        : file_(subject.folder / "level.json"), options_(options),
          workspace_(Document::open(file_), {}, true, [] {}) {
        context().catchUp();
        settle();
        player().step(options.steps);
        lookClosely();
        settle();
    }

    Context& context() { return workspace_.context(); }
    Player& player() { return context().bench.player(); }
    Files& files() { return workspace_.files(); }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    void lookClosely() { context().takeCamera().frame(closeView); }
    void selectNothing() { context().setSelection({}); }
    void selectPair() { context().setSelection(Selection({FixtureRef{{0}}, FixtureRef{{1}}})); }
    void selectAll() { context().setSelection(Selection(allFixtures(*context().scene))); }

    void flipBit() {
        const std::vector<FixtureRef>& fixtures = context().selection.fixtures();
        context().apply(
            {"Flip", {SetFilter{.fixtures = fixtures, .mask = BitsChange::turn(bitAt(3), false)}}});
    }
    void deleteSelected() {
        context().apply(removeFixtures(context().design(), context().selection.fixtures()));
    }

    void press(SDL_Keycode key) { frame({}, {key}); }

    /// Points at the control of that name, or clicks it. Returns the slowest frame that this takes.
    double point(const std::string& name, bool clicks = false) {
        SDL_Event event{};
        std::tie(event.motion.x, event.motion.y) = placeOf(name);
        event.type = SDL_MOUSEMOTION;
        double slowest = frame({&event, 1});
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            event.type = type;
            event.button.button = SDL_BUTTON_LEFT;
            if (clicks)
                slowest = std::max(slowest, frame({&event, 1}));
        }
        return std::max(slowest, settle());
    }
    double click(const std::string& name) { return point(name, true); }

    /// The median frame with nothing, a pair and everything selected. A step comes before each
    /// frame, so that no panel can show what it has kept from the last.
    Cell frames() {
        Cell cell;
        for (const auto select :
             {&Sitting::selectNothing, &Sitting::selectPair, &Sitting::selectAll}) {
            (this->*select)();
            settle();
            std::vector<double> times(options_.repeats);
            for (double& time : times) {
                player().step();
                player().finish();
                time = frame();
            }
            std::sort(times.begin(), times.end());
            cell.milliseconds.push_back(times[times.size() / 2]);
        }
        return cell;
    }

    /// The slowest frame from the action on; then the time until every thread has caught up with
    /// it.
    Cell act(const std::function<void()>& action) {
        settle();
        double slowest = 0;
        const double whole =
            timeOf(options_.cpuTime ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, [&] {
                context().later(action);
                slowest = frame();
                slowest = std::max(slowest, settle());
            });
        return {{slowest, whole}};
    }

    /// Draws until the simulation and the analyses have nothing more to show. Returns the slowest
    /// frame.
    double settle() {
        double first = frame();
        while (files().isBusy()) {
            SDL_Delay(1);
            first = std::max(first, frame());
        }
        player().finish();
        const double second = frame();
        context().analyst.finish();
        const double third = frame();
        if (const auto& notice = context().notice; notice && notice->kind == Notice::Kind::Error)
            throw std::runtime_error(notice->text);
        if (!context().frame->error.empty())
            throw std::runtime_error(context().frame->error);
        return std::max({first, second, third});
    }

private:
    double frame(std::span<const SDL_Event> events = {}, KeyPress key = {}) {
        return timeOf(options_.cpuTime ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, [&] {
            context().key = key;
            gui_.beginFrame(events, 1);
            workspace_.draw();
            ImGui::Render();
            context().runQueued();
        });
    }

    std::pair<int, int> placeOf(const std::string& name) {
        settle();
        ScreenMap& map = ui::services().map;
        map.begin(1);
        frame();
        std::istringstream lines(map.text());
        map = {};
        for (std::string line; std::getline(lines, line);) {
            std::pair<int, int> place;
            std::string kind;
            std::istringstream(line) >> kind >> place.first >> place.second;
            if (kind == "control" && line.ends_with('\t' + name))
                return place;
        }
        throw std::runtime_error("the window shows no control called " + name);
    }

    std::filesystem::path file_;
    const Options& options_;
    Display display_{Display::Kind::OffScreen, {1920, 1080}};
    Gui gui_{display_};
    Workspace workspace_;
};

/// Each leaves the scene as it found it.
struct Trial {
    Row row;
    std::function<Cell(Sitting&)> run;
};

/// The frames with a tab open, then the click that opened it, with everything selected.
Trial tab(const std::string& title, const std::string& usual) {
    return {{"panel: " + title, title == "Matrix" || title == "Problems"}, [=](Sitting& sitting) {
                sitting.selectAll();
                sitting.click("tab " + usual);
                const double click = sitting.click("tab " + title);
                Cell cell = sitting.frames();
                cell.milliseconds.push_back(click);
                sitting.click("tab " + usual);
                return cell;
            }};
}

Trial dialog(const std::string& title, Dialog which) {
    return {{"panel: " + title, true}, [=](Sitting& sitting) {
                sitting.selectAll();
                const Cell click = sitting.act([&] { sitting.context().dialog = which; });
                Cell cell = sitting.frames();
                cell.milliseconds.push_back(click.milliseconds[0]);
                sitting.click("close");
                return cell;
            }};
}

Cell hoveredBit(Sitting& sitting) {
    sitting.selectPair();
    sitting.click("tab Filter");
    const double first = sitting.point("a.mask.3");
    Cell cell = sitting.frames();
    cell.milliseconds.push_back(first);
    sitting.point("tab Filter");
    return cell;
}

Cell fixes(Sitting& sitting) {
    sitting.selectPair();
    const Cell click = sitting.act([&] { sitting.context().explain({{0}}, {{1}}); });
    Cell cell = sitting.frames();
    cell.milliseconds.push_back(click.milliseconds[0]);
    sitting.context().showsFixes = false;
    return cell;
}

Cell probe(Sitting& sitting) {
    sitting.press(SDLK_9);
    const Cell click = sitting.act(
        [&] { sitting.context().setProbe({.origin = {0, 4}, .translation = {10'000, 1'000}}); });
    Cell cell = sitting.frames();
    cell.milliseconds.push_back(click.milliseconds[0]);
    sitting.press(SDLK_1);
    return cell;
}

Cell wholeLevel(Sitting& sitting) {
    const Cell click = sitting.act([&] { sitting.context().frameAll(); });
    Cell cell = sitting.frames();
    cell.milliseconds.push_back(click.milliseconds[0]);
    sitting.lookClosely();
    return cell;
}

using Deed = void (Sitting::*)();

Trial selecting(const std::string& name, Deed select) {
    return {{"action: " + name, true}, [=](Sitting& sitting) {
                sitting.selectNothing();
                return sitting.act([&] { (sitting.*select)(); });
            }};
}

void addEdit(std::vector<Trial>& trials, const std::string& name, Deed select, Deed edit,
             bool dependsOnFilters) {
    for (const bool undoing : {false, true})
        trials.push_back(
            {{"action: " + name + (undoing ? ", undone" : ""), dependsOnFilters && !undoing},
             [=](Sitting& sitting) {
                 (sitting.*select)();
                 const Cell done = sitting.act([&] { (sitting.*edit)(); });
                 const Cell undone = sitting.act([&] { sitting.context().bench.undo(); });
                 return undoing ? undone : done;
             }});
}

Cell step(Sitting& sitting) {
    sitting.selectNothing();
    return sitting.act([&] { sitting.player().step(); });
}

/// The slowest of several, to steps all over the run.
Cell seek(Sitting& sitting) {
    constexpr int seeks = 5;
    sitting.selectNothing();
    const int last = sitting.player().finish()->lastStep;
    std::vector<double> slowest(2);
    for (int i = seeks; i > 0; --i) {
        const Cell cell = sitting.act([&] { sitting.player().seek(last * i / (seeks + 1)); });
        for (const int figure : {0, 1})
            slowest[figure] = std::max(slowest[figure], cell.milliseconds[figure]);
    }
    return {slowest};
}

Cell restart(Sitting& sitting) {
    return sitting.act([&] { sitting.context().bench.restart(); });
}

Cell save(Sitting& sitting) {
    return sitting.act([&] {
        sitting.files().useFile(Dialog::SaveAs, sitting.file().parent_path() / "saved.json");
    });
}

Cell load(Sitting& sitting) {
    return sitting.act([&] { sitting.files().open(sitting.file()); });
}

std::vector<Trial> trials() {
    std::vector<Trial> all = {{{"panel: the whole level in view", true}, wholeLevel},
                              tab("Matrix", "Layers"),
                              tab("Layers", "Matrix"),
                              tab("Filter", "Inspector"),
                              {{"panel: Filter, pointing at a bit"}, hoveredBit},
                              {{"panel: Fixes", true}, fixes},
                              tab("Inspector", "Filter"),
                              {{"panel: Probe"}, probe}};
    for (const char* title : {"Timeline", "Misses", "Events", "Problems", "Profile"})
        all.push_back(tab(title, "Profile"));
    all.push_back(dialog("the large matrix", Dialog::Matrix));
    all.push_back(dialog("Copy as", Dialog::Export));
    all.push_back(selecting("select a pair", &Sitting::selectPair));
    all.push_back(selecting("select all", &Sitting::selectAll));
    all.push_back({{"action: one step"}, step});
    addEdit(all, "flip a bit of a pair", &Sitting::selectPair, &Sitting::flipBit, true);
    addEdit(all, "flip a bit of all", &Sitting::selectAll, &Sitting::flipBit, false);
    addEdit(all, "delete all", &Sitting::selectAll, &Sitting::deleteSelected, false);
    all.insert(all.end(), {{{"action: seek"}, seek},
                           {{"action: restart"}, restart},
                           {{"action: save"}, save},
                           {{"action: open"}, load}});
    return all;
}

} // namespace

void timeWindow(Table& table, const Subject& subject) {
    std::optional<Sitting> sitting;
    for (const auto& [row, run] : trials()) {
        if (!table.wants(row, subject.level))
            continue;
        if (!sitting)
            sitting.emplace(subject, table.options());
        table.add(row, subject, run(*sitting));
    }
}

} // namespace sieve::testbed::timing
