// What the machine lacks, and what happens to it: no display, OpenGL or font, a full disk, signals.
#include "desktop.h"

#include "document/files.h"

#include <gtest/gtest.h>

#include <sys/resource.h>

#include <csignal>
#include <set>

namespace sieve::testbed {
namespace {

std::set<std::string> filesIn(const std::string& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.insert(entry.path().filename());
    }
    return names;
}

void expectOneLine(const std::string& errors, const std::string& part) {
    EXPECT_EQ(std::count(errors.begin(), errors.end(), '\n'), 1) << errors;
    EXPECT_NE(errors.find(part), std::string::npos) << errors;
}

/// As a disk does that has only so much room for each file.
std::function<void()> roomFor(rlim_t bytes) {
    return [bytes] {
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    };
}

/// A screenshot and each kind of picture must fail with one line, and leave the old file alone.
void expectPicturesFail(const Circumstances& given, const std::string& part, const Words& names) {
    for (const std::string& name : names) {
        const TempFolder folder;
        const TempFolder logs;
        writeFileAtomically(folder / name, "old");
        const Words words = name == "screenshot.png"
                                ? Words{"--screenshot", folder / name}
                                : Words{"render", "ragdolls", "--steps", "2", "-o", folder / name};
        Process program(Words{programPath()} + words,
                        {noDisplay + given.environment, logs / "errors", given.prepare});
        EXPECT_EQ(program.wait(), 2) << name;
        expectOneLine(readFile(logs / "errors"), part);
        EXPECT_EQ(filesIn(folder / ""), std::set{name});
        EXPECT_EQ(readFile(folder / name), "old");
    }
}

void expectNothingDraws(const Circumstances& given, const std::string& part) {
    Desktop desktop;
    desktop.start({}, given);
    EXPECT_EQ(desktop.program().wait(), 2);
    expectOneLine(desktop.errors(), part);
    expectPicturesFail(given, part, {"screenshot.png", "a.png", "a.gif"});
}

TEST(Fault, WithoutADisplayTheWindowSaysSo) {
    const TempFolder folder;
    EXPECT_EQ(Process({programPath()}, {noDisplay, folder / "errors"}).wait(), 2);
    expectOneLine(readFile(folder / "errors"), "no display");
}

TEST(Fault, AnOldOpenGlIsNamed) {
    expectNothingDraws({.environment = {"MESA_GL_VERSION_OVERRIDE=3.0"}}, "OpenGL 3.3");
}

TEST(Fault, AMissingFontIsNamed) {
    const TempFolder folder;
    writeFileAtomically(folder / "fonts.conf",
                        "<fontconfig><cachedir>" + folder / "cache</cachedir></fontconfig>");
    expectNothingDraws({.environment = {"FONTCONFIG_FILE=" + folder / "fonts.conf"}},
                       "install Open Sans");
}

TEST(Fault, APictureThatDoesNotFitOnTheDiskLeavesTheOldOne) {
    expectPicturesFail({.prepare = roomFor(1000)}, "cannot write",
                       {"screenshot.png", "a.png", "a.gif", "a.svg"});
}

constexpr rlim_t roomForScreenMap = 60'000;

/// Opens a scene that is larger than that as a file and as an SVG picture, and edits it.
std::string editLargeScene(Desktop& desktop, const Circumstances& circumstances = {}) {
    std::filesystem::create_directory(desktop.folder / "work");
    const std::string file = desktop.folder.write(
        "work/large.json", R"({"version": 1, "$schema": ")" + std::string(100'000, 'x') + R"(",
        "bodies": [{"grid": {"columns": 30, "rows": 30},
                    "fixtures": [{"shape": {"type": "circle", "radius": 0.4}}]}]})");
    desktop.launch({file, "--paused"}, circumstances);
    desktop.click("tab Inspector");
    desktop.enter("scene.name", "Mine");
    return file;
}

TEST(Fault, OnAFullDiskTheWindowSaysSoAndKeepsTheWork) {
    Desktop desktop;
    const std::string file = editLargeScene(desktop, {.prepare = roomFor(roomForScreenMap)});
    const std::string before = readFile(file);
    desktop.waitForText("would not survive a crash");

    desktop.press("ctrl+q");
    desktop.click("Save");
    desktop.waitForText("large.json: error: cannot write");
    desktop.click("File");
    desktop.click("menu Save a picture…");
    desktop.click("tab SVG");
    desktop.click("accept");
    desktop.waitForText("large.svg: error: cannot write");

    desktop.program().signal(SIGTERM);
    desktop.click("Cancel");
    EXPECT_TRUE(desktop.screen().shows("Mine"));
    expectOneLine(desktop.errors(), "save it in the window");
    desktop.program().signal(SIGTERM);
    EXPECT_EQ(desktop.program().wait(), 128 + SIGTERM);
    EXPECT_EQ(readFile(file), before);
    EXPECT_EQ(filesIn(desktop.folder / "work"), std::set<std::string>{"large.json"});
}

TEST(Fault, ASignalEndsTheWindowWithOneLineAndKeepsItsSettings) {
    Desktop desktop;
    desktop.launch({});
    desktop.click("fold left");
    desktop.program().signal(SIGINT);
    EXPECT_EQ(desktop.program().wait(), 128 + SIGINT);
    expectOneLine(desktop.errors(), "interrupted");
    desktop.launch({});
    EXPECT_FALSE(desktop.screen().find("control", "tab Layers"));
}

TEST(Fault, WorkThatASignalCutShortIsOfferedBack) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        Desktop desktop;
        editLargeScene(desktop);
        desktop.program().signal(signal);
        EXPECT_EQ(desktop.program().wait(), 128 + signal);
        EXPECT_NE(desktop.errors().find("at the next start"), std::string::npos);
        desktop.launch({"--paused"});
        desktop.click("Recover");
        desktop.waitForText("Mine");
    }
}

} // namespace
} // namespace sieve::testbed
