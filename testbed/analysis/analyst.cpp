// The analyst's thread. It always works on the newest request and skips those in between.
#include "analysis/analyst.h"

#include "analysis/failure_text.h"
#include "document/selector.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace sieve::testbed {
namespace {

struct Request {
    ScenePtr scene;
    std::optional<FixturePair> pair;

    friend bool operator==(const Request&, const Request&) = default;
};

std::shared_ptr<const Report> reportOn(const ScenePtr& scene, std::span<const Member> members,
                                       std::vector<Kind> kinds) {
    auto report = std::make_shared<Report>();
    report->scene = scene;
    report->kinds = std::move(kinds);
    report->groups = filterGroupsOf(report->kinds);
    report->matrix = matrixOf(*scene, members);
    report->problems = lint(*scene, report->kinds);
    report->failures = check(*scene);
    return report;
}

std::shared_ptr<const PairReport> pairReportOn(const Request& request,
                                               std::span<const Kind> kinds) {
    const auto& [scene, pair] = request;
    if (!pair || !findFixture(*scene, (*pair)[0]) || !findFixture(*scene, (*pair)[1]))
        return nullptr;
    return std::make_shared<PairReport>(
        PairReport{scene, *pair, fixesFor(*scene, kinds, (*pair)[0], (*pair)[1])});
}

} // namespace

struct Analyst::Internals {
    std::function<void()> onReport;
    mutable std::mutex mutex;
    std::condition_variable changed;
    Request wanted;
    Request done;
    std::shared_ptr<const Report> report;
    std::shared_ptr<const PairReport> pairReport;
    bool quitting = false;
    std::thread thread;

    std::optional<Request> waitForRequest() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return quitting || wanted != done; });
        return quitting ? std::nullopt : std::optional(wanted);
    }

    /// What is replaced is freed after the lock is let go, since a large report takes a while.
    template <class T> void publish(T& place, T value) {
        {
            const std::lock_guard lock(mutex);
            std::swap(place, value);
        }
        changed.notify_all();
    }

    /// The pair comes first: it is quick, and it is what the user is looking at.
    void studyAnew(const Request& request) {
        const std::vector<Member> members = membersOf(*request.scene, allFixtures(*request.scene));
        std::vector<Kind> kinds = kindsOf(members);
        publish(pairReport, pairReportOn(request, kinds));
        if (request.pair)
            onReport();
        publish(report, reportOn(request.scene, members, std::move(kinds)));
    }

    void answer(const Request& request) {
        try {
            if (report && report->scene == request.scene && report->error.empty())
                publish(pairReport, pairReportOn(request, report->kinds));
            else
                studyAnew(request);
        } catch (const std::exception& failure) {
            auto failed = std::make_shared<Report>();
            failed->scene = request.scene;
            failed->error = textOf(failure);
            publish<std::shared_ptr<const Report>>(report, std::move(failed));
            publish(pairReport, {});
        }
    }

    void loop() {
        while (const std::optional<Request> request = waitForRequest()) {
            answer(*request);
            publish(done, *request);
            onReport();
        }
    }
};

Analyst::Analyst(std::function<void()> onReport) : self_(std::make_unique<Internals>()) {
    self_->onReport = onReport ? std::move(onReport) : [] {};
    self_->thread = std::thread([this] { self_->loop(); });
}

Analyst::~Analyst() {
    self_->publish(self_->quitting, true);
    self_->thread.join();
}

void Analyst::study(ScenePtr scene, std::optional<FixturePair> pair) {
    Request request{std::move(scene), pair};
    // Only this thread writes `wanted`, so it can look without the lock.
    if (request != self_->wanted)
        self_->publish(self_->wanted, std::move(request));
}

void Analyst::finish() {
    std::unique_lock lock(self_->mutex);
    self_->changed.wait(lock, [this] { return self_->wanted == self_->done; });
}

std::shared_ptr<const Report> Analyst::report() const {
    const std::lock_guard lock(self_->mutex);
    return self_->report;
}

std::shared_ptr<const PairReport> Analyst::pairReport() const {
    const std::lock_guard lock(self_->mutex);
    const std::shared_ptr<const PairReport>& newest = self_->pairReport;
    return newest && newest->pair == self_->wanted.pair ? newest : nullptr;
}

} // namespace sieve::testbed
