#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/formats/byte_stream.hpp"

namespace croft {

/// A node of the tree that an FBX file is: a name, values, and the nodes inside it.
class FbxRecord {
 public:
  /// Bytes that are not text.
  struct Raw {
    std::string_view bytes;
  };

  template <class... Values>
  explicit FbxRecord(std::string_view name, const Values&... values) : name_(name), count_(sizeof...(values)) {
    (put(values), ...);
  }

  /// Adds a node inside. What it returns lasts until the next is added.
  template <class... Values>
  FbxRecord& add(std::string_view name, const Values&... values) {
    return children_.emplace_back(name, values...);
  }
  void adopt(FbxRecord child) { children_.push_back(std::move(child)); }

  /// Appends it to all of the file that comes before it.
  void write(ByteWriter& file) const;

 private:
  template <class Number>
  void append(Number number) {
    values_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void put(bool value);
  void put(std::int32_t value);
  void put(std::int64_t value);
  void put(double value);
  void put(const char* text) { put(std::string_view(text)); }
  void put(std::string_view text);
  void put(Raw raw);
  void put(const std::vector<std::int32_t>& list);
  void put(const std::vector<double>& list);
  void put_list(char type, std::size_t count, std::span<const std::byte> bytes);

  std::string name_;
  std::uint32_t count_;
  std::string values_;
  std::vector<FbxRecord> children_;
};

inline constexpr std::int32_t kFbxVersion = 7400;

/// A binary file of the header and the other records. Throws an Error if it is too large for the format.
std::string fbx_bytes(const FbxRecord& header, std::span<const FbxRecord> records);

}  // namespace croft
