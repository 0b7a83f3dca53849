#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/data/mesh.hpp"

// What passes between Croft and a modelling program, in Croft's axes.

namespace croft {

struct NamedMesh {
  std::string name;
  Mesh mesh;
};

/// The objects of a file that has been read, each with faces.
struct MeshFile {
  std::vector<NamedMesh> seen, collision;
  std::vector<Diagnostic> warnings;

  /// Sorts an object by its name.
  void add(NamedMesh object);
  /// For when all are added: in a file of nothing but collision, that is what is seen.
  void finish();
};

/// A thing to be written.
struct ModelObject {
  std::string name;
  /// Where the pivot is. The meshes are relative to it.
  Vec3 place;
  Mesh mesh;
  /// Convex pieces.
  std::vector<Mesh> collision;
};

/// Whether it starts as Unreal's names for collision do: UCX_, UBX_, USP_ or UCP_.
bool is_collision_name(std::string_view name);

/// The object's mesh, and then its pieces as UCX_NAME_00 and so on, with a material of their own. The names are plain.
std::vector<NamedMesh> named_meshes(ModelObject object);

/// With "_" for all that some format or program takes for syntax: ASCII other than letters, digits, "-" and "_".
std::string plain_name(std::string_view name);

bool same_material(const Material& a, const Material& b);

/// As one welded mesh, with each material once.
Mesh joined(std::span<const NamedMesh> objects);

/// Objects that are closed stay apart, so that solids may overlap. The rest are joined into one, which comes last,
/// since programs split a solid into an object for each material.
std::vector<NamedMesh> separate_solids(std::vector<NamedMesh> objects);

}  // namespace croft
