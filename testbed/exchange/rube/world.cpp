// Reads a R.U.B.E. export, which is b2dJson: the world, its bodies and their fixtures.
#include "document/text.h"
#include "document/validate.h"
#include "exchange/importers.h"
#include "exchange/rube/values.h"

#include <fmt/core.h>

#include <cstring>
#include <limits>

namespace sieve::testbed::rube {
namespace {

constexpr std::int64_t lowestInt = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t highestInt = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t sixteenBits = 0xFFFF;
constexpr std::int64_t thirtyTwoBits = 0xFFFFFFFF;

/// A body with a fixed rotation states mass × centre², which rounding leaves this far off.
constexpr float inertiaRounding = 1e-6f;

std::vector<Vec2> readVertices(Json shape) {
    const Json vertices = shape.require("vertices");
    const std::vector<Json> xs = list(vertices, "x");
    const std::vector<Json> ys = list(vertices, "y");
    if (xs.size() != ys.size())
        vertices.fail(
            fmt::format("x has {} but y has {}", counted(xs.size(), "number"), ys.size()));
    std::vector<Vec2> points(xs.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = {toFloat(xs[i]), toFloat(ys[i])};
    return points;
}

/// Chains of that time are solid from both sides, and a loop repeats its first vertex.
Shape chainThrough(std::vector<Vec2> points, bool loop) {
    if (points.size() > 3 && points.front() == points.back()) {
        points.pop_back();
        loop = true;
    }
    if (points.size() == 2)
        return Segment{points[0], points[1]};
    return Chain{std::move(points), loop};
}

std::optional<Shape> readShape(Json fixture) {
    if (const std::optional<Json> circle = member(fixture, "circle"))
        return Circle{number(*circle, "radius"), vector(*circle, "center")};
    if (const std::optional<Json> edge = member(fixture, "edge"))
        return Segment{vector(*edge, "vertex1"), vector(*edge, "vertex2")};
    if (const std::optional<Json> loop = member(fixture, "loop"))
        return chainThrough(readVertices(*loop), true);
    if (const std::optional<Json> chain = member(fixture, "chain"))
        return chainThrough(readVertices(*chain), false);
    const std::optional<Json> polygon = member(fixture, "polygon");
    if (!polygon)
        return std::nullopt;
    std::vector<Vec2> points = readVertices(*polygon);
    return points.size() == 2 ? Shape(Segment{points[0], points[1]}) : Polygon{std::move(points)};
}

/// Writers in Java give bits as signed numbers.
Filter readFilter(Json fixture) {
    const std::int64_t category =
        integer(fixture, "filter-categoryBits", lowestInt, thirtyTwoBits, 1);
    const std::int64_t mask = integer(fixture, "filter-maskBits", lowestInt, thirtyTwoBits, -1);
    const bool isShort = category < 0 && category >= std::numeric_limits<std::int16_t>::min();
    return {
        static_cast<std::uint64_t>(category & (isShort ? sixteenBits : thirtyTwoBits)),
        mask == sixteenBits || mask == thirtyTwoBits ? allBits : static_cast<std::uint64_t>(mask),
        static_cast<std::int32_t>(integer(fixture, "filter-groupIndex", lowestInt, highestInt))};
}

void readFixture(Json object, Body& body, Losses& losses) {
    noteCustomProperties(object, losses);
    const std::optional<Shape> shape = readShape(object);
    const std::string fault = shape ? faultInShape(*shape, 0) : "it has no shape";
    if (!fault.empty()) {
        losses.add("Fixtures whose shape cannot be used are left out",
                   fmt::format("line {} in {} ({})", object.line(), quote(body.name), fault));
        return;
    }
    body.fixtures.push_back({.name = text(object, "name"),
                             .shape = *shape,
                             .def = {.density = number(object, "density"),
                                     .friction = number(object, "friction"),
                                     .restitution = number(object, "restitution"),
                                     .sensor = flag(object, "sensor"),
                                     .filter = readFilter(object)},
                             .line = object.line()});
    object.blame([&] {
        checkFields(viewFields(body.fixtures.back()));
        checkShape(*shape, body.fixtures.back().def.density);
    });
}

/// The file's inertia is about the body's origin, and ours about its centre of mass.
std::optional<MassData> readMass(Json body) {
    const float mass = number(body, "massData-mass");
    if (mass <= 0)
        return std::nullopt;
    const Vec2 center = vector(body, "massData-center");
    const float aboutOrigin = number(body, "massData-I");
    const float inertia = aboutOrigin - mass * dot(center, center);
    return MassData{mass, center, inertia > inertiaRounding * aboutOrigin ? inertia : 0};
}

Body readBody(Json object, std::size_t index, Losses& losses) {
    Body body;
    body.name = text(object, "name");
    if (body.name.empty())
        body.name = fmt::format("body{}", index);
    body.line = object.line();
    const auto type = static_cast<BodyType>(integer(object, "type", 0, 2));
    body.def = {.type = type,
                .position = vector(object, "position"),
                .angle = number(object, "angle"),
                .linearVelocity = vector(object, "linearVelocity"),
                .angularVelocity = number(object, "angularVelocity"),
                .linearDamping = number(object, "linearDamping"),
                .angularDamping = number(object, "angularDamping"),
                .gravityScale = number(object, "gravityScale", 1),
                .bullet = flag(object, "bullet"),
                .fixedRotation = flag(object, "fixedRotation"),
                .allowSleep = flag(object, "allowSleep", true),
                .awake = flag(object, "awake") || type == BodyType::Static,
                .enabled = flag(object, "active", true),
                .massData = readMass(object)};
    object.blame([&] { checkFields(viewFields(body.def)); });
    noteCustomProperties(object, losses);
    for (const Json fixture : list(object, "fixture"))
        readFixture(fixture, body, losses);
    return body;
}

/// The editor calls a plane that the user has not named after its number.
std::vector<Layers::Name> readBitPlanes(Json world) {
    std::vector<Layers::Name> layers;
    const std::optional<Json> planes = member(world, "collisionbitplanes");
    const std::vector<Json> names = planes ? list(*planes, "names") : std::vector<Json>();
    for (int bit = 0; bit < bitCount && bit < std::ssize(names); ++bit)
        if (const std::string_view name = names[bit].string();
            !name.empty() && name != fmt::format("bitplane{}", bit + 1))
            layers.push_back({std::string(name), bit});
    return layers;
}

void readSettings(Json world, WorldSettings& settings, Losses& losses) {
    settings.def.gravity = vector(world, "gravity");
    settings.def.allowSleep = flag(world, "allowSleep");
    settings.def.continuous = flag(world, "continuousPhysics");
    if (const float hertz = number(world, "stepsPerSecond"); hertz != 0)
        settings.hertz = hertz;
    world.blame([&] { checkFields(viewFields(settings)); });
    for (const char* key : {"velocityIterations", "positionIterations", "warmStarting",
                            "subStepping", "autoClearForces"})
        if (member(world, key))
            losses.add("Box2D's solver settings are left out", key);
}

Scene readWorld(Json world) {
    Scene scene;
    Losses losses;
    readSettings(world, scene.world, losses);
    setLayers(scene, readBitPlanes(world));
    const std::vector<Json> objects = list(world, "body");
    world.blame([&] { Census().add(Parts(), objects.size()); }); // Before the slow part.
    std::vector<Body> bodies;
    bodies.reserve(objects.size());
    for (const Json object : objects)
        bodies.push_back(readBody(object, bodies.size(), losses));
    world.blame([&] { setBodies(scene, std::move(bodies)); });
    readJoints(world, scene, losses);
    noteCustomProperties(world, losses);
    if (const std::size_t images = list(world, "image").size())
        losses.add("Images are left out", counted(images, "image"));
    scene.header.importNotes = losses.sentences();
    return scene;
}

} // namespace
} // namespace sieve::testbed::rube

namespace sieve::testbed {

std::optional<Import> importIfRube(const std::filesystem::path& path, std::string_view text) {
    constexpr std::array<std::string_view, 3> marks = {"body", "metaworld", "autoClearForces"};
    // A search spares nearly every scene file a second parse.
    if (std::none_of(marks.begin(), marks.end(), [&](std::string_view key) {
            const std::string quoted = quote(key);
            return ::memmem(text.data(), text.size(), quoted.data(), quoted.size()) != nullptr;
        }))
        return std::nullopt;
    const JsonDocument document(text, path.string());
    const Json root = document.root();
    if (const std::optional<Json> save = root.find("metaworld"))
        throw FileError(path.string(), save->line(), rubeEditorSave);
    if (root.find("version") || root.find("bodies") ||
        std::none_of(marks.begin(), marks.end(),
                     [&](auto key) { return root.find(key).has_value(); }))
        return std::nullopt;
    Import result{rube::readWorld(root), {path}};
    result.scene.header.name = path.stem().string();
    return result;
}

} // namespace sieve::testbed
