// The two coders of P-lanes, and the packer that chooses among them and zstd.
#include <cstring>

#include "sylver/core/checksum.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "sylver/tablebase/store/packing.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// One bit in 2^halvings is set.
std::vector<Word> thinned_words(std::size_t count, int halvings, Random& random) {
  std::vector<Word> words(count, ~Word{0});
  for (Word& word : words) {
    for (int i = 0; i < halvings; ++i) word &= random.word();
  }
  return words;
}

/// Codes bytes as docs/storage.md says.
std::size_t put_bytes_plainly(std::span<const Word> words, std::byte* out) {
  const std::vector<std::vector<int>> alphabets = {
      {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x06, 0x09, 0x12, 0x14, 0x28, 0x41, 0x82},
      {0x21, 0x48, 0x60, 0x84, 0x90, 0x16, 0x29, 0x49, 0x61, 0x68, 0x86, 0x92, 0x94, 0x69, 0x96}};
  std::vector<std::uint8_t> coded;
  for (std::size_t at = 0; at < words.size(); at += 1024) {
    const auto chunk =
        std::as_bytes(words.subspan(at, std::min<std::size_t>(1024, words.size() - at)));
    const std::size_t start = coded.size();
    std::vector<std::uint16_t> counts;
    std::vector<int> rest;
    coded.resize(start + 6 + (chunk.size() / 8));
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      if (chunk[i] == std::byte{}) continue;
      coded[start + 6 + (i / 8)] |= 1 << (i % 8);
      rest.push_back(static_cast<int>(chunk[i]));
    }
    for (const std::vector<int>& alphabet : alphabets) {
      counts.push_back(rest.size());
      const std::vector<int> bytes = std::exchange(rest, {});
      for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto code = std::ranges::find(alphabet, bytes[i]) - alphabet.begin();
        if (i % 2 == 0) coded.push_back(0);
        coded.back() |= code << (4 * (i % 2));
        if (code == 15) rest.push_back(bytes[i]);
      }
    }
    counts.push_back(rest.size());
    coded.insert(coded.end(), rest.begin(), rest.end());
    std::memcpy(&coded[start], counts.data(), 6);
  }
  std::memcpy(out, coded.data(), coded.size());
  return coded.size();
}

std::vector<std::byte> frame_by(const Coder& coder, const std::vector<Word>& words) {
  std::vector<std::byte> room(Coder::most_bytes(words.size()));
  const auto frame = coder.pack(words, room);
  return {frame.begin(), frame.end()};
}

/// Codes sparse words as docs/storage.md says.
std::size_t put_sparse_plainly(std::span<const Word> words, std::byte* out) {
  std::vector<bool> bits;
  const auto put = [&](Word word, Word places) {
    for (const int place : Elements(places)) bits.push_back(has(word, place));
  };
  for (std::size_t at = 0; at < words.size(); at += 1024) {
    const auto chunk = words.subspan(at, std::min<std::size_t>(1024, words.size() - at));
    std::array<std::vector<Word>, 4> levels = {std::vector(chunk.begin(), chunk.end())};
    std::array<bool, 3> meet{};
    for (int k = 0; k < 3; ++k) {
      for (std::size_t i = 0; i < levels[k].size(); i += 2) {
        levels[k + 1].push_back(levels[k][i] | levels[k][i + 1]);
        meet[k] |= (levels[k][i] & levels[k][i + 1]) != 0;
      }
    }
    for (const Word word : levels[3]) put(word, ~Word{0});
    for (int k = 2; k >= 0; --k) {
      for (std::size_t i = 0; i < levels[k].size(); i += 2) put(levels[k][i], levels[k + 1][i / 2]);
      bits.push_back(meet[k]);
      for (std::size_t i = 0; meet[k] && i < levels[k].size(); i += 2)
        put(levels[k][i + 1], levels[k][i]);
    }
  }
  const std::size_t bytes = (bits.size() + kWordBits - 1) / kWordBits * sizeof(Word);
  std::fill_n(out, bytes, std::byte{});
  for (std::size_t i = 0; i < bits.size(); ++i)
    out[i / 8] |= static_cast<std::byte>(bits[i] ? 1 : 0) << (i % 8);
  return bytes;
}

/// Lists the coders of a format. Those that cannot pack do so plainly.
template <auto Listed, auto PutPlainly>
struct WaysOf {
  static std::vector<Coder> all() {
    std::vector<Coder> coders = Listed();
    for (Coder& coder : coders) {
      if (coder.put == nullptr) coder.put = PutPlainly;
    }
    return coders;
  }
};
struct SparseWays : WaysOf<sparse_coders, put_sparse_plainly> {};
struct ByteWays : WaysOf<byte_coders, put_bytes_plainly> {};

void mend_checksum(std::vector<std::byte>& frame, std::size_t words) {
  const auto coded = std::span(frame).first(frame.size() - sizeof(Word));
  const Word sum = checksum(coded, words);
  std::memcpy(&frame[coded.size()], &sum, sizeof sum);
}

TEST_CASE_TEMPLATE("coder: words of any density come back, whatever the instructions", Ways,
                   SparseWays, ByteWays) {
  Random random(31);
  const auto coders = Ways::all();
  for (int trial = 0; trial < 72; ++trial) {
    const auto words = thinned_words(Coder::kGroupWords * random.between(1, trial < 24 ? 3 : 400),
                                     trial % 12, random);
    const auto frame = frame_by(coders.back(), words);
    for (const Coder& coder : coders) {
      CHECK(frame == frame_by(coder, words));
      std::vector<Word> back(words.size(), 1);
      CHECK(coder.unpack(frame, back));
      CHECK(back == words);
    }
  }
}

TEST_CASE("coder: one bit in sixteen takes little more than its entropy") {
  constexpr double kEntropy = 0.337;
  constexpr double kMostBytes = 1.17 * kEntropy * kFrameWords * sizeof(Word);
  Random random(32);
  auto words = thinned_words(kFrameWords, 4, random);
  // The byte coder counts on there being no move from one P lane to another.
  for (Word& word : words) word = kernel_named("auto").solve_word({bit(6) - 1}, {}, ~word);
  CHECK(static_cast<double>(frame_by(ByteWays::all().front(), words).size()) < 0.9 * kMostBytes);
}

TEST_CASE_TEMPLATE("coder: a damaged frame is refused", Ways, SparseWays, ByteWays) {
  Random random(33);
  const auto words = thinned_words(2048, 4, random);
  for (const Coder& coder : Ways::all()) {
    const auto frame = frame_by(coder, words);
    std::vector<Word> back(words.size());
    CHECK_FALSE(coder.unpack(frame, std::span(back).first(1024)));
    for (int trial = 0; trial < 200; ++trial) {
      auto damaged = frame;
      damaged[random.word() % damaged.size()] ^= std::byte{1} << random.between(0, 7);
      CHECK_FALSE(coder.unpack(damaged, back));

      // A true checksum must not let a short frame be read past its end.
      std::vector cut(frame.begin(), frame.begin() + (8L * random.between(2, 300)));
      mend_checksum(cut, back.size());
      CHECK_FALSE(coder.unpack(cut, back));
    }
  }
}

TEST_CASE(
    "coder: a byte frame with a wrong count or mask is refused, though its checksum is true") {
  Random random(35);
  const auto words = thinned_words(1024, 3, random);
  for (const Coder& coder : ByteWays::all()) {
    std::vector<Word> back(words.size());
    // The three counts follow the magic number, and the mask follows them.
    for (int place = 64; place < 200; ++place) {
      auto frame = frame_by(coder, words);
      frame[place / 8] ^= std::byte{1} << (place % 8);
      mend_checksum(frame, words.size());
      CHECK_FALSE(coder.unpack(frame, back));
    }
  }
}

TEST_CASE("coder: a byte frame is laid out as docs/storage.md says") {
  // These bytes have the first code, the second code of the second round, and no code.
  const std::vector<Word> words = {0xFF0048'0001, 0, 0, 0, 0, 0, 0, 0};
  std::vector<std::byte> frame;
  for (const int byte : std::initializer_list<int>{'s', 'y', 'l', 'v', 'b',  'y',     't',  'e', 3,
                                                   0,   2,   0,   1,   0,    0b10101, 0,    0,   0,
                                                   0,   0,   0,   0,   0xF0, 0x0F,    0xF1, 0xFF})
    frame.push_back(static_cast<std::byte>(byte));
  frame.resize(frame.size() + sizeof(Word));
  mend_checksum(frame, words.size());
  CHECK(frame_by(ByteWays::all().back(), words) == frame);
}

TEST_CASE("coder: a packer leaves dense words to zstd, and reads the frames of every coder") {
  Random random(34);
  Packer packer;
  const Coder bytes = byte_coders().front();
  const auto check_unpacked = [&](const auto& frame, const std::vector<Word>& words) {
    std::vector<Word> back(words.size());
    CHECK(packer.unpack(frame, back));
    CHECK(back == words);
  };
  for (const int halvings : {1, 4}) {
    const auto words = thinned_words(512, halvings, random);
    const auto packed = packer.pack(words, true);
    const std::vector frame(packed.begin(), packed.end());
    CHECK(bytes.is_frame(frame) == (halvings == 4 && bytes.put != nullptr));
    check_unpacked(frame, words);
    check_unpacked(frame_by(SparseWays::all().back(), words), words);
    check_unpacked(frame_by(ByteWays::all().back(), words), words);
  }
}

TEST_CASE("coder: a mask is stored as it is, unless most of its bits are equal") {
  Random random(36);
  Packer packer;
  for (const int halvings : {2, 3, 2}) {
    auto words = thinned_words(kFrameWords, halvings, random);
    for (Word& word : words) word = ~word;
    CHECK((packer.pack(words).size() < kFrameWords * sizeof(Word)) == (halvings == 3));
  }
}

}  // namespace
}  // namespace sylver::test
