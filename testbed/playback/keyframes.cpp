// Keeps keyframes within their budget.
#include "playback/keyframes.h"

#include <limits>

namespace sieve::testbed {
namespace {

constexpr double recentSeconds = 60;
/// How much further apart keyframes may be once they are older than that.
constexpr double oldSpacing = 8;
/// Thinning takes time in proportion to the count, so tiny scenes stop short of their budget.
constexpr std::size_t mostKeyframes = 2000;

/// The memory of the bodies that a scene does not share with the one before it.
std::size_t unsharedBytes(const Scene& scene, const Scene& before) {
    std::size_t bytes = 0;
    scene.bodies.forEach([&](std::uint32_t slot, const Body& body) {
        if (&body != before.bodies.find(slot))
            bytes += sizeof(Body) + (1 + body.overrides.size()) *
                                        (sizeof(Parts) + body.fixtures.size() * sizeof(Fixture));
    });
    return bytes;
}

} // namespace

void Keyframes::add(const Simulation& simulation) {
    // One that could never be kept would double a crowd's memory for nothing.
    if (!entries_.empty() && simulation.world().counts().contacts * sizeof(Contact) > budget_)
        return;
    auto keyframe = std::make_shared<Simulation::Keyframe>(simulation.save());
    std::size_t bytes = sizeof(Simulation::Keyframe) + keyframe->world.sizeInBytes() +
                        simulation.world().counts().bodies * (sizeof(BodyId) + sizeof(double));
    if (!entries_.empty())
        bytes += unsharedBytes(simulation.scene(), entries_.back().keyframe->state.scene);
    entries_.push_back({std::move(keyframe), bytes});
    bytes_ += bytes;
    thin();
}

void Keyframes::dropAfter(int step) {
    for (; lastStep() > step; entries_.pop_back())
        bytes_ -= entries_.back().bytes;
}

void Keyframes::setBudget(std::size_t budget) {
    budget_ = budget;
    thin();
}

const Simulation::Keyframe& Keyframes::atOrBefore(int step) const {
    const auto after =
        std::partition_point(entries_.begin() + 1, entries_.end(),
                             [&](const Entry& entry) { return entry.keyframe->step() <= step; });
    return *(after - 1)->keyframe;
}

void Keyframes::thin() {
    const auto timeOf = [&](std::size_t index) { return entries_[index].keyframe->state.seconds; };
    while (entries_.size() > 1 && (bytes_ > budget_ || entries_.size() > mostKeyframes)) {
        // Drop the one that leaves the smallest gap; the newest goes only if nothing else can.
        std::size_t victim = entries_.size() - 1;
        double smallest = std::numeric_limits<double>::max();
        for (std::size_t i = 1; i + 1 < entries_.size(); ++i) {
            const double age = (timeOf(entries_.size() - 1) - timeOf(i + 1)) / recentSeconds;
            const double gap = (timeOf(i + 1) - timeOf(i - 1)) / (age > 1 ? oldSpacing * age : 1);
            if (gap < smallest) {
                smallest = gap;
                victim = i;
            }
        }
        bytes_ -= entries_[victim].bytes;
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(victim));
    }
}

} // namespace sieve::testbed
