// How often an opening on {2..n} wins, and how often B should therefore win. docs/guide.md
// describes the figures.
#pragma once

#include "experiments/support/result_table.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

/// The first two keys put whole rows into a group, and the others single openings.
enum class OpeningKey : std::uint8_t { kN, kParity, kSize, kGenus, kGenusParity };

inline constexpr std::array<std::string_view, 5> kOpeningKeyNames = {"n", "parity", "size", "genus",
                                                                     "genus-parity"};

class OpeningStatistics {
 public:
  using Keys = std::vector<OpeningKey>;

  /// Counts the rows up to the first that is missing or may have more winning openings. Later rows
  /// would bias the count, since a row that B wins is complete as soon as it is decided. Throws
  /// BadInput if that leaves no row, or if the rows are not the starts of a game on {2..n}.
  OpeningStatistics(const ResultTable& table, const RowGame& game, Keys by = {});

  [[nodiscard]] int first() const { return rows_.front().n; }
  [[nodiscard]] int last() const { return rows_.back().n; }
  [[nodiscard]] const Keys& by() const { return by_; }
  /// Gives the mean number of winning openings for the n of this parity, if there are any.
  [[nodiscard]] std::optional<double> mean(int parity) const;

  /// Has a row for each combination of values of the keys, and names the game.
  [[nodiscard]] DataTable table() const;
  /// Gives the tables by parity and by the genus left, with headings for people.
  [[nodiscard]] std::vector<DataTable> overview() const;
  /// Gives a paragraph for each parity, on how often B should win.
  [[nodiscard]] std::vector<std::string> in_words() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Json json() const;

 private:
  struct Row {
    int n;
    bool b_wins;
    std::vector<int> openings;
    std::vector<int> winning;
  };

  /// Lists the numbers of winning openings, for the n of this parity.
  [[nodiscard]] std::vector<double> counts(int parity) const;
  [[nodiscard]] Json groups(const Keys& by) const;
  [[nodiscard]] DataTable table_by(const Keys& by) const;

  RowGame game_;
  Keys by_;
  std::vector<Row> rows_;
  std::ptrdiff_t assumed_ = 0;
};

}  // namespace sylver::cli
