// The testbed's benchmark: writes the levels, times the commands and the window on each, and prints
// one table.
#include "table.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <sys/wait.h>
#include <unistd.h>

namespace sieve::testbed::timing {
namespace {

namespace fs = std::filesystem;

/// In a process of its own, so that this one stays small.
void writeFiles(const Subject& subject, std::uint64_t seed) {
    const pid_t child = fork();
    if (child == 0) {
        writeLevelFiles(makeLevel(subject.level, subject.bodies, seed), subject.folder);
        _exit(0);
    }
    if (int status = 0; child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        throw std::runtime_error("cannot write " + subject.folder.string());
}

int measure(const Options& options, const fs::path& folder) {
    std::vector<Subject> subjects;
    for (const Level level :
         options.level ? std::vector{*options.level} : std::vector{Level::Game, Level::ManyFilters})
        for (const int bodies : options.sizes)
            subjects.push_back(
                {level, bodies,
                 folder / fmt::format("{}-{}", levelNames[static_cast<int>(level)], bodies)});
    for (const Subject& subject : subjects)
        writeFiles(subject, options.seed);
    Table table(options);
    for (const auto part : {timeCommands, timeWindow})
        for (const Subject& subject : subjects)
            part(table, subject);
    if (table.empty())
        throw std::runtime_error("no row has such a name");
    fmt::print("{}", table.markdown());
    return table.hasFailures() ? 1 : 0;
}

int run(int count, char** words) {
    Options options;
    fs::path folder;
    std::map<std::string, Level> levels;
    for (const std::string_view name : levelNames)
        levels.emplace(name, static_cast<Level>(levels.size()));

    CLI::App app("Times the testbed's commands, panels and actions.", "tests/bench/run testbed");
    app.add_option("rows", options.rows, "Only the rows whose names hold one of these");
    app.add_option("--sizes", options.sizes, "Numbers of bodies, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::Range(100, 200'000))
        ->capture_default_str();
    app.add_option_function<std::string>(
           "--level", [&](const std::string& name) { options.level = levels.at(name); },
           "One level for every row")
        ->check(CLI::IsMember(levels));
    app.add_option("--seed", options.seed, "Picks the layouts")->capture_default_str();
    app.add_option("--steps", options.steps, "In a run, and before the panels are timed")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    app.add_option("--repeats", options.repeats, "Runs of a quick command, and frames of a panel")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_flag("--cpu-time", options.cpuTime, "Count CPU time, for a busy machine");
    app.add_option("--keep", folder, "Leave the levels' files in this folder");
    CLI11_PARSE(app, count, words);
    const std::set<int> sizes(options.sizes.begin(), options.sizes.end());
    options.sizes.assign(sizes.begin(), sizes.end());

    if (!folder.empty())
        return measure(options, fs::absolute(folder));
    std::string scratch = fs::temp_directory_path() / "sieve2d-timing-XXXXXX";
    if (!mkdtemp(scratch.data()))
        throw std::system_error(errno, std::generic_category(), scratch);
    const std::unique_ptr<char, void (*)(char*)> cleaner(scratch.data(),
                                                         [](char* path) { fs::remove_all(path); });
    return measure(options, scratch);
}

} // namespace
} // namespace sieve::testbed::timing

int main(int count, char** words) {
    try {
        return sieve::testbed::timing::run(count, words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
}
