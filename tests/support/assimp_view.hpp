#pragma once

#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "croft/core/files.hpp"
#include "croft/data/mesh.hpp"
#include "support/croft_process.hpp"

namespace croft::test {

/// A file as assimp's command line reads it, brought to metres and Croft's axes.
class AssimpView {
 public:
  struct Object {
    std::vector<std::array<Vec3, 3>> faces;
    /// For each corner.
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    /// For each face.
    std::vector<std::string> materials;

    double volume() const {
      double sum = 0;
      for (const auto& [a, b, c] : faces) {
        sum += dot(a - faces[0][0], cross(b - a, c - a)) / 6;
      }
      return sum;
    }
    Box bounds() const {
      Box box;
      for (const auto& face : faces) {
        std::ranges::for_each(face, [&](Vec3 corner) { box.include(corner); });
      }
      return box;
    }
  };

  explicit AssimpView(const std::filesystem::path& file) {
    const ScratchFolder folder;
    const Ending ending = run_other_program("assimp", folder.path(), {"export", file, "seen.obj", "-vds"});
    EXPECT_EQ(ending.status, 0) << ending.output << ending.errors;
    // assimp leaves FBX in centimetres.
    read_objects(read_file(folder / "seen.obj"), file.extension() == ".fbx" ? 0.01 : 1);
    std::istringstream library(read_file(folder / "seen.mtl"));
    for (std::string word, name; library >> word;) {
      if (word == "newmtl") {
        library >> name;
      } else if (word == "Kd") {
        library >> colors[name].x >> colors[name].y >> colors[name].z;
      } else if (word == "map_Kd") {
        textured.insert(name);
      }
    }
  }

  /// The one object whose name starts so.
  const Object& starting(std::string_view start) const {
    const auto starts = [&](const auto& entry) { return entry.first.starts_with(start); };
    ensure(std::ranges::count_if(objects, starts) == 1, "one object has such a name");
    return std::ranges::find_if(objects, starts)->second;
  }

  std::map<std::string, Object> objects;
  /// By the names of materials.
  std::map<std::string, Vec3> colors;
  std::set<std::string> textured;

 private:
  void read_objects(const std::string& bytes, double unit) {
    std::istringstream text(bytes);
    std::map<std::string, std::vector<Vec3>> lists;
    std::string group, name, material;
    for (std::string line, word; std::getline(text, line); word.clear()) {
      std::istringstream words(line);
      if (words >> word; word == "v" || word == "vn" || word == "vt") {
        Vec3 read;
        words >> read.x >> read.y >> read.z;
        lists[word].push_back(word == "vt" ? read : Vec3{read.x, -read.z, read.y});
      } else if (word == "g") {
        words >> group;
      } else if (word == "usemtl") {
        words >> material;
        // assimp makes a mesh for each material: NAME-0 and NAME-1 from a GLB, and from an OBJ NAME and MATERIAL.
        name = group == material && !name.empty() ? name : std::regex_replace(group, std::regex("-[0-9]+$"), "");
      } else if (word == "f") {
        Object& object = objects[name];
        object.materials.push_back(material);
        for (Vec3& corner : object.faces.emplace_back()) {
          words >> word;
          corner = lists["v"].at(std::stoul(word) - 1) * unit;
          if (const std::size_t slash = word.find('/'); slash != std::string::npos && word[slash + 1] != '/') {
            object.uvs.push_back(lists["vt"].at(std::stoul(word.substr(slash + 1)) - 1).plan());
          }
          if (std::ranges::count(word, '/') == 2) {
            object.normals.push_back(lists["vn"].at(std::stoul(word.substr(word.rfind('/') + 1)) - 1));
          }
        }
      }
    }
  }
};

}  // namespace croft::test
