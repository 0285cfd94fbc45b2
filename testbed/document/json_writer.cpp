// Writes JSON text.
#include "document/json_writer.h"

#include "document/text.h"

#include <fmt/compile.h>

#include <charconv>

namespace sieve::testbed {

std::string jsonNumber(float value) {
    if (!std::isfinite(value))
        return "null";
    // "-0" would be read as the integer 0.
    if (value == 0)
        return std::signbit(value) ? "-0.0" : "0";
    // Readers go through a double, and rounding twice can miss where rounding once would not.
    const std::string shortest = fmt::to_string(value);
    double read = 0;
    std::from_chars(shortest.data(), shortest.data() + shortest.size(), read);
    return static_cast<float>(read) == value ? shortest : fmt::to_string(double{value});
}

std::string jsonPair(Vec2 value) {
    return fmt::format(FMT_COMPILE("[{}, {}]"), jsonNumber(value.x), jsonNumber(value.y));
}

std::string jsonBoolean(bool value) { return value ? "true" : "false"; }

std::string jsonList(std::span<const std::string> items) { return '[' + joined(items, ", ") + ']'; }

std::string jsonLines(std::span<const std::string> items, std::size_t indent) {
    if (items.empty())
        return "[]";
    const std::string newLine = '\n' + std::string(indent, ' ');
    std::size_t size = 1;
    for (const std::string& item : items)
        size += 1 + newLine.size() + item.size();
    std::string text;
    text.reserve(size);
    for (const std::string& item : items)
        text.append(text.empty() ? "[" : ",").append(newLine).append(item);
    text += ']';
    return text;
}

JsonObject& JsonObject::add(std::string_view key, std::string_view value) {
    constexpr std::size_t usualSize = 256;
    if (members_.empty())
        members_.reserve(usualSize);
    else
        members_ += separator_;
    members_ += jsonString(key);
    members_ += ": ";
    members_ += value;
    return *this;
}

} // namespace sieve::testbed
