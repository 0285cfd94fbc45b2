// The inspector clamps a typed number to its field's range, so users do reach the ends of each.
#include "document/document.h"
#include "document/editing.h"
#include "document/error.h"
#include "document/fields.h"
#include "document/overloaded.h"
#include "document/scene_file.h"
#include "playback/moment.h"
#include "playback/run.h"
#include "render/painter.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace sieve::testbed {
namespace {

struct Number {
    const Field field;
    float* value;
};

void collectNumbers(const Fields& fields, std::vector<Number>& numbers) {
    for (const Field& field : fields) {
        const auto add = [&](std::initializer_list<float*> values) {
            for (float* value : values)
                numbers.push_back({field, value});
        };
        std::visit(Overloaded{[&](float* value) { add({value}); },
                              [&](NumberPair pair) { add({pair.x, pair.y}); },
                              [&](TwoPoints ends) { add({&ends.a->x, &ends.b->y}); },
                              [&](std::vector<Vec2>* points) { add({&points->back().y}); },
                              [&](const Group& group) { collectNumbers(group.fields(), numbers); },
                              [](const auto&) {}},
                   field.value);
    }
}

class Meddler {
public:
    explicit Meddler(unsigned seed) : random_(seed) {}

    /// Takes one number of the world, of a joint or of a body to an end of its range.
    Edit edit(const Scene& scene) {
        const unsigned choice = random_() % 8;
        if (choice == 0) {
            WorldSettings world = scene.world;
            push(fieldsOf(world));
            return {"", {SetWorld{world}}};
        }
        if (choice < 3 && scene.joints.size() > 0) {
            const std::uint32_t slot = random_() % scene.joints.size();
            Joint joint = scene.joints[slot];
            push(fieldsOf(joint));
            return replaceJoint(scene, slot, joint);
        }
        const BodyRef body{static_cast<std::uint32_t>(random_() % scene.bodies.size())};
        return changeBodies(scene, {&body, 1}, "", [&](BodyRef, Parts& parts) {
            Fixture& fixture = parts.fixtures[random_() % parts.fixtures.size()];
            push(choice < 5   ? fieldsOf(parts.def)
                 : choice < 6 ? fieldsOf(fixture)
                              : fieldsOf(fixture.shape));
        });
    }

    std::string story;

private:
    void push(const Fields& fields) {
        std::vector<Number> numbers;
        collectNumbers(fields, numbers);
        const auto& [field, value] = numbers[random_() % numbers.size()];
        *value = static_cast<float>(random_() % 3 == 0 ? field.range.lowest : field.range.highest);
        story += fmt::format(" {}={}", field.key, *value);
    }

    std::mt19937 random_;
};

bool isFinite(const Frame& frame) {
    for (std::uint32_t entry = 0; entry < frame.poses.size(); ++entry) {
        const Pose& pose = frame.poses[entry];
        if (!std::isfinite(pose.transform.position.x + pose.transform.position.y +
                           pose.transform.rotation.sine + pose.linearVelocity.x +
                           pose.linearVelocity.y + pose.angularVelocity))
            return false;
    }
    return true;
}

std::size_t figuresOf(const Frame& frame, float pixelsPerMeter) {
    DrawList list;
    paintFrame({list, {.pixelsPerMeter = pixelsPerMeter, .viewport = {{}, {1280, 720}}}, {}},
               frame);
    return list.backdrop.boxes.size() + list.shapes.boxes.size() + list.overlay.boxes.size();
}

TEST(Extremes, NumbersAtTheEndsOfTheirRangesNeitherBreakARunNorFloodItsPicture) {
    const std::array presets = {"ragdolls", "machines", "platformer", "body-types", "slingshot"};
    for (unsigned seed = 0; seed < 600; ++seed) {
        Document document = Document::openPreset(presets[seed % presets.size()]);
        testbed::Run run(*document.scene(), 1 << 20);
        Meddler meddler(seed);
        for (int edits = 0; edits < 6; ++edits) {
            try {
                const Edit edit = meddler.edit(*document.scene());
                document.apply(edit);
                run.apply(edit);
            } catch (const InputError&) {
                meddler.story += " (refused)";
            }
            SCOPED_TRACE(fmt::format("seed {}:{}", seed, meddler.story));
            for (int step = 0; step < 10; ++step)
                EXPECT_NO_THROW(run.advance({.events = true, .misses = true}));
        }
        const Frame frame = run.frame({});
        SCOPED_TRACE(fmt::format("seed {}:{}", seed, meddler.story));
        EXPECT_TRUE(isFinite(frame));
        EXPECT_NO_THROW(parseScene(formatScene(momentOf(run.simulation())), "moment"));
        for (const float pixelsPerMeter : {0.001f, 30.0f, 20'000.0f})
            EXPECT_LT(figuresOf(frame, pixelsPerMeter), 20'000U);
    }
}

} // namespace
} // namespace sieve::testbed
