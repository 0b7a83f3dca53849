#include <gmock/gmock.h>

#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// A world whose folder is a repository with the driver, on the branch `ours`.
class SharedWorld : public WorldFolder {
 public:
  SharedWorld() {
    write("world.toml", std::string(kWorld) + "woods = { type = 'paint' }\n");
    write(".gitignore", ".croft/\n");
    git({"init", "-q", "-b", "ours"});
    EXPECT_EQ(run_other_program("sh", "/", {"-c", output_of({"merge-setup", "."})}).status, 0);
    commit();
  }

  Ending git(std::vector<std::string> words) const {
    words.insert(words.begin(), {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "git", "-c", "user.name=test",
                                 "-c", "user.email=test@example.invalid"});
    return run_other_program("env", path(), std::move(words));
  }
  void commit() const {
    git({"add", "-A"});
    EXPECT_EQ(git({"commit", "-q", "-m", "Edit"}).status, 0);
  }

  template <class Ours, class Theirs>
  Ending merge(const Ours& ours, const Theirs& theirs) const {
    git({"checkout", "-q", "-b", "theirs"});
    theirs(*this);
    commit();
    git({"checkout", "-q", "ours"});
    ours(*this);
    commit();
    return git({"merge", "--no-edit", "theirs"});
  }
};

void edit_near(const WorldFolder& world, const std::string& place) {
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=" + place, "--radius", "12"});
  world.output_of({"paint", ".", "woods", "--at=" + place, "--radius", "12"});
  world.output_of({"place", ".", "oak", "--at=" + place});
}

TEST(GitMerge, JoinsTwoPeoplesWorkInTheSameFiles) {
  const auto ours = [](const WorldFolder& world) {
    edit_near(world, "40,60");
    world.replace("offset = [0, 0, -0.3]", "offset = [0, 0, -0.5]");
  };
  const auto theirs = [](const WorldFolder& world) {
    edit_near(world, "200,180");
    world.replace("yaw = [0, 360]", "yaw = [0, 90]");
  };
  const SharedWorld merged;
  const Ending ending = merged.merge(ours, theirs);
  ASSERT_EQ(ending.status, 0) << ending.output << ending.errors;

  const SharedWorld in_turn;
  ours(in_turn);
  theirs(in_turn);
  EXPECT_EQ(merged.read("world.toml"), in_turn.read("world.toml"));
  EXPECT_EQ(merged.files_under("overrides"), in_turn.files_under("overrides"));
  EXPECT_TRUE(merged.files_under("paint") == in_turn.files_under("paint"));
  EXPECT_TRUE(merged.files_under("sculpt") == in_turn.files_under("sculpt"));
}

TEST(GitMerge, JoinsTilesThatOneSideEmptied) {
  const auto start = [](const SharedWorld& world) {
    edit_near(world, "40,60");
    world.commit();
  };
  const auto ours = [](const WorldFolder& world) {
    for (const char* target : {"ground", "woods"}) {
      world.output_of({"paint", ".", target, "--brush", "erase", "--at=40,60", "--radius", "20", "--falloff", "0"});
    }
    const std::string entries = world.read("overrides/0_0.toml");
    world.output_of({"override", ".", entries.substr(entries.find("[instances.") + 11, 16), "--revert"});
  };
  const auto theirs = [](const WorldFolder& world) { edit_near(world, "200,180"); };
  const SharedWorld merged;
  start(merged);
  const Ending ending = merged.merge(ours, theirs);
  ASSERT_EQ(ending.status, 0) << ending.output << ending.errors;

  const SharedWorld only_theirs;
  theirs(only_theirs);
  for (const char* folder : {"overrides", "paint", "sculpt"}) {
    EXPECT_TRUE(merged.files_under(folder) == only_theirs.files_under(folder)) << folder;
  }
}

TEST(GitMerge, StopsWhereBothChangedTheSameThing) {
  const auto edit = [](const std::string& value) {
    return [=](const WorldFolder& world) {
      world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=40,60", "--radius", "5", "--value", value});
      world.replace("lift = 0", "lift = " + value);
    };
  };
  const SharedWorld world;
  const Ending ending = world.merge(edit("1"), edit("2"));
  EXPECT_EQ(ending.status, 1);
  // The samples of a 2 m lattice that lie within 5 m of one of them.
  EXPECT_THAT(ending.errors, HasSubstr("sculpt/ground/0_0.exr: both changed 21 samples, within 36,56,44,64"));
  EXPECT_THAT(ending.errors, HasSubstr("world.toml:7: both changed params.lift"));
  EXPECT_THAT(world.read("world.toml"), HasSubstr("<<<<<<< ours\nlift = 1\n=======\nlift = 2\n>>>>>>> theirs\n"));
  EXPECT_EQ(world.git({"diff", "--name-only", "--diff-filter=U"}).output, "sculpt/ground/0_0.exr\nworld.toml\n");
}

TEST(MergeFileCommand, LeavesOursAloneIfAFileIsMissing) {
  const WorldFolder world;
  const Ending ending = world.run({"merge-file", "world.toml", "world.toml", "absent", "--path", "world.toml"});
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("absent"));
  EXPECT_EQ(world.read("world.toml"), WorldFolder::kWorld);
}

TEST(MergeSetupCommand, ExtendsTheAttributesOnceAndQuotesTheFolder) {
  const WorldFolder top;
  const std::string folder = "it's $HOME; 100%";
  top.write(folder + "/world.toml", WorldFolder::kWorld);
  top.write(folder + "/.gitattributes", "*.toml merge=croft\r\n*.glb binary");
  run_other_program("git", top.path(), {"init", "-q"});
  top.output_of({"merge-setup", folder});
  EXPECT_EQ(run_other_program("sh", "/", {"-c", top.output_of({"merge-setup", folder})}).status, 0);
  EXPECT_EQ(top.read(folder + "/.gitattributes"),
            "*.toml merge=croft\r\n*.glb binary\r\n*[0-9]_*[0-9].png merge=croft -text\r\n"
            "*[0-9]_*[0-9].exr merge=croft -text\r\n");
  EXPECT_THAT(top.read(".git/config"), HasSubstr(" merge-file %O %A %B --path=%P"));
}

}  // namespace
}  // namespace croft::test
