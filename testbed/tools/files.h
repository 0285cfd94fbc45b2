// Opening, saving, reloading and recovering, with the questions that keep work from being lost.
// Calls queue their work in the context, so any of them may come in the middle of a frame.
// Opening and saving run on another thread, one file at a time, while the window goes on.
#pragma once

#include "tools/context.h"
#include "tools/errand.h"

namespace sieve::testbed {

class Files {
public:
    explicit Files(Context& context) : context_(context) {}

    /// Keeps a copy of unsaved work in `folder`, and offers what an earlier run left there.
    void keepRecoveryIn(const std::filesystem::path& folder);
    /// Looks at the open file, and reloads it if it has changed.
    void poll();
    /// Call in each frame. Takes up the reading or writing that has just ended.
    void update();
    /// Waits for the reading or writing that is under way.
    void finish();
    [[nodiscard]] bool isBusy() const { return errand_.has_value(); }

    // These ask first if there is unsaved work. A scene that does not load leaves the current one.

    void unlessWorkIsLost(std::function<void()> action);
    void createNew();
    void open(const std::string& file);
    void openPreset(const std::string& name);
    void recover();
    void quit();

    /// Asks for a name only if the document has no file.
    void save();
    /// The file that a dialog for opening or saving starts from.
    [[nodiscard]] std::filesystem::path suggestion(Dialog dialog) const;
    /// Does what that dialog was for.
    void useFile(Dialog dialog, const std::filesystem::path& file);

    // With save(), the answers to the question about unsaved work.
    void discardAndGoOn();
    void stay() { waiting_ = nullptr; }

    /// The newest work that an earlier run left unsaved, if there is any.
    [[nodiscard]] const LostWork* lostWork() const {
        return lost_.empty() ? nullptr : &lost_.front();
    }
    void discardLostWork();

private:
    /// What is left of a job for the window's thread.
    using Sequel = std::function<void()>;

    void startJob(const std::string& doing, std::function<Sequel()> job);
    void finishJob();
    void saveDocument(const std::filesystem::path& file);
    void saveBeside(const std::filesystem::path& file, const Workbench::Writing& write);
    void saved(const std::filesystem::path& file, const std::string& note);
    void remember(const std::filesystem::path& file);
    void carrySelectionFrom(const Scene& before);

    Context& context_;
    std::function<void()> waiting_; ///< What the question about unsaved work holds up.
    std::vector<LostWork> lost_;
    Sequel sequel_;
    std::optional<Errand> errand_;
};

} // namespace sieve::testbed
