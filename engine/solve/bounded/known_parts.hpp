// What the parts of one row show about the positions that follow it.
//
// A part with all its winning moves also gives the outcome of each of its options. A position is N
// as soon as one of its options is known to be P, from whichever part. That is how a table refutes
// its winning replies too, since two moves reach one position in either order.
#pragma once

#include <array>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "sylver/results/record.hpp"
#include "sylver/solve/bounded/game_model.hpp"

namespace sylver {

/// A row has no parts if its game cannot be split, or if one table has given all its moves.
bool has_use_for_parts(const GameModel& game, int n, const Answer& row);

class KnownParts {
 public:
  /// `row` is the table of the row itself.
  explicit KnownParts(const TableSpec& row);

  /// Throws CheckFailed if the part contradicts an earlier one. If it `is_check` of an earlier one,
  /// that has then been computed twice.
  void add(const Part& part, bool is_check = false);
  /// Adds the position after the moves as a part if all its options are decided. Returns whether
  /// its outcome is known.
  bool conclude(const std::vector<int>& moves);

  [[nodiscard]] const GapRules& rules() const { return rules_; }
  [[nodiscard]] GapSet after(Moves moves) const;
  /// Gives null unless a part is about this very position.
  [[nodiscard]] const Part* part_at(GapSet position) const;
  [[nodiscard]] Outcome outcome(GapSet position) const;
  /// Has the outcome and the known winning moves, as far as they follow from the parts.
  [[nodiscard]] Answer about(GapSet position) const;

  /// These two guess how likely a position is to be P. The first goes by the parity of its genus,
  /// at the rate that the parts have met. The second also counts its refuted moves.
  [[nodiscard]] double usual_chance(GapSet position) const;
  [[nodiscard]] double chance(GapSet position) const;

  /// The parts that the outcome of a row rests on.
  struct Proof {
    std::vector<const Part*> parts;
    /// It is not whole if some move was refuted without leaving a part.
    bool is_whole = true;
    Trust trust = Trust::kCertified;
  };
  [[nodiscard]] Proof proof(const Answer& row) const;
  [[nodiscard]] Proof proof(GapSet position) const;
  /// Marks the parts that the row needs. A decided row forgets the followers that it does not need.
  [[nodiscard]] std::vector<Part> to_store(const Answer& row) const;
  [[nodiscard]] const std::vector<Part>& all() const { return parts_; }

 private:
  struct Rate {
    double p_positions;
    double positions;
  };
  template <class T>
  using ByPosition = std::unordered_map<GapSet, T, boost::hash<GapSet>>;

  void spread(GapSet position, std::size_t place);
  [[nodiscard]] bool is_known_p(GapSet position) const { return p_positions_.contains(position); }
  [[nodiscard]] bool has_p_option(GapSet position) const;
  /// Gives the first table that is about the position, or has it as an option that does not win.
  [[nodiscard]] const Part* listed_by(GapSet position) const;
  [[nodiscard]] bool is_listed_as_n(GapSet position) const;
  [[nodiscard]] std::size_t kind_of(GapSet position) const;
  /// Adds to the proof what the position's outcome rests on, and returns the trust in it.
  Trust trace(GapSet position, Proof& proof, ByPosition<Trust>& seen) const;
  Trust trace_options(GapSet position, bool is_p, Proof& proof, ByPosition<Trust>& seen) const;

  int n_;
  GapSet root_;
  GapRules rules_;
  std::vector<Part> parts_;
  ByPosition<std::size_t> places_;
  ByPosition<std::size_t> p_positions_;  ///< Each has the place of the part that shows it.
  std::array<Rate, 4> rates_{};
};

}  // namespace sylver
