#include "croft/world/plugins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "croft/core/desktop.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/shared_library.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/plugin_interface.hpp"

namespace croft {
namespace {

constexpr Param<FilePath> kPluginFile{"plugins", ""};

struct LoadedPlugins {
  std::mutex mutex;
  std::deque<std::string> files;
  std::vector<std::shared_ptr<const NodeType>> types;
};

// Never destroyed, since its types point into libraries that may go first.
LoadedPlugins& loaded_plugins() {
  static auto* const plugins = new LoadedPlugins;
  return *plugins;
}

void check_interface(const std::filesystem::path& file, std::string_view bytes) {
  constexpr std::string_view kOpening = CROFT_PLUGIN_MARK;
  const std::size_t mark = bytes.find(kOpening);
  if (mark == std::string_view::npos) {
    throw Error({utf8(file)}, "this is no plug-in for Croft; name a shared library whose source has CROFT_PLUGIN(...)");
  }
  std::string_view theirs = bytes.substr(mark + kOpening.size(), 80);
  theirs = theirs.substr(0, theirs.find('\0'));
  if (theirs != CROFT_PLUGIN_INTERFACE) {
    throw Error({utf8(file)}, fmt::format("this plug-in was built for Croft {}, and this is {}; build it again with "
                                          "this version's headers",
                                          printable(theirs), CROFT_PLUGIN_INTERFACE));
  }
}

void check_type(const NodeType& type, const LoadedPlugins& loaded, const Location& place) {
  const auto twin = std::ranges::find(loaded.types, type.name, [](const auto& other) { return other->name; });
  if (twin != loaded.types.end()) {
    throw Error(place, fmt::format("{} has a node {} too; load only one of them, or rename it", (*twin)->custom_file,
                                   in_quotes(type.name)));
  }
  if (type.name.empty() || type.pins_in_role(Pin::Role::output).empty() || (!type.prepare && type.route == nullptr)) {
    throw Error(
        place, fmt::format("its node {} is incomplete; give it a name, an output and `prepare`", in_quotes(type.name)));
  }
}

}  // namespace

void load_plugin(const std::filesystem::path& file) {
  LoadedPlugins& loaded = loaded_plugins();
  const std::scoped_lock lock(loaded.mutex);
  const std::string bytes = read_file(file);
  if (std::ranges::count(loaded.files, utf8(real_path(file))) > 0) {
    return;
  }
  check_interface(file, bytes);
  using List = void (*)(std::vector<const NodeType*>*);
  std::vector<const NodeType*> types;
  reinterpret_cast<List>(load_function(file, "croft_plugin_nodes"))(&types);
  const std::string& kept_file = loaded.files.emplace_back(utf8(real_path(file)));
  for (const NodeType* given : types) {
    check_type(*given, loaded, {utf8(file)});
    NodeType type = *given;
    type.family = type.family.empty() ? "Plug-ins" : type.family;
    type.custom_file = kept_file;
    type.fingerprint = hash_text(bytes);
    loaded.types.push_back(std::make_shared<const NodeType>(std::move(type)));
  }
}

void load_plugins_of_user() {
  const std::filesystem::path file = user_settings_folder() / "settings.toml";
  if (std::error_code unknown; !file.has_parent_path() || !std::filesystem::exists(file, unknown)) {
    return;
  }
  const Setting settings = parse_toml(decode_text(read_file(file)), utf8(file));
  std::vector<Diagnostic> problems;
  Section section(settings, "", {kPluginFile.name}, problems);
  if (const Setting* list = section.find(kPluginFile.name)) {
    for (const Setting& entry : list->kind == Setting::Kind::list ? std::span(list->items) : std::span(list, 1)) {
      section.attempt(entry.where, [&] { load_plugin(utf8_path(read_setting(kPluginFile, entry).path)); });
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
}

std::vector<CustomType> plugin_types() {
  LoadedPlugins& loaded = loaded_plugins();
  const std::scoped_lock lock(loaded.mutex);
  std::vector<CustomType> types;
  types.reserve(loaded.types.size());
  for (const auto& type : loaded.types) {
    types.push_back({std::string(type->name), [type] { return type; }});
  }
  return types;
}

}  // namespace croft
