// The sieve2d program: reads the command line and calls one command, or opens the window.
#include "cli/commands.h"
#include "cli/heap.h"
#include "cli/output.h"
#include "document/error.h"
#include "document/files.h"
#include "document/presets.h"
#include "document/schema.h"
#include "document/text.h"
#include "exchange/export.h"

#include <sieve/definitions.h>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <sstream>

namespace sieve::testbed {
namespace {

constexpr int mostSteps = 100'000'000;
constexpr const char* sceneHelp = "A scene file, the name of a preset, or a file that import reads";

struct WindowArguments {
    std::string scene = "plank-and-disc";
    bool paused = false;
    std::string size;
    std::string screenshot;
    int steps = 0;
};

#ifdef SIEVE_WINDOW
int openWindow(const WindowArguments& arguments) {
    WindowOptions options{.scene = arguments.scene, .paused = arguments.paused};
    if (!arguments.size.empty())
        options.size = parseSize(arguments.size);
    if (arguments.screenshot.empty())
        runWindow(options);
    else
        writeScreenshot(options, arguments.steps, arguments.screenshot);
    return exitFine;
}
#else
int openWindow(const WindowArguments&) {
    throw InputError("this sieve2d was built without its window; --help lists its commands");
}
#endif

/// Takes a count in plain decimal; the library would read 010 as octal.
CLI::Option* addCount(CLI::App& command, const std::string& name, int& value, int highest,
                      const std::string& help) {
    const auto store = [&value, name, highest](const std::string& text) {
        const std::optional<std::uint32_t> count = parseIndex(text);
        if (!count || *count > static_cast<std::uint32_t>(highest))
            throw InputError(fmt::format("{}: {} is not a whole number from 0 to {}", name,
                                         quote(text), highest));
        value = static_cast<int>(*count);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "sieve2d " SIEVE_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 fine; 1 check or lint found something; 2 any error.");
        addWindowOptions();
        addCommands();
        addAnalysisCommands();
        addExchangeCommands();
        addRenderCommand();
    }

    int execute(int count, char** words) {
        try {
            app_.parse(count, words);
        } catch (const CLI::Success& helpOrVersion) {
            std::ostringstream text;
            app_.exit(helpOrVersion, text);
            print(text.str());
            return exitFine;
        } catch (const CLI::ParseError& error) {
            refuseMisspeltCommand();
            throw InputError(fmt::format("{}; see sieve2d --help", error.what()));
        }
        for (const auto& [command, action] : commands_) {
            if (!command->parsed())
                continue;
            for (const CLI::Option* option : app_.get_options())
                if (option->count() > 0)
                    throw InputError(fmt::format("the command, {}, comes first; see sieve2d --help",
                                                 command->get_name()));
            prepareHeap();
            return action(arguments_);
        }
        refuseMisspeltCommand();
        return openWindow(window_);
    }

private:
    using Action = int (*)(const Arguments&);

    void addWindowOptions() {
        scene_ = app_.add_option("SCENE", window_.scene, "Opens the testbed on a file or a preset");
        app_.add_flag("--paused", window_.paused, "Start paused");
        app_.add_option("--size", window_.size, "The window's size")->type_name("WxH");
        CLI::Option* screenshot = app_.add_option("--screenshot", window_.screenshot,
                                                  "Draw the window off screen, save it and exit")
                                      ->type_name("FILE.png");
        addCount(app_, "--steps", window_.steps, mostSteps, "Steps before the screenshot")
            ->needs(screenshot);
    }

    CLI::App& add(const char* name, const char* help, Action action) {
        CLI::App* command = app_.add_subcommand(name, help);
        command->add_flag("--json", arguments_.json, "Print one JSON object and nothing else");
        commands_.emplace_back(command, action);
        return *command;
    }

    void addCommands() {
        add("presets", "List the built-in scenes", presetsCommand);
        add("schema", "Print the JSON Schema of scene files, for an editor", [](const Arguments&) {
            print(sceneSchema());
            return exitFine;
        });

        CLI::App& run = add("run", "Simulate a scene and print the result", runCommand);
        run.add_option("SCENE", arguments_.scene, sceneHelp)->required();
        addCount(run, "--steps", arguments_.steps, mostSteps, "How many steps")->required();
        addCount(run, "--threads", arguments_.threads, maximumThreads,
                 "0 picks what suits the scene");
        run.add_option("--simd", arguments_.simd, "One of " + listInWords(simdTargets(), "or"))
            ->type_name("NAME");
        run.add_flag("--events", arguments_.events, "List contact and sensor events");
        run.add_flag("--misses", arguments_.misses, "List what passed through what, and why");
    }

    void addAnalysisCommands() {
        CLI::App& explain =
            add("explain", "Say why two things do or do not collide", explainCommand);
        explain.add_option("SCENE", arguments_.scene, sceneHelp)->required();
        explain.add_option("A", arguments_.a, "A body, body/fixture, a glob or layer:NAME")
            ->required();
        explain.add_option("B", arguments_.b, "Likewise")->required();
        addCount(explain, "--steps", arguments_.steps, mostSteps, "As it is after so many steps");

        add("matrix", "Show which layer hits which", matrixCommand)
            .add_option("SCENE", arguments_.scene, sceneHelp)
            ->required();
        add("lint", "Find likely mistakes in filters", lintCommand)
            .add_option("SCENE", arguments_.scenes, sceneHelp)
            ->required();

        CLI::App& check = add("check", "Test a scene's expectations", checkCommand);
        check.add_option("SCENE", arguments_.scenes, sceneHelp)->required();
        check.add_flag("--pin", arguments_.pin, "Write the matrix into the file, as expectations");
    }

    void addExchangeCommands() {
        CLI::App& in = add("import", "Turn another tool's file into a scene", importCommand);
        in.add_option("FILE", arguments_.scene,
                      "A R.U.B.E. export, project.godot, a .tscn, or a Unity project's folder")
            ->required();
        in.add_option("-o,--output", arguments_.output,
                      "The scene file to write; without it, the scene is printed")
            ->type_name("SCENE.json");

        CLI::App& out = add("export", "Print a scene's filters for another engine", exportCommand);
        out.add_option("SCENE", arguments_.scene, sceneHelp)->required();
        out.add_option("--to", arguments_.target, "One of " + targetIds())
            ->type_name("TARGET")
            ->required();
        out.add_option("--fixture", arguments_.fixture, "Only this fixture's filter")
            ->type_name("SELECTOR");
        out.add_option("-o,--output", arguments_.output, "Write it to a file")->type_name("FILE");
    }

    void addRenderCommand() {
        CLI::App& render =
            add("render", "Draw a scene as a picture or an animation", renderCommand);
        render.add_option("SCENE", arguments_.scene, sceneHelp)->required();
        render.add_option("-o,--output", arguments_.output, "Its name ends in .png, .svg or .gif")
            ->type_name("FILE")
            ->required();
        addCount(render, "--steps", arguments_.steps, mostSteps,
                 "The step to show, or a GIF's last; without it, 0, or 5 seconds of GIF")
            ->each([this](const std::string&) { arguments_.hasSteps = true; });
        addCount(render, "--from", arguments_.from, mostSteps, "A GIF's first step");
        render.add_option("--size", arguments_.size, "In pixels; 1280x720, or 800x450 for a GIF")
            ->type_name("WxH");
        render
            .add_option("--pair", arguments_.pair, "Show these two fixtures' bits under the scene")
            ->type_name("A B")
            ->type_size(2)
            ->expected(1)
            ->allow_extra_args(false);
    }

    /// A first word that is no command is taken for a scene; if it is neither, say what is nearest.
    void refuseMisspeltCommand() const {
        if (scene_->count() == 0)
            return;
        const std::string& word = scene_->results().front();
        std::error_code error;
        if (findPreset(word) || word.find_first_of("/.") != std::string::npos ||
            std::filesystem::exists(word, error))
            return;
        std::vector<std::string_view> known;
        known.reserve(commands_.size() + presets().size());
        for (const auto& [command, action] : commands_)
            known.push_back(command->get_name());
        for (const Preset& preset : presets())
            known.push_back(preset.name);
        throw FileError(word, 0, "no such command, file or preset" + suggestion(word, known));
    }

    CLI::App app_{"Sieve2D: a 2D physics testbed that shows why two things do or do not collide.",
                  "sieve2d"};
    CLI::Option* scene_ = nullptr;
    std::vector<std::pair<CLI::App*, Action>> commands_;
    Arguments arguments_;
    WindowArguments window_;
};

int fail(const char* prefix, const char* message) {
    std::fprintf(stderr, "%s%s\n", prefix, printable(message).c_str());
    return exitBadInput;
}

/// Ends by the signal itself, so that a shell script that runs us stops too.
void endBySignal(int signal) {
    if (deferUntilDraftsAreGone(signal))
        return;
    // On a terminal, the line takes the place of ^C or a progress bar.
    const std::string_view clear = ::isatty(STDERR_FILENO) == 1 ? "\r\033[K" : "";
    const std::string_view line =
        signal == SIGINT ? "sieve2d: interrupted\n" : "sieve2d: terminated\n";
    for (const std::string_view text : {clear, line})
        std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handleSignals() {
    // A closed pipe, or a file that outgrows its limit, should fail the write and be reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, endBySignal) == SIG_IGN) // As under nohup.
            std::signal(signal, SIG_IGN);
}

} // namespace
} // namespace sieve::testbed

int main(int count, char** words) {
    using namespace sieve::testbed;
    handleSignals();
    try {
        const int status = CommandLine().execute(count, words);
        flushOutput();
        return status;
    } catch (const FileError& error) {
        return fail("", error.what());
    } catch (const std::bad_alloc&) {
        return fail("sieve2d: error: ", "out of memory");
    } catch (const std::exception& error) {
        return fail("sieve2d: error: ", error.what());
    }
}
