// Explanations, fixes, the matrix and check, against the running engine and against brute force.
#include "analysis/analyst.h"
#include "analysis/explain.h"
#include "document/helpers/helpers.h"
#include "document/helpers/random_scene.h"
#include "playback/simulation.h"

#include <gtest/gtest.h>

namespace sieve::testbed {
namespace {

using support::Random;
using Refs = std::vector<FixtureRef>;

std::vector<Member> everyMember(const Scene& scene) { return membersOf(scene, allFixtures(scene)); }

Explanation verdictOn(const Scene& scene, FixtureRef a, FixtureRef b) {
    return judge(factsOf(scene, a, b), scene.world.def.rule);
}

bool isUpToFilters(const Explanation& result) {
    return !result.blockedBy(Gate::SameBody) && !result.blockedBy(Gate::Disabled) &&
           !result.blockedBy(Gate::BodyTypes) && !result.blockedBy(Gate::Joint);
}

void forEachPair(const Scene& scene, const std::function<void(FixtureRef, FixtureRef)>& visit) {
    const Refs fixtures = expandedFixtures(scene);
    for (std::size_t i = 0; i < fixtures.size(); ++i)
        for (std::size_t j = i + 1; j < fixtures.size(); ++j)
            visit(fixtures[i], fixtures[j]);
}

/// What the engine does when the two are put on top of each other.
Verdict simulated(const Scene& scene, FixtureRef a, FixtureRef b) {
    Simulation simulation(scene);
    simulation.apply(Teleport{a.body, {50, 50}});
    simulation.apply(Teleport{b.body, {50.1f, 50.1f}});
    simulation.step();
    Verdict verdict = Verdict::Pass;
    simulation.forEachEvent([&](const LoggedEvent& event) {
        if (std::minmax(event.a, event.b) == std::minmax(a, b))
            verdict = event.type == EventType::Begin ? Verdict::Collide : Verdict::Sense;
    });
    return verdict;
}

std::uint64_t otherPairsChanged(const Scene& before, const Scene& after, FixtureRef a,
                                FixtureRef b) {
    const auto isPart = [](FixtureRef part, FixtureRef whole) {
        return part == whole || FixtureRef{{part.body.slot}, part.index} == whole;
    };
    std::uint64_t count = 0;
    forEachPair(before, [&](FixtureRef p, FixtureRef q) {
        const Explanation was = verdictOn(before, p, q);
        const Explanation now = verdictOn(after, p, q);
        const bool meant = (isPart(p, a) && isPart(q, b)) || (isPart(p, b) && isPart(q, a));
        count +=
            !meant && (was.verdict != now.verdict || (was.collides() && was.stops != now.stops));
    });
    return count;
}

TEST(Explain, TheVerdictIsWhatTheEngineDoesAndEachFixFlipsItWithTheStatedSideEffects) {
    int fixesTried = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        Random random(seed);
        const Scene scene = randomScene(random, false);
        Refs fixtures = expandedFixtures(scene);
        const FixtureRef a = random.pick(fixtures);
        const FixtureRef b = random.pick(fixtures);
        const Verdict verdict = explainPair(scene, a, b).result.verdict;
        ASSERT_EQ(verdict, simulated(scene, a, b)) << seed;
        const std::vector<Fix> fixes = fixesFor(scene, kindsOf(everyMember(scene)), a, b);
        ASSERT_EQ(fixes.empty(), a.body == b.body) << seed;
        for (const Fix& fix : fixes) {
            Scene after = scene;
            applyEdit(after, fix.edit);
            ASSERT_NE(simulated(after, a, b) == Verdict::Pass, verdict == Verdict::Pass)
                << seed << fix.sentence;
            ASSERT_EQ(fix.otherPairsChanged, otherPairsChanged(scene, after, a, b))
                << seed << fix.sentence;
            ++fixesTried;
        }
    }
    EXPECT_GT(fixesTried, 800);
}

TEST(Explain, SideEffectsAreExactForWholeGridsToo) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const Scene scene = randomScene(random, false);
        Refs wholes = allFixtures(scene);
        const FixtureRef a = random.pick(wholes);
        const FixtureRef b = random.pick(wholes);
        for (const Fix& fix : fixesFor(scene, kindsOf(everyMember(scene)), a, b)) {
            Scene after = scene;
            applyEdit(after, fix.edit);
            ASSERT_EQ(fix.otherPairsChanged, otherPairsChanged(scene, after, a, b))
                << seed << fix.sentence;
        }
    }
}

Scene shootingRange() {
    const std::string bullet = "'categoryBits': ['bullet'], 'maskBits': ['wall']";
    return sceneOf("'layers': {'wall': 0, 'bullet': 1, 'enemy': 2}, 'bodies': [" +
                   ball("bullet", "'type': 'dynamic'", bullet) + "," +
                   ball("spare", "'type': 'dynamic'", bullet) + "," +
                   ball("enemy", "", "'categoryBits': ['enemy']") + "," + ball("wall") + "]");
}

TEST(Explain, SpeaksInLayerNamesAndOffersMasksFirstAndANewGroupLast) {
    const Scene scene = shootingRange();
    const FixtureRef bullet = only(scene, "bullet");
    const FixtureRef enemy = only(scene, "enemy");
    EXPECT_EQ(explainPair(scene, bullet, enemy).sentence,
              "bullet passes through enemy: bullet hits {wall}, and enemy is {enemy}.");
    const std::vector<Fix> fixes = fixesFor(scene, kindsOf(everyMember(scene)), bullet, enemy);
    ASSERT_GE(fixes.size(), 3U);
    EXPECT_EQ(fixes[0].sentence, "Add {enemy} to the mask of bullet.");
    EXPECT_EQ(fixes[1].sentence, "Add {enemy} to the mask of bullet (and 1 like it).");
    EXPECT_EQ(fixes[1].sideEffects.at(0).sentence, "spare and enemy would collide, not pass");
    EXPECT_PRED2(mentions, fixes.back().sentence, "new group");
}

TEST(Explain, AViewpointAgreesWithTheExplanation) {
    Random random(5);
    for (int round = 0; round < 30; ++round) {
        const Scene scene = randomScene(random, false);
        forEachPair(scene, [&](FixtureRef a, FixtureRef b) {
            ASSERT_EQ(Viewpoint(scene, a).against(b.body, factsOf(scene, a, b).b),
                      verdictOn(scene, a, b));
        });
    }
}

std::array<std::uint64_t, 3> countCell(const Scene& scene, int row, int column) {
    const auto isIn = [&](FixtureRef ref, int bit) {
        return (findFixture(scene, ref)->def.filter.categoryBits & bitAt(bit)) != 0;
    };
    std::array<std::uint64_t, 3> counts{};
    forEachPair(scene, [&](FixtureRef a, FixtureRef b) {
        if (((isIn(a, row) && isIn(b, column)) || (isIn(b, row) && isIn(a, column))) &&
            isUpToFilters(verdictOn(scene, a, b)))
            ++counts[static_cast<std::size_t>(verdictOn(scene, a, b).verdict)];
    });
    return counts;
}

TEST(Matrix, CountsWhatBruteForceCounts) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        const Scene scene = randomScene(random, false);
        const Matrix matrix = matrixOf(scene, everyMember(scene));
        for (std::size_t row = 0; row < matrix.layers.size(); ++row) {
            for (std::size_t column = 0; column < matrix.layers.size(); ++column) {
                const MatrixCell& cell = matrix.at(row, column);
                ASSERT_EQ((std::array{cell.passing, cell.colliding, cell.sensing}),
                          countCell(scene, matrix.layers[row].bit, matrix.layers[column].bit))
                    << seed;
            }
        }
    }
}

/// Plain bodies of every sort, some alike, with about a thousand distinct categories.
Scene manyCategories(Random& random) {
    Scene scene;
    scene.world.def.rule = static_cast<Rule>(random.below(3));
    const auto sparse = [&] {
        const std::uint64_t bits = random.bits();
        return bits & random.bits() & 0x8040201008040F01;
    };
    for (std::uint32_t slot = 0; slot < 1200; ++slot) {
        auto body = std::make_shared<Body>();
        body->def.type = random.chance(0.8f) ? BodyType::Dynamic : BodyType::Static;
        body->fixtures.push_back({.def = {.sensor = random.chance(0.1f),
                                          .filter = {sparse() | bitAt(random.below(bitCount)),
                                                     sparse(), random.below(3) - 1}}});
        if (slot > 0 && random.chance(0.1f))
            *body = scene.bodies[random.below(slot)];
        body->name = "n" + std::to_string(slot);
        scene.bodies.put(slot, body);
    }
    return scene;
}

TEST(Matrix, ItAndCheckAreExactWithHundredsOfCategories) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Random random(seed);
        Scene scene = manyCategories(random);
        const Matrix matrix = matrixOf(scene, everyMember(scene));
        ASSERT_FALSE(matrix.sampled);
        ASSERT_EQ(matrix.layers.size(), bitCount);
        for (const auto& [row, column] : {std::pair{0, 63}, {9, 9}}) {
            const MatrixCell& cell = matrix.at(row, column);
            EXPECT_EQ((std::array{cell.passing, cell.colliding, cell.sensing}),
                      countCell(scene, row, column));
        }
        std::uint64_t interacting = 0;
        forEachPair(scene, [&](FixtureRef a, FixtureRef b) {
            interacting += verdictOn(scene, a, b).verdict != Verdict::Pass;
        });
        scene.expectations =
            std::make_shared<Expectations>(1, Expectation{"*", "*", Verdict::Pass});
        EXPECT_EQ(check(scene).at(0).pairs, interacting);
    }
}

TEST(Matrix, AClickEditsBothSides) {
    Scene scene = shootingRange();
    const auto relation = [&](std::size_t row, std::size_t column) {
        return matrixOf(scene, everyMember(scene)).at(row, column).relation;
    };
    EXPECT_EQ(relation(0, 2), Relation::None);
    EXPECT_EQ(relation(1, 2), Relation::OneSided);
    applyEdit(scene, setLayersInteract(scene, 1, 2, false));
    EXPECT_EQ(relation(1, 2), Relation::Pass);
    applyEdit(scene, setLayersInteract(scene, 2, 1, true));
    EXPECT_EQ(relation(1, 2), Relation::Hit);
    applyChange(scene, SetFilter{.selector = "spare", .mask = BitsChange::to(1)});
    EXPECT_EQ(relation(1, 2), Relation::Mixed);
}

TEST(Check, FindsExactlyThePairsThatBruteForceFinds) {
    const std::array selectors = {"*", "layer:red", "layer:green", "n1*", "*/0"};
    int failed = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        Random random(seed);
        Scene scene = randomScene(random, false);
        const Expectation expectation{random.pick(selectors), random.pick(selectors),
                                      static_cast<Verdict>(random.below(3))};
        scene.expectations = std::make_shared<Expectations>(1, expectation);
        const auto picks = [&](const std::string& selector, FixtureRef ref) {
            const Refs picked = select(scene, selector);
            return std::count(picked.begin(), picked.end(), ref) +
                       std::count(picked.begin(), picked.end(),
                                  FixtureRef{{ref.body.slot}, ref.index}) >
                   0;
        };
        std::uint64_t selected = 0;
        std::uint64_t wrong = 0;
        forEachPair(scene, [&](FixtureRef a, FixtureRef b) {
            if (a.body != b.body && ((picks(expectation.a, a) && picks(expectation.b, b)) ||
                                     (picks(expectation.a, b) && picks(expectation.b, a)))) {
                ++selected;
                wrong += verdictOn(scene, a, b).verdict != expectation.verdict;
            }
        });
        const auto pair = findPair(scene, expectation.a, expectation.b, expectation.verdict);
        ASSERT_EQ(pair.has_value(), wrong < selected) << seed;
        ASSERT_TRUE(!pair ||
                    verdictOn(scene, (*pair)[0], (*pair)[1]).verdict == expectation.verdict)
            << seed;
        if (selected == 0)
            continue;
        const std::vector<Failure> failures = check(scene);
        ASSERT_EQ(failures.empty() ? 0 : failures[0].pairs, wrong) << seed;
        for (const Failure& failure : failures) {
            ASSERT_NE(verdictOn(scene, failure.pair.value()[0], failure.pair.value()[1]).verdict,
                      expectation.verdict)
                << seed;
            ++failed;
        }
    }
    EXPECT_GT(failed, 100);
}

TEST(Check, APinHoldsUntilAMaskChangesSomeVerdict) {
    int caught = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        Scene scene = randomScene(random, false);
        applyEdit(scene, pinMatrix(scene));
        scene = parseScene(formatScene(scene), "pinned");
        ASSERT_TRUE(check(scene).empty()) << seed << check(scene)[0].message;
        Scene after = scene;
        Refs fixtures = expandedFixtures(scene);
        applyChange(after, SetFilter{.fixtures = {random.pick(fixtures)},
                                     .mask = BitsChange::to(randomFilter(random).maskBits)});
        bool changed = false;
        forEachPair(scene, [&](FixtureRef a, FixtureRef b) {
            const PairFacts facts = factsOf(scene, a, b);
            changed |= facts.a.filter.categoryBits != 0 && facts.b.filter.categoryBits != 0 &&
                       verdictOn(scene, a, b).verdict != verdictOn(after, a, b).verdict;
        });
        ASSERT_EQ(!check(after).empty(), changed) << seed;
        caught += changed;
    }
    EXPECT_GT(caught, 50);
}

TEST(Kinds, TheOddOneOutStandsAloneAtTheEnd) {
    const Scene scene = sceneOf("'bodies': [" +
                                ball("coin", "'grid': {'columns': 100, 'rows': 100}, 'overrides': "
                                             "[{'copy': 0, 'fixtures': [{'maskBits': 2}]}]") +
                                "]");
    const std::vector<FilterGroup> groups = filterGroupsOf(kindsOf(everyMember(scene)));
    ASSERT_EQ(groups.size(), 2U);
    EXPECT_EQ(groups[0].count, 9999U);
    EXPECT_EQ(groups[1].fixtures, Refs{only(scene, "coin#0")});
}

TEST(Analyst, EndsUpOnTheNewestSceneAndPair) {
    Analyst analyst;
    ScenePtr scene;
    for (int i = 0; i < 20; ++i) {
        scene = std::make_shared<Scene>(shootingRange());
        analyst.study(scene, FixturePair{only(*scene, "bullet"),
                                         only(*scene, i % 2 == 0 ? "wall" : "enemy")});
    }
    analyst.finish();
    EXPECT_EQ(analyst.report()->scene, scene);
    EXPECT_EQ(analyst.pairReport()->fixes.at(0).sentence, "Add {enemy} to the mask of bullet.");
    analyst.study(scene, FixturePair{only(*scene, "bullet"), {{99}, 0}});
    analyst.finish();
    EXPECT_EQ(analyst.pairReport(), nullptr);
}

} // namespace
} // namespace sieve::testbed
