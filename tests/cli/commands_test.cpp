// The real sieve2d program, as a user or a CI job calls it.
#include "cli/program.h"
#include "document/files.h"
#include "document/json.h"
#include "document/presets.h"

namespace sieve::testbed {
namespace {

class Command : public Program {
protected:
    Json json(const std::string& arguments, int status = 0) {
        const Outcome outcome = sieve(arguments + " --json");
        EXPECT_EQ(outcome.status, status) << outcome.errors;
        EXPECT_EQ(outcome.errors, "");
        return documents_.emplace_back(outcome.output, arguments).root();
    }

    /// Writes plank.json: the first preset with these timeline entries.
    void writePlank(const std::string& entries) {
        std::string text(findPreset("plank-and-disc")->text);
        text.insert(text.find("\"expect\""), "\"timeline\": [" + entries + "],");
        std::replace(text.begin() + static_cast<std::ptrdiff_t>(text.find("\"timeline\"")),
                     text.end(), '\'', '"');
        folder.write("plank.json", text);
    }

private:
    std::deque<JsonDocument> documents_;
};

Json item(Json list, int index) {
    Json at = list.items().first;
    if (static_cast<std::size_t>(index) >= list.items().size)
        list.fail("too short");
    for (; index > 0; --index)
        ++at;
    return at;
}

void expectPlankAt(Json result, double x, double y, double angle) {
    const Json plank = item(result.require("bodies"), 0);
    EXPECT_NEAR(item(plank.require("position"), 0).number(), x, 0.1);
    EXPECT_NEAR(item(plank.require("position"), 1).number(), y, 0.1);
    EXPECT_NEAR(plank.require("angle").number(), angle, 0.03);
}

// The figures for the plank were measured on Box2D 2.1a at 60 Hz.

TEST_F(Command, ThePlankLandsAsItDoesInBox2D) {
    expectPlankAt(json("run plank-and-disc --steps 120"), 6.651, 6.811, -0.062);
    const Json result = json("run plank-and-disc --steps 180 --events");
    expectPlankAt(result, 6.993, 8.759, -0.395);
    const Json first = item(result.require("events"), 0);
    EXPECT_EQ(first.require("type").string(), "begin");
    EXPECT_NEAR(first.require("step").number(), 105, 2);
    const Fixture plank = parseScene(findPreset("plank-and-disc")->text, "").bodies[0].fixtures[0];
    EXPECT_NEAR(massOf(plank.shape, plank.def.density).mass, 13.333, 0.001);
}

TEST_F(Command, AnyOneOfFiveBitsMakesThePlankFallThrough) {
    for (const std::string edit :
         {"'plank', 'maskBits': '0x1100'", "'plank', 'maskBits': '0x1102'",
          "'plank', 'categoryBits': '0x1000'", "'disc', 'maskBits': '0x0011'",
          "'disc', 'categoryBits': '0x0010'"}) {
        writePlank("{'step': 1, 'fixture': " + edit + "}");
        const Json result = json("run plank.json --steps 240 --events --misses");
        expectPlankAt(result, 6.667, 19.4, 0);
        EXPECT_EQ(result.require("events").items().size, 0U);
        EXPECT_EQ(item(result.require("misses"), 0).require("cause").string(), "gate");
    }
}

TEST_F(Command, TheHashIsTheSameWithAnyThreadsSimdOrLogs) {
    const auto hash = [&](const std::string& options) {
        return json("run colour-sieve --steps 300 " + options).require("hash").string();
    };
    EXPECT_EQ(hash("--threads 1"), hash("--threads 3 --simd portable --events --misses"));
    EXPECT_EQ(json("run colour-sieve --steps 0 --simd Portable").require("simd").string(),
              "portable");
}

TEST_F(Command, PresetsHelpAndVersionNeedNoFiles) {
    EXPECT_TRUE(sieve("presets").output.starts_with("plank-and-disc "));
    EXPECT_EQ(json("presets").require("presets").items().size, presets().size());
    EXPECT_PRED2(mentions, sieve("--help").output, "explain");
    EXPECT_PRED2(mentions, sieve("run --help").output, "--misses");
    EXPECT_TRUE(sieve("--version").output.starts_with("sieve2d 0."));
}

TEST_F(Command, BadUsageOrInputGivesOneLineAndStatusTwo) {
    folder.write("broken.json", "{\n\"version\": 1,\n\"bodys\": []}");
    folder.write("project.godot", "config_version=5");
    folder.write("bare.json", sceneText("'bodies': [" + ball("a") + "]"));
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"run broken.json --steps 1 --json",
         R"(broken.json:3: error: "bodys": unknown key; did you mean "bodies"?)"},
        {"lint bare.json broken.json --json", "broken.json:3"},
        {"run missing.json --steps 1", "missing.json: error: cannot read it"},
        {"run piramid --steps 1", "did you mean \"pyramid\""},
        {"run pyramid", "--steps"},
        {"run pyramid --steps -1", "--steps"},
        {"run bare.json --steps 1 --simd mmx", "portable"},
        {"explian pyramid a b", "did you mean \"explain\""},
        {"explain plank-and-disc plonk disc", "did you mean \"plank\""},
        {"explain pyramid layer:bux box", "did you mean \"box\""},
        {"check bare.json", "nothing to check"},
        {"check pyramid --pin", "import with -o scene.json"},
        {"check project.godot --pin", "import with -o scene.json"}};
    for (const auto& [arguments, cause] : cases)
        expectRefusal(sieve(arguments), cause);
}

TEST_F(Command, AFixFromExplainWorksAsATimelineEntry) {
    const std::string broken = "{'step': 5, 'fixture': 'plank', 'maskBits': '0x1100'}";
    writePlank(broken);
    EXPECT_EQ(json("explain plank.json plank disc --steps 4").require("verdict").string(),
              "collide");
    const Json result = json("explain plank.json plank disc --steps 5");
    EXPECT_EQ(item(result.require("blockedBy"), 0).string(), "maskA");
    const Json edit = item(item(result.require("fixes"), 0).require("edits"), 0);
    writePlank(broken + ", {'step': 6, 'fixture': " + jsonString(edit.require("fixture").string()) +
               ", 'maskBits': " + jsonString(edit.require("maskBits").string()) + "}");
    expectPlankAt(json("run plank.json --steps 180"), 6.993, 8.759, -0.395);
}

TEST_F(Command, ExplainShowsTheAndTestsBitByBit) {
    EXPECT_PRED2(mentions, sieve("explain plank-and-disc plank disc").output,
                 "    0001 0001 0000 0001  0x1101  plank hits\n"
                 "AND 0000 0000 0001 0001  0x0011  disc is\n"
                 "  = 0000 0000 0000 0001  0x0001  open\n");
}

TEST_F(Command, LintExitsOneOnAWarningAndZeroOnNotesAlone) {
    folder.write(
        "level.json",
        sceneText("'bodies': [\n" + ball("floor") + ",\n" +
                  ball("he\\nro", "'type': 'dynamic'", "'categoryBits': 4, 'maskBits': 2") + "]"));
    const Outcome outcome = sieve("lint level.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.output.starts_with("level.json:3: warning: he\\x0Aro falls through floor"))
        << outcome.output;
    const Json problem = item(json("lint level.json", 1).require("problems"), 0);
    EXPECT_EQ(problem.require("code").string(), "missing-floor");
    EXPECT_EQ(item(problem.require("fixtures"), 1).string(), "floor");
    EXPECT_EQ(item(json("lint plank-and-disc").require("problems"), 0).require("severity").string(),
              "note");
}

TEST_F(Command, APinnedSceneFailsItsCheckOnceAMaskChanges) {
    folder.write("level.json",
                 sceneText("'layers': {'floor': 0, 'hero': 1}, 'bodies': [" + ball("floor") + "," +
                           ball("hero", "'type': 'dynamic'", "'categoryBits': 2, 'maskBits': 1") +
                           "]"));
    EXPECT_EQ(item(json("matrix level.json").require("cells"), 1).require("relation").string(),
              "hit");
    EXPECT_EQ(sieve("check level.json --pin").status, 0);
    EXPECT_EQ(json("check level.json").require("checked").number(), 1);
    std::string text = readFile(folder / "level.json");
    text.replace(text.find("[\"floor\"]"), 9, "0");
    folder.write("level.json", text);
    const Outcome outcome = sieve("check level.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(
        outcome.output.starts_with("level.json:11: error: expected layer:floor and layer:hero "
                                   "to collide, but floor passes through hero"))
        << outcome.output;
}

std::size_t occurrences(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

TEST_F(Command, AnSvgHasEachShapeInViewWhereTheStepsHaveTakenIt) {
    folder.write("drift.json", R"({"version": 1, "world": {"gravity": [0, 0]},
        "view": {"center": [0, 0], "pixelsPerMeter": 50}, "bodies": [
        {"type": "dynamic", "linearVelocity": [2, 1], "fixtures": [
          {"shape": {"type": "box", "halfExtents": [1, 0.5]}}]},
        {"position": [900, 0], "fixtures": [{"shape": {"type": "circle", "radius": 1}}]}]})");
    EXPECT_EQ(
        json("render drift.json -o a.SVG --steps 60 --size 400x200").require("width").number(),
        400);
    const std::string svg = readFile(folder / "a.SVG");
    EXPECT_EQ(occurrences(
                  svg, R"svg(d="M-50 -25L50 -25L50 25L-50 25Z" transform="translate(300 50)")svg"),
              1U)
        << svg;
    EXPECT_EQ(occurrences(svg, "A50 50"), 0U);
}

TEST_F(Command, NamesInAnSvgStayText) {
    folder.write("names.json", R"({"version": 1, "name": "</title>", "bodies": [
        {"name": "<b>&amp;\u0001\uffff箱", "fixtures": [{"shape": {"type": "circle", "radius": 1}}]}]})");
    ASSERT_EQ(sieve("render names.json -o a.svg").status, 0);
    const std::string svg = readFile(folder / "a.svg");
    EXPECT_EQ(occurrences(svg, ">&lt;b&gt;&amp;amp;"), 1U) << svg;
    EXPECT_EQ(occurrences(svg, "\uFFFD箱</text>"), 1U);
    EXPECT_EQ(occurrences(svg, "</title>"), 1U);
    EXPECT_EQ(occurrences(svg, "\x01"), 0U);
}

TEST_F(Command, APicturesPairFollowsTheTimeline) {
    writePlank("{'step': 10, 'fixture': 'plank', 'maskBits': '0x1100'}");
    sieve("render plank.json -o before.svg --pair plank disc --steps 9");
    sieve("render --pair plank disc plank.json -o after.svg --steps 10");
    EXPECT_EQ(occurrences(readFile(folder / "before.svg"), ">0x1101 AND 0x0011 = 0x0001<"), 1U);
    EXPECT_EQ(occurrences(readFile(folder / "after.svg"), ">plank passes through disc<"), 1U);
}

TEST_F(Command, RenderRefusesBadUsageWithOneMessageAndKeepsTheOldFile) {
    folder.write("a.svg", "old");
    const std::vector<std::array<const char*, 2>> cases = {
        {"", "--output is required"},
        {"-o a.jpg", ".png, .svg or .gif"},
        {"-o nowhere/a.svg", "no such folder"},
        {"-o a.svg --size 9000x100", "8192"},
        {"-o a.svg --from 3", "is for a .gif"},
        {"-o a.gif --from 30 --steps 20", "after the last step"},
        {"-o a.svg --pair plank dics", "did you mean \"disc\""},
        {"-o a.svg --pair plank '*'", "picks 2 fixtures"},
        {"-o a.svg --pair plank", "--pair"}};
    for (const auto& [arguments, cause] : cases)
        expectRefusal(sieve(std::string("render plank-and-disc ") + arguments), cause);
    EXPECT_EQ(readFile(folder / "a.svg"), "old");
}

} // namespace
} // namespace sieve::testbed
