// Counts pairs of fixtures by verdict.
#include "analysis/pair_counter.h"

#include "document/overloaded.h"

namespace sieve::testbed {
namespace {

using Members = std::span<const Member>;

/// Up to this many pairs between two bodies are quicker judged one by one.
constexpr std::size_t fewPairs = 64;

Members ofBody(Members members, BodyRef body) {
    const auto first =
        std::partition_point(members.begin(), members.end(),
                             [&](const Member& member) { return member.ref.body < body; });
    return {first, std::find_if(first, members.end(),
                                [&](const Member& member) { return member.ref.body != body; })};
}

Members takeBody(Members& members) {
    return takeRun(members, [](const Member& member) { return member.ref.body; });
}

/// Hashes and compares the members of a body by their sides.
struct BodyLikeness {
    std::size_t operator()(Members body) const {
        std::size_t hash = 0;
        for (const Member& member : body)
            hash = 31 * hash + SideHash()(member.side);
        return hash;
    }
    bool operator()(Members a, Members b) const {
        return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                          [](const Member& p, const Member& q) { return p.side == q.side; });
    }
};

} // namespace

std::optional<Verdict> Tally::commonVerdict() const {
    const auto most = std::max_element(byVerdict.begin(), byVerdict.end());
    if (*most == 0 || *most < decided())
        return std::nullopt;
    return static_cast<Verdict>(most - byVerdict.begin());
}

PairCounter::Crowd PairCounter::gather(Members members) const {
    Crowd crowd{{members.begin(), members.end()}, sort(members, false), {}};
    while (!members.empty() && !links_.empty())
        for (const Link& link : linksFrom(takeBody(members)[0].ref.body))
            crowd.links.push_back(link);
    return crowd;
}

std::vector<Member> PairCounter::mergeAlike(Members members) const {
    std::vector<Member> merged;
    std::unordered_map<Members, std::size_t, BodyLikeness, BodyLikeness> places;
    while (!members.empty()) {
        const Members own = takeBody(members);
        const BodyRef body = own[0].ref.body;
        const std::size_t place = scene_.bodies[body.slot].emitter || !linksFrom(body).empty()
                                      ? merged.size()
                                      : places.try_emplace(own, merged.size()).first->second;
        if (place == merged.size())
            merged.insert(merged.end(), own.begin(), own.end());
        else
            for (std::size_t i = 0; i < own.size(); ++i)
                merged[place + i].count += own[i].count;
    }
    return merged;
}

Tally PairCounter::count(const Crowd& a, const Crowd& b) const {
    if (a.members.size() > b.members.size())
        return count(b, a);
    Tally tally;
    countSorted(a.sorted, b.sorted, false, 1, tally);

    Members others = b.members;
    for (Members rest = a.members; !rest.empty();) {
        const Members own = takeBody(rest);
        const BodyRef body = own[0].ref.body;
        const Members other = &a == &b ? own : ofBody(others, body);
        others = {other.end(), others.end()};
        // An emitter's template is one member, whose pairs with itself are between two bodies.
        if (!other.empty() && !(scene_.bodies[body.slot].emitter && standsForMany(scene_, body)))
            countBodies(own, other, false, -std::int64_t{own[0].count}, tally);
    }

    for (const auto& [from, to] : a.links) {
        const Members other = ofBody(b.members, to);
        if (other.empty())
            continue;
        const Members own = ofBody(a.members, from);
        countBodies(own, other, false, -1, tally);
        countBodies(own, other, true, 1, tally);
    }
    return tally;
}

Tally PairCounter::once(Tally tally, const Crowd& a, const Crowd& b) const {
    Tally twice = tally;
    if (&a != &b) {
        std::vector<Member> inBoth;
        std::set_intersection(a.members.begin(), a.members.end(), b.members.begin(),
                              b.members.end(), std::back_inserter(inBoth),
                              [](const Member& x, const Member& y) { return x.ref < y.ref; });
        const Crowd shared = gather(inBoth);
        twice = count(shared, shared);
    }
    // An emitter's pair with itself has only one order, and the rounding keeps it.
    for (std::size_t i = 0; i < tally.byVerdict.size(); ++i)
        tally.byVerdict[i] -= twice.byVerdict[i] / 2;
    tally.oneSided -= twice.oneSided / 2;
    tally.hopeless -= twice.hopeless / 2;
    return tally;
}

std::span<const Link> PairCounter::linksFrom(BodyRef body) const {
    const auto first = std::lower_bound(links_.begin(), links_.end(), Link{body, {0, 0}});
    return {first, std::find_if(first, links_.end(),
                                [&](const Link& link) { return link.first != body; })};
}

PairCounter::Sorted PairCounter::sort(Members members, bool oneEach) {
    std::unordered_map<PairSide, std::int64_t, SideHash> counts;
    for (const Member& member : members)
        counts[member.side] += oneEach ? 1 : member.count;

    // Under group 0 stands everything, and under any other its own fixtures.
    std::map<PairSide, std::vector<FilterSet::Entry>> lists;
    for (const auto& [side, count] : counts) {
        const FilterSet::Entry entry{side.filter.categoryBits, side.filter.maskBits, count};
        PairSide key = side;
        key.filter = {};
        lists[key].push_back(entry);
        key.filter.groupIndex = side.filter.groupIndex;
        if (key.filter.groupIndex != 0)
            lists[key].push_back(entry);
    }
    Sorted sorted;
    for (auto& [side, entries] : lists) {
        const std::int32_t group = side.filter.groupIndex;
        (group == 0 ? sorted.all : sorted.byGroup[group])
            .push_back({side, FilterSet(std::move(entries))});
    }
    return sorted;
}

/// With a group, it takes the pairs back as they were counted without it, and counts them anew.
void PairCounter::countSorts(const Sorts& a, const Sorts& b, std::int32_t group, bool jointed,
                             std::int64_t times, Tally& tally) const {
    for (const Sort& p : a) {
        for (const Sort& q : b) {
            const auto addCase = [&](bool aOpen, bool bOpen, std::int32_t in, std::int64_t pairs) {
                PairFacts facts{.a = p.side, .b = q.side, .jointed = jointed};
                facts.a.filter = {1, aOpen ? allBits : 0, in};
                facts.b.filter = {1, bOpen ? allBits : 0, in};
                add(facts, pairs, tally);
            };
            const MaskCounts open = p.filters.against(q.filters);
            const std::int64_t sign = group == 0 ? times : -times;
            addCase(true, true, 0, sign * open.both);
            addCase(true, false, 0, sign * (open.aHitsB - open.both));
            addCase(false, true, 0, sign * (open.bHitsA - open.both));
            addCase(false, false, 0, sign * (open.all - open.aHitsB - open.bHitsA + open.both));
            if (group != 0)
                addCase(true, true, group, times * open.all);
        }
    }
}

void PairCounter::countSorted(const Sorted& a, const Sorted& b, bool jointed, std::int64_t times,
                              Tally& tally) const {
    countSorts(a.all, b.all, 0, jointed, times, tally);
    for (const auto& [group, sorts] : a.byGroup)
        if (const auto other = b.byGroup.find(group); other != b.byGroup.end())
            countSorts(sorts, other->second, group, jointed, times, tally);
}

void PairCounter::countBodies(Members a, Members b, bool jointed, std::int64_t times,
                              Tally& tally) const {
    if (a.size() * b.size() > fewPairs) {
        countSorted(sort(a, true), sort(b, true), jointed, times, tally);
        return;
    }
    for (const Member& p : a)
        for (const Member& q : b)
            add({.a = p.side, .b = q.side, .jointed = jointed}, times, tally);
}

void PairCounter::add(const PairFacts& facts, std::int64_t pairs, Tally& tally) const {
    if (pairs == 0)
        return;
    const Explanation result = judge(facts, scene_.world.def.rule);
    if (result.blockedBy(Gate::Disabled) || result.blockedBy(Gate::BodyTypes) ||
        result.blockedBy(Gate::Joint)) {
        tally.hopeless += pairs;
        return;
    }
    const Filter& a = facts.a.filter;
    const Filter& b = facts.b.filter;
    const bool masksDecide = a.groupIndex == 0 || a.groupIndex != b.groupIndex;
    const bool masksDiffer =
        ((a.maskBits & b.categoryBits) != 0) != ((b.maskBits & a.categoryBits) != 0);
    tally.byVerdict[static_cast<std::size_t>(result.verdict)] += pairs;
    tally.oneSided += masksDecide && masksDiffer ? pairs : 0;
}

} // namespace sieve::testbed
