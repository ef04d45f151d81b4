#include "sylver/solve/classic/turns.hpp"

#include "sylver/solve/classic/book_keeper.hpp"
#include "sylver/solve/classic/kunz_rows.hpp"
#include "sylver/solve/classic/worker_pool.hpp"

namespace sylver {
namespace {

/// Most rows of a list are answered in their first turn, which lasts this many seconds. Each round
/// is so much longer than the last that the turns which were cut short waste little.
constexpr double kFirstSlice = 0.25;
constexpr double kSliceGrowth = 3;
constexpr double kUnlimited = std::numeric_limits<double>::max();
/// Moves are borrowed only from positions that are cheap to build, and in lists that are cheap to
/// pair off.
constexpr int kLargestLender = 1000;
constexpr std::size_t kMostPairs = 10'000'000;

/// Lists the P-positions that the settled rows name, each with its row.
std::vector<std::pair<Monoid, const Record*>> p_positions_in(const std::vector<Record>& rows) {
  std::vector<std::pair<Monoid, const Record*>> found;
  for (const Record& row : rows) {
    const std::vector<int> numbers = generators_of(row);
    if (!row.settled || row.refused || numbers.empty() || numbers[0] > kLargestLender) continue;
    if (row.answer.outcome == Outcome::kP) found.emplace_back(Monoid(numbers), &row);
    for (const int move : narrowed(row.answer.winning_moves)) {
      found.emplace_back(Monoid(numbers).with(move), &row);
    }
  }
  return found;
}

/// A row that has run out of time may be one move from a P-position that another row has found. It
/// stays unsettled, since with more time it might name another move.
void borrow_winning_moves(std::vector<Record>& rows) {
  const auto is_open = [](const Record& row) { return !row.settled && !row.answer.known(); };
  const auto found = p_positions_in(rows);
  if (std::ranges::count_if(rows, is_open) * found.size() > kMostPairs) return;
  for (Record& row : rows) {
    const std::vector<Number>& numbers = row.position.numbers;
    for (auto lender = found.begin(); lender != found.end() && is_open(row); ++lender) {
      const Monoid& p = lender->first;
      std::vector<Number> extra;
      std::set_difference(p.generators().begin(), p.generators().end(), numbers.begin(),
                          numbers.end(), std::back_inserter(extra));
      const auto is_member = [&p](Number x) { return p.contains(x); };
      if (extra.size() != 1 || !std::ranges::all_of(numbers, is_member)) continue;
      Answer won{.outcome = Outcome::kN,
                 .winning_moves = extra,
                 .evidence = lender->second->answer.evidence,
                 .argument = fmt::format("{} leaves {}, which is P as the row {} shows", extra[0],
                                         in_braces(p), in_braces(generators_of(*lender->second)))};
      won.evidence.trust = std::min(won.evidence.trust, Trust::kOnce);
      merge(row.answer, won, in_braces(generators_of(row)));
    }
  }
}

/// No row may call a move open that another row refutes.
void strike_moves_refuted_by_rows(std::vector<Record>& rows) {
  const auto has_open_moves = [](const Record& row) { return !row.answer.left.open.empty(); };
  if (std::ranges::none_of(rows, has_open_moves)) return;
  std::vector<Fact> facts;
  for (const Record& row : rows) {
    // What is assumed came from the user's book, which has had its say and can name the premises.
    if (!row.answer.known() || row.answer.assumed() || row.position.numbers.empty()) continue;
    facts.push_back({generators_of(row), row.answer});
    facts.back().answer.cut_to({false, false});
  }
  Book book("");
  book.add(facts);
  for (Record& row : rows) {
    if (has_open_moves(row)) strike_refuted(book, Monoid(generators_of(row)), row.answer);
  }
}

class ClassicTurns {
 public:
  ClassicTurns(const ClassicSpec& spec, const Budget& budget, const JobObserver& observer,
               BookKeeper& keeper, WorkerPool& pool)
      : spec_(spec),
        budget_(budget),
        observer_(observer),
        keeper_(keeper),
        pool_(pool),
        queues_(budget.ranks()) {}

  /// A row stays with one rank, whose table holds the work of its earlier turns.
  void add(std::vector<Record*> rows) {
    std::erase_if(rows, [this](Record* row) { return is_in_book(*row); });
    auto since = Clock::now();
    solve_in_groups(rows, spec_, budget_, pool_.own(), [&](Record& row, const Answer& found) {
      record(row, found, seconds_since(since));
      keeper_.keep(Monoid(generators_of(row)), found);
      since = Clock::now();
    });
    for (std::size_t added = 0; Record * row : rows) {
      if (!row->settled) queues_[added++ % queues_.size()].push_back(row);
    }
  }

  void take_rounds() {
    // With a limit for each row and none for all, no row can starve another; but ranks would wait.
    double slice =
        spec_.seconds_each && !budget_.deadline && budget_.ranks() == 1 ? kUnlimited : kFirstSlice;
    for (; longest_queue() > 0 && !stopped(); slice *= kSliceGrowth) {
      if (longest_queue() == 1 && budget_.ranks() == 1) slice = kUnlimited;
      // The last round shares what time is left.
      if (budget_.deadline) {
        const double share = *budget_.seconds_left() / static_cast<double>(longest_queue());
        slice = share < 2 * slice ? std::max(share, kFirstSlice) : slice;
      }
      take_round(std::min(slice, kUnlimited));
    }
  }

  /// Gives the most rows that any rank has left.
  [[nodiscard]] std::size_t longest_queue() const {
    return std::max_element(queues_.begin(), queues_.end(), is_shorter)->size();
  }

  /// Gives each row that is left a turn.
  void take_round(double slice) {
    std::vector<Queue> waiting = std::exchange(queues_, std::vector<Queue>(queues_.size()));
    while (!stopped() && !std::max_element(waiting.begin(), waiting.end(), is_shorter)->empty()) {
      take_turns(waiting, slice);
    }
    keeper_.flush();
    for (Queue& queue : queues_)
      std::erase_if(queue, [this](Record* row) { return is_in_book(*row); });
    // A rank that has finished takes over from the busiest.
    for (Queue& idle : queues_) {
      Queue& busiest = *std::max_element(queues_.begin(), queues_.end(), is_shorter);
      while (idle.size() + 2 <= busiest.size()) {
        idle.push_back(busiest.back());
        busiest.pop_back();
      }
    }
  }

  /// A signal may reach any one rank.
  [[nodiscard]] bool stopped() const { return interrupted_ || budget_.spent(); }

 private:
  using Queue = std::deque<Record*>;
  static bool is_shorter(const Queue& a, const Queue& b) { return a.size() < b.size(); }

  bool is_in_book(Record& row) {
    std::optional<Answer> known = keeper_.recall(Monoid(generators_of(row)), spec_.question);
    if (known) record(row, std::move(*known), 0);
    return known.has_value();
  }

  /// Gives a turn to the first row that each rank has waiting.
  void take_turns(std::vector<Queue>& waiting, double slice) {
    std::vector<std::optional<WorkerPool::Turn>> turns(waiting.size());
    for (std::size_t rank = waiting.size(); rank-- > 0;) {
      if (waiting[rank].empty()) continue;
      const Record& row = *waiting[rank].front();
      const double seconds = std::min(slice, seconds_left(row));
      turns[rank] = {generators_of(row),
                     seconds == kUnlimited ? std::nullopt : std::optional(seconds),
                     keeper_.refutations(Monoid(generators_of(row)))};
      observer_.on_turn_start(row);
    }
    auto results = pool_.solve(turns);
    for (std::size_t rank = 0; rank < waiting.size(); ++rank) {
      if (!results[rank]) continue;
      Record& row = *waiting[rank].front();
      waiting[rank].pop_front();
      const StopReason stop = results[rank]->answer.stop_reason;
      if (stop != StopReason::kNone && !is_final(stop) && slice < seconds_left(row)) {
        queues_[rank].push_back(&row);
      }
      interrupted_ |= stop == StopReason::kInterrupt;
      record(row, results[rank]->answer, results[rank]->seconds);
      keeper_.keep(Monoid(generators_of(row)), results[rank]->answer,
                   std::move(results[rank]->block_facts));
    }
  }

  void record(Record& row, Answer found, double seconds) const {
    // If the two disagree, the row is left unknown.
    const Answer before = std::exchange(row.answer, {});
    const std::string position = in_braces(generators_of(row));
    require_agreement(before, found, position);
    row.settled = !found.stopped();
    // A turn that was cut short, or had another book, may know less than an earlier one did.
    if (!row.settled && (!found.known() || adds_to(found, before, spec_.question))) {
      merge(found, before, position);
      found.cut_to(spec_.question);
    }
    row.answer = std::move(found);
    row.seconds += seconds;
    observer_.on_turn(row);
  }

  [[nodiscard]] double seconds_left(const Record& row) const {
    if (spec_.seconds_each) return *spec_.seconds_each - row.seconds;
    const Monoid position(generators_of(row));
    const bool bounded =
        budget_.deadline || !pool_.own().methods().needs_time_limit(position, spec_.question);
    return bounded ? kUnlimited : ClassicSpec::kOpenEndedSeconds - row.seconds;
  }

  const ClassicSpec& spec_;
  const Budget& budget_;
  const JobObserver& observer_;
  BookKeeper& keeper_;
  WorkerPool& pool_;
  std::vector<Queue> queues_;  ///< Each rank has one.
  bool interrupted_ = false;
};

}  // namespace

Record classic_record_of(const std::vector<int>& numbers, Question question, Method method) {
  std::vector<int> generators = numbers;
  try {
    const Monoid position(numbers);
    generators = position.generators();
    Portfolio::check(position, question, method);
  } catch (const TooLarge& limit) {
    return refused_record(limit, generators);
  }
  return {{{}, widened(generators)}, question};
}

Record refused_record(const TooLarge& limit, const std::vector<int>& numbers) {
  Record record{.position = {{}, widened(numbers)}, .settled = true, .refused = true};
  record.answer.stop(Stopped(limit.what(), StopReason::kLimit));
  record.answer.argument = limit.what();
  return record;
}

bool run_classic_sweep(std::vector<Record>& rows, const ClassicSpec& spec, const Budget& budget,
                       const JobObserver& observer) {
  const auto start = Clock::now();
  // Rows with one position share their turns.
  std::map<std::vector<Number>, std::vector<Record*>> alike;
  std::vector<Record*> waiting;
  // Finished rows are listed too, so that a run that goes on chooses the tables that were saved.
  std::vector<std::vector<int>> listed;
  for (Record& row : rows) {
    if (!row.refused) listed.push_back(generators_of(row));
    if (row.settled) continue;
    if (spec.options.is_searched_enough(Monoid(generators_of(row)), row.answer)) {
      row.answer.stop(reached_bound(*spec.options.search_to));
      continue;
    }
    std::vector<Record*>& same = alike[row.position.numbers];
    if (same.empty()) waiting.push_back(&row);
    same.push_back(&row);
  }
  JobObserver sharing = observer;
  sharing.on_turn = [&](const Record& row) {
    for (Record* same : std::span(alike[row.position.numbers]).subspan(1)) {
      std::tie(same->answer, same->settled, same->seconds) =
          std::tie(row.answer, row.settled, row.seconds);
    }
    observer.on_turn(row);
  };
  BookKeeper keeper(spec.book, budget, spec.options);
  WorkerPool pool(budget, keeper.solver_options(), spec.question, std::move(listed));
  ClassicTurns turns(spec, budget, sharing, keeper, pool);
  turns.add(std::move(waiting));
  turns.take_rounds();

  keeper.flush();
  borrow_winning_moves(rows);
  for (Record& row : rows) {
    if (!row.settled) keeper.complete(Monoid(generators_of(row)), spec.question, row.answer);
  }
  strike_moves_refuted_by_rows(rows);
  const bool finished = std::ranges::all_of(rows, [](const Record& row) { return row.settled; });
  using enum WorkerPool::Ending;
  const bool worth_saving = turns.stopped() && budget.is_worth_saving(seconds_since(start));
  pool.end(finished ? kRemoveSaved : (worth_saving ? kSave : kLeave));
  return finished;
}

}  // namespace sylver
