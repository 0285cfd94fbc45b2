// Saving, noticing changes on disk, and recovery: nothing of the user's is lost.
#include "document/editing.h"
#include "document/files.h"
#include "document/helpers/helpers.h"
#include "document/recovery.h"

#include <gtest/gtest.h>

#include <sys/resource.h>

#include <csignal>

namespace sieve::testbed {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

void rename(Document& document, const std::string& name) {
    document.apply(renameBody(*document.scene(), 0, name));
}

std::string nameIn(const std::string& file) { return Document::open(file).scene()->bodies[0].name; }

TEST(Saving, KeepsPermissionsAndWritesThroughALink) {
    TempFolder folder;
    const std::string real = folder.write("real.json", textWith("a"));
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(real, folder / "link.json");
    Document document = Document::open(folder / "link.json");
    rename(document, "b");
    EXPECT_EQ(document.save(), "");
    EXPECT_EQ(nameIn(real), "b");
    EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(folder.list(), (Names{"link.json", "real.json"}));
}

TEST(Saving, ALinkToAFileThatIsYetToBeMadeStaysALink) {
    TempFolder folder;
    fs::create_symlink("real.json", folder / "link.json");
    writeFileAtomically(folder / "link.json", "text");
    EXPECT_EQ(readFile(folder / "real.json"), "text");
}

TEST(Saving, AWriteThatFailsHalfwayLeavesTheOldFileWhole) {
    TempFolder folder;
    const std::string text = "// A copy of this fits, and the new text does not.\n" + textWith("a");
    const std::string file = folder.write("scene.json", text);
    Document document = Document::open(file);
    rename(document, std::string(1000, 'b'));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{500, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string message = errorOf([&] { document.save(); });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_PRED2(mentions, message, "scene.json: error: cannot write it");
    EXPECT_EQ(readFile(file), text);
    EXPECT_EQ(folder.list(), Names{"scene.json"});
    EXPECT_TRUE(document.hasUnsavedWork());
}

TEST(Saving, CommentsAreKeptInACopyThatReplacesNoOther) {
    TempFolder folder;
    const std::string text = "// mine\n" + textWith("a");
    const std::string file = folder.write("scene.json", text);
    folder.write("scene.json.bak", "older");
    Document document = Document::open(file);
    document.save();
    EXPECT_EQ(readFile(file), text);
    rename(document, "http://b");
    EXPECT_PRED2(mentions, document.save(), "comments; the old text is in scene.json.2.bak");
    EXPECT_EQ(readFile(folder / "scene.json.2.bak"), text);
    EXPECT_EQ(readFile(folder / "scene.json.bak"), "older");
    rename(document, "c");
    EXPECT_EQ(document.save(), "");
}

TEST(Saving, SomeoneElsesChangeIsKeptToo) {
    TempFolder folder;
    Document document = Document::open(folder.write("scene.json", textWith("a")));
    rename(document, "mine");
    folder.write("scene.json", textWith("theirs"));
    EXPECT_PRED2(mentions, document.save(), "changed on disk");
    EXPECT_EQ(nameIn(folder / "scene.json.bak"), "theirs");
    EXPECT_EQ(nameIn(folder / "scene.json"), "mine");
}

TEST(Saving, APresetNeedsANameAndItsBitsAloneNeverNag) {
    Document document = Document::open("plank-and-disc");
    document.apply({"Bit", {SetFilter{.selector = "plank", .mask = BitsChange::to(0)}}});
    EXPECT_TRUE(document.isModified());
    EXPECT_FALSE(document.hasUnsavedWork());
    rename(document, "beam");
    EXPECT_TRUE(document.hasUnsavedWork());
    EXPECT_PRED2(mentions, errorOf([&] { document.save(); }), "new name");
    document.undo();
    EXPECT_FALSE(document.hasUnsavedWork());
}

TEST(Reloading, OurOwnSaveIsNoChangeAndUndoSurvivesBoth) {
    TempFolder folder;
    Document document = Document::open(folder.write("scene.json", textWith("a")));
    rename(document, "b");
    document.save();
    EXPECT_FALSE(document.fileChanged());
    folder.write("scene.json", textWith("from an editor"));
    EXPECT_TRUE(document.fileChanged());
    EXPECT_FALSE(document.fileChanged());
    document.reload();
    EXPECT_EQ(document.scene()->bodies[0].name, "from an editor");
    EXPECT_FALSE(document.isModified());
    document.undo();
    document.undo();
    EXPECT_EQ(document.scene()->bodies[0].name, "a");
    EXPECT_TRUE(document.isModified());
}

TEST(Recovery, WorkIsOfferedOnlyOnceItsProgramIsGone) {
    TempFolder folder;
    const std::string file = folder.write("scene.json", textWith("a"));
    {
        Document document = Document::open(file);
        rename(document, "unsaved");
        RecoveryFile copy(folder / "recovery");
        copy.update(document);
        ASSERT_TRUE(copy.finish());
        EXPECT_TRUE(findLostWork(folder / "recovery").empty());
    }
    const std::vector<LostWork> lost = findLostWork(folder / "recovery");
    ASSERT_EQ(lost.size(), 1U);
    Document document = recover(lost[0]);
    EXPECT_TRUE(document.hasUnsavedWork());
    EXPECT_FALSE(document.fileChanged());
    document.save();
    EXPECT_EQ(nameIn(file), "unsaved");
    discard(lost[0]);
    EXPECT_TRUE(fs::is_empty(folder / "recovery"));
}

TEST(Recovery, SavedWorkLeavesNothingBehind) {
    TempFolder folder;
    {
        Document document = Document::open(folder.write("scene.json", textWith("a")));
        RecoveryFile copy(folder / "recovery");
        rename(document, "b");
        copy.update(document);
        copy.finish();
        document.save();
        copy.update(document);
    }
    EXPECT_TRUE(fs::is_empty(folder / "recovery"));
}

TEST(Recovery, AFolderThatCannotBeWrittenIsReportedOnce) {
    TempFolder folder;
    RecoveryFile copy(folder.write("a file", ""));
    copy.update(Document::unsaved({}, "untitled", {}));
    EXPECT_FALSE(copy.finish());
    EXPECT_NE(copy.takeError(), "");
    EXPECT_EQ(copy.takeError(), "");
}

} // namespace
} // namespace sieve::testbed
