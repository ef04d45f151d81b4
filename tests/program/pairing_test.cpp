// prove --format: each printed table is replayed against rules that share nothing with the engine.
#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <iterator>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// A position is its sums up to n, or in Knock Out the numbers named.
struct TableGame {
  std::string arguments;
  int n;  ///< In classic, this is past every gap.
  Numbers root;
  Numbers forbidden;

  using Position = std::set<int>;

  [[nodiscard]] Position sums_of(const Position& named) const {
    Position sums = {0};
    for (int x = 2; x <= n; ++x) {
      if (std::ranges::any_of(named, [&](int y) { return sums.contains(x - y); })) sums.insert(x);
    }
    return sums;
  }

  [[nodiscard]] std::optional<Position> after(Position position, int x) const {
    const int least = contains(arguments, "--allowed 4..n") ? 4 : 2;
    if (x < least || x > n || !position.insert(x).second) return std::nullopt;
    const Position sums = sums_of(position);
    if (std::ranges::any_of(forbidden, [&](int y) { return sums.contains(y); }))
      return std::nullopt;
    return arguments.starts_with("knockout ") ? position : sums;
  }

  [[nodiscard]] Position played(Position position, const Numbers& moves) const {
    for (const int move : moves) {
      const std::optional<Position> next = after(position, move);
      REQUIRE(next.has_value());
      position = *next;
    }
    return position;
  }

  [[nodiscard]] Numbers options(const Position& position) const {
    Numbers moves;
    for (int x = 2; x <= n; ++x) {
      if (after(position, x)) moves.push_back(x);
    }
    return moves;
  }
};

struct PrintedAnswer {
  int answer = 0;
  int next = 0;
  bool is_paired = false;
  bool operator==(const PrintedAnswer&) const = default;
};

struct PrintedTable {
  Numbers named;  ///< These moves lead to position 1.
  /// The answers, by position and move. A position without a move has no element.
  std::map<int, std::map<int, PrintedAnswer>> answers;
  int positions = 0;
};

std::vector<std::string> trimmed_parts(const std::string& text, char between) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, between);)
    parts.push_back(boost::trim_copy(part));
  return parts;
}

Numbers numbers_among(const std::string& text) {
  std::string digits = text;
  std::ranges::replace_if(digits, !boost::is_digit(), ' ');
  std::istringstream stream(digits);
  return {std::istream_iterator<int>(stream), {}};
}

void read_entry(const std::string& entry, std::map<int, PrintedAnswer>& answers) {
  const Numbers x = numbers_among(entry);
  const auto add = [&](int move, PrintedAnswer answer) {
    CHECK(answers.emplace(move, answer).second);
  };
  if (entry == fmt::format("{}: none", x.at(0))) return add(x[0], {});
  if (entry == fmt::format("{}: {} → {}", x[0], x.at(1), x.at(2))) return add(x[0], {x[1], x[2]});
  REQUIRE(entry == fmt::format("({}, {}) → {}", x[0], x[1], x[2]));
  add(x[0], {x[1], x[2], true});
  add(x[1], {x[0], x[2], true});
}

PrintedTable read_markdown_pairs(const std::string& text) {
  PrintedTable table;
  for (const std::string& line : trimmed_parts(text.substr(text.find("\n| 1, ") + 1), '\n')) {
    const std::vector<std::string> cells = trimmed_parts(line, '|');
    const Numbers name = numbers_among(cells.at(1));
    REQUIRE(name.at(0) == ++table.positions);
    if (name[0] == 1) table.named.assign(name.begin() + 1, name.end());
    for (const std::string& entry : trimmed_parts(cells.at(3), ';'))
      read_entry(entry, table.answers[name[0]]);
    Numbers answered;
    if (!cells[3].empty()) {
      for (const auto& [move, answer] : table.answers[name[0]]) answered.push_back(move);
    }
    CHECK(numbers_among(cells[2]) == answered);
  }
  if (!contains(text, "besides 2 and 3")) return table;
  const int end = ++table.positions;
  for (int i = 1; i < end; ++i) read_entry(fmt::format("(2, 3) → {}", end), table.answers[i]);
  return table;
}

/// Every option of the loser has a legal answer, and each number stands for one position. Play
/// ends, so the table wins.
void replay_pairs(const TableGame& game, PrintedTable table) {
  const bool misere = contains(game.arguments, "--misere");
  std::map<int, TableGame::Position> positions = {{1, game.played({}, table.named)}};
  for (int number = 1; number <= table.positions; ++number) {
    INFO("position ", number);
    REQUIRE(positions.contains(number));
    Numbers answered;
    for (const auto& [move, printed] : table.answers[number]) {
      answered.push_back(move);
      const TableGame::Position middle = game.played(positions[number], {move});
      if (printed.answer == 0) {
        CHECK((misere && game.options(middle).empty()));
        continue;
      }
      const TableGame::Position next = game.played(middle, {printed.answer});
      CHECK((positions.emplace(printed.next, next).first->second == next));
      CHECK(printed.is_paired == (table.answers[number].at(printed.answer).answer == move));
    }
    CHECK(answered == game.options(positions[number]));
    CHECK(!(misere && answered.empty()));
  }
  CHECK(std::ssize(positions) == table.positions);
}

/// The sentence above the table names the player who has the answers.
void check_winner_named(const TableGame& game, const Numbers& named, const std::string& text) {
  REQUIRE(named.size() - game.root.size() <= 1);
  CHECK(std::equal(game.root.begin(), game.root.end(), named.begin()));
  const bool opens = named.size() > game.root.size();
  std::string claim = named.size() % 2 == 1 ? "A wins" : "B wins";
  if (game.arguments.starts_with("classic")) claim = opens ? "move wins" : "move loses";
  CHECK(contains(text, claim + (opens ? fmt::format(" by naming {}.", named.back()) : ".")));
}

void check_csv_agrees(const std::string& csv, const PrintedTable& table, bool opens) {
  std::string expected = "position,move,answer,next,paired\n";
  if (opens) expected += fmt::format("0,,{},1,false\n", table.named.back());
  for (const auto& [position, answers] : table.answers) {
    for (const auto& [move, to] : answers) {
      expected += fmt::format("{},{},{},{}\n", position, move,
                              to.answer == 0 ? "," : fmt::format("{},{}", to.answer, to.next),
                              to.is_paired);
    }
  }
  // The rules and the game follow, and the pinned outputs show them.
  CHECK(std::regex_replace(csv, std::regex("(paired|true|false),.*"), "$1") == expected);
}

/// The rows of a LaTeX table, spelt as in Markdown.
std::string rows_of_latex(const std::string& latex) {
  std::string rows;
  for (std::string line : trimmed_parts(latex, '\n')) {
    if (!line.starts_with("\\raggedright") || contains(line, "Position")) continue;
    for (const auto& [from, to] : std::map<std::string, std::string>{{"\\raggedright ", ""},
                                                                     {"\\tabularnewline", "|"},
                                                                     {"&", "|"},
                                                                     {"~", " "},
                                                                     {"$\\to$", "→"}}) {
      boost::replace_all(line, from, to);
    }
    rows += "| " + line + "\n";
  }
  return rows;
}

TEST_CASE("pairing table: it wins, in each game and format") {
  const TempFolder folder;
  std::string all;
  for (const TableGame& game :
       std::vector<TableGame>{{"simplified --n 2", 2},
                              {"simplified --n 3", 3},
                              {"simplified --n 13", 13},
                              {"simplified --n 15", 15},
                              {"simplified --n 18", 18},
                              {"simplified 6 --n 13", 13, {6}},
                              {"simplified 7 5 --n 16", 16, {7, 5}},
                              {"simplified --n 2 --misere", 2},
                              {"simplified --n 12 --misere", 12},
                              {"simplified --n 11 --allowed 4..n", 11},
                              {"simplified --n 15 --forbid n-1,n", 15, {}, {14, 15}},
                              {"knockout --n 10", 10, {}, {10}},
                              {"knockout --n 11", 11, {}, {11}},
                              {"knockout-strict --n 16", 16, {}, {16}},
                              {"knockout-strict --n 14 --misere --forbid 9", 14, {}, {9, 14}},
                              {"classic 2", 9, {2}},
                              {"classic 4 5 11", 20, {4, 5, 11}},
                              {"classic 6 7", 40, {6, 7}}}) {
    INFO(game.arguments);
    const std::string command = fmt::format("prove {} --threads 1 --format ", game.arguments);
    const std::string text = output_of(folder, command + "markdown");
    const PrintedTable table = read_markdown_pairs(text);
    replay_pairs(game, table);
    check_winner_named(game, table.named, text);
    check_csv_agrees(output_of(folder, command + "csv"), table, table.named != game.root);
    CHECK(rows_of_latex(output_of(folder, command + "latex")) ==
          text.substr(text.find("\n| 1, ") + 1));
    all += text;
  }
  for (const char* kind : {"one-way", ": none", "the start", "| In play |", "besides 2 and 3"})
    CHECK(contains(all, kind));
}

TEST_CASE("pairing table: answers are turned round to form pairs") {
  const TempFolder folder;
  // The checker's own answers leave 9 moves without a mate, and no choice leaves fewer than 3.
  const std::string csv = output_of(folder, "prove simplified --n 11 --format csv");
  const auto is_one_way = [](const std::string& line) {
    return line.ends_with("false,simplified");
  };
  CHECK(std::ranges::count_if(trimmed_parts(csv, '\n'), is_one_way) == 3);
}

TEST_CASE("pairing table: the one in the manual is the program's") {
  const TempFolder folder;
  const std::string command = "prove simplified --n 13 --format markdown";
  CHECK(contains(read_file(fs::path(SYLVER_SOURCE) / "docs/results.md"),
                 fmt::format("sylver {}\n```\n\n{}\n", command, output_of(folder, command))));
}

TEST_CASE("pairing table: its caption, its file and its length") {
  const TempFolder folder;
  const std::string command = "prove simplified --n 13 --format latex ";
  CHECK(output_of(folder, command + "--label tab:13 --output t.tex").empty());
  CHECK(contains(read_file(folder / "t.tex"), R"(\caption{In simplified on \{2..13\}, A wins)"));
  CHECK(contains(read_file(folder / "t.tex"), R"(in play.}\label{tab:13})"));
  CHECK(contains(output_of(folder, command + "--title $n$"), R"(\caption{\$n\$})"));
  CHECK(contains(output_of(folder, command + "--latex-caption $n$"), R"(\caption{$n$})"));
  // It has only 33 rows, but they wrap.
  CHECK(contains(output_of(folder, "prove simplified 4 6 --n 131 --format latex"), "longtable"));
}

TEST_CASE("pairing table: what it cannot show is refused") {
  const TempFolder folder;
  const std::string small = "prove simplified --n 6 ";
  check_refused(folder, {{"prove simplified --n 23 --format csv --output t.csv", "up to 500"},
                         {"prove simplified 4 6 --n 203 --format csv", "102 numbers in play"},
                         {"prove classic 4 --format latex", "theorem (quiet-end)"},
                         {"prove classic 5 --format latex", "theorem (hutchings)"},
                         {"prove simplified 2 --n 2 --misere --format csv", "no move and wins"},
                         {"prove euclid 5 3 --format csv", "needs no certificate"},
                         {small + "--format csv --all", "--all: "},
                         {small + "--format csv --nim", "--nim: "},
                         {small + "--format csv --explain", "not both"},
                         {small + "--format csv --title x", "--title: "},
                         {small + "--explain --title x", "--title: "},
                         {small + "--format markdown --label x", "--label: "},
                         {small + "--format latex --latex-caption {", "not closed"}});
  CHECK(!fs::exists(folder / "t.csv"));
}

}  // namespace
}  // namespace sylver::test
