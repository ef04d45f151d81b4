// Runs the passes of a table: the one-word cubes level by level, then the others batch by batch,
// with checkpoints between batches.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sylver/tablebase/batches.hpp"
#include "sylver/tablebase/block_list.hpp"
#include "sylver/tablebase/block_solver.hpp"
#include "sylver/tablebase/store/checkpoint.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

struct TableJob {
  const TableQuery& query;
  const TablePlan& plan;
  const Kernel& kernel;
  const Budget& budget;
  Word identity;
  std::filesystem::path folder;
};

template <class B>
class Scheduler {
 public:
  using Key = typename B::Key;

  Scheduler(const B& blocks, const TableJob& job)
      : blocks_(blocks),
        job_(job),
        nim_(job.query.needs_nim()),
        workers_(job.plan.threads),
        list_(blocks, workers_, job.budget),
        words_(list_.one_word().keys.span()),
        cubes_(list_.larger().keys.span()),
        dimensions_(cubes_.size()),
        last_use_(cubes_.size()),
        done_words_(nim_ ? words_.size() : 0),
        done_cubes_(nim_ ? cubes_.size() : 0),
        store_(dimensions_.span(), store_limits(), workers_),
        index_(words_.size() + cubes_.size()),
        state_{job.identity, job.plan.window, {}, {}} {
    state_.values.assign(job.query.positions.size(), TableAnswers::kHigher);
    build_index();
    plan_batches();
    locate_questions();
    solvers_.reserve(workers_.count());
    for (int worker = 0; worker < workers_.count(); ++worker) {
      solvers_.emplace_back(blocks, index_, store_, job.kernel, worker);
    }
  }

  /// Throws DamagedFile.
  void restore(Checkpoint checkpoint) {
    state_ = std::move(checkpoint.state);
    if (state_.values.size() != job_.query.positions.size() ||
        state_.reached.solved > cubes_.size() || (!nim_ && state_.reached.pass > 0)) {
      throw DamagedFile(job_.folder.string() + " holds the checkpoint of another table");
    }
    for (const Slab* slab : store_.restore(std::move(checkpoint.slabs))) {
      for_each_cube(*slab, [&](Ordinal block, CubeRef cube) {
        if (slab->role == Role::kValue) {
          index_.at(cubes_[block]) = std::bit_cast<Word>(cube);
        } else if (nim_ &&
                   (slab->death.pass > state_.reached.pass) == (block < state_.reached.solved)) {
          done_cubes_[block] = cube;
        }
      });
    }
    // One-word cubes are quick to solve again, so checkpoints leave them out.
    for (int pass = 0; pass < state_.reached.pass; ++pass) solve_words();
    saved_ = state_.reached;
    just_restored_ = true;
  }

  TableAnswers run() {
    try {
      for (run_pass(); !answered(); run_pass()) state_.reached = {state_.reached.pass + 1, 0};
    } catch (const Stopped&) {
      store_.abandon();
      // Saving takes time too, so a few seconds of work are not worth it.
      if (seconds_since(saved_at_) >= job_.budget.checkpoint_seconds / 30) save();
      throw;
    }
    TableAnswers answers{std::move(state_.values), state_.reached.pass + 1, job_.plan};
    answers.blocks = words_.size() + cubes_.size();
    for (const int d : dimensions_.span()) answers.cube_bytes += cube_words(d) * sizeof(Word);
    answers.store = store_.statistics();
    return answers;
  }

 private:
  static constexpr std::size_t kGrain = 512;

  /// A position that was asked about.
  struct Question {
    std::size_t index;
    Key key;
    Word lane;
    Ordinal block;
  };

  struct Layout {
    Batch batch{};
    std::vector<Slab> slabs;
    std::vector<Batch> tasks;
    std::size_t effort = 0;
  };

  [[nodiscard]] StoreLimits store_limits() const {
    const auto index = static_cast<std::uint64_t>(index_bytes(static_cast<double>(words_.size()),
                                                              static_cast<double>(cubes_.size()),
                                                              sizeof(Key) > sizeof(Word), nim_));
    if (index > job_.plan.shared_memory) {
      throw TooLarge("the table's index needs " + format_bytes(index) + "; raise --memory");
    }
    const std::uint64_t memory = job_.plan.shared_memory - index;
    return {memory, std::min(job_.plan.heap_bytes, memory / 4 * 3), job_.folder,
            job_.plan.may_spill, job_.plan.storage == Storage::kSpilled};
  }

  /// Runs `task(first, last, worker)` in parallel, and stops when the budget is spent.
  template <class Task>
  void for_ranges(std::size_t begin, std::size_t end, const Task& task) {
    workers_.for_ranges(begin, end, kGrain, [&](std::size_t first, std::size_t last, int worker) {
      job_.budget.stop_if_spent();
      task(first, last, worker);
    });
  }

  void build_index() {
    for (const std::span<const Key> keys : {words_, cubes_}) {
      for_ranges(0, keys.size(), [&](std::size_t first, std::size_t last, int /*worker*/) {
        std::array<std::size_t, kGrain> homes;
        for (auto i = first; i < last; ++i) homes[i - first] = index_.prefetch(keys[i]);
        for (auto i = first; i < last; ++i) index_.insert(keys[i], homes[i - first]);
      });
    }
  }

  void plan_batches() {
    for_ranges(0, cubes_.size(), [&](std::size_t first, std::size_t last, int /*worker*/) {
      for (auto i = first; i < last; ++i) {
        dimensions_[i] =
            static_cast<std::uint8_t>(size_of(blocks_.free(blocks_.members(cubes_[i]))));
      }
    });
    batches_ = cut_batches(dimensions_.span(), list_.larger().ends, job_.plan.batch_bytes);
    for_ranges(0, cubes_.size(), [&](std::size_t first, std::size_t last, int /*worker*/) {
      for (auto i = first; i < last; ++i) {
        const Key parent = blocks_.last_parent(cubes_[i]);
        last_use_[i] = std::partition_point(batches_.begin(), batches_.end(), [&](Batch batch) {
                         return precedes(cubes_[batch.end - 1], parent);
                       })->end;
      }
    });
    for (const int d : dimensions_.span()) total_effort_ += effort(d);
  }

  void locate_questions() {
    const std::vector<GapSet>& positions = job_.query.positions;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Key key = blocks_.key(static_cast<typename B::Members>(~positions[i].gaps()));
      const auto found = std::lower_bound(cubes_.begin(), cubes_.end(), key, precedes<Key>);
      (found != cubes_.end() && *found == key ? cube_questions_ : word_questions_)
          .push_back(
              {i, key, blocks_.lane(positions[i]), static_cast<Ordinal>(found - cubes_.begin())});
    }
    std::sort(cube_questions_.begin(), cube_questions_.end(),
              [](const Question& a, const Question& b) { return a.block < b.block; });
  }

  void answer(const Question& question, const Word* cube) {
    if (has(cube[question.lane / kWordBits], static_cast<int>(question.lane % kWordBits))) {
      state_.values[question.index] = static_cast<std::uint8_t>(state_.reached.pass);
    }
  }

  void show(Key key, const Word* lanes) const {
    const auto block = blocks_.members(key);
    job_.query.visit(state_.reached.pass,
                     CubeView(~block, blocks_.below(), blocks_.shape(block), lanes));
  }

  [[nodiscard]] bool answered() const {
    if (job_.query.wants_pass && job_.query.wants_pass(state_.reached.pass + 1)) return false;
    return std::none_of(job_.query.nim_wanted.begin(), job_.query.nim_wanted.end(),
                        [&](std::size_t i) { return state_.values[i] == TableAnswers::kHigher; });
  }

  void report(double one_word_part, double larger_part) const {
    if (Progress* progress = job_.budget.progress) {
      const double share = job_.plan.one_word_share;
      progress->pass = state_.reached.pass;
      progress->fraction = (share * one_word_part) + ((1 - share) * larger_part);
    }
  }

  void run_pass() {
    solve_words();
    for (const Question& question : word_questions_) answer(question, &index_.at(question.key));
    if (job_.query.visit) {
      for (const Key key : words_) show(key, &index_.at(key));
    }
    std::size_t spent = 0;
    for (Ordinal i = 0; i < state_.reached.solved; ++i) spent += effort(dimensions_[i]);
    for (Layout layout = layout_from(state_.reached.solved); !layout.tasks.empty();) {
      const Batch batch = layout.batch;
      spent += layout.effort;
      layout = solve_batch(std::move(layout));
      if (std::exchange(just_restored_, false) && job_.budget.progress != nullptr) {
        job_.budget.progress->fraction_jumped = true;
      }
      report(1, static_cast<double>(spent) / static_cast<double>(total_effort_));
      const bool due = seconds_since(saved_at_) >= job_.budget.checkpoint_seconds;
      if (batch.end < cubes_.size() && (due || (job_.plan.spares_disk && store_.hoarding())))
        save();
    }
  }

  void solve_words() {
    std::size_t begin = 0;
    for (const std::size_t end : list_.one_word().ends) {
      report(static_cast<double>(begin) / static_cast<double>(words_.size()), 0);
      for_ranges(std::exchange(begin, end), end, [&](auto first, auto last, int worker) {
        job_.budget.count(solvers_[worker].solve_words(words_.subspan(first, last - first),
                                                       nim_ ? &done_words_[first] : nullptr));
      });
    }
  }

  template <class Visit>
  void for_each_cube(const Slab& slab, const Visit& visit) const {
    CubeRef cube{slab.id, 0};
    for (const Ordinal block : slab.blocks) {
      visit(block, cube);
      cube.word += cube_words(dimensions_[block]);
    }
  }

  /// The rest of the batch that holds `begin`; a checkpoint made under another cap can lie inside
  /// one. It has no tasks if the pass is over.
  [[nodiscard]] Layout layout_from(Ordinal begin) const {
    const auto found = std::partition_point(batches_.begin(), batches_.end(),
                                            [&](Batch batch) { return batch.end <= begin; });
    if (found == batches_.end()) return {};
    const Batch batch{begin, found->end};
    Layout layout{batch,
                  lay_out(dimensions_.span(), last_use_.span(), batch, state_.reached.pass, nim_),
                  cut_tasks(dimensions_.span(), batch)};
    for (Ordinal i = batch.begin; i < batch.end; ++i) layout.effort += effort(dimensions_[i]);
    return layout;
  }

  /// Returns the next batch's layout, which is made alongside so that no thread waits for it.
  Layout solve_batch(Layout layout) {
    const Batch batch = layout.batch;
    const int pass = state_.reached.pass;
    std::vector<CubeRef> out(batch.end - batch.begin);
    std::vector<CubeRef> next_done(nim_ ? out.size() : 0);
    for (const Slab* slab : store_.open(std::move(layout.slabs))) {
      std::vector<CubeRef>& places = slab->role == Role::kValue ? out : next_done;
      for_each_cube(*slab,
                    [&](Ordinal block, CubeRef cube) { places[block - batch.begin] = cube; });
    }

    Layout next;
    workers_.for_each(layout.tasks.size() + 1, [&](std::size_t t, int worker) {
      job_.budget.stop_if_spent();
      if (t == 0) {
        next = layout_from(batch.end);
        return;
      }
      const Batch task = layout.tasks[t - 1];
      const auto places = [&](std::size_t i) {
        const std::size_t block = task.begin + i;
        return CubePlaces{out[block - batch.begin],
                          pass > 0 ? std::optional(done_cubes_[block]) : std::nullopt,
                          nim_ ? std::optional(next_done[block - batch.begin]) : std::nullopt};
      };
      job_.budget.count(
          solvers_[worker].solve_cubes(cubes_.subspan(task.begin, task.end - task.begin), places));
    });

    const auto before = [&](const Question& question) { return question.block < batch.begin; };
    for (auto at = std::partition_point(cube_questions_.begin(), cube_questions_.end(), before);
         at != cube_questions_.end() && at->block < batch.end; ++at) {
      answer(*at, store_.plain(out[at->block - batch.begin]));
    }
    for (Ordinal i = batch.begin; job_.query.visit && i < batch.end; ++i) {
      show(cubes_[i], store_.plain(out[i - batch.begin]));
    }
    if (nim_) std::copy(next_done.begin(), next_done.end(), &done_cubes_[batch.begin]);
    state_.reached.solved = batch.end;
    store_.commit(state_.reached);
    return next;
  }

  void save() {
    if (!job_.plan.may_checkpoint || state_.reached == saved_) return;
    write_checkpoint(job_.folder, state_, store_.save());
    store_.forget_dead();
    saved_ = state_.reached;
    saved_at_ = Clock::now();
  }

  B blocks_;
  TableJob job_;
  bool nim_;
  Workers workers_;

  BlockList<B> list_;
  std::span<const Key> words_;  ///< The blocks whose cube is one word.
  std::span<const Key> cubes_;  ///< The others, by ordinal.
  PagedArray<std::uint8_t> dimensions_;
  PagedArray<Ordinal> last_use_;
  PagedArray<Word> done_words_;
  PagedArray<CubeRef> done_cubes_;
  std::vector<Batch> batches_;
  std::size_t total_effort_ = 0;

  CubeStore store_;
  BlockIndex<Key> index_;
  std::vector<BlockSolver<B>> solvers_;
  std::vector<Question> word_questions_;
  std::vector<Question> cube_questions_;

  CheckpointState state_;
  bool just_restored_ = false;
  Moment saved_;
  Clock::time_point saved_at_ = Clock::now();
};

}  // namespace sylver
