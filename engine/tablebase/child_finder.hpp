// Lists the children of blocks, and fetches their entries in the index ahead of their use.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <span>

#include "sylver/platform/target.hpp"
#include "sylver/tablebase/blocks.hpp"
#include "sylver/tablebase/store/word_cubes.hpp"

namespace sylver {

template <class B>
class ChildFinder {
 public:
  using Key = typename B::Key;

  struct Child {
    Key key;
    Word free;
    std::size_t home;
  };

  struct Lookups {
    CubeShape shape;
    /// In misère, this lane has no option. Its value is 1, so the first pass leaves it out.
    std::optional<Word> stuck;
    std::size_t home;  ///< The search for the block itself starts here in the index.
    /// The cubes of `indexed` are found through the index, and those of `words` in WordCubes.
    boost::container::static_vector<Child, kLargestN> indexed;
    boost::container::static_vector<Child, kLargestN> words;
  };

  ChildFinder(const B& blocks, const BlockIndex<Key>& index, const Kernel& kernel)
      : blocks_(blocks), index_(index), kernel_(kernel) {}

  /// Calls `solve(i, lookups)` for each block, with the kernel's instructions. `done` may be null.
  /// Each block's lookups are started one block early, to hide their cache misses.
  template <class Solve>
  void for_each_block(std::span<const Key> keys, const Word* done, const Solve& solve) {
    with_bit_instructions_if(kernel_.has_bit_instructions, [&] {
      for (std::size_t i = 0; i <= keys.size(); ++i) {
        if (i < keys.size()) {
          if (i % kSifted == 0) sift(keys.subspan(i, std::min(kSifted, keys.size() - i)));
          start_lookups(keys[i], done != nullptr ? done[i] : 0, passing_[i % kSifted],
                        lookups_[i % 2]);
        }
        if (i > 0) solve(i - 1, lookups_[(i - 1) % 2]);
      }
    });
  }

  int pass = 0;
  /// It is null on planes, where every cube is in the index.
  const WordCubes<Key>* word_cubes = nullptr;

 private:
  static constexpr std::size_t kSifted = 4 * kLineWords;

  [[nodiscard]] bool is_indexed(Word free) const {
    return word_cubes == nullptr || popcount(free) > kWordDimensions;
  }

  /// Finds which moves below 64 may lead to a cube with a lane set.
  void sift(std::span<const Key> keys) {
    if (word_cubes == nullptr) return passing_.fill(~Word{0});
    std::ranges::transform(keys, passing_.begin(), [](Key key) { return low_word(key); });
    const std::size_t lines = (keys.size() + kLineWords - 1) / kLineWords;
    kernel_.sift(word_cubes->filter(), std::min(blocks_.below(), kWordBits - 1),
                 std::span(passing_).first(lines * kLineWords));
  }

  void start_lookups(Key key, Word done, Word passing, Lookups& lookups) const {
    const B blocks = blocks_;  // The compiler knows that no store changes a local copy.
    const auto members = blocks.members(key);
    lookups.shape = blocks.shape(members);
    lookups.stuck = pass == 0 ? blocks.stuck_lane(members, lookups.shape) : std::nullopt;
    if (is_indexed(lookups.shape.free)) lookups.home = index_.prefetch(key);
    lookups.indexed.clear();
    lookups.words.clear();
    // Small cubes have all their nim-values after a few passes, and then need no children.
    if (done != 0 && done == up_to((1 << popcount(lookups.shape.free)) - 1)) return;
    for (const int x : Elements(blocks.moves(members) & ~Key{~passing})) {
      const auto child = blocks.with(members, x);
      if (!blocks.is_block(child)) continue;
      const Key child_key = blocks.key(child);
      const Word free = blocks.free(child);
      if (is_indexed(free)) {
        lookups.indexed.push_back({child_key, free, index_.prefetch(child_key)});
      } else {
        lookups.words.push_back({child_key, free, word_cubes->prefetch(child_key)});
      }
    }
  }

  B blocks_;
  const BlockIndex<Key>& index_;
  const Kernel& kernel_;
  std::array<Word, kSifted> passing_{};
  std::array<Lookups, 2> lookups_{};
};

}  // namespace sylver
