// Feeds each parser damaged input, with checksums made right so that the damage gets past them. A
// parser may refuse it, but only with the errors that it documents. SYLVER_FUZZ_ROUNDS asks for a
// longer run, which is best made in the sanitizer build.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "experiments/claims/verdicts.hpp"
#include "experiments/options/config.hpp"
#include "experiments/render/proof_words.hpp"
#include "sylver/core/checksum.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/search/outcome_file.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/tablebase/store/checkpoint_file.hpp"
#include "sylver/text/text_file.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

std::string stored_file(const std::string& name) {
  return read_file(fs::path(SYLVER_SOURCE) / "tests/formats/1" / name);
}

void mutate(std::string& text, Random& random) {
  constexpr auto kTokens =
      std::to_array<std::string_view>({"0",       "1",          "2",
                                       "-1",      "63",         "64",
                                       "4095",    "2147483647", "99999999999999999999",
                                       ".0",      "..",         " ",
                                       ",",       ";",          "\"",
                                       "\n",      "\r",         "\t",
                                       "#",       "(",          ")",
                                       "{",       "}",          "[",
                                       "n",       "m",          "^",
                                       "/",       "null",       "\xFF\xFE",
                                       "\xE2\x89"});
  const auto place = [&] {
    return static_cast<std::size_t>(random.between(0, static_cast<int>(text.size())));
  };
  const std::size_t at = place();
  const std::size_t length = random.one_in(4) ? random.between(1, 60) : random.between(1, 3);
  switch (random.between(0, 5)) {
    case 0:
      text.erase(at, length);
      break;
    case 1:
      text.insert(at, text.substr(place(), length));
      break;
    case 2:
      text.replace(at, 1, 1, static_cast<char>(random.word()));
      break;
    case 3:
      text.insert(at, kTokens[random.word() % kTokens.size()]);
      break;
    default:
      // Another number in place of a number leaves the syntax sound, and so gets furthest.
      const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
      text.replace(digit, text.find_first_not_of("0123456789", digit) - digit,
                   random.one_in(4) ? std::string(kTokens[random.between(0, 8)])
                                    : std::to_string(random.between(0, 60)));
  }
}

/// For a file of fixed fields, where an insertion would spoil all that follows.
void mutate_in_place(std::string& text, Random& random) {
  const std::size_t at = random.word() % text.size();
  char& byte = text[random.one_in(2) ? at : at - (at % sizeof(Word))];
  byte = static_cast<char>(byte + (random.one_in(2) ? 1 : random.between(1, 255)));
}

/// A parser refuses by throwing, or by returning false if it goes on without its input.
template <class Parse>
bool is_accepted(const Parse& parse, const std::string& text) {
  try {
    if constexpr (std::is_void_v<decltype(parse(text))>) {
      parse(text);
      return true;
    } else {
      return parse(text);
    }
  } catch (const BadInput&) {
  } catch (const checker::Rejected&) {
  } catch (const checker::Unreadable&) {
  }
  return false;
}

/// `share`: this parser is that many times slower than the quickest.
template <class Parse>
void fuzz(const std::vector<std::string>& seeds, int share, const Parse& parse,
          void (*change)(std::string&, Random&) = mutate) {
  const char* asked =
      std::getenv("SYLVER_FUZZ_ROUNDS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const long rounds = (asked != nullptr ? std::strtol(asked, nullptr, 10) : 4000) / share;
  INFO("the first seed is ", in_quotes(seeds[0]));
  for (const std::string& seed : seeds) REQUIRE(is_accepted(parse, seed));
  Random random(7);
  long accepted = 0;
  long refused = 0;
  for (long round = 0; round < rounds; ++round) {
    const std::string& seed = seeds[round % seeds.size()];
    std::string text = seed;
    for (int changes = random.between(1, 3); changes > 0 || text == seed; --changes) {
      change(text, random);
    }
    INFO("round ", round, ": ", in_quotes(text));
    ++(is_accepted(parse, text) ? accepted : refused);
  }
  // Mutants that all fail at the first check, or that change nothing, would test nothing.
  CHECK(accepted > 0);
  CHECK(refused > 0);
}

void read_as_config(const std::string& text) { cli::parse_config(decode_text(text), "c.toml"); }

/// Whether the job takes rows from `stem`.json.
bool gives_rows(const JobSpec& spec, const fs::path& stem) {
  Job job(spec);
  job.keep_in({.stem = stem, .read_only = true});
  return std::ranges::any_of(job.records(), [](const Record& row) { return row.answer.known(); });
}

TEST_CASE("fuzz: positions and lists of them") {
  fuzz({"{4, n, 2n+1}", "NumericalSemigroup(4,5,9..12)", "m-n^2, 8*n", "3(n-1)/2, n/3..n",
        "S = NumericalSemigroup([13,11..5])"},
       1, [](const std::string& text) {
         std::ignore = Family(text).at({7, 1'000'000'000});
       });
  fuzz(
      {"Title\n4 5 # x\n<8,12>\n", "id;position\n1;\"4,5\"\n2;6 9\n", "\"g1\" \"g2\"\n\"1\" 4 5\n"},
      2, [](const std::string& text) {
        std::vector<std::string> remarks;
        parse_position_list(decode_text(text), "list", {}, remarks);
      });
}

TEST_CASE("fuzz: tables, claims and configs") {
  const std::string rows = stored_file("stored.csv").substr(0, 400);
  const std::string whole_rows = rows.substr(0, rows.rfind('\n') + 1);
  fuzz({whole_rows, "T\r\nN;Nim;winning moves\r\n2;1.0;\"2\"\r\n"}, 4, [](const std::string& text) {
    std::ignore = cli::judge(cli::rows_by_n({decode_text(text), "t"}), "simplified", {}).json();
  });
  fuzz({"generators,outcome,move_list\n\"4,5\",N,some\n8 12,P,complete\n"}, 2,
       [](const std::string& text) {
         return cli::lists_positions({text, "t"}) &&
                !cli::read_rows({text, "t"}, &kind_named("classic")).empty();
       });
  const cli::ResultTable table = cli::rows_by_n({whole_rows, "t"});
  fuzz({"for n = 1 mod 4 and n > 5: all (move < n/2 or move in {3, 2n-1})",
        "not A wins => nim[n*2] % 3 <= count"},
       1, [&](const std::string& text) {
         std::ignore = cli::judge(table, "", {cli::Claim(text)}).text();
       });
  fuzz({"game = \"classic\"\nposition = [4, 5]\nm = \"2..n\"\ntime = \"1h30m\"\nclaim = [\"n > "
        "1\"]\n"},
       2, read_as_config);
}

TEST_CASE("fuzz: a changed certificate proves only what is true") {
  std::vector<std::string> seeds = {stored_file("classic.cert")};
  for (const char* game : {"simplified", "knockout", "knockout-strict"}) {
    seeds.push_back(find_game(game)->prove(9, {}, {true, true}, budget_with(1)).text);
  }
  for (std::string& seed : seeds) seed.resize(seed.find("checksum"));
  ClassicSolver solver(budget_with(1));
  fuzz(seeds, 16, [&](const std::string& text) {
    const checker::Proved proved = checker::check(text);
    cli::strategy_in_words(text, {});
    Outcome outcome = Outcome::kUnknown;
    if (proved.game == "classic") {
      outcome = solver.solve(Monoid(proved.position), {false, false}).outcome;
    } else {
      find_game(proved.game)
          ->search(Method::kSearch, std::array{proved.bound}, proved.position, {false, false},
                   budget_with(1), [&](int, const Answer& found) { outcome = found.outcome; });
    }
    CHECK(proved.is_p == (outcome == Outcome::kP));
  });
}

void fuzz_manifest(const std::string& name, const JobSpec& spec) {
  const TempFolder folder;
  // Without its checksum and its spaces, a mutant that is accepted has been changed and sealed.
  auto seed = nlohmann::ordered_json::parse(stored_file(name));
  seed.erase("checksum");
  int sealed_and_refused = 0;
  fuzz({seed.dump()}, 40, [&](const std::string& text) {
    auto json = nlohmann::ordered_json::parse(text, nullptr, false);
    if (json.is_object()) json["checksum"] = fmt::format("{:016x}", checksum(json.dump()));
    write_file(folder / "m.json", json.is_object() ? json.dump() : text);
    const bool accepted = gives_rows(spec, folder / "m");
    sealed_and_refused += json.is_object() && !accepted ? 1 : 0;
    return accepted;
  });
  CHECK(sealed_and_refused > 0);
}

TEST_CASE("fuzz: manifests") {
  fuzz_manifest("stored.json", {.game = &kind_named("simplified"), .n = Range{2, 38}});
  const TempFolder folder;
  write_file(folder / "list", "4 5 7\n4 6\n");
  fuzz_manifest("classic.json",
                {.game = &kind_named("classic"), .file = folder / "list", .all = true});
}

std::string with_sum(std::string bytes, Word sum) {
  return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

TEST_CASE("fuzz: checkpoints") {
  const TempFolder folder;
  const std::string table = "stored.scratch/table-38-b50c3ef51e641258";
  std::string seed = stored_file(table + "/checkpoint");
  seed.resize(seed.size() - sizeof(Word));
  const SweepSpec spec = {find_game("simplified"), 38, 38, {}, 38};
  Sweep fresh(spec, budget_with(1));
  fresh.run();
  const Answer& truth = fresh.rows().at(38);
  fuzz(
      {seed}, 200,
      [&](const std::string& text) {
        Budget budget = budget_with(1);
        budget.scratch = folder / "scratch";
        fs::remove_all(budget.scratch);
        fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1/stored.scratch", budget.scratch,
                 fs::copy_options::recursive);
        write_file(budget.scratch / fs::path(table).filename() / "checkpoint",
                   with_sum(text, checksum(text)));
        bool resumed = false;
        Sweep sweep(spec, budget);
        sweep.run({.on_finish = [&](const StepReport& step) { resumed = step.answers->resumed; }});
        // The answers in a sealed checkpoint have to be trusted, so only a refusal vouches for the
        // row.
        if (!resumed || text == seed) {
          CHECK(sweep.rows().at(38).nim == truth.nim);
          CHECK(sweep.rows().at(38).winning_moves == truth.winning_moves);
        }
        return resumed;
      },
      mutate_in_place);
}

TEST_CASE("fuzz: saved positions") {
  constexpr std::size_t kHeader = 4 * sizeof(Word);
  constexpr std::size_t kKey = 2 * sizeof(Word);
  const TempFolder folder;
  const fs::path file = folder / "classic-16x8.positions";
  const std::string stored = stored_file(file.filename());
  // With few keys, the header gets its share of the changes.
  fuzz({stored.substr(0, kHeader + (4 * kKey))}, 40, [&](std::string text) {
    const std::size_t keys = (std::max(text.size(), kHeader + kKey) - kHeader) / kKey;
    text.resize(kHeader + (keys * kKey));
    const std::span<const char> bytes = text;
    write_file(file,
               with_sum(text, checksum(bytes.subspan(kHeader), checksum(bytes.first(kHeader)))));
    OutcomeTable outcomes(124, kMiB);
    const std::string error =
        error_of<DamagedFile>([&] { load_outcomes(file, outcomes, budget_with(1)); });
    CHECK_FALSE(contains(error, "checksum"));
    CHECK(outcomes.p_positions() <= (error == "no error" ? keys : 0));
    return outcomes.p_positions() > 0;
  });
}

TEST_CASE("fuzz: a checkpoint that does not fit its slabs is named, whatever its checksum") {
  const TempFolder folder;
  const fs::path table = folder / "scratch/table-38-b50c3ef51e641258";
  const std::vector<std::function<void(Checkpoint&)>> faults = {
      [](Checkpoint& c) { c.reached.solved += 200; }, [](Checkpoint& c) { ++c.reached.pass; },
      [](Checkpoint& c) { c.slabs.clear(); },
      [](Checkpoint& c) {
        for (auto& [id, slab] : c.slabs) slab.last_use = c.reached;
      }};
  for (const auto& fault : faults) {
    fs::remove_all(folder / "scratch");
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1/stored.scratch", folder / "scratch",
             fs::copy_options::recursive);
    Checkpoint checkpoint = *Checkpoint::read(table / "checkpoint", 0xb50c3ef51e641258);
    fault(checkpoint);
    checkpoint.write(table / "checkpoint");
    std::string notes;
    Budget budget = budget_with(1);
    budget.scratch = folder / "scratch";
    budget.on_note = [&](const std::string& note) { notes += note; };
    Sweep({find_game("simplified"), 38, 38, {}, 38}, budget).run();
    CHECK(contains(notes, "starts again"));
  }
}

TEST_CASE("fuzz: an n so large that n + 1 would overflow is refused") {
  CHECK_THROWS_AS(cli::rows_by_n({"n,winner\n0,A\n2147483647,B\n", "t"}), BadInput);
}

}  // namespace
}  // namespace sylver::test
