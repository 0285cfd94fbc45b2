// Finds misses: boxes around what moved pick the candidates, and an exact sweep decides.
#include "playback/miss_finder.h"

#include <limits>
#include <utility>

namespace sieve::testbed {
namespace {

// Work in one step, for each unit of the budget.
constexpr std::size_t candidatesPerUnit = 64;
constexpr std::size_t sweepsPerUnit = 8;
/// Of bodies that are many and alike, so many are watched in each step.
constexpr std::size_t crowdSample = 128;
/// Steps after which a pair that has not been seen together is forgotten.
constexpr int memory = 64;

std::uint64_t keyOf(FixtureId a, FixtureId b) {
    const auto [low, high] = std::minmax(a.index, b.index);
    return std::uint64_t{low} << 32 | high;
}

template <class Pairs> std::vector<std::uint64_t> sortedKeys(const Pairs& pairs) {
    std::vector<std::uint64_t> keys(pairs.size());
    std::transform(pairs.begin(), pairs.end(), keys.begin(),
                   [](const auto& pair) { return keyOf(pair.a, pair.b); });
    std::sort(keys.begin(), keys.end());
    // Two fixtures have a contact for each two of their pieces.
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

std::uint8_t hashOf(const Filter& filter) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    return static_cast<std::uint8_t>((filter.categoryBits * golden + filter.maskBits) * golden >>
                                     56);
}

float turnBetween(Rotation a, Rotation b) {
    // The chord, scaled so that it is never less than the arc.
    return 1.6f * length(Vec2{a.cosine - b.cosine, a.sine - b.sine});
}

/// True if `point` is on the open side of the segment of a one-sided chain that is nearest to
/// `meeting`. Both are in the chain's own axes.
bool isBehind(const Chain& chain, Vec2 point, Vec2 meeting) {
    float nearest = std::numeric_limits<float>::max();
    bool behind = false;
    for (std::size_t i = 0; i + (chain.loop ? 0 : 1) < chain.points.size(); ++i) {
        const Vec2 start = chain.points[i];
        const Vec2 along = chain.points[(i + 1) % chain.points.size()] - start;
        const float share = std::clamp(dot(meeting - start, along) / dot(along, along), 0.0f, 1.0f);
        if (const float distance = length(start + share * along - meeting); distance < nearest) {
            nearest = distance;
            behind = cross(along, point - start) > 0;
        }
    }
    return chain.oneSided && behind;
}

/// One side of a meeting that the rule allows.
struct Party {
    const Fixture& fixture;
    Transform from;
    Vec2 center; ///< Of the fixture, before the step.
};

MissCause causeOfAllowedMiss(const Party& a, const Party& b, Vec2 meeting) {
    const auto cameFromBehind = [&](const Party& wall, const Party& other) {
        const auto* chain = std::get_if<Chain>(&wall.fixture.shape);
        return chain &&
               isBehind(*chain, toLocal(wall.from, other.center), toLocal(wall.from, meeting));
    };
    if (std::holds_alternative<Chain>(a.fixture.shape) &&
        std::holds_alternative<Chain>(b.fixture.shape))
        return MissCause::TwoChains;
    return cameFromBehind(a, b) || cameFromBehind(b, a) ? MissCause::BackOfChain : MissCause::Speed;
}

} // namespace

MissFinder::MissFinder(const Simulation& simulation, std::size_t budget) : budget_(budget) {
    simulation.forEachBody([&](BodyRef ref, BodyId id) { track(simulation, id, ref); });
    touching_ = sortedKeys(simulation.world().contacts());
}

void MissFinder::noteChange(const Simulation& simulation) {
    skipOverlaps_ = false;
    for (const auto [id, ref] : simulation.bodies().touched)
        track(simulation, id, ref);
}

std::vector<FoundMiss> MissFinder::noteStep(const Simulation& simulation) {
    followMotion(simulation);
    followContacts(simulation.world());
    confirmSuspects(simulation);
    searchAll(simulation);
    skipOverlaps_ = false;
    if (const int step = simulation.steps(); step % memory == 0)
        std::erase_if(lastSeen_, [&](const auto& entry) { return step - entry.second > memory; });
    return std::exchange(found_, {});
}

void MissFinder::track(const Simulation& simulation, BodyId id, BodyRef ref) {
    if (id.index >= tracked_.size())
        tracked_.resize(id.index + 1);
    const World& world = simulation.world();
    Tracked& body = tracked_[id.index] = {};
    if (!world.exists(id))
        return;
    body.id = id;
    body.from = body.to = world.transform(id);
    for (const Fixture& fixture : findParts(simulation.scene(), ref)->fixtures) {
        body.hasOpenSide |= fixture.oneWay || std::holds_alternative<Chain>(fixture.shape);
        body.filterHash ^= hashOf(fixture.def.filter);
        ++body.fixtures;
    }
    for (const FixtureId fixture : world.fixtures(id)) {
        const Bounds box = world.bounds(fixture);
        const Vec2 size = box.upper - box.lower;
        body.reach = std::max(body.reach, length(box.lower + 0.5f * size - body.to.position) +
                                              0.5f * length(size));
    }
}

void MissFinder::followMotion(const Simulation& simulation) {
    const World& world = simulation.world();
    for (const std::uint32_t index : movers_) {
        Tracked& body = tracked_[index];
        body.from = body.to;
        body.travel = 0;
        body.moved = false;
    }
    // Where a body was before a step that made or placed it is known only from its velocity.
    for (const auto [id, ref] : simulation.bodies().touched) {
        track(simulation, id, ref);
        if (world.exists(id) && world.isAwake(id)) {
            Vec2& start = tracked_[id.index].from.position;
            start = keptInWorld(start -
                                (1 / simulation.scene().world.hertz) * world.linearVelocity(id));
        }
    }
    movers_.clear();
    for (const BodyId id : world.events().moved) {
        Tracked& body = tracked_[id.index];
        body.to = world.transform(id);
        body.travel = length(body.to.position - body.from.position) +
                      body.reach * turnBetween(body.from.rotation, body.to.rotation);
        body.moved = true;
        movers_.push_back(id.index);
    }
}

void MissFinder::followContacts(const World& world) {
    crowded_ = world.counts().postponedPairs > 0;
    sampled_ |= crowded_;
    const std::vector<std::uint64_t> ended = sortedKeys(world.events().end);
    const std::vector<std::uint64_t> begun = sortedKeys(world.events().begin);
    if (ended.empty() && begun.empty())
        return;
    std::vector<std::uint64_t> kept;
    kept.reserve(touching_.size());
    std::set_difference(touching_.begin(), touching_.end(), ended.begin(), ended.end(),
                        std::back_inserter(kept));
    touching_.clear();
    std::set_union(kept.begin(), kept.end(), begun.begin(), begun.end(),
                   std::back_inserter(touching_));
}

bool MissFinder::touch(FixtureId a, FixtureId b) const {
    return std::binary_search(touching_.begin(), touching_.end(), keyOf(a, b));
}

void MissFinder::confirmSuspects(const Simulation& simulation) {
    const World& world = simulation.world();
    for (auto& [found, a, b] : suspects_) {
        if (crowded_ || touch(a, b) || !world.exists(a) || !world.exists(b) ||
            !world.explain(a, b).collides()) {
            lastSeen_.erase(keyOf(a, b));
            continue;
        }
        if (simulation.oneWay().refused(a, b))
            found.cause = MissCause::PreSolve;
        found_.push_back(found);
    }
    suspects_.clear();
}

void MissFinder::searchAll(const Simulation& simulation) {
    candidatesLeft_ = candidatesPerUnit * budget_;
    sweepsLeft_ = sweepsPerUnit * budget_;
    std::size_t moving = 0;
    for (const std::uint32_t index : movers_)
        moving += tracked_[index].fixtures;
    if (moving > budget_) {
        searchCrowd(simulation);
        return;
    }
    // The faster of two finds the pair, so it need allow only for travel as long as its own.
    for (std::size_t i = 0; i < movers_.size(); ++i) {
        const Tracked& body = tracked_[movers_[(turn_ + i) % movers_.size()]];
        search(simulation, body, body.travel);
    }
    // If the work ran out, the next step starts with other bodies.
    turn_ += sampled_ ? movers_.size() / 3 + 1 : 0;
}

void MissFinder::searchCrowd(const Simulation& simulation) {
    sampled_ = true;
    std::array<std::size_t, 256> alike{};
    float furthest = 0;
    for (const Tracked& body : tracked_) {
        alike[body.filterHash] += body.fixtures;
        furthest = std::max(furthest, body.travel);
    }
    // The few enemies among the many bullets do the looking, whether they move or not.
    std::size_t left = budget_;
    for (std::size_t i = 0; i < tracked_.size() && left > 0; ++i) {
        const Tracked& body = tracked_[(turn_ + i) % tracked_.size()];
        if (body.id && alike[body.filterHash] <= budget_ / 2) {
            search(simulation, body, furthest);
            left -= std::min<std::size_t>(left, body.fixtures);
        }
    }
    for (std::size_t i = 0; i < crowdSample; ++i) {
        const Tracked& body = tracked_[movers_[turn_++ % movers_.size()]];
        search(simulation, body, body.travel);
    }
}

void MissFinder::search(const Simulation& simulation, const Tracked& body, float othersTravel) {
    const World& world = simulation.world();
    for (const FixtureId own : world.fixtures(body.id)) {
        if (candidatesLeft_ == 0 || sweepsLeft_ == 0) {
            sampled_ = true;
            return;
        }
        --candidatesLeft_;
        const Bounds swept = inflate(world.bounds(own), body.travel);
        for (const FixtureId other : world.overlapBox(inflate(swept, othersTravel))) {
            candidatesLeft_ -= std::min<std::size_t>(candidatesLeft_, 1);
            const Tracked& partner = tracked_[world.bodyOf(other).index];
            if (&partner == &body || (!body.moved && !partner.moved) ||
                partner.travel > othersTravel || sweepsLeft_ == 0 ||
                !overlaps(inflate(swept, partner.travel), world.bounds(other)))
                continue;
            if (partner.travel > body.travel)
                examine(simulation, other, own);
            else
                examine(simulation, own, other);
        }
    }
}

void MissFinder::examine(const Simulation& simulation, FixtureId a, FixtureId b) {
    const World& world = simulation.world();
    const Tracked& bodyA = tracked_[world.bodyOf(a).index];
    const Tracked& bodyB = tracked_[world.bodyOf(b).index];
    const Explanation result = world.explain(a, b);
    // Slow solids get their contact before they meet.
    const bool slow = bodyA.travel + bodyB.travel < contactMargin;
    if (result.collides() &&
        (crowded_ || (slow && !bodyA.hasOpenSide && !bodyB.hasOpenSide) || touch(a, b)))
        return;
    --sweepsLeft_;
    const std::optional<CastHit> hit = world.firstTouch(a, bodyA.from, b, bodyB.from);
    if (!hit)
        return;
    const int step = simulation.steps();
    const auto [seen, isNew] = lastSeen_.try_emplace(keyOf(a, b), step);
    const bool metAgain = hit->fraction > 0 && step - seen->second > 1;
    seen->second = step;
    if (!(isNew || metAgain) || (skipOverlaps_ && hit->fraction == 0))
        return;

    FoundMiss found{
        {step, simulation.refOf(a), simulation.refOf(b), hit->point}, MissCause::Gate, result};
    // A pickup that has just been collected did what it is for.
    const Game& game = simulation.game();
    if (result.verdict == Verdict::Sense &&
        (game.isDoomed(found.miss.a.body) || game.isDoomed(found.miss.b.body)))
        return;
    if (!result.collides()) {
        found.cause = result.verdict == Verdict::Sense ? MissCause::Sensor : MissCause::Gate;
        found_.push_back(found);
        return;
    }
    const auto party = [&](FixtureId id, FixtureRef ref, const Tracked& body) {
        const Bounds box = world.bounds(id);
        const Vec2 center = toLocal(body.to, 0.5f * (box.lower + box.upper));
        return Party{*findFixture(simulation.scene(), ref), body.from, toWorld(body.from, center)};
    };
    found.cause = simulation.oneWay().refused(a, b)
                      ? MissCause::PreSolve
                      : causeOfAllowedMiss(party(a, found.miss.a, bodyA),
                                           party(b, found.miss.b, bodyB), hit->point);
    suspects_.push_back({found, a, b});
}

} // namespace sieve::testbed
