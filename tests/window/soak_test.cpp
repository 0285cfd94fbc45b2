// Random input across every preset and lesson. SIEVE_SOAK_SEED and SIEVE_SOAK_SECONDS choose the
// run. The scenes go on in real time, so a seed repeats the user's choices only roughly.
#include "random_user.h"

#include "document/presets.h"
#include "tools/lessons.h"

#include <gtest/gtest.h>
#include <imgui.h>

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>

namespace sieve::testbed {
namespace {

using Clock = std::chrono::steady_clock;

/// What caches may still add after the first lap: glyphs, the driver's shaders, spare capacity.
constexpr double allowedGrowthMegabytes = 3;
constexpr double longestVisitSeconds = 8;
constexpr int fewestTurnsInVisit = 4;

long fromEnvironment(const char* name, long otherwise) {
    const char* text = std::getenv(name);
    return text ? std::stol(text) : otherwise;
}

bool canConfine() {
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

/// The random user saves and opens files by any name. From here on, the kernel lets this process
/// write only in `folder`, read only there and in the system's files, and run only `program` and
/// what a sanitizer names its frames with.
void confine(const std::string& folder, const std::string& program) {
    constexpr std::uint64_t everything = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1;
    constexpr std::uint64_t run = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    constexpr std::uint64_t browse = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
    const landlock_ruleset_attr handled{everything};
    const long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    const auto allow = [&](std::uint64_t access, const Words& paths) {
        for (const std::string& path : paths) {
            const landlock_path_beneath_attr rule{access, open(path.c_str(), O_PATH | O_CLOEXEC)};
            syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        }
    };
    allow(everything & ~LANDLOCK_ACCESS_FS_EXECUTE, {folder});
    allow(browse, {"/usr", "/etc/fonts", "/var/cache/fontconfig", "/proc/self", "/sys/devices"});
    allow(LANDLOCK_ACCESS_FS_READ_FILE, {"/etc/ld.so.cache", "/dev/urandom"});
    allow(run, {program, "/lib64/ld-linux-x86-64.so.2", "/lib/ld-linux-aarch64.so.1",
                "/usr/bin/llvm-symbolizer-19"});
    if (chdir(folder.c_str()) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_landlock_restrict_self, rules, 0) != 0) {
        perror("cannot confine the program");
        _exit(127);
    }
}

void launchConfined(Desktop& desktop) {
    const std::string home = desktop.folder / "";
    // Xlib, fontconfig and the driver, which is unloaded by then, each leave a little at exit.
    const std::string suppressions = desktop.folder.write(
        "leaks", "leak:libX11.so\nleak:libfontconfig.so\nleak:<unknown module>\n");
    const Words sanitizers = {"LSAN_OPTIONS=print_suppressions=0:suppressions=" + suppressions,
                              "UBSAN_OPTIONS=print_stacktrace=1", "ASAN_OPTIONS=handle_abort=1"};
    // Without a graphics card, filling pixels would take nearly all of the time, so Mesa skips it.
    const Words driver = {"LP_NO_RAST=true", "LP_NUM_THREADS=0"};
    const Words folders = {"HOME=" + home,  "TMPDIR=" + home,  "XDG_CACHE_HOME",
                           "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME"};
    desktop.launch({}, {.environment = sanitizers + driver + folders,
                        .prepare = [&] { confine(home, programPath()); }});
}

void discardWorkIfAsked(Desktop& desktop) {
    if (desktop.screen().find("control", "Don't save")) {
        desktop.click("Don't save");
    }
}

/// Closes whatever is open, and brings back the panes.
void tidyUp(Desktop& desktop) {
    desktop.xdotool(moveTo({1, 1}) + Words{"key", "Escape", "Escape", "Escape", "Escape"});
    if (!desktop.settle().find("control", "fold left")) {
        desktop.press("Tab");
    }
    for (const auto& [tab, fold] : {std::pair{"tab Matrix", "fold left"},
                                    {"tab Filter", "fold right"},
                                    {"tab Misses", "fold bottom"}}) {
        if (!desktop.screen().find("control", tab)) {
            desktop.click(fold);
        }
    }
}

void openPreset(Desktop& desktop, std::string_view name) {
    desktop.press("ctrl+o");
    desktop.xdotool({"type", "--delay", "1", std::string(name)});
    desktop.press("Return");
    discardWorkIfAsked(desktop);
}

/// The presets, then the lessons.
void visit(Desktop& desktop, std::size_t place) {
    tidyUp(desktop);
    if (place < presets().size()) {
        openPreset(desktop, presets()[place].name);
    } else {
        desktop.click("Help");
        desktop.click("menu " + lessons()[place - presets().size()].title);
        discardWorkIfAsked(desktop);
    }
}

/// The live heap with a new, empty scene, in which nothing of the past should be left.
double megabytesAtRest(Desktop& desktop) {
    tidyUp(desktop);
    desktop.press("ctrl+n");
    discardWorkIfAsked(desktop);
    const Screen screen = desktop.settle();
    const auto isHeap = [](const Item& item) { return item.kind == "heap"; };
    return std::stod(std::find_if(screen.items.begin(), screen.items.end(), isHeap)->name) / 1e6;
}

/// The driver keeps 2 MB from the first picture on, in whichever lap the user would come to it.
void saveFirstPicture(Desktop& desktop) {
    desktop.click("File");
    desktop.click("menu Save a picture…");
    desktop.click("accept");
    desktop.waitForText("Saved ");
}

void takeLap(Desktop& desktop, RandomUser& user, double seconds) {
    const std::size_t places = presets().size() + lessons().size();
    const Clock::time_point start = Clock::now();
    for (std::size_t place = 0; place < places; ++place) {
        visit(desktop, place);
        const auto end = start + std::chrono::duration<double>(seconds * (place + 1) / places);
        for (int turn = 0; turn < fewestTurnsInVisit || Clock::now() < end; ++turn) {
            if (const auto fault = user.takeTurn().findText("Internal error")) {
                throw std::runtime_error(fault->name);
            }
        }
    }
}

TEST(Soak, RandomInputNeitherBreaksTheWindowNorGrowsItsMemory) {
    if (!canConfine()) {
        GTEST_SKIP() << "the kernel has no Landlock to keep the random user in its folder";
    }
    const long seed = fromEnvironment("SIEVE_SOAK_SEED", 1);
    const double seconds = fromEnvironment("SIEVE_SOAK_SECONDS", 20);
    const int laps =
        std::max(2.0, seconds / longestVisitSeconds / (presets().size() + lessons().size()) + 1);
    Desktop desktop;
    launchConfined(desktop);
    saveFirstPicture(desktop);
    RandomUser user(desktop, seed);
    std::vector<double> heaps;
    try {
        for (int lap = 1; lap <= laps; ++lap) {
            takeLap(desktop, user, seconds / laps);
            heaps.push_back(megabytesAtRest(desktop));
            std::printf("seed %ld, lap %d of %d: %d turns, %zu kinds of control, heap %.2f MB\n",
                        seed, lap, laps, user.turns(), user.kindsOfControlTried(), heaps.back());
            std::fflush(stdout);
        }
    } catch (const std::exception& error) {
        FAIL() << error.what() << "\nThe last turns were:\n" << user.recentTurns();
    }
    EXPECT_LT(heaps.back() - heaps.front(), allowedGrowthMegabytes);

    // A leak shows in the exit status, and any other report on standard error.
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(desktop.program().wait(), 0);
    EXPECT_EQ(desktop.errors(), "");
}

TEST(Soak, TheRandomUserCannotSaveOutsideItsFolder) {
    if (!canConfine()) {
        GTEST_SKIP() << "the kernel has no Landlock";
    }
    const TempFolder elsewhere("sieve-elsewhere-");
    Desktop desktop;
    launchConfined(desktop);
    desktop.press("ctrl+shift+s");
    desktop.enter("file name", elsewhere / "scene.json");
    desktop.waitForText("Permission denied");
    EXPECT_TRUE(std::filesystem::is_empty(elsewhere / ""));
    desktop.press("ctrl+shift+s");
    desktop.enter("file name", "~/scene.json");
    EXPECT_TRUE(std::filesystem::exists(desktop.folder / "scene.json"));
}

TEST(Soak, ImGuiWasBuiltWithItsAssertions) {
    EXPECT_DEATH((ImGui::CreateContext(), ImGui::End()), "imgui.cpp.*Assertion");
}

} // namespace
} // namespace sieve::testbed
