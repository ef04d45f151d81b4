#include "sylver/solve/classic/position_list.hpp"

#include <fmt/ranges.h>

#include <numeric>

#include "sylver/text/text_file.hpp"

namespace sylver {
namespace {

constexpr std::uint64_t kLargestList = 64 * kMiB;
constexpr std::size_t kLongestText = 200;

/// Makes the record of the position that `numbers` returns, which was written as `text`.
Record listed_record(const JobSpec& spec, std::string_view text, const std::string& where,
                     const auto& numbers) {
  Record record;
  try {
    const std::vector<int> all = numbers();
    const bool is_left_out =
        spec.finite && std::reduce(all.begin(), all.end(), 0, std::gcd<int, int>) != 1;
    record =
        classic_record_of(all, {spec.nim, spec.all}, is_left_out ? Method::kAuto : spec.method);
  } catch (const TooLarge& limit) {
    record = refused_record(limit);
  } catch (const BadInput& error) {
    throw BadInput(where + error.what(), error.option.empty() ? "position" : error.option);
  }
  std::vector<Number>& held = record.position.numbers;
  if (!held.empty() && std::ranges::max(held) > Monoid::kLargestGenerator) held.clear();
  if (record.refused && held.empty()) record.text = text.substr(0, kLongestText);
  return record;
}

/// A position that is too large to hold may be finite.
bool is_infinite(const Record& record) {
  const std::vector<Number>& numbers = record.position.numbers;
  const auto gcd = [](Number a, Number b) { return std::gcd(a, b); };
  return !(numbers.empty() && record.refused) &&
         std::accumulate(numbers.begin(), numbers.end(), Number{0}, gcd) != 1;
}

}  // namespace

void for_each_position(TableReader& list, const std::function<void(const std::string&)>& action) {
  if (!list.lists_generators()) {
    throw BadInput(
        fmt::format("{}: which of the columns {} are generators? Put each position in one column "
                    "headed position",
                    list.name(), in_quotes(fmt::format("{}", fmt::join(list.header(), ",")))));
  }
  const std::vector<std::string_view> games = game_names();
  bool is_empty = true;
  list.for_each_row([&] {
    // In someone's own list, the column game may number or name the games that were played.
    const RowGame game = list.game();
    if (std::ranges::count(games, game.name) > 0 || !game.rules.empty()) game.require({"classic"});
    action(list.position());
    is_empty = false;
  });
  if (is_empty) throw BadInput(list.name() + " holds no position, such as 4 5");
}

std::vector<Record> parse_position_list(std::string_view text, std::string_view name,
                                        const JobSpec& spec, std::vector<std::string>& remarks) {
  std::vector<Record> records;
  blaming("file", [&] {
    TableReader list(text, std::string(name));
    if (!list.titles().empty())
      remarks.push_back(fmt::format("{}:{}: taken as a title", name, format_runs(list.titles())));
    for_each_position(list, [&](const std::string& position) {
      Family::require_room_for(records.size() + 1);
      records.push_back(
          listed_record(spec, position, "", [&] { return parse_position(position, spec.gaps); }));
    });
  });
  return records;
}

std::vector<Record> positions_of(const JobSpec& spec, std::vector<std::string>& remarks) {
  std::vector<Record> list;
  if (spec.has_list() && (spec.has_position() || spec.n || spec.m))
    throw BadInput("give a position or a file of them, not both", "file");
  if (!spec.list.empty()) {
    Family::require_room_for(spec.list.size());
    for (const std::string& position : spec.list) {
      list.push_back(listed_record(spec, position, fmt::format("positions:{}: ", list.size() + 1),
                                   [&] { return parse_position(position, spec.gaps); }));
    }
  } else if (!spec.file.empty()) {
    list = parse_position_list(read_text(spec.file, kLargestList),
                               spec.file == "-" ? "standard input" : spec.file.string(), spec,
                               remarks);
  } else if (spec.family) {
    for (const Member& member : members_of(*spec.family, spec.n, spec.m)) {
      const auto numbers = [&] { return spec.family->at(member, spec.gaps); };
      list.push_back(listed_record(spec, spec.family->text(), member.as_prefix(), numbers));
      list.back().member = member;
    }
  } else if (spec.numbers) {
    if (spec.n || spec.m) throw BadInput("the position has no parameter to sweep", "n");
    list = {listed_record(spec, spaced(*spec.numbers), "", [&] { return numbers_of(spec); })};
  } else {
    throw BadInput("name a position such as 4 5, or {} for the start, or a list with `file`");
  }
  if (spec.finite) std::erase_if(list, is_infinite);
  if (list.empty()) throw BadInput("that leaves no position to solve");
  return list;
}

std::optional<Monoid> monoid_of(const Record& record) {
  if (record.refused && record.position.numbers.empty()) return std::nullopt;
  try {
    return Monoid(generators_of(record));
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

Cell position_cell(const Record& record) {
  if (!record.text.empty()) return record.text;
  return {record.position.numbers, record.position.numbers.empty() ? "{}" : ""};
}

}  // namespace sylver
