#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "croft/cli/completions.hpp"
#include "croft/cli/status.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): it is CLI11's.
class App;
class Option;
}  // namespace CLI

// The only files that know CLI11, whose header is slow to compile.

namespace croft::cli {

using Text = const std::string&;

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  Option excludes(Text other);
  Option needs(Text other);
  Option listed_last();

 private:
  CLI::Option* option_;
};

class Command {
 public:
  /// Is given the option's name and its text.
  using Take = std::function<void(Text, Text)>;

  explicit Command(CLI::App* app) : app_(app) {}

  /// A name with no dashes is given by its place. `form` stands for the value in the help.
  Option text(Text name, Text form, Text summary, std::string& value);
  Option flag(Text name, Text summary, bool& value);
  /// Where it is given several times, the last counts.
  Option option(Text name, Text form, Text summary, const Take& take);
  /// Each counts.
  Option repeated(Text name, Text form, Text summary, const Take& take);

 private:
  CLI::App* app_;
};

class CommandLine {
 public:
  CommandLine();
  ~CommandLine();
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;

  /// A name such as "block move" adds to a group.
  Command add(Text name, Text summary, std::function<Status()> run);
  /// A command that only holds others.
  void add_group(Text name, Text summary);

  /// For the program and each command, a group before those that it holds.
  std::vector<Choices> choices() const;

  /// Runs the command that the words name, or prints help. Throws an Error if they make no sense.
  Status run(int count, const char* const* words);

 private:
  std::unique_ptr<CLI::App> app_;
  std::function<Status()> chosen_;
  std::vector<std::string> plugins_;
};

}  // namespace croft::cli
