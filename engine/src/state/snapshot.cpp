// Saves, restores and hashes the state. Saving and restoring share one walk over it, which takes
// each structure apart with a structured binding: a field that is added but not named here is a
// compile error.
#include "core/hash.h"
#include "state/state.h"

#include <cstring>
#include <tuple>

namespace sieve {
namespace {

auto fieldsOf(IndexPool& pool) {
    auto& [free, end] = pool;
    return std::tie(free, end);
}
auto fieldsOf(HandlePool& pool) {
    auto& [indices, generations] = pool;
    return std::tie(indices, generations);
}
auto fieldsOf(IndexSet& set) {
    auto& [words, size] = set;
    return std::tie(words, size);
}
template <class T> auto fieldsOf(SpanPool<T>& pool) {
    auto& [items, free] = pool;
    return std::tie(items, free);
}
auto fieldsOf(LinkPool& pool) {
    auto& [spans] = pool;
    return std::tie(spans);
}
template <class T, std::size_t Size> auto& fieldsOf(std::array<T, Size>& array) { return array; }
auto fieldsOf(Bodies& bodies) {
    auto& [a, b, c, d, e, f, g, h, i, j] = bodies;
    return std::tie(a, b, c, d, e, f, g, h, i, j);
}
auto fieldsOf(Fixtures& fixtures) {
    auto& [a, b] = fixtures;
    return std::tie(a, b);
}
auto fieldsOf(Pieces& pieces) {
    auto& [a, b, c, d, e, f, g, h] = pieces;
    return std::tie(a, b, c, d, e, f, g, h);
}
auto fieldsOf(Pairs& pairs) {
    auto& [a, b, c, d, e, f, g] = pairs;
    return std::tie(a, b, c, d, e, f, g);
}
auto fieldsOf(Contacts& contacts) {
    auto& [a, b] = contacts;
    return std::tie(a, b);
}
auto fieldsOf(Joints& joints) {
    auto& [a, b, c, d, e, f] = joints;
    return std::tie(a, b, c, d, e, f);
}
auto fieldsOf(Coloring& coloring) {
    auto& [a, b, c, d] = coloring;
    return std::tie(a, b, c, d);
}
auto fieldsOf(PendingEvents& events) {
    auto& [a, b, c, d] = events;
    return std::tie(a, b, c, d);
}
auto fieldsOf(State& state) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = state;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
}

/// Calls transfer(address, size) for every run of bytes. If it changes a length, the array follows.
template <class T, class Transfer> void walk(T& value, Transfer& transfer) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        transfer(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
        static_assert(std::is_trivially_copyable_v<typename T::value_type>);
        std::size_t length = value.size();
        walk(length, transfer);
        value.resize(length);
        if (length > 0) {
            transfer(value.data(), length * sizeof value[0]);
        }
    } else {
        std::apply([&](auto&... fields) { (walk(fields, transfer), ...); }, fieldsOf(value));
    }
}

/// Adding zero turns -0 into 0: targets differ in the sign of a zero, and in nothing else.
std::uint64_t wordOf(float high, float low) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(high + 0.0f)} << 32 |
           std::bit_cast<std::uint32_t>(low + 0.0f);
}

} // namespace

std::vector<std::byte> saveState(const State& state) {
    auto& onlyRead = const_cast<State&>(state);
    std::size_t total = 0;
    auto measure = [&](const void*, std::size_t size) { total += size; };
    walk(onlyRead, measure);

    std::vector<std::byte> bytes;
    bytes.reserve(total);
    auto append = [&](const void* from, std::size_t size) {
        const auto* first = static_cast<const std::byte*>(from);
        bytes.insert(bytes.end(), first, first + size);
    };
    walk(onlyRead, append);
    return bytes;
}

void restoreState(State& state, std::span<const std::byte> bytes) {
    auto take = [&](void* to, std::size_t size) {
        std::memcpy(to, bytes.data(), size);
        bytes = bytes.subspan(size);
    };
    walk(state, take);
}

std::uint64_t hashOfMotion(const State& state) {
    const Bodies& bodies = state.bodies;
    std::uint64_t hash = 0;
    bodies.forEach([&](Index body) {
        const Transform& pose = bodies.poses[body];
        const Velocity& velocity = bodies.velocities[body];
        hash = mixIn(hash, wordOf(pose.position.x, pose.position.y));
        hash = mixIn(hash, wordOf(pose.rotation.cosine, pose.rotation.sine));
        hash = mixIn(hash, wordOf(velocity.linear.x, velocity.linear.y));
        hash = mixIn(hash, wordOf(velocity.angular, bodies.awake.contains(body) ? 1 : 0));
    });
    return hash;
}

} // namespace sieve
