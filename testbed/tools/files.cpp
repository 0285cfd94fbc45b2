// The order of questions and actions round the workbench's files.
#include "tools/files.h"

#include "document/editing.h"

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostRecentFiles = 6;

void goOnWith(const std::function<void()>& action) {
    if (action) {
        action();
    }
}

} // namespace

void Files::keepRecoveryIn(const fs::path& folder) {
    lost_ = findLostWork(folder);
    context_.bench.keepRecoveryIn(folder);
    context_.dialog = lost_.empty() ? context_.dialog : Dialog::Recover;
    remember(context_.bench.document().path());
}

void Files::poll() {
    if (isBusy()) {
        return; // The change might be our own save.
    }
    const ScenePtr before = context_.scene;
    const auto event = context_.bench.pollFile();
    if (!event) {
        return;
    }
    context_.later([this, before, event] {
        if (event->kind == FileNotice::Kind::Reloaded) {
            carrySelectionFrom(*before);
            context_.tell(event->message);
            return;
        }
        context_.complain(event->message);
        if (event->kind == FileNotice::Kind::Conflict) {
            context_.notice->actionTitle = "Load the file";
            context_.notice->action = [this] {
                finishJob();
                const ScenePtr edited = context_.scene;
                context_.bench.reload();
                carrySelectionFrom(*edited);
                context_.tell("Reloaded. Undo brings your edits back.");
            };
        }
    });
}

void Files::update() {
    if (errand_ && errand_->serve()) {
        finish();
    }
}

void Files::finish() {
    context_.later([this] { finishJob(); });
}

void Files::startJob(const std::string& doing, std::function<Sequel()> job) {
    errand_.emplace(context_.wake, [this, work = std::move(job)](Errand&) { sequel_ = work(); });
    if (errand_->endsAtOnce()) {
        finishJob();
    } else {
        context_.tell(doing + "…");
    }
}

void Files::finishJob() {
    if (!errand_) {
        return;
    }
    errand_->waitForEnd();
    const std::string failure = errand_->failure();
    errand_.reset();
    if (!sequel_) {
        throw std::runtime_error(failure);
    }
    std::exchange(sequel_, nullptr)();
}

void Files::carrySelectionFrom(const Scene& before) {
    const ScenePtr now = context_.bench.liveScene();
    std::vector<FixtureRef> fixtures;
    for (const FixtureRef fixture : context_.selection.fixtures()) {
        if (const auto same = sameFixtureIn(*now, before, fixture)) {
            fixtures.push_back(*same);
        }
    }
    const auto joint = context_.selection.joint();
    const auto sameJoint = joint ? now->joints.slotOf(before.joints[*joint].name) : std::nullopt;
    context_.select(sameJoint ? Selection::ofJoint(*sameJoint) : Selection(std::move(fixtures)));
}

void Files::unlessWorkIsLost(std::function<void()> action) {
    context_.later([this, guarded = std::move(action)] {
        finishJob();
        waiting_ = guarded;
        if (context_.bench.document().hasUnsavedWork()) {
            context_.dialog = Dialog::Unsaved;
        } else {
            goOnWith(std::exchange(waiting_, nullptr));
        }
    });
}

void Files::createNew() {
    unlessWorkIsLost([this] {
        context_.bench.player().setPaused(true);
        context_.open(Document());
    });
}

void Files::open(const std::string& file) {
    unlessWorkIsLost([this, file] {
        const ScenePtr givenUp = context_.bench.document().scene();
        startJob("Opening " + file, [this, file, givenUp]() -> Sequel {
            return [this, file, givenUp, read = std::make_shared<Document>(Document::open(file))] {
                if (context_.bench.document().scene() != givenUp) {
                    open(file); // Nobody has been asked about the edits made meanwhile.
                    return;
                }
                context_.open(std::move(*read));
                remember(file);
            };
        });
    });
}

void Files::openPreset(const std::string& name) {
    unlessWorkIsLost([this, name] { context_.open(Document::openPreset(name)); });
}

void Files::recover() {
    unlessWorkIsLost([this] {
        context_.bench.recover(lost_.front());
        lost_.erase(lost_.begin());
        context_.welcomeScene();
        context_.tell("Recovered. Save it to keep it.");
    });
}

void Files::discardLostWork() {
    context_.later([this] {
        discard(lost_.front());
        lost_.erase(lost_.begin());
        context_.dialog = lost_.empty() ? Dialog::None : Dialog::Recover;
    });
}

void Files::quit() {
    unlessWorkIsLost([this] {
        context_.bench.discardRecovery();
        context_.quitting = true;
    });
}

void Files::save() {
    context_.later([this] {
        finishJob();
        if (context_.bench.document().path().empty()) {
            context_.dialog = Dialog::SaveAs;
        } else {
            saveDocument({});
        }
    });
}

void Files::discardAndGoOn() {
    context_.later([this] { goOnWith(std::exchange(waiting_, nullptr)); });
}

void Files::saveDocument(const fs::path& file) {
    const auto next =
        std::exchange(waiting_, nullptr); // A save that fails must not leave it armed.
    const Document& document = context_.bench.document();
    const fs::path target = file.empty() ? document.path() : file;
    startJob("Saving " + target.string(),
             [this, target, next, save = document.prepareSave(file)]() mutable -> Sequel {
                 const std::string note = save.write();
                 return [this, target, next, save, note] {
                     context_.bench.noteSaved(save);
                     saved(target, note);
                     if (next) {
                         unlessWorkIsLost(next); // There may have been edits meanwhile.
                     }
                 };
             });
}

void Files::saveBeside(const fs::path& file, const Workbench::Writing& write) {
    startJob("Saving " + file.string(), [this, file, write]() -> Sequel {
        return [this, file, note = write()] { saved(file, note); };
    });
}

void Files::saved(const fs::path& file, const std::string& note) {
    remember(file);
    context_.tell("Saved " + file.string());
    if (!note.empty()) {
        context_.notice = Notice{note, Notice::Kind::Lasting};
    }
}

fs::path Files::suggestion(Dialog dialog) const {
    const Document& document = context_.bench.document();
    const auto& recent = context_.settings.recentFiles;
    const fs::path near =
        !document.path().empty() || recent.empty() ? document.path() : fs::path(recent[0]);
    const fs::path folder = near.has_parent_path() ? near.parent_path() : ".";
    if (dialog == Dialog::Open) {
        return folder / "";
    }
    const char* suffix = dialog == Dialog::SaveMoment   ? "-moment.json"
                         : dialog == Dialog::SaveReplay ? "-replay.json"
                                                        : ".json";
    return folder / (fs::path(document.source()).stem().string() + suffix);
}

void Files::useFile(Dialog dialog, const fs::path& file) {
    if (dialog == Dialog::Open) {
        open(file);
        return;
    }
    context_.later([this, dialog, file] {
        finishJob();
        if (dialog == Dialog::SaveMoment) {
            saveBeside(file, context_.bench.prepareMoment(file));
        } else if (dialog == Dialog::SaveReplay) {
            saveBeside(file, context_.bench.prepareReplay(file));
        } else {
            saveDocument(file);
        }
    });
}

void Files::remember(const fs::path& file) {
    std::error_code error;
    const std::string whole = fs::canonical(file, error);
    if (!error) {
        auto& recent = context_.settings.recentFiles;
        std::erase(recent, whole);
        recent.insert(recent.begin(), whole);
        recent.resize(std::min(recent.size(), mostRecentFiles));
    }
}

} // namespace sieve::testbed
