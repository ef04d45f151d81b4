// What surrounds the bytes of our own coders: a magic number before, and a checksum after.
#pragma once

#include <cstring>
#include <span>

#include "sylver/core/checksum.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

inline bool has_magic(std::span<const std::byte> frame, Word magic) {
  return frame.size() >= 2 * sizeof(Word) && std::memcmp(frame.data(), &magic, sizeof magic) == 0;
}

/// Ends a frame that has `bytes` of `room` so far, and returns it. The number of words that it
/// stands for seeds the checksum, so that it cannot be unpacked to another length.
inline std::span<std::byte> seal(std::span<std::byte> room, std::size_t bytes, std::size_t words) {
  const Word sum = checksum(room.first(bytes), words);
  std::memcpy(&room[bytes], &sum, sizeof sum);
  return room.first(bytes + sizeof sum);
}

/// The frame must have a magic number.
inline bool is_sealed(std::span<const std::byte> frame, std::size_t words) {
  const Word sum = checksum(frame.first(frame.size() - sizeof(Word)), words);
  return std::memcmp(frame.last(sizeof sum).data(), &sum, sizeof sum) == 0;
}

}  // namespace sylver
