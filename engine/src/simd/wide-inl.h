// `Wide`, a SIMD vector that reads like a float, and the same few functions for both. A formula is
// a template over the two. Only correctly rounded operations are offered (no fused multiply-add, no
// reciprocal estimate), so every lane of every target computes the bits that a float would.
//
// Like all `-inl.h` files, this is compiled once for each target, as Highway arranges.
#if defined(SIEVE_SIMD_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SIEVE_SIMD_WIDE_INL_H
#undef SIEVE_SIMD_WIDE_INL_H
#else
#define SIEVE_SIMD_WIDE_INL_H
#endif

#include "core/containers.h"

#include <sieve/math.h>

#include <hwy/highway.h>

#include <cstring>

#undef SIEVE_HAS_VECTORS
#define SIEVE_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

/// Goes after the parameters of a lambda that handles vectors.
#define SIEVE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace sieve::HWY_NAMESPACE {

template <class T> inline constexpr std::size_t widthOf = 1;
template <class T> using MaskOf = decltype(std::declval<T>() < std::declval<T>());

HWY_INLINE float select(bool mask, float yes, float no) { return mask ? yes : no; }
HWY_INLINE float minimum(float a, float b) { return a < b ? a : b; }
HWY_INLINE float maximum(float a, float b) { return a > b ? a : b; }
HWY_INLINE float absolute(float a) { return std::abs(a); }
HWY_INLINE float squareRoot(float a) { return std::sqrt(a); }
HWY_INLINE float smallestLane(float a) { return a; }
HWY_INLINE float largestLane(float a) { return a; }
HWY_INLINE bool any(bool mask) { return mask; }
/// One bit for each lane that is set.
HWY_INLINE std::uint32_t bitsOf(bool mask) { return mask ? 1 : 0; }
/// Integers travel through formulas as the bit patterns of floats.
HWY_INLINE bool hasAnyBit(float word, std::uint32_t bits) {
    return (std::bit_cast<std::uint32_t>(word) & bits) != 0;
}
HWY_INLINE void storeLanes(void* to, float value) { std::memcpy(to, &value, sizeof value); }

template <class T> T loadLanes(const void* from);
template <> HWY_INLINE float loadLanes<float>(const void* from) {
    float value = 0;
    std::memcpy(&value, from, sizeof value);
    return value;
}

/// Writes `first` + lane for each set lane, and returns how many. May write a whole vector.
HWY_INLINE std::size_t appendLanes(Index* to, Index first, bool mask) {
    *to = first;
    return bitsOf(mask);
}

#if SIEVE_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, blockWidth>;
using IndexTag = hn::RebindToUnsigned<FloatTag>;

inline constexpr auto setBitsOfByte = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned rest = byte, place = 0; rest != 0; rest &= rest - 1) {
            table[byte][place++] = static_cast<std::uint8_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

struct WideMask {
    hn::Mask<FloatTag> lanes;
};

struct Wide {
    hn::Vec<FloatTag> lanes;

    // `Wide{}` must be 0, as `float{}` is. A vector with a constructor of its own, such as NEON's,
    // would be left undefined.
#if HWY_ARCH_X86
    Wide() = default;
    static_assert(std::is_trivially_default_constructible_v<hn::Vec<FloatTag>>);
#else
    Wide() : Wide(0.0f) {}
#endif
    Wide(hn::Vec<FloatTag> vector) : lanes(vector) {}
    Wide(float value) : lanes(hn::Set(FloatTag{}, value)) {}
};

template <> inline constexpr std::size_t widthOf<Wide> = hn::MaxLanes(FloatTag{});

// Not forced inline: the formulas of <sieve/math.h> call these before they join a kernel.
inline Wide operator+(Wide a, Wide b) { return hn::Add(a.lanes, b.lanes); }
inline Wide operator-(Wide a, Wide b) { return hn::Sub(a.lanes, b.lanes); }
inline Wide operator*(Wide a, Wide b) { return hn::Mul(a.lanes, b.lanes); }
inline Wide operator/(Wide a, Wide b) { return hn::Div(a.lanes, b.lanes); }
inline Wide operator-(Wide a) { return hn::Neg(a.lanes); }
HWY_INLINE void operator+=(Wide& a, Wide b) { a = a + b; }
HWY_INLINE void operator-=(Wide& a, Wide b) { a = a - b; }
HWY_INLINE WideMask operator<(Wide a, Wide b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator>(Wide a, Wide b) { return {hn::Gt(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator<=(Wide a, Wide b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator>=(Wide a, Wide b) { return {hn::Ge(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator&&(WideMask a, WideMask b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator||(WideMask a, WideMask b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE WideMask operator!(WideMask a) { return {hn::Not(a.lanes)}; }

HWY_INLINE Wide select(WideMask mask, Wide yes, Wide no) {
    return hn::IfThenElse(mask.lanes, yes.lanes, no.lanes);
}
HWY_INLINE Wide minimum(Wide a, Wide b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE Wide maximum(Wide a, Wide b) { return hn::Max(a.lanes, b.lanes); }
HWY_INLINE Wide absolute(Wide a) { return hn::Abs(a.lanes); }
HWY_INLINE Wide squareRoot(Wide a) { return hn::Sqrt(a.lanes); }
HWY_INLINE float smallestLane(Wide a) { return hn::GetLane(hn::MinOfLanes(FloatTag{}, a.lanes)); }
HWY_INLINE float largestLane(Wide a) { return hn::GetLane(hn::MaxOfLanes(FloatTag{}, a.lanes)); }
HWY_INLINE bool any(WideMask mask) { return !hn::AllFalse(FloatTag{}, mask.lanes); }

HWY_INLINE std::uint32_t bitsOf(WideMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag{}, mask.lanes, bytes.data());
    return bytes[0] | bytes[1] << 8;
}

HWY_INLINE WideMask hasAnyBit(Wide word, std::uint32_t bits) {
    const auto common = hn::And(hn::BitCast(IndexTag{}, word.lanes), hn::Set(IndexTag{}, bits));
    return {hn::RebindMask(FloatTag{}, hn::Ne(common, hn::Zero(IndexTag{})))};
}

HWY_INLINE void storeLanes(void* to, Wide value) {
    hn::StoreU(value.lanes, FloatTag{}, static_cast<float*>(to));
}

template <> HWY_INLINE Wide loadLanes<Wide>(const void* from) {
    return hn::LoadU(FloatTag{}, static_cast<const float*>(from));
}

HWY_INLINE std::size_t appendLanes(Index* to, Index first, WideMask mask) {
    const IndexTag tag;
    if constexpr (widthOf<Wide> > 8) {
        // Not CompressStore: its instruction is microcoded on Zen 4.
        const auto lanes = hn::Compress(hn::Iota(tag, 0), hn::RebindMask(tag, mask.lanes));
        hn::StoreU(hn::Add(lanes, hn::Set(tag, first)), tag, to);
    } else {
        // Not Compress: Highway 1.0 has GCC copy its table to the stack on every call.
        const auto lanes =
            hn::LoadU(hn::Rebind<std::uint8_t, IndexTag>{}, setBitsOfByte[bitsOf(mask)].data());
        hn::StoreU(hn::Add(hn::PromoteTo(tag, lanes), hn::Set(tag, first)), tag, to);
    }
    return hn::CountTrue(FloatTag{}, mask.lanes);
}

#else
using Wide = float;
#endif

template <class T> using Vector = BasicVec2<T>;
template <class T> using Turn = BasicRotation<T>;
template <class T> using Frame = BasicTransform<T>;

template <class T> HWY_INLINE Vector<T> select(MaskOf<T> mask, Vector<T> yes, Vector<T> no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
template <class T>
HWY_INLINE T clamp(T value, std::type_identity_t<T> lowest, std::type_identity_t<T> highest) {
    return minimum(maximum(value, lowest), highest);
}
template <class T> HWY_INLINE T lengthOf(Vector<T> a) { return squareRoot(dot(a, a)); }
template <class T> HWY_INLINE T inverseOrZero(T a) { return select(a > 0.0f, 1.0f / a, T(0.0f)); }

/// The unit vector along `a`, or `fallback` where `a` is too short to have a direction.
template <class T> HWY_INLINE Vector<T> directionOr(Vector<T> a, Vector<T> fallback) {
    constexpr float shortest = 1.0e-6f;
    const T size = lengthOf(a);
    return select(size > shortest, (1.0f / maximum(size, T(shortest))) * a, fallback);
}

/// `a`, shortened where it is longer than `longest`.
template <class T> HWY_INLINE Vector<T> limitLength(Vector<T> a, T longest) {
    const T size = lengthOf(a);
    return select(size >= longest, longest / maximum(size, T(1.0e-30f)), T(1.0f)) * a;
}

/// The lanes of a block that one T covers. `at(column)` reads them.
template <class T> struct Lanes {
    std::size_t first = 0;

    HWY_INLINE T operator()(const Column& column) const {
        return loadLanes<T>(&column.lanes[first]);
    }
    HWY_INLINE T operator()(const IndexColumn& column) const {
        return loadLanes<T>(&column.lanes[first]);
    }
    HWY_INLINE Vector<T> operator()(const Vector<Column>& columns) const {
        return {(*this)(columns.x), (*this)(columns.y)};
    }
    [[nodiscard]] const Index* indices(const IndexColumn& column) const {
        return &column.lanes[first];
    }
    HWY_INLINE void set(Column& column, T value) const { storeLanes(&column.lanes[first], value); }
    HWY_INLINE void set(IndexColumn& column, T word) const {
        storeLanes(&column.lanes[first], word);
    }
    HWY_INLINE void set(Vector<Column>& columns, Vector<T> value) const {
        set(columns.x, value.x);
        set(columns.y, value.y);
    }
};

/// Indices that a formula has computed, in memory where a gather can use them.
template <class T> struct Indices {
    HWY_INLINE explicit Indices(T word) {
        storeLanes(lanes.data(), word);
        if constexpr (widthOf<T> > 1) {
            // Or the compiler picks the lanes out of the register, at thrice the cost of loads.
            asm("" : "+m"(lanes));
        }
    }
    HWY_INLINE operator const Index*() const { return lanes.data(); }

    alignas(sizeof(T)) std::array<Index, widthOf<T>> lanes;
};

template <class T> HWY_INLINE T wordOf(Index index) { return T(std::bit_cast<float>(index)); }

} // namespace sieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
