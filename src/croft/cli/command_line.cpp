#include "croft/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/version.hpp"
#include "croft/world/plugins.hpp"

namespace croft::cli {
namespace {

void check_command_name(CLI::App& app, Text name) {
  std::vector<std::string> names;
  for (const CLI::App* known : app.get_subcommands({})) {
    names.push_back(known->get_name());
  }
  if (std::ranges::count(names, name) == 0) {
    throw Error(fmt::format("there is no command {}; {}", in_quotes(name), suggest(name, names)));
  }
}

std::string explained(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* chosen = &app;
  std::string words;
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands()[0];
    words += chosen->get_name() + " ";
  }
  const std::vector<std::string> extras = chosen->remaining();
  if (!extras.empty() && extras[0].starts_with("--")) {
    std::vector<std::string> names;
    for (const CLI::Option* option : chosen->get_options([](const CLI::Option* one) { return one->nonpositional(); })) {
      names.push_back(option->get_name());
    }
    const std::string name = extras[0].substr(0, extras[0].find('='));
    return fmt::format("there is no option {}; {}", in_quotes(name), suggest(name, names));
  }
  return fmt::format("{}; see `croft {}--help`", error.what(), words);
}

std::string long_name(Text names) { return names.substr(names.find(',') + 1); }

void gather_choices(const CLI::App& app, Text words, std::vector<Choices>& all) {
  Choices& choices = all.emplace_back(Choices{.after = words});
  for (const CLI::Option* option : app.get_options()) {
    for (Text name : option->get_lnames()) {
      choices.options.push_back({"--" + name, option->get_description(), option->get_items_expected_max() > 0});
    }
  }
  const std::vector<const CLI::App*> commands = app.get_subcommands({});
  for (const CLI::App* command : commands) {
    choices.commands.push_back({command->get_name(), command->get_description()});
  }
  for (const CLI::App* command : commands) {
    gather_choices(*command, words + " " + command->get_name(), all);
  }
}

}  // namespace

Option Option::required() { return Option(option_->required()); }
Option Option::excludes(Text other) { return Option(option_->excludes(other)); }
Option Option::listed_last() { return Option(option_->group("Plug-ins")); }
Option Option::needs(Text other) { return Option(option_->needs(other)); }

Option Command::text(Text name, Text form, Text summary, std::string& value) {
  return option(name, form, summary, [&value](Text /*flag*/, Text given) { value = given; });
}

Option Command::flag(Text name, Text summary, bool& value) { return Option(app_->add_flag(name, value, summary)); }

Option Command::option(Text name, Text form, Text summary, const Take& take) {
  const auto take_one = [take, flag = long_name(name)](Text given) { take(flag, given); };
  return Option(app_->add_option_function<std::string>(name, take_one, summary)->type_name(form));
}

Option Command::repeated(Text name, Text form, Text summary, const Take& take) {
  const auto take_all = [take, flag = long_name(name)](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, [&](Text given) { take(flag, given); });
  };
  return Option(app_->add_option_function<std::vector<std::string>>(name, take_all, summary)
                    ->type_name(form)
                    ->allow_extra_args(false)
                    ->take_all());
}

CommandLine::CommandLine() : app_(std::make_unique<CLI::App>("Croft builds game worlds from a node graph.", "croft")) {
  app_->set_version_flag("--version", fmt::format("croft {}", version()));
  app_->footer("Start with `croft new DIR`. `croft COMMAND --help` lists a command's options.");
  app_->require_subcommand(0, 1);
  app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(Text name, Text summary, std::function<Status()> run) {
  const std::size_t space = name.find(' ');
  CLI::App* group = space != std::string::npos ? app_->get_subcommand(name.substr(0, space)) : app_.get();
  Command command(group->add_subcommand(name.substr(space + 1), summary)->callback([this, chosen = std::move(run)] {
    chosen_ = chosen;
  }));
  command
      .repeated("--plugin", "FILE", "A native plug-in to load; may be repeated",
                [this](Text /*flag*/, Text file) { plugins_.push_back(file); })
      .listed_last();
  return command;
}

void CommandLine::add_group(Text name, Text summary) { app_->add_subcommand(name, summary)->require_subcommand(0, 1); }

std::vector<Choices> CommandLine::choices() const {
  std::vector<Choices> all;
  gather_choices(*app_, "croft", all);
  return all;
}

Status CommandLine::run(int count, const char* const* words) {
  const bool wants_help = count > 1 && std::string_view(words[1]) == "help";
  CLI::App* named = app_.get();
  std::string above;
  for (int at = wants_help ? 2 : 1; at < count && words[at][0] != '-' && !named->get_subcommands({}).empty(); ++at) {
    check_command_name(*named, words[at]);
    above += (above.empty() ? "" : " ") + named->get_name();
    named = named->get_subcommand(words[at]);
  }
  if (wants_help) {
    print(named->help(above));
    return Status::done;
  }
  try {
    app_->parse(count, words);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return Status::done;
  } catch (const CLI::ParseError& error) {
    throw Error(explained(*app_, error));
  }
  if (!chosen_) {
    print(app_->help());
    return Status::done;
  }
  std::ranges::for_each(plugins_, [](Text file) { load_plugin(utf8_path(file)); });
  load_plugins_of_user();
  return chosen_();
}

}  // namespace croft::cli
