// A table that is kept whole, to answer questions that are not known beforehand.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "sylver/tablebase/blocks.hpp"
#include "sylver/tablebase/table_options.hpp"
#include "sylver/tablebase/table_query.hpp"

namespace sylver {

class SolvedTable {
 public:
  /// Finds the P-positions, and with `nim` the values up to that of the root. Returns nothing if
  /// keeping them would take more than `most_bytes` beside the budget. Throws Stopped.
  static std::optional<SolvedTable> solve(const TableSpec& table, bool nim, const Budget& budget,
                                          std::uint64_t most_bytes);
  /// Finds the P-positions, and with `nim` every value, and keeps them within the budget. Throws
  /// TooLarge or Stopped.
  static SolvedTable solve_whole(const TableSpec& table, bool nim, TableOptions options,
                                 Budget budget);

  /// Returns nothing if the value is above those that the table has.
  [[nodiscard]] std::optional<int> nim(GapSet position) const;
  /// Returns the first P among at most kLargestN positions, faster than asking for each would.
  [[nodiscard]] std::optional<GapSet> first_p(std::span<const GapSet> some) const;
  /// The moves are in ascending order.
  [[nodiscard]] std::vector<int> winning_moves(GapSet position) const;
  /// Shows the query's visitor the passes that it wants, as solving the table would.
  void replay(const TableQuery& query) const;

  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;  ///< This is an estimate of its memory.

 private:
  SolvedTable(const TableSpec& table, const TablePlan& plan, bool nim);

  struct Cube {
    std::size_t first_word;
    Word free;
  };

  void keep(int pass, const CubeView& cube);
  [[nodiscard]] const Cube& cube_of(GapSet position) const {
    return cubes_.at(position.cut_at(blocks_.below()));
  }
  /// Returns the number of the position's bit in each plane, and starts fetching those bits.
  [[nodiscard]] Word place_of(GapSet position, const Cube& cube) const;
  /// Returns one more than the value at that place, or 0 if it has none.
  [[nodiscard]] int code_at(Word place) const;

  GapRules rules_;
  Blocks<Wide, Wide> blocks_;
  std::unordered_map<GapSet, Cube, boost::hash<GapSet>>
      cubes_;  ///< A key is the gaps below the window.
  /// Bit b of one more than each lane's value is in plane b.
  std::vector<std::vector<Word>> planes_;
  std::size_t words_ = 0;
  std::uint64_t valued_ = 0;  ///< This many positions have their value.
};

}  // namespace sylver
