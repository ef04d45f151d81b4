#include "sylver/proof/certificate_file.hpp"

#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// What `zstd --long=31` makes of a pipe: no size, and a window of 2 GiB. Each block is one run.
std::string long_frame(int blocks, char letter) {
  std::string frame("\x28\xB5\x2F\xFD\x00\xA8", 6);
  for (int left = blocks; left > 0; --left) frame += {left == 1 ? '\3' : '\2', 0, 0x10, letter};
  return frame;
}
constexpr std::size_t kZstdBlock = 128 * kKiB;

std::string decompressed(std::string_view bytes, std::uint64_t most_window_bytes) {
  const auto frames = decompressing([&] { return std::exchange(bytes, {}); }, most_window_bytes);
  std::string text;
  for (std::string_view piece = frames(); !piece.empty(); piece = frames()) text += piece;
  return text;
}

TEST_CASE("proof: a certificate may have several frames, and skippable ones") {
  for (const char magic : {'\x50', '\x5F'}) {
    const std::string skipped = magic + std::string("\x2A\x4D\x18\4\0\0\0size", 11);
    const std::string half = skipped + certificate_file("half.zst", "half");
    const std::string whole = fmt::format("{0}{0}{1}", half, skipped);
    CHECK(is_compressed(whole));
    CHECK(decompressed(whole, kMiB) == "halfhalf");
    CHECK_THROWS_AS(decompressed(whole.substr(0, whole.size() - 1), kMiB), DamagedFile);
  }
  for (const char* text : {"", "P", "P 2 3\n", "`*M\x18"}) CHECK_FALSE(is_compressed(text));
}

TEST_CASE("proof: a long window counts towards the cap as far as it is filled") {
  CHECK(decompressed(long_frame(3, 'a'), kMiB) == std::string(3 * kZstdBlock, 'a'));
  const std::string refusal = error_of<TooLarge>([] { decompressed(long_frame(9, 'a'), kMiB); });
  CHECK(contains(refusal, "window"));
  CHECK(contains(refusal, "`memory`"));
}

}  // namespace
}  // namespace sylver::test
