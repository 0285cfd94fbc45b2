// Wording for errors: places, quoted text, and the names nearest to a misspelt one.
#include "document/error.h"

#include "document/json.h"
#include "document/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace sieve::testbed {
namespace {

constexpr std::size_t longestQuote = 80;
constexpr std::size_t mostSuggestions = 3;

/// Levenshtein distance, ignoring letter case. `row` is scratch space.
std::size_t editDistance(std::string_view a, std::string_view b, std::vector<std::size_t>& row) {
    row.resize(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replace = diagonal + (lowerCase(letter) == lowerCase(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replace, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

/// Like the edit distance, but "mask" is near "maskBits", and "isSensor" near "sensor".
std::size_t unlikeness(std::string_view a, std::string_view b, std::vector<std::size_t>& row) {
    const std::size_t distance = editDistance(a, b, row);
    const auto [shorter, longer] = std::minmax({a.size(), b.size()});
    const bool contained = shorter >= 3 && distance == longer - shorter;
    return contained ? std::min<std::size_t>(distance, 2) : distance;
}

} // namespace

FileError::FileError(std::string_view file, int line, std::string_view cause)
    : InputError(fmt::format("{}: error: {}", placeOf(file, line), cause)) {}

std::string placeOf(std::string_view file, int line) {
    return line > 0 ? fmt::format("{}:{}", file, line) : std::string(file);
}

std::string quote(std::string_view text) {
    return text.size() <= longestQuote ? jsonString(text)
                                       : jsonString(text.substr(0, longestQuote)) + "...";
}

bool isSlipFor(std::string_view typed, std::string_view meant) {
    std::vector<std::size_t> row;
    return editDistance(typed.substr(0, longestQuote), meant, row) <= 2;
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> known) {
    if (known.empty())
        return {};
    std::vector<std::size_t> row;
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    ranked.reserve(known.size());
    for (std::size_t i = 0; i < known.size(); ++i)
        ranked.emplace_back(
            unlikeness(wrong.substr(0, longestQuote), known[i].substr(0, longestQuote), row), i);
    const std::size_t count = std::min(ranked.size(), mostSuggestions);
    std::partial_sort(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(count),
                      ranked.end());
    std::vector<std::string> nearest;
    for (std::size_t i = 0; i < count && ranked[i].first <= ranked[0].first * 4 / 3; ++i)
        nearest.push_back(quote(known[ranked[i].second]));
    return fmt::format("; did you mean {}?", listInWords(nearest, "or"));
}

} // namespace sieve::testbed
