// Opening files, and random filter set-ups.
#include "helpers.h"

#include "document/document.h"
#include "document/error.h"
#include "document/files.h"
#include "document/scene_file.h"
#include "document/selector.h"
#include "document/text.h"
#include "playback/simulation.h"
#include "support/random.h"

#include <fmt/core.h>

#include <set>

namespace sieve::testbed {

fs::path sample(const std::string& name) {
    const char* folder = std::getenv("SIEVE_SAMPLES");
    return folder && *folder && fs::exists(fs::path(folder) / name) ? fs::path(folder) / name
                                                                    : fs::path();
}

Scene open(const fs::path& path) {
    Scene scene = *Document::open(path.string()).scene();
    const std::string saved = formatScene(scene);
    EXPECT_EQ(formatScene(parseScene(saved, "saved")), saved);
    return scene;
}

std::string refusal(const fs::path& path) {
    try {
        Document::open(path.string());
        return "opened";
    } catch (const InputError& error) {
        return error.what();
    }
}

const Body& bodyNamed(const Scene& scene, std::string_view name) {
    return scene.bodies[requireBody(scene, name).slot];
}

std::vector<std::string> bodyNames(const Scene& scene) {
    std::vector<std::string> names;
    scene.bodies.forEach([&](std::uint32_t, const Body& body) { names.push_back(body.name); });
    return names;
}

std::string bitsOf(const Scene& scene, std::string_view name) {
    const Filter& filter = bodyNamed(scene, name).fixtures.at(0).def.filter;
    return fmt::format("{}/{}", filter.categoryBits,
                       filter.maskBits == allBits ? "all" : std::to_string(filter.maskBits));
}

std::string notesOf(const Scene& scene) { return joined(scene.header.importNotes, "\n"); }

testing::AssertionResult holds(std::string_view text, std::string_view part) {
    return testing::AssertionResult(text.find(part) != std::string_view::npos)
           << "looked for \"" << part << "\" in:\n"
           << text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string windowsText(const std::string& text) { return "\uFEFF" + replaced(text, "\n", "\r\n"); }

std::vector<Place> posesAfterASecond(const Scene& scene) {
    Simulation simulation(scene);
    for (int step = 0; step < std::lround(scene.world.hertz); ++step)
        simulation.step();
    std::vector<Place> poses;
    simulation.forEachBody([&](BodyRef, BodyId id) {
        poses.push_back({simulation.world().position(id), simulation.world().angle(id)});
    });
    return poses;
}

const std::vector<std::string>& hostileNames() {
    static const std::vector<std::string> names = {"class",
                                                   "Class",
                                                   "end",
                                                   "敌人",
                                                   "地面",
                                                   "2nd floor",
                                                   "a b",
                                                   "a_b",
                                                   "A_B_2",
                                                   "null",
                                                   "Water",
                                                   "*/ exit(1); /*",
                                                   "\"); os.exit(1) --",
                                                   "one\n#error two\nthrow 3",
                                                   "cr\rexit(1)",
                                                   "slash\\",
                                                   "tri?\?/",
                                                   "\\u000a int x = ;",
                                                   "]] --[[",
                                                   "js\xE2\x80\xA8throw 1",
                                                   "{name} %s",
                                                   "- a: #b | c",
                                                   std::string("nul\0x", 5),
                                                   " "};
    return names;
}

Scene randomSetUp(std::uint64_t seed, Rule rule, int bitsUsed) {
    support::Random random(seed);
    Scene scene;
    scene.world.def.rule = rule;
    std::set<int> pool;
    const std::array<int, 3> widths = {16, 32, 64};
    const int width = std::max(random.pick(widths), bitsUsed);
    if (random.chance(0.5f)) // The top bit is where signed types go wrong.
        pool.insert(width - 1);
    while (std::ssize(pool) < bitsUsed)
        pool.insert(random.below(width));
    std::size_t name = seed * 5;
    for (const int bit : pool)
        if (scene.header.layers.names.size() < hostileNames().size() && random.chance(0.8f))
            scene.header.layers.names.push_back(
                {hostileNames()[name++ % hostileNames().size()], bit});
    const auto some = [&](float share) {
        std::uint64_t bits = 0;
        for (const int bit : pool)
            bits |= random.chance(share) ? bitAt(bit) : 0;
        return bits;
    };
    const std::array<std::int32_t, 9> groups = {0, 0, 0, 0, 0, 1, -1, 100'000, -100'000};
    for (std::set<Filter> seen; std::ssize(seen) < filtersInASetUp;) {
        const Filter filter{some(0.3f), random.chance(0.4f) ? ~some(0.4f) : some(0.5f),
                            seed % 3 == 0 ? 0 : random.pick(groups)};
        if (!seen.insert(filter).second)
            continue;
        Body body;
        body.name = fmt::format("f{}", scene.bodies.size());
        body.def.type = random.chance(0.25f) ? BodyType::Static : BodyType::Dynamic;
        body.fixtures = {
            {.shape = Circle{}, .def = {.sensor = random.chance(0.2f), .filter = filter}}};
        scene.bodies.put(scene.bodies.size(), std::make_shared<Body>(body));
    }
    return scene;
}

std::optional<bool> interact(const Scene& setUp, std::uint32_t a, std::uint32_t b) {
    const Explanation result =
        judge({sideOf(setUp.bodies[a], 0), sideOf(setUp.bodies[b], 0)}, setUp.world.def.rule);
    if (result.blockedBy(Gate::BodyTypes))
        return std::nullopt;
    return result.verdict != Verdict::Pass;
}

} // namespace sieve::testbed
