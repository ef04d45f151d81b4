// What a campaign knows already: its book, and the rows that its manifest had when the run began.
//
// The rows are not copied into the book, where a fact from elsewhere stays assumed until it is
// checked. The campaign trusts them as its own earlier work, just as it keeps them in its table.
#pragma once

#include "sylver/classic/book/book.hpp"
#include "sylver/solve/classic/position_list.hpp"

namespace sylver {

/// Whether the list of the moves that may still win has passed this one over, so that it loses.
inline bool is_no_candidate(int move, const MovesLeft& left) {
  return left.has_candidates() && move < left.unexamined_from.value_or(INT_MAX) &&
         !std::ranges::binary_search(left.open, move);
}

class CampaignMemory {
 public:
  /// None of the `stored` rows may be assumed. They and the book have to outlive this object.
  CampaignMemory(Book& book, std::span<const Record> stored) : book_(book) {
    for (const Record& row : stored) {
      if (!row.answer.known()) {
        if (row.answer.left.has_candidates()) open_[generators_of(row)] = &row.answer.left;
        continue;
      }
      const Monoid position(generators_of(row));
      Evidence evidence = row.answer.evidence;
      evidence.source = kSource;
      if (row.answer.outcome == Outcome::kP) add_p_position(position, evidence);
      for (const int move : narrowed(row.answer.winning_moves))
        add_p_position(position.with(move), evidence);
    }
  }

  [[nodiscard]] Book& book() const { return book_; }

  // These two throw CheckFailed if the book contradicts the manifest.

  /// Leaves out what the manifest knows to be N only as a struck candidate, with no winning move.
  [[nodiscard]] std::optional<Fact> answer_to(const Monoid& position) const {
    return better(book_.recall(position, {false, false}), from_answers(position));
  }
  [[nodiscard]] std::optional<Fact> outcome_of(const Monoid& position) const {
    return better(answer_to(position), from_candidates(position));
  }

 private:
  static constexpr const char* kSource = "the campaign's manifest";

  static std::optional<Fact> better(std::optional<Fact> first, std::optional<Fact> stored) {
    if (first && stored && !agree(first->answer, stored->answer))
      report_contradiction(*first, *stored);
    return !first || (stored && first->assumed()) ? std::move(stored) : std::move(first);
  }

  void add_p_position(const Monoid& position, const Evidence& evidence) {
    p_positions_.insert(position.generators());
    evidence_.emplace(position.generators(), evidence);
  }

  [[nodiscard]] std::optional<Fact> from_answers(const Monoid& position) const {
    if (const auto found = evidence_.find(position.generators()); found != evidence_.end())
      return Fact{position.generators(), Answer::of({}, std::nullopt, found->second)};
    const std::vector<int> moves = p_positions_.moves_from(position);
    if (moves.empty()) return std::nullopt;
    return Fact{position.generators(),
                {.outcome = Outcome::kN,
                 .winning_moves = {moves.front()},
                 .evidence = evidence_.at(position.with(moves.front()).generators())}};
  }

  /// A position is N if it is an option of an open row, by a move that the row no longer lists.
  [[nodiscard]] std::optional<Fact> from_candidates(const Monoid& position) const {
    const std::vector<int>& generators = position.generators();
    for (const auto& [row, left] : open_) {
      // The move is the only generator that the row lacks.
      const auto is_new = [&numbers = row](int x) { return std::ranges::count(numbers, x) == 0; };
      if (std::ranges::count_if(generators, is_new) != 1 ||
          !std::ranges::all_of(row, [&](int x) { return position.contains(x); }))
        continue;
      const int move = *std::ranges::find_if(generators, is_new);
      if (!is_no_candidate(move, *left)) continue;
      Fact struck{generators, {.outcome = Outcome::kN, .evidence = Method::kBook}};
      struck.answer.evidence.source = kSource;
      return struck;
    }
    return std::nullopt;
  }

  Book& book_;
  PositionTrie p_positions_;
  std::map<std::vector<int>, Evidence> evidence_;  ///< It has an entry for each P-position.
  std::map<std::vector<int>, const MovesLeft*> open_;
};

}  // namespace sylver
