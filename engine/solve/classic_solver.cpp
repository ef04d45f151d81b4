#include "sylver/solve/classic_solver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sylver/classic/explain.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/proof/certify_classic.hpp"
#include "sylver/search/plain_search.hpp"

namespace sylver {
namespace {

/// The plain search recurses once for each gap.
constexpr std::int64_t kLargestPlainGenus = 2000;

/// Runs `work`, and notes in the answer what stopped it.
template <class Work>
void attempt_part(ClassicAnswer& answer, const Work& work) {
  try {
    work();
  } catch (const OutOfMemory& stop) {
    answer.obstacle = stop.what();
    answer.final = true;
  } catch (const Stopped& stop) {
    answer.obstacle = stop.what();
  } catch (const TooLarge& limit) {
    answer.obstacle = limit.what();
    answer.final = true;
  }
}

}  // namespace

bool answers(const Solution& solution, Question question) {
  return solution.outcome != Outcome::kUnknown && (solution.nim || !question.nim) &&
         (solution.moves_complete || !question.all_moves);
}

ClassicSolver::ClassicSolver(Budget budget, Method method, bool portable)
    : deadline_(budget.deadline),
      budget_(std::move(budget)),
      method_(method),
      finite_(budget_, budget_.working_memory() / 4 * 3, portable),
      prover_(finite_, budget_, budget_.working_memory() / 4) {}

void ClassicSolver::check(const Monoid& position, Question question, Method method) {
  if (position.contains(1)) throw BadInput("1 is no move: whoever names it has lost");
  if (method == Method::kTablebase || method == Method::kTheorem) {
    throw BadInput(
        fmt::format("classic has no method {}; use auto, search or plain", name_of(method)),
        "method");
  }
  if (!position.finite()) {
    if (method == Method::kAuto) return;
    throw BadInput(fmt::format("{} is infinite, so --method {} cannot decide it; use auto",
                               in_braces(position), name_of(method)),
                   "method");
  }
  if (method == Method::kPlain && position.genus() > kLargestPlainGenus) {
    throw TooLarge(fmt::format("--method plain takes at most {} gaps", kLargestPlainGenus));
  }
  if (!is_open_ended(position, question, method)) {
    FiniteSolver::require_searchable(position, question.nim);
  }
}

bool ClassicSolver::is_open_ended(const Monoid& position, Question question, Method method) {
  return !position.finite() ||
         (method == Method::kAuto && n_as_ender(position) && !question.nim && !question.all_moves);
}

ClassicAnswer ClassicSolver::solve(const Monoid& position, Question question,
                                   std::optional<double> seconds) {
  check(position, question, method_);
  budget_.deadline = deadline_;
  if (seconds) {
    const auto end = Clock::now() + to_duration(*seconds);
    budget_.deadline = std::min(end, deadline_.value_or(end));
  }

  ClassicAnswer answer;
  Solution& solution = answer.solution;
  if (method_ == Method::kPlain) {
    attempt_part(answer, [&] { solution = PlainSearch(Classic(), budget_).solve(position); });
  } else if (position.finite()) {
    solve_finite(position, question, answer);
  } else {
    solve_infinite(position, question, answer);
  }

  if (!question.all_moves && solution.outcome == Outcome::kN) {
    solution.winning_moves.resize(std::min<std::size_t>(solution.winning_moves.size(), 1));
    solution.moves_complete = false;
  }
  if (!question.nim) solution.nim.reset();
  if (solution.outcome == Outcome::kUnknown) solution.method.clear();
  if (!answer.obstacle.empty()) {
    solution.reason =
        solution.outcome == Outcome::kUnknown
            ? answer.obstacle + (solution.reason.empty() ? "" : "; ") + solution.reason
            : fmt::format("{} ({})", solution.reason, answer.obstacle);
  }
  return answer;
}

Certificate ClassicSolver::prove(const Monoid& position, const Solution& solved,
                                 std::uint64_t bytes) {
  budget_.deadline = deadline_;
  return certify_classic(position, solved, finite_, prover_, budget_, bytes);
}

void ClassicSolver::solve_finite(const Monoid& position, Question question, ClassicAnswer& answer) {
  Solution& solution = answer.solution;
  std::vector<int>& winning = solution.winning_moves;
  int decided_to = 1;
  attempt_part(answer, [&] {
    finite_.decide_options(position, [&](int move, bool wins) {
      decided_to = move;
      if (wins) winning.push_back(move);
      return question.all_moves || !wins;
    });
    solution = Solution::of(winning, std::nullopt, "search", "");
  });
  if (!answer.obstacle.empty()) answer.unexamined_from = decided_to + 1;

  const std::optional<Theorem> ender =
      method_ == Method::kAuto ? n_as_ender(position) : std::nullopt;
  if (ender && solution.outcome == Outcome::kP) {
    throw CheckFailed(in_braces(position) + " is an ender, yet search finds no winning move");
  }
  if (!winning.empty()) {
    solution.outcome = Outcome::kN;
    solution.method = "search";
    solution.reason = fmt::format("{}{}{} leaves {}, which is P by exhaustive search",
                                  ender ? explain_ender(position) : "", ender ? "; " : "",
                                  winning.front(), in_braces(position.with(winning.front())));
  } else if (solution.outcome == Outcome::kP) {
    solution.reason = position.frobenius() == 1
                          ? "only 1 is left"
                          : "by exhaustive search, every move has a winning reply";
    solution.nim = 0;
  } else if (ender) {
    solution.outcome = Outcome::kN;
    solution.method = Theorems(*ender).method();
    solution.reason = fmt::format("{}; the proof names no move, and none up to {} wins",
                                  explain_ender(position), decided_to);
  } else if (decided_to > 1) {
    solution.reason = fmt::format("no move up to {} wins", decided_to);
  }

  if (question.nim && !solution.nim && answer.obstacle.empty()) {
    attempt_part(answer, [&] { solution.nim = finite_.nim(position); });
    if (solution.nim == 0)
      throw CheckFailed("two searches of " + in_braces(position) + " disagree");
  }
}

void ClassicSolver::solve_infinite(const Monoid& position, Question question,
                                   ClassicAnswer& answer) {
  Solution& solution = answer.solution;
  if (position.gcd() == 0) {
    solution = {Outcome::kN,
                std::nullopt,
                {*hutchings_prime(position)},
                false,
                Theorems(Theorem::kHutchings).method(),
                "by Hutchings' theorem, every prime above 3 wins"};
    if (!answers(solution, question)) answer.obstacle = "the openings are an open problem";
    answer.final = true;
    return;
  }

  Analysis analysis;
  attempt_part(answer, [&] { prover_.analyse(position, question.all_moves, analysis); });
  solution.outcome = analysis.outcome;
  solution.winning_moves = analysis.winning;
  std::sort(solution.winning_moves.begin(), solution.winning_moves.end());
  solution.moves_complete =
      analysis.outcome == Outcome::kP || (question.all_moves && is_complete(position, analysis));
  solution.reason = explain(position, analysis, prover_);

  Theorems used = analysis.theorems;
  if (analysis.outcome != Outcome::kN || solution.moves_complete) used |= analysis.refuting;
  if (!solution.moves_complete && (question.all_moves || analysis.outcome == Outcome::kUnknown)) {
    answer.refuted = analysis.refuted;
    std::sort(answer.refuted.begin(), answer.refuted.end(),
              [](const Refutation& a, const Refutation& b) { return a.move < b.move; });
    for (const Analysis::OpenMove& open : analysis.open) answer.open.push_back(open.move);
    answer.unexamined_from = first_unexamined(position, analysis);
    if (analysis.outcome == Outcome::kN) {
      solution.reason += "; the moves that remain are " + remaining_moves(position, analysis);
    }
    if (answer.obstacle.empty()) {
      answer.obstacle = prover_.take_memory_shortage() ? "out of memory" : "out of reach";
      answer.final = true;
    }
  }
  if (analysis.outcome == Outcome::kP) solution.nim = 0;
  if (question.nim && analysis.outcome == Outcome::kN && answer.obstacle.empty()) {
    add_infinite_nim(position, answer);
    if (solution.nim) used |= Theorem::kPeriodicity;
  }
  solution.method = used.method();
  if (!used.empty()) solution.reason += "; the argument uses " + used.names();
}

void ClassicSolver::add_infinite_nim(const Monoid& position, ClassicAnswer& answer) {
  attempt_part(answer, [&] {
    if (!periodicity_applies(position)) throw TooLarge("no theorem gives its nim-value");
    const int nim = prover_.nim(position);
    if (nim == 0) throw CheckFailed("two proofs about " + in_braces(position) + " disagree");
    if (nim == Prover::kMostLayers) {
      throw TooLarge(fmt::format("its nim-value is at least {}, and may be infinite", nim));
    }
    answer.solution.nim = nim;
  });
}

}  // namespace sylver
