// Keeps the panels' analyses up to date on a thread of its own, so that no scene can slow a frame.
// One thread, the window's, makes all the calls.
#pragma once

#include "analysis/check.h"
#include "analysis/fixes.h"
#include "analysis/lint.h"
#include "analysis/matrix.h"

#include <functional>

namespace sieve::testbed {

struct Report {
    ScenePtr scene; ///< What it is about, and what its refs point into.
    std::vector<Kind> kinds;
    std::vector<FilterGroup> groups;
    Matrix matrix;
    std::vector<Problem> problems;
    std::vector<Failure> failures; ///< Of the scene's expectations.
    std::string error;             ///< Why the analysis failed; the lists are then empty.
};

using FixturePair = std::array<FixtureRef, 2>;

struct PairReport {
    ScenePtr scene;
    FixturePair pair{};
    std::vector<Fix> fixes;
};

class Analyst {
public:
    /// `onReport` is called on the analyst's thread, to wake a window that sleeps.
    explicit Analyst(std::function<void()> onReport = {});
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;
    ~Analyst();

    /// Call in every frame: it costs nothing while the scene's pointer and the pair stay the same.
    void study(ScenePtr scene, std::optional<FixturePair> pair = {});
    /// Waits until the reports are about the last study().
    void finish();

    /// The newest, which may lag a moment behind; null before the first.
    [[nodiscard]] std::shared_ptr<const Report> report() const;
    /// Null unless it is about the pair of the last study(). Its scene may lag likewise.
    [[nodiscard]] std::shared_ptr<const PairReport> pairReport() const;

private:
    struct Internals;
    std::unique_ptr<Internals> self_;
};

} // namespace sieve::testbed
