// The terminal's front end: it reads the program's arguments, and prints the command's result.
#include <cctype>

#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/support/signals.hpp"
#include "sylver/core/version.hpp"

namespace sylver::cli {
namespace {

/// A negative number is a word or a value, so that its error says what is wrong with it.
bool looks_like_flag(Text word) {
  return word.size() > 1 && word[0] == '-' &&
         std::isdigit(static_cast<unsigned char>(word[1])) == 0;
}

const Flag* flag_spelt(Text word, const Flags& flags) {
  const auto found = std::ranges::find(flags, word.substr(2), &Flag::name);
  return word.starts_with("--") && found != flags.end() ? &*found : nullptr;
}

[[noreturn]] void refuse_flag(Text word, const Command& command) {
  if (flag_spelt(word, flags_of(~0U)) != nullptr)
    throw BadInput(fmt::format("{} does not take {}", command.name, word));
  std::vector<std::string> known;
  for (const Flag& flag : flags_of(command.taker)) known.push_back(fmt::format("--{}", flag.name));
  throw BadInput(unknown_name("flag", word, std::vector<Text>(known.begin(), known.end())));
}

struct SplitArguments {
  std::vector<std::string> words;
  Written values;
  std::vector<std::string> unknown_flags;
};

void add_value(Written& values, const Flag& flag, const std::string& text) {
  const auto [entry, is_new] = values.try_emplace(std::string(flag.name));
  std::string& value = entry->second;
  if (!is_new && flag.value.kind.has(ValueKind::kMany)) {
    value += '\0';
  } else if (!is_new) {
    value = flag.value.kind.has(ValueKind::kAddsUp) ? value + "; " : "";
  }
  value += text;
}

/// A value follows its flag after a space or an equals sign. All that follows "--" is words.
SplitArguments split_arguments(std::span<const std::string> arguments, const Flags& flags) {
  SplitArguments split;
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes != arguments.end()) split.words.assign(dashes + 1, arguments.end());
  std::ptrdiff_t words_before = 0;
  for (auto next = arguments.begin(); next != dashes;) {
    const std::string& word = *next++;
    if (!looks_like_flag(word)) {
      split.words.insert(split.words.begin() + words_before++, word);
      continue;
    }
    const std::string spelt = word.substr(0, word.find('='));
    const Flag* flag = flag_spelt(spelt, flags);
    if (flag == nullptr) {
      split.unknown_flags.push_back(spelt);
      continue;
    }
    const ValueKind kind = flag->value.kind;
    std::string text = "true";
    if (spelt != word) {
      text = word.substr(spelt.size() + 1);
    } else if (!kind.has(ValueKind::kBare)) {
      if (next == dashes) throw BadInput(spelt + ": expected a value after it");
      text = *next++;
    } else if (!kind.is_switch() && next != dashes && !looks_like_flag(*next)) {
      text = *next++;
    }
    add_value(split.values, *flag, text);
    while (kind.has(ValueKind::kMany) && next != dashes && !looks_like_flag(*next))
      add_value(split.values, *flag, *next++);
  }
  return split;
}

/// Prints each type of content on standard output.
struct Terminal {
  bool json;
  Console& console;

  void operator()(std::monostate /*nothing*/) const {}
  void operator()(const std::string& words) const { print(words); }
  void operator()(const Summary& summary) const { print(summary.words); }
  void operator()(const Document& document) const { deliver("-", document); }
  void operator()(const RowStream& table) const { print(table); }
  void operator()(const DataTable& table) const { print(table); }
  void operator()(const KnownTable& known) const {
    print(stdout_is_terminal() ? known.readable() : known.table());
  }

  void operator()(const Solved& solved) const {
    const Job& job = *solved.job;
    if (json) {
      for (const Record& record : job.records()) print_json(answer_json(job.spec(), record));
    } else if (job.traits().lone) {
      print(answer_text(job.spec(), job.records().front()));
    } else {
      const bool is_for_reading = solved.is_saved || stdout_is_terminal();
      print(is_for_reading ? readable_table(job).aligned() : job.table().csv());
    }
    const std::string verdicts = solved.verdicts ? solved.verdicts->text() : "";
    if (!verdicts.empty()) print("\n" + verdicts);
  }

  void operator()(const Verdicts& verdicts) const {
    json ? print_json(verdicts.json()) : print(verdicts.text());
  }

  void operator()(const OpeningStatistics& statistics) const {
    if (json) return print_json(statistics.json());
    statistics.by().empty() ? print(statistics.text()) : print(statistics.table());
  }

  void operator()(const Proof& proof) const {
    if (json) return print_json(proof_json(proof));
    for (const std::string& paragraph : proof_in_words(proof)) {
      const bool is_output_taken = proof.saved && proof.saved->on_standard_output;
      is_output_taken ? console.info(trimmed(paragraph)) : print(paragraph);
    }
  }

  static void print_json(const Json& object) { print(compact(object) + "\n"); }
};

ExitStatus run_on_terminal(const Command& command, std::span<const std::string> arguments,
                           const Launch& launch) {
  const auto [words, values, unknown] = split_arguments(arguments, flags_of(command.taker));
  if (std::ranges::count(unknown, "--help") + std::ranges::count(unknown, "-h") > 0) {
    print(help_on(command.name));
    return kAnswered;
  }
  if (!unknown.empty()) refuse_flag(unknown.front(), command);

  Options options{words};
  if (launch.cluster) options.limits.launch = &launch;
  read_arguments(command, options, values);
  // In a game, the time is the engine's for one move, and the person may take longer.
  if (const auto time = values.find("time"); time != values.end() && command.taker != Flag::kPlay)
    end_waits_after(prefixing("--time: ", [&] { return parse_seconds(time->second); }));
  Console console;
  return run_command(command, options, console, [&](const Content& content) {
    std::visit(Terminal{options.json, console}, content);
  });
}

}  // namespace

ExitStatus run_command_line(const std::vector<std::string>& arguments, const Launch& launch) {
  if (arguments.empty()) throw BadInput("name a command; 'sylver --help' lists them");
  const std::string& first = arguments.front();
  if (first == "--version") {
    print(fmt::format("sylver {} (commit {})\n", version(), commit()));
  } else if (first == "--help" || first == "-h" || first == "help") {
    print(arguments.size() == 1 ? help_on({}) : help_on(arguments[1]));
  } else {
    return run_on_terminal(command_named(first), std::span(arguments).subspan(1), launch);
  }
  return kAnswered;
}

}  // namespace sylver::cli
