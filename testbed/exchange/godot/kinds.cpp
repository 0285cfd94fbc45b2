// Turns bodies, areas and tile sets into the bodies of a line-up.
#include "exchange/godot/kinds.h"

#include "document/text.h"
#include "exchange/godot/shapes.h"

#include <fmt/core.h>

namespace sieve::testbed::godot {
namespace {

constexpr std::string_view physicsLayer = "physics_layer_";

/// Godot's default is 1 for the mask too.
Filter filterFrom(const Property* layer, const Property* mask) {
    return {layer ? layer->bits() : 1, mask ? mask->bits() : 1};
}

/// "Wall12" gives "Wall".
std::string withoutNumber(const std::string& name) {
    return name.substr(0, name.find_last_not_of("0123456789_ ") + 1);
}

std::string stemOf(const File& file) { return std::filesystem::path(file.path).stem().string(); }

/// A root that still has the name of its class goes by that of its file.
std::string nameOf(const Node& node) {
    return !node.parent && node.name == node.type ? stemOf(*node.file) : node.name;
}

bool setsShapes(const Node& node) {
    return std::any_of(node.added.begin(), node.added.end(), [](const Node* child) {
        const Section* own = child->section;
        return isShapeNode(*child) && own && (own->property("shape") || own->property("polygon"));
    });
}

/// The node that this one is an instance of, as far as shapes go. A scene that inherits from
/// another is something new.
const Node& modelOf(const Node& instance) {
    const Node* node = &instance;
    while (node->base && node->parent && !setsShapes(*node))
        node = node->base;
    return *node;
}

/// The number in "physics_layer_2/collision_mask" or in "0:0/0/physics_layer_2/polygon_0/points".
std::optional<std::uint32_t> physicsLayerIn(std::string_view key) {
    const std::size_t at = key.find(physicsLayer);
    if (at == std::string_view::npos)
        return std::nullopt;
    key.remove_prefix(at + physicsLayer.size());
    return parseIndex(key.substr(0, key.find('/')));
}

/// The physics layers in which some tile of a file has a polygon.
std::set<std::uint32_t> layersWithPolygons(const File& file) {
    std::set<std::uint32_t> layers;
    for (const Section& section : file.sections)
        for (const Property& property : section.properties)
            if (const auto layer = physicsLayerIn(property.key);
                layer && property.key.ends_with("/points"))
                layers.insert(*layer);
    return layers;
}

} // namespace

std::optional<PairSide> Kinds::sideOf(const Node& node) const {
    const std::string& type = node.type;
    BodyType bodyType = BodyType::Static;
    if (type == "CharacterBody2D" || type == "KinematicBody2D") {
        bodyType = BodyType::Dynamic; // Walls stop it, as they would not a kinematic body.
    } else if (type == "AnimatableBody2D") {
        bodyType = BodyType::Kinematic;
    } else if (type == "RigidBody2D" || type == "RigidDynamicBody2D" || type == "PhysicalBone2D") {
        const float mode = isGodot3_ ? node.number("mode") : 0;
        if (mode != 1 && mode != 3 && !node.flag("freeze"))
            bodyType = BodyType::Dynamic;
        else if (mode == 3 || node.number("freeze_mode") == 1)
            bodyType = BodyType::Kinematic;
    } else if (type != "StaticBody2D" && type != "Area2D" && (type != "TileMap" || !isGodot3_)) {
        return std::nullopt;
    }
    return PairSide{filterFrom(node.property("collision_layer"), node.property("collision_mask")),
                    bodyType, type == "Area2D"};
}

void Kinds::addTree(const Node& root) {
    for (std::vector<const Node*> pending = {&root}; !pending.empty();) {
        const Node* node = pending.back();
        pending.pop_back();
        if (!seenNodes_.insert(node).second)
            continue;
        addNode(*node);
        const std::vector<const Node*> children = node->children();
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
}

void Kinds::addNode(const Node& node) {
    if (const std::optional<PairSide> side = sideOf(node)) {
        if (node.type != "TileMap" || side->filter != filterFrom({}, {}) || !isScenery(node))
            addObject(node, *side);
    } else if (node.type == "TileMap" || node.type == "TileMapLayer") {
        if (const Section* tileSet = project_.resource(node.property("tile_set")))
            addTileSet(*tileSet,
                       tileSet->tag == "resource" ? stemOf(*tileSet->file) : nameOf(node));
    }
    if (node.section && (!node.base || !node.section->properties.empty()))
        noteLosses(node);
}

void Kinds::noteLosses(const Node& node) {
    const std::string& type = node.type;
    const auto sets = [&](std::string_view key, bool value) {
        const Property* own = node.section->property(key);
        return own && own->value == (value ? "true" : "false");
    };
    if (type == "RayCast2D" || type == "ShapeCast2D")
        losses_.add("Casts have only a mask, and are left out",
                    fmt::format("{} with mask {}", node.place(),
                                filterFrom({}, node.property("collision_mask")).maskBits));
    else if (type.ends_with("Joint2D"))
        losses_.add("Joints are left out", node.place());
    else if (!node.base && (type.ends_with("Body3D") || type.ends_with("Body") ||
                            type == "Area3D" || type == "Area"))
        losses_.add("3D bodies and areas are left out", node.place());
    else if (!type.empty() && node.section->property("collision_layer") && !sideOf(node))
        losses_.add("Nodes of other classes that have a layer are left out", node.place());
    if (sets("monitoring", false) || sets("monitorable", false))
        losses_.add("Areas with monitoring or monitorable off count as having both on",
                    node.place());
    if (sets("collision_enabled", false) || sets("collision_use_parent", true))
        losses_.add("Tile maps whose collision is off, or is their parent's, count as ordinary",
                    node.place());
}

/// True for a tile map of Godot 3 whose tiles are known to have no shapes.
bool Kinds::isScenery(const Node& tileMap) {
    const Section* tileSet = project_.resource(tileMap.property("tile_set"));
    return tileSet && std::none_of(tileSet->properties.begin(), tileSet->properties.end(),
                                   [](const Property& property) {
                                       return property.value.find("Resource") != std::string::npos;
                                   });
}

void Kinds::addObject(const Node& node, const PairSide& side) {
    const Node& model = modelOf(node);
    // The user will want to go where the filter was last changed.
    const Node* source = &node;
    while (source != &model && sideOf(*source->base) == side)
        source = source->base;
    if (!seenKinds_
             .emplace(model.file, withoutNumber(model.name), withoutNumber(source->name), side)
             .second)
        return;
    Body body;
    body.name = nameOf(*source);
    body.origin = source->origin();
    body.def.type = side.bodyType;
    body.def.fixedRotation = node.type == "CharacterBody2D" || node.type == "KinematicBody2D";
    body.fixtures = node.type == "TileMap"
                        ? std::vector{tileFixture(node.point("cell_size", {64, 64}), 0)}
                        : fixturesOf(model, project_, losses_);
    for (Fixture& fixture : body.fixtures) {
        fixture.def.filter = side.filter;
        fixture.def.sensor = side.sensor;
        if (side.sensor)
            fixture.oneWay.reset();
    }
    add(std::move(body), source->parent ? nameOf(source->root()) : "");
}

void Kinds::addTileSet(const Section& tileSet, const std::string& name) {
    if (!seenTileSets_.insert(&tileSet).second)
        return;
    std::map<std::uint32_t, std::array<const Property*, 2>> layers;
    int firstLine = 0;
    for (const Property& property : tileSet.properties)
        if (const std::optional<std::uint32_t> layer = physicsLayerIn(property.key)) {
            auto& [category, mask] = layers[*layer];
            category = property.key.ends_with("/collision_layer") ? &property : category;
            mask = property.key.ends_with("/collision_mask") ? &property : mask;
            firstLine = firstLine == 0 ? property.line : firstLine;
        }
    if (layers.empty())
        return;
    const Property* size = tileSet.property("tile_size");
    const std::set<std::uint32_t> solid = layersWithPolygons(*tileSet.file);
    Body body;
    body.name = name;
    body.origin = Origin{tileSet.file->path, firstLine, "TileSet"};
    for (const auto& [layer, bits] : layers) {
        Fixture fixture = tileFixture(size ? size->point() : Vec2{16, 16}, body.fixtures.size());
        fixture.name = fmt::format("{}{}", physicsLayer, layer);
        fixture.def.filter = filterFrom(bits[0], bits[1]);
        if (!solid.contains(layer))
            losses_.add("Physics layers in which no tile has a polygon count as solid",
                        fmt::format("{} {}", placeOf(tileSet.file->path, firstLine), fixture.name));
        body.fixtures.push_back(std::move(fixture));
    }
    add(std::move(body), tileSet.tag == "resource" ? "" : stemOf(*tileSet.file));
}

void Kinds::add(Body body, std::string scene) {
    // Nodes can share a shape, so a small project can ask for any number of points.
    try {
        census_.add(body);
    } catch (const InputError& error) {
        throw FileError(body.origin->file, body.origin->line, error.what());
    }
    bodies_.push_back(std::move(body));
    scenes_.push_back(std::move(scene));
}

std::vector<Body> Kinds::takeBodies() {
    std::unordered_map<std::string, int> uses;
    for (const Body& body : bodies_)
        ++uses[body.name];
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        std::string& name = bodies_[i].name;
        const bool isClassName = withoutNumber(name).ends_with("2D");
        // A node's own name never holds a full stop.
        if (!scenes_[i].empty() && (uses[name] > 1 || isClassName))
            name = fmt::format("{}.{}", scenes_[i], name);
    }
    return std::move(bodies_);
}

} // namespace sieve::testbed::godot
