// The program among schedulers, launchers and libraries, all of them mocked.
#include <thread>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// Runs shell commands with no variables but PATH, which starts with the folder. $0 is the program.
Exit in_shell(const TempFolder& folder, const std::string& commands) {
  write_file(folder / "commands", "PATH=$PWD:$PATH\n" + commands);
  return Process(folder.path(), "", std::nullopt, "",
                 "/bin/sh -c 'exec env -i PATH=\"$PATH\" sh -c \". ./commands\" \"$0\"'")
      .wait();
}

void write_mock(const fs::path& path, const std::string& commands) {
  write_file(path, "#!/bin/sh\n" + commands);
  fs::permissions(path, fs::perms::owner_all);
}

TEST_CASE("slurm: tasks that cannot reach one another are refused") {
  const TempFolder folder;
  const Exit exit = in_shell(folder, "SLURM_STEP_NUM_TASKS=8 \"$0\" solve simplified --n 9");
  CHECK(exit.status == 2);
  CHECK(exit.out.empty());
  for (const char* part : {"8 copies", "srun --mpi=pmix", "SYLVER_ALONE=1"}) {
    CHECK(contains(exit.err, part));
  }
}

TEST_CASE("slurm: a command that is meant to be on its own runs") {
  const TempFolder folder;
  for (const std::string variables :
       {"SLURM_JOB_ID=7 SLURM_NTASKS=8 SLURM_NNODES=8 SLURM_PROCID=0",
        "SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_COUNT=8", "SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=1",
        "SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0", "SLURM_STEP_NUM_TASKS=8 OMPI_COMM_WORLD_SIZE=1",
        "SLURM_STEP_NUM_TASKS=8 SLURM_PTY_PORT=1",
        "SLURM_STEP_NUM_TASKS=8 SLURM_PTY_PORT=1 PMIX_RANK=0",
        "SLURM_STEP_NUM_TASKS=8 SYLVER_ALONE=1"}) {
    const Exit exit = in_shell(folder, variables + " \"$0\" --version");
    INFO(variables, ": ", exit.err);
    CHECK(exit.status == 0);
    CHECK(exit.out.starts_with("sylver"));
  }
}

TEST_CASE(
    "slurm: a command typed in an interactive shell runs, but not the tasks of an srun there") {
  const TempFolder folder;
  // Like the shell of `srun --pty`, `script` runs its command on a terminal.
  const auto typed = [&](const std::string& command) {
    write_mock(folder / "shell",
               "export SLURM_TASK_PID=$$\n" + command + " solve simplified --n 9\nexit $?");
    return in_shell(folder,
                    "export S=\"$0\" SLURM_STEP_NUM_TASKS=8 SLURM_PTY_PORT=1 SLURM_PROCID=0\n"
                    "script -qec shell /dev/null");
  };
  for (const char* command : {"\"$S\"", "PMIX_RANK=0 \"$S\" >answer 2>&1 </dev/null"}) {
    INFO(std::string(command));
    CHECK(typed(command).status == 0);
  }
  // These stand for task 3, task 0, and task 0 behind a script.
  for (const char* command : {"SLURM_PROCID=3 \"$S\"", "exec \"$S\"", "setsid -w \"$S\""}) {
    const Exit exit = typed(command);
    INFO(std::string(command));
    CHECK(exit.status == 2);
    CHECK(contains(exit.out, "8 copies"));
  }
}

TEST_CASE("slurm: the batch script takes its time from the job, unless the user gives one") {
  const TempFolder folder;
  write_mock(folder / "mpirun", "shift 4; echo \"$@\"");
  write_mock(folder / "squeue", "case \"$*\" in *\"--jobs ${JOB:-7} \"*) echo \"$LEFT\" ;; esac");
  const auto submit = [&](const std::string& variables, const std::string& words = "a.toml") {
    return in_shell(folder, fmt::format("SLURM_JOB_ID=7 {} bash '{}/configs/cluster.sbatch' {}",
                                        variables, SYLVER_SOURCE, words));
  };
  CHECK(submit("LEFT=12:00:00").out == "--time 39600s a.toml\n");
  CHECK(submit("LEFT=2-08:09:08").out == "--time 198548s a.toml\n");
  CHECK(submit("LEFT=30:00").out == "--time 1500s a.toml\n");
  CHECK(submit("LEFT=1:00 JOB=5_2 SLURM_ARRAY_JOB_ID=5 SLURM_ARRAY_TASK_ID=2").out ==
        "--time 50s a.toml\n");
  CHECK(submit("LEFT=30:00 SYLVER_TIME=2h").out == "--time 2h a.toml\n");
  const Exit unlimited = submit("LEFT=UNLIMITED");
  CHECK(unlimited.out + unlimited.err == "a.toml\n");
  write_mock(folder / "squeue", "exit 1");
  const Exit unknown = submit("");
  CHECK(unknown.out == "a.toml\n");
  CHECK(contains(unknown.err, "SYLVER_TIME"));

  // Only the user's time lets this sweep finish.
  write_mock(folder / "mpirun", "shift 2; exec \"$@\"");
  write_file(folder / "a.toml", "game = 'simplified'\nn = '2..30'\n");
  const std::string no_time = "SYLVER=\"$0\" SYLVER_TIME=0.000001s";
  CHECK(submit(no_time).status == 3);
  CHECK(submit(no_time, "a.toml --time 1h").status == 0);
}

TEST_CASE("program: more threads than cores draw no warning") {
  const TempFolder folder;
  for (const char* command :
       {"prove simplified --n 21 --output c", "verify c", "solve simplified --n 30 --method search",
        "solve classic 8 14", "table simplified --n 2..40 --double-check"}) {
    const unsigned threads = std::thread::hardware_concurrency() + 6;
    const Exit exit = sylver(folder, fmt::format("{} --quiet --threads {}", command, threads));
    INFO(std::string(command));
    CHECK(exit.status == 0);
    CHECK(exit.err == "");
  }
}

TEST_CASE("program: drawing works while SIGCHLD is ignored, and a failure still shows") {
  const TempFolder folder;
  const std::string command = "env --ignore-signal=CHLD \"$0\" tree simplified --n 4 --format ";
  const Exit svg = in_shell(folder, command + "svg");
  CHECK(svg.status == 0);
  CHECK(svg.out == output_of(folder, "tree simplified --n 4 --format svg"));
  CHECK(in_shell(folder, command + "pdf --output a.pdf").status == 0);
  write_mock(folder / "dot", "echo '<svg>'; exit 1");
  CHECK(contains(in_shell(folder, command + "svg").err, "Graphviz failed"));
}

TEST_CASE("build: run needs no nproc") {
  const TempFolder folder;
  fs::copy(fs::path(SYLVER_SOURCE) / "run", folder.path());
  write_mock(folder / "cmake", "echo \"$@\" >>calls");
  write_mock(folder / "getconf", "echo 1");
  write_mock(folder / "build/sylver", "echo built");
  const Exit exit = in_shell(folder,
                             "for p in bash dirname mkdir; do ln -s \"$(command -v $p)\" .; "
                             "done\nPATH=$PWD ./run --version");
  INFO(exit.err);
  REQUIRE(exit.out == "built\n");
  CHECK(contains(read_file(folder / "calls"), "--parallel 1 "));
}

TEST_CASE("build: a libiconv among the dependencies is linked") {
  const TempFolder folder;
  write_file(folder / "conda/lib/libiconv.so", "");
  write_file(folder / "mine.cpp", "");
  write_file(folder / "CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(mine CXX)\n"
             "add_subdirectory(\"" SYLVER_SOURCE
             "\" sylver)\n"
             "add_executable(mine mine.cpp)\ntarget_link_libraries(mine sylver::engine)\n");
  const Exit exit = Process(folder.path(), "", std::nullopt, "",
                            "/bin/sh -c 'cmake -G Ninja -B b -DCMAKE_PREFIX_PATH=\"$PWD/conda\"'")
                        .wait();
  INFO(exit.err);
  REQUIRE(exit.status == 0);
  CHECK(contains(read_file(folder / "b/build.ninja"), "conda/lib/libiconv.so"));
}

}  // namespace
}  // namespace sylver::test
