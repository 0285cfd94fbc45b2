// The one error that bad input raises, and help with wording it.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sieve::testbed {

/// A file, an argument or an edit that cannot be used. what() is one message for the user.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An InputError with a place: "file:line: error: cause". A line of 0 is left out.
class FileError : public InputError {
public:
    FileError(std::string_view file, int line, std::string_view cause);
};

/// "file:line", or "file" if the line is 0.
std::string placeOf(std::string_view file, int line);

/// Text in double quotes, escaped as in JSON and cut short if long, for use in a message.
std::string quote(std::string_view text);

/// True if `typed` is `meant` but for letter case and a letter or two.
bool isSlipFor(std::string_view typed, std::string_view meant);

/// `; did you mean "a" or "b"?`, with the names most like `wrong`. Empty if `known` is.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> known);

} // namespace sieve::testbed
