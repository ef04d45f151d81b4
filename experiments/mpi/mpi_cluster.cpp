// The one place that uses MPI.
#include "experiments/mpi/launch.hpp"

#if SYLVER_HAS_MPI
#include <mpi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "experiments/options/flag_table.hpp"
#include "experiments/support/exit_status.hpp"
#include "sylver/core/budget.hpp"

namespace sylver::cli {
namespace {

/// Any error in MPI, such as a lost rank, ends the whole job: that is its default.
class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiCluster() override { MPI_Finalize(); }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void transfer(std::span<const Outgoing> sends, std::span<const Incoming> receives) override {
    std::vector<MPI_Request> requests;
    const auto start = [&](const auto& messages, auto post) {
      // MPI counts bytes in an int, so a long message goes in parts.
      constexpr std::size_t kLongest = kGiB;
      for (const auto& [other, bytes] : messages) {
        for (std::size_t at = 0; at < bytes.size(); at += kLongest) {
          post(&bytes[at], static_cast<int>(std::min(kLongest, bytes.size() - at)), MPI_BYTE, other,
               0, MPI_COMM_WORLD, &requests.emplace_back());
        }
      }
    };
    start(receives, MPI_Irecv);
    start(sends, MPI_Isend);
    wait_for(requests);
  }

  [[noreturn]] void abort(std::string_view why) override {
    std::ignore = std::fprintf(stderr, "sylver: %s\n", with_flags(std::string(why)).c_str());
    MPI_Abort(MPI_COMM_WORLD, kSystemFailed);
    std::_Exit(kSystemFailed);
  }

 private:
  /// MPI_Waitall spins, and would take a core from the ranks that are still at work.
  static void wait_for(std::vector<MPI_Request>& requests) {
    const auto start = Clock::now();
    for (int done = 0; !requests.empty();) {
      MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
      if (done != 0) return;
      const double waited = seconds_since(start);
      if (waited < 1e-3) {
        std::this_thread::yield();
      } else {
        std::this_thread::sleep_for(to_duration(std::min(waited / 50, 1e-3)));
      }
    }
  }

  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

StartedMpi start_mpi() {
  StartedMpi started{std::make_unique<MpiCluster>(), 1};
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &started.ranks_on_host);
  MPI_Comm_free(&host);
  return started;
}

}  // namespace sylver::cli
#else
namespace sylver::cli {

StartedMpi start_mpi() {
  throw BadInput("this sylver was built without MPI; install libopenmpi-dev and build it again");
}

}  // namespace sylver::cli
#endif
