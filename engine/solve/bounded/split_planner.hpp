// Which tables decide a row's next opening, if that is long or does not fit.
//
// A position whose table does not fit is decided from its options, and so on to any depth. The
// options that fit go first. Each such table may show that its own move wins, and it refutes its
// winning replies, so the best is the one that is expected to spare the most time for its own. That
// may even be the table of a move that is refuted already. When none is left, the split goes on in
// the option that is likeliest to win for its cost.
#pragma once

#include "sylver/solve/bounded/known_parts.hpp"
#include "sylver/solve/bounded/table_costs.hpp"

namespace sylver {

/// The time until a row is decided.
struct SplitForecast {
  double best = 0;    ///< With luck it takes no longer, which is about one time in ten.
  double likely = 0;  ///< This is the mean.
  double unwon = 0;   ///< It takes this long if no move wins.
};

class SplitPlanner {
 public:
  /// `row` is the undecided row of n, which the parts belong to.
  SplitPlanner(TableCosts& costs, const Budget& budget, int n, const Answer& row, KnownParts& parts)
      : costs_(costs), budget_(budget), n_(n), row_(row), parts_(parts) {}

  /// Lists tables that do not depend on one another, the best first. There are none if the parts
  /// decide the opening. Throws Stopped.
  std::vector<TableStep> next(int opening);
  /// Lists the tables of the options that are left after the moves. If none of those fits, it
  /// splits the likeliest.
  std::vector<TableStep> all_left(std::vector<int> moves);
  SplitForecast forecast(const std::vector<int>& moves = {});

  /// Lists the moves after which a table is worth asking, since a deeper split would ask for them.
  std::vector<int> followers(const std::vector<int>& table);

 private:
  struct Option {
    TableStep step;
    GapSet position;
    bool is_open = false;
    bool fits = false;
    double seconds = 0;  ///< Its table takes this long, or else its split.
    double chance = 0;   ///< It is P with this probability.
    double reach = 0;    ///< No cheaper option is P with this probability.

    [[nodiscard]] int move() const { return step.moves.back(); }
    [[nodiscard]] double stake() const { return is_open ? reach * seconds : 0; }
  };
  using Options = std::vector<Option>;

  [[nodiscard]] bool is_open(const std::vector<int>& moves) const;
  [[nodiscard]] bool may_spare_others(const Option& refuted) const;
  Options survey(const std::vector<int>& moves);
  [[nodiscard]] double chance_of_reply(const Option& one, const Option& other) const;
  [[nodiscard]] double time_spared(const Option& built, const Options& options) const;
  [[nodiscard]] std::vector<TableStep> ranked(const Options& options, int only_open) const;
  static const Option& likeliest(const Options& options);

  TableCosts& costs_;
  const Budget& budget_;
  int n_;
  const Answer& row_;
  KnownParts& parts_;
};

}  // namespace sylver
