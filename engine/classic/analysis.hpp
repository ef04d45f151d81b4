// What a method has found out so far about the moves of one position of Conway's game.
#pragma once

#include <memory>

#include "sylver/classic/effort.hpp"
#include "sylver/classic/open_positions.hpp"
#include "sylver/classic/periodicity.hpp"
#include "sylver/classic/theorems.hpp"
#include "sylver/core/answer.hpp"

namespace sylver {

struct Analysis {
  struct OpenMove {
    int move;
    int level;  ///< The move is first tried at this level.
  };

  Outcome outcome = Outcome::kUnknown;
  int level = kFirstLevel - 1;  ///< This level was the last to be tried.
  std::vector<int> winning;     ///< They are in the order found.
  Evidence evidence;            ///< The winning moves rest on this.
  Evidence refuting;            ///< The losing moves rest on this.
  std::optional<int> nim;

  /// These moves below `next` are not yet decided. They ascend.
  std::vector<OpenMove> open;
  int next = 2;
  int largest_tried = 0;
  std::optional<OddMoves> odd_moves;
  std::vector<Refutation> refuted;  ///< Only the root of a question keeps these.
  /// These words name what has decided the options of a finite position.
  std::string_view decided_by = "exhaustive search";
  /// A table gives its own argument: for the outcome, or else about the moves prime to the gcd.
  std::string reason;
  /// The table had several winning moves to choose from.
  bool has_rivals = false;
  /// A table that has left the position undecided lists it here, with those that it hangs on.
  std::shared_ptr<const OpenPositions> behind;
  /// A table has tried all the moves that were asked for, and more effort would add nothing.
  bool at_bound = false;
};

/// Says why a move loses untried, if a theorem or a known winning move shows that it does.
std::optional<Evidence> loses_untried(const Monoid& position, const Analysis& analysis, int move);

/// Gives a number past which every move loses untried, if there is one.
std::optional<std::int64_t> last_candidate(const Monoid& position, const Analysis& analysis);

bool is_complete(const Monoid& position, const Analysis& analysis);

/// Gives the answer about an infinite position, without its words. `all_moves` asks for every
/// winning move.
Answer answer_of(const Monoid& position, const Analysis& analysis, bool all_moves);

/// Tells how far the moves of an undecided infinite position have been tried.
OpenPosition as_open(const Monoid& position, const Analysis& analysis);

/// Whether a theorem could show that the position is P.
bool may_be_proved_p(const Monoid& position);

}  // namespace sylver
