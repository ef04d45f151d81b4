// Packs cubes a byte at a time, as tightly as SparseCoder and several times as fast, given AVX-512.
//
// The eight lanes of a byte form a cube in which neighbours are seldom both P. That leaves 35
// values, and half of the bytes are 0. A mask marks the others, and each of those has a code of
// four bits or, if it is rare, two codes. docs/formats.md has the format.
#pragma once

#include <cstddef>
#include <span>

#include "sylver/semigroup/bits.hpp"

namespace sylver {

class ByteCoder {
 public:
  /// Frames have a multiple of this many words.
  static constexpr std::size_t kGroupWords = kLineWords;

  /// Whether this processor can compress and expand the bytes of a vector.
  static bool has_instructions();

  /// Without the instructions, the coder gives the same bytes far more slowly.
  explicit ByteCoder(bool use_instructions) : use_instructions_(use_instructions) {}

  /// Words that are not those of a cube take over twice their own size.
  static constexpr std::size_t most_bytes(std::size_t words) {
    return ((9 * words / 4) + (4 * kGroupWords)) * sizeof(Word);
  }
  static bool is_frame(std::span<const std::byte> frame);

  /// Returns the frame, at the start of `room`.
  [[nodiscard]] std::span<std::byte> pack(std::span<const Word> words,
                                          std::span<std::byte> room) const;
  /// Returns false if the frame is not one of this length, or fails its checksum.
  [[nodiscard]] bool unpack(std::span<const std::byte> frame, std::span<Word> words) const;

 private:
  bool use_instructions_;
};

}  // namespace sylver
