// Writes a level in the formats that the importers read.
#include "levels.h"

#include "document/scene_file.h"

#include <fmt/format.h>
#include <fmt/os.h>

#include <bit>

namespace sieve::testbed::timing {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t nodesInGodotScene = 200;

fmt::ostream create(const fs::path& file) {
    fs::create_directories(file.parent_path());
    return fmt::output_file(file.string());
}

std::string rubeVector(Vec2 vector) {
    return fmt::format(R"({{"x": {}, "y": {}}})", vector.x, vector.y);
}

std::string rubeOutline(std::string_view kind, const std::vector<Vec2>& points) {
    std::vector<float> xs;
    std::vector<float> ys;
    for (const Vec2 point : points) {
        xs.push_back(point.x);
        ys.push_back(point.y);
    }
    return fmt::format(R"("{}": {{"vertices": {{"x": [{}], "y": [{}]}}}})", kind,
                       fmt::join(xs, ", "), fmt::join(ys, ", "));
}

std::string rubeShape(const Shape& shape) {
    if (const auto* polygon = std::get_if<Polygon>(&shape))
        return rubeOutline("polygon", polygon->points);
    if (const auto* chain = std::get_if<Chain>(&shape))
        return rubeOutline("chain", chain->points);
    if (const auto* box = std::get_if<Box>(&shape)) {
        const auto [x, y] = Vec2{box->halfWidth, box->halfHeight};
        return rubeOutline("polygon", {{-x, -y}, {x, -y}, {x, y}, {-x, y}});
    }
    const auto* circle = std::get_if<Circle>(&shape);
    return fmt::format(R"("circle": {{"center": 0, "radius": {}}})",
                       circle ? circle->radius : std::get<Capsule>(shape).radius);
}

std::string rubeBody(const Body& body) {
    std::vector<std::string> fixtures;
    for (const Fixture& fixture : body.fixtures) {
        const Filter& filter = fixture.def.filter;
        fixtures.push_back(fmt::format(
            R"({{"density": 1, "friction": {}, "sensor": {}, "filter-categoryBits": {}, )"
            R"("filter-maskBits": {}, "filter-groupIndex": {}, {}}})",
            fixture.def.friction, fixture.def.sensor, filter.categoryBits & 0xFFFF,
            filter.maskBits & 0xFFFF, filter.groupIndex, rubeShape(fixture.shape)));
    }
    return fmt::format(R"({{"name": "{}", "type": {}, "awake": true, "position": {}, "angle": {}, )"
                       R"("linearVelocity": {}, "fixture": [{}]}})",
                       body.name, static_cast<int>(body.def.type), rubeVector(body.def.position),
                       body.def.angle, rubeVector(body.def.linearVelocity),
                       fmt::join(fixtures, ", "));
}

void writeRube(const Scene& scene, const fs::path& file) {
    std::vector<std::string> bodies;
    std::vector<std::string> joints;
    scene.bodies.forEach(
        [&](std::uint32_t, const Body& body) { bodies.push_back(rubeBody(body)); });
    scene.joints.forEach([&](std::uint32_t, const Joint& joint) {
        joints.push_back(fmt::format(
            R"({{"type": "revolute", "name": "{}", "bodyA": {}, "bodyB": {}, "anchorA": {}, "anchorB": {}}})",
            joint.name, joint.bodyA->slot, joint.bodyB->slot, rubeVector(joint.def.anchorA),
            rubeVector(joint.def.anchorB)));
    });
    create(file).print(R"({{"gravity": {}, "body": [{}], "joint": [{}]}})",
                       rubeVector(scene.world.def.gravity), fmt::join(bodies, ",\n"),
                       fmt::join(joints, ",\n"));
}

/// A scene for each layer, and rooms whose nodes are instances of those.
void writeGodot(const Scene& scene, const fs::path& folder) {
    auto project = create(folder / "project.godot");
    project.print("config_version=5\n[layer_names]\n");
    std::string resources;
    for (const auto& [name, bit] : scene.header.layers.names) {
        project.print("2d_physics/layer_{}=\"{}\"\n", bit + 1, name);
        resources += fmt::format("[ext_resource path=\"res://{}.tscn\" id=\"{}\"]\n", name, bit);
        create(folder / (name + ".tscn"))
            .print(R"([gd_scene format=3]
[sub_resource type="CircleShape2D" id="1"]
[node name="{}" type="RigidBody2D"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("1")
)",
                   name);
    }
    for (std::uint32_t first = 0; first < scene.bodies.size(); first += nodesInGodotScene) {
        auto room = create(folder / fmt::format("rooms/room{}.tscn", first));
        room.print("[gd_scene format=3]\n{}[node name=\"Room\" type=\"Node2D\"]\n", resources);
        for (std::uint32_t slot = first;
             slot < first + nodesInGodotScene && scene.bodies.find(slot); ++slot) {
            const Body& body = scene.bodies[slot];
            const Filter& filter = body.fixtures[0].def.filter;
            room.print("\n[node name=\"{}\" parent=\".\" instance=ExtResource(\"{}\")]\n"
                       "position = Vector2({}, {})\ncollision_layer = {}\ncollision_mask = {}\n",
                       body.name, std::countr_zero(filter.categoryBits), body.def.position.x,
                       body.def.position.y, static_cast<std::uint32_t>(filter.categoryBits),
                       static_cast<std::uint32_t>(filter.maskBits));
        }
    }
}

/// Unity's import reads no objects, so this is the same at every size.
void writeUnity(const Scene& scene, const fs::path& folder) {
    auto tags = create(folder / "TagManager.asset");
    tags.print("TagManager:\n  layers:\n");
    for (const Layers::Name& layer : scene.header.layers.names)
        tags.print("  - {}\n", layer.name);
    create(folder / "Physics2DSettings.asset")
        .print("Physics2DSettings:\n  m_LayerCollisionMatrix: {:f>256}\n", "");
}

} // namespace

void writeLevelFiles(const Scene& scene, const fs::path& folder) {
    create(folder / "level.json").print("{}", formatScene(scene));
    writeRube(scene, folder / "rube.json");
    writeGodot(scene, folder / "godot");
    writeUnity(scene, folder / "unity/ProjectSettings");
}

} // namespace sieve::testbed::timing
