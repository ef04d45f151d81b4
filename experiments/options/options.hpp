// All that a command can be asked, as typed values. flag_table.cpp says which command takes which.
#pragma once

#include <map>

#include "experiments/claims/claim.hpp"
#include "experiments/mpi/launch.hpp"
#include "experiments/report/typeset.hpp"
#include "experiments/support/known_table.hpp"
#include "sylver/explore/game_tree.hpp"
#include "sylver/explore/positions.hpp"
#include "sylver/solve/game_kind.hpp"

namespace sylver::cli {

using Text = std::string_view;
/// The values of options as they were written, by the names of their flags.
using Written = std::map<std::string, std::string>;

inline constexpr Text kNoBook = "none";

struct Limits {
  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  std::optional<double> time;
  std::optional<double> checkpoint;
  std::optional<std::uint64_t> disk;
  std::filesystem::path scratch;
  const Launch* launch = nullptr;  ///< It is set if there are other ranks.

  /// The time limit runs from `start`. The scratch folder is left for the caller to choose.
  [[nodiscard]] Budget budget(Clock::time_point start = Clock::now()) const;
};

/// Which positions to list, or to count.
struct PositionQuery {
  PositionFilter filter;
  std::optional<int> bound;
  bool count = false;
  std::vector<Invariant> by;
  bool winning_moves = false;
  std::optional<Range> won_by;

  /// Adds `won_by` to the filter. `moves_of` gives the winning moves of a position.
  void select_by(std::function<std::vector<int>(GapSet)> moves_of);
};

struct Options {
  std::vector<std::string> words;  ///< These are the arguments that are not flags.
  /// The contents of the file that the one word names, if the caller has them in memory.
  std::optional<std::string> contents;
  Written given;
  std::map<std::string, int, std::less<>> lines;  ///< Each key of a config has its line.

  JobSpec spec;
  Limits limits;
  std::vector<Claim> claims;
  std::filesystem::path output;
  std::string format;
  std::string group_by;
  std::optional<std::size_t> limit;
  Caption caption;
  bool quiet = false;
  bool json = false;
  bool explain = false;
  bool outcomes = false;
  bool todo = false;
  TablePaths from;

  struct {
    std::filesystem::path expect;
    std::filesystem::path out = "results";
    std::filesystem::path start_from;
    bool dry_run = false;
  } rows;
  PositionQuery positions;
  TreeOptions tree;
  struct {
    std::optional<double> seconds;
    std::string against;
    std::string first;
    std::string level;
    std::string start;
    std::optional<std::uint64_t> seed;
  } play;
  struct {
    std::optional<Outcome> outcome;
    bool assumed = false;
    std::string source;
  } facts;
  struct {
    std::filesystem::path folder;
    bool pdf = false;
  } figures;
  struct {
    std::string column;
    std::optional<int> offset;
    bool skip_holes = false;
    std::optional<std::size_t> fold;
  } layout;

  /// Whether a flag gave a claim, and not only a config. No other claim is then judged.
  [[nodiscard]] bool has_claim_flag() const {
    return given.contains("claim") && !lines.contains("claim");
  }
};

/// Gives the value of a variable of the environment, which is empty if it is not set.
std::filesystem::path path_in(const char* variable);
/// Gives the path in SYLVER_BOOK, or else that of the user's own book. It is empty for no book.
std::filesystem::path own_book();
/// Gives the spec that book, if its game uses one and no flag has chosen.
void use_own_book(JobSpec& spec);

}  // namespace sylver::cli
