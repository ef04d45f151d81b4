// The options that several commands take: what to solve, and what may be used for it.
#pragma once

#include "experiments/claims/claim.hpp"
#include "experiments/mpi/launch.hpp"
#include "experiments/options/flag.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/destination.hpp"
#include "sylver/solve/game_kind.hpp"

namespace sylver::cli {

inline constexpr Text kNoBook = "none";

struct Limits {
  std::optional<int> threads;
  std::optional<std::uint64_t> memory;
  std::optional<double> time;
  std::optional<double> checkpoint;
  std::filesystem::path scratch;
  bool quiet = false;
  const Launch* launch = nullptr;  ///< Set if there are other ranks.
  Host* host = nullptr;            ///< Set if the command runs inside another program.

  /// The time limit runs from `start`. The scratch folder is left for the caller to choose.
  [[nodiscard]] Budget budget(Clock::time_point start = Clock::now()) const;
  [[nodiscard]] Console console() const { return Console(quiet, host); }
};

struct SharedOptions {
  JobSpec spec;
  Limits limits;

  /// The shared flags among `names`, which has spaces between them, and then the command's `own`.
  /// The flags that change the rules go with `n`.
  /// An own flag that `names` lists takes the shared one's place. The game must be set first.
  Flags with_shared(Text names, Flags own = {});
  /// Unless a flag has chosen the book, takes that of SYLVER_BOOK or else the user's own.
  void use_own_book();
  /// The flag, refused for a game without the feature.
  Flag needing(GameKind::Feature feature, Flag flag);

  // Results go to the host, if there is one, and otherwise to standard output.
  void show(Text text) const;
  void show(const Grid& grid) const;
  /// The rows go to the file `output`, if it names one.
  void show(const RowStream& table, const std::filesystem::path& output) const;
  void show_json(Text lines) const;
  /// A file, if `output` names one, takes the place of either.
  void hand_over(const std::filesystem::path& output, Text document) const;

 private:
  Flags shared_flags(bool takes_range);
  [[nodiscard]] const GameKind& game() const;
};

Flag claim_flag(std::vector<Claim>& claims);
Flag dry_run_flag(bool& dry_run);
Flag json_flag(bool& json);
Flag output_flag(std::filesystem::path& output);
Flag title_flag(std::string& title);

}  // namespace sylver::cli
