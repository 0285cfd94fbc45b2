// Counts open mask tests, by blocs or by tiles, whichever is less work.
#include "analysis/filter_set.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>

namespace sieve::testbed {
namespace {

constexpr std::size_t mostBlocsWithoutTiles = 48;
/// Testing a filter against a tile takes as long as testing it against this many blocs.
constexpr std::size_t tileCost = 24;

/// Several times faster than std::popcount on each word, which plain x86-64 has no instruction for.
template <std::size_t Size> std::int64_t sizeOf(const std::array<std::uint64_t, Size>& set) {
    std::uint64_t bytes = 0;
    for (std::uint64_t word : set) {
        word -= word >> 1 & 0x5555555555555555;
        word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
        bytes += (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const std::uint64_t shorts = (bytes + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    return static_cast<std::int64_t>(shorts * 0x0001000100010001 >> 48);
}

} // namespace

void FilterSet::Index::add(std::size_t place, std::uint64_t word) {
    for (; word != 0; word &= word - 1) {
        const int bit = std::countr_zero(word);
        byDigit_[bit / 4][1U << bit % 4][place / 64] |= std::uint64_t{1} << place % 64;
    }
}

void FilterSet::Index::finish() {
    for (std::array<Set, 16>& sets : byDigit_)
        for (unsigned value = 1; value < sets.size(); ++value)
            for (std::size_t i = 0; i < sets[value].size(); ++i)
                sets[value][i] = sets[value & (value - 1)][i] | sets[value & -value][i];
}

FilterSet::Index::Set FilterSet::Index::sharing(std::uint64_t word) const {
    Set found{};
    for (const std::array<Set, 16>& sets : byDigit_) {
        for (std::size_t i = 0; i < found.size(); ++i)
            found[i] |= sets[word & 15][i];
        word >>= 4;
    }
    return found;
}

FilterSet::FilterSet(std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.category < b.category; });
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (blocs_.empty() || blocs_.back().category != entries_[i].category)
            blocs_.push_back({entries_[i].category, i});
        ++blocs_.back().size;
        blocs_.back().count += entries_[i].count;
        count_ += entries_[i].count;
    }
    if (blocs_.size() > mostBlocsWithoutTiles)
        makeTiles();
}

void FilterSet::makeTiles() {
    for (std::int64_t weight = 1; weight <= count_; weight *= 2) {
        std::size_t placed = 0;
        for (const Entry& entry : entries_) {
            if ((entry.count & weight) == 0)
                continue;
            const std::size_t place = placed++ % Index::capacity;
            if (place == 0)
                tiles_.push_back({weight});
            tiles_.back().categories.add(place, entry.category);
            tiles_.back().masks.add(place, entry.mask);
        }
    }
    for (Tile& tile : tiles_) {
        tile.categories.finish();
        tile.masks.finish();
    }
}

MaskCounts FilterSet::against(const FilterSet& b) const {
    if (entries_.size() > b.entries_.size()) {
        MaskCounts counts = b.against(*this);
        std::swap(counts.aHitsB, counts.bHitsA);
        return counts;
    }
    const std::size_t blocWork =
        blocs_.size() * b.entries_.size() + b.blocs_.size() * entries_.size();
    const std::size_t tileWork = entries_.size() * b.tiles_.size() * tileCost;
    return !b.tiles_.empty() && tileWork < blocWork ? byTiles(b) : byBlocs(b);
}

std::int64_t FilterSet::hitting(const Bloc& bloc, std::uint64_t category) const {
    std::int64_t count = 0;
    for (const Entry& entry : std::span(entries_).subspan(bloc.first, bloc.size))
        count += entry.count * static_cast<std::int64_t>((entry.mask & category) != 0);
    return count;
}

MaskCounts FilterSet::byBlocs(const FilterSet& b) const {
    MaskCounts counts{.all = count_ * b.count_};
    for (const Bloc& p : blocs_) {
        for (const Bloc& q : b.blocs_) {
            const std::int64_t openP = hitting(p, q.category);
            const std::int64_t openQ = b.hitting(q, p.category);
            counts.aHitsB += openP * q.count;
            counts.bHitsA += openQ * p.count;
            counts.both += openP * openQ;
        }
    }
    return counts;
}

MaskCounts FilterSet::byTiles(const FilterSet& b) const {
    MaskCounts counts{.all = count_ * b.count_};
    for (const Tile& tile : b.tiles_) {
        for (const Entry& entry : entries_) {
            const Index::Set hit = tile.categories.sharing(entry.mask);
            const Index::Set hitBy = tile.masks.sharing(entry.category);
            Index::Set both{};
            std::transform(hit.begin(), hit.end(), hitBy.begin(), both.begin(), std::bit_and());
            const std::int64_t times = entry.count * tile.weight;
            counts.aHitsB += times * sizeOf(hit);
            counts.bHitsA += times * sizeOf(hitBy);
            counts.both += times * sizeOf(both);
        }
    }
    return counts;
}

} // namespace sieve::testbed
