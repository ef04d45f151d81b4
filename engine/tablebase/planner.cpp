#include "sylver/tablebase/planner.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "sylver/platform/scratch_room.hpp"
#include "sylver/platform/system.hpp"
#include "sylver/tablebase/blocks.hpp"
#include "sylver/tablebase/kernel/planes.hpp"
#include "sylver/tablebase/size_estimate.hpp"
#include "sylver/tablebase/store/packing.hpp"
#include "sylver/tablebase/store/slab.hpp"
#include "sylver/tablebase/store/word_cubes.hpp"

namespace sylver {
namespace {

// These were measured on two cores of an AMD EPYC (Zen 5). An error here costs time or
// a less accurate estimate; the store reacts to the memory that is really in use.
constexpr double kLiveShare = 0.28;        // This share of the cubes is live at once.
constexpr double kLiveSubgameShare = 0.5;  // More are live once a small number is named.
constexpr double kSmallCubeWait = 1.9;     // Small cubes wait longer for their last parent.
constexpr double kValuePacking = 2.3;
constexpr double kDonePacking = 1.15;
constexpr double kPlanePacking = 1.02;
constexpr double kReadsPerByte = 4.7;
constexpr double kLikelyValues = 14;
constexpr double kLikelyHighValues = 22;
constexpr double kEstimateError = 1.1;
constexpr double kImbalance = 1.25;    // The fullest rank has this many times the mean share.
constexpr double kFetchedShare = 0.5;  // A rank fetches this share for each halving of its own.
// These are seconds on one thread.
constexpr double kOneWordMove = 10e-9;
constexpr double kLargerMove = 38e-9;
constexpr double kCubeByte = 1.1e-9;
constexpr double kFreshByte = 0.5e-9;  // Memory that is touched for the first time.
constexpr double kPackByte = 0.9e-9;
constexpr double kUnpackByte = 0.8e-9;
constexpr double kByteCoderShare = 0.35;  // The byte coder takes this share of those two.
constexpr double kDiskByte = 1.5e-9;
constexpr double kNetworkByte = 0.5e-9;

// These multiply times: masks of two words slow each move, and keys of two words slow it further.
// Nim-values slow each byte, as does each dimension of a cube that outgrows a core's own cache.
constexpr double kWideMaskCost = 1.6;
constexpr double kWideKeyCost = 2.2;
constexpr double kNimByteCost = 1.3;
constexpr double kPlaneByteCost = 1.4;
constexpr double kPlaneMoveCost = 3.5;
constexpr int kCachedDimensions = 23;  // 1 MiB
constexpr double kUncachedCost = 0.07;

// These multiply sizes, since a plan that proves too tight has to be made again.
constexpr double kPinnedMargin = 1.25;  // Small cubes can be neither packed nor spilled.
constexpr double kPackedMargin = 1.1;
constexpr double kDiskMargin = 1.3;  // The files of two checkpoints overlap.

// The disk for a large table is estimated from a sample of its blocks, and so needs less margin.
constexpr double kLargeDisk = 4.0 * kGiB;
constexpr double kBitsPerEntropy = 1.17;  // The coders take this much more than the sample says.
constexpr double kSampledDiskMargin = 7.0 / 6;  // The store keeps a sixth in dead files.

// A batch should keep every thread busy with large cubes, yet be a small part of the table and of
// the spare memory. Several ranks also hold ghost cubes, so their batches are smaller.
constexpr double kCubesPerThread = 6;
constexpr double kCubesPerRankThread = 3;
constexpr double kFewestBatches = 128;
constexpr double kSpareParts = 4;
constexpr double kSmallBatch = 4 * kMiB;
constexpr double kLargeBatch = kGiB;

// The heap has holes, so it is larger than the live cubes, and smaller where memory is short.
// Several ranks are short of memory, so their heaps are too small to have holes at the peak.
constexpr double kHeapRatio = 1.5;
constexpr double kRankHeapRatio = 0.8;
constexpr double kHeapPerSpareByte = 2;

// Fewer threads, or a wider window with its greater memory, must gain this factor in speed.
constexpr double kFewerThreadsGain = 1.25;
constexpr double kWiderWindowGain = 1.02;

// Passes that take less than this are not worth weighing against planes.
constexpr double kQuickPassesSeconds = 0.2;

constexpr int kLarger = kWordDimensions + 1;

struct Room {
  double memory;
  double disk;  ///< It is 0 if there is no scratch folder, or if it is in memory.
  bool scratch_in_memory;
  /// A table that is done within this time needs no room for a checkpoint.
  double unsaved_seconds = 0;
};

/// Planes make each cube that the store holds as large as one with more dimensions.
SizeEstimate as_stored(SizeEstimate estimate, bool planes) {
  if (planes)
    std::rotate(estimate.cubes.begin() + kLarger, estimate.cubes.end() - kPlaneDimensions,
                estimate.cubes.end());
  return estimate;
}

/// What a window needs, whatever the budget.
class Needs {
 public:
  Needs(const TableSpec& table, int window, const SizeEstimate& estimate, bool nim, bool planes,
        const TableOptions& options, int ranks, const std::optional<LiveEstimate>& sampled)
      : size_(as_stored(estimate, planes)),
        window_(window),
        has_masks_(nim && (!planes || options.is_high)),
        planes_(planes),
        ranks_(ranks),
        share_(ranks == 1 ? 1 : kImbalance / ranks) {
    const double safety_factor = options.caution;
    if (has_masks_)
      passes_ = std::ceil((options.is_high ? kLikelyHighValues : kLikelyValues) /
                          (planes ? kPlaneValues : 1));
    const Blocks<Wide, Wide> blocks(table, window);
    const int dimensions = popcount(blocks.free(blocks.root()));
    const double word_bytes = static_cast<double>(sizeof(Word)) * (planes ? kPlanes : 1);
    largest_ = static_cast<double>(cube_words(dimensions)) * word_bytes;
    // A thread has room to unpack one cube and to merge half of one. Planes cannot be merged.
    per_thread_ =
        Packer::kMemory +
        (planes ? static_cast<double>(blocks.most_child_words()) * word_bytes : 1.5 * largest_);
    const bool wide_keys = table.n - window >= kWordBits;
    index_ =
        kEstimateError * std::sqrt(safety_factor) *
        index_bytes(size_.blocks(0, kLarger), size_.blocks(kLarger),
                    std::min(1.0, kLikelyKeptShare * safety_factor), wide_keys, has_masks_, planes);
    if (table.n >= kWordBits) move_cost_ = wide_keys ? kWideKeyCost : kWideMaskCost;
    byte_cost_ = (has_masks_ && !planes ? kNimByteCost : 1) *
                 (1 + (kUncachedCost * std::max(0, dimensions - kCachedDimensions)));
    if (planes) {
      move_cost_ *= kPlaneMoveCost;
      byte_cost_ *= kPlaneByteCost;
      value_packing_ = kPlanePacking;
    }
    const double masks = has_masks_ ? sizeof(Word) / word_bytes : 0;
    const double packable = size_.bytes(kMediumDimensions);
    // Frames and lists of blocks stay in memory like small cubes.
    const double lists = (size_.blocks(kMediumDimensions) + (packable / (kFrameWords * 8))) *
                             (sizeof(Frame) + sizeof(Ordinal)) +
                         (size_.blocks(kLarger) * sizeof(Ordinal));
    const bool subgame = (~table.root.gaps() & up_to<Wide>(table.n / 3)) != 1;
    const double live = (subgame ? kLiveSubgameShare : kLiveShare) * safety_factor;
    pinned_ = share_ * (size_.bytes(kLarger, kMediumDimensions) + lists) *
              ((kSmallCubeWait * live) + masks);
    values_ = share_ * packable * live;
    masks_ = share_ * packable * masks;
    disk_ = kDiskMargin * (packed() + pinned_) / share_;
    if (!sampled) return;
    const double bits = planes ? 1 / kPlanePacking : kBitsPerEntropy * sampled->entropy;
    disk_ = kSampledDiskMargin *
                ((packable * sampled->share * safety_factor * bits) + (pinned_ / share_)) +
            (kDiskMargin * masks_ / kDonePacking / share_);
  }

  /// The least memory with which the table can run, given enough disk.
  [[nodiscard]] double least_memory(int threads) const {
    return index_ + (threads * per_thread_) + (kPinnedMargin * pinned_) +
           (batches() * least_batch()) + (ranks_ > 1 ? in_transit() + kMiB : 0);
  }
  [[nodiscard]] double plain() const { return values_ + masks_; }
  [[nodiscard]] double packed() const {
    return (values_ / value_packing_) + (masks_ / kDonePacking);
  }
  [[nodiscard]] double disk() const { return disk_; }

  [[nodiscard]] std::optional<TablePlan> plan(const Room& room, int threads,
                                              const Kernel& kernel) const {
    if (least_memory(threads) > room.memory ||
        size_.blocks(kLarger) * kEstimateError > std::numeric_limits<Ordinal>::max()) {
      return std::nullopt;
    }
    TablePlan plan{
        .window = window_, .threads = threads, .ranks = ranks_, .may_spill = room.disk > 0};
    plan.planes = planes_;
    plan.masks = has_masks_;
    plan.blocks = size_.blocks();
    plan.cube_bytes = size_.bytes(kLarger);

    const double spare = room.memory - least_memory(threads);
    const double wanted =
        std::max({std::min(share_ * plan.cube_bytes / kFewestBatches, kLargeBatch), kSmallBatch,
                  (ranks_ > 1 ? kCubesPerRankThread : kCubesPerThread) * largest_ * threads});
    const double batch = std::min(wanted, least_batch() + (spare / (kSpareParts * batches())));
    const double fixed = least_memory(threads) + (batches() * (batch - least_batch()));
    const double for_cubes = room.memory - fixed;

    if (plain() > for_cubes) {
      plan.storage = kPackedMargin * packed() <= for_cubes ? Storage::kPacked : Storage::kSpilled;
    }
    if (plan.storage != Storage::kPlain && !Packer::kIsAvailable) return std::nullopt;
    // A checkpoint holds every live cube, but without one only those that the memory cannot hold.
    const bool overflows = plan.storage == Storage::kSpilled && disk() > room.disk;
    plan.disk = overflows ? std::max(disk() - for_cubes, batch) : disk();
    if (overflows && plan.disk > room.disk) return std::nullopt;
    plan.memory = std::min(room.memory, fixed + plain());
    plan.may_checkpoint = disk() <= (room.scratch_in_memory ? for_cubes - plain() : room.disk);
    // The factor 3 is two whole checkpoints and a margin.
    plan.spares_disk = plan.storage == Storage::kSpilled || 3 * disk() > room.disk;

    // Packing a slab needs room for the result before the plain slab can go.
    const double on_tmpfs = room.scratch_in_memory && plan.may_checkpoint ? disk() : 0;
    plan.shared_memory = static_cast<std::uint64_t>(room.memory - (threads * per_thread_) -
                                                    (batches_outside_store() * batch) - on_tmpfs -
                                                    (ranks_ > 1 ? in_transit() : 0));
    plan.batch_bytes = static_cast<std::uint64_t>(batch);
    const double live = plain() + pinned_;
    const double heap =
        ranks_ > 1 ? kRankHeapRatio * live : (kHeapRatio * live) + (batches() * batch);
    // Where cubes spill, hardly more than one batch of them is plain.
    const double afforded = plan.storage == Storage::kSpilled
                                ? (has_masks_ ? 2 : 1) * batch
                                : kHeapPerSpareByte * (for_cubes - (kEstimateError * plain()));
    plan.heap_bytes = static_cast<std::uint64_t>(std::clamp(afforded, 0.0, heap));
    plan.reused_bytes =
        std::min(plan.heap_bytes, static_cast<std::uint64_t>(std::min(live, for_cubes)));
    estimate_time(plan, for_cubes, kernel);
    if (overflows && plan.seconds > room.unsaved_seconds) return std::nullopt;
    return plan;
  }

 private:
  [[nodiscard]] double least_batch() const { return std::max(largest_, 0x1p16); }
  [[nodiscard]] double in_transit() const { return 4 * largest_; }
  /// A slab that is being packed takes a batch, as do ghost cubes. A batch's lists take turns with
  /// that slab, unless the allocator keeps them once they are freed.
  [[nodiscard]] double batches_outside_store() const {
    return 1 + (ranks_ > 1 ? 1 : 0) + (os::can_trim_heap() ? 0 : 1);
  }
  /// New cubes and their masks each take a batch too.
  [[nodiscard]] double batches() const { return batches_outside_store() + (has_masks_ ? 2 : 1); }

  void estimate_time(TablePlan& plan, double for_cubes, const Kernel& kernel) const {
    const double one_word = std::sqrt(share_) * size_.one_word_moves * kOneWordMove * move_cost_ *
                            std::sqrt(kernel.cost);
    const double own_bytes = share_ * plan.cube_bytes;
    double pass = one_word + (share_ * size_.larger_moves * kLargerMove * move_cost_) +
                  (own_bytes * kCubeByte * kernel.cost * byte_cost_);
    if (plan.storage != Storage::kPlain) {
      // Masks are packed first; then values, until what is live fits.
      const double masks_in_memory = plan.storage == Storage::kPacked ? masks_ / kDonePacking : 0;
      const double excess = values_ + masks_in_memory - for_cubes;
      const double share = std::clamp(excess / (values_ * (1 - (1 / value_packing_))), 0.0, 1.0);
      const bool by_bytes = kernel.has_bit_instructions && !planes_;
      const double coder = by_bytes ? kByteCoderShare : 1;
      pass += (masks_ * (kPackByte + kUnpackByte)) +
              (share * own_bytes * coder * (kPackByte + (kReadsPerByte * kUnpackByte)));
    }
    plan.one_word_share = one_word / std::max(pass, 1e-12);
    // Few large cubes in a batch leave threads idle.
    const double busy = static_cast<double>(plan.batch_bytes) / largest_;
    pass /= std::clamp(busy, 1.0, static_cast<double>(std::min(plan.threads, usable_cores())));
    pass += own_bytes * kFetchedShare * std::log2(ranks_) * kNetworkByte;
    if (plan.storage == Storage::kSpilled) {
      const double share = std::clamp(1 - (for_cubes * value_packing_ / values_), 0.0, 1.0);
      // Planes hardly pack, so the system's cache holds few of them until their parents come.
      const double trips = planes_ ? kReadsPerByte / 2 : 1;
      pass += kDiskByte * ((masks_ / kDonePacking) + (trips * share * own_bytes / value_packing_));
    }
    plan.seconds = (pass * passes_) + (plan.memory * kFreshByte);
  }

  SizeEstimate size_;
  int window_;
  bool has_masks_;
  bool planes_;
  int ranks_;
  double share_;  ///< The fullest rank has this share of the cubes.
  double disk_;
  double move_cost_ = 1;
  double byte_cost_;
  double value_packing_ = kValuePacking;
  double passes_ = 1;
  double largest_;
  double per_thread_;
  double index_;
  double pinned_;
  double values_;
  double masks_;
};

std::optional<TablePlan> fastest(const std::vector<Needs>& windows, const Room& room,
                                 int most_threads, const Kernel& kernel) {
  std::optional<TablePlan> best;
  for (int threads = most_threads; threads >= 1; threads /= 2) {
    for (const Needs& needs : windows) {
      const auto plan = needs.plan(room, threads, kernel);
      const double gain =
          plan && best && plan->threads < best->threads ? kFewerThreadsGain : kWiderWindowGain;
      if (plan && (!best || plan->seconds * gain < best->seconds)) best = plan;
    }
  }
  return best;
}

[[noreturn]] void refuse(const TableSpec& table, const std::vector<Needs>& windows,
                         const Budget& budget, const Room& room) {
  if (!Packer::kIsAvailable) {
    const auto plain = [](const Needs& needs) { return needs.least_memory(1) + needs.plain(); };
    throw TooLarge(fmt::format("the table for n = {} needs about {} of memory, and may use {}",
                               table.n,
                               format_bytes(plain(*std::ranges::min_element(windows, {}, plain))),
                               format_bytes(room.memory)));
  }
  // The advice is generous, so that a user who follows it is not refused again.
  const auto in_memory = [](const Needs& needs) {
    return (needs.least_memory(1) * 1.1) + (1.5 * needs.packed());
  };
  // The least disk with the memory at hand; failing that, the least memory.
  const Needs& spilled = *std::ranges::min_element(windows, {}, [&](const Needs& needs) {
    return std::pair(std::max(needs.least_memory(1), room.memory), needs.disk());
  });
  const auto own =
      static_cast<double>(Budget::own_memory(budget.threads) + budget.transport_memory());
  throw TooLarge(fmt::format(
      "the table for n = {} needs about {} of memory, or {} of memory and {} of scratch disk; "
      "{} may use {} of memory and {}",
      table.n, format_bytes(own + in_memory(*std::ranges::min_element(windows, {}, in_memory))),
      format_bytes(own + spilled.least_memory(1)), format_bytes(spilled.disk()),
      budget.ranks() == 1 ? "it" : fmt::format("each of the {} ranks", budget.ranks()),
      format_bytes(budget.memory),
      room.scratch_in_memory ? "no disk, because the scratch folder is in memory"
                             : format_bytes(room.disk) + " of disk"));
}

}  // namespace

std::string_view name_of(Storage storage) {
  return std::array{"plain", "packed", "spilled", "Kunz"}[static_cast<std::size_t>(storage)];
}

double index_bytes(double one_word, double larger, std::optional<double> kept, bool wide_keys,
                   bool masks, bool planes) {
  // The cubes of a level wait in an array, and no level has more than about a sixth of the blocks.
  constexpr double kLevelBytes = sizeof(Word) / 6.0;
  const double entry = wide_keys ? BlockIndex<Wide>::kBytesPerKey : BlockIndex<Word>::kBytesPerKey;
  const double listed = sizeof(Word) * ((wide_keys ? 2.0 : 1.0) + (masks ? 1.0 : 0.0));
  const double bytes = ((one_word + larger) * listed) + (larger * (entry + 1 + sizeof(Ordinal)));
  if (planes) return bytes + (one_word * (entry + (kPlanes * sizeof(Word))));
  const double filter = (one_word + larger) * WordCubes<Word>::kFilterBytes;
  return bytes + (one_word * kLevelBytes) + (kept ? filter + (one_word * *kept * entry) : 0);
}

TablePlan plan_table(const TableSpec& table, bool nim, const TableOptions& options,
                     const Budget& budget, std::uint64_t saved_bytes) {
  if (options.window && (*options.window < 1 || *options.window > table.widest_window())) {
    throw BadInput(fmt::format("the window for n = {} must be from 1 to {}, not {}", table.n,
                               table.widest_window(), *options.window));
  }
  const ScratchRoom disk = scratch_room(budget, saved_bytes);
  // The files of a checkpoint stay until the next one, so a table that has one must go on saving.
  const Room room{static_cast<double>(budget.working_memory()),
                  disk.in_memory ? 0 : static_cast<double>(disk.free_bytes), disk.in_memory,
                  saved_bytes == 0 ? budget.checkpoint_seconds : 0};

  const std::vector<SizeEstimate> estimates = options.estimates->of(table);
  std::optional<LiveEstimate> sampled;
  const auto windows_with = [&](bool on_planes) {
    std::vector<Needs> windows;
    for (int window = 1; window <= table.widest_window(); ++window) {
      const bool avoided = window == options.other_window && table.widest_window() > 1;
      if (options.window ? window == *options.window : !avoided)
        windows.emplace_back(table, window, estimates[window], nim, on_planes, options,
                             budget.ranks(), sampled);
    }
    return windows;
  };
  const bool planes = nim && options.planes.value_or(false);
  std::vector<Needs> windows = windows_with(planes);
  // Sampling takes too long for every window, so it is done for the one that ample disk would give.
  const Room ample = {room.memory, std::numeric_limits<double>::infinity(), false};
  if (const auto likely = fastest(windows, ample, budget.threads, *options.kernel);
      likely && likely->disk >= kLargeDisk) {
    sampled = options.estimates->live(table, likely->window);
    windows = windows_with(planes);
  }
  std::optional<TablePlan> best = fastest(windows, room, budget.threads, *options.kernel);
  if (nim && !options.planes && (!best || best->seconds > kQuickPassesSeconds)) {
    const auto other = fastest(windows_with(true), room, budget.threads, *options.kernel);
    if (other && (!best || other->seconds < best->seconds)) best = other;
  }
  if (!best) refuse(table, windows, budget, room);
  // A table that outgrows its estimate may use most of the room that is otherwise left free.
  best->most_disk = (disk.free_bytes + (disk.spared_bytes / 4 * 3)) / budget.ranks();
  best->may_checkpoint &= best->disk <= static_cast<double>(disk.free_bytes);
  best->positions = estimates[0].blocks();
  best->memory += static_cast<double>(budget.memory) - room.memory;
  return *best;
}

}  // namespace sylver
