#include "experiments/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>

#include "experiments/commands/commands.hpp"
#include "experiments/render/manual.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/signals.hpp"
#include "sylver/core/version.hpp"

namespace sylver::cli {
namespace {

/// Each with its dashes.
std::vector<std::string> flag_names(Command& command) {
  std::vector<std::string> names;
  for (const Flag& flag : command.flags()) names.push_back(fmt::format("--{}", flag.name));
  return names;
}

/// CLI11 passes on what it does not know. A negative number is a word, so that its error says so.
void reject_unknown_flags(Command& command) {
  for (const std::string& word : command.words) {
    if (word == "--") return;
    if (word.size() < 2 || word[0] != '-' ||
        std::isdigit(static_cast<unsigned char>(word[1])) != 0) {
      continue;
    }
    const std::string flag = word.substr(0, word.find('='));
    for (const OwnedCommand& other : all_commands()) {
      const std::vector<std::string> its = flag_names(*other);
      if (std::ranges::count(its, flag) == 0) continue;
      throw BadInput(fmt::format("{} does not take {}", command.usage.name, flag));
    }
    const std::vector<std::string> flags = flag_names(command);
    throw BadInput(
        unknown_name("flag", flag, std::vector<std::string_view>(flags.begin(), flags.end())));
  }
}

/// CLI11's own help differs from one version to the next, and later ones break up the examples.
std::string help_for(const Usage& usage, const Flags& flags) {
  std::string options;
  const auto list = [&](const std::string& flag, std::string_view help) {
    constexpr std::size_t kColumn = 30;
    const std::string left = "  " + flag;
    options += left.size() < kColumn ? fmt::format("{:{}}{}\n", left, kColumn, help)
                                     : fmt::format("{}\n{:{}}{}\n", left, "", kColumn, help);
  };
  list("-h,--help", "Print this help message and exit");
  for (const Flag& flag : flags) {
    list(fmt::format("--{} {}{}", flag.name, flag.kind == Kind::kSwitch ? "" : flag.placeholder,
                     flag.kind == Kind::kSwitchOrText ? "=true" : ""),
         flag.help);
  }
  return fmt::format("{}\nUsage: sylver {} {} [OPTIONS]\n\nOptions:\n{}\n{}Examples:\n{}",
                     usage.summary, usage.name, usage.words, options,
                     usage.takes_game() ? games_help() + "\n" : "", usage.examples);
}

ExitStatus run(Command& command, std::vector<std::string> reversed, const Launch& launch) {
  CLI::App app;
  app.allow_extras();
  // Values stay text, since CLI11 would read 010 as 8 and wrap -1 around.
  std::vector<std::pair<const Flag*, CLI::Option*>> declared;
  const Flags flags = command.flags();
  for (const Flag& option : flags) {
    const std::string name = fmt::format("--{}", option.name);
    CLI::Option* flag =
        option.kind == Kind::kSwitch ? app.add_flag(name) : app.add_option(name)->take_last();
    if (option.kind == Kind::kSwitchOrText) flag->expected(0, 1)->default_str("true");
    declared.emplace_back(&option, flag);
  }
  try {
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    print(help_for(command.usage, flags));
    return kAnswered;
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }

  command.words = app.remaining();
  if (launch.cluster) command.limits.launch = &launch;
  reject_unknown_flags(command);
  std::erase(command.words, "--");
  for (const auto& [option, flag] : declared) {
    if (flag->count() == 0) continue;
    command.values.emplace_back(option->name,
                                option->kind == Kind::kTexts || option->kind == Kind::kSet
                                    ? fmt::format("{}", fmt::join(flag->results(), "; "))
                                    : flag->results().back());
  }
  command.read_arguments();
  if (const std::string* time = command.value_of("time")) {
    end_waits_after(prefixing("--time: ", [&] { return parse_seconds(*time); }));
  }
  return command.run();
}

}  // namespace

ExitStatus run_command_line(const std::vector<std::string>& arguments, const Launch& launch) {
  if (arguments.empty()) throw BadInput("name a command; 'sylver --help' lists them");
  const std::string& first = arguments.front();
  if (first == "--version") {
    print(fmt::format("sylver {} (commit {})\n", version(), commit()));
    return kAnswered;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    const auto text = arguments.size() == 1 ? overview() : help_file(arguments[1]);
    if (!text) return run(*command_named(arguments[1]), {"--help"}, launch);
    print(*text);
    return kAnswered;
  }
  return run(*command_named(first), {arguments.rbegin(), arguments.rend() - 1}, launch);
}

}  // namespace sylver::cli
