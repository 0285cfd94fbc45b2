// Reading and writing scene files, bits and selectors.
#include "document/fields.h"
#include "document/helpers/helpers.h"
#include "document/helpers/random_scene.h"
#include "document/json_writer.h"
#include "document/play.h"

#include <gtest/gtest.h>

#include <bit>

namespace sieve::testbed {
namespace {

std::uint64_t maskWritten(const std::string& value) {
    return filterOf(sceneOf("'layers': {'floor': 0, 'prop': 4, 'top': 63}, 'bodies': [" +
                            ball("a", "", "'maskBits': " + value) + "]"),
                    "a")
        .maskBits;
}

std::vector<std::string> namesOf(const Scene& scene, std::string_view selector) {
    std::vector<std::string> names;
    for (const FixtureRef fixture : select(scene, selector))
        names.push_back(nameOf(scene, fixture));
    return names;
}

TEST(SceneFile, ScatterIsSplitMix64OfSeedAndCopy) {
    const Scene scene = parseScene(everyKeyText(), "every-key.json");
    support::Random reference(std::uint64_t{7} << 32 | 3);
    const float angle = reference.between(-1, 1);
    const float x = reference.between(-1, 1);
    EXPECT_FLOAT_EQ(placedDef(scene.bodies[5], 3).angle, 0.3f * angle);
    EXPECT_FLOAT_EQ(placedDef(scene.bodies[5], 3).position.x, x);
}

TEST(SceneFile, DefaultsAreLeftOut) {
    const Scene scene = sceneOf("'world': {'hertz': 60}, 'view': {}, 'joints': [], 'bodies': "
                                "[{'type': 'static', 'angle': 0}]");
    EXPECT_EQ(formatScene(scene),
              "{\n  \"version\": 1,\n  \"bodies\": [\n    {\"name\": \"body0\"}\n  ]\n}\n");
}

TEST(SceneFile, RandomScenesComeBackExactly) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        support::Random random(seed);
        const Scene scene = randomScene(random, true);
        const Scene again = parseScene(formatScene(scene), "saved");
        ASSERT_EQ(formatScene(again), formatScene(scene));
        for (const FixtureRef ref : expandedFixtures(scene))
            ASSERT_TRUE(sameParts(*findParts(scene, ref.body), *findParts(again, ref.body)))
                << seed;
    }
}

TEST(SceneFile, EveryFloatSurvives) {
    support::Random random(1);
    std::vector<float> values = {7.038531e-26f, -0.0f, 1e-45f, 3.4028235e38f, 16777216};
    while (values.size() < 20'000)
        if (const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
            std::isfinite(value))
            values.push_back(value);
    for (const float value : values) {
        const auto read = static_cast<float>(JsonDocument(jsonNumber(value), "").root().number());
        ASSERT_EQ(std::bit_cast<std::uint32_t>(read), std::bit_cast<std::uint32_t>(value));
    }
}

TEST(SceneFile, TextAsPeopleTypeItMeansTheSame) {
    const std::string typed =
        "\xEF\xBB\xBF// a note\r\n{\"version\": 1.0, /* more */ \"bodies\": [\r\n"
        "{\"name\": \"a\", \"type\": \" Dynamic\", \"fixtures\": [{\"maskBits\": \" 0XfF \",\r\n"
        "\"groupIndex\": -2.0, \"shape\": {\"radius\": 5e-1, \"type\": \"CIRCLE\"}}]}]} // end";
    EXPECT_EQ(formatScene(parseScene(typed, "typed")),
              formatScene(sceneOf(
                  "'bodies': [" +
                  ball("a", "'type': 'dynamic'", "'maskBits': 255, 'groupIndex': -2") + "]")));
}

TEST(SceneFile, UnnamedBodiesNeverTakeAGivenName) {
    const Scene scene = sceneOf("'bodies': [{}, {'name': 'body0'}, {}]");
    EXPECT_EQ(scene.bodies[0].name, "body0-2");
    EXPECT_EQ(scene.bodies[1].name, "body0");
    EXPECT_EQ(scene.bodies[2].name, "body2");
}

TEST(SceneFile, JointsWithoutSettingsHoldTheirBodiesAsPlaced) {
    const Scene scene = sceneOf(
        "'bodies': [{'name': 'a', 'angle': 0.25}, {'name': 'b', 'position': [3, 4], 'angle': 1}],"
        "'joints': [{'type': 'distance', 'bodyA': 'a', 'bodyB': 'b'}, {'type': 'weld', 'bodyA': "
        "'a', 'bodyB': 'b'}]");
    EXPECT_FLOAT_EQ(std::get<DistanceJoint>(scene.joints[0].settings).length, 5);
    EXPECT_NEAR(std::get<WeldJoint>(scene.joints[1].settings).referenceAngle, 0.75, 1e-5);
}

TEST(Bits, EveryFormKeepsAll64) {
    const std::vector<std::pair<std::string, std::uint64_t>> forms = {
        {"4353", 0x1101},
        {"4353.0", 0x1101},
        {"'4353'", 0x1101},
        {"'0x1101'", 0x1101},
        {"'0b101'", 5},
        {"'010'", 10},
        {"'ALL'", allBits},
        {"'none'", 0},
        {"[]", 0},
        {"-1", allBits},
        {"'-1'", allBits},
        {"-2", ~bitAt(0)},
        {"1e3", 1000},
        {"18446744073709551615", allBits},
        {"9223372036854775809", bitAt(63) | 1},
        {"9223372036854775809.0", bitAt(63) | 1},
        {"'0x8000000000000001'", bitAt(63) | 1},
        {"['Bit 5', ' bit 6']", 0x60},
        {"['floor', 'Top']", bitAt(63) | 1},
        {"'floor | prop'", 0x11},
        {"'~prop'", ~bitAt(4)},
        {"'~(floor, 0x2)'", ~std::uint64_t{3}},
        {"'0b0001 0001'", 0x11}};
    for (const auto& [text, bits] : forms)
        EXPECT_EQ(maskWritten(text), bits) << text;
}

TEST(Bits, AreDescribedByTheirNames) {
    const Layers layers{.names = {{"floor", 0}, {"prop", 4}}};
    EXPECT_EQ(describeBits(0x11, layers), "{floor, prop}");
    EXPECT_EQ(describeBits(0x12, layers), "{prop, 0x0002}");
    EXPECT_EQ(describeBits(0x100, layers), "0x0100");
    EXPECT_EQ(describeBits(~bitAt(4), layers), "everything but {prop}");
    EXPECT_EQ(binaryOf(0x1101, 16), "0001 0001 0000 0001");
}

TEST(SceneFile, EachFaultIsNamedWithItsLineAndKey) {
    const auto inFixture = [](const std::string& members) {
        return "'bodies': [\n" + ball("a", "", members) + "]";
    };
    const auto shaped = [](const std::string& shape) {
        return "'bodies': [{'fixtures': [\n{'shape': " + shape + "}]}]";
    };
    const std::string two = "'bodies': [" + ball("plank") + "," + ball("disc") + "],\n";
    const std::vector<std::array<std::string, 3>> faults = {
        {inFixture("'maskbits': 1"), "maskbits", "did you mean \"maskBits\""},
        {inFixture("'mask': 1"), "mask", "\"maskBits\""},
        {inFixture("'maskBits': 1, 'maskBits': 2"), "maskBits", "repeated key"},
        {inFixture("'maskBits': 1,\n\n"), "maskBits", "trailing comma"},
        {"'bodies': [\n{},\n]", "bodies", "trailing comma"},
        {inFixture("'maskBits': 0x11"), "maskBits", "in quotes"},
        {inFixture("'maskBits': 1 'sensor': true"), "maskBits", "comma"},
        {inFixture("'maskBits': 18446744073709551616"), "maskBits", "64 bits"},
        {inFixture("'maskBits': '0x10000000000000000'"), "maskBits", "64 bits"},
        {inFixture("'maskBits': 1.5"), "maskBits", "whole number"},
        {inFixture("'maskBits': ''"), "maskBits", "missing"},
        {inFixture("'maskBits': [3]"), "maskBits", "layer's name"},
        {"'layers': {'floor': 0}, " + inFixture("'maskBits': ['flor']"), "maskBits",
         "did you mean \"floor\""},
        {inFixture("'groupIndex': 2147483648"), "groupIndex", "out of range"},
        {inFixture("'density': -1"), "density", "out of range"},
        {inFixture("'friction': 1e999"), "friction", "out of range"},
        {inFixture("'sensor': 'yes'"), "sensor", "true or false"},
        {inFixture("'name': 'caf\xE9'"), "name", "UTF-8"},
        {shaped("{'type': 'circle', 'radius': -1}"), "radius", "out of range"},
        {shaped("{'type': 'circle'}"), "shape", "\"radius\" is missing"},
        {shaped("{'tpye': 'circle'}"), "tpye", "did you mean \"type\""},
        {shaped("{'type': 'circle', 'radius': 1000000.5}"), "radius",
         "1000000.5 is out of range; it must be from 0.0005 to 1000000"},
        {shaped("{'type': 'circle', 'radius': 1e6}"), "shape", "too heavy"},
        {"'bodies': [{'grid': {}, 'fixtures': [{'shape': {'type': 'circle', 'radius': 1e5}}],"
         "'overrides': [{'copy': 0, 'fixtures': [\n{'density': 1e6}]}]}]",
         "density", "too heavy"},
        {shaped("{'type': 'ball'}"), "type", "circle, box"},
        {shaped("{'type': 'polygon', 'points': [[0, 0], [1, 1], [2, 2]]}"), "points", "line"},
        {"'bodies': [{'name': 'a'},\n{'name': 'a'}]", "name",
         "repeated name \"a\", also given on line 1"},
        {"'bodies': [\n{'position': [1, 2, 3]}]", "position", "two numbers"},
        {"'bodies': [\n{'grid': {'columns': 100000, 'rows': 100000}}]", "grid",
         "at most 1000000 bodies"},
        {"'bodies': [\n{'emitter': {'rate': 100000, 'lifetime': 1000}}]", "emitter",
         "at most 1000000 bodies"},
        {"'bodies': [],\n'layers': {'a': 64}", "a", "0 to 63"},
        {"'bodies': [],\n'world': {'subSteps': 0}", "subSteps", "1 to 64"},
        {"'bodies':\n" + std::string(100, '['), "bodies", "nested"},
        {two + "'joints': [{'type': 'weld', 'bodyA': 'plonk', 'bodyB': 'disc'}]", "bodyA",
         "did you mean \"plank\""},
        {two + "'joints': [{'type': 'weld', 'bodyA': 'disc', 'bodyB': 'disc'}]", "joints",
         "two different"},
        {two + "'joints': [{'type': 'revolute', 'bodyB': 'disc', 'limit': [1, 0]}]", "limit",
         "lower end"},
        {two + "'timeline': [{'setp': 1, 'fixture': 'disc'}]", "setp", "did you mean \"step\""},
        {two + "'timeline': [{'step': 1, 'relase': true}]", "relase", "\"release\""},
        {two + "'timeline': [{'step': 1, 'release': false}]", "release", "only be true"},
        {two + "'timeline': [{'step': 0, 'fixture': 'disc'}]", "step", "out of range"},
        {two + "'timeline': [{'step': 1, 'fixture': 'x*'}]", "fixture", "matches nothing"},
        {two + "'expect': [{'a': 'disc/1', 'b': 'plank', 'verdict': 'pass'}]", "a",
         "did you mean \"disc/0\""},
        {two + "'silence': [{'code': 'all'}]", "code", "zero-filter"}};
    for (const auto& [members, key, cause] : faults) {
        const std::string message = errorOf([text = members] { sceneOf(text); });
        EXPECT_TRUE(message.starts_with("test.json:2: error: \"" + key + "\": ") &&
                    mentions(message, cause))
            << members << "\n"
            << message;
    }
}

TEST(SceneFile, ANewerVersionIsRefusedAsSuchWhateverKeysItHas) {
    EXPECT_PRED2(mentions,
                 errorOf([] { parseScene(R"({"lasers": 1, "version": 2})", "new.json"); }),
                 "newer");
}

TEST(SceneFile, EveryTruncationIsAnErrorWithAPlace) {
    const std::string text = everyKeyText();
    for (std::size_t size = 0; size + 2 < text.size(); size += 7)
        ASSERT_TRUE(errorOf([&] { parseScene(text.substr(0, size), "cut"); }).starts_with("cut:"))
            << size;
}

TEST(Selector, PicksByNamePathGlobAndLayer) {
    using Names = std::vector<std::string>;
    const Scene scene = parseScene(everyKeyText(), "every-key.json");
    EXPECT_EQ(namesOf(scene, "ground"), (Names{"ground/hill", "ground/1"}));
    EXPECT_EQ(namesOf(scene, "ground/0"), Names{"ground/hill"});
    EXPECT_EQ(namesOf(scene, "c*"), (Names{"car/0", "car/1", "crate"}));
    EXPECT_EQ(namesOf(scene, "*/h?ll"), Names{"ground/hill"});
    EXPECT_EQ(namesOf(scene, "crate#[1-3]"), (Names{"crate#1", "crate#3"}));
    EXPECT_EQ(namesOf(scene, "layer:道具"), Names{"car/0"});
    EXPECT_EQ(namesOf(scene, "crate#2"), Names{});
}

TEST(Selector, AnExactNameWinsOverEveryOtherReading) {
    const Scene scene = sceneOf("'layers': {'x': 0}, 'bodies': [" + ball("a") + "," + ball("a/0") +
                                "," + ball("a*") + "," + ball("layer:x") + "]");
    for (const char* name : {"a/0", "a*", "layer:x"})
        EXPECT_EQ(scene.bodies[only(scene, name).body.slot].name, name);
}

TEST(Selector, AFixturesNamePicksItAloneWhateverOtherNamesThereAre) {
    const auto named = [](const std::string& name) {
        return "{'name': '" + name + "', 'shape': {'type': 'circle', 'radius': 1}}";
    };
    const Scene scene =
        sceneOf("'bodies': [{'name': 'car', 'fixtures': [" + named("1") + "," + named("") + "," +
                named("wheel") + "]}, " + ball("car/wheel") + "]");
    EXPECT_EQ(namesOf(scene, "car"), (std::vector<std::string>{"car/1", "car/01", "car/2"}));
    for (const FixtureRef fixture : allFixtures(scene))
        EXPECT_EQ(only(scene, nameOf(scene, fixture)), fixture);
}

TEST(Selector, ALayerCalledAfterAnotherBitTakesNothingFromIt) {
    const Scene typed = sceneOf("'layers': {'bit 5': 1, 'bit 2': 3, 'hero': 2}, 'colors': {'bit "
                                "05': '#123456'}, 'bodies': [" +
                                ball("a", "", "'categoryBits': 4") +
                                "], 'rays': [{'fixture': 'layer:hero', 'to': [1, 0]}]");
    const Scene scene = parseScene(formatScene(typed), "saved");
    EXPECT_EQ(scene.header.layers.colors[5], 0x123456U);
    EXPECT_EQ(namesOf(scene, scene.play->rays.at(0).fixture), std::vector<std::string>{"a"});
}

TEST(Selector, ALayerLeavesOutACopyThatIsNotInIt) {
    const Scene scene = sceneOf("'bodies': [" +
                                ball("coin", "'grid': {'columns': 3}, 'overrides': [{'copy': 1, "
                                             "'fixtures': [{'categoryBits': 2}]}]") +
                                "]");
    EXPECT_EQ(namesOf(scene, "layer:bit 0"), (std::vector<std::string>{"coin#0", "coin#2"}));
    EXPECT_EQ(namesOf(scene, "layer:bit 1"), std::vector<std::string>{"coin#1"});
}

} // namespace
} // namespace sieve::testbed
