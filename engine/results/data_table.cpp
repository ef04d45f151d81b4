#include "sylver/results/data_table.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace sylver {

std::string Cell::text() const {
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  if (const auto* words = std::get_if<std::string>(&value)) return *words;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  const auto* list = std::get_if<List>(&value);
  if (list == nullptr) return "";
  std::string text = spaced(list->numbers);
  if (*list->mark != '\0') text.append(text.empty() ? "" : " ").append(list->mark);
  return text;
}

std::string csv_line(const Cells& cells) {
  std::string line;
  for (const Cell& cell : cells) {
    if (&cell != cells.data()) line += ',';
    std::string text = cell.text();
    if (std::holds_alternative<std::string>(cell.value)) {
      if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
      if (text.find_first_of(",;\"\n\r") != std::string::npos)
        text = fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
    }
    line += text;
  }
  return line += '\n';
}

std::string DataTable::csv() const {
  std::string text = csv_line({header.begin(), header.end()});
  for (const Cells& cells : rows) text += csv_line(cells);
  return text;
}

void DataTable::add_column(std::string heading, const Cell& cell) {
  header.push_back(std::move(heading));
  for (Cells& row : rows) row.push_back(cell);
}

DataTable DataTable::with_only(const std::vector<std::size_t>& columns) const {
  DataTable kept{{}, std::vector<Cells>(rows.size())};
  for (const std::size_t column : columns) {
    kept.header.push_back(header.at(column));
    for (std::size_t i = 0; i < rows.size(); ++i) kept.rows[i].push_back(rows[i][column]);
  }
  return kept;
}

std::string DataTable::aligned() const {
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < header.size(); ++column) {
    std::size_t width = 0;
    bool numbers = true;
    for (const Cells& row : rows) {
      const std::string cell = row[column].text();
      width = std::max(width, cell.size());
      numbers &= cell.find_first_not_of("0123456789.") == std::string::npos;
    }
    if (width == 0) continue;
    width = std::max(width, header[column].size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string cell = i == 0 ? header[column] : rows[i - 1][column].text();
      lines[i] +=
          numbers ? fmt::format("{:>{}}  ", cell, width) : fmt::format("{:{}}  ", cell, width);
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

}  // namespace sylver
