#include "experiments/classic/position_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "experiments/input/csv.hpp"
#include "experiments/input/result_table.hpp"
#include "experiments/input/text_file.hpp"

namespace sylver::cli {
namespace {

constexpr std::uint64_t kLargestList = 64 * kMiB;
constexpr std::size_t kLongestText = 200;

BadInput too_many_rows() {
  return BadInput(fmt::format("more than the limit of {} positions", PositionList::kMostRows));
}

/// Adds the position that `numbers` returns. `where` names it in an error.
template <class Numbers>
void add_row(PositionList& list, PositionList::Origin origin, const ClassicSpec& spec,
             const std::string& where, const Numbers& numbers) {
  if (list.rows.size() == PositionList::kMostRows) throw too_many_rows();
  ClassicRow row;
  try {
    row = ClassicRow::of(numbers(), spec.question, spec.method);
  } catch (const TooLarge& limit) {
    row = ClassicRow::past(limit);
  } catch (const BadInput& error) {
    throw BadInput(where + error.what(), error.option.empty() ? "position" : error.option);
  }
  if (!row.limit.empty() && !row.position.empty() &&
      *std::max_element(row.position.begin(), row.position.end()) > Monoid::kLargestGenerator) {
    row.position.clear();
  }
  origin.text.resize(
      row.limit.empty() || !row.position.empty() ? 0 : std::min(origin.text.size(), kLongestText));
  list.rows.push_back(std::move(row));
  list.origins.push_back(std::move(origin));
}

void require_parameter(bool used, bool given, const char* name) {
  if (used == given) return;
  throw BadInput(used ? fmt::format("the position uses {0}; give its range with --{0}", name)
                      : fmt::format("{0} is set, but the position has no {0}; write a family such "
                                    "as 4,{0},{0}+2",
                                    name),
                 used ? "position" : name);
}

PositionList family_rows(const Settings& settings, const ClassicSpec& spec) {
  const Family& family = *settings.position;
  const std::optional<FamilyRange>& ms = settings.m;
  if (ms && ms->uses('m')) throw BadInput("the range of m may use n, but not m", "m");
  require_parameter(family.uses('n') || (ms && ms->uses('n')), settings.n.has_value(), "n");
  require_parameter(family.uses('m'), ms.has_value(), "m");

  PositionList list;
  std::size_t seen = 0;
  const auto add = [&](PositionList::Origin origin) {
    if (++seen > PositionList::kMostRows) throw too_many_rows();
    const Parameters at = {origin.n.value_or(0), origin.m.value_or(0)};
    std::string where = origin.n ? fmt::format("for n = {}, ", at.n) : "";
    if (origin.m) where += fmt::format("for m = {}, ", at.m);
    origin.text = settings.given.at(settings.given.contains("moves") ? "moves" : "position");
    add_row(list, std::move(origin), spec, where, [&] { return family.at(at); });
  };
  const Range ns = settings.n.value_or(Range{0, 0});
  if (static_cast<std::size_t>(ns.last - ns.first) >= PositionList::kMostRows)
    throw too_many_rows();
  for (int n = ns.first; n <= ns.last; ++n) {
    const std::optional<int> shown = settings.n ? std::optional(n) : std::nullopt;
    if (!ms) add({shown});
    for (std::int64_t m = ms ? ms->first({n}) : 1; ms && m <= ms->last({n}); ++m) {
      add({shown, static_cast<int>(m)});
    }
  }
  return list;
}

void keep_finite(PositionList& list) {
  PositionList kept{.warnings = list.warnings};
  for (std::size_t i = 0; i < list.rows.size(); ++i) {
    const std::vector<int>& numbers = list.rows[i].position;
    const auto gcd = [](int a, int b) { return std::gcd(a, b); };
    const bool unknown = numbers.empty() && !list.rows[i].limit.empty();
    if (!unknown && std::accumulate(numbers.begin(), numbers.end(), 0, gcd) != 1) continue;
    kept.rows.push_back(std::move(list.rows[i]));
    kept.origins.push_back(std::move(list.origins[i]));
  }
  list = std::move(kept);
}

/// The column of positions, with its line numbers; empty unless the text is a table that has one.
std::vector<CsvRecord> position_column(std::string_view text) {
  const auto find_heading = [](const CsvRecord& record) {
    return std::find_if(record.cells.begin(), record.cells.end(), is_position_heading);
  };
  // Under a lone heading, a comma separates numbers and not cells.
  const std::vector<CsvRecord> records = parse_csv(text, [&](const CsvRecord& record) {
    const auto named = [](const std::string& cell) { return !cell.empty(); };
    return find_heading(record) != record.cells.end() &&
           std::count_if(record.cells.begin(), record.cells.end(), named) > 1;
  });
  std::vector<CsvRecord> column;
  for (const CsvRecord& record : records) {
    const CsvRecord& header = records.front();
    if (record.cells == header.cells) continue;
    const std::size_t at = find_heading(header) - header.cells.begin();
    const auto extra =
        std::span(record.cells).subspan(std::min(header.cells.size(), record.cells.size()));
    if (std::any_of(extra.begin(), extra.end(), [](auto& cell) { return !cell.empty(); })) {
      throw BadInput(fmt::format("{}: more cells than the header has; put the position in quotes",
                                 record.line));
    }
    column.push_back({record.line, {at < record.cells.size() ? record.cells[at] : ""}});
  }
  return column;
}

/// The lines that hold something. Those above the first position that have no digit are a title.
std::vector<CsvRecord> position_lines(std::string_view text, std::vector<int>& titles) {
  std::vector<CsvRecord> lines;
  for (int number = 1; !text.empty() && lines.size() <= PositionList::kMostRows; ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = trimmed(line.substr(0, line.find('#')));
    if (line.find_first_not_of(" \t,;|\"") == std::string_view::npos) continue;
    if (is_position_heading(line)) continue;
    if (lines.empty() && line.find_first_of("0123456789{") == std::string_view::npos) {
      titles.push_back(number);
    } else {
      lines.push_back({number, {std::string(line)}});
    }
  }
  return lines;
}

}  // namespace

PositionList parse_position_list(std::string_view text, std::string_view name,
                                 const ClassicSpec& spec) {
  std::vector<CsvRecord> records;
  try {
    records = position_column(text);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}:{}", name, error.what()), "file");
  }
  std::vector<int> titles;
  if (records.empty()) records = position_lines(text, titles);
  if (records.empty())
    throw BadInput(fmt::format("{} holds no position, such as 4 5", name), "file");
  if (records.size() > PositionList::kMostRows) throw too_many_rows();

  PositionList list;
  if (!titles.empty()) {
    list.warnings.push_back(fmt::format("{}:{}: taken as a title", name, format_runs(titles)));
  }
  for (const CsvRecord& record : records) {
    add_row(list, {.text = record.cells[0]}, spec, fmt::format("{}:{}: ", name, record.line),
            [&] { return parse_position(record.cells[0]); });
  }
  return list;
}

PositionList positions_of(const Settings& settings, const ClassicSpec& spec) {
  PositionList list;
  if (settings.file.empty()) {
    if (!settings.position) {
      throw BadInput("name a position such as 4 5, or {} for the start, or a list with --file");
    }
    list = family_rows(settings, spec);
  } else if (settings.position || settings.n || settings.m) {
    throw BadInput("give a position or a file of them, not both", "file");
  } else {
    list =
        parse_position_list(read_text(settings.file, kLargestList),
                            settings.file == "-" ? "standard input" : settings.file.string(), spec);
  }
  if (settings.finite) keep_finite(list);
  if (list.rows.empty()) throw BadInput("that leaves no position to solve");
  return list;
}

}  // namespace sylver::cli
