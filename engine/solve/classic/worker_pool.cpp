#include "sylver/solve/classic/worker_pool.hpp"

#include "sylver/cluster/remote_limits.hpp"
#include "sylver/platform/scratch_files.hpp"

namespace sylver {

auto fields(WorkerPool::Result& result) {
  return std::tie(result.answer, result.block_facts, result.seconds);
}
auto fields(WorkerPool::Turn& turn) { return std::tie(turn.position, turn.seconds, turn.known); }

namespace {

/// A request is a turn, the end of the sweep, or else the list of its positions.
struct ClassicRequest {
  ClassicOptions options;
  Question question;
  RemoteLimits limits;
  std::optional<WorkerPool::Turn> turn;
  std::optional<WorkerPool::Ending> ending;
  std::vector<std::vector<int>> listed;

  friend auto fields(ClassicRequest& o) {
    return std::tie(o.options, o.question, o.limits, o.turn, o.ending, o.listed);
  }
};

std::string run_request(const ClassicRequest& request, ClassicSolver& solver) {
  if (!request.listed.empty()) solver.methods().expect(request.listed, request.question);
  if (request.ending == WorkerPool::Ending::kSave) solver.methods().save();
  if (request.ending == WorkerPool::Ending::kRemoveSaved) solver.methods().remove_saved();
  if (!request.turn) return {};
  const auto start = Clock::now();
  Answer answer = solver.solve(Monoid(request.turn->position), request.question,
                               request.turn->seconds, request.turn->known);
  return to_message(WorkerPool::Result{std::move(answer), solver.methods().take_block_facts(),
                                       seconds_since(start)});
}

void tell_every_rank(const ClassicRequest& request, const Budget& budget, ClassicSolver& own) {
  send_out<WorkerPool::Result>(budget, kClassicTask,
                               std::vector(budget.ranks(), to_message(request)),
                               [&](const std::string&) { return run_request(request, own); });
}

}  // namespace

WorkerPool::WorkerPool(const Budget& budget, ClassicOptions options, Question question,
                       std::vector<std::vector<int>> listed)
    : budget_(budget), options_(std::move(options)), question_(question), own_(budget, options_) {
  tell_every_rank({options_, question_, RemoteLimits::of(budget_), {}, {}, std::move(listed)},
                  budget_, own_);
}

std::vector<std::optional<WorkerPool::Result>> WorkerPool::solve(
    const std::vector<std::optional<Turn>>& turns) {
  std::vector<std::string> requests;
  for (const std::optional<Turn>& turn : turns) {
    const ClassicRequest request{options_, question_, RemoteLimits::of(budget_), turn};
    requests.push_back(turn ? to_message(request) : "");
  }
  return send_out<Result>(budget_, kClassicTask, requests, [this](const std::string& bytes) {
    return run_request(from_message<ClassicRequest>(bytes), own_);
  });
}

void WorkerPool::end(Ending ending) {
  tell_every_rank({options_, question_, RemoteLimits::of(budget_), {}, ending}, budget_, own_);
  if (ending != Ending::kRemoveSaved || budget_.scratch.empty()) return;
  // An earlier run may have had more ranks.
  std::error_code ignored;
  for (const auto& folder : entries_in(budget_.scratch, "rank-")) remove_all(folder, ignored);
}

Cluster::RemoteTask classic_worker(const Budget& own) {
  return [&own, solver = std::shared_ptr<ClassicSolver>()](const std::string& bytes) mutable {
    const auto request = from_message<ClassicRequest>(bytes);
    Budget budget = request.limits.within(own);
    if (!budget.scratch.empty()) budget.scratch /= fmt::format("rank-{}", own.cluster->rank());
    if (!solver) solver = std::make_shared<ClassicSolver>(budget, request.options);
    std::string reply = run_request(request, *solver);
    if (request.ending) {
      solver.reset();
      remove_quietly(budget.scratch);
    }
    return reply;
  };
}

}  // namespace sylver
