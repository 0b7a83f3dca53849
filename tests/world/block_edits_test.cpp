#include "croft/world/block_edits.hpp"

#include <gmock/gmock.h>

#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/world/edit_history.hpp"
#include "support/block_worlds.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// One block file, edited in memory as an editor does it.
class BlockSession {
 public:
  explicit BlockSession(const std::string& start = "format = 1\n") : files(FileView().with(path, start)) {}

  std::string text() const { return files.read(path); }
  FoundBlock operator[](std::string_view name) const { return find_block(files, path, name); }
  Solid whole() const { return boolean_of(steps_of(*read_block_file(files, path))); }
  void commit(const FileView& changed) {
    history.record("edit", files, changed);
    files = changed;
  }
  void add(const NewBlock& block) { commit(add_block(files, path, block)); }
  template <class Edit>
  void reshape(std::string_view name, const Edit& edit) {
    commit(reshape_block(files, (*this)[name], edit(own_solid((*this)[name]))));
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "blocks/gate.toml";
  FileView files;
  EditHistory history{folder.path()};
};

TEST(BlockEdits, PushingPullingAndTurningLeaveTheSameFile) {
  BlockSession session;
  session.add({.name = "wedge", .place = {{10.1, 0.3, 0}, {0, 0, 30.1}}, .solid = ramp_solid({3, 2, 1.7})});
  const std::string start = session.text();
  const Solid& wedge = session["wedge"].block->solid;
  const auto is_sloped = [&](const Face& face) { return normal_of(wedge, face).z > 0.1; };
  const Selection slope{
      .faces = {static_cast<std::uint32_t>(std::ranges::find_if(wedge.faces, is_sloped) - wedge.faces.begin())}};
  for (const double way : {1, -1}) {
    for (int turn = 0; turn < 100; ++turn) {
      session.reshape("wedge", [&](const Solid& solid) { return push_faces(solid, slope, way * 0.01); });
    }
    EXPECT_EQ(session.text() == start, way < 0);
  }
  for (int turn = 0; turn < 200; ++turn) {
    session.reshape("wedge", [&](const Solid& solid) {
      return push_faces(solid, slope, turn % 2 == 0 ? 0.3 : -0.3, turn < 100 ? 0.1 : 0);
    });
  }
  EXPECT_EQ(session.text(), start);
  for (const Vec3 quarter : {Vec3{0, 0, 90}, Vec3{0, -90, 0}, Vec3{90, 0, 0}}) {
    for (int turn = 1; turn <= 4; ++turn) {
      session.commit(turn_block(session.files, session["wedge"], quarter));
      EXPECT_EQ(session.text() == start, turn == 4);
    }
  }
}

TEST(BlockEdits, ExtrudingTwoFacesIsCancelledUndoneAndRedoneExactly) {
  BlockSession session(wall_with_door());
  const std::string start = session.text();
  const auto extrude = [](const Solid& solid) { return extrude_faces(solid, {.faces = {1, 3}}, 1); };
  const FileView cancelled = reshape_block(session.files, session["wall"], extrude(own_solid(session["wall"])));
  EXPECT_EQ(session.text(), start);
  session.reshape("wall", extrude);
  EXPECT_EQ(session.text(), cancelled.read(session.path));
  EXPECT_TRUE(is_solid(session.whole(), 17));
  session.files = session.history.undo(session.files.saved()).files;
  EXPECT_EQ(session.text(), start);
  EXPECT_TRUE(is_solid(session.whole(), 11));
  session.files = session.history.redo(session.files.saved()).files;
  EXPECT_EQ(session.text(), cancelled.read(session.path));
  EXPECT_TRUE(is_solid(session.whole(), 17));
  EXPECT_EQ(error_text([&] { session.history.redo(session.files); }), "there is nothing to redo");
  EXPECT_THAT(error_text([&] { session.history.undo(session.files.with(session.path, session.text() + "# mine\n")); }),
              HasSubstr("has been changed elsewhere"));
}

TEST(BlockEdits, OnlyWhatChangesIsWrittenAgain) {
  const auto file = [](std::string_view yaw, std::string_view apex, std::string_view more) {
    return fmt::format(
        "\xef\xbb\xbf# A spire.\r\nformat = 1\r\n\r\n[blocks.'a spire']  # On the gate.\r\n{}yaw = {} # Faces the "
        "road.\r\n"
        "vertices = [\r\n\t[0.0, 0, 0],  # Corner.\r\n\t[2, 0,0],\r\n\t[0, 2, 0],\r\n\t{} # Tip.\r\n]\r\n"
        "faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]",
        more, yaw, apex);
  };
  BlockSession session(file("90", "[0, 0, 2.0]", ""));
  session.reshape("a spire", [](const Solid& solid) { return move_parts(solid, {.vertices = {3}}, {0, 0, 0.1}); });
  session.commit(turn_block(session.files, session["a spire"], {0, 0, -90}));
  session.commit(move_block(session.files, session["a spire"], {1.1, 0, 0}, 0.5));
  EXPECT_EQ(session.text(), file("0", "[0, 0, 2.1]", "at = [1, 0, 0]\r\n"));
  session.reshape("a spire", [](const Solid& solid) { return bevel_parts(solid, {.vertices = {1}}, 0.5); });
  EXPECT_THAT(session.text(), HasSubstr("\t[0.0, 0, 0],  # Corner.\r\n\t[0, 2, 0],\r\n\t[0, 0, 2.1], # Tip.\r\n\t[1."));
}

TEST(BlockEdits, BlocksWrittenInlineAreEditedInTheirOrder) {
  const std::string shape =
      "vertices = [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]], faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]";
  for (const std::string& blocks : {"[blocks]\nb = { " + shape + " } # First.\na.at = [1, 0, 0]\n",
                                    "blocks = { b = { " + shape + " }, a = {} } # First.\n"}) {
    BlockSession session("format = 1\n" + blocks);
    session.commit(move_block(session.files, session["b"], {0, 0, 1}));
    EXPECT_EQ(session["b"].file->blocks[0].name, "b");
    EXPECT_EQ(session["b"].block->place.at, (Vec3{0, 0, 1}));
    EXPECT_THAT(session.text(), HasSubstr("# First.\n[blocks.b]\nat = [0, 0, 1]\n"));
  }
}

TEST(BlockEdits, AMirroredWallTakesItsDoorAlong) {
  BlockSession session(wall_with_door("yaw = 30\npitch = 10\nroll = 5\n"));
  session.reshape("wall", [](const Solid& solid) { return move_parts(solid, {.vertices = {4}}, {0, 0, 0.5}); });
  const Solid before = session.whole();
  const std::string start = session.text();
  session.commit(mirror_block(session.files, session["wall"], {.axis = 1, .at = 5}));
  const Solid after = session.whole();
  EXPECT_NEAR(volume_of(after), volume_of(before), 1e-4);
  for (const Vec3 vertex : before.vertices) {
    EXPECT_TRUE(std::ranges::any_of(
        after.vertices, [&](Vec3 image) { return length(image - Vec3{vertex.x, 10 - vertex.y, vertex.z}) < 1e-3; }));
  }
  session.commit(mirror_block(session.files, session["wall"], {.axis = 1, .at = 5}));
  EXPECT_EQ(session.text(), start);
  session.commit(mirror_block(session.files, session["wall"], {.axis = 0, .at = 0, .copy = "west"}));
  EXPECT_EQ(session["door_2"].block->parent, "west");
  EXPECT_NEAR(volume_of(session.whole()), 2 * volume_of(before), 1e-3);
}

TEST(BlockEdits, AnArrayOfDoorsCutsTheWallAndAnArrayOfWallsTurns) {
  BlockSession session(wall_with_door());
  session.commit(array_block(session.files, session["door"], {.count = 3, .step = {-2, 0, 0}}));
  EXPECT_TRUE(is_solid(session.whole(), 9));
  session.commit(array_block(session.files, session["wall"], {.count = 4, .step = {10, 10, 0}, .turn = 90}));
  EXPECT_TRUE(is_solid(session.whole(), 36));
  EXPECT_EQ(session["wall_3"].block->place.at, (Vec3{20, 50, 0}));
  EXPECT_EQ(session["wall_4"].block->place.angles.z, -90);
  session.commit(delete_block(session.files, session["wall_2"]));
  EXPECT_EQ(session["wall"].file->blocks.size(), 12);
}

TEST(BlockEdits, ABlockStaysPutUnderANewParentAndTakesItsCommentsInANewOrder) {
  BlockSession session(wall_with_door("yaw = 30\n") + "\n# Holds the roof." +
                       box_block("post", {1, 1, 3}, "at = [3, 4, 5]\npitch = 90\nroll = 20\n"));
  const Affine before = session["post"].file->placement_of(*session["post"].block);
  session.commit(change_block(session.files, session["post"],
                              {.mode = BooleanOperation::subtract, .parent = "door", .before = "door"}));
  const Affine after = session["post"].file->placement_of(*session["post"].block);
  EXPECT_LT(length(after.point({1, 2, 3}) - before.point({1, 2, 3})), 2e-6);
  EXPECT_THAT(session.text(),
              HasSubstr("]]\n\n# Holds the roof.\n[blocks.post]\nparent = \"door\"\nmode = \"subtract\"\n"));
  EXPECT_EQ(session["post"].file->blocks[1].name, "post");
  EXPECT_THAT(error_text([&] { change_block(session.files, session["wall"], {.parent = "post"}); }),
              HasSubstr("inside itself"));
}

TEST(BlockEdits, PaintStaysOnFacesThatAreEdited) {
  BlockSession session(wall_with_door());
  EXPECT_THAT(error_text([&] { paint_block(session.files, session["wall"], {1}, "tile"); }),
              HasSubstr(R"(no material "tile")"));
  session.commit(paint_block(session.files, session["wall"], {1}, "tile", Setting::of_text("#a33")));
  session.reshape("wall", [](const Solid& solid) { return slice_solid(solid, bisector_of(solid, {4, 5})); });
  EXPECT_THAT(session.text(), HasSubstr("face_materials = { tile = [1, 7] }\n"));
  session.commit(paint_block(session.files, session["wall"], {}, "tile"));
  EXPECT_EQ(session["door"].block->solid.materials[0].name, "tile");
  EXPECT_EQ(session["wall"].block->solid.materials.size(), 1);
}

}  // namespace
}  // namespace croft::test
