#include "broadphase/forest.h"

#include <utility>

namespace sieve {
namespace {

constexpr Index disabledGrove = 0;
constexpr Index kindsOfGrove = 3;

constexpr std::size_t sampleSize = 512;
constexpr std::size_t mostOwnCategories = 64;
/// A smaller tree costs more to visit than its pieces cost to reject one by one.
constexpr std::size_t fewestForOwnTree = 2 * blockWidth;
/// A category that more of the searchers can hit stays in the common tree: splitting it off would
/// add a search for most of them, and spare few of them anything.
constexpr float mostPopularForOwnTree = 0.4f;

Index kindOf(const PieceFilter& filter) {
    if (filter.sensor) {
        return 2;
    }
    return filter.bodyType == BodyType::Static ? 0 : 1;
}

/// Filters of pieces from all over the world.
struct Sample {
    std::array<const PieceFilter*, sampleSize> filters{};
    std::size_t count = 0;

    [[nodiscard]] std::span<const PieceFilter* const> all() const {
        return {filters.data(), count};
    }
};

bool isSoughtByFew(std::uint64_t category, const Sample& sample) {
    std::size_t searchers = 0;
    std::size_t seekers = 0;
    for (const PieceFilter* filter : sample.all()) {
        if (filter->bodyType != BodyType::Static) {
            ++searchers;
            seekers += (filter->maskBits & category) != 0 ? 1 : 0;
        }
    }
    return static_cast<float>(seekers) < mostPopularForOwnTree * static_cast<float>(searchers);
}

void chooseOwnCategories(Sample& sample, std::size_t population,
                         std::vector<std::uint64_t>& chosen) {
    const auto byCategory = [](const PieceFilter* a, const PieceFilter* b) {
        return a->categoryBits < b->categoryBits;
    };
    const auto end = sample.filters.begin() + static_cast<std::ptrdiff_t>(sample.count);
    std::sort(sample.filters.begin(), end, byCategory);
    chosen.clear();
    for (auto run = sample.filters.begin(); run != end && chosen.size() < mostOwnCategories;) {
        const auto next = std::upper_bound(run, end, *run, byCategory);
        const auto seen = static_cast<std::size_t>(next - run);
        if (seen >= 3 && seen * population >= fewestForOwnTree * sample.count &&
            isSoughtByFew((*run)->categoryBits, sample)) {
            chosen.push_back((*run)->categoryBits);
        }
        run = next;
    }
}

} // namespace

Index Forest::groveFor(const PieceFilter& filter) const {
    if (!filter.enabled) {
        return disabledGrove;
    }
    const auto own =
        std::lower_bound(ownCategories_.begin(), ownCategories_.end(), filter.categoryBits);
    const bool hasOwn = own != ownCategories_.end() && *own == filter.categoryBits;
    const auto row = static_cast<Index>(hasOwn ? own - ownCategories_.begin() + 1 : 0);
    return disabledGrove + 1 + row * kindsOfGrove + kindOf(filter);
}

void Forest::admit(Index grove, const PieceFilter& filter, bool isFirst) {
    categoriesInUse_ |= filter.categoryBits;
    PairSide& any = groves_[grove].anyMember;
    // All positive groups count as group 1; a negative one counts only if every piece is in it.
    const std::int32_t group = std::min(filter.groupIndex, 1);
    if (isFirst) {
        const bool isStatic = filter.bodyType == BodyType::Static;
        any = {{0, 0, group},
               isStatic ? BodyType::Static : BodyType::Dynamic,
               filter.sensor,
               filter.enabled};
    }
    any.filter.categoryBits |= filter.categoryBits;
    any.filter.maskBits |= filter.maskBits;
    if (group != any.filter.groupIndex) {
        any.filter.groupIndex = std::max({group, any.filter.groupIndex, 0});
    }
}

void Forest::insert(const Pieces& pieces, Index piece) {
    const Index grove = groveFor(pieces.filters[piece]);
    growTo(grove + 1, groves_);
    growTo(piece + 1, places_);
    BoxTree& tree = groves_[grove].tree;
    if (tree.isMostlyHoles()) {
        refresh(grove);
    }
    admit(grove, pieces.filters[piece], tree.size() == 0);
    places_[piece] = {grove, tree.insert(piece, pieces.records[piece].fatBox)};
    ++changesSincePlan_;
    fresh_.store(false, std::memory_order_relaxed);
}

void Forest::remove(Index piece) {
    groves_[places_[piece].grove].tree.remove(places_[piece].slot);
    places_[piece] = {};
    fresh_.store(false, std::memory_order_relaxed);
}

void Forest::refile(const Pieces& pieces, Index piece) {
    if (groveFor(pieces.filters[piece]) == places_[piece].grove) {
        admit(places_[piece].grove, pieces.filters[piece], false);
        ++changesSincePlan_;
    } else {
        remove(piece);
        insert(pieces, piece);
    }
}

void Forest::rebuild(const State& state) {
    groves_.clear();
    places_.clear();
    state.bodies.forEach([&](Index body) {
        state.forEachPieceOfBody(body, [&](Index piece) { insert(state.pieces, piece); });
    });
}

void Forest::replan(const State& state) {
    const Pieces& pieces = state.pieces;
    if (changesSincePlan_ <= pieces.indices.size() / 2 + fewestForOwnTree) {
        return;
    }
    // Stepping by the golden ratio avoids falling in with a pattern in the order of creation.
    constexpr std::uint32_t goldenRatio = 0x9E3779B9;
    Sample sample;
    for (std::uint32_t draw = 0; draw < std::min(sampleSize, places_.size()); ++draw) {
        const std::size_t piece = (std::uint64_t{draw * goldenRatio} * places_.size()) >> 32;
        if (places_[piece].grove != none && places_[piece].grove != disabledGrove) {
            sample.filters[sample.count++] = &pieces.filters[piece];
        }
    }
    chooseOwnCategories(sample, pieces.indices.size(), ownCategories_);

    for (Index piece = 0; piece < places_.size(); ++piece) {
        if (places_[piece].grove != none &&
            places_[piece].grove != groveFor(pieces.filters[piece])) {
            refile(pieces, piece);
        }
    }
    categoriesInUse_ = 0;
    for (Index grove = 0; grove < groves_.size(); ++grove) {
        bool isFirst = true;
        for (const Index piece : groves_[grove].tree.items()) {
            if (piece != none) {
                admit(grove, pieces.filters[piece], std::exchange(isFirst, false));
            }
        }
    }
    changesSincePlan_ = 0;
}

void Forest::refresh(Index grove) {
    BoxTree& tree = groves_[grove].tree;
    if (tree.refresh(simd_, sortSpace_)) {
        for (Index slot = 0; slot < tree.items().size(); ++slot) {
            places_[tree.items()[slot]].slot = slot;
        }
    }
}

void Forest::cast(const BoxCast& cast, std::optional<std::uint64_t> categories, CastVisitor visit) {
    if (!fresh_.load(std::memory_order_acquire)) {
        const std::scoped_lock lock(refreshing_);
        for (Index grove = disabledGrove + 1; grove < groves_.size(); ++grove) {
            refresh(grove);
        }
        fresh_.store(true, std::memory_order_release);
    }
    float limit = 1;
    for (Index index = disabledGrove + 1; index < groves_.size(); ++index) {
        const Grove& grove = groves_[index];
        if (grove.tree.size() > 0 &&
            (!categories || (*categories & grove.anyMember.filter.categoryBits) != 0)) {
            limit = grove.tree.cast(simd_, cast, limit, visit);
        }
    }
}

} // namespace sieve
