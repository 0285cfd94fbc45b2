// What makes a scene valid.
#include "document/validate.h"

#include "document/error.h"
#include "document/selector.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

/// The most mass, and the most inertia, that the engine takes in one fixture.
constexpr float heaviest = 1e24f;

void require(bool condition, std::string_view cause) {
    if (!condition)
        throw InputError(std::string(cause));
}

bool isDirection(Vec2 direction) { return length(direction) >= minimumEdgeLength; }

void checkParts(const Parts& parts) {
    checkFields(viewFields(parts.def));
    for (const Fixture& fixture : parts.fixtures) {
        checkFields(viewFields(fixture));
        checkFields(viewFields(fixture.shape));
        checkShape(fixture.shape, fixture.def.density);
        checkOneWay(fixture);
    }
}

void checkGear(const Scene& scene, const Joint& gear) {
    require(gear.geared[0] != gear.geared[1], "a gear needs two different joints");
    for (const std::uint32_t slot : gear.geared) {
        const Joint* joint = scene.joints.find(slot);
        require(joint && canBeGeared(*joint), "a gear can join only revolute and prismatic joints");
    }
    const auto [a, b] = bodiesOf(scene, gear);
    require(a != b, "a gear's two joints must each have a bodyB of their own");
}

} // namespace

void checkShape(const Shape& shape, float density) {
    const auto* chain = std::get_if<Chain>(&shape);
    if (chain && chain->points.size() > maximumChainPoints)
        throw InputError(fmt::format("a chain has at most {} points", maximumChainPoints));
    try {
        const MassData mass = massOf(shape, density);
        require(std::max(mass.mass, mass.inertia) <= heaviest,
                "the fixture is too heavy: lower its density or size");
    } catch (const Error& error) {
        throw InputError(error.what());
    }
}

void checkOneWay(const Fixture& fixture) {
    require(!fixture.oneWay || isDirection(*fixture.oneWay),
            "oneWay needs a direction, not [0, 0]");
}

void checkTemplate(const Body& body) {
    if (!body.isTemplate()) {
        require(!body.scatter, "scatter needs a grid or an emitter");
        require(body.overrides.empty(), "overrides need a grid or an emitter");
        return;
    }
    require(!body.grid || !body.emitter, "a body has a grid or an emitter, not both");
    if (body.fixtures.size() > maximumTemplateFixtures)
        throw InputError(
            fmt::format("a repeated body has at most {} fixtures", maximumTemplateFixtures));
    Census().add(body);
    Vec2 reach = body.scatter ? body.scatter->position : Vec2{};
    if (const std::optional<Grid>& grid = body.grid)
        reach = reach + Vec2{std::abs(grid->spacing.x) * static_cast<float>(grid->columns - 1),
                             std::abs(grid->spacing.y) * static_cast<float>(grid->rows - 1)};
    require(std::abs(body.def.position.x) + reach.x <= maximumCoordinate &&
                std::abs(body.def.position.y) + reach.y <= maximumCoordinate,
            "its copies reach more than 1000000 m from the origin");
    for (const auto& [copy, parts] : body.overrides)
        require(copy < copyCount(body) &&
                    (!parts || parts->fixtures.size() == body.fixtures.size()),
                "an override does not fit its template");
}

void checkJointLinks(const Scene& scene, const Joint& joint) {
    if (joint.isGear()) {
        checkGear(scene, joint);
        return;
    }
    require(joint.bodyB.has_value(), "a joint needs a bodyB");
    require(joint.bodyA != joint.bodyB, "a joint needs two different bodies");
    require(isAttached(scene, joint), "a joint can hold only a plain body or one copy in a grid");
    const auto* slider = std::get_if<PrismaticJoint>(&joint.settings);
    const auto* wheel = std::get_if<WheelJoint>(&joint.settings);
    require((!slider || isDirection(slider->axis)) && (!wheel || isDirection(wheel->axis)),
            "axis needs a direction, not [0, 0]");
}

void checkLayerName(const Layers& layers, std::size_t index) {
    const Layers::Name& layer = layers.names[index];
    if (index >= maximumLayerNames)
        throw InputError(fmt::format("a scene has at most {} layer names", maximumLayerNames));
    require(!layer.name.empty(), "a layer's name cannot be empty");
    require(layer.bit >= 0 && layer.bit < bitCount, "a layer is a bit number from 0 to 63");
    for (std::size_t i = 0; i < index; ++i)
        if (layers.names[i].name == layer.name)
            throw InputError(fmt::format("there is already a layer called {}", quote(layer.name)));
}

std::uint64_t pointsOf(const Parts& parts) {
    std::uint64_t points = 0;
    for (const Fixture& fixture : parts.fixtures) {
        if (const auto* polygon = std::get_if<Polygon>(&fixture.shape))
            points += polygon->points.size();
        else if (const auto* chain = std::get_if<Chain>(&fixture.shape))
            points += chain->points.size();
    }
    return points;
}

/// An emitter's overrides take room whether or not their copies are in the world.
std::uint64_t Census::copiesOf(const Body& body) {
    return std::max<std::uint64_t>(populationOf(body), body.overrides.size());
}

void Census::add(const Parts& parts, std::uint64_t copies) {
    const auto count = [&](std::uint64_t& total, std::uint64_t each, std::uint64_t most,
                           std::string_view things) {
        total += copies * each;
        if (total > most)
            throw InputError(
                fmt::format("too many: a scene has at most {} {}, copies included", most, things));
    };
    count(bodies_, 1, maximumBodies, "bodies");
    count(fixtures_, parts.fixtures.size(), maximumFixtures, "fixtures");
    count(points_, pointsOf(parts), maximumPoints, "points in polygons and chains");
}

void Census::remove(const Body& body) {
    bodies_ -= copiesOf(body);
    fixtures_ -= copiesOf(body) * body.fixtures.size();
    points_ -= copiesOf(body) * pointsOf(body);
}

void checkNameIsNoCopy(const Scene& scene, const Body& body) {
    if (findCopy(scene, body.name))
        throw InputError(fmt::format("{} is the name of a copy of another body", quote(body.name)));
}

bool canBeGeared(const Joint& joint) {
    return std::holds_alternative<RevoluteJoint>(joint.settings) ||
           std::holds_alternative<PrismaticJoint>(joint.settings);
}

bool isAttached(const Scene& scene, const Joint& joint) {
    const auto holdable = [&](const std::optional<BodyRef>& ref) {
        if (!ref)
            return true;
        const Body* body = scene.bodies.find(ref->slot);
        return body && !body->emitter && body->isTemplate() == (ref->copy != everyCopy) &&
               findParts(*body, ref->copy);
    };
    const auto holds = [&](const Joint* held) {
        return held && held->bodyB && holdable(held->bodyA) && holdable(held->bodyB);
    };
    if (!joint.isGear())
        return holds(&joint);
    return holds(scene.joints.find(joint.geared[0])) && holds(scene.joints.find(joint.geared[1]));
}

void checkFields(const Fields& fields) {
    for (const Field& field : fields)
        if (const std::string fault = faultIn(field); !fault.empty())
            throw InputError(fmt::format("{}: {}", field.key, fault));
}

void checkBody(const Body& body) {
    require(!body.name.empty(), "a body's name cannot be empty");
    checkParts(body);
    checkFields(templateFieldsOf(const_cast<Body&>(body)));
    checkTemplate(body);
    for (const auto& [copy, parts] : body.overrides)
        if (parts)
            checkParts(*parts);
}

void checkJointFields(const Joint& joint) {
    require(!joint.name.empty(), "a joint's name cannot be empty");
    checkFields(viewFields(joint));
}

void checkHeader(const Header& header) {
    checkFields(viewFields(header));
    checkFields(viewFields(header.view));
    for (std::size_t i = 0; i < header.layers.names.size(); ++i)
        checkLayerName(header.layers, i);
}

} // namespace sieve::testbed
