// Draws the menus and the transport.
#include "panels/top_bar.h"

#include "panels/icons.h"
#include "panels/widgets.h"
#include "render/palette.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr float transportSize = 30;
constexpr float speedWidth = 68;
constexpr std::array speeds = {0.05f, 0.1f, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, 8.0f};

/// A sieve: one ball rests on it and one has gone through.
void drawLogo(Bounds& box) {
    const Vec2 middle = Camera::middleOf(ui::cutLeft(box, 24));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const float x : {-10.0f, -2.5f, 5.0f}) {
        ui::fill({middle + Vec2{x, -1}, middle + Vec2{x + 5, 1}}, theme::muted, 1);
    }
    list.AddCircleFilled(ui::im(middle + Vec2{-4, -6}), 4.5f, ui::im(layerPalette[0]));
    list.AddCircleFilled(ui::im(middle + Vec2{4, 6}), 3, ui::im(layerPalette[1]));
    ui::cutLeft(box, ui::gap);
    ui::cutLeft(box, ui::drawText(box, "Sieve2D", ui::strong) + 2 * ui::gap);
}

void drawMenuDivider() {
    ImGui::Dummy({0, 4});
    ui::divider();
    ImGui::Dummy({0, 4});
}

void drawViewSliders(Settings& settings) {
    constexpr float width = 150;
    drawMenuDivider();
    const auto begin = [](const char* title) {
        Bounds line = ui::takeLine(ui::controlHeight + 3);
        ui::cutLeft(line, 28);
        ui::drawText(line, title);
        ui::moveTo(ui::cutRight(line, width).lower);
        ImGui::SetNextItemWidth(width - ui::gap);
    };
    begin("Fill");
    ui::slider("fill", settings.view.fillAlpha, 0, 1, "%.2f");
    ImGui::Dummy({0, 3});
    begin("Line width");
    ui::slider("line width", settings.view.lineWidth, 0.5f, 5, "%.1f");
    ImGui::Dummy({0, 3});

    constexpr std::array scales = {0.0f, 1.0f, 1.25f, 1.5f, 2.0f, 3.0f};
    const auto nameOf = [](float scale) {
        return scale == 0 ? std::string("Automatic") : fmt::format("{:.0f}%", 100 * scale);
    };
    std::array<std::string, scales.size()> names;
    std::transform(scales.begin(), scales.end(), names.begin(), nameOf);
    begin("Text size");
    if (const auto picked =
            ui::choice("text size", nameOf(settings.interfaceScale), names, width - ui::gap)) {
        settings.interfaceScale = scales[*picked];
    }
    ImGui::Dummy({0, 3});
}

void drawMenu(Context& context, const Menu& menu) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const Command& command : menu.commands) {
        if (command.startsGroup) {
            drawMenuDivider();
        }
        ImGui::PushID(static_cast<int>(&command - menu.commands.data()));
        if (ui::menuItem(command.title, command.keys.empty() ? "" : command.keys[0].text(),
                         command.enabled, command.ticked)) {
            context.later(command.run);
        }
        ImGui::PopID();
    }
    if (menu.title == "View") {
        drawViewSliders(context.settings);
    }
    ImGui::PopStyleVar();
}

void drawTransport(Context& context, const Bounds& box) {
    Player& player = context.bench.player();
    const auto press = [](const char* id, const char* glyph, const char* hint,
                          ui::Tone tone = ui::Tone::Flat) {
        const bool pressed = ui::iconButton(id, glyph, hint, tone, transportSize);
        ImGui::SameLine(0, 4);
        return pressed;
    };
    ui::moveTo(box.lower);
    if (press("restart", icon::restart, "Restart, keeping your edits (R)")) {
        context.later([&context] { context.bench.restart(); });
    }
    ImGui::BeginDisabled(player.targetStep() == 0);
    if (press("step back", icon::stepBack, "One step back (Left)")) {
        player.seek(player.targetStep() - 1);
    }
    ImGui::EndDisabled();
    if (player.paused() ? press("play", icon::play, "Play (Space)", ui::Tone::Primary)
                        : press("pause", icon::pause, "Pause (Space)", ui::Tone::On)) {
        player.setPaused(!player.paused());
    }
    if (press("step", icon::stepForward, "One step (O)")) {
        player.step();
    }

    const auto nameOf = [](float speed) { return fmt::format("{:g}×", speed); };
    std::array<std::string, speeds.size()> names;
    std::transform(speeds.begin(), speeds.end(), names.begin(), nameOf);
    ui::moveTo(ui::cursor() + Vec2{ui::gap, 0.5f * (transportSize - ui::controlHeight)});
    if (const auto picked = ui::choice("speed", nameOf(player.speed()), names, speedWidth)) {
        player.setSpeed(speeds[*picked]);
    }
}

} // namespace

void TopBar::drawMenus(Context& context, std::span<const Menu> menus, Bounds& box) {
    const bool isOpen = ImGui::IsPopupOpen("menu");
    for (std::size_t i = 0; i < menus.size(); ++i) {
        const float width = ui::buttonWidth(menus[i].title);
        const Bounds place = ui::cutLeft(box, width);
        ui::moveInto(place, width);
        const bool clicked =
            ui::button(menus[i].title, isOpen && i == openMenu_ ? ui::Tone::Plain : ui::Tone::Flat);
        if (clicked ||
            (isOpen && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup))) {
            openMenu_ = i;
            menuCorner_ = {place.lower.x, place.upper.y - 4};
        }
        if (clicked) {
            ImGui::OpenPopup("menu");
        }
    }
    ImGui::SetNextWindowPos(ui::im(menuCorner_));
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {5, 5});
    if (ImGui::BeginPopup("menu", ImGuiWindowFlags_NoMove)) {
        drawMenu(context, menus[openMenu_]);
        if (context.key.code == SDLK_ESCAPE) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

void TopBar::draw(Context& context, std::span<const Menu> menus, float stepMilliseconds,
                  Bounds box) {
    ui::fill(box, theme::panel);
    ui::fill(ui::cutBottom(box, 1), theme::border);
    Bounds transport =
        ui::centered(box, {4 * (transportSize + 4) + ui::gap + speedWidth, transportSize});
    box = ui::padded(box);
    drawLogo(box);
    drawMenus(context, menus, box);

    const Vec2 shift{std::max(0.0f, box.lower.x + ui::padding - transport.lower.x), 0};
    transport = {transport.lower + shift, transport.upper + shift};
    drawTransport(context, transport);
    box.lower.x = transport.upper.x + ui::padding;

    if (ui::widthOf(box) > 300) {
        const int decimals = stepMilliseconds < 10 ? 3 : stepMilliseconds < 1000 ? 1 : 0;
        ui::drawText(ui::cutRight(box, 134),
                     fmt::format("{:.{}f} ms a step", stepMilliseconds, decimals),
                     {theme::muted, Face::Mono}, ui::Align::Right);
    }
    ui::drawText(box, fmt::format("step {}", context.frame->step), ui::mono, ui::Align::Right);
}

void drawKeys(std::span<const Menu> menus, Bounds box) {
    std::vector<std::pair<std::string, std::string>> lines = {
        {"Select; again for the shape beneath", "Click"},
        {"Select the second of a pair", "Shift+click"},
        {"Add to the selection", "Ctrl+click"},
        {"Select one copy of an emitter", "Alt+click"},
        {"Pull a body, or select with a box", "Drag"},
        {"Pan", "Right-drag"},
        {"Zoom", "Wheel"}};
    for (const Menu& menu : menus) {
        for (const Command& command : menu.commands) {
            std::string keys;
            for (const Shortcut& key : command.keys) {
                keys += (keys.empty() ? "" : " or ") + key.text();
            }
            if (!keys.empty()) {
                lines.emplace_back(command.title.substr(0, command.title.find(':')), keys);
            }
        }
    }
    ui::region("keys", box, [&] {
        const std::size_t rows = (lines.size() + 1) / 2;
        const auto draw = [&](std::size_t i, Bounds cell) {
            if (i < lines.size()) {
                ui::badge(cell, lines[i].second, theme::accent);
                ui::drawText(cell, lines[i].first);
            }
        };
        ui::visibleRows(rows, [&](std::size_t row) {
            Bounds line = ui::takeLine(ui::rowHeight);
            const float width = 0.5f * ui::widthOf(line) - 2 * ui::padding;
            draw(row, ui::cutLeft(line, width));
            draw(row + rows, ui::cutRight(line, width));
        });
    });
}

} // namespace sieve::testbed
