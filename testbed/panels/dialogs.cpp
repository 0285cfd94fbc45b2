// What each dialog holds, and what its buttons do.
#include "panels/dialogs.h"

#include "panels/matrix_panel.h"
#include "panels/top_bar.h"
#include "panels/widgets.h"

namespace sieve::testbed {
namespace {

constexpr Vec2 questionSize{470, 176};
constexpr Vec2 browserSize{640, 480};

/// Takes the line for a dialog's buttons off the bottom of `box`.
Bounds takeButtonLine(Bounds& box) {
    const Bounds line = ui::cutBottom(box, ui::controlHeight);
    ui::cutBottom(box, ui::padding);
    return line;
}

std::string shortName(const std::string& source) {
    return "“" + std::filesystem::path(source).filename().string() + "”";
}

} // namespace

void Dialogs::show(Dialog dialog, const std::string& title, Vec2 size,
                   const std::function<void(Bounds)>& content) {
    bool open = context_.dialog == dialog && context_.key.code != SDLK_ESCAPE;
    ui::dialog(title, open, size, content);
    if (!open && context_.dialog == dialog) {
        context_.dialog = Dialog::None;
        files_.stay();
    }
}

bool Dialogs::closeIf(bool pressed) {
    if (pressed) {
        context_.later([this] { context_.dialog = Dialog::None; });
    }
    return pressed;
}

void Dialogs::draw(std::span<const Menu> menus) {
    show(Dialog::Keys, "Keys and mouse", {860, 616}, [&](Bounds box) { drawKeys(menus, box); });
    show(Dialog::Presets, "Presets", {1176, 696}, [&](Bounds box) { drawPresets(box); });
    show(Dialog::Unsaved, "Save your changes?", questionSize,
         [&](Bounds box) { drawUnsaved(box); });
    show(Dialog::Recover, "Recover unsaved work?", questionSize,
         [&](Bounds box) { drawRecovery(box); });

    show(Dialog::Export, "Copy the filters as…", {940, 600},
         [&](Bounds box) { closeIf(exportDialog_.draw(context_, box)); });
    if (context_.dialog != Dialog::Export) {
        exportDialog_.stop();
    }

    show(Dialog::SavePicture, "Save a picture", browserSize, [&](Bounds box) {
        closeIf(pictureDialog_.draw(context_, box, files_.suggestion(Dialog::SavePicture)));
    });
    if (context_.dialog != Dialog::SavePicture) {
        pictureDialog_.stop();
    }

    const std::size_t layers = context_.report ? context_.report->matrix.layers.size() : 0;
    const float side = std::min(26.0f * layers + 220, ImGui::GetIO().DisplaySize.y);
    show(Dialog::Matrix, "Who hits whom", {std::max({side, 420.0f, 14.0f * layers + 180}), side},
         [&](Bounds box) { drawMatrix(context_, "large matrix", box); });

    for (const auto& choice :
         {std::pair{Dialog::Open, "Open a scene"}, std::pair{Dialog::SaveAs, "Save as"},
          std::pair{Dialog::SaveMoment, "Save this moment"},
          std::pair{Dialog::SaveReplay, "Save as a replay"}}) {
        show(choice.first, choice.second, browserSize,
             [&](Bounds box) { drawFileChoice(choice.first, box); });
    }
}

void Dialogs::drawPresets(Bounds box) {
    Bounds buttons = takeButtonLine(box);
    if (const auto name = gallery_.draw(context_, box); closeIf(name.has_value())) {
        files_.openPreset(*name);
    }
    if (ui::buttonAtRight(buttons, "Open a file…")) {
        context_.later([this] { context_.dialog = Dialog::Open; });
    }
    ui::drawText(buttons, "You can also drop a scene file on the window.", ui::small);
}

void Dialogs::drawFileChoice(Dialog dialog, Bounds box) {
    const auto file =
        fileBrowser_.draw(context_, box, dialog != Dialog::Open, files_.suggestion(dialog));
    if (closeIf(file.has_value())) {
        files_.useFile(dialog, *file);
    }
}

void Dialogs::drawUnsaved(Bounds box) {
    Bounds buttons = takeButtonLine(box);
    ui::region("question", box, [&] {
        ui::paragraph(shortName(context_.bench.document().source()) +
                          " has changes that will be lost unless you save them.",
                      ui::quiet);
    });
    if (closeIf(ui::buttonAtRight(buttons, "Save", ui::Tone::Primary) || context_.key.isEnter())) {
        files_.save();
    }
    if (closeIf(ui::buttonAtRight(buttons, "Don't save"))) {
        files_.discardAndGoOn();
    }
    if (closeIf(ui::buttonAtRight(buttons, "Cancel", ui::Tone::Flat))) {
        files_.stay();
    }
}

void Dialogs::drawRecovery(Bounds box) {
    Bounds buttons = takeButtonLine(box);
    ui::region("question", box, [&] {
        ui::paragraph("Sieve2D ended before your changes to " +
                          shortName(files_.lostWork()->source) + " were saved.",
                      ui::quiet);
    });
    if (closeIf(ui::buttonAtRight(buttons, "Recover", ui::Tone::Primary) ||
                context_.key.isEnter())) {
        files_.recover();
    }
    if (ui::buttonAtRight(buttons, "Discard")) {
        files_.discardLostWork();
    }
    closeIf(ui::buttonAtRight(buttons, "Ask next time", ui::Tone::Flat));
}

} // namespace sieve::testbed
