#include "experiments/options/options.hpp"

#include "sylver/platform/machine.hpp"

namespace sylver::cli {

Budget Limits::budget(Clock::time_point start) const {
  Budget budget;
  std::uint64_t installed = installed_memory();
  if (launch != nullptr) {
    budget.cluster = launch->cluster.get();
    budget.threads = launch->cores;
    budget.memory = launch->memory;
    installed = launch->most_memory;
  }
  budget.threads = threads.value_or(budget.threads);
  // A cap above what the machine has would let a plan run it out of memory.
  if (memory) budget.memory = std::min(*memory, installed / 100 * 95);
  budget.disk = disk;
  budget.checkpoint_seconds = checkpoint.value_or(budget.checkpoint_seconds);
  if (time) budget.deadline = start + to_duration(*time);
  return budget;
}

void PositionQuery::select_by(std::function<std::vector<int>(GapSet)> moves_of) {
  if (!won_by) return;
  filter.also = [range = *won_by, moves_of = std::move(moves_of)](GapSet position) {
    return std::ranges::any_of(moves_of(position),
                               [range](int x) { return x >= range.first && x <= range.last; });
  };
}

std::filesystem::path path_in(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return value == nullptr ? "" : value;
}

std::filesystem::path own_book() {
  if (const auto book = path_in("SYLVER_BOOK"); !book.empty()) return book == kNoBook ? "" : book;
  std::filesystem::path data = path_in("XDG_DATA_HOME");
  if (data.empty() && !path_in("HOME").empty()) data = path_in("HOME") / ".local/share";
  return data.empty() ? data : data / "sylver/book.sqlite";
}

void use_own_book(JobSpec& spec) {
  if (!spec.book && spec.game != nullptr && spec.game->has(GameKind::kLists))
    spec.book = own_book();
}

}  // namespace sylver::cli
