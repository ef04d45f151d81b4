// What a campaign has learnt from the turns that ran out of time.
//
// Search has only a rough estimate, and errs alike for positions that share their two least
// generators and their gcd, such as {20, 27, x} for every odd x. Without this record, each of
// dozens of them would overrun in turn.
#pragma once

#include <map>
#include <tuple>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

class Overruns {
 public:
  void add_overrun(const Monoid& position, double seconds) {
    families_[family_of(position)].wasted += seconds;
  }
  /// Notes a turn that came to its end, and was expected to take `estimate` seconds.
  void add_finished(const Monoid& position, double estimate) {
    families_[family_of(position)].finished += estimate;
  }

  /// Adds to an estimate its share of the time that the position's family has wasted. The other
  /// shares go to the questions of that family that were finished.
  [[nodiscard]] double corrected(const Monoid& position, double estimate) const {
    const auto found = families_.find(family_of(position));
    if (found == families_.end() || estimate <= 0) return estimate;
    return estimate + (found->second.wasted * estimate / (found->second.finished + estimate));
  }

 private:
  using Family = std::tuple<int, int, int>;
  struct Seconds {
    double wasted = 0;
    double finished = 0;
  };

  static Family family_of(const Monoid& position) {
    const std::vector<int>& generators = position.generators();
    return {position.multiplicity(), generators.size() > 1 ? generators[1] : 0, position.gcd()};
  }

  std::map<Family, Seconds> families_;
};

}  // namespace sylver
