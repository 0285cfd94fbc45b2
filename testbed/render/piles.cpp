// Sorts figures into cells that grow with their size, and keeps the last few of each.
#include "render/piles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace sieve::testbed {
namespace {

constexpr std::size_t fewFigures = 64;
constexpr float mostCoverings = 8;
/// Enough half-transparent fills to look solid.
constexpr int keptInCell = 3;
constexpr float cellsAcrossFigure = 4;

BoxFigure boxOf(const BoxFigure& figure) { return figure; }
BoxFigure boxOf(const PolygonFigure& figure) { return figure.box; }

Vec2 sizeOf(const BoxFigure& box) {
    const float margin = box.radius + box.paint.lineWidth;
    return 2 * (box.halfSize + Vec2{margin, margin});
}

std::uint64_t cellOf(const BoxFigure& box) {
    const Vec2 size = sizeOf(box);
    const float width = std::logb(std::max(size.x, 1.0f));
    const float height = std::logb(std::max(size.y, 1.0f));
    const float side = std::exp2(std::min(width, height) + 1) / cellsAcrossFigure;
    const float turn = box.halfSize == Vec2{} ? 0 : std::round(2 * box.axis.x * box.axis.y);
    std::uint64_t hash = std::bit_cast<std::uint32_t>(box.paint.outline);
    for (const float part :
         {width, height, turn, std::floor(box.center.x / side), std::floor(box.center.y / side)}) {
        hash = std::rotl(hash ^ std::bit_cast<std::uint32_t>(part + 0.0f), 29) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

template <class Figure> void thinOut(std::vector<Figure>& figures, float viewArea) {
    float area = 0;
    for (const Figure& figure : figures) {
        const Vec2 size = sizeOf(boxOf(figure));
        area += std::min(size.x * size.y, viewArea);
    }
    if (figures.size() <= fewFigures || area <= mostCoverings * viewArea) {
        return;
    }
    std::unordered_map<std::uint64_t, int> counts;
    const auto isBuried = [&](const Figure& figure) {
        return ++counts[cellOf(boxOf(figure))] > keptInCell;
    };
    figures.erase(figures.begin(),
                  std::remove_if(figures.rbegin(), figures.rend(), isBuried).base());
}

} // namespace

void thinOutPiles(DrawLayer& layer, const Bounds& viewport) {
    const Vec2 size = viewport.upper - viewport.lower;
    thinOut(layer.polygons, size.x * size.y);
    thinOut(layer.boxes, size.x * size.y);
}

} // namespace sieve::testbed
