// The commands that only Python has. Their results are objects that outlive them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "experiments/commands/commands.hpp"
#include "experiments/commands/position_query.hpp"
#include "sylver/explore/kept_tablebase.hpp"

namespace sylver::python {

/// Solves a table and keeps it.
struct KeepTable final : cli::Command {
  KeepTable() { usage = {"tablebase", "GAME [MOVE...]"}; }
  cli::Flags flags() override;
  cli::ExitStatus run() override;

  std::shared_ptr<Tablebase> table;
};

/// Holds one number for each position, or one set of numbers as the low words of its mask.
struct Column {
  std::vector<std::int32_t> numbers;
  std::vector<Word> sets;
};

/// Lists or counts the positions of a kept table, with the flags of `positions`.
struct ListTable final : cli::Command {
  explicit ListTable(std::shared_ptr<const Tablebase> kept) : table(std::move(kept)) {}
  cli::Flags flags() override;
  cli::ExitStatus run() override;

  std::shared_ptr<const Tablebase> table;
  cli::PositionQuery query;
  std::vector<std::pair<std::string, std::shared_ptr<Column>>> columns;

 private:
  void list(const Budget& budget);
};

/// Gives its two words, a format and a text in DOT, to Graphviz.
struct Draw final : cli::Command {
  cli::Flags flags() override;
  cli::ExitStatus run() override;

  std::filesystem::path output;
};

}  // namespace sylver::python
