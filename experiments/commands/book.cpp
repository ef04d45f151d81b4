#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "experiments/commands/commands.hpp"
#include "experiments/support/book_csv.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/solve/classic/strategy_file.hpp"

namespace sylver::cli {
namespace {

/// A book may hold facts that no other method reaches, so a check has to end by the clock.
constexpr double kUsualCheckSeconds = 60;

class BookCommand final : public Command {
  enum Action : std::uint8_t { kList, kImport, kExport, kCheck, kWithdraw, kStrategy };

  Flags flags() override {
    return with_shared(
        "book threads memory time scratch quiet",
        {output_flag(output_),
         choice_flag("outcome", "P|N",
                     "Only these facts; for import, the outcome of a bare list of positions",
                     outcome_, {"p", "n"}),
         switch_flag("assumed", "Only the facts that are assumed", assumed_),
         text_flag("source", "NAME", "Only the facts that were imported from a file of this name",
                   source_)});
  }

  ExitStatus run() override {
    const std::vector<Text> actions = words_of("list import export check withdraw strategy");
    if (words.empty()) throw BadInput(fmt::format("name an action: {}", fmt::join(actions, ", ")));
    const auto action = static_cast<Action>(parse_choice(words.front(), "action", actions));
    words.erase(words.begin());
    spec.game = &kind_named("classic");
    use_own_book();
    check_output(output_, {spec.book->string()});
    if (action == kStrategy) return write_strategy();
    if (spec.book->empty()) throw BadInput("--book: there is no book to use; name a file");
    if (action == kImport) return import_files();
    if (!std::filesystem::exists(*spec.book))
      throw BadInput("there is no book at " + spec.book->string());
    Book book(*spec.book, Patience::within(limits.budget()));
    if (action == kWithdraw) return withdraw(book);
    if (action == kCheck) return check(book);
    const Grid grid =
        action == kList ? facts_grid(book, chosen(book)) : export_grid(book, chosen(book));
    const bool is_shown = output_.empty() && (action == kList || limits.host != nullptr);
    is_shown ? show(grid) : hand_over(output_, grid.csv());
    return kAnswered;
  }

  [[nodiscard]] Monoid position() const {
    return prefixing("the position: ", [&] { return Monoid(parse_position(spaced(words))); });
  }

  [[nodiscard]] std::optional<Outcome> outcome() const {
    return outcome_ ? std::optional(*outcome_ == 0 ? Outcome::kP : Outcome::kN) : std::nullopt;
  }

  std::vector<Fact> chosen(Book& book) const {
    std::vector<Fact> facts;
    const auto offer = [&](Fact fact) {
      if (outcome().value_or(fact.solution.outcome) != fact.solution.outcome) return;
      if ((!assumed_ || fact.assumed()) &&
          (source_.empty() || fact.source == source_named(source_)))
        facts.push_back(std::move(fact));
    };
    if (words.empty()) {
      book.for_each_fact(offer);
    } else {
      std::ranges::for_each(book.facts_about(position().generators()), offer);
    }
    return facts;
  }

  /// A host gets the figures as well as the words.
  void report(const Json& figures, Text sentence) const {
    if (limits.host != nullptr) show_json(compact(figures) + "\n");
    show(sentence);
  }

  ExitStatus import_files() {
    if (words.empty()) throw BadInput("name a CSV to import");
    if (assumed_ || !source_.empty())
      throw BadInput("import takes no --assumed or --source: it marks every fact with its file");
    std::vector<Fact> facts;
    Console console = limits.console();
    for (const std::string& file : words)
      std::ranges::move(read_facts(file, outcome(), console), back_inserter(facts));
    const std::size_t added = Book(*spec.book, Patience::within(limits.budget())).add(facts);
    report({{"read", facts.size()}, {"added", added}},
           fmt::format("Positions read: {}. New facts, all marked as assumed: {}.\n", facts.size(),
                       added));
    return kAnswered;
  }

  ExitStatus withdraw(Book& book) const {
    if (words.empty() && !assumed_ && source_.empty())
      throw BadInput("name a position to withdraw, or give --source or --assumed");
    const std::vector<Fact> facts = chosen(book);
    if (facts.empty())
      throw BadInput("the book has no such fact; 'sylver book list' shows what it has");
    std::string text;
    for (const Fact& fact : book.withdraw(facts)) text += "Withdrawn: " + fact.in_words() + "\n";
    show(text);
    return kAnswered;
  }

  ExitStatus check(Book& book) {
    std::vector<std::vector<int>> positions;
    for (const Fact& fact : chosen(book)) positions.push_back(fact.position);
    // A position that follows from others is checked by checking those.
    if (const auto fact = words.empty() ? std::nullopt : book.recall(position(), {true, true})) {
      positions.push_back(fact->position);
    }
    sort_distinct(positions);
    if (positions.empty() && !words.empty())
      throw BadInput("the book does not have " + in_braces(position()));
    limits.time = limits.time.value_or(kUsualCheckSeconds);
    Exploration exploration(*this, "book check");
    exploration.budget.scratch.clear();
    exploration.console.begin_task("checking the book");
    const BookCheck found = check_book(book, positions, exploration.budget);
    exploration.console.end_task();
    for (const std::string& contradiction : found.contradictions) show(contradiction + "\n");
    report({{"confirmed", found.confirmed}, {"not_reached", found.left}},
           fmt::format("Confirmed: {}. Contradicted: {}. Not reached: {}.\n", found.confirmed,
                       found.contradictions.size(), found.left));
    if (!found.contradictions.empty()) return kCheckFailed;
    return found.left == 0 ? kAnswered : kUnknown;
  }

  ExitStatus write_strategy() {
    if (words.empty()) throw BadInput("name a P-position, such as 8 14");
    Exploration exploration(*this, "strategy " + in_braces(position()));
    exploration.console.begin_task("the strategy of " + in_braces(position()));
    const StrategyFile file =
        strategy_file(position(), {.book = *spec.book}, exploration.budget, {});
    exploration.console.end_task();
    hand_over(output_, file.text);
    if (!file.complete)
      exploration.console.warn("some replies are missing; --time gives it longer");
    return file.complete ? kAnswered : kUnknown;
  }

  std::filesystem::path output_;
  std::optional<std::size_t> outcome_;
  bool assumed_ = false;
  std::string source_;
};

}  // namespace

OwnedCommand book_command() {
  return make_command<BookCommand>(
      {"book", "ACTION [POSITION|CSV...]",
       "The solved positions of classic: list, import, export, check, withdraw or strategy",
       "  sylver book list --outcome P\n"
       "  sylver book import results/book/book.csv\n"
       "  sylver book export --output mine.csv\n"
       "  sylver book check --assumed --time 10m\n"
       "  sylver book withdraw 18 24 39\n"
       "  sylver book strategy 8 14\n"});
}

}  // namespace sylver::cli
