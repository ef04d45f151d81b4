// The one-word cubes of a table of winners, in a file beside its checkpoint. They can be solved
// again, so a table resumes without the file too, but a large one takes minutes over them.
// docs/storage.md describes it.
#pragma once

#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/store/word_cubes.hpp"

namespace sylver {

template <BitMask Key>
class WordFile {
 public:
  /// Says which table the cubes belong to.
  struct Header {
    Word magic = magic_number("sylvword");
    Word version = 1;
    Word identity = 0;
    Word window = 0;

    bool operator==(const Header&) const = default;
  };

  static std::uint64_t bytes_for(const WordCubes<Key>& cubes) {
    return sizeof(Header) + sizeof(KeptByLevel) + (2 * sizeof(Word)) +
           (total_of(cubes.kept()) * kEntryBytes);
  }

  /// `blocks` counts the table's one-word blocks, with those whose cube is 0.
  static void write(const std::filesystem::path& path, Header header, Word blocks,
                    const WordCubes<Key>& cubes) {
    replace_file(path, [&](File& file) {
      FileWriter out(file, kPieceBytes);
      out.array(std::array{header});
      out.numbers(blocks);
      out.array(cubes.kept());
      std::vector<Key> keys;
      std::vector<Word> words;
      const auto write_run = [&] {
        out.array(std::exchange(keys, {}));
        out.array(std::exchange(words, {}));
      };
      cubes.for_each([&](Key key, Word cube) {
        keys.push_back(key);
        words.push_back(cube);
        if (keys.size() == kRun) write_run();
      });
      write_run();
      out.seal();
    });
  }

  /// Checks the whole file. Throws DamagedFile, or BadInput for a format of a later release.
  WordFile(const std::filesystem::path& path, Header expected) : in_(path) {
    in_.unseal(kPieceBytes);
    const Header header = in_.array<Header>(1)[0];
    in_.require_known(header.magic != expected.magic || header.version <= expected.version);
    in_.require(header == expected, "belongs to another table");
    blocks = in_.number();
    for (Word& count : kept_) count = in_.number(blocks);
    in_.require(kept() <= blocks && in_.left() == kept() * kEntryBytes, "has the wrong length");
  }

  [[nodiscard]] Word kept() const { return total_of(kept_); }

  void read_into(WordCubes<Key>& cubes, Workers& workers, const Budget& budget) {
    for (int level = 0; level < std::ssize(kept_); ++level) {
      if (kept_[level] != 0) cubes.open_level(level, kept_[level]);
    }
    for (Word left = kept(); left > 0; left -= std::min(left, kRun)) {
      budget.stop_if_spent();
      const std::vector<Key> keys = in_.array<Key>(std::min(left, kRun));
      cubes.add(keys, in_.array<Word>(keys.size()), workers);
    }
  }

  Word blocks = 0;

 private:
  static constexpr std::size_t kPieceBytes = 256 * kKiB;
  static constexpr std::size_t kEntryBytes = sizeof(Key) + sizeof(Word);
  /// So many keys are followed by their cubes.
  static constexpr Word kRun = 16384;

  static Word total_of(const KeptByLevel& kept) {
    return std::accumulate(kept.begin(), kept.end(), Word{0});
  }

  FileReader in_;
  KeptByLevel kept_{};
};

}  // namespace sylver
