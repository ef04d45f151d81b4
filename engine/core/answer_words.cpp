// The two columns of an answer that are words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "sylver/core/answer.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostMovesInWords = 24;

std::string moves_that_remain(const MovesLeft& left) {
  const auto shown = std::span(left.open).first(std::min(left.open.size(), kMostMovesInWords));
  std::string open = fmt::format("{}", fmt::join(shown, " "));
  if (shown.size() < left.open.size())
    open += fmt::format(" ... ({} moves in all)", left.open.size());
  if (!left.unexamined_from) return open.empty() ? "none" : open;
  return fmt::format("{} from {} {}", open.empty() ? "those" : open + ", and others",
                     *left.unexamined_from,
                     left.last_candidate ? fmt::format("to {}", *left.last_candidate) : "on");
}

}  // namespace

std::string Provisional::in_words(std::size_t most) const {
  if (!exists() || hangs_on.empty()) return std::string(name_of(outcome));
  std::vector<std::string> names;
  for (const std::vector<int>& position : hangs_on)
    names.push_back(fmt::format("{{{}}}", fmt::join(position, ", ")));
  std::string positions = names.back();
  if (names.size() > most) {
    positions = fmt::format("one of {} positions", names.size());
  } else if (names.size() > 1) {
    positions = fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), positions);
  }
  const std::string assumed =
      evidence.premises.empty() ? "assuming imported facts" : assuming(evidence.premises);
  return fmt::format("{}{}, unless a move above {} wins {}{}", name_of(outcome),
                     move ? fmt::format(" by {}", *move) : "", searched_to.value(), positions,
                     evidence.assumed() ? ", and " + assumed : "");
}

std::string Answer::method() const {
  if (known()) return overall().method();
  return std::string(assumed() ? name_of(Trust::kAssumed) : "");
}

void Answer::explain_stop() {
  if (!stopped()) return;
  if (known()) {
    postscript += " (" + stop_message + ")";
  } else {
    argument = stop_message + (argument.empty() ? "" : "; ") + argument;
  }
}

void Answer::withdraw_open_after(int move) {
  if (!provisional.exists()) {
    std::erase_if(provisional.hangs_on, [move](const std::vector<int>& position) {
      return std::ranges::binary_search(position, move);
    });
  }
  const std::size_t start = postscript.find(kDeepestClause);
  if (start == std::string::npos) return;
  const std::string clause = postscript.substr(start, postscript.find(';', start + 1) - start);
  // The move is a minimal generator of its option, in any place between the braces.
  const auto is_named = [&](std::string_view around) {
    return clause.find(fmt::format("{}{}{}", around[0], move, around[1])) != std::string::npos;
  };
  if (std::ranges::any_of(std::array{"{,", " ,", " }", "{}"}, is_named))
    postscript.erase(start, clause.size());
}

std::string Answer::reason() const {
  std::string bare = bare_reason();
  if (!known() && provisional.exists()) bare += "; provisionally " + provisional.in_words();
  if (!assumed()) return bare;
  const std::string assumptions = assuming(premises());
  return fmt::format("{}{}{}", bare, bare.empty() || assumptions.empty() ? "" : "; ", assumptions);
}

std::string Answer::bare_reason() const {
  if (!lists_moves_left) return argument + postscript;
  return fmt::format(
      "{}{}{}the moves that remain are {}{}", argument, argument.empty() ? "" : "; ",
      known() ? "" : fmt::format("{} moves are refuted one by one; ", left.refuted.size()),
      moves_that_remain(left), postscript);
}

}  // namespace sylver
