// Reads and writes what makes a scene playable.
#include "document/play_json.h"

#include "document/field_json.h"
#include "document/part_json.h"
#include "document/selector.h"
#include "document/text.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using namespace describing;
using namespace std::string_view_literals;

constexpr std::array sideWords = {"neither"sv, "a"sv, "b"sv, "both"sv};

constexpr Range counts{0, 1e9};
constexpr Range raysInFan{1, 1000};

void require(bool holds, Json object, std::string_view key, std::string_view cause) {
    if (const std::optional<Json> member = object.find(key); member && !holds)
        member->fail(cause);
}

class PlayReader {
public:
    explicit PlayReader(const Scene& scene) : scene_(scene), layers_(scene.header.layers) {}

    Play read(Json object) {
        readList(object, "counters", play_.counters);
        readList(object, "keys", play_.keys);
        readList(object, "touches", play_.touches);
        readList(object, "rays", play_.rays);
        readList(object, "labels", play_.labels);
        return std::move(play_);
    }

private:
    template <class T> void readList(Json object, std::string_view key, std::vector<T>& entries) {
        const std::optional<Json> list = object.find(key);
        if (!list)
            return;
        if (list->items().size > maximumPlayEntries)
            list->fail(fmt::format("too many: a scene has at most {}", maximumPlayEntries));
        for (const Json item : list->items()) {
            T entry;
            readEntry(item, entry);
            entries.push_back(std::move(entry));
        }
    }

    void readEntry(Json object, KeyBinding& key) const {
        readFields(object, fieldsOf(key), layers_, keys::keyBinding);
        key.keys = readKeys(object.require("key"));
        checkBodyName(object);
        if (const std::optional<Json> emitter = object.find("fire"))
            readEmitter(*emitter, scene_);
        key.filter = readFilterChange(object, layers_);
        const bool filters =
            !key.filter.category.empty() || !key.filter.mask.empty() || key.filter.group;
        if (filters || object.find("fixture"))
            key.filter.selector = readSelector(object.require("fixture"));
        for (const std::string_view name : {"velocity", "forward", "grounded"})
            require(!key.body.empty(), object, name, "needs a \"body\"");
        for (const std::string_view name : {"acceleration", "brake"})
            require(key.velocity.has_value(), object, name, "needs a \"velocity\"");
        require(key.duration.has_value(), object, "cooldown", "needs a \"duration\"");
        require(key.velocity != Vec2{}, object, "velocity", "cannot be zero");
        if (!key.velocity && key.fire.empty() && key.filter.selector.empty())
            object.fail("a key needs something to do: \"velocity\", \"fire\" or \"fixture\"");
    }

    void readEntry(Json object, TouchRule& rule) const {
        readFields(object, fieldsOf(rule), layers_, keys::pair);
        rule.a = readSelector(object.require("a"));
        rule.b = readSelector(object.require("b"));
        if (const std::vector<std::string_view> names = counterNames();
            object.find("count") && std::count(names.begin(), names.end(), rule.count) == 0)
            object.require("count").fail(fmt::format(
                "{} is not in \"counters\"{}", quote(rule.count), suggestion(rule.count, names)));
    }

    void readEntry(Json object, Counter& counter) const {
        readFields(object, fieldsOf(counter), layers_);
        const std::vector<std::string_view> names = counterNames();
        require(!counter.name.empty(), object, "name", "cannot be empty");
        require(std::count(names.begin(), names.end(), counter.name) == 0, object, "name",
                "another counter has this name");
        require(counter.goal > 0, object, "message", "needs a \"goal\"");
    }

    void readEntry(Json object, WatchedRay& ray) const {
        readFields(object, fieldsOf(ray), layers_, keys::ray);
        if (const std::optional<Json> fixture = object.find("fixture"))
            ray.fixture = readSelector(*fixture);
        if (const std::optional<Json> mask = object.find("maskBits"))
            ray.mask = readBits(*mask, layers_);
        require(ray.to != ray.from, object, "to", "must differ from \"from\"");
    }

    void readEntry(Json object, SceneLabel& label) const {
        readFields(object, fieldsOf(label), layers_);
        checkBodyName(object);
    }

    static KeySet readKeys(Json value) {
        const auto one = [](Json name) { return KeySet{1} << readWord(name, keyNames()); };
        if (!value.is(Json::Kind::Array))
            return one(value);
        KeySet set = 0;
        for (const Json name : value.items())
            set |= one(name);
        if (set == 0)
            value.fail("the list names no key");
        return set;
    }

    void checkBodyName(Json object) const {
        if (const std::optional<Json> name = object.find("body"))
            name->blame([&] { requireBody(scene_, name->string()); });
    }

    [[nodiscard]] std::string readSelector(Json value) const {
        if (!isValidSelector(scene_, value.string()))
            value.blame([&] { requireFixtures(scene_, value.string()); });
        const std::optional<std::string_view> layer = layerIn(scene_, value.string());
        const std::optional<int> bit = layer ? layers_.find(*layer) : std::nullopt;
        if (!bit)
            return std::string(value.string());
        Layers unnamed = layers_;
        std::erase_if(unnamed.names, [&](const Layers::Name& name) { return name.bit == *bit; });
        return "layer:" + unnamed.labelOf(*bit);
    }

    [[nodiscard]] std::vector<std::string_view> counterNames() const {
        std::vector<std::string_view> names;
        names.reserve(play_.counters.size());
        for (const Counter& counter : play_.counters)
            names.push_back(counter.name);
        return names;
    }

    const Scene& scene_;
    const Layers& layers_;
    Play play_;
};

struct PlayWriter {
    const Scene& scene;

    template <class T> [[nodiscard]] std::vector<std::string> list(std::vector<T> entries) const {
        std::vector<std::string> items;
        for (T& entry : entries) {
            JsonObject object;
            T fresh;
            writeReferences(object, entry);
            writeFields(object, fieldsOf(entry), fieldsOf(fresh), {});
            items.push_back(object.text());
        }
        return items;
    }

    void writeReferences(JsonObject& object, const KeyBinding& key) const {
        std::vector<std::string> names;
        for (const int bit : bitsIn(key.keys))
            names.push_back(jsonString(keyNames()[static_cast<std::size_t>(bit)]));
        object.add("key", names.size() == 1 ? names[0] : jsonList(names));
        if (key.filter.selector.empty())
            return;
        writeSelector(object, "fixture", key.filter.selector);
        writeFilterChange(object, key.filter, scene.header.layers);
    }
    void writeReferences(JsonObject& object, const TouchRule& rule) const {
        writeSelector(object, "a", rule.a);
        writeSelector(object, "b", rule.b);
    }
    void writeReferences(JsonObject& object, const WatchedRay& ray) const {
        if (!ray.fixture.empty())
            writeSelector(object, "fixture", ray.fixture);
        if (ray.mask)
            object.add("maskBits", jsonBits(*ray.mask, scene.header.layers));
    }
    template <class Plain> void writeReferences(JsonObject&, const Plain&) const {}

    void writeSelector(JsonObject& object, std::string_view key, const std::string& text) const {
        const std::optional<std::string_view> layer = layerIn(scene, text);
        const std::optional<int> bit = layer ? scene.header.layers.find(*layer) : std::nullopt;
        object.addString(key, bit ? selectorOfLayer(scene, *bit) : text);
    }
};

} // namespace

// A key, once released, keeps its name, default and meaning.

Fields fieldsOf(KeyBinding& key) {
    return {{"body", &key.body, "What is pushed, and where shots start"},
            {"velocity", &key.velocity, "Brings the speed in this direction to this, in m/s"},
            {"acceleration", &key.acceleration, "In m/s²; without it, at once", notNegative},
            {"brake", &key.brake, "Slows that motion while the key is up, in m/s²", notNegative},
            {"forward", &key.forward, "Mirrors push and shot while the body faces left"},
            {"grounded", &key.grounded, "Acts only while the body stands on something"},
            {"fire", &key.fire, "An emitter to fire"},
            {"duration", &key.duration, "Seconds that a press acts for, held or not", notNegative},
            {"cooldown", &key.cooldown, "Seconds after that until it can act again", notNegative}};
}

Fields fieldsOf(TouchRule& rule) {
    return {{"speed", &rule.speed, "Only impacts at least this fast count, in m/s", notNegative},
            {"remove", choice(rule.remove, sideWords), "Which body goes until a restart"},
            {"reset", choice(rule.reset, sideWords), "Which body goes back to where it started"},
            {"count", &rule.count, "A counter that goes up by one"}};
}

Fields fieldsOf(Counter& counter) {
    return {{"name", &counter.name, "Unique, and shown beside the value", {}, required},
            {"start", &counter.start, "The first value", counts},
            {"goal", &counter.goal, "The value to reach; 0 is none", counts},
            {"message", &counter.message, "Shown once the goal is reached"}};
}

Fields fieldsOf(WatchedRay& ray) {
    return {{"name", &ray.name, "Shows what the middle ray hits"},
            {"from", pair(ray.from), "Where it starts, in its carrier's axes"},
            {"to", pair(ray.to), "Where it ends, in its carrier's axes", {}, required},
            {"count", &ray.count, "Rays in a fan", raysInFan},
            {"spread", &ray.spread, "From the fan's first ray to its last, in rad", notNegative}};
}

Fields fieldsOf(SceneLabel& label) {
    return {{"text", &label.text, "One line", {}, required},
            {"body", &label.body, "A body for it to follow"},
            {"position", pair(label.position), "Of its middle, from the body if it has one"}};
}

std::uint32_t readEmitter(Json name, const Scene& scene) {
    name.blame([&] { requireBody(scene, name.string()); });
    const std::optional<std::uint32_t> slot = findEmitter(scene, name.string());
    if (!slot)
        name.fail(fmt::format("{} is not an emitter", quote(name.string())));
    return *slot;
}

std::shared_ptr<const Play> readPlay(Json object, const Scene& scene) {
    return std::make_shared<Play>(PlayReader(scene).read(object));
}

std::array<PlayList, 5> writePlay(const Play& play, const Scene& scene) {
    const Play left = renamed(
        play, {[&](const std::string& name) { return findBody(scene, name) ? name : ""; },
               [&](const std::string& name) { return findEmitter(scene, name) ? name : ""; },
               [&](const std::string& selector) {
                   return std::vector(isValidSelector(scene, selector) ? 1 : 0, selector);
               }});
    const PlayWriter writer{scene};
    return {{{"keys", writer.list(left.keys)},
             {"touches", writer.list(left.touches)},
             {"counters", writer.list(left.counters)},
             {"rays", writer.list(left.rays)},
             {"labels", writer.list(left.labels)}}};
}

} // namespace sieve::testbed
