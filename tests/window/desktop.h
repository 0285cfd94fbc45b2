// Runs the real program on a private X display, and works it with xdotool as a person would.
//
// Controls, texts and bodies are found in the screen map that the program writes after each frame.
// Nothing waits for a fixed time: each call waits for what it needs to be on the screen, and
// throws, with the map in its message, if that takes too long.
#pragma once

#include "document/helpers/temp_folder.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sieve::testbed {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// The program under test: SIEVE_PROGRAM in the environment, or else the one that was built with
/// the tests.
std::string programPath();

struct Point {
    int x = 0;
    int y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend bool operator==(Point, Point) = default;
};

struct Item {
    std::string kind; ///< "control", "disabled", "text" or "body".
    Point at;         ///< Its middle.
    Point size;
    std::string name;
};

/// What one frame showed.
struct Screen {
    std::vector<Item> items;
    std::string source;

    [[nodiscard]] std::optional<Item> find(const std::string& kind, const std::string& name) const;
    /// The first text that holds `part`.
    [[nodiscard]] std::optional<Item> findText(const std::string& part) const;
    [[nodiscard]] bool shows(const std::string& part) const { return findText(part).has_value(); }
    /// The number in the top bar.
    [[nodiscard]] int step() const;
    /// The middle of a body, which must exist.
    [[nodiscard]] Point body(const std::string& name) const {
        return find("body", name).value().at;
    }
};

/// How a child process differs from this one.
struct Circumstances {
    Words environment{};             ///< "NAME=value" sets a variable, and "NAME" removes it.
    std::string errorsFile{};        ///< Takes its standard error.
    std::function<void()> prepare{}; ///< Runs in the child, just before the command.
};

inline const Words noDisplay = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"};

/// A child process, which is killed with the object, and with this process.
class Process {
public:
    explicit Process(const Words& command, const Circumstances& circumstances = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    /// Its exit status once it has ended; 128 and more for a signal.
    std::optional<int> status();
    int wait();
    /// User and system time so far.
    [[nodiscard]] double cpuSeconds() const;

private:
    int id_;
    std::optional<int> status_;
};

/// The words that make xdotool move the pointer.
Words moveTo(Point at);

class Desktop {
public:
    using Condition = std::function<bool(const Screen&)>;

    Desktop();

    /// Starts the program, and waits for its first frames. The settings folder stays the same.
    void launch(const Words& arguments, const Circumstances& circumstances = {});
    /// Only starts it.
    void start(const Words& arguments, const Circumstances& circumstances = {});
    Process& program() { return *program_; }
    /// What the program has written to standard error.
    [[nodiscard]] std::string errors() const;

    [[nodiscard]] Screen screen() const;
    Screen waitUntil(const std::string& what, const Condition& condition);
    Screen waitForText(const std::string& part);
    Screen waitForStep(int step);
    /// Waits until the program has drawn all that was sent to it so far.
    Screen settle();

    // Each of these but the last three settles before it returns.

    void click(const std::string& control);
    /// `modifier` is an xdotool key name, such as "shift".
    void click(Point at, const std::string& modifier = {});
    void drag(Point from, Point to, int button = 1);
    void hover(Point at);
    void press(const std::string& keys);
    /// Replaces what a text field holds, and presses Enter.
    void enter(const std::string& control, const std::string& text);
    /// Where a control is, once it is there.
    Point locate(const std::string& control);
    /// For a control that ends the program, or while the simulation is too slow to wait for.
    void clickWithoutSettling(const std::string& control);
    void xdotool(const Words& arguments) const;

    const TempFolder folder{"sieve-window-"}; ///< A name that xdotool can type.

private:
    Words environment_;
    std::optional<Process> server_;
    std::optional<Process> program_;
    int marksSent_ = 0;
};

} // namespace sieve::testbed
