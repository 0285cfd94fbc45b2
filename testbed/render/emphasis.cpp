// Asks the collision rule about each shape that is drawn.
#include "render/emphasis.h"

namespace sieve::testbed {
namespace {

/// Each costs one verdict for each shape in each frame.
constexpr std::size_t mostViewpoints = 16;

} // namespace

Reach::Reach(const Scene& scene, std::span<const FixtureRef> fixtures, const SetFilter& change)
    : rule_(scene.world.def.rule) {
    for (const FixtureRef fixture : fixtures) {
        PairSide side = sideOf(*findParts(scene, fixture.body), fixture.index);
        side.filter = change(side.filter);
        if (fixtures.size() <= mostViewpoints) {
            viewpoints_.emplace_back(scene, fixture).side = side;
        } else if (std::find(sides_.begin(), sides_.end(), side) == sides_.end()) {
            sides_.push_back(side);
        }
        if (sides_.size() > mostViewpoints) {
            sides_.clear();
            return;
        }
    }
}

bool Reach::touches(BodyRef body, const PairSide& other) const {
    const auto fromViewpoint = [&](const Viewpoint& viewpoint) {
        return viewpoint.against(body, other).verdict != Verdict::Pass;
    };
    const auto fromSide = [&](const PairSide& side) {
        return judge({side, other}, rule_).verdict != Verdict::Pass;
    };
    return std::any_of(viewpoints_.begin(), viewpoints_.end(), fromViewpoint) ||
           std::any_of(sides_.begin(), sides_.end(), fromSide);
}

Preview::Preview(const Scene& scene, std::span<const FixtureRef> fixtures, const SetFilter& change)
    : edited_(fixtures), before_(scene, fixtures), after_(scene, fixtures, change) {}

Accent Preview::accentOf(FixtureRef fixture, const PairSide& side) const {
    if (!isKnown() || edited_.contains(fixture)) {
        return Accent::None;
    }
    const bool touched = before_.touches(fixture.body, side);
    if (touched == after_.touches(fixture.body, side)) {
        return Accent::None;
    }
    return touched ? Accent::WouldStop : Accent::WouldStart;
}

Preview::Tally Preview::count(const Chunk& bodies) const {
    Tally tally;
    for (const LiveBody& body : bodies) {
        for (std::uint32_t i = 0; body.parts && i < body.parts->fixtures.size(); ++i) {
            const Accent accent = accentOf({body.ref, i}, sideOf(*body.parts, i));
            tally.starting += accent == Accent::WouldStart ? 1 : 0;
            tally.stopping += accent == Accent::WouldStop ? 1 : 0;
        }
    }
    return tally;
}

Preview::Tally Preview::count(const Frame& frame) {
    const auto& chunks = frame.bodies.chunks();
    counted_.resize(isKnown() ? chunks.size() : 0);
    Tally total;
    for (std::size_t i = 0; i < counted_.size(); ++i) {
        auto& [chunk, tally] = counted_[i];
        if (chunk != chunks[i]) {
            chunk = chunks[i];
            tally = count(*chunk);
        }
        total.starting += tally.starting;
        total.stopping += tally.stopping;
    }
    return total;
}

Spotlight spotlightOn(const std::vector<FixtureRef>& fixtures) {
    return [set = std::make_shared<FixtureSet>(fixtures)](FixtureRef fixture, const PairSide&) {
        return set->contains(fixture);
    };
}

Spotlight spotlightOnLayers(std::uint64_t bits) {
    return
        [bits](FixtureRef, const PairSide& side) { return (side.filter.categoryBits & bits) != 0; };
}

Accent Emphasis::accentOf(FixtureRef fixture, const PairSide& side) const {
    if (spotlight) {
        return spotlight(fixture, side) ? Accent::Lit : Accent::Dimmed;
    }
    if (const Accent change = preview ? preview->accentOf(fixture, side) : Accent::None;
        change != Accent::None) {
        return change;
    }
    if (selected && selected->contains(fixture)) {
        return Accent::Selected;
    }
    const bool untouchable = reach && reach->isKnown() && !reach->touches(fixture.body, side);
    return untouchable ? Accent::Dimmed : Accent::None;
}

} // namespace sieve::testbed
