#include "croft/script/script_type.hpp"

#include "croft/core/paths.hpp"
#include "croft/script/script.hpp"

namespace croft {
namespace {

// An error is remembered too, since a script may take long to come to it.
struct ScriptOrError {
  std::shared_ptr<const script::Script> script;
  std::vector<Diagnostic> problems;

  std::size_t bytes() const { return 4096 + (script ? 2 * script->source.text.size() : 0); }
};

}  // namespace

std::shared_ptr<const NodeType> read_script_type(const FileView& files, const std::filesystem::path& file) {
  const auto read = files.decoded<ScriptOrError>(file, "script " + utf8(file), [&](const std::string& bytes) {
    try {
      return ScriptOrError{std::make_shared<const script::Script>(utf8(file), bytes)};
    } catch (const Error& error) {
      return ScriptOrError{nullptr, error.diagnostics()};
    }
  });
  if (!read->script) {
    throw Error(read->problems);
  }
  return {read->script, &read->script->type};
}

}  // namespace croft
