#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "croft/server/json.hpp"

namespace croft::server {

/// A message as it is streamed. docs/editor-api.md gives the layout.
using Frame = std::shared_ptr<const std::string>;

/// A list of numbers, or of arrays of them, as a page will read it.
struct TypedArray {
  std::string_view type;
  std::size_t width = 1;
  std::string_view bytes;

  template <class T>
  TypedArray(const std::vector<T>& list)
      : TypedArray(form(T{}), {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)}) {}

 private:
  using Form = std::pair<std::string_view, std::size_t>;

  TypedArray(Form numbers, std::string_view all) : type(numbers.first), width(numbers.second), bytes(all) {}

  static Form form(std::int8_t /*number*/) { return {"i8", 1}; }
  static Form form(std::uint8_t /*number*/) { return {"u8", 1}; }
  static Form form(std::uint32_t /*number*/) { return {"u32", 4}; }
  static Form form(std::uint64_t /*number*/) { return {"u64", 8}; }
  static Form form(float /*number*/) { return {"f32", 4}; }
  template <class T, std::size_t Size>
  static Form form(const std::array<T, Size>& /*numbers*/) {
    return form(T{});
  }
};

/// Gathers the arrays of one message.
class Arrays {
 public:
  /// Returns what stands for it in the message.
  Json add(const TypedArray& array);

  bool empty() const { return bytes_.empty(); }
  /// Of the message together with its arrays.
  std::uint64_t hash(const Json& message) const;
  Frame frame(const Json& message) const;
  Frame frame_of_text(std::string text) const;

 private:
  std::string bytes_;
};

/// Of a message with no arrays.
Frame frame_of(const Json& message);

}  // namespace croft::server
