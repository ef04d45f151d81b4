// A table's own folder in the scratch space. It is named after a hash of the table and its
// questions, so every rank and every later run finds the same one.
#pragma once

#include <fmt/format.h>

#include <set>

#include "sylver/tablebase/store/checkpoint_file.hpp"
#include "sylver/tablebase/store/slab_file.hpp"
#include "sylver/tablebase/table_query.hpp"

namespace sylver {

struct TableFolder {
  static constexpr std::string_view kPrefix = "table-";
  static constexpr std::string_view kCheckpoint = "checkpoint";
  static constexpr std::string_view kWords = "words";

  const TableSpec& table;
  const TableQuery& query;
  const Budget& budget;
  Word identity = find_identity();
  std::filesystem::path path =
      budget.scratch.empty()
          ? ""
          : budget.scratch / fmt::format("{}{}-{:016x}", kPrefix, table.n, identity);

  [[nodiscard]] Word find_identity() const {
    std::vector<Word> rules = {static_cast<Word>(table.n), low_word(table.root.gaps()),
                               high_word(table.root.gaps()), Word{table.n_stays_a_gap},
                               Word{query.needs_nim()}};
    if (const auto& [allowed, forbidden, misere] = table.variant; table.variant != GapRules()) {
      rules.insert(rules.end(), {low_word(allowed), high_word(allowed), low_word(forbidden),
                                 high_word(forbidden), Word{misere}});
    }
    return checksum(query.lasting(), checksum(std::span<const Word>(rules)));
  }

  [[nodiscard]] std::optional<Checkpoint> checkpoint() const {
    return path.empty() ? std::nullopt : Checkpoint::read(path / kCheckpoint, identity);
  }

  /// The checkpoint goes first, so that a crash cannot leave one that lists removed slabs.
  void clear() const {
    if (path.empty()) return;
    std::error_code ignored;
    if (std::filesystem::remove(path / kCheckpoint, ignored)) File::open(path).sync();
    std::filesystem::remove_all(path, ignored);
  }

  /// Removes what was written after the last checkpoint, which no run can use.
  void keep_only_checkpoint() const {
    try {
      const auto saved = checkpoint();
      if (!saved) return clear();
      std::set listed = {path / kCheckpoint, path / kWords};
      for (const auto& [id, slab] : saved->slabs) listed.insert(slab_path(path, slab));
      for (const auto& file : entries_in(path)) {
        if (!listed.contains(file)) remove_quietly(file);
      }
    } catch (const SystemFailure&) {
      // A damaged checkpoint stays, so that the next run can name it.
    }
  }
};

}  // namespace sylver
