#include "web/engine/requests.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sylver/explore/game_tree.hpp"
#include "sylver/platform/machine.hpp"
#include "sylver/play/advice.hpp"
#include "sylver/play/board.hpp"
#include "sylver/play/review.hpp"
#include "sylver/proof/pairing.hpp"

namespace sylver::web {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMostSquares = 200;
constexpr std::size_t kMostOptions = 200;
constexpr std::size_t kMostOfEndlessOptions = 30;
/// Each move of a line replays those before it, so a much longer one would hang the page.
constexpr std::size_t kMostMoves = 300;
constexpr std::size_t kLongestField = 6000;
constexpr std::size_t kMostNumbersDrawn = 60;
/// A strategy that takes more than this to find is far too large to show.
constexpr std::uint64_t kStrategyMemory = 128 * kMiB;
constexpr double kStrategySeconds = 5;

template <class Numbers>
Json as_strings(const Numbers& numbers) {
  Json list = Json::array();
  for (const auto number : numbers) list.push_back(std::to_string(number));
  return list;
}

std::string field(const Json& game, const char* name) {
  const std::string text = game.value(name, "");
  if (text.size() > kLongestField)
    throw BadInput(fmt::format("a field may have at most {} characters", kLongestField));
  return std::string(trimmed(text));
}

JobSpec spec_of(const Json& game) {
  JobSpec spec{.game = &kind_named(field(game, "game")), .lone = true};
  const GameKind& kind = *spec.game;
  if (const std::string n = field(game, "n"); !n.empty()) {
    const Range range = kind.n_range();
    const auto value = static_cast<int>(
        prefixing("n: ", [&] { return parse_integer(n, range.first, range.last); }));
    spec.n = Range{value, value};
  } else if (kind.rows == GameKind::Rows::kByN) {
    throw BadInput("give n, the largest number in play, such as 13");
  }
  spec.rules.misere = game.value("misere", false);
  if (const std::string set = field(game, "allowed"); !set.empty())
    prefixing("the allowed numbers: ", [&] { spec.rules.allowed.emplace(set); });
  if (const std::string set = field(game, "forbid"); !set.empty())
    prefixing("the forbidden sums: ", [&] { spec.rules.forbid.emplace(set); });
  if (!kind.has(GameKind::kRules) && !spec.rules.text().empty())
    throw BadInput(fmt::format("the rules of {} cannot be changed", kind.name));
  if (const std::string from = field(game, "from"); !from.empty()) kind.read_words(from, spec);
  return spec;
}

/// Keeps the last explorer, whose solver may remember what the next request needs.
Explorer& explorer_of(const Json& request, const Budget& budget) {
  static Json kept_for;
  static std::unique_ptr<Explorer> kept;
  const Json key = {request.at("game"), request.value("seconds", 1.0)};
  if (!kept || key != kept_for) {
    kept.reset();
    JobSpec spec = spec_of(request.at("game"));
    spec.time_each = request.value("seconds", 1.0);
    kept = spec.game->explorer(spec, budget);
    kept_for = key;
  }
  return *kept;
}

std::vector<Number> moves_in(const Json& request) {
  const std::string text = field(request, "moves");
  if (text.empty()) return {};
  std::vector<Number> moves = prefixing("the moves: ", [&] { return parse_numbers(text); });
  if (moves.size() <= kMostMoves) return moves;
  throw TooLarge(fmt::format("the page follows a game for at most {} moves", kMostMoves));
}

/// A request about one position: the start of a game, and the moves made since.
struct Asked {
  const Json& request;
  const Budget& budget;
  Explorer& explorer = explorer_of(request, budget);
  Match match{explorer, moves_in(request)};

  [[nodiscard]] const Line& line() const { return match.line(); }
  [[nodiscard]] double seconds() const { return request.at("seconds").get<double>(); }

  [[nodiscard]] const Line& open_line() const {
    if (match.is_over()) throw BadInput("the game is over");
    return line();
  }

  /// Gives a spec that starts at this position.
  [[nodiscard]] JobSpec rooted() const {
    JobSpec spec = spec_of(request.at("game"));
    if (line().empty()) return spec;
    spec.family.reset();
    spec.gaps = false;
    spec.numbers = explorer.named(line());
    return spec;
  }
};

Json history(const Asked& asked) {
  Json list = Json::array();
  Line before;
  for (const Number move : asked.match.moves()) {
    const bool loses = before.size() == asked.line().size();
    list.push_back({{"move", std::to_string(move)},
                    {"player", std::string{asked.match.letter(before.size())}},
                    {"effect", loses ? "loses at once: " + asked.explorer.rule_on(before, move).why
                                     : effect_of(asked.explorer, before, move)}});
    before.push_back(move);
  }
  return list;
}

Json position(const Asked& asked) {
  constexpr std::array kStates = {"option", "loses", "named", "out", "barred"};
  const Explorer& explorer = asked.explorer;
  const Match& match = asked.match;
  const Board board = board_of(explorer, asked.line(), kMostSquares);
  Json squares = Json::array();
  for (const Square& square : board.squares) {
    squares.push_back(
        {{"number", std::to_string(square.number)},
         {"state", kStates.at(square.state)},
         {"equation", square.equation},
         {"why", square.why},
         {"effect",
          square.state == Square::kOption ? effect_of(explorer, asked.line(), square.number) : ""},
         {"knocksOut", as_strings(square.knocks_out)}});
  }
  const bool finite = explorer.is_finite(asked.line());
  const MoveList options =
      explorer.options(asked.line(), finite ? kMostOptions : kMostOfEndlessOptions);
  Json end;
  if (match.is_over()) {
    end = {{"winner", std::string{match.letter(match.winner())}},
           {"plight", match.blunder() ? "" : explorer.plight(asked.line())}};
  }
  return {{"start", as_strings(explorer.named({}))},
          {"rules", spec_of(asked.request.at("game")).rules.text()},
          {"history", history(asked)},
          {"toMove", std::string{match.letter(asked.line().size())}},
          {"end", end},
          {"squares", squares},
          {"moreSquares", board.more},
          {"options", as_strings(options.moves)},
          {"moreOptions", options.more},
          {"finite", finite},
          {"together", explorer.appraises_together()}};
}

/// Reads a move as a person has typed it, and throws if it is illegal.
Json rule(const Asked& asked) {
  const Number move = parse_integer(field(asked.request, "move"), 1, kLargestRead);
  Match(asked.explorer, asked.match.moves()).play(move);
  return std::to_string(move);
}

Json choose(const Asked& asked) {
  const Opponent opponent{level_named(field(asked.request, "level")), asked.seconds(),
                          asked.request.at("seed").get<std::uint64_t>()};
  const ChosenMove chosen = opponent.choose(asked.explorer, asked.open_line());
  return {{"move", std::to_string(chosen.move)}, {"isGuess", chosen.is_guess}};
}

Json hint(const Asked& asked) {
  constexpr std::array kKinds = {"wins", "loses", "guess"};
  const Hint given = hint_for(asked.explorer, asked.open_line(), asked.seconds());
  return {{"kind", kKinds.at(given.kind)},
          {"move", std::to_string(given.move)},
          {"reason", given.reason}};
}

Json review(const Asked& asked) {
  constexpr std::array kVerdicts = {"wins", "mistake", "lost", "undecided"};
  const Review made = review_of(asked.match, asked.seconds());
  Json moves = Json::array();
  for (const ReviewedMove& one : made.moves) {
    moves.push_back({{"move", std::to_string(one.move)},
                     {"verdict", kVerdicts.at(one.verdict)},
                     {"wouldHaveWon", as_strings(one.would_have_won)},
                     {"comment", one.comment}});
  }
  return {{"summary", made.summary}, {"moves", moves}};
}

Json value_of(const Answer& found, bool nim) {
  return {{"outcome", name_of(found.outcome)},
          {"nim", nim && found.nim ? Json(*found.nim) : Json()},
          {"winning", as_strings(found.winning_moves)},
          {"complete", found.moves_complete},
          {"method", found.method()},
          {"reason", found.reason()}};
}

/// Solves the position after each of the options. An empty one stands for the position itself.
Json appraise(const Asked& asked) {
  std::vector<Line> lines;
  for (const std::string option : asked.request.at("options")) {
    lines.push_back(asked.line());
    if (!option.empty()) lines.back().push_back(parse_integer(option, 1, kLargestRead));
  }
  const bool nim = asked.request.at("nim").get<bool>();
  Json values = Json::array();
  for (const Answer& found : asked.explorer.appraise(lines, {nim, true}))
    values.push_back(value_of(found, nim));
  return values;
}

/// Looks for one winning move, which may be found where the position is too large to appraise.
Json glance(const Asked& asked) {
  return value_of(asked.explorer.glance(asked.line(), asked.seconds()), false);
}

Json tree(const Asked& asked) {
  TreeOptions shape{.strategy = asked.request.at("strategy").get<bool>(),
                    .most_nodes = asked.request.at("mostNodes").get<std::size_t>()};
  if (asked.request.contains("depth")) shape.depth = asked.request["depth"].get<int>();
  const JobSpec spec = asked.rooted();
  const auto explorer = spec.game->explorer(spec, asked.budget);
  Json nodes = Json::array();
  for (const GameTree::Node& node : grow_tree(*explorer, shape, asked.budget).nodes) {
    Json edges = Json::array();
    for (const auto& [move, to] : node.edges)
      edges.push_back({{"move", std::to_string(move)}, {"to", to}});
    const MoveList gaps = explorer->options(node.line, kMostNumbersDrawn);
    const bool by_gaps = !explorer->is_drawn_as_identity() && !gaps.more;
    nodes.push_back({{"line", as_strings(node.line)},
                     {"numbers", as_strings(by_gaps ? gaps.moves : explorer->identity(node.line))},
                     {"byGenerators", !explorer->is_drawn_as_identity() && gaps.more},
                     {"nim", node.nim},
                     {"optionValues", node.option_values ? Json(*node.option_values) : Json()},
                     {"cut", node.cut},
                     {"edges", edges}});
  }
  return nodes;
}

Json strategy(const Asked& asked) {
  Budget brief = asked.budget;
  brief.memory = kStrategyMemory;
  brief.deadline = Clock::now() + to_duration(kStrategySeconds);
  const JobSpec spec = asked.rooted();
  const Pairing pairing(spec.game->prove(spec, brief), kMostOptions);
  Json positions = Json::array();
  for (const std::size_t line : pairing.lines) {
    Json answers = Json::array();
    for (const auto& [move, one] : pairing.answers.at(line)) {
      const bool has_reply = one.reply != 0;
      answers.push_back({{"move", std::to_string(move)},
                         {"reply", has_reply ? Json(std::to_string(one.reply)) : Json()},
                         {"next", has_reply ? Json(pairing.next(one)) : Json()},
                         {"paired", has_reply && !pairing.is_one_way(one)}});
    }
    positions.push_back(answers);
  }
  return {{"opening", pairing.opening != 0 ? Json(std::to_string(pairing.opening)) : Json()},
          {"endsBy2And3", pairing.ends_by_2_and_3},
          {"positions", positions}};
}

Json answer(const Json& request, const Budget& budget) {
  static const std::map<std::string, Json (*)(const Asked&)> kinds = {
      {"position", position}, {"rule", rule},     {"choose", choose},
      {"hint", hint},         {"review", review}, {"appraise", appraise},
      {"glance", glance},     {"tree", tree},     {"strategy", strategy}};
  return kinds.at(request.at("kind").get<std::string>())({request, budget});
}

Json failure(std::string_view kind, std::string_view message) {
  return {{"failure", {{"kind", kind}, {"message", message}}}};
}

Json outcome_of(std::string_view request, const Budget& budget) {
  try {
    return {{"value", answer(Json::parse(request), budget)}};
  } catch (const TooLarge& error) {
    return failure("too-large", error.what());
  } catch (const BadInput& error) {
    return failure("bad-input", error.what());
  } catch (const Stopped& stop) {
    return failure(stop.reason == StopReason::kMemory ? "too-large" : "undecided", stop.what());
  } catch (const std::bad_alloc&) {
    return failure("too-large", "the browser has no more memory to give");
  } catch (const std::exception& error) {
    return failure("fault", error.what());
  }
}

}  // namespace

std::string reply_to(std::string_view request, Progress& progress) {
  constexpr double kYear = 365 * 24 * 3600.0;
  progress.positions = 0;
  progress.fraction = 0;
  // The page stops work by ending its worker. The deadline only makes the solvers read the clock.
  const Budget budget{.deadline = Clock::now() + to_duration(kYear), .progress = &progress};
  Json reply = outcome_of(request, budget);
  reply["memory"] = resident_memory();
  // A message may quote the user's text, cut short in the middle of a character.
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sylver::web
