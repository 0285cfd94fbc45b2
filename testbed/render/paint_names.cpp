// The names of bodies: inside a body that has the room, else beside it, and never over each other.
#include "document/play.h"
#include "render/frame_geometry.h"
#include "render/painter.h"

namespace sieve::testbed {
namespace {

constexpr std::size_t mostNames = 300; ///< Past this many bodies in view, names are a blur.
constexpr float labelHeight = 16;
constexpr float smallestNamedCopy = 70;
constexpr float smallestNamedBody = 5;

Vec2 halfOf(const std::string& text) { return {0.5f * roughWidthOf(text) + 2, 0.5f * labelHeight}; }

class NamePlacer {
public:
    explicit NamePlacer(const Easel& easel) : easel_(easel), ownLabels_(easel.list.labels.size()) {
        for (const Label& label : easel.list.labels) {
            taken_.push_back(
                {label.center - halfOf(label.text), label.center + halfOf(label.text)});
        }
    }

    /// `room` is the box on the screen of what is named.
    void place(std::string name, const Bounds& room, bool solid, bool underneath, Color color) {
        if (std::any_of(easel_.list.labels.begin(), easel_.list.labels.begin() + ownLabels_,
                        [&](const Label& label) { return label.text == name; })) {
            return;
        }
        const Vec2 half = halfOf(name);
        const Vec2 middle = Camera::middleOf(room);
        // A long name near the edge of the view moves inwards.
        const Bounds& view = easel_.camera.viewport;
        const float x =
            std::min(std::max(middle.x, view.lower.x + half.x + 1), view.upper.x - half.x - 1);
        if (std::abs(x - middle.x) > half.x) {
            return;
        }
        const Vec2 above{x, room.lower.y - half.y - 2};
        const Vec2 below{x, room.upper.y + half.y + 2};
        const bool fits = solid && x == middle.x && middle.x - room.lower.x > 1.15f * half.x &&
                          middle.y - room.lower.y > half.y;
        for (const Vec2 center : {fits         ? middle
                                  : underneath ? below
                                               : above,
                                  underneath ? above : below, above - Vec2{0, labelHeight + 1}}) {
            const Bounds box{center - half, center + half};
            if (isFree(box)) {
                taken_.push_back(box);
                easel_.list.labels.push_back({center, std::move(name), color});
                return;
            }
        }
    }

private:
    [[nodiscard]] bool isFree(const Bounds& box) const {
        const Bounds& view = easel_.camera.viewport;
        return overlaps(view, {box.lower, box.lower}) && overlaps(view, {box.upper, box.upper}) &&
               std::none_of(taken_.begin(), taken_.end(),
                            [&](const Bounds& other) { return overlaps(box, other); });
    }

    const Easel& easel_;
    std::ptrdiff_t ownLabels_; ///< The scene's, which come first in the list.
    std::vector<Bounds> taken_;
};

/// The least width of a piece, in any direction.
float thicknessOf(const ConvexPiece& piece) {
    float least = piece.count > 2 ? maximumCoordinate : 0;
    for (int i = 0; i < piece.count; ++i) {
        const Vec2 edge = directionOf(piece.points[(i + 1) % piece.count] - piece.points[i]);
        float depth = 0;
        for (const Vec2 point : piece.outline()) {
            depth = std::max(depth, cross(edge, point - piece.points[i]));
        }
        least = std::min(least, depth);
    }
    return least + 2 * piece.radius;
}

const ConvexPiece& longestOf(const std::vector<Outline::Piece>& pieces) {
    const auto lengthOf = [](const Outline::Piece& piece) {
        const Bounds box = boundsOf(piece.convex, {});
        return length(box.upper - box.lower);
    };
    const auto isShorter = [&](const auto& a, const auto& b) { return lengthOf(a) < lengthOf(b); };
    return std::max_element(pieces.begin(), pieces.end(), isShorter)->convex;
}

/// A large body is named at one of its pieces, and a thin one at its middle, since their boxes say
/// little about where they lie. One that things rest on is named from below.
void nameBody(NamePlacer& placer, const Camera& camera, const LiveBody& body, const Pose& pose,
              std::string name, Color color, bool amongJoints) {
    const auto& pieces = body.outline->pieces;
    const bool isLarge = body.outline->reach * camera.pixelsPerMeter > smallestNamedCopy;
    const bool isChain = std::holds_alternative<Chain>(body.parts->fixtures[0].shape);
    const ConvexPiece& piece = isChain ? pieces[pieces.size() / 2].convex : longestOf(pieces);
    const Bounds world = isLarge ? boundsOf(piece, pose.transform) : boundsOf(body, pose);
    Bounds room = camera.boxOnScreen(world);

    const float thickness = camera.pixelsPerMeter * thicknessOf(piece);
    const Vec2 size = room.upper - room.lower;
    if (isLarge && thickness < labelHeight && 2 * size.x > size.y) {
        const Vec2 middle = Camera::middleOf(room);
        room = inflate({middle, middle}, 0.5f * thickness + 16 * size.y / size.x);
    }
    // Joints are mostly drawn on and above dynamic bodies, and a name must not hide them.
    const bool isDynamic = body.parts->def.type == BodyType::Dynamic;
    placer.place(std::move(name), room, thickness > labelHeight && !(isDynamic && amongJoints),
                 !isDynamic || amongJoints, color);
}

} // namespace

void paintNames(const Easel& easel, const Frame& frame, const Emphasis& emphasis) {
    const Camera& camera = easel.camera;
    const Scene& scene = *frame.scene;
    NamePlacer placer(easel);
    std::vector<std::uint32_t> others;
    const auto name = [&](std::uint32_t entry, Color color) {
        const LiveBody& body = frame.bodies[entry];
        nameBody(placer, camera, body, frame.poses[entry], nameOf(scene, body.ref), color,
                 scene.joints.size() > 0);
    };
    const auto accentOf = [&](const LiveBody& body) {
        return emphasis.accentOf({body.ref, 0}, sideOf(*body.parts, 0));
    };

    const auto visit = [&](std::uint32_t entry, const LiveBody& body, const Pose&) {
        const float size = 2 * body.outline->reach * camera.pixelsPerMeter;
        const bool isCopy = body.ref.copy != everyCopy;
        if (size >= (isCopy ? smallestNamedCopy : smallestNamedBody) &&
            others.size() <= mostNames && !body.outline->pieces.empty()) {
            others.push_back(entry);
        }
    };
    forEachBodyIn(frame, camera.visibleBounds(), visit);
    if (others.size() > mostNames) {
        return;
    }
    // The selection is named first, so that it gets the best places.
    std::stable_partition(others.begin(), others.end(), [&](std::uint32_t entry) {
        return accentOf(frame.bodies[entry]) == Accent::Selected;
    });
    // A scene with labels has chosen what is worth naming.
    const bool namesAll = scene.play->labels.empty() || scene.header.view.labels;
    for (const std::uint32_t entry : others) {
        const Accent accent = accentOf(frame.bodies[entry]);
        if (!namesAll && accent != Accent::Selected) {
            break;
        }
        name(entry, accent == Accent::Dimmed ? theme::faint
                    : accent == Accent::None ? theme::text.faded(0.8f)
                                             : theme::white);
    }
}

} // namespace sieve::testbed
