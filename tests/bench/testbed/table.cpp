// Chooses rows, and writes the table as docs/timing.md holds it.
#include "table.h"

#include "panels/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace sieve::testbed::timing {
namespace {

std::string rounded(double value) { return fmt::format("{:.{}f}", value, value < 9.95 ? 1 : 0); }

std::string textOf(const Cell& cell) {
    std::vector<std::string> figures(cell.milliseconds.size());
    std::transform(cell.milliseconds.begin(), cell.milliseconds.end(), figures.begin(), rounded);
    return cell.failure.empty() ? fmt::format("{}", fmt::join(figures, " / ")) : cell.failure;
}

/// Of the slowest figure in each cell.
std::string growthOf(const Cell& small, const Cell& large) {
    const auto slowest = [](const Cell& cell) {
        return *std::max_element(cell.milliseconds.begin(), cell.milliseconds.end());
    };
    const bool measured = small.failure.empty() && large.failure.empty();
    return measured ? rounded(slowest(large) / slowest(small)) + 'x' : "";
}

} // namespace

std::string Table::nameOf(const Row& row, Level level) const {
    return row.name + (level == Level::ManyFilters && !options_.level ? ", many filters" : "");
}

bool Table::wants(const Row& row, Level level) const {
    const bool isRowsLevel =
        level == Level::Game || (level == Level::ManyFilters && row.dependsOnFilters);
    const std::string name = nameOf(row, level);
    const auto isPart = [&](const std::string& part) { return ui::containsText(name, part); };
    return (options_.level ? level == *options_.level : isRowsLevel) &&
           (options_.rows.empty() ||
            std::any_of(options_.rows.begin(), options_.rows.end(), isPart));
}

void Table::add(const Row& row, const Subject& subject, Cell cell) {
    const auto find = [&](const std::string& name) {
        return std::find_if(lines_.begin(), lines_.end(),
                            [&](const Line& line) { return line.name == name; });
    };
    const std::string name = nameOf(row, subject.level);
    auto line = find(name);
    if (line == lines_.end()) {
        const auto plain = find(row.name);
        line = lines_.insert(plain == lines_.end() ? plain : plain + 1, {name});
    }
    line->cells[subject.bodies] = std::move(cell);
}

bool Table::hasFailures() const {
    for (const Line& line : lines_)
        for (const auto& [bodies, cell] : line.cells)
            if (!cell.failure.empty())
                return true;
    return false;
}

std::string Table::markdownOf(const Line& line) const {
    std::string text = "| " + line.name;
    for (const auto& [bodies, cell] : line.cells)
        text += " | " + textOf(cell);
    const auto largest = line.cells.rbegin();
    if (options_.sizes.size() > 1)
        text += " | " + growthOf(std::next(largest)->second, largest->second);
    const double megabytes = largest->second.megabytes;
    return text + " | " + (megabytes > 0 ? rounded(megabytes) + " |\n" : "|\n");
}

std::string Table::markdown() const {
    std::vector<std::string> titles = {options_.cpuTime ? "CPU milliseconds" : "Milliseconds"};
    for (const int bodies : options_.sizes)
        titles.push_back(ui::grouped(bodies) + " bodies");
    if (options_.sizes.size() > 1)
        titles.emplace_back("Growth");
    titles.emplace_back("Peak MB");
    std::string text =
        fmt::format("| {} |\n| {} |\n", fmt::join(titles, " | "),
                    fmt::join(std::vector<std::string>(titles.size(), "---"), " | "));
    for (const Line& line : lines_)
        text += markdownOf(line);
    return text;
}

} // namespace sieve::testbed::timing
