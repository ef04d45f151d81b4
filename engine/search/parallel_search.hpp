// Task-parallel search of any game, for outcomes or nim-values.
#pragma once

#include <optional>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/search/nim_worker.hpp"
#include "sylver/search/outcome_worker.hpp"

namespace sylver {

template <Game G>
class ParallelSearch {
 public:
  using Position = typename G::Position;

  /// The search answers for `root` and every position that follows it.
  ParallelSearch(const G& game, const Position& root, Budget budget)
      : game_(game), root_(root), budget_(std::move(budget)) {
    budget_.check();
  }

  /// A search for nim-values needs this much memory. One for outcomes needs far less.
  static double bytes_per_position(const G& game, const Position& root) {
    const auto words = TranspositionTable::entry_words(typename G::Keys(root).bits(),
                                                       NimWorker<G>::largest_verdict(game, root));
    return static_cast<double>(words * sizeof(Word)) / TranspositionTable::kFullLoad;
  }

  /// Frees the table of outcomes, so that the table of nim-values has all the memory.
  int nim(const Position& position) {
    outcomes_.reset();
    if (!nims_) nims_.emplace(game_, root_, budget_, budget_.working_memory());
    return static_cast<int>(nims_->evaluate(position) - Verdict::kP);
  }

  bool is_p(const Position& position) { return outcomes().evaluate({position}) == Verdict::kP; }

  Answer solve(const Position& position, Question question) {
    const std::optional<int> value = question.nim ? std::optional(nim(position)) : std::nullopt;
    const auto options = options_of(game_, position);
    std::vector<int> winning;
    if (question.all_moves && !question.nim) {
      std::vector<typename OutcomeWorker<G>::Task> tasks;
      for (const auto& option : options) tasks.push_back({option.position});
      const auto verdicts = outcomes().evaluate_all(tasks);
      for (std::size_t i = 0; i < options.size(); ++i) {
        if (verdicts[i] == Verdict::kP) winning.push_back(options[i].move);
      }
    } else {
      // Options go one at a time, so that the move does not depend on which thread is faster.
      for (const auto& [move, after] : options) {
        if (question.nim ? nim(after) == 0 : is_p(after)) winning.push_back(move);
        if (!question.all_moves && !winning.empty()) break;
      }
    }
    Answer answer = Answer::of(winning, value, Method::kSearch, "exhaustive search");
    answer.moves_complete = question.all_moves || winning.empty();
    return answer;
  }

  /// The memory of the table in use, and the positions whose options it has looked at.
  [[nodiscard]] std::uint64_t bytes() const {
    return (nims_ ? nims_->table().bytes() : 0) + (outcomes_ ? outcomes_->table().bytes() : 0);
  }
  [[nodiscard]] std::uint64_t expanded() const {
    return (nims_ ? nims_->expanded() : 0) + (outcomes_ ? outcomes_->expanded() : 0);
  }

 private:
  AbdadaSearch<OutcomeWorker<G>>& outcomes() {
    nims_.reset();
    if (!outcomes_) outcomes_.emplace(game_, root_, budget_, budget_.working_memory());
    return *outcomes_;
  }

  G game_;
  Position root_;
  Budget budget_;
  std::optional<AbdadaSearch<NimWorker<G>>> nims_;
  std::optional<AbdadaSearch<OutcomeWorker<G>>> outcomes_;
};

}  // namespace sylver
