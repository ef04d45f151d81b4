// Checks a certificate from the rules of the games alone. docs/certificates.md gives the format and
// the argument.
//
// It is meant to be read by someone who does not trust the rest. So this folder includes nothing
// else of this project, and a test holds it to that.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sylver::checker {

inline constexpr int kLargestBound = 4095;

/// The text is no certificate of a version that this checker reads, or is past a limit.
struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The certificate does not prove its claims.
struct Rejected : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a certificate has been found to prove.
struct Proved {
  int version = 1;
  std::string game;
  int bound = 0;  ///< n, in a game on {2..n}.
  std::vector<int> position;

  /// The claims below are proved only on condition that these infinite positions are P. Each is
  /// given by its minimal generators.
  std::set<std::vector<int>> hypotheses;

  bool is_p = false;
  std::set<int> winning_moves;
  bool moves_complete = false;
  std::optional<int> nim;

  std::size_t root_line = 0;       ///< This line answers the moves of a claimed P-position.
  std::size_t entries = 0;         ///< Hypotheses do not count.
  std::set<std::string> theorems;  ///< Taken on trust, once their hypotheses have been tested.

  // These change the rules of the game.
  bool misere = false;
  std::optional<std::vector<int>> allowed;
  std::vector<int> forbidden;
};

/// In the entry on `line`, `reply` answers `move` and leads to the entry on `next_line`. Line 0 is
/// the claimed position. If `move` is 0, the reply is the winner's opening. If `reply` is 0, the
/// move leads to an ender, or in misère to a position that is won for want of a move.
struct Answer {
  std::size_t line;
  int move;
  int reply;
  std::size_t next_line;
};

struct Options {
  int threads = 1;
  std::size_t most_bytes = std::numeric_limits<std::size_t>::max();
  /// Called now and then, from any thread, with the share that is done. It may throw.
  std::function<void(double)> on_progress = [](double) {};
  /// With this callback, `threads` must be 1.
  std::function<void(const Answer&)> on_answer;
};

/// Gives the next piece of a text, which lasts until the next call. An empty piece ends the text.
using Pieces = std::function<std::string_view()>;

/// These throw Unreadable or Rejected, with the line at fault.
Proved check(const Pieces& pieces, const Options& options = {});
Proved check(std::string_view text, const Options& options = {});

}  // namespace sylver::checker
