#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "croft/core/files.hpp"

namespace croft {

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// A GLB that is put together piece by piece. The pieces wait on disk, so memory does not grow with them.
class GlbFile {
 public:
  /// The arrays of glTF's JSON. `roots` are the nodes of its one scene.
  enum class List { roots, nodes, meshes, materials, textures, samplers, images, accessors, views };
  /// glTF's buffer view targets.
  enum class Use { other = 0, vertices = 34962, indices = 34963 };

  explicit GlbFile(const std::filesystem::path& path);

  /// Each of these returns the index of what it added.
  int add(List list, std::string_view json);
  int add_view(std::string_view bytes, Use use = Use::other);
  /// Of floats, or of 16-bit fractions.
  template <class T, std::size_t Width>
  int add_vectors(const std::vector<std::array<T, Width>>& vectors, Use use) {
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, std::uint16_t>);
    return add_accessor(add_view(bytes_of(vectors), use), std::is_same_v<T, float> ? kFloat : kShort, vectors.size(),
                        Width, std::is_same_v<T, float> ? "" : R"(,"normalized":true)");
  }
  int add_positions(const std::vector<std::array<float, 3>>& positions);
  int add_indices(const std::vector<std::uint32_t>& indices);

  /// What `work` adds goes into a buffer of its own, whose bytes `store` must keep under the URI that it returns.
  void add_outside(const std::function<void()>& work, const std::function<std::string(std::string_view)>& store);

  void use_extension(std::string_view name) { extensions_.emplace(name); }

  /// What the file would take if it were finished now.
  std::uint64_t size() const;
  /// Does all the writing. The size must be under 4 GiB.
  void finish();
  void publish() { file_.publish(); }

 private:
  static constexpr int kShort = 5123, kInt = 5125, kFloat = 5126;

  /// Bytes that go to a file of their own once there are many.
  class Spool {
   public:
    explicit Spool(std::filesystem::path path) : path_(std::move(path)) {}
    void append(std::string_view bytes);
    void copy_to(PendingFile& file) const;
    std::uint64_t size() const { return recent_.size() + (earlier_ ? earlier_->size() : 0); }

   private:
    std::filesystem::path path_;
    std::optional<PendingFile> earlier_;
    std::string recent_;
  };

  static constexpr std::size_t kListCount = static_cast<std::size_t>(List::views) + 1;

  template <class T>
  static std::string_view bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
  }
  int add_accessor(int view, int component_type, std::size_t count, std::size_t width, std::string_view more);
  /// The JSON before each list's items, and then the JSON after them all.
  std::array<std::string, kListCount + 1> json_frame() const;
  std::uint64_t json_size() const;

  PendingFile file_;
  Spool binary_;
  std::deque<Spool> lists_;
  std::array<int, kListCount> counts_{};
  std::set<std::string> extensions_;
  /// The buffer that is being made outside, and the JSON of those that have been.
  std::optional<std::string> outside_;
  std::vector<std::string> buffers_;
};

}  // namespace croft
