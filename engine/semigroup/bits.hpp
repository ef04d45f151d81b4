// Sets of small numbers as bit masks: bit x stands for the number x.
#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>

namespace sylver {

using Word = std::uint64_t;
__extension__ using Wide = unsigned __int128;

inline constexpr int kWordBits = 64;
inline constexpr std::size_t kLineWords = 8;  ///< The words of a cache line.

template <class M>
concept BitMask = std::same_as<M, Word> || std::same_as<M, Wide>;

constexpr Word low_word(Wide set) { return static_cast<Word>(set); }
constexpr Word high_word(Wide set) { return static_cast<Word>(set >> kWordBits); }

template <BitMask M = Word>
constexpr M bit(int x) {
  assert(unsigned(x) < 8 * sizeof(M));
  return M{1} << x;
}

/// {0, ..., x}
template <BitMask M = Word>
constexpr M up_to(int x) {
  assert(unsigned(x) < 8 * sizeof(M));
  return (M{2} << x) - 1;
}

template <BitMask M>
constexpr bool has(M set, int x) {
  assert(unsigned(x) < 8 * sizeof(M));
  return ((set >> x) & 1) != 0;
}

constexpr bool has_bit(const Word* words, std::size_t i) {
  return has(words[i / kWordBits], static_cast<int>(i % kWordBits));
}

constexpr int popcount(Word set) { return std::popcount(set); }
constexpr int popcount(Wide set) { return popcount(low_word(set)) + popcount(high_word(set)); }

/// The least element of a set that is not empty.
constexpr int lsb(Word set) {
  assert(set != 0);
  return __builtin_ctzll(set);
}
constexpr int lsb(Wide set) {
  return low_word(set) != 0 ? lsb(low_word(set)) : kWordBits + lsb(high_word(set));
}

/// The greatest element, or -1 for the empty set.
constexpr int msb(Word set) { return kWordBits - 1 - std::countl_zero(set); }
constexpr int msb(Wide set) {
  return high_word(set) != 0 ? kWordBits + msb(high_word(set)) : msb(low_word(set));
}

/// The elements in ascending order: `for (int x : Elements(set))`.
template <BitMask M>
class Elements {
 public:
  constexpr explicit Elements(M set) : rest_(set) {}
  [[nodiscard]] constexpr Elements begin() const { return *this; }
  [[nodiscard]] constexpr Elements end() const { return Elements(0); }
  constexpr int operator*() const { return lsb(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Elements&) const = default;

 private:
  M rest_;
};

/// Renumbers the elements that `set` shares with `among` by their rank in `among` (x86's pext).
constexpr Word pext(Word set, Word among) {
  Word ranks = 0;
  for (Word rank = 1; among != 0; among &= among - 1, rank <<= 1) {
    ranks |= (set & among & -among) != 0 ? rank : 0;
  }
  return ranks;
}

}  // namespace sylver
