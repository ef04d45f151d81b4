// Joins the other ranks, if mpirun or srun started the program.
#pragma once

#include <cstdint>
#include <memory>

#include "sylver/cluster/cluster.hpp"

namespace sylver::cli {

struct StartedMpi {
  std::unique_ptr<Cluster> cluster;  ///< Destroying it ends MPI.
  int ranks_on_host;
};

/// Throws BadInput if the program was built without MPI.
StartedMpi start_mpi();

struct Launch {
  /// It is null for a process on its own, which does not start MPI.
  std::unique_ptr<Cluster> cluster;
  /// The ranks on a host divide its cores and memory. These are the smallest shares of any rank.
  int cores = 0;
  std::uint64_t memory = 0;
  std::uint64_t most_memory = 0;
};

/// Throws BadInput if there are several copies that cannot work as one: MPI is missing or does not
/// join them, or their arguments differ.
Launch launch(const std::vector<std::string>& arguments);

}  // namespace sylver::cli
