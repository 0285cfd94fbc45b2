// Passes what happens to the document on to the player and to the recovery copy.
#include "playback/workbench.h"

#include "document/error.h"
#include "document/scene_file.h"

#include <fmt/core.h>

namespace sieve::testbed {
namespace {

/// A new body comes from the design, but the timeline may have changed the running one's filters.
/// Those that the edit itself leaves alone stay as they run.
void keepRunningFilters(PutBody& put, const Scene& designed, const Scene& running) {
    const Body* before = designed.bodies.find(put.slot);
    const Body* live = running.bodies.find(put.slot);
    if (!put.body || !before || !live || before == live)
        return;
    const std::size_t count = before->fixtures.size();
    if (live->fixtures.size() != count || put.body->fixtures.size() < count)
        return;
    for (std::size_t i = 0; i < count; ++i) {
        const Filter& old = before->fixtures[i].def.filter;
        if (put.body->fixtures[i].def.filter == old && live->fixtures[i].def.filter != old)
            unshare(put.body).fixtures[i].def.filter = live->fixtures[i].def.filter;
    }
}

Workbench::Writing writingOf(const FutureScene& scene, SceneOnDisk file) {
    return [scene, target = std::move(file)]() mutable {
        return target.write(formatScene(scene.get()), true);
    };
}

} // namespace

Workbench::Workbench(Document document, PlayerOptions options)
    : document_(std::move(document)), player_(document_.scene(), std::move(options)) {}

void Workbench::open(Document document) {
    document_ = std::move(document);
    restart();
    updateRecovery();
}

void Workbench::restart() { player_.start(document_.scene()); }

void Workbench::apply(const Edit& edit, Undo undo) {
    const ScenePtr before = document_.scene();
    document_.apply(edit, undo);
    follow(edit, *before);
}

void Workbench::undo() {
    const ScenePtr before = document_.scene();
    follow(document_.undo(), *before);
}

void Workbench::redo() {
    const ScenePtr before = document_.scene();
    follow(document_.redo(), *before);
}

void Workbench::noteSaved(Save save) {
    document_.noteSaved(std::move(save));
    updateRecovery();
}

Workbench::Writing Workbench::prepareMoment(const std::filesystem::path& file) {
    return writingOf(player_.moment(), document_.fileBeside(file));
}

Workbench::Writing Workbench::prepareReplay(const std::filesystem::path& file) {
    return writingOf(player_.replay(), document_.fileBeside(file));
}

std::optional<FileNotice> Workbench::pollFile() {
    if (std::string error = recovery_ ? recovery_->takeError() : ""; !error.empty())
        return FileNotice{FileNotice::Kind::NoRecovery,
                          "Unsaved work would not survive a crash. " + error};
    if (!document_.fileChanged())
        return std::nullopt;
    if (document_.isModified())
        return FileNotice{FileNotice::Kind::Conflict,
                          fmt::format("{} has changed on disk. Your unsaved edits are kept.",
                                      document_.source())};
    try {
        reload();
        return FileNotice{FileNotice::Kind::Reloaded,
                          fmt::format("Reloaded {}.", document_.source())};
    } catch (const InputError& error) {
        return FileNotice{FileNotice::Kind::Broken, error.what()};
    }
}

void Workbench::reload() {
    document_.reload();
    restart();
    updateRecovery();
}

void Workbench::keepRecoveryIn(const std::filesystem::path& folder) {
    recovery_ = std::make_unique<RecoveryFile>(folder);
    updateRecovery();
}

void Workbench::recover(const LostWork& work) {
    open(testbed::recover(work));
    if (recovery_ && recovery_->finish())
        discard(work);
}

bool Workbench::finishRecovery() { return !recovery_ || recovery_->finish(); }

void Workbench::discardRecovery() {
    if (recovery_)
        recovery_->clear();
}

void Workbench::follow(Edit edit, const Scene& before) {
    if (edit.changes.empty())
        return;
    if (!before.timeline->empty()) {
        const ScenePtr running = liveScene();
        for (Change& change : edit.changes)
            if (auto* put = std::get_if<PutBody>(&change))
                keepRunningFilters(*put, before, *running);
    }
    player_.apply(std::move(edit), document_.scene());
    updateRecovery();
}

void Workbench::updateRecovery() {
    if (recovery_)
        recovery_->update(document_);
}

} // namespace sieve::testbed
