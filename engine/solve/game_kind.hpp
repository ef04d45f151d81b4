// Any of the five games, chosen at run time. All that differs between the games on {2..n}, classic
// and euclid is behind this interface.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/text/variant.hpp"

namespace sylver {

class RecordBatch;
class Explorer;
class GameKind;
struct Certificate;
struct Subgame;

/// Says what to solve, and how. The members are named as the keys of a config.
struct JobSpec {
  const GameKind* game = nullptr;
  std::optional<Range> n;
  std::optional<FamilyRange> m;
  /// The position is one of these four: as GamePosition has it, a family, or a list of positions
  /// as people write them, in a file or here.
  std::optional<std::vector<Number>> numbers;
  std::optional<Family> family;
  std::filesystem::path file;
  std::vector<std::string> list;
  bool gaps = false;    ///< The numbers of a position are its gaps, and not those named.
  bool finite = false;  ///< Leaves out the positions whose gcd is not 1.
  /// It asks about one position, and not for a table. A table on {2..n} always has all moves.
  bool lone = false;

  bool nim = false;
  std::optional<int> nim_to;
  bool all = false;
  Method method = Method::kAuto;
  std::optional<int> table_to;
  std::optional<int> openings;
  bool double_check = false;
  std::optional<double> time_each;
  /// In classic, the moves that are prime to the gcd are tried up to this, for a provisional
  /// outcome.
  std::optional<int> search_to;
  std::optional<int> window;
  std::string kernel = "auto";

  /// The book of classic. An empty path says that none is wanted.
  std::optional<std::filesystem::path> book;
  /// Attacks this opening of classic. `n` is then the replies, and `file` the first questions.
  std::optional<int> campaign;
  std::optional<Range> focus;  ///< A campaign works on these replies only.
  Variant rules;               ///< `misere`, `allowed` and `forbid`.

  [[nodiscard]] bool has_position() const { return numbers || family; }
  [[nodiscard]] bool has_list() const { return !file.empty() || !list.empty(); }
  /// Throws BadInput unless n is set, and is one number.
  [[nodiscard]] int one_n() const;
};

/// Gives the numbers that are named in the spec's position, which it may state by its gaps.
std::vector<int> numbers_of(const JobSpec& spec);

/// Every function throws BadInput if the spec does not say what it needs.
class GameKind {
 public:
  /// This tells the rows of a table apart.
  enum class Rows : std::uint8_t { kByN, kByGenerators, kBySheet };
  /// The groups of settings and commands that only some games take.
  enum Feature : std::uint8_t {
    kTables = 1,         ///< nim_to, table_to, openings and window.
    kFamilies = 2,       ///< family and m.
    kLists = 4,          ///< file, finite, time_each, search_to, book, campaign and focus.
    kDoubleCheck = 8,    ///< double_check.
    kCertificates = 16,  ///< prove().
    kChosenStart = 32,   ///< The players may choose the first position.
    kGaps = 64,          ///< gaps.
    kRules = 128,        ///< rules.
  };

  GameKind(std::string_view its_name, std::string_view its_summary, Rows its_rows, int features)
      : name(its_name), summary(its_summary), rows(its_rows), features_(features) {}
  virtual ~GameKind() = default;

  const std::string_view name;
  const std::string_view summary;
  const Rows rows;
  [[nodiscard]] bool has(Feature feature) const { return (features_ & feature) != 0; }

  /// Gives the values that n may take.
  [[nodiscard]] virtual Range n_range() const;
  /// Names the kernel that this game's tables use on this processor if `wanted` is asked for.
  [[nodiscard]] virtual std::string_view kernel(std::string_view wanted) const;

  /// Sets the spec's position from text as people write it.
  virtual void read_position(std::string_view text, JobSpec& spec) const = 0;
  /// Does the same for the words after the game's name. Its errors say what the words were taken
  /// for.
  virtual void read_words(std::string_view text, JobSpec& spec) const;
  /// Reads a position from a table of results, in the one form by which rows are compared.
  [[nodiscard]] virtual std::vector<Number> identify(std::string_view text) const = 0;

  [[nodiscard]] virtual std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const = 0;
  /// Starts at the spec's position. In classic each position gets `time_each`, or without it one
  /// second if the start is infinite.
  [[nodiscard]] virtual std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                           const Budget& budget) const = 0;
  [[nodiscard]] virtual Subgame subgame(const JobSpec& spec) const;
  /// Throws Stopped if the budget runs out first.
  [[nodiscard]] virtual Certificate prove(const JobSpec& spec, const Budget& budget) const = 0;

 private:
  int features_;
};

/// The games on {2..n} come first.
std::span<const GameKind* const> all_kinds();
std::vector<std::string_view> game_names();
/// Takes any letter case. Throws BadInput, with the nearest name, if there is no such game.
const GameKind& kind_named(std::string_view name);

}  // namespace sylver
