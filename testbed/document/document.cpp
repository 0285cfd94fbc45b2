// Opens documents, and keeps their undo history.
#include "document/document.h"

#include "document/error.h"
#include "document/files.h"
#include "document/presets.h"
#include "document/scene_file.h"
#include "exchange/import.h"

#include <utility>

namespace sieve::testbed {
namespace {

/// True if both changes replace, in full, the same part of a scene.
bool replaceTheSame(const Change& a, const Change& b) {
    if (a.index() != b.index() || std::holds_alternative<SetFilter>(a))
        return false;
    if (const auto* put = std::get_if<PutBody>(&a))
        return put->slot == std::get<PutBody>(b).slot;
    if (const auto* put = std::get_if<PutJoint>(&a))
        return put->slot == std::get<PutJoint>(b).slot;
    return true;
}

bool isAboutBits(const Change& change) {
    return std::holds_alternative<SetFilter>(change) || isInput(change);
}

void refuseToReplace(std::span<const std::filesystem::path> kept, const std::filesystem::path& file,
                     std::string_view why) {
    for (const std::filesystem::path& other : kept)
        if (std::error_code error; equivalent(other, file, error))
            throw FileError(file.string(), 0, std::string(why) + "; choose another name");
}

/// Empties every slot and then fills them, so that no name is ever taken twice on the way.
Edit replaceAll(const Scene& from, const Scene& to) {
    Edit edit{"Reload"};
    std::vector<Change>& changes = edit.changes;
    from.joints.forEach(
        [&](std::uint32_t slot, const Joint&) { changes.emplace_back(PutJoint{slot}); });
    from.bodies.forEach(
        [&](std::uint32_t slot, const Body&) { changes.emplace_back(PutBody{slot}); });
    changes.insert(changes.end(),
                   {SetHeader{std::make_shared<Header>(to.header)}, SetWorld{to.world},
                    SetTimeline{to.timeline}, SetExpectations{to.expectations}, SetPlay{to.play}});
    to.bodies.forEach([&](std::uint32_t slot, const Body&) {
        changes.emplace_back(PutBody{slot, to.bodies.share(slot)});
    });
    to.joints.forEach([&](std::uint32_t slot, const Joint&) {
        changes.emplace_back(PutJoint{slot, to.joints.share(slot)});
    });
    return edit;
}

} // namespace

std::string Save::write() {
    return isNeedless_ ? "" : file_.write(formatScene(*scene_), isAnotherFile_);
}

Document::Document(Scene scene)
    : scene_(std::make_shared<Scene>(std::move(scene))), original_(scene_) {}

Document Document::open(const std::string& fileOrPreset) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(fileOrPreset, error);
    const bool isFile = exists(status) && !is_directory(status);
    if (!isFile && (findPreset(fileOrPreset) ||
                    (!exists(status) && fileOrPreset.find_first_of("/.") == std::string::npos)))
        return openPreset(fileOrPreset);
    const std::string text = is_directory(status) ? "" : readFile(fileOrPreset);
    if (std::optional<Import> foreign = importIfForeign(fileOrPreset, text)) {
        Document document(std::move(foreign->scene));
        document.source_ = fileOrPreset;
        document.importedFiles_ = std::move(foreign->files);
        document.importStamp_ = stampOf(document.importedFiles_);
        return document;
    }
    Document document(parseScene(text, fileOrPreset));
    document.source_ = fileOrPreset;
    document.file_ = SceneOnDisk(fileOrPreset);
    document.file_.accept(text);
    return document;
}

Document Document::openPreset(std::string_view name) {
    const Preset* preset = findPreset(name);
    if (!preset) {
        std::vector<std::string_view> names;
        for (const Preset& known : presets())
            names.push_back(known.name);
        throw FileError(name, 0, "no such file or preset" + suggestion(name, names));
    }
    return openPreset(*preset);
}

Document Document::openPreset(const Preset& preset) {
    Document document(parseScene(preset.text, preset.name));
    document.source_ = preset.name;
    document.preset_ = true;
    return document;
}

Document Document::unsaved(Scene scene, std::string source, const std::filesystem::path& path) {
    Document document(std::move(scene));
    document.source_ = std::move(source);
    if (!path.empty()) {
        document.file_ = SceneOnDisk(path);
        document.file_.changed(); // That the file differs from this work is no news.
    }
    document.revision_.id = ++document.lastRevision_;
    return document;
}

void Document::apply(const Edit& edit, Undo undo) {
    if (std::all_of(edit.changes.begin(), edit.changes.end(), isInput))
        return;
    Edit inverse = make(edit);
    const Revision before = revision_;
    revision_ = {++lastRevision_,
                 before.beyondBits ||
                     !std::all_of(edit.changes.begin(), edit.changes.end(), isAboutBits)};
    redoStack_.clear();
    if (undo == Undo::NewStep || undoStack_.empty()) {
        undoStack_.push_back({std::move(inverse), before});
        return;
    }
    std::vector<Change>& earlier = undoStack_.back().edit.changes;
    // A drag replaces the same things in every frame; only their first state is worth keeping.
    if (!std::equal(inverse.changes.begin(), inverse.changes.end(), earlier.begin(), earlier.end(),
                    replaceTheSame))
        earlier.insert(earlier.begin(), inverse.changes.begin(), inverse.changes.end());
}

Edit Document::undo() { return travel(undoStack_, redoStack_); }
Edit Document::redo() { return travel(redoStack_, undoStack_); }

std::string_view Document::undoLabel() const {
    return undoStack_.empty() ? std::string_view() : undoStack_.back().edit.label;
}

std::string_view Document::redoLabel() const {
    return redoStack_.empty() ? std::string_view() : redoStack_.back().edit.label;
}

Save Document::prepareSave(const std::filesystem::path& file) const {
    if (file.empty() && path().empty())
        throw FileError(source_, 0, "this is not a scene file of yours; save it under a new name");
    refuseToReplace(importedFiles_, file, "an imported file is never overwritten");
    Save save;
    save.scene_ = scene_;
    save.revision_ = revision_.id;
    save.source_ = file.empty() ? source_ : file.string();
    save.isAnotherFile_ = !file.empty() && SceneOnDisk(file).path() != path();
    save.file_ = save.isAnotherFile_ ? SceneOnDisk(file) : file_;
    // Writing the same scene again would only cost the file its comments and layout.
    std::error_code error;
    save.isNeedless_ = file.empty() && !isModified() && exists(path(), error);
    return save;
}

void Document::noteSaved(Save save) {
    original_ = std::move(save.scene_);
    savedRevision_ = save.revision_;
    source_ = std::move(save.source_);
    file_ = std::move(save.file_);
    preset_ = false;
    importedFiles_.clear();
}

std::string Document::save() {
    Save save = prepareSave();
    std::string note = save.write();
    noteSaved(std::move(save));
    return note;
}

SceneOnDisk Document::fileBeside(const std::filesystem::path& file) const {
    refuseToReplace(importedFiles_, file, "an imported file is never overwritten");
    refuseToReplace({&path(), 1}, file, "this is the open scene's own file");
    return SceneOnDisk(file);
}

bool Document::fileChanged() {
    if (importedFiles_.empty())
        return file_.changed();
    const std::size_t stamp = stampOf(importedFiles_);
    return std::exchange(importStamp_, stamp) != stamp;
}

void Document::reload() {
    if (path().empty() && importedFiles_.empty())
        throw FileError(source_, 0, "there is no file to read again");
    Document fresh = open(path().empty() ? source_ : path().string());
    undoStack_.push_back({replaceAll(*fresh.scene_, *scene_), revision_});
    redoStack_.clear();
    original_ = scene_ = std::move(fresh.scene_);
    file_ = std::move(fresh.file_);
    importedFiles_ = std::move(fresh.importedFiles_);
    importStamp_ = fresh.importStamp_;
    savedRevision_ = revision_.id = ++lastRevision_;
}

Edit Document::make(const Edit& edit) {
    Scene scene = *scene_;
    Edit inverse = applyEdit(scene, edit);
    scene_ = std::make_shared<Scene>(std::move(scene));
    return inverse;
}

Edit Document::travel(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty())
        return {};
    to.push_back({make(from.back().edit), revision_});
    revision_ = from.back().leadsTo;
    Edit made = std::move(from.back().edit);
    from.pop_back();
    return made;
}

} // namespace sieve::testbed
