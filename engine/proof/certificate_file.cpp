#include "sylver/proof/certificate_file.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>

#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"

namespace sylver {

std::string certificate_file(const std::filesystem::path& path, std::string text) {
  constexpr std::size_t kLargestPlain = 4 * kMiB;
  constexpr int kLevel = 9;
  if (path.extension() != ".zst" && text.size() <= kLargestPlain) return text;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_inBuffer in = {text.data(), text.size(), 0};
  std::string bytes;
  std::string piece(ZSTD_CStreamOutSize(), '\0');
  for (std::size_t left = 1; left != 0;) {
    ZSTD_outBuffer out = {piece.data(), piece.size(), 0};
    left = ZSTD_compressStream2(context.get(), &out, &in, ZSTD_e_end);
    if (ZSTD_isError(left) != 0) throw SystemFailure(ZSTD_getErrorName(left));
    bytes.append(piece, 0, out.pos);
  }
  return bytes;
}

bool is_compressed(std::string_view bytes) {
  // A file may start with any of the 16 kinds of skippable frame, as those of pzstd do.
  return bytes.starts_with("\x28\xB5\x2F\xFD") ||
         (bytes.size() >= 4 && (bytes[0] & 0xF0) == 0x50 && bytes.substr(1, 3) == "\x2A\x4D\x18");
}

std::function<std::string_view()> decompressing(std::function<std::string_view()> bytes,
                                                std::uint64_t most_window_bytes) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, 31);
  return [=, bytes = std::move(bytes), piece = std::string(ZSTD_DStreamOutSize(), '\0'),
          unread = std::string_view(), text_bytes = std::uint64_t{0},
          is_in_frame = true]() mutable -> std::string_view {
    ZSTD_outBuffer out = {piece.data(), piece.size(), 0};
    while (out.pos == 0) {
      if (unread.empty()) unread = bytes();
      if (unread.empty() && !is_in_frame) return {};
      ZSTD_inBuffer in = {unread.data(), unread.size(), 0};
      const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
      if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
        throw TooLarge(
            "its zstd window does not fit in the address space; pack it with a shorter one");
      is_in_frame = left != 0;
      if (ZSTD_isError(left) != 0 || (is_in_frame && out.pos == 0 && unread.empty()))
        throw DamagedFile("its compressed data is damaged or cut short");
      unread.remove_prefix(in.pos);
    }
    text_bytes += out.pos;
    // A window takes up memory only as far as the text has filled it.
    if (std::min<std::uint64_t>(text_bytes, ZSTD_sizeof_DCtx(context.get())) > most_window_bytes)
      throw TooLarge("its zstd window is larger than " + format_bytes(most_window_bytes) +
                     "; raise `memory`");
    return {piece.data(), out.pos};
  };
}

}  // namespace sylver
