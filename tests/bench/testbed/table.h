// The benchmark's options, and the table that its parts fill.
#pragma once

#include "levels.h"

namespace sieve::testbed::timing {

struct Options {
    std::vector<std::string> rows; ///< Parts of the rows' names. Empty takes every row.
    std::vector<int> sizes{100, 10'000, 100'000};
    std::optional<Level> level; ///< For every row, in place of each row's own.
    std::uint64_t seed = 1;
    int steps = 30; ///< In a run, and before the panels are timed.
    int repeats = 3;
    bool cpuTime = false;
};

/// One level at one size, and the folder that holds its files.
struct Subject {
    Level level{};
    int bodies = 0;
    std::filesystem::path folder;
};

struct Cell {
    std::vector<double> milliseconds{};
    double megabytes = 0;
    std::string failure{}; ///< Shown in place of the figures.
};

struct Row {
    Row(std::string title, bool onFilters = false)
        : name(std::move(title)), dependsOnFilters(onFilters) {}

    std::string name;
    bool dependsOnFilters; ///< It is also timed on the level with many filters.
};

class Table {
public:
    explicit Table(const Options& options) : options_(options) {}

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] bool wants(const Row& row, Level level) const;
    /// Rows stand in the order of their first cells.
    void add(const Row& row, const Subject& subject, Cell cell);

    [[nodiscard]] bool empty() const { return lines_.empty(); }
    [[nodiscard]] bool hasFailures() const;
    [[nodiscard]] std::string markdown() const;

private:
    struct Line {
        std::string name;
        std::map<int, Cell> cells{}; ///< By bodies.
    };

    [[nodiscard]] std::string nameOf(const Row& row, Level level) const;
    [[nodiscard]] std::string markdownOf(const Line& line) const;

    const Options& options_;
    std::vector<Line> lines_;
};

/// Times the program's commands. Must come first: a child's peak memory includes its parent's.
void timeCommands(Table& table, const Subject& subject);
/// Times the panels and what the user does in them, off screen.
void timeWindow(Table& table, const Subject& subject);

} // namespace sieve::testbed::timing
