// Every block of a table, in the order of `precedes`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "sylver/platform/pages.hpp"
#include "sylver/platform/target.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/tablebase/blocks.hpp"

namespace sylver {

/// The blocks that `members` becomes by naming numbers from `from` on, in ascending order.
/// Naming x adds nothing below x, so every block is met exactly once.
template <class B>
struct BlockFamily {
  typename B::Members members;
  int from;

  [[nodiscard]] typename B::Key open_moves(const B& blocks) const {
    return blocks.moves(members) & ~up_to<typename B::Key>(from - 1);
  }

  /// Blocks of one size are visited in the order of `precedes`.
  /// With `larger_only`, the family is cut off where its cubes become one word.
  template <class Visit>
  void for_each(const B& blocks, const Visit& visit, bool larger_only = false) const {
    const auto is_wanted = [&](auto block) {
      return !larger_only || popcount(blocks.free(block)) > kWordDimensions;
    };
    if (!is_wanted(members)) return;
    // A stack takes the place of recursion, so that all of the walk can be inlined.
    std::array<std::pair<typename B::Members, typename B::Key>, kLargestN> path;
    std::size_t depth = 0;
    visit(members);
    for (std::pair at{members, open_moves(blocks)}; at.second != 0 || depth > 0;) {
      if (at.second == 0) {
        at = path[--depth];
        continue;
      }
      const int x = msb(at.second);
      at.second ^= bit<typename B::Key>(x);
      const auto child = blocks.with(at.first, x);
      if (!blocks.is_block(child) || !is_wanted(child)) continue;
      visit(child);
      if (at.second != 0) path[depth++] = at;
      at = {child, BlockFamily{child, x + 1}.open_moves(blocks)};
    }
  }
};

/// Blocks of one size form a level. No move stays within a level, so it can run in parallel.
template <BitMask Key>
struct Levels {
  PagedArray<Key> keys;
  std::vector<std::size_t> ends;
  std::size_t largest = 0;  ///< The fullest level has this many blocks.
};

/// Most cubes are one word, and so are all their children. They are listed apart from the rest.
template <class B>
class BlockList {
 public:
  using Key = typename B::Key;

  BlockList(const B& blocks, const Kernel& kernel, Workers& workers, const Budget& budget,
            bool larger_only = false) {
    const std::size_t levels = blocks.below() + 1;
    const std::array kinds = {&one_word, &larger};
    const auto families = split(blocks, workers.count());
    // Count each family's blocks by kind and level, turn the counts into places, then fill them.
    std::vector<std::vector<std::size_t>> places(families.size());
    const auto walk = [&](const auto& visit) {
      workers.for_each(families.size(), 1, budget, [&](std::size_t i, int /*worker*/) {
        places[i].resize(2 * levels);
        with_bit_instructions_if(kernel.has_bit_instructions, [&] {
          const B own = blocks;  // The compiler knows that no store changes a local copy.
          families[i].for_each(
              own,
              [&, levels, mine = places[i].data()](auto block) {
                const std::size_t kind = popcount(own.free(block)) > kWordDimensions ? 1 : 0;
                const Key key = own.key(block);
                visit(kind, key, mine[(kind * levels) + levels - popcount(key)]++);
              },
              larger_only);
        });
      });
    };
    walk([](std::size_t /*kind*/, Key /*key*/, std::size_t /*place*/) {});
    for (std::size_t kind = 0; kind < 2; ++kind) {
      std::size_t total = 0;
      for (std::size_t level = 0; level < levels; ++level) {
        const std::size_t begin = total;
        for (auto& place : places) total += std::exchange(place[(kind * levels) + level], total);
        kinds[kind]->ends.push_back(total);
        kinds[kind]->largest = std::max(kinds[kind]->largest, total - begin);
      }
      kinds[kind]->keys = PagedArray<Key>(total);
    }
    walk([&](std::size_t kind, Key key, std::size_t place) { kinds[kind]->keys[place] = key; });
  }

  Levels<Key> one_word;
  Levels<Key> larger;

 private:
  /// Splits the blocks into families, in order. Their sizes vary widely, so each thread needs many
  /// to get an even share.
  static std::vector<BlockFamily<B>> split(const B& blocks, int threads) {
    constexpr int kNotWorthSplitting = 10;
    constexpr int kPerThread = 64;
    constexpr int kMost = 1024;
    const std::size_t enough = threads == 1 ? 8 : std::min(kPerThread * threads, kMost);
    std::vector<BlockFamily<B>> families = {{blocks.root(), 2}};
    for (int most = blocks.below(); most > kNotWorthSplitting && families.size() < enough; --most) {
      std::vector<BlockFamily<B>> finer;
      for (const BlockFamily<B>& family : families) {
        const Key moves = family.open_moves(blocks);
        if (popcount(moves) < most) {
          finer.push_back(family);
          continue;
        }
        const int x = lsb(moves);
        const auto named = blocks.with(family.members, x);
        finer.push_back({family.members, x + 1});
        if (blocks.is_block(named)) finer.push_back({named, x + 1});
      }
      families = std::move(finer);
    }
    return families;
  }
};

}  // namespace sylver
