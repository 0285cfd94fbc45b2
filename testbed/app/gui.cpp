// Joins ImGui 1.86 to 1.92 to SDL and OpenGL.
#include "app/gui.h"

#include "panels/widgets.h"

#include <SDL.h>
#include <imgui_impl_opengl3.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#if IMGUI_VERSION_NUM < 19200
#include <imgui_freetype.h>
#endif

#include <cmath>

namespace sieve::testbed {
namespace {

constexpr Uint32 doubleClickMilliseconds = 350;

int indexOfButton(Uint8 button) {
    return button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2;
}

/// ImGui lays text out on whole points, which at 125% or 150% lie between pixels and would blur it.
void snapGlyphsToPixels(const ImDrawData& data, float pixelsPerPoint) {
    const ImVec2 solid = ImGui::GetFontTexUvWhitePixel();
    const auto snapped = [&](float points) {
        return std::floor(points * pixelsPerPoint + 0.4f) / pixelsPerPoint;
    };
    for (int i = 0; i < data.CmdListsCount; ++i) {
        for (ImDrawVert& vertex : data.CmdLists[i]->VtxBuffer) {
            if (vertex.uv.x != solid.x || vertex.uv.y != solid.y) {
                vertex.pos = {snapped(vertex.pos.x), snapped(vertex.pos.y)};
            }
        }
    }
}

} // namespace

Gui::Gui(Display& display) : display_(display) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = &services_;
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // An untouched window draws no frames to blink in.
    io.KeyRepeatDelay = 0.5f;
    io.ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#endif
    ui::applyStyle();
    ImGui_ImplSDL2_InitForOpenGL(display.window(), SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

float Gui::windowUnitsPerPoint() const {
    return pixelsPerPoint_ * display_.size().width / display_.sizeInPixels().width;
}

void Gui::reloadFonts() {
#if IMGUI_VERSION_NUM >= 19200
    services_.fonts.load(1); // These versions draw glyphs at the frame buffer's density.
#else
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    io.Fonts->FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    io.FontGlobalScale = 1 / pixelsPerPoint_;
    ImGui_ImplOpenGL3_NewFrame(); // The backend sets itself up in its first, with a stock font.
    services_.fonts.load(pixelsPerPoint_);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    // A whole copy of each file for each face, and the pixels that the texture now has.
    io.Fonts->ClearInputData();
    io.Fonts->ClearTexData();
#endif
}

void Gui::take(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        mouse_ = Vec2(event.motion.x, event.motion.y);
        return;
    }
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        const bool pressed = event.type == SDL_MOUSEBUTTONDOWN;
        mouse_ = Vec2(event.button.x, event.button.y);
        buttons_[indexOfButton(event.button.button)] = pressed;
        if (pressed) {
            // ImGui times clicks by frames; the events know better.
            const bool soon = event.button.timestamp - lastPressTime_ < doubleClickMilliseconds;
            ImGui::GetIO().MouseDoubleClickTime = soon ? FLT_MAX : 0;
            lastPressTime_ = event.button.timestamp;
        }
        return;
    }
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB && !ui::isTyping()) {
        return; // Tab hides the panels; ImGui would also give the keyboard to a text field.
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        modifiers_ = event.key.keysym.mod;
        services_.escapePressed |= event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               buttons_ == decltype(buttons_){}) {
        mouse_.reset();
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void Gui::handOverMouseAndModifiers() const {
    ImGuiIO& io = ImGui::GetIO();
    const Vec2 mouse = mouse_ ? (1 / windowUnitsPerPoint()) * *mouse_ : Vec2{-FLT_MAX, -FLT_MAX};
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int button = 0; button < 3; ++button) {
        io.AddMouseButtonEvent(button, buttons_[button]);
    }
#else
    io.MousePos = ui::im(mouse);
    std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#endif
}

void Gui::beginFrame(std::span<const SDL_Event> events, float pixelsPerPoint) {
    if (pixelsPerPoint != pixelsPerPoint_ || services_.fonts.hasNewCharacters()) {
        pixelsPerPoint_ = pixelsPerPoint;
        reloadFonts();
    }
    services_.escapePressed = false;
    for (const SDL_Event& event : events) {
        take(event);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    handOverMouseAndModifiers();

    ImGuiIO& io = ImGui::GetIO();
    const auto [width, height] = display_.sizeInPixels();
    // ImGui truncates the product of the two, so the size errs a little upwards.
    io.DisplaySize = {(width + 0.01f) / pixelsPerPoint, (height + 0.01f) / pixelsPerPoint};
    io.DisplayFramebufferScale = {pixelsPerPoint, pixelsPerPoint};
    // A slow frame must not look like a key that is held down.
    io.DeltaTime = std::min(io.DeltaTime, 0.05f);
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    snapGlyphsToPixels(*ImGui::GetDrawData(), pixelsPerPoint_);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace sieve::testbed
