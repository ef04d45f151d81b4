#include "sylver/solve/classic/classic_solver.hpp"

#include "sylver/classic/explain.hpp"
#include "sylver/classic/shifts/table_kind.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/proof/certify_classic.hpp"
#include "sylver/search/plain_search.hpp"

namespace sylver {
namespace {

/// A double check has two solvers, which share the memory; a table checks itself.
Budget share_of(Budget budget, const ClassicOptions& options) {
  budget.check();
  if (options.double_check && !shifts::is_table_method(options.method)) {
    budget.memory -= budget.working_memory() / 2;
  }
  return budget;
}

/// Runs `work`, and returns what stopped it.
std::optional<Stopped> attempt(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Stopped& stop) {
    return stop;
  } catch (const TooLarge& limit) {
    return Stopped(limit.what(), StopReason::kLimit);
  }
}

std::string explain_ender(const Monoid& position) {
  if (position.generators().size() == 2) {
    return "by Hutchings' theorem, two coprime numbers other than 2 and 3 are N";
  }
  return fmt::format("no two different gaps add up to {}, so it is N by the ender theorem",
                     position.frobenius());
}

/// `ender` is the theorem that makes the position N, if one does and may be used.
Answer finite_answer(const Monoid& position, const Analysis& moves, std::optional<Theorem> ender) {
  Answer answer = Answer::of(moves.winning, moves.nim, moves.evidence);
  answer.moves_complete = moves.next == kEndless;
  const int decided_to = moves.next - 1;
  if (!moves.winning.empty()) {
    const int move = moves.winning.front();
    answer.argument =
        fmt::format("{}{} leaves {}, which is P by {}", ender ? explain_ender(position) + "; " : "",
                    move, in_braces(position.with(move)), moves.decided_by);
  } else if (answer.moves_complete) {
    if (ender)
      throw CheckFailed(in_braces(position) + " is an ender, yet search finds no winning move");
    answer.nim = 0;
    answer.argument = position.frobenius() == 1
                          ? "only 1 is left"
                          : fmt::format("by {}, every move has a winning reply", moves.decided_by);
  } else if (ender) {
    answer.outcome = Outcome::kN;
    answer.evidence = *ender;
    answer.argument = fmt::format("{}; the proof names no move, and none up to {} wins",
                                  explain_ender(position), decided_to);
  } else {
    answer.outcome = Outcome::kUnknown;
    if (decided_to > 1) answer.argument = fmt::format("no move up to {} wins", decided_to);
  }
  return answer;
}

/// Answers for the start of the game, where nothing is named.
Answer opening_answer(Question question) {
  Answer answer = Answer::of({*hutchings_prime({})}, std::nullopt, Theorem::kHutchings,
                             "by Hutchings' theorem, every prime above 3 wins");
  answer.moves_complete = false;
  if (!answer.covers(question))
    answer.stop(Stopped("the openings are an open problem", StopReason::kLimit));
  return answer;
}

}  // namespace

ClassicSolver::ClassicSolver(Budget budget, const ClassicOptions& options, const Portfolio* first)
    : deadline_(budget.deadline),
      budget_(share_of(std::move(budget), options)),
      method_(options.method),
      methods_(budget_, options, first) {
  if (!options.double_check) return;
  Budget unsaved = budget_;
  unsaved.scratch.clear();
  const ClassicOptions other = {.method = method_,
                                .kernel = options.kernel == "portable" ? "auto" : "portable",
                                .search_to = options.search_to,
                                .seeks_periods = options.seeks_periods};
  twin_ = std::make_unique<ClassicSolver>(unsaved, other, &methods_);
}

Answer ClassicSolver::solve(const Monoid& position, Question question,
                            std::optional<double> seconds, std::span<const Refutation> known) {
  Portfolio::check(position, question, method_);
  budget_.deadline = deadline_;
  if (seconds) {
    const auto end = Clock::now() + to_duration(*seconds);
    budget_.deadline = std::min(end, deadline_.value_or(end));
  }

  Answer answer = solve_once(position, question, known);
  if (twin_ && !answer.stopped()) {
    twin_->budget_.deadline = budget_.deadline;
    const Answer again = twin_->solve_once(position, question, {});
    require_agreement(answer, again, in_braces(position));
    answer.stop(Stopped(again.stop_message, again.stop_reason));
    if (!again.stopped() && !answer.assumed())
      answer.evidence.trust = answer.nim_evidence.trust = Trust::kTwice;
  }
  if (!methods_.shortage().empty() && !answer.stopped())
    answer.stop(Stopped(methods_.shortage(), StopReason::kMemory));
  answer.explain_stop();
  return answer;
}

std::vector<Answer> ClassicSolver::solve_together(const Task& task, double seconds) {
  budget_.deadline = deadline_;
  std::vector<Answer> answers;
  for (const Analysis& found : methods_.solve_together(task, seconds)) {
    const Monoid& position = answers.empty() ? task.position : *task.followers[answers.size() - 1];
    answers.emplace_back(finite_answer(position, found, std::nullopt)).cut_to(task.question);
  }
  return answers;
}

Answer ClassicSolver::solve_once(const Monoid& position, Question question,
                                 std::span<const Refutation> known) {
  methods_.begin_question();
  Answer answer;
  if (method_ == Method::kPlain) {
    const auto plainly = [&] { answer = PlainSearch(Classic(), budget_).solve(position); };
    if (const auto stop = attempt(plainly)) answer.stop(*stop);
  } else if (position.finite()) {
    answer = solve_finite(position, question);
  } else {
    answer =
        position.gcd() == 0 ? opening_answer(question) : solve_infinite(position, question, known);
  }
  answer.cut_to(question);
  return answer;
}

Answer ClassicSolver::solve_finite(const Monoid& position, Question question) {
  Analysis moves;
  const auto stop = attempt([&] { methods_.find_moves(position, question, moves); });
  Answer answer = finite_answer(position, moves,
                                method_ == Method::kAuto ? n_as_ender(position) : std::nullopt);
  if (stop) {
    answer.stop(*stop);
    if (!answer.moves_complete) answer.left.unexamined_from = moves.next;
  }
  if (question.nim) add_nim(position, answer);
  return answer;
}

Answer ClassicSolver::solve_infinite(const Monoid& position, Question question,
                                     std::span<const Refutation> known) {
  Analysis analysis;
  const auto stop = attempt([&] {
    method_ == Method::kAuto ? prover_.analyse(position, question.all_moves, analysis, known)
                             : methods_.find_moves(position, question, analysis);
  });
  Answer answer = answer_of(position, analysis, question.all_moves);
  answer.argument = explain(position, analysis, prover_);
  open_ = prover_.open_behind(position, analysis);
  const std::optional<int> search_to = methods_.options().search_to;
  Provisionals provisionals(open_, search_to.value_or(kEndless));
  if (search_to) answer.provisional = provisionals.of(position);
  answer.postscript = explain_deepest(provisionals.deepest(position));
  if (stop && methods_.options().bound_for(position) && !methods_.shortage().empty() &&
      methods_.shortage() != stop->what())
    answer.postscript += "; " + methods_.shortage();
  // What a shortage has changed must not reach the next question.
  if (!methods_.shortage().empty()) prover_.forget();

  answer.lists_moves_left = !answer.covers({false, question.all_moves});
  if (stop) {
    answer.stop(*stop);
  } else if (analysis.at_bound) {
    answer.stop(reached_bound(*search_to));
  } else if (answer.lists_moves_left) {
    prover_.take_memory_shortage() ? answer.stop(OutOfMemory())
                                   : answer.stop(Stopped("out of reach", StopReason::kLimit));
  }
  if (question.nim) add_nim(position, answer);
  if (answer.nim > 0) answer.evidence |= Theorem::kPeriodicity;
  if (const std::string used = answer.evidence.names(); !used.empty())
    answer.postscript += "; the argument uses " + used;
  return answer;
}

void ClassicSolver::add_nim(const Monoid& position, Answer& answer) {
  if (answer.nim || answer.stopped()) return;
  if (const auto stop = attempt([&] { answer.nim = methods_.nim(position); })) answer.stop(*stop);
  if (answer.nim == 0)
    throw CheckFailed("two computations of " + in_braces(position) + " disagree");
}

Certificate ClassicSolver::prove(const Monoid& position, const Answer& solved, std::uint64_t bytes,
                                 const OpenPositions& open) {
  // A table might answer an option with a move that is too large for a certificate.
  assert((solved.known() || solved.provisional.exists()) && methods_.shift_tables() == nullptr);
  budget_.deadline = deadline_;
  return certify_classic(position, solved, methods_, prover_, budget_, bytes, open);
}

}  // namespace sylver
