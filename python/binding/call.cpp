#include "python/binding/call.hpp"

#include <pybind11/stl.h>

#include "experiments/render/answers.hpp"
#include "experiments/render/converter.hpp"
#include "experiments/support/workspace.hpp"

namespace sylver::python {
namespace {

using cli::Console;
using cli::Options;
using cli::Result;

py::object object_of(const Json& json) {
  if (json.is_object()) {
    py::dict dict;
    for (const auto& [key, value] : json.items()) dict[decoded(key)] = object_of(value);
    return dict;
  }
  if (json.is_array()) {
    py::list list;
    for (const Json& item : json) list.append(object_of(item));
    return list;
  }
  if (json.is_string()) return decoded(json.get_ref<const std::string&>());
  if (json.is_boolean()) return py::bool_(json.get<bool>());
  if (json.is_number_float()) return py::float_(json.get<double>());
  return json.is_null() ? py::none() : py::cast(json.get<std::int64_t>());
}

/// Makes the Python object of each cell, and of each content of a result.
struct Converter {
  py::object operator()(std::monostate /*nothing*/) const { return py::none(); }
  py::object operator()(bool truth) const { return py::bool_(truth); }
  py::object operator()(std::int64_t number) const { return py::int_(number); }
  py::object operator()(const std::string& words) const { return decoded(words); }
  py::object operator()(const Cell::List& list) const { return py::cast(list.numbers); }

  py::object operator()(const DataTable& table) const {
    const std::vector<py::str> keys(table.header.begin(), table.header.end());
    py::list rows;
    for (const Cells& cells : table.rows) {
      py::dict row;
      for (std::size_t i = 0; i < cells.size(); ++i)
        row[keys[i]] = std::visit(*this, cells[i].value);
      rows.append(row);
    }
    return rows;
  }

  // The next two contents are computed as they are read, so other threads may run meanwhile.
  py::object operator()(const cli::RowStream& stream) const {
    DataTable table{stream.header};
    {
      const py::gil_scoped_release release;
      stream.each_row([&](Cells row) { table.rows.push_back(std::move(row)); });
    }
    return (*this)(table);
  }
  py::object operator()(const cli::Document& document) const {
    std::string text;
    {
      const py::gil_scoped_release release;
      document.write_to([&](std::string_view piece) { text += piece; });
    }
    return decoded(text);
  }

  py::object operator()(const cli::Solved& solved) const {
    const Job& job = *solved.job;
    if (!job.spec().lone) return (*this)(job.table());
    if (job.records().size() > 1)
      throw BadInput("solve takes one position; give a family of them to table");
    return object_of(cli::answer_json(job.spec(), job.records().front()));
  }
  py::object operator()(const cli::KnownTable& known) const { return (*this)(known.table(false)); }
  py::object operator()(const cli::Verdicts& verdicts) const { return object_of(verdicts.json()); }
  py::object operator()(const cli::OpeningStatistics& statistics) const {
    return object_of(statistics.json());
  }
  py::object operator()(const cli::Proof& proof) const {
    py::object fields = object_of(cli::proof_json(proof));
    fields["words"] = decoded(fmt::format("{}", fmt::join(cli::proof_in_words(proof), "")));
    if (!proof.certificate.empty()) fields["certificate"] = decoded(proof.certificate);
    return fields;
  }
  py::object operator()(const cli::Summary& summary) const {
    py::dict fields(py::arg("words") = decoded(summary.words));
    for (const auto& [name, cell] : summary.figures)
      fields[decoded(name)] = std::visit(*this, cell.value);
    return fields;
  }
};

/// The two words are a format and a text in DOT.
Result draw(Options& options, Console& console) {
  cli::check_output(options.output);
  Budget budget = options.limits.budget();
  console.attach(budget);
  const std::vector<cli::Text> formats = words_of("dot svg pdf");
  const cli::Text format = formats[parse_choice(options.words.at(0), "format", formats)];
  return {cli::Document::of(cli::render_dot(options.words.at(1), format, budget))};
}

using NamedColumns = std::vector<std::pair<std::string_view, std::shared_ptr<Column>>>;

NamedColumns columns_of(const Tablebase& table, cli::PositionQuery& query, const Budget& budget) {
  if (table.spec().nim && !query.filter[kNimOf]) query.filter[kNimOf] = {0, kLargestN};
  std::vector<Invariant> kept = {kOutcomeOf, kMultiplicityOf, kGenusOf, kFrobeniusOf};
  for (const Invariant which : {kNimOf, kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    if (query.filter[which]) kept.push_back(which);
  }
  const std::size_t set_words = table.table().root.frobenius_number() < kWordBits ? 1 : 2;
  const std::size_t sets = query.winning_moves ? 2 : 1;

  // Counting is far quicker than listing, and lets a list that cannot fit be refused at once.
  const std::uint64_t count = count_positions(table, query.filter, {}, budget)[{}];
  const std::uint64_t bytes =
      count * ((kept.size() * sizeof(std::int32_t)) + (sets * set_words * sizeof(Word)));
  if (bytes > budget.working_memory()) {
    throw TooLarge(fmt::format("these {} positions take {} of `memory`, and {} is allowed", count,
                               format_bytes(bytes), format_bytes(budget.memory)));
  }
  NamedColumns columns;
  const auto add_column = [&](std::string_view name) -> Column& {
    return *columns.emplace_back(name, std::make_shared<Column>()).second;
  };
  for (const Invariant which : kept) add_column(kInvariantNames[which]).numbers.reserve(count);
  add_column("gaps").sets.reserve(count * set_words);
  if (query.winning_moves) add_column("winning-moves").sets.reserve(count * set_words);

  const auto add_set = [&](std::size_t column, Wide set) {
    std::vector<Word>& masks = columns[column].second->sets;
    masks.push_back(low_word(set));
    if (set_words > 1) masks.push_back(high_word(set));
  };
  list_positions(table, query.filter, budget, [&](GapSet position, const Invariants& of) {
    for (std::size_t i = 0; i < kept.size(); ++i) columns[i].second->numbers.push_back(of[kept[i]]);
    add_set(kept.size(), position.gaps());
    if (!query.winning_moves) return;
    Wide moves = 0;
    for (const int move : table.winning_moves(position)) moves |= bit<Wide>(move);
    add_set(kept.size() + 1, moves);
  });
  return columns;
}

/// Only Python has the commands whose result is an object of the engine.
template <class Object>
Result handing_to(Call& call, const Object& object) {
  const py::gil_scoped_acquire acquire;
  call.result = py::cast(object);
  return {};
}

}  // namespace

py::str decoded(std::string_view text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

Call::Call(const std::string& name) {
  const auto keep_table = [this](Options& asked, Console& /*console*/) {
    const cli::Workspace work(asked, console, "tablebase");
    console.begin_task("the tablebase", asked.spec.nim);
    return handing_to(*this, std::make_shared<Tablebase>(asked.spec, work.budget));
  };
  const auto list = [this](Options& asked, Console& /*console*/) -> Result {
    cli::PositionQuery& query = asked.positions;
    Budget budget = asked.limits.budget();
    console.attach(budget);
    console.begin_task("positions");
    query.select_by([&](GapSet position) { return table->winning_moves(position); });
    if (!query.count) return handing_to(*this, columns_of(*table, query, budget));
    return {cli::counts_table(query.by, count_positions(*table, query.filter, query.by, budget))};
  };
  const std::vector<cli::Command> own = {
      {"named sweep", cli::Flag::kConfig, cli::named_sweep_command},
      {"tablebase", cli::Flag::kKeepTable, keep_table, "GAME"},
      {"listing", cli::Flag::kListTable, list},
      {"draw", cli::Flag::kDraw, draw}};
  const auto found = std::ranges::find(own, name, &cli::Command::name);
  command = found != own.end() ? *found : cli::command_named(name);
}

int Call::run(std::vector<std::string> words, const cli::Written& values) {
  options.words = std::move(words);
  cli::read_arguments(command, options, values);
  return cli::run_command(command, options, console, [this](const cli::Content& content) {
    if (std::holds_alternative<std::monostate>(content)) return;
    const py::gil_scoped_acquire acquire;
    result = std::visit(Converter(), content);
  });
}

}  // namespace sylver::python
