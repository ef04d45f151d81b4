// The line solver. Each kernel's file includes this under its own instruction set.
//
// Few lanes are P, so the work follows those. A line starts from the lines that a move in its own
// class or a multiple of 3 leads to, whose P lanes make some of its lanes N. The first lane that is
// left is P, and marks as N all lanes from which a move in the other class leads to it. Soon a
// lane is P whose other shape is the block itself, and `reach` rows later the line has ended.
//
// A lane whose members are not closed under addition is no position. It is *barred* from all that,
// and copies the value of a lane that has one of the missing sums.
#pragma once

#include <cstring>

#include "sylver/classic/thirds/line_solver.hpp"

namespace sylver::thirds {
namespace {

template <class Vector>
class LineSolverOn final : public LineSolver {
 public:
  std::uint64_t solve(const Stage& stage) override {
    stage_ = &stage;
    moves_ = &stage.block.moves;
    stride_ = moves_->stride();
    p_lanes_ = 0;
    stage.block.begin(stage.shift);
    // The longest line has 2 * reach rows past the rim, and its P lanes mark up to reach more.
    const std::size_t bytes = ((stage.shift + (3 * moves_->reach()) + 2) * stride_) + (2 * kSlack);
    lost_.assign(bytes, 0);
    found_.assign(bytes, 0);
    if (std::ssize(seeds_) < moves_->count()) seeds_.resize(moves_->count());
    for (arm_ = 0; arm_ < 2; ++arm_) {
      first_ = stage.shift + arm_;
      rim_ = rim_of(arm_, stage.shift) - first_;
      // The lanes that hold the number 1 keep their empty lines, which makes naming it lose.
      if (first_ == 0) continue;
      gather_seeds();
      for (int shape = 0; shape < moves_->count(); ++shape) {
        solve_line(static_cast<Place>(shape));
        stage.block.publish(arm_, static_cast<Place>(shape));
      }
      stage.block.retire(arm_, stage.shift);
    }
    return p_lanes_;
  }

 private:
  using Byte = std::uint8_t;

  /// A seed is a P lane of the other arm, which lies `back` rows before the first row of a line.
  struct Seed {
    Place shape;
    std::uint16_t back;
  };
  /// These are the rows of another line that go with those of the line at hand.
  struct Rows {
    const Byte* bytes;
    int count;
  };
  struct ChildLine {
    Rows rows;
    const BlockMoves* moves;
    const BlockMoves::Child* move;
  };

  template <class T>
  static T load(const Byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }
  static void unite(Byte* to, auto bits) {
    bits |= load<decltype(bits)>(to);
    std::memcpy(to, &bits, sizeof bits);
  }
  /// It goes on to the end of a register, where the source has later rows or zeros.
  static void unite(Byte* to, const Byte* from, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; i += sizeof(Vector)) unite(to + i, load<Vector>(from + i));
  }
  /// Calls `visit(row, shape)` for each P lane of a block's line, in the rows from `from` to `to`.
  static void for_each_p(const BlockMoves& moves, Rows line, int from, int to, const auto& visit) {
    const std::size_t last = std::min(to, line.count) * moves.stride();
    for (std::size_t at = from * moves.stride(); at < last; at += sizeof(Word)) {
      const auto bits = static_cast<int>(8 * std::min(last - at, sizeof(Word)));
      for (const int bit : Elements(load<Word>(line.bytes + at) & up_to(bits - 1)))
        std::apply(visit, moves.lane_at((8 * at) + bit));
    }
  }
  static Rows rows_of(const Line& line) { return {line.bytes.data(), line.rows}; }

  Byte* lost(int row) { return lost_.data() + (row * stride_); }
  Byte* found(int row) { return found_.data() + (row * stride_); }

  /// A move below the least member, in the other class, leads to a lane of the other arm.
  void gather_seeds() {
    const int other = 1 - arm_;
    for (int shape = 0; shape < moves_->count(); ++shape) seeds_[shape].clear();
    for (int number = 0; number < moves_->count(); ++number) {
      const auto shape = static_cast<Place>(number);
      for (int back = std::min((*moves_)[shape].life, first_); back > 0; --back) {
        const Line& line = stage_->block.line(other, first_ - back, shape);
        for_each_p(*moves_, rows_of(line), back - 1, back, [&](int, Place own) {
          seeds_[own].push_back({shape, static_cast<std::uint16_t>(back)});
        });
      }
    }
  }

  void solve_line(Place shape) {
    shape_ = shape;
    rows_ = 0;
    end_ = first_end();
    if (end_ <= 0) return stage_->block.store(arm_, stage_->shift, shape, nullptr, 0);

    list_sources();
    const int planned_end = end_;
    // Only at small shifts can the sums of the other class fall outside the position.
    bool barred = stage_->shift <= moves_->frobenius();
    if (barred) {
      bar_by_own_sums();
      bar_by_other_sums();
      bar_by_mixed_sums();
    }
    for (const auto [other, back] : seeds_[shape]) {
      const auto parents = moves_->parents(other).subspan(back * stride_);
      unite(lost(0), parents.data(), parents.size());
    }
    // Most lines end early, so the rows are taken in pieces that double.
    int to = 0;
    for (int from = 0; from < end_; from = to) {
      to = std::min(end_, (2 * from) + moves_->reach() + kFirstRows);
      if (!barred && to > rim_ - moves_->frobenius()) {
        bar_by_own_sums();
        barred = true;
      }
      add_options(from, std::min(to, rim_ + 1));
      visit_lanes(from, to);
    }
    stage_->block.store(arm_, stage_->shift, shape, found(0), rows_);

    const int touched = (barred ? planned_end : to) + moves_->reach();
    std::memset(lost(0), 0, (touched * stride_) + kSlack);
    std::memset(found(0), 0, ((barred ? touched : rows_) * stride_) + kSlack);
  }

  /// Counts the rows that may have a P lane and that some line will read.
  [[nodiscard]] int first_end() const {
    if (bit_at(stage_->block.dead(1 - arm_, stage_->shift), shape_)) return 0;
    int end = std::min(rim_ + (2 * (*moves_)[shape_].life) + 1, stage_->ends[arm_] - first_);
    for (const auto [shape, back] : seeds_[shape_]) {
      if (shape == moves_->principal()) end = std::min(end, moves_->reach() - back);
    }
    return end;
  }

  void list_sources() {
    options_.clear();
    for (const auto [shape, drop] : (*moves_)[shape_].options) {
      if (drop > stage_->shift) continue;
      const Line& line = stage_->block.line(arm_, stage_->shift - drop, shape);
      if (line.rows > drop)
        options_.push_back({line.bytes.data() + (drop * stride_), line.rows - drop});
    }
    children_.clear();
    for (std::size_t child = 0; child < stage_->children.size(); ++child) {
      if (const ChildLine line = line_of_child(child); line.rows.count > 0)
        children_.push_back(line);
    }
  }

  [[nodiscard]] ChildLine line_of_child(std::size_t number) const {
    const BlockLines* child = stage_->children[number];
    if (child == nullptr) return {};
    const BlockMoves::Child& move = moves_->children()[number];
    child->await(arm_, move.places[shape_]);
    return {rows_of(child->line(arm_, stage_->shift, move.places[shape_])), &child->moves, &move};
  }

  void add_options(int from, int to) {
    if (from >= to) return;
    Byte* const target = lost(from);
    const std::size_t stride = stride_;
    unite(target, stage_->block.dead(arm_, first_ + from), (to - from) * stride);
    for (const auto [bytes, count] : options_) {
      if (count > from)
        unite(target, bytes + (from * stride), (std::min(count, to) - from) * stride);
    }
    const BlockMoves& moves = *moves_;
    Byte* const lost = lost_.data();
    for (const ChildLine& child : children_) {
      for_each_p(*child.moves, child.rows, from, to, [&](int row, Place theirs) {
        unite(lost + (row * stride), moves.sources(*child.move, theirs), stride);
      });
    }
  }

  /// Gives the barred lanes of a row their values.
  void copy(int row, const Byte* barred, const Byte* values) {
    Byte* const target = found(row);
    for (std::size_t i = 0; i < stride_; i += sizeof(Vector))
      unite(target + i, load<Vector>(barred + i) & load<Vector>(values + i));
  }

  /// Bars the lanes whose other class lacks a sum of two members of the own class. Each copies a
  /// lane of its own line, which is the work of copy_to_removals().
  void bar_by_own_sums() {
    for (const int sum : (*moves_)[shape_].sum_generators) {
      const int first = rim_ + sum - moves_->frobenius();
      const int from = std::max(first, 0);
      const int to = std::min(rim_ + 1, end_);
      if (from < to)
        unite(lost(from), moves_->lacking() + ((from - first) * stride_), (to - from) * stride_);
    }
    if (end_ > rim_ + 1) std::fill(lost(rim_ + 1), lost(end_), 0xFF);
  }

  void copy_to_removals(int row, Place shape) {
    for (const auto [removed, member, rise] : (*moves_)[shape].removals) {
      const int sum = row + member - rim_;
      if (sum > moves_->frobenius() || (sum >= 0 && bit_at(moves_->summing(sum), shape_)))
        set_bit(found(row + rise), removed);
    }
  }

  /// Bars the lanes whose own class lacks a sum of two members of the other class. Each copies the
  /// line that has that sum.
  void bar_by_other_sums() {
    for (const ShapeMoves::Edge& fill : (*moves_)[shape_].fills) {
      const Line& filled = stage_->block.line(arm_, stage_->shift, fill.shape);
      for (int row = 0, sum = fill.member - first_ - 1; sum >= 0 && row < std::min(rim_ + 1, end_);
           ++row, sum -= 2) {
        const Byte* barred = moves_->summing(sum);
        unite(lost(row), barred, stride_);
        if (row < filled.rows) copy(row, barred, filled.bytes.data() + (row * stride_));
      }
    }
  }

  /// Bars the lanes whose block lacks a sum of a member of each class. Each copies the child that
  /// has that sum.
  void bar_by_mixed_sums() {
    for (std::size_t number = 0; number < stage_->children.size(); ++number) {
      const BlockMoves::Child& child = moves_->children()[number];
      const int first_sum = child.gap - stage_->shift - first_ - 1;
      if (!child.is_special || first_sum < 0) continue;
      const ChildLine line = line_of_child(number);
      for (int row = 0; row < std::min({first_sum + 1, rim_ + 1, end_}); ++row) {
        barred_.assign(stride_ + kSlack, 0);
        for (const int member : (*moves_)[shape_].generators) {
          if (const int rest = first_sum - row - member; rest >= 0)
            unite(barred_.data(), moves_->holding(rest), stride_);
        }
        unite(lost(row), barred_.data(), stride_);
        if (row >= line.rows.count) continue;
        for_each_p(*line.moves, line.rows, row, row + 1, [&](int, Place theirs) {
          copy(row, barred_.data(), moves_->sources(child, theirs));
        });
      }
    }
  }

  /// Visits the P lanes of these rows, which are those that are still not N, and those that copy.
  void visit_lanes(int from, int to) {
    const BlockMoves& moves = *moves_;
    Byte* const lost = lost_.data();
    Byte* const found = found_.data();
    const std::size_t stride = stride_;
    const int rim = rim_;
    const int first_copying = rim - moves.frobenius();
    const Place principal = moves.principal();
    std::size_t last = stride * to;
    std::uint64_t p_lanes = 0;
    int rows = rows_;
    for (std::size_t at = stride * from; at < last; at += sizeof(Word)) {
      Word open = ~load<Word>(lost + at);
      Word copies = load<Word>(found + at);
      Word p = 0;
      for (Word ahead = open | copies; ahead != 0;) {
        const int place = lsb(ahead);
        const auto [row, shape] = moves.lane_at((8 * at) + place);
        if (row >= to) break;
        p |= bit(place);
        rows = row + 1;
        if (row >= first_copying) {
          copy_to_removals(row, shape);
          copies = load<Word>(found + at);
        }
        if (row <= rim) {
          const auto parents = moves.parents(shape);
          const std::ptrdiff_t ahead_of_row = at - (row * stride);
          open &= ~load<Word>(parents.data() + ahead_of_row);
          unite(lost + (row * stride), parents.data(), parents.size());
          if (shape == principal && row < rim) {
            end_ = std::min(end_, row + moves.reach());
            to = std::min(to, end_);
            last = stride * to;
          }
        }
        ahead = (open | copies) & ~up_to(place);
      }
      unite(found + at, p);
      p_lanes += popcount(p & ~copies);
    }
    p_lanes_ += p_lanes;
    rows_ = rows;
  }

  static constexpr int kFirstRows = 16;

  const Stage* stage_ = nullptr;
  const BlockMoves* moves_ = nullptr;
  std::size_t stride_ = 0;
  std::uint64_t p_lanes_ = 0;

  int arm_ = 0;
  int first_ = 0;  ///< The first row of a line has this shift of the other class.
  int rim_ = 0;    ///< This is the number of the row at the rim.
  std::vector<std::vector<Seed>> seeds_;

  Place shape_ = 0;
  int end_ = 0;   ///< The rows from here on are N, or are never read.
  int rows_ = 0;  ///< The P lanes so far lie in this many rows.
  std::vector<Rows> options_;
  std::vector<ChildLine> children_;
  Bytes lost_;   ///< These lanes are N or barred. Between two lines, no bit is set.
  Bytes found_;  ///< These lanes are P.
  Bytes barred_;
};

template <class Machine>
std::unique_ptr<LineSolver> make_line_solver() {
  return std::make_unique<LineSolverOn<typename Machine::Words>>();
}

}  // namespace
}  // namespace sylver::thirds
