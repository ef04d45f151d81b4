// Reads the sparse frames that slabs of versions 2 and 3 may hold.
//
// Two words are given by their union, then by which of its bits the first has, and then by which of
// those the second has too. The unions are paired in the same way, three levels deep, where about
// half of their bits are set. Each step is one pdep.
#include <algorithm>
#include <array>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "sylver/tablebase/store/coder.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace sylver {
namespace {

constexpr std::size_t kChunkWords = 1024;

struct PlainBits {
  static Word deposit(Word ranks, Word among) {
    Word set = 0;
    for (; among != 0; among &= among - 1, ranks >>= 1) set |= among & -among & -(ranks & 1);
    return set;
  }
};

#if defined(__x86_64__)
struct FastBits {
  [[SYLVER_BIT_INSTRUCTIONS]] static Word deposit(Word ranks, Word among) {
    return _pdep_u64(ranks, among);
  }
};
#else
using FastBits = PlainBits;
#endif

Word word_at(const std::byte* bytes, std::size_t index) {
  Word word = 0;
  std::memcpy(&word, bytes + (index * sizeof word), sizeof word);
  return word;
}

/// The reader takes at most Coder::most_bytes() for a chunk, even from damaged bytes.
struct BitReader {
  const std::byte* bytes;
  std::size_t at = 0;

  /// Returns the next `count` bits. The higher bits of the result are arbitrary.
  Word take(int count) {
    const std::byte* first = bytes + (at / 8);
    Word bits = word_at(first, 0) >> (at % 8);
    if (count > kWordBits - 8) [[unlikely]]
      bits |= word_at(first, 1) << 1 << (kWordBits - 1 - (at % 8));
    at += count;
    return bits;
  }
};

/// A union lies in the place of its first word until it is split.
template <class Bits>
BitReader take_chunk(std::span<Word> words, BitReader in) {
  for (std::size_t i = 0; i < words.size(); i += Coder::kGroupWords) words[i] = in.take(kWordBits);
  for (std::size_t half = Coder::kGroupWords / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < words.size(); i += 2 * half) {
      const Word either = words[i];
      const Word first = Bits::deposit(in.take(popcount(either)), either);
      words[i] = first;
      words[i + half] = either ^ first;
    }
    if ((in.take(1) & 1) == 0) continue;
    for (std::size_t i = 0; i < words.size(); i += 2 * half)
      words[i + half] |= Bits::deposit(in.take(popcount(words[i])), words[i]);
  }
  return in;
}

template <class Bits>
bool take_sparse(std::span<const std::byte> coded, std::span<Word> words) {
  // Near its end a frame is read from a copy, so that no read needs a test of its bounds.
  std::array<std::byte, Coder::most_bytes(kChunkWords)> tail;
  std::size_t at = 0;
  for (std::size_t first = 0; first < words.size(); first += kChunkWords) {
    const std::span<Word> chunk = words.subspan(first, std::min(kChunkWords, words.size() - first));
    std::span<const std::byte> rest = coded.subspan(std::min(at / 8, coded.size()));
    if (const std::size_t most = Coder::most_bytes(chunk.size()); rest.size() < most) {
      std::fill(std::ranges::copy(rest, tail.begin()).out, tail.begin() + most, std::byte{});
      rest = tail;
    }
    at += take_chunk<Bits>(chunk, {rest.data(), at % 8}).at - (at % 8);
  }
  return (at + kWordBits - 1) / kWordBits * sizeof(Word) == coded.size();
}

bool take_sparse_fast(std::span<const std::byte> coded, std::span<Word> words) {
  return with_bit_instructions([&] { return take_sparse<FastBits>(coded, words); });
}

}  // namespace

std::vector<Coder> sparse_coders() {
  constexpr Word kMagic = magic_number("sylvbits");
  std::vector<Coder> coders;
  if (available_kernels().front()->has_bit_instructions)
    coders.push_back({kMagic, nullptr, take_sparse_fast});
  coders.push_back({kMagic, nullptr, take_sparse<PlainBits>});
  return coders;
}

}  // namespace sylver
