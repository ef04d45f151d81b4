#include "sylver/classic/finite_solver.hpp"

#include <fmt/format.h>

#include "sylver/games/classic_kunz.hpp"
#include "sylver/search/nim_worker.hpp"
#include "sylver/search/outcome_file.hpp"
#include "sylver/search/outcome_worker.hpp"

namespace sylver {

/// This is a table with its search workers, for one width of Kunz vector.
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
  if constexpr (std::same_as<K, ShortKunz> || std::same_as<K, WideKunz>) {
    if (!portable) game = ClassicKunz<K>(fastest_adjoin_each<K>());
  }
  if (nim) return std::make_unique<KunzSearchOf<K, NimWorker>>(game, budget, bytes);
  return std::make_unique<KunzSearchOf<K, OutcomeWorker>>(game, budget, bytes);
}

/// A name is lanes by bits, and is part of the name of a saved file.
constexpr std::array<KunzForm, FiniteSolver::kForms> kKunzForms = {
    {{"16x8", ShortKunz::fits, make_search<ShortKunz>},
     {"32x8", WideKunz::fits, make_search<WideKunz>},
     {"16x16", Kunz<std::uint16_t, 16>::fits, make_search<Kunz<std::uint16_t, 16>>},
     {"64x16", Kunz<std::uint16_t, 64>::fits, make_search<Kunz<std::uint16_t, 64>>}}};

/// Gives the narrowest form that holds the position, or nothing if its least member is too large.
std::optional<std::size_t> form_of(const Monoid& position) {
  FiniteSolver::require_searchable(position, false);
  for (std::size_t form = 0; form < kKunzForms.size(); ++form) {
    if (kKunzForms[form].fits(position)) return form;
  }
  return std::nullopt;
}

std::filesystem::path saved_path(const Budget& budget, std::size_t form) {
  return budget.scratch / fmt::format("classic-{}.positions", kKunzForms[form].name);
}

/// The search in use may take all the memory but one part in this many, which the others share.
constexpr std::uint64_t kParts = 8;
constexpr std::uint64_t share_of_others(std::uint64_t bytes) { return bytes / kParts; }
/// A slice between checkpoints lasts at least this long, so that each makes some progress.
constexpr double kShortestSliceSeconds = 0.05;

}  // namespace

FiniteSolver::FiniteSolver(const Budget& budget, std::uint64_t bytes, std::string_view kernel)
    : ClassicMethod(budget), bytes_(bytes), portable_(kernel == "portable") {}

FiniteSolver::~FiniteSolver() = default;

void FiniteSolver::drop(std::unique_ptr<KunzSearch>& search) {
  if (search) expanded_by_dropped_ += search->expanded();
  search.reset();
}

KunzSearch& FiniteSolver::search_for(std::size_t form, bool nim) {
  std::unique_ptr<KunzSearch>& wanted = all_[form + (nim ? kForms : 0)];
  std::uint64_t spare = share_of_others(bytes_);
  for (std::unique_ptr<KunzSearch>& other : all_) {
    if (!other || &other == &wanted) continue;
    other->bytes() > spare ? drop(other) : void(spare -= other->bytes());
  }
  if (!wanted)
    wanted = kKunzForms[form].make(nim, portable_, slice_, share_of_others(bytes_) * (kParts - 1));
  if (!nim && !std::exchange(loaded_[form], true) && !budget_.scratch.empty()) {
    try {
      load_outcomes(saved_path(budget_, form), *wanted->outcomes(), budget_);
    } catch (const DamagedFile& damage) {
      budget_.note(fmt::format("{}; computing its positions again", damage.what()));
    }
  }
  return *wanted;
}

int FiniteSolver::evaluate(std::size_t form, bool nim, const Monoid& position, int move,
                           const Monoid& before) {
  for (bool emptied = false;;) {
    budget_.stop_if_spent();
    slice_.deadline = budget_.deadline;
    if (!nim && !budget_.scratch.empty()) {
      const auto due =
          saved_at_ + to_duration(std::max(budget_.checkpoint_seconds, kShortestSliceSeconds));
      if (Clock::now() >= due) {
        save();
        continue;
      }
      slice_.deadline = std::min(due, budget_.deadline.value_or(due));
    }
    KunzSearch& search = search_for(form, nim);
    emptied |= search.expanded() == 0 && budget_.scratch.empty();
    try {
      return static_cast<int>(search.evaluate(position, move, before) - Verdict::kP);
    } catch (const OutOfMemory&) {
      // Earlier roots may be what filled the table.
      drop(all_[form + (nim ? kForms : 0)]);
      if (std::exchange(emptied, true)) throw;
    } catch (const Stopped&) {
      budget_.stop_if_spent();
    }
  }
}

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

// A small move leads to a narrower form, whose search would displace the large table of the parent.
std::size_t FiniteSolver::form_in_use(std::size_t narrowest, const Monoid& position,
                                      const Monoid& before) const {
  for (std::size_t form = narrowest; form < kForms; ++form) {
    if (!kKunzForms[form].fits(before)) continue;
    const bool is_large = all_[form] && all_[form]->bytes() > share_of_others(bytes_);
    return is_large && kKunzForms[form].fits(position) ? form : narrowest;
  }
  return narrowest;
}

bool FiniteSolver::is_p_after(const Monoid& before, int move) {
  const std::optional<Monoid> after = move == 0 ? std::nullopt : std::optional(before.with(move));
  const Monoid& position = after ? *after : before;
  if (const std::optional<std::size_t> form = form_of(position)) {
    return evaluate(form_in_use(*form, position, before), false, position, move, before) == 0;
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
  return evaluate(*form_of(position), true, position, 0, position);
}

void FiniteSolver::save() {
  for (std::size_t form = 0; form < kForms && !budget_.scratch.empty(); ++form) {
    if (all_[form]) save_outcomes(saved_path(budget_, form), *all_[form]->outcomes(), budget_);
  }
  saved_at_ = Clock::now();
}

void FiniteSolver::remove_saved() const {
  for (std::size_t form = 0; form < kForms && !budget_.scratch.empty(); ++form)
    remove_outcomes(saved_path(budget_, form));
}

void FiniteSolver::shrink(std::uint64_t most_bytes) {
  if (bytes() <= most_bytes) return;
  if (is_disowned_) return forget();
  save();
  loaded_ = {};
  has_shrunk_ = true;
  for (auto& search : all_) drop(search);
}

void FiniteSolver::disown(std::uint64_t most_bytes) {
  if (has_shrunk_) forget();
  is_disowned_ = bytes() > most_bytes;
}

void FiniteSolver::forget() {
  has_shrunk_ = is_disowned_ = false;
  for (auto& search : all_) drop(search);
  remove_saved();
}

std::uint64_t FiniteSolver::bytes() const {
  std::uint64_t sum = 0;
  for (const auto& search : all_) sum += search ? search->bytes() : 0;
  return sum;
}

std::uint64_t FiniteSolver::expanded() const {
  std::uint64_t sum = expanded_by_dropped_;
  for (const auto& search : all_) sum += search ? search->expanded() : 0;
  return sum;
}

}  // namespace sylver
