// Applies edits to a scene, checks the result, and works out how to undo them.
#include "document/edit.h"

#include "document/error.h"
#include "document/overloaded.h"
#include "document/selector.h"
#include "document/validate.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using Targets = std::span<const FixtureRef>;

/// Takes the leading targets that are in one slot off a sorted list.
Targets takeSlot(Targets& targets) {
    return takeRun(targets, [](FixtureRef target) { return target.body.slot; });
}

/// Appends one slot's targets, with the template in place of copies where it covers them.
void addCollapsed(std::vector<FixtureRef>& result, const Body& body, Targets targets) {
    if (!body.isTemplate()) {
        result.insert(result.end(), targets.begin(), targets.end());
        return;
    }
    const auto removed = std::count_if(body.overrides.begin(), body.overrides.end(),
                                       [](const auto& entry) { return !entry.second; });
    const std::uint64_t all = copyCount(body) - static_cast<std::uint64_t>(removed);
    std::vector<std::uint64_t> picked(body.fixtures.size());
    for (const FixtureRef target : targets)
        picked[target.index] += target.body.copy == everyCopy ? all + 1 : 1;
    const auto covered = [&](std::uint32_t index) {
        return picked[index] > 0 && picked[index] >= all;
    };
    for (const FixtureRef target : targets)
        if (!covered(target.index))
            result.push_back(target);
    for (std::uint32_t index = 0; index < picked.size(); ++index)
        if (covered(index))
            result.push_back({{targets[0].body.slot}, index});
}

void setFilter(Parts& parts, std::uint32_t index, const SetFilter& change) {
    Filter& filter = parts.fixtures[index].def.filter;
    filter = change(filter);
}

void setFiltersOfBody(Body& body, const SetFilter& change, Targets targets) {
    for (const FixtureRef target : targets) {
        const std::uint32_t copy = target.body.copy;
        if (copy != everyCopy) {
            Parts parts{placedDef(body, copy), findParts(body, copy)->fixtures};
            setFilter(parts, target.index, change);
            setOverride(body, copy, std::move(parts));
            continue;
        }
        setFilter(body, target.index, change);
        for (auto at = body.overrides.begin(); at != body.overrides.end();) {
            const auto& [number, overridden] = *at++;
            if (!overridden)
                continue;
            Parts parts = *overridden;
            setFilter(parts, target.index, change);
            setOverride(body, number, std::move(parts));
        }
    }
}

/// Plain fixtures get their filters back, which leaves a running body's other fields alone.
/// Templates come back whole, since the change may make or drop overrides.
void addInverse(std::vector<Change>& inverse, const Scene& scene, const SetFilter& change,
                Targets targets) {
    const std::uint64_t categoryBits = change.category.clear | change.category.set;
    const std::uint64_t maskBits = change.mask.clear | change.mask.set;
    std::map<Filter, std::vector<FixtureRef>> byOldBits;
    while (!targets.empty()) {
        const Targets ofBody = takeSlot(targets);
        const std::uint32_t slot = ofBody[0].body.slot;
        const Body& body = scene.bodies[slot];
        if (body.isTemplate()) {
            inverse.emplace_back(PutBody{slot, scene.bodies.share(slot)});
            continue;
        }
        for (const FixtureRef target : ofBody) {
            const Filter& old = body.fixtures[target.index].def.filter;
            byOldBits[{old.categoryBits & categoryBits, old.maskBits & maskBits,
                       change.group ? old.groupIndex : 0}]
                .push_back(target);
        }
    }
    for (auto& [old, fixtures] : byOldBits)
        inverse.emplace_back(
            SetFilter{.fixtures = std::move(fixtures),
                      .category = {categoryBits & ~old.categoryBits, old.categoryBits},
                      .mask = {maskBits & ~old.maskBits, old.maskBits},
                      .group = change.group ? std::optional(old.groupIndex) : std::nullopt});
}

template <class T>
void checkNameIsFree(const Slots<T>& slots, std::uint32_t slot, const T& item, const char* kind) {
    if (slots.slotOf(item.name).value_or(slot) != slot)
        throw InputError(fmt::format("there is already a {} called {}", kind, quote(item.name)));
}

/// Makes changes to a copy of a scene. Checks that concern all of it wait for the end.
class Transaction {
public:
    explicit Transaction(Scene scene) : scene_(std::move(scene)) {}

    void make(const Change& change) {
        if (const auto* filters = std::get_if<SetFilter>(&change)) {
            const std::vector<FixtureRef> targets = targetsOf(scene_, *filters);
            addInverse(inverse_, scene_, *filters, targets);
            setFilters(scene_, *filters, targets);
            return;
        }
        std::visit([this](const auto& kind) { prepare(kind); }, change);
        applyChange(scene_, change);
    }

    std::vector<Change> commit(Scene& target) {
        Census census;
        if (grew_)
            scene_.bodies.forEach([&](std::uint32_t, const Body& body) {
                census.add(body);
                checkNameIsNoCopy(scene_, body);
            });
        if (relinked_)
            scene_.joints.forEach(
                [&](std::uint32_t, const Joint& joint) { checkJointLinks(scene_, joint); });
        target = std::move(scene_);
        std::reverse(inverse_.begin(), inverse_.end());
        return std::move(inverse_);
    }

private:
    void prepare(const PutBody& put) {
        const Body* old = scene_.bodies.find(put.slot);
        const Body* body = put.body.get();
        if (body) {
            checkBody(*body);
            checkNameIsFree(scene_.bodies, put.slot, *body, "body");
            grew_ |= !old || old->name != body->name || copyCount(*body) > copyCount(*old) ||
                     populationOf(*body) > populationOf(*old) ||
                     body->isTemplate() != old->isTemplate() ||
                     body->fixtures.size() > old->fixtures.size() ||
                     pointsOf(*body) > pointsOf(*old);
        }
        relinked_ |= old && (!body || old->isTemplate() || body->isTemplate());
        inverse_.emplace_back(PutBody{put.slot, scene_.bodies.share(put.slot)});
    }
    void prepare(const PutJoint& put) {
        if (put.joint) {
            checkJointFields(*put.joint);
            checkNameIsFree(scene_.joints, put.slot, *put.joint, "joint");
        }
        relinked_ = true;
        inverse_.emplace_back(PutJoint{put.slot, scene_.joints.share(put.slot)});
    }
    void prepare(const SetWorld& set) {
        checkFields(viewFields(set.world));
        inverse_.emplace_back(SetWorld{scene_.world});
    }
    void prepare(const SetHeader& set) {
        checkHeader(*set.header);
        inverse_.emplace_back(SetHeader{std::make_shared<Header>(scene_.header)});
    }
    void prepare(const SetTimeline&) { inverse_.emplace_back(SetTimeline{scene_.timeline}); }
    void prepare(const SetExpectations&) {
        inverse_.emplace_back(SetExpectations{scene_.expectations});
    }
    void prepare(const SetPlay&) { inverse_.emplace_back(SetPlay{scene_.play}); }
    template <class Input> void prepare(const Input&) {}

    Scene scene_;
    std::vector<Change> inverse_;
    bool grew_ = false;
    bool relinked_ = false;
};

} // namespace

bool isInput(const Change& change) {
    return std::holds_alternative<Drag>(change) || std::holds_alternative<Release>(change) ||
           std::holds_alternative<Teleport>(change) || std::holds_alternative<Launch>(change) ||
           std::holds_alternative<KeyInput>(change);
}

std::vector<const TimelineEntry*> inOrder(const Timeline& timeline) {
    std::vector<const TimelineEntry*> entries;
    entries.reserve(timeline.size());
    for (const TimelineEntry& entry : timeline)
        entries.push_back(&entry);
    std::sort(entries.begin(), entries.end(), [](const TimelineEntry* a, const TimelineEntry* b) {
        return a->step != b->step ? a->step < b->step : a < b;
    });
    return entries;
}

std::vector<FixtureRef> targetsOf(const Scene& scene, const SetFilter& change) {
    std::vector<FixtureRef> named =
        change.selector.empty() ? change.fixtures : select(scene, change.selector);
    std::erase_if(named, [&](FixtureRef fixture) { return !findFixture(scene, fixture); });
    if (!std::is_sorted(named.begin(), named.end()))
        std::sort(named.begin(), named.end());
    named.erase(std::unique(named.begin(), named.end()), named.end());

    std::vector<FixtureRef> targets;
    targets.reserve(named.size());
    for (Targets rest = named; !rest.empty();) {
        const Targets ofBody = takeSlot(rest);
        addCollapsed(targets, scene.bodies[ofBody[0].body.slot], ofBody);
    }
    return targets;
}

void setFilters(Scene& scene, const SetFilter& change, std::span<const FixtureRef> targets) {
    while (!targets.empty()) {
        const Targets ofBody = takeSlot(targets);
        setFiltersOfBody(scene.bodies.modify(ofBody[0].body.slot), change, ofBody);
    }
}

void setOverride(Body& body, std::uint32_t copy, Parts parts) {
    const BodyDef regular = regularDef(body, copy);
    if (std::equal(parts.fixtures.begin(), parts.fixtures.end(), body.fixtures.begin(),
                   body.fixtures.end(), sameFixture) &&
        sameValues(viewFields(parts.def), viewFields(regular)))
        body.overrides.erase(copy);
    else
        body.overrides[copy] = std::make_shared<Parts>(std::move(parts));
}

void applyChange(Scene& scene, const Change& change) {
    std::visit(
        Overloaded{[&](const SetFilter& set) { setFilters(scene, set, targetsOf(scene, set)); },
                   [&](const PutBody& put) { scene.bodies.put(put.slot, put.body); },
                   [&](const PutJoint& put) { scene.joints.put(put.slot, put.joint); },
                   [&](const SetWorld& set) { scene.world = set.world; },
                   [&](const SetHeader& set) { scene.header = *set.header; },
                   [&](const SetTimeline& set) { scene.timeline = set.timeline; },
                   [&](const SetExpectations& set) { scene.expectations = set.expectations; },
                   [&](const SetPlay& set) { scene.play = set.play; }, [](const auto&) {}},
        change);
}

Edit applyEdit(Scene& scene, const Edit& edit) {
    Transaction transaction(scene);
    for (const Change& change : edit.changes)
        transaction.make(change);
    return {edit.label, transaction.commit(scene)};
}

} // namespace sieve::testbed
