#include "croft/formats/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

TiffFile::Source& tiff_source(void* handle) { return *static_cast<TiffFile::Source*>(handle); }

tmsize_t read_tiff_bytes(thandle_t handle, void* out, tmsize_t size) {
  TiffFile::Source& source = tiff_source(handle);
  std::size_t count = 0;
  try {
    count = source.bytes.copy(source.position, {static_cast<char*>(out), static_cast<std::size_t>(size)});
  } catch (const Error&) {
    // Nothing may be thrown through libtiff.
    return -1;
  }
  source.position += count;
  return static_cast<tmsize_t>(count);
}

toff_t seek_tiff_bytes(thandle_t handle, toff_t offset, int whence) {
  TiffFile::Source& source = tiff_source(handle);
  if (whence != SEEK_SET) {
    offset += whence == SEEK_CUR ? source.position : source.bytes.size();
  }
  return source.position = offset;
}

std::string tiff_message(const char* format, va_list arguments) {
  std::array<char, 200> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  std::string message = text.data();
  std::ranges::replace(message, '\n', ' ');
  // Some begin with the file's name, which we leave empty.
  return message.erase(0, message.find_first_not_of(": "));
}

int note_tiff_error(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
  if (std::string& first = tiff_source(handle).first_error; first.empty()) {
    first = tiff_message(format, arguments);
  }
  return 1;
}

// libtiff only warns of a tag that lies past the end of the file, or of too short a list of blocks, and carries on as
// if there were no georeference, or no data there.
int note_tiff_warning(TIFF*, void* handle, const char* module, const char* format, va_list) {
  if (std::string_view(format).starts_with("IO error") ||
      (module != nullptr && std::string_view(module) == "TIFFFetchStripThing")) {
    tiff_source(handle).lost_a_tag = true;
  }
  return 1;
}

// How a tag is fetched depends on whether a host program has taught it to libtiff.
template <class T>
std::span<const T> tiff_array(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
  const TIFFField* field = TIFFFindField(tiff, tag, type);
  const T* values = nullptr;
  std::uint32_t count = 0;
  if (field == nullptr) {
    return {};
  }
  if (TIFFFieldPassCount(field) == 0) {
    if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &values) != 0) {
      count = std::strlen(reinterpret_cast<const char*>(values));
    }
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff, tag, &count, &values);
  } else if (std::uint16_t short_count = 0; TIFFGetField(tiff, tag, &short_count, &values) != 0) {
    count = short_count;
  }
  return {values, values != nullptr ? count : 0};
}

}  // namespace

TiffFile::TiffFile(FileBytes bytes, Location file) : file_(std::move(file)), source_{std::move(bytes)} {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_tiff_error, &source_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_tiff_warning, &source_);
  handle_.reset(TIFFClientOpenExt(
      "", "rm", &source_, read_tiff_bytes, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek_tiff_bytes,
      [](thandle_t) { return 0; }, [](thandle_t handle) { return toff_t{tiff_source(handle).bytes.size()}; }, nullptr,
      nullptr, options.get()));
  if (!handle_ || source_.lost_a_tag) {
    refuse("a tag is incomplete");
  }
  // libtiff also reports errors that it gets over.
  source_.first_error.clear();
}

std::span<const double> TiffFile::doubles(std::uint32_t tag) const {
  return tiff_array<double>(handle(), tag, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
  return tiff_array<std::uint16_t>(handle(), tag, TIFF_SHORT);
}

std::string_view TiffFile::text(std::uint32_t tag) const {
  const std::span<const char> letters = tiff_array<char>(handle(), tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

void TiffFile::refuse(std::string_view cause) const {
  refuse_damaged_image(file_, "TIFF", source_.first_error.empty() ? cause : source_.first_error);
}

}  // namespace croft
