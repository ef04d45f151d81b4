// Writes what a command makes to the file of --output, or to standard output.
#pragma once

#include <filesystem>
#include <functional>

#include "sylver/results/data_table.hpp"

namespace sylver::cli {

/// A text that is made as it is written, so that it need not fit in memory.
struct Document {
  using Writer = std::function<void(std::string_view)>;
  static Document of(std::string text);

  std::function<void(const Writer&)> write_to;
};

/// A table whose rows are made as they are written, so that they need not fit in memory.
struct RowStream {
  using Sink = std::function<void(Cells)>;

  std::vector<std::string> header;
  std::function<void(const Sink&)> each_row;
  bool aligned_if_short = false;  ///< On a terminal, a short table is laid out for reading.

  /// The document refers to this object.
  [[nodiscard]] Document csv() const;
};

/// Writes to standard output. Throws SystemFailure if it cannot.
void print(std::string_view text);
/// A terminal gets the table aligned, and anything else gets CSV.
void print(const DataTable& table);
void print(const RowStream& table);
/// Throws SystemFailure if what was printed to a file has not reached it.
void finish_printing();
/// Whether `output` is not given, is "-", or is another name of standard output.
bool is_standard_output(const std::filesystem::path& output);
bool stdin_is_terminal();
bool stdout_is_terminal();

/// Throws BadInput if `output` is one of `inputs`, under any name or link.
void require_no_input(const std::filesystem::path& output, const std::vector<std::string>& inputs);
/// Throws BadInput, before any work is done, if `output` cannot be written or is one of `inputs`.
void check_output(const std::filesystem::path& output, const std::vector<std::string>& inputs = {});

/// A pipe or a device is written to, and a file is replaced whole.
void deliver(const std::filesystem::path& output, const Document& document);

}  // namespace sylver::cli
