// Watches a simulation for fixtures that overlap, or sweep through each other, without a contact.
// It only reads the world, so it cannot change the result, and its work in a step is capped.
#pragma once

#include "playback/simulation.h"

#include <unordered_map>

namespace sieve::testbed {

struct FoundMiss {
    Miss miss{};
    MissCause cause{};
    Explanation result{};
};

class MissFinder {
public:
    /// With up to `budget` moving fixtures it sees every miss. With more it still follows those
    /// whose filter is rare, and the rest take turns.
    MissFinder(const Simulation& simulation, std::size_t budget);

    /// Call after each Simulation::apply().
    void noteChange(const Simulation& simulation);
    /// Call after each step. A miss that is not the rule's doing comes one step late, once it is
    /// certain that no contact follows.
    std::vector<FoundMiss> noteStep(const Simulation& simulation);

    /// For a finder that joins a run midway: overlaps that are already going on are not news.
    void skipCurrentOverlaps() { skipOverlaps_ = true; }
    [[nodiscard]] bool sampled() const { return sampled_; }

private:
    struct Tracked {
        BodyId id{};
        Transform from{}; ///< Before the last step.
        Transform to{};
        float travel = 0; ///< The furthest that any point of it went.
        float reach = 0;
        std::uint32_t fixtures = 0;
        std::uint8_t filterHash = 0;
        bool moved = false;
        bool hasOpenSide = false; ///< It has a chain or a one-way fixture.
    };
    struct Suspect {
        FoundMiss found;
        FixtureId a;
        FixtureId b;
    };

    void track(const Simulation& simulation, BodyId id, BodyRef ref);
    void followMotion(const Simulation& simulation);
    void followContacts(const World& world);
    [[nodiscard]] bool touch(FixtureId a, FixtureId b) const;
    void confirmSuspects(const Simulation& simulation);
    void searchAll(const Simulation& simulation);
    void searchCrowd(const Simulation& simulation);
    void search(const Simulation& simulation, const Tracked& body, float othersTravel);
    void examine(const Simulation& simulation, FixtureId a, FixtureId b);

    std::size_t budget_;
    std::vector<Tracked> tracked_; ///< By the body's index.
    std::vector<std::uint32_t> movers_;
    std::vector<std::uint64_t> touching_;             ///< Sorted.
    std::unordered_map<std::uint64_t, int> lastSeen_; ///< Pairs that have met, and in which step.
    std::vector<Suspect> suspects_;
    std::vector<FoundMiss> found_;
    std::size_t candidatesLeft_ = 0;
    std::size_t sweepsLeft_ = 0;
    std::size_t turn_ = 0;
    bool crowded_ =
        false; ///< The engine has put off some pairs, so a missing contact means nothing.
    bool skipOverlaps_ = false;
    bool sampled_ = false;
};

} // namespace sieve::testbed
