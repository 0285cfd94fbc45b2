// Keeps the fuzzer's targets and seeds working in every build, and holds scenes that once broke
// them.
#include "document/files.h"
#include "document/helpers/helpers.h"
#include "fuzz/targets.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

TEST(Fuzz, EveryTargetAcceptsItsSeedsAndSurvivesThemCutShort) {
    for (const FuzzTarget& target : fuzzTargets()) {
        int seeds = 0;
        for (const auto& entry :
             std::filesystem::directory_iterator(SIEVE_SOURCE_DIR "/tests/fuzz/seeds")) {
            if (!entry.path().filename().string().starts_with(target.name))
                continue;
            SCOPED_TRACE(entry.path().string());
            const std::string seed = readFile(entry.path());
            EXPECT_TRUE(target.run(seed));
            for (std::size_t length = 0; length < seed.size(); length += 7)
                target.run(std::string_view(seed).substr(0, length));
            ++seeds;
        }
        EXPECT_GT(seeds, 0) << target.name;
    }
}

bool isAcceptedAndSteps(const std::string& members) {
    return fuzzTargets().front().run(sceneText(members));
}

TEST(Fuzz, AnEmitterAtTheEdgeOfTheWorldMayFireOutwards) {
    EXPECT_TRUE(isAcceptedAndSteps("'bodies': [" +
                                   ball("a", "'position': [1000000, 0], 'linearVelocity': [300, "
                                             "0], 'emitter': {'rate': 77, 'count': 9}") +
                                   "]"));
}

TEST(Fuzz, TheTimelineMayMakeAGearsJointUnfitForIt) {
    for (const std::string joint : {"'weld', 'bodyB': 'a'", "'revolute', 'bodyB': 'b'"})
        EXPECT_TRUE(isAcceptedAndSteps(
            "'bodies': [" + ball("a") + ", " + ball("b") +
            "], 'joints': [{'type': 'revolute', 'name': 'x', 'bodyB': 'a'}, {'type': 'revolute', "
            "'name': 'y', 'bodyB': 'b'}, {'type': 'gear', 'jointA': 'x', 'jointB': 'y'}], "
            "'timeline': [{'step': 1, 'joint': 'x', 'becomes': {'type': " +
            joint + "}}]"));
}

} // namespace
} // namespace sieve::testbed
