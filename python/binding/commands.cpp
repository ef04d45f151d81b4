#include "python/binding/commands.hpp"

#include <algorithm>

#include "experiments/render/drawing.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exploration.hpp"

namespace sylver::python {

cli::Flags KeepTable::flags() {
  return with_shared("n nim threads memory time scratch window kernel");
}

cli::ExitStatus KeepTable::run() {
  cli::Exploration exploration(*this, "tablebase");
  exploration.console.begin_task("the tablebase", spec.nim);
  table = std::make_shared<Tablebase>(spec, exploration.budget);
  return cli::kAnswered;
}

cli::Flags ListTable::flags() {
  cli::Flags own = query.filter_flags();
  own.insert(own.end(),
             {cli::switch_flag("count", "Only count them", query.count), query.by_flag()});
  return with_shared("memory time", own);
}

cli::ExitStatus ListTable::run() {
  cli::Console console = limits.console();
  Budget budget = limits.budget();
  console.attach(budget);
  console.begin_task("positions");
  query.select_by([this](GapSet position) { return table->winning_moves(position); });
  if (query.count) {
    show(cli::counts_grid(query.by, count_positions(*table, query.filter, query.by, budget)));
  } else {
    list(budget);
  }
  return cli::kAnswered;
}

void ListTable::list(const Budget& budget) {
  if (table->spec().nim && !query.filter[kNimOf]) query.filter[kNimOf] = {0, kLargestN};
  std::vector<Invariant> kept = {kOutcomeOf, kMultiplicityOf, kGenusOf, kFrobeniusOf};
  for (const Invariant which : {kNimOf, kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    if (query.filter[which]) kept.push_back(which);
  }
  const std::size_t set_words = table->table().root.frobenius_number() < kWordBits ? 1 : 2;
  const std::size_t sets = query.winning_moves ? 2 : 1;

  // Counting is far quicker than listing, and lets a list that cannot fit be refused at once.
  const std::uint64_t count = count_positions(*table, query.filter, {}, budget)[{}];
  const std::uint64_t bytes =
      count * ((kept.size() * sizeof(std::int32_t)) + (sets * set_words * sizeof(Word)));
  if (bytes > budget.working_memory()) {
    throw TooLarge(fmt::format("these {} positions take {} of `memory`, and {} is allowed", count,
                               format_bytes(bytes), format_bytes(budget.memory)));
  }
  const auto add_column = [this](std::string_view name) -> Column& {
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
  list_positions(*table, query.filter, budget, [&](GapSet position, const Invariants& of) {
    for (std::size_t i = 0; i < kept.size(); ++i) columns[i].second->numbers.push_back(of[kept[i]]);
    add_set(kept.size(), position.gaps());
    if (!query.winning_moves) return;
    Wide moves = 0;
    for (const int move : table->winning_moves(position)) moves |= bit<Wide>(move);
    add_set(kept.size() + 1, moves);
  });
}

cli::Flags Draw::flags() { return {cli::output_flag(output)}; }

cli::ExitStatus Draw::run() {
  cli::check_output(output);
  cli::Console console = limits.console();
  Budget budget = limits.budget();
  console.attach(budget);
  const std::vector<cli::Text> formats = {"dot", "svg", "pdf"};
  const cli::Text format = formats[parse_choice(words.at(0), "format", formats)];
  hand_over(output, format == "dot" ? words.at(1) : cli::render_dot(words.at(1), format, budget));
  return cli::kAnswered;
}

}  // namespace sylver::python
