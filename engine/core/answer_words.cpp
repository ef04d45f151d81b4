// The two columns of an answer that are words.
#include <fmt/format.h>
#include <fmt/ranges.h>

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

std::string Answer::reason() const {
  const std::string bare = bare_reason();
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
