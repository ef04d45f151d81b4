#include "sylver/tablebase/store/packing.hpp"

#define ZSTD_STATIC_LINKING_ONLY  // For the name of the literal mode.
#include <zstd.h>

#include <algorithm>
#include <new>
#include <string>

#include "sylver/core/errors.hpp"

namespace sylver {
namespace {

constexpr int kHuffmanLiterals = 1;
constexpr int kRawLiterals = 2;

/// Tests whether at least a fifth of the bits are set and a fifth clear. Huffman coding of such
/// words costs more time than the smaller file saves.
bool is_balanced(std::span<const Word> words) {
  // An odd step meets every place in a cache line.
  constexpr std::size_t kStep = 37;
  std::size_t set = 0;
  std::size_t sampled = 0;
  for (std::size_t i = 0; i < words.size(); i += kStep, sampled += kWordBits)
    set += popcount(words[i]);
  return 5 * std::min(set, sampled - set) >= sampled;
}

}  // namespace

Packer::Packer()
    : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!compressor_ || !decompressor_) throw std::bad_alloc();
  // Cubes have few repeats but very uneven bytes. A negative level barely looks for repeats, and
  // the literal mode keeps Huffman coding on. A zstd without that mode gets its usual level.
  has_literal_modes_ =
      ZSTD_isError(ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_literalCompressionMode,
                                          kHuffmanLiterals)) == 0;
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel,
                         has_literal_modes_ ? -1000 : 1);
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
}

std::size_t Packer::most_bytes(std::size_t words) {
  return ZSTD_compressBound(words * sizeof(Word));
}

std::span<const std::byte> Packer::pack(std::span<const Word> words, bool sparse) {
  assert(words.size() <= kFrameWords);
  if (sparse && bytes_.put != nullptr && words.size() % Coder::kGroupWords == 0) {
    const auto frame = bytes_.pack(words, buffer(Coder::most_bytes(words.size())));
    if (frame.size() <= words.size_bytes()) return frame;
  }
  if (has_literal_modes_) {
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_literalCompressionMode,
                           is_balanced(words) ? kRawLiterals : kHuffmanLiterals);
  }
  const std::span<std::byte> room = buffer(most_bytes(words.size()));
  const std::size_t bytes =
      ZSTD_compress2(compressor_.get(), room.data(), room.size(), words.data(), words.size_bytes());
  if (ZSTD_isError(bytes) != 0) {
    throw SystemFailure(std::string("cannot pack a cube: ") + ZSTD_getErrorName(bytes));
  }
  return room.first(bytes);
}

bool Packer::unpack(std::span<const std::byte> frame, std::span<Word> words, bool is_trusted) {
  if (bytes_.is_frame(frame)) return bytes_.unpack(frame, words, is_trusted);
  if (sparse_.is_frame(frame)) return sparse_.unpack(frame, words);
  return ZSTD_decompressDCtx(decompressor_.get(), words.data(), words.size_bytes(), frame.data(),
                             frame.size()) == words.size_bytes();
}

std::span<std::byte> Packer::buffer(std::size_t bytes) {
  if (buffer_.size() < bytes) buffer_.resize(bytes);
  return {buffer_.data(), bytes};
}

}  // namespace sylver
