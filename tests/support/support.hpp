// What tests of every folder share.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sylver/core/budget.hpp"
#include "sylver/games/game.hpp"

template <std::integral T>
struct doctest::StringMaker<std::vector<T>> {
  static String convert(const std::vector<T>& numbers) {
    return fmt::format("{{{}}}", fmt::join(numbers, " ")).c_str();
  }
};

namespace sylver::test {

namespace fs = std::filesystem;
using Numbers = std::vector<int>;
using Wins = std::vector<std::int64_t>;

/// OEIS A124506 from n = 1: the numerical semigroups with Frobenius number n.
inline constexpr auto kA124506 = std::to_array<std::uint64_t>(
    {1,      1,      2,      2,      5,      4,       11,      10,      21,      22,      51,
     40,     106,    103,    200,    205,    465,     405,     961,     900,     1828,    1913,
     4096,   3578,   8273,   8175,   16132,  16267,   34903,   31822,   70854,   68681,   137391,
     140661, 292081, 270258, 591443, 582453, 1156012, 1161319, 2425711, 2287203, 4889434, 4785671});

/// The same numbers with every standard library.
class Random {
 public:
  explicit Random(Word seed) : engine_(seed) {}
  Word word() { return engine_(); }
  int between(int least, int most) { return least + static_cast<int>(word() % (most - least + 1)); }
  bool one_in(int odds) { return between(1, odds) == 1; }

 private:
  std::mt19937_64 engine_;
};

/// A fresh folder in the build tree, removed afterwards.
class TempFolder {
 public:
  explicit TempFolder(const fs::path& parent = SYLVER_TEST_FOLDER);
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

/// Cubes cannot spill if the build tree is on tmpfs.
bool can_spill();

void write_file(const fs::path& path, std::string_view contents);
/// Every file under a folder, sorted.
std::vector<fs::path> files_under(const fs::path& folder);

enum class Damage : std::uint8_t { kTruncate, kFlip, kFill, kAppend, kRemove };
inline constexpr int kDamages = 5;
void damage(const fs::path& file, Damage how, Random& random);

Budget budget_with(int threads, std::uint64_t memory = kGiB);

Numbers elements(Wide set);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The message of the error that `action` throws.
template <class Error, class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// Random moves, mostly large so that the game lasts, until at most `options` options are left.
template <Game G>
Numbers random_moves(const G& game, std::size_t options, Random& random) {
  Numbers moves;
  for (auto position = game.start();;) {
    const auto open = options_of(game, position);
    if (open.size() <= options) return moves;
    const int last = static_cast<int>(open.size()) - 1;
    const auto& option = open[random.between(random.one_in(4) ? last / 8 : last / 3, last)];
    moves.push_back(option.move);
    position = option.position;
  }
}

}  // namespace sylver::test
