// The solved positions of a table, listed or counted as its cubes go by.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/tablebase/table_options.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

class Tablebase;

/// What positions are filtered and grouped by. An outcome is 0 for P and 1 for N, and a symmetry is
/// its place among kSymmetryNames.
enum Invariant : std::uint8_t {
  kOutcomeOf,
  kNimOf,
  kMultiplicityOf,
  kGenusOf,
  kFrobeniusOf,
  kTypeOf,
  kEmbeddingDimensionOf,
  kSymmetryOf
};
inline constexpr std::array<std::string_view, 8> kInvariantNames = {
    "outcome",   "nim",  "multiplicity",        "genus",
    "frobenius", "type", "embedding-dimension", "symmetry"};
inline constexpr std::array<std::string_view, 3> kSymmetryNames = {"none", "symmetric",
                                                                   "pseudo-symmetric"};

/// The invariants of one position, indexed by Invariant. The nim-value is -1 unless the filter has
/// bounds for it. The last three are 0 unless the filter has bounds for one of them.
using Invariants = std::array<int, kInvariantNames.size()>;

struct PositionFilter {
  struct Bounds {
    int least;
    int most;
  };
  /// The values that each Invariant may have.
  std::array<std::optional<Bounds>, kInvariantNames.size()> bounds;
  std::function<bool(GapSet)> also{};  ///< A position must pass this test too, if there is one.

  [[nodiscard]] const auto& operator[](Invariant which) const { return bounds[which]; }
  auto& operator[](Invariant which) { return bounds[which]; }

  /// Tests the first `count` invariants against their bounds.
  [[nodiscard]] bool accepts(const Invariants& invariants,
                             std::size_t count = kInvariantNames.size()) const;
};

using PositionVisitor = std::function<void(GapSet, const Invariants&)>;
/// The number of positions for each combination of values of the invariants that are counted by.
using PositionCounts = std::map<std::vector<int>, std::uint64_t>;

/// Solves the table, and visits each position that the filter accepts. The order depends on the
/// table's plan. Throws TooLarge or Stopped.
void list_positions(const TableSpec& table, const PositionFilter& filter,
                    const TableOptions& options, const Budget& budget,
                    const PositionVisitor& visit);

/// Keeps the table's outcomes, in at most `most_bytes`, to give the winning moves of any of its
/// positions. Throws TooLarge or Stopped.
std::function<std::vector<int>(GapSet)> winning_moves_in(const TableSpec& table,
                                                         const Budget& budget,
                                                         std::uint64_t most_bytes);

/// Solves the table, and counts the positions that the filter accepts. Throws TooLarge or Stopped.
PositionCounts count_positions(const TableSpec& table, PositionFilter filter,
                               const std::vector<Invariant>& by, const TableOptions& options,
                               const Budget& budget);

// These two read a table that is already solved. They throw Stopped, or BadInput if they need
// nim-values that it lacks.
void list_positions(const Tablebase& table, const PositionFilter& filter, const Budget& budget,
                    const PositionVisitor& visit);
PositionCounts count_positions(const Tablebase& table, PositionFilter filter,
                               const std::vector<Invariant>& by, const Budget& budget);

}  // namespace sylver
