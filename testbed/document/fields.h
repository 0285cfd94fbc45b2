// Each property's key, range and meaning, written once. Loading, saving, validation, overrides and
// the inspector all walk these lists. A field's default is its value in a fresh object.
#pragma once

#include "document/scene.h"

#include <limits>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace sieve::testbed {

struct Field;
using Fields = std::vector<Field>;

/// Two numbers, written [x, y].
struct NumberPair {
    float* x;
    float* y;
};

struct TwoPoints {
    Vec2* a;
    Vec2* b;
};

/// One of a few words.
struct Choice {
    std::uint8_t* index;
    std::span<const std::string_view> words;
};

/// An optional object with fields of its own, such as a motor.
struct Group {
    void* optional;
    Fields (*open)(void* optional);
    void (*toggle)(void* optional, bool present);
    Fields (*defaults)(); ///< Those of a fresh object, to be read only.

    /// Empty while the object is absent.
    [[nodiscard]] Fields fields() const;
    /// Removes the object, or makes it anew with its defaults.
    void setPresent(bool present) const { toggle(optional, present); }
};

/// Points into the object that is described. A std::uint64_t is filter bits.
using FieldValue = std::variant<bool*, int*, float*, std::uint64_t*, std::string*, NumberPair,
                                TwoPoints, std::vector<Vec2>*, Choice, std::optional<float>*,
                                std::optional<Vec2>*, std::optional<Limit>*, Group>;

/// Holds for every number in a field, ends included.
struct Range {
    double lowest = -maximumCoordinate;
    double highest = maximumCoordinate;
};

struct Field {
    std::string_view key;
    FieldValue value;
    std::string_view help; ///< One line, with the unit.
    Range range{};
    bool required = false; ///< A file must give it, and it is always saved.
};

/// Shorthand for writing lists of fields.
namespace describing {

inline constexpr Range notNegative{0, maximumCoordinate};
inline constexpr Range anyInteger{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
inline constexpr bool required = true;

inline NumberPair pair(Vec2& value) { return {&value.x, &value.y}; }

template <class Enum> Choice choice(Enum& value, std::span<const std::string_view> words) {
    static_assert(sizeof(Enum) == 1);
    return {reinterpret_cast<std::uint8_t*>(&value), words};
}

} // namespace describing

Fields fieldsOf(WorldSettings& world);
Fields fieldsOf(View& view);
/// Name, description and restart.
Fields fieldsOf(Header& header);
Fields fieldsOf(BodyDef& def);
/// What makes a body a template: grid, emitter and scatter.
Fields templateFieldsOf(Body& body);
Field originFieldOf(Body& body);
Fields fieldsOf(Filter& filter);
/// All but the name and the shape.
Fields fieldsOf(Fixture& fixture);
Fields fieldsOf(Shape& shape);
/// Anchors, `collideConnected` and the settings of its type.
Fields fieldsOf(Joint& joint);

/// "static", "kinematic" or "dynamic".
std::string_view nameOf(BodyType type);

/// The `type` words of shapes and joints, in the order of their variants.
std::span<const std::string_view> shapeTypes();
std::span<const std::string_view> jointTypes();
Shape defaultShape(std::size_t type);
/// Settings that hold the joint's bodies as they start: a rod's length, a weld's angle.
JointSettings defaultSettings(std::size_t type, const Scene& scene, const Joint& joint);

/// The fields of a constant object, to be read only.
template <class T> Fields viewFields(const T& object) { return fieldsOf(const_cast<T&>(object)); }

// These take the same field, or list, of two objects of one type. Numbers compare bit for bit.
bool sameValue(const Field& a, const Field& b);
bool sameValues(const Fields& a, const Fields& b);
void copyValue(const Field& from, const Field& to);

/// Gives `target` each value that differs between `before` and `after`.
void copyChanges(const Fields& before, const Fields& after, const Fields& target);

bool sameShape(const Shape& a, const Shape& b);
bool sameFixture(const Fixture& a, const Fixture& b);
bool sameParts(const Parts& a, const Parts& b);

/// Why the field's value is not allowed, or empty if it is.
std::string faultIn(const Field& field);

} // namespace sieve::testbed
