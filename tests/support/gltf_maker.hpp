#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace croft::test {

/// As far as a reader that does not decode them can tell.
inline const std::string kPngBytes = "\x89PNG\r\n\x1a\n....IEND";
inline const std::string kJpegBytes = "\xff\xd8\xff\xe0....\xff\xd9";

/// A glTF file to edit. It starts as one triangle with no indices, normals or material, which faces glTF's +Y.
struct GltfMaker {
  nlohmann::json json = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  std::string binary;

  GltfMaker() { accessor<float>("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 0, -2}); }

  nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }
  nlohmann::json& attributes() { return primitive()["attributes"]; }
  void patch(const char* text) { json.merge_patch(nlohmann::json::parse(text)); }

  template <class T>
  int view(const std::vector<T>& values) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", values.size() * sizeof(T)}});
    binary.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    binary.append(-binary.size() % 4, '\0');
    json["buffers"][0]["byteLength"] = binary.size();
    return static_cast<int>(json["bufferViews"].size()) - 1;
  }

  template <class T>
  int accessor(const char* type, int count, const std::vector<T>& values, bool normalized = false) {
    const int component = std::is_floating_point_v<T> ? 5126 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    const int bytes = view(values);
    json["accessors"].push_back({{"bufferView", bytes},
                                 {"componentType", component},
                                 {"count", count},
                                 {"type", type},
                                 {"normalized", normalized}});
    return static_cast<int>(json["accessors"].size()) - 1;
  }

  std::string glb() const {
    const auto word = [](std::size_t number) { return std::string(reinterpret_cast<const char*>(&number), 4); };
    std::string text = json.dump();
    text.append(-text.size() % 4, ' ');
    return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
           word(binary.size()) + "BIN" + '\0' + binary;
  }
};

}  // namespace croft::test
