#include "sylver/solve/euclid/euclid_game.hpp"

#include <algorithm>

#include "sylver/core/checksum.hpp"
#include "sylver/games/euclid.hpp"
#include "sylver/proof/certificate.hpp"
#include "sylver/solve/record_batch.hpp"
#include "sylver/text/table_reader.hpp"

namespace sylver {
namespace {

/// The gcd argument gives everything at once.
constexpr Question kWholeQuestion = {true, true};

Sheet lone_sheet(const JobSpec& spec) {
  if (spec.n) throw BadInput("`n`: euclid has no n; name the numbers, such as 5 3");
  if (!spec.numbers) throw BadInput("name the numbers on the sheet, such as 5 3");
  return Sheet(*spec.numbers);
}

class EuclidBatch final : public RecordBatch {
 public:
  explicit EuclidBatch(const JobSpec& spec) : method_(spec.method) {
    if (spec.lone || spec.numbers) {
      if (!spec.lone && (spec.n || spec.m)) {
        throw BadInput("the position has no parameter to sweep", "n");
      }
      add(lone_sheet(spec), {});
    } else {
      add_family(spec);
    }
    if (records.empty()) throw BadInput("that leaves no position to solve");
    Word sum = 0;
    for (const Record& record : records) {
      check_euclid(Sheet::holding(record.position.numbers), method_);
      sum = checksum(std::span(record.position.numbers), sum);
    }
    positions_ = fmt::format("{:016x}", sum);
    traits = {spec.lone ? "" : fmt::format("{} {}", name_of(method_), positions_), spec.lone,
              "euclid has no claims by n to test"};
  }

  void describe(Manifest& manifest) const override {
    manifest["job"] = {
        {"game", Euclid::kName}, {"method", name_of(method_)}, {"positions_xxh3", positions_}};
  }
  [[nodiscard]] std::string label(const Record& record) const override {
    return spaced(record.position.numbers);
  }

  /// The rows are many and the CSV has all of each, so the manifest holds only its checksum.
  void write(std::span<const Record* const> /*all*/, Manifest& /*manifest*/) const override {}
  [[nodiscard]] std::vector<Record> read(const Manifest& /*manifest*/,
                                         std::string_view csv) const override {
    using enum Column;
    std::vector<Record> stored;
    for (TableReader row(csv, "the table"); row.next();) {
      if (row[kComplete] != "true") continue;
      const auto nim = static_cast<int>(parse_integer(row[kNim], 0, 1));
      const Answer found{.outcome = nim == 0 ? Outcome::kP : Outcome::kN,
                         .nim = nim,
                         .winning_moves = parse_numbers(row[kWinningMoves]),
                         .moves_complete = true,
                         .evidence = Evidence::of_method(row[kMethod])};
      stored.push_back({{{}, parse_numbers(row[kPosition])}, kWholeQuestion, found, {}, true});
    }
    return stored;
  }

  [[nodiscard]] DataTable table(std::span<const Record> shown) const override {
    DataTable table =
        first_columns(Euclid::kName, shown, {"position", "outcome", "gcd", "moves_left", "m"});
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const Sheet sheet = Sheet::holding(shown[i].position.numbers);
      const Answer& answer = shown[i].answer;
      table.rows[i].insert(table.rows[i].end(),
                           {sheet.numbers(), name_of(answer.outcome), sheet.gcd(),
                            answer.known() ? sheet.moves_left() : Cell(), shown[i].member.m});
    }
    return table;
  }

  [[nodiscard]] std::uint64_t bytes_per_record() const override {
    return traits.lone ? 0 : 3 * kKiB / 2;
  }

  [[nodiscard]] std::string plan(const Budget& /*budget*/) const override {
    return traits.lone ? "" : fmt::format("{} positions of euclid\n", records.size());
  }

  JobReport solve(const Budget& budget, const JobObserver& /*observer*/) override {
    JobReport report;
    for (Record& record : records) {
      if (record.settled) continue;
      try {
        if (!traits.lone) budget.stop_if_spent();
        const Sheet sheet = Sheet::holding(record.position.numbers);
        record.answer = solve_euclid(sheet, method_, budget);
        record.settled = true;
      } catch (const Stopped& stop) {
        record.answer.stop(stop);
        report = {
            .finished = false, .answered = false, .shortfall = {"some rows are left unknown"}};
      }
    }
    return report;
  }

 private:
  void add(const Sheet& sheet, Member member) {
    records.push_back({{{}, sheet.numbers()}, kWholeQuestion, {}, member});
  }

  void add_family(JobSpec spec) {
    if (!spec.family && !spec.n) {
      throw BadInput("name the numbers, such as 5 3, or sweep all pairs with `n` 1..50");
    }
    if (!spec.family && !spec.m) spec.m = FamilyRange("1..n");
    const Family family = spec.family.value_or(Family("m n"));
    for (const Member& member : members_of(family, spec.n, spec.m)) {
      blaming("position", [&] {
        prefixing(member.as_prefix(), [&] { add(Sheet(widened(family.at(member))), member); });
      });
    }
  }

  Method method_;
  std::string positions_;  ///< The checksum of the sheets.
};

class EuclidKind final : public GameKind {
 public:
  EuclidKind()
      : GameKind(Euclid::kName, Euclid::kSummary, Rows::kBySheet, kFamilies | kChosenStart) {}

  void read_position(std::string_view text, JobSpec& spec) const override {
    spec.numbers.reset();
    spec.family.reset();
    if (text.find_first_of("nmNM") != std::string_view::npos) {
      spec.family = Family(text);
    } else {
      spec.numbers = parse_numbers(text);
      const Sheet checked(*spec.numbers);
    }
  }

  [[nodiscard]] std::vector<Number> identify(std::string_view text) const override {
    std::vector<Number> numbers = parse_numbers(text);
    sort_distinct(numbers);
    return numbers;
  }
  [[nodiscard]] std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const override {
    return std::make_unique<EuclidBatch>(spec);
  }
  [[nodiscard]] std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                   const Budget& budget) const override {
    return euclid_explorer(lone_sheet(spec), budget);
  }
  [[nodiscard]] Certificate prove(const JobSpec& /*spec*/,
                                  const Budget& /*budget*/) const override {
    throw BadInput("euclid needs no certificate; 'sylver solve euclid' gives the whole argument");
  }
};

}  // namespace

const GameKind& euclid_kind() {
  static const EuclidKind kind;
  return kind;
}

}  // namespace sylver
