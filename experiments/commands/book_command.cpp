#include "experiments/commands/commands.hpp"
#include "experiments/support/result_table.hpp"
#include "experiments/support/workspace.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/solve/classic/position_list.hpp"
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

/// All files are read before the book is locked, since a pipe may be slow. Another book has no
/// text, since it is read a page at a time.
std::vector<std::optional<std::string>> read_files(const std::vector<std::string>& files,
                                                   const Budget& budget) {
  std::uint64_t room = budget.working_memory() / kMemoryPerByteImported;
  std::vector<std::optional<std::string>> texts;
  for (const std::string& file : files) {
    std::optional<std::string>& text = texts.emplace_back();
    if (Database::is_at(file)) continue;
    std::error_code is_a_pipe;
    if (const auto bytes = std::filesystem::file_size(file, is_a_pipe);
        !is_a_pipe && bytes > room) {
      throw BadInput(
          fmt::format("importing {} needs about {} of memory; raise `memory`", file,
                      format_bytes(budget.memory + (kMemoryPerByteImported * (bytes - room)))));
    }
    text = read_text(file, room);
    room -= std::min<std::uint64_t>(room, text->size());
  }
  return texts;
}

Fact fact_of(const Monoid& position, Answer answer, Origin origin = {}) {
  if (position.gcd() == 0 || position.contains(1)) throw BadInput("it is no position of a book");
  for (const Number move : answer.winning_moves) {
    if (move < 2 || move > Monoid::kLargestGenerator || position.contains(move))
      throw BadInput(fmt::format("{} is no move there", move));
  }
  return {
      .position = position.generators(), .answer = std::move(answer), .origin = std::move(origin)};
}

/// Reads from each row of a table how its result was found.
class OriginColumns {
 public:
  explicit OriginColumns(const TableReader& table) : table_(table) {
    for (std::size_t i = 0; i < table.header().size(); ++i)
      places_.try_emplace(heading_letters(table.header()[i]), i);
  }

  /// A fact that has passed through another book keeps the origin that it had there.
  [[nodiscard]] Origin of_row() const {
    Origin first{cell("originmethod"), cell("originsource"), cell("originchecked")};
    return first.empty() ? Origin{cell("method"), cell("source"), cell("checked")} : first;
  }

 private:
  [[nodiscard]] std::string cell(const std::string& heading) const {
    const auto place = places_.find(heading);
    if (place == places_.end() || says_nothing(table_.cells()[place->second])) return "";
    std::string text = table_.cells()[place->second];
    // An export puts an apostrophe before what a spreadsheet would run as a formula.
    if (text.starts_with('\'') && text.find_first_of("=+-@") == 1) text.erase(0, 1);
    return on_one_line(text);
  }

  const TableReader& table_;
  std::map<std::string, std::size_t> places_;
};

/// Offers what an export of another book would hold. That book is not changed.
void read_book(const std::string& file, const Budget& budget, const Book::Visit& offer) {
  Book other(file, budget, Database::kPatience, Database::Access::kReadOnly);
  other.for_each_page({}, Book::Order::kByGenerators, [&](std::span<const Fact> page) {
    budget.stop_if_spent();
    std::vector<Fact> facts;
    other.reading([&] {
      for (const Fact& stored : page) facts.push_back(other.summary_of(stored));
    });
    for (const Fact& fact : facts) {
      const Origin own{fact.answer.method(), fact.source(), std::string(name_of(fact.trust()))};
      offer(fact_of(Monoid(fact.position), fact.answer, fact.origin.empty() ? own : fact.origin));
    }
    return true;
  });
}

/// Offers each row of a table of results or, with `outcome`, of a list of positions.
void read_facts(const std::string& text, const std::string& name, std::optional<Outcome> outcome,
                Console& console, const Book::Visit& offer) {
  TableReader table(text, name);
  if (has_results(table) == outcome.has_value()) {
    throw BadInput(outcome ? "--outcome: " + name + " has its own outcomes"
                           : name +
                                 " has no header with position and outcome; for a bare "
                                 "list of positions, give --outcome P or N");
  }
  // Release 0.1 wrote these tables for several games, and named none.
  const auto has = [&](Text heading) { return std::ranges::count(table.header(), heading) > 0; };
  if (!has("game") &&
      (has("replies_complete") || (has("multiplicity") && has("nim") && !has("gcd"))))
    throw BadInput(name + " does not say which game it is about; write it again with this release");
  if (outcome) {
    if (!table.titles().empty())
      console.warn(fmt::format("{}:{}: taken as a title", name, format_runs(table.titles())));
    return for_each_position(table, [&](const std::string& position) {
      offer(fact_of(Monoid(parse_position(position)), {.outcome = *outcome}));
    });
  }
  // A list that names one winning move for each position seldom means that there is no other.
  const bool says_if_complete = table.has(Column::kComplete) || table.has(Column::kListKind);
  const OriginColumns origins(table);
  bool is_empty = true;
  table.for_each_row([&] {
    TableRow row = read_row(table, &kind_named(Classic::kName));
    row.game.require({std::string(Classic::kName)});
    row.answer.moves_complete &= says_if_complete || row.answer.winning_moves.empty();
    row = completed(std::move(row));
    if (row.answer.known())
      offer(fact_of(Monoid(narrowed(row.position)), std::move(row.answer), origins.of_row()));
    is_empty = false;
  });
  if (is_empty) throw BadInput(name + " has no rows");
}

Result import_files(const Options& options, Console& console) {
  const std::vector<std::string>& files = options.words;
  if (files.empty()) throw BadInput("name a CSV or a book to import");
  if (options.facts.assumed || !options.facts.source.empty())
    throw BadInput("import takes no --assumed or --source: it marks every fact with its file");
  Budget budget = options.limits.budget();
  const std::vector<std::optional<std::string>> texts = read_files(files, budget);
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code missing;
    if (std::filesystem::equivalent(files[i], *options.spec.book, missing))
      throw BadInput(
          fmt::format("{} is the book that is imported into; --book names another", files[i]));
    if (!texts[i] && options.facts.outcome)
      throw BadInput(fmt::format("--outcome: {} has its own outcomes", files[i]));
  }
  console.attach(budget);
  Book book(*options.spec.book, budget);
  std::size_t read = 0;
  const std::size_t added = book.import([&](const Book::Visit& offer) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::string source = book.source_of(files[i], true);
      const Book::Visit take = [&](Fact fact) {
        fact.answer.evidence.source = source;
        offer(std::move(fact));
        ++read;
      };
      texts[i] ? read_facts(*texts[i], files[i], options.facts.outcome, console, take)
               : read_book(files[i], budget, take);
    }
  });
  return {Summary{
      fmt::format("Positions read: {}. New facts, all marked as assumed: {}.\n", read, added),
      {{"read", read}, {"added", added}}}};
}

/// A list has a row for each fact, with the positions that it rests on. An export has one for each
/// position, with all that the book stores about it.
Cells row_of_fact(Book& book, const Fact& stored, bool is_list) {
  const Fact fact = is_list ? book.traced(stored) : book.summary_of(stored);
  const Answer& known = fact.answer;
  Cells cells = {fact.position,  name_of(known.outcome), known.winning_moves,
                 known.nim,      known.moves_complete,   fact.assumed(),
                 known.method(), fact.source(),          name_of(fact.trust())};
  if (is_list) {
    std::vector<std::string> premises;
    for (const Fact& premise : book.premises_of(fact.id))
      premises.push_back(in_braces(premise.position));
    cells.emplace_back(spaced(premises));
  }
  const auto& [method, source, checked] = fact.origin;
  // An imported fact assumes only itself, and its other cells say so.
  const std::vector<Premise> premises = known.premises();
  const bool is_claim = premises.size() == 1 && premises[0] == fact.as_premise();
  cells.insert(cells.end(), {Classic::kName, method, source, checked,
                             is_claim ? "" : assuming(premises, kAllPremises)});
  return cells;
}

/// The rows are read as they are written, so they keep the book open.
RowStream rows_of_facts(const std::shared_ptr<Book>& book, const Selection& selection,
                        const Budget& budget, bool is_list) {
  std::vector<std::string> header = {"position",      "outcome",        "winning_moves",
                                     "nim",           "moves_complete", "assumed",
                                     "method",        "source",         "checked",
                                     "rests_on",      "game",           "origin_method",
                                     "origin_source", "origin_checked", "assumes"};
  if (!is_list) std::erase(header, "rests_on");
  const Book::Order order = is_list ? Book::Order::kOldestFirst : Book::Order::kByGenerators;
  const auto each_row = [=](const RowStream::Sink& write) {
    book->for_each_page(selection, order, [&](std::span<const Fact> page) {
      budget.stop_if_spent();
      // The rows are written after the lock is given up, since their reader may be slow.
      std::vector<Cells> rows;
      book->reading([&] {
        for (const Fact& fact : page) rows.push_back(row_of_fact(*book, fact, is_list));
      });
      for (Cells& row : rows) write(std::move(row));
      return true;
    });
  };
  return {header, each_row, is_list};
}

Result withdraw_facts(Book& book, const Selection& selection) {
  if (!selection.position && !selection.assumed && selection.source.empty())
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

Result check_facts(Book& book, const Selection& selection, const Budget& budget, Console& console) {
  if (selection.position && !book.recall(Monoid(*selection.position), {true, true}))
    throw BadInput("the book does not have " + in_braces(*selection.position));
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
  const StrategyFile file = strategy_file(position, {.book = *options.spec.book}, work.budget);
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

  if (action == "check" && !options.limits.time) options.limits.time = kUsualCheckSeconds;
  Budget budget = options.limits.budget();
  if (action == "check") console.attach(budget);
  const auto book = std::make_shared<Book>(path, budget);
  Selection selection{.outcome = options.facts.outcome, .assumed = options.facts.assumed};
  if (!words.empty()) selection.position = position_in(options).generators();
  if (!options.facts.source.empty())
    selection.source = book->source_of(options.facts.source, false);
  if (action == "withdraw") return withdraw_facts(*book, selection);
  if (action == "check") return check_facts(*book, selection, budget, console);
  return {rows_of_facts(book, selection, budget, action == "list")};
}

}  // namespace sylver::cli
