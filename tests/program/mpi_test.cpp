// The program under mpirun. Open MPI leaks and is not instrumented, so sanitized builds skip these.
#if defined(SYLVER_MPIRUN) && !SYLVER_SANITIZED
#include <csignal>
#include <fstream>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

std::string mpirun(int ranks, bool tcp = false) {
  return fmt::format(
      "{} --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl {} "
      "--mca btl_tcp_if_include lo -np {}",
      SYLVER_MPIRUN, tcp ? "self,tcp" : "self,vader", ranks);
}

Process start_ranks(const TempFolder& folder, int ranks, const std::string& command,
                    bool tcp = false) {
  return {folder.path(), command, std::nullopt, "", mpirun(ranks, tcp)};
}

/// Those that mpirun has started, in order.
std::vector<pid_t> ranks_of(const Process& launcher) {
  std::vector<pid_t> ranks;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    pid_t id = 0;
    pid_t parent = 0;
    std::string name;
    std::string state;
    std::ifstream(entry.path() / "stat") >> id >> name >> state >> parent;
    if (parent == launcher.id() && name == "(sylver)") ranks.push_back(id);
  }
  return ranks;
}

TEST_CASE("mpi: 1 to 4 ranks give the CSV of a plain run") {
  const TempFolder folder;
  const std::string command = "table simplified --n 2..48 --nim-to 42";
  const std::string expected = output_of(folder, command);
  for (int ranks = 1; ranks <= 4; ++ranks) {
    const Exit exit = start_ranks(folder, ranks, command, ranks == 3).wait();
    INFO(exit.err);
    CHECK(exit.status == 0);
    CHECK(exit.out == expected);
  }
  // A table of this size is on planes, whose ghost cubes are four times as large.
  const std::string nim = "table simplified --n 51..51 --nim";
  CHECK(start_ranks(folder, 2, nim).wait().out == output_of(folder, nim));
  CHECK(start_ranks(folder, 2, "table simplified --n 1").wait().status == 2);
}

TEST_CASE("mpi: the ranks of a campaign fill one book and one table") {
  const TempFolder folder;
  const Exit exit = start_ranks(folder, 3, "table classic --campaign 8 --n 2..22 --book b").wait();
  INFO(exit.err);
  CHECK(exit.status == 0);
  CHECK(contains(exit.out, ",8 10,N,10,22,8 10 22,once,,,N,,,,\n"));
  CHECK(contains(output_of(folder, "book list 8 14 --book b"), "8 14,P,"));
  CHECK(contains(output_of(folder, "book check --book b"), "Contradicted: 0. Not reached: 0."));
}

TEST_CASE("mpi: ranks with different arguments are refused, unless each is to run alone") {
  const TempFolder folder;
  const auto run_both = [&](const std::string& options) {
    const std::string second =
        fmt::format("{} '{}' solve simplified --n 13", options, SYLVER_PROGRAM);
    return Process(folder.path(), "solve simplified --n 12 : -np 1 " + second, std::nullopt, "",
                   mpirun(1) + " " + options)
        .wait();
  };
  const Exit refused = run_both("");
  CHECK(refused.status == 2);
  CHECK(refused.out.empty());
  CHECK(contains(refused.err, "rank 1 has other arguments"));
  const Exit alone = run_both("-x SYLVER_ALONE=1");
  CHECK(alone.status == 0);
  CHECK(contains(alone.out, "12"));
  CHECK(contains(alone.out, "13"));
}

TEST_CASE("mpi: copies that MPI does not join are refused") {
  const TempFolder folder;
  // This is what a rank sees under the launcher of another MPI.
  const Exit exit = Process(folder.path(), "--version", std::nullopt, "",
                            mpirun(1) + " env OMPI_COMM_WORLD_SIZE=8")
                        .wait();
  CHECK(exit.status == 2);
  CHECK(contains(exit.err, "8 copies"));
}

TEST_CASE("mpi: a lost rank ends the job, and the same command resumes") {
  const TempFolder folder;
  write_file(folder / "night.toml",
             "game = 'simplified'\nn = '2..52'\nnim = true\ncheckpoint = '0.05s'\n");
  REQUIRE(sylver(folder, "sweep night.toml --out whole --checkpoint 1h").status == 0);
  const auto has_checkpoint = [&] {
    std::error_code changing;
    const fs::directory_iterator table(folder / "results/night.scratch", changing);
    return table != fs::directory_iterator() && fs::exists(table->path() / "checkpoint", changing);
  };
  Process job = start_ranks(folder, 3, "sweep night.toml");
  job.wait_until(has_checkpoint);
  const std::vector<pid_t> ranks = ranks_of(job);
  REQUIRE(ranks.size() == 3);
  kill(ranks.back(), SIGKILL);
  CHECK(job.wait().status != 0);
  // The job may have ended before its first row.
  const Exit compared = sylver(folder, "compare results/night.csv whole/night.csv");
  INFO(compared.out, compared.err);
  CHECK(compared.status == (contains(compared.err, "nothing in common") ? 2 : 0));
  CHECK(contains(read_file(folder / "results/night.csv"), "simplified,52,unknown"));

  const Exit again = start_ranks(folder, 3, "sweep night.toml").wait();
  INFO(again.err);
  CHECK(again.status == 0);
  CHECK(contains(again.err, "resuming from"));
  CHECK(read_file(folder / "results/night.csv") == read_file(folder / "whole/night.csv"));
}

}  // namespace
}  // namespace sylver::test
#endif
