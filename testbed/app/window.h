// The two ways into the testbed's window. Nothing here exposes SDL, ImGui or OpenGL.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sieve::testbed {

struct WindowSize {
    int width = 1280;
    int height = 720;
};

struct WindowOptions {
    std::string scene = "plank-and-disc"; ///< A file, or a preset's name.
    bool paused = false;
    std::optional<WindowSize> size{}; ///< Without it, the size that the window last had.
};

/// Runs the testbed until its window is closed, or a signal ends the process; in the middle of a
/// long step it ends the process itself. Throws a std::exception, with a message for the user, if
/// the scene does not load or there is no display, no OpenGL 3.3 or no font.
void runWindow(const WindowOptions& options);

/// Simulates `steps` steps and writes the whole window as a PNG file. Needs no display, and neither
/// reads nor writes the user's settings. Throws as runWindow does.
void writeScreenshot(const WindowOptions& options, int steps, const std::filesystem::path& file);

} // namespace sieve::testbed
