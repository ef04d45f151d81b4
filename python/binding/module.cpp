// Declares sylver._core. The package in python/sylver gives its functions their public shape.
#include <pybind11/stl.h>

#include <boost/algorithm/string/replace.hpp>

#include "experiments/support/shipped.hpp"
#include "python/binding/call.hpp"
#include "sylver/core/version.hpp"
#include "sylver/semigroup/numerical.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver::python {
namespace {

/// `name` is that of an exception of this package or of Python.
void raise(const char* name, const std::exception& cause) {
  const py::object errors = py::module_::import("sylver._errors");
  const py::object type =
      (py::hasattr(errors, name) ? errors : py::module_::import("builtins")).attr(name);
  PyErr_SetObject(type.ptr(), errors.attr("in_python_terms")(decoded(cause.what())).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const TooLarge& error) {
    raise("TooLarge", error);
  } catch (const BadInput& error) {
    raise("ValueError", error);
  } catch (const Stopped& error) {
    raise(error.reason == StopReason::kMemory ? "MemoryError" : "Stopped", error);
  } catch (const CheckFailed& error) {
    raise("CheckFailed", error);
  } catch (const SystemFailure& error) {
    raise("OSError", error);
  } catch (const std::system_error& error) {
    raise("OSError", error);
  }
}

void bind_calls(py::module_& module) {
  py::class_<Column, std::shared_ptr<Column>>(module, "Column", py::buffer_protocol())
      .def_buffer([](Column& column) {
        return column.sets.empty()
                   ? py::buffer_info(column.numbers.data(), std::ssize(column.numbers))
                   : py::buffer_info(column.sets.data(), std::ssize(column.sets));
      });

  const auto keywords = [](const Call& call) {
    py::dict declared;
    for (const cli::Flag& flag : cli::flags_of(call.command.taker)) {
      if ((flag.takers & cli::Flag::kNoKeyword) != 0) continue;
      declared[decoded(boost::replace_all_copy(std::string(flag.name), "-", "_"))] =
          py::make_tuple(flag.value.kind.python_type, flag.help);
    }
    return declared;
  };
  const auto news = [](Call& call) {
    const auto [status, messages] = call.console.take_news();
    py::object figures = py::none();
    if (status) {
      figures = py::make_tuple(status->task, status->fraction, status->rate, status->memory,
                               status->elapsed, status->left);
    }
    py::list log;
    for (const auto& [text, is_warning] : messages)
      log.append(py::make_tuple(decoded(text), is_warning));
    return py::make_tuple(figures, log);
  };
  const auto make = [](const std::string& name, std::vector<std::string> positions,
                       std::optional<std::string> contents, std::shared_ptr<Tablebase> table) {
    auto call = std::make_unique<Call>(name);
    call->options.spec.list = std::move(positions);
    call->options.contents = std::move(contents);
    call->table = std::move(table);
    return call;
  };
  py::class_<Call>(module, "Call")
      .def(py::init(make), py::arg("name"), py::arg("positions") = py::list(),
           py::arg("contents") = py::none(), py::arg("table") = py::none())
      .def("keywords", keywords)
      .def("run", &Call::run, py::call_guard<py::gil_scoped_release>())
      .def("interrupt", [](Call& call) { call.console.interrupt(); })
      .def("news", news)
      .def_readonly("result", &Call::result);
}

void bind_tablebase(py::module_& module) {
  // The tuple has the fields of Python's Answer, from the position on.
  const auto solve = [](const Tablebase& table, std::vector<Number> numbers) {
    const GapSet position = table.position(numbers);
    const Record record = table.solve(std::move(numbers));
    const Answer& answer = record.answer;
    return py::make_tuple(record.position.numbers, name_of(answer.outcome), record.winner(),
                          record.nim(), answer.winning_moves, true, "tablebase",
                          "tablebase of every position", table.spec().rules.text(),
                          table.in_play(position));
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
      .def("subject", subject);
}

void bind_semigroup(py::module_& module) {
  using S = NumericalSemigroup;
  py::class_<S>(module, "Semigroup")
      .def(py::init([](const std::string& text) { return S(parse_position(text)); }))
      .def_property_readonly(
          "generators", [](const S& s) { return s.generators(); },
          "The minimal generators, ascending.")
      .def_property_readonly("gaps", &S::gaps, "The positive integers that are no sum, ascending.")
      .def_property_readonly(
          "genus", [](const S& s) { return s.genus(); }, "The number of gaps.")
      .def_property_readonly(
          "frobenius", [](const S& s) { return s.frobenius(); },
          "The greatest integer that is no sum.")
      .def_property_readonly(
          "multiplicity", [](const S& s) { return s.multiplicity(); }, "The least positive member.")
      .def_property_readonly(
          "pseudo_frobenius", &S::pseudo_frobenius,
          "The integers outside it that become members on adding any positive member.")
      .def_property_readonly(
          "is_symmetric", &S::is_symmetric,
          "Whether exactly half of the numbers from 0 to the Frobenius number are gaps.")
      .def_property_readonly("is_pseudo_symmetric", &S::is_pseudo_symmetric,
                             "Whether twice the genus is the Frobenius number plus 2.")
      .def("_contains", &S::contains)
      .def("_apery_set", &S::apery_set);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  module.attr("commit") = commit();
  module.attr("games") = game_names();
  module.attr("symmetries") = kSymmetryNames;
  module.def("own_book", [] { return py::bytes(cli::own_book().string()); });
  module.def("set_shipped_folder", [](const std::string& path) { cli::set_shipped_folder(path); });
  module.def("generators_from_gaps", [](const std::string& text) {
    return generators_from_gaps(narrowed(parse_numbers(text, Monoid::kLargestGenerator)));
  });
  bind_calls(module);
  bind_tablebase(module);
  bind_semigroup(module);
}

}  // namespace sylver::python
