// Reads and writes bodies and joints.
#include "document/part_json.h"

#include "document/field_json.h"
#include "document/selector.h"
#include "document/text.h"
#include "document/validate.h"

#include <fmt/core.h>

#include <limits>

namespace sieve::testbed {
namespace {

constexpr std::size_t gearType = JointSettings(GearJoint{}).index();
constexpr std::array<std::string_view, 2> gearKeys = {"jointA", "jointB"};

std::string readName(Json object) {
    const std::optional<Json> name = object.find("name");
    return name ? std::string(name->string()) : std::string();
}

Shape readShape(Json object) {
    Shape shape = defaultShape(readWord(requireEarly(object, "type"), shapeTypes()));
    static const Layers noLayers;
    readFields(object, fieldsOf(shape), noLayers, keys::shape);
    return shape;
}

/// Reads over what `fixture` holds, as an override does.
void readFixtureKeys(Json object, Fixture& fixture, const Layers& layers, Keys otherKeys) {
    readFields(object, fieldsOf(fixture), layers, otherKeys);
    const auto check = [&] { checkShape(fixture.shape, fixture.def.density); };
    if (const std::optional<Json> shape = object.find("shape")) {
        fixture.shape = readShape(*shape);
        shape->find("points").value_or(*shape).blame(check);
    } else if (const std::optional<Json> density = object.find("density")) {
        density->blame(check);
    }
    if (fixture.oneWay)
        object.find("oneWay").value_or(object).blame([&] { checkOneWay(fixture); });
    fixture.line = object.line();
}

Fixture readFixture(Json object, const Layers& layers) {
    Fixture fixture{.name = readName(object)};
    readFixtureKeys(object, fixture, layers, keys::fixture);
    return fixture;
}

void readOverride(Json object, Body& body, const Layers& layers) {
    const Json number = requireEarly(object, "copy");
    const double last = std::min<double>(copyCount(body) - 1, std::numeric_limits<int>::max());
    const auto copy = static_cast<std::uint32_t>(readInteger(number, {0, last}));
    if (body.overrides.contains(copy))
        number.fail(fmt::format("copy {} already has an override", copy));

    Parts parts{regularDef(body, copy), body.fixtures};
    readFields(object, fieldsOf(parts.def), layers, keys::override);
    if (const std::optional<Json> list = object.find("fixtures")) {
        if (list->items().size > parts.fixtures.size())
            list->fail(
                fmt::format("the template has only {}", counted(body.fixtures.size(), "fixture")));
        auto fixture = parts.fixtures.begin();
        for (const Json item : list->items())
            readFixtureKeys(item, *fixture++, layers, keys::fixtureOverride);
    }
    const std::optional<Json> removed = object.find("removed");
    if (removed && removed->boolean())
        body.overrides[copy] = nullptr;
    else
        setOverride(body, copy, std::move(parts));
}

std::string writeShape(const Shape& shape) {
    JsonObject object;
    object.addString("type", shapeTypes()[shape.index()]);
    writeFields(object, viewFields(shape), viewFields(defaultShape(shape.index())), {});
    return object.text();
}

/// With a `base`, as an override of it.
std::string writeFixture(const Fixture& fixture, const Fixture* base, const Layers& layers) {
    static const Fixture fresh;
    JsonObject object;
    if (!base && !fixture.name.empty())
        object.addString("name", fixture.name);
    if (!base || !sameShape(fixture.shape, base->shape))
        object.add("shape", writeShape(fixture.shape));
    writeFields(object, viewFields(fixture), viewFields(base ? *base : fresh), layers);
    return object.text();
}

std::string writeOverride(const Body& body, std::uint32_t copy, const Parts* parts,
                          const Layers& layers) {
    JsonObject object;
    object.addInteger("copy", copy);
    if (!parts)
        return object.add("removed", "true").text();
    writeFields(object, viewFields(parts->def), viewFields(regularDef(body, copy)), layers);
    std::vector<std::string> fixtures;
    fixtures.reserve(parts->fixtures.size());
    for (std::size_t i = 0; i < parts->fixtures.size(); ++i)
        fixtures.push_back(writeFixture(parts->fixtures[i], &body.fixtures[i], layers));
    while (!fixtures.empty() && fixtures.back() == "{}")
        fixtures.pop_back();
    if (!fixtures.empty())
        object.add("fixtures", jsonList(fixtures));
    return object.text();
}

std::optional<BodyRef> readLinkedBody(Json object, std::string_view key, const Scene& scene) {
    const std::optional<Json> name = object.find(key);
    if (!name)
        return std::nullopt;
    return name->blame([&] { return requireBody(scene, name->string()); });
}

} // namespace

Fields bodyFields(Body& body) {
    Fields fields = fieldsOf(body.def);
    const Fields more = templateFieldsOf(body);
    fields.reserve(fields.size() + more.size() + 1);
    fields.insert(fields.end(), more.begin(), more.end());
    fields.push_back(originFieldOf(body));
    return fields;
}

Body readBody(Json object, const Layers& layers) {
    Body body;
    body.name = readName(object);
    body.line = object.line();
    readFields(object, bodyFields(body), layers, keys::body);
    if (const std::optional<Json> list = object.find("fixtures")) {
        body.fixtures.reserve(list->items().size);
        for (const Json item : list->items())
            body.fixtures.push_back(readFixture(item, layers));
    }
    if (body.isTemplate() || body.scatter)
        object.require(body.grid      ? "grid"
                       : body.emitter ? "emitter"
                                      : "scatter")
            .blame([&] { checkTemplate(body); });
    if (const std::optional<Json> list = object.find("overrides")) {
        if (!body.isTemplate() && list->items().size > 0)
            list->fail("overrides need a grid or an emitter");
        list->blame([&] { Census().add(body, list->items().size); });
        for (const Json item : list->items())
            readOverride(item, body, layers);
    }
    return body;
}

std::string writeBody(const Body& body, const Layers& layers, std::size_t indent) {
    static Body fresh;
    static const Fields defaults = bodyFields(fresh);
    JsonObject object;
    object.addString("name", body.name);
    writeFields(object, bodyFields(const_cast<Body&>(body)), defaults, layers);

    std::vector<std::string> lines;
    lines.reserve(body.fixtures.size());
    for (const Fixture& fixture : body.fixtures)
        lines.push_back(writeFixture(fixture, nullptr, layers));
    if (!lines.empty())
        object.add("fixtures", jsonLines(lines, indent + 2));

    lines.clear();
    for (const auto& [copy, parts] : body.overrides)
        lines.push_back(writeOverride(body, copy, parts.get(), layers));
    if (!lines.empty())
        object.add("overrides", jsonLines(lines, indent + 2));
    return object.text();
}

bool isGear(Json joint) { return readWord(requireEarly(joint, "type"), jointTypes()) == gearType; }

Joint readJoint(Json object, const Scene& scene) {
    const std::size_t type = readWord(requireEarly(object, "type"), jointTypes());
    Joint joint{.name = readName(object), .line = object.line()};
    const auto readSettings = [&] {
        joint.settings = defaultSettings(type, scene, joint);
        readFields(object, fieldsOf(joint), {}, type == gearType ? Keys(keys::gear) : keys::joint);
    };
    readSettings();
    if (type == gearType) {
        for (std::size_t side = 0; side < gearKeys.size(); ++side) {
            const Json name = object.require(gearKeys[side]);
            joint.geared[side] = name.blame([&] { return requireJoint(scene, name.string()); });
        }
    } else {
        joint.bodyA = readLinkedBody(object, "bodyA", scene);
        joint.bodyB = readLinkedBody(object, "bodyB", scene);
        // Again, since defaults such as a rod's length depend on the bodies and the anchors.
        readSettings();
    }
    object.blame([&] {
        checkFields(fieldsOf(joint));
        checkJointLinks(scene, joint);
    });
    return joint;
}

std::string writeJoint(const Joint& joint, const Scene& scene) {
    const std::size_t type = joint.settings.index();
    JsonObject object;
    object.addString("type", jointTypes()[type]).addString("name", joint.name);
    if (type == gearType) {
        for (std::size_t side = 0; side < gearKeys.size(); ++side)
            object.addString(gearKeys[side], scene.joints[joint.geared[side]].name);
    } else {
        if (joint.bodyA)
            object.addString("bodyA", nameOf(scene, *joint.bodyA));
        object.addString("bodyB", nameOf(scene, *joint.bodyB));
    }
    const Joint fresh{.settings = defaultSettings(type, scene, joint)};
    writeFields(object, viewFields(joint), viewFields(fresh), {});
    return object.text();
}

} // namespace sieve::testbed
