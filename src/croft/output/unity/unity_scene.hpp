#pragma once

#include <map>
#include <string>
#include <vector>

#include "croft/data/mesh.hpp"
#include "croft/output/folders/export_folder.hpp"

// Unity is left-handed, with Y up. Here its X is east and its Z north.

namespace croft {

constexpr Vec3 to_unity(Vec3 place) { return Vec3{place.x, place.z, place.y} + Vec3{}; }

/// Unity's importers negate the x of a glTF or an FBX, which leaves a model half a turn from that. Croft's models are
/// stored the same way, and each instance turns its model back, so a prefab can take the place of its preview.
constexpr Quat kUnityHalfTurn{0, 0, 1, 0};

/// Ten numbers with commas between: a place, a rotation and a scale.
std::string unity_pose(Vec3 place, Quat turn = {}, Vec3 scale = {1, 1, 1});
std::string unity_numbers(Vec3 vector);
/// A list of names and values as texts, which is all that Unity's reader of JSON can take.
std::string unity_pairs(const Attributes& attributes, std::size_t row);

/// A .croft file: the JSON from which engines/unity/CroftImporter.cs makes a prefab.
class UnityScene {
 public:
  explicit UnityScene(ExportFolder::Group& files) : files_(files) {}

  /// `path` is that of the object, under the root. A missing parent is added. `members` each start with a comma.
  void node(const std::string& path, std::string_view members);
  /// These return a member that gives a node the mesh, under that key.
  std::string mesh(std::string_view key, const std::string& name, const Model& model);
  std::string hull(const std::string& name, const Mesh& piece, Vec3 origin);

  std::string finish(std::string_view root_members) const;

 private:
  std::string material_json(const ModelPart& part);

  ExportFolder::Group& files_;
  std::vector<std::string> meshes_, nodes_;
  std::map<std::string, int> numbers_;
};

}  // namespace croft
