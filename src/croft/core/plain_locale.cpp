#include "croft/core/plain_locale.hpp"

#include <clocale>

namespace croft {
namespace {

locale_t c_locale() {
  static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
  return locale;
}

}  // namespace

PlainLocale::PlainLocale() : host_(uselocale(c_locale())) {}

PlainLocale::~PlainLocale() { uselocale(static_cast<locale_t>(host_)); }

}  // namespace croft
