#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Croft's own binary files are little-endian, with no padding.

namespace croft {

static_assert(std::endian::native == std::endian::little);

class ByteWriter {
 public:
  /// T is a number, or numbers with no gaps between them.
  template <class T>
  void put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
  }
  void put_count(std::size_t count) { put(static_cast<std::uint64_t>(count)); }
  void put_text(std::string_view text) {
    put_count(text.size());
    bytes_ += text;
  }
  template <class T>
  void put_list(const std::vector<T>& list) {
    put_text({reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)});
  }
  /// Room for that many bytes, to be filled.
  char* extend(std::size_t count) {
    bytes_.resize(bytes_.size() + count);
    return bytes_.data() + bytes_.size() - count;
  }
  void take_back(std::size_t count) { bytes_.resize(bytes_.size() - count); }

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

/// Throws an Error with no location if the bytes end too soon.
class ByteReader {
 public:
  /// The bytes must outlive this.
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T get() {
    T value;
    std::memcpy(static_cast<void*>(&value), take(sizeof(T)).data(), sizeof(T));
    return value;
  }
  bool get_flag() { return get<std::uint8_t>() != 0; }
  /// Of things that each take at least one of the bytes that are left.
  std::size_t get_count();
  std::string_view get_text() { return take(get_count()); }
  template <class T>
  std::vector<T> get_list() {
    const std::string_view bytes = get_text();
    require(bytes.size() % sizeof(T) == 0);
    std::vector<T> list(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(list.data()), bytes.size());
    return list;
  }
  std::string_view take(std::size_t count);
  bool at_end() const { return rest_.empty(); }

  /// Throws the same Error unless it holds.
  static void require(bool holds);

 private:
  std::string_view rest_;
};

/// What a file starts with.
struct Seal {
  std::string_view magic;  ///< Eight bytes.
  std::uint32_t version = 1;
};

/// A writer that holds the start of such a file.
ByteWriter start_sealed(const Seal& seal);
/// The file: all that was written, and then its XXH3 hash.
std::string sealed(ByteWriter writer);
/// What lies between. Throws an Error with no location if the file is of another kind or version, or is damaged.
ByteReader unsealed(std::string_view file, const Seal& seal);

}  // namespace croft
