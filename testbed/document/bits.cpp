// Reads and writes filter bits.
#include "document/bits.h"

#include "document/error.h"
#include "document/text.h"

#include <sieve/filter.h>

#include <fmt/core.h>

#include <bit>
#include <charconv>

namespace sieve::testbed {
namespace {

constexpr std::string_view numberPrefix = "bit ";

/// Takes the prefix off `digits` and returns the base that it names.
int takeBase(std::string& digits) {
    const char letter = digits.size() > 1 && digits[0] == '0' ? lowerCase(digits[1]) : '\0';
    if (letter != 'x' && letter != 'b')
        return 10;
    digits.erase(0, 2);
    return letter == 'x' ? 16 : 2;
}

std::uint64_t parseNumber(std::string_view text) {
    const bool negative = text.starts_with('-');
    std::string digits(text.substr(negative ? 1 : 0));
    std::erase_if(digits, [](char c) { return c == ' ' || c == '_' || c == '\''; });
    const int base = takeBase(digits);
    if (const std::size_t point = digits.find('.'); base == 10 && point != std::string::npos) {
        if (digits.find_first_not_of('0', point + 1) != std::string::npos)
            throw InputError(fmt::format("{} is not a whole number", quote(text)));
        digits.erase(point);
    }
    std::uint64_t value = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, value, base);
    if (error == std::errc::invalid_argument || end != last)
        throw InputError(
            fmt::format("{} is not a number such as 0x1101, 0b101 or 4353", quote(text)));
    if (error == std::errc::result_out_of_range || (negative && value > bitAt(bitCount - 1)))
        throw InputError(fmt::format("{} needs more than 64 bits", quote(text)));
    return negative ? ~value + 1 : value;
}

std::uint64_t parseTerm(std::string_view term, const Layers& layers) {
    if (term.empty())
        throw InputError("bits are missing: write hex, binary, decimal, all, none or layer names");
    if (sameWord(term, "all"))
        return allBits;
    if (sameWord(term, "none"))
        return 0;
    const bool digitFirst = term[0] == '-' || (term[0] >= '0' && term[0] <= '9');
    // A layer called "2" must not change what the number 2 means; one called "2nd floor" may.
    if (digitFirst) {
        try {
            return parseNumber(term);
        } catch (const InputError&) {
            if (!layers.find(term))
                throw;
        }
    }
    return bitAt(layers.bitOf(term));
}

std::string listOfLayers(std::uint64_t bits, const Layers& layers) {
    std::vector<std::string> labels;
    for (const int bit : bitsIn(bits & layers.namedBits()))
        labels.push_back(layers.labelOf(bit));
    if (const std::uint64_t unnamed = bits & ~layers.namedBits())
        labels.push_back(hexOf(unnamed));
    return fmt::format("{{{}}}", joined(labels, ", "));
}

} // namespace

std::string_view Layers::nameOf(int bit) const {
    for (const Name& entry : names)
        if (entry.bit == bit)
            return entry.name;
    return {};
}

std::string Layers::labelOf(int bit) const {
    if (const std::string_view name = nameOf(bit); !name.empty())
        return std::string(name);
    // Another layer may be called "bit 5", and then this one is "bit 05".
    for (std::string zeros;; zeros += '0')
        if (std::string label = fmt::format("{}{}{}", numberPrefix, zeros, bit);
            find(label).value_or(bit) == bit)
            return label;
}

std::optional<int> Layers::find(std::string_view name) const {
    for (const Name& entry : names)
        if (entry.name == name)
            return entry.bit;
    const auto number = [&](std::string_view label) -> std::optional<int> {
        const std::optional<std::uint32_t> bit = parseIndex(label.substr(numberPrefix.size()));
        return bit && *bit < bitCount ? std::optional<int>(*bit) : std::nullopt;
    };
    if (name.starts_with(numberPrefix) && number(name))
        return number(name);
    name = trimmed(name);
    // Letter case is free only where that leaves one meaning.
    std::optional<int> found;
    for (const Name& entry : names) {
        if (!sameWord(entry.name, name))
            continue;
        if (found && *found != entry.bit)
            return std::nullopt;
        found = entry.bit;
    }
    return !found && sameWord(name.substr(0, numberPrefix.size()), numberPrefix) ? number(name)
                                                                                 : found;
}

int Layers::bitOf(std::string_view name) const {
    if (const std::optional<int> bit = find(name))
        return *bit;
    std::vector<std::string_view> known;
    known.reserve(names.size());
    for (const Name& entry : names)
        known.push_back(entry.name);
    throw InputError(
        fmt::format("unknown layer {}{}", quote(name),
                    known.empty() ? "; the scene names none" : suggestion(name, known)));
}

std::uint64_t Layers::namedBits() const {
    std::uint64_t bits = 0;
    for (const Name& entry : names)
        bits |= bitAt(entry.bit);
    return bits;
}

std::uint64_t parseBits(std::string_view text, const Layers& layers) {
    text = trimmed(text);
    // A layer's own name may hold the signs that join or invert.
    if (text.find_first_of("|,~(") != std::string_view::npos)
        if (const std::optional<int> bit = layers.find(text))
            return bitAt(*bit);
    const bool inverted = text.starts_with('~');
    if (inverted) {
        text = trimmed(text.substr(1));
        if (text.starts_with('(') && text.ends_with(')'))
            text = text.substr(1, text.size() - 2);
        else if (text.find_first_of("|,") != std::string_view::npos)
            throw InputError("put brackets around what ~ inverts, as in ~(a | b)");
    }
    std::uint64_t bits = 0;
    while (true) {
        const std::size_t end = text.find_first_of("|,");
        bits |= parseTerm(trimmed(text.substr(0, end)), layers);
        if (end == std::string_view::npos)
            return inverted ? ~bits : bits;
        text.remove_prefix(end + 1);
    }
}

std::string hexOf(std::uint64_t bits) {
    const int digits = std::max(4, (static_cast<int>(std::bit_width(bits)) + 15) / 16 * 4);
    return fmt::format("0x{:0{}X}", bits, digits);
}

std::string binaryOf(std::uint64_t bits, int count) {
    std::string text;
    for (int bit = count - 1; bit >= 0; --bit) {
        text += (bits & bitAt(bit)) != 0 ? '1' : '0';
        if (bit % 4 == 0 && bit > 0)
            text += ' ';
    }
    return text;
}

std::string describeBits(std::uint64_t bits, const Layers& layers) {
    if (bits == 0)
        return "nothing";
    if (bits == allBits)
        return "everything";
    const auto describe = [&](std::uint64_t some) {
        return (some & layers.namedBits()) != 0 ? listOfLayers(some, layers) : hexOf(some);
    };
    return std::popcount(bits) > bitCount * 3 / 4 ? "everything but " + describe(~bits)
                                                  : describe(bits);
}

std::vector<int> bitsIn(std::uint64_t bits) {
    std::vector<int> numbers;
    for (; bits != 0; bits &= bits - 1)
        numbers.push_back(std::countr_zero(bits));
    return numbers;
}

} // namespace sieve::testbed
