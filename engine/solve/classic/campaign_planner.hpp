// Chooses the question that a campaign takes next, which is the cheapest for what it may decide.
//
// A reply is answered once one of its options is found to be P. So the questions are those options,
// and, where a table holds them all, the position after the reply itself.
#pragma once

#include <set>

#include "sylver/solve/classic/campaign_rows.hpp"
#include "sylver/solve/classic/overruns.hpp"

namespace sylver {

struct CampaignQuestion {
  Monoid position;
  Record* reply = nullptr;  ///< It may answer this row. A question that the user gave has none.
  int move = 0;             ///< It is the option after this move, or with 0 the row's own position.
  Portfolio::Choice choice;
  double spent = 0;  ///< Earlier turns have taken this long.
};

class CampaignPlanner {
 public:
  CampaignPlanner(const CampaignMemory& memory, const Budget& budget, const ClassicOptions& options)
      : memory_(memory), budget_(budget), options_(options), estimator_(budget, options) {}

  /// These go before all others, in the order in which they are added.
  void add_first(const Monoid& position) { by_cost_.emplace(-1, CampaignQuestion{position}); }
  /// Adds the questions about an open reply. The row has to outlive the planner.
  void add_reply(Record& reply) { by_cost_.emplace(0, &reply); }

  /// Gives the length of the question's next turn. One that the user gave runs to its end.
  static std::optional<double> slice_for(const CampaignQuestion& question) {
    if (question.reply == nullptr) return std::nullopt;
    return std::max(kSliceMargin * std::max(question.choice.seconds, question.spent),
                    kShortestSlice);
  }

  /// Takes back a question whose turn of `seconds` was too short.
  void put_back(CampaignQuestion question, double seconds) {
    memory_.book().spend(question.position, seconds);
    overruns_.add_overrun(question.position, question.choice, seconds);
    question.spent += seconds;
    const double cost = cost_of(question);
    by_cost_.emplace(cost, std::move(question));
  }

  /// Notes a question that needs no further turn.
  void finish(const CampaignQuestion& question) {
    overruns_.add_finished(question.position, question.choice, seconds_for(question));
  }

  /// Notes an option that is provisionally N at the bound, so that later runs ask it last.
  void set_aside(const CampaignQuestion& question, double seconds) {
    memory_.book().spend(question.position, kRefutingCost * seconds);
  }

  /// Skips what the memory or the rows have settled meanwhile. It gives nothing if no question is
  /// left that fits, or if `goes_on` ends the search for one.
  std::optional<CampaignQuestion> next(const GoesOn& goes_on) {
    while (!by_cost_.empty() && goes_on()) {
      auto first = by_cost_.extract(by_cost_.begin());
      if (Record* const* reply = std::get_if<Record*>(&first.mapped())) {
        sort_questions(**reply);
      } else if (auto* waiting = std::get_if<Waiting>(&first.mapped())) {
        estimate_next(std::move(*waiting));
      } else if (auto& question = std::get<CampaignQuestion>(first.mapped());
                 question.reply != nullptr && cost_of(question) > first.key()) {
        // A similar question has overrun since it was queued.
        first.key() = cost_of(question);
        by_cost_.insert(std::move(first));
      } else if (is_open(question)) {
        if (question.reply == nullptr) estimate(question);
        return std::move(question);
      }
    }
    return std::nullopt;
  }

 private:
  /// A reply's own table decides it, while few of its options win. So it may cost this much more.
  static constexpr double kOwnTableWorth = 16;
  /// An option that no theorem could show to be P can only leave the list of candidates.
  static constexpr double kRefutingCost = 64;
  /// Estimates are good to about this factor, and each turn is this much longer than all before it.
  static constexpr double kSliceMargin = 4;
  static constexpr double kShortestSlice = 0.05;

  /// An estimate takes milliseconds, and there may be millions of questions. So those of one reply
  /// and kind wait as bare moves, the smallest position last, and each is estimated when it is
  /// next.
  struct Waiting {
    Record* reply;
    std::vector<int> moves;
  };
  /// A reply is one entry of the queue until it comes to the front. Only then are its questions
  /// listed.
  using Entry = std::variant<Record*, Waiting, CampaignQuestion>;

  static bool can_win(const Monoid& option) { return option.finite() || may_be_proved_p(option); }

  void sort_questions(Record& reply) {
    const Monoid position(generators_of(reply));
    std::map<std::pair<int, bool>, std::set<std::pair<std::int64_t, int>, std::greater<>>> by_kind;
    for (const int move : reply.answer.left.open) {
      const Monoid option = position.with(move);
      const std::int64_t size =
          option.gcd() == 2 || option.gcd() == 3 ? option.genus() : level_of(option);
      by_kind[{std::min(option.gcd(), 4), can_win(option)}].emplace(size, move);
    }
    if (may_be_proved_p(position)) by_kind[{0, true}].emplace(0, 0);
    for (const auto& [kind, by_size] : by_kind) {
      Waiting waiting{&reply};
      for (const auto& [size, move] : by_size) waiting.moves.push_back(move);
      by_cost_.emplace(0, std::move(waiting));
    }
  }

  bool is_open(const CampaignQuestion& question) {
    if (question.reply != nullptr) {
      const Answer& row = question.reply->answer;
      const bool is_struck =
          question.move != 0 && !std::ranges::binary_search(row.left.open, question.move);
      if (row.known() || is_struck) return false;
      // The reply's own table has been through all its infinite options too.
      if (!question.position.finite() &&
          options_.is_searched_enough(Monoid(generators_of(*question.reply)), row))
        return false;
      // The row has its provisional outcome from this very option.
      if (row.provisional.move == question.move && options_.bound_for(question.position) &&
          row.provisional.searched_to >= options_.search_to)
        return false;
      // A row needs a winning move, and not only its outcome.
      if (question.move == 0) return !memory_.answer_to(question.position);
    }
    return !memory_.outcome_of(question.position);
  }

  /// Returns false if no method can decide the question within the budget.
  bool estimate(CampaignQuestion& question) {
    question.choice = estimator_.methods().cheapest(question.position);
    question.spent = memory_.book().seconds_spent(question.position);
    return question.choice.fits;
  }

  static double seconds_for(const CampaignQuestion& question) {
    return std::max(question.choice.seconds, (kSliceMargin - 1) * question.spent);
  }

  [[nodiscard]] double cost_of(const CampaignQuestion& question) const {
    return cost_of(question,
                   overruns_.corrected(question.position, question.choice, seconds_for(question)));
  }

  /// Weighs the seconds by what the question may decide.
  [[nodiscard]] double cost_of(const CampaignQuestion& question, double seconds) const {
    if (question.move != 0) return can_win(question.position) ? seconds : kRefutingCost * seconds;
    const bool can_finish = seconds < budget_.seconds_left().value_or(HUGE_VAL);
    return !question.choice.table.empty() && can_finish ? seconds / kOwnTableWorth : seconds;
  }

  void estimate_next(Waiting waiting) {
    const Monoid position(generators_of(*waiting.reply));
    while (!waiting.moves.empty()) {
      const int move = waiting.moves.back();
      waiting.moves.pop_back();
      CampaignQuestion question{move == 0 ? position : position.with(move), waiting.reply, move};
      if (!is_open(question)) continue;
      // Those behind a question are larger, so they do not fit if it does not.
      if (!estimate(question)) return;
      by_cost_.emplace(cost_of(question), question);
      by_cost_.emplace(cost_of(question, question.choice.seconds), std::move(waiting));
      return;
    }
  }

  const CampaignMemory& memory_;
  const Budget& budget_;
  ClassicOptions options_;
  ClassicSolver estimator_;
  Overruns overruns_;
  std::multimap<double, Entry> by_cost_;
};

}  // namespace sylver
