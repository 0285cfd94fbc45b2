// Reads a whole scene file.
#include "document/field_json.h"
#include "document/lint_codes.h"
#include "document/part_json.h"
#include "document/play_json.h"
#include "document/scene_file.h"
#include "document/selector.h"
#include "document/text.h"
#include "document/validate.h"

#include <fmt/core.h>

#include <charconv>
#include <unordered_set>

namespace sieve::testbed {
namespace {

void checkVersion(Json version) {
    if (version.number() > sceneFormatVersion)
        version.fail(fmt::format("this file is version {}, from a newer Sieve2D; this one reads "
                                 "up to version {}",
                                 version.number(), sceneFormatVersion));
    readInteger(version, {1, sceneFormatVersion});
}

void readLayers(Json object, Layers& layers) {
    for (const Json member : object.members()) {
        layers.names.push_back({std::string(member.key()), readInteger(member, {0, bitCount - 1})});
        member.blame([&] { checkLayerName(layers, layers.names.size() - 1); });
    }
}

std::uint32_t readColor(Json value) {
    const std::string_view text = trimmed(value.string());
    std::uint32_t color = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(text.begin() + 1, text.end(), color, 16).ptr != text.end())
        value.fail(fmt::format("{} is not a colour such as \"#E69F00\"", quote(text)));
    return color;
}

void readColors(Json object, Layers& layers) {
    for (const Json member : object.members()) {
        const int bit = member.blame([&] { return layers.bitOf(member.key()); });
        layers.colors[static_cast<std::size_t>(bit)] = readColor(member);
    }
}

void readHeader(Json root, Header& header) {
    readFields(root, fieldsOf(header), {}, keys::scene);
    if (const std::optional<Json> schema = root.find("$schema"))
        header.schema = schema->string();
    if (const std::optional<Json> view = root.find("view"))
        readFields(*view, fieldsOf(header.view), {});
    if (const std::optional<Json> layers = root.find("layers"))
        readLayers(*layers, header.layers);
    if (const std::optional<Json> colors = root.find("colors"))
        readColors(*colors, header.layers);
    if (const std::optional<Json> notes = root.find("importNotes"))
        for (const Json note : notes->items())
            header.importNotes.emplace_back(note.string());
}

template <class T> void addNamed(Slots<T>& slots, std::uint32_t slot, T item, Json object) {
    if (const std::optional<std::uint32_t> taken = slots.slotOf(item.name))
        object.require("name").fail(fmt::format("repeated name {}, also given on line {}",
                                                quote(item.name), slots[*taken].line));
    slots.put(slot, std::make_shared<T>(std::move(item)));
}

/// Fills a slot for each object of a list. Those without a name wait until all the names that the
/// file gives are known, and then are called after their place in it.
template <class T> class Filler {
public:
    Filler(Slots<T>& slots, std::string_view stem) : slots_(slots), stem_(stem) {}

    void add(std::uint32_t slot, T item, Json object) {
        if (item.name.empty())
            unnamed_.emplace_back(slot, std::move(item));
        else
            addNamed(slots_, slot, std::move(item), object);
    }
    void finish() {
        for (auto& [slot, item] : unnamed_) {
            item.name = slots_.freeName(fmt::format("{}{}", stem_, slot));
            slots_.put(slot, std::make_shared<T>(std::move(item)));
        }
    }

private:
    Slots<T>& slots_;
    std::string_view stem_;
    std::vector<std::pair<std::uint32_t, T>> unnamed_;
};

std::string tooMany(std::size_t most, std::string_view things) {
    return fmt::format("too many: a scene has at most {} {}", most, things);
}

/// Counting is far quicker than reading, so a file with too much in it is refused at once.
void refuseTooMany(Json bodies) {
    if (bodies.items().size > maximumBodies)
        bodies.fail(tooMany(maximumBodies, "bodies"));
    std::size_t fixtures = 0;
    for (const Json body : bodies.items()) {
        const std::optional<Json> list = body.find("fixtures");
        fixtures += list ? list->items().size : 0;
        if (fixtures > maximumFixtures)
            list->fail(tooMany(maximumFixtures, "fixtures"));
    }
}

void readBodies(Json list, Scene& scene) {
    refuseTooMany(list);
    Filler filler(scene.bodies, "body");
    Census census;
    std::uint32_t slot = 0;
    for (const Json object : list.items()) {
        Body body = readBody(object, scene.header.layers);
        object.blame([&] { census.add(body); });
        filler.add(slot++, std::move(body), object);
    }
    filler.finish();
    slot = 0;
    for (const Json object : list.items())
        object.blame([&] { checkNameIsNoCopy(scene, scene.bodies[slot++]); });
}

void readJoints(Json list, Scene& scene) {
    Filler filler(scene.joints, "joint");
    // Gears come last, so that they can name joints further down the file.
    for (const bool gears : {false, true}) {
        std::uint32_t slot = 0;
        for (const Json object : list.items()) {
            if (isGear(object) == gears)
                filler.add(slot, readJoint(object, scene), object);
            ++slot;
        }
    }
    filler.finish();
}

/// Checks each distinct selector once, since a glob costs a pass over the scene.
class SelectorReader {
public:
    explicit SelectorReader(const Scene& scene) : scene_(scene) {}

    std::string read(Json value) {
        if (checked_.insert(value.string()).second && !isValidSelector(scene_, value.string()))
            value.blame([&] { requireFixtures(scene_, value.string()); });
        return std::string(value.string());
    }

private:
    const Scene& scene_;
    std::unordered_set<std::string_view> checked_;
};

void readExpectations(Json list, Scene& scene) {
    SelectorReader selectors(scene);
    auto expectations = std::make_shared<Expectations>();
    for (const Json object : list.items()) {
        readFields(object, {}, {}, keys::expectation);
        const std::optional<Json> pinned = object.find("pinned");
        expectations->push_back(
            {.a = selectors.read(object.require("a")),
             .b = selectors.read(object.require("b")),
             .verdict = static_cast<Verdict>(readWord(object.require("verdict"), verdictWords())),
             .pinned = pinned && pinned->boolean(),
             .line = object.line()});
    }
    scene.expectations = std::move(expectations);
}

void readSilenced(Json list, Scene& scene) {
    SelectorReader selectors(scene);
    for (const Json object : list.items()) {
        readFields(object, {}, {}, keys::silence);
        const std::optional<Json> selector = object.find("fixture");
        scene.header.silenced.push_back(
            {.code = std::string(lintCodes[readWord(object.require("code"), lintCodes)]),
             .selector = selector ? selectors.read(*selector) : ""});
    }
}

} // namespace

std::span<const std::string_view> verdictWords() {
    static const std::array words = {nameOf(Verdict::Pass), nameOf(Verdict::Collide),
                                     nameOf(Verdict::Sense)};
    return words;
}

Scene parseScene(std::string_view text, std::string_view source) {
    const JsonDocument document(text, source,
                                {"bodies", maximumBodies, tooMany(maximumBodies, "bodies")});
    const Json root = document.root();
    // A newer file may well have keys that are unknown here; its version is the better message.
    if (const std::optional<Json> version = root.find("version"))
        checkVersion(*version);
    Scene scene;
    readHeader(root, scene.header);
    if (const std::optional<Json> world = root.find("world"))
        readFields(*world, fieldsOf(scene.world), {});
    readBodies(root.require("bodies"), scene);
    if (const std::optional<Json> joints = root.find("joints"))
        readJoints(*joints, scene);
    scene.play = readPlay(root, scene);
    if (const std::optional<Json> timeline = root.find("timeline"))
        readTimeline(*timeline, scene);
    if (const std::optional<Json> expect = root.find("expect"))
        readExpectations(*expect, scene);
    if (const std::optional<Json> silence = root.find("silence"))
        readSilenced(*silence, scene);
    return scene;
}

} // namespace sieve::testbed
