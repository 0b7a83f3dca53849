#include <gmock/gmock.h>

#include "croft/core/file_bytes.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/files.hpp"
#include "support/croft_process.hpp"
#include "support/error_text.hpp"

namespace croft::test {
namespace {

// Reading so much, even just for its hash, would pass the cap on time.
constexpr std::uint64_t kVastFileBytes = std::uint64_t{1} << 40;
constexpr const char* kVastFileRefusal =
    "has 1099511627776 bytes, and the limit for a file that is read whole is 16 GiB; split it";

void write_sparse_file(const std::filesystem::path& path, std::string_view start, std::uint64_t size) {
  write_file(path, start);
  std::filesystem::resize_file(path, size);
}

void expect_vast_file_refused(const std::string& name, std::string_view start, const std::string& settings) {
  const ScratchFolder folder;
  write_file(folder / "world.toml", "format = 1\n[world]\nbounds = [0, 0, 16, 16]\n" + settings);
  write_sparse_file(folder / name, start, kVastFileBytes);
  const Ending ending = run_capped(folder.path(), {"build", ".", "--format", "none", "--no-cache"});
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(kVastFileRefusal)));
}

TEST(FileSize, AVastPictureOfHeightsIsRefusedUnread) {
  expect_vast_file_refused("vast.png", "\x89PNG\r\n\x1a\n", "[nodes.a]\ntype = \"heightmap\"\nfile = \"vast.png\"\n");
}

TEST(FileSize, AVastMaskIsRefusedUnread) {
  expect_vast_file_refused("vast.png", "\x89PNG\r\n\x1a\n", "[nodes.a]\ntype = \"image\"\nfile = \"vast.png\"\n");
}

TEST(FileSize, AVastModelIsRefusedUnread) {
  expect_vast_file_refused("vast.glb", "glTF", "[assets]\nrock = { file = \"vast.glb\" }\n");
}

TEST(FileSize, EveryWayToReadAFileWholeHasTheLimit) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder / "vast";
  write_sparse_file(path, "", kVastFileBytes);
  struct Nothing {
    static std::size_t bytes() { return 0; }
  };
  const auto refused = testing::HasSubstr(kVastFileRefusal);
  EXPECT_THAT(error_text([&] { read_file(path); }), refused);
  EXPECT_THAT(error_text([&] { FileBytes::on_disk(path).part(0, kVastFileBytes); }), refused);
  EXPECT_THAT(error_text([&] { FileView().read(path); }), refused);
  const auto decode = [](const std::string& /*bytes*/) { return Nothing{}; };
  EXPECT_THAT(error_text([&] { FileView().decoded<Nothing>(path, "test", decode); }), refused);
  const auto derive = [&](const FileView& files) { return decode(files.read(path)); };
  EXPECT_THAT(error_text([&] { FileView().derived<Nothing>(1, derive); }), refused);
}

TEST(FileSize, AFileOfAnySizeIsReadInParts) {
  const ScratchFolder folder;
  write_sparse_file(folder / "vast", "head", kVastFileBytes);
  const FileBytes bytes = FileBytes::on_disk(folder / "vast");
  EXPECT_EQ(bytes.part(0, 4), "head");
  EXPECT_EQ(bytes.part(kVastFileBytes - 2, kVastFileBytes), std::string(2, '\0'));
}

TEST(FileSize, AFileOfJustTheLimitMayBeHeld) {
  const ScratchFolder folder;
  write_sparse_file(folder / "largest", "", kMostWholeFileBytes);
  write_sparse_file(folder / "larger", "", kMostWholeFileBytes + 1);
  EXPECT_FALSE(is_too_large_to_hold(folder / "largest"));
  EXPECT_TRUE(is_too_large_to_hold(folder / "larger"));
  EXPECT_FALSE(is_too_large_to_hold(folder / "absent"));
}

}  // namespace
}  // namespace croft::test
