// sylver._core, which only converts. The program's own commands do the work, and the package in
// python/sylver gives them their shape.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "experiments/support/host.hpp"
#include "python/binding/commands.hpp"
#include "sylver/core/version.hpp"
#include "sylver/semigroup/numerical.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver::python {
namespace {

namespace py = pybind11;

/// One run of a command.
struct Call {
  explicit Call(cli::OwnedCommand its) : command(std::move(its)) { command->limits.host = &host; }

  int run(std::vector<std::string> words, std::vector<std::pair<std::string, std::string>> values) {
    command->words = std::move(words);
    command->values = std::move(values);
    command->read_arguments();
    return command->run();
  }

  cli::Host host;
  cli::OwnedCommand command;
};

cli::OwnedCommand any_command(const std::string& name) {
  if (name == "tablebase") return std::make_unique<KeepTable>();
  return name == "draw" ? std::make_unique<Draw>() : cli::command_named(name);
}

/// A message may quote bytes that are no UTF-8, so text crosses as bytes.
std::vector<py::bytes> as_bytes(const std::vector<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

void raise(const char* kind, const std::exception& cause) {
  const py::object error =
      py::module_::import("sylver._errors").attr("error_for")(kind, py::bytes(cause.what()));
  PyErr_SetObject(py::type::of(error).ptr(), error.ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const TooLarge& error) {
    raise("too large", error);
  } catch (const BadInput& error) {
    raise("bad input", error);
  } catch (const Stopped& error) {
    raise(error.reason == StopReason::kMemory ? "memory" : "stopped", error);
  } catch (const CheckFailed& error) {
    raise("check failed", error);
  } catch (const SystemFailure& error) {
    raise("system", error);
  } catch (const std::system_error& error) {
    raise("system", error);
  }
}

void bind_calls(py::module_& module) {
  py::class_<Column, std::shared_ptr<Column>>(module, "Column", py::buffer_protocol())
      .def_buffer([](Column& column) {
        return column.sets.empty()
                   ? py::buffer_info(column.numbers.data(), std::ssize(column.numbers))
                   : py::buffer_info(column.sets.data(), std::ssize(column.sets));
      });

  const auto flags = [](Call& call) {
    py::dict help;
    for (const cli::Flag& flag : call.command->flags()) help[py::cast(flag.name)] = flag.help;
    return help;
  };
  const auto news = [](Call& call) {
    const auto [status, log, warnings] = call.host.take_news();
    py::object figures = py::none();
    if (status) {
      figures = py::make_tuple(status->task, status->fraction, status->rate, status->memory,
                               status->elapsed, status->left);
    }
    return py::make_tuple(figures, as_bytes(log), as_bytes(warnings));
  };
  const auto results = [](const Call& call) {
    return as_bytes({call.host.text, call.host.objects, call.host.document});
  };
  py::class_<Call>(module, "Call")
      .def(py::init(
          [](const std::string& name) { return std::make_unique<Call>(any_command(name)); }))
      .def("flags", flags)
      .def("run", &Call::run, py::call_guard<py::gil_scoped_release>())
      .def("interrupt", [](Call& call) { call.host.interrupt = true; })
      .def("news", news)
      .def("results", results)
      .def("table", [](Call& call) { return dynamic_cast<KeepTable&>(*call.command).table; })
      .def("columns", [](Call& call) { return dynamic_cast<ListTable&>(*call.command).columns; });
}

void bind_tablebase(py::module_& module) {
  const auto solve = [](const Tablebase& table, std::vector<Number> numbers) {
    const GapSet position = table.position(numbers);
    const Record record = table.solve(std::move(numbers));
    const Answer& answer = record.answer;
    return py::make_tuple(record.position.numbers, name_of(answer.outcome), record.winner(),
                          record.nim(), answer.winning_moves, table.in_play(position));
  };
  const auto read = [](const Tablebase& table, const std::string& text) {
    JobSpec spec{.game = table.spec().game, .n = table.spec().n};
    spec.game->read_position(text, spec);
    if (!spec.family) return numbers_of(spec);
    if (spec.family->uses('m') || (spec.family->uses('n') && !spec.n))
      throw BadInput("the position has a parameter that this table has not");
    return spec.family->at({table.table().n}, spec.gaps);
  };
  const auto subject = [](const Tablebase& table) {
    const JobSpec& spec = table.spec();
    return py::make_tuple(spec.game->name, spec.n ? py::cast(spec.n->first) : py::none(),
                          spec.rules.text(), table.size(),
                          spec.n ? spec.n->first : table.table().root.frobenius_number());
  };
  py::class_<Tablebase, std::shared_ptr<Tablebase>>(module, "Tablebase")
      .def("solve", solve)
      .def("options",
           [](const Tablebase& table, const std::vector<Number>& numbers) {
             return table.options(table.position(numbers));
           })
      .def("read", read)
      .def("subject", subject)
      .def("listing", [](std::shared_ptr<Tablebase> table) {
        return std::make_unique<Call>(std::make_unique<ListTable>(std::move(table)));
      });
}

void bind_semigroup(py::module_& module) {
  using S = NumericalSemigroup;
  py::class_<S>(module, "Semigroup")
      .def(py::init([](const std::string& text) { return S(parse_position(text)); }))
      .def("generators", [](const S& s) { return s.generators(); })
      .def("multiplicity", [](const S& s) { return s.multiplicity(); })
      .def("frobenius", [](const S& s) { return s.frobenius(); })
      .def("genus", [](const S& s) { return s.genus(); })
      .def("contains", &S::contains)
      .def("gaps", &S::gaps)
      .def("apery_set", &S::apery_set)
      .def("pseudo_frobenius", &S::pseudo_frobenius)
      .def("is_symmetric", &S::is_symmetric)
      .def("is_pseudo_symmetric", &S::is_pseudo_symmetric);
}

std::string own_book() {
  cli::SharedOptions options{{.game = &kind_named("classic")}};
  options.use_own_book();
  return options.spec.book->string();
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  module.attr("commit") = commit();
  module.attr("games") = game_names();
  module.attr("symmetries") = kSymmetryNames;
  module.def("own_book", [] { return py::bytes(own_book()); });
  module.def("generators_from_gaps", [](const std::string& text) {
    return generators_from_gaps(narrowed(parse_numbers(text, Monoid::kLargestGenerator)));
  });
  bind_calls(module);
  bind_tablebase(module);
  bind_semigroup(module);
}

}  // namespace sylver::python
