#include "experiments/report/source_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/render/answers.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

std::string plain_heading(std::string_view heading) {
  const std::string letters = heading_letters(heading);
  return letters == "moves" ? "winningmoves" : letters;
}

std::optional<std::size_t> column_headed(const Grid& grid, std::string_view heading) {
  for (std::size_t i = 0; i < grid.header.size(); ++i) {
    if (plain_heading(grid.header[i]) == plain_heading(heading)) return i;
  }
  return std::nullopt;
}

std::vector<std::size_t> columns_to_show(const SourceTable& table,
                                         const std::vector<std::string>& headings) {
  const Grid& cells = table.cells;
  std::vector<std::size_t> columns;
  for (const std::string& heading : headings) {
    const auto column = column_headed(cells, heading);
    if (!column) {
      const std::vector<std::string_view> names(cells.header.begin(), cells.header.end());
      throw BadInput("--column: " + unknown_name("column", heading, names));
    }
    columns.push_back(*column);
  }
  if (!headings.empty()) {
    // One column alone says nothing of which row is which.
    const auto key = column_headed(cells, table.by_n.empty() ? "position" : "n");
    if (key && columns.size() == 1 && columns[0] != key) columns.insert(columns.begin(), *key);
    return columns;
  }
  for (std::size_t i = 0; i < cells.header.size(); ++i) {
    const std::string name = plain_heading(cells.header[i]);
    const bool used = std::any_of(cells.rows.begin(), cells.rows.end(),
                                  [i](const auto& row) { return !row[i].empty(); });
    if (used && name != "game" && name != "reason" && name != "movescomplete") columns.push_back(i);
  }
  return columns;
}

}  // namespace

SourceTable::SourceTable(const std::filesystem::path& file, Console& console,
                         std::string_view stated, const std::optional<std::string>& contents)
    : path(file), text(contents ? *contents : read_text(file, kLargestTable)) {
  const std::string name = file.string();
  const TableReader table(text, name);
  cells.header = table.header();
  for (TableReader row = table; !cells.header.empty() && row.next();)
    cells.rows.push_back(row.cells());
  is_campaign = std::ranges::all_of(words_of(kCampaignColumns), [this](std::string_view heading) {
    return std::ranges::count(cells.header, heading) > 0;
  });
  const auto has_values = [&](Column column) {
    return table.has(column) && !cells.rows.empty() &&
           !says_nothing(cells.rows[0][table.place_of(column)]);
  };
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
  if (!of_positions || (has_values(Column::kN) && !has_values(Column::kM))) {
    merge(by_n, rows_by_n(table), name);
    game = game_of(by_n, game);
  }
  const auto is_assumed_row = [](const auto& entry) { return entry.second.answer.assumed(); };
  assumed = std::max(std::ranges::count_if(by_n, is_assumed_row),
                     std::ranges::count_if(by_position, is_assumed_row));
  if (assumed > 0) console.warn(fmt::format("{}: {}", name, assumed_note(assumed)));
}

void SourceTable::add_to(ResultTable& table, std::string_view fault) const {
  if (by_n.empty()) throw BadInput(fmt::format("{}: {}", path.string(), fault));
  merge(table, by_n, path.string());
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

Grid readable_cells(const SourceTable& table, std::vector<std::string> headings) {
  const Grid& cells = table.cells;
  if (table.is_campaign && headings.empty()) {
    for (const std::string_view heading : words_of(kCampaignColumns))
      headings.emplace_back(heading);
  }
  std::vector<std::size_t> columns = columns_to_show(table, headings);
  // No choice of columns may hide that a row is assumed.
  for (const std::string_view heading : {"method", "checked", "assumed"}) {
    const auto column = column_headed(cells, heading);
    if (table.assumed == 0 || !column) continue;
    if (std::ranges::count(columns, *column) == 0) columns.push_back(*column);
    const auto says_it = [&](const auto& row) {
      return heading == "assumed" || Evidence::of_method(lowered(row[*column])).assumed();
    };
    if (std::ranges::count_if(cells.rows, says_it) >= table.assumed) break;
  }
  const auto moves = column_headed(cells, "winning moves");
  const auto complete = column_headed(cells, "moves complete");
  Grid grid;
  for (const std::size_t column : columns) {
    std::string& heading = grid.header.emplace_back(cells.header[column]);
    if (heading == "winning_moves" || heading == "moves_left")
      std::ranges::replace(heading, '_', ' ');
  }
  for (const auto& row : cells.rows) {
    const std::string flag = complete ? lowered(row[*complete]) : "true";
    const bool whole = flag == "true" || flag == "yes" || flag.starts_with('1');
    auto& shown = grid.rows.emplace_back();
    for (const std::size_t column : columns) {
      shown.push_back(row[column]);
      if (column == moves && !whole && !row[column].empty()) {
        shown.back() += fmt::format(" {}", kPerhapsMore);
      }
    }
  }
  return grid;
}

}  // namespace sylver::cli
