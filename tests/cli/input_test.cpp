// Files as people type and save them, their mistakes, and the limits, through the real program.
#include "cli/program.h"
#include "document/files.h"
#include "document/json.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using Input = Program;

constexpr std::string_view clean = R"({"version": 1, "layers": {"floor": 0},
"bodies": [
{"name": "floor", "fixtures": [{"shape": {"type": "box", "halfExtents": [9, 0.5]},
  "categoryBits": 4353,
  "maskBits": "all"}]},
{"name": "wedge", "type": "dynamic", "position": [0.25, 1.5], "fixtures": [
  {"shape": {"type": "polygon", "points": [[0, 0], [1, 0], [0, 1]]},
  "maskBits": ["floor"]}]}],
"joints": [{"type": "distance", "bodyB": "wedge", "spring": {"hertz": 0.5}}]}
)";

std::string with(std::string_view from, std::string_view to) {
    std::string text(clean);
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    EXPECT_NE(text, clean) << from;
    return text;
}

std::string repeated(std::string_view item, std::size_t count, std::string_view separator = ",") {
    std::string text(item);
    while (--count > 0)
        text.append(separator).append(item);
    return text;
}

TEST_F(Input, HarmlessVariationsGiveTheSameScene) {
    folder.write("level.json", clean);
    const std::string expected = sieve("import level.json").output;
    ASSERT_PRED2(mentions, expected, "\"0x1101\"");
    for (const std::string& text :
         {"\xEF\xBB\xBF" + std::string(clean), with("\n", "\r\n"), with("\n", "\r"),
          with("\n", " // note, \"é\"\n"), with(": [", ": /* a\nb */\t["),
          with("dynamic", "Dynamic"), with("polygon", "POLYGON"), with("all", "All"),
          with("[\"floor\"]", "[\"Floor\"]"), with("4353", "\" 0X1101 \""), with("4353", "4353.0"),
          with("4353", "\"4353.0\""), with("4353", "4.353e3"), with("\"all\"", "-1"),
          with("\"all\"", "\" -1 \""), with("\"all\"", "-1.0"), with("1.5", "15E-1")}) {
        folder.write("level.json", text);
        EXPECT_EQ(sieve("import level.json").output, expected) << text;
    }
}

TEST_F(Input, NeitherThePathNorTheLocaleChangesTheResult) {
    ASSERT_EQ(folder.run("localedef -i de_DE -f ISO-8859-1 ./comma").status, 0)
        << "the package locales is missing";
    const std::string comma = "export LOCPATH=\"$PWD\" LC_ALL=comma;";
    ASSERT_EQ(folder.run(comma + "/usr/bin/printf %.1f 1").output, "1,0");
    const auto result = [&](const std::string& path, const std::string& locale) {
        folder.write(path, clean);
        const std::string run = sieve("run '" + path + "' --steps 30 --json", locale).output;
        EXPECT_EQ(sieve("render '" + path + "' -o '" + path + ".svg'", locale).status, 0);
        return run.substr(0, run.find("\"stepMilliseconds")) + run.substr(run.find("\"bodies")) +
               sieve("import '" + path + "'", locale).output + readFile(folder / (path + ".svg"));
    };
    const std::string expected = result("level.json", "LC_ALL=C.UTF-8");
    for (const std::string& locale : {std::string("LC_ALL=C"), comma, std::string("LC_ALL=none")})
        for (const char* path : {"my levels/level 1.json", "关卡/уровень.JSON", "caf\xE9.json"})
            EXPECT_EQ(result(path, locale), expected) << locale << path;
}

TEST_F(Input, Utf16IsNamedAsTheCause) {
    std::string wide = "\xFF\xFE";
    for (const char c : clean)
        wide += {c, '\0'};
    for (const char* name : {"level.json", "level.tscn", "TagManager.asset"}) {
        folder.write(name, wide);
        expectRefusal(sieve(fmt::format("lint {}", name)), "UTF-16; save it as UTF-8");
    }
}

TEST_F(Input, EachMistakeIsNamedWithItsFileLineKeyAndCause) {
    const std::vector<std::array<std::string_view, 3>> mistakes = {
        {"\"all\"", "\"all\",", R"(5: error: "maskBits": remove the trailing comma)"},
        {"4353", "1, \"maskBits\": 1",
         R"(5: error: "maskBits": repeated key, first given on line 4)"},
        {"categoryBits", "categorybits",
         R"(4: error: "categorybits": unknown key; did you mean "categoryBits"?)"},
        {"4353", "18446744073709551616",
         R"(4: error: "categoryBits": "18446744073709551616" needs more than 64 bits)"},
        {"4353", "1.5", R"(4: error: "categoryBits": "1.5" is not a whole number)"},
        {"[\"floor\"]", "[\"flor\"]",
         R"(8: error: "maskBits": unknown layer "flor"; did you mean "floor"?)"},
        {"B\": \"wedge", "B\": \"wedeg",
         R"(9: error: "bodyB": unknown body "wedeg"; did you mean "wedge"?)"},
        {"e\": \"wedge", "e\": \"floor",
         R"(6: error: "name": repeated name "floor", also given on line 3)"},
        {"[9,", "[-9,", R"(3: error: "halfExtents": -9 is out of range)"},
        {"[0, 1]]", "[2, 0]]", R"(7: error: "points": a polygon's points are collinear)"},
        {"0.25", "1e7", R"(6: error: "position": 10000000 is out of range)"},
        {"0.25", "1e999", R"(6: error: "position": the number is out of range)"}};
    for (const auto& [from, to, message] : mistakes) {
        folder.write("level.json", with(from, to));
        expectRefusal(sieve("run level.json --steps 1"), fmt::format("level.json:{}", message));
    }
}

// The CPU limit is no stopwatch: it only keeps a refusal that never comes from hanging the test.
const std::string capped = "ulimit -v 3000000; ulimit -t 20;";

TEST_F(Input, ASceneOverALimitIsRefusedWithinThreeGigabytes) {
    const auto zigzag = [](const char* type, std::size_t pairs) {
        return fmt::format("{{'shape': {{'type': '{}', 'points': [{}]}}}}", type,
                           repeated("[0, 0], [1, 0]", pairs));
    };
    const std::string disc = "{'shape': {'type': 'circle', 'radius': 1}}";
    const std::string longChain = "'fixtures': [" + zigzag("chain", 50'000) + "]";
    const std::vector<std::array<std::string, 2>> cases = {
        {"'bodies': " + std::string(1'000'000, '['), "nested more than 32 deep"},
        {"'bodies': [[" + repeated("0", 16'000'000) + "]]", "at most 16000000 values"},
        {"'bodies': [" + repeated("0", 16'000'000) + "]", "at most 1000000 bodies"},
        // These two would end too soon, if they were parsed to the end.
        {"/* ' */ // [\n'bodies': [[[" + repeated("0", 16'000'001), "at most 16000000 values"},
        {"/* ' */ 'bodies': [" + repeated("{'angle': 0}", 1'000'001), "at most 1000000 bodies"},
        {"'bodies': [" + repeated("{}", 1'000'001) + "]", "at most 1000000 bodies"},
        {"'bodies': [" + repeated("{'grid': {'columns': 1000}}", 1001) + "]", "1000000 bodies"},
        {"'bodies': [{'grid': {'columns': 1000000, 'rows': 1000000}}]", "1000000 bodies"},
        {"'bodies': [{'emitter': {'rate': 100000, 'burst': 1000000}}]", "1000000 bodies"},
        {"'bodies': [], 'timeline': [{'step': 9, 'addBody': {'name': 'a', 'grid': {'columns': "
         "1000000}}}, {'step': 9, 'addBody': {'name': 'b'}}]",
         "1000000 bodies"},
        {"'bodies': [{'fixtures': [" + repeated("{}", 2'000'001) + "]}]", "2000000 fixtures"},
        {"'bodies': [{'grid': {'rows': 1000000}, 'fixtures': [" + repeated(disc, 3) + "]}]",
         "2000000 fixtures"},
        {"'bodies': [{'grid': {}, 'fixtures': [" + repeated(disc, 1025) + "]}]", "1024 fixtures"},
        {"'bodies': [{'grid': {'rows': 1000}, " + longChain + "}]", "16000000 points"},
        {"'bodies': [{'emitter': {}, " + longChain + ", 'overrides': [" + repeated("{}", 9999) +
             "]}]",
         "16000000 points"},
        {"'bodies': [{'fixtures': [" + zigzag("chain", 50'001) + "]}]", "100000 points"},
        {"'bodies': [{'fixtures': [" + zigzag("polygon", 50'000) + "]}]", "2048"},
        {"'bodies': [], 'world': {'subSteps': 65}", "from 1 to 64"},
        {"'bodies': [], 'world': {'hertz': 1e9}", "from 1 to 10000"},
        {"'bodies': [], 'labels': [" + repeated("{}", 1001) + "]", "at most 1000"},
        {"'bodies': [], 'rays': [{'to': [1, 0], 'count': 1001}]", "from 1 to 1000"}};
    for (const auto& [members, cause] : cases) {
        folder.write("huge.json", sceneText(members));
        expectRefusal(sieve("run huge.json --steps 1", capped), cause);
    }
}

TEST_F(Input, AFileOrAnOptionOverALimitIsRefusedWithinThreeGigabytes) {
    std::filesystem::resize_file(folder.write("sparse.json", ""), std::uint64_t{8} << 30);
    std::string shared = "[gd_scene format=3]\n[sub_resource type=\"ConcavePolygonShape2D\" id=1]\n"
                         "segments = PackedVector2Array(" +
                         repeated("0,0,9,0,9,0,0,0", 45'000) +
                         ")\n[node name=\"A\" type=\"Node\"]\n";
    for (int i = 0; i < 999; ++i)
        shared +=
            fmt::format("[node name=\"{0}x\" type=\"Area2D\" parent=\".\"]\n[node name=\"S\" "
                        "type=\"CollisionShape2D\" parent=\"{0}x\"]\nshape = SubResource(1)\n",
                        i);
    folder.write("shared.tscn", shared);
    folder.write("rube.json", "{\"body\": [" + repeated("{}", 1'000'001) + "]}");
    folder.write("deep.asset", std::string(100'000, '['));
    folder.write("large.asset", std::string(2'000'000, ' '));
    for (const auto& [arguments, cause] : std::vector<std::array<std::string, 2>>{
             {"lint sparse.json", "limit of 128 MB"},
             {"lint /dev/zero", "limit of 128 MB"},
             {"lint rube.json", "1000000 bodies"},
             {"lint shared.tscn", "16000000 points"},
             {"lint deep.asset", "deep.asset:1: error: "},
             {"lint large.asset", "limit of 1 MB"},
             {"run pyramid --steps 100000001", "from 0 to 100000000"},
             {"run pyramid --steps 99999999999999999999", "from 0 to 100000000"},
             {"run pyramid --steps 1 --threads 65", "from 0 to 64"},
             {"render pyramid -o a.svg --size 8193x64", "from 64 to 8192"}})
        expectRefusal(sieve(arguments, capped), cause);
}

TEST_F(Input, OrdinaryWorkFitsInThreeGigabytes) {
    folder.write("many.json",
                 sceneText("'bodies': [" +
                           ball("a", "'type': 'dynamic', 'grid': {'columns': 300, 'rows': 100}") +
                           "]"));
    for (const char* arguments : {"run many.json --steps 3 --threads 64 --json", "lint many.json",
                                  "render many.json -o a.svg"})
        EXPECT_EQ(sieve(arguments, capped).status, 0) << arguments;
    EXPECT_EQ(sieve("render pyramid -o a.png", capped).status, hasOpenGl ? 0 : 2);
}

TEST_F(Input, ThousandsOfBodiesOnOneSpotRunAndTheResultSaysThatItIsNotExact) {
    folder.write(
        "crowd.json",
        sceneText("'bodies': [" +
                  ball("a", "'type': 'dynamic', 'grid': {'rows': 3000, 'spacing': [0, 0]}") + "]"));
    const Outcome outcome = sieve("run crowd.json --steps 1 --json", capped);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_PRED2(mentions, outcome.errors, "crowd.json: note: so many bodies overlap");
    EXPECT_GT(JsonDocument(outcome.output, "").root().require("postponedPairs").number(), 0);
}

} // namespace
} // namespace sieve::testbed
