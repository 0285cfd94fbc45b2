// sieve2d matrix: who hits whom, layer by layer.
#include "analysis/matrix.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "document/selector.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr std::string_view signs = " Xs.>?"; ///< By Relation.

void printJson(const Matrix& matrix, const Layers& layers) {
    std::vector<std::string> rows;
    std::vector<std::string> cells;
    for (std::size_t row = 0; row < matrix.layers.size(); ++row) {
        const auto [bit, fixtures] = matrix.layers[row];
        rows.push_back(JsonObject()
                           .addInteger("bit", bit)
                           .addString("name", layers.labelOf(bit))
                           .addInteger("fixtures", fixtures)
                           .text());
        for (std::size_t column = row; column < matrix.layers.size(); ++column) {
            const MatrixCell& cell = matrix.at(row, column);
            JsonObject object;
            object.addString("a", layers.labelOf(bit))
                .addString("b", layers.labelOf(matrix.layers[column].bit));
            object.addString("relation", nameOf(cell.relation))
                .addInteger("collide", cell.colliding);
            object.addInteger("sense", cell.sensing).addInteger("pass", cell.passing);
            cells.push_back(object.addInteger("oneSided", cell.oneSided).text());
        }
    }
    printObject(JsonObject(",\n ")
                    .add("layers", jsonLines(rows, 2))
                    .add("cells", jsonLines(cells, 2))
                    .add("sampled", jsonBoolean(matrix.sampled)));
}

/// Columns go by bit number and names come last, so that names of any width keep it square.
void printText(const Matrix& matrix, const Layers& layers) {
    std::string heading = "bit";
    for (const Matrix::Layer& layer : matrix.layers)
        heading += fmt::format("{:>3}", layer.bit);
    printLine(heading);
    for (std::size_t row = 0; row < matrix.layers.size(); ++row) {
        const auto [bit, fixtures] = matrix.layers[row];
        std::string line = fmt::format("{:>3}", bit);
        for (std::size_t column = 0; column < matrix.layers.size(); ++column)
            line += fmt::format("{:>3}",
                                signs[static_cast<std::size_t>(matrix.at(row, column).relation)]);
        printLine(
            fmt::format("{}   {} ({})", line, layers.labelOf(bit), counted(fixtures, "fixture")));
    }
    print("\nX hit   s sense   . pass   > one-sided   ? mixed   blank: no pair could meet\n");
    if (matrix.sampled)
        printLine("There are so many distinct categories that only the most used were judged.");
}

} // namespace

int matrixCommand(const Arguments& arguments) {
    const Document document = Document::open(arguments.scene);
    const Scene& scene = *document.scene();
    (arguments.json ? printJson : printText)(matrixOf(scene, membersOf(scene, allFixtures(scene))),
                                             scene.header.layers);
    printImportNotes(document);
    return exitFine;
}

} // namespace sieve::testbed
