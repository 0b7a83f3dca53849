#pragma once

#include <filesystem>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/core/file_bytes.hpp"
#include "croft/formats/heights/height_options.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// One file of heights in any format, with nodata as NaN. For one thread at a time. Its members throw an Error located
/// in the file.
class HeightFile {
 public:
  HeightFile(const FileBytes& bytes, const std::filesystem::path& path, const HeightOptions& options);

  /// It has no samples.
  const HeightImage& header() const { return header_; }
  /// Whether a part costs less than the whole, which is otherwise held.
  bool reads_parts() const { return static_cast<bool>(picture_.read_part); }
  /// Rows count from the top, so the window's `south` is its first.
  std::vector<float> read(const Window& part);
  /// It cannot be read again.
  HeightImage take_all();

  /// The encoding that the colours of a picture suggest, which was read as plain.
  std::optional<HeightEncoding> likely_encoding() const;

 private:
  HeightImage decoded(const std::function<HeightImage(Channel)>& read) const;

  Location file_;
  HeightOptions options_;
  /// Of a format whose reader wants it all in memory.
  std::shared_ptr<const std::string> contents_;
  Picture picture_;
  HeightImage header_;
  std::vector<float> held_;
};

/// Copies the samples that two windows have in common, to where there are none yet.
void paste_samples(std::span<const float> from, const Window& from_window, std::span<float> to,
                   const Window& to_window);

/// Counts them in `filled`. Throws an Error at the file if there is nothing else.
void fill_nodata(HeightImage& image, const Location& file);

/// All of a file, with its nodata filled.
HeightImage decode_height_file(std::string_view bytes, const std::filesystem::path& path);
HeightImage read_height_file(const std::filesystem::path& path);

}  // namespace croft
