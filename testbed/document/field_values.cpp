// Compares, copies and checks the values of fields, whatever they belong to.
#include "document/fields.h"

#include <fmt/core.h>

#include <bit>

namespace sieve::testbed {
namespace {

bool same(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}
bool same(Vec2 a, Vec2 b) { return same(a.x, b.x) && same(a.y, b.y); }
bool same(Limit a, Limit b) { return same(a.lower, b.lower) && same(a.upper, b.upper); }
bool same(NumberPair a, NumberPair b) { return same(*a.x, *b.x) && same(*a.y, *b.y); }
bool same(TwoPoints a, TwoPoints b) { return same(*a.a, *b.a) && same(*a.b, *b.b); }
bool same(Choice a, Choice b) { return *a.index == *b.index; }
bool same(const Group& a, const Group& b) { return sameValues(a.fields(), b.fields()); }
bool same(float* a, float* b) { return same(*a, *b); }
bool same(std::vector<Vec2>* a, std::vector<Vec2>* b) {
    return std::equal(a->begin(), a->end(), b->begin(), b->end(),
                      [](Vec2 p, Vec2 q) { return same(p, q); });
}
template <class T> bool same(T* a, T* b) { return *a == *b; }
template <class T> bool same(std::optional<T>* a, std::optional<T>* b) {
    return *a && *b ? same(**a, **b) : a->has_value() == b->has_value();
}

template <class T> void copy(T* from, T* to) { *to = *from; }
void copy(Choice from, Choice to) { *to.index = *from.index; }
void copy(NumberPair from, NumberPair to) {
    *to.x = *from.x;
    *to.y = *from.y;
}
void copy(TwoPoints from, TwoPoints to) {
    *to.a = *from.a;
    *to.b = *from.b;
}
void copy(const Group& from, const Group& to) {
    const Fields source = from.fields();
    to.setPresent(!source.empty());
    const Fields target = to.fields();
    for (std::size_t i = 0; i < source.size(); ++i)
        copyValue(source[i], target[i]);
}

/// Remembers the first fault among the numbers that it is shown.
struct Checker {
    Range range;
    std::string fault{};

    template <std::floating_point Number> void check(Number value) {
        if (fault.empty() && !(value >= static_cast<Number>(range.lowest) &&
                               value <= static_cast<Number>(range.highest)))
            fault = fmt::format("{} is out of range; it must be from {:.7g} to {:.7g}", value,
                                range.lowest, range.highest);
    }
    void check(Vec2 value) {
        check(value.x);
        check(value.y);
    }
    void check(Limit limit) {
        check(Vec2{limit.lower, limit.upper});
        if (fault.empty() && limit.lower > limit.upper)
            fault = "the lower end is above the upper";
    }

    void operator()(int* value) { check(static_cast<double>(*value)); }
    void operator()(float* value) { check(*value); }
    void operator()(NumberPair value) { check(Vec2{*value.x, *value.y}); }
    void operator()(TwoPoints value) {
        check(*value.a);
        check(*value.b);
    }
    void operator()(std::vector<Vec2>* points) {
        for (const Vec2 point : *points)
            check(point);
    }
    template <class T> void operator()(std::optional<T>* value) {
        if (*value)
            check(**value);
    }
    void operator()(Group group) {
        for (const Field& inner : group.fields())
            if (const std::string innerFault = faultIn(inner); !innerFault.empty())
                fault = fmt::format("{}: {}", inner.key, innerFault);
    }
    template <class Unbounded> void operator()(Unbounded) {}
};

} // namespace

Fields Group::fields() const { return open(optional); }

bool sameValue(const Field& a, const Field& b) {
    return std::visit([&]<class T>(const T& value) { return same(value, std::get<T>(b.value)); },
                      a.value);
}

bool sameValues(const Fields& a, const Fields& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), sameValue);
}

void copyValue(const Field& from, const Field& to) {
    std::visit([&]<class T>(const T& value) { copy(value, std::get<T>(to.value)); }, from.value);
}

void copyChanges(const Fields& before, const Fields& after, const Fields& target) {
    for (std::size_t i = 0; i < target.size(); ++i)
        if (!sameValue(before[i], after[i]))
            copyValue(after[i], target[i]);
}

bool sameShape(const Shape& a, const Shape& b) {
    return a.index() == b.index() && sameValues(viewFields(a), viewFields(b));
}

bool sameFixture(const Fixture& a, const Fixture& b) {
    return a.def.filter == b.def.filter && a.name == b.name && sameShape(a.shape, b.shape) &&
           sameValues(viewFields(a), viewFields(b));
}

bool sameParts(const Parts& a, const Parts& b) {
    return std::equal(a.fixtures.begin(), a.fixtures.end(), b.fixtures.begin(), b.fixtures.end(),
                      sameFixture) &&
           sameValues(viewFields(a.def), viewFields(b.def));
}

std::string faultIn(const Field& field) {
    Checker checker{field.range};
    std::visit(checker, field.value);
    return checker.fault;
}

} // namespace sieve::testbed
