// The page has no zstd. No plan counts on packing, so a table asks for it only if it has outgrown
// its estimate.
#include "sylver/tablebase/store/packing.hpp"

namespace sylver {

Packer::Packer() : compressor_(nullptr, nullptr), decompressor_(nullptr, nullptr) {}
std::size_t Packer::most_bytes(std::size_t /*words*/) { throw OutOfMemory(); }
std::span<const std::byte> Packer::pack(std::span<const Word> /*words*/, bool /*sparse*/) {
  throw OutOfMemory();
}

}  // namespace sylver
