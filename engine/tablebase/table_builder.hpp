// Runs the passes of a table: the one-word cubes level by level, then the others batch by batch.
// The ranks of a cluster go through the batches in step, and fail or stop together.
#pragma once

#include "sylver/platform/machine.hpp"
#include "sylver/tablebase/checkpointer.hpp"
#include "sylver/tablebase/cube_block_solver.hpp"
#include "sylver/tablebase/ghost_cubes.hpp"

namespace sylver {

template <class B>
class TableBuilder {
 public:
  using Key = typename B::Key;

  /// Throws DamagedFile if the plan resumes from a checkpoint that is damaged.
  TableBuilder(const B& blocks, const TableBuild& job, Cluster& cluster)
      : table_{blocks, job, cluster} {
    assert(cluster.size() == 1 || !job.query.visit);
    table_.build_index();
    solvers_.reserve(table_.workers.count());
    for (int worker = 0; worker < table_.workers.count(); ++worker) {
      solvers_.emplace_back(blocks, table_.index, table_.store, job.kernel, table_.planes, worker);
    }
    if (job.plan.resumes) checkpointer_.restore();
  }

  /// Runs passes until the query is answered. It is collective.
  TableAnswers run() {
    try {
      // A checkpoint lacks the one-word cubes of its earlier passes.
      for (int pass = 0; pass < reached_.pass; ++pass) begin_pass(pass);
      for (run_pass(); !table_.answered(); run_pass()) reached_ = {reached_.pass + 1, 0};
    } catch (const Stopped&) {
      table_.store.abandon();
      checkpointer_.save_on_stop();
      throw;
    }
    TableAnswers answers{std::move(table_.state.values),
                         job_.plan.values_per_pass() * (reached_.pass + 1), job_.plan,
                         job_.plan.resumes};
    answers.blocks = table_.word_count + table_.cubes.size();
    for (const int d : table_.schedule.sizes().dimensions)
      answers.cube_bytes += cube_words(d) * sizeof(Word);
    TableWork own = ghosts_.work;
    own.peak_rank_memory = peak_resident_memory();
    for (const BlockSolver<B>& solver : solvers_) own += solver.work;
    for (const TableWork& work : cluster_.gather(own)) answers.work += work;
    for (const StoreStatistics& store : cluster_.gather(table_.store.statistics()))
      answers.store += store;
    if (job_.used_pages != nullptr) *job_.used_pages = table_.store.release_heap();
    return answers;
  }

 private:
  /// Ranks exchange one-word cubes after this many each, which bounds the size of their messages.
  static constexpr std::size_t kWordsPerRank = 1 << 15;

  void show_progress(double one_word_part, double larger_part) const {
    if (progress_ == nullptr) return;
    const double share = job_.plan.one_word_share;
    const int least_value = reached_.pass * job_.plan.values_per_pass();
    const int pass = table_.planes && least_value == 0 ? Progress::kAllValues : least_value;
    if (progress_->pass.exchange(pass) != pass && table_.planes) progress_->fraction_jumped = true;
    progress_->fraction = (share * one_word_part) + ((1 - share) * larger_part);
  }

  void run_pass() {
    begin_pass(reached_.pass);
    table_.read_words();
    cluster_.together([&] { table_.forget_word_list(); });
    BatchLayout layout = table_.schedule.layout_from(reached_, table_.masks);
    while (!layout.ends_pass()) {
      const Batch batch = layout.batch;
      layout = solve_batch(std::move(layout));
      if (std::exchange(jumps_, false) && progress_ != nullptr) progress_->fraction_jumped = true;
      show_progress(1, table_.schedule.share_through(batch));
      if (!layout.ends_pass()) checkpointer_.save_if_due();
    }
    table_.pool_answers();
  }

  /// Solves the one-word cubes, which come first.
  void begin_pass(int pass) {
    const auto start = Clock::now();
    auto& word_cubes = table_.word_cubes;
    if (!table_.planes)
      cluster_.together([&] { word_cubes.emplace(table_.word_count, table_.cubes.size()); });
    if (table_.saved_words && word_cubes) {
      table_.make_index_room(table_.saved_words->kept());
      table_.saved_words->read_into(*word_cubes, table_.workers, job_.budget);
    }
    for (BlockSolver<B>& solver : solvers_)
      solver.begin_pass(pass, word_cubes ? &*word_cubes : nullptr);
    // These get their ids only now, so that they differ from those of a restored checkpoint.
    CubePlaces planes{};
    if (table_.planes) planes.out = table_.store.refer_to(table_.word_planes.data());
    if (table_.planes && table_.masks)
      planes.done = planes.next_done = table_.store.refer_to(table_.done_words.data());
    const std::size_t stretch = kWordsPerRank * cluster_.size();
    std::size_t begin = 0;
    for (const std::size_t end : table_.list.one_word.ends) {
      for (std::size_t first = begin; first < end; first += stretch) {
        show_progress(static_cast<double>(first) / static_cast<double>(table_.word_count), 0);
        const std::size_t count = std::min(stretch, end - first);
        table_.planes ? solve_words_on_planes(first, count, planes)
                      : solve_words(first, table_.level.span().subspan(first - begin, count));
      }
      if (word_cubes && begin < end) cluster_.together([&] { table_.keep_level(begin, end); });
      begin = end;
    }
    if (word_cubes) cluster_.together([&] { word_cubes->admit(table_.cubes, table_.workers); });
    checkpointer_.word_seconds = seconds_since(start);
  }

  /// On planes these blocks take so small a part of the time that every rank solves them all.
  void solve_words_on_planes(std::size_t begin, std::size_t count, const CubePlaces& planes) {
    const auto solve = [&](std::size_t first, std::size_t last, int worker) {
      const auto place = [&](std::size_t i) {
        CubePlaces places = planes;
        places.out.word = kPlanes * (first + i);
        if (places.done) places.done->word = first + i;
        places.next_done = places.done;
        return places;
      };
      job_.budget.count(
          solvers_[worker].solve_cubes(table_.words.subspan(first, last - first), place));
    };
    cluster_.together([&] { table_.for_blocks(begin, begin + count, solve); });
  }

  /// Each rank solves a part of the blocks from `begin` on, and receives the other parts.
  void solve_words(std::size_t begin, std::span<Word> cubes) {
    const auto start_of = [&](int rank) { return cubes.size() * rank / cluster_.size(); };
    const std::size_t own = start_of(cluster_.rank());
    const std::size_t own_end = start_of(cluster_.rank() + 1);
    cluster_.together([&] {
      table_.for_blocks(own, own_end, [&](auto first, auto last, int worker) {
        job_.budget.count(solvers_[worker].solve_words(
            table_.words.subspan(begin + first, last - first),
            table_.masks ? &table_.done_words[begin + first] : nullptr, &cubes[first]));
      });
    });
    if (cluster_.size() == 1) return;
    const auto parts = cluster_.gather(std::vector(cubes.begin() + own, cubes.begin() + own_end));
    for (int rank = 0; rank < cluster_.size(); ++rank)
      std::ranges::copy(parts[rank], cubes.begin() + start_of(rank));
  }

  /// Gives the batch's slabs memory. Returns the places of its cubes, from its first block on.
  std::vector<CubePlaces> open_batch(BatchLayout& layout) {
    // The slabs are opened first, since packing others for them needs the memory of `places`.
    const std::vector<const Slab*> slabs = table_.store.open(std::move(layout.slabs));
    std::vector<CubePlaces> places(layout.batch.end - layout.batch.begin);
    for (const Slab* slab : slabs) {
      table_.for_each_cube(*slab, [&](Ordinal block, CubeRef cube) {
        CubePlaces& place = places[block - layout.batch.begin];
        if (slab->role == Role::kValue) place.out = cube;
        if (slab->role == Role::kDone) place.next_done = cube;
        if (reached_.pass > 0) place.done = table_.done_cubes[block];
      });
    }
    return places;
  }

  /// Returns the next batch's layout, which is made alongside so that no thread waits for it.
  BatchLayout solve_batch(BatchLayout layout) {
    const Batch batch = layout.batch;
    std::vector<CubePlaces> places;
    cluster_.together([&] { places = open_batch(layout); });
    std::vector<Key> keys;
    for (const Ordinal block : layout.blocks) keys.push_back(table_.cubes[block]);

    std::optional<BatchLayout> next;
    const auto solve = [&](std::span<const Batch> tasks) {
      table_.workers.for_each(tasks.size() + 1, 1, job_.budget, [&](std::size_t t, int worker) {
        if (t == 0) {
          if (!next) next = table_.schedule.layout_from({reached_.pass, batch.end}, table_.masks);
          table_.store.write_behind();
          return;
        }
        const Batch task = tasks[t - 1];
        job_.budget.count(solvers_[worker].solve_cubes(
            std::span(keys).subspan(task.begin, task.end - task.begin),
            [&](std::size_t i) { return places[layout.blocks[task.begin + i] - batch.begin]; }));
      });
    };
    ghosts_.in_rounds(keys, layout.tasks, solve);

    table_.read_cubes(batch);
    for (const Ordinal block : layout.blocks) {
      if (table_.masks) table_.done_cubes[block] = *places[block - batch.begin].next_done;
    }
    reached_.solved = batch.end;
    table_.store.commit(reached_);
    return std::move(*next);
  }

  LiveTable<B> table_;
  const TableBuild& job_ = table_.job;
  Cluster& cluster_ = table_.cluster;
  Cursor& reached_ = table_.state.reached;

  GhostCubes<B> ghosts_{table_};
  std::vector<BlockSolver<B>> solvers_;
  Checkpointer<B> checkpointer_{table_};
  Progress* progress_ = job_.budget.progress;
  bool jumps_ = job_.plan.resumes;  ///< The next batch follows work that a checkpoint held.
};

}  // namespace sylver
