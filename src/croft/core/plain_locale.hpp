#pragma once

namespace croft {

/// While it lives, the C library compares texts by their bytes and writes a decimal point on this thread, whatever
/// locale a host program has chosen.
class PlainLocale {
 public:
  PlainLocale();
  ~PlainLocale();
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

 private:
  void* host_;
};

}  // namespace croft
