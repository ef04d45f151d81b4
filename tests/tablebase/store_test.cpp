// Tables under a memory cap, and tables that are stopped, damaged and resumed.
#include <thread>

#include "sylver/platform/files.hpp"
#include "sylver/tablebase/store/cube_store.hpp"
#include "sylver/tablebase/tablebase.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// A table that is asked about positions all over it, and its answers with ample memory.
struct Subject {
  Subject(int n, bool strict, int nim_value, bool on_planes = false)
      : table{n, GapSet::ordinary(n), strict}, planes(on_planes) {
    Random random(n);
    for (int i = 0; i < 3000; ++i) {
      GapSet position = table.root;
      for (int x = random.between(n / 4, n / 2); x <= n; ++x) {
        if (random.one_in(3) && table.holds(position.with(x))) position = position.with(x);
      }
      query.positions.push_back(position);
    }
    // <2, 2k+3> has the nim-value k, which sets the number of passes.
    if (nim_value > 0) {
      query.nim_wanted.push_back(query.positions.size());
      query.positions.push_back(table.root.with(2).with((2 * nim_value) + 3));
    }
    expected = solve_table(table, query, {.planes = planes}, budget_with(2)).values;
  }

  Budget budget(int threads, std::uint64_t memory) {
    return {.threads = threads,
            .memory = memory,
            .scratch = scratch.path(),
            .checkpoint_seconds = 3600,
            .on_note = [this](const std::string& note) { notes += note + "\n"; }};
  }

  TableAnswers finish(const Budget& budget, TableOptions options = {}) {
    options.planes = planes;
    notes.clear();
    TableAnswers answers = solve_table(table, query, options, budget);
    CHECK(answers.values == expected);
    CHECK(fs::is_empty(scratch.path()));
    return answers;
  }

  /// Runs until about so many lanes are solved. True if that left a checkpoint.
  bool stop_after(std::uint64_t lanes, Budget budget, TableOptions options) const {
    options.planes = planes;
    Progress progress;
    std::atomic<bool> interrupt = false;
    budget.progress = &progress;
    budget.interrupt = &interrupt;
    budget.checkpoint_seconds = 0;
    const std::jthread watcher([&](const std::stop_token& done) {
      while (!done.stop_requested() && progress.positions < lanes) std::this_thread::yield();
      interrupt = true;
    });
    try {
      CHECK(solve_table(table, query, options, budget).values == expected);
    } catch (const Stopped&) {
      return has_checkpoint(table, query, budget);
    }
    return false;
  }

  /// On a loaded machine a stop can come too late, so it is tried again.
  void leave_checkpoint(std::uint64_t lanes, const Budget& budget,
                        const TableOptions& options) const {
    for (int attempt = 0; !stop_after(lanes, budget, options); ++attempt) REQUIRE(attempt < 50);
  }

  TableSpec table;
  bool planes;
  TableQuery query;
  std::vector<std::uint8_t> expected;
  TempFolder scratch;
  std::string notes;
};

TEST_CASE("store: cubes are released as the table goes") {
  Subject subject(54, false, 0);
  const TableAnswers answers = subject.finish(subject.budget(1, kGiB), {.window = 20});
  CHECK(answers.store.packed_bytes == 0);
  CHECK(answers.store.peak_memory < answers.cube_bytes / 2);
}

TEST_CASE("store: packed cubes give the same answers") {
  Subject subject(56, false, 0);
  Budget budget = subject.budget(2, 80 * kMiB);
  budget.scratch.clear();
  const TableAnswers answers = subject.finish(budget, {.window = 23});
  CHECK(answers.store.packed_bytes > 0);
  CHECK(answers.store.written_bytes == 0);
}

TEST_CASE("store: slabs in the heap are not packed to get under the cap" *
          doctest::skip(!can_spill())) {
  constexpr Ordinal kSlabs = 24;
  constexpr int kDimensions = 23;  // 1 MiB
  const TempFolder scratch;
  const std::vector<std::uint8_t> dimensions(kSlabs, kDimensions);
  Workers workers(1);
  const TablePlan plan{.may_spill = true, .shared_memory = 13 * kMiB, .heap_bytes = 8 * kMiB};
  CubeStore store({dimensions}, plan, scratch.path(), 0, false, workers);
  Random random(9);
  const auto add = [&](Ordinal block) {
    std::vector<Slab> slabs(1);
    slabs[0].bulk = Bulk::kLarge;
    slabs[0].last_use = {0, (2 * kSlabs) - block};
    slabs[0].blocks = {block};
    slabs[0].words = cube_words(kDimensions);
    for (Word& word : store.open(std::move(slabs))[0]->plain) word = random.word();
    store.commit({0, block + 1});
  };
  for (Ordinal block = 0; block < 12; ++block) add(block);
  // Random words do not shrink, so only the four slabs outside the heap can make this room.
  store.set_aside(3 * kMiB);
  CHECK(store.statistics().packed_bytes <= 4 * kMiB);
  for (Ordinal block = 12; block < kSlabs; ++block) add(block);
  CHECK(store.statistics().peak_memory <= 13 * kMiB);
}

TEST_CASE("store: a checkpoint that outgrows the disk cap is left out, and the table goes on" *
          doctest::skip(!can_spill())) {
  Subject subject(54, false, 0);
  Budget budget = subject.budget(2, kGiB);
  budget.checkpoint_seconds = 0;
  budget.disk = 4 * kMiB;
  // So little caution makes the plan expect that its checkpoints fit.
  const TableAnswers answers = subject.finish(budget, {.window = 22, .caution = 0.02});
  CHECK(answers.plan.may_checkpoint);
  CHECK(contains(subject.notes, "no room for another checkpoint"));
}

TEST_CASE("store: spilled cubes give the same answers" * doctest::skip(!can_spill())) {
  for (const auto& [n, strict, nim] : {std::tuple(55, false, 0), {57, true, 0}, {53, false, 2}}) {
    Subject subject(n, strict, nim);
    // The slower kernels take one table, and none under a sanitizer.
    for (const Kernel* kernel : available_kernels()) {
      if (kernel != available_kernels().front() && (SYLVER_SANITIZED || !strict)) continue;
      INFO("n = ", subject.table.n, ", ", std::string(kernel->name));
      const TableAnswers answers = subject.finish(subject.budget(2, 36 * kMiB), {kernel, 23});
      CHECK(answers.store.written_bytes > 0);
      CHECK(answers.store.peak_memory < 24 * kMiB);
      CHECK(static_cast<double>(answers.store.peak_disk) < answers.plan.disk);
    }
  }
}

TEST_CASE("store: a table resumes again and again, under other threads, caps and kernels") {
  Subject subject(49, false, 3);
  Random random(7);
  int resumed = 0;
  for (int round = 0; round < 3; ++round) {
    TableOptions options{.window = 19 + round};
    for (int stop = 0; stop < 4; ++stop) {
      options.kernel = available_kernels()[random.word() % available_kernels().size()];
      const auto memory = can_spill() && random.one_in(2) ? 30 * kMiB : kGiB;
      subject.stop_after(random.between(1, 150) * Word{1000000},
                         subject.budget(random.between(1, 3), memory), options);
    }
    CHECK_FALSE(contains(subject.notes, "starts again"));
    resumed += subject.finish(subject.budget(2, kGiB)).resumed ? 1 : 0;
  }
  CHECK(resumed > 0);
}

TEST_CASE("store: planes resume from their files, without being asked for") {
  Subject subject(46, false, 3, true);
  subject.leave_checkpoint(12000000, subject.budget(2, kGiB), {.window = 18});
  const TableAnswers answers =
      solve_table(subject.table, subject.query, {}, subject.budget(1, kGiB));
  CHECK(answers.resumed);
  CHECK(answers.plan.planes);
  CHECK(answers.values == subject.expected);

  subject.planes = false;
  subject.expected =
      solve_table(subject.table, subject.query, {.planes = false}, budget_with(2)).values;
  subject.leave_checkpoint(30000000, subject.budget(2, kGiB), {.window = 18});
  CHECK_FALSE(plan_table(subject.table, subject.query, {}, subject.budget(2, kGiB)).planes);
}

TEST_CASE("store: planes with masks resume in any pass, under other caps and kernels") {
  Subject subject(46, false, kPlaneValues + 3, true);
  TableQuery singly = subject.query;
  singly.wants_pass = [](int pass) { return pass < 2 * kPlaneValues; };
  CHECK(subject.expected == solve_table(subject.table, singly, {}, budget_with(2)).values);
  Random random(8);
  for (int round = 0; round < 3; ++round) {
    TableOptions options{.window = 17 + round, .is_high = true};
    subject.leave_checkpoint(12000000, subject.budget(2, kGiB), options);
    for (int stop = 0; stop < 2; ++stop) {
      options.kernel = available_kernels()[random.word() % available_kernels().size()];
      const auto memory = can_spill() && random.one_in(2) ? 36 * kMiB : kGiB;
      subject.leave_checkpoint(random.between(15, 30) * Word{1000000},
                               subject.budget(random.between(1, 3), memory), options);
    }
    // The checkpoint says that the masks are needed.
    const TableAnswers answers = subject.finish(subject.budget(2, kGiB));
    CHECK(answers.resumed);
    CHECK(answers.plan.masks);
  }
}

TEST_CASE("store: spilled planes give the same answers" * doctest::skip(!can_spill())) {
  for (const int nim : {3, kPlaneValues}) {
    Subject subject(50, false, nim, true);
    CHECK(subject.finish(subject.budget(1, 46 * kMiB), {.window = 19}).store.written_bytes > 0);
  }
}

TEST_CASE("store: a damaged file of a checkpoint is named and not trusted") {
  Subject subject(44, false, 2);
  Random random(8);
  const Budget budget = subject.budget(2, kGiB);
  for (int trial = 0; trial < 2 * kDamages; ++trial) {
    subject.leave_checkpoint(30000000, budget, {.window = 17});
    const std::vector<fs::path> files = files_under(subject.scratch.path());
    REQUIRE(files.back().filename() == "checkpoint");
    const fs::path& victim =
        trial < kDamages ? files[random.word() % (files.size() - 1)] : files.back();
    const auto how = static_cast<Damage>(trial % kDamages);
    damage(victim, how, random);
    INFO(victim.string(), ", damage ", trial % kDamages);
    CHECK_FALSE(subject.finish(budget).resumed);
    if (victim != files.back() || how != Damage::kRemove) {
      CHECK(contains(subject.notes, victim.string()));
    }
  }
}

TEST_CASE("store: a checkpoint of another table or window is not used") {
  Subject subject(44, false, 2);
  Subject other(45, false, 2);
  subject.leave_checkpoint(30000000, subject.budget(2, kGiB), {.window = 17});
  other.leave_checkpoint(30000000, other.budget(2, kGiB), {.window = 17});
  const fs::path foreign = files_under(other.scratch.path()).back().parent_path();
  fs::remove_all(foreign);
  fs::copy(files_under(subject.scratch.path()).back().parent_path(), foreign);

  CHECK_FALSE(other.finish(other.budget(2, kGiB)).resumed);
  CHECK(contains(other.notes, "belongs to another table"));
  CHECK_FALSE(subject.finish(subject.budget(2, kGiB), {.window = 18}).resumed);
  CHECK(contains(subject.notes, "was made with window 17"));
}

TEST_CASE("store: a resumed table reads its one-word cubes, or solves them again if it cannot") {
  Subject subject(54, false, 0);
  const Budget budget = subject.budget(1, kGiB);
  std::vector<std::uint64_t> children;
  for (const bool is_damaged : {false, true}) {
    Budget saving = budget;
    saving.checkpoint_seconds = 0;
    std::ignore = solve_table(subject.table, subject.query, {.keep_checkpoint = true}, saving);
    const fs::path words = files_under(subject.scratch.path()).front().parent_path() / "words";
    REQUIRE(fs::exists(words));
    Random random(5);
    if (is_damaged) damage(words, Damage::kFlip, random);
    const TableAnswers answers = subject.finish(budget);
    CHECK(answers.resumed);
    CHECK(contains(subject.notes, "its cubes are solved again") == is_damaged);
    children.push_back(answers.work.children);
  }
  CHECK(100 * children[0] < children[1]);
}

TEST_CASE("store: what is asked in passing may change between runs, and is right or missed") {
  Subject subject(56, false, 0);
  const std::vector<GapSet> all = subject.query.positions;
  subject.query.positions.resize(1500);
  subject.query.in_passing = 500;
  REQUIRE(subject.stop_after(600'000'000, subject.budget(2, kGiB), {}));

  subject.query = {.positions = all, .in_passing = 2000};
  const TableAnswers answers =
      solve_table(subject.table, subject.query, {}, subject.budget(2, kGiB));
  CHECK(answers.resumed);
  std::size_t missed = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool is_missed = i >= 1000 && answers.values[i] == TableAnswers::kMissed;
    REQUIRE((is_missed || answers.values[i] == subject.expected[i]));
    missed += is_missed ? 1 : 0;
  }
  CHECK(missed > 0);
  CHECK(missed < 2000);
}

TEST_CASE("store: the cap on the disk holds, even if the plan is wrong" *
          doctest::skip(!can_spill())) {
  Subject subject(58, false, 0);
  Budget budget = subject.budget(2, 56 * kMiB);
  const std::uint64_t needed = subject.finish(budget).store.peak_disk;
  REQUIRE(needed > 8 * kMiB);
  budget.disk = 4 * needed;
  CHECK(subject.finish(budget).store.peak_disk <= *budget.disk);

  budget.disk = needed / 4;
  const auto refusal = [&](double caution) {
    return error_of<TooLarge>([&] { subject.finish(budget, {.caution = caution}); });
  };
  CHECK(contains(refusal(1), format_bytes(*budget.disk) + " of disk"));
  CHECK(contains(refusal(0.02), "more scratch than was estimated"));

  // The files of other tables count too.
  budget.disk = 4 * needed;
  write_file(subject.scratch / "other", std::string(*budget.disk - kMiB, ' '));
  CHECK(contains(refusal(1), "1.0 MiB of disk"));
}

TEST_CASE("store: memory and scratch add up for a table that needs no checkpoint" *
          doctest::skip(!can_spill())) {
  Subject subject(58, false, 0);
  const TableOptions options{.window = 23};
  Budget budget = subject.budget(2, 64 * kMiB);
  const TablePlan saving = plan_table(subject.table, subject.query, options, budget);
  REQUIRE(saving.storage == Storage::kSpilled);

  budget.disk = static_cast<std::uint64_t>(0.9 * saving.disk);
  const TableAnswers answers = subject.finish(budget, options);
  CHECK(!answers.plan.may_checkpoint);
  CHECK(answers.store.written_bytes > 0);
  CHECK(static_cast<double>(answers.store.peak_disk) < answers.plan.disk);

  budget.checkpoint_seconds = answers.plan.seconds / 2;
  CHECK_THROWS_AS(subject.finish(budget, options), TooLarge);
}

TEST_CASE("store: a checkpoint does not double the disk" * doctest::skip(!can_spill())) {
  Subject subject(55, false, 0);
  const TableOptions options{.window = 22};
  // Once there is a checkpoint, its files outlive their cubes until the next one.
  const Budget budget = subject.budget(1, 36 * kMiB);
  subject.leave_checkpoint(300000000, budget, options);
  const TableAnswers answers = subject.finish(budget, options);
  const double packed_live = static_cast<double>(answers.cube_bytes) * 0.3 / 2.3;
  CHECK(answers.resumed);
  CHECK(static_cast<double>(answers.store.peak_disk) < 1.5 * packed_live);
  CHECK(answers.store.written_bytes > 3 * answers.store.peak_disk / 2);
}

}  // namespace
}  // namespace sylver::test
