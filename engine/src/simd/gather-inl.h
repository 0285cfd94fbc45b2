// Moves 16-byte records between memory and lanes, by loading them whole and transposing. That is
// faster than the hardware's gather, and is why the state is laid out in groups of four words.
#if defined(SIEVE_SIMD_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SIEVE_SIMD_GATHER_INL_H
#undef SIEVE_SIMD_GATHER_INL_H
#else
#define SIEVE_SIMD_GATHER_INL_H
#endif

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sieve::HWY_NAMESPACE {

/// The four words of a record, in order.
template <class T> struct Quad {
    T x, y, z, w;
};

/// Where each lane's record is: in element `indices[lane]` of an array, `offset` bytes in.
template <class Record, class Picks> struct Places {
    Record* records;
    Picks indices;
    std::size_t offset = 0;

    HWY_INLINE auto* operator[](std::size_t lane) const {
        using Word = std::conditional_t<std::is_const_v<Record>, const float, float>;
        const std::size_t words = offset / sizeof(float);
        return reinterpret_cast<Word*>(records + indices[lane]) + words;
    }
    /// The same places, some bytes further on.
    [[nodiscard]] HWY_INLINE Places at(std::size_t bytes) const {
        return {records, indices, offset + bytes};
    }
    /// The same places, some groups of four words further on.
    [[nodiscard]] HWY_INLINE Places group(std::size_t groups) const {
        return at(groups * sizeof(Quad<float>));
    }
};

struct Consecutive {
    HWY_INLINE std::size_t operator[](std::size_t lane) const { return lane; }
};

template <class Record>
HWY_INLINE Places<Record, const Index*> pick(Record* records, const Index* indices) {
    return {records, indices};
}

template <class Record> HWY_INLINE Places<Record, Consecutive> runFrom(Record* first) {
    return {first, {}};
}

#if SIEVE_HAS_VECTORS

/// Row `row` of a transposition holds the records of lanes row, row + 4, row + 8 and row + 12.
template <class Tag, class From>
HWY_INLINE hn::Vec<Tag> loadRow(Tag tag, const From& from, std::size_t row) {
    constexpr std::size_t width = hn::MaxLanes(Tag{});
    if constexpr (width == 4) {
        return hn::LoadU(tag, from[row]);
    } else if constexpr (width == 16) {
        // A masked broadcast is one instruction; building from halves takes nearly two a record.
        auto records = hn::LoadDup128(tag, from[row + 12]);
        records = hn::IfThenElse(hn::FirstN(tag, 12), hn::LoadDup128(tag, from[row + 8]), records);
        records = hn::IfThenElse(hn::FirstN(tag, 8), hn::LoadDup128(tag, from[row + 4]), records);
        return hn::IfThenElse(hn::FirstN(tag, 4), hn::LoadDup128(tag, from[row]), records);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, loadRow(half, from, row + width / 2), loadRow(half, from, row));
    }
}

template <class Tag, class To>
HWY_INLINE void storeRow(Tag tag, hn::Vec<Tag> records, const To& to, std::size_t row) {
    constexpr std::size_t width = hn::MaxLanes(Tag{});
    if constexpr (width == 4) {
        hn::StoreU(records, tag, to[row]);
    } else {
        const hn::Half<Tag> half;
        storeRow(half, hn::LowerHalf(half, records), to, row);
        storeRow(half, hn::UpperHalf(half, records), to, row + width / 2);
    }
}

HWY_INLINE Quad<Wide> transpose(Quad<Wide> rows) {
    const FloatTag tag;
    const auto lowXz = hn::InterleaveLower(tag, rows.x.lanes, rows.z.lanes);
    const auto lowYw = hn::InterleaveLower(tag, rows.y.lanes, rows.w.lanes);
    const auto highXz = hn::InterleaveUpper(tag, rows.x.lanes, rows.z.lanes);
    const auto highYw = hn::InterleaveUpper(tag, rows.y.lanes, rows.w.lanes);
    return {hn::InterleaveLower(tag, lowXz, lowYw), hn::InterleaveUpper(tag, lowXz, lowYw),
            hn::InterleaveLower(tag, highXz, highYw), hn::InterleaveUpper(tag, highXz, highYw)};
}

template <class From> HWY_INLINE Quad<Wide> gatherWide(const From& from) {
    const FloatTag tag;
    return transpose({loadRow(tag, from, 0), loadRow(tag, from, 1), loadRow(tag, from, 2),
                      loadRow(tag, from, 3)});
}

template <class To> HWY_INLINE void scatter(const To& to, Quad<Wide> words) {
    const FloatTag tag;
    const Quad<Wide> rows = transpose(words);
    storeRow(tag, rows.x.lanes, to, 0);
    storeRow(tag, rows.y.lanes, to, 1);
    storeRow(tag, rows.z.lanes, to, 2);
    storeRow(tag, rows.w.lanes, to, 3);
}

#endif

template <class To> HWY_INLINE void scatter(const To& to, Quad<float> words) {
    std::memcpy(to[0], &words, sizeof words);
}

template <class T, class From> HWY_INLINE Quad<T> gather(const From& from) {
    if constexpr (widthOf<T> == 1) {
        Quad<float> words{};
        std::memcpy(&words, from[0], sizeof words);
        return words;
    } else {
        return gatherWide(from);
    }
}

template <class T> inline constexpr std::uint32_t allLanes = (1U << widthOf<T>)-1;

/// The first `count` lanes, or all of them.
template <class T> HWY_INLINE std::uint32_t firstLanes(std::size_t count) {
    return count < widthOf<T> ? (1U << count) - 1 : allLanes<T>;
}

/// Scatters only the lanes whose bit is set.
template <class T, class To>
HWY_INLINE void scatterSome(const To& to, std::uint32_t lanes, Quad<T> words) {
    if (lanes == allLanes<T>) {
        scatter(to, words);
        return;
    }
    std::array<Quad<float>, widthOf<T>> records;
    scatter(runFrom(records.data()), words);
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        std::memcpy(to[lane], &records[lane], sizeof records[lane]);
    }
}

template <class T, class From> HWY_INLINE Frame<T> gatherFrames(const From& from) {
    const auto [x, y, cosine, sine] = gather<T>(from);
    return {{x, y}, {cosine, sine}};
}

template <class T> HWY_INLINE Quad<T> quadOf(Frame<T> frame) {
    return {frame.position.x, frame.position.y, frame.rotation.cosine, frame.rotation.sine};
}

template <class T> HWY_INLINE Quad<T> quadOf(Vector<T> first, Vector<T> second) {
    return {first.x, first.y, second.x, second.y};
}

/// Walks the members of some words of a set, a vector at a time. Spare lanes repeat a member, so
/// that gathering them is safe.
class MembersOf {
public:
    HWY_INLINE MembersOf(const IndexSet& set, std::size_t firstWord, std::size_t endWord)
        : words_(set.words.data()), word_(firstWord), endWord_(endWord) {}

    HWY_INLINE bool next() {
        first_ += width;
        if (first_ >= count_) {
            refill();
        }
        return count_ > 0;
    }
    [[nodiscard]] const Index* indices() const { return &members_[first_]; }
    [[nodiscard]] HWY_INLINE std::uint32_t lanes() const {
        return firstLanes<Wide>(count_ - first_);
    }

    /// Starts loading the records of the members a few vectors on.
    template <class Record> HWY_INLINE void prefetchFrom(const Array<Record>& records) const {
        constexpr std::size_t lookahead = 64;
        const std::size_t end = std::min(first_ + lookahead + width, count_);
        for (std::size_t i = first_ == 0 ? 0 : first_ + lookahead; i < end; ++i) {
            prefetch(records[members_[i]]);
        }
    }

private:
    static constexpr std::size_t width = widthOf<Wide>;
    static constexpr std::size_t batch = 512;
    static constexpr std::array<Index, blockWidth> laneBits = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

    void refill() {
        std::size_t count = 0;
        for (; word_ < endWord_ && count < batch; ++word_) {
            auto first = static_cast<Index>(word_ * IndexSet::wordBits);
            for (std::uint64_t bits = words_[word_]; bits != 0; bits >>= width, first += width) {
                const auto isMember =
                    hasAnyBit(loadLanes<Wide>(laneBits.data()), static_cast<Index>(bits));
                count += appendLanes(&members_[count], first, isMember);
            }
        }
        std::fill_n(&members_[count], width, count > 0 ? members_[0] : 0);
        first_ = 0;
        count_ = count;
    }

    const std::uint64_t* words_;
    std::size_t word_;
    std::size_t endWord_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    std::array<Index, batch + IndexSet::wordBits + width> members_;
};

} // namespace sieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
