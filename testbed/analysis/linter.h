// What lint's rules share: the scene's kinds, and the list that they add findings to.
#pragma once

#include "analysis/lint.h"

namespace sieve::testbed {

/// Some kinds, as one side of a finding.
using Party = std::vector<const Kind*>;

/// True if some kind passes the test. That one moves to the front, where the next search, which is
/// probably for much the same, will try it first.
template <class Test> bool findOne(Party& party, Test test) {
    const auto found = std::find_if(party.begin(), party.end(), test);
    if (found == party.end())
        return false;
    std::rotate(party.begin(), found, found + 1);
    return true;
}

inline bool isSolidGround(const Kind& kind) {
    return kind.side.bodyType != BodyType::Dynamic && !kind.side.sensor && kind.side.enabled;
}

class Linter {
public:
    Linter(const Scene& given, std::span<const Kind> allKinds);

    /// False once there are so many findings of a code that more would help no one.
    [[nodiscard]] bool wants(LintCode code) const;
    /// `fix`, if it changes anything, is made on the fixtures at fault.
    void add(LintCode code, Severity severity, const Party& atFault, const Party& others,
             std::string message, std::string fixLabel = {}, SetFilter fix = {});
    std::vector<Problem> takeProblems();
    /// True if all of the kind's fixtures are.
    [[nodiscard]] bool isSilenced(LintCode code, const Kind& kind) const;

    [[nodiscard]] std::string name(const Party& party) const;
    [[nodiscard]] std::string describe(std::uint64_t bits) const {
        return describeBits(bits, scene.header.layers);
    }
    [[nodiscard]] bool isNamed(std::uint64_t bits) const { return (bits & ~namedBits) == 0; }
    /// True if a mask asks for a few layers, as opposed to being "all" or "all but".
    [[nodiscard]] bool listsLayers(std::uint64_t mask) const;
    /// The verdict on two fixtures of these kinds that are on different bodies with no joint.
    [[nodiscard]] Explanation judge(const PairSide& a, const PairSide& b) const;
    /// False if all fixtures of both kinds are on one body.
    [[nodiscard]] bool canMeet(const Kind& a, const Kind& b) const;

    const Scene& scene;
    const std::span<const Kind> kinds;
    const std::uint64_t namedBits;
    std::uint64_t usedBits = 0; ///< In some category.
    std::map<std::uint64_t, Party> byCategory;

private:
    [[nodiscard]] bool isSilenced(LintCode code, FixtureRef fixture) const;

    std::vector<Problem> problems_;
    std::array<std::size_t, lintCodes.size()> counts_{};
    std::array<bool, lintCodes.size()> silencedEverywhere_{};
    std::array<std::vector<FixtureRef>, lintCodes.size()> silenced_; ///< Sorted.
};

// The rules about how numbers were written.
void findMiswrittenCategories(Linter& linter);
void findMiswrittenMasks(Linter& linter);
void findZeroFilters(Linter& linter);
void findShortAlls(Linter& linter);

// The rules about who meets whom.
void findMissingFloors(Linter& linter);
void findUnansweredMasks(Linter& linter);
void findNeitherDynamic(Linter& linter);
void findBlindSensors(Linter& linter);

// The rules about fixtures that belong together.
void findGroupMistakes(Linter& linter);
void findOddOnesOut(Linter& linter);

} // namespace sieve::testbed
