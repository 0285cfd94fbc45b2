// A set of fixtures that the painter can ask about for every shape of every frame.
#pragma once

#include "document/scene.h"

#include <algorithm>
#include <span>

namespace sieve::testbed {

class FixtureSet {
public:
    FixtureSet() = default;
    explicit FixtureSet(std::span<const FixtureRef> fixtures)
        : sorted_(fixtures.begin(), fixtures.end()) {
        if (!std::is_sorted(sorted_.begin(), sorted_.end())) {
            std::sort(sorted_.begin(), sorted_.end());
        }
        for (std::size_t i = 0; i < sorted_.size(); ++i) {
            starts_.resize(sorted_[i].body.slot + 1, i);
        }
        starts_.push_back(sorted_.size());
    }

    [[nodiscard]] bool empty() const { return sorted_.empty(); }

    /// A template's fixture stands for that fixture of each of its copies.
    [[nodiscard]] bool contains(FixtureRef fixture) const {
        const std::size_t slot = fixture.body.slot;
        if (slot + 1 >= starts_.size()) {
            return false;
        }
        const auto first = sorted_.begin() + starts_[slot];
        const auto last = sorted_.begin() + starts_[slot + 1];
        const FixtureRef ofTemplate{{fixture.body.slot, everyCopy}, fixture.index};
        return std::binary_search(first, last, ofTemplate) ||
               std::binary_search(first, last, fixture);
    }

private:
    std::vector<FixtureRef> sorted_;
    std::vector<std::uint32_t> starts_; ///< Where each slot's fixtures begin in `sorted_`.
};

} // namespace sieve::testbed
