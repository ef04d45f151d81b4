// Packs words in which few bits are set, nearly to the entropy of independent bits.
//
// Two words are given by their union, then by which of its bits the first has, and then by which of
// those the second has too. The unions are paired in the same way, three levels deep, where about
// half of their bits are set. Each step is one pext or pdep.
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

constexpr int kUnionLevels = 3;
static_assert(bit(kUnionLevels) == Coder::kGroupWords);
/// A chunk is coded a level at a time, so it should fit in the first-level cache.
constexpr std::size_t kChunkWords = 1024;

struct PlainBits {
  static Word extract(Word set, Word among) { return pext(set, among); }
  static Word deposit(Word ranks, Word among) {
    Word set = 0;
    for (; among != 0; among &= among - 1, ranks >>= 1) set |= among & -among & -(ranks & 1);
    return set;
  }
};

#if defined(__x86_64__)
struct FastBits {
  [[SYLVER_BIT_INSTRUCTIONS]] static Word extract(Word set, Word among) {
    return _pext_u64(set, among);
  }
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

struct BitWriter {
  std::byte* bytes;
  std::size_t at = 0;
  Word last = 0;  ///< The word that `at` is in.

  void put(Word bits, int count) {
    const std::size_t used = at % kWordBits;
    last |= bits << used;
    std::memcpy(bytes + (at / kWordBits * sizeof last), &last, sizeof last);
    last = used + count >= kWordBits ? bits >> 1 >> (kWordBits - 1 - used) : last;
    at += count;
  }
};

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

template <class Bits>
BitWriter put_chunk(std::span<const Word> chunk, BitWriter out) {
  std::array<Word, kChunkWords> unions;
  std::array<std::span<const Word>, kUnionLevels + 1> levels = {chunk};
  std::array<Word, kUnionLevels> shared{};
  Word* next = unions.data();
  for (int level = 0; level < kUnionLevels; ++level) {
    const std::span<const Word> words = levels[level];
    levels[level + 1] = {next, words.size() / 2};
    Word in_both = 0;
    for (std::size_t i = 0; i < words.size(); i += 2) {
      *next++ = words[i] | words[i + 1];
      in_both |= words[i] & words[i + 1];
    }
    shared[level] = in_both;
  }
  for (const Word word : levels.back()) out.put(word, kWordBits);
  for (int level = kUnionLevels - 1; level >= 0; --level) {
    const std::span<const Word> words = levels[level];
    for (std::size_t i = 0; i < words.size(); i += 2) {
      const Word either = words[i] | words[i + 1];
      out.put(Bits::extract(words[i], either), popcount(either));
    }
    // The lanes of neighbouring words are one move apart, so they are seldom both P.
    out.put(shared[level] != 0 ? 1 : 0, 1);
    for (std::size_t i = 0; shared[level] != 0 && i < words.size(); i += 2)
      out.put(Bits::extract(words[i + 1], words[i]), popcount(words[i]));
  }
  return out;
}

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

/// Calls `code(bits, chunk)` for each chunk, where `bits` is one of the two kinds above.
template <class Words, class Code>
void for_each_chunk(bool has_bit_instructions, Words words, const Code& code) {
  for (std::size_t at = 0; at < words.size(); at += kChunkWords) {
    const Words chunk = words.subspan(at, std::min(kChunkWords, words.size() - at));
    has_bit_instructions ? with_bit_instructions([&] { code(FastBits(), chunk); })
                         : code(PlainBits(), chunk);
  }
}

std::size_t put_sparse(std::span<const Word> words, std::byte* start, bool is_fast) {
  BitWriter out{start};
  for_each_chunk(is_fast, words,
                 [&]<class Bits>(Bits, auto chunk) { out = put_chunk<Bits>(chunk, out); });
  out.put(0, static_cast<int>(-out.at % kWordBits));
  return out.at / 8;
}

bool take_sparse(std::span<const std::byte> coded, std::span<Word> words, bool is_fast) {
  // Near its end a frame is read from a copy, so that no read needs a test of its bounds.
  std::array<std::byte, Coder::most_bytes(kChunkWords)> tail;
  std::size_t at = 0;
  for_each_chunk(is_fast, words, [&]<class Bits>(Bits, auto chunk) {
    std::span<const std::byte> rest = coded.subspan(std::min(at / 8, coded.size()));
    if (const std::size_t most = Coder::most_bytes(chunk.size()); rest.size() < most) {
      std::fill(std::ranges::copy(rest, tail.begin()).out, tail.begin() + most, std::byte{});
      rest = tail;
    }
    at += take_chunk<Bits>(chunk, {rest.data(), at % 8}).at - (at % 8);
  });
  return (at + kWordBits - 1) / kWordBits * sizeof(Word) == coded.size();
}

}  // namespace

Coder sparse_coder() {
  return {magic_number("sylvbits"), available_kernels().front()->has_bit_instructions, put_sparse,
          take_sparse};
}

}  // namespace sylver
