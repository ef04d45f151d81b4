// Help in each of its forms, from the one list of commands and options.
#include <boost/algorithm/string/replace.hpp>

#include "experiments/commands/commands.hpp"
#include "sylver/core/version.hpp"
#include "sylver/semigroup/long_gap_set.hpp"

namespace sylver::cli {
namespace {

constexpr std::string_view kExitStatuses =
    "0 answered, 1 a check failed, 2 bad input, 3 something is left unknown,\n4 the system "
    "failed.\n";

std::string games_help() {
  std::string text = "Games:\n";
  for (const GameKind* game : all_kinds())
    text += fmt::format("  {:17}{}\n", game->name, game->summary);
  return text;
}

/// Escapes the text for roff, and puts it between `before` and `after`.
std::string roff(std::string_view before, std::string_view text, std::string_view after = "\n") {
  std::string escaped = boost::replace_all_copy(std::string(text), "\\", "\\e");
  boost::replace_all(escaped, "-", "\\-");
  boost::replace_all(escaped, "'", "\\(aq");
  return fmt::format("{}{}{}", before, escaped, after);
}

std::string manual_page() {
  std::string page = fmt::format(
      ".TH SYLVER 1 \"\" \"sylver {}\"\n.SH NAME\nsylver \\- solve Sylver Coinage and its "
      "relatives\n"
      ".SH SYNOPSIS\n.B sylver\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH DESCRIPTION\n"
      "Finds who wins, the nim\\-value and the winning moves. A moves first. Results go to "
      "standard\n"
      "output, and progress to standard error. Under\n.BR mpirun (1),\nthe ranks share one job.\n"
      ".PP\n{}.SH COMMANDS\n",
      version(), roff(".nf\n", games_help(), ".fi\n"));
  for (const Command& command : all_commands()) {
    page += roff(".SS ", fmt::format("sylver {} {}", command.name, command.words));
    page += roff("", command.summary, ".\n");
    for (const Flag& option : flags_of(command.taker)) {
      page += roff(".TP\n.B ", trimmed(fmt::format("--{} {}", option.name, option.placeholder)));
      page += roff("\\&", option.help);
    }
    page += roff(".PP\n.nf\n", command.examples, ".fi\n");
  }
  return page + fmt::format(
                    ".SH EXIT STATUS\n{}.SH FILES\nUnder the prefix of the installation:\n"
                    ".TP\n.I share/sylver/configs\nSample configs.\n"
                    ".TP\n.I share/doc/sylver\nThe full manual.\n",
                    kExitStatuses);
}

/// Writes the branches of a `case` for bash and zsh. Each sets the arrays `flags` and `games`.
std::string shell_cases() {
  std::string cases;
  for (const Command& command : all_commands()) {
    std::string flags = "--help";
    for (const Flag& option : flags_of(command.taker)) flags += fmt::format(" --{}", option.name);
    cases +=
        fmt::format("    {}) flags=({}) games=({}) ;;\n", command.name, flags,
                    fmt::join(command.takes_game() ? game_names() : decltype(game_names())(), " "));
  }
  return cases;
}

std::string bash_completion() {
  return fmt::format(R"(_sylver() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} flags=() games=() choices=()
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then choices=({} help --help --version)
  elif [[ $word == -* ]]; then choices=("${{flags[@]}}")
  elif ((COMP_CWORD == 2)); then choices=("${{games[@]}}")
  fi
  mapfile -t COMPREPLY < <(compgen -W "${{choices[*]}}" -- "$word")
}}
complete -o default -F _sylver sylver
)",
                     shell_cases(), fmt::join(command_names(), " "));
}

std::string zsh_completion() {
  return fmt::format(R"(#compdef sylver
local -a flags games
case $words[2] in
{}esac
if ((CURRENT == 2)); then compadd -- {} help --help --version
elif [[ $PREFIX == -* ]]; then compadd -- $flags
elif ((CURRENT == 3 && $#games)); then compadd -- $games
else _files
fi
)",
                     shell_cases(), fmt::join(command_names(), " "));
}

std::string fish_completion() {
  const auto described = [](std::string_view text) {
    return fmt::format("-d '{}'\n", boost::replace_all_copy(std::string(text), "'", "\\'"));
  };
  std::string script;
  for (const Command& command : all_commands()) {
    script += fmt::format("complete -c sylver -f -n __fish_use_subcommand -a {} {}", command.name,
                          described(command.summary));
    const std::string after =
        fmt::format("complete -c sylver -n '__fish_seen_subcommand_from {}'", command.name);
    if (command.takes_game())
      script += fmt::format("{} -f -a '{}'\n", after, fmt::join(game_names(), " "));
    for (const Flag& option : flags_of(command.taker)) {
      script += fmt::format("{} -l {} {}{}", after, option.name,
                            option.value.kind.is_switch() ? "" : "-r ", described(option.help));
    }
  }
  return script;
}

std::string overview() {
  std::string commands;
  std::string examples;
  for (const Command& command : all_commands()) {
    commands += fmt::format("  {:12}{}\n", command.name, command.summary);
    examples += command.examples.substr(0, command.examples.find('\n') + 1);
  }
  return fmt::format(
      "sylver solves Sylver Coinage and its relatives. A moves first; in a game on {{2..n}}, n is\n"
      "at most {}, or {} after a small move.\n\n"
      "Usage: sylver COMMAND [ARGUMENTS]     sylver COMMAND --help     sylver --version\n\n"
      "Commands:\n{}\n{}\nExamples:\n{}\n"
      "Exit status: {}",
      kLargestN, kLongestN, commands, games_help(), examples, kExitStatuses);
}

std::string help_for(const Command& command) {
  std::string options;
  const auto list = [&](const std::string& flag, Text help) {
    constexpr std::size_t kColumn = 30;
    const std::string left = "  " + flag;
    options += left.size() < kColumn ? fmt::format("{:{}}{}\n", left, kColumn, help)
                                     : fmt::format("{}\n{:{}}{}\n", left, "", kColumn, help);
  };
  list("-h,--help", "Print this help message and exit");
  for (const Flag& flag : flags_of(command.taker)) {
    const bool is_optional = flag.value.kind.has(ValueKind::kBare) && !flag.placeholder.empty();
    list(fmt::format("--{} {}{}", flag.name, flag.placeholder, is_optional ? "=true" : ""),
         flag.help);
  }
  return fmt::format("{}\nUsage: sylver {} {} [OPTIONS]\n\nOptions:\n{}\n{}Examples:\n{}",
                     command.summary, command.name, command.words, options,
                     command.takes_game() ? games_help() + "\n" : "", command.examples);
}

}  // namespace

std::string help_on(std::optional<Text> topic) {
  if (!topic) return overview();
  if (topic == "man") return manual_page();
  if (topic == "bash") return bash_completion();
  if (topic == "zsh") return zsh_completion();
  if (topic == "fish") return fish_completion();
  return help_for(command_named(*topic));
}

}  // namespace sylver::cli
