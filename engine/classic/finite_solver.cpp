#include "sylver/classic/finite_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sylver/games/classic_kunz.hpp"
#include "sylver/search/nim_worker.hpp"
#include "sylver/search/outcome_file.hpp"
#include "sylver/search/outcome_worker.hpp"

namespace sylver {

/// A table and its search workers, for one width of Kunz vector.
class KunzSearch {
 public:
  virtual ~KunzSearch() = default;
  /// A `move` other than 0 leads from `before` to `position`; see OutcomeWorker::Task.
  virtual Verdict::Value evaluate(const Monoid& position, int move, const Monoid& before) = 0;
  /// Returns null in a search for nim-values.
  virtual OutcomeTable* outcomes() = 0;
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;
  [[nodiscard]] virtual std::uint64_t expanded() const = 0;
};

namespace {

template <class K, template <class> class SearchWorker>
class KunzSearchOf final : public KunzSearch {
 public:
  KunzSearchOf(const ClassicKunz<K>& game, const Budget& budget, std::uint64_t bytes)
      : search_(game, game.start(), budget, bytes) {}

  Verdict::Value evaluate(const Monoid& position, int move, const Monoid& before) override {
    if constexpr (kOutcomes) {
      if (move != 0 && before.multiplicity() == position.multiplicity() && K::fits(before)) {
        return search_.evaluate({K::of(position), move, K::of(before)});
      }
    }
    return search_.evaluate({K::of(position)});
  }
  OutcomeTable* outcomes() override {
    if constexpr (kOutcomes) return &search_.table();
    return nullptr;
  }
  [[nodiscard]] std::uint64_t bytes() const override { return search_.table().bytes(); }
  [[nodiscard]] std::uint64_t expanded() const override { return search_.expanded(); }

 private:
  static constexpr bool kOutcomes =
      std::same_as<typename SearchWorker<ClassicKunz<K>>::Table, OutcomeTable>;
  AbdadaSearch<SearchWorker<ClassicKunz<K>>> search_;
};

struct KunzForm {
  std::string_view name;
  bool (*fits)(const Monoid&);
  std::unique_ptr<KunzSearch> (*make)(bool nim, bool portable, const Budget&, std::uint64_t bytes);
};

template <class K>
std::unique_ptr<KunzSearch> make_search(bool nim, bool portable, const Budget& budget,
                                        std::uint64_t bytes) {
  ClassicKunz<K> game;
  if constexpr (std::same_as<K, ShortKunz>) {
    if (!portable) game = ClassicKunz<K>(fastest_adjoin_each());
  } else if constexpr (std::same_as<K, WideKunz>) {
    if (!portable) game = ClassicKunz<K>(fastest_wide_adjoin_each());
  }
  if (nim) return std::make_unique<KunzSearchOf<K, NimWorker>>(game, budget, bytes);
  return std::make_unique<KunzSearchOf<K, OutcomeWorker>>(game, budget, bytes);
}

template <class K>
constexpr KunzForm form(std::string_view name) {
  return {name, K::fits, make_search<K>};
}

/// A name is lanes by bits, and is part of the name of a saved file.
constexpr std::array kKunzForms = {form<ShortKunz>("16x8"), form<WideKunz>("32x8"),
                                   form<Kunz<std::uint16_t, 16>>("16x16"),
                                   form<Kunz<std::uint16_t, FiniteSolver::kMostLanes>>("64x16")};

/// The narrowest form that holds the position, or nothing if its least member is too large.
std::optional<std::size_t> form_of(const Monoid& position) {
  FiniteSolver::require_searchable(position, false);
  for (std::size_t form = 0; form < kKunzForms.size(); ++form) {
    if (kKunzForms[form].fits(position)) return form;
  }
  return std::nullopt;
}

}  // namespace

struct FiniteSolver::Searches {
  static constexpr std::size_t kForms = kKunzForms.size();
  /// The search in use may take all the memory but one part in this many, which the others share.
  static constexpr std::uint64_t kParts = 8;
  /// A slice between checkpoints lasts at least this long, so that each makes some progress.
  static constexpr double kShortestSliceSeconds = 0.05;

  [[nodiscard]] std::filesystem::path saved_path(std::size_t form) const {
    return budget.scratch / fmt::format("classic-{}.positions", kKunzForms[form].name);
  }

  void save() {
    for (std::size_t form = 0; form < kForms && !budget.scratch.empty(); ++form) {
      if (all[form]) save_outcomes(saved_path(form), *all[form]->outcomes());
    }
    saved_at = Clock::now();
  }

  void drop(std::unique_ptr<KunzSearch>& search) {
    expanded_by_dropped += search->expanded();
    search.reset();
  }

  void drop_all() {
    for (std::unique_ptr<KunzSearch>& search : all) {
      if (search) drop(search);
    }
  }

  KunzSearch& search_for(std::size_t form, bool nim) {
    std::unique_ptr<KunzSearch>& wanted = all[form + (nim ? kForms : 0)];
    std::uint64_t spare = bytes / kParts;
    for (std::unique_ptr<KunzSearch>& other : all) {
      if (!other || &other == &wanted) continue;
      other->bytes() > spare ? drop(other) : void(spare -= other->bytes());
    }
    if (!wanted)
      wanted = kKunzForms[form].make(nim, portable, slice, bytes / kParts * (kParts - 1));
    if (!nim && !std::exchange(loaded[form], true) && !budget.scratch.empty()) {
      try {
        load_outcomes(saved_path(form), *wanted->outcomes(), budget);
      } catch (const DamagedFile& damage) {
        budget.note(fmt::format("{}; computing its positions again", damage.what()));
      }
    }
    return *wanted;
  }

  /// Runs KunzSearch::evaluate to the end, pausing it for checkpoints.
  Verdict::Value evaluate(std::size_t form, bool nim, const Monoid& position, int move,
                          const Monoid& before) {
    for (bool emptied = false;;) {
      budget.stop_if_spent();
      slice.deadline = budget.deadline;
      if (!nim && !budget.scratch.empty()) {
        const auto due =
            saved_at + to_duration(std::max(budget.checkpoint_seconds, kShortestSliceSeconds));
        if (Clock::now() >= due) {
          save();
          continue;
        }
        slice.deadline = std::min(due, budget.deadline.value_or(due));
      }
      KunzSearch& search = search_for(form, nim);
      emptied |= search.expanded() == 0 && budget.scratch.empty();
      try {
        return search.evaluate(position, move, before);
      } catch (const OutOfMemory&) {
        // Earlier roots may be what filled the table.
        drop(all[form + (nim ? kForms : 0)]);
        if (std::exchange(emptied, true)) throw;
      } catch (const Stopped&) {
        budget.stop_if_spent();
      }
    }
  }

  const Budget& budget;
  std::uint64_t bytes;
  bool portable;
  Budget slice = budget;  ///< A copy of the budget that ends at the next checkpoint.
  /// The searches for outcomes come first, and then those for nim-values.
  std::array<std::unique_ptr<KunzSearch>, 2 * kForms> all;
  std::array<bool, kForms> loaded{};
  bool has_shrunk = false;
  std::uint64_t expanded_by_dropped = 0;
  Clock::time_point saved_at = Clock::now();
};

FiniteSolver::FiniteSolver(const Budget& budget, std::uint64_t bytes, std::string_view kernel)
    : ClassicMethod(budget), searches_(new Searches{budget, bytes, kernel == "portable"}) {}

FiniteSolver::~FiniteSolver() = default;

void FiniteSolver::require_searchable(const Monoid& position, bool nim) {
  if (position.frobenius() / position.multiplicity() >= kMostRows) {
    throw TooLarge(
        fmt::format("the Frobenius number of {} is {}, past the limit of {} times the least member",
                    in_braces(position), position.frobenius(), kMostRows));
  }
  if (nim && position.multiplicity() > kMostLanes) {
    throw TooLarge(fmt::format("nim-values need a least member of at most {}", kMostLanes));
  }
}

bool FiniteSolver::run(const Task& task, std::span<Analysis> found) {
  const Monoid& position = task.position;
  Analysis& analysis = found[0];
  if (task.question.nim) {
    analysis.nim = nim(position);
    return true;
  }
  const auto is_costly_after = [&](int move) {
    do {
      if (++move > position.frobenius()) return false;
    } while (position.contains(move));
    return level_of(position.with(move)) > task.level;
  };
  analysis = {.evidence = Method::kSearch};
  bool going_on = true;
  decide_options(position, [&](int move, bool wins) {
    if (wins) analysis.winning.push_back(move);
    analysis.next = move + 1;
    going_on = (task.question.all_moves || !wins) && !(task.level && is_costly_after(move));
    return going_on;
  });
  if (going_on) analysis.next = kEndless;
  return going_on || (!task.question.all_moves && !analysis.winning.empty());
}

bool FiniteSolver::is_p(const Monoid& position) { return is_p_after(position, 0); }

bool FiniteSolver::is_p_after(const Monoid& before, int move) {
  const std::optional<Monoid> after = move == 0 ? std::nullopt : std::optional(before.with(move));
  const Monoid& position = after ? *after : before;
  if (const std::optional<std::size_t> form = form_of(position)) {
    return searches_->evaluate(*form, false, position, move, before) == Verdict::kP;
  }
  // The position is too wide for a table and too large to search whole, but a small move may win.
  bool won = false;
  decide_options(position, [&](int /*move*/, bool wins) { return !(won = wins); });
  return !won;
}

void FiniteSolver::decide_options(const Monoid& position,
                                  const std::function<bool(int, bool)>& decided) {
  std::vector<Monoid> won;
  for (int move = 2; move <= position.frobenius(); ++move) {
    if (position.contains(move)) continue;
    // If a winning move makes this one a sum, it also answers it.
    const bool wins =
        std::ranges::none_of(won, [&](const Monoid& p) { return p.contains(move); }) &&
        is_p_after(position, move);
    if (wins) won.push_back(position.with(move));
    if (!decided(move, wins)) return;
  }
}

int FiniteSolver::nim(const Monoid& position) {
  require_searchable(position, true);
  return static_cast<int>(searches_->evaluate(*form_of(position), true, position, 0, position) -
                          Verdict::kP);
}

void FiniteSolver::save() { searches_->save(); }

void FiniteSolver::remove_saved() const {
  if (searches_->budget.scratch.empty()) return;
  for (std::size_t form = 0; form < Searches::kForms; ++form)
    remove_outcomes(searches_->saved_path(form));
}

void FiniteSolver::shrink(std::uint64_t most_bytes) {
  if (bytes() <= most_bytes) return;
  save();
  searches_->loaded = {};
  searches_->has_shrunk = true;
  searches_->drop_all();
}

void FiniteSolver::forget(std::uint64_t most_bytes) {
  if (!std::exchange(searches_->has_shrunk, false) && bytes() <= most_bytes) return;
  searches_->drop_all();
  remove_saved();
}

std::uint64_t FiniteSolver::bytes() const {
  std::uint64_t sum = 0;
  for (const auto& search : searches_->all) sum += search ? search->bytes() : 0;
  return sum;
}

std::uint64_t FiniteSolver::expanded() const {
  std::uint64_t sum = searches_->expanded_by_dropped;
  for (const auto& search : searches_->all) sum += search ? search->expanded() : 0;
  return sum;
}

}  // namespace sylver
