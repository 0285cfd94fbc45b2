#include "continuous/continuous.h"

#include <tuple>

namespace sieve {
namespace {

/// A stopped body is left this far from the surface, or up to `landingTolerance` more: well within
/// the contact margin, so that the next step makes the contact.
constexpr float landingGap = 0.001f;
constexpr float landingTolerance = 0.004f;

// A path that never sinks deeper than this only grazes, and is left to the solver. Otherwise a body
// that slides over tiles would lose the rest of its step at every seam.
constexpr float deepestGraze = 0.02f;
constexpr float grazePerThickness = 0.5f;

/// The share of a piece's inner radius that is kept out of what the piece already touches.
constexpr float corePerThickness = 0.25f;

/// One moving piece and one thing in its way.
struct Encounter {
    Hull hull;
    Sweep sweep;
    float thickness;
    Hull obstacle;
    Sweep obstacleSweep;

    [[nodiscard]] std::optional<Impact> reach(const Hull& moving, float target,
                                              float tolerance) const {
        return timeOfImpact(obstacle, obstacleSweep, moving, sweep, target, tolerance);
    }

    /// For pieces that start together: the solver has had its chance, and can only have failed if
    /// the very middle of the piece arrives.
    [[nodiscard]] std::optional<Impact> impactOfCore() const {
        const Vertex middle{hull.middle(), {0, 1}};
        const float radius = std::max(corePerThickness * thickness, minimumEdgeLength);
        const auto impact = reach({&middle, 1, 0}, radius, radius / 2);
        return impact && impact->fraction > 0 ? impact : std::nullopt;
    }

    [[nodiscard]] std::optional<Impact> impact() const {
        const auto landing = reach(hull, landingGap, landingTolerance);
        if (!landing) {
            return {};
        }
        const float graze = std::min(deepestGraze, grazePerThickness * thickness);
        const auto sinking = graze > 0 ? reach(hull, -graze, graze / 4) : landing;
        if (!sinking) {
            return {};
        }
        if (landing->fraction > 0) {
            return landing;
        }
        return sinking->fraction > 0 ? sinking : impactOfCore();
    }
};

/// A corridor that holds a piece all through the step. Fat boxes look ahead, so most of a fast
/// piece's partners are nowhere near it.
struct Corridor {
    Vec2 middle;
    Vec2 halfPath;
    float halfWidth;

    Corridor(const Step& step, Index index) {
        const Piece& piece = step.state.pieces.records[index];
        const Vec2 from = toWorld(step.trail.startPoses[piece.body], piece.center);
        halfPath = 0.5f * (toWorld(step.state.bodies.poses[piece.body], piece.center) - from);
        middle = from + halfPath;
        halfWidth =
            piece.outerRadius + piece.radius + step.trail.motions[piece.body].bulge + boxClearance;
    }

    /// By the separating axes x, y, and across the path.
    [[nodiscard]] bool mayMeet(const Bounds& box) const {
        const Vec2 half = 0.5f * (box.upper - box.lower) + Vec2{halfWidth, halfWidth};
        const Vec2 offset = 0.5f * (box.upper + box.lower) - middle;
        const Vec2 run{std::abs(halfPath.x), std::abs(halfPath.y)};
        return std::abs(offset.x) <= half.x + run.x && std::abs(offset.y) <= half.y + run.y &&
               std::abs(cross(halfPath, offset)) <= half.x * run.y + half.y * run.x;
    }
};

Encounter encounterOf(const Step& step, Index piece, Index other) {
    const Pieces& pieces = step.state.pieces;
    return {pieces.hull(piece), step.sweepOf(pieces.records[piece].body),
            pieces.records[piece].innerRadius, pieces.hull(other),
            step.sweepOf(pieces.records[other].body)};
}

std::optional<Impact> sweepSolid(const Step& step, Index piece, Link link) {
    const State& state = step.state;
    const Pair& pair = state.pairs.records[link.edge];
    const Stops othersOnly = pair.pieceA == piece ? Stops::B : Stops::A;
    if (pair.is(pair_flag::sensor) || pair.stops == othersOnly ||
        state.pieces.filters[piece].bodyType != BodyType::Dynamic) {
        return {};
    }
    const Encounter encounter = encounterOf(step, piece, link.other);
    if (state.pieces.records[link.other].isChainLink()) {
        const Vec2 middle = toWorld(encounter.sweep.start, encounter.hull.middle());
        if (state.pieces.chainLink(link.other)
                .ignores(toLocal(encounter.obstacleSweep.start, middle))) {
            return {};
        }
    }
    return pair.is(pair_flag::touching) ? encounter.impactOfCore() : encounter.impact();
}

std::optional<Impact> sweepSensor(const Step& step, Index piece, Link link) {
    // Just inside, so that a pair that has only just parted does not count as meeting again.
    constexpr float inside = -0.0002f;
    const Encounter encounter = encounterOf(step, piece, link.other);
    return encounter.reach(encounter.hull, inside, -inside / 2);
}

bool hostAllows(Step& step, const Continuous::Hit& hit) {
    const State& state = step.state;
    const Pair& pair = state.pairs.records[hit.pair];
    if (!pair.is(pair_flag::preSolve)) {
        return true;
    }
    const Contact contact{state.fixtureIdOf(pair.pieceA),
                          state.fixtureIdOf(pair.pieceB),
                          pair.pieceA == hit.other ? hit.impact.normal : -hit.impact.normal,
                          {ContactPoint{hit.impact.point}},
                          1};
    return step.hooks.ask(step.hooks.preSolve, contact);
}

void shortenPath(Step& step, Index body, float fraction, Vec2 carry) {
    Motion& motion = step.trail.motions[body];
    motion.translation = fraction * motion.translation + carry;
    motion.turn *= fraction;
    const Transform end = step.sweepOf(body).at(1);
    step.state.bodies.poses[body] = {keptInWorld(end.position), end.rotation};
}

/// How far the spot that was hit goes in the rest of the step. The bullet goes with it, or the next
/// step would find it inside the target, or not touching it.
Vec2 carryOf(const Step& step, const Continuous::Hit& hit) {
    const Piece& piece = step.state.pieces.records[hit.other];
    const Sweep target = step.sweepOf(piece.body);
    // On the core, so that a spinning wheel does not take the bullet round.
    const Vec2 spot = toLocal(target.at(hit.impact.fraction),
                              hit.impact.point - piece.radius * hit.impact.normal);
    return toWorld(target.at(1), spot) - toWorld(target.at(hit.impact.fraction), spot);
}

} // namespace

template <class Applies, class SweepPair>
void Continuous::findHits(Step& step, std::span<const Index> fast, Applies applies,
                          SweepPair sweepPair) {
    const State& state = step.state;
    found_.prepare(step.workers);
    step.workers.share(fast.size(), 128, [&](std::size_t begin, std::size_t end, int worker) {
        for (std::size_t i = begin; i < end; ++i) {
            constexpr std::size_t lookahead = 8;
            prefetch(state.partnersOf(fast[std::min(i + lookahead, end - 1)]).data(), cacheLine);
            const Index piece = fast[i];
            std::optional<Corridor> corridor;
            for (const Link link : state.partnersOf(piece)) {
                if (!applies(link)) {
                    continue;
                }
                if (!corridor) {
                    corridor.emplace(step, piece);
                }
                if (!corridor->mayMeet(state.pieces.records[link.other].fatBox)) {
                    continue;
                }
                if (const std::optional<Impact> impact = sweepPair(step, piece, link)) {
                    found_[worker].push_back(
                        {state.pieces.filters[piece].body, piece, link.other, link.edge, *impact});
                }
            }
        }
    });
    hits_.clear();
    collect(found_, hits_);
    std::sort(hits_.begin(), hits_.end(), [](const Hit& a, const Hit& b) {
        return std::tie(a.body, a.impact.fraction, a.piece, a.other) <
               std::tie(b.body, b.impact.fraction, b.piece, b.other);
    });
}

template <class Stop> void Continuous::stopAtFirstHits(Step& step, Stop stop) {
    Index stopped = none;
    for (const Hit& hit : hits_) {
        if (hit.body != stopped && hostAllows(step, hit)) {
            stop(hit);
            stopped = hit.body;
        }
    }
}

void Continuous::stopBulletsAtMovingBodies(Step& step) {
    State& state = step.state;
    const auto isTarget = [&](Link link) {
        return state.pieces.filters[link.other].bodyType != BodyType::Static &&
               !state.pieces.records[link.other].bullet;
    };
    findHits(step, step.trail.fastBullets, isTarget, sweepSolid);
    stopAtFirstHits(step, [&](const Hit& hit) {
        const Vec2 carry = carryOf(step, hit);
        shortenPath(step, hit.body, hit.impact.fraction, carry);
        if (carry == Vec2{}) {
            return;
        }
        state.forEachPieceOfBody(hit.body, [&](Index piece) {
            Bounds& box = state.pieces.records[piece].fatBox;
            box = unite(box, {box.lower + carry, box.upper + carry});
            state.pieces.unsearched.insert(piece);
        });
    });
}

void Continuous::stopAtStaticBodies(Step& step) {
    const auto isStatic = [&](Link link) {
        return step.state.pieces.filters[link.other].bodyType == BodyType::Static;
    };
    findHits(step, step.trail.fastPieces, isStatic, sweepSolid);
    stopAtFirstHits(step,
                    [&](const Hit& hit) { shortenPath(step, hit.body, hit.impact.fraction, {}); });
}

void Continuous::tripSensors(Step& step) {
    if (step.state.pairs.watchedSensors.size == 0) {
        return;
    }
    const auto isUntripped = [&](Link link) {
        const Pair& pair = step.state.pairs.records[link.edge];
        return pair.is(pair_flag::sensor) && !pair.is(pair_flag::touching);
    };
    findHits(step, step.trail.fastPieces, isUntripped, sweepSensor);
    for (const Hit& hit : hits_) {
        step.trail.trippedSensors.push_back(hit.pair);
    }
}

} // namespace sieve
