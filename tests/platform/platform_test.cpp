#include <atomic>
#include <thread>

#include "sylver/platform/files.hpp"
#include "sylver/platform/machine.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/scratch_room.hpp"
#include "sylver/platform/workers.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

TEST_CASE("platform: limits of a version 2 control group, with a tighter ancestor" *
          doctest::skip(SYLVER_POSIX)) {
  const TempFolder root;
  write_file(root / "proc/self/cgroup", "0::/slurm/job\n");
  write_file(root / "sys/fs/cgroup/slurm/memory.max", "1073741824\n");
  write_file(root / "sys/fs/cgroup/slurm/cpu.max", "max 100000\n");
  write_file(root / "sys/fs/cgroup/slurm/job/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/slurm/job/cpu.max", "250000 100000\n");
  const GroupLimits limits = control_group_limits(root.path());
  CHECK(limits.memory == kGiB);
  CHECK(limits.cores == 3);
}

TEST_CASE("platform: limits of a version 1 control group" * doctest::skip(SYLVER_POSIX)) {
  const TempFolder root;
  CHECK_FALSE(control_group_limits(root.path()).memory.has_value());
  write_file(root / "proc/self/cgroup", "4:memory:/box\n3:cpu,cpuacct:/box\n");
  write_file(root / "sys/fs/cgroup/memory/box/memory.limit_in_bytes", "2097152\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "-1\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "100000\n");
  const GroupLimits limits = control_group_limits(root.path());
  CHECK(limits.memory == 2 * kMiB);
  CHECK_FALSE(limits.cores.has_value());
}

TEST_CASE("platform: a lock keeps others out, and leaves no file") {
  const TempFolder folder;
  {
    const auto held = FileLock::try_take(folder / "lock");
    CHECK(held.has_value());
    CHECK_FALSE(FileLock::try_take(folder / "lock").has_value());
    CHECK(fs::exists(folder / "lock"));
  }
  CHECK(fs::is_empty(folder.path()));
  CHECK(FileLock::try_take(folder / "lock").has_value());
}

TEST_CASE("platform: a failed replacement leaves the old file") {
  const TempFolder folder;
  replace_file(folder / "a", "old");
  fs::create_directories(folder / "a.partial/in-the-way");
  CHECK(contains(error_of<SystemFailure>([&] { replace_file(folder / "a", "new"); }), "a.partial"));
  CHECK(read_file(folder / "a") == "old");
}

TEST_CASE("platform: eight workers run at once on any machine") {
  Workers workers(8);
  std::atomic<int> arrived = 0;
  std::atomic<unsigned> seen = 0;
  workers.for_each(8, [&](std::size_t /*item*/, int worker) {
    seen |= 1U << worker;
    for (++arrived; arrived < 8;) std::this_thread::yield();
  });
  CHECK(seen == 0xFF);
}

TEST_CASE("platform: workers that come and go leave no memory behind" *
          doctest::skip(SYLVER_SANITIZED || SYLVER_POSIX)) {
  const std::uint64_t before = resident_memory();
  for (int round = 0; round < 10'000; ++round) Workers(2).for_each(2, [](std::size_t, int) {});
  CHECK(resident_memory() < before + (8 * kMiB));
}

TEST_CASE("platform: an exception in a task comes out of the loop") {
  Workers workers(2);
  const auto fail_at_five = [](std::size_t item, int /*worker*/) {
    if (item == 5) throw Stopped("five");
  };
  CHECK(error_of<Stopped>([&] { workers.for_each(1000, fail_at_five); }) == "five");
}

TEST_CASE("platform: pages are zeroed, and keep their front when shrunk") {
  PagedArray<Word> words(kMiB);
  CHECK(words[kMiB - 1] == 0);
  words[1000] = 7;
  words.shrink(1001);
  CHECK(words.span().back() == 7);
}

TEST_CASE("platform: pages give back their front, and keep the rest") {
  PagedArray<char> bytes(5 * kMiB);
  std::ranges::fill(bytes.span(), 'x');
  bytes.discard_front(3 * kMiB);
  // A page that was given back is a new one when it is touched again.
  CHECK(bytes[0] == 0);
  CHECK(bytes[3 * kMiB] == 'x');
}

TEST_CASE("platform: units") {
  CHECK(format_bytes(3 * kGiB / 2) == "1.5 GiB");
  CHECK(format_bytes(400 * kMiB) == "400 MiB");
  CHECK(format_seconds(90) == "1.5 min");
  CHECK(format_count(9.3e6) == "9.3 million");
}

TEST_CASE("pages: an array takes over used memory of any size, and is whole beyond it") {
  for (const std::size_t used_words : {0, 1, 1000, 300'000, 900'000}) {
    for (const std::size_t words : {0, 5, 1000, 600'000}) {
      PagedArray<Word> used(used_words);
      std::ranges::fill(used.span(), 7);
      const PagedArray<Word> array(words, used.release());
      CHECK(used.size() == 0);
      if (words > 0 && used_words > 0) CHECK(array[0] == (SYLVER_POSIX ? 0 : 7));
      std::ranges::fill(array.span(), 1);
      CHECK(std::ranges::count(array.span(), 1) == words);
    }
  }
}

TEST_CASE("scratch: a file that has no room is not saved, and the old one stays") {
  const TempFolder folder;
  std::string notes;
  Budget budget{.scratch = folder.path(), .on_note = [&](const auto& note) { notes += note; }};
  budget.disk = 100;
  const auto save = [&](std::size_t bytes) {
    save_in_scratch(budget, folder / "deep/file",
                    [&](File& file) { file.append(std::vector<std::byte>(bytes)); });
    return fs::file_size(folder / "deep/file");
  };
  CHECK(save(60) == 60);
  CHECK(scratch_room(budget).free_bytes == 40);
  CHECK(scratch_room(budget, 60).free_bytes == 100);
  CHECK(notes.empty());
  // Both files are there until the new one is whole.
  CHECK(save(41) == 60);
  CHECK(contains(notes, "is not saved"));
  CHECK(save(40) == 40);
  CHECK(files_under(folder.path()).size() == 1);
}

}  // namespace
}  // namespace sylver::test
