// Numbers, ranges, sizes and times as users write them. Each parser throws BadInput with what it
// expected; the caller adds where the text came from.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/semigroup/gap_set.hpp"

namespace sylver {

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::int64_t kLargestRead = 1'000'000'000'000'000'000;

struct Range {
  int first;
  int last;
  int step = 1;
};

/// The number is decimal, so "010" is ten.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
/// Reads "12" or "2..60".
Range parse_range(std::string_view text, Range within = {2, kLargestN});
/// Reads a range that may have a step, as in "2..60:2".
Range parse_stepped_range(std::string_view text, Range within);
/// Reads "400M", "1.5G" or "8 GiB". The units are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);
/// Reads "90s", "10m", "8h", "1h30m" or "2d". A bare number is seconds.
double parse_seconds(std::string_view text);
/// Gives "3" for the "3.0", "3,00" or "3e+00" of other programs. Any other text is left as it is.
std::string as_whole_number(std::string_view cell);
/// Reads positive numbers with spaces or commas between them, perhaps in brackets. A power of ten
/// may be written as 10^18.
std::vector<std::int64_t> parse_numbers(std::string_view text, std::int64_t most = kLargestRead);

/// Gives the index of `text` among `names`, in any letter case. Otherwise throws unknown_name().
std::size_t parse_choice(std::string_view text, std::string_view what,
                         std::span<const std::string_view> names);

/// Gives "unknown game 'simplfied'; did you mean 'simplified'?"
std::string unknown_name(std::string_view what, std::string_view text,
                         std::span<const std::string_view> names);

/// Quotes and shortens the text, and escapes its control characters, for a message of one line.
std::string in_quotes(std::string_view text);
std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\n");
std::vector<std::string_view> words_of(std::string_view text, std::string_view between = " ");
std::string lowered(std::string_view text);

}  // namespace sylver
