// The lanes of one block that later shifts still need. docs/internals.md describes the method.
//
// A position's members that are prime to 3 form two ideals of its block, one in each class. The
// class of the least of them is the position's *arm*: 0 for 3u + 1, and 1 for 3u + 2. That class
// has the shift u and its own shape. The other class has a shift v, from u + arm on, and a shape.
// A *line* holds the lanes of one arm, u and own shape, as a row for each v. A set bit means P.
//
// Concurrency: one thread solves a block's lines, and others read those that it has published.
#pragma once

#include "sylver/classic/thirds/block_moves.hpp"
#include "sylver/platform/scratch_files.hpp"

namespace sylver::thirds {

/// Twice the least member lies in the other class, so no position has a v above this *rim*.
constexpr int rim_of(int arm, int shift) { return (2 * shift) + arm; }

struct Line {
  Bytes bytes;   ///< It is empty if there are no rows.
  int rows = 0;  ///< The later rows have no P lane.
};

class BlockLines {
 public:
  /// Throws OutOfMemory.
  BlockLines(const Atlas& atlas, Block block, Allowance& allowance);

  const BlockMoves moves;

  /// A line is kept for as many further shifts as its shape's life.
  [[nodiscard]] const Line& line(int arm, int shift, Place shape) const {
    return lines_[slot_of(arm, shift, shape)];
  }
  [[nodiscard]] bool is_p(int arm, int shift, Place shape, int other_shift, Place other) const {
    const Line& held = line(arm, shift, shape);
    const int row = other_shift - shift - arm;
    return row < held.rows && bit_at(&held.bytes[row * moves.stride()], other);
  }
  /// Throws OutOfMemory.
  void store(int arm, int shift, Place shape, const std::uint8_t* rows, int count) {
    store(lines_[slot_of(arm, shift, shape)], rows, count);
  }

  /// A lane's bit in row v is set here if a move in its own class wins that leaves nothing of that
  /// class. The spare bits of a row are set too, since they are no lanes.
  [[nodiscard]] const std::uint8_t* dead(int arm, int other_shift) const {
    return &dead_[arm][other_shift * moves.stride()];
  }
  /// Makes room for the dead rows that this shift reads. Throws OutOfMemory.
  void begin(int shift);
  /// Adds the line that has gone out of reach after this shift to the dead rows.
  void retire(int arm, int shift);

  /// Lets parents read the lines of the shift at hand, up to this one.
  void publish(int arm, Place shape) { announce((arm * moves.count()) + shape + 1); }
  /// Throws Stopped if the line will never come.
  void await(int arm, Place shape) const {
    const int needed = (arm * moves.count()) + shape + 1;
    if (published_ < needed) wait_for(needed);
  }
  void withhold() { published_ = 0; }
  void abandon() { announce(kAbandoned); }

  void write(FileWriter& out) const;
  /// Throws DamagedFile or OutOfMemory.
  void read(FileReader& in);

 private:
  static constexpr int kAbandoned = -1;

  [[nodiscard]] std::size_t slot_of(int arm, int shift, Place shape) const {
    const unsigned first = ring_starts_[shape];
    return (2 * std::size_t{first + (shift % (ring_starts_[shape + 1] - first))}) + arm;
  }
  void announce(int lines) {
    published_ = lines;
    published_.notify_all();
  }
  void wait_for(int needed) const;
  void store(Line& line, const std::uint8_t* rows, int count);

  Lease lease_;
  std::vector<unsigned> ring_starts_;
  std::vector<Line> lines_;
  std::array<Bytes, 2> dead_;
  alignas(64) std::atomic<int> published_ = std::numeric_limits<int>::max();
};

}  // namespace sylver::thirds
