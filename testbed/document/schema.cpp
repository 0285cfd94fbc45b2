// Makes the schema from the tables that the loader reads by: the fields, and keys.h.
#include "document/schema.h"

#include "document/field_json.h"
#include "document/lint_codes.h"
#include "document/overloaded.h"
#include "document/part_json.h"
#include "document/play_json.h"
#include "document/scene_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace sieve::testbed {
namespace {

using Schema = nlohmann::ordered_json;
using Words = std::span<const std::string_view>;

/// The definitions that no table describes.
constexpr std::string_view plainDefinitions = R"({
"text": {"type": "string"},
"flag": {"type": "boolean"},
"true": {"const": true},
"index": {"type": "integer", "minimum": 0, "maximum": 2147483647},
"step": {"type": "integer", "minimum": 1, "maximum": 2147483647},
"groupIndex": {"type": "integer", "minimum": -2147483648, "maximum": 2147483647},
"bits": {"type": ["integer", "string", "array"],
         "minimum": -9223372036854775808, "maximum": 18446744073709551615,
         "pattern": "\\S", "items": {"type": "string"}, "examples": ["all", "none", "0x0001", []]},
"selector": {"type": "string", "minLength": 1},
"selectors": {"type": ["string", "array"], "minLength": 1, "minItems": 1,
              "items": {"$ref": "#/definitions/selector"}},
"keyNames": {"anyOf": [{"$ref": "#/definitions/keyName"},
                       {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/keyName"}}]},
"layers": {"type": "object", "propertyNames": {"minLength": 1},
           "additionalProperties": {"type": "integer", "minimum": 0, "maximum": 63}},
"colors": {"type": "object",
           "additionalProperties": {"type": "string", "pattern": "^\\s*#[0-9A-Fa-f]{6}\\s*$"}}
})";

Schema reference(std::string_view name) {
    return {{"$ref", fmt::format("#/definitions/{}", name)}};
}

Schema listOf(Schema item) { return {{"type", "array"}, {"items", std::move(item)}}; }

Schema twoOf(Schema item) {
    return {{"type", "array"}, {"items", std::move(item)}, {"minItems", 2}, {"maxItems", 2}};
}

Schema orNull(Schema schema) {
    schema["type"] = Schema::array({schema["type"], "null"});
    return schema;
}

/// A schema's patterns have no flag for ignoring case.
std::string patternFor(Words words) {
    std::string choices;
    for (const std::string_view word : words) {
        choices += choices.empty() ? "" : "|";
        for (const char c : word)
            choices += c == '-' ? "-" : fmt::format("[{}{:c}]", c, c - 'a' + 'A');
    }
    return fmt::format(R"(^\s*({})\s*$)", choices);
}

/// The list is what an editor offers, and the pattern what it accepts.
Schema oneOf(Words words) {
    return {{"type", "string"},
            {"anyOf", Schema::array({{{"enum", std::vector(words.begin(), words.end())}},
                                     {{"pattern", patternFor(words)}}})}};
}

Schema object(const Fields& fields, Keys others = {});

Schema valueOf(const Field& field) {
    const auto [lowest, highest] = field.range;
    const Schema number = {{"type", "number"},
                           {"minimum", Schema::parse(jsonNumber(static_cast<float>(lowest)))},
                           {"maximum", Schema::parse(jsonNumber(static_cast<float>(highest)))}};
    const Schema integer = {{"type", "integer"},
                            {"minimum", static_cast<std::int64_t>(lowest)},
                            {"maximum", static_cast<std::int64_t>(highest)}};
    return std::visit(
        Overloaded{[](bool*) { return Schema{{"type", "boolean"}}; },
                   [&](int*) { return Schema(integer); }, [&](float*) { return Schema(number); },
                   [](std::uint64_t*) { return Schema{{"allOf", {reference("bits")}}}; },
                   [](std::string*) { return Schema{{"type", "string"}}; },
                   [&](NumberPair) { return twoOf(number); },
                   [&](TwoPoints) { return twoOf(twoOf(number)); },
                   [&](std::vector<Vec2>*) { return listOf(twoOf(number)); },
                   [](Choice choice) { return oneOf(choice.words); },
                   [&](std::optional<float>*) { return orNull(number); },
                   [&]<class Pair>(std::optional<Pair>*) { return orNull(twoOf(number)); },
                   [](Group group) { return orNull(object(group.defaults())); }},
        field.value);
}

Schema valueOf(const OtherKey& other) {
    const std::string_view holds = other.holds;
    // Whatever stands beside a "$ref" is ignored.
    return holds.ends_with("[]") ? listOf(reference(holds.substr(0, holds.size() - 2)))
                                 : Schema{{"allOf", {reference(holds)}}};
}

/// `fields` hold their defaults.
Schema object(const Fields& fields, Keys others) {
    Schema schema = {{"type", "object"}, {"additionalProperties", false}};
    const auto add = [&](const auto& known, std::string_view fallback) {
        Schema& property = schema["properties"][std::string(known.key)];
        property["description"] = known.help;
        if (!known.required && !fallback.empty())
            property["default"] = Schema::parse(fallback);
        property.update(valueOf(known));
        if (known.required)
            schema["required"].push_back(known.key);
    };
    for (const OtherKey& other : others)
        add(other, other.fallback);
    for (const Field& field : fields)
        add(field, jsonValue(field, {}));
    return schema;
}

template <class T> Schema objectOf(Keys others = {}) {
    T fresh{};
    return object(fieldsOf(fresh), others);
}

/// An object in which a field that is left out stays as it was, and so has no default.
template <class T> Schema changeOf(Keys others = {}) {
    T fresh{};
    Schema schema = objectOf<T>(others);
    for (const Field& field : fieldsOf(fresh))
        schema["properties"][std::string(field.key)].erase("default");
    return schema;
}

/// An object whose other keys depend on its "type".
Schema typed(Words types, const OtherKey& type, const std::function<Schema(std::size_t)>& variant) {
    Schema schema = object({}, {&type, 1});
    schema.erase("additionalProperties");
    for (std::size_t i = 0; i < types.size(); ++i) {
        Schema test = {{"required", {type.key}}};
        test["properties"]["type"]["pattern"] = patternFor(types.subspan(i, 1));
        schema["allOf"].push_back({{"if", test}, {"then", variant(i)}});
    }
    return schema;
}

Schema shapeOfType(std::size_t type) { return object(viewFields(defaultShape(type)), keys::shape); }

/// What follows from where the bodies are has no default to state. Moving one shows which it is.
Schema jointOfType(std::size_t type) {
    Scene scene;
    Body body;
    body.def = {.position = {1, 2}, .angle = 1};
    scene.bodies.put(0, std::make_shared<Body>(body));
    Joint fresh{.settings = defaultSettings(type, scene, {})};
    Joint moved{.settings = defaultSettings(type, scene, {.bodyB = BodyRef{0}})};
    const Fields fields = fieldsOf(fresh);
    Schema schema = object(fields, fresh.isGear() ? Keys(keys::gear) : keys::joint);
    for (std::size_t i = 0; i < fields.size(); ++i)
        if (!sameValue(fields[i], fieldsOf(moved)[i]))
            schema["properties"][std::string(fields[i].key)].erase("default");
    return schema;
}

Schema entryWith(const OtherKey& action) {
    const std::array others = {keys::step, action, keys::becomes(action)};
    const Keys plain = Keys(others).first(2);
    if (action.key == "drag")
        return objectOf<Drag>(plain);
    if (action.key == "teleport")
        return objectOf<Teleport>(plain);
    if (action.key == "launch")
        return objectOf<Launch>(plain);
    return object({}, action.key == "body" || action.key == "joint" ? others : plain);
}

Schema entry() {
    Schema schema = {{"type", "object"}};
    Schema hasAction;
    for (const OtherKey& action : keys::actions) {
        const Schema test = {{"required", {action.key}}};
        schema["allOf"].push_back({{"if", test}, {"then", entryWith(action)}});
        hasAction["anyOf"].push_back(test);
    }
    schema["allOf"].push_back(
        {{"if", {{"not", hasAction}}}, {"then", object({}, keys::filterEntry)}});
    // So that an editor offers the actions in an entry that has none yet.
    for (const OtherKey& action : keys::actions)
        schema["properties"][std::string(action.key)]["description"] = action.help;
    return schema;
}

Schema definitions() {
    Body body;
    Schema all = {{"world", objectOf<WorldSettings>()},
                  {"worldChange", changeOf<WorldSettings>()},
                  {"view", objectOf<View>()},
                  {"body", object(bodyFields(body), keys::body)},
                  {"fixture", objectOf<Fixture>(keys::fixture)},
                  {"shape", typed(shapeTypes(), keys::shape[0], shapeOfType)},
                  {"override", changeOf<BodyDef>(keys::override)},
                  {"fixtureOverride", changeOf<Fixture>(keys::fixtureOverride)},
                  {"joint", typed(jointTypes(), keys::joint[0], jointOfType)},
                  {"entry", entry()},
                  {"expectation", object({}, keys::expectation)},
                  {"silence", object({}, keys::silence)},
                  {"play", object({}, keys::play)},
                  {"keyBinding", objectOf<KeyBinding>(keys::keyBinding)},
                  {"touchRule", objectOf<TouchRule>(keys::pair)},
                  {"counter", objectOf<Counter>()},
                  {"ray", objectOf<WatchedRay>(keys::ray)},
                  {"label", objectOf<SceneLabel>()},
                  {"version", {{"const", sceneFormatVersion}}},
                  {"shapeType", oneOf(shapeTypes())},
                  {"jointType", oneOf(jointTypes())},
                  {"verdict", oneOf(verdictWords())},
                  {"lintCode", oneOf(lintCodes)},
                  {"keyName", oneOf(keyNames())}};
    all.update(Schema::parse(plainDefinitions));
    return all;
}

} // namespace

std::string sceneSchema() {
    Schema schema = {
        {"$schema", "http://json-schema.org/draft-07/schema#"},
        {"$comment", "Written by `sieve2d schema`; change the program, not this file."},
        {"title", "Sieve2D scene"},
        {"allowComments", true}};
    schema.update(objectOf<Header>(keys::scene));
    schema["definitions"] = definitions();
    return schema.dump(1, '\t') + '\n';
}

} // namespace sieve::testbed
