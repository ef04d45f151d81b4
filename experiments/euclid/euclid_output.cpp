#include "experiments/euclid/euclid_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "sylver/games/euclid.hpp"

namespace sylver::cli {
namespace {

/// Nothing if they are more than `most`.
std::optional<std::vector<Number>> numbers_written(const Sheet& sheet, Number most) {
  if (sheet.moves_left() > most) return std::nullopt;
  std::vector<Number> written;
  for (Number x = sheet.gcd(); x < sheet.largest(); x += sheet.gcd()) {
    if (!sheet.contains(x)) written.push_back(x);
  }
  return written;
}

std::string written_in_words(const Sheet& sheet) {
  if (const auto written = numbers_written(sheet, 60)) {
    return written->empty() ? "nothing" : fmt::format("{}", fmt::join(*written, " "));
  }
  return fmt::format("every {} below {} that is not on the sheet",
                     sheet.gcd() == 1 ? "number" : fmt::format("multiple of {}", sheet.gcd()),
                     sheet.largest());
}

}  // namespace

std::string euclid_text(const Sheet& sheet, const EuclidAnswer& answer) {
  std::string text;
  const auto line = [&](std::string_view label, const auto& value) {
    text += fmt::format("{:15}{}\n", label, value);
  };
  line("position", fmt::format("euclid from {{{}}}", fmt::join(sheet.numbers(), ", ")));
  line("outcome", fmt::format("{}: A is to move, and {} wins", name_of(answer.outcome()),
                              answer.nim == 0 ? 'B' : 'A'));
  line("nim-value", answer.nim);
  if (answer.nim != 0)
    line("winning moves", fmt::format("{}", fmt::join(answer.winning_moves, " ")));
  line("moves in all", sheet.moves_left());
  line("gets written", written_in_words(sheet));
  line("strategy",
       "does not matter: a sheet with no new difference holds the gcd and all its multiples, so "
       "every game writes the same numbers");
  line("reason", answer.reason);
  return text;
}

std::string euclid_json(const Sheet& sheet, const EuclidAnswer& answer) {
  nlohmann::ordered_json json = {{"game", Euclid::kName},
                                 {"position", sheet.numbers()},
                                 {"outcome", name_of(answer.outcome())},
                                 {"winner", answer.nim == 0 ? "B" : "A"},
                                 {"nim", answer.nim},
                                 {"winning_moves", answer.winning_moves},
                                 {"moves_complete", true},
                                 {"gcd", sheet.gcd()},
                                 {"moves_left", sheet.moves_left()},
                                 {"written", nullptr},
                                 {"strategy_matters", false},
                                 {"method", answer.method},
                                 {"reason", answer.reason}};
  if (const auto written = numbers_written(sheet, 10'000)) json["written"] = *written;
  return json.dump() + "\n";
}

}  // namespace sylver::cli
