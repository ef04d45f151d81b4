// A table of results by n or by position: ours, a published one or one typed by hand.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sylver::cli {

inline constexpr std::uint64_t kLargestTable = std::uint64_t{64} << 20;

/// What a row says. Empty and "unknown" cells say nothing.
struct ResultRow {
  std::optional<std::string> game;
  std::optional<char> winner;
  std::optional<int> nim;
  std::optional<std::vector<int>> winning_moves;
  bool moves_complete = true;
  /// In a table by n, the moves already played, as written.
  std::optional<std::string> position;

  bool operator==(const ResultRow&) const = default;
};

using ResultTable = std::map<int, ResultRow>;

/// Throws BadInput with the file and line. `name` is the file's.
ResultTable parse_results(std::string_view text, std::string_view name);
ResultTable read_results(const std::filesystem::path& path);

/// For classic, by minimal generators. An outcome counts as a winner, with A to move.
using PositionResults = std::map<std::vector<int>, ResultRow>;
PositionResults parse_position_results(std::string_view text, std::string_view name);
PositionResults read_position_results(const std::filesystem::path& path);

/// Whether the rows are positions of classic, and not values of n after some moves.
bool lists_positions(std::string_view text);

/// Whether a heading is "position" or "generators", in any style.
bool is_position_heading(std::string_view heading);

/// Whether the two rows could contradict each other on the winner, the nim-value or the moves.
bool comparable(const ResultRow& a, const ResultRow& b);

/// How two rows contradict each other, as in "winner A against B".
std::vector<std::string> differences(const ResultRow& a, const ResultRow& b);

}  // namespace sylver::cli
