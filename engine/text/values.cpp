#include "sylver/text/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <sstream>

#include "sylver/core/errors.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLongestQuote = 60;

/// Counts the single-letter edits between two words. Swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

/// Reads all of `text` as std::from_chars would, which libc++ 19 lacks for a double.
std::optional<double> as_decimal(std::string_view text) {
  if (text.starts_with('+') || text.find_first_not_of("0123456789.e+-") != kNowhere)
    return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

struct Amount {
  double number;
  std::string unit;
};

/// Takes a decimal number and the letters after it from the front of `text`.
std::optional<Amount> take_amount(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::optional<double> number = as_decimal(digits);
  if (!number) return std::nullopt;
  text = trimmed(text.substr(digits.size()));
  const std::string_view unit = text.substr(0, text.find_first_of("0123456789. "));
  text = trimmed(text.substr(unit.size()));
  return Amount{*number, lowered(unit)};
}

std::optional<double> seconds_in(std::string_view unit) {
  for (const auto& [seconds, names] : {std::pair(1e-3, "ms"),
                                       {1, "s sec secs second seconds"},
                                       {60, "m min mins minute minutes"},
                                       {3600, "h hr hrs hour hours"},
                                       {86400, "d day days"}}) {
    if (std::ranges::count(words_of(names), unit) > 0) return seconds;
  }
  return std::nullopt;
}

}  // namespace

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view between) {
  std::vector<std::string_view> words;
  for (; !(text = trimmed(text, between)).empty(); text.remove_prefix(words.back().size())) {
    words.push_back(text.substr(0, text.find_first_of(between)));
  }
  return words;
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string in_quotes(std::string_view text) {
  std::string out = "'";
  for (const char c : text.substr(0, kLongestQuote)) {
    const auto byte = static_cast<unsigned char>(c);
    out += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return out + (text.size() > kLongestQuote ? "...'" : "'");
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  text = trimmed(text);
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    throw BadInput("expected a whole number, not " + in_quotes(text));
  }
  if (error != std::errc() || value < least || value > most) {
    throw BadInput(fmt::format("must be from {} to {}, not {}", least, most, in_quotes(text)));
  }
  return value;
}

Range parse_range(std::string_view text, Range within) {
  const auto end_in = [&](std::string_view part) {
    if (trimmed(part).empty() || trimmed(part).find_first_not_of("-0123456789") != kNowhere) {
      throw BadInput("expected a number or a range such as 2..60, not " + in_quotes(text));
    }
    return static_cast<int>(parse_integer(part, within.first, within.last));
  };
  const std::size_t dots = text.find("..");
  const Range range{end_in(text.substr(0, dots)),
                    end_in(text.substr(dots == kNowhere ? 0 : dots + 2))};
  if (range.first > range.last) {
    throw BadInput(
        fmt::format("the range {0}..{1} is reversed; write {1}..{0}", range.first, range.last));
  }
  return range;
}

Range parse_stepped_range(std::string_view text, Range within) {
  const std::size_t colon = text.find(':', text.find(".."));
  Range range = parse_range(text.substr(0, colon), within);
  if (colon == kNowhere) return range;
  range.step = prefixing("the step: ", [&] {
    return static_cast<int>(parse_integer(text.substr(colon + 1), 1, within.last));
  });
  range.last -= (range.last - range.first) % range.step;
  return range;
}

std::uint64_t parse_bytes(std::string_view text) {
  std::string_view rest = trimmed(text);
  const std::optional<Amount> amount = take_amount(rest);
  double size = amount && rest.empty() ? amount->number : HUGE_VAL;
  for (const char* names : {"b", "k kb kib", "m mb mib", "g gb gib", "t tb tib"}) {
    if (size < 0x1p60 &&
        (amount->unit.empty() || std::ranges::count(words_of(names), amount->unit) > 0)) {
      return static_cast<std::uint64_t>(size);
    }
    size *= 1024;
  }
  throw BadInput("expected a size such as 400M or 8G, not " + in_quotes(text));
}

double parse_seconds(std::string_view text) {
  constexpr double kLongest = 3650 * 86400.0;
  double seconds = 0;
  std::string_view rest = trimmed(text);
  for (bool first = true; first || !rest.empty(); first = false) {
    const std::optional<Amount> amount = take_amount(rest);
    const bool bare = amount && first && amount->unit.empty() && rest.empty();
    const std::optional<double> unit =
        amount ? seconds_in(bare ? "s" : amount->unit) : std::nullopt;
    if (!unit) throw BadInput("expected a time such as 90s, 10m or 8h, not " + in_quotes(text));
    seconds += amount->number * *unit;
  }
  if (seconds > kLongest) throw BadInput("must be at most ten years, not " + in_quotes(text));
  return seconds;
}

std::string as_whole_number(std::string_view cell) {
  if (cell.find_first_of(".,eE") == kNowhere) return std::string(cell);
  std::string text = lowered(cell);
  std::ranges::replace(text, ',', '.');
  const std::size_t point = text.find('.');
  const std::size_t e = text.find('e');
  const double value = as_decimal(text).value_or(-1);
  // 1,000 may be a thousand. A spreadsheet's 1.23E+05 has lost digits, and R's 1e+05 has not.
  const bool is_exact = e == kNowhere ? point < text.size() - 1 && !cell.ends_with(",000")
                                      : point > e || value < std::pow(10.0, e - point);
  const bool is_whole = value >= 0 && value < 1e15 && value == std::floor(value);
  return is_exact && is_whole ? fmt::format("{:.0f}", value) : std::string(cell);
}

std::vector<std::int64_t> parse_numbers(std::string_view text, std::int64_t most) {
  constexpr std::int64_t kMostZeros = 18;
  std::vector<std::int64_t> numbers;
  for (const std::string_view item : words_of(text, " \t,;{}<>()[]")) {
    const std::int64_t zeros =
        item.starts_with("10^") ? parse_integer(item.substr(3), 0, kLargestRead) : -1;
    if (zeros > kMostZeros) throw BadInput("numbers go up to 10^18, not " + in_quotes(item));
    numbers.push_back(
        parse_integer(zeros < 0 ? as_whole_number(item) : "1" + std::string(zeros, '0'), 1, most));
  }
  return numbers;
}

std::size_t parse_choice(std::string_view text, std::string_view what,
                         std::span<const std::string_view> names) {
  std::string name = lowered(trimmed(text));
  std::ranges::replace(name, '_', '-');
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw BadInput(unknown_name(what, text, names));
  return found - names.begin();
}

std::string unknown_name(std::string_view what, std::string_view text,
                         std::span<const std::string_view> names) {
  const std::string typed = lowered(text.substr(0, kLongestQuote));
  const auto distance = [&](std::string_view name) {
    const bool abbreviates = typed.size() >= 3 && name.starts_with(typed);
    return abbreviates ? 1 : edit_distance(typed, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest != names.end() && distance(*nearest) <= (typed.size() + 2) / 3) {
    return fmt::format("unknown {} {}; did you mean '{}'?", what, in_quotes(text), *nearest);
  }
  return fmt::format("unknown {} {}; choose from {}", what, in_quotes(text),
                     fmt::join(names, ", "));
}

}  // namespace sylver
