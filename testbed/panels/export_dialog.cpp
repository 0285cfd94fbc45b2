// Picks a target, and previews its text.
#include "panels/export_dialog.h"

#include "document/text.h"
#include "exchange/export.h"
#include "panels/widgets.h"

#include <SDL_clipboard.h>

#include <sstream>

namespace sieve::testbed {

void ExportDialog::updateSheet(const Context& context) {
    if (errand_ && !errand_->serve()) {
        return;
    }
    if (std::exchange(stale_, false)) {
        const auto only =
            onlySelected_ ? std::optional(context.selection.fixtures()[0]) : std::nullopt;
        draft_ = sheet_ = {};
        errand_.emplace(context.wake,
                        [this, scene = context.scene, target = target_, only](Errand&) {
                            Export made = exportFilters(*scene, exportTargets()[target], only);
                            std::istringstream stream(made.text);
                            for (std::string line; std::getline(stream, line);) {
                                draft_.lines.push_back(line);
                            }
                            draft_.text = std::move(made.text);
                            draft_.remark = joined(made.changes, "\n");
                        });
    }
    if (errand_ && errand_->endsAtOnce()) {
        sheet_ = errand_->failure().empty() ? std::move(draft_) : Sheet{{}, {}, errand_->failure()};
        errand_.reset();
    }
}

void ExportDialog::drawTargets(Bounds box) {
    ui::region("targets", box, [&] {
        ui::visibleRows(exportTargets().size(), [&](std::size_t i) {
            const ui::Spot row =
                ui::row("target " + std::string(exportTargets()[i].id), i == target_);
            ui::drawText(row.box, exportTargets()[i].title);
            target_ = row.clicked ? i : target_;
            stale_ = stale_ || row.clicked;
        });
    });
}

void ExportDialog::drawSheet(Bounds box) const {
    constexpr float lineHeight = 17;
    ui::fill(box, theme::canvas, ui::rounding);
    ui::region("text", inflate(box, -ui::padding), [&] {
        if (errand_) {
            ui::placeholder("Writing…");
        }
        if (!sheet_.remark.empty()) {
            ui::paragraph(sheet_.remark, {sheet_.text.empty() ? theme::error : theme::warning});
        }
        const auto drawLine = [&](std::size_t i) {
            ui::drawText(ui::takeLine(lineHeight), sheet_.lines[i], ui::mono);
        };
        ui::visibleRows(sheet_.lines.size(), drawLine, lineHeight);
    });
}

bool ExportDialog::draw(Context& context, Bounds box) {
    stale_ = stale_ || ImGui::IsWindowAppearing();
    drawTargets(ui::cutLeft(box, 150));
    ui::cutLeft(box, ui::padding + ui::gap);

    Bounds buttons = ui::cutBottom(box, ui::controlHeight);
    ui::cutBottom(box, ui::padding);
    const bool hasOne = context.selection.fixtures().size() == 1;
    onlySelected_ = onlySelected_ && hasOne;
    ui::moveTo(buttons.lower);
    ImGui::BeginDisabled(!hasOne);
    stale_ = ui::checkbox("only selected", "Only the selected fixture", onlySelected_) || stale_;
    ImGui::EndDisabled();
    updateSheet(context);
    drawSheet(box);

    ImGui::BeginDisabled(sheet_.text.empty());
    const bool copies = ui::buttonAtRight(buttons, "Copy", ui::Tone::Primary);
    ImGui::EndDisabled();
    if (copies) {
        SDL_SetClipboardText(sheet_.text.c_str());
        context.tell("Copied for " + std::string(exportTargets()[target_].title) + ".");
    }
    return copies;
}

} // namespace sieve::testbed
