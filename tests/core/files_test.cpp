#include "croft/core/files.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {
namespace {

bool is_told(const std::string& error, const std::filesystem::path& path, const std::string& problem) {
  return error.starts_with(path.string() + ": " + problem);
}

TEST(Files, APendingFileReplacesTheOldOnlyWhenPublished) {
  const ScratchFolder folder;
  write_file(folder / "a", "old and long");
  PendingFile(folder / "a").append("dropped");
  PendingFile file(folder / "a");
  file.append("new");
  EXPECT_EQ(read_file(folder / "a"), "old and long");
  file.publish();
  EXPECT_EQ(read_file(folder / "a"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, OnlyAbandonedFilesAreDeleted) {
  const ScratchFolder folder;
  write_file(folder / ".croft-1-0.tmp", "left by a kill");
  write_file(folder / "notes.tmp", "someone's");
  PendingFile file(folder / "a");
  delete_abandoned_files(folder.path());
  file.publish();
  EXPECT_THAT(files_in(folder.path(), ".tmp"), testing::ElementsAre(folder / "notes.tmp"));
  EXPECT_FALSE(std::filesystem::exists(folder / ".croft-1-0.tmp"));
}

TEST(Files, OnePendingFileIsAppendedToAnotherWhole) {
  const ScratchFolder folder;
  std::string bytes(2'500'000, '\0');
  for (std::size_t at = 0; at < bytes.size(); at += 997) {
    bytes[at] = static_cast<char>(at);
  }
  PendingFile body(folder / "a");
  body.append(bytes);
  PendingFile file(folder / "a");
  file.append("head");
  file.append(body);
  EXPECT_EQ(file.size(), bytes.size() + 4);
  file.publish();
  EXPECT_TRUE(read_file(folder / "a") == "head" + bytes);
}

TEST(Files, WhatIsNoFileIsRefusedAtOnceAndLeftAlone) {
  const ScratchFolder folder;
  create_folder(folder / "a/b");
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  for (const std::filesystem::path& path : {folder / "a/b", folder / "pipe"}) {
    EXPECT_PRED3(is_told, error_text([&] { read_file(path); }), path, "is a folder or a device");
    EXPECT_PRED3(is_told, error_text([&] { write_file(path, ""); }), path, "is a folder or a device");
  }
  EXPECT_TRUE(std::filesystem::is_fifo(folder / "pipe"));
  const std::filesystem::path lost = folder / "lost/a";
  EXPECT_PRED3(is_told, error_text([&] { read_file(lost); }), lost, "there is no such file");
  EXPECT_PRED3(is_told, error_text([&] { write_file(lost, ""); }), lost, "cannot be written");
  EXPECT_PRED3(is_told, error_text([&] { create_folder(folder / "pipe"); }), folder / "pipe", "cannot be made");
}

}  // namespace
}  // namespace croft::test
