// The import and export commands, and other tools' files in the rest of the program.
#include "helpers.h"

#include "document/document.h"
#include "document/error.h"
#include "document/files.h"
#include "document/json.h"

namespace sieve::testbed {
namespace {

const std::string ball = R"([gd_scene format=3]
[node name="Ball" type="RigidBody2D"]
collision_layer = 1048576
collision_mask = 1048576
)";

class Commands : public testing::Test {
protected:
    Commands() {
        folder.write("game/project.godot", "config_version=5\n");
        folder.write("game/ball.tscn", ball);
    }

    TempFolder::Outcome sieve2d(const std::string& words) {
        return folder.run("'" SIEVE_PROGRAM "' " + words);
    }

    TempFolder folder;
};

TEST_F(Commands, ImportWritesASceneAndListsWhatItLeftOut) {
    const TempFolder::Outcome outcome = sieve2d("import game/project.godot -o out.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.output, "out.json: 1 body, 0 joints, 0 named layers\n");
    EXPECT_TRUE(holds(outcome.errors, "note: A circle stands in"));
    EXPECT_EQ(open(folder.path / "out.json").bodies[0].origin->file, "game/ball.tscn");
    const JsonDocument json(sieve2d("import game -o out.json --json").output, "output");
    EXPECT_EQ(json.root().require("notes").items().size, 2);
}

TEST_F(Commands, NothingOverwritesAFileThatItReads) {
    for (const char* words :
         {"import game -o game/ball.tscn", "export game --to love -o game/ball.tscn"})
        EXPECT_EQ(sieve2d(words).status, 2) << words;
    EXPECT_THROW(Document::open((folder.path / "game/ball.tscn").string()).save(), InputError);
    EXPECT_EQ(readFile(folder.path / "game/ball.tscn"), ball);
}

TEST_F(Commands, ExportPrintsCodeAloneAndItsChangesApart) {
    const TempFolder::Outcome outcome = sieve2d("export game --to LOVE --fixture Ball");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.output.ends_with("return filters\n"));
    EXPECT_TRUE(holds(outcome.errors, "note: Renumbered bit 20 as bit 0."));
    const JsonDocument json(sieve2d("export game --to love --fixture Ball --json").output,
                            "output");
    EXPECT_EQ(json.root().require("text").string(), outcome.output);
}

TEST_F(Commands, BadInputExitsWithTwoAndWritesNothing) {
    folder.write("empty/readme", "");
    for (const auto& [words, cause] : {std::pair("export game --to havok", "box2d3, box2d2"),
                                       {"import empty -o out.json", "neither project.godot"},
                                       {"import gone.tscn -o out.json", "gone.tscn"}}) {
        const TempFolder::Outcome outcome = sieve2d(words);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.output, "");
        EXPECT_TRUE(holds(outcome.errors, cause));
    }
    EXPECT_FALSE(fs::exists(folder.path / "out.json"));
}

TEST_F(Commands, AProjectOpensDirectlyInOtherCommands) {
    EXPECT_TRUE(holds(sieve2d("run game/project.godot --steps 1 --json").output, "\"Ball\""));
}

} // namespace
} // namespace sieve::testbed
