#include "sylver/play/match.hpp"

#include <fmt/format.h>

#include <cassert>
#include <utility>

namespace sylver {

Match::Match(Explorer& explorer, std::span<const Number> moves) : explorer_(explorer) {
  for (const Number move : moves) play(move);
}

void Match::play(Number move) {
  const Ruling ruling =
      blunder_ ? Ruling{Ruling::kIllegal, "the game is over"} : explorer_.rule_on(line_, move);
  if (ruling.kind == Ruling::kIllegal)
    throw BadInput(fmt::format("{} cannot be played: {}", move, ruling.why));
  if (ruling.kind == Ruling::kOption) {
    line_.push_back(move);
  } else {
    blunder_ = move;
  }
}

void Match::take_back(std::size_t count) {
  assert(count <= moves().size());
  if (count > 0 && std::exchange(blunder_, std::nullopt)) --count;
  line_.resize(line_.size() - count);
}

std::vector<Number> Match::moves() const {
  return blunder_ ? followed_by(line_, *blunder_) : line_;
}

bool Match::is_over() const { return blunder_ || !explorer_.options(line_, 0).more; }

std::size_t Match::winner() const {
  assert(is_over());
  return line_.size() + (explorer_.is_misere() && !blunder_ ? 0 : 1);
}

char Match::letter(std::size_t turn) const {
  return (explorer_.moves_before() + turn) % 2 == 0 ? 'A' : 'B';
}

}  // namespace sylver
