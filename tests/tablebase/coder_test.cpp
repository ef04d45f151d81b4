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

template <class Coder>
std::vector<std::byte> frame_by(const Coder& coder, const std::vector<Word>& words) {
  std::vector<std::byte> room(Coder::most_bytes(words.size()));
  const auto frame = coder.pack(words, room);
  return {frame.begin(), frame.end()};
}

/// The coder with this processor's instructions, and without them.
template <class Coder>
std::array<Coder, 2> both_ways() {
  return {Coder(std::same_as<Coder, ByteCoder> ? ByteCoder::has_instructions()
                                               : available_kernels().front()->has_bit_instructions),
          Coder(false)};
}

void mend_checksum(std::vector<std::byte>& frame, std::size_t words) {
  const auto coded = std::span(frame).first(frame.size() - sizeof(Word));
  const Word sum = checksum(coded, words);
  std::memcpy(&frame[coded.size()], &sum, sizeof sum);
}

TEST_CASE_TEMPLATE("coder: words of any density come back, whatever the instructions", Coder,
                   SparseCoder, ByteCoder) {
  Random random(31);
  const auto coders = both_ways<Coder>();
  for (int trial = 0; trial < 72; ++trial) {
    const auto words = thinned_words(Coder::kGroupWords * random.between(1, trial < 24 ? 3 : 400),
                                     trial % 12, random);
    const auto frame = frame_by(coders[0], words);
    CHECK(frame == frame_by(coders[1], words));
    for (const Coder& coder : coders) {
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
  CHECK(static_cast<double>(frame_by(both_ways<SparseCoder>()[0], words).size()) < kMostBytes);

  // The byte coder counts on there being no move from one P lane to another.
  for (Word& word : words) word = kernel_named("auto").solve_word({bit(6) - 1}, {}, ~word);
  CHECK(static_cast<double>(frame_by(both_ways<ByteCoder>()[0], words).size()) < 0.9 * kMostBytes);
}

TEST_CASE_TEMPLATE("coder: a damaged frame is refused", Coder, SparseCoder, ByteCoder) {
  Random random(33);
  const auto words = thinned_words(2048, 4, random);
  for (const Coder& coder : both_ways<Coder>()) {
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
  for (const ByteCoder& coder : both_ways<ByteCoder>()) {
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

TEST_CASE("coder: a byte frame is laid out as docs/formats.md says") {
  // These bytes have the first code, the second code of the second round, and no code.
  const std::vector<Word> words = {0xFF0048'0001, 0, 0, 0, 0, 0, 0, 0};
  std::vector<std::byte> frame;
  for (const int byte : std::initializer_list<int>{'s', 'y', 'l', 'v', 'b',  'y',     't',  'e', 3,
                                                   0,   2,   0,   1,   0,    0b10101, 0,    0,   0,
                                                   0,   0,   0,   0,   0xF0, 0x0F,    0xF1, 0xFF})
    frame.push_back(static_cast<std::byte>(byte));
  frame.resize(frame.size() + sizeof(Word));
  mend_checksum(frame, words.size());
  CHECK(frame_by(ByteCoder(false), words) == frame);
}

TEST_CASE("coder: a packer leaves dense words to zstd, and reads the frames of every coder") {
  Random random(34);
  Packer packer;
  const auto check_unpacked = [&](const auto& frame, const std::vector<Word>& words) {
    std::vector<Word> back(words.size());
    CHECK(packer.unpack(frame, back));
    CHECK(back == words);
  };
  for (const int halvings : {1, 4}) {
    const auto words = thinned_words(512, halvings, random);
    const auto packed = packer.pack(words, true);
    const std::vector frame(packed.begin(), packed.end());
    CHECK((SparseCoder::is_frame(frame) || ByteCoder::is_frame(frame)) == (halvings == 4));
    check_unpacked(frame, words);
    check_unpacked(frame_by(SparseCoder(false), words), words);
    check_unpacked(frame_by(ByteCoder(false), words), words);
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
