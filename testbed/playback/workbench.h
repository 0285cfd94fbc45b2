// What the window works on: a document and the player that runs it, kept in step.
#pragma once

#include "document/document.h"
#include "document/recovery.h"
#include "playback/player.h"

namespace sieve::testbed {

/// Something that happened to the document's file, to tell the user.
struct FileNotice {
    enum class Kind : std::uint8_t {
        Reloaded, ///< Carry the selection over with sameFixtureIn().
        Broken,   ///< The last good scene goes on.
        Conflict, ///< It changed under unsaved edits, which stay. Offer reload().
        NoRecovery,
    };
    Kind kind{};
    std::string message;
};

class Workbench {
public:
    explicit Workbench(Document document, PlayerOptions options = {});

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] const Player& player() const { return player_; }
    /// The scene as it runs now, timeline included: what filter panels show and explain.
    [[nodiscard]] ScenePtr liveScene() const { return player_.scene(); }

    /// Replaces the document and starts it. Refs into the old one mean nothing afterwards.
    void open(Document document);
    /// Starts over, keeping the user's edits.
    void restart();

    /// Edits the document and the running scene. Throws InputError, and changes nothing, if the
    /// result would not be a valid scene.
    void apply(const Edit& edit, Undo undo = Undo::NewStep);
    void undo();
    void redo();

    /// As Document::noteSaved().
    void noteSaved(Save save);
    /// Writes a file as Save::write() does, on any thread.
    using Writing = std::function<std::string()>;
    // These two are for another file, and leave the document as it is. They throw InputError.
    [[nodiscard]] Writing prepareMoment(const std::filesystem::path& file);
    [[nodiscard]] Writing prepareReplay(const std::filesystem::path& file);

    /// Call a few times a second. Reloads the file if it has changed.
    std::optional<FileNotice> pollFile();
    /// Takes the file's text over the unsaved edits, which undo brings back. Throws InputError.
    void reload();

    /// From now on keeps a copy of unsaved work in this folder; see findLostWork().
    void keepRecoveryIn(const std::filesystem::path& folder);
    /// Opens lost work, and takes over its copy. Throws InputError.
    void recover(const LostWork& work);
    /// Waits until the copy is up to date. False if it could not be written.
    bool finishRecovery();
    /// Call on quitting, once the user has saved or chosen not to.
    void discardRecovery();

private:
    void follow(Edit edit, const Scene& before);
    void updateRecovery();

    Document document_;
    Player player_;
    std::unique_ptr<RecoveryFile> recovery_;
};

} // namespace sieve::testbed
