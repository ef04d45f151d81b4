#include "sylver/classic/shifts/shift_table.hpp"
#include "sylver/platform/files.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

using shifts::Store;

TEST_CASE("shift store: blobs keep their bytes, in memory and on disk, and give their room back") {
  const TempFolder folder;
  constexpr std::uint64_t kMemory = 64 * kKiB;
  Store store(kMemory, folder / "scratch");
  Random random(7);
  std::vector<std::pair<Store::Blob, std::vector<std::byte>>> held(40);
  std::vector<std::byte> buffer(8 * kKiB);
  std::array<int, 2> read{};
  for (int round = 0; round < 2000; ++round) {
    auto& [blob, bytes] = held[random.between(0, 39)];
    if (blob) {
      const auto found = store.read(*blob, buffer);
      CHECK(std::equal(found.begin(), found.end(), bytes.begin(), bytes.end()));
      ++read[blob->spilled ? 1 : 0];
    }
    bytes.resize(random.between(1, 8000));
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.word());
    blob = store.put(bytes, random.one_in(2) ? Store::Use::kOnce : Store::Use::kOften);
  }
  CHECK(read[0] > 200);
  CHECK(read[1] > 200);
  CHECK(store.disk_used() < 40 * 8 * kKiB);
  CHECK(files_under(folder.path()).empty());

  held.clear();
  const std::vector<std::byte> whole(kMemory - 1);
  CHECK_FALSE(store.put(whole, Store::Use::kOnce)->spilled);
  store.reserve(kMemory / 2);
  CHECK(store.put(whole, Store::Use::kOnce)->spilled);
  CHECK_FALSE(store.put(whole, Store::Use::kOften)->spilled);
  CHECK_THROWS_AS(Store(kKiB, "").put(whole, Store::Use::kOften), OutOfMemory);
}

/// All that a table has found.
std::string summary_of(const shifts::Table& table) {
  std::string text;
  for (shifts::Block block = 0; block < table.atlas().blocks(); ++block) {
    const shifts::BlockFacts& facts = table.findings()[block];
    text +=
        fmt::format("{} {} {} {} {} {};", name_of(facts.outcome), facts.decided_at, facts.solved,
                    facts.repeated_at, fmt::join(facts.coprime_wins, ","), facts.theorems.bits);
  }
  for (std::size_t goal = 0; goal < table.goals().all().size(); ++goal) {
    text += fmt::format("{};", fmt::join(table.goals().analysis(goal).winning, ","));
  }
  return text;
}

/// It takes 16 passes, with blocks that win late and blocks that repeat.
struct SavedTable {
  TempFolder folder;
  Budget budget = budget_with(2);
  std::string note;

  SavedTable() {
    budget.scratch = folder.path();
    budget.on_note = [this](const std::string& text) { note = text; };
  }

  [[nodiscard]] std::unique_ptr<shifts::Table> open(shifts::TableSetup setup = {},
                                                    std::uint64_t bytes = kGiB) const {
    setup.root = Monoid({10, 26});
    setup.layout = {5};
    return shifts::make_table(
        std::move(setup),
        std::vector<shifts::Goal>{{{10, 26}}, {{10, 26, 42, 301}, true}, {{8, 10, 22}}}, 1, budget,
        bytes);
  }

  static std::string finish(shifts::Table& table) {
    table.run([] { return false; });
    return summary_of(table);
  }
};

TEST_CASE("shift table: stopped at any block and saved, it goes on to the same end") {
  SavedTable saved;
  const auto whole = saved.open();
  const std::string expected = SavedTable::finish(*whole);

  Random random(8);
  const std::vector<const shifts::Kernel*> kernels = shifts::available_kernels();
  std::atomic<bool> interrupt = false;
  saved.budget.interrupt = &interrupt;
  std::string found;
  std::uint64_t rows = 0;
  int stops = 0;
  while (found.empty()) {
    interrupt = false;
    std::atomic<int> blocks_left = random.between(1, 12);
    saved.budget.threads = random.between(1, 3);
    const auto table = saved.open({.kernel = kernels[stops % kernels.size()],
                                   .on_rows = [&](auto&&...) { interrupt = --blocks_left <= 0; }});
    try {
      found = SavedTable::finish(*table);
    } catch (const Stopped&) {
      table->save();
      ++stops;
    }
    rows += table->work().rows;
  }
  CHECK(stops > 20);
  CHECK(found == expected);
  CHECK(rows == whole->work().rows);
  CHECK(saved.note.empty());
}

TEST_CASE("shift table: it spills under a cap, and without a disk says that memory is short" *
          doctest::skip(!can_spill())) {
  SavedTable saved;
  const std::string expected = SavedTable::finish(*saved.open());
  std::uint64_t bytes = 64 * kKiB;
  while (error_of<OutOfMemory>([&] { std::ignore = saved.open({}, bytes); }) != "no error") {
    bytes += 16 * kKiB;
  }
  const auto capped = saved.open({}, bytes);
  CHECK(SavedTable::finish(*capped) == expected);
  CHECK(capped->work().memory <= bytes);

  saved.budget.scratch.clear();
  CHECK_THROWS_AS(SavedTable::finish(*saved.open({}, bytes)), OutOfMemory);
}

TEST_CASE("shift table: a damaged checkpoint is named and not used") {
  SavedTable saved;
  const auto whole = saved.open();
  const std::string expected = SavedTable::finish(*whole);
  Random random(9);
  for (const Damage how : {Damage::kTruncate, Damage::kFlip, Damage::kFill, Damage::kAppend}) {
    whole->save();
    CHECK(saved.open()->shifts() == whole->shifts());
    const fs::path file = files_under(saved.folder.path()).at(0);
    damage(file, how, random);
    saved.note.clear();
    const auto again = saved.open();
    CHECK(again->shifts() == 0);
    CHECK(contains(saved.note, file.string()));
    CHECK(SavedTable::finish(*again) == expected);
  }
}

TEST_CASE("shift table: one for other goals does not replace a checkpoint") {
  SavedTable saved;
  const auto first = saved.open();
  SavedTable::finish(*first);
  first->save();
  shifts::ShiftTable other({Monoid({10, 26}), {5}}, {{{10, 14, 26}}}, 1, saved.budget, kGiB);
  CHECK(other.shifts() == 0);
  other.save();
  CHECK(saved.open()->shifts() == first->shifts());
}

TEST_CASE("shift table: a checkpoint of format 1 is carried on from") {
  SavedTable saved;
  const std::string expected = SavedTable::finish(*saved.open());
  fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1/shifts.scratch", saved.folder.path());
  const auto table = saved.open();
  CHECK(table->shifts() == 2 * shifts::kPassShifts);
  CHECK(SavedTable::finish(*table) == expected);
  CHECK(saved.note.empty());
}

}  // namespace
}  // namespace sylver::test
