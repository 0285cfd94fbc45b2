// Lays the matrix out for the room that it has, and draws a symbol for each relation.
#include "panels/matrix_panel.h"

#include "panels/icons.h"
#include "panels/widgets.h"
#include "render/palette.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr float largestCell = 26;
constexpr float smallestNamedCell = 12; ///< Below this, a layer shows only its colour.
constexpr float colorBand = 8;
constexpr float legendHeight = 24;

struct Layout {
    float cell = 0;
    float rowTitles = colorBand;
    float columnTitles = colorBand;

    Layout(const Report& report, float width) {
        float longest = 0;
        for (const Matrix::Layer& layer : report.matrix.layers) {
            const std::string name = report.scene->header.layers.labelOf(layer.bit);
            longest = std::max(longest, ui::measure(name, Face::Small).x + 4);
        }
        const float count = report.matrix.layers.size();
        const float room = std::max(0.28f * width, width - colorBand - count * largestCell);
        const float names = std::ceil(std::min({longest, room, 110.0f}));
        if ((width - names - colorBand) / count >= smallestNamedCell) {
            rowTitles += names;
            columnTitles += std::min(names, 84.0f);
        }
        cell = std::clamp(std::floor((width - rowTitles) / count), 2.0f, largestCell);
    }

    [[nodiscard]] bool hasNames() const { return rowTitles > colorBand; }
};

/// Each relation has a shape of its own as well as a colour.
void drawSymbol(const Bounds& cell, Relation relation) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 middle = Camera::middleOf(cell);
    const float radius = std::clamp(0.3f * ui::widthOf(cell), 1.5f, 6.0f);
    const auto at = [&](float x, float y) { return ui::im(middle + radius * Vec2{x, y}); };
    switch (relation) {
    case Relation::None:
        break;
    case Relation::Hit:
        list.AddCircleFilled(at(0, 0), radius, ui::im(theme::collide));
        break;
    case Relation::Sense:
        list.AddCircle(at(0, 0), radius, ui::im(theme::sense), 0, 1.5f);
        break;
    case Relation::Pass:
        list.AddRectFilled(at(-0.7f, -0.15f), at(0.7f, 0.15f), ui::im(theme::faint));
        break;
    case Relation::OneSided:
        list.AddTriangleFilled(at(-0.8f, -1), at(1, 0), at(-0.8f, 1), ui::im(theme::pass));
        break;
    case Relation::Mixed:
        list.AddRect(at(-0.9f, -0.9f), at(0.9f, 0.9f), ui::im(theme::warning));
        list.AddRectFilled(at(-0.9f, -0.9f), at(0, 0.9f), ui::im(theme::warning));
        break;
    }
}

void drawLegend(const Matrix& matrix, Bounds line) {
    constexpr std::array<std::pair<Relation, const char*>, 5> entries{
        {{Relation::Hit, "hit"},
         {Relation::Sense, "sense"},
         {Relation::Pass, "pass"},
         {Relation::OneSided, "one-sided"},
         {Relation::Mixed, "mixed"}}};
    std::vector<std::pair<Relation, const char*>> shown;
    float width = 0;
    for (const auto& entry : entries) {
        if (std::any_of(matrix.cells.begin(), matrix.cells.end(),
                        [&](const MatrixCell& cell) { return cell.relation == entry.first; })) {
            shown.push_back(entry);
            width += 13 + ui::measure(entry.second, Face::Small).x;
        }
    }
    const float space = std::clamp((ui::widthOf(line) - width) / 4, 0.0f, 10.0f);
    for (const auto& [relation, word] : shown) {
        drawSymbol(ui::centered(ui::cutLeft(line, 13), {13, 13}), relation);
        ui::cutLeft(line, ui::drawText(line, word, ui::small) + space);
    }
    if (matrix.sampled) {
        ui::drawText(line, "most used categories only", {theme::warning, Face::Small});
    }
}

void drawColumnTitles(const Report& report, const Layout& layout, Bounds strip) {
    const Layers& layers = report.scene->header.layers;
    for (const Matrix::Layer& layer : report.matrix.layers) {
        Bounds column = ui::cutLeft(strip, layout.cell);
        ui::fill(ui::centered(ui::cutBottom(column, colorBand), {layout.cell - 1, 3}),
                 colorOfBit(layer.bit, layers));
        if (layout.hasNames()) {
            ui::drawTextUpwards(column, layers.labelOf(layer.bit), ui::small);
        }
    }
}

void operateCell(Context& context, const Report& report, std::size_t row, std::size_t column,
                 bool clicked) {
    const Layers& layers = report.scene->header.layers;
    const int a = report.matrix.layers[row].bit;
    const int b = report.matrix.layers[column].bit;
    const MatrixCell& cell = report.matrix.at(row, column);
    const bool joins = cell.relation != Relation::Hit && cell.relation != Relation::Sense;
    context.spotlight = spotlightOnLayers(bitAt(a) | bitAt(b));
    ui::hoverCard([&] {
        ui::paragraph(layers.labelOf(a) + " ↔ " + layers.labelOf(b), ui::strong, ui::tooltipWidth);
        ui::paragraph(cell.sentence(), {theme::text, Face::Small}, ui::tooltipWidth);
        if (cell.relation != Relation::None) {
            ui::paragraph(joins ? "Click to put each in the other's mask"
                                : "Click to take each out of the other's mask",
                          ui::small, ui::tooltipWidth);
        }
    });
    if (clicked && cell.relation != Relation::None) {
        context.later([&context, a, b, joins] {
            context.apply(setLayersInteract(*context.scene, a, b, joins));
        });
    }
}

void drawRows(Context& context, const std::string& id, const Report& report, const Layout& layout) {
    const Matrix& matrix = report.matrix;
    const Layers& layers = report.scene->header.layers;
    const std::size_t count = matrix.layers.size();
    const Vec2 corner = ui::cursor() + Vec2{layout.rowTitles, 0};
    ui::moveTo(corner);
    const ui::Spot grid = ui::spot(id, {count * layout.cell, count * layout.cell});
    const Vec2 mouse = (1 / layout.cell) * (ui::vec(ImGui::GetIO().MousePos) - corner);
    const auto indexAt = [&](float cells) {
        return grid.hovered ? static_cast<std::size_t>(std::clamp(cells, 0.0f, count - 1.0f))
                            : count;
    };
    const std::size_t hoveredRow = indexAt(mouse.y);
    const std::size_t hoveredColumn = indexAt(mouse.x);

    for (std::size_t row = 0; row < count; ++row) {
        const Vec2 start = corner + Vec2{-layout.rowTitles, row * layout.cell};
        Bounds line{start, {grid.box.upper.x, start.y + layout.cell}};
        if (!ImGui::IsRectVisible(ui::im(line.lower), ui::im(line.upper))) {
            continue;
        }
        const int bit = matrix.layers[row].bit;
        Bounds title = ui::cutLeft(line, layout.rowTitles);
        ui::fill(ui::centered(ui::cutRight(title, colorBand), {3, layout.cell - 1}),
                 colorOfBit(bit, layers));
        if (layout.hasNames()) {
            ui::drawText(title, layers.labelOf(bit),
                         {row == hoveredRow ? theme::text : theme::muted, Face::Small},
                         ui::Align::Right);
        }
        for (std::size_t column = 0; column < count; ++column) {
            Bounds cell = ui::cutLeft(line, layout.cell);
            cell.upper = cell.upper - Vec2{1, 1};
            const int lit = (row == hoveredRow ? 1 : 0) + (column == hoveredColumn ? 1 : 0);
            ui::fill(cell, std::array{theme::card, theme::control, theme::hovered}[lit]);
            drawSymbol(cell, matrix.at(row, column).relation);
            if (ui::services().map.isWanted()) {
                ui::expose("control", cell,
                           fmt::format("{} {} {}", id, bit, matrix.layers[column].bit));
            }
        }
    }
    if (grid.hovered) {
        operateCell(context, report, hoveredRow, hoveredColumn, grid.clicked);
    }
}

bool hasLayers(const Context& context) {
    return context.report && !context.report->matrix.layers.empty();
}

} // namespace

float matrixHeight(const Context& context, float width) {
    if (!hasLayers(context)) {
        return 60;
    }
    const Layout layout(*context.report, width);
    return layout.columnTitles + layout.cell * context.report->matrix.layers.size() + legendHeight;
}

void drawMatrix(Context& context, const std::string& id, Bounds box) {
    if (!hasLayers(context)) {
        ui::region(id.c_str(), box, [] { ui::placeholder("No fixture is on a layer yet."); });
        return;
    }
    const Report& report = *context.report;
    Layout layout(report, ui::widthOf(box));
    const float count = report.matrix.layers.size();
    drawLegend(report.matrix, ui::cutBottom(box, legendHeight));
    // Smaller cells are better than scrolling, for as long as their names can be read.
    const float fitting = std::floor((ui::heightOf(box) - layout.columnTitles) / count);
    layout.cell = std::min(layout.cell, std::max(fitting, smallestNamedCell + 2));
    const float spare = ui::widthOf(box) - layout.rowTitles - count * layout.cell;
    ui::cutLeft(box, std::floor(std::max(0.0f, 0.5f * (spare - layout.rowTitles))));

    Bounds titles = ui::cutTop(box, layout.columnTitles);
    ui::cutLeft(titles, layout.rowTitles);
    drawColumnTitles(report, layout, titles);
    ui::region(id.c_str(), box, [&] { drawRows(context, id, report, layout); });
}

void drawPinButton(Context& context, Bounds& line, bool withWords) {
    const char* hint = "Pin the matrix: write it into the scene's expectations, so that "
                       "\"sieve2d check\" fails if any pair of layers changes";
    ImGui::BeginDisabled(!hasLayers(context));
    const bool clicked = withWords
                             ? ui::buttonAtRight(line, std::string(icon::pin) + "  Pin the matrix",
                                                 ui::Tone::Plain, "pin")
                             : ui::iconButtonAtRight(line, "pin icon", icon::pin, {});
    ui::tooltip(hint);
    ImGui::EndDisabled();
    if (clicked) {
        context.later([&context] {
            context.apply(pinMatrix(context.design()));
            context.tell("Pinned. Any change to a pair of layers now shows under Problems.");
        });
    }
}

} // namespace sieve::testbed
