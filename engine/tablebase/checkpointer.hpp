// Saves a table between two batches, and restores it. All ranks must call the saving functions
// together.
#pragma once

#include "sylver/tablebase/live_table.hpp"

namespace sylver {

template <class B>
class Checkpointer {
 public:
  explicit Checkpointer(LiveTable<B>& table) : table_(table), job_(table.job) {}

  /// Throws DamagedFile.
  void restore() {
    std::optional<Checkpoint> found = job_.checkpoint();
    if (!found) {
      throw SystemFailure("another rank cannot see " + job_.path.string() +
                          "; all ranks need one `scratch`");
    }
    table_.state = std::move(*found);
    table_.store.count_file(bytes_in(job_.path, TableFolder::kWords));
    saved_ = table_.state.reached;
    if (table_.state.values.size() != job_.query.lasting().size() ||
        saved_.solved > table_.cubes.size() || (!table_.masks && saved_.pass > 0) ||
        table_.state.planes != table_.planes ||
        table_.state.has_high_values != (table_.planes && table_.masks)) {
      throw DamagedFile(job_.path.string() + " holds the checkpoint of another table");
    }
    table_.state.values.resize(job_.query.positions.size(), TableAnswers::kHigher);
    for (const auto& [block, i, key] : table_.probes) {
      if (i >= job_.query.lasting().size() && block < saved_.solved)
        table_.state.values[i] = TableAnswers::kMissed;
    }
    const auto owns = [this](Ordinal block) { return table_.schedule.owns(block); };
    const std::vector<const Slab*> slabs = table_.store.restore(table_.state.slabs, owns);
    if (!table_.schedule.is_resumable(saved_, slabs, table_.masks)) {
      throw DamagedFile(job_.path.string() + " lacks cubes that are still needed");
    }
    for (const Slab* slab : slabs) {
      table_.for_each_cube(*slab, [&](Ordinal block, CubeRef cube) {
        if (slab->role == Role::kValue) {
          table_.index.at(table_.cubes[block]) = std::bit_cast<Word>(cube);
        } else if (table_.masks && (slab->last_use.pass > saved_.pass) == (block < saved_.solved)) {
          table_.done_cubes[block] = cube;
        }
      });
    }
  }

  void save_if_due() {
    save_if(seconds_since(saved_at_) >= job_.budget.checkpoint_seconds ||
            (job_.plan.spares_disk && table_.store.hoarding()));
  }

  void save_on_stop() { save_if(job_.budget.is_worth_saving(seconds_since(saved_at_))); }

  /// The one-word cubes took this long. Few are worth a file.
  double word_seconds = 0;

 private:
  void save_words() {
    const std::filesystem::path path = job_.path / TableFolder::kWords;
    if (!table_.may_save_words || !table_.word_cubes ||
        word_seconds < job_.budget.seconds_worth_saving() || std::filesystem::exists(path))
      return;
    using Words = WordFile<typename B::Key>;
    const std::uint64_t bytes = Words::bytes_for(*table_.word_cubes);
    if (job_.plan.disk + static_cast<double>(bytes) > static_cast<double>(job_.plan.most_disk) ||
        !table_.store.has_disk_for(bytes))
      return;
    Words::write(path, table_.word_header(), table_.word_count, *table_.word_cubes);
    table_.store.count_file(bytes);
  }

  /// If any rank wants it, every rank writes its slabs, and then the leader lists them all.
  void save_if(bool wanted) {
    Cluster& cluster = table_.cluster;
    if (!cluster.any(wanted) || !may_save_ || table_.state.reached == saved_) return;
    std::vector<SlabRecord> own;
    try {
      cluster.together([&] { own = table_.store.save(); });
    } catch (const TooLarge&) {
      if (job_.plan.storage == Storage::kSpilled || cluster.size() > 1) throw;
      job_.budget.note("the scratch has no room for another checkpoint of this table; see `disk`");
      may_save_ = false;
      return;
    }
    table_.state.slabs.clear();
    for (const auto& part : cluster.gather(own)) {
      for (const SlabRecord& slab : part) table_.state.slabs.emplace(slab.id, slab);
    }
    table_.pool_answers();
    cluster.together([&] {
      if (!cluster.leads()) return;
      Checkpoint lasting = table_.state;
      lasting.values.resize(job_.query.lasting().size());
      lasting.write(job_.path / TableFolder::kCheckpoint);
    });
    table_.store.forget_dead();
    save_words();
    saved_ = table_.state.reached;
    saved_at_ = Clock::now();
  }

  LiveTable<B>& table_;
  const TableBuild& job_;
  bool may_save_ = job_.plan.may_checkpoint;
  Cursor saved_;
  Clock::time_point saved_at_ = Clock::now();
};

}  // namespace sylver
