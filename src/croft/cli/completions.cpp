#include "croft/cli/completions.hpp"

#include <fmt/core.h>

#include <ranges>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/spelling.hpp"

namespace croft::cli {
namespace {

using Offer = std::string (*)(const Choices::Word&);

std::string offers(const std::vector<Choices::Word>& words, Offer offer) {
  std::string text;
  for (const Choices::Word& word : words) {
    text += (text.empty() ? "" : " ") + shell_quoted(offer(word));
  }
  return text;
}

// Of a `case` on the words so far. A command of a group comes before the group, whose pattern fits it too.
std::string shell_cases(const std::vector<Choices>& all, Offer offer) {
  std::string text;
  for (const Choices& choices : std::views::reverse(all)) {
    text += fmt::format("    '{} '*) offered=({}) flags=({}) ;;\n", choices.after, offers(choices.commands, offer),
                        offers(choices.options, offer));
  }
  return text;
}

std::string bash_script(const std::vector<Choices>& all) {
  return fmt::format(R"(_croft() {{
  local offered flags typed=${{COMP_WORDS[COMP_CWORD]}}
  case "croft ${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}  esac
  [[ $typed == -* ]] && offered=("${{flags[@]}}")
  mapfile -t COMPREPLY < <(compgen -W "${{offered[*]}}" -- "$typed")
}}
complete -o default -F _croft croft
)",
                     shell_cases(all, [](const Choices::Word& word) { return word.text; }));
}

std::string zsh_script(const std::vector<Choices>& all) {
  return fmt::format(R"(#compdef croft
_croft() {{
  local -a offered flags
  case "croft ${{words[2,CURRENT-1]}} " in
{}  esac
  [[ $PREFIX == -* ]] && offered=($flags)
  if (($#offered)); then _describe croft offered; else _files; fi
}}
if [[ $funcstack[1] == _croft ]]; then _croft; else compdef _croft croft; fi
)",
                     shell_cases(all, [](const Choices::Word& word) { return word.text + ":" + word.summary; }));
}

std::string fish_script(const std::vector<Choices>& all) {
  std::string text = R"(function __croft_after
    string match -q -- $argv[1] (string join ' ' -- croft (commandline -opc)[2..] '')
end
)";
  for (const Choices& choices : all) {
    const std::string start = fmt::format(R"(complete -c croft -n '__croft_after "{} {}"')", choices.after,
                                          choices.commands.empty() ? "*" : "");
    for (const Choices::Word& command : choices.commands) {
      text += fmt::format("{} -f -a {} -d {}\n", start, command.text, shell_quoted(command.summary));
    }
    for (const Choices::Word& option : choices.options) {
      text += fmt::format("{} -l {}{} -d {}\n", start, option.text.substr(2), option.takes_value ? " -r" : "",
                          shell_quoted(option.summary));
    }
  }
  return text;
}

}  // namespace

std::string completion_script(std::string_view shell, const std::vector<Choices>& all) {
  if (shell != "bash" && shell != "zsh" && shell != "fish") {
    throw Error(fmt::format("there are no completions for {}; choose bash, zsh or fish", in_quotes(shell)));
  }
  return shell == "bash" ? bash_script(all) : shell == "zsh" ? zsh_script(all) : fish_script(all);
}

void add_completions(CommandLine& line) {
  const auto shell = std::make_shared<std::string>();
  line.add("completions", "Print a script with which a shell completes commands and options",
           [&line, shell] {
             print(completion_script(*shell, line.choices()));
             return Status::done;
           })
      .text("shell", "SHELL", "bash, zsh or fish", *shell)
      .required();
}

}  // namespace croft::cli
