#pragma once

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace croft::test {

/// A GLB as it is stored, read without Croft's reader.
struct GlbContents {
  explicit GlbContents(std::string all)
      : bytes(std::move(all)), json(nlohmann::json::parse(bytes.substr(20, word(12)))) {}

  std::uint32_t word(std::size_t at) const {
    std::uint32_t number = 0;
    std::memcpy(&number, &bytes.at(at), 4);
    return number;
  }

  template <class T>
  std::vector<T> values(int accessor) const {
    const nlohmann::json& view = json["bufferViews"][json["accessors"][accessor]["bufferView"].get<int>()];
    std::vector<T> found(view["byteLength"].get<std::size_t>() / sizeof(T));
    std::memcpy(found.data(), &bytes.at(28 + word(12) + view["byteOffset"].get<std::size_t>()),
                found.size() * sizeof(T));
    return found;
  }

  std::vector<float> instance_values(int node, const char* attribute) const {
    return values<float>(json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][attribute]);
  }

  std::string bytes;
  nlohmann::json json;
};

}  // namespace croft::test
