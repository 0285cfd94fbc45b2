// Runs the exports of random set-ups in the real engines. Each driver overlaps two bodies for every
// pair of filters, steps, and prints a line for each set-up: "pairs", then 1 where they touched.
#include "helpers.h"

#include "exchange/export.h"

#include <fmt/core.h>

#include <sstream>

namespace sieve::testbed {
namespace {

constexpr int setUpCount = 45;

constexpr std::string_view box2d2Driver = R"(#include <box2d/box2d.h>
#include <cstdio>
#include <initializer_list>
static void run(std::initializer_list<b2Filter> filters) {
    std::printf("pairs ");
    for (const b2Filter& a : filters) for (const b2Filter& b : filters) {
        b2World world({0, 0});
        b2CircleShape circle; circle.m_radius = 1;
        b2BodyDef body; body.type = b2_dynamicBody;
        b2FixtureDef fixture; fixture.shape = &circle; fixture.density = 1;
        for (const b2Filter& filter : {a, b}) {
            fixture.filter = filter;
            world.CreateBody(&body)->CreateFixture(&fixture);
            body.position.x += 1;
        }
        world.Step(1 / 60.0f, 1, 1);
        std::printf("%d", world.GetContactList() && world.GetContactList()->IsTouching());
    }
    std::puts("");
}
)";

constexpr std::string_view planckDriver = R"(const planck = require('planck');
function touch(a, b) {
  const world = new planck.World();
  [a, b].forEach((filter, x) => world.createDynamicBody({x, y: 0})
      .createFixture(new planck.Circle(1), {density: 1, ...filter}));
  world.step(1 / 60);
  return world.getContactList()?.isTouching();
}
)";

constexpr std::string_view matterDriver = R"(const Matter = require('matter-js');
function touch(a, b) {
  const engine = Matter.Engine.create();
  [a, b].forEach((filter, x) => Matter.Composite.add(engine.world,
      Matter.Bodies.rectangle(x * 10, 0, 20, 20, {collisionFilter: {...filter}})));
  Matter.Engine.update(engine, 16);
  return engine.pairs.list.length > 0;
}
)";

constexpr std::string_view javaScriptRun = R"(function run(filters) {
  console.log('pairs ' + filters.flatMap(a => filters.map(b => touch(a, b) ? 1 : 0)).join(''));
}
)";

constexpr std::string_view loveDriver = R"(
function love.errorhandler(message) print(message) end
local function run(filters)
  io.write("pairs ")
  for _, a in ipairs(filters) do for _, b in ipairs(filters) do
    local world = love.physics.newWorld(0, 0)
    for x, filter in ipairs({a, b}) do
      local body = love.physics.newBody(world, x * 10, 0, "dynamic")
      love.physics.newFixture(body, love.physics.newCircleShape(10)):setFilterData(unpack(filter))
    end
    world:update(1 / 60)
    local contact = world:getContacts()[1]
    io.write(contact and contact:isTouching() and 1 or 0)
    world:destroy()
  end end
  io.write("\n")
end
love.event.quit()
)";

constexpr std::string_view loveSettings = R"(function love.conf(t)
  for name in pairs(t.modules) do t.modules[name] = name == "physics" or name == "event" end
end
)";

constexpr std::string_view godotDriver = R"(extends SceneTree
var set_ups = []
var frames = 0
func run(script, filters):
	var firsts = []
	for a in filters:
		for b in filters:
			var x = 0
			for filter in [a, b]:
				var body = RigidBody2D.new()
				var shape = CollisionShape2D.new()
				shape.shape = CircleShape2D.new()
				body.add_child(shape)
				body.gravity_scale = 0
				body.contacts_reported = 1
				body.contact_monitor = true
				body.position = Vector2(firsts.size() * 200 + x, set_ups.size() * 200)
				body.connect("body_entered", self, "touched", [body])
				script.apply(body, filter)
				root.add_child(body)
				x += 10
			firsts.append(root.get_child(root.get_child_count() - 1))
	set_ups.append(firsts)
func touched(_other, body):
	body.set_meta("touched", true)
func _iteration(_delta):
	frames += 1
	if frames == 5:
		for firsts in set_ups:
			var line = "pairs "
			for body in firsts:
				line += "1" if body.has_meta("touched") else "0"
			print(line)
		quit()
func _initialize():
	var s
)";

/// libGDX is not packaged, so a class with its three fields stands in, and Java does the masks.
constexpr std::string_view javaDriver = R"(package com.badlogic.gdx.physics.box2d;
public class Filter {
    public short categoryBits, maskBits, groupIndex;
    public static void run(Filter... filters) {
        System.out.print("pairs ");
        for (Filter a : filters) for (Filter b : filters)
            System.out.print((a.groupIndex == b.groupIndex && a.groupIndex != 0 ? a.groupIndex > 0
                : (a.maskBits & b.categoryBits) != 0 && (b.maskBits & a.categoryBits) != 0) ? 1 : 0);
        System.out.println();
    }
}
)";

class RealEngine : public testing::Test {
protected:
    /// Exports each set-up and returns, for all of them, `pattern` with the set-up's {number}, the
    /// {text} of its export and the {names} of its filters, each after `prefix`.
    std::string exportAll(std::string_view target, std::string_view pattern,
                          std::string_view prefix = "", std::string_view ending = "") {
        std::string names;
        for (int i = 0; i < filtersInASetUp; ++i)
            names += fmt::format("{}{}FILTER_F{}", i > 0 ? ", " : "", prefix, i);
        std::string all;
        for (int number = 0; number < setUpCount; ++number) {
            setUps.push_back(randomSetUp(number, static_cast<Rule>(number / 3 % rules)));
            texts.push_back(exportFilters(setUps.back(), requireTarget(target)).text);
            if (!ending.empty())
                folder.write(fmt::format("s{}{}", number, ending), texts.back());
            all += fmt::format(fmt::runtime(pattern), fmt::arg("number", number),
                               fmt::arg("text", texts.back()), fmt::arg("names", names));
        }
        return all;
    }

    void expectOurVerdicts(const std::string& command) {
        const TempFolder::Outcome outcome = folder.run(command);
        std::vector<std::string> lines;
        std::istringstream output(outcome.output);
        for (std::string line; std::getline(output, line);)
            if (line.starts_with("pairs "))
                lines.push_back(line.substr(6));
        ASSERT_EQ(lines.size(), setUpCount) << outcome.output << outcome.errors;
        for (std::size_t number = 0; number < lines.size(); ++number) {
            std::string ours = lines[number];
            for (std::uint32_t pair = 0; pair < filtersInASetUp * filtersInASetUp; ++pair)
                if (const auto yes =
                        interact(setUps[number], pair / filtersInASetUp, pair % filtersInASetUp))
                    ours.at(pair) = *yes ? '1' : '0';
            ASSERT_EQ(lines[number], ours) << "set-up " << number << ":\n" << texts[number];
        }
    }

    void expectInNode(std::string_view target, std::string_view package, std::string_view driver) {
        const fs::path modules = SIEVE_SOURCE_DIR "/third_party/packages/node_modules";
        if (!folder.hasProgram("node") || !fs::exists(modules / package))
            GTEST_SKIP() << "node or the npm package " << package << " is not installed";
        folder.write("main.js", std::string(driver) + std::string(javaScriptRun) +
                                    exportAll(target, "{{\n{text}run([{names}]);\n}}\n"));
        expectOurVerdicts(fmt::format("NODE_PATH='{}' node main.js", modules.string()));
    }

    void expectInGodot3(std::string_view target) {
        if (!folder.hasProgram("godot3-server"))
            GTEST_SKIP() << "godot3-server is not installed";
        folder.write("project.godot", "config_version=4\n");
        folder.write("main.gd",
                     std::string(godotDriver) + exportAll(target,
                                                          "\ts = load(\"res://s{number}.gd\")\n"
                                                          "\trun(s, [{names}])\n",
                                                          "s.", ".gd"));
        expectOurVerdicts("timeout 60 godot3-server --path . -s main.gd");
    }

    TempFolder folder;
    int rules = 3; ///< How many of Both, Either and Own the set-ups take turns at.
    std::vector<Scene> setUps;
    std::vector<std::string> texts;
};

TEST_F(RealEngine, Box2d2GivesOurVerdicts) {
    folder.write("main.cpp",
                 std::string(box2d2Driver) +
                     exportAll("box2d2", "namespace s{number} {{\n{text}"
                                         "const int ran = (run({{{names}}}), 0);\n}}\n") +
                     "int main() {}\n");
    expectOurVerdicts("'" SIEVE_CXX_COMPILER "' -std=c++11 -Wall -Werror -Wno-unused main.cpp "
                      "-I'" SIEVE_BOX2D2_INCLUDE "' '" SIEVE_BOX2D2_LIBRARY "' && ./a.out");
}

TEST_F(RealEngine, Box2d3GivesOurVerdicts) {
#ifdef SIEVE_BOX2D3_LIBRARY
    constexpr std::string_view driver = R"(#include <box2d/box2d.h>
#include <stdio.h>
static void run(const b2Filter* filters) {
    b2WorldDef worldDef = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&worldDef);
    b2BodyId bodies[128];
    for (int i = 0; i < 128; ++i) {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = b2_dynamicBody;
        body.position.x = i / 2 * 10 + i % 2;
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.filter = filters[i % 2 ? i / 2 % 8 : i / 16];
        bodies[i] = b2CreateBody(world, &body);
        b2CreateCircleShape(bodies[i], &shape, &(b2Circle){{0, 0}, 1});
    }
    b2World_Step(world, 1 / 60.0f, 1);
    printf("pairs ");
    for (int i = 0; i < 128; i += 2)
        printf("%d", b2Body_GetContactData(bodies[i], &(b2ContactData){0}, 1));
    puts("");
    b2DestroyWorld(world);
}
int main(void) {
)";
    std::istringstream blocks(exportAll("box2d3", "{{\n{text}run((b2Filter[]){{{names}}});\n}}\n"));
    std::string program(driver);
    for (std::string line; std::getline(blocks, line); program += line + '\n')
        if (line.starts_with("#define ")) // An earlier set-up may have the same name.
            program += "#undef " + line.substr(8, line.find(' ', 8) - 8) + '\n';
    folder.write("main.c", program + "}\n");
    expectOurVerdicts("'" SIEVE_C_COMPILER
                      "' -std=c17 -Wall -Werror main.c -I'" SIEVE_BOX2D3_INCLUDE
                      "' '" SIEVE_BOX2D3_LIBRARY "' -lm -lpthread && ./a.out");
#else
    GTEST_SKIP() << "CMake did not find Box2D 3";
#endif
}

TEST_F(RealEngine, PlanckGivesOurVerdicts) { expectInNode("planck", "planck", planckDriver); }

TEST_F(RealEngine, MatterGivesOurVerdicts) { expectInNode("matter", "matter-js", matterDriver); }

TEST_F(RealEngine, LoveGivesOurVerdicts) {
    if (!folder.hasProgram("love"))
        GTEST_SKIP() << "love is not installed";
    folder.write("conf.lua", loveSettings);
    folder.write("main.lua",
                 std::string(loveDriver) +
                     exportAll("love", "do local s = require('s{number}') run({{{names}}}) end\n",
                               "s.", ".lua"));
    expectOurVerdicts("timeout 60 love .");
}

TEST_F(RealEngine, Godot3GivesOurVerdicts) { expectInGodot3("godot3"); }

TEST_F(RealEngine, WhatIsReworkedForGodot4HoldsInGodot3Too) {
    rules = 2; // A set-up that is Godot 4's already stays as it is.
    expectInGodot3("godot");
}

TEST_F(RealEngine, JavaCompilesTheLibgdxExportAndGivesOurVerdicts) {
    if (!folder.hasProgram("javac"))
        GTEST_SKIP() << "javac is not installed";
    folder.write("Filter.java", javaDriver);
    const std::string calls = exportAll("libgdx", "s{number}.Run.run();\n");
    std::string names = "CollisionFilters.FILTER_F0";
    for (int i = 1; i < filtersInASetUp; ++i)
        names += fmt::format(", CollisionFilters.FILTER_F{}", i);
    for (int number = 0; number < setUpCount; ++number)
        folder.write(fmt::format("s{}/Run.java", number),
                     fmt::format("package s{};\n{}public class Run {{ public static void run() {{ "
                                 "Filter.run({}); }} }}\n",
                                 number, texts[number], names));
    folder.write("Main.java",
                 "class Main { public static void main(String[] words) {\n" + calls + "}}");
    expectOurVerdicts("export LC_ALL=C.UTF-8; javac -d . *.java s*/*.java && java Main");
}

} // namespace
} // namespace sieve::testbed
