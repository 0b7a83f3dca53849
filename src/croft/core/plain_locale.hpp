#pragma once

#include <clocale>

namespace croft {

/// While it lives, the C library compares texts by their bytes and writes a decimal point on this thread, whatever
/// locale a host program has chosen.
class PlainLocale {
 public:
  PlainLocale() : host_(uselocale(plain())) {}
  ~PlainLocale() { uselocale(host_); }
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

 private:
  static locale_t plain() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t host_;
};

}  // namespace croft
