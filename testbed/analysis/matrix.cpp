// Adds up pairs of fixtures by the layers that they are in.
#include "analysis/matrix.h"

#include "analysis/pair_counter.h"
#include "document/selector.h"
#include "document/text.h"

#include <fmt/core.h>

#include <bit>

namespace sieve::testbed {
namespace {

/// The work grows with the square of the bits in all the members' categories. Past this many,
constexpr std::uint64_t mostMemberBits = 80'000;
/// only the most used categories are judged, up to this many bits in them.
constexpr int mostSampledBits = 4000;

/// Leaves out the members of the rarest categories, if there are too many. True if it did.
bool sample(std::vector<Member>& members) {
    std::uint64_t memberBits = 0;
    for (const Member& member : members)
        memberBits += std::popcount(member.side.filter.categoryBits);
    if (memberBits <= mostMemberBits)
        return false;
    std::unordered_map<std::uint64_t, std::uint64_t> uses;
    for (const Member& member : members)
        uses[member.side.filter.categoryBits] += member.count;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranked;
    ranked.reserve(uses.size());
    for (const auto& [category, fixtures] : uses)
        ranked.emplace_back(fixtures, category);
    std::sort(ranked.begin(), ranked.end(), std::greater());
    int bits = 0;
    for (const auto& [fixtures, category] : ranked) {
        bits += std::popcount(category);
        if (bits > mostSampledBits)
            uses.erase(category);
    }
    return std::erase_if(members, [&](const Member& member) {
               return !uses.contains(member.side.filter.categoryBits);
           }) > 0;
}

/// For each bit, the lowest that exactly the same members have. A category of all bits thus makes
/// no more work than one of a single bit.
std::array<int, bitCount> lowestTwins(std::span<const Member> members) {
    std::array<std::uint64_t, bitCount> twins{};
    twins.fill(allBits);
    for (const Member& member : members) {
        const std::uint64_t category = member.side.filter.categoryBits;
        for (int bit = 0; bit < bitCount; ++bit)
            twins[bit] &= (category & bitAt(bit)) != 0 ? category : ~category;
    }
    std::array<int, bitCount> lowest{};
    std::transform(twins.begin(), twins.end(), lowest.begin(),
                   [](std::uint64_t bits) { return std::countr_zero(bits); });
    return lowest;
}

std::vector<Matrix::Layer> layersOf(const Scene& scene, std::span<const Member> members) {
    std::array<std::uint64_t, bitCount> fixtures{};
    for (const Member& member : members)
        for (std::uint64_t bits = member.side.filter.categoryBits; bits != 0; bits &= bits - 1)
            fixtures[std::countr_zero(bits)] += member.count;
    std::vector<Matrix::Layer> layers;
    for (int bit = 0; bit < bitCount; ++bit)
        if (fixtures[bit] > 0 || !scene.header.layers.nameOf(bit).empty())
            layers.push_back({bit, fixtures[bit]});
    return layers;
}

Relation relationOf(const Tally& tally) {
    const std::optional<Verdict> verdict = tally.commonVerdict();
    if (!verdict)
        return tally.decided() == 0 ? Relation::None : Relation::Mixed;
    if (tally.oneSided == tally.decided())
        return Relation::OneSided;
    return verdict == Verdict::Collide ? Relation::Hit
           : verdict == Verdict::Sense ? Relation::Sense
                                       : Relation::Pass;
}

MatrixCell cellOf(const Tally& tally) {
    const auto pairs = [&](Verdict verdict) {
        return static_cast<std::uint64_t>(tally.of(verdict));
    };
    return {relationOf(tally), pairs(Verdict::Collide), pairs(Verdict::Sense), pairs(Verdict::Pass),
            static_cast<std::uint64_t>(tally.oneSided)};
}

} // namespace

std::string_view nameOf(Relation relation) {
    constexpr std::array names = {"none", "hit", "sense", "pass", "oneSided", "mixed"};
    return names[static_cast<std::size_t>(relation)];
}

std::string MatrixCell::sentence() const {
    std::vector<std::string> parts;
    for (const auto& [count, what] : {std::pair{colliding, "colliding pair"},
                                      {sensing, "sensing pair"},
                                      {passing, "passing pair"}})
        if (count > 0)
            parts.push_back(counted(count, what));
    if (parts.empty())
        return "No pair here could meet, whatever its bits.";
    return listInWords(parts) +
           (oneSided > 0 ? fmt::format("; in {}, only one mask holds the other.", oneSided) : ".");
}

Matrix matrixOf(const Scene& scene, std::span<const Member> members) {
    const PairCounter counter(scene);
    std::vector<Member> judged = counter.mergeAlike(members);
    Matrix matrix;
    matrix.layers = layersOf(scene, judged);
    matrix.sampled = sample(judged);

    const std::array<int, bitCount> twins = lowestTwins(judged);
    std::map<int, PairCounter::Crowd> crowds;
    for (const Matrix::Layer& layer : matrix.layers) {
        if (crowds.contains(twins[layer.bit]))
            continue;
        std::vector<Member> inLayer;
        std::copy_if(judged.begin(), judged.end(), std::back_inserter(inLayer),
                     [&](const Member& member) {
                         return (member.side.filter.categoryBits & bitAt(layer.bit)) != 0;
                     });
        crowds.emplace(twins[layer.bit], counter.gather(inLayer));
    }
    std::map<std::pair<int, int>, MatrixCell> known;
    for (const Matrix::Layer& row : matrix.layers) {
        for (const Matrix::Layer& column : matrix.layers) {
            const auto [a, b] = std::minmax(twins[row.bit], twins[column.bit]);
            const auto [cell, isNew] = known.try_emplace({a, b});
            if (isNew)
                cell->second =
                    cellOf(counter.once(counter.count(crowds[a], crowds[b]), crowds[a], crowds[b]));
            matrix.cells.push_back(cell->second);
        }
    }
    return matrix;
}

Edit setLayersInteract(const Scene& scene, int bitA, int bitB, bool interact) {
    const Layers& layers = scene.header.layers;
    Edit edit{fmt::format("Make {} {} {}", layers.labelOf(bitA), interact ? "hit" : "pass through",
                          layers.labelOf(bitB))};
    for (const auto& [own, other] : {std::pair{bitA, bitB}, {bitB, bitA}}) {
        std::uint64_t bits = bitAt(other);
        // To pass, a mask must also drop any further layers that the other's fixtures are in.
        if (!interact)
            for (const FixtureRef fixture : fixturesInLayer(scene, other))
                bits |= findFixture(scene, fixture)->def.filter.categoryBits;
        edit.changes.emplace_back(SetFilter{.fixtures = fixturesInLayer(scene, own),
                                            .mask = BitsChange::turn(bits, interact)});
    }
    return edit;
}

} // namespace sieve::testbed
