#include "experiments/commands/commands.hpp"
#include "experiments/support/book_csv.hpp"
#include "experiments/support/workspace.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/solve/classic/strategy_file.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// A book may hold facts that no other method reaches, so a check has to end by the clock.
constexpr double kUsualCheckSeconds = 60;
/// An import holds its files' bytes and their text, and indexes the positions.
constexpr std::uint64_t kMemoryPerByteImported = 3;

Monoid position_in(const Options& options) {
  return prefixing("the position: ", [&] { return Monoid(parse_position(spaced(options.words))); });
}

/// A book that exists, and the facts of it that the options select.
struct SelectedFacts {
  explicit SelectedFacts(const Options& options)
      : budget(options.limits.budget()),
        book(*options.spec.book, Patience::within(budget)),
        selection{.outcome = options.facts.outcome, .assumed = options.facts.assumed} {
    if (!options.words.empty()) selection.position = position_in(options).generators();
    if (!options.facts.source.empty())
      selection.source = book.source_of(options.facts.source, false);
  }

  Budget budget;
  Book book;
  Selection selection;
};

/// All files are read before the book is locked, since a pipe may be slow.
std::vector<std::string> read_files(const std::vector<std::string>& files, const Budget& budget) {
  std::uint64_t room = budget.working_memory() / kMemoryPerByteImported;
  std::vector<std::string> texts;
  for (const std::string& file : files) {
    std::error_code is_a_pipe;
    if (const auto bytes = std::filesystem::file_size(file, is_a_pipe);
        !is_a_pipe && bytes > room) {
      throw BadInput(
          fmt::format("importing {} needs about {} of memory; raise `memory`", file,
                      format_bytes(budget.memory + (kMemoryPerByteImported * (bytes - room)))));
    }
    texts.push_back(read_text(file, room));
    room -= std::min<std::uint64_t>(room, texts.back().size());
  }
  return texts;
}

Result import_files(const Options& options, Console& console) {
  const std::vector<std::string>& files = options.words;
  if (files.empty()) throw BadInput("name a CSV to import");
  if (options.facts.assumed || !options.facts.source.empty())
    throw BadInput("import takes no --assumed or --source: it marks every fact with its file");
  Budget budget = options.limits.budget();
  const std::vector<std::string> texts = read_files(files, budget);
  console.attach(budget);
  Book book(*options.spec.book, Patience::within(budget));
  std::size_t read = 0;
  const std::size_t added = book.import(budget, [&](const Book::Visit& offer) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::string source = book.source_of(files[i], true);
      read_facts(texts[i], files[i], options.facts.outcome, console, [&](Fact fact) {
        fact.answer.evidence.source = source;
        offer(std::move(fact));
        ++read;
      });
    }
  });
  return {Summary{
      fmt::format("Positions read: {}. New facts, all marked as assumed: {}.\n", read, added),
      {{"read", read}, {"added", added}}}};
}

Result withdraw_facts(Book& book, const Selection& selection) {
  if (!selection.position && !selection.assumed && !selection.source)
    throw BadInput("name a position to withdraw, or give --source or --assumed");
  std::string text;
  const auto tell = [&](const Fact& fact) { text += "Withdrawn: " + fact.in_words() + "\n"; };
  // The user's own facts may have taken days, so they go only where no assumed one is to blame.
  Selection assumed = selection;
  assumed.assumed = true;
  book.withdraw(assumed, tell);
  if (text.empty()) book.withdraw(selection, tell);
  if (text.empty())
    throw BadInput("the book has no such fact; 'sylver book list' shows what it has");
  for (const Fact& fact : book.facts_about(selection.position.value_or(std::vector<int>())))
    text += "Kept: " + fact.in_words() + "\n";
  return {text};
}

Result check_facts(Book& book, const Selection& selection, Options& options, Console& console) {
  if (selection.position && !book.recall(position_in(options), {true, true}))
    throw BadInput("the book does not have " + in_braces(position_in(options)));
  options.limits.time = options.limits.time.value_or(kUsualCheckSeconds);
  Budget budget = options.limits.budget();
  console.attach(budget);
  console.begin_task("checking the book");
  const BookCheck found = check_book(book, selection, budget);
  std::string words;
  for (const std::string& contradiction : found.contradictions) words += contradiction + "\n";
  words += fmt::format("Confirmed: {}. Contradicted: {}. Not reached: {}.\n", found.confirmed,
                       found.contradictions.size(), found.left);
  const ExitStatus uncontradicted = found.left == 0 ? kAnswered : kUnknown;
  return {Summary{words, {{"confirmed", found.confirmed}, {"not_reached", found.left}}},
          found.contradictions.empty() ? uncontradicted : kCheckFailed};
}

Result strategy_of_position(const Options& options, Console& console) {
  if (options.words.empty()) throw BadInput("name a P-position, such as 8 14");
  const Monoid position = position_in(options);
  const Workspace work(options, console, "strategy " + in_braces(position));
  console.begin_task("the strategy of " + in_braces(position));
  const StrategyFile file = strategy_file(position, {.book = *options.spec.book}, work.budget, {});
  if (file.complete) return {Document::of(file.text)};
  return {Document::of(file.text), kUnknown, {"some replies are missing; --time gives it longer"}};
}

}  // namespace

Result book_command(Options& options, Console& console) {
  const std::vector<Text> actions = words_of("list import export check withdraw strategy");
  std::vector<std::string>& words = options.words;
  if (words.empty()) throw BadInput(fmt::format("name an action: {}", fmt::join(actions, ", ")));
  const Text action = actions[parse_choice(words.front(), "action", actions)];
  words.erase(words.begin());
  options.spec.game = &kind_named("classic");
  use_own_book(options.spec);
  const std::filesystem::path& path = *options.spec.book;
  check_output(options.output, {path});
  if (action == "strategy") return strategy_of_position(options, console);
  if (path.empty()) throw BadInput("--book: there is no book to use; name a file");
  if (action == "import") return import_files(options, console);
  if (!std::filesystem::exists(path)) throw BadInput("there is no book at " + path.string());

  const auto facts = std::make_shared<SelectedFacts>(options);
  auto& [budget, book, selection] = *facts;
  if (action == "withdraw") return withdraw_facts(book, selection);
  if (action == "check") return check_facts(book, selection, options, console);
  RowStream rows = (action == "list" ? list_of_facts : export_of_facts)(book, selection, budget);
  // The rows are read as they are written, so they keep the book open.
  rows.each_row = [facts, each_row = rows.each_row](const RowStream::Sink& put) { each_row(put); };
  return {rows};
}

}  // namespace sylver::cli
