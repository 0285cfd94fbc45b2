// Keeps one frame up to date, and hands out copies that share its memory.
#include "playback/frame_builder.h"

#include "document/fields.h"
#include "playback/watched_rays.h"

namespace sieve::testbed {
namespace {

/// More would be no clearer to look at, and would hold up the window.
constexpr std::size_t mostContacts = 100'000;

std::shared_ptr<const Outline> outlineOf(const Parts& parts) {
    auto outline = std::make_shared<Outline>();
    for (std::uint32_t index = 0; index < parts.fixtures.size(); ++index) {
        for (const ConvexPiece& piece : piecesOf(parts.fixtures[index].shape)) {
            outline->pieces.push_back({piece, index});
            for (const Vec2 point : piece.outline())
                outline->reach = std::max(outline->reach, length(point) + piece.radius);
        }
    }
    return outline;
}

bool hasSameShapes(const LiveBody& model, const Parts& parts) {
    if (!model.parts)
        return false;
    const std::vector<Fixture>& known = model.parts->fixtures;
    return model.parts.get() == &parts ||
           std::equal(
               known.begin(), known.end(), parts.fixtures.begin(), parts.fixtures.end(),
               [](const Fixture& a, const Fixture& b) { return sameShape(a.shape, b.shape); });
}

std::shared_ptr<const Parts> shareParts(const Scene& scene, BodyRef ref) {
    std::shared_ptr<const Body> body = scene.bodies.share(ref.slot);
    const auto overridden = body->overrides.find(ref.copy);
    return overridden == body->overrides.end() ? std::move(body) : overridden->second;
}

void addExtras(Frame& frame, const Simulation& simulation, const FrameOptions& options) {
    const World& world = simulation.world();
    const std::vector<Contact> contacts =
        options.contacts ? world.contacts() : std::vector<Contact>();
    for (std::size_t i = 0; i < contacts.size(); i += 1 + contacts.size() / mostContacts)
        frame.contacts.push_back(
            {simulation.refOf(contacts[i].a), simulation.refOf(contacts[i].b), contacts[i]});
    if (!options.islands)
        return;
    frame.islands.assign(frame.bodies.size(), Frame::none);
    for (const std::vector<BodyId>& island : world.islands())
        for (const BodyId id : island)
            frame.islands[id.index] = island.front().index;
}

} // namespace

std::optional<std::uint32_t> Frame::find(BodyRef body) const {
    if (body.slot >= copies.size())
        return std::nullopt;
    const std::vector<std::uint32_t>& entries = copies[body.slot].entries;
    if (body.copy == everyCopy) {
        const auto oldest = std::find_if(entries.begin(), entries.end(),
                                         [](std::uint32_t entry) { return entry != none; });
        return oldest == entries.end() ? std::nullopt : std::optional(*oldest);
    }
    const std::uint32_t index = body.copy - copies[body.slot].first;
    if (index >= entries.size() || entries[index] == none)
        return std::nullopt;
    return entries[index];
}

void FrameBuilder::noteChange(const Simulation& simulation) {
    if (everything_)
        return;
    const std::vector<LiveBodies::Touch>& touched = simulation.bodies().touched;
    touched_.insert(touched_.end(), touched.begin(), touched.end());
    // After many steps without a frame, starting over is the cheaper way.
    everything_ =
        touched_.size() > 2 * std::size_t{frame_.bodies.size()} + SharedList<Pose>::chunkSize;
}

void FrameBuilder::noteStep(const Simulation& simulation) {
    noteChange(simulation);
    if (everything_)
        return;
    for (const BodyId id : simulation.world().events().moved) {
        if (id.index >= hasMoved_.size())
            hasMoved_.resize(id.index + 1);
        if (!hasMoved_[id.index])
            moved_.push_back(id);
        hasMoved_[id.index] = true;
    }
}

Frame FrameBuilder::build(const Simulation& simulation, const FrameOptions& options) {
    const World& world = simulation.world();
    if (everything_ || sceneVersion_ != simulation.sceneVersion())
        frame_.scene = std::make_shared<Scene>(simulation.scene());
    sceneVersion_ = simulation.sceneVersion();
    if (everything_)
        startOver(simulation);
    updateBodies(simulation);
    for (const BodyId id : moved_) {
        hasMoved_[id.index] = false;
        if (world.exists(id))
            updatePose(world, id);
    }
    moved_.clear();

    Frame frame = frame_;
    frame.step = simulation.steps();
    frame.emitters = simulation.bodies().emitterSlots();
    frame.drag = simulation.dragLine();
    for (const Counter& counter : simulation.scene().play->counters)
        frame.counters.push_back(simulation.game().valueOf(counter));
    frame.rays = castWatchedRays(simulation);
    frame.profile = world.profile();
    frame.counts = world.counts();
    frame.simd = world.simdTarget();
    addExtras(frame, simulation, options);
    return frame;
}

void FrameBuilder::startOver(const Simulation& simulation) {
    everything_ = false;
    touched_.clear();
    frame_.copies = {};
    // Entries that stay in use keep their outlines, if their shapes turn out to be the same.
    std::vector<bool> used(frame_.bodies.size());
    simulation.forEachBody([&](BodyRef ref, BodyId id) {
        touched_.push_back({id, ref});
        if (id.index < used.size())
            used[id.index] = true;
    });
    for (std::uint32_t entry = 0; entry < used.size(); ++entry)
        if (!used[entry] && frame_.bodies[entry].parts)
            frame_.bodies.modify(entry) = {};
}

void FrameBuilder::updateBodies(const Simulation& simulation) {
    // A destroyed body's entry may have gone to a new body, which then comes later in the list.
    std::vector<std::uint32_t> slots;
    for (const auto [id, ref] : touched_) {
        if (simulation.world().exists(id)) {
            updateBody(simulation, id, ref);
        } else {
            frame_.bodies.modify(id.index) = {};
            frame_.poses.modify(id.index) = {};
        }
        if (slots.empty() || slots.back() != ref.slot)
            slots.push_back(ref.slot);
    }
    touched_.clear();
    std::sort(slots.begin(), slots.end());
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    for (const std::uint32_t slot : slots)
        updateCopies(simulation, slot);
}

void FrameBuilder::updateBody(const Simulation& simulation, BodyId id, BodyRef ref) {
    std::shared_ptr<const Parts> parts = shareParts(simulation.scene(), ref);
    LiveBody& body = frame_.bodies.modify(id.index);
    LiveBody& model = ref.copy == everyCopy ? body : models_[ref.slot];
    body.outline = hasSameShapes(model, *parts) ? model.outline : outlineOf(*parts);
    body.ref = ref;
    body.parts = std::move(parts);
    body.mass = simulation.world().massData(id);
    if (&model != &body)
        model = body;
    frame_.poses.modify(id.index).reach = body.outline->reach;
    updatePose(simulation.world(), id);
}

void FrameBuilder::updateCopies(const Simulation& simulation, std::uint32_t slot) {
    const LiveBodies::Population& population = simulation.bodies().population(slot);
    Frame::Copies& copies = frame_.copies.modify(slot);
    copies.first = population.first;
    copies.entries.clear();
    for (const BodyId id : population.ids)
        copies.entries.push_back(id ? id.index : Frame::none);
}

void FrameBuilder::updatePose(const World& world, BodyId id) {
    Pose& pose = frame_.poses.modify(id.index);
    pose = {world.transform(id), world.linearVelocity(id), world.angularVelocity(id), pose.reach,
            world.isAwake(id)};
}

} // namespace sieve::testbed
