// Unpacks the packed children of a block into one worker's memory, where the kernel can read them.
#pragma once

#include <boost/container/static_vector.hpp>
#include <span>

#include "sylver/tablebase/kernel/lanes.hpp"
#include "sylver/tablebase/store/cube_store.hpp"

namespace sylver {

struct PackedChild {
  Word free;
  CubeRef cube;
};
using PackedChildren = boost::container::static_vector<PackedChild, kLargestN>;

class ChildUnpacker {
 public:
  /// `room` holds at least the largest cube, and `spare` is the kernel's working space.
  ChildUnpacker(CubeStore& store, const Kernel& kernel, int worker, std::span<Word> room,
                std::span<Word> spare)
      : store_(store), kernel_(kernel), worker_(worker), room_(room), spare_(spare) {}

  /// Adds the packed children to `children`. Any of them may be merged into `out`, the parent's
  /// cube, which then stands in for them.
  [[gnu::noinline]] void add(Word free, const PackedChildren& packed, kernel::Children& children,
                             Word* out) const;

 private:
  void merge_in_slices(Word free, const PackedChildren& packed, Word* out) const;
  void unpack(Word free, const PackedChildren& packed, std::span<Word> room,
              kernel::Children& children, Word* out) const;

  CubeStore& store_;
  const Kernel& kernel_;
  int worker_;
  std::span<Word> room_;
  std::span<Word> spare_;
};

}  // namespace sylver
