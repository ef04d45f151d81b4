// The checkpoint of a table: one file of numbers and blobs. docs/storage.md has the layout.
#include <fmt/format.h>

#include "sylver/classic/shifts/table.hpp"

namespace sylver::shifts {
namespace {

constexpr std::size_t kPieceBytes = 256 * kKiB;
/// A file that passes its checksum and still does not fit can have only this fault.
constexpr std::string_view kOtherTable = "is of another table";

std::vector<int> identity_of(const TableSetup& setup) {
  std::vector<int> identity = {setup.layout.modulus, setup.layout.mirrored ? 1 : 0};
  identity.insert(identity.end(), setup.root.generators().begin(), setup.root.generators().end());
  return identity;
}

void write_list(FileWriter& out, std::span<const int> values) {
  out.numbers(values.size());
  for (const int value : values) out.numbers(value);
}

std::vector<int> read_list(FileReader& in) {
  const std::vector<Word> values = in.array<Word>(in.number());
  return {values.begin(), values.end()};
}

}  // namespace

/// A root may have several tables under way, for different goals, and none may replace another.
std::optional<FileReader> Table::find_checkpoint(std::vector<Goal>& goals, std::size_t required) {
  const std::vector<int> identity = identity_of(setup_);
  for (int copy = 1; !budget_.scratch.empty(); ++copy) {
    checkpoint_ = budget_.scratch / fmt::format("{}{:016x}-{}.table", kCheckpointPrefix,
                                                checksum(std::span(identity)), copy);
    if (!std::filesystem::exists(checkpoint_)) break;
    try {
      FileReader in(checkpoint_, kOtherTable);
      in.unseal(kPieceBytes);
      in.require(in.number() == format_.magic, kOtherTable);
      in.require_known(in.number() == format_.version);
      in.require(read_list(in) == identity, kOtherTable);
      std::vector<Goal> saved;
      for (Word left = in.number(); left > 0; --left)
        saved.push_back({read_list(in), in.number() != 0});
      const auto is_saved = [&](const Goal& goal) {
        return std::ranges::binary_search(saved, goal);
      };
      if (!std::all_of(goals.data(), goals.data() + required, is_saved)) continue;
      goals = std::move(saved);
      return in;
    } catch (const DamagedFile& damage) {
      budget_.note(fmt::format("{}; computing its table again", damage.what()));
      break;
    }
  }
  return std::nullopt;
}

void Table::save() {
  unsaved_seconds_ = 0;
  if (checkpoint_.empty()) return;
  const auto write = [&](File& file) {
    FileWriter out(file, kPieceBytes);
    out.numbers(format_.magic, format_.version);
    write_list(out, identity_of(setup_));
    out.numbers(goals_->all().size());
    for (const Goal& goal : goals_->all()) {
      write_list(out, goal.position);
      out.numbers(goal.all_moves);
    }
    out.numbers(from_, rows_solved_, goals_->probes().size());
    for (const Goals::Probe& probe : goals_->probes()) out.numbers(probe.outcome);
    out.numbers(atlas_.blocks());
    write_blocks(out);
    out.seal();
  };
  save_in_scratch(budget_, checkpoint_, write, work().spilled);
}

std::optional<FileReader> Table::take_goals(std::vector<Goal> goals, std::size_t required) {
  std::optional<FileReader> in = find_checkpoint(goals, required);
  goals_.emplace(std::move(goals), atlas_, findings_);
  if (!in) return in;
  from_ = in->number<int>();
  rows_solved_ = in->number();
  in->require(in->number() == goals_->probes().size(), kOtherTable);
  for (Goals::Probe& probe : goals_->probes()) probe.outcome = in->number<Outcome>();
  in->require(in->number() == atlas_.blocks(), kOtherTable);
  return in;
}

void Table::write_facts(FileWriter& out, Block block, bool flag) const {
  const BlockFacts& facts = findings_[block];
  write_list(out,
             std::array{facts.solved, facts.repeated_at, static_cast<int>(facts.outcome),
                        facts.decided_at, static_cast<int>(facts.theorems.bits), flag ? 1 : 0});
  write_list(out, facts.coprime_wins);
}

bool Table::read_facts(FileReader& in, Block block) {
  const std::vector<int> fields = read_list(in);
  const std::vector<int> wins = read_list(in);
  in.require(fields.size() == 6, kOtherTable);
  findings_[block] = {fields[0], wins, fields[1], static_cast<Outcome>(fields[2]), fields[3], {}};
  findings_[block].theorems.bits = fields[4];
  return fields[5] != 0;
}

}  // namespace sylver::shifts
