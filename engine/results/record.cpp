#include "sylver/results/record.hpp"

namespace sylver {

std::vector<std::vector<int>> tables_needed(std::span<const Part> parts) {
  std::vector<std::vector<int>> tables;
  for (const Part& part : parts) {
    if (part.needed && !part.table.empty()) tables.push_back(part.table);
  }
  sort_distinct(tables);
  return tables;
}

DataTable first_columns(std::string_view game, std::span<const Record> shown,
                        const std::vector<std::string>& more) {
  DataTable table{{"game", "n", "winner", "nim", "winning_moves", "moves_complete", "method"}};
  table.header.insert(table.header.end(), more.begin(), more.end());
  for (const Record& record : shown) {
    const Answer& answer = record.answer;
    table.rows.push_back({game, record.member.n, record.winner(), record.nim(),
                          answer.winning_moves, answer.moves_complete, answer.method()});
  }
  return table;
}

}  // namespace sylver
