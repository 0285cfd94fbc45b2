// The JSON Schema: against the loader, and through an independent validator.
#include "document/schema.h"

#include "document/files.h"
#include "document/helpers/helpers.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const std::string schemaFile = SIEVE_SOURCE_DIR "/schema/scene.schema.json";

/// Follows a schema through a scene, and strikes off each key of each object as it is used.
class UnusedKeys {
public:
    UnusedKeys(const json& schema, const json& scene) : root_(schema) {
        list(schema, json::json_pointer());
        visit(schema, scene);
    }

    std::map<const json*, std::string> unused;

private:
    void list(const json& schema, const json::json_pointer& path) {
        if (!schema.is_structured())
            return;
        if (schema.contains("additionalProperties") && schema.contains("properties"))
            for (const auto& [key, property] : schema["properties"].items())
                unused[&property] = (path / key).to_string();
        for (const auto& [key, inner] : schema.items())
            list(inner, path / key);
    }

    /// Knows only the two kinds of condition that this schema has.
    static bool holds(const json& condition, const json& value) {
        if (condition.contains("not"))
            return value.contains("fixture");
        const std::string key = condition["required"][0];
        return value.contains(key) &&
               (!condition.contains("properties") ||
                std::regex_search(value[key].get<std::string>(),
                                  std::regex(condition["properties"][key].value("pattern", ""))));
    }

    void visit(const json& schema, const json& value) {
        if (schema.contains("$ref"))
            visit(root_[json::json_pointer(schema.value("$ref", "").substr(1))], value);
        if (schema.contains("if") && holds(schema["if"], value))
            visit(schema["then"], value);
        if (schema.contains("allOf"))
            for (const json& part : schema["allOf"])
                visit(part, value);
        if (schema.contains("items") && value.is_array())
            for (const json& item : value)
                visit(schema["items"], item);
        if (schema.contains("properties"))
            for (const auto& [key, property] : schema["properties"].items())
                if (value.contains(key)) {
                    unused.erase(&property);
                    visit(property, value[key]);
                }
    }

    const json& root_;
};

/// Which of these scenes python3-jsonschema accepts. It checks the schema itself first.
std::vector<bool> validate(const std::vector<std::string>& scenes) {
    const TempFolder folder;
    std::string command = "/usr/bin/python3 -m jsonschema --output pretty '" + schemaFile + "'";
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        folder.write(std::to_string(i), json::parse(scenes[i], nullptr, true, true).dump());
        command += " -i " + std::to_string(i);
    }
    const TempFolder::Outcome outcome = folder.run(command);
    std::vector<bool> accepted(scenes.size());
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        const std::string name = "]===(" + std::to_string(i) + ")";
        accepted[i] = mentions(outcome.output, "[SUCCESS" + name);
        EXPECT_TRUE(accepted[i] || mentions(outcome.errors, "[ValidationError" + name))
            << outcome.errors;
    }
    return accepted;
}

TEST(Schema, TheShippedFileIsWhatTheLoadersTablesGive) {
    EXPECT_TRUE(readFile(schemaFile) == sceneSchema())
        << "run: build/sieve2d schema > schema/scene.schema.json";
}

TEST(Schema, TheVersion1SceneUsesEveryKeyOfEveryObject) {
    const json schema = json::parse(sceneSchema());
    json scene = json::parse(everyKeyText());
    for (const auto& [property, path] : UnusedKeys(schema, scene).unused)
        ADD_FAILURE() << "every-key.json and version1_test.cpp lack " << path;
    scene["rays"][0].erase("spread");
    EXPECT_EQ(UnusedKeys(schema, scene).unused.size(), 1U);
}

TEST(Schema, EveryKeyHasADescription) {
    const json schema = json::parse(sceneSchema());
    for (const auto& [property, path] : UnusedKeys(schema, json::object()).unused)
        EXPECT_NE(property->value("description", ""), "") << path;
}

TEST(Schema, AcceptsEverySceneOfOursAndAnyLetterCase) {
    std::vector<std::string> scenes = {
        everyKeyText(),
        sceneText("'world': {'rule': 'Own'}, 'bodies': [{'name': 'a', 'type': ' DYNAMIC', "
                  "'fixtures': [{'shape': {'type': 'Circle', 'radius': 1}, 'categoryBits': 4353.0, "
                  "'maskBits': -1}]}], 'joints': [{'type': 'Weld', 'bodyB': 'a'}], 'timeline': "
                  "[{'step': 1, 'keyDown': 'A'}, {'step': 1, 'fixture': 'a', 'maskBits': "
                  "18446744073709551615}], 'silence': [{'code': 'Stray-Bit'}]")};
    for (const char* folder : {"scenes", "lessons/scenes", "docs"})
        for (const auto& entry : fs::directory_iterator(fs::path(SIEVE_SOURCE_DIR) / folder))
            if (entry.path().extension() == ".json")
                scenes.push_back(readFile(entry.path()));
    EXPECT_GT(scenes.size(), 20U);
    const std::vector<bool> accepted = validate(scenes);
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        EXPECT_TRUE(accepted[i]) << scenes[i];
        EXPECT_EQ(errorOf([&] { parseScene(scenes[i], "scene"); }), "no error");
    }
}

TEST(Schema, RefusesTypicalMistakesAsTheLoaderDoes) {
    const auto inFixture = [](const char* members) {
        return "'bodies': [" + ball("a", "", members) + "]";
    };
    const auto shaped = [](const std::string& shape) {
        return "'bodies': [{'fixtures': [{'shape': " + shape + "}]}]";
    };
    const std::string one = "'bodies': [" + ball("a") + "], ";
    std::vector<std::string> scenes = {
        "'bodys': []",
        "'world': {}",
        "'bodies': [{'type': 'dynamc'}]",
        "'bodies': [{'position': [1]}]",
        "'bodies': [{'fixtures': [{}]}]",
        "'bodies': [{'grid': {'colums': 2}}]",
        inFixture("'maskbits': 1"),
        inFixture("'maskBits': 1.5"),
        inFixture("'maskBits': 1e20"),
        inFixture("'maskBits': [1]"),
        inFixture("'sensor': 'true'"),
        inFixture("'density': -1"),
        shaped("{'type': 'circle'}"),
        shaped("{'type': 'ball', 'radius': 1}"),
        shaped("{'radius': 1}"),
        shaped("{'type': 'circle', 'radius': -1}"),
        shaped("{'type': 'Circle', 'radius': 1, 'loop': true}"),
        one + "'layers': {'a': 64}",
        one + "'colors': {'bit 1': 'red'}",
        one + "'world': {'subSteps': 65}",
        one + "'joints': [{'type': 'weld'}]",
        one + "'joints': [{'type': 'weld', 'bodyB': 'a', 'limit': [0, 1]}]",
        one + "'timeline': [{'step': 0, 'fixture': 'a'}]",
        one + "'timeline': [{'step': 1, 'maskBits': 1}]",
        one + "'timeline': [{'step': 1, 'fixture': 'a', 'mask': 1}]",
        one + "'timeline': [{'step': 1, 'drag': 'a'}]",
        one + "'expect': [{'a': 'a', 'b': 'a', 'verdict': 'hit'}]",
        one + "'keys': [{'key': 'p', 'fixture': 'a'}]"};
    std::transform(scenes.begin(), scenes.end(), scenes.begin(), sceneText);
    const std::vector<bool> accepted = validate(scenes);
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        EXPECT_FALSE(accepted[i]) << scenes[i];
        EXPECT_NE(errorOf([&] { parseScene(scenes[i], "scene"); }), "no error") << scenes[i];
    }
}

} // namespace
} // namespace sieve::testbed
