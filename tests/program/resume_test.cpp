// A sweep that is killed, starved of disk or has its files damaged must end with the same CSV.
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "sylver/core/checksum.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

using Json = nlohmann::json;

struct Night {
  explicit Night(const std::string& config) {
    write_file(folder / "night.toml", config + "\ncheckpoint = \"0.02s\"\n");
    const auto start = Clock::now();
    REQUIRE(sylver(folder, "sweep night.toml --out whole").status == 0);
    duration = Clock::now() - start;
    expected = read_file(folder / "whole/night.csv");
  }

  /// With other threads and another cap each time.
  static std::string command(Random& random) {
    return fmt::format("sweep night.toml --threads {} --memory {}", random.between(1, 3),
                       can_spill() && random.one_in(2) ? "34M" : "1G");
  }

  Exit stop_at_random(int signal, Random& random) const {
    Process process(folder.path(), command(random));
    std::this_thread::sleep_for(duration * random.between(1, 60) / 100);
    process.signal(signal);
    return process.wait();
  }

  [[nodiscard]] bool has_checkpoint(std::string_view table = "table-") const {
    std::error_code changing;
    for (fs::directory_iterator at(folder / "results/night.scratch", changing);
         at != fs::directory_iterator(); at.increment(changing)) {
      if (at->path().filename().string().starts_with(table) &&
          fs::exists(at->path() / "checkpoint", changing)) {
        return true;
      }
    }
    return false;
  }

  /// Leaves the files of a first run that was killed with a checkpoint on disk. A kill can come too
  /// late, so it is tried again, and sooner.
  void kill_after_checkpoint(Random& random) const {
    for (int attempt = 0;; ++attempt) {
      REQUIRE(attempt < 20);
      fs::remove_all(folder / "results");
      // On a fast machine a table could end before its first checkpoint is due.
      Process process(folder.path(), command(random) + (attempt == 0 ? "" : " --checkpoint 0"));
      process.wait_until([&] { return has_checkpoint(); });
      std::this_thread::sleep_for(duration * (random.between(0, 50) >> attempt) / 100);
      process.signal(SIGKILL);
      const int status = process.wait().status;
      REQUIRE((status == 0 || status == 128 + SIGKILL));
      if (status != 0 && has_checkpoint()) return;
    }
  }

  Exit finish(const std::string& command = "sweep night.toml") const {
    Exit exit = sylver(folder, command);
    INFO(exit.err);
    CHECK(exit.status == 0);
    CHECK(read_file(folder / "results/night.csv") == expected);
    CHECK_FALSE(fs::exists(folder / "results/night.scratch"));
    return exit;
  }

  TempFolder folder;
  Clock::duration duration{};
  std::string expected;
};

constexpr int kRounds = SYLVER_SANITIZED ? 1 : 3;
constexpr const char* kOneTable = "game = \"simplified\"\nn = \"2..54\"\nnim-to = 47";
constexpr const char* kManyTables = "game = \"knockout-strict\"\nn = \"2..51\"\nnim-to = 44";

TEST_CASE("resume: killed at random moments") {
  Random random(10);
  for (const char* config : {kOneTable, kManyTables}) {
    const Night night(config);
    // A checkpoint whose rows were stored just before the kill is of no use, so one may not do.
    std::string log;
    for (int round = 0; round < kRounds || !contains(log, "resuming from"); ++round) {
      REQUIRE(round < 20);
      night.kill_after_checkpoint(random);
      for (const int signal : {SIGINT, SIGKILL, SIGTERM}) {
        const Exit exit = night.stop_at_random(signal, random);
        INFO(exit.err);
        CHECK((exit.status == 0 || exit.status == 3 || exit.status == 128 + signal));
        log += exit.err;
      }
      log += night.finish(Night::command(random)).err;
      CHECK(files_under(night.folder / "results").size() == 2);
    }
    // A crash alone must never look like damage.
    INFO(log);
    CHECK_FALSE(contains(log, "checksum"));
    CHECK_FALSE(contains(log, "missing"));
  }
}

TEST_CASE("resume: killed, with files truncated, flipped, filled and removed") {
  Random random(11);
  const Night night(kOneTable);
  for (int trial = 0; trial < (kRounds + 1) / 2 * kDamages; ++trial) {
    night.kill_after_checkpoint(random);
    const std::vector<fs::path> files = files_under(night.folder / "results");
    const std::size_t certain = random.word() % files.size();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (i == certain || random.one_in(3)) {
        damage(files[i], static_cast<Damage>(trial % kDamages), random);
      }
    }
    night.finish();
  }
}

TEST_CASE("resume: an interrupted sweep writes what it knows, and goes on from its checkpoint") {
  const Night night("game = \"simplified\"\nn = \"2..58\"\nnim-to = 20");
  for (int attempt = 0; !night.has_checkpoint("table-58"); ++attempt) {
    REQUIRE(attempt < 20);
    fs::remove_all(night.folder / "results");
    Process process(night.folder.path(), "sweep night.toml --threads 1 --kernel portable");
    process.wait_until([&] { return night.has_checkpoint("table-58"); });
    process.signal(SIGINT);
    const int status = process.wait().status;
    CHECK(status == (night.has_checkpoint("table-58") ? 3 : 0));
  }
  const std::string partial = read_file(night.folder / "results/night.csv");
  CHECK(contains(partial, "simplified,13,A,5,5,true,tablebase\n"));
  CHECK(contains(partial, "simplified,58,unknown,,,false,\n"));

  // Neither a run that can do nothing nor a move to another disk loses the checkpoint.
  CHECK(sylver(night.folder, "sweep night.toml --memory 16M --openings 3").status == 3);
  const Exit exit = night.finish("sweep night.toml --scratch elsewhere");
  CHECK(fs::is_empty(night.folder / "elsewhere"));
  CHECK(contains(exit.err, "finished rows"));
  CHECK(contains(exit.err, "resuming from"));
}

TEST_CASE("resume: a full disk is status 4, and nothing is lost") {
  const Night night(kOneTable);
  for (const std::uint64_t largest_file : {400, 3000, 40000}) {
    const Exit exit =
        Process(night.folder.path(), "sweep night.toml --checkpoint 0 --quiet", largest_file)
            .wait();
    CHECK(exit.status == 4);
    CHECK(contains(exit.err, "cannot write results/night"));
  }
  CHECK(contains(read_file(night.folder / "results/night.csv"), "simplified,54,unknown"));
  night.finish();
}

TEST_CASE("resume: two runs on one output") {
  const Night night(kManyTables);
  {
    fs::create_directory(night.folder / "results");
    const auto first_run = FileLock::try_take(night.folder / "results/night.lock");
    const Exit second = sylver(night.folder, "sweep night.toml");
    CHECK(second.status == 2);
    CHECK(contains(second.err, "another run is writing results/night.csv"));
  }
  Process one(night.folder.path(), "sweep night.toml");
  Process two(night.folder.path(), "sweep night.toml");
  const std::array exits = {one.wait(), two.wait()};
  for (const Exit& exit : exits) {
    INFO(exit.err);
    CHECK(exit.status == (contains(exit.err, "another run is writing") ? 2 : 0));
  }
  CHECK((exits[0].status == 0 || exits[1].status == 0));
  CHECK(read_file(night.folder / "results/night.csv") == night.expected);
}

TEST_CASE("resume: changing n keeps the finished rows") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"knockout-strict\"\nn = \"2..20\"\n");
  const auto steps_after = [&](const std::string& flags) {
    CHECK(sylver(folder, "sweep a.toml" + flags).status == 0);
    return Json::parse(read_file(folder / "results/a.json"))["runs"].back()["steps"].size();
  };
  CHECK(steps_after("") == 19);
  CHECK(steps_after("") == 19);  // The same short sweep is computed again.
  CHECK(steps_after(" --n 2..23") == 3);
  CHECK(steps_after(" --n 2..10") == 0);
  CHECK(steps_after(" --n 2..10") == 0);
  CHECK(contains(sylver(folder, "sweep a.toml --n 5").err, "(the row of n = 2 3 4 6..23)"));
  CHECK(steps_after(" --n 2..24 --method tablebase") == 1);
  CHECK(steps_after(" --n 2..24 --double-check") == 2 * 23);
  CHECK(Json::parse(read_file(folder / "results/a.json"))["double_checked"]["winners"] == "2..24");
  CHECK(read_file(folder / "results/a.csv") ==
        sylver(folder, "table knockout-strict --n 2..24").out);
}

TEST_CASE("resume: only a table that loses results warns, and it names them") {
  const TempFolder folder;
  write_file(folder / "wide.toml", "game = \"simplified\"\nn = \"2..20\"\nnim = true\n");
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..12\"\nstart-from = \"results\"\n");
  write_file(folder / "c.toml", "game = \"classic\"\nn = \"5..12\"\nposition = \"4,n\"\n");
  const auto warning = [&](const std::string& arguments) {
    const Exit exit = sylver(folder, "sweep " + arguments);
    CHECK(exit.status == 0);
    const std::size_t start = exit.err.find("does not ask for (");
    return start == std::string::npos
               ? ""
               : exit.err.substr(start, exit.err.find(')', start) - start).substr(18);
  };
  CHECK(warning("wide.toml").empty());
  CHECK(warning("a.toml --time 1m").empty());
  CHECK(warning("a.toml --time 2m").empty());
  CHECK(warning("wide.toml --n 2..18 --nim-to 9") ==
        "the nim-value of n = 10..18, the row of n = 19 20");

  CHECK(warning("c.toml --n 5..7").empty());
  CHECK(warning("c.toml --n 5..7 --all").empty());
  CHECK(warning("c.toml --n 5..6").starts_with("the list of moves of {4, 5}, "));
  CHECK(warning("c.toml --n 5..6 --time 1m").empty());
}

TEST_CASE("resume: files that cannot be carried on from are kept") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..9\"\n");
  write_file(folder / "results/a.csv", "mine");
  CHECK(contains(sylver(folder, "sweep a.toml").err, "has no manifest"));
  const std::string csv = read_file(folder / "results/a.csv");

  write_file(folder / "results/a.csv", csv + "a note\n");
  CHECK(contains(sylver(folder, "sweep a.toml --time 0.001ms").err, "differs from its manifest"));
  CHECK(read_file(folder / "results/a.csv") == csv);

  write_file(folder / "a.toml", "game = \"knockout\"\nn = \"2..9\"\n");
  CHECK(contains(sylver(folder, "sweep a.toml").err, "another game"));
  CHECK(read_file(folder / "results/a.csv.previous") == "mine");
  CHECK(read_file(folder / "results/a.csv.2.previous") == csv + "a note\n");
  CHECK(read_file(folder / "results/a.csv.3.previous") == csv);
}

TEST_CASE("resume: a time limit leaves rows unknown, with status 3") {
  const TempFolder folder;
  const Exit exit = sylver(folder, "table simplified --n 2..100 --time 1s --memory 500M");
  CHECK(exit.status == 3);
  CHECK(contains(exit.out, "unknown,,,false,\n"));
  CHECK(std::count(exit.out.begin(), exit.out.end(), '\n') == 100);
}

TEST_CASE("resume: the cap holds for the whole process" *
          doctest::skip(SYLVER_SANITIZED || !can_spill())) {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..58\"\nnim-to = 53\n");
  CHECK(sylver(folder, "sweep a.toml --memory 80M --threads 2").status == 0);
  const Json run = Json::parse(read_file(folder / "results/a.json"))["runs"][0];
  CHECK(run["peak_memory_bytes"] < 88 * kMiB);
  CHECK(read_file(folder / "results/a.csv") ==
        sylver(folder, "table simplified --n 2..58 --nim-to 53").out);
}

std::string eight_bytes(std::uint64_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

TEST_CASE("resume: a checkpoint or slab of a later release is kept, and the run stops") {
  for (const std::string name : {"checkpoint", "21.slab"}) {
    const TempFolder folder;
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1", folder.path(),
             fs::copy_options::recursive);
    const std::vector<fs::path> files = files_under(folder / "stored.scratch");
    const fs::path table = files.front().parent_path();
    // The version follows the magic number. The checkpoint has the checksums of both files.
    const std::string old = read_file(table / name);
    const std::string later = std::string(old).replace(8, 8, eight_bytes(99));
    write_file(table / name, later);
    std::string list = read_file(table / "checkpoint");
    list.resize(list.size() - 8);
    if (name != "checkpoint")
      list.replace(list.find(eight_bytes(checksum(old))), 8, eight_bytes(checksum(later)));
    write_file(table / "checkpoint", list + eight_bytes(checksum(list)));

    const Exit exit = sylver(folder, "sweep stored.toml --out .");
    INFO(exit.err);
    CHECK(exit.status == 2);
    CHECK(contains(exit.err, name + " was written by a later release"));
    CHECK(files_under(folder / "stored.scratch") == files);
  }
}

TEST_CASE("resume: the stored files of every format version open") {
  const TempFolder folder;
  fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1", folder.path(), fs::copy_options::recursive);
  const Exit exit = sylver(folder, "sweep stored.toml --out .");
  INFO(exit.err);
  CHECK(exit.status == 0);
  CHECK(contains(exit.err, "finished rows"));
  CHECK(contains(exit.err, "resuming from"));
  CHECK_FALSE(contains(exit.err, "again"));
  CHECK(read_file(folder / "stored.csv") == sylver(folder, "table simplified --n 2..38 --nim").out);
}

TEST_CASE("resume: stored planes, masks and byte frames open, with or without vector code") {
  for (const fs::path stored : {"2/planes", "3/masks", "3/bytes"}) {
    const fs::path source = fs::path(SYLVER_SOURCE) / "tests/formats" / stored.parent_path();
    const std::string name = stored.filename().string();
    for (const char* kernel : {"auto", "portable"}) {
      const TempFolder folder;
      fs::copy(source, folder.path(), fs::copy_options::recursive);
      const Exit exit =
          sylver(folder, fmt::format("sweep {}.toml --out . --kernel {}", name, kernel));
      INFO(name, ": ", exit.err);
      CHECK(exit.status == 0);
      CHECK(contains(exit.err, "resuming from"));
      CHECK_FALSE(contains(exit.err, "again"));
      CHECK(sylver(folder, fmt::format("sweep {}.toml --out afresh", name)).status == 0);
      CHECK(read_file(folder / (name + ".csv")) == read_file(folder / "afresh" / (name + ".csv")));
    }
  }
}

}  // namespace
}  // namespace sylver::test
