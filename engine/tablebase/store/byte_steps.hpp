// The steps of the byte coder, which each instruction set has in a source of its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "sylver/semigroup/bits.hpp"

namespace sylver::byte_steps {

using Byte = std::uint8_t;

/// A step may write this many bytes past its output, and read as many past an input other than the
/// frame.
inline constexpr std::size_t kSlack = 64;

/// This code passes its byte on to the next round.
inline constexpr Byte kEscape = 15;

/// The bytes that have a code in one round.
struct Alphabet {
  std::array<Byte, kEscape + 1> bytes;
  std::array<Byte, 256> codes{};

  constexpr explicit Alphabet(const std::array<Byte, kEscape + 1>& listed) : bytes(listed) {
    codes.fill(kEscape);
    for (Byte code = 0; code < kEscape; ++code) codes[bytes[code]] = code;
  }
};

/// Each step returns how many bytes of `rest` it wrote or used.
struct Steps {
  /// Marks the bytes of whole cache lines that are not 0 in `mask`, and copies those to `rest`.
  std::size_t (*drop_zeros)(const Byte* bytes, std::size_t count, Byte* mask, Byte* rest);
  std::size_t (*add_zeros)(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes);
  /// Writes two codes to a byte, the first in its low half, and copies what escapes to `rest`.
  std::size_t (*encode)(const Alphabet& alphabet, const Byte* bytes, std::size_t count, Byte* codes,
                        Byte* rest);
  std::size_t (*decode)(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                        std::size_t count, Byte* bytes);
};

extern const Steps kAvx2;
extern const Steps kAvx512;

}  // namespace sylver::byte_steps
