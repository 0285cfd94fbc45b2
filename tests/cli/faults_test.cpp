// A closed pipe, a full disk, a signal and a lack of memory each end the program with one line,
// and leave the user's files as they were.
#include "cli/program.h"
#include "document/files.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace sieve::testbed {
namespace {

using Names = std::vector<std::string>;

class Faults : public Program {
protected:
    Faults() {
        folder.write("level.json", level);
        folder.write("old.svg", "old");
    }

    void expectFilesAsTheyWere() {
        EXPECT_EQ(folder.list(), (Names{"level.json", "old.svg"}));
        EXPECT_EQ(readFile(folder / "level.json"), level);
        EXPECT_EQ(readFile(folder / "old.svg"), "old");
    }

    /// Starts the program stopped, calls `arrange` with its id, and expects it to end by `signal`.
    void expectEndBy(int signal, const std::string& arguments,
                     const std::function<void(pid_t)>& arrange) {
        const TempFolder logs;
        const std::string line = "cd '" + folder / "" +
                                 "' && kill -STOP $$ && exec '" SIEVE_PROGRAM "' " + arguments +
                                 " 2>'" + logs / "errors" + "'";
        const pid_t child = ::fork();
        if (child == 0) {
            std::signal(signal, SIG_DFL); // A shell has its background jobs ignore SIGINT.
            ::execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
            ::_exit(127);
        }
        int status = 0;
        ::waitpid(child, &status, WUNTRACED);
        arrange(child);
        ::waitpid(child, &status, 0);
        EXPECT_EQ(WIFSIGNALED(status) ? WTERMSIG(status) : 0, signal) << arguments;
        EXPECT_EQ(readFile(logs / "errors"),
                  signal == SIGINT ? "sieve2d: interrupted\n" : "sieve2d: terminated\n");
        expectFilesAsTheyWere();
    }

    const std::string level = sceneText("'bodies': [" + ball("a") + ", " +
                                        ball("b", "'type': 'dynamic', 'grid': {'rows': 9}") + "]");
    const Names writers = {"import level.json -o old.svg", "import level.json -o new.json",
                           "export level.json --to love -o old.svg", "render level.json -o old.svg",
                           "check level.json --pin"};
};

TEST_F(Faults, AClosedPipeEndsEvenAnEndlessRun) {
    const Outcome outcome =
        sieve("run colour-sieve --steps 100000000 --events; echo $? >&2; } | head -1", "{");
    EXPECT_TRUE(outcome.output.starts_with("step "));
    EXPECT_EQ(outcome.errors, "sieve2d: error: cannot write the output: Broken pipe\n2\n");
}

TEST_F(Faults, EveryCommandNoticesThatItsOutputIsLost) {
    for (const std::string arguments :
         {"--help", "--version", "presets", "schema", "run pyramid --steps 0 --json",
          "explain level.json a b", "matrix level.json", "lint level.json", "check plank-and-disc",
          "import pyramid", "export plank-and-disc --to unity"})
        expectRefusal(sieve(arguments + " >/dev/full"), "cannot write the output: No space left");
}

TEST_F(Faults, AFullDiskLeavesTheOldFileAndNoOther) {
    // The pipe keeps the limit off the message itself.
    for (const std::string& arguments : writers) {
        const Outcome outcome = sieve(arguments + "; echo $?) 2>&1 | cat", "(ulimit -f 0;");
        EXPECT_TRUE(outcome.output.ends_with(": error: cannot write it: File too large\n2\n"))
            << outcome.output;
        expectFilesAsTheyWere();
    }
    expectRefusal(sieve("import level.json -o /dev/full"),
                  "/dev/full: error: cannot write it: No space left");
}

TEST_F(Faults, ASignalInTheMiddleOfASaveLeavesTheOldFileAndNoOther) {
    for (const int signal : {SIGINT, SIGTERM})
        for (const std::string& arguments : writers) {
            // The kernel sends the signal at the moment that the draft is made.
            const int watch = ::open(folder.path.c_str(), O_RDONLY | O_CLOEXEC);
            expectEndBy(signal, arguments, [&](pid_t child) {
                EXPECT_EQ(::fcntl(watch, F_SETOWN, child) | ::fcntl(watch, F_SETSIG, signal) |
                              ::fcntl(watch, F_NOTIFY, DN_CREATE),
                          0);
                ::kill(child, SIGCONT);
            });
            ::close(watch);
        }
}

TEST_F(Faults, ASignalEndsLongWork) {
    Names commands = {"run --threads 2 --steps 100000000", "render -o old.svg --steps 100000000"};
    if (hasOpenGl)
        commands.emplace_back("render -o new.gif --steps 3600");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        for (const std::string& command : commands) {
            // Once the program has opened its scene, it is past setting up its handlers.
            const TempFolder other;
            ASSERT_EQ(other.run("mkfifo scene").status, 0);
            const std::string line = command + " '" + other / "scene" + "'";
            expectEndBy(signal, line, [&](pid_t child) {
                ::kill(child, SIGCONT);
                writeFileAtomically(other / "scene", level);
                ::usleep(200'000);
                ::kill(child, signal);
            });
        }
}

TEST_F(Faults, RunningOutOfMemoryIsOneLine) {
    const TempFolder other;
    const std::string many = other.write(
        "many.json",
        sceneText(
            "'bodies': [" +
            ball("a", "'type': 'dynamic', 'grid': {'columns': 40, 'rows': 45, 'spacing': [0, 0]}") +
            "]"));
    for (const char* command : {"run --threads 1", "run --threads 2", "render -o old.svg"})
        expectRefusal(sieve(command + (" '" + many + "' --steps 1"), "ulimit -v 400000;"),
                      "sieve2d: error: out of memory");
    expectFilesAsTheyWere();
}

} // namespace
} // namespace sieve::testbed
