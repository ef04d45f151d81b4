#include "experiments/mpi/launch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "sylver/platform/machine.hpp"

namespace sylver::cli {
namespace {

/// Returns the value of the first of these variables that is set.
std::string_view first_set(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
    if (const char* value = std::getenv(name)) return value;
  }
  return {};
}

/// A command that is typed into the shell of `srun --pty` inherits the variables of the shell's
/// task, yet runs only once. The tasks of a launcher that is typed there inherit SLURM_PTY_PORT
/// too.
bool is_typed_in_slurm_shell() {
  if (first_set({"SLURM_PTY_PORT"}).empty()) return false;
  if (!first_set({"OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS"}).empty()) return false;
  // Only task 0 has the shell.
  if (const auto rank = first_set({"SLURM_PROCID", "PMIX_RANK"}); !rank.empty() && rank != "0")
    return false;
  // Task 0 of a further srun is this process itself, or else a script that has no terminal.
  const auto task = first_set({"SLURM_TASK_PID"});
  return task.empty() || (task != std::to_string(getpid()) && std::ifstream("/dev/tty").is_open());
}

}  // namespace

Launch launch(const std::vector<std::string>& arguments) {
  // Each launcher sets its own variables. Slurm sets none of these for a batch script.
  const auto copies = first_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
  const bool has_mpi = !first_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"}).empty();
  if (copies == "1" || (copies.empty() && !has_mpi)) return {};
  if (first_set({"SYLVER_ALONE"}) == "1" || is_typed_in_slurm_shell()) return {};

  // Free memory is measured before MPI starts, since what MPI takes belongs to the ranks' shares.
  const std::uint64_t memory = default_memory_cap();
  auto [cluster, on_host] = has_mpi ? start_mpi() : StartedMpi{};
  constexpr std::string_view kAlone = "or set SYLVER_ALONE=1 to run unrelated copies";
  if (!cluster || (cluster->size() == 1 && !copies.empty())) {
    throw BadInput(
        fmt::format("{} copies were started that cannot reach one another; use srun --mpi=pmix or "
                    "the mpirun that sylver was built with, {}",
                    copies, kAlone));
  }
  const auto least = [&ranks = *cluster](auto own) { return std::ranges::min(ranks.gather(own)); };
  // A rank that is bound to some cores already has its share of them.
  Launch launched{std::move(cluster), least(std::clamp(host_cores() / on_host, 1, usable_cores())),
                  least(memory / on_host), least(installed_memory() / on_host)};
  const auto all = launched.cluster->gather(arguments);
  const auto other = std::ranges::find_if(all, [&](const auto& its) { return its != arguments; });
  if (other != all.end() && launched.cluster->leads()) {
    launched.cluster->dismiss();
    throw BadInput(
        fmt::format("rank {} has other arguments than rank 0; give all ranks the same command, {}",
                    other - all.begin(), kAlone));
  }
  return launched;
}

}  // namespace sylver::cli
