// Lint's rule about bodies that fall through a floor with the default category.
#include "analysis/linter.h"

#include "document/fields.h"

#include <fmt/core.h>

#include <limits>

namespace sieve::testbed {
namespace {

constexpr float endless = std::numeric_limits<float>::max();

/// Gravity's axes: x is across, and y is down.
Vec2 inFall(const Scene& scene, Vec2 point) {
    const Vec2 gravity = scene.world.def.gravity;
    const Vec2 down = (1 / length(gravity)) * gravity;
    return {cross(down, point), dot(down, point)};
}

struct Ground {
    Bounds box;
    const Kind* kind;
};

Bounds boxOf(const Scene& scene, FixtureRef ref) {
    // Where a template's copies are is not worth working out: take them to be everywhere.
    if (standsForMany(scene, ref.body))
        return {{-endless, -endless}, {endless, endless}};
    const BodyDef def = placedDef(scene.bodies[ref.body.slot], ref.body.copy);
    const Transform transform{def.position, rotationOf(def.angle)};
    Bounds box{{endless, endless}, {-endless, -endless}};
    for (const ConvexPiece& piece : piecesOf(findFixture(scene, ref)->shape)) {
        for (const Vec2 local : piece.outline()) {
            const Vec2 point = inFall(scene, toWorld(transform, local));
            box = unite(box, inflate({point, point}, piece.radius));
        }
    }
    return box;
}

/// Moves across the scene, and knows the ground that lies on its line.
class PlumbLine {
public:
    PlumbLine(const Scene& scene, const Party& grounds) {
        for (const Kind* kind : grounds)
            for (const FixtureRef ref : kind->fixtures)
                ahead_.push_back({boxOf(scene, ref), kind});
        std::sort(ahead_.begin(), ahead_.end(),
                  [](const Ground& a, const Ground& b) { return a.box.lower.x > b.box.lower.x; });
    }

    /// `start.x` must not fall from one call to the next.
    Party below(Vec2 start) {
        for (; !ahead_.empty() && ahead_.back().box.lower.x <= start.x; ahead_.pop_back())
            onLine_.push_back(ahead_.back());
        std::erase_if(onLine_, [&](const Ground& ground) { return ground.box.upper.x < start.x; });
        Party found;
        for (const Ground& ground : onLine_)
            if (ground.box.upper.y > start.y)
                found.push_back(ground.kind);
        return found;
    }

private:
    std::vector<Ground> ahead_;
    std::vector<Ground> onLine_;
};

/// True if the body falls, and no other fixture of it could hold it up.
bool reliesOnOneFilter(const Scene& scene, FixtureRef ref, const Filter& filter) {
    const Parts& parts = *findParts(scene, ref.body);
    return parts.def.gravityScale > 0 &&
           std::none_of(parts.fixtures.begin(), parts.fixtures.end(), [&](const Fixture& other) {
               return !other.def.sensor && (other.def.filter.maskBits & 1) != 0 &&
                      other.def.filter != filter;
           });
}

struct Faller {
    Vec2 start;
    const Kind* kind;
};

/// The falling kinds whose lists of layers leave out the default one, from left to right.
std::vector<Faller> fallersOf(const Linter& linter) {
    std::vector<Faller> fallers;
    for (const Kind& kind : linter.kinds) {
        const Filter& filter = kind.side.filter;
        const FixtureRef first = kind.fixtures.front();
        if (kind.side.bodyType != BodyType::Dynamic || kind.side.sensor || !kind.side.enabled ||
            (filter.maskBits & 1) != 0 || !linter.listsLayers(filter.maskBits) ||
            linter.isSilenced(LintCode::MissingFloor, kind) ||
            !reliesOnOneFilter(linter.scene, first, filter))
            continue;
        const BodyDef def = placedDef(linter.scene.bodies[first.body.slot], first.body.copy);
        fallers.push_back({inFall(linter.scene, def.position), &kind});
    }
    std::stable_sort(fallers.begin(), fallers.end(),
                     [](const Faller& a, const Faller& b) { return a.start.x < b.start.x; });
    return fallers;
}

void report(Linter& linter, const Kind& kind, const Party& missed) {
    linter.add(LintCode::MissingFloor, Severity::Warning, {&kind}, missed,
               fmt::format("{} falls through {}: it hits only {}, and the floor has the default "
                           "category, {}.",
                           linter.name({&kind}), linter.name(missed),
                           linter.describe(kind.side.filter.maskBits), linter.describe(1)),
               fmt::format("Add {} to the mask", linter.describe(1)),
               {.mask = BitsChange::turn(1, true)});
}

} // namespace

void findMissingFloors(Linter& linter) {
    Party grounds;
    Party floors;
    for (const Kind& kind : linter.kinds) {
        if (isSolidGround(kind))
            grounds.push_back(&kind);
        if (isSolidGround(kind) && kind.side.filter.categoryBits == 1)
            floors.push_back(&kind);
    }
    if (floors.empty() || length(linter.scene.world.def.gravity) == 0)
        return;
    std::optional<PlumbLine> line;
    for (const Faller& faller : fallersOf(linter)) {
        if (!linter.wants(LintCode::MissingFloor))
            return;
        PairSide mended = faller.kind->side;
        mended.filter.maskBits |= 1;
        const auto stops = [&](const Kind* ground) {
            return linter.judge(faller.kind->side, ground->side).collides();
        };
        const auto isMissed = [&](const Kind* ground) {
            return ground->side.filter.categoryBits == 1 &&
                   linter.judge(mended, ground->side).collides() && !stops(ground);
        };
        if (!findOne(floors, isMissed))
            continue;
        // With other ground in the scene, what counts is which lies in its way.
        if (findOne(grounds, stops)) {
            if (!line)
                line.emplace(linter.scene, grounds);
            const Party below = line->below(faller.start);
            if (std::none_of(below.begin(), below.end(), isMissed) ||
                std::any_of(below.begin(), below.end(), stops))
                continue;
        }
        Party missed;
        std::copy_if(floors.begin(), floors.end(), std::back_inserter(missed), isMissed);
        std::sort(missed.begin(), missed.end());
        report(linter, *faller.kind, missed);
    }
}

} // namespace sieve::testbed
