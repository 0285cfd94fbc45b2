// Times the real program: each command from its start to its exit, and the window to its first
// frame.
#include "table.h"

#include "exchange/export.h"

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <sstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace sieve::testbed::timing {
namespace {

namespace fs = std::filesystem;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int patienceSeconds = 60;
/// A command is repeated only while its runs have taken less than this in all.
constexpr double repeatingMilliseconds = 500;
constexpr const char* firstFrameSign = "screen-map";

enum class Timed : std::uint8_t { TextAndJson, AsWritten, OutsideStepping, ToFirstFrame };

struct Command {
    Row row;
    std::string words;
    Timed timed = Timed::TextAndJson;
};

std::vector<Command> commands(int steps) {
    const std::string run = fmt::format("run level.json --steps {}", steps);
    std::vector<Command> all = {
        {{"start to first frame"}, "level.json --paused --size 1280x720", Timed::ToFirstFrame},
        {{"`--screenshot`"}, "level.json --screenshot out.png", Timed::AsWritten},
        {{"`presets`"}, "presets"},
        {{"`run`"}, run},
        {{"`run`, outside stepping"}, run + " --json", Timed::OutsideStepping},
        {{"`run --events`"}, run + " --events"},
        {{"`run --misses`"}, run + " --misses"},
        {{"`explain` a pair", true}, "explain level.json player enemy"},
        {{"`explain` all with all", true}, "explain level.json * *"},
        {{"`matrix`", true}, "matrix level.json"},
        {{"`lint`", true}, "lint level.json"},
        {{"`check`", true}, "check level.json"},
        {{"`check --pin`", true}, "check pinned.json --pin"},
        {{"`check` the pins", true}, "check pinned.json"},
        {{"`import` R.U.B.E."}, "import rube.json -o out.json"},
        {{"`import` Godot", true}, "import godot -o out.json"},
        {{"`import` Unity"}, "import unity -o out.json"}};
    for (const Target& target : exportTargets())
        all.push_back({{fmt::format("`export --to {}`", target.id), target.bits == bitCount},
                       fmt::format("export level.json --to {}", target.id)});
    all.push_back({{"`render` SVG"}, "render level.json -o out.svg"});
    all.push_back({{"`render` PNG"}, "render level.json -o out.png"});
    all.push_back({{"`render` GIF"},
                   fmt::format("render level.json -o out.gif --steps {}", 1 + steps / 3),
                   Timed::AsWritten});
    return all;
}

/// In the child: becomes the program, in the level's folder, with its output in files there.
[[noreturn]] void becomeProgram(const std::string& line, const fs::path& folder) {
    std::istringstream stream(line);
    std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    words.insert(words.begin(), SIEVE_PROGRAM);
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(),
                   [](std::string& word) { return word.data(); });
    fs::current_path(folder);
    dup2(creat("output", S_IRUSR | S_IWUSR), STDOUT_FILENO);
    dup2(creat("errors", S_IRUSR | S_IWUSR), STDERR_FILENO);
    setenv("XDG_CONFIG_HOME", folder.c_str(), 1);
    alarm(patienceSeconds);
    execv(SIEVE_PROGRAM, pointers.data());
    _exit(127);
}

bool hasExited(pid_t child) {
    siginfo_t info{};
    waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

/// True if the window drew a frame.
bool endAtFirstFrame(pid_t child, const fs::path& folder) {
    while (!fs::exists(folder / firstFrameSign) && !hasExited(child))
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    kill(child, SIGKILL);
    return fs::remove(folder / firstFrameSign);
}

double steppingMilliseconds(const fs::path& output) {
    std::ifstream text(output);
    for (std::string word; text >> word;)
        if (double value = 0; word == "\"stepMilliseconds\":" && text >> value)
            return value;
    throw std::runtime_error("run printed no stepMilliseconds");
}

std::string failureOf(int status, const fs::path& folder, const std::string& words) {
    if (WIFEXITED(status) && WEXITSTATUS(status) <= 1)
        return {};
    std::string message;
    std::getline(std::ifstream(folder / "errors"), message);
    fmt::print(stderr, "{}: {}: {}\n", folder.filename().string(), words, message);
    if (WIFEXITED(status))
        return "refused";
    return WTERMSIG(status) == SIGALRM ? fmt::format("over {} s", patienceSeconds) : "crashed";
}

Cell runOnce(const std::string& words, Timed timed, const fs::path& folder, bool cpuTime) {
    if (words.find("--pin") != std::string::npos)
        fs::copy_file(folder / "level.json", folder / "pinned.json",
                      fs::copy_options::overwrite_existing);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
        if (timed == Timed::ToFirstFrame)
            setenv("SIEVE_SCREEN_MAP", firstFrameSign, 1);
        becomeProgram(words, folder);
    }
    const bool drew = timed == Timed::ToFirstFrame && endAtFirstFrame(child, folder);
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    const double wall = Milliseconds(std::chrono::steady_clock::now() - start).count();
    const auto milliseconds = [](timeval time) { return 1e3 * time.tv_sec + 1e-3 * time.tv_usec; };
    Cell cell{{cpuTime ? milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime) : wall},
              usage.ru_maxrss / 1024.0,
              drew ? "" : failureOf(status, folder, words)};
    if (timed == Timed::OutsideStepping && cell.failure.empty())
        cell.milliseconds[0] *= 1 - steppingMilliseconds(folder / "output") / wall;
    return cell;
}

Cell fastestRun(const std::string& words, Timed timed, const fs::path& folder,
                const Options& options) {
    Cell best;
    double spent = 0;
    for (int run = 0;
         run < options.repeats && spent < repeatingMilliseconds && best.failure.empty(); ++run) {
        const Cell cell = runOnce(words, timed, folder, options.cpuTime);
        spent += cell.milliseconds[0];
        if (run == 0 || !cell.failure.empty() || cell.milliseconds < best.milliseconds)
            best = cell;
    }
    return best;
}

} // namespace

void timeCommands(Table& table, const Subject& subject) {
    for (const auto& [row, words, timed] : commands(table.options().steps)) {
        if (!table.wants(row, subject.level))
            continue;
        if (words == "check pinned.json" && !fs::exists(subject.folder / "pinned.json"))
            runOnce(words + " --pin", timed, subject.folder, false);
        Cell cell = fastestRun(words, timed, subject.folder, table.options());
        if (timed == Timed::TextAndJson && subject.level != Level::ManyFilters &&
            cell.failure.empty()) {
            const Cell json = fastestRun(words + " --json", timed, subject.folder, table.options());
            cell = {{cell.milliseconds[0], json.milliseconds[0]},
                    std::max(cell.megabytes, json.megabytes),
                    json.failure};
        }
        table.add(row, subject, cell);
    }
}

} // namespace sieve::testbed::timing
