// sieve2d run: simulates a scene and prints where it ends up.
#include "cli/commands.h"
#include "cli/output.h"
#include "document/document.h"
#include "playback/miss_book.h"
#include "playback/watched_rays.h"

#include <fmt/core.h>

#include <chrono>

namespace sieve::testbed {
namespace {

/// With no frame to keep up with, far more can be watched than in the window.
constexpr std::size_t missBudget = 8192;
constexpr std::size_t mostBodiesInText = 50;

/// Steps a simulation and keeps what the arguments ask for.
class Runner {
public:
    Runner(const Scene& scene, const Arguments& arguments)
        : arguments_(arguments), simulation_(scene, {arguments.threads, arguments.simd}) {
        if (arguments.misses)
            finder_.emplace(simulation_, missBudget);
        while (simulation_.steps() < arguments.steps)
            step();
    }

    void printJson() {
        JsonObject result(",\n ");
        result.addInteger("steps", simulation_.steps()).addString("hash", hash());
        result.addString("simd", simulation_.world().simdTarget());
        result.add("stepMilliseconds", fmt::format("{:.3f}", stepTime_.count()));
        result.addInteger("postponedPairs", postponedPairs());
        result.add("bodies", jsonLines(bodiesAsJson(), 2));
        addPlay(result);
        if (arguments_.events)
            result.add("events", jsonLines(eventLines_, 2));
        if (arguments_.misses)
            result.add("misses", jsonLines(missesAsJson(), 2))
                .add("missesSampled", jsonBoolean(finder_->sampled() || book_.log()->sampled));
        printObject(result);
    }

    void printText() {
        printBodies();
        printPlay();
        if (arguments_.misses)
            printMisses();
        printLine(fmt::format("{} in {:.1f} ms on {}; hash {}",
                              counted(static_cast<std::uint64_t>(simulation_.steps()), "step"),
                              stepTime_.count(), simulation_.world().simdTarget(), hash()));
    }

    [[nodiscard]] std::size_t postponedPairs() const { return simulation_.mostPostponedPairs(); }

private:
    void step() {
        const auto start = std::chrono::steady_clock::now();
        simulation_.step();
        stepTime_ += std::chrono::steady_clock::now() - start;
        if (arguments_.events)
            simulation_.forEachEvent([this](const LoggedEvent& event) { log(event); });
        if (!finder_)
            return;
        for (const FoundMiss& found : finder_->noteStep(simulation_)) {
            book_.add(simulation_.scene(), found);
            bodyName(found.miss.a);
            bodyName(found.miss.b);
        }
    }

    /// Remembers names, since the timeline may remove a body before its last mention.
    std::string bodyName(FixtureRef fixture) {
        const BodyRef ref = fixture.body;
        names_.resize(std::max<std::size_t>(names_.size(), ref.slot + 1));
        if (const Body* body = simulation_.scene().bodies.find(ref.slot))
            names_[ref.slot] = body->name;
        return nameOfCopy(names_[ref.slot], ref.copy);
    }

    void log(const LoggedEvent& event) {
        const std::string a = bodyName(event.a);
        const std::string b = bodyName(event.b);
        if (!arguments_.json) {
            printLine(fmt::format("step {}: {} {}, {}", event.step, nameOf(event.type), a, b));
            return;
        }
        JsonObject object;
        object.addInteger("step", event.step).addString("type", nameOf(event.type));
        eventLines_.push_back(object.addString("a", a).addString("b", b).text());
    }

    [[nodiscard]] std::string hash() const {
        return fmt::format("{:016x}", simulation_.world().hash());
    }

    [[nodiscard]] std::vector<std::string> bodiesAsJson() const {
        const World& world = simulation_.world();
        std::vector<std::string> lines;
        simulation_.forEachBody([&](BodyRef ref, BodyId id) {
            JsonObject body;
            body.addString("name", nameOf(simulation_.scene(), ref));
            body.add("position", jsonPair(world.position(id)))
                .add("angle", jsonNumber(world.angle(id)));
            body.add("linearVelocity", jsonPair(world.linearVelocity(id)));
            body.add("angularVelocity", jsonNumber(world.angularVelocity(id)));
            lines.push_back(body.add("awake", jsonBoolean(world.isAwake(id))).text());
        });
        return lines;
    }

    void printBodies() const {
        const World& world = simulation_.world();
        std::size_t count = 0;
        simulation_.forEachBody([&](BodyRef ref, BodyId id) {
            if (++count > mostBodiesInText)
                return;
            const Vec2 at = world.position(id);
            const bool asleep = !world.isAwake(id) && world.definition(id).type != BodyType::Static;
            printLine(fmt::format("{:<20} at ({:.3f}, {:.3f}), angle {:.3f}{}",
                                  nameOf(simulation_.scene(), ref), at.x, at.y, world.angle(id),
                                  asleep ? ", at rest" : ""));
        });
        if (count > mostBodiesInText)
            printLine(fmt::format("and {} more; --json lists them all", count - mostBodiesInText));
    }

    void addPlay(JsonObject& result) const {
        const Scene& scene = simulation_.scene();
        JsonObject counters;
        for (const Counter& counter : scene.play->counters)
            counters.addInteger(counter.name, simulation_.game().valueOf(counter));
        if (!counters.empty())
            result.add("counters", counters.text());
        std::vector<std::string> rays;
        for (const RayLine& line : castWatchedRays(simulation_)) {
            JsonObject ray;
            ray.addString("name", scene.play->rays[line.entry].name);
            ray.add("from", jsonPair(line.from)).add("to", jsonPair(line.to));
            ray.add("hit", line.hit ? jsonString(nameOf(scene, *line.hit)) : "null");
            rays.push_back(ray.text());
        }
        if (!rays.empty())
            result.add("rays", jsonLines(rays, 2));
    }

    void printPlay() const {
        const Scene& scene = simulation_.scene();
        for (const Counter& counter : scene.play->counters)
            printLine(describeCounter(counter, simulation_.game().valueOf(counter)));
        for (const RayLine& line : castWatchedRays(simulation_))
            if (const std::string text = describeRay(scene, line); !text.empty())
                printLine(text);
    }

    JsonObject asJson(const Miss& miss) {
        JsonObject object;
        object.addInteger("step", miss.step)
            .addString("a", bodyName(miss.a))
            .addString("b", bodyName(miss.b));
        return object.add("position", jsonPair(miss.point));
    }

    std::vector<std::string> missesAsJson() {
        std::vector<std::string> lines;
        for (const std::shared_ptr<const MissGroup>& group : book_.log()->groups) {
            std::vector<std::string> examples;
            for (const Miss& miss : group->examples)
                examples.push_back(asJson(miss).text());
            JsonObject object = asJson(group->examples.front());
            object.addString("cause", nameOf(group->cause))
                .add("blockedBy", gatesAsJson(group->result));
            object.addString("sentence", group->sentence).addInteger("count", group->count);
            lines.push_back(object.add("examples", jsonList(examples)).text());
        }
        return lines;
    }

    void printMisses() {
        const std::shared_ptr<const MissLog> log = book_.log();
        for (const std::shared_ptr<const MissGroup>& group : log->groups) {
            const Miss& first = group->examples.front();
            printLine(fmt::format("step {}: miss at ({:.2f}, {:.2f}), {}: {}", first.step,
                                  first.point.x, first.point.y, nameOf(group->cause),
                                  group->sentence));
            if (group->count > 1)
                printLine(fmt::format("  and {}{} more like it, such as {} and {} in step {}",
                                      group->count >= MissGroup::mostCounted ? "at least " : "",
                                      group->count - 1, bodyName(group->examples.back().a),
                                      bodyName(group->examples.back().b),
                                      group->examples.back().step));
        }
        if (finder_->sampled() || log->sampled)
            printLine("There was too much to watch it all, so there may be other misses.");
        else if (log->groups.empty())
            printLine("No misses.");
    }

    const Arguments& arguments_;
    Simulation simulation_;
    std::chrono::duration<double, std::milli> stepTime_{};
    std::vector<std::string> names_;
    std::vector<std::string> eventLines_;
    std::optional<MissFinder> finder_;
    MissBook book_;
};

} // namespace

int runCommand(const Arguments& arguments) {
    const ScenePtr scene = Document::open(arguments.scene).scene();
    Runner runner(*scene, arguments);
    if (arguments.json)
        runner.printJson();
    else
        runner.printText();
    printCrowdNote(arguments.scene, runner.postponedPairs());
    return exitFine;
}

} // namespace sieve::testbed
