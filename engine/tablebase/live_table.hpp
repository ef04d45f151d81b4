// What one rank holds of a table that is being built: all the one-word cubes, its own share of the
// larger ones, and the answers so far. TableBuilder fills it, and Checkpointer saves it.
#pragma once

#include "sylver/cluster/cluster.hpp"
#include "sylver/tablebase/batch_schedule.hpp"
#include "sylver/tablebase/planner.hpp"
#include "sylver/tablebase/store/cube_store.hpp"
#include "sylver/tablebase/store/word_file.hpp"
#include "sylver/tablebase/table_folder.hpp"

namespace sylver {

/// All that is fixed before a table is built.
struct TableBuild : TableFolder {
  const TablePlan& plan;
  const Kernel& kernel;
  Pages* used_pages = nullptr;
};

template <class B>
struct LiveTable {
  using Key = typename B::Key;

  /// A position that the query asks about.
  struct Probe {
    Ordinal block;      ///< A block whose cube is one word counts as cubes.size().
    std::size_t index;  ///< This is its place among the query's positions.
    Key key;
  };

  B blocks;
  TableBuild job;
  Cluster& cluster;

  bool planes = job.plan.planes;
  bool masks = job.plan.masks;
  Workers workers{job.plan.threads};
  /// Ranks solve the one-word cubes together, and passes need them more than once.
  bool may_save_words = cluster.size() == 1 && !job.query.needs_nim();
  std::optional<WordFile<Key>> saved_words = open_saved_words();
  BlockList<B> list{blocks, job.kernel, workers, job.budget, saved_words.has_value()};
  /// The blocks whose cube is one word are `words`, and the others, by ordinal, are `cubes`.
  std::span<const Key> words = list.one_word.keys.span();
  std::size_t word_count = saved_words ? saved_words->blocks : words.size();
  std::span<const Key> cubes = list.larger.keys.span();
  BatchSchedule<B> schedule{blocks,     list.larger, cluster.rank(), job.plan,
                            job.kernel, workers,     job.budget};
  std::vector<Probe> probes = find_probes();
  /// These mark the lanes to which earlier passes have given a nim-value.
  PagedArray<Word> done_words{masks ? words.size() : 0};
  PagedArray<CubeRef> done_cubes{masks ? cubes.size() : 0};
  /// The cubes of `words` are here, and those of the level under way are in `level`.
  std::optional<WordCubes<Key>> word_cubes;
  PagedArray<Word> level{planes ? 0 : list.one_word.largest};
  /// On planes, the cubes of `words` are here instead, and the index refers to them.
  PagedArray<Word> word_planes{planes ? kPlanes * words.size() : 0};
  CubeStore store{schedule.sizes(),
                  store_plan(),
                  job.path,
                  cluster.rank(),
                  job.kernel.has_bit_instructions && !planes,
                  workers,
                  job.used_pages != nullptr ? std::move(*job.used_pages) : Pages()};
  BlockIndex<Key> index{(planes ? words.size() : 0) + cubes.size()};
  Checkpoint state{.planes = planes,
                   .has_high_values = job.plan.planes && job.plan.masks,
                   .identity = job.identity,
                   .window = job.plan.window,
                   .values = std::vector(job.query.positions.size(), TableAnswers::kHigher)};

  [[nodiscard]] typename WordFile<Key>::Header word_header() const {
    return {.identity = job.identity, .window = static_cast<Word>(job.plan.window)};
  }

  [[nodiscard]] std::optional<WordFile<Key>> open_saved_words() const {
    const std::filesystem::path path = job.path / TableFolder::kWords;
    if (!may_save_words || !job.plan.resumes || !std::filesystem::exists(path)) return std::nullopt;
    try {
      return WordFile<Key>(path, word_header());
    } catch (const DamagedFile& damage) {
      job.budget.note(fmt::format("{}; its cubes are solved again", damage.what()));
      remove_quietly(path);
      return std::nullopt;
    }
  }

  [[nodiscard]] std::vector<Probe> find_probes() const {
    std::vector<Probe> found;
    for (const GapSet position : job.query.positions) {
      const Key key = blocks.key(static_cast<typename B::Members>(~position.gaps()));
      auto at = std::ranges::lower_bound(cubes, key, precedes<Key>);
      if (at != cubes.end() && *at != key) at = cubes.end();
      found.push_back({static_cast<Ordinal>(at - cubes.begin()), found.size(), key});
    }
    std::ranges::sort(found, {}, &Probe::block);
    return found;
  }

  /// Returns the memory of the index and the lists, with `kept` as in index_bytes().
  [[nodiscard]] std::uint64_t index_memory(std::optional<double> kept) const {
    return static_cast<std::uint64_t>(index_bytes(
        static_cast<double>(kept ? word_count : words.size()), static_cast<double>(cubes.size()),
        kept, sizeof(Key) > sizeof(Word), masks, planes));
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

  /// The heap never gives memory back, so it has to leave a quarter for the slabs that get packed.
  [[nodiscard]] TablePlan store_plan() const {
    TablePlan plan = job.plan;
    const std::uint64_t memory = plan.shared_memory - checked(index_memory(kLikelyKeptShare));
    plan.heap_bytes = std::min(plan.heap_bytes, memory / 4 * 3);
    return plan;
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

  /// Keeps the cubes in `level`, which are those of this range of `words`.
  void keep_level(std::size_t begin, std::size_t end) {
    const std::span<const Word> solved = level.span().first(end - begin);
    std::atomic<std::size_t> kept = 0;
    workers.for_ranges(0, solved.size(), 16 * kBlocksPerTask, [&](auto first, auto last, int) {
      kept += last - first - std::count(solved.begin() + first, solved.begin() + last, 0);
      for (auto i = first; masks && i < last; ++i) done_words[begin + i] |= solved[i];
    });
    make_index_room(kept);
    word_cubes->add_level(words.subspan(begin, solved.size()), solved, kept, workers);
  }

  /// Frees the list of one-word blocks to make room for cubes, unless another pass needs it.
  void forget_word_list() {
    if (masks || planes) return;
    words = {};
    level = {};
    list.one_word = {};
    make_index_room();
  }

  void for_each_cube(const Slab& slab, const auto& visit) const {
    CubeRef cube{slab.id, 0};
    for (const Ordinal block : slab.blocks) {
      visit(block, cube);
      cube.word += schedule.sizes().words(block, slab.role);
    }
  }

  /// These two read the answers from cubes that have just been solved, and show them to a visitor.
  void read_words() {
    const auto last = static_cast<Ordinal>(cubes.size());
    read_answers({last, last + 1});
    if (!job.query.visit) return;
    for (const Key key : words) show(key);
  }
  void read_cubes(Batch batch) {
    read_answers(batch);
    for (Ordinal block = batch.begin; job.query.visit && block < batch.end; ++block)
      show(cubes[block]);
  }

  /// The block's cube must be plain, as it is until its batch is committed.
  [[nodiscard]] const Word* cube_of(Key key, Word free) const {
    if (!planes && popcount(free) <= kWordDimensions) return &word_cubes->at(key);
    return store.plain(std::bit_cast<CubeRef>(index.at(key)));
  }

  void read_answers(Batch batch) {
    for (const auto& [block, i, key] :
         std::span(std::ranges::lower_bound(probes, batch.begin, {}, &Probe::block),
                   std::ranges::lower_bound(probes, batch.end, {}, &Probe::block))) {
      if (block < cubes.size() && !schedule.owns(block)) continue;
      const Word free = blocks.free(blocks.members(key));
      const Word lane = blocks.lane(job.query.positions[i], free);
      if (planes) {
        if (const auto value = value_in_planes(cube_of(key, free), popcount(free), lane))
          state.values[i] = (kPlaneValues * state.reached.pass) + *value;
      } else if (has_bit(cube_of(key, free), lane)) {
        state.values[i] = state.reached.pass;
      }
    }
  }

  void show(Key key) const {
    const auto members = blocks.members(key);
    const CubeShape shape = blocks.shape(members);
    job.query.visit(state.reached.pass,
                    {~members, blocks.below(), shape, cube_of(key, shape.free)});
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
