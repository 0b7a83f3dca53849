#pragma once

#include <memory>

#include "croft/cli/command_line.hpp"

// Each adds a command or two, with their options.

namespace croft::cli {

void add_bake(CommandLine& line);
void add_block_commands(CommandLine& line);
void add_build(CommandLine& line);
void add_check(CommandLine& line);
void add_completions(CommandLine& line);
void add_diff(CommandLine& line);
void add_edit(CommandLine& line);
void add_explain(CommandLine& line);
void add_export(CommandLine& line);
void add_hand_edits(CommandLine& line);
void add_info(CommandLine& line);
void add_inspect(CommandLine& line);
void add_layers(CommandLine& line);
void add_merge_commands(CommandLine& line);
void add_new(CommandLine& line);
void add_nodes(CommandLine& line);
void add_paint(CommandLine& line);
void add_plan(CommandLine& line);
void add_render(CommandLine& line);
void add_serve(CommandLine& line);
void add_task(CommandLine& line);
void add_verify(CommandLine& line);

/// Adds a command, and returns it with the arguments that `run` will be given, for its options to fill.
template <class Given>
std::pair<Command, Given&> add_command(CommandLine& line, Text name, Text summary, Status (*run)(const Given&)) {
  const auto given = std::make_shared<Given>();
  return {line.add(name, summary, [given, run] { return run(*given); }), *given};
}

}  // namespace croft::cli
