// Reads and writes lists of fields as the members of a JSON object.
#pragma once

#include "document/fields.h"
#include "document/json_writer.h"
#include "document/keys.h"

namespace sieve::testbed {

/// Reads each member into its field and checks its range. A member that is neither a field nor one
/// of `otherKeys`, which the caller reads, is an error, as is a required key that is missing.
void readFields(Json object, const Fields& fields, const Layers& layers, Keys otherKeys = {});

/// The value of a key that is needed before the others can be read. A slip in it is named.
Json requireEarly(Json object, std::string_view key);

std::uint64_t readBits(Json value, const Layers& layers);
int readInteger(Json value, Range range);
/// The index of a word, in any letter case.
std::size_t readWord(Json value, std::span<const std::string_view> words);

std::string jsonValue(const Field& field, const Layers& layers);

/// Adds the fields that are required or differ from `defaults`.
void writeFields(JsonObject& object, const Fields& fields, const Fields& defaults,
                 const Layers& layers);

/// "all", "none", a list of layers if every bit has a name, or else hex.
std::string jsonBits(std::uint64_t bits, const Layers& layers);

} // namespace sieve::testbed
