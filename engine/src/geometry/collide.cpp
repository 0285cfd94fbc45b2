#include "geometry/collide.h"

// Ordinary functions cannot inline formulas that are built for a SIMD target.
#define HWY_COMPILE_ONLY_SCALAR
#include "geometry/collide-inl.h"
#include "geometry/shapes.h"

namespace sieve {
namespace formulas = HWY_NAMESPACE;

Vec2 Hull::middle() const {
    Vec2 sum;
    for (const Vertex& vertex : corners()) {
        sum = sum + vertex.point;
    }
    return (1.0f / static_cast<float>(count)) * sum;
}

Bounds Hull::boundsAt(Transform frame) const {
    const Vec2 first = toWorld(frame, vertices[0].point);
    Bounds box{first, first};
    for (const Vertex& vertex : corners().subspan(1)) {
        const Vec2 placed = toWorld(frame, vertex.point);
        box = unite(box, {placed, placed});
    }
    return inflate(box, radius);
}

Bounds boundsOf(const ConvexPiece& piece, Transform frame) {
    std::array<Vertex, ConvexPiece::capacity> corners;
    for (int i = 0; i < piece.count; ++i) {
        corners[i].point = piece.points[i];
    }
    return Hull{corners.data(), piece.count, piece.radius}.boundsAt(frame);
}

std::array<Vertex, ConvexPiece::capacity> verticesOf(const ConvexPiece& piece) {
    std::array<Vertex, ConvexPiece::capacity> vertices;
    for (int i = 0; i < piece.count; ++i) {
        const Vec2 edge = piece.points[i + 1 < piece.count ? i + 1 : 0] - piece.points[i];
        // A circle's normal serves only when another circle has the very same centre.
        vertices[i] = {piece.points[i], piece.count > 1 ? rightOf(normalized(edge)) : Vec2{0, 1}};
    }
    std::fill(vertices.begin() + piece.count, vertices.end(), vertices[0]);
    return vertices;
}

Proximity proximityOf(const Hull& a, const Hull& b, Transform bInA) {
    if (a.count == 1 && b.count > 1) {
        Proximity swapped = proximityOf(b, a, relative(bInA, Transform{}));
        swapped.manifold.flipped = 1;
        return swapped;
    }
    const formulas::Outline<float> outline(formulas::runFrom(a.vertices), a.count, a.radius);
    return formulas::collide(outline, formulas::runFrom(b.vertices), b.count, b.radius, bInA, 0);
}

Proximity proximityAtFace(const Hull& a, int edge, const Hull& b, Transform bInA) {
    const formulas::Outline<float> own(formulas::runFrom(a.vertices), a.count, a.radius);
    const formulas::Outline<float> other(formulas::runFrom(b.vertices), b.count, b.radius, bInA);
    const formulas::Edge<float> face = formulas::faceOf(own, edge, other);
    Proximity result = formulas::faceProximity(face, formulas::edgeAgainst(other, face.normal),
                                               a.radius + b.radius);
    formulas::localize(result.manifold, false, bInA, a.radius, b.radius);
    return result;
}

PlacedManifold placeInWorld(const Manifold& manifold, Transform frameA, Transform frameB) {
    const bool flipped = manifold.flipped > 0;
    const Transform reference = flipped ? frameB : frameA;
    PlacedManifold placed = formulas::place(manifold, reference, flipped ? frameA : frameB);
    placed.normal = flipped ? -placed.normal : placed.normal;
    for (Vec2& point : placed.points) {
        point = point + reference.position;
    }
    return placed;
}

} // namespace sieve
