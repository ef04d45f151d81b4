// Every option, declared once for both the command line and configs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/claims/claim.hpp"
#include "experiments/input/family.hpp"
#include "experiments/input/values.hpp"
#include "sylver/solve/rows.hpp"

namespace sylver::cli {

struct Settings {
  const GameModel* game = nullptr;  ///< Null for classic.
  bool classic = false;
  std::optional<Range> n;
  std::vector<int> moves;

  // The positions of classic: a family in n and perhaps m, or a list.
  std::optional<Family> position;
  std::optional<FamilyRange> m;
  bool finite = false;
  std::filesystem::path file;
  std::optional<double> time_each;

  bool nim = false;
  std::optional<int> nim_to;
  bool all = false;
  Method method = Method::kAuto;
  std::optional<int> table_to;
  std::optional<int> openings;
  bool double_check = false;
  TableOptions table;

  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  std::optional<double> time;
  std::optional<double> checkpoint;
  std::filesystem::path scratch;

  std::vector<Claim> claims;
  std::filesystem::path expect;
  std::filesystem::path output;
  bool explain = false;
  std::filesystem::path out = "results";
  bool dry_run = false;
  bool json = false;
  bool quiet = false;

  /// The options that were set, as they were written, for the manifest.
  std::map<std::string, std::string> given;
  /// The line of each option that came from a config.
  std::map<std::string, int, std::less<>> lines;
};

/// Where an option may be set.
enum Scope : std::uint16_t {
  kTable = 1,
  kSweep = 2,
  kSolve = 4,
  kBench = 8,
  kConfig = 16,
  kConjecture = 32,
  kProve = 64,
  kVerify = 128,
  kCompare = 256
};

/// What a config may hold for an option.
enum class Kind : std::uint8_t { kFlag, kInteger, kText, kPath, kIntegerOrText, kNumbers, kTexts };

/// The games that an option applies to.
enum class Games : std::uint8_t { kAll, kBounded, kClassic };

struct Option {
  std::string_view name;
  Kind kind;
  std::string_view placeholder;
  std::string_view help;
  unsigned scopes;
  void (*parse)(Settings&, std::string_view);
  Games games = Games::kAll;

  /// Throws BadInput, which does not name the option. A flag takes "true" or "false". The game has
  /// to be set first.
  void set(Settings& settings, std::string_view text) const;
};

std::vector<std::string_view> game_names();

std::span<const Option> all_options();
const Option& option_named(std::string_view name);

/// Needs the game and n. Throws BadInput.
SweepSpec spec_of(const Settings& settings);

/// The time limit runs from `start`. The scratch folder is left for the caller to choose.
Budget budget_of(const Settings& settings, Clock::time_point start);

}  // namespace sylver::cli
