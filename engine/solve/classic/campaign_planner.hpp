// Which question a campaign takes next: the cheapest, for what it may decide.
//
// A reply is answered once one of its options is found to be P. So the questions are those options,
// and, where a shift table holds them all, the position after the reply itself.
#pragma once

#include <map>
#include <variant>

#include "sylver/solve/classic/campaign_rows.hpp"
#include "sylver/solve/classic/classic_solver.hpp"

namespace sylver {

struct CampaignQuestion {
  Monoid position;
  Record* reply = nullptr;  ///< The row that it may answer. A question that the user gave has none.
  int move = 0;             ///< It is the option after this move, or with 0 the row's own position.
  bool by_table = false;
  double seconds = 0;  ///< The estimate.
  double memory = 0;
  double spent = 0;  ///< Earlier turns have taken this long.

  /// The length of its next turn. A question that the user gave runs to its end.
  [[nodiscard]] std::optional<double> slice() const;
};

class CampaignPlanner {
 public:
  CampaignPlanner(Book& book, const Budget& budget, const ClassicOptions& options)
      : book_(book), budget_(budget), estimator_(budget, options) {}

  /// These go before all others, in the order in which they are added.
  void add_first(const Monoid& position);
  /// Adds the questions about an open reply. The row has to outlive the planner.
  void add_reply(Record& reply);
  /// For a question whose turn was too short.
  void put_back(CampaignQuestion question, double seconds);

  /// Skips what the book or the rows have settled meanwhile. It gives nothing if no question is
  /// left that fits, or if `goes_on` ends the search for one.
  std::optional<CampaignQuestion> next(const GoesOn& goes_on);

 private:
  /// An estimate takes milliseconds, and there may be millions of questions. So those of one reply
  /// and kind wait as bare moves, the smallest position last, and each is estimated when it is
  /// next.
  struct Waiting {
    Record* reply;
    std::vector<int> moves;
  };
  /// A reply stands for all its questions until its turn comes to be sorted.
  using Entry = std::variant<Record*, Waiting, CampaignQuestion>;

  void sort_questions(Record& reply);
  void estimate_next(Waiting waiting);
  [[nodiscard]] bool is_open(const CampaignQuestion& question);
  /// Returns false if no method can decide the question within the budget.
  bool estimate(CampaignQuestion& question);
  [[nodiscard]] double cost_of(const CampaignQuestion& question) const;

  Book& book_;
  const Budget& budget_;
  ClassicSolver estimator_;
  std::multimap<double, Entry> by_cost_;
};

}  // namespace sylver
