#include "croft/core/file_view.hpp"

#include <gmock/gmock.h>

#include "croft/core/files.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft {
namespace {

TEST(ConfinedFiles, NoSpellingOfAPathLeadsOut) {
  const test::ScratchFolder top;
  for (const char* folder : {"world", "world2"}) {
    create_folder(top / folder / "inner");
    write_file(top / folder / "a.txt", folder);
  }
  std::filesystem::create_directory_symlink(top / "world2/inner", top / "world/link");
  const FileView files = FileView::confined_to(std::array{top / "world/"});
  EXPECT_EQ(files.read(top / "world/inner/../a.txt"), "world");
  for (const char* path : {"world2/a.txt", "world/../world2/a.txt", "world/link/new.txt", "world/link/../a.txt",
                           "world/missing/../link/new.txt"}) {
    EXPECT_THAT(test::error_text([&] { files.read(top / path); }), testing::HasSubstr("outside")) << path;
    EXPECT_THAT(test::error_text([&] { files.with(top / path, ""); }), testing::HasSubstr("outside")) << path;
  }
  EXPECT_THAT(test::error_text([&] { files.version(top / "world2/none"); }), testing::HasSubstr("outside"));
  EXPECT_THAT(test::error_text([&] { files.list(top / "world/link", ".txt"); }), testing::HasSubstr("outside"));
}

struct JoinedText {
  std::string text;

  std::size_t bytes() const { return text.size(); }
};

TEST(DerivedFromFiles, IsMadeAgainOnlyWhenSomethingThatItReadChanges) {
  const test::ScratchFolder folder;
  write_file(folder / "a.txt", "a");
  int made = 0;
  const auto joined = [&](const FileView& view) {
    const auto join = [&](const FileView& files) {
      ++made;
      JoinedText all;
      std::ranges::for_each(files.list(folder.path(), ".txt"), [&](const auto& file) { all.text += files.read(file); });
      return all;
    };
    return view.derived<JoinedText>(1, join)->text;
  };
  const FileView files;
  EXPECT_EQ(joined(files), "a");
  EXPECT_EQ(joined(files.with(folder / "other.png", "x")), "a");
  EXPECT_EQ(made, 1);
  EXPECT_EQ(joined(files.with(folder / "b.txt", "b")), "ab");
  write_file(folder / "a.txt", "A");
  EXPECT_EQ(joined(files.refreshed()), "A");
}

}  // namespace
}  // namespace croft
