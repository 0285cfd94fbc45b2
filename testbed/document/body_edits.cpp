// Edits to bodies, fixtures and joints.
#include "document/editing.h"

#include "document/error.h"
#include "document/fields.h"
#include "document/overloaded.h"
#include "document/references.h"
#include "document/selector.h"
#include "document/validate.h"

#include <fmt/core.h>

#include <set>

namespace sieve::testbed {
namespace {

PutBody put(std::uint32_t slot, Body body) {
    return {slot, std::make_shared<Body>(std::move(body))};
}

const Body& requireSlot(const Scene& scene, std::uint32_t slot) {
    if (const Body* body = scene.bodies.find(slot))
        return *body;
    throw InputError("that body is not in the scene as designed");
}

/// Gives `target` each value in which it agreed with `before`.
void follow(const Fields& before, const Fields& after, const Fields& target) {
    for (std::size_t i = 0; i < target.size(); ++i)
        if (sameValue(before[i], target[i]))
            copyValue(after[i], target[i]);
}

/// Makes the overrides of `after`, which are still those of `before`, follow their new template.
/// `source` gives, for each of its fixtures, the index that it had, or one past the end if new.
void rebase(const Body& before, Body& after, const std::vector<std::size_t>& source) {
    after.overrides.clear();
    for (const auto& [copy, old] : before.overrides) {
        if (!after.isTemplate() || copy >= copyCount(after))
            break;
        after.overrides[copy] = nullptr;
        if (!old)
            continue;
        Parts parts{old->def, after.fixtures};
        follow(viewFields(regularDef(before, copy)), viewFields(regularDef(after, copy)),
               fieldsOf(parts.def));
        for (std::size_t i = 0; i < source.size(); ++i) {
            if (source[i] >= before.fixtures.size())
                continue;
            const Fixture& base = before.fixtures[source[i]];
            const Fixture& own = old->fixtures[source[i]];
            copyChanges(viewFields(base), viewFields(own), fieldsOf(parts.fixtures[i]));
            if (!sameShape(base.shape, own.shape))
                parts.fixtures[i].shape = own.shape;
        }
        setOverride(after, copy, std::move(parts));
    }
}

void rebase(const Body& before, Body& after) {
    std::vector<std::size_t> source(after.fixtures.size());
    for (std::size_t i = 0; i < source.size(); ++i)
        source[i] = i;
    rebase(before, after, source);
}

/// Working copies of the bodies that an edit changes.
class Drafts {
public:
    explicit Drafts(const Scene& scene) : scene_(scene) {}

    /// Null once the slot has been emptied.
    Body* operator[](std::uint32_t slot) {
        const auto [entry, isNew] = drafts_.try_emplace(slot);
        if (isNew)
            entry->second = std::make_shared<Body>(requireSlot(scene_, slot));
        return entry->second.get();
    }
    void remove(BodyRef body) {
        if (body.copy == everyCopy)
            drafts_.insert_or_assign(drafts_.end(), body.slot, nullptr);
        else if (Body* draft = (*this)[body.slot])
            draft->overrides[body.copy] = nullptr;
    }

    Edit edit(std::string label) {
        Edit made{std::move(label)};
        made.changes.reserve(drafts_.size());
        for (auto& [slot, body] : drafts_) {
            const auto isRemoved = [](const auto& entry) { return !entry.second; };
            if (body && body->overrides.size() == copyCount(*body) &&
                std::all_of(body->overrides.begin(), body->overrides.end(), isRemoved))
                body = nullptr;
            made.changes.emplace_back(PutBody{slot, std::move(body)});
        }
        return made;
    }

private:
    const Scene& scene_;
    std::map<std::uint32_t, std::shared_ptr<Body>> drafts_;
};

/// Some fixtures of one body, sorted.
using Doomed = std::span<const FixtureRef>;

Doomed doomedOf(Doomed all, BodyRef body) {
    const auto [first, last] =
        std::equal_range(all.begin(), all.end(), FixtureRef{body},
                         [](FixtureRef a, FixtureRef b) { return a.body < b.body; });
    return {first, last};
}

void dropFixtures(Body& body, Doomed doomed) {
    const Body before = body;
    std::vector<std::size_t> source;
    body.fixtures.clear();
    for (std::uint32_t index = 0; index < before.fixtures.size(); ++index) {
        if (!std::binary_search(doomed.begin(), doomed.end(), FixtureRef{doomed[0].body, index})) {
            body.fixtures.push_back(before.fixtures[index]);
            source.push_back(index);
        }
    }
    rebase(before, body, source);
}

} // namespace

Edit addBody(const Scene& scene, Body body) {
    body.name = scene.bodies.freeName(body.name.empty() ? "body" : body.name);
    return {"Add " + body.name, {put(scene.bodies.size(), body)}};
}

Edit addFixture(const Scene& scene, std::uint32_t slot, const Fixture& fixture) {
    Body body = requireSlot(scene, slot);
    body.fixtures.push_back(fixture);
    return replaceBody(scene, slot, std::move(body), "Add a fixture");
}

Edit changeBodies(const Scene& scene, std::span<const BodyRef> bodies, std::string label,
                  const std::function<void(BodyRef, Parts&)>& change) {
    Drafts drafts(scene);
    for (const BodyRef ref : std::set(bodies.begin(), bodies.end())) {
        if (!findParts(scene, ref))
            continue;
        Body& body = *drafts[ref.slot];
        if (ref.copy != everyCopy) {
            Parts parts{placedDef(body, ref.copy), findParts(body, ref.copy)->fixtures};
            change(ref, parts);
            setOverride(body, ref.copy, std::move(parts));
        } else if (body.overrides.empty()) {
            change(ref, body);
        } else {
            const Body before = body;
            change(ref, body);
            rebase(before, body);
        }
    }
    return drafts.edit(std::move(label));
}

Edit replaceBody(const Scene& scene, std::uint32_t slot, Body body, std::string label) {
    if (!body.isTemplate())
        body.scatter.reset();
    rebase(requireSlot(scene, slot), body);
    return withReferencesUpdated(scene, {std::move(label), {put(slot, std::move(body))}});
}

Edit placeBodies(const Scene& scene, std::span<const Placement> placements) {
    std::map<BodyRef, Placement> wanted;
    std::vector<BodyRef> designed;
    for (const Placement& placement : placements) {
        wanted[placement.body] = placement;
        // A body that an emitter has sent off has no place in the design.
        const Body* body = scene.bodies.find(placement.body.slot);
        if (body && (!body->emitter || placement.body.copy == everyCopy))
            designed.push_back(placement.body);
    }
    Edit edit = changeBodies(scene, designed, "Move", [&](BodyRef ref, Parts& parts) {
        parts.def.position = wanted[ref].position;
        parts.def.angle = wanted[ref].angle;
    });
    for (const Placement& placement : placements)
        edit.changes.emplace_back(Teleport{placement.body, placement.position, placement.angle});
    return edit;
}

Edit renameBody(const Scene& scene, std::uint32_t slot, const std::string& name) {
    Body body = requireSlot(scene, slot);
    const std::string label = "Rename " + body.name;
    body.name = name;
    return replaceBody(scene, slot, std::move(body), label);
}

Edit renameFixture(const Scene& scene, FixtureRef fixture, const std::string& name) {
    Body body = requireSlot(scene, fixture.body.slot);
    body.fixtures.at(fixture.index).name = name;
    return replaceBody(scene, fixture.body.slot, std::move(body), "Rename a fixture");
}

Edit removeBodies(const Scene& scene, std::span<const BodyRef> bodies) {
    Drafts drafts(scene);
    for (const BodyRef body : bodies)
        if (findParts(scene, body))
            drafts.remove(body);
    return withReferencesUpdated(scene, drafts.edit("Delete"));
}

Edit removeFixtures(const Scene& scene, std::span<const FixtureRef> fixtures) {
    std::vector<FixtureRef> doomed =
        targetsOf(scene, {.fixtures = {fixtures.begin(), fixtures.end()}});
    if (!std::is_sorted(doomed.begin(), doomed.end()))
        std::sort(doomed.begin(), doomed.end());
    Drafts drafts(scene);
    for (Doomed rest = doomed; !rest.empty();) {
        const Doomed own = takeRun(rest, [](FixtureRef fixture) { return fixture.body; });
        const BodyRef ref = own[0].body;
        const std::size_t alsoGone = ref.copy == everyCopy ? 0 : doomedOf(rest, {ref.slot}).size();
        if (own.size() + alsoGone == scene.bodies[ref.slot].fixtures.size())
            drafts.remove(ref);
        else if (ref.copy != everyCopy)
            throw InputError(
                fmt::format("{} is a copy: delete all of it, or the fixture from every copy",
                            nameOf(scene, ref)));
        else
            dropFixtures(*drafts[ref.slot], own);
    }
    const auto moved = [&](FixtureRef fixture) -> std::optional<FixtureRef> {
        const Doomed own = doomedOf(doomed, {fixture.body.slot});
        const auto next = std::lower_bound(own.begin(), own.end(),
                                           FixtureRef{{fixture.body.slot}, fixture.index});
        if (next != own.end() && next->index == fixture.index)
            return std::nullopt;
        fixture.index -= static_cast<std::uint32_t>(next - own.begin());
        return fixture;
    };
    return withReferencesUpdated(scene, drafts.edit("Delete"), moved);
}

Edit addJoint(const Scene& scene, std::size_t type, std::optional<BodyRef> a, BodyRef b,
              Vec2 anchorA, Vec2 anchorB) {
    Joint joint{.name = scene.joints.freeName(std::string(jointTypes()[type])),
                .bodyA = a,
                .bodyB = b,
                .def = {.anchorA = anchorA, .anchorB = anchorB}};
    joint.settings = defaultSettings(type, scene, joint);
    return {"Add " + joint.name, {PutJoint{scene.joints.size(), std::make_shared<Joint>(joint)}}};
}

Edit addGear(const Scene& scene, std::uint32_t jointA, std::uint32_t jointB) {
    const Joint gear{
        .name = scene.joints.freeName("gear"), .settings = GearJoint{}, .geared = {jointA, jointB}};
    checkJointLinks(scene, gear);
    return {"Add " + gear.name, {PutJoint{scene.joints.size(), std::make_shared<Joint>(gear)}}};
}

Edit replaceJoint(const Scene& scene, std::uint32_t slot, Joint joint) {
    const Joint* old = scene.joints.find(slot);
    const bool sameType = old && old->settings.index() == joint.settings.index();
    Edit edit{"Change " + joint.name};
    edit.changes.emplace_back(PutJoint{slot, std::make_shared<Joint>(std::move(joint))});
    return sameType ? edit : withReferencesUpdated(scene, edit);
}

Edit removeJoint(const Scene& scene, std::uint32_t slot) {
    return withReferencesUpdated(scene, {"Delete a joint", {PutJoint{slot}}});
}

std::optional<FixtureRef> sameFixtureIn(const Scene& to, const Scene& from, FixtureRef fixture) {
    const Fixture* old = findFixture(from, fixture);
    const std::optional<BodyRef> body =
        old ? findBody(to, nameOf(from, fixture.body)) : std::nullopt;
    if (!body)
        return std::nullopt;
    const Fixture* inPlace = findFixture(to, {*body, fixture.index});
    if (inPlace && inPlace->name == old->name)
        return FixtureRef{*body, fixture.index};
    const std::vector<FixtureRef> named = select(to, nameOf(from, fixture));
    return named.empty() ? std::nullopt : std::optional(named.front());
}

} // namespace sieve::testbed
