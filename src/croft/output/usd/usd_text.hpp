#pragma once

#include <span>
#include <string>
#include <string_view>

#include "croft/core/rotation.hpp"
#include "croft/data/attributes.hpp"

namespace croft {

std::string usd_string(std::string_view text);
/// With the digits of floats.
std::string usd_vector(Vec3 vector);
std::string usd_rotation(Quat turn);

/// "[a, b, ...]" of what `text_of` gives for each index.
template <class TextOf>
std::string usd_list(std::size_t count, const TextOf& text_of) {
  std::string text = "[";
  for (std::size_t index = 0; index < count; ++index) {
    text += index > 0 ? ", " : "";
    text += text_of(index);
  }
  return text + "]";
}

/// A layer in USD's text format, in Croft's own axes and metres.
class UsdLayer {
 public:
  /// `path` is the file's own, in the export's folder.
  explicit UsdLayer(std::string_view path);

  /// What refers to another file in that folder.
  std::string asset(std::string_view path) const;

  /// Starts a prim. With no type, it takes that of what its `metadata` refers to.
  void open(std::string_view type, std::string_view name, std::string_view metadata = "");
  /// Starts any other block.
  void open_block(std::string_view head);
  void close();
  void line(std::string_view text);

  void translate(Vec3 place);
  /// The id and the attributes of one thing, under the names that Blender and Unreal take for a user's own.
  void user_properties(std::uint64_t id, const Attributes& attributes, std::size_t row);
  /// The same for all the instances of a PointInstancer.
  void primvars(const Attributes& attributes, std::size_t rows, std::string_view left_out);

  std::string finish(std::string_view default_prim, std::string_view metadata = "") const;

 private:
  std::string to_top_, text_;
  std::size_t depth_ = 0;
};

}  // namespace croft
