// Opening the window through SDL, and reading its pixels back.
#include "app/display.h"

#include "app/icon.h"
#include "picture/raster/rasterizer.h"

#include <glad/gl.h>

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

namespace sieve::testbed {
namespace {

constexpr WindowSize smallestWindow{800, 500};
constexpr float ordinaryDotsPerInch = 96;
constexpr float ordinaryScreenHeight = 1080;

[[noreturn]] void failWithSdlError(const std::string& what) {
    throw std::runtime_error(what + " (" + SDL_GetError() + ")");
}

/// SDL falls back on these without a word when it finds no display.
bool isUnseen(std::string_view driver) {
    return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

/// Most of a large screen, and all of a small one.
WindowSize sizeForScreen() {
    const WindowSize least;
    SDL_Rect screen{0, 0, least.width, least.height};
    SDL_GetDisplayUsableBounds(0, &screen);
    return {std::min(screen.w, std::max(least.width, screen.w * 4 / 5)),
            std::min(screen.h, std::max(least.height, screen.h * 5 / 6))};
}

SDL_Window* createWindow(Display::Kind kind, WindowSize size) {
    size = size.width > 0 && size.height > 0 ? size : sizeForScreen();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window* window = SDL_CreateWindow(
        "Sieve2D", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) {
        failWithSdlError("cannot open a window with OpenGL 3.3");
    }
    if (kind == Display::Kind::OnScreen) {
        setIcon(window);
        SDL_SetWindowMinimumSize(window, std::min(size.width, smallestWindow.width),
                                 std::min(size.height, smallestWindow.height));
    }
    return window;
}

} // namespace

Display::Video::Video(Kind kind) {
    if (kind == Kind::OffScreen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
#ifdef __linux__
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr) {
        // There is then no Wayland, and looking for it prints a line that helps nobody.
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
    }
#endif
    // The name that ties the window to its desktop entry, whatever the program's file is called.
    for (const char* variable : {"SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"}) {
        SDL_setenv(variable, "sieve2d", 0);
    }
    SDL_SetHint(SDL_HINT_APP_NAME, "Sieve2D");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (kind == Kind::OnScreen && (!started || isUnseen(SDL_GetCurrentVideoDriver()))) {
        SDL_Quit();
        throw std::runtime_error("there is no display to open the testbed on; "
                                 "--screenshot and the commands in --help work without one");
    }
    if (!started) {
        failWithSdlError("cannot draw off screen");
    }
}

Display::Video::~Video() { SDL_Quit(); }

Display::Display(Kind kind, WindowSize size)
    : kind_(kind), video_(kind), window_(createWindow(kind, size), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
    if (!context_ || gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) <
                         GLAD_MAKE_VERSION(3, 3)) {
        failWithSdlError("the testbed needs OpenGL 3.3");
    }
    SDL_GL_SetSwapInterval(1);
}

WindowSize Display::size() const {
    WindowSize size;
    SDL_GetWindowSize(window(), &size.width, &size.height);
    return size;
}

WindowSize Display::sizeInPixels() const {
    WindowSize size;
    SDL_GL_GetDrawableSize(window(), &size.width, &size.height);
    return size;
}

float Display::naturalScale() const {
    const auto inQuarters = [](float scale) { return std::floor(4 * scale + 0.25f) / 4; };
    if (kind_ == Kind::OffScreen) {
        return inQuarters(sizeInPixels().height / ordinaryScreenHeight);
    }
    if (sizeInPixels().width > size().width) {
        return static_cast<float>(sizeInPixels().width) / size().width;
    }
    float dotsPerInch = ordinaryDotsPerInch;
    SDL_DisplayMode screen{};
    const int index = SDL_GetWindowDisplayIndex(window());
    SDL_GetDisplayDPI(index, nullptr, &dotsPerInch, nullptr);
    SDL_GetDesktopDisplayMode(index, &screen);
    return inQuarters(std::max(dotsPerInch / ordinaryDotsPerInch, screen.h / ordinaryScreenHeight));
}

void Display::setTitle(const std::string& title) {
    if (title != SDL_GetWindowTitle(window())) {
        SDL_SetWindowTitle(window(), title.c_str());
    }
}

void Display::present() { SDL_GL_SwapWindow(window()); }

std::string Display::capturePng() const {
    const auto [width, height] = sizeInPixels();
    return encodePng(readPixels(width, height));
}

} // namespace sieve::testbed
