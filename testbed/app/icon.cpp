// Paints the icon's three figures by their distance from each pixel.
#include "app/icon.h"

#include "render/draw_list.h"

#include <SDL_video.h>

#include <algorithm>

namespace sieve::testbed {
namespace {

constexpr int side = 128;
constexpr float outlineWidth = 6;

/// Negative inside the figure.
float distanceTo(const BoxFigure& figure, Vec2 point) {
    const Vec2 local = unrotate({figure.axis.x, figure.axis.y}, point - figure.center);
    const Vec2 past = Vec2{std::abs(local.x), std::abs(local.y)} - figure.halfSize;
    return length({std::max(past.x, 0.0f), std::max(past.y, 0.0f)}) +
           std::min(std::max(past.x, past.y), 0.0f) - figure.radius;
}

float coverage(float distance) { return std::clamp(0.5f - distance, 0.0f, 1.0f); }

Color colorAt(Vec2 point) {
    constexpr BoxFigure tile{.center = {64, 64}, .halfSize = {34, 34}, .radius = 26};
    constexpr BoxFigure disc{.center = {64, 80}, .radius = 28};
    constexpr BoxFigure plank{{62.81f, 38.04f}, {0.9703f, -0.2419f}, {41, 5}, 2};
    Color color = rgb(0x1b1f27).faded(coverage(distanceTo(tile, point)));
    for (const auto& [figure, ink] : {std::pair{disc, rgb(0x56b4e9)}, {plank, rgb(0xe69f00)}}) {
        const float distance = distanceTo(figure, point);
        const float share =
            std::max(0.5f * coverage(distance), coverage(std::abs(distance) - outlineWidth / 2));
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            color.*channel += share * (ink.*channel - color.*channel);
        }
    }
    return color;
}

} // namespace

void setIcon(SDL_Window* window) {
    std::vector<Color> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            pixels.push_back(colorAt({x + 0.5f, y + 0.5f}));
        }
    }
    SDL_Surface* icon = SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.data(), side, side, 32, side * sizeof(Color), SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

} // namespace sieve::testbed
