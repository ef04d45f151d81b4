// One run of a command for Python.
//
// Concurrency: run() is called without the GIL, and takes it only to build the result.
#pragma once

#include <pybind11/pybind11.h>

#include "experiments/commands/commands.hpp"
#include "sylver/explore/kept_tablebase.hpp"

namespace sylver::python {

namespace py = pybind11;

/// Holds one number for each position, or one set of numbers as the low words of its mask.
struct Column {
  std::vector<std::int32_t> numbers;
  std::vector<Word> sets;
};

struct Call {
  /// The name is that of a command of the program, or of one that only Python has.
  explicit Call(const std::string& name);

  int run(std::vector<std::string> words, const cli::Written& values);

  cli::Command command;
  cli::Options options;
  std::shared_ptr<Tablebase> table;  ///< The command "listing" reads it.
  cli::Console console{true};
  py::object result = py::none();
};

/// A message may quote bytes that are no UTF-8, and those are replaced.
py::str decoded(std::string_view text);

}  // namespace sylver::python
