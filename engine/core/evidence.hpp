// How an answer was found, how far it has been checked, and where it was taken from.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace sylver {

/// A job may ask for any method up to kThirds. The later ones appear only in answers. Files store
/// the names and not the numbers.
enum class Method : std::uint8_t {
  kAuto,
  kPlain,
  kSearch,
  kTablebase,
  kTheorem,
  kShifts,
  kThirds,
  kOpenings,
  kSplit,
  kBook,
  kImport,
  kCertificate
};

inline constexpr std::size_t kMethodsToAskFor = 7;
inline constexpr std::array<std::string_view, 12> kMethodNames = {
    "auto",   "plain",    "search", "tablebase", "theorem", "shifts",
    "thirds", "openings", "split",  "book",      "import",  "certificate"};

constexpr std::string_view name_of(Method method) {
  return kMethodNames[static_cast<std::size_t>(method)];
}

/// docs/games.md states these. Checkpoints store their numbers, so a new one goes at the end.
enum class Theorem : std::uint8_t {
  kHutchings,
  kEnder,
  kQuietEnd,
  kPeriodicity,
  kPairing,
  kIrreducible,
  kGcd
};

/// The levels ascend. An answer is assumed if it rests on a fact that was imported.
enum class Trust : std::uint8_t { kAssumed, kOnce, kTwice, kCertified };

inline constexpr std::array<std::string_view, 4> kTrustNames = {"assumed", "once", "twice",
                                                                "certified"};

constexpr std::string_view name_of(Trust trust) {
  return kTrustNames[static_cast<std::size_t>(trust)];
}

template <class Enum>
struct EnumSet {
  EnumSet() = default;
  EnumSet(Enum one) : bits(1U << static_cast<unsigned>(one)) {}

  [[nodiscard]] bool has(Enum one) const { return (bits & EnumSet(one).bits) != 0; }
  EnumSet& operator|=(EnumSet other) {
    bits |= other.bits;
    return *this;
  }
  void erase(Enum one) { bits &= ~EnumSet(one).bits; }
  bool operator==(const EnumSet&) const = default;

  std::uint32_t bits = 0;  ///< Bit i stands for the enumerator with the value i.
};

using Theorems = EnumSet<Theorem>;

/// What an imported file says of how its claim was found. These are the file's own words, and any
/// of them may be empty.
struct Origin {
  std::string method;
  std::string source;
  std::string checked;

  [[nodiscard]] bool empty() const { return *this == Origin(); }
  /// Gives a phrase such as "by shifts, checked twice, sylver 0.1.0 35549a5afe7e".
  [[nodiscard]] std::string in_words() const;

  bool operator==(const Origin&) const = default;
  friend auto fields(Origin& o) { return std::tie(o.method, o.source, o.checked); }
};

/// A claim about a position of Conway's game that an answer assumes.
struct Premise {
  std::vector<int> position;  ///< These are the minimal generators.
  bool is_p = false;
  std::vector<int> winning_moves;
  bool moves_complete = false;
  std::optional<int> nim;
  std::string source;  ///< The claim was imported from this file.
  Origin origin;

  /// Gives a phrase such as "{12, 15, 21} is P" or "{4, 5} is won by exactly 11".
  [[nodiscard]] std::string claim() const;

  bool operator==(const Premise&) const = default;
  /// Orders by the position first. The origin takes no part, since the file fixes it.
  bool operator<(const Premise& other) const;
  friend auto fields(Premise& p) {
    return std::tie(p.position, p.is_p, p.winning_moves, p.moves_complete, p.nim, p.source,
                    p.origin);
  }
};

/// Gives a phrase such as "assuming that {12, 15, 21} is P, from guess.csv", or "" if there is no
/// premise. Those after the first `most` are only counted.
std::string assuming(std::span<const Premise> premises, std::size_t most = 3);

struct Evidence {
  Evidence() = default;
  Evidence(Method method) : methods(method) {}
  Evidence(Theorem theorem) : theorems(theorem) {}
  Evidence(Theorems used) : theorems(used) {}

  EnumSet<Method> methods;
  Theorems theorems;
  Trust trust = Trust::kOnce;
  std::optional<int> window;  ///< It is set if a table of cubes gave the value.
  /// The version of the program or the file that a stored value came from. It is empty for a value
  /// that has just been computed.
  std::string source;
  /// The imported claims that the value rests on, directly or through other facts. They ascend, and
  /// only an assumed value has any.
  std::vector<Premise> premises;

  /// Lowers the trust to that of a step which the argument depends on, and takes its premises.
  void rest_on(const Evidence& step);
  /// Does the same, and names the step's methods and theorems too.
  Evidence& operator|=(const Evidence& step);

  [[nodiscard]] bool assumed() const { return trust == Trust::kAssumed; }
  [[nodiscard]] bool double_checked() const { return trust >= Trust::kTwice; }
  [[nodiscard]] bool is_search_alone() const;

  /// Writes the column `method`, as in "theorem:quiet-end+shifts" or "book+assumed". Search is
  /// named only if nothing else took part.
  [[nodiscard]] std::string method() const;
  /// Reads that column. Words that it does not know, as in other people's tables, say nothing.
  static Evidence of_method(std::string_view column);

  /// Names what an argument about Conway's game uses, as in "the Quiet End theorem, the book".
  [[nodiscard]] std::string names() const;

  friend auto fields(Evidence& e) {
    return std::tie(e.methods, e.theorems, e.trust, e.window, e.source, e.premises);
  }
};

}  // namespace sylver
