// Time limits, memory caps and signals hold in every command, and a stop loses no work.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "sylver/classic/book/database.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// A process that hangs is killed, so that its test fails and does not hang too.
Exit end_of(Process& process) {
  const auto start = Clock::now();
  process.wait_until([&] { return seconds_since(start) > 20; });
  process.signal(SIGKILL);
  return process.wait();
}

/// The most memory that the command has held.
std::uint64_t peak_of(const TempFolder& folder, const std::string& command, int status) {
  Process process(folder.path(), command);
  std::uint64_t kibibytes = 0;
  process.wait_until([&] {
    std::ifstream fields(fmt::format("/proc/{}/status", process.id()));
    for (std::string word; fields >> word;) {
      if (word == "VmHWM:") fields >> kibibytes;
    }
    return false;
  });
  CHECK(process.wait().status == status);
  return kibibytes * kKiB;
}

TEST_CASE("limits: the parts of a split count towards the memory" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  const std::string split = "table simplified --n 53 --memory 24M --threads 1 --disk 0 --time 1h";
  CHECK(peak_of(folder, split + " --out o", 0) <= 24 * kMiB);
}

/// A named pipe whose other end does nothing.
struct StalledPipe {
  explicit StalledPipe(const fs::path& path)
      : descriptor(mkfifo(path.c_str(), 0600) == 0 ? open(path.c_str(), O_RDWR | O_CLOEXEC) : -1) {}
  ~StalledPipe() { close(descriptor); }

  [[nodiscard]] int unread() const {
    int bytes = 0;
    ioctl(descriptor, FIONREAD, &bytes);
    return bytes;
  }

  int descriptor;
};

bool holds_file(const TempFolder& folder, std::string_view name) {
  return std::ranges::any_of(files_under(folder.path()), [&](const fs::path& file) {
    return contains(file.filename().string(), name);
  });
}

TEST_CASE("limits: a signal ends a wait for input") {
  for (const char* command : {"solve classic --file in", "sweep in", "verify in", "compare in in",
                              "conjecture in", "report in", "export in --format bfile"}) {
    const TempFolder folder;
    const StalledPipe in(folder / "in");
    REQUIRE(write(in.descriptor, "4", 1) == 1);
    Process process(folder.path(), command);
    process.wait_until([&] { return in.unread() == 0; });
    process.signal(SIGTERM);
    INFO(std::string(command));
    CHECK(end_of(process).status == 128 + SIGTERM);
  }
}

TEST_CASE("limits: the time limit ends a wait for input") {
  const TempFolder folder;
  const StalledPipe in(folder / "in");
  REQUIRE(mkfifo((folder / "unopened").c_str(), 0600) == 0);
  for (const std::string command : {"solve classic --file -", "sweep unopened", "verify unopened",
                                    "table simplified --n 9 --expect in"}) {
    Process process(folder.path(), command + " --time 0.1s", std::nullopt, "",
                    R"(/bin/sh -c 'exec "$0" "$@" < in')");
    const Exit exit = end_of(process);
    INFO(command, ": ", exit.err);
    CHECK(exit.status == 3);
    CHECK(contains(exit.err, "out of time, waiting for"));
  }
}

TEST_CASE("limits: a signal ends a wait for a reader") {
  for (const char* command : {"positions simplified --n 40", "table euclid n 1 --n 2..9999",
                              "tree simplified --n 16 --merge --limit 9999 --output out"}) {
    const TempFolder folder;
    const StalledPipe out(folder / "out");
    Process process(folder.path(), command, std::nullopt, "",
                    R"(/bin/sh -c 'exec "$0" "$@" > out')");
    process.wait_until([&] { return out.unread() > 0; });
    process.signal(SIGTERM);
    INFO(std::string(command));
    CHECK(end_of(process).status == 3);
  }
}

TEST_CASE("limits: the time limit and signals end Graphviz") {
  const TempFolder folder;
  write_file(folder / "bin/dot", "#!/bin/sh\necho $$ > id\nmv id started\nexec sleep 30\n");
  fs::permissions(folder / "bin/dot", fs::perms::owner_all);
  for (const bool by_signal : {true, false}) {
    Process process(
        folder.path(),
        fmt::format("tree simplified --n 4 --format svg --time {}s", by_signal ? 99 : 1),
        std::nullopt, "", "/usr/bin/env PATH=bin:/usr/bin:/bin");
    if (by_signal) {
      process.wait_until([&] { return fs::exists(folder / "started"); });
      process.signal(SIGTERM);
    }
    CHECK(end_of(process).status == 3);
    CHECK(kill(std::stoi(read_file(folder / "started")), 0) != 0);
  }
}

TEST_CASE("limits: the cap holds for proofs, trees and lists of moves" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  for (const auto& [command, status] : std::vector<std::pair<std::string, int>>{
           {"prove simplified --n 39 --output 39.cert.zst", 0},
           {"tree simplified --n 26 --merge --limit 100000", 3},
           {"tree simplified --n 20 --merge --limit 100000", 0},
           {"tree classic 11 13 --merge --limit 100000", 3},
           {"moves classic 1001 1003 --limit 100000 --time 1s", 2}}) {
    const std::string capped = command + " --threads 2 --memory 40M";
    INFO(capped);
    CHECK(peak_of(folder, capped, status) <= 40 * kMiB);
  }
}

TEST_CASE("limits: the cap holds while a table packs the masks of its passes" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  // Masks hardly shrink, so packing one takes all the room that the plan keeps for it.
  CHECK(peak_of(folder, "table simplified --n 56 --nim --threads 2 --memory 100M", 0) <=
        100 * kMiB);
}

TEST_CASE("limits: the cap and the time limit hold for a large book" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  write_file(folder / "rows.csv", output_of(folder, "positions simplified --n 26"));
  output_of(folder, "solve classic 4 5 --book b");
  CHECK(sylver(folder, "book import rows.csv --book b --time 20ms").status == 3);
  CHECK_FALSE(contains(output_of(folder, "book list --book b"), "rows.csv"));
  for (const auto& [action, status] :
       std::vector<std::pair<std::string, int>>{{"import rows.csv", 0},
                                                {"list", 0},
                                                {"export", 0},
                                                {"list --time 1ms", 3},
                                                {"export --time 1ms", 3},
                                                {"check --time 0.2s", 3}}) {
    const std::string capped = "book " + action + " --book b --threads 2 --memory 30M";
    INFO(capped);
    CHECK(peak_of(folder, capped, status) <= 30 * kMiB);
  }
}

TEST_CASE("limits: the time limit ends an import's wait for a reader of the book") {
  const TempFolder folder;
  // These rows overflow SQLite's cache, which is when a writer needs the file to itself.
  write_file(folder / "rows.csv", output_of(folder, "positions simplified --n 25"));
  output_of(folder, "solve classic 4 5 --book b");
  Database reader(folder / "b", {});
  reader.transaction(false, [&] {
    CHECK(reader.integer("SELECT count(*) FROM facts") == 2);
    Process process(folder.path(), "book import rows.csv --book b --time 1s");
    const Exit exit = end_of(process);
    CHECK(exit.status == 4);
    CHECK(contains(exit.err, "is locked by another process"));
  });
}

TEST_CASE("limits: the cap, the time limit and signals hold for a campaign on a large opening" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  CHECK(peak_of(folder, "table classic --campaign 100 --memory 100M --time 1s", 3) <= 100 * kMiB);
  Process process(folder.path(), "table classic --campaign 300 --book b");
  process.wait_until([&] { return fs::exists(folder / "b"); });
  process.signal(SIGTERM);
  CHECK(end_of(process).status == 3);
}

TEST_CASE("limits: a Kunz table that cannot finish is not begun, since it cannot be saved") {
  const TempFolder folder;
  const std::string command =
      "table simplified 7 --n 500 --openings 2 --threads 1 --memory 2G --time 10s";
  CHECK_FALSE(contains(output_of(folder, command + " --dry-run"), "winners for n = 500"));
  const Exit exit = sylver(folder, command);
  CHECK(exit.status == 3);
  CHECK(contains(exit.err, "and cannot be saved"));
}

TEST_CASE("limits: a stop saves the work of a short run") {
  for (const auto& [command, file] : std::vector<std::pair<std::string, std::string>>{
           {"table simplified --n 2..100 --memory 500M", "rows.json"},
           {"moves simplified --n 62 --outcomes --threads 1", "checkpoint"},
           {"solve classic 16", ".positions"},
           {"solve classic 16 34 --method shifts --threads 1", ".table"}}) {
    const TempFolder folder;
    // A slow machine may stop before there is anything to save.
    for (double seconds = 0.25; seconds < 10 && !holds_file(folder, file); seconds *= 2) {
      REQUIRE(sylver(folder, fmt::format("{} --time {}s", command, seconds)).status == 3);
    }
    const std::string run = command;
    INFO(run);
    CHECK(holds_file(folder, file));
  }
}

}  // namespace
}  // namespace sylver::test
