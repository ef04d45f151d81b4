// What a campaign has learnt from the turns that ran out of time.
//
// Search has only a rough estimate, which errs alike for similar positions, such as {20, 27, x} for
// every x. Without this record, dozens of them would overrun in turn, while tables with true
// estimates wait. So each question belongs to two families: those with its method, gcd and least
// generator, and those that share its second generator too.
#pragma once

#include <array>
#include <map>
#include <tuple>

#include "sylver/classic/portfolio.hpp"

namespace sylver {

class Overruns {
 public:
  void add_overrun(const Monoid& position, const Portfolio::Choice& choice, double seconds) {
    for (const Family& family : families_of(position, choice)) families_[family].wasted += seconds;
  }
  /// Notes a turn that came to its end, and was expected to take `estimate` seconds.
  void add_finished(const Monoid& position, const Portfolio::Choice& choice, double estimate) {
    for (const Family& family : families_of(position, choice))
      families_[family].finished += estimate;
  }

  /// Adds to an estimate its share of the time that a family has wasted, in the family where that
  /// is more. The other shares go to the questions that were finished.
  [[nodiscard]] double corrected(const Monoid& position, const Portfolio::Choice& choice,
                                 double estimate) const {
    double share = 0;
    for (const Family& family : families_of(position, choice)) {
      const auto found = families_.find(family);
      if (found == families_.end() || estimate <= 0) continue;
      const auto [wasted, finished] = found->second;
      share = std::max(share, wasted * estimate / (finished + estimate));
    }
    return estimate + share;
  }

 private:
  using Family = std::tuple<bool, int, int, int>;
  static constexpr int kAny = -1;
  struct Seconds {
    double wasted = 0;
    double finished = 0;
  };

  static std::array<Family, 2> families_of(const Monoid& position,
                                           const Portfolio::Choice& choice) {
    std::vector<int> least = position.generators();
    least.resize(2);
    const bool is_search = choice.table.empty();
    return {Family{is_search, position.gcd(), least[0], kAny},
            Family{is_search, position.gcd(), least[0], least[1]}};
  }

  std::map<Family, Seconds> families_;
};

}  // namespace sylver
