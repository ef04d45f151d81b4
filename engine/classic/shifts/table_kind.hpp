// The few things in which the tables of gcd 2 and of gcd 3 differ to those who use them.
#pragma once

#include <string_view>

#include "sylver/core/evidence.hpp"

namespace sylver::shifts {

struct TableKind {
  int gcd;
  Method method;
  std::string_view table;
  std::string_view a_table;
  std::string_view unit;          ///< The size of a table is given in these.
  std::string_view coprime_move;  ///< This is a move that is prime to the gcd.
  std::string_view the_method;
  std::string_view a_member;  ///< These two are divisible by the gcd.
  std::string_view multiple;
  /// An option's table gets this many shifts at its own level of effort.
  int usual_shifts;

  /// Gives the least move that is prime to the gcd and has at least this shift.
  [[nodiscard]] constexpr int first_move(int shift) const {
    return shift > 0 ? (gcd * shift) + 1 : (gcd == 2 ? 3 : 2);
  }
  /// Counts the shifts that it takes to try the moves up to this one.
  [[nodiscard]] constexpr int shifts_to(int move) const {
    return move > 1 ? ((move - 1) / gcd) + 1 : 0;
  }
};

inline constexpr TableKind kShiftKind = {
    2,          Method::kShifts,    "shift table",    "a shift table", "shapes",
    "odd move", "the shift method", "an even member", "even number",   2048};
inline constexpr TableKind kThirdsKind = {3,
                                          Method::kThirds,
                                          "thirds table",
                                          "a thirds table",
                                          "pairs of shapes",
                                          "move prime to 3",
                                          "the thirds method",
                                          "a member that is a multiple of 3",
                                          "multiple of 3",
                                          128};

constexpr const TableKind& kind_of(int gcd) { return gcd == 2 ? kShiftKind : kThirdsKind; }
constexpr const TableKind& kind_of(Method method) {
  return method == kShiftKind.method ? kShiftKind : kThirdsKind;
}

constexpr bool is_table_method(Method method) {
  return method == Method::kShifts || method == Method::kThirds;
}
inline bool has_table_method(const Evidence& evidence) {
  return evidence.methods.has(Method::kShifts) || evidence.methods.has(Method::kThirds);
}

}  // namespace sylver::shifts
