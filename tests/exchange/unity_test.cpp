// Unity's layers and matrix, in both directions.
#include "helpers.h"

#include "document/files.h"
#include "exchange/export.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

const std::string heading = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!19 &1\n";
const std::string tags = heading + R"(TagManager:
  tags:
  - Boss
  layers:
  - Default
  - TransparentFX
  - Ignore Raycast
  - 
  - Water
  - UI
  -
  - Null
  - "\u73A9\u5BB6"
  - 'Enemy: big'
  m_SortingLayers:
  - name: Default
)";

/// Layer 8 is off against itself and against layer 9.
std::string physics() {
    const std::string rows = std::string(64, 'f') + "fffcffff" + "fffeffff" + std::string(176, 'f');
    return heading + "Physics2DSettings:\n  m_Gravity: {x: 0, y: -9.81}\n" +
           "  m_LayerCollisionMatrix: " + rows + '\n';
}

std::string lineWith(const std::string& text, std::string_view part) {
    const std::size_t at = text.find(part);
    return text.substr(at, text.find_first_of("\r\n", at) - at);
}

std::string toUnity(const Scene& scene) {
    return exportFilters(scene, requireTarget("unity")).text;
}

std::uint32_t slotOfLayer(const Scene& scene, int layer) {
    return *scene.bodies.slotOf(scene.header.layers.nameOf(layer));
}

bool layersInteract(const Scene& scene, int a, int b) {
    return *interact(scene, slotOfLayer(scene, a), slotOfLayer(scene, b));
}

class Unity : public testing::Test {
protected:
    fs::path write(const std::string& physicsText, const std::string& tagsText = tags) {
        folder.write("ProjectSettings/TagManager.asset", tagsText);
        return folder.write("ProjectSettings/Physics2DSettings.asset", physicsText);
    }

    TempFolder folder;
};

TEST_F(Unity, BlankLayersHoldTheirPlaceAndRowsAreLittleEndian) {
    const fs::path file = write(windowsText(physics()), windowsText(tags));
    for (const fs::path& path :
         {file, folder.path, file.parent_path(), file.parent_path() / "TagManager.asset"}) {
        const Scene scene = open(path);
        EXPECT_EQ(bodyNames(scene),
                  (std::vector<std::string>{"Default", "TransparentFX", "Ignore Raycast", "Water",
                                            "UI", "Null", "玩家", "Enemy: big"}));
        EXPECT_EQ(scene.header.layers.find("玩家"), 8);
        EXPECT_FALSE(layersInteract(scene, 8, 8));
        EXPECT_FALSE(layersInteract(scene, 8, 9));
        EXPECT_TRUE(layersInteract(scene, 9, 9));
        EXPECT_TRUE(layersInteract(scene, 0, 8));
    }
}

TEST_F(Unity, AMatrixOfDecimalDigitsStaysAString) {
    const Scene scene = open(write(heading + "Physics2DSettings:\n  m_LayerCollisionMatrix: 01" +
                                   std::string(254, '0')));
    EXPECT_EQ(bitsOf(scene, "Default"), "1/1");
    EXPECT_EQ(bitsOf(scene, "Water"), "16/0");
}

TEST_F(Unity, VersionFourNamesEachLayerByAKey) {
    const Scene scene =
        open(write(physics(), heading + "TagManager:\n  Builtin Layer 0: Default\n"
                                        "  User Layer 8: Hero\n  User Layer 9: \n"));
    EXPECT_EQ(bodyNames(scene), (std::vector<std::string>{"Default", "Hero"}));
}

TEST_F(Unity, WithoutTagManagerTheLayersThatMatterGetNumbers) {
    const Scene scene = open(folder.write("Physics2DSettings.asset", physics()));
    EXPECT_FALSE(layersInteract(scene, 8, 9));
    EXPECT_TRUE(holds(notesOf(scene), "no TagManager.asset"));
}

TEST_F(Unity, TheWrongFileIsRefusedWithWhatToDo) {
    EXPECT_TRUE(holds(refusal(write(std::string("\0\0\1\x90", 4))), "Force Text"));
    EXPECT_TRUE(holds(refusal(write(heading + "PhysicsManager:\n  a: 1\n")),
                      "open the Unity project's folder"));
    EXPECT_TRUE(holds(refusal(write(replaced(physics(), "fffc", "ffc"))),
                      ".asset:6: error: m_LayerCollisionMatrix: expected 256 hex digits"));
    EXPECT_TRUE(holds(refusal(write(replaced(physics(), "fffc", "ffgc"))), "256 hex digits"));
    EXPECT_TRUE(holds(refusal(write(replaced(physics(), "81}", "81"))), "not YAML"));
    EXPECT_TRUE(holds(refusal(write(std::string(100'000, '['))), "not YAML"));
    EXPECT_TRUE(holds(refusal(write(physics(), heading + "TagManager:\n  layers: 3\n")), "a list"));
    EXPECT_TRUE(holds(refusal(folder.write("Main.unity", heading)), "project's folder"));
}

TEST_F(Unity, RandomSetUpsKeepTheirVerdictsThroughTheSettingsFiles) {
    for (int seed = 0; seed < 90; ++seed) {
        const Scene scene = randomSetUp(seed, static_cast<Rule>(seed / 3 % 3));
        const std::string text = toUnity(scene);
        const Scene back = open(write("Physics2DSettings:\n" + text, "TagManager:\n" + text));
        const auto layerOf = [&](std::uint32_t body) {
            const std::size_t end =
                text.find(fmt::format(": \"f{}\"\n", body), text.find("Put in"));
            return std::stoi(text.substr(text.rfind(' ', end)));
        };
        for (const auto& [name, layer] : {std::pair("Default", 0), {"Water", 4}, {"UI", 5}})
            ASSERT_EQ(back.header.layers.nameOf(layer), name) << text;
        for (std::uint32_t a = 0; a < filtersInASetUp; ++a)
            for (std::uint32_t b = 0; b < filtersInASetUp; ++b) {
                const bool there = layersInteract(back, layerOf(a), layerOf(b));
                ASSERT_EQ(there, interact(scene, a, b).value_or(there)) << text;
            }
    }
}

TEST_F(Unity, TheSamplesMatricesRoundTrip) {
    if (sample("unity").empty())
        GTEST_SKIP() << noSamples;
    for (const auto& [name, layers, pairsOff] :
         {std::tuple("Kailius", 11, 37), {"Rubys_Adventure", 8, 2}}) {
        const Scene scene = open(sample("unity") / name);
        ASSERT_EQ(scene.bodies.size(), layers);
        int off = 0;
        for (std::uint32_t a = 0; a < scene.bodies.size(); ++a)
            for (std::uint32_t b = 0; b <= a; ++b)
                off += *interact(scene, a, b) ? 0 : 1;
        EXPECT_EQ(off, pairsOff);
        const fs::path settings = sample("unity") / name / "ProjectSettings";
        const std::string text = toUnity(scene);
        EXPECT_EQ(lineWith(text, "m_Layer"),
                  lineWith(readFile(settings / "Physics2DSettings.asset"), "m_Layer"));
        const std::size_t list = text.find("  layers:");
        EXPECT_TRUE(holds(replaced(readFile(settings / "TagManager.asset"), "\r", ""),
                          text.substr(list, text.find("\n\n", list) - list)));
    }
    EXPECT_TRUE(holds(refusal(sample("unity/RedRunner-binary")), "Force Text"));
}

} // namespace
} // namespace sieve::testbed
