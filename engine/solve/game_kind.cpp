#include "sylver/solve/game_kind.hpp"

#include <fmt/format.h>

#include "sylver/semigroup/sums.hpp"
#include "sylver/solve/bounded/bounded_game.hpp"
#include "sylver/solve/classic/classic_game.hpp"
#include "sylver/solve/euclid/euclid_game.hpp"
#include "sylver/solve/subgame.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver {

int JobSpec::one_n() const {
  if (!n) throw BadInput("n is not set; give `n` 12, say");
  if (n->first != n->last) throw BadInput("`n`: give one n, and not a range");
  return n->first;
}

std::vector<int> numbers_of(const JobSpec& spec) {
  if (!spec.numbers && spec.gaps) throw BadInput("`gaps`: name the gaps, such as 1 2 4", "gaps");
  const std::vector<int> numbers = narrowed(spec.numbers.value_or(std::vector<Number>()));
  return spec.gaps ? generators_from_gaps(numbers) : numbers;
}

Range GameKind::n_range() const { return {0, Monoid::kLargestGenerator}; }

std::string_view GameKind::kernel(std::string_view wanted) const {
  return kernel_named(wanted).name;
}

void GameKind::read_words(std::string_view text, JobSpec& spec) const {
  prefixing("the position: ", [&] { read_position(text, spec); });
}

Subgame GameKind::subgame(const JobSpec& /*spec*/) const {
  throw BadInput(fmt::format(
      "the positions of {} are not semigroups, and only the number of moves left decides them; "
      "use moves or tree",
      name));
}

std::span<const GameKind* const> all_kinds() {
  static const std::vector<const GameKind*> kinds = [] {
    std::vector<const GameKind*> all = bounded_kinds();
    all.insert(all.end(), {&classic_kind(), &euclid_kind()});
    return all;
  }();
  return kinds;
}

std::vector<std::string_view> game_names() {
  std::vector<std::string_view> names;
  for (const GameKind* kind : all_kinds()) names.push_back(kind->name);
  return names;
}

const GameKind& kind_named(std::string_view name) {
  return *all_kinds()[parse_choice(name, "game", game_names())];
}

}  // namespace sylver
