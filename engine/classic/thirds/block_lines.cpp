#include "sylver/classic/thirds/block_lines.hpp"

namespace sylver::thirds {
namespace {

/// The allocator keeps about this much beside each array.
constexpr std::size_t kBytesPerArray = 24;

}  // namespace

BlockLines::BlockLines(const Atlas& atlas, Block block, Allowance& allowance)
    : moves(atlas, block, allowance), lease_(allowance), ring_starts_{0} {
  for (int shape = 0; shape < moves.count(); ++shape)
    ring_starts_.push_back(ring_starts_.back() + moves[static_cast<Place>(shape)].life + 1);
  const std::size_t slots = 2 * std::size_t{ring_starts_.back()};
  lease_.grow(slots * (sizeof(Line) + kBytesPerArray));
  lines_.resize(slots);
}

void BlockLines::store(Line& line, const std::uint8_t* rows, int count) {
  const std::size_t size = count * moves.stride();
  const std::size_t room = line.bytes.size();
  line.rows = count;
  // A slot keeps its array for the next line, unless that would waste much of it.
  if (size + kSlack > room ? count > 0 : room > (2 * size) + (4 * kSlack)) {
    const std::size_t wanted = size + (size / 8) + kSlack;
    // The array may shrink, so the difference has to wrap in 64 bits even where size_t has 32.
    lease_.grow(std::uint64_t{wanted} - room);
    line.bytes = Bytes(wanted);
  }
  if (count > 0) std::fill_n(std::copy_n(rows, size, line.bytes.begin()), kSlack, 0);
}

void BlockLines::begin(int shift) {
  const std::size_t stride = moves.stride();
  const std::size_t needed = ((rim_of(1, shift) + 1) * stride) + kSlack;
  const std::size_t size = dead_[0].size();
  if (needed <= size) return;
  const std::size_t grown = (needed + (needed / 4)) / stride * stride;
  // The line solvers have as many rows again.
  lease_.grow(4 * (grown - size));
  const auto spare = static_cast<std::uint8_t>(0xFF00 >> ((8 * stride) - moves.count()));
  for (Bytes& dead : dead_) {
    dead.reserve(grown);
    dead.resize(grown);
    for (std::size_t row = size; row < grown; row += stride) dead[row + stride - 1] = spare;
  }
}

void BlockLines::retire(int arm, int shift) {
  const int old = shift - moves.reach();
  if (old < 0) return;
  const Line& retired = line(arm, old, moves.principal());
  std::uint8_t* dead = &dead_[arm][(old + arm) * moves.stride()];
  std::transform(dead, dead + (retired.rows * moves.stride()), retired.bytes.begin(), dead,
                 std::bit_or());
}

void BlockLines::wait_for(int needed) const {
  for (int seen = published_; seen < needed; seen = published_) {
    if (seen == kAbandoned) throw Stopped("a block that this one needs was given up");
    published_.wait(seen);
  }
}

void BlockLines::write(FileWriter& out) const {
  out.numbers(dead_[0].size());
  for (const Bytes& dead : dead_) out.array(dead);
  for (const Line& line : lines_) {
    out.numbers(line.rows);
    out.array(std::span(line.bytes).first(line.rows * moves.stride()));
  }
}

void BlockLines::read(FileReader& in) {
  const std::uint64_t size = in.number(in.left());
  lease_.grow(4 * size);
  for (Bytes& dead : dead_) dead = in.array<std::uint8_t>(size);
  for (Line& line : lines_) {
    const int rows = in.number<int>(std::numeric_limits<int>::max());
    store(line, in.array<std::uint8_t>(rows * moves.stride()).data(), rows);
  }
}

}  // namespace sylver::thirds
