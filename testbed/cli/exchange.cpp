// sieve2d import and sieve2d export: the two directions between scenes and other tools.
#include "cli/commands.h"
#include "cli/output.h"
#include "document/document.h"
#include "document/files.h"
#include "document/scene_file.h"
#include "document/selector.h"
#include "exchange/export.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

/// Writes to -o, which must not be one of the files that the text was made from.
void writeOutput(const Arguments& arguments, const Document& document, std::string_view text) {
    std::vector<std::filesystem::path> sources = document.importedFiles();
    sources.push_back(document.path());
    for (const std::filesystem::path& source : sources)
        if (std::error_code error; equivalent(source, arguments.output, error))
            throw FileError(arguments.output, 0, "this file is being read; give -o another name");
    writeFileAtomically(arguments.output, text);
}

std::string jsonStrings(std::vector<std::string> texts) {
    std::transform(texts.begin(), texts.end(), texts.begin(), jsonString);
    return jsonList(texts);
}

std::size_t countJoints(const Scene& scene) {
    std::size_t count = 0;
    scene.joints.forEach([&](std::uint32_t, const Joint&) { ++count; });
    return count;
}

std::optional<FixtureRef> chosenFixture(const Scene& scene, const std::string& selector) {
    if (selector.empty())
        return std::nullopt;
    const std::vector<FixtureRef> fixtures = requireFixtures(scene, selector);
    for (const FixtureRef other : fixtures)
        if (findFixture(scene, other)->def.filter != findFixture(scene, fixtures[0])->def.filter)
            throw InputError(fmt::format("{} and {} have different filters; pick one",
                                         quote(nameOf(scene, fixtures[0])),
                                         quote(nameOf(scene, other))));
    return fixtures[0];
}

} // namespace

int importCommand(const Arguments& arguments) {
    const Document document = Document::open(arguments.scene);
    const Scene& scene = *document.scene();
    const std::vector<std::string>& notes = scene.header.importNotes;
    if (arguments.output.empty())
        print(formatScene(scene));
    else
        writeOutput(arguments, document, formatScene(scene));

    if (!arguments.json) {
        if (!arguments.output.empty())
            printLine(fmt::format("{}: {} {}, {}, {}", arguments.output, scene.bodies.size(),
                                  scene.bodies.size() == 1 ? "body" : "bodies",
                                  counted(countJoints(scene), "joint"),
                                  counted(scene.header.layers.names.size(), "named layer")));
        printNotes(arguments.scene, notes);
    } else if (!arguments.output.empty()) {
        printObject(JsonObject()
                        .addString("output", arguments.output)
                        .addInteger("bodies", scene.bodies.size())
                        .addInteger("joints", std::int64_t(countJoints(scene)))
                        .addInteger("layers", std::ssize(scene.header.layers.names))
                        .add("notes", jsonStrings(notes)));
    }
    return exitFine;
}

int exportCommand(const Arguments& arguments) {
    const Target& target = requireTarget(arguments.target);
    const Document document = Document::open(arguments.scene);
    const Scene& scene = *document.scene();
    Export result;
    try {
        result = exportFilters(scene, target, chosenFixture(scene, arguments.fixture));
    } catch (const InputError& error) {
        throw FileError(arguments.scene, 0, error.what());
    }
    if (!arguments.output.empty())
        writeOutput(arguments, document, result.text);
    if (arguments.json) {
        printObject(JsonObject()
                        .addString("target", target.id)
                        .addString("text", result.text)
                        .add("changes", jsonStrings(result.changes)));
        return exitFine;
    }
    if (arguments.output.empty())
        print(result.text);
    printNotes(arguments.scene, result.changes);
    return exitFine;
}

} // namespace sieve::testbed
