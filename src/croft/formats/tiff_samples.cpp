#include "croft/formats/tiff_samples.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "croft/formats/geotiff.hpp"
#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

template <class T>
double whole_sample(const unsigned char* row, std::size_t index, unsigned) {
  T value;
  std::memcpy(&value, row + index * sizeof(T), sizeof(T));
  return static_cast<double>(value);
}

// libtiff puts numbers of 16, 24, 32 and 64 bits in this machine's byte order, and leaves the rest packed.
std::uint64_t sample_bits(const unsigned char* row, std::size_t index, unsigned bits) {
  if (bits % 8 != 0) {
    return packed_sample(row, index, bits);
  }
  std::uint64_t value = 0;
  std::memcpy(&value, row + index * (bits / 8), bits / 8);
  return value;
}

double narrow_unsigned(const unsigned char* row, std::size_t index, unsigned bits) {
  return static_cast<double>(sample_bits(row, index, bits));
}

double narrow_signed(const unsigned char* row, std::size_t index, unsigned bits) {
  return static_cast<double>(static_cast<std::int64_t>(sample_bits(row, index, bits) << (64 - bits)) >> (64 - bits));
}

/// Of 16 or 24 bits.
double narrow_float(const unsigned char* row, std::size_t index, unsigned bits) {
  const int fraction_bits = bits == 16 ? 10 : 16;
  const int top_exponent = bits == 16 ? 31 : 127;
  const int value = static_cast<int>(sample_bits(row, index, bits));
  const int exponent = value >> fraction_bits & top_exponent;
  if (exponent == top_exponent) {
    return kNoSample;
  }
  const int digits = (value & ((1 << fraction_bits) - 1)) | (exponent > 0 ? 1 << fraction_bits : 0);
  return std::ldexp(value >> (bits - 1) != 0 ? -digits : digits,
                    std::max(exponent, 1) - top_exponent / 2 - fraction_bits);
}

auto sample_decoder(unsigned format, unsigned bits) -> decltype(&narrow_float) {
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 32 || bits == 64) {
      return bits == 32 ? whole_sample<float> : whole_sample<double>;
    }
    return bits == 16 || bits == 24 ? narrow_float : nullptr;
  }
  if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP) {
    return nullptr;
  }
  const bool is_signed = format == SAMPLEFORMAT_INT;
  switch (bits) {
    case 16:
      return is_signed ? whole_sample<std::int16_t> : whole_sample<std::uint16_t>;
    case 64:
      return is_signed ? whole_sample<std::int64_t> : whole_sample<std::uint64_t>;
    default:
      // GDAL and libtiff order the bytes of a 24-bit integer in opposite ways, and a file does not say who wrote it.
      if (bits == 0 || bits == 24 || bits > 32) {
        return nullptr;
      }
      return is_signed ? narrow_signed : narrow_unsigned;
  }
}

}  // namespace

bool tiff_has_rgb(const TiffFile& tiff) {
  const auto model = tiff.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  return (model == PHOTOMETRIC_RGB || model == PHOTOMETRIC_YCBCR) &&
         tiff.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) >= 3;
}

TiffSamples::TiffSamples(const TiffFile& tiff, Channel channel)
    : bits_(tiff.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
      format_(tiff.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT)),
      channels_(tiff.number<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
                    ? 1
                    : tiff.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
      decode_(sample_decoder(format_, bits_)),
      nodata_(geotiff_nodata(tiff)) {
  if (decode_ == nullptr) {
    throw Error(
        tiff.location(),
        fmt::format("has {}-bit samples of a kind that Croft does not read; save it with 32-bit floats", bits_));
  }
  if (nodata_ && format_ == SAMPLEFORMAT_IEEEFP && bits_ == 32 && std::fabs(*nodata_) < kLargestSample) {
    nodata_ = static_cast<float>(*nodata_);
  }
  const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
  const bool is_color = channel < Channel::alpha;
  if (tiff_has_rgb(tiff) || channel == Channel::alpha) {
    (channels_ > 1 ? part_ : plane_) = tiff_has_rgb(tiff) ? static_cast<std::uint32_t>(channel) : 1;
  }
  if (is_color && tiff.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE &&
      format_ == SAMPLEFORMAT_UINT && bits_ <= 16 &&
      TIFFGetField(tiff.handle(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0) {
    // TIFF's palettes are 8-bit colours widened to 16: narrowed again, the picture reads as its PNG does.
    const std::uint16_t* part = channel == Channel::red ? red : channel == Channel::green ? green : blue;
    for (const std::uint16_t wide : std::span(part, std::size_t{1} << bits_)) {
      palette_.push_back(static_cast<float>(wide >> 8));
    }
  }
}

double TiffSamples::full_scale() const {
  if (format_ == SAMPLEFORMAT_IEEEFP) {
    return 1;
  }
  return palette_.empty() ? std::ldexp(1.0, static_cast<int>(bits_) - (format_ == SAMPLEFORMAT_INT ? 1 : 0)) - 1 : 255;
}

float TiffSamples::absent() const { return nodata_ ? kNoSample : 0; }

void TiffSamples::convert(const unsigned char* row, std::size_t first, std::span<float> out) const {
  for (std::size_t column = 0; column < out.size(); ++column) {
    const double value = decode_(row, (first + column) * channels_ + part_, bits_);
    if (value == nodata_ || !(std::fabs(value) < kLargestSample)) {
      out[column] = kNoSample;
    } else {
      out[column] = palette_.empty() ? static_cast<float>(value) : palette_[static_cast<std::size_t>(value)];
    }
  }
}

}  // namespace croft
