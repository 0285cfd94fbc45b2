// Lists an import's losses, names its parts, and lays out line-ups.
#include "exchange/building.h"

#include "document/error.h"
#include "document/text.h"
#include "document/validate.h"
#include "exchange/names.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

constexpr std::size_t mostItemsListed = 20;

/// A line-up's width over its height, to suit the part of the window that shows it.
constexpr float lineUpAspect = 1.3f;
/// The room for a label, as a share of the usual body's size.
constexpr Vec2 labelRoom{3, 1};
/// Brings a body that the user has thrown to rest within a few metres.
constexpr float lineUpDamping = 4;

Bounds localBounds(const Body& body) {
    std::optional<Bounds> bounds;
    for (const Fixture& fixture : body.fixtures)
        for (const ConvexPiece& piece : piecesOf(fixture.shape))
            bounds = bounds ? unite(*bounds, boundsOf(piece, {})) : boundsOf(piece, {});
    return bounds.value_or(Bounds{});
}

struct Cell {
    Body* body;
    Vec2 middle; ///< Of the body's shapes, in its own axes.
    Vec2 size;
};

/// A cell for each body, with room around it. The largest come last, to share rows.
std::vector<Cell> cellsFor(std::vector<Body>& bodies) {
    std::vector<Cell> cells;
    std::vector<float> sizes;
    for (Body& body : bodies) {
        const Bounds bounds = localBounds(body);
        const Vec2 size = bounds.upper - bounds.lower;
        cells.push_back({&body, 0.5f * (bounds.lower + bounds.upper), size});
        sizes.push_back(std::max({size.x, size.y, 0.25f}));
    }
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::nth_element(sizes.begin(), median, sizes.end());
    const Vec2 room = *median * labelRoom;
    for (Cell& cell : cells)
        cell.size = {std::max(cell.size.x + room.y, room.x),
                     std::max(cell.size.y, *median) + room.y};
    const auto rank = [&](const Cell& cell) {
        return std::pair(std::ilogb(cell.size.y / room.y / 2), cell.body);
    };
    std::sort(cells.begin(), cells.end(),
              [&](const Cell& a, const Cell& b) { return rank(a) < rank(b); });
    return cells;
}

void layOut(std::vector<Body>& bodies, bool yDown) {
    const std::vector<Cell> cells = cellsFor(bodies);
    float area = 0;
    for (const Cell& cell : cells)
        area += cell.size.x * cell.size.y;
    const float rowWidth = std::sqrt(area * lineUpAspect);
    float top = 0;
    for (auto first = cells.begin(); first != cells.end();) {
        Vec2 row;
        auto end = first;
        for (; end != cells.end() && (end == first || row.x + end->size.x / 2 <= rowWidth); ++end)
            row = {row.x + end->size.x, std::max(row.y, end->size.y)};
        const float y = (yDown ? 1.0f : -1.0f) * (top + row.y / 2);
        for (float left = -row.x / 2; first != end; left += (first++)->size.x)
            first->body->def.position = Vec2{left + first->size.x / 2, y} - first->middle;
        top += row.y;
    }
}

} // namespace

void Losses::add(std::string_view what, std::string item) {
    auto entry = numbers_.find(what);
    if (entry == numbers_.end()) {
        entry = numbers_.emplace(what, losses_.size()).first;
        losses_.push_back({std::string(what)});
    }
    Loss& loss = losses_[entry->second];
    if (!item.empty() && loss.known.insert(item).second && loss.items.size() < mostItemsListed)
        loss.items.push_back(std::move(item));
}

std::vector<std::string> Losses::sentences() const {
    std::vector<std::string> sentences;
    for (const Loss& loss : losses_) {
        std::vector<std::string> items = loss.items;
        if (loss.known.size() > items.size())
            items.push_back(fmt::format("{} more", loss.known.size() - items.size()));
        sentences.push_back(
            fmt::format("{}{}{}.", loss.what, items.empty() ? "" : ": ", listInWords(items)));
    }
    return sentences;
}

std::string faultInShape(const Shape& shape, float density) {
    try {
        checkFields(viewFields(shape));
        checkShape(shape, density);
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

void setLayers(Scene& scene, std::vector<Layers::Name> layers) {
    makeNamesUnique(layers);
    scene.header.layers.names = std::move(layers);
}

void setBodies(Scene& scene, std::vector<Body> bodies) {
    makeNamesUnique(bodies);
    Census census;
    for (Body& body : bodies) {
        census.add(body);
        scene.bodies.put(scene.bodies.size(), std::make_shared<Body>(std::move(body)));
    }
}

void setLineUp(Scene& scene, std::vector<Body> bodies) {
    scene.world.def.gravity = {};
    scene.header.view.labels = true;
    if (!bodies.empty())
        layOut(bodies, scene.header.view.yDown);
    for (Body& body : bodies) {
        if (body.def.type == BodyType::Dynamic)
            body.def.linearDamping = body.def.angularDamping = lineUpDamping;
        checkFields(viewFields(body.def));
    }
    setBodies(scene, std::move(bodies));
}

std::string_view plainText(std::string_view text, const std::filesystem::path& path,
                           std::string_view ifBinary) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw FileError(path.string(), 0, "the file is UTF-16; save it as UTF-8");
    if (text.find('\0') != std::string_view::npos)
        throw FileError(path.string(), 0, ifBinary);
    if (text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos)
        throw FileError(path.string(), 1,
                        "the lines end in CR alone; save the file with LF or CRLF");
    constexpr std::string_view mark = "\uFEFF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string folderName(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::canonical("." / path, error).filename().string();
}

} // namespace sieve::testbed
