// Keeps the fuzzer's targets and seeds working in every build.
#include "document/files.h"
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

} // namespace
} // namespace sieve::testbed
