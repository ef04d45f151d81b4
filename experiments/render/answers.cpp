#include "experiments/render/answers.hpp"

#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"
#include "sylver/solve/euclid/sheet.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kTextWidth = 100;
constexpr std::size_t kLabelWidth = 15;
/// A longer list of numbers is described in words in text, and is null in JSON.
constexpr std::int64_t kMostListed = 60;
constexpr std::int64_t kMostInJson = 10'000;

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("{:{}}{}\n", label, kLabelWidth, text);
}

/// Breaks at spaces, and indents the later lines to follow the label.
std::string wrapped(std::string_view label, std::string_view text) {
  std::string lines;
  for (; !text.empty(); label = "") {
    std::size_t end = text.size();
    if (end > kTextWidth - kLabelWidth)
      end = std::min(text.rfind(' ', kTextWidth - kLabelWidth), end);
    lines += labelled(label, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string outcome_line(const Record& record) {
  if (!record.answer.known()) return labelled("outcome", "unknown");
  return labelled("outcome",
                  fmt::format("{}: {} is to move, and {} wins", name_of(record.answer.outcome),
                              winner_of(Outcome::kN, record.moves_played()), record.winner())) +
         (record.nim() ? labelled("nim-value", std::to_string(*record.nim())) : "");
}

/// Puts the keys that every game has between those of its position and those that follow the moves.
Json answer_object(const JobSpec& spec, const Record& record, const Json& position,
                   const Json& more = Json::object()) {
  const Answer& answer = record.answer;
  Json json = {{"game", spec.game->name}};
  json.update(position);
  json.update({{"outcome", name_of(answer.outcome)},
               {"winner", record.winner()},
               {"nim", or_null(record.nim())},
               {"winning_moves", answer.winning_moves},
               {"moves_complete", answer.moves_complete}});
  json.update(more);
  json.update({{"method", answer.method()}, {"reason", answer.reason()}});
  if (const std::string rules = spec.rules.text(); !rules.empty()) json["rules"] = rules;
  if (answer.assumed()) json["assumed"] = true;
  return with_assumptions(std::move(json), answer);
}

// The games on {2..n}.

std::vector<int> in_play(const JobSpec& spec, const GamePosition& position) {
  return find_game(spec.game->name)
      ->under(spec.rules)
      ->in_play(*position.n, narrowed(position.numbers));
}

std::string bounded_text(const JobSpec& spec, const Record& record) {
  const auto& [n, moves] = record.position;
  const Answer& answer = record.answer;
  const std::vector<int> left = in_play(spec, record.position);
  std::string text =
      labelled("position",
               fmt::format("{} on {{2..{}}}{}{}", with_rules(spec.game->name, spec.rules.text()),
                           *n, moves.empty() ? "" : " after ", spaced(moves))) +
      labelled("in play", left.empty() ? "nothing" : format_runs(left)) + outcome_line(record);
  if (answer.wins_without_move) {
    text += labelled("winning moves", "none is needed, since the player who has no move wins");
  } else if (answer.outcome == Outcome::kN) {
    const bool is_least = !answer.moves_complete && !record.question.all_moves;
    text +=
        labelled(answer.moves_complete ? "winning moves" : "winning move",
                 spaced(answer.winning_moves) + (is_least ? " (the least; --all lists all)" : ""));
  }
  return text + labelled("reason", answer.reason());
}

Json bounded_json(const JobSpec& spec, const Record& record) {
  const auto& [n, moves] = record.position;
  Json json = answer_object(
      spec, record, {{"n", *n}, {"moves", moves}, {"in_play", in_play(spec, record.position)}});
  if (const auto tables = tables_needed(record.parts); !tables.empty()) json["rests_on"] = tables;
  return json;
}

DataTable bounded_table(const Job& job) {
  DataTable table{{"n", "winner", "nim", "method", "winning moves"}};
  for (const Record& record : job.records()) {
    const Answer& answer = record.answer;
    std::string moves = spaced(answer.winning_moves);
    if (answer.known() && !answer.moves_complete) moves += " (perhaps more)";
    if (!answer.known() && answer.left.refuted_to > 1) {
      moves = fmt::format("none up to {}", answer.left.refuted_to);
    }
    table.rows.push_back(
        {record.position.n, record.winner(), record.nim(), answer.method(), moves});
  }
  return table;
}

// Conway's game.

std::string describe_gaps(const Monoid& position) {
  if (!position.finite()) return "infinitely many";
  std::string text =
      fmt::format("genus {}, Frobenius number {}", position.genus(), position.frobenius());
  if (position.genus() > kMostListed) return text;
  std::vector<int> gaps;
  for (int x = 1; x <= position.frobenius(); ++x) {
    if (!position.contains(x)) gaps.push_back(x);
  }
  return fmt::format("{} ({})", format_runs(gaps), text);
}

std::string describe_refuted(const std::vector<Refutation>& refuted) {
  std::vector<std::string> answered;
  std::vector<int> others;
  for (const auto& refutation : refuted) {
    !refutation.reply
        ? others.push_back(refutation.move)
        : answered.push_back(fmt::format("{}->{}", refutation.move, *refutation.reply));
  }
  return wrapped("answered", spaced(answered)) +
         wrapped("also losing",
                 others.size() <= kMostListed
                     ? spaced(others)
                     : fmt::format("{} moves up to {}", others.size(), others.back()));
}

/// Gives each premise a line, which is not broken, so that its source can be copied.
std::string describe_premises(const std::vector<Premise>& premises) {
  const std::size_t shown = std::min<std::size_t>(premises.size(), kMostListed);
  std::string lines;
  for (const Premise& premise : std::span(premises).first(shown))
    lines += labelled("", assuming({&premise, 1}));
  if (shown == premises.size()) return lines;
  return lines +
         labelled("", fmt::format("and {} more; --json lists all", premises.size() - shown));
}

std::string classic_text(const Record& record) {
  const Monoid position(generators_of(record));
  const Answer& answer = record.answer;
  std::string text = wrapped(
      "position", fmt::format("classic {}{}", in_braces(position),
                              position.gcd() > 1 ? fmt::format(", gcd {}", position.gcd()) : ""));
  text += wrapped("gaps", describe_gaps(position));
  text += wrapped(
      "outcome", answer.known() ? fmt::format("{}: the player to move {}", name_of(answer.outcome),
                                              (answer.outcome == Outcome::kN ? "wins" : "loses") +
                                                  std::string(answer.assumed() ? " (assumed)" : ""))
                                : "unknown");
  if (!answer.known() && answer.provisional.exists()) {
    // It is one line, so that it can be copied.
    const Evidence& evidence = answer.provisional.evidence;
    text += labelled("provisional", answer.provisional.in_words());
    if (!evidence.assumed())
      text += wrapped(
          "", fmt::format("computed {}, with {}", name_of(evidence.trust), evidence.method()));
  }
  if (record.question.nim)
    text += wrapped("nim-value", answer.nim ? std::to_string(*answer.nim) : "unknown");
  if (answer.moves_complete || answer.winning_moves.empty()) {
    text += wrapped("winning moves", spaced(answer.winning_moves));
  } else if (record.question.all_moves) {
    text += wrapped("winning moves", spaced(answer.winning_moves) + " (perhaps more)");
  } else {
    text += wrapped(
        "winning move",
        fmt::format(
            "{} ({}--all looks for all)", answer.winning_moves[0],
            position.finite() && !answer.evidence.methods.has(Method::kBook) ? "the least; " : ""));
  }
  return text + wrapped("reason", answer.bare_reason()) + describe_premises(answer.premises()) +
         describe_refuted(answer.left.refuted);
}

Json classic_json(const JobSpec& spec, const Record& record) {
  const std::optional<Monoid> position = monoid_of(record);
  const bool finite = position && position->finite();
  Json json = answer_object(spec, record,
                            {{"generators", position ? Json(record.position.numbers) : Json()},
                             {"gcd", position ? Json(position->gcd()) : Json()},
                             {"frobenius", finite ? Json(position->frobenius()) : Json()},
                             {"genus", finite ? Json(position->genus()) : Json()}});
  if (spec.search_to) json.update(provisional_json(shown_provisional(record.answer)));
  const MovesLeft& left = record.answer.left;
  if (!left.has_candidates()) return json;
  Json& refuted = json["refuted"] = Json::array();
  for (const auto& [move, reply, evidence] : left.refuted) {
    refuted.push_back({{"move", move}, {"reply", or_null(reply)}, {"method", evidence.method()}});
  }
  json["open_moves"] = left.open;
  json["unexamined_from"] = or_null(left.unexamined_from);
  return json;
}

DataTable classic_table(const Job& job) {
  if (job.spec().campaign) {
    const DataTable all = job.table();
    std::vector<std::size_t> columns;
    for (const char* heading : kCampaignColumns)
      columns.push_back(std::ranges::find(all.header, heading) - all.header.begin());
    DataTable table = all.with_only(columns);
    add_provisional_words(table, job.records());
    add_assumptions(table, job.records(), &Record::answer, 1);
    return table;
  }
  DataTable table{{"n", "m", "position", "outcome", "nim", "winning moves", "method"}};
  for (const Record& record : job.records()) {
    const Answer& answer = record.answer;
    table.rows.push_back(
        {record.member.n, record.member.m,
         record.text.empty() ? in_braces(generators_of(record)) : record.text,
         name_of(answer.outcome), record.nim(), answer.winning_moves,
         answer.known() || answer.assumed() ? answer.method() : answer.stop_message});
  }
  add_provisional_words(table, job.records());
  add_assumptions(table, job.records(), &Record::answer, 1);
  return table;
}

// Euclid's game.

/// Gives the numbers that a game of euclid writes, or nothing if they are more than `most`.
std::optional<std::vector<Number>> numbers_written(const Sheet& sheet, Number most) {
  if (sheet.moves_left() > most) return std::nullopt;
  std::vector<Number> written;
  for (Number x = sheet.gcd(); x < sheet.largest(); x += sheet.gcd()) {
    if (!sheet.contains(x)) written.push_back(x);
  }
  return written;
}

std::string written_in_words(const Sheet& sheet) {
  if (const auto written = numbers_written(sheet, kMostListed)) {
    return written->empty() ? "nothing" : spaced(*written);
  }
  return fmt::format("every {} below {} that is not on the sheet",
                     sheet.gcd() == 1 ? "number" : fmt::format("multiple of {}", sheet.gcd()),
                     sheet.largest());
}

/// The words about a sheet give its whole argument away, so an unsolved one gets none.
Sheet solved_sheet(const Record& record) {
  if (!record.answer.known()) throw Stopped(record.answer.stop_message, record.answer.stop_reason);
  return Sheet::holding(record.position.numbers);
}

std::string euclid_text(const Record& record) {
  const Sheet sheet = solved_sheet(record);
  const std::vector<Number>& moves = record.answer.winning_moves;
  return labelled("position", fmt::format("euclid from {{{}}}", fmt::join(sheet.numbers(), ", "))) +
         outcome_line(record) + (moves.empty() ? "" : labelled("winning moves", spaced(moves))) +
         labelled("moves in all", std::to_string(sheet.moves_left())) +
         labelled("gets written", written_in_words(sheet)) +
         labelled("strategy",
                  "does not matter: a sheet with no new difference holds the gcd and all its "
                  "multiples, so every game writes the same numbers") +
         labelled("reason", record.answer.reason());
}

Json euclid_json(const JobSpec& spec, const Record& record) {
  const Sheet sheet = solved_sheet(record);
  const auto written = numbers_written(sheet, kMostInJson);
  return answer_object(spec, record, {{"position", sheet.numbers()}},
                       {{"gcd", sheet.gcd()},
                        {"moves_left", sheet.moves_left()},
                        {"written", written ? Json(*written) : Json()},
                        {"strategy_matters", false}});
}

}  // namespace

std::string answer_text(const JobSpec& spec, const Record& record) {
  if (spec.game->rows == GameKind::Rows::kByN) return bounded_text(spec, record);
  return spec.game->rows == GameKind::Rows::kBySheet ? euclid_text(record) : classic_text(record);
}

Json answer_json(const JobSpec& spec, const Record& record) {
  if (spec.game->rows == GameKind::Rows::kByN) return bounded_json(spec, record);
  return (spec.game->rows == GameKind::Rows::kBySheet ? euclid_json : classic_json)(spec, record);
}

DataTable readable_table(const Job& job) {
  if (job.spec().game->rows == GameKind::Rows::kByN) return bounded_table(job);
  return job.spec().game->rows == GameKind::Rows::kBySheet ? job.table() : classic_table(job);
}

DataTable naming_game(DataTable table, const JobSpec& spec) {
  if (const std::string rules = spec.rules.text(); !rules.empty()) table.add_column("rules", rules);
  table.add_column("game", spec.game->name);
  return table;
}

}  // namespace sylver::cli
