// Builds a JsonDocument from nlohmann's parser events. Its own tree would lose lines and repeats.
#include "document/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sieve::testbed {
namespace {

/// From here on a double cannot hold every whole number.
constexpr double firstInexact = 9007199254740992.0;
/// Bytes that take well under a second.
constexpr std::size_t quicklyParsed = std::size_t{8} << 20;

/// Walks the text for the parser, and tells the builder how far it has come.
struct ReportingIterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard library's names
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    const char** lastRead;

    char operator*() const { return *at; }
    ReportingIterator& operator++() {
        *lastRead = at++;
        return *this;
    }
    bool operator==(const ReportingIterator& other) const { return at == other.at; }
};

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string withKey(std::string_view key, std::string_view cause) {
    return key.empty() ? std::string(cause) : fmt::format("{}: {}", quote(key), cause);
}

/// The parser's complaint, in plain words where it is a common one.
std::string plainCause(std::string_view message, std::string_view token) {
    if (mentions(message, "number overflow"))
        return "the number is out of range";
    if (mentions(message, "UTF-8"))
        return "the text is not UTF-8; save the file as UTF-8";
    if (mentions(message, "unexpected end of input"))
        return "the file ends too soon; a closing bracket or brace is missing";
    if (token.ends_with("0x") || token.ends_with("0X") || token.ends_with("0b"))
        return "JSON has only decimal numbers; put hex or binary in quotes, as in \"0x1101\"";
    if (mentions(message, "invalid literal"))
        return "not JSON; keys and text need plain double quotes, and true and false lower case";
    if (mentions(message, "unexpected") && !mentions(message, "unexpected ']'") &&
        !mentions(message, "unexpected '}'") &&
        (message.ends_with("expected '}'") || message.ends_with("expected ']'")))
        return "a comma or a closing bracket is missing before this point";
    const std::size_t start = message.find(" - ") + 3;
    return fmt::format("not JSON: {}", message.substr(start, message.find("; last read") - start));
}

/// The last character of the string or comment that starts at `at`; otherwise `at` itself.
std::size_t endOfSpan(std::string_view text, std::size_t at) {
    if (text[at] == '"') {
        while (++at < text.size() && text[at] != '"')
            at += text[at] == '\\' ? 1 : 0;
        return at;
    }
    if (text[at] != '/')
        return at;
    const bool isBlock = text.substr(at).starts_with("/*");
    return std::min(isBlock ? text.find("*/", at + 2) : text.find_first_of("\r\n", at),
                    text.size()) +
           (isBlock ? 1 : 0);
}

/// Visits the place of each character, but of a string or a comment only that of its first. Returns
/// false as soon as `visit` does.
template <class Visit> bool skim(std::string_view text, Visit visit) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] <= ' ')
            continue;
        if (!visit(at))
            return false;
        at = endOfSpan(text, at);
    }
    return true;
}

std::string tooManyValues() { return fmt::format("a file holds at most {} values", maximumValues); }

/// Parsing a vast text takes seconds, so it is first counted: each comma, and each bracket that
/// closes on something, ends a value.
void refuseTooManyValues(std::string_view text, std::string_view source, const ListLimit& limit) {
    if (text.size() < quicklyParsed)
        return;
    const std::string listKey = jsonString(limit.key);
    std::size_t values = 0;
    std::size_t commasInList = 0;
    int depth = 0;
    bool inList = false;
    char previous = 0;
    skim(text, [&](std::size_t at) {
        const char c = text[at];
        const bool closes = c == ']' || c == '}';
        depth += c == '[' || c == '{' ? 1 : closes ? -1 : 0;
        if (c == '"' && depth == 1)
            inList = text.substr(at).starts_with(listKey);
        commasInList += c == ',' && depth == 2 && inList ? 1 : 0;
        values += c == ',' || (closes && previous != '[' && previous != '{') ? 1 : 0;
        if (values >= maximumValues || commasInList >= limit.items)
            throw FileError(
                source, 1 + static_cast<int>(std::count(&text.front(), &text[at], '\n')),
                values >= maximumValues ? tooManyValues() : withKey(limit.key, limit.cause));
        previous = c == '/' ? previous : c;
        return true;
    });
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the parser's names for its events
class JsonBuilder {
public:
    using Kind = JsonDocument::Kind;

    JsonBuilder(JsonDocument& document, std::string_view text)
        : document_(document), text_(text), lineEnd_(text.find('\n')), lastRead_(text.data()) {}

    void parse() {
        nlohmann::json::sax_parse(ReportingIterator{text_.begin(), &lastRead_},
                                  ReportingIterator{text_.end(), &lastRead_}, this,
                                  nlohmann::json::input_format_t::json, true, true);
    }

    bool null() { return add(Kind::Null); }
    bool boolean(bool value) { return add(Kind::Boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return addInteger(value); }
    bool number_unsigned(std::uint64_t value) { return addInteger(value); }
    bool number_float(double value, const std::string& text) {
        return add(Kind::Number, value,
                   std::abs(value) >= firstInexact ? text : std::string_view());
    }
    bool string(const std::string& text) { return add(Kind::String, 0, text); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Kind::Object); }
    bool start_array(std::size_t) { return open(Kind::Array); }
    bool key(const std::string& text) {
        key_ = store(text);
        keyLine_ = line();
        return true;
    }
    bool end_object() {
        refuseRepeatedKeys();
        return close();
    }
    bool end_array() { return close(); }

    bool parse_error(std::size_t, const std::string& token, const std::exception& error) {
        const std::string_view message = error.what();
        const bool afterComma =
            mentions(message, "object key - unexpected '}'") ||
            (mentions(message, "value - unexpected ']'") && inside(Kind::Array));
        if (afterComma)
            fail(line_, key_, "remove the trailing comma after the last item");
        fail(line(), key_, plainCause(message, token));
    }

private:
    struct Open {
        JsonDocument::Node* node;
        std::uint32_t index;
    };

    /// Of what the parser has just read.
    int line() {
        while (lineEnd_ < static_cast<std::size_t>(lastRead_ - text_.data())) {
            ++line_;
            lineEnd_ = text_.find('\n', lineEnd_ + 1);
        }
        return line_;
    }

    [[noreturn]] void fail(int at, JsonDocument::Text key, std::string_view cause) const {
        throw FileError(document_.source_, at, withKey(document_.view(key), cause));
    }

    [[nodiscard]] bool inside(Kind kind) const {
        return !open_.empty() && open_.back().node->kind == kind;
    }

    JsonDocument::Text store(std::string_view text) {
        if (text.empty())
            return {};
        const auto offset = static_cast<std::uint32_t>(document_.strings_.size());
        document_.strings_ += text;
        return {offset, static_cast<std::uint32_t>(text.size())};
    }

    template <class Integer> bool addInteger(Integer value) {
        const auto number = static_cast<double>(value);
        return add(Kind::Number, number,
                   std::abs(number) >= firstInexact ? std::to_string(value) : "");
    }

    bool add(Kind kind, double number = 0, std::string_view text = {}) {
        const int at = line();
        if (count_ >= maximumValues)
            fail(at, key_, tooManyValues());
        if (!open_.empty())
            ++open_.back().node->size;
        document_.nodes_.push_back({.number = number,
                                    .key = key_,
                                    .text = store(text),
                                    .end = ++count_,
                                    .line = inside(Kind::Object) ? keyLine_ : at,
                                    .kind = kind});
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() >= maximumNesting)
            fail(line(), key_, fmt::format("nested more than {} deep", maximumNesting));
        add(kind);
        open_.push_back({&document_.nodes_.back(), count_ - 1});
        return true;
    }

    bool close() {
        JsonDocument::Node& node = *open_.back().node;
        node.end = count_;
        key_ = node.key;
        open_.pop_back();
        line();
        return true;
    }

    void refuseRepeatedKeys() {
        keys_.clear();
        const auto& nodes = document_.nodes_;
        for (std::uint32_t i = open_.back().index + 1; i < count_; i = nodes[i].end)
            keys_.emplace_back(document_.view(nodes[i].key), i);
        // Lengths tell most keys apart, and are quicker to compare.
        std::sort(keys_.begin(), keys_.end(), [](const auto& a, const auto& b) {
            return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a < b;
        });
        for (std::size_t i = 1; i < keys_.size(); ++i)
            if (keys_[i].first == keys_[i - 1].first)
                fail(nodes[keys_[i].second].line, nodes[keys_[i].second].key,
                     fmt::format("repeated key, first given on line {}",
                                 nodes[keys_[i - 1].second].line));
    }

    JsonDocument& document_;
    std::string_view text_;
    std::size_t lineEnd_;
    const char* lastRead_;
    int line_ = 1;
    JsonDocument::Text key_;
    int keyLine_ = 1;
    std::uint32_t count_ = 0; ///< Of the nodes, which a deque is slow to tell.
    std::vector<Open> open_;
    std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};
// NOLINTEND(readability-identifier-naming)

JsonDocument::JsonDocument(std::string_view text, std::string_view source, const ListLimit& limit)
    : source_(source) {
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw FileError(source, 1, "the file is empty");
    // The parser would take a zero byte for the end of the text.
    if (text.find('\0') != std::string_view::npos)
        throw FileError(source, 1, "the file is binary or UTF-16; save it as UTF-8 text");
    refuseTooManyValues(text, source, limit);
    strings_.reserve(text.size());
    JsonBuilder(*this, text).parse();
    nodes_.emplace_back(); // What an iterator points at after the last value.
}

Json JsonDocument::root() const { return {*this, 0}; }

Json::Json(const JsonDocument& document, std::uint32_t index)
    : document_(&document), node_(&document.nodes_[index]), index_(index) {}

bool Json::boolean() const {
    if (!is(Kind::Boolean))
        failExpecting("true or false");
    return node_->number != 0;
}

double Json::number() const {
    if (!is(Kind::Number))
        failExpecting("a number");
    return node_->number;
}

std::string Json::digits() const {
    const double value = number();
    return node_->text.length > 0 ? std::string(document_->view(node_->text))
                                  : fmt::format("{}", value);
}

std::string_view Json::string() const {
    if (!is(Kind::String))
        failExpecting("text in quotes");
    return document_->view(node_->text);
}

Json::Children Json::children() const {
    return {{*document_, index_ + 1}, {*document_, node_->end}, node_->size};
}

Json::Children Json::items() const {
    if (!is(Kind::Array))
        failExpecting("a list in [ ]");
    return children();
}

Json::Children Json::members() const {
    if (!is(Kind::Object))
        failExpecting("an object in { }");
    return children();
}

std::optional<Json> Json::find(std::string_view key) const {
    for (const Json member : members())
        if (member.key() == key)
            return member;
    return std::nullopt;
}

Json Json::require(std::string_view key) const {
    if (const std::optional<Json> member = find(key))
        return *member;
    fail(fmt::format("the key {} is missing", quote(key)));
}

void Json::fail(std::string_view cause) const {
    throw FileError(document_->source_, line(), withKey(key(), cause));
}

void Json::failExpecting(std::string_view what) const {
    constexpr std::array kinds = {"null", "true or false", "a number",
                                  "text", "a list",        "an object"};
    fail(fmt::format("expected {}, not {}", what, kinds[static_cast<std::size_t>(node_->kind)]));
}

bool hasComments(std::string_view text) {
    return !skim(text, [&](std::size_t at) { return text[at] != '/'; });
}

std::string jsonString(std::string_view text) {
    // Setting up the library's writer costs more than most names and keys do.
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::all_of(text.begin(), text.end(), plain)) {
        std::string quoted(text.size() + 2, '"');
        std::copy(text.begin(), text.end(), quoted.begin() + 1);
        return quoted;
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace sieve::testbed
