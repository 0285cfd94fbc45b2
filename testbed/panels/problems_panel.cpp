// One entry for each finding, with its fix.
#include "panels/problems_panel.h"

#include "panels/icons.h"
#include "panels/matrix_panel.h"

namespace sieve::testbed {
namespace {

/// Entries wrap, so each must be measured; more than this are only counted.
constexpr std::size_t mostShown = 100;
constexpr float buttonsWidth = 124;

struct Look {
    const char* glyph;
    Color color;
};

constexpr std::array<Look, 3> looksOfSeverities{
    {{icon::note, theme::accent}, {icon::warning, theme::warning}, {icon::error, theme::error}}};

/// Draws a message and its code, and leaves the cursor after them. The spot's box is the room for
/// buttons.
ui::Spot drawEntry(Severity severity, const std::string& message, std::string_view code) {
    const Look& look = looksOfSeverities[static_cast<int>(severity)];
    const float rowWidth = ui::roomLeft() - buttonsWidth;
    const float codeWidth = rowWidth > 500 ? ui::measure(code, Face::Small).x + ui::padding : 0;
    const float textWidth = rowWidth - 2 * ui::gap - 22 - codeWidth;
    const float height = ui::measure(message, Face::Small, textWidth).y + 10;

    ui::Spot entry = ui::spot("problem " + std::string(code), {rowWidth, height});
    const Vec2 next = ui::cursor();
    ui::fill(entry.box, entry.hovered ? theme::control : Color{}, ui::rounding);
    Bounds line = ui::cutTop(entry.box, 26);
    entry.box = {{line.upper.x, line.lower.y}, {line.upper.x + buttonsWidth, line.upper.y}};
    ui::cutLeft(line, ui::gap);
    ui::cutRight(line, ui::gap);
    ui::drawText(ui::cutLeft(line, 22), look.glyph, {look.color, Face::Small});
    if (codeWidth > 0) {
        ui::drawText(line, code, {theme::faint, Face::Small}, ui::Align::Right);
    }
    ui::moveTo(line.lower + Vec2{0, 5});
    ui::paragraph(message, {theme::text, Face::Small}, textWidth);
    ui::moveTo(next);
    return entry;
}

void drawFailure(Context& context, const Failure& failure) {
    const ui::Spot entry = drawEntry(Severity::Error, failure.message, "expect");
    if (entry.hovered && failure.pair) {
        context.spotlight = spotlightOn({failure.pair->begin(), failure.pair->end()});
    }
    if (entry.clicked && failure.pair) {
        context.explain((*failure.pair)[0], (*failure.pair)[1]);
    }
}

void drawProblem(Context& context, const Problem& problem) {
    ui::Spot entry = drawEntry(problem.severity, problem.message, nameOf(problem.code));
    if (entry.hovered) {
        std::vector<FixtureRef> all = problem.fixtures;
        all.insert(all.end(), problem.others.begin(), problem.others.end());
        context.spotlight = spotlightOn(all);
    }
    if (entry.clicked && problem.others.empty()) {
        context.select(Selection(problem.fixtures));
    } else if (entry.clicked) {
        context.explain(problem.fixtures[0], problem.others[0]);
    }

    const Vec2 next = ui::cursor();
    const std::string code(nameOf(problem.code));
    ImGui::BeginDisabled(!context.findingsAreCurrent());
    if (ui::buttonAtRight(entry.box, "Silence", ui::Tone::Flat, "silence " + code)) {
        context.edit(silence(context.design(), problem));
    }
    ui::tooltip("Mark this as intended, in the scene");
    if (!problem.fix.changes.empty()) {
        if (ui::buttonAtRight(entry.box, "Fix", ui::Tone::Plain, "fix " + code)) {
            context.edit(problem.fix);
        }
        ui::tooltip(problem.fix.label);
    }
    ImGui::EndDisabled();
    ui::moveTo(next);
}

void drawAll(Context& context, const Report& report) {
    std::size_t count = 0;
    const auto drawEach = [&](const auto& entries, auto draw) {
        for (std::size_t i = 0; i < entries.size() && i < mostShown; ++i) {
            ImGui::PushID(static_cast<int>(count++));
            draw(context, entries[i]);
            ImGui::PopID();
        }
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::gap, 1});
    drawEach(report.failures, drawFailure);
    drawEach(report.problems, drawProblem);
    drawEach(report.scene->header.importNotes, [](Context&, const std::string& note) {
        drawEntry(Severity::Note, note, "not imported");
    });
    if (const std::size_t rest = problemsTab(context).count - count; rest > 0) {
        ui::label("and " + ui::grouped(rest) + " more", ui::small);
    }
    ImGui::Dummy({});
    ImGui::PopStyleVar();
}

} // namespace

ui::Tab problemsTab(const Context& context) {
    ui::Tab tab{"Problems"};
    if (const Report* report = context.findings.get()) {
        tab.count = report->failures.size() + report->problems.size() +
                    report->scene->header.importNotes.size();
        const Severity worst = !report->failures.empty()  ? Severity::Error
                               : report->problems.empty() ? Severity::Note
                                                          : report->problems[0].severity;
        tab.countColor = looksOfSeverities[static_cast<int>(worst)].color;
    }
    return tab;
}

void drawProblems(Context& context, PaneRoom room) {
    Bounds toolbar = room.takeToolbar(150);
    drawPinButton(context, toolbar, true);
    ui::region("problems", room.content, [&] {
        if (context.findings && !context.findings->error.empty()) {
            ui::placeholder("The scene could not be examined: " + context.findings->error);
        } else if (problemsTab(context).count > 0) {
            drawAll(context, *context.findings);
        } else if (context.findings) {
            const std::size_t expectations = context.findings->scene->expectations->size();
            ui::placeholder(expectations == 0 ? "No likely mistakes."
                                              : "No likely mistakes, and " +
                                                    ui::counted(expectations, "expectation holds.",
                                                                "expectations hold."));
        }
    });
}

} // namespace sieve::testbed
