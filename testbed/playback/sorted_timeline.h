// Finds a timeline's entries by step, and sorts it again only when it is replaced.
#pragma once

#include "document/edit.h"

namespace sieve::testbed {

class SortedTimeline {
public:
    /// Those that take effect after step `done` and up to step `last`, in order. They last until
    /// the next call.
    std::span<const TimelineEntry* const> between(const Scene& scene, int done, int last) {
        if (timeline_ != scene.timeline) {
            timeline_ = scene.timeline;
            entries_ = inOrder(*timeline_);
        }
        const auto after = [&](int step) {
            return std::partition_point(
                entries_.begin(), entries_.end(),
                [&](const TimelineEntry* entry) { return entry->step <= step; });
        };
        return {after(done), after(last)};
    }

private:
    std::shared_ptr<const Timeline> timeline_;
    std::vector<const TimelineEntry*> entries_;
};

} // namespace sieve::testbed
