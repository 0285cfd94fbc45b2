// Arranges the filter editors for what is selected.
#include "panels/filter_panel.h"

#include "panels/fix_list.h"
#include "panels/widgets.h"

namespace sieve::testbed {
namespace {

void drawWelcome() {
    ui::placeholder("Click a shape to see and flip its filter bits.");
    ImGui::Dummy({0, 2 * ui::padding});
    const ui::Card card;
    const auto explain = [](const char* term, const char* meaning) {
        ui::label(term, ui::strong);
        ImGui::SameLine(0, 0);
        ImGui::SameLine(0, 52 - ImGui::GetItemRectSize().x);
        ui::paragraph(meaning, ui::quiet);
    };
    explain("I am", "categoryBits: the layers that a fixture is on.");
    explain("I hit", "maskBits: the layers that it collides with.");
    explain("A pair", "Shift-click a second shape to see why the two do or do not collide.");
}

/// For one copy in a grid or of an emitter, a way to reach them all.
void offerTemplate(Context& context, FixtureRef fixture) {
    ui::divider();
    ui::paragraph("This is one copy. A change here leaves the other copies as they are.",
                  ui::small);
    if (ui::button("Select all copies")) {
        fixture.body.copy = everyCopy;
        context.select(Selection({fixture}));
    }
}

} // namespace

int FilterPanel::bitsShown(const Context& context) const {
    return std::max(bitsAskedFor_, context.bitsNeeded());
}

void FilterPanel::drawBitCount(const Context& context, Bounds& line) {
    constexpr float width = 74;
    std::vector<std::string> counts;
    for (int count = context.bitsNeeded(); count <= bitCount; count += 16) {
        counts.push_back(std::to_string(count) + " bits");
    }
    ui::moveInto(ui::cutRight(line, width), width);
    if (const auto picked =
            ui::choice("bits", std::to_string(bitsShown(context)) + " bits", counts, width)) {
        bitsAskedFor_ = *picked == 0 ? 16 : context.bitsNeeded() + 16 * *picked;
    }
}

void FilterPanel::draw(Context& context, Bounds box) {
    ui::region("filter", box, [&] {
        if (context.selection.fixtures().empty()) {
            drawWelcome();
        } else if (context.selection.isPair()) {
            drawPair(context);
        } else {
            drawOneOrMany(context);
        }
    });
}

void FilterPanel::forgetScene() {
    card_ = {};
    first_ = FilterEditor("a");
    second_ = FilterEditor("b");
}

void FilterPanel::drawPair(Context& context) {
    const std::span<const FixtureRef> pair = context.selection.fixtures();
    card_.draw(context.scene, pair[0], pair[1]);

    Bounds strip = ui::takeLine(28);
    const Vec2 next = ui::cursor();
    ui::fill({{strip.lower.x, strip.upper.y - 1}, strip.upper}, theme::border);
    const PairReport* report = context.pairReport.get();
    int tab = context.showsFixes ? 1 : 0;
    ui::tabs(strip, {{"Bits"}, {"Fixes", report ? report->fixes.size() : 0, theme::accent}}, tab);
    context.showsFixes = tab == 1;
    if (context.showsFixes) {
        ui::drawText(
            strip, card_.verdict() == Verdict::Pass ? "to make them interact" : "to make them pass",
            ui::small, ui::Align::Right);
    } else {
        ui::checkboxAtRight(strip, "both", "Edit both", editsPairAsOne_);
    }
    ui::moveTo(next);

    if (context.showsFixes) {
        drawFixes(context);
    } else if (editsPairAsOne_) {
        first_.draw(context, pair, bitsShown(context), true);
    } else {
        first_.draw(context, pair.first(1), bitsShown(context), false);
        ui::divider();
        second_.draw(context, pair.last(1), bitsShown(context), false);
    }
}

void FilterPanel::drawOneOrMany(Context& context) {
    const auto& fixtures = context.selection.fixtures();
    first_.draw(context, fixtures, bitsShown(context), true);
    if (fixtures.size() == 1 && fixtures[0].body.copy != everyCopy) {
        offerTemplate(context, fixtures[0]);
    }
}

} // namespace sieve::testbed
