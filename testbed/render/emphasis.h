// Decides which shapes stand out and which recede: the selection, what it cannot touch, what a
// hovered bit would change, and what a hovered line or cell of a panel refers to.
#pragma once

#include "analysis/explain.h"
#include "document/edit.h"
#include "playback/frame.h"
#include "render/fixture_set.h"

#include <functional>

namespace sieve::testbed {

enum class Accent : std::uint8_t { None, Dimmed, Selected, Lit, WouldStart, WouldStop };

/// Judges some fixtures, all at once, against any other.
class Reach {
public:
    Reach() = default;
    /// As the fixtures would be after `change`, whose own targets do not count.
    Reach(const Scene& scene, std::span<const FixtureRef> fixtures, const SetFilter& change = {});

    /// False if there are no fixtures, or too many distinct ones to judge in each frame.
    [[nodiscard]] bool isKnown() const { return !viewpoints_.empty() || !sides_.empty(); }
    /// Whether any of the fixtures collides with, or senses, the other.
    [[nodiscard]] bool touches(BodyRef body, const PairSide& other) const;

private:
    std::vector<Viewpoint> viewpoints_; ///< For a few fixtures, with their bodies and joints.
    std::vector<PairSide> sides_;       ///< For many, only what is distinct about them.
    Rule rule_ = Rule::Both;
};

/// What would start or stop touching some fixtures if their filters were changed.
class Preview {
public:
    Preview(const Scene& scene, std::span<const FixtureRef> fixtures, const SetFilter& change);

    [[nodiscard]] bool isKnown() const { return before_.isKnown() && after_.isKnown(); }

    [[nodiscard]] Accent accentOf(FixtureRef fixture, const PairSide& side) const;

    struct Tally {
        std::size_t starting = 0;
        std::size_t stopping = 0;
    };
    /// Of the frame's fixtures, in view or not. It looks only at what differs from the last frame.
    Tally count(const Frame& frame);

private:
    using Chunk = SharedList<LiveBody>::Chunk;

    [[nodiscard]] Tally count(const Chunk& bodies) const;

    std::vector<std::pair<std::shared_ptr<const Chunk>, Tally>> counted_;
    FixtureSet edited_;
    Reach before_;
    Reach after_;
};

using Spotlight = std::function<bool(FixtureRef fixture, const PairSide& side)>;

Spotlight spotlightOn(const std::vector<FixtureRef>& fixtures);
/// On the fixtures whose category holds any of these bits.
Spotlight spotlightOnLayers(std::uint64_t bits);

struct Emphasis {
    const FixtureSet* selected = nullptr;
    const Reach* reach = nullptr; ///< Of the selection, if what it cannot touch is to be dimmed.
    const Preview* preview = nullptr;
    Spotlight spotlight{}; ///< Lights what it accepts and dims all else.

    [[nodiscard]] Accent accentOf(FixtureRef fixture, const PairSide& side) const;
};

} // namespace sieve::testbed
