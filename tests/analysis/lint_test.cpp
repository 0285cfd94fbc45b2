// The mistakes that people really make, and the sound set-ups on which lint must stay quiet.
#include "analysis/lint.h"

#include "analysis/explain.h"
#include "document/helpers/helpers.h"
#include "support/random.h"

#include <gtest/gtest.h>

#include <set>

namespace sieve::testbed {
namespace {

using Codes = std::vector<std::string>;

constexpr const char* dynamic = "'type': 'dynamic'";
constexpr const char* kinematic = "'type': 'kinematic'";

std::string bits(std::uint64_t category, std::uint64_t mask, const std::string& more = "") {
    return "'categoryBits': " + std::to_string(category) + ", 'maskBits': " + std::to_string(mask) +
           (more.empty() ? "" : ", " + more);
}

/// Two bodies, a and b.
Scene pairOf(const std::string& bodyA, const std::string& a, const std::string& bodyB,
             const std::string& b, const std::string& more = "") {
    return sceneOf(more + "'bodies': [" + ball("a", bodyA, a) + "," + ball("b", bodyB, b) + "]");
}

std::vector<Problem> problemsIn(const Scene& scene) {
    return lint(scene, kindsOf(membersOf(scene, allFixtures(scene))));
}

Codes codesIn(const Scene& scene) {
    Codes codes;
    for (const Problem& problem : problemsIn(scene))
        codes.push_back(std::string(nameOf(problem.severity)) + ' ' +
                        std::string(nameOf(problem.code)));
    return codes;
}

/// The scene has this one finding, which its fix cures and which can be silenced; and the
/// explanation of a and b gives the verdict and the cause.
void expectMistake(const Scene& scene, const std::string& finding, Verdict verdict,
                   const std::string& cause) {
    const PairExplanation pair = explainPair(scene, only(scene, "a"), only(scene, "b"));
    EXPECT_EQ(pair.result.verdict, verdict);
    EXPECT_PRED2(mentions, pair.sentence, cause);
    ASSERT_EQ(codesIn(scene), finding.empty() ? Codes{} : Codes{finding});
    for (const Problem& problem : problemsIn(scene)) {
        Scene silenced = scene;
        applyEdit(silenced, silence(scene, problem));
        EXPECT_EQ(codesIn(parseScene(formatScene(silenced), "silenced")), Codes{});
        Scene fixed = scene;
        applyEdit(fixed, problem.fix);
        EXPECT_EQ(codesIn(fixed).empty(), !problem.fix.changes.empty());
    }
}

TEST(Mistake, CategoriesCountedOneTwoThree) {
    expectMistake(pairOf(dynamic, bits(5, 7), dynamic, bits(6, 7)), "warning counted-categories",
                  Verdict::Collide, "a hits 0x0006");
}

TEST(Mistake, DecimalWrittenForHex) {
    expectMistake(pairOf(dynamic, bits(10, allBits), dynamic, bits(1, 2)), "warning decimal-as-hex",
                  Verdict::Collide, "b hits 0x0002, which a is");
    expectMistake(pairOf(dynamic, bits(0x10, allBits), dynamic, bits(1, 10)),
                  "warning decimal-as-hex", Verdict::Pass, "b hits 0x000A");
}

TEST(Mistake, HexWrittenAsIfBinary) {
    expectMistake(pairOf(dynamic, bits(0x11, allBits), dynamic, bits(2, 2)), "note hex-as-binary",
                  Verdict::Pass, "a is 0x0011");
}

TEST(Mistake, TheMaskLeavesOutTheDefaultFloor) {
    expectMistake(pairOf(dynamic, bits(4, 2), "", ""), "warning missing-floor", Verdict::Pass,
                  "a hits 0x0002, and b is 0x0001");
}

TEST(Mistake, AWallThatItHitsDoesNotExcuseAMissingFloor) {
    const auto withLayer2At = [](const std::string& place) {
        return sceneOf("'bodies': [" + ball("a", dynamic, bits(4, 2)) + "," +
                       ball("floor", "'position': [0, -3]") + "," +
                       ball("other", "'position': " + place, bits(2, allBits)) + "]");
    };
    EXPECT_EQ(codesIn(withLayer2At("[5, 0]")), Codes{"warning missing-floor"});
    EXPECT_EQ(codesIn(withLayer2At("[0, -6]")), Codes{});
}

TEST(Mistake, OnlyOneSideAsksForTheOther) {
    expectMistake(pairOf(dynamic, bits(2, 4), dynamic, bits(4, 1)), "warning one-sided-mask",
                  Verdict::Pass, "b hits 0x0001, and a is 0x0002");
}

TEST(Mistake, AZeroFilledFilter) {
    expectMistake(pairOf(dynamic, bits(0, 0), "", ""), "warning zero-filter", Verdict::Pass,
                  "a has no category");
}

TEST(Mistake, APositiveGroupOverridesMasksThatSayNo) {
    expectMistake(
        pairOf(dynamic, bits(2, 2, "'groupIndex': 1"), dynamic, bits(4, 4, "'groupIndex': 1")),
        "note group-overrides-masks", Verdict::Collide, "group 1");
}

TEST(Mistake, ANegativeGroupOnOneBodyAlone) {
    expectMistake(pairOf(dynamic, "'groupIndex': -1", dynamic, ""), "warning lone-group",
                  Verdict::Collide, "only a is in group -1");
}

TEST(Mistake, MasksNameEachOtherButNeitherIsDynamic) {
    expectMistake(pairOf(kinematic, bits(2, 4), "", bits(4, 2)), "warning neither-dynamic",
                  Verdict::Pass, "neither is dynamic");
    expectMistake(pairOf("", bits(2, 4), "", bits(4, 2)), "warning neither-dynamic", Verdict::Pass,
                  "a is static");
}

TEST(Mistake, AJointTurnsThePairOff) {
    expectMistake(
        pairOf(dynamic, bits(1, 1), dynamic, bits(1, 1),
               "'joints': [{'type': 'revolute', 'name': 'pin', 'bodyA': 'a', 'bodyB': 'b'}],"),
        "", Verdict::Pass, "the joint pin links them without collideConnected");
}

TEST(Mistake, AStrayHighBit) {
    expectMistake(pairOf(dynamic, bits(1, 0x80000002), dynamic, bits(2, allBits)), "note stray-bit",
                  Verdict::Collide, "a hits 0x0002");
}

TEST(Mistake, ASixteenBitAll) {
    expectMistake(pairOf(dynamic, bits(1, 0xFFFF), dynamic, bits(1 << 20, allBits)),
                  "warning short-all", Verdict::Pass, "a hits 0xFFFF, and b is 0x00100000");
}

TEST(Mistake, ASensorThatCanSenseNothing) {
    expectMistake(pairOf("", bits(2, 8, "'sensor': true"), dynamic, ""), "warning blind-sensor",
                  Verdict::Pass, "a does not sense b");
}

TEST(Mistake, OneFixtureDiffersFromHundredsLikeIt) {
    std::string bodies = ball("b", dynamic) + "," + ball("a", "", bits(2, 4));
    for (int i = 0; i < 499; ++i)
        bodies += "," + ball("coin" + std::to_string(i), "", bits(2, 1));
    const Scene scene = sceneOf("'bodies': [" + bodies + "]");
    expectMistake(scene, "warning odd-one-out", Verdict::Pass, "a hits 0x0004");
    EXPECT_EQ(problemsIn(scene).at(0).fixtures, std::vector{only(scene, "a")});
}

TEST(Mistake, OneCopyInAGridDiffers) {
    const Scene scene = sceneOf("'bodies': [" +
                                ball("coin", "'grid': {'columns': 500}, 'overrides': [{'copy': 77, "
                                             "'fixtures': [{'categoryBits': 2}]}]") +
                                "]");
    ASSERT_EQ(codesIn(scene), Codes{"warning odd-one-out"});
    EXPECT_EQ(problemsIn(scene)[0].fixtures, std::vector{only(scene, "coin#77")});
}

TEST(Mistake, ASensorThatIsNotAnsweredIsOneFinding) {
    expectMistake(pairOf("", bits(2, 4, "'sensor': true"), dynamic, bits(4, 1)),
                  "warning one-sided-mask", Verdict::Pass, "a does not sense b");
}

/// Sound bodies that all have different masks, each a short list of layers, and then `last`.
Scene crowdBefore(const std::string& last, const std::string& more = "") {
    constexpr int firstSpareBit = 8;
    std::string layers;
    for (int bit = 0; bit < bitCount; ++bit)
        layers += (bit == 0 ? "'l" : ", 'l") + std::to_string(bit) + "': " + std::to_string(bit);
    std::string bodies;
    for (std::uint64_t i = 0; i < 3000; ++i)
        bodies += ball("n" + std::to_string(i), i % 2 == 0 ? dynamic : "",
                       bits(2, 2 | i << firstSpareBit, more)) +
                  ",";
    return sceneOf("'layers': {" + layers + "}, 'bodies': [" + bodies + last + "]");
}

TEST(Lint, FindsAMistakeAfterThousandsOfDistinctFilters) {
    EXPECT_EQ(codesIn(crowdBefore(ball("a", dynamic, bits(4, 8)) + "," +
                                  ball("b", dynamic, bits(8, 16)))),
              Codes{"warning one-sided-mask"});
    EXPECT_EQ(
        codesIn(crowdBefore(ball("a", kinematic, bits(4, 8)) + "," + ball("b", "", bits(8, 4)))),
        Codes{"warning neither-dynamic"});
    EXPECT_EQ(codesIn(crowdBefore(ball("a", "'type': 'dynamic', 'position': [9, 0]", bits(4, 4)) +
                                      "," + ball("b", "'position': [9, -3]", bits(1, 4)) + "," +
                                      ball("c", "", bits(4, 4)),
                                  "")),
              (Codes{"warning missing-floor", "warning one-sided-mask"}));
    EXPECT_EQ(
        codesIn(crowdBefore(ball("a", dynamic, bits(4, 4, "'groupIndex': 1")), "'groupIndex': 1")),
        Codes{"note group-overrides-masks"});
}

TEST(Lint, NamesTheUnansweringFixturesThatBruteForceFinds) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        support::Random random(seed);
        Scene scene;
        for (std::uint32_t slot = 0, count = 2 + random.below(12); slot < count; ++slot) {
            auto body = std::make_shared<Body>();
            body->name = "n" + std::to_string(slot);
            body->def.type = static_cast<BodyType>(random.below(3));
            for (int left = 1 + random.below(6); left > 0; --left)
                body->fixtures.push_back(
                    {.def = {.sensor = random.chance(0.1f),
                             .filter = {bitAt(random.below(2)), 1 + random.bits() % 15,
                                        -random.below(4)}}});
            scene.bodies.put(slot, body);
        }
        std::set<FixtureRef> expected;
        const std::vector<Kind> kinds = kindsOf(membersOf(scene, allFixtures(scene)));
        for (const Kind& asked : kinds)
            for (const FixtureRef own : asked.fixtures)
                for (const FixtureRef asker : allFixtures(scene))
                    if (judge(factsOf(scene, own, asker)).closedGates ==
                        1 << static_cast<int>(Gate::MaskA))
                        expected.insert(asked.fixtures.begin(), asked.fixtures.end());
        std::set<FixtureRef> named;
        for (const Problem& problem : lint(scene, kinds))
            if (problem.code == LintCode::OneSidedMask)
                named.insert(problem.fixtures.begin(), problem.fixtures.end());
        ASSERT_EQ(named, expected) << seed;
        found += static_cast<int>(named.size());
    }
    EXPECT_GT(found, 1000);
}

TEST(Lint, IsQuietOnSoundSetUps) {
    const std::string layers = "'layers': {'floor': 0, 'player': 1, 'enemy': 2, 'shot': 3},";
    const std::string limb = "'groupIndex': -1";
    const std::vector<Scene> sound = {
        pairOf(dynamic, bits(2, allBits), dynamic, bits(4, ~bitAt(1))),
        pairOf(dynamic, bits(2, 0xFFFF), dynamic, bits(4, 0xFFFD)),
        pairOf(dynamic, bits(2, ~bitAt(0)), "", ""),
        pairOf(dynamic, bits(3, allBits), dynamic, bits(2, allBits), layers),
        pairOf(dynamic, bits(10, allBits), dynamic, bits(2, allBits), layers),
        pairOf(dynamic, bits(2, 0), "", ""),
        pairOf(dynamic, bits(2, 4), "", bits(4, 0)),
        pairOf("", bits(2, 8, "'sensor': true"), dynamic, "", layers),
        pairOf(dynamic, bits(2, 9), "", "", layers),
        pairOf(dynamic, limb, dynamic, limb),
        sceneOf("'bodies': [" + ball("shot", "'type': 'dynamic', 'emitter': {}", limb) + "]"),
        pairOf(dynamic, bits(4, 2), "", "", "'world': {'gravity': [0, 0]},"),
        pairOf(kinematic, "", "", ""),
        sceneOf("'bodies': [" + ball("crate", "'type': 'dynamic', 'grid': {'columns': 500}") + "," +
                ball("player", dynamic, bits(2, allBits)) + "]")};
    for (const Scene& scene : sound)
        EXPECT_EQ(codesIn(scene), Codes{}) << formatScene(scene);
}

TEST(Lint, AllowsOneSidedMasksAndCategoryZeroUnderGodotsRules) {
    for (const std::string rule : {"either", "own"}) {
        const std::string world = "'world': {'rule': '" + rule + "'},";
        EXPECT_EQ(codesIn(pairOf(dynamic, bits(2, 4), dynamic, bits(4, 1), world)), Codes{});
        EXPECT_EQ(codesIn(pairOf(dynamic, bits(0, 1), "", bits(1, 0), world)), Codes{});
    }
}

} // namespace
} // namespace sieve::testbed
