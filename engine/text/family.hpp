// Positions of Conway's game as people write them: 4 5, {4, 5}, <4,5>, NumericalSemigroup(4,5), and
// families of them such as {4, n, n+2} or {n+1..2n+1}. Every fault is a BadInput.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/text/values.hpp"

namespace sylver {

/// One position of a family, by the parameters that the family has.
struct Member {
  std::optional<int> n;
  std::optional<int> m;
  /// Gives "for n = 5, ", to start a message.
  [[nodiscard]] std::string as_prefix() const;
};

/// One number, or all from one to another: "7", "2n+1", "2..n-1", or "2..n:3" with a step. The ends
/// are polynomials, which may be divided by a number, as in "(n-1)/2".
class FamilyRange {
 public:
  explicit FamilyRange(std::string_view text);

  [[nodiscard]] bool uses(char parameter) const;
  [[nodiscard]] bool is_fixed() const { return !uses('n') && !uses('m'); }
  /// The ends are rounded inwards. Values past the limit of a position come out just past it.
  [[nodiscard]] std::int64_t first(Member at) const { return value_of(first_, at, true); }
  [[nodiscard]] std::int64_t last(Member at) const { return value_of(last_, at, false); }
  /// Whether this is one number, and that is not whole.
  [[nodiscard]] bool is_fraction(Member at) const {
    return first_ == last_ && first(at) != last(at);
  }
  [[nodiscard]] int step() const { return step_; }
  /// Whether the range is fixed, or runs from a fixed number up to n.
  [[nodiscard]] bool is_cut_by_n() const;

 private:
  struct Term {
    std::int64_t coefficient = 1;
    int n_power = 0;
    int m_power = 0;
    std::int64_t divisor = 1;
    bool operator==(const Term&) const = default;
  };
  using Polynomial = std::vector<Term>;

  static Polynomial parse(std::string_view typed);
  /// These two take what they read off the text, and give nothing if it is no sum or product.
  static std::optional<Polynomial> take_sum(std::string_view& text, bool in_brackets);
  static std::optional<Polynomial> take_product(std::string_view& text, bool in_brackets);
  static std::int64_t common_divisor(const Polynomial& polynomial);
  static std::int64_t value_of(const Polynomial& polynomial, Member at, bool rounds_up);

  Polynomial first_;
  Polynomial last_;
  int step_ = 1;
};

/// Splits a list into its numbers and ranges. GAP's [5,7..13] becomes the range 5..13:2.
std::vector<std::string> parts_of(std::string_view text);

struct BarePosition {
  std::string_view numbers;
  bool by_gaps = false;
};
/// Whether the text is a row that `positions` prints, which starts with a position and an outcome.
bool is_printed_row(std::string_view text);
/// Finds the numbers in such a row, or in a statement of GAP or Sage.
BarePosition bare_position(std::string_view text);

class Family {
 public:
  static constexpr std::size_t kMostNumbers = 1000;
  static constexpr std::size_t kMostMembers = 100'000;
  static void require_room_for(std::size_t members);

  explicit Family(std::string_view text);

  [[nodiscard]] bool uses(char parameter) const;
  [[nodiscard]] bool is_whole_at(Member parameters) const;
  /// If the text or `as_gaps` says that the numbers are gaps, this gives the generators.
  [[nodiscard]] std::vector<int> at(Member parameters, bool as_gaps = false) const;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::vector<FamilyRange> parts_;
  bool by_gaps_ = false;
};

/// Lists them by n, and then by m. A family needs a range for each parameter that it uses, and for
/// no other. It has no member where one of its terms is not whole.
std::vector<Member> members_of(const Family& family, const std::optional<Range>& ns,
                               const std::optional<FamilyRange>& ms);

/// Reads one position, which may not have parameters.
std::vector<int> parse_position(std::string_view text, bool as_gaps = false);

}  // namespace sylver
