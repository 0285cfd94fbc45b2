// Counts the pairs between two sets of filters by which of their two mask tests are open.
//
// Filters with one category form a bloc, and one pass over a bloc's masks settles it against any
// other. That is quick while categories are few, however many masks there are. With many
// categories, one filter is tested against a whole tile of others at once, a bit for each.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace sieve::testbed {

struct MaskCounts {
    std::int64_t all = 0;
    std::int64_t aHitsB = 0; ///< Like the next, it includes `both`.
    std::int64_t bHitsA = 0;
    std::int64_t both = 0;
};

class FilterSet {
public:
    struct Entry {
        std::uint64_t category = 0;
        std::uint64_t mask = 0;
        std::int64_t count = 0;
    };

    explicit FilterSet(std::vector<Entry> entries);

    /// This set is A.
    [[nodiscard]] MaskCounts against(const FilterSet& b) const;

private:
    struct Bloc {
        std::uint64_t category = 0;
        std::size_t first = 0; ///< In `entries_`.
        std::size_t size = 0;
        std::int64_t count = 0;
    };

    /// Says which of up to 256 words share a bit with a given word.
    class Index {
    public:
        static constexpr std::size_t capacity = 256;
        using Set = std::array<std::uint64_t, capacity / 64>;

        void add(std::size_t place, std::uint64_t word);
        /// Call after the last add().
        void finish();
        [[nodiscard]] Set sharing(std::uint64_t word) const;

    private:
        std::array<std::array<Set, 16>, 16> byDigit_{}; ///< By a hex digit's place, then its value.
    };

    /// An entry whose count is 5 stands in a tile of weight 1 and in one of weight 4.
    struct Tile {
        std::int64_t weight = 0;
        Index categories{};
        Index masks{};
    };

    void makeTiles();
    [[nodiscard]] std::int64_t hitting(const Bloc& bloc, std::uint64_t category) const;
    [[nodiscard]] MaskCounts byBlocs(const FilterSet& b) const;
    [[nodiscard]] MaskCounts byTiles(const FilterSet& b) const;

    std::vector<Entry> entries_; ///< Sorted by category.
    std::vector<Bloc> blocs_;
    std::vector<Tile> tiles_; ///< None while blocs are few.
    std::int64_t count_ = 0;
};

} // namespace sieve::testbed
