// JSON as people type it, with comments, and with the line of every value kept for messages.
#pragma once

#include "document/error.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace sieve::testbed {

inline constexpr std::size_t maximumNesting = 32;
inline constexpr std::size_t maximumValues = 16'000'000;

class Json;

/// A limit on the length of one list of the top object, for refusing a vast file before parsing it.
struct ListLimit {
    std::string_view key{};
    std::size_t items = maximumValues;
    std::string cause{};
};

/// A parsed text. Throws FileError for bad syntax or a repeated key.
class JsonDocument {
public:
    enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

    JsonDocument(std::string_view text, std::string_view source, const ListLimit& limit = {});
    [[nodiscard]] Json root() const;

private:
    friend class Json;
    friend class JsonBuilder;

    struct Text {
        std::uint32_t offset = 0;
        std::uint32_t length = 0;
    };
    /// Nodes lie in the order of the file, so a value's children follow it.
    struct Node {
        double number = 0;
        Text key;              ///< An array's items have the array's key.
        Text text;             ///< A string, or the digits of a number that a double would round.
        std::uint32_t end = 0; ///< The first node that is not inside this one.
        std::uint32_t size = 0;
        int line = 0;
        Kind kind = Kind::Null;
    };

    [[nodiscard]] std::string_view view(Text text) const {
        return std::string_view(strings_).substr(text.offset, text.length);
    }

    std::string source_;
    std::deque<Node> nodes_;
    std::string strings_;
};

/// One value of a document, and an iterator over it and its siblings. Asking for the wrong kind
/// throws a FileError that names the line and the key.
class Json {
public:
    using Kind = JsonDocument::Kind;

    struct Children;

    [[nodiscard]] bool is(Kind kind) const { return node_->kind == kind; }
    [[nodiscard]] int line() const { return node_->line; }
    [[nodiscard]] std::string_view key() const { return document_->view(node_->key); }

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    /// A number in decimal, with every digit of a large one.
    [[nodiscard]] std::string digits() const;
    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] Children items() const;
    [[nodiscard]] Children members() const;
    [[nodiscard]] std::optional<Json> find(std::string_view key) const;
    [[nodiscard]] Json require(std::string_view key) const;

    [[noreturn]] void fail(std::string_view cause) const;
    /// Fails with "expected `what`, not a string", or whatever this is.
    [[noreturn]] void failExpecting(std::string_view what) const;
    /// Returns work(), giving this value's place to an InputError that has none.
    template <class Work> auto blame(Work work) const {
        try {
            return work();
        } catch (const FileError&) {
            throw;
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

    Json operator*() const { return *this; }
    Json& operator++() { return *this = Json(*document_, node_->end); }
    bool operator==(const Json& other) const { return node_ == other.node_; }

private:
    friend class JsonDocument;
    Json(const JsonDocument& document, std::uint32_t index);
    [[nodiscard]] Children children() const;

    const JsonDocument* document_;
    const JsonDocument::Node* node_;
    std::uint32_t index_;
};

struct Json::Children {
    Json first;
    Json last;
    std::size_t size;

    [[nodiscard]] Json begin() const { return first; }
    [[nodiscard]] Json end() const { return last; }
};

/// True if the text has a comment outside its strings.
bool hasComments(std::string_view text);

/// In quotes and escaped.
std::string jsonString(std::string_view text);

} // namespace sieve::testbed
