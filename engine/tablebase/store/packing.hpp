// Compresses cubes. About one lane in twelve is P, so they shrink 2.4 times. The byte coder takes
// those if the processor suits it. zstd takes the rest, and the dense masks and planes.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sylver/core/units.hpp"
#include "sylver/tablebase/store/coder.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace sylver {

inline constexpr std::size_t kFrameWords = 128 * kKiB / sizeof(Word);

/// Each thread packs and unpacks with a Packer of its own.
class Packer {
 public:
  /// A packer takes at most this much memory.
  static constexpr std::size_t kMemory = 3 * kMiB / 2;
#if defined(__wasm__)
  /// The WebAssembly build has no zstd, so its tables stay plain.
  static constexpr bool kIsAvailable = false;
#else
  static constexpr bool kIsAvailable = true;
#endif

  Packer();

  static std::size_t most_bytes(std::size_t words);

  /// Returns the packed frame, which lasts until the next call.
  std::span<const std::byte> pack(std::span<const Word> words, bool sparse = false);
  /// Returns false if the frame is not one of this length, or fails its checksum.
  [[nodiscard]] bool unpack(std::span<const std::byte> frame, std::span<Word> words,
                            bool is_trusted = false);
  /// Returns room to read one frame into.
  std::span<std::byte> buffer(std::size_t bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> decompressor_;
  bool has_literal_modes_;
  Coder sparse_ = sparse_coders().front();
  Coder bytes_ = byte_coders().front();
  std::vector<std::byte> buffer_;
};

}  // namespace sylver
