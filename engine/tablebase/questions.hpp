// The positions that a table is asked about, each found as a lane of its block's cube.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sylver/tablebase/blocks.hpp"
#include "sylver/tablebase/store/slab.hpp"

namespace sylver {

template <class B>
class Questions {
 public:
  using Key = typename B::Key;

  struct Probe {
    std::size_t index;  ///< This is its place among the query's positions.
    Key key;
    Word lane;
    Ordinal block;
  };

  /// `cubes` are the blocks whose cube is larger than a word, by ordinal.
  Questions(const B& blocks, std::span<const Key> cubes, std::span<const GapSet> positions) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Key key = blocks.key(static_cast<typename B::Members>(~positions[i].gaps()));
      const auto found = std::ranges::lower_bound(cubes, key, precedes<Key>);
      (found != cubes.end() && *found == key ? in_cubes_ : in_words_)
          .push_back(
              {i, key, blocks.lane(positions[i]), static_cast<Ordinal>(found - cubes.begin())});
    }
    std::ranges::sort(in_cubes_, {}, &Probe::block);
  }

  [[nodiscard]] std::span<const Probe> in_words() const { return in_words_; }
  [[nodiscard]] std::span<const Probe> in(Batch batch) const {
    return {std::ranges::lower_bound(in_cubes_, batch.begin, {}, &Probe::block),
            std::ranges::lower_bound(in_cubes_, batch.end, {}, &Probe::block)};
  }

 private:
  std::vector<Probe> in_words_;
  std::vector<Probe> in_cubes_;
};

}  // namespace sylver
