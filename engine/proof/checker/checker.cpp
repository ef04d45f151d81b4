// Every move from an entry must have a reply that leads to an entry. Play always ends, so whoever
// moves to an entry can go on doing so and has the last move: every entry is P.
#include "sylver/proof/checker/checker.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "sylver/proof/checker/board.hpp"
#include "sylver/proof/checker/text.hpp"

namespace sylver::checker {
namespace {

bool is_prime(int p) {
  for (int d = 2; d * d <= p; ++d) {
    if (p % d == 0) return false;
  }
  return p > 1;
}

template <std::size_t Width>
class Checker {
 public:
  Checker(Proved header, const Options& options)
      : proved_(std::move(header)),
        options_(options),
        board_{proved_.bound, proved_.game == "classic", proved_.game == "knockout", proved_.misere,
               proved_.allowed ? Set() : ~Set()} {
    for (const int x : proved_.allowed.value_or(std::vector<int>())) board_.allowed.set(x);
    for (const int x : proved_.forbidden) board_.forbidden.set(x);
    if (proved_.game.starts_with("knockout")) board_.forbidden.set(proved_.bound);
  }

  Proved run(const Line& start, Reader& reader) {
    if (start.words != "position") reject(start.number, "expected 'position'");
    proved_.position = start.numbers;
    const Set root = position_of(start, 0);
    std::vector<Line> claims;
    for (Line line = reader.next(); !line.words.empty(); line = reader.next()) {
      line.words.starts_with("claim ") ? claims.push_back(line) : read(line);
    }
    if (claims.empty()) reject(start.number, "nothing is claimed");

    for (const Step& step : steps_) check_step(step);
    for (const Line& claim : claims) check_claim(claim, root);
    if (const Entry* entry = find(root, 0)) proved_.root_line = entry->line;
    check_entries();
    proved_.entries = entries_.size() - hypotheses_.size();
    for (const Step& step : steps_) proved_.entries += step.repeating.size();
    if (used_ender_) proved_.theorems.insert("ender");
    return proved_;
  }

 private:
  using Set = typename Board<Width>::Set;

  static constexpr std::size_t kBytesPerEntry = 72;

  struct Entry {
    int value;
    std::size_t line;
  };
  using Entries = std::unordered_map<Set, Entry>;

  /// A theorem that leaves finitely many moves of an infinite position to check.
  struct Step {
    std::string theorem;
    std::size_t line;
    Set position;
    int start = 0;  ///< These three are for periodicity.
    int period = 0;
    Entries repeating;
  };

  /// Plays the line's numbers from the `first` on. Each must be an option in its turn.
  [[nodiscard]] Set position_of(const Line& line, std::size_t first) const {
    if (line.numbers.size() < first) reject(line.number, "a number is missing");
    Set position = 1;
    for (std::size_t i = first; i < line.numbers.size(); ++i) {
      const std::optional<Set> next = board_.after(position, line.numbers[i]);
      if (!next) reject(line.number, std::to_string(line.numbers[i]) + " cannot be named");
      position = *next;
    }
    return position;
  }

  void add_entry(const Set& position, Entry entry) {
    if (entries_.emplace(position, entry).first->second.value != entry.value)
      reject(entry.line, "the position has another value already");
  }

  /// A hypothesis is an entry of value 0 that is named in place of being checked.
  void add_hypothesis(const Line& line) {
    if (proved_.version < 3) reject(line.number, "a hypothesis needs version 3");
    const Set position = position_of(line, 0);
    if (board_.shape_of(position).gcd < 2) reject(line.number, "a hypothesis needs a gcd above 1");
    add_entry(position, {0, line.number});
    hypotheses_.insert(position);
    proved_.hypotheses.insert(board_.generators_of(position));
    bytes_ += sizeof(Set) + (2 * (kBytesPerEntry + (line.numbers.size() * sizeof(int))));
  }

  void read(const Line& line) {
    const std::string& kind = line.words;
    if ((bytes_ += sizeof(Set) + kBytesPerEntry) > options_.most_bytes)
      throw Unreadable("it needs more memory");
    if (line.number % 65536 == 0) options_.on_progress(0);
    if (kind == "P" || kind == "value") {
      const Set position = position_of(line, kind == "P" ? 0 : 1);
      add_entry(position, {kind == "P" ? 0 : line.numbers[0], line.number});
    } else if (board_.classic && kind == "hypothesis") {
      add_hypothesis(line);
    } else if (board_.classic &&
               (kind == "hutchings" || kind == "pairing" || kind == "quiet-end")) {
      steps_.push_back({kind, line.number, position_of(line, 0)});
    } else if (board_.classic && kind == "periodicity") {
      steps_.push_back({kind, line.number, position_of(line, 2), line.numbers[0], line.numbers[1]});
    } else if (kind == "repeating" && !steps_.empty() && steps_.back().theorem == "periodicity") {
      steps_.back().repeating.emplace(position_of(line, 0), Entry{0, line.number});
    } else {
      reject(line.number, "no such kind of line can stand here");
    }
  }

  /// The entry that gives the position this value, if any. Under a periodicity step, a position
  /// whose odd members begin at the start or later is first shifted into the step's one period.
  [[nodiscard]] const Entry* find(Set position, int value, const Step* periodic = nullptr) const {
    const Entries* entries = &entries_;
    if (periodic != nullptr) {
      if (const int past = board_.least_odd(position) - periodic->start; past >= 0) {
        position = board_.shifted(position, (past % periodic->period) - past);
        entries = &periodic->repeating;
      }
    }
    const auto found = entries->find(position);
    return found != entries->end() && found->second.value == value ? &found->second : nullptr;
  }

  /// A move from the position to an entry of this value, if any. `guess` is tried first.
  [[nodiscard]] std::optional<Answer> reply_in(const Set& position, int value, int guess = 0,
                                               const Step* periodic = nullptr) const {
    for (int i = 1; i <= board_.bound; ++i) {
      const int reply = i == 1 ? guess : i;
      const std::optional<Set> next = board_.after(position, reply);
      if (const Entry* entry = next ? find(*next, value, periodic) : nullptr) {
        return Answer{0, 0, reply, entry->line};
      }
    }
    if (value == 0 && board_.wins_without_move(position)) return Answer{};
    return std::nullopt;
  }

  void tell(Answer answer, std::size_t line, int move) const {
    answer.line = line;
    answer.move = move;
    if (options_.on_answer) options_.on_answer(answer);
  }

  /// Checks that the entry's value is the least that none of the position's options has.
  void check_finite(const Set& position, Entry entry, std::vector<int>& guesses,
                    const Step* periodic = nullptr, const std::set<int>& winning = {}) const {
    if (entry.value == 0 && board_.wins_without_move(position))
      reject(entry.line, "the player who has no move wins");
    for (int lower = 0; lower < entry.value; ++lower) {
      if (!reply_in(position, lower))
        reject(entry.line, "no option has the value " + std::to_string(lower));
    }
    for (int move = 2; move <= board_.bound; ++move) {
      const std::optional<Set> next = board_.after(position, move);
      if (!next || winning.contains(move)) continue;
      if (entry.value > 0) {
        const auto listed = entries_.find(*next);
        if (listed != entries_.end() && listed->second.value < entry.value) continue;
      }
      const std::optional<Answer> answer = reply_in(*next, entry.value, guesses[move], periodic);
      if (!answer) reject(entry.line, "the move " + std::to_string(move) + " has no answer");
      guesses[move] = answer->reply;
      if (entry.value == 0) tell(*answer, entry.line, move);
    }
  }

  /// Returns the bound below which odd moves and shifts are checked. They stand for all later ones.
  [[nodiscard]] int horizon_of(const Step& step) const {
    return step.start + (2 * (board_.shape_of(step.position).last_gap + 2)) + (2 * step.period);
  }

  void check_infinite(const Step& step, std::size_t line, const std::set<int>& winning) const {
    if (step.theorem == "hutchings" || step.theorem == "pairing") return;
    const auto shape = board_.shape_of(step.position);
    const bool periodic = step.theorem == "periodicity";
    const int horizon = periodic ? horizon_of(step) : 0;
    for (int move = 2; move <= board_.bound; ++move) {
      const std::optional<Set> next = board_.after(step.position, move);
      const bool coprime = move % shape.gcd != 0;
      const int scaled = move * shape.gcd;
      const bool ruled_out =
          periodic ? move >= horizon : scaled > shape.last_gap || step.position[scaled];
      const bool repeats = periodic && coprime && move >= step.start;
      if (!next || (coprime && ruled_out) || (winning.contains(move) && !repeats)) continue;
      std::optional<Answer> answer = reply_in(*next, 0, 0, repeats ? &step : nullptr);
      if (!answer && !repeats && board_.is_ender(*next)) {
        used_ender_ = true;
        answer = Answer{};
      }
      if (!answer) reject(line, "the move " + std::to_string(move) + " has no answer");
      tell(*answer, line, move);
    }
  }

  [[nodiscard]] bool is_paired(const Set& position) const {
    const Set start = board_.add(board_.add(1, 8), 12);
    for (int x = 10; x + 4 <= board_.bound; x += 8) {
      if (position == board_.add(board_.add(start, x), x + 4)) return true;
    }
    return board_.bound >= 12 && position == start;
  }

  void check_step(const Step& step) {
    const auto [gcd, least, last_gap, gaps, known] = board_.shape_of(step.position);
    bool holds = false;
    if (step.theorem == "hutchings") holds = gcd > 3 && is_prime(gcd) && least == gcd;
    if (step.theorem == "pairing") holds = is_paired(step.position);
    if (step.theorem == "quiet-end")
      holds = known && is_prime(gcd) && 2 * gaps == (last_gap / gcd) + 1;
    if (step.theorem == "periodicity") {
      holds = known && gcd == 2 && step.start % 2 == 1 && step.period % 2 == 0 && step.period > 0 &&
              2 * std::min(step.start, board_.bound) > last_gap &&
              std::max(step.start, step.period) <= board_.bound &&
              horizon_of(step) + last_gap + 2 + least <= board_.bound;
    }
    if (!holds) reject(step.line, "the hypothesis of " + step.theorem + " does not hold");
    proved_.theorems.insert(step.theorem);

    std::vector<int> guesses(board_.bound + 1);
    for (const auto& [position, entry] : step.repeating) {
      options_.on_progress(0);
      const int odd = board_.least_odd(position);
      if ((step.position & ~position).any() || odd < step.start ||
          odd >= step.start + step.period) {
        reject(entry.line, "it is not in the period of its step");
      }
      for (int rise = 0; odd + rise < horizon_of(step); rise += step.period) {
        check_finite(board_.shifted(position, rise), entry, guesses, &step);
      }
    }
  }

  /// Checks that the position has the entry's value once the `winning` moves are left out.
  void check_position(const Set& position, Entry entry, std::vector<int>& guesses,
                      const std::set<int>& winning = {}) const {
    if (board_.classic) {
      const auto shape = board_.shape_of(position);
      if (shape.gcd != 1) {
        const auto step = std::find_if(steps_.begin(), steps_.end(),
                                       [&](const Step& one) { return one.position == position; });
        if (step == steps_.end() || entry.value != 0)
          reject(entry.line, "no theorem covers this infinite position");
        return check_infinite(*step, entry.line, winning);
      }
      if (!shape.known) reject(entry.line, "the bound is too small to show all its gaps");
    }
    check_finite(position, entry, guesses, nullptr, winning);
  }

  void check_claim(const Line& claim, const Set& root) {
    const std::string& kind = claim.words;
    const std::vector<int>& numbers = claim.numbers;
    bool holds = false;
    if (kind == "claim outcome P" && numbers.empty()) {
      holds = proved_.is_p = proved_.moves_complete = find(root, 0) != nullptr;
    } else if (kind == "claim outcome N" && numbers.empty()) {
      const std::optional<Answer> opening = reply_in(root, 0);
      if (opening) tell(*opening, 0, 0);
      holds = opening || (used_ender_ = board_.is_ender(root));
    } else if (kind == "claim nim" && numbers.size() == 1) {
      holds = find(root, numbers[0]) != nullptr;
      proved_.nim = numbers[0];
      proved_.is_p = numbers[0] == 0;
    } else if (kind == "claim exactly" || (kind == "claim winning" && !numbers.empty())) {
      holds = std::all_of(numbers.begin(), numbers.end(), [&](int move) {
        const std::optional<Set> next = board_.after(root, move);
        return next && find(*next, 0) != nullptr;
      });
      proved_.winning_moves.insert(numbers.begin(), numbers.end());
      proved_.is_p = numbers.empty();
      if (holds && kind == "claim exactly") {
        std::vector<int> guesses(board_.bound + 1);
        check_position(root, {0, claim.number}, guesses, {numbers.begin(), numbers.end()});
        proved_.moves_complete = true;
        proved_.root_line = claim.number;
      }
    } else {
      reject(claim.number, "no such claim can be made");
    }
    if (!holds) reject(claim.number, "no entry bears out this claim");
  }

  void check_entries() const {
    constexpr std::size_t kPiece = 256;
    std::vector<const typename Entries::value_type*> list;
    for (const auto& entry : entries_) {
      if (!hypotheses_.contains(entry.first)) list.push_back(&entry);
    }
    // Neighbours in the file are alike, which makes for good guesses.
    std::sort(list.begin(), list.end(),
              [](auto* a, auto* b) { return a->second.line < b->second.line; });
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    // oneTBB starts no more threads than there are cores, and warns if it is asked to.
    tbb::task_arena(std::min(options_.threads, tbb::info::default_concurrency())).execute([&] {
      tbb::parallel_for(std::size_t{0}, list.size(), kPiece, [&](std::size_t first) {
        if (failed) return;
        try {
          std::vector<int> guesses(board_.bound + 1);
          for (std::size_t i = first; i < std::min(first + kPiece, list.size()); ++i) {
            check_position(list[i]->first, list[i]->second, guesses);
            options_.on_progress(static_cast<double>(done) / static_cast<double>(list.size()));
          }
          done += kPiece;
        } catch (...) {
          // A oneTBB that was built for another standard library cannot carry an exception.
          if (!failed.exchange(true)) failure = std::current_exception();
        }
      });
    });
    if (failure) std::rethrow_exception(failure);
    // A caller's cancellation can end the loop early without an exception.
    if (done < list.size()) throw Rejected("the check was cancelled");
  }

  Proved proved_;
  const Options& options_;
  Board<Width> board_;
  Entries entries_;
  std::unordered_set<Set> hypotheses_;
  std::vector<Step> steps_;
  std::size_t bytes_ = 0;
  mutable std::atomic<bool> used_ender_ = false;
};

/// Reads the lines that change the rules, and returns the next.
Line read_rules(Reader& reader, Proved& header) {
  Line line = reader.next();
  const auto takes = [&](std::string_view words) {
    if (line.words != words) return std::optional<std::vector<int>>();
    const auto is_move = [&](int x) { return x >= 2 && x <= header.bound && words != "misere"; };
    if (!std::all_of(line.numbers.begin(), line.numbers.end(), is_move))
      reject(line.number, "a number is out of place");
    return std::optional(std::exchange(line, reader.next()).numbers);
  };
  header.misere = takes("misere").has_value();
  header.allowed = takes("allowed");
  header.forbidden = takes("forbidden").value_or(std::vector<int>());
  return line;
}

}  // namespace

Proved check(std::string_view text, const Options& options) {
  return check([&] { return std::exchange(text, {}); }, options);
}

Proved check(const Pieces& pieces, const Options& options) {
  // A line may take one part in eight of the memory, since it is held as text and as numbers, and
  // both double as they grow.
  constexpr std::size_t kLineParts = 8;
  Reader reader(pieces, options.most_bytes / kLineParts);
  Line line;
  try {
    line = reader.next();
  } catch (const Rejected&) {
    line = {};
  }
  if (line.words != "sylver-certificate")
    throw Unreadable("it does not begin with 'sylver-certificate'");
  Proved header{.version = line.numbers.size() == 1 ? line.numbers[0] : 0};
  if (header.version < 1 || header.version > 3)
    throw Unreadable("it is of another version than 1, 2 or 3; upgrade");

  line = reader.next();
  for (const std::string game : {"simplified", "knockout", "knockout-strict", "classic"}) {
    if (line.words == "game " + game && line.numbers.empty()) header.game = game;
  }
  if (header.game.empty()) reject(line.number, "expected 'game' and the name of one");

  line = reader.next();
  const std::string word = header.game == "classic" ? "bound" : "n";
  if (line.words != word || line.numbers.size() != 1 || line.numbers[0] < 2) {
    reject(line.number, "expected '" + word + "' and a number from 2 on");
  }
  header.bound = line.numbers[0];
  if (header.bound > kLargestBound) throw Unreadable("its " + word + " is past the limit of 4095");
  const bool is_variable = header.game == "simplified" || header.game == "knockout-strict";
  line = header.version >= 2 && is_variable ? read_rules(reader, header) : reader.next();
  if (header.bound < 64) return Checker<64>(header, options).run(line, reader);
  if (header.bound < 256) return Checker<256>(header, options).run(line, reader);
  if (header.bound < 512) return Checker<512>(header, options).run(line, reader);
  return Checker<kLargestBound + 1>(header, options).run(line, reader);
}

}  // namespace sylver::checker
