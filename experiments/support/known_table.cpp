#include "experiments/support/known_table.hpp"

#include "experiments/support/shipped.hpp"
#include "experiments/support/table_files.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"
#include "sylver/solve/job.hpp"
#include "sylver/solve/known_rows.hpp"

namespace sylver::cli {
namespace {

using SourceTables = std::vector<const SourceTable*>;

bool is_bounded(const RowGame& game) {
  return game.name.empty() || kind_named(game.name).rows == GameKind::Rows::kByN;
}

/// Gives the one game and rules that the rows name. Throws BadInput if they name several.
RowGame common_game(const SourceTables& tables) {
  RowGame stated;
  for (const SourceTable* table : tables) {
    for (const auto& entry : table->by_n) {
      const RowGame& game = entry.second.game;
      if (!game.is_stated() || (game.name == stated.name && game.rules == stated.rules)) continue;
      prefixing(fmt::format("{}: n = {}: ", table->path.string(), entry.first),
                [&] { game.require(stated); });
      stated = {game.name.empty() ? stated.name : game.name, game.rules};
    }
  }
  return stated;
}

/// Gives the moves after which each row starts, or nothing if the tables do not start alike.
std::optional<std::map<int, std::vector<Number>>> common_starts(const SourceTables& tables) {
  std::map<int, std::vector<Number>> starts;
  for (const SourceTable* table : tables) {
    bool overlaps = false;
    const std::optional<std::vector<Number>> first =
        starts.empty() ? std::nullopt : std::optional(starts.begin()->second);
    for (const auto& [n, row] : table->by_n) {
      const auto [start, is_new] = starts.try_emplace(n, row.position);
      if (start->second != row.position) return std::nullopt;
      overlaps |= !is_new;
    }
    // After moves that are terms in n, only a row in common can show that two tables start alike.
    const auto is_other = [&](const auto& entry) { return entry.second != first; };
    if (first && !overlaps && std::ranges::any_of(starts, is_other)) return std::nullopt;
  }
  return starts;
}

std::vector<GamePosition> positions_in(const SourceTables& tables, bool can_infer) {
  std::vector<GamePosition> positions;
  if (const auto starts = common_starts(tables)) {
    for (const auto& [n, moves] : *starts) positions.push_back({n, moves});
    return positions;
  }
  if (!can_infer) {
    throw BadInput(
        "the tables start after other moves, and name no game; give --game to add them up");
  }
  std::set<int> ns;
  std::vector<Number> shared = tables.front()->by_n.begin()->second.position;
  for (const SourceTable* table : tables) {
    for (const auto& entry : table->by_n) {
      ns.insert(entry.first);
      std::erase_if(
          shared, [&](Number x) { return !std::ranges::binary_search(entry.second.position, x); });
    }
  }
  for (const int n : ns) positions.push_back({n, shared});
  return positions;
}

/// Lists the rows of a job, without their answers.
std::vector<Record> rows_asked(JobSpec spec) {
  const bool is_classic = spec.game->rows == GameKind::Rows::kByGenerators;
  if (is_classic && !spec.has_position()) spec.family.emplace("n");
  spec.lone = !spec.n;
  const Job job(spec);
  return {job.records().begin(), job.records().end()};
}

std::vector<Record> rows_borne_on(const std::vector<Record>& rows) {
  std::set<std::pair<std::optional<int>, std::vector<Number>>> keys;
  for (const Record& row : rows)
    keys.emplace(row.position.n, row.position.n ? std::vector<Number>() : row.position.numbers);
  std::vector<Record> asked;
  for (const auto& [n, numbers] : keys) asked.push_back({.position = {n, numbers}, .member = {n}});
  return asked;
}

Cell moves_left_of(const Record& record, bool in_runs = true) {
  const MovesLeft& left = record.answer.left;
  if (record.position.n) return in_runs ? Cell(format_runs(left.open)) : Cell(left.open);
  if (record.answer.known()) return Cell(std::vector<int>());
  return {left.open, left.unexamined_from || !left.has_candidates() ? kPerhapsMore.data() : ""};
}

std::string_view checked_of(const Record& record) {
  const Answer& answer = record.answer;
  if (answer.known() || answer.assumed()) return name_of(answer.overall().trust);
  return answer.disputed ? "disputed" : "";
}

/// Cuts the text at a space.
std::string cut_short(const std::string& text) {
  constexpr std::size_t kWidest = 44;
  return text.size() <= kWidest ? text : text.substr(0, text.rfind(' ', kWidest)) + " (and more)";
}

std::string first_source(const RowSources& sources) {
  if (sources.size() <= 2) return in_words(sources);
  return fmt::format("{}, and {} more", in_words(RowSources{sources.front()}), sources.size() - 1);
}

}  // namespace

ResultTable KnownTable::by_n() const {
  ResultTable rows;
  for (const Record& record : records) {
    if (!record.member.n || record.member.m) continue;
    rows[*record.member.n] = {game, record.position.numbers, record.moves_played(), record.answer,
                              record.sources};
  }
  return rows;
}

DataTable KnownTable::results() const {
  DataTable table = first_columns(game.name, records, {});
  const bool by_position = !is_bounded(game);
  const auto has_moves = [](const Record& record) { return !record.position.numbers.empty(); };
  if (by_position || std::ranges::any_of(records, has_moves)) {
    table.header.emplace_back("position");
    if (by_position) table.header.emplace_back("outcome");
    for (std::size_t i = 0; i < records.size(); ++i) {
      table.rows[i].emplace_back(records[i].position.numbers);
      if (by_position) table.rows[i].emplace_back(name_of(records[i].answer.outcome));
    }
  }
  if (!records.empty() && records.front().member.m) {
    table.header.emplace_back("m");
    for (std::size_t i = 0; i < records.size(); ++i)
      table.rows[i].emplace_back(records[i].member.m);
  }
  if (!game.rules.empty()) table.add_column("rules", game.rules);
  return table;
}

DataTable KnownTable::table(bool in_runs) const {
  DataTable table = results();
  table.header.insert(table.header.end(), {"checked", "source", "moves_left", "count"});
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    const Answer& answer = record.answer;
    table.rows[i].insert(
        table.rows[i].end(),
        {checked_of(record), in_words(record.sources), moves_left_of(record, in_runs),
         answer.moves_complete ? Cell(answer.winning_moves.size()) : Cell()});
  }
  if (!is_bounded(game)) add_provisional(table, records, &Record::answer);
  add_assumptions(table, records, &Record::answer);
  return table;
}

DataTable KnownTable::readable() const {
  DataTable table{
      {"n", "position", "winner", "nim", "winning moves", "checked", "moves left", "source"}};
  for (const Record& record : records) {
    const Answer& answer = record.answer;
    const bool has_more = !answer.moves_complete && !answer.winning_moves.empty();
    table.rows.push_back({record.member.n, record.position.numbers, record.winner(), record.nim(),
                          Cell(answer.winning_moves, has_more ? kPerhapsMore.data() : ""),
                          checked_of(record),
                          answer.known() ? "" : cut_short(moves_left_of(record).text()),
                          first_source(record.sources)});
  }
  add_provisional_words(table, records);
  add_assumptions(table, records, &Record::answer, 1);
  return table;
}

KnownTable known_in(const JobSpec& spec, const TablePaths& from, Console& console) {
  KnownTable known{{std::string(spec.game->name), spec.rules.text()}};
  const bool is_asked = spec.n || spec.has_position();
  std::vector<Record> asked = is_asked ? rows_asked(spec) : std::vector<Record>();
  TableFiles files(spec.game, known.game.rules);
  if (from.shipped || from.paths.empty()) files.read_shipped(shipped_folder(), console);
  for (const std::filesystem::path& path : from.paths) files.read(path, console);
  if (files.rows.empty()) {
    const std::string none =
        fmt::format("no table {} is of {}", from.paths.empty() ? "that ships" : "there",
                    with_rules(known.game.name, known.game.rules));
    is_asked ? console.warn(none) : throw BadInput(none);
  }
  if (!is_asked) asked = rows_borne_on(files.rows);

  KnownRows rows(spec.game, spec.rules);
  for (Record& row : files.rows) rows.add(std::move(row));
  std::vector<GamePosition> positions;
  for (const Record& record : asked) positions.push_back(record.position);
  known.records = rows.about(positions);
  for (std::size_t i = 0; i < asked.size(); ++i) known.records[i].member = asked[i].member;
  return known;
}

bool can_join(const SourceTables& tables) {
  return std::ranges::all_of(tables, [&](const SourceTable* table) {
    if (table->by_n.empty() || tables.front()->by_n.empty()) return false;
    const RowGame& game = table->by_n.begin()->second.game;
    const RowGame& first = tables.front()->by_n.begin()->second.game;
    return is_bounded(game) && game.name == first.name && game.rules == first.rules;
  });
}

KnownTable joined(const SourceTables& tables, std::string_view stated) {
  KnownTable known{common_game(tables)};
  if (known.game.name.empty()) known.game.name = stated;
  const GameKind* game = known.game.name.empty() ? nullptr : &kind_named(known.game.name);
  TableFiles files(game, known.game.rules);
  for (const SourceTable* table : tables) files.read_named(*table);
  KnownRows rows(game, variant_in(known.game.rules));
  for (Record& row : files.rows) rows.add(std::move(row));
  known.records = rows.about(positions_in(tables, game != nullptr));
  return known;
}

ResultTable joined_rows(const SourceTables& tables, std::string_view stated) {
  const RowGame game = common_game(tables);
  if (is_bounded(game.name.empty() ? RowGame{std::string(stated)} : game))
    return joined(tables, stated).by_n();
  ResultTable rows;
  for (const SourceTable* table : tables) add_rows(rows, table->by_n, table->path.string());
  return rows;
}

}  // namespace sylver::cli
