// Lint's rules about fixtures that belong together: groups, and families with an odd one out.
#include "analysis/linter.h"

#include "document/editing.h"
#include "document/fields.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

/// The odd ones are at most one in this many of their family.
constexpr std::uint64_t rarity = 30;

void findLoneGroup(Linter& linter, std::int32_t group, const Party& party) {
    if (std::any_of(party.begin(), party.end(),
                    [&](const Kind* kind) { return linter.canMeet(*party.front(), *kind); }))
        return;
    linter.add(LintCode::LoneGroup, group < 0 ? Severity::Warning : Severity::Note, party, {},
               fmt::format("Only {} is in group {}, so the group does nothing: it acts only "
                           "between fixtures that share it.",
                           nameOf(linter.scene, party.front()->fixtures.front().body), group));
}

void findOverride(Linter& linter, std::int32_t group, const Party& party) {
    std::uint64_t inEveryMask = allBits;
    for (const Kind* kind : party)
        inEveryMask &= kind->side.filter.maskBits;
    for (const Kind* own : party) {
        // Masks that say no leave out one of the two; let that be this one.
        if ((own->side.filter.categoryBits & inEveryMask) != 0)
            continue;
        PairSide alone = own->side;
        alone.filter.groupIndex = 0;
        for (const Kind* other : party) {
            if ((other->side.filter.maskBits & alone.filter.categoryBits) != 0 ||
                !linter.canMeet(*own, *other) ||
                linter.judge(alone, other->side).verdict ==
                    linter.judge(own->side, other->side).verdict)
                continue;
            const auto [first, second] = std::minmax(own, other);
            linter.add(LintCode::GroupOverridesMasks, Severity::Note, {first}, {second},
                       fmt::format("The masks of {} and {} say no, but both are in group {}, and a "
                                   "positive group overrides masks.",
                                   linter.name({first}),
                                   own == other ? "each other" : linter.name({second}), group));
            return;
        }
    }
}

/// A body's name without the number at its end.
std::string_view stemOf(const Scene& scene, FixtureRef fixture) {
    const std::string_view name = scene.bodies[fixture.body.slot].name;
    return name.substr(0, name.find_last_not_of("0123456789-_ #.") + 1);
}

/// One part of a filter, in which a fixture can differ from its family.
struct Trait {
    std::string_view name;
    void (*blank)(Filter&);
    std::string (*describe)(const Linter&, const Filter&);
    /// A like shape is evidence enough. Otherwise it takes a like name: a player may well have the
    /// shape and the mask of five hundred crates.
    bool shapeSuffices;
};

constexpr std::array<Trait, 3> traits = {{
    {"mask", [](Filter& filter) { filter.maskBits = 0; },
     [](const Linter& linter, const Filter& filter) { return linter.describe(filter.maskBits); },
     true},
    {"category", [](Filter& filter) { filter.categoryBits = 0; },
     [](const Linter& linter, const Filter& filter) {
         return linter.describe(filter.categoryBits);
     },
     false},
    {"group", [](Filter& filter) { filter.groupIndex = 0; },
     [](const Linter&, const Filter& filter) { return std::to_string(filter.groupIndex); }, false},
}};

bool resembles(const Scene& scene, FixtureRef odd, FixtureRef usual, const Trait& trait) {
    const Fixture& own = *findFixture(scene, odd);
    const Fixture& other = *findFixture(scene, usual);
    const std::string_view stem = stemOf(scene, odd);
    // "body" is what bodies without a name are called.
    const bool likeName = stem != "body" && stem == stemOf(scene, usual) &&
                          odd.index == usual.index && own.name == other.name;
    return likeName || (trait.shapeSuffices && sameShape(own.shape, other.shape));
}

void findOddOne(Linter& linter, const Party& family, const Trait& trait) {
    const Kind& usual =
        **std::max_element(family.begin(), family.end(),
                           [](const Kind* a, const Kind* b) { return a->count < b->count; });
    for (const Kind* odd : family) {
        if (odd->count * rarity > usual.count || !linter.wants(LintCode::OddOneOut))
            continue;
        // The usual fixture that is nearest in the file is the one most likely to be its sibling.
        const FixtureRef first = odd->fixtures.front();
        const auto next = std::lower_bound(usual.fixtures.begin(), usual.fixtures.end(), first);
        const auto isSibling = [&](FixtureRef sibling) {
            return resembles(linter.scene, first, sibling, trait);
        };
        if (std::none_of(next - (next == usual.fixtures.begin() ? 0 : 1),
                         next + (next == usual.fixtures.end() ? 0 : 1), isSibling) &&
            !isSibling(usual.fixtures.front()))
            continue;
        linter.add(LintCode::OddOneOut, Severity::Warning, {odd}, {&usual},
                   fmt::format("The {} of {} is {}, where {} others like it have {}.", trait.name,
                               linter.name({odd}), trait.describe(linter, odd->side.filter),
                               usual.count, trait.describe(linter, usual.side.filter)),
                   fmt::format("Give it the {} of the others", trait.name),
                   setFilterTo(usual.side.filter, {}));
    }
}

} // namespace

void findGroupMistakes(Linter& linter) {
    std::map<std::int32_t, Party> groups;
    for (const Kind& kind : linter.kinds)
        if (kind.side.filter.groupIndex != 0)
            groups[kind.side.filter.groupIndex].push_back(&kind);
    for (const auto& [group, party] : groups) {
        if (linter.wants(LintCode::LoneGroup))
            findLoneGroup(linter, group, party);
        if (group > 0 && linter.wants(LintCode::GroupOverridesMasks))
            findOverride(linter, group, party);
    }
}

void findOddOnesOut(Linter& linter) {
    for (const Trait& trait : traits) {
        const auto familyOf = [&](const Kind& kind) {
            PairSide side = kind.side;
            trait.blank(side.filter);
            return side;
        };
        std::map<PairSide, Party> families;
        for (const Kind& kind : linter.kinds)
            if (kind.count >= rarity)
                families.try_emplace(familyOf(kind));
        for (const Kind& kind : linter.kinds)
            if (const auto family = families.find(familyOf(kind)); family != families.end())
                family->second.push_back(&kind);
        for (const auto& [side, family] : families)
            findOddOne(linter, family, trait);
    }
}

} // namespace sieve::testbed
