// What ends up in the pixels, through --screenshot, which needs no display.
#include "desktop.h"

#include "document/files.h"
#include "render/color.h"

#include <gtest/gtest.h>
#include <stb_image.h>

#include <numbers>

namespace sieve::testbed {
namespace {

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    [[nodiscard]] double count(Color color) const {
        return std::count(pixels.begin(), pixels.end(), color);
    }
};

Picture screenshotOf(const std::string& scene, const std::string& size = "1280x720") {
    const TempFolder folder;
    writeFileAtomically(folder / "scene.json", scene);
    Process program(
        {programPath(), folder / "scene.json", "--screenshot", folder / "shot.png", "--size", size},
        {noDisplay});
    EXPECT_EQ(program.wait(), 0);
    Picture picture;
    if (stbi_uc* bytes =
            stbi_load((folder / "shot.png").c_str(), &picture.width, &picture.height, nullptr, 4)) {
        const auto* first = reinterpret_cast<const Color*>(bytes);
        picture.pixels.assign(first, first + picture.width * picture.height);
        stbi_image_free(bytes);
    }
    return picture;
}

std::string sceneCalled(const std::string& name) {
    return R"({"version": 1, "bodies": [], "name": ")" + name + "\"}";
}

TEST(Screenshot, ShapesCoverTheirTrueAreaAtAnyDensity) {
    const std::string scene = R"({"version": 1, "view": {"center": [0, 0], "pixelsPerMeter": 40},
      "layers": {"red": 0}, "colors": {"red": "#FF0000"},
      "bodies": [{"type": "dynamic", "angle": 0.3, "fixtures": [
        {"shape": {"type": "circle", "radius": 1.5, "center": [-4, 1]}},
        {"shape": {"type": "box", "halfExtents": [1.5, 1]}},
        {"shape": {"type": "polygon", "points": [[3, -3], [6, -3], [3, 1]]}}]}]})";
    const double squareMeters = std::numbers::pi * 1.5 * 1.5 + 6 + 6;
    for (const auto& [size, scale] : {std::pair{"1280x720", 1}, std::pair{"3840x2160", 2}}) {
        const Picture picture = screenshotOf(scene, size);
        const double red = std::count_if(picture.pixels.begin(), picture.pixels.end(),
                                         [](Color pixel) { return pixel.r > 80 && pixel.g < 40; });
        // The outlines add a little, and the name takes a little away.
        EXPECT_NEAR(red / (40 * 40 * scale * scale), squareMeters, 0.06 * squareMeters) << size;
    }
}

TEST(Screenshot, NamesShowInAnyScriptWithThePanelsIntact) {
    const Picture first = screenshotOf(sceneCalled("箱子"));
    EXPECT_EQ(first.width, 1280);
    EXPECT_EQ(first.height, 720);
    EXPECT_GT(first.count(theme::panel), 0.3 * first.pixels.size());
    // Two missing glyphs would look alike.
    EXPECT_TRUE(first.pixels != screenshotOf(sceneCalled("敵人")).pixels);
    EXPECT_TRUE(first.pixels == screenshotOf(sceneCalled("箱子")).pixels);
}

} // namespace
} // namespace sieve::testbed
