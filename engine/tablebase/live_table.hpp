// What one rank holds of a table that is being built: all the one-word cubes, its own share of the
// larger ones, and the answers so far. TableBuilder fills it, and Checkpointer saves it.
#pragma once

#include "sylver/cluster/cluster.hpp"
#include "sylver/tablebase/batch_schedule.hpp"
#include "sylver/tablebase/planner.hpp"
#include "sylver/tablebase/questions.hpp"
#include "sylver/tablebase/store/checkpoint_file.hpp"
#include "sylver/tablebase/store/cube_store.hpp"
#include "sylver/tablebase/store/word_cubes.hpp"
#include "sylver/tablebase/table_query.hpp"

namespace sylver {

template <class B>
struct LiveTable {
  using Key = typename B::Key;

  B blocks;
  TableBuild job;
  Cluster& cluster;

  bool planes = job.plan.planes;
  bool masks = job.query.needs_nim() && !planes;
  Workers workers{job.plan.threads};
  BlockList<B> list{blocks, job.kernel, workers, job.budget};
  /// The blocks whose cube is one word are `words`, and the others, by ordinal, are `cubes`.
  std::span<const Key> words = list.one_word().keys.span();
  std::size_t word_count = words.size();
  std::span<const Key> cubes = list.larger().keys.span();
  Ownership<Key> ownership{blocks.moves(blocks.root()), cluster.size()};
  BatchSchedule<B> schedule{blocks,   list.larger(), ownership, cluster.rank(),
                            job.plan, workers,       job.budget};
  Questions<B> questions{blocks, cubes, job.query.positions};
  /// These mark the lanes to which earlier passes have given a nim-value.
  PagedArray<Word> done_words{masks ? words.size() : 0};
  PagedArray<CubeRef> done_cubes{masks ? cubes.size() : 0};
  /// The cubes of `words` are here, and those of the level under way are in `level`.
  std::optional<WordCubes<Key>> word_cubes;
  PagedArray<Word> level{planes ? 0 : list.one_word().largest()};
  /// On planes, the cubes of `words` are here instead, and the index refers to them.
  PagedArray<Word> word_planes{planes ? kPlanes * words.size() : 0};
  CubeStore store{schedule.dimensions(), store_limits(), workers};
  BlockIndex<Key> index{(planes ? words.size() : 0) + cubes.size()};
  CheckpointState state{job.identity,
                        job.plan.window,
                        {},
                        std::vector(job.query.positions.size(), TableAnswers::kHigher),
                        planes};

  /// The memory of the index and the lists, with `kept` as in IndexShape.
  [[nodiscard]] std::uint64_t index_memory(std::optional<double> kept) const {
    return static_cast<std::uint64_t>(
        index_bytes({static_cast<double>(words.size()), static_cast<double>(cubes.size()), kept,
                     sizeof(Key) > sizeof(Word), masks, planes}));
  }

  [[nodiscard]] std::uint64_t checked(std::uint64_t index_bytes) const {
    if (index_bytes <= job.plan.shared_memory) return index_bytes;
    throw TooLarge("the table's index needs " + format_bytes(index_bytes) + "; raise `memory`");
  }

  /// Takes from the store what the index needs once it keeps this many more one-word cubes.
  void make_index_room(std::size_t more = 0) {
    store.set_aside(
        checked(index_memory(std::nullopt) + (word_cubes ? word_cubes->memory(more) : 0)));
  }

  [[nodiscard]] StoreLimits store_limits() const {
    const std::uint64_t memory = job.plan.shared_memory - checked(index_memory(kLikelyKeptShare));
    // The heap never gives memory back, so it leaves a quarter for the slabs that get packed.
    return {job.plan.shared_memory,
            std::min(job.plan.heap_bytes, memory / 4 * 3),
            job.folder,
            job.plan.may_spill,
            job.plan.storage == Storage::kSpilled,
            static_cast<std::uint32_t>(cluster.rank()),
            static_cast<std::uint32_t>(cluster.size()),
            job.kernel.has_bit_instructions && !planes};
  }

  void for_blocks(std::size_t begin, std::size_t end, const auto& task) {
    workers.for_ranges(begin, end, kBlocksPerTask, [&](auto first, auto last, int worker) {
      job.budget.stop_if_spent();
      task(first, last, worker);
    });
  }

  void build_index() {
    make_index_room();
    for (const std::span<const Key> keys : {planes ? words : words.first(0), cubes}) {
      for_blocks(0, keys.size(), [&](std::size_t first, std::size_t last, int /*worker*/) {
        std::array<std::size_t, kBlocksPerTask> homes;
        for (auto i = first; i < last; ++i) homes[i - first] = index.prefetch(keys[i]);
        for (auto i = first; i < last; ++i) index.insert(keys[i], homes[i - first]);
      });
    }
  }

  /// Empties the one-word cubes for a new pass. Returns null on planes, which have none.
  const WordCubes<Key>* fresh_word_cubes() {
    return planes ? nullptr : &word_cubes.emplace(words.size(), cubes.size());
  }

  /// Keeps the cubes of the level of `words` that starts at `begin`.
  void keep_level(std::size_t begin, std::span<const Word> solved) {
    std::atomic<std::size_t> kept = 0;
    workers.for_ranges(0, solved.size(), 16 * kBlocksPerTask, [&](auto first, auto last, int) {
      kept += last - first - std::count(solved.begin() + first, solved.begin() + last, 0);
      for (auto i = first; masks && i < last; ++i) done_words[begin + i] |= solved[i];
    });
    make_index_room(kept);
    word_cubes->add_level(words.subspan(begin, solved.size()), solved, kept, workers);
  }

  void end_words() {
    if (word_cubes) word_cubes->admit(cubes, workers);
  }

  /// Frees the list of one-word blocks to make room for cubes, unless another pass needs it.
  void forget_word_list() {
    if (masks || planes) return;
    words = {};
    level = {};
    list.forget_one_word();
    make_index_room();
  }

  void for_each_cube(const Slab& slab, const auto& visit) const {
    CubeRef cube{slab.id, 0};
    for (const Ordinal block : slab.blocks) {
      visit(block, cube);
      cube.word += cube_words(schedule.dimensions()[block]);
    }
  }

  /// These two read the answers from cubes that have just been solved, and call the query's
  /// visitor.
  void read_words() {
    for (const auto& question : questions.in_words()) {
      answer(question, planes ? store.plain(std::bit_cast<CubeRef>(index.at(question.key)))
                              : &word_cubes->at(question.key));
    }
    if (!job.query.visit) return;
    for (const Key key : words) show(key, &word_cubes->at(key));
  }
  void read_cubes(Batch batch, std::span<const Ordinal> own, const auto& cube_of) {
    for (const auto& question : questions.in(batch)) {
      if (schedule.owns(question.block)) answer(question, cube_of(question.block));
    }
    if (!job.query.visit) return;
    for (const Ordinal block : own) show(cubes[block], cube_of(block));
  }

  void answer(const typename Questions<B>::Probe& question, const Word* cube) {
    std::uint8_t& value = state.values[question.index];
    if (planes) {
      const int dimensions = popcount(blocks.free(blocks.members(question.key)));
      value = value_in_planes(cube, dimensions, question.lane).value_or(TableAnswers::kHigher);
    } else if (has_bit(cube, question.lane)) {
      value = state.reached.pass;
    }
  }

  void show(Key key, const Word* lanes) const {
    const auto members = blocks.members(key);
    job.query.visit(state.reached.pass, {~members, blocks.below(), blocks.shape(members), lanes});
  }

  [[nodiscard]] bool answered() const {
    if (!masks) return true;
    if (job.query.wants_pass && job.query.wants_pass(state.reached.pass + 1)) return false;
    const auto is_open = [&](std::size_t i) { return state.values[i] == TableAnswers::kHigher; };
    return std::ranges::none_of(job.query.nim_wanted, is_open) &&
           std::ranges::none_of(job.query.nim_welcome, is_open);
  }

  /// Gives every rank the answers that the others have found in their own cubes. It is collective.
  void pool_answers() {
    for (const auto& values : cluster.gather(state.values)) {
      std::transform(values.begin(), values.end(), state.values.begin(), state.values.begin(),
                     std::ranges::min);
    }
  }
};

}  // namespace sylver
