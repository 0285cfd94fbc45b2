// Each parser either refuses an input with one line that gives a place and a cause, or makes a
// scene that saves and opens again exactly, and that the engine can step.
#include "fuzz/targets.h"

#include "document/error.h"
#include "document/field_json.h"
#include "document/files.h"
#include "document/scene_file.h"
#include "document/selector.h"
#include "document/validate.h"
#include "exchange/import.h"
#include "playback/simulation.h"

#include <fmt/core.h>

#include <unistd.h>

#include <fstream>

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;
constexpr auto npos = std::string_view::npos;

/// A scene may rightly ask for a million bodies on one spot, which says nothing about a parser.
constexpr std::uint64_t mostPiecesStepped = 150;

void expect(bool holds, std::string_view promise, std::string_view detail = {}) {
    if (!holds)
        throw std::logic_error(fmt::format("broken promise: {}\n{}", promise, detail));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

/// Only what is valid UTF-8 can have come out of a scene file.
std::string asInFile(std::string_view text) {
    return std::string(JsonDocument(jsonString(text), "text").root().string());
}

void checkMessage(std::string_view message) {
    expect(!message.empty() && message.find_first_of("\r\n") == npos, "a message is one line",
           message);
}

/// Returns work(), or nothing if it refuses its input as it should.
template <class Work> std::optional<Scene> unlessRefused(Work work, bool needsLine) {
    try {
        return work();
    } catch (const FileError& error) {
        const std::string_view message = error.what();
        checkMessage(message);
        const std::string_view place = message.substr(0, message.find(": error: "));
        expect(!needsLine || place.find(':') != npos, "a message gives the line", message);
        return std::nullopt;
    }
}

bool isSmall(const Scene& scene) {
    std::uint64_t pieces = 0;
    const auto add = [&](const Body& body) {
        pieces += populationOf(body);
        for (const Fixture& fixture : body.fixtures)
            pieces += populationOf(body) * piecesOf(fixture.shape).size();
    };
    scene.bodies.forEach([&](std::uint32_t, const Body& body) { add(body); });
    for (const TimelineEntry& entry : *scene.timeline)
        if (const auto* put = std::get_if<PutBody>(&entry.change); put && put->body)
            add(*put->body);
    return pieces <= mostPiecesStepped;
}

/// Brings the whole timeline forward into the first few steps, in its order.
std::uint64_t hashAfterSteps(Scene scene) {
    constexpr int steps = 4;
    auto timeline = std::make_shared<Timeline>();
    for (const TimelineEntry* entry : inOrder(*scene.timeline)) {
        const auto step = 1 + timeline->size() * steps / scene.timeline->size();
        timeline->push_back({static_cast<int>(step), entry->change});
    }
    scene.timeline = std::move(timeline);
    Simulation simulation(std::move(scene), {.threads = 1});
    while (simulation.steps() < steps)
        simulation.step();
    return simulation.world().hash();
}

Scene checkSaving(const Scene& scene) {
    const std::string saved = formatScene(scene);
    Scene reopened = parseScene(saved, "saved.json");
    expect(formatScene(reopened) == saved, "saving again changes nothing", saved);
    expect(reopened.timeline->size() == scene.timeline->size() &&
               reopened.expectations->size() == scene.expectations->size(),
           "saving drops no entry", saved);
    std::uint32_t next = 0;
    scene.bodies.forEach([&](std::uint32_t, const Body& body) {
        const Body* other = reopened.bodies.find(next++);
        expect(other && other->name == body.name && sameParts(body, *other),
               "saving keeps every body", body.name);
    });
    return reopened;
}

bool checkScene(const std::optional<Scene>& scene) {
    if (!scene)
        return false;
    const Scene reopened = checkSaving(*scene);
    if (isSmall(*scene))
        expect(hashAfterSteps(*scene) == hashAfterSteps(reopened), "a saved scene moves the same");
    return true;
}

bool fuzzScene(std::string_view input) {
    return checkScene(unlessRefused([&] { return parseScene(input, "scene.json"); }, true));
}

bool fuzzRube(std::string_view input) {
    const auto import = [&] {
        const std::optional<Import> made = importIfForeign("export.json", input);
        return made ? std::optional(made->scene) : std::nullopt;
    };
    return checkScene(unlessRefused(import, true));
}

/// The input is files, each a form feed, a name on a line of its own, and the contents. The first
/// is the one that is opened.
bool fuzzProject(std::string_view input, std::initializer_list<std::string_view> endings) {
    const fs::path folder = fs::temp_directory_path() / fmt::format("sieve2d-fuzz-{}", ::getpid());
    std::optional<fs::path> first;
    for (const std::string_view part : split(input, '\f')) {
        const std::string_view name = part.substr(0, part.find('\n'));
        const bool isPlain = name.size() < 100 && name.find("..") == npos &&
                             std::all_of(
                                 name.begin(), name.end(),
                                 [](unsigned char c) {
                                     return std::isalnum(c) || c == '_' || c == '.' || c == '/';
                                 });
        const fs::path path = folder.string() + '/' + std::string(name);
        if (!isPlain || std::count(endings.begin(), endings.end(), path.extension()) == 0)
            continue;
        std::error_code ignored;
        fs::create_directories(path.parent_path(), ignored);
        if (std::ofstream(path) << part.substr(std::min(name.size() + 1, part.size())))
            first = first.value_or(path);
    }
    std::optional<Scene> scene;
    if (first)
        scene =
            unlessRefused([&] { return importIfForeign(*first, readFile(*first))->scene; }, false);
    fs::remove_all(folder);
    return checkScene(scene);
}

bool fuzzGodot(std::string_view input) { return fuzzProject(input, {".godot", ".tscn", ".tres"}); }
bool fuzzUnity(std::string_view input) { return fuzzProject(input, {".asset"}); }

/// The input is the text to read, and then a layer's name on each line.
bool fuzzBits(std::string_view input) {
    const std::vector<std::string_view> lines = split(input, '\n');
    const std::string text(lines[0]);
    Layers layers;
    std::uint64_t bits = 0;
    try {
        for (std::size_t i = 1; i < lines.size(); ++i) {
            layers.names.push_back({asInFile(lines[i]), static_cast<int>(i - 1) * 9 % bitCount});
            checkLayerName(layers, i - 1);
        }
        bits = parseBits(text, layers);
    } catch (const InputError& error) {
        checkMessage(error.what());
        return false;
    }
    const bool isHex = text.starts_with("0x");
    if (text.find_first_not_of(isHex ? "0123456789abcdefABCDEF" : "0123456789", isHex ? 2 : 0) ==
            npos &&
        !layers.find(text))
        expect(bits == std::stoull(text, nullptr, isHex ? 16 : 10), "the C library agrees");
    expect(parseBits(' ' + text + '\t', layers) == bits, "spaces around it change nothing");
    expect(parseBits(hexOf(bits), layers) == bits, "hex reads back");
    expect(parseBits("0b" + binaryOf(bits, bitCount), layers) == bits, "binary reads back");
    for (const std::uint64_t some : {bits, bits & layers.namedBits(), layers.namedBits()})
        expect(readBits(JsonDocument(jsonBits(some, layers), "bits").root(), layers) == some,
               "what a file saves reads back");
    return true;
}

/// Each line is a body's name and its fixtures' names, parted by tabs. Every third is a grid with
/// a hole, and every fourth an emitter.
Scene sceneForSelectors(std::span<const std::string_view> lines) {
    std::vector<std::string> bodies;
    for (const std::string_view line : lines) {
        const std::vector<std::string_view> names = split(line, '\t');
        std::vector<std::string> fixtures;
        for (std::size_t i = 1; i < names.size(); ++i)
            fixtures.push_back(fmt::format(
                R"({{"name": {}, "categoryBits": {}, "shape": {{"type": "circle", "radius": 1}}}})",
                jsonString(names[i]), i));
        JsonObject body;
        body.addString("name", names[0]).add("fixtures", jsonList(fixtures));
        if (bodies.size() % 3 == 2)
            body.add("grid", R"({"columns": 3, "rows": 4})")
                .add("overrides", R"([{"copy": 1, "removed": true}])");
        else if (bodies.size() % 4 == 3)
            body.add("emitter", "{}");
        bodies.push_back(body.text());
    }
    return parseScene(R"({"version": 1, "layers": {"a": 0, "b*": 1}, "bodies": )" +
                          jsonList(bodies) + '}',
                      "scene.json");
}

/// The input is a selector, and then the lines of sceneForSelectors().
bool fuzzSelector(std::string_view input) {
    const std::vector<std::string_view> lines = split(input, '\n');
    const std::optional<Scene> scene =
        unlessRefused([&] { return sceneForSelectors(std::span(lines).subspan(1)); }, true);
    if (!scene)
        return false;
    std::vector<FixtureRef> picked;
    try {
        picked = requireFixtures(*scene, lines[0]);
    } catch (const InputError& error) {
        checkMessage(error.what());
        return false;
    }
    expect(std::adjacent_find(picked.begin(), picked.end(), std::greater_equal()) == picked.end(),
           "fixtures come in order, each once");
    for (const FixtureRef fixture : picked) {
        expect(findFixture(*scene, fixture) != nullptr, "what is picked exists");
        const std::string name = nameOf(*scene, fixture);
        expect(select(*scene, name) == std::vector{fixture}, "a fixture's name picks it alone",
               name);
    }
    return true;
}

constexpr std::array targets = {
    FuzzTarget{"scene", fuzzScene},       FuzzTarget{"bits", fuzzBits},
    FuzzTarget{"selector", fuzzSelector}, FuzzTarget{"godot", fuzzGodot},
    FuzzTarget{"unity", fuzzUnity},       FuzzTarget{"rube", fuzzRube}};

} // namespace

std::span<const FuzzTarget> fuzzTargets() { return targets; }

} // namespace sieve::testbed
