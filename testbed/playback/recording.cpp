// Records a run, and finds any step of it again.
#include "playback/recording.h"

#include "document/selector.h"

#include <limits>

namespace sieve::testbed {
namespace {

using namespace std::chrono_literals;

/// Keyframes are this much stepping apart, which is about what a seek costs,
constexpr auto keyframeSpacing = 10ms;
/// unless saving them would then take more than one part in this many of the time.
constexpr int stepTimePerSave = 16;

/// True for what the user's hands do to a run, and which leaves no trace in the document.
bool isPlaying(const Change& change) {
    return isInput(change) && !std::holds_alternative<Teleport>(change);
}

/// Collects a timeline while playing it on a scene, as the run did.
class ReplayWriter {
public:
    explicit ReplayWriter(Scene start) : now_(std::move(start)) {}

    /// Adds the scene's own entries that took effect up to `step`.
    void playTo(int step) {
        for (const TimelineEntry* entry : sorted_.between(now_, played_, step))
            add(entry->step, entry->change);
        played_ = step;
    }

    void add(int step, Change change) {
        // The layer may have another name by the end.
        if (auto* set = std::get_if<SetFilter>(&change); set && layerIn(now_, set->selector)) {
            set->fixtures = targetsOf(now_, *set);
            set->selector.clear();
        }
        applyChange(now_, change);
        timeline_.push_back({step, std::move(change)});
    }

    Scene finish(Scene start) {
        playTo(std::numeric_limits<int>::max());
        start.header = now_.header;
        start.header.restartAfter.reset();
        start.timeline = std::make_shared<Timeline>(std::move(timeline_));
        return start;
    }

private:
    Scene now_;
    Timeline timeline_;
    SortedTimeline sorted_;
    int played_ = 0;
};

} // namespace

Recording::Recording(Scene scene, std::size_t budget)
    : simulation_(std::move(scene)), keyframes_(budget) {
    keyframes_.add(simulation_);
}

Recording::Recording(const Recording& other)
    : simulation_(Scene()), keyframes_(other.keyframes_), changes_(other.changes_),
      lastStep_(other.lastStep_) {
    simulation_.restore(other.simulation_.save());
}

void Recording::advance(const std::function<void()>& afterStep) {
    const Clock::time_point start = Clock::now();
    simulation_.step();
    sinceKeyframe_ += Clock::now() - start;
    frames_.noteStep(simulation_);
    if (afterStep)
        afterStep();
    if (step() > lastStep_) {
        lastStep_ = step();
        keepKeyframeIfDue();
    }
    makeRecordedChanges();
}

void Recording::approach(int target) {
    const Simulation::Keyframe& keyframe = keyframes_.atOrBefore(target);
    if (step() <= target && step() >= keyframe.step())
        return;
    simulation_.restore(keyframe);
    frames_.noteEverything();
    makeRecordedChanges();
}

void Recording::apply(const Edit& edit) {
    if (std::any_of(edit.changes.begin(), edit.changes.end(), isPlaying))
        dropLaterInputs();
    for (const Change& change : edit.changes) {
        make(change);
        changes_[step()].push_back(change);
    }
}

void Recording::dropLaterInputs() {
    const auto later = changes_.upper_bound(step());
    if (later == changes_.end())
        return;
    changes_.erase(later, changes_.end());
    // What would have let go of the mouse and the keys has just gone.
    Edit letGo;
    if (simulation_.dragLine())
        letGo.changes.emplace_back(Release{});
    for (const int key : bitsIn(simulation_.game().heldKeys()))
        letGo.changes.emplace_back(KeyInput{static_cast<std::size_t>(key), false});
    apply(letGo);
}

void Recording::branch() {
    lastStep_ = step();
    keyframes_.dropAfter(lastStep_);
    Edit later;
    for (auto entry = changes_.upper_bound(lastStep_); entry != changes_.end(); ++entry) {
        std::vector<Change>& changes = entry->second;
        const auto edits = std::stable_partition(changes.begin(), changes.end(), isPlaying);
        later.changes.insert(later.changes.end(), edits, changes.end());
        changes.erase(edits, changes.end());
    }
    apply(later);
}

Scene Recording::replay() const {
    const Scene& start = keyframes_.atOrBefore(0).state.scene;
    ReplayWriter writer(start);
    for (const auto& [after, changes] : changes_) {
        writer.playTo(after);
        for (const Change& change : changes)
            writer.add(after + 1, change);
    }
    return writer.finish(start);
}

void Recording::make(const Change& change) {
    simulation_.apply(change);
    frames_.noteChange(simulation_);
    if (onChange)
        onChange(change);
}

void Recording::makeRecordedChanges() {
    if (const auto recorded = changes_.find(step()); recorded != changes_.end())
        for (const Change& change : recorded->second)
            make(change);
}

void Recording::keepKeyframeIfDue() {
    if (sinceKeyframe_ <
        std::max<Clock::duration>(keyframeSpacing, stepTimePerSave * keyframeCost_))
        return;
    const Clock::time_point start = Clock::now();
    keyframes_.add(simulation_);
    // One save that the system interrupted must not hold off the next for long.
    keyframeCost_ = std::min(Clock::now() - start, sinceKeyframe_ / (stepTimePerSave / 2));
    sinceKeyframe_ = {};
}

} // namespace sieve::testbed
