// Packs cubes a byte at a time, as tightly as the sparse coder, and with AVX-512 much faster.
//
// The eight lanes of a byte form a cube in which neighbours are seldom both P. That leaves 35
// values, and half of the bytes are 0. A mask marks the others, and each of those has a code of
// four bits or, if it is rare, two codes.
#include <algorithm>
#include <array>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/store/coder.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace sylver {
namespace byte_steps {
namespace {

using Byte = std::uint8_t;

/// A step may write this many bytes past its output, and read as many past an input other than the
/// frame.
constexpr std::size_t kSlack = 64;

/// This code passes its byte on to the next round.
constexpr Byte kEscape = 15;

/// The bytes that have a code in one round.
struct Alphabet {
  std::array<Byte, kEscape + 1> bytes;
  std::array<Byte, 256> codes{};

  constexpr explicit Alphabet(const std::array<Byte, kEscape + 1>& listed) : bytes(listed) {
    codes.fill(kEscape);
    for (Byte code = 0; code < kEscape; ++code) codes[bytes[code]] = code;
  }
};

/// A chunk is coded a round at a time, so it should fit in the first-level cache.
constexpr std::size_t kChunkBytes = 8192;

/// The commonest bytes have one P lane, then two that are two moves apart, then three.
constexpr std::array kAlphabets = {Alphabet({0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x06,
                                             0x09, 0x12, 0x14, 0x28, 0x41, 0x82}),
                                   Alphabet({0x21, 0x48, 0x60, 0x84, 0x90, 0x16, 0x29, 0x49, 0x61,
                                             0x68, 0x86, 0x92, 0x94, 0x69, 0x96})};
constexpr std::size_t kRounds = kAlphabets.size();

/// How many bytes of a chunk enter each round, and how many are left after the last.
using Counts = std::array<std::uint16_t, kRounds + 1>;
using Lists = std::array<std::array<Byte, kChunkBytes + kSlack>, kRounds + 1>;

/// These steps let any processor read a frame. Each returns how many bytes of `rest` it used.
struct PlainSteps {
  static std::size_t add_zeros(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes) {
    std::size_t taken = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const bool set = ((mask[i / 8] >> (i % 8)) & 1) != 0;
      bytes[i] = set ? rest[taken++] : 0;
    }
    return taken;
  }

  static std::size_t decode(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                            std::size_t count, Byte* bytes) {
    std::size_t taken = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const int code = (codes[i / 2] >> (4 * (i % 2))) & kEscape;
      bytes[i] = code == kEscape ? rest[taken++] : alphabet.bytes[code];
    }
    return taken;
  }
};

#if defined(__x86_64__)
SYLVER_BEGIN_TARGET("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi2,popcnt")
struct FastSteps {
  static constexpr std::size_t kVectorBytes = sizeof(__m512i);
  // The zero-masking forms with a full mask stand in for the plain ones, on which gcc 12 warns.
  static constexpr Word kAll = ~Word{0};

  /// Selects the first `count` bytes of a vector, or all of them.
  static Word first_bytes(std::size_t count) {
    return _bzhi_u64(kAll, std::min(count, kVectorBytes));
  }

  static std::size_t append(__m512i bytes, Word chosen, Byte* list) {
    _mm512_storeu_si512(list, _mm512_maskz_compress_epi8(chosen, bytes));
    return _mm_popcnt_u64(chosen);
  }

  /// Marks the bytes of whole cache lines that are not 0 in `mask`, and copies those to `rest`.
  static std::size_t drop_zeros(const Byte* bytes, std::size_t count, Byte* mask, Byte* rest) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m512i line = _mm512_loadu_si512(bytes + at);
      const Word set = _mm512_test_epi8_mask(line, line);
      std::memcpy(mask + (at / 8), &set, sizeof set);
      kept += append(line, set, rest + kept);
    }
    return kept;
  }

  static std::size_t add_zeros(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes) {
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      Word set = 0;
      std::memcpy(&set, mask + (at / 8), sizeof set);
      const __m512i next = _mm512_loadu_si512(rest + taken);
      _mm512_storeu_si512(bytes + at, _mm512_maskz_expand_epi8(set, next));
      taken += _mm_popcnt_u64(set);
    }
    return taken;
  }

  static __m512i look_up(const Byte* table, __m512i bytes) {
    return _mm512_permutex2var_epi8(_mm512_loadu_si512(table), bytes,
                                    _mm512_loadu_si512(table + kVectorBytes));
  }

  /// Writes two codes to a byte, the first in its low half, and copies what escapes to `rest`.
  static std::size_t encode(const Alphabet& alphabet, const Byte* bytes, std::size_t count,
                            Byte* codes, Byte* rest) {
    const std::array<Byte, 256> table = alphabet.codes;
    std::size_t escaped = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m512i line = _mm512_loadu_si512(bytes + at);
      const __m512i code = _mm512_maskz_mov_epi8(
          first_bytes(count - at),
          _mm512_mask_blend_epi8(_mm512_movepi8_mask(line), look_up(table.data(), line),
                                 look_up(&table[2 * kVectorBytes], line)));
      escaped +=
          append(line, _mm512_cmpeq_epi8_mask(code, _mm512_set1_epi8(kEscape)), rest + escaped);
      const __m512i pairs = _mm512_maddubs_epi16(code, _mm512_set1_epi16(0x1001));
      const __m256i packed = _mm512_maskz_cvtepi16_epi8(~0U, pairs);
      std::memcpy(codes + (at / 2), &packed, sizeof packed);
    }
    return escaped;
  }

  static std::size_t decode(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                            std::size_t count, Byte* bytes) {
    const __m512i table =
        _mm512_maskz_broadcast_i32x4(0xFFFF, _mm_loadu_epi8(alphabet.bytes.data()));
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const auto in_frame = static_cast<__mmask32>(first_bytes((count - at + 1) / 2));
      const __m512i pairs =
          _mm512_cvtepu8_epi16(_mm256_maskz_loadu_epi8(in_frame, codes + (at / 2)));
      const __m512i code = (pairs | _mm512_slli_epi16(pairs, 4)) & _mm512_set1_epi8(kEscape);
      const Word escapes = _mm512_cmpeq_epi8_mask(code, _mm512_set1_epi8(kEscape));
      _mm512_storeu_si512(bytes + at,
                          _mm512_mask_expand_epi8(_mm512_shuffle_epi8(table, code), escapes,
                                                  _mm512_loadu_si512(rest + taken)));
      taken += _mm_popcnt_u64(escapes);
    }
    return taken;
  }
};
SYLVER_END_TARGET

/// Returns the end of what it wrote.
Byte* put_chunk(std::span<const Byte> chunk, Byte* out) {
  Lists lists;
  Counts counts{};
  Byte* next = out + sizeof counts;
  counts[0] = FastSteps::drop_zeros(chunk.data(), chunk.size(), next, lists[0].data());
  next += chunk.size() / 8;
  for (std::size_t round = 0; round < kRounds; ++round) {
    counts[round + 1] = FastSteps::encode(kAlphabets[round], lists[round].data(), counts[round],
                                          next, lists[round + 1].data());
    next += (counts[round] + 1) / 2;
  }
  std::memcpy(out, counts.data(), sizeof counts);
  return std::copy_n(lists.back().data(), counts.back(), next);
}

std::size_t put(std::span<const Word> words, std::byte* start, bool /*is_fast*/) {
  const std::span bytes(reinterpret_cast<const Byte*>(words.data()), words.size_bytes());
  auto* out = reinterpret_cast<Byte*>(start);
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes)
    out = put_chunk(bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at)), out);
  return reinterpret_cast<std::byte*>(out) - start;
}
#else
using FastSteps = PlainSteps;
#endif

/// Takes a chunk from the front of `in`. Returns false if its parts do not fit together.
template <class Steps>
bool take_chunk(std::span<const Byte>& in, std::span<Byte> chunk) {
  Counts counts{};
  if (in.size() < sizeof counts) return false;
  std::memcpy(counts.data(), in.data(), sizeof counts);
  std::array<std::size_t, kRounds + 1> starts = {sizeof counts + (chunk.size() / 8)};
  for (std::size_t round = 0; round < kRounds; ++round)
    starts[round + 1] = starts[round] + ((counts[round] + 1) / 2);
  const std::size_t end = starts.back() + counts.back();
  if (end > in.size() || std::ranges::max(counts) > chunk.size()) return false;

  Lists lists;
  std::copy_n(in.data() + starts.back(), counts.back(), lists.back().data());
  for (std::size_t round = kRounds; round-- > 0;) {
    if (Steps::decode(kAlphabets[round], in.data() + starts[round], lists[round + 1].data(),
                      counts[round], lists[round].data()) != counts[round + 1])
      return false;
  }
  const Byte* mask = in.data() + sizeof counts;
  in = in.subspan(end);
  return Steps::add_zeros(mask, lists[0].data(), chunk.size(), chunk.data()) == counts[0];
}

bool take(std::span<const std::byte> coded, std::span<Word> words, bool is_fast) {
  std::span in(reinterpret_cast<const Byte*>(coded.data()), coded.size());
  const std::span bytes(reinterpret_cast<Byte*>(words.data()), words.size_bytes());
  const auto take_one = is_fast ? take_chunk<FastSteps> : take_chunk<PlainSteps>;
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    if (!take_one(in, bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at)))) return false;
  }
  return in.empty();
}

}  // namespace
}  // namespace byte_steps

Coder byte_coder() {
  constexpr Word kMagic = magic_number("sylvbyte");
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2"))
    return {kMagic, true, byte_steps::put, byte_steps::take};
#endif
  return {kMagic, false, nullptr, byte_steps::take};
}

}  // namespace sylver
