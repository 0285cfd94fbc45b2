// Tests a scene's expectations, and writes new ones that pin its matrix.
#pragma once

#include "document/edit.h"

namespace sieve::testbed {

struct Failure {
    std::size_t expectation = 0; ///< In Scene::expectations.
    /// A pair that breaks it. There is none if the expectation selects no pair at all.
    std::optional<std::array<FixtureRef, 2>> pair{};
    std::uint64_t pairs = 0; ///< How many do.
    std::string message{};
};

std::vector<Failure> check(const Scene& scene);

/// A pair, on two bodies, that these selectors pick and that has this verdict, if there is one.
std::optional<std::array<FixtureRef, 2>> findPair(const Scene& scene, const std::string& a,
                                                  const std::string& b, Verdict verdict);

/// Replaces the expectations of an earlier pin with ones that hold the matrix as it is now.
Edit pinMatrix(const Scene& scene);

} // namespace sieve::testbed
