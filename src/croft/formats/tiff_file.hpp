#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"

namespace croft {

/// The first image of a TIFF, opened by libtiff, which prints nothing.
class TiffFile {
 public:
  /// Throws an Error at `file`.
  TiffFile(FileBytes bytes, Location file);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* handle() const { return handle_.get(); }
  const Location& location() const { return file_; }
  std::size_t size() const { return source_.bytes.size(); }

  /// A tag of one number, of the type that libtiff gives it, or else the tag's default, or else `fallback`.
  template <class T>
  T number(std::uint32_t tag, T fallback = 0) const {
    TIFFGetFieldDefaulted(handle(), tag, &fallback);
    return fallback;
  }

  /// Tags that libtiff does not know. Empty if absent.
  std::span<const double> doubles(std::uint32_t tag) const;
  std::span<const std::uint16_t> shorts(std::uint32_t tag) const;
  std::string_view text(std::uint32_t tag) const;

  /// Throws for a damaged file, with libtiff's reason if it gave one.
  [[noreturn]] void refuse(std::string_view cause) const;

  /// What libtiff's callbacks share.
  struct Source {
    FileBytes bytes;
    std::uint64_t position = 0;
    std::string first_error;
    bool lost_a_tag = false;
  };

 private:
  Location file_;
  Source source_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

}  // namespace croft
