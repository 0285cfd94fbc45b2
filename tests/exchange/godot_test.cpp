// Importing Godot's projects and scenes.
#include "helpers.h"

#include "document/scene_file.h"
#include "support/random.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace sieve::testbed {
namespace {

using Names = std::vector<std::string>;

const std::string settings = R"(; Engine configuration file.
config_version=5

[input]
jump={
"events": [Object(InputEventKey,"resource_name":"]",
"script":null)
]
}

[layer_names]
3d_physics/layer_2="not 2D"
2d_physics/layer_1="World"
2d_physics/layer_3="敌 \"人\""
2d_physics/layer_4=""
)";

const std::string enemy = R"([gd_scene format=3 uid="uid://enemy"]

[sub_resource type="Animation" id="a"]
tracks/0/path = NodePath(".:collision_layer")

[sub_resource type="CapsuleShape2D" id="b"]
radius = 16.0
height = 96.0

[node name="Enemy" type="CharacterBody2D" groups=["a b",
"c]"]]
collision_layer = 4
editor_description = "
[node name=\"Fake\" type=\"Area2D\"]
collision_layer = 99"

[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("b")

[node name="Arm" type="Node2D" parent="."]

[node name="Claw" type="Area2D" parent="Arm"]
collision_mask = 2 ; a comment

[node name="Eye" type="RayCast2D" parent="."]
collision_mask = 8
)";

/// A scene that can instance `path` as ExtResource("1").
std::string sceneUsing(const std::string& path, const std::string& nodes) {
    return fmt::format("[gd_scene format=3]\n[ext_resource path=\"{}\" id=\"1\"]\n{}\n", path,
                       nodes);
}

const std::string instance = R"([node name="Root" type="Node"]
[node name="Child" parent="." instance=ExtResource("1")])";

class Godot : public testing::Test {
protected:
    Godot() { folder.write("game/敌 人/enemy.tscn", enemy); }

    fs::path write(const std::string& name, const std::string& text) {
        return folder.write("game/" + name, text);
    }

    TempFolder folder;
    fs::path project = write("project.godot", settings);
};

TEST_F(Godot, AProjectHasItsLayersItsRuleAndABodyForEachKind) {
    const Scene scene = open(project);
    EXPECT_EQ(scene.world.def.rule, Rule::Own);
    ASSERT_EQ(scene.header.layers.names.size(), 2);
    EXPECT_EQ(scene.header.layers.find("敌 \"人\""), 2);
    EXPECT_EQ(bodyNames(scene), (Names{"Enemy", "Claw"}));
    EXPECT_EQ(bitsOf(scene, "Enemy"), "4/1");
    EXPECT_EQ(bitsOf(scene, "Claw"), "1/2");
    EXPECT_EQ(bodyNamed(scene, "Enemy").def.type, BodyType::Dynamic);
    const Body& claw = bodyNamed(scene, "Claw");
    EXPECT_TRUE(claw.fixtures[0].def.sensor);
    EXPECT_EQ(claw.origin->file, (folder.path / "game/敌 人/enemy.tscn").string());
    EXPECT_EQ(claw.origin->line, 22);
    EXPECT_EQ(claw.origin->node, "Enemy/Arm/Claw");
    for (const char* loss : {"Animations", "\"Enemy/Eye\" with mask 8", "A circle stands in"})
        EXPECT_TRUE(holds(notesOf(scene), loss));
}

TEST_F(Godot, AByteOrderMarkAndCrlfChangeNothing) {
    const std::string clean = formatScene(open(project));
    write("project.godot", windowsText(settings));
    write("敌 人/enemy.tscn", windowsText(enemy));
    EXPECT_EQ(formatScene(open(project.parent_path())), clean);
}

TEST_F(Godot, OverridesReachThroughInheritanceAndCopiesAreOneKind) {
    write("boss.tscn",
          sceneUsing("res://敌 人/enemy.tscn", R"([node name="Boss" instance=ExtResource("1")]
collision_mask = 3)"));
    const fs::path level = write("maps/level.tscn", sceneUsing("../boss.tscn", R"(
[node name="Level" type="Node2D"]
[node name="Boss" parent="." instance=ExtResource("1")]
[node name="Boss2" parent="." instance=ExtResource("1")]
position = Vector2(5, 5)
[node name="Claw" parent="Boss2/Arm" index="0"]
collision_layer = 2147483648
[node name="Ghost" parent="." instance=ExtResource("1")]
collision_layer = 0)"));
    const Scene scene = open(level);
    EXPECT_EQ(bodyNames(scene), (Names{"Boss", "Enemy.Claw", "Level.Claw", "Ghost"}));
    EXPECT_EQ(bitsOf(scene, "Boss"), "4/3");
    EXPECT_EQ(bitsOf(scene, "Ghost"), "0/3");
    EXPECT_EQ(bitsOf(scene, "Level.Claw"), "2147483648/2");
    EXPECT_EQ(bodyNamed(scene, "Level.Claw").origin->node, "Level/Boss2/Arm/Claw");
    EXPECT_EQ(scene.header.layers.find("World"), 0);
    EXPECT_EQ(open(project).bodies.size(), 5);
}

TEST_F(Godot, ShapesAreMeasuredAsEachVersionMeasuresThem) {
    const auto capsule = std::get<Capsule>(bodyNamed(open(project), "Enemy").fixtures[0].shape);
    EXPECT_EQ(capsule.radius, 0.5f);
    EXPECT_EQ(capsule.b.y - capsule.a.y, 2);

    const Scene scene = open(folder.write("old.tscn", R"([gd_scene load_steps=2 format=2]
[sub_resource type="CapsuleShape2D" id=1]
height = 96.0
[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 32, 16 )
[node name="Crate" type="RigidBody2D"]
mode = 1
collision_mask = -2147483647
[node name="A" type="CollisionShape2D" parent="."]
shape = SubResource( 1 )
[node name="B" type="CollisionShape2D" parent="."]
position = Vector2( 64, 0 )
scale = Vector2( 2, -1 )
shape = SubResource( 2 )
one_way_collision = true
[node name="C" type="CollisionPolygon2D" parent="."]
polygon = PoolVector2Array( 0, 0, 64, 0, 16, 16, 0, 64 )
[node name="Map" type="TileMap" parent="."]
collision_layer = 16
[connection signal="a" from="." to="." method="b" binds= [ 1 ]])"));
    EXPECT_EQ(scene.world.def.rule, Rule::Either);
    const Body& crate = bodyNamed(scene, "Crate");
    EXPECT_EQ(crate.def.type, BodyType::Static);
    EXPECT_EQ(bitsOf(scene, "Crate"), "1/2147483649");
    EXPECT_EQ(bitsOf(scene, "Map"), "16/1");
    EXPECT_EQ(std::get<Capsule>(crate.fixtures.at(0).shape).b.y, 1.5f);
    const auto& box = std::get<Box>(crate.fixtures.at(1).shape);
    EXPECT_EQ((Vec2{box.halfWidth, box.halfHeight}), (Vec2{2, 0.5f}));
    EXPECT_EQ(box.center, (Vec2{2, 0}));
    EXPECT_EQ(crate.fixtures[1].oneWay, (Vec2{0, 1}));
    EXPECT_EQ(std::get<Polygon>(crate.fixtures.at(2).shape).points.size(), 4);
}

TEST_F(Godot, ATileSetHasAFixtureForEachPhysicsLayer) {
    write("cave.tres", R"([gd_resource type="TileSet" format=3]
[sub_resource type="TileSetAtlasSource" id="s"]
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 0, 1)
[resource]
physics_layer_0/collision_layer = 16
physics_layer_1/collision_layer = 2
physics_layer_1/collision_mask = 0
)");
    const Scene scene = open(project);
    EXPECT_EQ(bitsOf(scene, "cave"), "16/1");
    EXPECT_EQ(bodyNamed(scene, "cave").fixtures.at(1).def.filter, (Filter{2, 0}));
    EXPECT_TRUE(holds(notesOf(scene), "cave.tres:5 physics_layer_1."));
}

TEST_F(Godot, NothingInALineUpTouchesOrMoves) {
    std::string nodes = "[gd_scene format=3]\n[node name=\"All\" type=\"Node\"]\n";
    for (int i = 1; i < 40; ++i)
        nodes += fmt::format("[node name=\"{0}x\" type=\"RigidBody2D\" parent=\".\"]\n"
                             "[node name=\"S\" type=\"CollisionPolygon2D\" parent=\"{0}x\"]\n"
                             "polygon = PackedVector2Array(90, 0, {1}, 9, 99, {2})\n",
                             i, 100 + i * i, 20 + i % 7 * 60);
    const Scene scene = open(write("all.tscn", nodes));
    const std::vector<Place> poses = posesAfterASecond(scene);
    ASSERT_EQ(poses.size(), 39);
    for (std::uint32_t i = 0; i < poses.size(); ++i)
        EXPECT_LT(length(poses[i].position - scene.bodies[i].def.position), 1e-4f);
}

TEST_F(Godot, AMovedSceneIsFoundByItsUidOrInAnotherLetterCase) {
    const std::string moved =
        replaced(sceneUsing("res://gone.tscn", instance), " id=", " uid=\"uid://enemy\" id=");
    EXPECT_EQ(bitsOf(open(write("a.tscn", moved)), "Enemy"), "4/1");
    EXPECT_EQ(
        bitsOf(open(write("a.tscn", sceneUsing("res://敌 人/Enemy.tscn", instance))), "Enemy"),
        "4/1");
}

TEST_F(Godot, AMissingSceneStopsThatSceneAndIsListedInAProject) {
    const fs::path level = write("a.tscn", sceneUsing("res://gone.tscn", instance));
    EXPECT_TRUE(holds(refusal(level), "a.tscn:2: error: \"res://gone.tscn\" is missing"));
    EXPECT_TRUE(holds(notesOf(open(project)), "a.tscn:2: \"res://gone.tscn\" is missing"));
}

TEST_F(Godot, ACycleIsRefusedWithItsScenes) {
    write("a.tscn", sceneUsing("res://b.tscn", instance));
    write("b.tscn", sceneUsing("res://a.tscn", instance));
    EXPECT_TRUE(
        holds(replaced(refusal(project), project.parent_path().string() + '/', ""),
              "b.tscn:4: error: scenes include each other in a cycle: a.tscn -> b.tscn -> a.tscn"));
}

TEST_F(Godot, NoPathLeadsOutsideTheProject) {
    const fs::path secret = folder.write("secret.tscn", replaced(enemy, "Enemy", "Secret"));
    fs::create_symlink(secret, folder.path / "game/link.tscn");
    fs::create_directory_symlink(folder.path, folder.path / "game/up");
    for (const std::string& path :
         Names{"res://../secret.tscn", "../secret.tscn", secret.string(),
               "res://" + secret.string(), "res://link.tscn", "res://up/secret.tscn"}) {
        EXPECT_TRUE(holds(refusal(write("a.tscn", sceneUsing(path, instance))),
                          "leads outside the project"));
        EXPECT_EQ(bodyNames(open(project)), (Names{"Enemy", "Claw"}));
    }
}

TEST_F(Godot, ScriptsThatSetFiltersAreListedAndIgnoredFoldersAreNot) {
    write("dash.gd", "func dash():\n\tset_collision_mask_value(2, false)\n");
    write("old/.gdignore", "");
    write("old/broken.tscn", "[[[");
    write(".godot/broken.tscn", "[[[");
    EXPECT_TRUE(holds(notesOf(open(project)), "dash.gd:2"));
}

TEST_F(Godot, ABodyOfAnExtensionsClassIsListed) {
    const Scene scene = open(write("a.tscn", replaced(enemy, "CharacterBody2D", "Jelly")));
    EXPECT_TRUE(holds(notesOf(scene), "other classes that have a layer"));
}

TEST_F(Godot, BadTextIsRefusedWithItsLineAndCause) {
    const auto refuse = [&](std::string_view from, std::string_view to) {
        return refusal(write("a.tscn", replaced(enemy, from, to)));
    };
    EXPECT_TRUE(
        holds(refuse("= 4", "= 4.5"), "a.tscn:12: error: \"collision_layer\": expected a whole"));
    EXPECT_TRUE(holds(refuse("= 4", "= 4294967296"), "32 bits"));
    EXPECT_TRUE(holds(refuse("= 8", "= \"8"), "a.tscn:26: error: the quotes"));
    EXPECT_TRUE(holds(refuse("16.0", "(16.0"), "a.tscn:7: error: a bracket"));
    EXPECT_TRUE(holds(refuse("16.0", "16,5"), "expected a number"));
    EXPECT_TRUE(holds(refuse("radius", "<<<<<<< HEAD\nradius"), "merge conflict"));
    EXPECT_TRUE(holds(refuse("\"b\")", "\"c\")"), "no sub_resource"));
    EXPECT_TRUE(holds(refuse("Claw", "Cl\xE4w"), "not UTF-8"));
    EXPECT_TRUE(holds(refuse("\n", "\r"), "CR alone"));
    EXPECT_TRUE(holds(refuse("format=3", "format=1"), "Godot 2"));
    EXPECT_TRUE(holds(refusal(write("a.tscn", "")), "not a Godot scene"));
    EXPECT_TRUE(holds(refusal(write("a.scn", "RSRC")), "save it as .tscn"));
}

TEST_F(Godot, TwoThousandScenesThatEachIncludeTheLastTwiceStaySmall) {
    write("s0.tscn", enemy);
    for (int i = 1; i < 2000; ++i)
        write(fmt::format("s{}.tscn", i),
              sceneUsing(fmt::format("res://s{}.tscn", i - 1),
                         instance +
                             "\n[node name=\"Twin\" parent=\".\" instance=ExtResource(\"1\")]"));
    EXPECT_EQ(bodyNames(open(folder.path / "game/s1999.tscn")), (Names{"Enemy", "Claw"}));
}

/// A scene of Godot 3 that inherits from, instances and overrides earlier ones. `bodies` has the
/// path of every body in each.
std::string randomScene(support::Random& random, std::vector<Names>& bodies) {
    const int count = static_cast<int>(bodies.size());
    std::string text = "[gd_scene format=2]\n";
    for (int i = 0; i < count; ++i)
        text += fmt::format("[ext_resource path=\"res://s{}.tscn\" type=\"PackedScene\" id={}]\n",
                            i, i + 1);
    const auto someBits = [&] {
        for (const char* key : {"layer", "mask"})
            if (random.chance(0.5f))
                text += fmt::format("collision_{} = {}\n", key, random.below(1 << 20));
    };
    Names paths;
    for (int child = 0; child < 3; ++child) {
        const std::string name = fmt::format("n{}_{}", count, child);
        const int base = count > 0 && random.chance(0.6f) ? random.below(std::min(count, 6)) : -1;
        text += fmt::format("[node name=\"{}\" {}{}]\n", name, child > 0 ? "parent=\".\" " : "",
                            base < 0 ? "type=\"Area2D\""
                                     : fmt::format("instance=ExtResource( {} )", base + 1));
        someBits();
        if (child > 0)
            paths.push_back(name);
        for (const std::string& inner : base < 0 ? Names() : bodies[base]) {
            const fs::path path = child > 0 ? fs::path(name) / inner : fs::path(inner);
            paths.push_back(path.string());
            if (!random.chance(0.3f))
                continue;
            text += fmt::format("[node name=\"{}\" parent=\"{}\"]\n", path.filename().string(),
                                path.has_parent_path() ? path.parent_path().string() : ".");
            someBits();
        }
    }
    bodies.push_back(paths);
    return text;
}

TEST_F(Godot, RandomScenesHaveTheFiltersThatGodotItselfGivesThem) {
    if (!folder.hasProgram("godot3-server"))
        GTEST_SKIP() << "godot3-server is not installed";
    constexpr int count = 30;
    support::Random random(7);
    std::vector<Names> bodies;
    for (int i = 0; i < count; ++i)
        folder.write(fmt::format("three/s{}.tscn", i), randomScene(random, bodies));
    folder.write("three/project.godot", "config_version=4\n");
    folder.write("three/main.gd", fmt::format(R"(extends SceneTree
func show(scene, node):
	print("bits %d %d/%d" % [scene, node.collision_layer, node.collision_mask])
	for child in node.get_children():
		show(scene, child)
func _initialize():
	for scene in range({}):
		show(scene, load("res://s%d.tscn" % scene).instance())
	quit()
)",
                                              count));
    std::istringstream output(
        folder.run("timeout 60 godot3-server --path three -s main.gd").output);
    std::array<std::set<std::string>, count> theirs;
    for (std::string word, scene, bits; output >> word;)
        if (word == "bits" && output >> scene >> bits)
            theirs.at(std::stoi(scene)).insert(bits);
    for (int i = 0; i < count; ++i) {
        const Scene scene = open(folder.path / fmt::format("three/s{}.tscn", i));
        std::set<std::string> ours;
        for (const std::string& name : bodyNames(scene))
            ours.insert(bitsOf(scene, name));
        EXPECT_EQ(ours, theirs[i]) << "scene " << i;
    }
}

TEST_F(Godot, TheSamplesHaveTheirKnownLayersAndFilters) {
    if (sample("godot").empty())
        GTEST_SKIP() << noSamples;
    const Scene demo = open(sample("godot/demo-platformer/project.godot"));
    EXPECT_EQ(demo.header.layers.names.size(), 5);
    for (const auto& [name, bits] : {std::pair("Player", "1/30"),
                                     {"Enemy", "2/24"},
                                     {"Bullet", "0/26"},
                                     {"Coin", "0/1"},
                                     {"Platform", "8/1"},
                                     {"tileset", "16/1"}})
        EXPECT_EQ(bitsOf(demo, name), bits) << name;
    const Scene rpg = open(sample("godot/heartbeast-action-rpg-godot3"));
    EXPECT_EQ(rpg.header.layers.names.size(), 6);
    EXPECT_EQ(rpg.world.def.rule, Rule::Either);
}

} // namespace
} // namespace sieve::testbed
