// Opening and saving go on behind the window. A named pipe holds them up for as long as a test
// likes.
#include "document/editing.h"
#include "document/files.h"
#include "document/helpers/helpers.h"
#include "tools/files.h"

#include <gtest/gtest.h>

#include <sys/stat.h>

namespace sieve::testbed {
namespace {

class SlowFile : public testing::Test {
protected:
    SlowFile() { mkfifo(pipe.c_str(), 0600); }

    void rename(const std::string& name) { context.apply(renameBody(context.design(), 0, name)); }
    [[nodiscard]] std::string name() const { return context.design().bodies[0].name; }
    [[nodiscard]] std::string notice() const { return context.notice.value().text; }
    void finish() {
        files.finish();
        context.runQueued();
    }

    const TempFolder folder;
    const std::string pipe = folder / "pipe.json";
    Context context{Document::open(folder.write("own.json", textWith("old"))), {}, true, [] {}};
    Files files{context};
};

TEST_F(SlowFile, TheOldSceneStaysUntilTheNewOneIsRead) {
    files.open(pipe);
    context.runQueued();
    EXPECT_EQ(name(), "old");
    EXPECT_PRED2(mentions, notice(), "Opening");
    writeFileAtomically(pipe, textWith("new"));
    finish();
    EXPECT_EQ(name(), "new");
    EXPECT_FALSE(context.notice);
}

TEST_F(SlowFile, AnEditMadeWhileOpeningIsNotLostUnasked) {
    files.open(pipe);
    context.runQueued();
    rename("mine");
    writeFileAtomically(pipe, textWith("new"));
    finish();
    EXPECT_EQ(name(), "mine");
    EXPECT_EQ(context.dialog, Dialog::Unsaved);
}

TEST_F(SlowFile, AnEditMadeWhileSavingRemainsUnsaved) {
    rename("saved");
    files.useFile(Dialog::SaveAs, pipe);
    context.runQueued();
    EXPECT_PRED2(mentions, notice(), "Saving");
    rename("later");
    EXPECT_EQ(parseScene(readFile(pipe), pipe).bodies[0].name, "saved");
    finish();
    EXPECT_PRED2(mentions, notice(), "Saved");
    EXPECT_EQ(context.bench.document().path(), pipe);
    EXPECT_TRUE(context.bench.document().hasUnsavedWork());
    context.bench.undo();
    EXPECT_FALSE(context.bench.document().hasUnsavedWork());
}

TEST_F(SlowFile, QuittingWaitsForTheSaveAndAsksAgainAfterAnotherEdit) {
    for (const bool editsMeanwhile : {true, false}) {
        rename(editsMeanwhile ? "first" : "second");
        files.quit();
        context.runQueued();
        ASSERT_EQ(std::exchange(context.dialog, Dialog::None), Dialog::Unsaved);
        files.useFile(Dialog::SaveAs, pipe);
        context.runQueued();
        EXPECT_FALSE(context.quitting);
        if (editsMeanwhile) {
            rename("later");
        }
        readFile(pipe);
        finish();
        EXPECT_EQ(context.quitting, !editsMeanwhile);
        EXPECT_EQ(std::exchange(context.dialog, Dialog::None) == Dialog::Unsaved, editsMeanwhile);
    }
}

TEST_F(SlowFile, ASaveThatFailsSaysWhyAndHoldsBackWhatWaitedForIt) {
    rename("mine");
    files.quit();
    files.useFile(Dialog::SaveAs, folder / "no such folder/scene.json");
    finish();
    EXPECT_PRED2(mentions, notice(), "cannot write it");
    EXPECT_FALSE(context.quitting);
    EXPECT_TRUE(context.bench.document().hasUnsavedWork());
}

} // namespace
} // namespace sieve::testbed
