// The guard on saved files. every-key.json is as Sieve2D 0.1.0 saves it, and this is its meaning.
// When the format gains a key, both gain it; nothing that is in them may ever change.
#include "document/field_json.h"
#include "document/helpers/helpers.h"
#include "document/lint_codes.h"
#include "document/part_json.h"
#include "document/play_json.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

constexpr std::uint64_t top = bitAt(63);
constexpr std::uint32_t ground = 0, car = 1, wheel = 2, lift = 3, crate = 4, spark = 5, shot = 6;

const Scene& scene() {
    static const Scene loaded = parseScene(everyKeyText(), "every-key.json");
    return loaded;
}

void expectSame(const Fields& found, const Fields& expected) {
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i].key, expected[i].key);
        EXPECT_TRUE(sameValue(found[i], expected[i]))
            << found[i].key << " is " << jsonValue(found[i], {}) << ", not "
            << jsonValue(expected[i], {});
    }
}

template <class T> void expectIs(T found, T expected) {
    expectSame(fieldsOf(found), fieldsOf(expected));
}

void expectParts(const Parts& found, const Parts& expected) {
    expectIs(found.def, expected.def);
    ASSERT_EQ(found.fixtures.size(), expected.fixtures.size());
    for (std::size_t i = 0; i < found.fixtures.size(); ++i) {
        EXPECT_EQ(found.fixtures[i].name, expected.fixtures[i].name);
        ASSERT_EQ(found.fixtures[i].shape.index(), expected.fixtures[i].shape.index());
        expectIs(found.fixtures[i].shape, expected.fixtures[i].shape);
        expectIs(found.fixtures[i], expected.fixtures[i]);
    }
}

void expectBody(Body found, const char* name, Body expected) {
    SCOPED_TRACE(name);
    EXPECT_EQ(found.name, name);
    expectParts(found, expected);
    expectSame(bodyFields(found), bodyFields(expected));
}

void expectJoint(const Joint& found, const Joint& expected) {
    SCOPED_TRACE(expected.name);
    EXPECT_EQ(std::tie(found.name, found.bodyA, found.bodyB, found.geared),
              std::tie(expected.name, expected.bodyA, expected.bodyB, expected.geared));
    ASSERT_EQ(found.settings.index(), expected.settings.index());
    expectIs(found, expected);
}

void expectFilterChange(const SetFilter& found, const SetFilter& expected) {
    EXPECT_EQ(std::tie(found.selector, found.fixtures, found.group),
              std::tie(expected.selector, expected.fixtures, expected.group));
    for (const Filter filter : {Filter{0, 0}, Filter{allBits, allBits}})
        EXPECT_EQ(found(filter), expected(filter));
}

void expectPlay(const Play& found, const Play& expected) {
    const auto each = [](const auto& list, const auto& wanted, auto expectRest) {
        ASSERT_EQ(list.size(), wanted.size());
        for (std::size_t i = 0; i < list.size(); ++i) {
            expectIs(list[i], wanted[i]);
            expectRest(list[i], wanted[i]);
        }
    };
    each(found.keys, expected.keys, [](const KeyBinding& a, const KeyBinding& b) {
        EXPECT_EQ(a.keys, b.keys);
        expectFilterChange(a.filter, b.filter);
    });
    each(found.touches, expected.touches, [](const TouchRule& a, const TouchRule& b) {
        EXPECT_EQ(std::tie(a.a, a.b), std::tie(b.a, b.b));
    });
    each(found.rays, expected.rays, [](const WatchedRay& a, const WatchedRay& b) {
        EXPECT_EQ(std::tie(a.fixture, a.mask), std::tie(b.fixture, b.mask));
    });
    each(found.counters, expected.counters, [](auto&, auto&) {});
    each(found.labels, expected.labels, [](auto&, auto&) {});
}

std::size_t key(std::string_view name) {
    return std::find(keyNames().begin(), keyNames().end(), name) - keyNames().begin();
}

KeySet keySet(std::string_view name) { return KeySet{1} << key(name); }

template <class T> const T& entry(std::size_t index, int step) {
    EXPECT_EQ(scene().timeline->at(index).step, step);
    return std::get<T>(scene().timeline->at(index).change);
}

constexpr BodyType dynamic = BodyType::Dynamic;

TEST(Version1, SavesToTheSameBytes) { EXPECT_EQ(formatScene(scene()), everyKeyText()); }

TEST(Version1, TheHeaderAndTheWorldKeepTheirMeaning) {
    const Header& header = scene().header;
    EXPECT_EQ(header.schema, "scene.schema.json");
    EXPECT_EQ(header.name, "Every key");
    EXPECT_TRUE(header.description.starts_with("A released file"));
    EXPECT_EQ(header.restartAfter, 4);
    EXPECT_EQ(header.importNotes, std::vector<std::string>{"Images are left out."});
    expectIs(header.view, {Vec2{1, 2}, 25, Vec2{30, 20}, true, true});
    expectIs(scene().world, {{{1, -9}, 2, false, false, Rule::Either, 2, 3, 90}, 120});
    EXPECT_EQ(header.layers.namedBits(), top | 0x11);
    EXPECT_EQ(describeBits(top | 0x11, header.layers), "{floor, 道具, top}");
    EXPECT_EQ(header.layers.colors,
              (std::array<std::optional<std::uint32_t>, 64>{0x8A94A6, {}, {}, {}, {}, {}, {}, 1}));
}

TEST(Version1, PlainBodiesKeepTheirMeaning) {
    const Slots<Body>& bodies = scene().bodies;
    expectBody(bodies[ground], "ground",
               {{{},
                 {{"hill", Chain{{{9, -2}, {0, -3}, {-9, -2}, {0, -9}}, true, true}},
                  {"", Segment{{3, 0}, {5, 0}}, {.conveyorSpeed = 2}, Vec2{0, 1}}}}});
    expectBody(bodies[car], "car",
               {{{.type = dynamic,
                  .position = {1, 2},
                  .angle = 0.5f,
                  .linearVelocity = {3, -0.0f},
                  .angularVelocity = 1,
                  .linearDamping = 0.1f,
                  .angularDamping = 0.2f,
                  .gravityScale = 0.5f,
                  .bullet = true,
                  .allowSleep = false,
                  .massData = MassData{5, {0.1f, 0}, 2}},
                 {{"",
                   Box{1, 0.25f, {0, 0.1f}, 0.2f, 0.05f},
                   {.density = 2,
                    .friction = 0.3f,
                    .restitution = 0.4f,
                    .filter = {top | 0x10, ~bitAt(1), -3}}},
                  {"",
                   Polygon{{{0, 0}, {2, 0}, {1, 0.5f}, {1, 2}}, 0.01f},
                   {.sensor = true, .filter = {1, 0}}}}}});
    Body imported{{{.type = dynamic, .position = {2, 1}, .awake = false},
                   {{"", Circle{0.4f, {0.01f, 0}}, {.rollingResistance = 0.1f}}}}};
    imported.origin = {"van.tscn", 12, "Car/Wheel"};
    expectBody(bodies[wheel], "wheel", imported);
    expectBody(bodies[lift], "lift",
               {{{.type = BodyType::Kinematic, .fixedRotation = true, .enabled = false},
                 {{"", Capsule{{-1, 0}, {1, 0}, 0.2f}}}}});
}

TEST(Version1, AGridKeepsItsMeaning) {
    const Body& found = scene().bodies[crate];
    Body expected{{{.type = dynamic, .position = {-8, 0}}, {{"", Box{0.5f, 0.5f}}}}};
    expected.grid = {3, 3, {1.5f, 2}, 1};
    expectBody(found, "crate", expected);
    EXPECT_EQ(copyCount(found), 6U);
    EXPECT_EQ(placedDef(found, 5).position, (Vec2{-6.5f, 4}));
    EXPECT_EQ(findParts(found, 2), nullptr);
    expectParts(*findParts(found, 4), {{.type = dynamic, .position = {-5.75f, 2}, .angle = 1},
                                       {{"", Circle{0.3f}, {.filter = {1, 1}}}}});
}

TEST(Version1, EmittersKeepTheirMeaning) {
    Body sparks{{{.type = dynamic, .position = {0, 8}}, {{"", Circle{0.1f}}}}};
    sparks.emitter = {10, 2, 0.25f, 1, 50};
    sparks.scatter = {{1, 0}, {2, 2}, 0.3f, 7};
    expectBody(scene().bodies[spark], "spark", sparks);
    Body shots{{{.type = dynamic, .position = {9, 9}}, {{"", Circle{0.2f}}}}};
    shots.emitter = {1, 1, 0, 10, 0, true, Launcher{3, 15}};
    expectBody(scene().bodies[shot], "shot", shots);
    expectParts(*findParts(scene().bodies[shot], 1),
                {{BodyType::Kinematic,
                  {8, 7},
                  0,
                  {6, 5},
                  4,
                  3,
                  2,
                  -1,
                  true,
                  true,
                  false,
                  false,
                  false,
                  MassData{7, {0, 0.2f}, 3}},
                 {{"",
                   Circle{0.2f},
                   {3, 0.1f, 0.9f, 0.2f, -1, true, false, {6, allBits, 5}},
                   Vec2{1, 0}}}});
}

TEST(Version1, JointsKeepTheirMeaning) {
    const auto at = [](Vec2 a, Vec2 b) {
        return JointDef{.anchorA = a, .anchorB = b, .collideConnected = true};
    };
    const auto near = [&](float offset) { return at({offset, 0}, {0, offset}); };
    using Ref = BodyRef;
    const std::vector<Joint> expected = {
        {"gear", {}, {}, at({0.1f, 0}, {0, 0.2f}), GearJoint{.ratio = 2}, {1, 2}},
        {"hinge", Ref{ground}, Ref{crate, 0}, at({-8, 0.1f}, {0, 0.1f}),
         RevoluteJoint{0.1f, Limit{-1, 1}, Motor{1, 5}, Spring{2, 0.5f}, 0.2f}},
        {"slider", Ref{ground}, Ref{crate, 1}, at({-6.5f, 0}, {0.1f, 0}),
         PrismaticJoint{{0, 1}, 0.1f, Limit{-1, 2}, Motor{1, 5}, Spring{1, 0.1f}, 0.5f}},
        {"rope", Ref{crate, 3}, Ref{crate, 4}, near(0.03f),
         DistanceJoint{2, Limit{0, 3}, Motor{0.5f, 1}, Spring{0, 0}}},
        {"weld", Ref{crate, 3}, Ref{crate, 5}, near(0.04f),
         WeldJoint{0.3f, Spring{3, 0.3f}, Spring{4, 0.4f}}},
        {"axle", Ref{car}, Ref{wheel}, near(0.05f),
         WheelJoint{{1, 1}, Limit{-2, 2}, Motor{-3, 9}, std::nullopt}},
        {"drive", Ref{ground}, Ref{car}, near(0.06f),
         MotorJoint{{1, 0}, 0.5f, 2, 3, 0.1f, Spring{1, 0.6f}, Spring{2, 0.8f}, 4, 5}},
        {"hand", Ref{ground}, Ref{wheel}, near(0.07f), MouseJoint{{2, 2}, {2, 1}, 10}},
        {"pulley", Ref{crate, 4}, Ref{crate, 5}, near(0.08f),
         PulleyJoint{{-6, 8}, {-7, 8}, 1.5f, 12}},
        {"off", Ref{car}, Ref{ground}, near(0.09f), FilterJoint{}}};
    for (std::uint32_t slot = 0; slot < expected.size(); ++slot)
        expectJoint(scene().joints[slot], expected[slot]);
}

TEST(Version1, PlayKeepsItsMeaning) {
    expectPlay(*scene().play,
               {{{.keys = keySet("left") | keySet("a"),
                  .body = "car",
                  .velocity = Vec2{-4, 0},
                  .acceleration = 30,
                  .brake = 20,
                  .grounded = true},
                 {.keys = keySet("space"),
                  .body = "wheel",
                  .forward = true,
                  .fire = "shot",
                  .duration = 0.5f,
                  .cooldown = 2},
                 {.keys = keySet("x"),
                  .filter = {{}, "layer:bit 63", BitsChange::to(3), BitsChange::to(1), -4}},
                 {.keys = keySet("z"), .filter = {{}, "wheel", {1, top}, {0x10, 8}}}},
                {{"shot", "lift", 3, Sides::A, Sides::B, "hits"},
                 {"shot", "layer:bit 4", {}, Sides::Both, Sides::Neither}},
                {{"hits", 2, 5, "Done."}},
                {{"eye", "wheel", {0, 1}, {6, 1}, 1, 3, 0.5f}},
                {{"Drive", "car", {0, 2}}}});
}

TEST(Version1, TheTimelinesEditsKeepTheirMeaning) {
    expectFilterChange(entry<SetFilter>(0, 9),
                       {{}, "layer:top", BitsChange::to(1), BitsChange::to(allBits), 2});
    expectFilterChange(entry<SetFilter>(1, 2),
                       {{{{wheel}, 0}, {{crate, 0}, 0}}, "", {1, 0x10}, {top, 2}});
    constexpr std::uint32_t late = 7, leash = 10, axle = 5;
    expectBody(*entry<PutBody>(2, 3).body, "late", {{{.type = dynamic, .position = {6, 6}}}});
    expectBody(*entry<PutBody>(3, 4).body, "later", {{{.type = dynamic, .position = {7, 6}}}});
    expectJoint(*entry<PutJoint>(4, 4).joint,
                {"leash", {}, BodyRef{late}, {}, DistanceJoint{std::sqrt(85.0f)}});
    expectJoint(*entry<PutJoint>(5, 5).joint,
                {"leash", {}, BodyRef{late}, {}, DistanceJoint{9, {}, {}, Spring{5, 0.9f}}});
    expectJoint(
        *entry<PutJoint>(15, 33).joint,
        {"axle", BodyRef{car}, BodyRef{wheel}, {}, WheelJoint{{0, 1}, {}, {}, Spring{6, 0.2f}}});
    EXPECT_FALSE(entry<PutJoint>(6, 6).joint || entry<PutBody>(7, 6).body);
    EXPECT_EQ(
        (std::array{entry<PutBody>(2, 3).slot, entry<PutBody>(3, 4).slot, entry<PutBody>(7, 6).slot,
                    entry<PutJoint>(4, 4).slot, entry<PutJoint>(5, 5).slot,
                    entry<PutJoint>(6, 6).slot, entry<PutJoint>(15, 33).slot}),
        (std::array{late, late, late, leash, leash, leash, axle}));
    expectIs(entry<SetWorld>(8, 7).world,
             {{{0, -3}, 2, false, false, Rule::Either, 2, 3, 90}, 120});
    expectIs(entry<SetWorld>(16, 34).world, {{{0, -3}, 8, true, true, Rule::Own, 4, 5, 50}, 30});
    expectPlay(*entry<SetPlay>(17, 35).play,
               {{{keySet("up"), "", {}, {}, 0, false, false, "shot", {}, {}, 0}},
                {{"wheel", "ground", {}, Sides::Neither, Sides::Neither, ""}},
                {{"laps", 0, 0, ""}},
                {{"", "", {0, 0}, {0, -5}, {}, 1, 0}},
                {{"End", "", {0, 0}}}});
}

TEST(Version1, TheTimelinesInputsKeepTheirMeaning) {
    EXPECT_EQ(entry<Drag>(9, 10).body, BodyRef{car});
    expectIs(entry<Drag>(9, 10), {.anchor = {0.5f, 0}, .target = {4, 4}});
    entry<Release>(10, 20);
    EXPECT_EQ(entry<Teleport>(11, 21).body, (BodyRef{crate, 5}));
    expectIs(entry<Teleport>(11, 21), {.position = {-7, 5}, .angle = 1});
    EXPECT_EQ(entry<Launch>(12, 30).slot, shot);
    EXPECT_EQ(entry<Launch>(12, 30).pull, (Vec2{-2, -1}));
    EXPECT_EQ(entry<KeyInput>(13, 31).key, key("left"));
    EXPECT_EQ(entry<KeyInput>(14, 32).key, key("space"));
    EXPECT_TRUE(entry<KeyInput>(13, 31).down && !entry<KeyInput>(14, 32).down);
}

TEST(Version1, ExpectationsAndSilencesKeepTheirMeaning) {
    using Row = std::tuple<std::string, std::string, Verdict, bool>;
    std::vector<Row> rows;
    for (const Expectation& one : *scene().expectations)
        rows.emplace_back(one.a, one.b, one.verdict, one.pinned);
    EXPECT_EQ(rows, (std::vector<Row>{{"car/0", "crate*", Verdict::Collide, false},
                                      {"layer:floor", "layer:top", Verdict::Collide, true},
                                      {"car/1", "wheel", Verdict::Sense, false},
                                      {"lift", "ground", Verdict::Pass, false}}));
    const std::vector<Silence>& silenced = scene().header.silenced;
    EXPECT_EQ(std::tie(silenced.at(0).code, silenced.at(0).selector), std::tuple("stray-bit", ""));
    EXPECT_EQ(std::tie(silenced.at(1).code, silenced.at(1).selector),
              std::tuple("lone-group", "car"));
}

// Saving leaves defaults out, so they are part of what a file means.
TEST(Version1, WhatIsLeftOutKeepsItsMeaning) {
    std::string joints;
    for (const char* type :
         {"revolute", "prismatic", "distance", "weld", "wheel", "motor", "mouse"})
        joints += std::string("{'bodyB': 'b', 'type': '") + type + "'}, ";
    const Scene bare =
        sceneOf("'bodies': [" + ball("b") +
                ", {'name': 'c'}, {'grid': {}, 'scatter': {}}, {'emitter': {'launcher': {}}}], "
                "'joints': [" +
                joints +
                "{'type': 'pulley', 'bodyB': 'b', 'groundA': [0, 1], 'groundB': [0, 2]}, {'type': "
                "'revolute', 'name': 'x', 'bodyB': 'c'}, {'type': 'gear', 'jointA': 'x', 'jointB': "
                "'y'}, {'type': 'revolute', 'name': 'y', 'bodyB': 'b'}]");
    expectIs(bare.world, {{{0, -10}, 4, true, true, Rule::Both, 1, 1, 400}, 60});
    expectIs(bare.header.view, {{}, {}, {}, false, false});
    expectParts(bare.bodies[0],
                {{BodyType::Static, {0, 0}, 0, {0, 0}, 0, 0, 0, 1, false, false, true, true, true},
                 {{"", Circle{0.5f, {0, 0}}, {1, 0.6f, 0, 0, 0, false, false, {1, allBits, 0}}}}});
    Body grid;
    grid.grid = {1, 1, {1, 1}, 0};
    grid.scatter = {{0, 0}, {0, 0}, 0, 0};
    expectBody(bare.bodies[2], "body2", grid);
    Body emitter;
    emitter.emitter = {1, 1, 0, 10, 0, false, Launcher{2, 20}};
    expectBody(bare.bodies[3], "body3", emitter);
    const std::vector<JointSettings> settings = {RevoluteJoint{0, {}, {}, {}, 0},
                                                 PrismaticJoint{{1, 0}, 0, {}, {}, {}, 0},
                                                 DistanceJoint{0, {}, {}, {}},
                                                 WeldJoint{0, {}, {}},
                                                 WheelJoint{{0, 1}, {}, {}, Spring{1, 0.7f}},
                                                 MotorJoint{{0, 0}, 0, 0, 0, 0, {}, {}, 0, 0},
                                                 MouseJoint{{0, 0}, {5, 0.7f}, 1000},
                                                 PulleyJoint{{0, 1}, {0, 2}, 1, {}}};
    for (std::uint32_t slot = 0; slot < settings.size(); ++slot)
        expectJoint(bare.joints[slot], {"joint" + std::to_string(slot),
                                        {},
                                        BodyRef{0},
                                        {{}, {}, {0, 0}, {0, 0}, false},
                                        settings[slot]});
    EXPECT_EQ(std::get<GearJoint>(bare.joints[9].settings).ratio, 1);
}

TEST(Version1, EveryLintCodeAndKeyNameIsStillKnown) {
    for (const char* code :
         {"counted-categories", "decimal-as-hex", "hex-as-binary", "missing-floor",
          "one-sided-mask", "zero-filter", "group-overrides-masks", "lone-group", "neither-dynamic",
          "stray-bit", "short-all", "blind-sensor", "odd-one-out"})
        EXPECT_EQ(std::count(lintCodes.begin(), lintCodes.end(), code), 1) << code;
    for (const char* name : {"left", "right", "up", "down", "space"})
        EXPECT_LT(key(name), keyNames().size());
    for (const char letter : std::string_view("abcdefghijklmnoqstuvwxyz"))
        EXPECT_LT(key({&letter, 1}), keyNames().size());
}

} // namespace
} // namespace sieve::testbed
