// What makes a scene valid, beyond each field's range. The loader and edits both ask here, so
// whatever can be made in the window can be saved and opened. Each throws InputError.
#pragma once

#include "document/fields.h"

namespace sieve::testbed {

inline constexpr std::size_t maximumLayerNames = 256;
inline constexpr std::size_t maximumChainPoints = 100'000;
/// The most points of polygons and chains in a scene, copies included.
inline constexpr std::uint64_t maximumPoints = 16'000'000;

// These take the ranges as checked.
void checkShape(const Shape& shape, float density);
void checkOneWay(const Fixture& fixture);
void checkTemplate(const Body& body);
void checkJointLinks(const Scene& scene, const Joint& joint);
void checkLayerName(const Layers& layers, std::size_t index);

std::uint64_t pointsOf(const Parts& parts);

/// Adds up bodies, fixtures and points, and refuses a scene that has too many.
class Census {
public:
    void add(const Body& body) { add(body, copiesOf(body)); }
    void add(const Parts& parts, std::uint64_t copies);
    void remove(const Body& body);

private:
    static std::uint64_t copiesOf(const Body& body);

    std::uint64_t bodies_ = 0;
    std::uint64_t fixtures_ = 0;
    std::uint64_t points_ = 0;
};

/// Refuses a body that has the name of a template's copy.
void checkNameIsNoCopy(const Scene& scene, const Body& body);

/// True for a revolute or a prismatic joint.
bool canBeGeared(const Joint& joint);

/// True if all that the joint links is in the scene.
bool isAttached(const Scene& scene, const Joint& joint);

// These check everything about their object.
void checkFields(const Fields& fields);
void checkBody(const Body& body);
void checkJointFields(const Joint& joint);
void checkHeader(const Header& header);

} // namespace sieve::testbed
