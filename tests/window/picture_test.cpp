// PNG and GIF files from the command line and from the window, read back with another decoder.
#include "desktop.h"

#include "document/files.h"
#include "render/color.h"

#include <gtest/gtest.h>
#include <stb_image.h>

#include <numbers>
#include <numeric>

namespace sieve::testbed {
namespace {

/// A ball of radius 40 pixels that crosses the picture at 120 pixels a second.
constexpr const char* drift = R"({"version": 1, "world": {"gravity": [0, 0]},
    "view": {"center": [0, 0], "pixelsPerMeter": 40},
    "layers": {"red": 0}, "colors": {"red": "#ff0000"}, "bodies": [
    {"name": "箱", "type": "dynamic", "position": [-3, 1], "linearVelocity": [3, 0], "fixtures": [
      {"shape": {"type": "circle", "radius": 1}}]}]})";

struct Film {
    int width = 0;
    int height = 0;
    std::vector<int> milliseconds;
    std::vector<std::vector<Color>> frames;
};

Film decode(const std::string& file) {
    const std::string bytes = readFile(file);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    Film film;
    int* delays = nullptr;
    int count = 1;
    int channels = 0;
    stbi_uc* pixels =
        file.ends_with(".gif")
            ? stbi_load_gif_from_memory(data, bytes.size(), &delays, &film.width, &film.height,
                                        &count, &channels, 4)
            : stbi_load_from_memory(data, bytes.size(), &film.width, &film.height, &channels, 4);
    if (pixels == nullptr) {
        throw std::runtime_error(file + " does not decode");
    }
    const auto* next = reinterpret_cast<const Color*>(pixels);
    for (int i = 0; i < count; ++i, next += film.width * film.height) {
        film.frames.emplace_back(next, next + film.width * film.height);
        film.milliseconds.push_back(delays ? delays[i] : 0);
    }
    stbi_image_free(pixels);
    stbi_image_free(delays);
    return film;
}

int render(const TempFolder& folder, const std::string& name, std::vector<std::string> options) {
    writeFileAtomically(folder / "drift.json", drift);
    options.insert(options.begin(),
                   {programPath(), "render", folder / "drift.json", "-o", folder / name});
    return Process(options, {noDisplay}).wait();
}

TEST(Picture, APngShowsTheBallWhereTheStepsHaveTakenItWithItsName) {
    const TempFolder folder;
    ASSERT_EQ(render(folder, "a.png", {"--steps", "90", "--size", "401x201"}), 0);
    const Film film = decode(folder / "a.png");
    ASSERT_EQ(film.width, 401);
    ASSERT_EQ(film.height, 201);
    double area = 0;
    double x = 0;
    double y = 0;
    int inked = 0;
    for (int i = 0; i < film.width * film.height; ++i) {
        const Color color = film.frames[0][i];
        inked += color.g > 120 ? 1 : 0;
        if (const int row = i / film.width; color.r > 45) {
            area += 1;
            x += i % film.width;
            y += row;
        }
    }
    EXPECT_NEAR(area, std::numbers::pi * 41 * 41, 200);
    EXPECT_NEAR(x / area, 200 + 60, 1);
    EXPECT_NEAR(y / area, 100 - 40, 1);
    EXPECT_GT(inked, 15);
}

TEST(Picture, AGifRunsInRealTimeAndEndsOnWhatThePngShows) {
    const TempFolder folder;
    ASSERT_EQ(render(folder, "a.gif", {"--from", "31", "--steps", "90", "--size", "400x200"}), 0);
    ASSERT_EQ(render(folder, "a.png", {"--steps", "90", "--size", "400x200"}), 0);
    const Film gif = decode(folder / "a.gif");
    ASSERT_EQ(gif.frames.size(), 30U);
    EXPECT_EQ(std::accumulate(gif.milliseconds.begin(), gif.milliseconds.end(), 0), 1000);
    EXPECT_NE(gif.frames.front(), gif.frames.back());

    const std::vector<Color> exact = decode(folder / "a.png").frames[0];
    ASSERT_EQ(gif.frames.back().size(), exact.size());
    int worst = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            worst = std::max(worst, std::abs(gif.frames.back()[i].*channel - exact[i].*channel));
        }
    }
    EXPECT_LE(worst, 8);
}

TEST(Picture, AGifPastItsLimitsIsRefused) {
    const TempFolder folder;
    EXPECT_EQ(render(folder, "a.gif", {"--steps", "3601"}), 2);
    EXPECT_EQ(render(folder, "a.gif", {"--size", "1921x100"}), 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "a.gif"));
}

TEST(Window, TheMenuSavesTheSceneAloneInEachFormat) {
    Desktop desktop;
    // Four steps a second keep the five seconds of the GIF to few frames.
    std::string scene = drift;
    scene.insert(scene.find("\"gravity"), "\"hertz\": 4, ");
    desktop.launch({desktop.folder.write("drift.json", scene), "--paused"});
    const Point size = desktop.screen().find("control", "scene").value().size;
    for (const auto& [tab, name] :
         {std::pair{"tab PNG", "drift.png"}, std::pair{"tab SVG", "drift.svg"},
          std::pair{"tab Animated GIF", "drift.gif"}}) {
        desktop.click("File");
        desktop.click("menu Save a picture…");
        desktop.click(tab);
        desktop.click("accept");
        desktop.waitUntil(name, [&, file = desktop.folder / name](const Screen& now) {
            return now.shows("Saved ") && std::filesystem::exists(file) &&
                   !now.shows("Save a picture");
        });
    }
    const Film png = decode(desktop.folder / "drift.png");
    EXPECT_NEAR(png.width, size.x, 1);
    EXPECT_NEAR(png.height, size.y, 1);
    EXPECT_NE(readFile(desktop.folder / "drift.svg").find(">箱</text>"), std::string::npos);
    EXPECT_EQ(decode(desktop.folder / "drift.gif").frames.size(), 21U);
}

} // namespace
} // namespace sieve::testbed
