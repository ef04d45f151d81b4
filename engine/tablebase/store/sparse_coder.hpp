// Packs words in which few bits are set, nearly to the entropy of independent bits.
//
// Two words are given by their union, then by which of its bits the first has, and then by which of
// those the second has too. The unions are paired in the same way, three levels deep, where about
// half of their bits are set. Each step is one pext or pdep. docs/formats.md has the format.
#pragma once

#include <cstddef>
#include <span>

#include "sylver/semigroup/bits.hpp"

namespace sylver {

class SparseCoder {
 public:
  /// Frames have a multiple of this many words.
  static constexpr std::size_t kGroupWords = 8;

  /// Without the instructions, the coder gives the same bytes far more slowly.
  explicit SparseCoder(bool has_bit_instructions) : has_bit_instructions_(has_bit_instructions) {}

  /// Dense words take nearly twice their own size.
  static constexpr std::size_t most_bytes(std::size_t words) {
    return (2 * words + 4) * sizeof(Word);
  }
  static bool is_frame(std::span<const std::byte> frame);

  /// Returns the frame, at the start of `room`.
  [[nodiscard]] std::span<std::byte> pack(std::span<const Word> words,
                                          std::span<std::byte> room) const;
  /// Returns false if the frame is not one of this length, or fails its checksum.
  [[nodiscard]] bool unpack(std::span<const std::byte> frame, std::span<Word> words) const;

 private:
  bool has_bit_instructions_;
};

}  // namespace sylver
