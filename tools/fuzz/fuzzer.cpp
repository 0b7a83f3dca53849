// The libFuzzer program for every target of tests/fuzz. CROFT_FUZZ names the target; without it, they are listed.

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <random>

#include "croft/core/desktop.hpp"
#include "croft/core/files.hpp"
#include "fuzz/targets.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

croft::test::FuzzTarget chosen;

constexpr std::array kAwkwardNumbers{
    "0",     "-0",     "-1",  "1",   "2",     "0.0001",     "1e-320",     "1e9",        "-1e9",
    "1e308", "-1e308", "nan", "inf", "65536", "2147483647", "2147483648", "4294967296", "18446744073709551615"};

}  // namespace

// The last argument is the folder of inputs, which the seeds are added to.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  const std::vector<croft::test::FuzzTarget> all = croft::test::fuzz_targets();
  const auto found = std::ranges::find(all, croft::environment_variable("CROFT_FUZZ"), &croft::test::FuzzTarget::name);
  if (found == all.end()) {
    std::ranges::for_each(all, [](const auto& target) { fmt::print("{}\n", target.name); });
    std::exit(0);
  }
  chosen = *found;
  if (const std::filesystem::path folder = (*words)[*count - 1]; std::filesystem::is_directory(folder)) {
    for (int number = 0; const std::string& seed : chosen.seeds()) {
      croft::write_file(folder / fmt::format("seed_{}", number++), seed);
    }
  }
  return 0;
}

// Changes to single bytes seldom turn a written number into one that overflows.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const std::size_t digit = text.find_first_of("0123456789", random() % (size + 1));
  if (random() % 3 != 0 || digit == std::string::npos) {
    return LLVMFuzzerMutate(data, size, most);
  }
  text.replace(digit, text.find_first_not_of("0123456789.", digit) - digit,
               kAwkwardNumbers.at(random() % kAwkwardNumbers.size()));
  return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen.read({reinterpret_cast<const char*>(data), size});
  } catch (const croft::Error& refusal) {
    croft::ensure(!refusal.diagnostics().empty(), "a refusal says why");
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
