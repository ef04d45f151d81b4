#include "experiments/claims/statistics.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <numeric>

#include "experiments/render/answers.hpp"
#include "sylver/solve/bounded/game_model.hpp"

namespace sylver::cli {
namespace {

using KeyValues = std::vector<int>;

constexpr std::array<std::string_view, 2> kParities = {"even", "odd"};

bool is_of_rows(OpeningKey key) { return key <= OpeningKey::kParity; }

int value_of(OpeningKey key, int n, int opening) {
  // The opening makes only its multiples sums, and 1 counts as a gap.
  const int genus = n - (n / opening);
  const std::array values = {n, n % 2, 3 * opening > n ? 1 : 0, genus, genus % 2};
  return values[static_cast<std::size_t>(key)];
}

KeyValues values_of(const OpeningStatistics::Keys& keys, int n, int opening = 1) {
  KeyValues values;
  for (const OpeningKey key : keys) values.push_back(value_of(key, n, opening));
  return values;
}

Json keys_as_json(const OpeningStatistics::Keys& keys, const KeyValues& values) {
  Json json = Json::object();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::string name(kOpeningKeyNames[static_cast<std::size_t>(keys[i])]);
    std::ranges::replace(name, '-', '_');
    if (keys[i] == OpeningKey::kSize) {
      json[name] = values[i] == 1 ? "above n/3" : "up to n/3";
    } else if (keys[i] == OpeningKey::kParity || keys[i] == OpeningKey::kGenusParity) {
      json[name] = kParities[values[i]];
    } else {
      json[name] = values[i];
    }
  }
  return json;
}

double mean_of(std::span<const double> counts) {
  return std::reduce(counts.begin(), counts.end()) / static_cast<double>(counts.size());
}

/// Gives the variance of a sample, which needs two counts.
std::optional<double> variance_of(std::span<const double> counts) {
  if (counts.size() < 2) return std::nullopt;
  const double mean = mean_of(counts);
  double squares = 0;
  for (const double count : counts) squares += (count - mean) * (count - mean);
  return squares / static_cast<double>(counts.size() - 1);
}

/// Gives the chance that a Poisson count with this mean is 0.
double chance_of_none(double mean) { return std::exp(-mean); }

Cell cell_of(const std::string& heading, const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float())
    return fmt::format("{:.{}f}", value.get<double>(), heading == "rate" ? 4 : 2);
  return value.is_null() ? Cell() : Cell(value.get<std::int64_t>());
}

}  // namespace

OpeningStatistics::OpeningStatistics(const ResultTable& table, const RowGame& game, Keys by)
    : game_(game), by_(std::move(by)) {
  const GameModel* usual = find_game(game.name);
  if (usual == nullptr)
    throw BadInput("openings are counted only in the games on {2..n}, and not in " + game.name);
  const auto model = usual->under(variant_in(game.rules));
  for (const auto& [n, row] : table) {
    if (!row.position.empty())
      throw BadInput("the rows start after some moves, so their moves are no openings");
    const bool follows_hole = rows_.size() > 1 && n - last() != rows_[1].n - first();
    if (follows_hole || !row.answer.moves_complete) break;
    rows_.push_back(
        {n, row.winner() == 'B', model->option_moves(n, {}), narrowed(row.answer.winning_moves)});
    assumed_ += row.answer.assumed() ? 1 : 0;
  }
  if (!rows_.empty()) return;
  throw BadInput(fmt::format("the first row, n = {}, has no complete list of winning moves",
                             table.begin()->first));
}

std::vector<double> OpeningStatistics::counts(int parity) const {
  std::vector<double> all;
  for (const Row& row : rows_) {
    if (row.n % 2 == parity) all.push_back(static_cast<double>(row.winning.size()));
  }
  return all;
}

std::optional<double> OpeningStatistics::mean(int parity) const {
  const std::vector<double> all = counts(parity);
  return all.empty() ? std::nullopt : std::optional(mean_of(all));
}

Json OpeningStatistics::groups(const Keys& by) const {
  struct OfRows {
    int rows = 0;
    int b_wins = 0;
    double expected_b_wins = 0;
  };
  struct OfOpenings {
    KeyValues row_values;
    int openings = 0;
    std::ptrdiff_t winning = 0;
  };
  Keys row_keys = by;
  std::erase_if(row_keys, std::not_fn(is_of_rows));
  const std::array means = {mean(0), mean(1)};
  std::map<KeyValues, OfRows> of_rows;
  std::map<KeyValues, OfOpenings> of_openings;
  for (const Row& row : rows_) {
    const KeyValues row_values = values_of(row_keys, row.n);
    OfRows& rows = of_rows[row_values];
    ++rows.rows;
    rows.b_wins += row.b_wins ? 1 : 0;
    rows.expected_b_wins += chance_of_none(*means[row.n % 2]);
    // A row in which no opening can be played is a group all the same.
    if (row_keys == by) of_openings[row_values].row_values = row_values;
    for (const int opening : row.openings) {
      OfOpenings& group = of_openings[values_of(by, row.n, opening)];
      group.row_values = row_values;
      ++group.openings;
      group.winning += std::ranges::count(row.winning, opening);
    }
  }

  Json all = Json::array();
  for (const auto& [values, group] : of_openings) {
    const OfRows& rows = of_rows.at(group.row_values);
    const auto winning = static_cast<double>(group.winning);
    Json json = keys_as_json(by, values);
    json.update({{"rows", rows.rows},
                 {"openings", group.openings},
                 {"winning", group.winning},
                 {"rate", group.openings > 0 ? Json(winning / group.openings) : Json()},
                 {"per_row", winning / rows.rows}});
    if (row_keys == by)
      json.update({{"b_wins", rows.b_wins}, {"expected_b_wins", rows.expected_b_wins}});
    all.push_back(std::move(json));
  }
  return all;
}

DataTable OpeningStatistics::table_by(const Keys& by) const {
  DataTable table;
  for (const Json& group : groups(by)) {
    Cells& cells = table.rows.emplace_back();
    for (const auto& [heading, value] : group.items()) {
      if (table.rows.size() == 1) table.header.push_back(heading);
      cells.push_back(cell_of(heading, value));
    }
  }
  return table;
}

DataTable OpeningStatistics::table() const {
  DataTable table = table_by(by_);
  if (!game_.rules.empty()) table.add_column("rules", game_.rules);
  table.add_column("game", game_.name);
  return table;
}

std::vector<DataTable> OpeningStatistics::overview() const {
  using enum OpeningKey;
  DataTable by_parity = table_by({kParity});
  by_parity.header = {"n", "rows", "openings", "winning", "rate", "per row", "B wins", "expected"};
  const DataTable all = table_by({kSize, kGenusParity});
  if (all.rows.empty()) return {by_parity};
  DataTable by_genus = all.with_only({0, 1, 3, 4, 5});
  by_genus.header = {"opening", "genus left", "openings", "winning", "rate"};
  return {by_parity, by_genus};
}

std::vector<std::string> OpeningStatistics::in_words() const {
  constexpr std::size_t kFewestToHalve = 8;
  std::vector<std::string> paragraphs;
  for (const int parity : {0, 1}) {
    const std::vector<double> all = counts(parity);
    if (all.empty()) continue;
    std::string text = fmt::format("An {} n has {:.2f} winning openings on average",
                                   kParities[parity], mean_of(all));
    if (all.size() >= kFewestToHalve) {
      const std::span<const double> both = all;
      text += fmt::format(
          ": {:.2f} in the first half of the rows, and {:.2f} in the second. The variance is "
          "{:.2f}",
          mean_of(both.first(all.size() / 2)), mean_of(both.subspan(all.size() / 2)),
          *variance_of(all));
    }
    paragraphs.push_back(
        fmt::format("{}. If that count is Poisson and its mean stays, B wins {:.1f}% of the {} n.",
                    text, 100 * chance_of_none(mean_of(all)), kParities[parity]));
  }
  return paragraphs;
}

std::string OpeningStatistics::text() const {
  std::string text =
      fmt::format("Winning openings of {}, in the {} rows from n = {} to {}\n",
                  with_rules(game_.name, game_.rules), rows_.size(), first(), last());
  for (const DataTable& part : overview()) text += fmt::format("\n{}", part.aligned());
  for (const std::string& paragraph : in_words())
    text += fmt::format("\n{}\n", boost::replace_all_copy(paragraph, ". ", ".\n"));
  text += "\nThis is a heuristic, and proves nothing.\n";
  return assumed_ > 0 ? fmt::format("{}The table has {}.\n", text, assumed_note(assumed_)) : text;
}

Json OpeningStatistics::json() const {
  Json json = {{"game", game_.name}, {"first", first()}, {"last", last()}, {"rows", rows_.size()}};
  if (!game_.rules.empty()) json["rules"] = game_.rules;
  for (const int parity : {0, 1}) {
    const std::vector<double> all = counts(parity);
    Json& entry = json[std::string(kParities[parity])];
    if (all.empty()) continue;
    const std::optional<double> variance = variance_of(all);
    entry = {{"mean", mean_of(all)},
             {"variance", variance ? Json(*variance) : Json()},
             {"chance_that_b_wins", chance_of_none(mean_of(all))}};
  }
  json["groups"] = groups(by_.empty() ? Keys{OpeningKey::kParity} : by_);
  if (assumed_ > 0) json["assumed_rows"] = assumed_;
  return json;
}

}  // namespace sylver::cli
