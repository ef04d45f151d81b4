#include "experiments/render/typed_rows.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "sylver/results/manifest.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {
namespace {

using CellReader = Json (*)(std::string_view);

Json text_cell(std::string_view cell) { return cell; }
Json truth_cell(std::string_view cell) { return cell == "true"; }

Json number_cell(std::string_view cell) {
  if (cell.empty()) return nullptr;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  return error == std::errc() && end == cell.data() + cell.size() ? Json(number) : Json(cell);
}

Json list_cell(std::string_view cell) {
  Json list = Json::array();
  for (const std::string_view word : words_of(cell)) {
    // Another column says whether a list goes on.
    if (word == "..." || word == "{}") continue;
    if (!list.emplace_back(number_cell(word)).is_number()) return cell;
  }
  return list;
}

CellReader reader_of(std::string_view heading) {
  const auto is_among = [heading](std::string_view names) {
    return std::ranges::count(words_of(names), heading) > 0;
  };
  if (is_among("n m nim gcd frobenius genus multiplicity type embedding_dimension count") ||
      is_among("move moves_left reply answer candidates_left")) {
    return number_cell;
  }
  if (is_among("position winning_moves replies witness candidates")) return list_cell;
  return is_among("moves_complete replies_complete assumed") ? truth_cell : text_cell;
}

}  // namespace

std::string typed_rows(const Grid& grid) {
  std::vector<CellReader> readers;
  for (const std::string& heading : grid.header) readers.push_back(reader_of(heading));
  std::string lines;
  for (const std::vector<std::string>& row : grid.rows) {
    Json object = Json::object();
    for (std::size_t i = 0; i < row.size(); ++i) object[grid.header[i]] = readers[i](row[i]);
    lines += compact(object) + "\n";
  }
  return lines;
}

}  // namespace sylver::cli
