// Reads and writes each kind of field as JSON.
#include "document/field_json.h"

#include "document/text.h"

#include <fmt/core.h>

#include <limits>

namespace sieve::testbed {
namespace {

using Kind = Json::Kind;

float readFloat(Json value) {
    const double number = value.number();
    if (std::abs(number) > std::numeric_limits<float>::max())
        value.fail(fmt::format("{:g} is out of range", number));
    return static_cast<float>(number);
}

Vec2 readPair(Json value) {
    if (!value.is(Kind::Array) || value.items().size != 2)
        value.fail("expected two numbers, as in [1, 2]");
    Json item = value.items().first;
    return {readFloat(item), readFloat(++item)};
}

struct Reader {
    Json value;
    const Field& field;
    const Layers& layers;

    void operator()(bool* target) const { *target = value.boolean(); }
    void operator()(int* target) const { *target = readInteger(value, field.range); }
    void operator()(float* target) const { *target = readFloat(value); }
    void operator()(std::uint64_t* target) const { *target = readBits(value, layers); }
    void operator()(std::string* target) const { *target = value.string(); }
    void operator()(Vec2* target) const { *target = readPair(value); }
    void operator()(Limit* target) const { (*this)(NumberPair{&target->lower, &target->upper}); }
    void operator()(NumberPair target) const {
        const Vec2 pair = readPair(value);
        *target.x = pair.x;
        *target.y = pair.y;
    }
    void operator()(TwoPoints target) const {
        if (value.items().size != 2)
            value.fail("expected two points, as in [[0, 0], [1, 0]]");
        Json item = value.items().first;
        *target.a = readPair(item);
        *target.b = readPair(++item);
    }
    void operator()(std::vector<Vec2>* target) const {
        target->clear();
        for (const Json item : value.items())
            target->push_back(readPair(item));
    }
    void operator()(Choice target) const {
        *target.index = static_cast<std::uint8_t>(readWord(value, target.words));
    }
    template <class T> void operator()(std::optional<T>* target) const {
        target->reset();
        if (!value.is(Kind::Null))
            (*this)(&target->emplace());
    }
    void operator()(const Group& target) const {
        target.setPresent(!value.is(Kind::Null));
        if (!value.is(Kind::Null))
            readFields(value, target.fields(), layers);
    }
};

struct Writer {
    const Layers& layers;

    std::string operator()(const bool* value) const { return jsonBoolean(*value); }
    std::string operator()(const int* value) const { return std::to_string(*value); }
    std::string operator()(const float* value) const { return jsonNumber(*value); }
    std::string operator()(const std::uint64_t* value) const { return jsonBits(*value, layers); }
    std::string operator()(const std::string* value) const { return jsonString(*value); }
    std::string operator()(const Vec2* value) const { return jsonPair(*value); }
    std::string operator()(const Limit* value) const {
        return jsonPair({value->lower, value->upper});
    }
    std::string operator()(NumberPair value) const { return jsonPair({*value.x, *value.y}); }
    std::string operator()(TwoPoints value) const {
        return jsonList(std::array{jsonPair(*value.a), jsonPair(*value.b)});
    }
    std::string operator()(const std::vector<Vec2>* points) const {
        std::vector<std::string> items;
        items.reserve(points->size());
        for (const Vec2 point : *points)
            items.push_back(jsonPair(point));
        return jsonList(items);
    }
    std::string operator()(Choice value) const { return jsonString(value.words[*value.index]); }
    template <class T> std::string operator()(const std::optional<T>* value) const {
        return *value ? (*this)(&**value) : "null";
    }
    std::string operator()(const Group& value) const {
        const Fields fields = value.fields();
        if (fields.empty())
            return "null";
        JsonObject object;
        writeFields(object, fields, value.defaults(), layers);
        return object.text();
    }
};

[[noreturn]] void failUnknownKey(Json member, const Fields& fields, Keys otherKeys) {
    std::vector<std::string_view> known;
    for (const OtherKey& other : otherKeys)
        known.push_back(other.key);
    for (const Field& field : fields)
        known.push_back(field.key);
    member.fail("unknown key" + suggestion(member.key(), known));
}

} // namespace

void readFields(Json object, const Fields& fields, const Layers& layers, Keys otherKeys) {
    for (const Json member : object.members()) {
        const auto hasKey = [key = member.key()](const auto& known) { return known.key == key; };
        const auto field = std::find_if(fields.begin(), fields.end(), hasKey);
        if (field == fields.end()) {
            if (std::none_of(otherKeys.begin(), otherKeys.end(), hasKey))
                failUnknownKey(member, fields, otherKeys);
            continue;
        }
        std::visit(Reader{member, *field, layers}, field->value);
        if (const std::string fault = faultIn(*field); !fault.empty())
            member.fail(fault);
    }
    for (const Field& field : fields)
        if (field.required)
            (void)object.require(field.key);
    for (const OtherKey& other : otherKeys)
        if (other.required)
            (void)object.require(other.key);
}

Json requireEarly(Json object, std::string_view key) {
    if (const std::optional<Json> found = object.find(key))
        return *found;
    for (const Json member : object.members())
        if (isSlipFor(member.key(), key))
            member.fail(fmt::format("unknown key; did you mean {}?", quote(key)));
    return object.require(key);
}

std::uint64_t readBits(Json value, const Layers& layers) {
    if (value.is(Kind::String))
        return value.blame([&] { return parseBits(value.string(), layers); });
    if (value.is(Kind::Number))
        return value.blame([&] { return parseBits(value.digits(), {}); });
    if (!value.is(Kind::Array))
        value.failExpecting("a number, text such as \"0x1101\", or a list of layer names");
    std::uint64_t bits = 0;
    for (const Json item : value.items()) {
        if (!item.is(Kind::String))
            item.failExpecting("a layer's name in this list");
        bits |= bitAt(item.blame([&] { return layers.bitOf(item.string()); }));
    }
    return bits;
}

int readInteger(Json value, Range range) {
    const double number = value.number();
    if (number != std::floor(number))
        value.fail(fmt::format("{} is not a whole number", number));
    if (number < range.lowest || number > range.highest)
        value.fail(fmt::format("{} is out of range; it must be from {} to {}", number, range.lowest,
                               range.highest));
    return static_cast<int>(number);
}

std::size_t readWord(Json value, std::span<const std::string_view> words) {
    for (std::size_t i = 0; i < words.size(); ++i)
        if (sameWord(trimmed(value.string()), words[i]))
            return i;
    value.fail(
        fmt::format("unknown value {}; it must be {}", quote(value.string()),
                    listInWords(std::vector<std::string>(words.begin(), words.end()), "or")));
}

std::string jsonValue(const Field& field, const Layers& layers) {
    return std::visit(Writer{layers}, field.value);
}

void writeFields(JsonObject& object, const Fields& fields, const Fields& defaults,
                 const Layers& layers) {
    for (std::size_t i = 0; i < fields.size(); ++i)
        if (fields[i].required || !sameValue(fields[i], defaults[i]))
            object.add(fields[i].key, jsonValue(fields[i], layers));
}

std::string jsonBits(std::uint64_t bits, const Layers& layers) {
    if (bits == 0 || bits == allBits)
        return jsonString(bits == 0 ? "none" : "all");
    if ((bits & ~layers.namedBits()) != 0)
        return jsonString(hexOf(bits));
    std::vector<std::string> names;
    for (const int bit : bitsIn(bits))
        names.push_back(jsonString(layers.nameOf(bit)));
    return jsonList(names);
}

} // namespace sieve::testbed
