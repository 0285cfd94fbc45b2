// Lays out the levels: rooms in a square, each with a floor and a random cast of things above it.
#include "levels.h"

#include "document/edit.h"
#include "support/random.h"

#include <fmt/core.h>

#include <cmath>

namespace sieve::testbed::timing {
namespace {

enum Layer : std::uint8_t {
    Player,
    Enemy,
    Ground,
    Platform,
    Lift,
    Crate,
    Coin,
    Trigger,
    Shot,
    Debris,
    Ragdoll,
    Sight
};

template <class... Layers> constexpr std::uint64_t bitsOf(Layers... layers) {
    return (bitAt(layers) | ...);
}

constexpr std::uint64_t solids = bitsOf(Ground, Platform, Lift);

struct Role {
    const char* name;
    BodyType type;
    std::uint64_t mask;
    int percent; ///< Of the things in a room.
};

/// By layer.
constexpr std::array<Role, 12> roles{{
    {"player", BodyType::Dynamic, ~bitsOf(Shot, Debris, Ragdoll), 0},
    {"enemy", BodyType::Dynamic, solids | bitsOf(Player, Enemy, Crate, Shot), 12},
    {"ground", BodyType::Static, allBits, 0},
    {"platform", BodyType::Static, ~bitsOf(Shot), 18},
    {"lift", BodyType::Kinematic, allBits, 3},
    {"crate", BodyType::Dynamic, solids | bitsOf(Player, Enemy, Crate, Shot, Trigger), 20},
    {"coin", BodyType::Static, bitsOf(Player), 15},
    {"trigger", BodyType::Static, bitsOf(Player, Crate), 4},
    {"shot", BodyType::Dynamic, bitsOf(Ground, Lift, Enemy, Crate), 5},
    {"debris", BodyType::Dynamic, solids, 18},
    {"ragdoll", BodyType::Dynamic, solids | bitsOf(Ragdoll), 5},
    {"sight", BodyType::Dynamic, bitsOf(Player), 0},
}};

constexpr int columnsInRoom = 8;
constexpr int bodiesInRoom = 33;
constexpr float cellSize = 2;
constexpr Vec2 roomSize{columnsInRoom * cellSize, 12};
constexpr float mistakeChance = 0.001f;

class Designer {
public:
    Designer(Level level, int bodies, std::uint64_t seed)
        : level_(level), bodies_(bodies), random_(seed) {
        for (int layer = 0; layer < std::ssize(roles); ++layer)
            scene_.header.layers.names.push_back({roles[layer].name, layer});
        scene_.expectations = std::make_shared<Expectations>(
            Expectations{{"player", "enemy", Verdict::Collide},
                         {"layer:debris", "layer:shot", Verdict::Pass},
                         {"coin*", "crate*", Verdict::Pass}});
    }

    Scene rooms() {
        add(Player, {-2, 1});
        add(Enemy, {-4, 1});
        const int across = 1 + static_cast<int>(std::sqrt(bodies_ / bodiesInRoom));
        for (int room = 0; !isFull(); ++room) {
            const int storey = room / across;
            fillRoom({roomSize.x * (room % across), roomSize.y * storey});
        }
        return scene_;
    }

    Scene heap() {
        scene_.world.def.gravity = {};
        scene_.expectations = std::make_shared<Expectations>(
            Expectations{{"*", "*",
                          level_ == Level::Heap         ? Verdict::Collide
                          : level_ == Level::SensorHeap ? Verdict::Sense
                                                        : Verdict::Pass}});
        for (int i = 0; i < bodies_; ++i) {
            auto body = std::make_shared<Body>();
            body->name = nameFor(i < 2 ? static_cast<Layer>(i) : Crate);
            body->def = {.type = BodyType::Dynamic, .linearVelocity = random_.point(0.1f)};
            const Filter filter{bitAt(Crate), level_ == Level::GhostHeap ? solids : allBits};
            body->fixtures.push_back(
                {.shape = i % 2 == 0 ? Shape(Circle{}) : Box{},
                 .def = {.sensor = level_ == Level::SensorHeap, .filter = filter}});
            scene_.bodies.put(i, std::move(body));
        }
        return scene_;
    }

private:
    [[nodiscard]] bool isFull() const { return static_cast<int>(scene_.bodies.size()) >= bodies_; }

    [[nodiscard]] std::string nameFor(Layer layer) const {
        const std::uint32_t slot = scene_.bodies.size();
        return slot < 2 ? roles[layer].name : fmt::format("{}-{}", roles[layer].name, slot);
    }

    void fillRoom(Vec2 corner) {
        add(Ground, corner);
        for (int cell = 0; cell < bodiesInRoom - 1 && !isFull(); ++cell) {
            const int row = cell / columnsInRoom;
            const Vec2 middle = corner + cellSize * Vec2{cell % columnsInRoom + 0.5f, row + 1.0f};
            const Vec2 at = middle + random_.point(0.3f);
            const Layer layer = drawLayer();
            add(layer, at);
            if (layer == Ragdoll && !isFull())
                addLimb(at);
        }
    }

    Layer drawLayer() {
        int layer = 0;
        for (int left = random_.below(100); left >= roles[layer].percent; ++layer)
            left -= roles[layer].percent;
        return static_cast<Layer>(layer);
    }

    void addLimb(Vec2 trunk) {
        const std::uint32_t slot = scene_.bodies.size();
        add(Ragdoll, trunk + Vec2{0, 0.5f});
        scene_.bodies.modify(slot).fixtures[0].def.filter.groupIndex =
            scene_.bodies[slot - 1].fixtures[0].def.filter.groupIndex;
        scene_.joints.put(
            scene_.joints.size(),
            std::make_shared<Joint>(Joint{.name = fmt::format("hip-{}", slot),
                                          .bodyA = BodyRef{slot - 1},
                                          .bodyB = BodyRef{slot},
                                          .def = {.anchorA = {0, 0.25f}, .anchorB = {0, -0.25f}},
                                          .settings = RevoluteJoint{}}));
    }

    void add(Layer layer, Vec2 position) {
        auto body = std::make_shared<Body>();
        body->name = nameFor(layer);
        body->def = {.type = roles[layer].type, .position = position};
        body->def.fixedRotation = layer == Player || layer == Enemy;
        body->def.bullet = layer == Shot;
        if (layer == Shot || layer == Debris || layer == Lift)
            body->def.linearVelocity = random_.point(layer == Shot ? 30 : layer == Lift ? 0.5f : 3);
        if (layer == Crate || layer == Debris)
            body->def.angle = random_.angle();
        body->fixtures.push_back(fixtureFor(layer));
        if (layer == Enemy && scene_.bodies.size() > 1) {
            body->fixtures.push_back(fixtureFor(Sight));
            body->fixtures.back().name = "sight";
        }
        scene_.bodies.put(scene_.bodies.size(), std::move(body));
    }

    Fixture fixtureFor(Layer layer) {
        Fixture fixture{.shape = shapeFor(layer)};
        fixture.def.friction = 0.1f * (1 + random_.below(8));
        fixture.def.sensor = layer == Coin || layer == Trigger || layer == Sight;
        fixture.def.filter = filterFor(layer);
        return fixture;
    }

    Filter filterFor(Layer layer) {
        Filter filter{bitAt(layer), roles[layer].mask,
                      layer == Ragdoll ? -1 - random_.below(2) : 0};
        if (layer == Crate && random_.chance(mistakeChance))
            filter.maskBits ^= bitAt(Enemy);
        if (level_ == Level::ManyFilters) {
            filter.categoryBits |= furtherBits(4);
            filter.maskBits |= furtherBits(2 + random_.below(4));
            filter.groupIndex *= static_cast<int>(scene_.bodies.size());
        }
        return filter;
    }

    /// Bits above the named ones, each set once in 2^`rarity` times.
    std::uint64_t furtherBits(int rarity) {
        std::uint64_t bits = allBits << roles.size();
        for (int i = 0; i < rarity; ++i)
            bits &= random_.bits();
        return bits;
    }

    Shape shapeFor(Layer layer) {
        const float size = random_.between(0.25f, 0.45f);
        switch (layer) {
        case Ground:
            return floor();
        case Platform:
        case Lift:
            return Box{2 * size, 0.15f};
        case Crate:
        case Trigger:
            return Box{size, size};
        case Coin:
            return Circle{0.25f};
        case Shot:
            return Circle{0.1f};
        case Sight:
            return Circle{4 * size};
        case Debris:
            return shard(size);
        default:
            return Capsule{{0, -0.5f * size}, {0, 0.5f * size}, 0.5f * size};
        }
    }

    Chain floor() {
        Chain chain;
        for (int i = 0; i <= columnsInRoom; ++i)
            chain.points.push_back(
                {cellSize * i, i % columnsInRoom == 0 ? 0 : random_.between(0, 0.4f)});
        return chain;
    }

    Polygon shard(float radius) {
        Polygon polygon;
        const int corners = 3 + random_.below(3);
        for (int i = 0; i < corners; ++i) {
            const float angle = 2 * support::pi * (i + random_.between(0, 0.4f)) / corners;
            polygon.points.push_back(radius * Vec2{std::cos(angle), std::sin(angle)});
        }
        return polygon;
    }

    Level level_;
    int bodies_;
    support::Random random_;
    Scene scene_;
};

} // namespace

Scene makeLevel(Level level, int bodies, std::uint64_t seed) {
    Designer designer(level, bodies, seed);
    return level == Level::Game || level == Level::ManyFilters ? designer.rooms() : designer.heap();
}

} // namespace sieve::testbed::timing
