#include "experiments/report/source_table.hpp"

#include <set>

#include "experiments/render/answers.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

std::string plain_heading(std::string_view heading) {
  const std::string letters = heading_letters(heading);
  return letters == "moves" ? "winningmoves" : letters;
}

/// Gives the number of columns if there is no such heading.
std::size_t column_headed(const DataTable& table, std::string_view heading) {
  return std::ranges::find(table.header, plain_heading(heading), plain_heading) -
         table.header.begin();
}

std::vector<std::size_t> columns_to_show(const DataTable& all,
                                         const std::vector<std::string>& headings,
                                         std::size_t key) {
  std::vector<std::size_t> columns;
  for (const std::string& heading : headings) {
    if (columns.emplace_back(column_headed(all, heading)) < all.header.size()) continue;
    const std::vector<std::string_view> names(all.header.begin(), all.header.end());
    throw BadInput("--column: " + unknown_name("column", heading, names));
  }
  // One column alone says nothing of which row is which.
  if (columns.size() == 1 && key < all.header.size() && columns[0] != key) return {key, columns[0]};
  // A position is read as one of classic unless its row names another game.
  const bool needs_game = column_headed(all, "position") < all.header.size();
  for (std::size_t i = 0; headings.empty() && i < all.header.size(); ++i) {
    const std::string name = plain_heading(all.header[i]);
    const bool used =
        std::ranges::any_of(all.rows, [i](auto& row) { return !row[i].text().empty(); });
    if (name == "game" && (!needs_game || (used && all.rows[0][i].text() == "classic"))) continue;
    if (used && name != "reason" && name != "movescomplete") columns.push_back(i);
  }
  return columns;
}

}  // namespace

SourceTable::SourceTable(const std::filesystem::path& file, Console& console,
                         std::string_view stated, const std::optional<std::string>& contents)
    : path(file), name(file), text(contents ? *contents : read_text(file, kLargestTable)) {
  const TableReader table(text, name);
  is_campaign = std::ranges::all_of(kCampaignColumns, [&](std::string_view heading) {
    return std::ranges::count(table.header(), heading) > 0;
  });
  const bool of_positions = lists_positions(table);
  if (of_positions) {
    const GameKind* kind = game_named_in(table);
    if (kind == nullptr && !stated.empty() && kind_named(stated).has(GameKind::kFamilies))
      kind = &kind_named(stated);
    // Pairs in columns of their own may be of classic or of euclid.
    if (kind == nullptr && !table.has(Column::kM)) kind = &kind_named("classic");
    by_position = read_rows(table, kind != nullptr ? kind : &kind_named("euclid"));
    if (kind != nullptr) game = kind->name;
  }
  // Of the tables of positions, only a family in n alone has one row for each n.
  if (TableReader first = table;
      !of_positions ||
      (first.next() && !says_nothing(first[Column::kN]) && says_nothing(first[Column::kM]))) {
    add_rows(by_n, rows_by_n(table), table.name());
    game = game_of(by_n, game);
  }
  const auto is_assumed_row = [](const auto& entry) { return entry.second.answer.assumed(); };
  assumed = std::max(std::ranges::count_if(by_n, is_assumed_row),
                     std::ranges::count_if(by_position, is_assumed_row));
  assumptions = by_n.empty() ? assumptions_in(by_position) : assumptions_in(by_n);
  if (assumed > 0) console.warn(fmt::format("{}: {}", table.name(), assumed_note(assumed)));
}

std::string game_of(const ResultTable& table, std::string_view stated) {
  std::string game(stated);
  for (const auto& [n, row] : table) {
    if (row.game.name.empty()) continue;
    const std::string named(kind_named(row.game.name).name);
    if (!game.empty() && named != game) {
      throw BadInput(fmt::format("the row n = {} is of {}, and not of {}", n, named, game));
    }
    game = named;
  }
  return game;
}

DataTable SourceTable::readable(std::vector<std::string> headings) const {
  using enum Column;
  TableReader row(text, path.string());
  DataTable all{row.header()};
  const bool adds_count = !by_n.empty() && column_headed(all, "count") == all.header.size() &&
                          std::ranges::count(headings, "count", plain_heading) > 0;
  if (adds_count) all.header.emplace_back("count");
  std::set<std::size_t> marks;
  while (row.next()) {
    Cells& cells = all.rows.emplace_back(row.cells().begin(), row.cells().end());
    const std::string flag = row.has(kComplete) ? lowered(row[kComplete]) : "true";
    if (flag != "true" && flag != "yes" && flag != "1" && !row[kWinningMoves].empty())
      cells[row.place_of(kWinningMoves)] = fmt::format("{} {}", row[kWinningMoves], kPerhapsMore);
    if (adds_count) cells.emplace_back(by_n.at(n_of(row)).count());
    if (const auto column = marked_assumed_in(row)) marks.insert(row.place_of(*column));
    if (!says_nothing(row[kAssumes])) marks.insert(row.place_of(kAssumes));
  }
  if (is_campaign && headings.empty())
    headings.assign(kCampaignColumns.begin(), kCampaignColumns.end());
  std::vector<std::size_t> columns =
      columns_to_show(all, headings, column_headed(all, by_n.empty() ? "position" : "n"));
  // No choice of columns may hide that a row is assumed, or what it assumes.
  std::ranges::copy_if(marks, std::back_inserter(columns),
                       [&](std::size_t mark) { return std::ranges::count(columns, mark) == 0; });
  DataTable shown = all.with_only(columns);
  for (std::string& heading : shown.header) {
    if (heading == "winning_moves" || heading == "moves_left")
      std::ranges::replace(heading, '_', ' ');
  }
  return shown;
}

}  // namespace sylver::cli
