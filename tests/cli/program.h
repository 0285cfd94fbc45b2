// Runs the real sieve2d program, as a user or a CI job does.
#pragma once

#include "document/helpers/helpers.h"

#include <gtest/gtest.h>

namespace sieve::testbed {

#ifdef SIEVE_WINDOW
inline constexpr bool hasOpenGl = true;
#else
inline constexpr bool hasOpenGl = false;
#endif

class Program : public testing::Test {
protected:
    using Outcome = TempFolder::Outcome;

    /// Runs in the test's own folder. The arguments, and what comes `before`, go through the shell.
    Outcome sieve(const std::string& arguments, const std::string& before = "") {
        return folder.run(before + " '" SIEVE_PROGRAM "' " + arguments);
    }

    /// Status 2, no output, and one line that has `cause` in it.
    static void expectRefusal(const Outcome& outcome, std::string_view cause) {
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_EQ(outcome.output, "") << cause;
        EXPECT_PRED2(mentions, outcome.errors, cause);
        EXPECT_EQ(std::count(outcome.errors.begin(), outcome.errors.end(), '\n'), 1)
            << outcome.errors;
    }

    TempFolder folder;
};

} // namespace sieve::testbed
