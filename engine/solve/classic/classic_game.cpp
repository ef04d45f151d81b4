#include "sylver/solve/classic/classic_game.hpp"

#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/classic_explorer.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/solve/subgame.hpp"

namespace sylver {
namespace {

/// Gives the numbers of one position, and none for the start.
std::vector<int> numbers_named(const JobSpec& spec) {
  if (spec.n) throw BadInput("`n`: classic has no n; name the numbers played, such as 4 5");
  if (!spec.family) return numbers_of(spec);
  if (spec.family->uses('n') || spec.family->uses('m')) {
    throw BadInput("name one position, such as 4 5; only table and sweep take a family");
  }
  return spec.family->at({}, spec.gaps);
}

/// Work that might have no end gets a time limit, unless the budget has one.
Answer solve_in_time(ClassicSolver& solver, const Monoid& position, Question question,
                     const Budget& budget) {
  const bool limited =
      !budget.deadline && Portfolio::is_open_ended(position, question, solver.methods().options());
  return solver.solve(position, question,
                      limited ? std::optional(ClassicSpec::kOpenEndedSeconds) : std::nullopt);
}

/// Gives the answer of the tables if `search_to` is set and leaves the outcome unknown. `open` then
/// lists the positions behind it.
std::optional<Answer> provisional_answer(const Monoid& position, const JobSpec& spec,
                                         const Budget& budget, OpenPositions& open) {
  if (!spec.search_to || position.finite()) return std::nullopt;
  ClassicSolver solver(budget, {.search_to = spec.search_to});
  Answer answer = solve_in_time(solver, position, {false, false}, budget);
  // The share that the table has done says nothing of the search that follows.
  if (budget.progress != nullptr) budget.progress->fraction = 0;
  if (answer.known()) return std::nullopt;
  open = solver.open_positions();
  return answer;
}

class ClassicKind final : public GameKind {
 public:
  ClassicKind()
      : GameKind(Classic::kName, Classic::kSummary, Rows::kByGenerators,
                 kFamilies | kLists | kDoubleCheck | kCertificates | kGaps) {}

  /// The shift method needs other parts of AVX-512 than the cube method does.
  [[nodiscard]] std::string_view kernel(std::string_view wanted) const override {
    return require_kernel(shifts::available_kernels(), wanted).name;
  }
  void read_position(std::string_view text, JobSpec& spec) const override {
    spec.family = Family(text);
  }
  [[nodiscard]] std::vector<Number> identify(std::string_view text) const override {
    return widened(Monoid(parse_position(text)).generators());
  }
  [[nodiscard]] std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const override {
    return spec.campaign ? campaign_batch(spec) : classic_batch(spec);
  }

  [[nodiscard]] std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                   const Budget& budget) const override {
    Budget unsaved = budget;
    unsaved.scratch.clear();
    return std::make_unique<ClassicExplorer>(numbers_named(spec), unsaved, spec.time_each,
                                             spec.book.value_or(""));
  }

  [[nodiscard]] Subgame subgame(const JobSpec& spec) const override {
    const Monoid root(numbers_named(spec));
    if (!root.finite()) return {std::nullopt, root};
    if (root.contains(1)) throw BadInput("1 is no move: whoever names it has lost");
    if (root.frobenius() > kLargestN) {
      throw TooLarge(
          fmt::format("with gcd 1, positions needs a Frobenius number up to {}; {} has {}",
                      kLargestN, in_braces(root), root.frobenius()));
    }
    return {TableSpec{kLargestN, gap_set_of(root)}};
  }

  [[nodiscard]] Certificate prove(const JobSpec& spec, const Budget& budget) const override {
    if (spec.n) throw BadInput("`n`: classic has no n");
    if (!spec.has_position()) throw BadInput("name a position, such as 9 10 12");
    std::vector<std::string> remarks;
    const Record record = positions_of(spec, remarks).front();
    if (record.refused) throw TooLarge(record.answer.reason());
    const Monoid position(generators_of(record));
    const Question question = record.question;

    OpenPositions open;
    std::optional<Answer> found = provisional_answer(position, spec, budget, open);
    Budget half = budget;
    half.memory -= budget.working_memory() / 2;
    // The strategy comes from search, so search names the move too.
    ClassicSolver solver(half, ClassicOptions{.tables = false});
    if (!found) found = solve_in_time(solver, position, question, budget);
    if (!found->known() && !found->provisional.exists()) {
      throw Stopped("nothing is proved: " + found->reason(), found->stop_reason);
    }
    try {
      Certificate certificate = solver.prove(position, *found, budget.working_memory() / 2, open);
      if (found->known() && !found->covers(question)) certificate.left_out = found->stop_message;
      return certificate;
    } catch (const TooLarge& limit) {
      throw Stopped(
          fmt::format(
              "{} is {}{}, but {}", in_braces(position), found->known() ? "" : "provisionally ",
              name_of(found->known() ? found->outcome : found->provisional.outcome), limit.what()),
          StopReason::kLimit);
    }
  }
};

}  // namespace

std::optional<Monoid> infinite_position_in(const JobSpec& spec) {
  if (spec.game != &classic_kind()) return std::nullopt;
  Monoid position(numbers_named(spec));
  return position.gcd() > 1 ? std::optional(std::move(position)) : std::nullopt;
}

const GameKind& classic_kind() {
  static const ClassicKind kind;
  return kind;
}

}  // namespace sylver
