// An open scene: where it came from, the user's edits to it, and their undo history.
#pragma once

#include "document/edit.h"
#include "document/scene_on_disk.h"

namespace sieve::testbed {

struct Preset;

/// Whether an edit is an undo step of its own, or goes on from the last, as within a drag.
enum class Undo : std::uint8_t { NewStep, SameStep };

/// One state of a document on its way to a file. It shares nothing that changes, so any thread may
/// write it while the document is being edited.
class Save {
public:
    /// Throws InputError, and then leaves the old file whole. Returns a note for the user, usually
    /// empty: where the old text was kept, if it had comments or someone else's edits.
    std::string write();

private:
    friend class Document;

    ScenePtr scene_;
    std::uint64_t revision_ = 0;
    std::string source_;
    SceneOnDisk file_;
    bool isAnotherFile_ = false;
    bool isNeedless_ = false;
};

class Document {
public:
    /// An untitled document.
    explicit Document(Scene scene = {});
    /// Opens a file, or else the preset of that name. Throws InputError.
    static Document open(const std::string& fileOrPreset);
    static Document openPreset(std::string_view name);
    static Document openPreset(const Preset& preset);
    /// Work that was never saved, which belongs in `path` if that is not empty.
    static Document unsaved(Scene scene, std::string source, const std::filesystem::path& path);

    /// As designed, with the user's edits. A new pointer after each change.
    [[nodiscard]] const ScenePtr& scene() const { return scene_; }
    /// As opened or last saved; slots are the same as in scene().
    [[nodiscard]] const ScenePtr& original() const { return original_; }
    /// For titles and messages: the path as given, the preset's name, or "untitled".
    [[nodiscard]] const std::string& source() const { return source_; }
    /// Empty for a preset or an untitled document.
    [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
    /// Every file that an import read; empty for any other document.
    [[nodiscard]] const std::vector<std::filesystem::path>& importedFiles() const {
        return importedFiles_;
    }
    [[nodiscard]] bool isPreset() const { return preset_; }

    /// Throws InputError, and changes nothing, if the result would not be a valid scene.
    void apply(const Edit& edit, Undo undo = Undo::NewStep);
    /// Each returns the edit that it made, which is empty if there was nothing to do.
    Edit undo();
    Edit redo();
    /// Empty if there is nothing to undo or redo.
    [[nodiscard]] std::string_view undoLabel() const;
    [[nodiscard]] std::string_view redoLabel() const;

    /// True if the scene is not as it was opened or saved.
    [[nodiscard]] bool isModified() const { return revision_.id != savedRevision_; }
    /// True if closing it should prompt: it is modified, and by more than a preset's bits.
    [[nodiscard]] bool hasUnsavedWork() const {
        return isModified() && (!preset_ || revision_.beyondBits);
    }

    /// To `file`, or without one to path(), which a preset, an import or an untitled document
    /// lacks. Throws InputError if it may not go there.
    [[nodiscard]] Save prepareSave(const std::filesystem::path& file = {}) const;
    /// Call once it is written. Edits made since it was prepared remain unsaved.
    void noteSaved(Save save);
    /// Both of these, and the writing between them, to path().
    std::string save();
    /// A file for another scene. Throws InputError if it is one of this document's own.
    [[nodiscard]] SceneOnDisk fileBeside(const std::filesystem::path& file) const;

    /// True, once, each time that the file's text becomes other than what was read or saved.
    /// For an import, whenever one of its files is written.
    bool fileChanged();
    /// Reads the file again, as a step that can be undone. Throws InputError and changes nothing
    /// if it is broken.
    void reload();

private:
    /// One state in the history.
    struct Revision {
        std::uint64_t id = 0;
        bool beyondBits = false; ///< Something other than filters was edited on the way to it.
    };
    /// The way to a neighbouring state.
    struct Step {
        Edit edit;
        Revision leadsTo;
    };

    Edit make(const Edit& edit);
    Edit travel(std::vector<Step>& from, std::vector<Step>& to);

    ScenePtr scene_;
    ScenePtr original_;
    std::string source_ = "untitled";
    SceneOnDisk file_;
    std::vector<std::filesystem::path> importedFiles_;
    std::size_t importStamp_ = 0;
    bool preset_ = false;
    std::vector<Step> undoStack_;
    std::vector<Step> redoStack_;
    Revision revision_;
    std::uint64_t lastRevision_ = 0;
    std::uint64_t savedRevision_ = 0;
};

} // namespace sieve::testbed
