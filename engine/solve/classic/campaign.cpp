// A campaign on one opening of Conway's game. docs/book.md describes it.

#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/book_keeper.hpp"
#include "sylver/solve/classic/campaign_planner.hpp"
#include "sylver/solve/classic/classic_game.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"
#include "sylver/solve/classic/worker_pool.hpp"

namespace sylver {
namespace {

/// Without `n`, the replies go up to this many times the opening.
constexpr int kUsualReach = 10;
constexpr int kLargestReply = 1000;
/// A night's work should not be lost to a lock that another process holds for a while.
constexpr double kCampaignPatience = 600;
/// The rows are brought up to date after working this many times as long as that last took.
constexpr int kWorkPerRefresh = 20;
/// A dry run plans for this long, if no time is given.
constexpr double kNightSeconds = 8 * 3600;
constexpr std::size_t kRepliesNamed = 12;
constexpr int kLastWork = 1'000'000;
/// A candidate is in its row, in the planner, and in the manifest while that is read or written.
constexpr std::uint64_t kBytesPerCandidate = 64;

std::string some_of(const std::vector<int>& replies) {
  if (replies.empty()) return "none";
  const auto shown = std::span(replies).first(std::min(replies.size(), kRepliesNamed));
  return spaced(shown) +
         (shown.size() < replies.size() ? fmt::format(" ... ({} in all)", replies.size()) : "");
}

std::vector<int> open_replies(const std::vector<Record>& rows) {
  std::vector<int> open;
  for (const Record& row : rows) {
    if (!row.settled) open.push_back(*row.member.n);
  }
  return open;
}

/// Once the budget is spent, this still goes on for a moment, which is enough to bring the rows of
/// a small opening up to date. A candidate costs about as much as its opening is large.
GoesOn until_just_after(const Budget& budget, int opening) {
  return
      [&budget, steps = kLastWork / opening]() mutable { return !budget.spent() || steps-- > 0; };
}

void refresh(const CampaignMemory& memory, std::vector<Record>& rows, const GoesOn& goes_on) {
  for (Record& row : rows) {
    memory.book().reading([&] {
      if (look_up_answer(memory, row)) return;
      look_up_candidates(memory, row, goes_on);
      review_provisional(memory, row.answer);
    });
  }
}

/// Takes the moves that the turn has refuted off the reply's list.
void narrow(const CampaignQuestion& question, const Answer& found) {
  strike_candidates(question.reply->answer, [&](int move) {
    const bool loses = question.move != 0 ? move == question.move && found.outcome == Outcome::kN
                                          : is_no_candidate(move, found.left);
    return loses ? std::optional(found.evidence) : std::nullopt;
  });
  if (!found.known()) take_provisional(question.reply->answer, question.move, found.provisional);
}

/// Gives a question to each rank. Returns false if none is left, or a rank was interrupted.
bool take_round(CampaignPlanner& planner, const CampaignMemory& memory, BookKeeper& keeper,
                WorkerPool& pool, const Budget& budget, const JobObserver& observer) {
  std::vector<CampaignQuestion> questions;
  std::vector<std::optional<WorkerPool::Turn>> turns;
  while (std::ssize(turns) < budget.ranks()) {
    std::optional<CampaignQuestion> question = planner.next([&] { return !budget.spent(); });
    if (!question) break;
    const Monoid& position = question->position;
    // Two replies can have an option in common.
    if (std::ranges::count(questions, position, &CampaignQuestion::position) > 0) continue;
    turns.push_back(
        {{position.generators(), CampaignPlanner::slice_for(*question),
          keeper.refutations(position, std::bind_front(&CampaignMemory::outcome_of, &memory))}});
    questions.push_back(std::move(*question));
  }
  if (questions.empty()) return false;
  observer.on_turn_start({{{}, widened(questions[0].position.generators())}});
  const auto results = pool.solve(turns);
  bool interrupted = false;
  for (std::size_t rank = 0; const CampaignQuestion& question : questions) {
    const auto& [found, block_facts, seconds] = *results[rank++];
    keeper.keep(question.position, found, block_facts);
    keeper.flush();
    if (question.reply != nullptr) narrow(question, found);
    if (found.known() || is_final(found.stop_reason)) {
      planner.finish(question);
    } else {
      planner.put_back(question, seconds);
    }
    if (question.move != 0 && found.stop_reason == StopReason::kLimit &&
        found.provisional.outcome == Outcome::kN)
      planner.set_aside(question, seconds);
    observer.on_turn({.position = {{}, widened(question.position.generators())},
                      .answer = found,
                      .settled = found.known(),
                      .seconds = seconds});
    interrupted |= found.stop_reason == StopReason::kInterrupt;
  }
  return !interrupted;
}

class CampaignBatch final : public RecordBatch {
 public:
  explicit CampaignBatch(const JobSpec& spec)
      : opening_(*spec.campaign),
        book_(spec.book.value_or("")),
        focus_(spec.focus),
        options_{.kernel = spec.kernel,
                 .double_check = spec.double_check,
                 .forgets = true,
                 .search_to = spec.search_to.value_or(kUsualSearchTo),
                 .seeks_periods = true} {
    const Range replies =
        spec.n.value_or(Range{2, std::min(kUsualReach * opening_, kLargestReply)});
    if (replies.last > kLargestReply)
      throw BadInput(fmt::format("a campaign takes replies up to {}", kLargestReply), "n");
    records = replies_to(opening_, replies);
    if (records.empty())
      throw BadInput("every reply in the range loses by Hutchings' theorem", "n");
    traits.identity = fmt::format("campaign {}", opening_);
    traits.why_not_by_n = "a campaign has no claims to test";
    if (spec.double_check) {
      traits.remarks.emplace_back(
          "a campaign checks only its new work twice; 'sylver book check' takes the earlier "
          "answers");
    }
    if (!spec.has_list()) return;
    for (const Record& first :
         positions_of({.file = spec.file, .list = spec.list, .gaps = spec.gaps}, traits.remarks)) {
      if (first.refused) throw BadInput(first.answer.reason(), "file");
      first_.emplace_back(generators_of(first));
    }
  }

  void describe(Manifest& manifest) const override {
    manifest["job"] = {{"game", Classic::kName}, {"campaign", opening_}};
  }
  [[nodiscard]] std::string label(const Record& record) const override {
    return in_braces(generators_of(record));
  }
  void write(std::span<const Record* const> all, Manifest& manifest) const override {
    Json& rows = manifest["rows"] = Json::array();
    for (const Record* record : all) {
      const Answer& answer = record->answer;
      rows.push_back(with_assumptions(row_of_campaign(*record), answer));
      if (!answer.assumed()) continue;
      rows.back()["unassumed"] = {{"candidates", unassumed_candidates(answer.left)},
                                  {"unexamined_from", or_null(answer.left.unexamined_from)}};
    }
  }
  /// An assumed row comes back as it was without its assumptions, which the book may have lost.
  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view csv) const override {
    Manifest unassumed = manifest;
    for (Json& row : unassumed["rows"]) {
      if (!row.contains("unassumed")) continue;
      Json open = row.at("unassumed");
      open["position"] = row.at("position");
      row = std::move(open);
    }
    stored_ = RecordBatch::read(unassumed, csv);
    std::erase_if(stored_, [](const Record& row) { return row.answer.assumed(); });
    return stored_;
  }
  [[nodiscard]] DataTable table(std::span<const Record> shown) const override {
    DataTable table = first_columns(Classic::kName, shown,
                                    {"position", "outcome", "reply", "answer", "witness", "checked",
                                     "candidates_left", "candidates"});
    for (std::size_t i = 0; i < shown.size(); ++i)
      std::ranges::move(campaign_cells(shown[i]), back_inserter(table.rows[i]));
    add_provisional(table, shown, &Record::answer);
    add_assumptions(table, shown, &Record::answer);
    return table;
  }

  [[nodiscard]] std::string plan(const Budget& budget) const override {
    Book book(std::filesystem::exists(book_) ? book_ : "", budget);
    const CampaignMemory memory(book, stored_);
    std::vector<Record> rows = records;
    // The deadline is that of the run which is planned.
    const GoesOn goes_on = [&budget] {
      if (budget.interrupted()) budget.stop_if_spent();
      return true;
    };
    const Budget rest = start(memory, rows, budget, goes_on);
    CampaignPlanner planner(memory, rest, options_);
    add_questions(rows, planner);
    const auto assumed = std::ranges::count_if(rows, &Answer::assumed, &Record::answer);
    const std::string state = fmt::format(
        "Opening {}: {} of the {} replies up to {} are answered{}.\nOpen: {}\n", opening_,
        rows.size() - open_replies(rows).size(), rows.size(), *rows.back().member.n,
        assumed > 0 ? fmt::format("; rows that rest on assumed facts: {}", assumed) : "",
        some_of(open_replies(rows)));
    const std::string hung_on = most_hung_on(rows);
    return state + (hung_on.empty() ? "" : "So far, " + hung_on + ".\n") +
           forecast(planner, budget, goes_on);
  }

  JobReport solve(const Budget& budget, const JobObserver& observer) override {
    Book book(book_, budget, kCampaignPatience);
    const CampaignMemory memory(book, stored_);
    const Budget rest = start(memory, records, budget, until_just_after(budget, opening_));
    CampaignPlanner planner(memory, rest, options_);
    add_questions(records, planner);
    observer.on_rows();
    BookKeeper keeper(book, rest, options_);
    WorkerPool pool(rest, keeper.solver_options(), {false, false});
    for (auto due = Clock::now();
         !budget.spent() && take_round(planner, memory, keeper, pool, rest, observer);) {
      const auto began = Clock::now();
      book.reading([&] {
        for (Record& row : records) {
          if (!row.settled) look_up_answer(memory, row);
        }
      });
      if (began < due) continue;
      refresh(memory, records, [&budget] { return !budget.spent(); });
      observer.on_rows();
      due = Clock::now() + (kWorkPerRefresh * (Clock::now() - began));
    }
    refresh(memory, records, until_just_after(budget, opening_));
    observer.on_rows();
    const std::vector<int> open = open_replies(records);
    pool.end(open.empty() ? WorkerPool::Ending::kRemoveSaved : WorkerPool::Ending::kSave);

    JobReport report{.finished = open.empty(), .answered = open.empty()};
    if (!open.empty()) report.shortfall = {"the open replies are " + some_of(open)};
    if (const std::string hung_on = most_hung_on(records); !hung_on.empty())
      report.shortfall.push_back(hung_on);
    for (const Record& row : records) {
      if (!row.answer.known() && row.answer.provisional.outcome == Outcome::kP) {
        report.shortfall.push_back(fmt::format("{} is unknown, and provisionally {}", label(row),
                                               row.answer.provisional.in_words()));
      }
      if (row.answer.outcome != Outcome::kP) continue;
      const std::string assumed = assuming(row.answer.premises());
      report.shortfall.push_back(fmt::format(
          "{} is P ({}), so the reply {} wins and the opening {} loses{}{}", label(row),
          row.answer.method(), *row.member.n, opening_, assumed.empty() ? "" : ", ", assumed));
    }
    return report;
  }

 private:
  /// Lists the candidates, in at most half of the memory, and returns the budget that is left.
  static Budget start(const CampaignMemory& memory, std::vector<Record>& rows, Budget budget,
                      const GoesOn& goes_on) {
    const auto most = budget.working_memory() / 2 / kBytesPerCandidate / rows.size();
    std::uint64_t listed = 0;
    for (Record& row : rows) {
      list_candidates(row, static_cast<std::int64_t>(most), goes_on);
      listed += row.answer.left.open.size();
    }
    refresh(memory, rows, goes_on);
    budget.memory -= std::min(listed * kBytesPerCandidate, budget.working_memory() / 2);
    return budget;
  }

  void add_questions(std::vector<Record>& rows, CampaignPlanner& planner) const {
    for (const Monoid& position : first_) planner.add_first(position);
    for (Record& row : rows) {
      const int reply = *row.member.n;
      if (!row.settled && (!focus_ || (reply >= focus_->first && reply <= focus_->last)))
        planner.add_reply(row);
    }
  }

  /// Goes through the questions as if each took its estimate, and no candidate won.
  static std::string forecast(CampaignPlanner& planner, const Budget& budget,
                              const GoesOn& goes_on) {
    const double time = budget.seconds_left().value_or(kNightSeconds);
    std::array<std::size_t, 2> counts{};
    std::vector<int> decided;
    std::optional<CampaignQuestion> question;
    CampaignQuestion largest;
    double memory = 0;
    for (double left = time * budget.ranks();
         (question = planner.next(goes_on)) && question->choice.seconds < std::min(left, time);) {
      left -= question->choice.seconds;
      ++counts[question->choice.table.empty() ? 0 : 1];
      memory = std::max(memory, question->choice.memory);
      if (question->choice.seconds > largest.choice.seconds) largest = *question;
      if (question->reply == nullptr || question->move != 0 || question->choice.table.empty())
        continue;
      decided.push_back(*question->reply->member.n);
      question->reply->answer.outcome = Outcome::kN;
    }
    std::ranges::sort(decided);
    const auto in_words = [](const CampaignQuestion& one) {
      return fmt::format("{} by {}, about {}", in_braces(one.position),
                         one.choice.table.empty() ? "search" : one.choice.table,
                         format_seconds(one.choice.seconds));
    };
    return fmt::format(
        "In {} on {} thread{}, if no candidate wins sooner:\n"
        "  {} searches and {} tables, in up to {} of memory\n"
        "  the costliest: {}\n"
        "  replies that get a table of their own, which may still leave them open: {}\n"
        "  any other reply is answered only if one of its candidates is P\n"
        "Next after those: {}\n",
        format_seconds(time), budget.threads, budget.threads == 1 ? "" : "s", counts[0], counts[1],
        format_bytes(memory + static_cast<double>(Budget::own_memory(budget.threads))),
        largest.choice.seconds > 0 ? in_words(largest) : "none", some_of(decided),
        question ? in_words(*question) : "nothing that fits in the memory and disk");
  }

  int opening_;
  std::filesystem::path book_;
  std::optional<Range> focus_;
  ClassicOptions options_;
  std::vector<Monoid> first_;
  /// These are the manifest's rows, also those outside the range, which only read() gets to see.
  mutable std::vector<Record> stored_;
};

}  // namespace

std::unique_ptr<RecordBatch> campaign_batch(const JobSpec& spec) {
  if (spec.has_position() || spec.m || spec.finite || spec.nim || spec.all || spec.time_each ||
      spec.method != Method::kAuto || spec.lone) {
    throw BadInput("a campaign chooses its own positions, questions, methods and times",
                   "campaign");
  }
  if (*spec.campaign < 2 || *spec.campaign > kLargestReply) {
    throw BadInput(fmt::format("a campaign takes an opening from 2 to {}", kLargestReply),
                   "campaign");
  }
  return std::make_unique<CampaignBatch>(spec);
}

}  // namespace sylver
