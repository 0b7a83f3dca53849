#include "croft/core/shared_library.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <cstring>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"

namespace croft {
namespace {

// Zeroes where the bytes run out.
template <class T>
T record_at(std::string_view bytes, std::uint64_t offset) {
  T record{};
  if (offset <= bytes.size() && sizeof(T) <= bytes.size() - offset) {
    std::memcpy(&record, bytes.data() + offset, sizeof(T));
  }
  return record;
}

}  // namespace

void* load_function(const std::filesystem::path& library, const char* name) {
  // A bare name would be looked for among the system's libraries.
  void* handle = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) {
    throw Error({utf8(library)}, std::string("it cannot be loaded (") + dlerror() + "); build it again");
  }
  return function;
}

std::vector<std::string> imported_names(std::string_view library) {
  std::vector<std::string> names;
  const auto header = record_at<Elf64_Ehdr>(library, 0);
  const auto section = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(library, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  for (std::size_t index = 0; library.starts_with(ELFMAG) && index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section(index);
    for (std::uint64_t at = 0; table.sh_type == SHT_DYNSYM && at < table.sh_size && at < library.size();
         at += sizeof(Elf64_Sym)) {
      const auto symbol = record_at<Elf64_Sym>(library, table.sh_offset + at);
      const std::uint64_t name = section(table.sh_link).sh_offset + symbol.st_name;
      if (symbol.st_shndx == SHN_UNDEF && symbol.st_name != 0 && name < library.size()) {
        names.emplace_back(library.substr(name, library.find('\0', name) - name));
      }
    }
  }
  return names;
}

}  // namespace croft
