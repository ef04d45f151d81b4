#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/report/sequence.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// What two files have in common, and where they differ.
struct Comparison {
  int rows = 0;
  int differing = 0;
  std::ptrdiff_t assumed = 0;
  Assumptions assumptions;
  std::string differences;
  std::string compared;  ///< It says what was compared, in words.

  void add(const std::string& label, const std::vector<std::string>& found) {
    ++rows;
    differing += found.empty() ? 0 : 1;
    for (const std::string& one : found) differences += fmt::format("{}: {}\n", label, one);
  }
};

/// Gives the game by whose positions both tables are read, or null if they are read by n.
const GameKind* game_of_both(const TableReader& first, const TableReader& second) {
  const GameKind* one = lists_positions(first) ? game_named_in(first) : nullptr;
  const GameKind* other = lists_positions(second) ? game_named_in(second) : nullptr;
  if (one != nullptr && one == other && !one->has(GameKind::kFamilies) &&
      first.has(Column::kFrobenius) != second.has(Column::kFrobenius)) {
    throw BadInput(
        "one table names a position by its generators, and the other by the numbers in play");
  }
  if (one == nullptr) one = other;
  const GameKind* classic = &kind_named("classic");
  if (one != nullptr && one != classic) return one;
  // A family of classic may be held against a table that has only its n.
  return lists_positions(first) && lists_positions(second) ? classic : nullptr;
}

Comparison compare_tables(const TableReader& one, const TableReader& other) {
  const GameKind* game = game_of_both(one, other);
  const PositionResults first = read_rows(one, game);
  const PositionResults second = read_rows(other, game);
  Comparison result;
  int winners = 0;
  int nims = 0;
  int lists = 0;
  for (const auto& [key, a] : first) {
    const auto match = second.find(key);
    if (match == second.end() || !comparable(a, match->second)) continue;
    const TableRow& b = match->second;
    result.add(label_of(key, game == nullptr), differences(a, b));
    result.assumed += a.answer.assumed() || b.answer.assumed() ? 1 : 0;
    for (const TableRow* row : {&a, &b}) add_premises(result.assumptions, row->answer);
    winners += a.answer.known() && b.answer.known() ? 1 : 0;
    nims += a.answer.nim && b.answer.nim ? 1 : 0;
    lists +=
        a.says_moves() && b.says_moves() && (a.answer.moves_complete || b.answer.moves_complete)
            ? 1
            : 0;
  }
  result.compared = fmt::format(
      "{} winners, {} nim-values and {} lists of winning moves; the tables have {} and {} rows",
      winners, nims, lists, first.size(), second.size());
  return result;
}

/// A b-file does not say what its terms are. Winners are 1 or 2. Of the other sequences that
/// `export` writes, only that of nim-values starts at another index than 1.
Reading reading_of(const Sequence& bfile, const std::string& name) {
  const auto is_winner = [](const Sequence::Term& term) {
    return term.value == 1 || term.value == 2;
  };
  if (std::ranges::all_of(bfile.terms, is_winner)) return Reading::kWinner;
  if (bfile.terms.front().index != 1) return Reading::kNim;
  throw BadInput(name +
                 " is a b-file, but not of winners; say what it lists with --column nim, count, "
                 "b-wins or moves");
}

/// At least one of the files is a b-file. A table is turned into the same sequence.
Comparison compare_sequences(const TableReader& one, const TableReader& other,
                             std::string_view column) {
  const TableReader& bfile = one.header().empty() ? one : other;
  const Reading reading =
      column.empty() ? reading_of(Sequence::of_bfile(bfile), bfile.name()) : reading_named(column);
  const auto sequence_in = [&](const TableReader& file) {
    if (file.header().empty()) return Sequence::of_bfile(file);
    ResultTable table;
    add_rows(table, rows_by_n(file), file.name());
    return sequence_of(table, reading, is_by_n(reading));
  };
  const Sequence first = sequence_in(one);
  const Sequence second = sequence_in(other);
  const std::string_view name = kReadingNames[static_cast<std::size_t>(reading)];
  Comparison result{.assumptions = first.assumed.empty() ? second.assumptions : first.assumptions};
  for (const auto& [index, value] : first.terms) {
    const auto match = std::ranges::lower_bound(second.terms, index, {}, &Sequence::Term::index);
    if (match == second.terms.end() || match->index != index) continue;
    std::vector<std::string> found;
    if (value != match->value) found = {fmt::format("{} {} against {}", name, value, match->value)};
    result.add(fmt::format("{} {}", is_by_n(reading) ? "n =" : "term", index), found);
    // Past an assumed row, the place of every term in a list rests on it.
    const std::vector<int>& assumed = first.assumed.empty() ? second.assumed : first.assumed;
    result.assumed +=
        (is_by_n(reading) ? std::ranges::binary_search(assumed, index) : !assumed.empty()) ? 1 : 0;
  }
  result.compared = fmt::format("the b-file as --column {}; the sequences have {} and {} terms",
                                name, first.terms.size(), second.terms.size());
  return result;
}

}  // namespace

Result compare_command(Options& options, Console& /*console*/) {
  const std::vector<std::string>& words = options.words;
  const std::string& column = options.layout.column;
  if (words.size() != 2)
    throw BadInput("name two tables, such as results/talk.csv and one of your own");
  const std::array texts = {read_text(words[0], kLargestTable), read_text(words[1], kLargestTable)};
  const TableReader first(texts[0], words[0]);
  const TableReader second(texts[1], words[1]);
  const bool has_bfile = first.header().empty() || second.header().empty();
  if (!has_bfile && !column.empty()) throw BadInput("--column: applies only to a b-file");
  const Comparison found =
      has_bfile ? compare_sequences(first, second, column) : compare_tables(first, second);
  if (found.rows == 0) {
    throw BadInput(fmt::format("{} and {} have nothing in common: no row has a value in both",
                               words[0], words[1]));
  }
  const std::string verdict =
      found.differing == 0
          ? fmt::format("The tables agree on all {} rows that both have", found.rows)
          : fmt::format("{} differs from {} in {} of the {} rows that both have", words[0],
                        words[1], found.differing, found.rows);
  std::string text =
      fmt::format("{}{}.\nCompared: {}.\n", found.differences, verdict, found.compared);
  if (found.assumed > 0) {
    text += fmt::format("Of those, {}{}.\n", assumed_note(found.assumed),
                        after_comma(found.assumptions));
  }
  return {text, found.differing == 0 ? kAnswered : kCheckFailed};
}

}  // namespace sylver::cli
