#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "experiments/commands/commands.hpp"
#include "experiments/support/book_csv.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/solve/classic/strategy_file.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// A book may hold facts that no other method reaches, so a check has to end by the clock.
constexpr double kUsualCheckSeconds = 60;
/// An import holds its files' bytes and their text, and indexes the positions.
constexpr std::uint64_t kMemoryPerByteImported = 3;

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
    const Budget budget = limits.budget();
    Book book(*spec.book, Patience::within(budget));
    Selection selection{.outcome = outcome(), .assumed = assumed_};
    if (!words.empty()) selection.position = position().generators();
    if (!source_.empty()) selection.source = book.source_of(source_, false);
    if (action == kWithdraw) return withdraw(book, selection);
    if (action == kCheck) return check(book, selection);
    show((action == kList ? list_of_facts : export_of_facts)(book, selection, budget), output_);
    return kAnswered;
  }

  [[nodiscard]] Monoid position() const {
    return prefixing("the position: ", [&] { return Monoid(parse_position(spaced(words))); });
  }

  [[nodiscard]] std::optional<Outcome> outcome() const {
    return outcome_ ? std::optional(*outcome_ == 0 ? Outcome::kP : Outcome::kN) : std::nullopt;
  }

  /// A host gets the figures as well as the words.
  void report(const Json& figures, Text sentence) const {
    if (limits.host != nullptr) show_json(compact(figures) + "\n");
    show(sentence);
  }

  /// All files are read before the book is locked, since a pipe may be slow.
  [[nodiscard]] std::vector<std::string> read_files(const Budget& budget) const {
    std::uint64_t room = budget.working_memory() / kMemoryPerByteImported;
    std::vector<std::string> texts;
    for (const std::string& file : words) {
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

  ExitStatus import_files() {
    if (words.empty()) throw BadInput("name a CSV to import");
    if (assumed_ || !source_.empty())
      throw BadInput("import takes no --assumed or --source: it marks every fact with its file");
    Console console = limits.console();
    Budget budget = limits.budget();
    const std::vector<std::string> texts = read_files(budget);
    console.attach(budget);
    Book book(*spec.book, Patience::within(budget));
    std::size_t read = 0;
    const std::size_t added = book.import(budget, [&](const Book::Visit& offer) {
      for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string source = book.source_of(words[i], true);
        read_facts(texts[i], words[i], outcome(), console, [&](Fact fact) {
          fact.answer.evidence.source = source;
          offer(std::move(fact));
          ++read;
        });
      }
    });
    report({{"read", read}, {"added", added}},
           fmt::format("Positions read: {}. New facts, all marked as assumed: {}.\n", read, added));
    return kAnswered;
  }

  ExitStatus withdraw(Book& book, const Selection& selection) const {
    if (words.empty() && !assumed_ && source_.empty())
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
    show(text);
    return kAnswered;
  }

  ExitStatus check(Book& book, const Selection& selection) {
    if (selection.position && !book.recall(position(), {true, true}))
      throw BadInput("the book does not have " + in_braces(position()));
    limits.time = limits.time.value_or(kUsualCheckSeconds);
    Exploration exploration(*this, "book check");
    exploration.budget.scratch.clear();
    exploration.console.begin_task("checking the book");
    const BookCheck found = check_book(book, selection, exploration.budget);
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
