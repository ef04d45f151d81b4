// Copies of other ranks' cubes, for the blocks that this rank is about to solve. The index points
// at a copy while it lasts, so the solver need not know where a child came from.
#pragma once

#include <exception>

#include "sylver/tablebase/live_table.hpp"

namespace sylver {

template <class B>
class GhostCubes {
 public:
  using Key = typename B::Key;

  explicit GhostCubes(LiveTable<B>& table) : table_(table), cluster_(table.cluster) {}

  /// Every rank calls `solve(some tasks)`, at least once, until it has had them all. Each time the
  /// children of their blocks are here, in the memory of a batch. A task is a range of `keys`.
  void in_rounds(std::span<const Key> keys, std::span<const Batch> tasks,
                 const std::function<void(std::span<const Batch>)>& solve) {
    if (cluster_.size() == 1) return solve(tasks);
    std::vector<Wants> wants(tasks.size());
    table_.workers.for_each(tasks.size(), [&](std::size_t t, int /*worker*/) {
      for (Ordinal i = tasks[t].begin; i < tasks[t].end; ++i) add_wants(keys[i], wants[t]);
    });
    std::size_t next = 0;
    do {
      const std::size_t first = next;
      Wants round;
      for (std::size_t bytes = 0; next < tasks.size(); ++next) {
        bytes += (words_of(wants[next]) * sizeof(Word)) + (4 * wants[next].size() * sizeof(Want));
        if (next > first && bytes > table_.job.plan.batch_bytes) break;
        round.insert(round.end(), wants[next].begin(), wants[next].end());
      }
      fetch(std::move(round));
      cluster_.together([&] { solve(tasks.subspan(first, next - first)); });
    } while (cluster_.any(next < tasks.size()));
  }

  TableWork work;  ///< It counts the remote and the fetched bytes.

 private:
  /// Small cubes travel together in messages of this size, since each message has a fixed cost.
  static constexpr std::size_t kMessageWords = kMiB / sizeof(Word);

  struct Want {
    int owner;
    int dimensions;
    Key key;
    auto operator<=>(const Want&) const = default;
  };
  using Wants = std::vector<Want>;

  /// Adds the children of a block that are on other ranks. It may run on any threads.
  void add_wants(Key block, Wants& wants) const {
    const B& blocks = table_.blocks;
    const int added = table_.planes ? kPlaneDimensions : 0;
    const auto members = blocks.members(block);
    for (const int x : Elements(blocks.moves(members))) {
      const auto child = blocks.with(members, x);
      const int dimensions = popcount(blocks.free(child));
      if (dimensions <= kWordDimensions || !blocks.is_block(child)) continue;
      const Key key = blocks.key(child);
      const int owner = table_.schedule.owner(key);
      if (owner != cluster_.rank()) wants.push_back({owner, dimensions + added, key});
    }
  }

  static std::size_t words_of(std::span<const Want> wants) {
    std::size_t words = 0;
    for (const Want& want : wants) words += cube_words(want.dimensions);
    return words;
  }

  /// All ranks fetch together. The copies take the place of those fetched before.
  void fetch(Wants wants) {
    work.remote_bytes += words_of(wants) * sizeof(Word);
    std::ranges::sort(wants);
    wants.erase(std::unique(wants.begin(), wants.end()), wants.end());
    std::vector<Wants> by_owner(cluster_.size());
    for (const Want& want : wants) by_owner[want.owner].push_back(want);
    std::vector<std::string> requests;
    for (const Wants& list : by_owner) requests.push_back(to_message(list));
    requests = cluster_.all_to_all(std::move(requests));

    if (const std::size_t words = words_of(wants); room_.size() <= words) {
      room_ = {};
      room_ = PagedArray<Word>((2 * words) + kMessageWords);
      first_place_ = table_.store.refer_to(room_.data());
    }
    CubeRef place = first_place_;
    for (int step = 1; step < cluster_.size(); ++step) {
      const int to = (cluster_.rank() + step) % cluster_.size();
      const int from = (cluster_.rank() + cluster_.size() - step) % cluster_.size();
      exchange(to, from_message<Wants>(requests[to]), from, by_owner[from], &room_[place.word]);
      for (const Want& want : by_owner[from]) {
        table_.index.at(want.key) = std::bit_cast<Word>(place);
        place.word += cube_words(want.dimensions);
      }
    }
    work.fetched_bytes += place.word * sizeof(Word);
    cluster_.together([this] {
      if (const auto failure = std::exchange(failure_, nullptr)) std::rethrow_exception(failure);
    });
  }

  /// Takes from the front what goes in one message: a large cube, or a run of small ones.
  static std::span<const Want> take_message(std::span<const Want>& wants) {
    std::size_t count = 0;
    for (std::size_t words = 0; count < wants.size(); ++count) {
      words += cube_words(wants[count].dimensions);
      if (count > 0 && words > kMessageWords) break;
    }
    return std::exchange(wants, wants.subspan(count)).first(count);
  }

  void exchange(int to, std::span<const Want> asked, int from, std::span<const Want> wanted,
                Word* room) {
    while (!asked.empty() || !wanted.empty()) {
      const Cluster::Outgoing send{to, std::as_bytes(wrap(take_message(asked)))};
      const std::span<Word> space(room, words_of(take_message(wanted)));
      const Cluster::Incoming receive{from, std::as_writable_bytes(space)};
      cluster_.transfer({&send, send.bytes.empty() ? 0U : 1U}, {&receive, space.empty() ? 0U : 1U});
      room += space.size();
    }
  }

  std::span<const Word> wrap(std::span<const Want> message) {
    const std::size_t words = words_of(message);
    const auto cube_of = [this](const Want& want) {
      return std::bit_cast<CubeRef>(table_.index.at(want.key));
    };
    if (message.size() == 1) {
      if (const Word* plain = table_.store.plain(cube_of(message[0]))) return {plain, words};
    }
    if (outbox_.size() < words) outbox_ = PagedArray<Word>(std::max(words, kMessageWords));
    try {
      Word* out = outbox_.data();
      for (const Want& want : message) {
        const std::span<Word> space(out, cube_words(want.dimensions));
        const CubeRef cube = cube_of(want);
        if (const Word* plain = table_.store.plain(cube)) {
          std::copy_n(plain, space.size(), out);
        } else {
          table_.store.unpack(cube, space, 0);
        }
        out += space.size();
      }
    } catch (const SystemFailure&) {
      // The other rank is waiting for these bytes. It hears of the failure before it uses them.
      failure_ = std::current_exception();
    }
    return outbox_.span().first(words);
  }

  LiveTable<B>& table_;
  Cluster& cluster_;
  PagedArray<Word> room_;
  CubeRef first_place_{};
  PagedArray<Word> outbox_;
  std::exception_ptr failure_;
};

}  // namespace sylver
