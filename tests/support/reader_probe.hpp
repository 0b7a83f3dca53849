#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "croft/core/files.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {

/// Hands bytes to a reader of files.
template <auto Read>
class ReaderProbe : public testing::Test {
 protected:
  auto read(std::string_view bytes) {
    write_file(path, bytes);
    return Read(path);
  }

  std::string refusal(std::string_view bytes) {
    return error_text([&] { read(bytes); });
  }

  /// With a message that starts with the file and has a remedy, and with nothing printed.
  void expect_every_truncation_refused(std::string_view bytes) {
    testing::internal::CaptureStderr();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_THAT(refusal(bytes.substr(0, size)), AllOf(testing::StartsWith(path.string()), testing::HasSubstr("; ")))
          << size << " of " << bytes.size() << " bytes";
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  }

  /// Changes each byte in turn. What is not refused with an Error must pass `check`.
  template <class Check>
  void expect_damage_survived(const std::string& bytes, char flip, const Check& check) {
    testing::internal::CaptureStderr();
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      std::string damaged = bytes;
      damaged[at] ^= flip;
      error_text([&] { EXPECT_TRUE(check(read(damaged))) << "with byte " << at << " changed"; });
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "input";
};

}  // namespace croft::test
