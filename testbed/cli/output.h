// What the commands' output has in common.
#pragma once

#include "document/document.h"
#include "document/json_writer.h"
#include "document/text.h"

namespace sieve::testbed {

// All of standard output goes through these, which throw if it cannot be written.

void print(std::string_view text);
void flushOutput();
/// Prints one line. Control characters, which a name may hold, are shown as escapes, so that they
/// can neither start a line of their own nor reach the terminal.
void printLine(std::string_view text);
void printObject(const JsonObject& object);

/// Prints "source: note: …" for each, on standard error.
void printNotes(std::string_view source, std::span<const std::string> notes);

/// What an import could not carry over, which may be the very thing that the user asks about.
void printImportNotes(const Document& document);

/// Says that a crowd left overlapping pairs without a contact, if it did.
void printCrowdNote(std::string_view source, std::size_t postponedPairs);

/// Prints lines of text and a summary, or else `object` with the lines, as JSON, under `key`.
void printFindings(bool json, JsonObject object, std::string_view key,
                   std::span<const std::string> lines, std::string_view summary);

// Where the imported ones among some fixtures came from; nothing if there are none.
void addOrigins(JsonObject& object, const Scene& scene, std::span<const FixtureRef> fixtures);
std::string originsInWords(const Scene& scene, std::span<const FixtureRef> fixtures);

/// The ids of the closed gates.
std::string gatesAsJson(const Explanation& result);

} // namespace sieve::testbed
