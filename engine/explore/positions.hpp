// The solved positions of a table, listed or counted as its cubes go by.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "sylver/core/budget.hpp"
#include "sylver/core/solution.hpp"
#include "sylver/tablebase/table_options.hpp"
#include "sylver/tablebase/table_report.hpp"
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
inline constexpr std::array<std::string_view, 8> kAllInvariantNames = {
    "outcome",   "nim",  "multiplicity",        "genus",
    "frobenius", "type", "embedding-dimension", "symmetry"};
/// These are the invariants that every listing has.
inline constexpr std::array<std::string_view, 5> kInvariantNames = {
    kAllInvariantNames[0], kAllInvariantNames[1], kAllInvariantNames[2], kAllInvariantNames[3],
    kAllInvariantNames[4]};
inline constexpr std::array<std::string_view, 3> kSymmetryNames = {"none", "symmetric",
                                                                   "pseudo-symmetric"};

/// By Invariant. The nim-value is -1 if it was not asked for.
using Invariants = std::array<int, kInvariantNames.size()>;
using AllInvariants = std::array<int, kAllInvariantNames.size()>;

struct PositionFilter {
  struct Bounds {
    int least;
    int most;
  };
  /// By Invariant. Nim-values are computed only if they have bounds.
  std::array<std::optional<Bounds>, kInvariantNames.size()> bounds;
  /// These are for the type and the invariants after it, which are computed only if one has bounds.
  std::array<std::optional<Bounds>, kAllInvariantNames.size() - kTypeOf> algebra_bounds{};
  std::function<bool(GapSet)> also{};  ///< A further test, if there is one.

  [[nodiscard]] const std::optional<Bounds>& operator[](Invariant which) const {
    return which < kTypeOf ? bounds[which] : algebra_bounds[which - kTypeOf];
  }
  std::optional<Bounds>& operator[](Invariant which) {
    return which < kTypeOf ? bounds[which] : algebra_bounds[which - kTypeOf];
  }

  [[nodiscard]] bool accepts(const Invariants& invariants) const;
};

/// Each position once, in an order that depends on the plan. Throws TooLarge or Stopped.
void list_positions(const TableSpec& table, const PositionFilter& filter,
                    const TableOptions& options, const Budget& budget,
                    const std::function<void(GapSet, const Invariants&)>& visit);
void list_positions_in_full(const TableSpec& table, const PositionFilter& filter,
                            const TableOptions& options, const Budget& budget,
                            const std::function<void(GapSet, const AllInvariants&)>& visit);

/// Keeps the table's outcomes, in at most `most_bytes`, to give the winning moves of any of its
/// positions. Throws TooLarge or Stopped.
std::function<std::vector<int>(GapSet)> winning_moves_in(const TableSpec& table,
                                                         const Budget& budget,
                                                         std::uint64_t most_bytes);

/// How many there are for each combination of values of `by`. Throws TooLarge or Stopped.
std::map<std::vector<int>, std::uint64_t> count_positions(const TableSpec& table,
                                                          PositionFilter filter,
                                                          const std::vector<Invariant>& by,
                                                          const TableOptions& options,
                                                          const Budget& budget);

// These read a table that is kept. They throw BadInput if it lacks the nim-values, or Stopped.
void list_positions_in_full(const Tablebase& table, const PositionFilter& filter,
                            const Budget& budget,
                            const std::function<void(GapSet, const AllInvariants&)>& visit);
std::map<std::vector<int>, std::uint64_t> count_positions(const Tablebase& table,
                                                          PositionFilter filter,
                                                          const std::vector<Invariant>& by,
                                                          const Budget& budget);

}  // namespace sylver
