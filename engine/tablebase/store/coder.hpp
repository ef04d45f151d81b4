// Our own coders of P-lanes. A frame has a magic number, the coded bytes and a
// checksum. docs/storage.md has the formats.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "sylver/core/checksum.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

struct Coder {
  /// A frame stands for a multiple of this many words.
  static constexpr std::size_t kGroupWords = kLineWords;

  /// Words that are not those of a cube can take over twice their own size.
  static constexpr std::size_t most_bytes(std::size_t words) {
    return ((9 * words / 4) + (4 * kGroupWords)) * sizeof(Word);
  }

  Word magic;
  /// It is null if the coder can only unpack.
  std::size_t (*put)(std::span<const Word> words, std::byte* out);
  bool (*take)(std::span<const std::byte> coded, std::span<Word> words);

  [[nodiscard]] bool is_frame(std::span<const std::byte> frame) const {
    return frame.size() >= 2 * sizeof(Word) && std::memcmp(frame.data(), &magic, sizeof magic) == 0;
  }

  /// Returns the frame, at the start of `room`. The number of words seeds the checksum, so that the
  /// frame cannot be unpacked to another length.
  [[nodiscard]] std::span<std::byte> pack(std::span<const Word> words,
                                          std::span<std::byte> room) const {
    assert(words.size() % kGroupWords == 0 && room.size() >= most_bytes(words.size()));
    std::memcpy(room.data(), &magic, sizeof magic);
    const std::size_t end = sizeof magic + put(words, &room[sizeof magic]);
    const Word sum = checksum(room.first(end), words.size());
    std::memcpy(&room[end], &sum, sizeof sum);
    return room.first(end + sizeof sum);
  }

  /// Returns false if the frame is not one of this length, or fails its checksum. A frame that has
  /// never left the memory `is_trusted` as a plain cube is, and needs no checksum.
  [[nodiscard]] bool unpack(std::span<const std::byte> frame, std::span<Word> words,
                            bool is_trusted = false) const {
    if (!is_frame(frame) || words.size() % kGroupWords != 0) return false;
    const auto sealed = frame.first(frame.size() - sizeof(Word));
    Word sum = 0;
    std::memcpy(&sum, &frame[sealed.size()], sizeof sum);
    return (is_trusted || sum == checksum(sealed, words.size())) &&
           take(sealed.subspan(sizeof magic), words);
  }
};

/// These two list the ways in which this processor can code one format, the fastest first. Sparse
/// frames are only read, from the slabs of earlier releases.
std::vector<Coder> byte_coders();
std::vector<Coder> sparse_coders();

}  // namespace sylver
