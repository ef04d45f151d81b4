#include "sylver/tablebase/build_table.hpp"

#include "sylver/cluster/remote_limits.hpp"
#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/table_builder.hpp"

namespace sylver {
namespace {

struct SharedTableRequest {
  TableSpec table;
  TableQuery query;
  TablePlan plan;
  std::string kernel;
  RemoteLimits limits;
  Word identity;
  std::string folder;
  bool resumes;

  friend auto fields(SharedTableRequest& o) {
    return std::tie(o.table, o.query, o.plan, o.kernel, o.limits, o.identity, o.folder, o.resumes);
  }
};

TableAnswers run_share(const TableBuild& job, Cluster& cluster,
                       const std::function<std::optional<Checkpoint>()>& find_checkpoint) {
  TableAnswers answers;
  cluster.in_step([&] {
    with_blocks(job.table, job.plan.window, [&]<class B>(const B& blocks) {
      std::optional<TableBuilder<B>> builder;
      try {
        cluster.together([&] {
          builder.emplace(blocks, job, cluster);
          if (auto checkpoint = find_checkpoint()) builder->restore(std::move(*checkpoint));
        });
      } catch (const DamagedFile&) {
        // Damage that shows while restoring is in the checkpoint itself. Later damage may not be.
        if (cluster.leads()) remove_quietly(checkpoint_path(job.folder));
        throw;
      }
      answers = builder->run();
    });
  });
  return answers;
}

}  // namespace

TableAnswers build_table(const TableBuild& job, std::optional<Checkpoint> checkpoint) {
  const auto own_checkpoint = [&] { return std::move(checkpoint); };
  if (Cluster alone; job.plan.ranks == 1) return run_share(job, alone, own_checkpoint);
  Cluster& cluster = *job.budget.cluster;
  const std::string request = to_message(SharedTableRequest{
      job.table, job.query, job.plan, std::string(job.kernel.name), RemoteLimits::of(job.budget),
      job.identity, job.folder.empty() ? "" : std::filesystem::absolute(job.folder).string(),
      checkpoint.has_value()});
  TableAnswers answers;
  cluster.dispatch(kSharedTableTask, std::vector(cluster.size(), request), [&](const std::string&) {
    answers = run_share(job, cluster, own_checkpoint);
    return std::string();
  });
  return answers;
}

std::string serve_shared_table(const std::string& message, const Budget& own) {
  const auto request = from_message<SharedTableRequest>(message);
  const Budget budget = request.limits.within(own);
  const TableBuild job{
      request.table, request.query,    request.plan,  kernel_or_fastest(request.kernel),
      budget,        request.identity, request.folder};
  run_share(job, *own.cluster, [&]() -> std::optional<Checkpoint> {
    if (!request.resumes) return std::nullopt;
    if (auto checkpoint = read_checkpoint(job.folder, job.identity)) return checkpoint;
    throw SystemFailure("another rank cannot see " + request.folder +
                        "; all ranks need one `scratch`");
  });
  return {};
}

}  // namespace sylver
