// Outputs that are links or pipes, and disks that fail as network file systems do.
#include "sylver/platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// tests/shim/faulty_disk.cpp lists the faults.
Exit on_faulty_disk(const TempFolder& folder, const std::string& fault,
                    const std::string& command) {
  return Process(folder.path(), command, std::nullopt, "",
                 fmt::format("/usr/bin/env 'LD_PRELOAD={}' {}", SYLVER_FAULTY_DISK, fault))
      .wait();
}

TEST_CASE("files: every output goes through links, to pipes and to standard output") {
  for (const std::string command :
       {"prove simplified --n 9", "tree simplified --n 4", "export t.csv --format bfile"}) {
    INFO(command);
    const TempFolder folder;
    write_file(folder / "t.csv", output_of(folder, "table simplified --n 2..9"));
    output_of(folder, command + " --output plain");
    const std::string expected = read_file(folder / "plain");
    CHECK(output_of(folder, command + " --output -") == expected);
    CHECK_FALSE(fs::exists(folder / "-"));

    write_file(folder / "old", "old");
    for (const char* target : {"old", "new", "missing/new"}) {
      fs::remove(folder / "link");
      fs::create_symlink(target, folder / "link");
      output_of(folder, command + " --output link");
      REQUIRE(fs::is_symlink(folder / "link"));
      CHECK(read_file(folder / target) == expected);
    }
    fs::create_symlink("/proc/self/fd/1", folder / "stdout");
    CHECK(output_of(folder, command + " --output stdout") == expected);

    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    output_of(folder, command + " --output pipe");
    std::string piped(expected.size(), '\0');
    CHECK(read(reader, piped.data(), piped.size()) == std::ssize(expected));
    CHECK(piped == expected);
    close(reader);
  }
}

TEST_CASE("files: a sweep and a report write through links") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..9\"\n");
  write_file(folder / "kept/a.csv", "mine");
  fs::create_symlink("kept/a.csv", folder / "a.csv");
  fs::create_symlink("kept/a.json", folder / "a.json");
  output_of(folder, "sweep a.toml --out .");
  output_of(folder, "sweep a.toml --out . --n 2..12");
  REQUIRE(fs::is_symlink(folder / "a.csv"));
  CHECK(fs::is_symlink(folder / "a.json"));
  CHECK(read_file(folder / "kept/a.csv") == output_of(folder, "table simplified --n 2..12"));
  CHECK(read_file(folder / "kept/a.csv.previous") == "mine");

  fs::create_symlink("drawn", folder / "figures");
  output_of(folder, "report a.csv --figures figures");
  CHECK(fs::exists(folder / "drawn/simplified-moves.svg"));
  check_refused(folder, {{"report a.csv --figures -", "expected a folder"},
                         {"prove simplified --n 9 --output - --explain", "standard output"}});
}

TEST_CASE("files: a write that fails at close is status 4, and replaces nothing" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..9\"\n");
  write_file(folder / "a.cert", "old");
  for (const auto& [file, command] : std::vector<std::pair<std::string, std::string>>{
           {".slab", "table simplified --n 46 --checkpoint 0"},
           {"checkpoint", "table simplified --n 46 --checkpoint 0"},
           {".table", "solve classic 8 30 34 --method shifts --checkpoint 0"},
           {".positions", "solve classic 16 --time 0.2s --checkpoint 0"},
           {".json", "sweep a.toml"},
           {".csv", "sweep a.toml"},
           {".cert", "prove simplified --n 9 --output a.cert"},
           {"out", "table simplified --n 9"}}) {
    const Exit exit = on_faulty_disk(folder, "FAIL_CLOSE=" + file, command);
    const std::string run = file + ": " + exit.err;
    INFO(run);
    CHECK(exit.status == 4);
    CHECK(contains(exit.err, "quota"));
  }
  CHECK(read_file(folder / "a.cert") == "old");
}

TEST_CASE("files: a sound checkpoint outlives damage that is found elsewhere" *
          doctest::skip(SYLVER_SANITIZED || !can_spill())) {
  const TempFolder folder;
  const std::string command = "table simplified --n 55 --window 23 --threads 2";
  const Exit exit =
      on_faulty_disk(folder, "FAIL_READ=.slab", command + " --memory 36M --checkpoint 0");
  INFO(exit.err);
  CHECK(contains(exit.err, "is cut short; the table goes back to its checkpoint"));
  CHECK(contains(exit.err, "resuming from"));
  CHECK(exit.out == output_of(folder, command));
}

TEST_CASE("files: a kill while a table's folder is removed leaves no checkpoint without its slabs" *
          doctest::skip(SYLVER_SANITIZED)) {
  // The first run finishes the stored table, and the second gives up its checkpoint.
  for (const std::string flags : {"", " --window 9"}) {
    for (const int removals : {1, 2, 15}) {
      const TempFolder folder;
      fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1", folder.path(),
               fs::copy_options::recursive);
      const std::size_t whole = files_under(folder / "stored.scratch").size();
      const Exit killed = on_faulty_disk(folder, fmt::format("KILL_AT_REMOVAL={}", removals),
                                         "sweep stored.toml --out ." + flags);
      REQUIRE(killed.status == 128 + SIGKILL);
      const std::vector<fs::path> left = files_under(folder / "stored.scratch");
      CHECK((left.size() == whole || left.back().filename() != "checkpoint"));

      const Exit exit = sylver(folder, "sweep stored.toml --out .");
      INFO(flags, " after ", removals, " removals: ", exit.err);
      CHECK(exit.status == 0);
      CHECK_FALSE(contains(exit.err, "missing"));
      CHECK_FALSE(fs::exists(folder / "stored.scratch"));
    }
  }
}

TEST_CASE("files: a file system without locks gets a warning" * doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..9\"\n");
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    for (const char* command :
         {"sweep a.toml", "table simplified --n 9 --scratch s", "moves simplified --n 9"}) {
      const Exit exit = on_faulty_disk(folder, fmt::format("FAIL_FLOCK={}", error), command);
      INFO(command, ": ", exit.err);
      CHECK(exit.status == 0);
      CHECK(contains(exit.err, "without locks"));
    }
  }
  CHECK(files_under(folder / "results").size() == 2);
}

TEST_CASE("files: a book on a file system without locks blames no other process" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  output_of(folder, "solve classic 4 7 --book b");
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    for (const std::string command : {"solve classic 4 5", "book list"}) {
      const Exit exit =
          on_faulty_disk(folder, fmt::format("FAIL_FLOCK={}", error), command + " --book b");
      INFO(command, ": ", exit.err);
      CHECK(exit.status == (command == "book list" ? 4 : 0));
      CHECK(contains(exit.err, "the book b is on a file system without locks"));
    }
  }
}

}  // namespace
}  // namespace sylver::test
