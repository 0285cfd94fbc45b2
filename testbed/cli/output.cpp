// What the commands' output has in common.
#include "cli/output.h"

#include <fmt/core.h>

#include <system_error>

namespace sieve::testbed {
namespace {

using namespace std::string_view_literals;

void requireWritten(bool written) {
    if (!written)
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

} // namespace

void print(std::string_view text) {
    requireWritten(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flushOutput() { requireWritten(std::fflush(stdout) == 0); }

void printLine(std::string_view text) { print(printable(text) + '\n'); }

void printObject(const JsonObject& object) {
    for (const std::string_view part : {"{"sv, std::string_view(object.members()), "}\n"sv})
        print(part);
}

void printNotes(std::string_view source, std::span<const std::string> notes) {
    flushOutput(); // If that fails, its line is the only one.
    for (const std::string& note : notes)
        fmt::print(stderr, "{}: note: {}\n", printable(source), printable(note));
}

void printImportNotes(const Document& document) {
    if (!document.importedFiles().empty())
        printNotes(document.source(), document.scene()->header.importNotes);
}

void printCrowdNote(std::string_view source, std::size_t postponedPairs) {
    if (postponedPairs > 0)
        printNotes(source, std::array{fmt::format(
                               "so many bodies overlap that up to {} pairs had no contact or event "
                               "until there was room; spread them out for an exact result",
                               postponedPairs)});
}

void printFindings(bool json, JsonObject object, std::string_view key,
                   std::span<const std::string> lines, std::string_view summary) {
    if (json) {
        printObject(object.add(key, jsonLines(lines, 2)));
        return;
    }
    for (const std::string& line : lines)
        printLine(line);
    if (!summary.empty())
        printLine(summary);
}

void addOrigins(JsonObject& object, const Scene& scene, std::span<const FixtureRef> fixtures) {
    std::vector<std::string> origins;
    for (const FixtureRef fixture : fixtures)
        if (const std::optional<Origin>& origin = scene.bodies[fixture.body.slot].origin)
            origins.push_back(JsonObject()
                                  .addString("body", nameOf(scene, fixture.body))
                                  .addString("file", origin->file)
                                  .addInteger("line", origin->line)
                                  .addString("node", origin->node)
                                  .text());
    if (!origins.empty())
        object.add("origins", jsonList(origins));
}

std::string originsInWords(const Scene& scene, std::span<const FixtureRef> fixtures) {
    std::vector<std::string> places;
    for (const FixtureRef fixture : fixtures)
        if (const std::optional<Origin>& origin = scene.bodies[fixture.body.slot].origin)
            places.push_back(
                (origin->node.empty() ? "" : fmt::format("node {} in ", origin->node)) +
                placeOf(origin->file, origin->line));
    return places.empty() ? "" : fmt::format(" ({})", joined(places, "; "));
}

std::string gatesAsJson(const Explanation& result) {
    std::vector<std::string> ids;
    for (const Gate gate : allGates)
        if (result.blockedBy(gate))
            ids.push_back(jsonString(nameOf(gate)));
    return jsonList(ids);
}

} // namespace sieve::testbed
