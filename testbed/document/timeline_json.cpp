// Reads and writes a scene's timeline. Entries name things as they are at their own step, so both
// directions play the timeline through on a copy of the scene.
#include "document/field_json.h"
#include "document/part_json.h"
#include "document/play_json.h"
#include "document/selector.h"
#include "document/target_cache.h"
#include "document/validate.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using namespace describing;
using namespace std::string_view_literals;

constexpr std::size_t entryIndent = 4;

/// The keys that set one of a filter's two sets of bits: all of it, some bits on, some bits off.
struct BitKeys {
    std::string_view whole;
    std::string_view on;
    std::string_view off;
};
constexpr BitKeys categoryKeys{"categoryBits", "categoryOn", "categoryOff"};
constexpr BitKeys maskKeys{"maskBits", "maskOn", "maskOff"};

BitsChange readBitsChange(Json entry, BitKeys names, const Layers& layers) {
    const auto bits = [&](std::string_view key) {
        const std::optional<Json> value = entry.find(key);
        return value ? readBits(*value, layers) : 0;
    };
    const std::uint64_t off = bits(names.off);
    const std::uint64_t set = (bits(names.whole) & ~off) | bits(names.on);
    return {(entry.find(names.whole) ? allBits : off) & ~set, set};
}

class EntryReader {
public:
    explicit EntryReader(Scene& scene) : start_(scene), now_(scene) {
        scene.bodies.forEach([&](std::uint32_t, const Body& body) { census_.add(body); });
    }

    Change read(Json entry) {
        Change change = readChange(entry);
        if (const auto* set = std::get_if<SetFilter>(&change)) {
            setFilters(now_, *set, targets_.targets(now_, *set));
        } else {
            applyChange(now_, change);
            targets_.forget();
        }
        return change;
    }

private:
    Change readChange(Json entry) {
        for (const Json member : entry.members())
            for (const OtherKey& action : keys::actions)
                if (member.key() == action.key)
                    return readAction(entry, member,
                                      std::array{keys::step, action, keys::becomes(action)});
        return readSetFilter(entry);
    }

    /// `withBecomes` has the keys of an entry that changes a body or a joint.
    Change readAction(Json entry, Json action, Keys withBecomes) {
        const std::string_view key = action.key();
        const Keys plain = withBecomes.first(2);
        if (key == "drag")
            return readInput<Drag>(entry, action, plain);
        if (key == "teleport")
            return readInput<Teleport>(entry, action, plain);
        if (key == "launch")
            return readLaunch(entry, action, plain);
        allowOnly(entry, key == "body" || key == "joint" ? withBecomes : plain);
        if (key == "body" || key == "addBody" || key == "removeBody")
            return readPutBody(entry, action);
        if (key == "joint" || key == "addJoint" || key == "removeJoint")
            return readPutJoint(entry, action);
        if (key == "keyDown" || key == "keyUp")
            return KeyInput{readWord(action, keyNames()), key == "keyDown"};
        if (key == "play") {
            allowOnly(action, keys::play);
            return SetPlay{readPlay(action, now_)};
        }
        if (key == "world") {
            SetWorld set{now_.world};
            readFields(action, fieldsOf(set.world), layers());
            return set;
        }
        if (!action.boolean())
            action.fail("it can only be true");
        return Release{};
    }

    [[nodiscard]] const Layers& layers() const { return now_.header.layers; }
    void allowOnly(Json entry, Keys allowed) const { readFields(entry, {}, layers(), allowed); }

    [[nodiscard]] SetFilter readSetFilter(Json entry) {
        // The entry has no action, but it may have a misspelt one.
        static constexpr std::array known = keys::filterEntry + keys::actions;
        allowOnly(entry, known);
        SetFilter set = readFilterChange(entry, layers());
        const auto resolve = [&](Json selector) {
            return selector.blame([&] { return requireFixtures(now_, selector.string()); });
        };
        const Json selectors = entry.require("fixture");
        if (!selectors.is(Json::Kind::Array)) {
            set.selector = selectors.string();
            if (targets_.targets(now_, set).empty())
                resolve(selectors);
            return set;
        }
        for (const Json selector : selectors.items())
            for (const FixtureRef fixture : resolve(selector))
                set.fixtures.push_back(fixture);
        if (set.fixtures.empty())
            selectors.fail("the list matches nothing");
        return set;
    }

    /// The object that an entry adds or puts in place of another; none if it removes.
    static std::optional<Json> newObject(Json entry, Json action) {
        return action.key().starts_with("add") ? action : entry.find("becomes");
    }

    template <class T>
    static void settleName(Json object, T& item, const Slots<T>& slots, std::uint32_t slot) {
        if (item.name.empty() && !slots.find(slot))
            object.fail("what a timeline adds needs a name");
        if (item.name.empty())
            item.name = slots[slot].name;
        if (slots.slotOf(item.name).value_or(slot) != slot)
            object.fail(fmt::format("the name {} is already taken", quote(item.name)));
    }

    PutBody readPutBody(Json entry, Json action) {
        PutBody put{now_.bodies.size()};
        if (action.key() == "addBody") {
            start_.bodies.put(put.slot, nullptr);
        } else {
            const BodyRef old = action.blame([&] { return requireBody(now_, action.string()); });
            if (old.copy != everyCopy)
                action.fail("name the whole grid or emitter, not one copy");
            put.slot = old.slot;
            census_.remove(now_.bodies[old.slot]);
        }
        if (const std::optional<Json> object = newObject(entry, action)) {
            Body body = readBody(*object, layers());
            settleName(*object, body, now_.bodies, put.slot);
            object->blame([&] { census_.add(body); });
            put.body = std::make_shared<Body>(std::move(body));
        }
        return put;
    }

    PutJoint readPutJoint(Json entry, Json action) {
        PutJoint put{now_.joints.size()};
        if (action.key() == "addJoint")
            start_.joints.put(put.slot, nullptr);
        else
            put.slot = action.blame([&] { return requireJoint(now_, action.string()); });
        if (const std::optional<Json> object = newObject(entry, action)) {
            Joint joint = readJoint(*object, now_);
            settleName(*object, joint, now_.joints, put.slot);
            put.joint = std::make_shared<Joint>(std::move(joint));
        }
        return put;
    }

    template <class Input>
    [[nodiscard]] Input readInput(Json entry, Json action, Keys others) const {
        Input input{.body = action.blame([&] { return requireBody(now_, action.string()); })};
        if (input.body.copy == everyCopy && now_.bodies[input.body.slot].isTemplate())
            action.fail("name one copy, as in \"crate#0\"");
        readFields(entry, fieldsOf(input), layers(), others);
        return input;
    }

    [[nodiscard]] Launch readLaunch(Json entry, Json action, Keys others) const {
        Launch launch{readEmitter(action, now_)};
        if (!now_.bodies[launch.slot].emitter->launcher)
            action.fail("that emitter has no launcher");
        readFields(entry, fieldsOf(launch), layers(), others);
        return launch;
    }

    Scene& start_;
    Scene now_;
    Census census_;
    TargetCache targets_;
};

/// Adds a change's keys to an entry. Each returns false if the change has nothing left to act on.
struct EntryWriter {
    JsonObject& entry;
    const Scene& now;

    bool operator()(const SetFilter& set) const {
        const std::vector<FixtureRef> targets = targetsOf(now, set);
        if (set.selector.empty()) {
            std::vector<std::string> names;
            names.reserve(targets.size());
            for (const FixtureRef target : targets)
                names.push_back(jsonString(nameOf(now, target)));
            entry.add("fixture", jsonList(names));
        } else {
            entry.addString("fixture", set.selector);
        }
        writeFilterChange(entry, set, now.header.layers);
        return !targets.empty();
    }

    template <class T, class Write>
    bool writePut(const Slots<T>& slots, std::uint32_t slot, const T* item,
                  std::array<std::string_view, 3> actions, Write write) const {
        const auto [replace, add, remove] = actions;
        const T* old = slots.find(slot);
        if (old)
            entry.addString(item ? replace : remove, old->name);
        if (!item)
            return old != nullptr;
        entry.add(old ? "becomes"sv : add, write());
        return slots.slotOf(item->name).value_or(slot) == slot;
    }

    bool operator()(const PutBody& put) const {
        return writePut(now.bodies, put.slot, put.body.get(), {"body", "addBody", "removeBody"},
                        [&] { return writeBody(*put.body, now.header.layers, entryIndent); });
    }

    bool operator()(const PutJoint& put) const {
        return (!put.joint || isAttached(now, *put.joint)) &&
               writePut(now.joints, put.slot, put.joint.get(), {"joint", "addJoint", "removeJoint"},
                        [&] { return writeJoint(*put.joint, now); });
    }

    bool operator()(const SetWorld& set) const {
        JsonObject world;
        writeFields(world, viewFields(set.world), viewFields(now.world), {});
        entry.add("world", world.text());
        return true;
    }

    template <class Input> bool writeInput(std::string_view key, Input input) const {
        Input fresh;
        entry.addString(key, nameOf(now, input.body));
        writeFields(entry, fieldsOf(input), fieldsOf(fresh), {});
        return findParts(now, input.body) &&
               now.bodies[input.body.slot].isTemplate() == (input.body.copy != everyCopy);
    }

    bool operator()(const Drag& drag) const { return writeInput("drag", drag); }
    bool operator()(const Teleport& teleport) const { return writeInput("teleport", teleport); }
    bool operator()(const Release&) const {
        entry.add("release", "true");
        return true;
    }
    bool operator()(Launch launch) const {
        const Body* body = now.bodies.find(launch.slot);
        if (!body || !body->emitter || !body->emitter->launcher)
            return false;
        entry.addString("launch", body->name).add("pull", jsonPair(launch.pull));
        return true;
    }
    bool operator()(KeyInput input) const {
        entry.addString(input.down ? "keyDown" : "keyUp", keyNames()[input.key]);
        return true;
    }
    bool operator()(const SetPlay& set) const {
        JsonObject play;
        for (const PlayList& list : writePlay(*set.play, now))
            if (!list.items.empty())
                play.add(list.key, jsonLines(list.items, entryIndent + 2));
        entry.add("play", play.text());
        return true;
    }
    template <class NotMotion> bool operator()(const NotMotion&) const { return false; }
};

void writeBitsChange(JsonObject& object, BitsChange change, BitKeys names, const Layers& layers) {
    if ((change.clear | change.set) == allBits) {
        object.add(names.whole, jsonBits(change.set, layers));
        return;
    }
    if (change.set != 0)
        object.add(names.on, jsonBits(change.set, layers));
    if (const std::uint64_t off = change.clear & ~change.set)
        object.add(names.off, jsonBits(off, layers));
}

} // namespace

Fields fieldsOf(Drag& drag) {
    return {{"anchor", pair(drag.anchor), "Where it is held, in the body's axes"},
            {"target", pair(drag.target), "The world point that it is pulled to", {}, required}};
}

Fields fieldsOf(Teleport& teleport) {
    return {{"position", pair(teleport.position), "Of the body's origin, in m", {}, required},
            {"angle", &teleport.angle, "The angle that it gets, in rad"}};
}

Fields fieldsOf(Launch& launch) {
    return {{"pull", pair(launch.pull), "From the emitter, in m", {}, required}};
}

void readTimeline(Json list, Scene& scene) {
    auto timeline = std::make_shared<Timeline>();
    std::vector<Json> objects;
    for (const Json object : list.items()) {
        const int step = readInteger(requireEarly(object, "step"), {1, anyInteger.highest});
        timeline->push_back({.step = step, .line = object.line()});
        objects.push_back(object);
    }
    EntryReader reader(scene);
    for (const TimelineEntry* entry : inOrder(*timeline)) {
        const auto index = static_cast<std::size_t>(entry - timeline->data());
        (*timeline)[index].change = reader.read(objects[index]);
    }
    scene.timeline = std::move(timeline);
}

std::vector<std::string> writeTimeline(const Scene& scene) {
    std::vector<std::string> lines(scene.timeline->size());
    Scene now = scene;
    for (const TimelineEntry* entry : inOrder(*scene.timeline)) {
        JsonObject object;
        object.addInteger("step", entry->step);
        if (!std::visit(EntryWriter{object, now}, entry->change))
            continue;
        lines[static_cast<std::size_t>(entry - scene.timeline->data())] = object.text();
        applyChange(now, entry->change);
    }
    std::erase(lines, "");
    return lines;
}

SetFilter readFilterChange(Json object, const Layers& layers) {
    SetFilter set{.category = readBitsChange(object, categoryKeys, layers),
                  .mask = readBitsChange(object, maskKeys, layers)};
    if (const std::optional<Json> group = object.find("groupIndex"))
        set.group = readInteger(*group, anyInteger);
    return set;
}

void writeFilterChange(JsonObject& object, const SetFilter& change, const Layers& layers) {
    writeBitsChange(object, change.category, categoryKeys, layers);
    writeBitsChange(object, change.mask, maskKeys, layers);
    if (change.group)
        object.addInteger("groupIndex", *change.group);
}

} // namespace sieve::testbed
