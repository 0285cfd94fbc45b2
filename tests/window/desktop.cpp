// Processes, the X server, and waiting.
#include "desktop.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>
#include <thread>

namespace sieve::testbed {
namespace {

using namespace std::chrono_literals;

/// Only a failing test ever waits this long.
constexpr auto patience = 90s;

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

std::string contentsOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string programPath() {
    const char* chosen = std::getenv("SIEVE_PROGRAM");
    return std::filesystem::absolute(chosen ? chosen : SIEVE_PROGRAM);
}

Words moveTo(Point at) { return {"mousemove", std::to_string(at.x), std::to_string(at.y)}; }

std::optional<Item> Screen::find(const std::string& kind, const std::string& name) const {
    for (const Item& item : items) {
        if (item.kind == kind && item.name == name) {
            return item;
        }
    }
    return {};
}

std::optional<Item> Screen::findText(const std::string& part) const {
    for (const Item& item : items) {
        if (item.kind == "text" && item.name.find(part) != std::string::npos) {
            return item;
        }
    }
    return {};
}

int Screen::step() const {
    const auto counter = findText("step ");
    return counter ? std::stoi(counter->name.substr(5)) : -1;
}

Process::Process(const Words& command, const Circumstances& circumstances) : id_(fork()) {
    if (id_ != 0) {
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const std::string& entry : circumstances.environment) {
        putenv(const_cast<char*>(entry.c_str())); // A name without "=" removes the variable.
    }
    if (!circumstances.errorsFile.empty()) {
        dup2(creat(circumstances.errorsFile.c_str(), 0600), STDERR_FILENO);
    }
    if (circumstances.prepare) {
        circumstances.prepare();
    }
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) {
        arguments[i] = const_cast<char*>(command[i].c_str());
    }
    execvp(arguments[0], arguments.data());
    perror(arguments[0]);
    _exit(127);
}

Process::~Process() {
    signal(SIGKILL);
    wait();
}

void Process::signal(int number) const {
    if (!status_ && id_ > 0) {
        kill(id_, number);
    }
}

std::optional<int> Process::status() {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, WNOHANG) != 0) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return status_;
}

int Process::wait() {
    return eventually([&] { return status().has_value(); }) ? *status_ : -1;
}

double Process::cpuSeconds() const {
    clockid_t clock{};
    timespec time{};
    clock_getcpuclockid(id_, &clock);
    clock_gettime(clock, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

Desktop::Desktop() {
    // The server picks a free display, and prints its number once it is ready.
    const std::string number = folder / "display";
    server_.emplace(Words{"sh", "-c",
                          R"(exec Xvfb -displayfd 1 -screen 0 1280x720x24 -dpi 96 -noreset \
                                  -nolisten tcp -nolisten unix -r >"$0")",
                          number});
    eventually([&] { return contentsOf(number).ends_with('\n') || server_->status(); });
    if (!contentsOf(number).ends_with('\n')) {
        throw std::runtime_error("Xvfb did not start");
    }
    environment_ = {"DISPLAY=:" + std::to_string(std::stoi(contentsOf(number))),
                    "SDL_VIDEODRIVER=x11",
                    "XMODIFIERS=@im=none",
                    "DBUS_SESSION_BUS_ADDRESS=disabled:",
                    "DBUS_SYSTEM_BUS_ADDRESS=disabled:",
                    "XDG_CONFIG_HOME=" + folder / "config",
                    "SIEVE_SCREEN_MAP=" + folder / "screen"};
}

void Desktop::start(const Words& arguments, const Circumstances& circumstances) {
    program_.reset();
    std::filesystem::remove(folder / "screen");
    marksSent_ = 0;
    program_.emplace(Words{programPath(), "--size", "1280x720"} + arguments,
                     Circumstances{environment_ + circumstances.environment, folder / "errors",
                                   circumstances.prepare});
}

void Desktop::launch(const Words& arguments, const Circumstances& circumstances) {
    start(arguments, circumstances);
    waitUntil("the first frame", [](const Screen& now) { return now.step() >= 0; });
    hover({1, 1});
}

std::string Desktop::errors() const { return contentsOf(folder / "errors"); }

Screen Desktop::screen() const {
    Screen now{.items = {}, .source = contentsOf(folder / "screen")};
    std::istringstream lines(now.source);
    Item item;
    while (lines >> item.kind >> item.at.x >> item.at.y >> item.size.x >> item.size.y &&
           std::getline(lines.ignore(), item.name)) {
        now.items.push_back(item);
    }
    return now;
}

Screen Desktop::waitUntil(const std::string& what, const Condition& condition) {
    Screen now;
    bool met = false;
    eventually([&] {
        now = screen();
        met = !now.items.empty() && condition(now);
        return met || program_->status();
    });
    if (!met) {
        throw std::runtime_error((program_->status() ? "the program ended before " : "never saw ") +
                                 what + "; the screen showed:\n" + now.source + errors());
    }
    return now;
}

Screen Desktop::waitForText(const std::string& part) {
    return waitUntil('"' + part + '"', [&](const Screen& now) { return now.shows(part); });
}

Screen Desktop::waitForStep(int step) {
    return waitUntil("step " + std::to_string(step),
                     [&](const Screen& now) { return now.step() == step; });
}

Screen Desktop::settle() {
    // The Pause key does nothing, but the map counts its presses once what came before has settled.
    xdotool({"key", "Pause"});
    const std::string mark = std::to_string(++marksSent_);
    return waitUntil("mark " + mark,
                     [&](const Screen& now) { return now.find("mark", mark).has_value(); });
}

Point Desktop::locate(const std::string& control) {
    const auto isThere = [&](const Screen& now) {
        return now.find("control", control).has_value();
    };
    return waitUntil("the control " + control, isThere).find("control", control)->at;
}

void Desktop::click(const std::string& control) { click(locate(control)); }

void Desktop::clickWithoutSettling(const std::string& control) {
    xdotool(moveTo(locate(control)) + Words{"click", "1"});
}

void Desktop::click(Point at, const std::string& modifier) {
    xdotool(moveTo(at) + (modifier.empty() ? Words{"click", "--delay", "0", "1"}
                                           : Words{"keydown", modifier, "click", "--delay", "0",
                                                   "1", "keyup", modifier}));
    settle();
}

void Desktop::drag(Point from, Point to, int button) {
    xdotool(moveTo(from) + Words{"mousedown", std::to_string(button)} + moveTo(to) +
            Words{"mouseup", std::to_string(button)});
    settle();
}

void Desktop::hover(Point at) {
    xdotool(moveTo(at));
    settle();
}

void Desktop::press(const std::string& keys) {
    xdotool({"key", keys});
    settle();
}

void Desktop::enter(const std::string& control, const std::string& text) {
    click(control);
    xdotool({"key", "ctrl+a"});
    xdotool({"type", "--delay", "6", "--", text});
    press("Return");
}

void Desktop::xdotool(const Words& arguments) const {
    if (Process(Words{"xdotool"} + arguments, {environment_}).wait() != 0) {
        throw std::runtime_error("xdotool failed");
    }
}

} // namespace sieve::testbed
