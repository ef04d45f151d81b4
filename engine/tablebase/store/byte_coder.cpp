// Packs cubes a byte at a time.
//
// The eight lanes of a byte form a cube in which neighbours are seldom both P. That leaves 35
// values, and half of the bytes are 0. A mask marks the others, and each of those has a code of
// four bits or, if it is rare, two codes.
#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "sylver/tablebase/store/byte_steps.hpp"
#include "sylver/tablebase/store/coder.hpp"

namespace sylver {
namespace byte_steps {
namespace {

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

/// These steps let any processor read a frame.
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

constexpr Steps kPlain = {nullptr, PlainSteps::add_zeros, nullptr, PlainSteps::decode};

/// Returns the end of what it wrote.
[[maybe_unused]] Byte* put_chunk(const Steps& steps, std::span<const Byte> chunk, Byte* out) {
  Lists lists;
  Counts counts{};
  Byte* next = out + sizeof counts;
  counts[0] = steps.drop_zeros(chunk.data(), chunk.size(), next, lists[0].data());
  next += chunk.size() / 8;
  for (std::size_t round = 0; round < kRounds; ++round) {
    counts[round + 1] = steps.encode(kAlphabets[round], lists[round].data(), counts[round], next,
                                     lists[round + 1].data());
    next += (counts[round] + 1) / 2;
  }
  std::memcpy(out, counts.data(), sizeof counts);
  return std::copy_n(lists.back().data(), counts.back(), next);
}

template <const Steps& Own>
std::size_t put(std::span<const Word> words, std::byte* start) {
  const std::span bytes(reinterpret_cast<const Byte*>(words.data()), words.size_bytes());
  auto* out = reinterpret_cast<Byte*>(start);
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes)
    out = put_chunk(Own, bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at)), out);
  return reinterpret_cast<std::byte*>(out) - start;
}

/// Takes a chunk from the front of `in`. Returns false if its parts do not fit together.
bool take_chunk(const Steps& steps, std::span<const Byte>& in, std::span<Byte> chunk) {
  Counts counts{};
  if (in.size() < sizeof counts) return false;
  std::memcpy(counts.data(), in.data(), sizeof counts);
  std::array<std::size_t, kRounds + 1> starts = {sizeof counts + (chunk.size() / 8)};
  for (std::size_t round = 0; round < kRounds; ++round)
    starts[round + 1] = starts[round] + ((counts[round] + 1) / 2);
  const std::size_t end = starts.back() + counts.back();
  if (end > in.size() || std::ranges::max(counts) > chunk.size()) return false;

  // The parts are read from the last to the first, which the processor does not foresee.
  for (std::size_t at = end; at < std::min(2 * end, in.size()); at += kLineWords * sizeof(Word))
    __builtin_prefetch(&in[at]);

  Lists lists;
  std::copy_n(in.data() + starts.back(), counts.back(), lists.back().data());
  for (std::size_t round = kRounds; round-- > 0;) {
    if (steps.decode(kAlphabets[round], in.data() + starts[round], lists[round + 1].data(),
                     counts[round], lists[round].data()) != counts[round + 1])
      return false;
  }
  const Byte* mask = in.data() + sizeof counts;
  in = in.subspan(end);
  return steps.add_zeros(mask, lists[0].data(), chunk.size(), chunk.data()) == counts[0];
}

template <const Steps& Own>
bool take(std::span<const std::byte> coded, std::span<Word> words) {
  std::span in(reinterpret_cast<const Byte*>(coded.data()), coded.size());
  const std::span bytes(reinterpret_cast<Byte*>(words.data()), words.size_bytes());
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    if (!take_chunk(Own, in, bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at))))
      return false;
  }
  return in.empty();
}

}  // namespace
}  // namespace byte_steps

std::vector<Coder> byte_coders() {
  using namespace byte_steps;
  constexpr Word kMagic = magic_number("sylvbyte");
  std::vector<Coder> coders;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2"))
    coders.push_back({kMagic, put<kAvx512>, take<kAvx512>});
  if (available_kernels().front()->has_bit_instructions)
    coders.push_back({kMagic, put<kAvx2>, take<kAvx2>});
#endif
  coders.push_back({kMagic, nullptr, take<kPlain>});
  return coders;
}

}  // namespace sylver
