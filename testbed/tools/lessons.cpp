// Reads the lessons, and turns each goal into a test of the window's state.
#include "tools/lessons.h"

#include "document/json.h"
#include "document/presets.h"
#include "document/selector.h"

#include <embedded/lessonFiles.h>
#include <embedded/lessonScenes.h>
#include <fmt/core.h>

namespace sieve::testbed {
namespace {

using Goal = std::function<bool(const Context&)>;

std::string textOf(const Json& json, std::string_view key) {
    return std::string(json.require(key).string());
}

std::vector<std::string> textsOf(const Json& json, std::string_view key) {
    std::vector<std::string> texts;
    for (const Json item : json.require(key).items()) {
        texts.emplace_back(item.string());
    }
    return texts;
}

Goal selectionGoal(const Json& json) {
    return [selectors = textsOf(json, "selected")](const Context& context) {
        const auto wanted = firstOfEach(*context.scene, selectors);
        const auto& selected = context.selection.fixtures();
        return std::is_permutation(wanted.begin(), wanted.end(), selected.begin(), selected.end());
    };
}

Goal verdictGoal(const Json& json) {
    return [selectors = std::array{textOf(json, "a"), textOf(json, "b")},
            verdict = textOf(json, "verdict")](const Context& context) {
        const auto pair = firstOfEach(*context.scene, selectors);
        return pair.size() == 2 &&
               nameOf(explainPair(*context.scene, pair[0], pair[1]).result.verdict) == verdict;
    };
}

/// The fixture's filter has the values that the goal names; its other values do not matter.
Goal filterGoal(const Json& json) {
    SetFilter wanted{.selector = textOf(json, "fixture")};
    for (const Json member : json.members()) {
        if (member.key() == "categoryBits") {
            wanted.category = BitsChange::to(parseBits(member.string(), {}));
        } else if (member.key() == "maskBits") {
            wanted.mask = BitsChange::to(parseBits(member.string(), {}));
        } else if (member.key() == "groupIndex") {
            wanted.group = static_cast<std::int32_t>(member.number());
        } else if (member.key() != "fixture") {
            member.fail("not a part of a filter");
        }
    }
    return [wanted](const Context& context) {
        const auto found = select(*context.scene, wanted.selector);
        const Fixture* fixture = found.empty() ? nullptr : findFixture(*context.scene, found[0]);
        return fixture != nullptr && wanted(fixture->def.filter) == fixture->def.filter;
    };
}

Goal lintGoal(const Json& json) {
    return [count = static_cast<std::size_t>(json.require("problems").number())](
               const Context& context) {
        return context.findingsAreCurrent() && context.findings->problems.size() == count;
    };
}

LessonStep parseStep(const Json& json) {
    const auto restart = json.find("restart");
    LessonStep step{textOf(json, "explain"),      textOf(json, "do"),         textOf(json, "then"),
                    textsOf(json, "select"),      textsOf(json, "highlight"), {},
                    restart && restart->boolean()};
    for (const Json goal : json.require("until").items()) {
        step.goals.push_back(goal.find("selected")   ? selectionGoal(goal)
                             : goal.find("verdict")  ? verdictGoal(goal)
                             : goal.find("problems") ? lintGoal(goal)
                                                     : filterGoal(goal));
    }
    return step;
}

Lesson parseLesson(const embedded::File& file) {
    const JsonDocument document(file.contents, file.name);
    const Json root = document.root();
    Lesson lesson{textOf(root, "title"), textOf(root, "scene"), {}};
    for (const Json step : root.require("steps").items()) {
        lesson.steps.push_back(parseStep(step));
    }
    return lesson;
}

} // namespace

bool LessonStep::isDone(const Context& context) const {
    return std::all_of(goals.begin(), goals.end(), [&](const Goal& goal) { return goal(context); });
}

Document Lesson::openScene() const {
    for (const embedded::File& file : embedded::lessonScenes()) {
        if (file.name == scene + ".json") {
            return Document::openPreset(Preset{scene, file.contents});
        }
    }
    return Document::openPreset(scene);
}

const std::vector<Lesson>& lessons() {
    static const std::vector<Lesson> all = [] {
        std::vector<Lesson> list;
        for (const embedded::File& file : embedded::lessonFiles()) {
            list.push_back(parseLesson(file));
            list.back().title.insert(0, fmt::format("Lesson {}: ", list.size()));
        }
        return list;
    }();
    return all;
}

std::vector<FixtureRef> firstOfEach(const Scene& scene, std::span<const std::string> selectors) {
    std::vector<FixtureRef> fixtures;
    for (const std::string& selector : selectors) {
        if (const auto found = select(scene, selector); !found.empty()) {
            fixtures.push_back(found[0]);
        }
    }
    return fixtures;
}

} // namespace sieve::testbed
