// The editor's members that change the world.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/server/editor.hpp"
#include "croft/server/tools/brushes/dabs.hpp"
#include "croft/server/tools/toolset.hpp"

namespace croft::server {
namespace {

void require_safe(bool is_safe) {
  if (!is_safe) {
    throw Error("the change is made, but cannot be written, and is lost if the server stops; check the server's disk");
  }
}

}  // namespace

Author Editor::author_of(const Json& command, const Member& member) {
  if (!leases_) {
    return {};
  }
  const Json& what = command.at("do");
  const bool checks_itself = what == "undo" || what == "redo" || what == "cancel_gesture";
  return {member.name, [this, &command, &member, checks_itself](std::span<const std::filesystem::path> files) {
            if (!checks_itself && !command.contains("base")) {
              throw Error(R"(a team's command needs a "base", the revision that it goes by; see docs/editor-api.md)");
            }
            const auto base = checks_itself ? std::nullopt : std::optional(whole_from<std::uint64_t>(command["base"]));
            leases_.value().take({member.name, base, revision_ + 1}, files);
          }};
}

bool Editor::run_session_command(const Json& command, const Author& author) {
  const auto what = command.at("do").get<std::string>();
  if (what == "undo") {
    session_.undo(author);
  } else if (what == "redo") {
    session_.redo(author);
  } else if (what == "save") {
    session_.save(author.name);
  } else if (what == "end_gesture") {
    session_.end_gesture(command.at("gesture").get<std::string>(), author.name);
    views_.end_stroke();
  } else if (what == "cancel_gesture") {
    session_.cancel_gesture(command.at("gesture").get<std::string>(), author);
  } else if (what == "resolve") {
    session_.resolve(utf8_path(command.at("file").get<std::string>()), command.at("keep") != "disk", author);
  } else if (what == "release" && leases_) {
    leases_->release(author.name);
  } else {
    return false;
  }
  return true;
}

Edited Editor::edited_by(const Json& command, const Author& author) {
  Version version = version_;
  version.files = command.value("anew", false) ? session_.files_before(command.value("gesture", ""), author.name)
                                               : session_.files();
  const ToolCommand* tool = find_tool_command(command.at("do").get<std::string>());
  return tool != nullptr ? tool->apply(version, command) : apply_command(file_, version.files, command);
}

Json Editor::run_brush(const Json& command, const Author& author) {
  const auto target = command.at("target").get<std::string>();
  const std::string gesture = command.value("gesture", "");
  const Brushed brushed = views_.dab(version_, target, brushes_from(command), [&](const FileView& files) {
    try {
      session_.edit(files, fmt::format("Brush {}", in_quotes(target)), gesture, author);
    } catch (...) {
      // The world that is shown has been repainted.
      session_.raise_version();
      throw;
    }
  });
  publish_version(true);
  Json answer{
      {"revision", revision_ + 1}, {"made", Json::array()}, {"warnings", problems_json(brushed.warnings, folder())}};
  if (brushed.value) {
    answer["value"] = *brushed.value;
  }
  is_state_due_ = true;
  const bool is_safe = secure(author.name, !gesture.empty());
  if (gesture.empty()) {
    views_.end_stroke();
    publish();
  }
  require_safe(is_safe);
  return answer;
}

Json Editor::run_command(const Json& command, const Member& member) {
  const std::scoped_lock lock(mutex_);
  const Author author = author_of(command, member);
  std::vector<std::string> made;
  bool is_in_gesture = false;
  try {
    if (command.at("do") == "brush") {
      return run_brush(command, author);
    }
    if (!run_session_command(command, author)) {
      const Edited edited = edited_by(command, author);
      const std::string gesture = command.value("gesture", "");
      session_.edit(edited.files, edited.label, gesture, author);
      made = edited.made;
      is_in_gesture = !gesture.empty();
    }
  } catch (...) {
    // It may have been refused for a change on disk, which has then been taken in.
    if (session_.version() != version_.number) {
      publish();
    }
    throw;
  }
  const bool is_safe = secure(author.name, is_in_gesture);
  publish();
  require_safe(is_safe);
  return {{"revision", revision_}, {"made", made}};
}

}  // namespace croft::server
