// sieve2d check: tests a scene's expectations, or writes them.
#include "analysis/check.h"

#include "analysis/explain.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

std::string asJson(const Document& document, const Failure& failure) {
    const Scene& scene = *document.scene();
    const Expectation& expectation = (*scene.expectations)[failure.expectation];
    const PairExplanation pair = explainPair(scene, (*failure.pair)[0], (*failure.pair)[1]);
    JsonObject object;
    object.addString("file", document.source()).addInteger("line", expectation.line);
    object.addString("a", pair.nameA)
        .addString("b", pair.nameB)
        .addString("expected", nameOf(expectation.verdict));
    object.addString("verdict", nameOf(pair.result.verdict))
        .add("blockedBy", gatesAsJson(pair.result));
    object.addInteger("pairs", failure.pairs).addString("message", failure.message);
    addOrigins(object, scene, *failure.pair);
    return object.text();
}

int pin(const Arguments& arguments) {
    std::vector<std::string> lines;
    for (const std::string& name : arguments.scenes) {
        Document document = Document::open(name);
        if (document.path().empty())
            throw FileError(name, 0,
                            "only a scene file of your own can be pinned; give this to sieve2d "
                            "import with -o scene.json, then pin scene.json");
        document.apply(pinMatrix(*document.scene()));
        const Expectations& expectations = *document.scene()->expectations;
        const auto count = std::count_if(expectations.begin(), expectations.end(),
                                         [](const Expectation& one) { return one.pinned; });
        if (count == 0)
            throw FileError(name, 0, "nothing to pin: no two fixtures in any layers could meet");
        if (const std::string note = document.save(); !note.empty())
            printNotes(name, std::array{note});
        lines.push_back(
            arguments.json
                ? JsonObject().addString("file", name).addInteger("expectations", count).text()
                : fmt::format("{}: pinned with {}", name,
                              counted(static_cast<std::uint64_t>(count), "expectation")));
    }
    printFindings(arguments.json, JsonObject(), "pinned", lines, {});
    return exitFine;
}

} // namespace

int checkCommand(const Arguments& arguments) {
    if (arguments.pin)
        return pin(arguments);
    std::vector<std::string> lines;
    std::size_t checked = 0;
    for (const std::string& name : arguments.scenes) {
        const Document document = Document::open(name);
        const Scene& scene = *document.scene();
        if (scene.expectations->empty())
            throw FileError(
                name, 0,
                "nothing to check: the scene has no \"expect\" entries; check --pin writes some");
        checked += scene.expectations->size();
        for (const Failure& failure : check(scene)) {
            const int line = (*scene.expectations)[failure.expectation].line;
            if (!failure.pair)
                throw FileError(name, line, failure.message);
            lines.push_back(arguments.json ? asJson(document, failure)
                                           : fmt::format("{}: error: {}{}", placeOf(name, line),
                                                         failure.message,
                                                         originsInWords(scene, *failure.pair)));
        }
    }
    printFindings(
        arguments.json, JsonObject().addInteger("checked", checked), "failures", lines,
        fmt::format("{} of {} met.", checked - lines.size(), counted(checked, "expectation")));
    return lines.empty() ? exitFine : exitFound;
}

} // namespace sieve::testbed
