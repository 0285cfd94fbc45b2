// What libFuzzer calls. The environment variable SIEVE_FUZZ_TARGET names the target.
#include "fuzz/targets.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using Views = std::vector<std::string_view>;

constexpr std::array edgeNumbers = {
    "0",     "-0.0",   "1",       "-1",       "2",          "3",          "63",
    "64",    "0.5",    "0.005",   "0.001",    "1e-7",       "1e-30",      "1e-44",
    "1000",  "999999", "1000000", "-1000000", "1e12",       "1e15",       "3e38",
    "1e300", "65535",  "null",    "true",     "2147483647", "4294967295", "18446744073709551615"};

Views numbersIn(std::string_view text) {
    Views numbers;
    for (std::size_t at = text.find_first_of("-0123456789"); at < text.size();) {
        numbers.push_back(text.substr(at, text.find_first_not_of("-.e0123456789", at) - at));
        at = text.find_first_of("-0123456789", at + numbers.back().size());
    }
    return numbers;
}

/// The stretches from one of `marks` up to the next, every `stride`th one.
Views stretchesIn(std::string_view text, std::string_view marks, std::size_t stride) {
    Views stretches;
    std::size_t count = 0;
    for (std::size_t at = text.find_first_of(marks); at < text.size(); ++count) {
        const std::size_t end = text.find_first_of(marks, at + 1);
        if (count % stride == 0)
            stretches.push_back(text.substr(at, end - at));
        at = end;
    }
    return stretches;
}

/// Most changes of bytes only break the syntax. These keep it: they put a number at an edge, or
/// swap, repeat or drop a string, a member or a line.
void changeToken(std::string& text, std::minstd_rand& random) {
    const auto pick = [&](const auto& items) { return items[random() % items.size()]; };
    const auto kind = random() % 6;
    const Views tokens = kind < 3    ? numbersIn(text)
                         : kind == 3 ? stretchesIn(text, "\"", 2)
                                     : stretchesIn(text, kind == 4 ? ",}" : "\n", 1);
    if (tokens.empty())
        return;
    const std::string_view old = pick(tokens);
    std::string fresh(kind < 2 ? pick(edgeNumbers) : pick(tokens));
    if (kind > 3)
        fresh = random() % 2 == 0 ? "" : fresh + std::string(old);
    text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
}

const sieve::testbed::FuzzTarget& chosenTarget() {
    const char* name = std::getenv("SIEVE_FUZZ_TARGET");
    for (const auto& target : sieve::testbed::fuzzTargets())
        if (name && target.name == name)
            return target;
    throw std::invalid_argument("SIEVE_FUZZ_TARGET names no target");
}

} // namespace

/// libFuzzer counts only the wall clock. This makes a limit on CPU time end a run in good order.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
    std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto& target = chosenTarget();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    if (random() % 4 == 0)
        return LLVMFuzzerMutate(data, size, most);
    std::string text(data, data + size);
    changeToken(text, random);
    return text.copy(reinterpret_cast<char*>(data), most);
}
// NOLINTEND(readability-identifier-naming)
