#include "sylver/solve/classic/campaign_planner.hpp"

#include <set>

#include "sylver/solve/classic/turns.hpp"

namespace sylver {
namespace {

/// A reply's own table decides it, while few of its options win. So it may cost this much more.
constexpr double kOwnTableWorth = 16;
/// An option that no theorem could show to be P can only leave the list of candidates.
constexpr double kRefutingCost = 64;
/// Estimates are good to about this factor, and each turn is this much longer than all before it.
constexpr double kSliceMargin = 4;
constexpr double kShortestSlice = 0.05;

bool can_win(const Monoid& option) { return option.finite() || may_be_proved_p(option); }

}  // namespace

std::optional<double> CampaignQuestion::slice() const {
  if (reply == nullptr) return std::nullopt;
  return std::max(kSliceMargin * std::max(seconds, spent), kShortestSlice);
}

void CampaignPlanner::add_first(const Monoid& position) {
  by_cost_.emplace(-1, CampaignQuestion{position});
}

void CampaignPlanner::add_reply(Record& reply) { by_cost_.emplace(0, &reply); }

void CampaignPlanner::sort_questions(Record& reply) {
  const Monoid position(generators_of(reply));
  std::map<std::pair<int, bool>, std::set<std::pair<std::int64_t, int>, std::greater<>>> by_kind;
  for (const int move : reply.answer.left.open) {
    const Monoid option = position.with(move);
    const std::int64_t size = option.gcd() == 2 ? option.genus() : level_of(option);
    by_kind[{std::min(option.gcd(), 3), can_win(option)}].emplace(size, move);
  }
  if (may_be_proved_p(position)) by_kind[{0, true}].emplace(0, 0);
  for (const auto& [kind, by_size] : by_kind) {
    Waiting waiting{&reply};
    for (const auto& [size, move] : by_size) waiting.moves.push_back(move);
    by_cost_.emplace(0, std::move(waiting));
  }
}

void CampaignPlanner::put_back(CampaignQuestion question, double seconds) {
  book_.spend(question.position, seconds);
  question.spent += seconds;
  const double cost = cost_of(question);
  by_cost_.emplace(cost, std::move(question));
}

bool CampaignPlanner::is_open(const CampaignQuestion& question) {
  if (question.reply != nullptr) {
    const Answer& row = question.reply->answer;
    const bool is_struck =
        question.move != 0 && !std::ranges::binary_search(row.left.open, question.move);
    if (row.known() || is_struck) return false;
  }
  return !book_.recall(question.position, {false, false});
}

bool CampaignPlanner::estimate(CampaignQuestion& question) {
  const Portfolio::Choice choice = estimator_.methods().cheapest(question.position);
  question.by_table = choice.by_table;
  question.seconds = choice.cost.seconds;
  question.memory = choice.cost.memory;
  question.spent = book_.seconds_spent(question.position);
  return choice.fits;
}

double CampaignPlanner::cost_of(const CampaignQuestion& question) const {
  const double seconds = std::max(question.seconds, (kSliceMargin - 1) * question.spent);
  if (question.move != 0) return can_win(question.position) ? seconds : kRefutingCost * seconds;
  const bool can_finish = seconds < budget_.seconds_left().value_or(HUGE_VAL);
  return question.by_table && can_finish ? seconds / kOwnTableWorth : seconds;
}

void CampaignPlanner::estimate_next(Waiting waiting) {
  const Monoid position(generators_of(*waiting.reply));
  while (!waiting.moves.empty()) {
    const int move = waiting.moves.back();
    waiting.moves.pop_back();
    CampaignQuestion question{move == 0 ? position : position.with(move), waiting.reply, move};
    if (!is_open(question)) continue;
    // Those behind a question are larger, so they do not fit if it does not.
    if (!estimate(question)) return;
    by_cost_.emplace(cost_of(question), question);
    question.spent = 0;
    by_cost_.emplace(cost_of(question), std::move(waiting));
    return;
  }
}

std::optional<CampaignQuestion> CampaignPlanner::next(const GoesOn& goes_on) {
  while (!by_cost_.empty() && goes_on()) {
    Entry entry = std::move(by_cost_.extract(by_cost_.begin()).mapped());
    if (Record* const* reply = std::get_if<Record*>(&entry)) {
      sort_questions(**reply);
    } else if (auto* waiting = std::get_if<Waiting>(&entry)) {
      estimate_next(std::move(*waiting));
    } else if (auto& question = std::get<CampaignQuestion>(entry); is_open(question)) {
      if (question.reply == nullptr) estimate(question);
      return std::move(question);
    }
  }
  return std::nullopt;
}

}  // namespace sylver
