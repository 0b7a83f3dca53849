#include "croft/server/files/session.hpp"

#include <gmock/gmock.h>

#include "support/error_text.hpp"
#include "support/world_folder.hpp"

namespace croft::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class EditingSession : public testing::Test {
 protected:
  EditingSession() {
    folder.write("world.toml", "a = 1\nb = 1\n");
    reopen();
  }

  void reopen() {
    session.reset();
    session = std::make_unique<Session>(file, std::vector<std::filesystem::path>());
  }
  void write(const std::string& text, const std::string& gesture = "", const std::string& name = "world.toml") {
    session->edit(session->files().with(folder / name, text), "Write", gesture);
    session->keep_safe();
  }
  std::string text() const { return session->files().read(file); }

  test::WorldFolder folder;
  std::filesystem::path file = folder / "world.toml";
  std::unique_ptr<Session> session;
};

TEST_F(EditingSession, AGestureIsOneStepOfUndo) {
  write("a = 2\nb = 1\n", "drag");
  write("a = 1\nb = 1\n", "drag");
  write("a = 3\nb = 1\n", "drag");
  write("a = 4\nb = 1\n", "another");
  session->undo();
  EXPECT_EQ(text(), "a = 3\nb = 1\n");
  session->undo();
  EXPECT_THAT(session->files().unsaved(), IsEmpty());
  EXPECT_EQ(session->history().next_undo(), std::nullopt);
}

TEST_F(EditingSession, ACancelledGestureLeavesNoTrace) {
  write("a = 2\nb = 1\n");
  write("a = 3\nb = 1\n", "drag");
  write("c = 1\n", "drag", "new.toml");
  session->cancel_gesture("drag");
  EXPECT_EQ(text(), "a = 2\nb = 1\n");
  EXPECT_EQ(session->files().unsaved().size(), 1U);
  session->undo();
  EXPECT_EQ(text(), "a = 1\nb = 1\n");
}

TEST_F(EditingSession, UndoingPastASaveRemovesNewFilesAndFolders) {
  write("c = 1\n", "", "graphs/new.toml");
  session->save();
  EXPECT_EQ(folder.read("graphs/new.toml"), "c = 1\n");
  session->undo();
  session->save();
  EXPECT_FALSE(std::filesystem::exists(folder / "graphs"));
  session->redo();
  EXPECT_EQ(session->files().read(folder / "graphs/new.toml"), "c = 1\n");
}

TEST_F(EditingSession, MovingANodeMakesNoNewVersion) {
  const std::uint64_t version = session->version();
  write("format = 1\n", "", "canvas.toml");
  session->undo();
  EXPECT_EQ(session->version(), version);
}

TEST_F(EditingSession, AChangeOnDiskToOtherLinesIsMerged) {
  write("a = 2\nb = 1\n");
  folder.write("world.toml", "a = 1\nb = 5\n");
  EXPECT_TRUE(session->look_at_disk());
  EXPECT_FALSE(session->look_at_disk());
  session->save();
  EXPECT_EQ(folder.read("world.toml"), "a = 2\nb = 5\n");
}

TEST_F(EditingSession, AConflictStopsSavingUntilItIsResolved) {
  write("a = 2\nb = 1\n");
  folder.write("world.toml", "a = 3\nb = 1\n");
  EXPECT_THAT(test::error_text([&] { session->save(); }), HasSubstr("also been changed on disk"));
  EXPECT_EQ(folder.read("world.toml"), "a = 3\nb = 1\n");
  session->resolve("world.toml", false);
  EXPECT_EQ(text(), "a = 3\nb = 1\n");
  session->undo();
  session->save();
  EXPECT_EQ(folder.read("world.toml"), "a = 2\nb = 1\n");
}

TEST_F(EditingSession, AMergeThatWouldNotBeTomlIsAConflict) {
  write("c = 2\na = 1\nb = 1\n");
  folder.write("world.toml", "a = 1\nb = 1\nc = 3\n");
  session->look_at_disk();
  EXPECT_THAT(session->conflicts(), ElementsAre(file));
}

TEST_F(EditingSession, AFileThatIsAbsentForAMomentIsNoLastingConflict) {
  write("a = 2\nb = 1\n");
  std::filesystem::remove(file);
  session->look_at_disk();
  folder.write("world.toml", "a = 1\nb = 5\n");
  session->look_at_disk();
  EXPECT_THAT(session->conflicts(), IsEmpty());
  EXPECT_EQ(text(), "a = 2\nb = 5\n");
}

TEST_F(EditingSession, UnsavedWorkIsRestoredOverWhatHasChangedSince) {
  write("a = 2\nb = 1\n");
  folder.write("world.toml", "a = 1\nb = 5\n");
  reopen();
  EXPECT_EQ(text(), "a = 2\nb = 5\n");
  EXPECT_THAT(session->notices(), ElementsAre(HasSubstr("restored")));
  session->undo();
  session->keep_safe();
  reopen();
  EXPECT_EQ(text(), "a = 1\nb = 5\n");
  EXPECT_THAT(session->notices(), IsEmpty());
}

TEST_F(EditingSession, DamagedUnsavedWorkIsSetAside) {
  write("a = 2\nb = 1\n");
  const std::string damaged = folder.read(".croft/editor/unsaved").substr(0, 40);
  folder.write(".croft/editor/unsaved", damaged);
  reopen();
  session->keep_safe();
  EXPECT_THAT(session->notices(), ElementsAre(HasSubstr("cannot be restored")));
  EXPECT_THAT(folder.files_under(".croft/editor"), ElementsAre(testing::Pair(testing::_, damaged)));
}

}  // namespace
}  // namespace croft::server
