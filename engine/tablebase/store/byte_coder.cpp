#include "sylver/tablebase/store/byte_coder.hpp"

#include <algorithm>
#include <cstring>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/store/byte_steps.hpp"
#include "sylver/tablebase/store/coded_frame.hpp"

namespace sylver {
namespace byte_steps {
namespace {

constexpr Word kByteMagic = magic_number("sylvbyte");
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

std::size_t drop_zeros_plainly(const Byte* bytes, std::size_t count, Byte* mask, Byte* rest) {
  std::fill_n(mask, count / 8, 0);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (bytes[i] == 0) continue;
    mask[i / 8] |= 1 << (i % 8);
    rest[kept++] = bytes[i];
  }
  return kept;
}

std::size_t add_zeros_plainly(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes) {
  std::size_t taken = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const bool set = ((mask[i / 8] >> (i % 8)) & 1) != 0;
    bytes[i] = set ? rest[taken++] : 0;
  }
  return taken;
}

std::size_t encode_plainly(const Alphabet& alphabet, const Byte* bytes, std::size_t count,
                           Byte* codes, Byte* rest) {
  std::fill_n(codes, (count + 1) / 2, 0);
  std::size_t escaped = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Byte code = alphabet.codes[bytes[i]];
    codes[i / 2] |= code << (4 * (i % 2));
    if (code == kEscape) rest[escaped++] = bytes[i];
  }
  return escaped;
}

std::size_t decode_plainly(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                           std::size_t count, Byte* bytes) {
  std::size_t taken = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const int code = (codes[i / 2] >> (4 * (i % 2))) & kEscape;
    bytes[i] = code == kEscape ? rest[taken++] : alphabet.bytes[code];
  }
  return taken;
}

const Steps& choose([[maybe_unused]] bool use_instructions) {
#if defined(__x86_64__)
  if (use_instructions) return kAvx512;
#endif
  static constexpr Steps kPlain = {&drop_zeros_plainly, &add_zeros_plainly, &encode_plainly,
                                   &decode_plainly};
  return kPlain;
}

/// Returns the end of what it wrote.
Byte* put_chunk(const Steps& steps, std::span<const Byte> chunk, Byte* out) {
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

template <class To, class From>
std::span<To> seen_as(std::span<From> items) {
  using Void = std::conditional_t<std::is_const_v<From>, const void, void>;
  return {static_cast<To*>(static_cast<Void*>(items.data())), items.size_bytes()};
}

}  // namespace
}  // namespace byte_steps

bool ByteCoder::has_instructions() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2");
#else
  return false;
#endif
}

bool ByteCoder::is_frame(std::span<const std::byte> frame) {
  return has_magic(frame, byte_steps::kByteMagic);
}

std::span<std::byte> ByteCoder::pack(std::span<const Word> words, std::span<std::byte> room) const {
  using namespace byte_steps;
  assert(words.size() % kGroupWords == 0 && room.size() >= most_bytes(words.size()));
  const auto bytes = seen_as<const Byte>(words);
  const Steps& steps = choose(use_instructions_);
  Byte* const start = seen_as<Byte>(room).data();
  std::memcpy(start, &kByteMagic, sizeof kByteMagic);
  Byte* out = start + sizeof kByteMagic;
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    out = put_chunk(steps, bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at)), out);
  }
  return seal(room, out - start, words.size());
}

bool ByteCoder::unpack(std::span<const std::byte> frame, std::span<Word> words) const {
  using namespace byte_steps;
  if (!is_frame(frame) || words.size() % kGroupWords != 0 || !is_sealed(frame, words.size()))
    return false;
  auto in =
      seen_as<const Byte>(frame.first(frame.size() - sizeof(Word)).subspan(sizeof kByteMagic));
  const Steps& steps = choose(use_instructions_);
  const auto bytes = seen_as<Byte>(words);
  for (std::size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    if (!take_chunk(steps, in, bytes.subspan(at, std::min(kChunkBytes, bytes.size() - at))))
      return false;
  }
  return in.empty();
}

}  // namespace sylver
