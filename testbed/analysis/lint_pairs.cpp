// Lint's rules about who meets whom. They search by category and not by pair of kinds, so that a
// mask of its own on every fixture does not make them quadratic.
#include "analysis/linter.h"

#include "document/fields.h"

#include <fmt/core.h>

#include <functional>

namespace sieve::testbed {
namespace {

using KindTest = std::function<bool(const Kind&)>;
/// Whether two kinds have a fault. It may look at anything but their masks' other bits.
using PairTest = std::function<bool(const Kind&, const Kind&)>;

/// Some kinds of one category.
struct Cast {
    std::uint64_t category = 0;
    std::uint64_t inSomeMask = 0;
    std::uint64_t inEveryMask = allBits;
    Party kinds{};

    /// Those whose masks do, or do not, hold the other's category.
    [[nodiscard]] Party holding(const Cast& other, bool holds) const {
        Party party;
        std::copy_if(kinds.begin(), kinds.end(), std::back_inserter(party), [&](const Kind* kind) {
            return ((kind->side.filter.maskBits & other.category) != 0) == holds;
        });
        return party;
    }
};

std::vector<Cast> castsOf(const Linter& linter, LintCode code, const KindTest& takesPart) {
    std::vector<Cast> casts;
    for (const auto& [category, party] : linter.byCategory) {
        Cast cast{category};
        for (const Kind* kind : party) {
            if (category == 0 || !kind->side.enabled || !takesPart(*kind) ||
                linter.isSilenced(code, *kind))
                continue;
            cast.inSomeMask |= kind->side.filter.maskBits;
            cast.inEveryMask &= kind->side.filter.maskBits;
            cast.kinds.push_back(kind);
        }
        if (!cast.kinds.empty())
            casts.push_back(std::move(cast));
    }
    return casts;
}

/// A few kinds that stand for all as partners. A kind rules out at most one group and one body, so
/// of each body type and sensor flag five will do, if no three share a group or a body.
Party delegatesOf(const Linter& linter, const Party& party) {
    constexpr int enough = 5;
    const auto soleBodyOf = [&](const Kind* kind) {
        return linter.canMeet(*kind, *kind) ? std::nullopt
                                            : std::optional(kind->fixtures.front().body);
    };
    Party delegates;
    for (const Kind* kind : party) {
        int alike = 0;
        int sameGroup = 0;
        int sameBody = 0;
        bool hasTwin = false;
        for (const Kind* other : delegates) {
            if (other->side.bodyType != kind->side.bodyType ||
                other->side.sensor != kind->side.sensor)
                continue;
            const bool sharesGroup = other->side.filter.groupIndex == kind->side.filter.groupIndex;
            const bool sharesBody = soleBodyOf(other) == soleBodyOf(kind);
            ++alike;
            sameGroup += sharesGroup ? 1 : 0;
            sameBody += sharesBody ? 1 : 0;
            hasTwin |= sharesGroup && sharesBody;
        }
        if (alike < enough && sameGroup < 2 && sameBody < 2 && !hasTwin)
            delegates.push_back(kind);
    }
    return delegates;
}

/// Keeps on each side the kinds that have the fault with some kind of the other. True if any do.
bool keepAtFault(const Linter& linter, Party& first, Party& second, const PairTest& isFault) {
    const Party firstDelegates = delegatesOf(linter, first);
    const Party secondDelegates = delegatesOf(linter, second);
    const auto holds = [&](const Kind* a, const Kind* b) {
        return isFault(*a, *b) && linter.canMeet(*a, *b);
    };
    std::erase_if(first, [&](const Kind* a) {
        return std::none_of(secondDelegates.begin(), secondDelegates.end(),
                            [&](const Kind* b) { return holds(a, b); });
    });
    std::erase_if(second, [&](const Kind* b) {
        return std::none_of(firstDelegates.begin(), firstDelegates.end(),
                            [&](const Kind* a) { return holds(a, b); });
    });
    return !first.empty();
}

void reportUnanswered(Linter& linter, const Party& asked, const Party& askers) {
    const Filter& own = asked.front()->side.filter;
    const Filter& asking = askers.front()->side.filter;
    const std::string wanted = linter.describe(asking.categoryBits);
    linter.add(
        LintCode::OneSidedMask, Severity::Warning, asked, askers,
        fmt::format("{} asks for {}, but {} hits only {}, which leaves out {}. Both masks must "
                    "agree, so they pass.",
                    linter.name(askers), linter.describe(own.categoryBits & asking.maskBits),
                    linter.name(asked), linter.describe(own.maskBits), wanted),
        fmt::format("Add {} to the mask", wanted),
        {.mask = BitsChange::turn(asking.categoryBits, true)});
}

void reportNeitherDynamic(Linter& linter, Party first, Party second) {
    if (second.front() < first.front())
        first.swap(second);
    linter.add(LintCode::NeitherDynamic, Severity::Warning, first, second,
               fmt::format("The masks of {} and {} name each other, but neither is dynamic ({} and "
                           "{}), so they pass. Make one dynamic, or a sensor.",
                           linter.name(first), linter.name(second),
                           nameOf(first.front()->side.bodyType),
                           nameOf(second.front()->side.bodyType)));
}

} // namespace

void findUnansweredMasks(Linter& linter) {
    constexpr LintCode code = LintCode::OneSidedMask;
    if (linter.scene.world.def.rule != Rule::Both)
        return;
    const PairTest isUnanswered = [&](const Kind& asked, const Kind& asker) {
        PairSide answering = asked.side;
        answering.filter.maskBits = allBits;
        return linter.judge(asker.side, asked.side).verdict !=
               linter.judge(asker.side, answering).verdict;
    };
    const std::vector<Cast> asking = castsOf(linter, code, [&](const Kind& kind) {
        return linter.listsLayers(kind.side.filter.maskBits);
    });
    // Mask 0 is decoration.
    for (const Cast& own :
         castsOf(linter, code, [](const Kind& kind) { return kind.side.filter.maskBits != 0; })) {
        for (const Cast& other : asking) {
            if ((other.inSomeMask & own.category) == 0 || (own.inEveryMask & other.category) != 0)
                continue;
            if (!linter.wants(code))
                return;
            Party asked = own.holding(other, false);
            Party askers = other.holding(own, true);
            if (keepAtFault(linter, asked, askers, isUnanswered))
                reportUnanswered(linter, asked, askers);
        }
    }
}

void findNeitherDynamic(Linter& linter) {
    constexpr LintCode code = LintCode::NeitherDynamic;
    std::uint64_t movingBits = 0;
    for (const Kind& kind : linter.kinds)
        movingBits |= isSolidGround(kind) ? 0 : kind.side.filter.categoryBits;
    // Two static things list each other's layers innocently if those also hold moving things.
    const auto isKinematic = [](const Kind& kind) {
        return kind.side.bodyType == BodyType::Kinematic;
    };
    const PairTest onlyBodyTypesRefuse = [&](const Kind& a, const Kind& b) {
        return !linter.judge(a.side, b.side).blockedBy(Gate::Group) &&
               (isKinematic(a) || isKinematic(b) ||
                ((a.side.filter.categoryBits | b.side.filter.categoryBits) & movingBits) == 0);
    };
    const std::vector<Cast> casts = castsOf(linter, code, [&](const Kind& kind) {
        return isSolidGround(kind) && linter.listsLayers(kind.side.filter.maskBits);
    });
    for (auto own = casts.begin(); own != casts.end(); ++own) {
        for (auto other = own + 1; other != casts.end(); ++other) {
            if ((own->inSomeMask & other->category) == 0 ||
                (other->inSomeMask & own->category) == 0 || (own->category & other->category) != 0)
                continue;
            if (!linter.wants(code))
                return;
            Party first = own->holding(*other, true);
            Party second = other->holding(*own, true);
            if (keepAtFault(linter, first, second, onlyBodyTypesRefuse))
                reportNeitherDynamic(linter, first, second);
        }
    }
}

void findBlindSensors(Linter& linter) {
    Party others;
    for (const Kind& kind : linter.kinds)
        others.push_back(&kind);
    for (const Kind& sensor : linter.kinds) {
        const Filter& filter = sensor.side.filter;
        // A named layer with nothing in it is for things that the game spawns later.
        const bool awaitsLayer = (filter.maskBits & linter.namedBits & ~linter.usedBits) != 0;
        if (!sensor.side.sensor || !sensor.side.enabled || awaitsLayer ||
            (filter.categoryBits | filter.maskBits) == 0 || !linter.wants(LintCode::BlindSensor) ||
            linter.isSilenced(LintCode::BlindSensor, sensor))
            continue;
        // A layer that it asks for, and that does not answer, is a one-sided mask.
        const bool asks =
            linter.scene.world.def.rule == Rule::Both && linter.listsLayers(filter.maskBits);
        const auto isApart = [&](const Kind* other) { return linter.canMeet(sensor, *other); };
        const auto isSensed = [&](const Kind* other) {
            PairSide side = other->side;
            if (asks && side.enabled && side.filter.maskBits != 0)
                side.filter.maskBits = allBits;
            side.enabled = true;
            return linter.judge(sensor.side, side).verdict == Verdict::Sense && isApart(other);
        };
        if (findOne(others, isSensed) ||
            (!linter.listsLayers(filter.maskBits) && !findOne(others, isApart)))
            continue;
        linter.add(LintCode::BlindSensor, Severity::Warning, {&sensor}, {},
                   fmt::format("The sensor {} can sense nothing in the scene: it hits {}, and {}.",
                               linter.name({&sensor}), linter.describe(filter.maskBits),
                               (filter.maskBits & linter.usedBits) == 0
                                   ? "no fixture is in such a layer"
                                   : "nothing of that kind accepts it"));
    }
}

} // namespace sieve::testbed
