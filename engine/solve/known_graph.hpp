// The positions of one n that KnownRows has rows about, and the inferences between them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/core/infer.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/solve/bounded/known_parts.hpp"
#include "sylver/solve/known_rows.hpp"

namespace sylver::known_rows {

using MoveSet = std::vector<Number>;

/// A set of k moves has many subsets. So a longer one counts only towards positions that have rows
/// of their own, or are asked about.
inline constexpr std::size_t kMostMovesTraced = 12;

/// What one row, or one inference, says about a position.
struct Statement {
  Answer answer;
  RowSources sources;
  MoveSet table;  ///< As Record has it.
};

struct Node {
  std::vector<Statement> statements;
  std::map<int, const Node*> options;  ///< The key is the move.
  Answer answer;
  RowSources sources;
};

/// The longest sets come first, so that a position follows its options.
struct LongestFirst {
  bool operator()(const MoveSet& a, const MoveSet& b) const {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  }
};
using Nodes = std::map<MoveSet, Node, LongestFirst>;

/// Says what `a` claims and what `b` claims against it.
inline std::optional<std::pair<std::string, std::string>> clash_of(const Answer& a,
                                                                   const Answer& b) {
  for (const Number move : a.winning_moves) {
    if (b.left.refutes(move) ||
        (b.moves_complete && !std::ranges::binary_search(b.winning_moves, move)))
      return std::pair(fmt::format("{} wins", move), "it loses");
  }
  if (a.nim && b.nim && a.nim != b.nim)
    return std::pair(fmt::format("the nim-value is {}", *a.nim), fmt::format("it is {}", *b.nim));
  if (implied_outcome(a) == Outcome::kN && implied_outcome(b) == Outcome::kP)
    return std::pair("the player to move wins", "that player loses");
  return std::nullopt;
}

/// A row that says more, or was checked more, goes first. Weaker copies then add nothing, and are
/// not named as sources.
inline auto strength_of(const Statement& statement) {
  const Answer& a = statement.answer;
  return std::tuple(!a.assumed(), a.moves_complete, a.known(), a.evidence.trust, a.nim.has_value(),
                    a.nim_evidence.trust, a.left.refuted_to);
}

/// The positions of one n, or all those of a game that has no n.
class Graph {
 public:
  Graph(const GameKind* game, const GameModel* model, int n) : n_(n) {
    if (model != nullptr && n >= 2 && n <= model->traits().largest_n) {
      try {
        misere_ = model->rules(n).misere;
        model_ = model;
      } catch (const BadInput&) {
        // The rules forbid a number above n, so there is no such game to draw inferences in.
      }
    }
    is_classic_ = game != nullptr && game->rows == GameKind::Rows::kByGenerators;
  }

  void ask(const MoveSet& moves) { nodes_[moves]; }

  void add(const Record& row) {
    Statement statement{row.answer, row.sources, row.table};
    if (model_ != nullptr) {
      prefixing(fmt::format("{}: n = {}: ", in_words(row.sources), n_),
                [&] { check_and_spell_out(row.position.numbers, statement.answer); });
    }
    nodes_[row.position.numbers].statements.push_back(std::move(statement));
  }

  /// `smaller` is the graph of n - 1, if its positions are those of this one after the move n.
  void settle(const Graph* smaller) {
    // A parent that is added on the way sorts after its option, and so is still visited.
    for (auto& [moves, node] : nodes_) {
      if (smaller != nullptr && model_ != nullptr) {
        const auto same = smaller->nodes_.find(moves);
        if (same != smaller->nodes_.end() && same->second.answer.known() && can_play(moves, n_))
          node.options[n_] = &same->second;
      }
      settle(moves, node);
      if (model_ != nullptr || is_classic_) link_to_parents(moves, node);
    }
    if (model_ != nullptr && has_use_for_parts(*model_, n_, {}) && !nodes_.empty() &&
        nodes_.begin()->first.size() > 1)
      settle_as_split();
  }

  [[nodiscard]] Record record_of(const GamePosition& position, const MoveSet& moves) const {
    const Node& node = nodes_.at(moves);
    Record record{.position = position, .answer = node.answer, .member = {position.n}};
    record.question.nim = node.answer.nim.has_value();
    record.sources = node.sources;
    if (model_ != nullptr && !node.answer.moves_complete && is_playable(moves))
      record.answer.left.open = undecided_moves(node.answer, options_of(moves));
    if (model_ != nullptr && has_use_for_parts(*model_, n_, node.answer))
      record.parts = parts_of(moves);
    return record;
  }

 private:
  /// No move is a sum of larger ones, so a set that can be played at all can be in this order.
  static std::vector<int> in_order(const MoveSet& moves) {
    return narrowed({moves.rbegin(), moves.rend()});
  }

  [[nodiscard]] bool is_playable(const MoveSet& moves) const {
    return model_->can_play(n_, in_order(moves));
  }

  /// Whether `move` is an option after the moves, and after `first` if that is given.
  [[nodiscard]] bool can_play(const MoveSet& moves, int move, std::optional<int> first = {}) const {
    std::vector<int> line = in_order(moves);
    if (first) line.push_back(*first);
    if (is_classic_) return move > 1 && !Monoid(line).contains(move);
    return model_->can_play(n_, std::move(line), {move});
  }

  /// Lists the decided positions that follow the moves, the longest lines first.
  [[nodiscard]] std::vector<Part> parts_of(const MoveSet& moves) const {
    std::vector<Part> parts;
    for (const auto& [later, node] : nodes_) {
      if (later.size() <= moves.size()) break;
      const Answer& answer = node.answer;
      if (!answer.known() || answer.lacks_move() || answer.assumed()) continue;
      if (!std::ranges::includes(later, moves)) continue;
      MoveSet further;
      std::ranges::set_difference(later, moves, std::back_inserter(further));
      Part part{.moves = in_order(further), .answer = answer, .sources = node.sources};
      if (!model_->can_play(n_, in_order(moves), part.moves)) continue;
      part.answer.left = {};
      part.answer.nim.reset();
      if (!answer.evidence.methods.has(Method::kOpenings)) part.table = part.moves;
      name_table(moves, node, part);
      parts.push_back(std::move(part));
    }
    return parts;
  }

  /// A follower names the table that it was read from, if that follows the row too.
  static void name_table(const MoveSet& row, const Node& node, Part& part) {
    const MoveSet& table = node.statements.front().table;
    if (table.size() <= row.size() || !std::ranges::includes(table, row)) return;
    const auto is_in_table = [&](int move) { return std::ranges::binary_search(table, move); };
    part.table.assign(part.moves.begin(),
                      std::stable_partition(part.moves.begin(), part.moves.end(), is_in_table));
  }

  /// The graph relates sets of moves. A split also knows when two sets are one position, and that a
  /// P-position refutes a move of every parent. What it can conclude has to follow here too.
  void settle_as_split() {
    KnownParts parts(model_->table(n_, {}));
    for (const Part& part : parts_of({})) parts.add(part);
    std::vector<std::pair<const MoveSet*, Node*>> open;
    for (auto& [moves, node] : nodes_) {
      if (!node.answer.known() && !node.answer.disputed && is_playable(moves))
        open.emplace_back(&moves, &node);
    }
    for (std::size_t known = 0; std::exchange(known, parts.all().size()) != parts.all().size();) {
      for (const auto& entry : open) {
        if (!entry.first->empty()) parts.conclude(in_order(*entry.first));
      }
    }
    for (const auto& entry : open) take_parts(*entry.first, *entry.second, parts);
  }

  void take_parts(const MoveSet& moves, Node& node, const KnownParts& parts) const {
    const GapSet position = parts.after(in_order(moves));
    for (const int move : undecided_moves(node.answer, options_of(moves))) {
      Node option{.answer = parts.about(position.with(move))};
      if (!option.answer.known()) continue;
      const KnownParts::Proof proof = parts.proof(position.with(move));
      option.answer.evidence.trust = std::min(proof.trust, Trust::kTwice);
      for (const Part* part : proof.parts) add_sources(option.sources, part->sources);
      take_option(moves, node, move, option);
    }
    take_all_options(moves, node);
  }

  [[nodiscard]] std::vector<int> options_of(const MoveSet& moves) const {
    return model_->option_moves(n_, in_order(moves));
  }

  /// Throws BadInput unless the row's moves can be played. Turns its undecided moves into the
  /// refutation of the others.
  void check_and_spell_out(const MoveSet& moves, Answer& answer) const {
    std::vector<int> line = in_order(moves);
    model_->check(n_, line);
    for (const int move : narrowed(answer.winning_moves)) {
      line.push_back(move);
      prefixing("a winning move cannot be played: ", [&] { model_->check(n_, line); });
      line.pop_back();
    }
    if (answer.left.open.empty()) return;
    const std::vector<int> open = std::exchange(answer.left.open, {});
    // A second computation of the winning move says nothing of the others.
    Evidence evidence = answer.evidence;
    evidence.trust = std::min(evidence.trust, Trust::kOnce);
    for (const int move : undecided_moves(answer, options_of(moves))) {
      if (!std::ranges::binary_search(open, move)) answer.refute({move, {}, evidence});
    }
  }

  void link_to_parents(const MoveSet& moves, const Node& node) {
    if (!node.answer.known()) return;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      MoveSet parent = moves;
      parent.erase(parent.begin() + static_cast<std::ptrdiff_t>(i));
      const bool is_traced = model_ != nullptr && moves.size() <= kMostMovesTraced;
      const int move = narrowed(moves)[i];
      if ((is_traced || nodes_.contains(parent)) && can_play(parent, move))
        nodes_[parent].options[move] = &node;
    }
  }

  [[nodiscard]] std::string label(const MoveSet& moves) const {
    if (n_ == 0) return fmt::format("{{{}}}", fmt::join(moves, ", "));
    return fmt::format("n = {}{}{}", n_, moves.empty() ? "" : " after ", fmt::join(moves, " "));
  }

  /// Throws CheckFailed if the statement contradicts the node. It names the one earlier statement
  /// that is contradicted, or else all that add up to the contradiction.
  void require_fit(const MoveSet& moves, const Node& node, const Statement& statement) const {
    if (agree(node.answer, statement.answer)) return;
    Statement against{node.answer};
    for (const Statement& earlier : node.statements) {
      if (!agree(earlier.answer, statement.answer)) {
        against = earlier;
        break;
      }
      add_sources(against.sources, earlier.sources);
    }
    const bool is_first = clash_of(against.answer, statement.answer).has_value();
    const Statement& one = is_first ? against : statement;
    const Statement& other = is_first ? statement : against;
    const auto [claim, denial] =
        clash_of(one.answer, other.answer).value_or(std::pair("one thing holds", "another does"));
    throw CheckFailed(
        fmt::format("the tables contradict each other at {}: by {}, {}; but by {}, {}",
                    label(moves), in_words(one.sources), claim, in_words(other.sources), denial));
  }

  void take(const MoveSet& moves, Node& node, Statement statement) const {
    require_fit(moves, node, statement);
    const Answer before = node.answer;
    merge_findings(node.answer, statement.answer, "a row");
    credit(node.sources, before, node.answer, statement.sources);
    node.statements.push_back(std::move(statement));
  }

  /// If an option shows that `reply` answers `move`, the option after `move` has to list it.
  void require_reply(const MoveSet& moves, const Node& node, int move, int reply,
                     const RowSources& sources) const {
    const auto option = node.options.find(move);
    if (option == node.options.end()) return;
    MoveSet after = moves;
    after.push_back(move);
    require_fit(after, *option->second,
                {{.outcome = Outcome::kN, .winning_moves = {reply}}, sources});
  }

  void take_option(const MoveSet& moves, Node& node, int move, const Node& option) const {
    const Choices choices{[&](int first, int second) { return can_play(moves, second, first); },
                          model_ != nullptr ? std::optional(Method::kOpenings) : std::nullopt};
    Answer inferred = infer(move, option.answer, choices);
    for (const Refutation& lost : inferred.left.refuted) {
      if (lost.move != move) require_reply(moves, node, lost.move, move, option.sources);
    }
    for (const auto& [other, sibling] : node.options) {
      // A winning move also answers each move that it makes a sum.
      if (option.answer.outcome == Outcome::kP && other > move &&
          !choices.can_follow(move, other) && choices.can_follow(other, move))
        require_reply(moves, node, other, move, option.sources);
    }
    take(moves, node, {std::move(inferred), option.sources});
  }

  /// Whether the further moves can be played in turn, and then leave no option.
  [[nodiscard]] bool ends_game(const MoveSet& moves, std::initializer_list<int> further) const {
    std::vector<int> line = in_order(moves);
    line.insert(line.end(), further);
    return model_->can_play(n_, line) && model_->option_moves(n_, line).empty();
  }

  /// Only 2 and 3 can end a long game at once, which takes no table to see.
  void take_ending(const MoveSet& moves, Node& node) const {
    const Answer& answer = node.answer;
    if (answer.moves_complete || misere_ || answer.left.refutes(2)) return;
    const Answer ended = Answer::of({}, 0, Evidence());
    const Choices choices{[](int /*first*/, int /*second*/) { return true; }, Method::kOpenings};
    if (ends_game(moves, {3, 2})) {
      const Answer won = infer(3, ended, {choices.can_follow});
      take(moves, node, {infer(2, won, choices), {{std::string(kByTheRules)}}});
    } else if (ends_game(moves, {2})) {
      take(moves, node, {infer(2, ended, choices), {{std::string(kByTheRules)}}});
    }
  }

  /// Draws what follows from all the options together.
  void take_all_options(const MoveSet& moves, Node& node) const {
    const bool may_give_nim = !node.options.empty() && node.options.begin()->second->answer.nim;
    if ((node.answer.moves_complete && !may_give_nim) || !is_playable(moves)) return;
    if (node.statements.empty()) return;
    const std::vector<int> options = options_of(moves);
    if (std::optional<Answer> whole = infer_from_all(node.answer, options, misere_)) {
      RowSources all;
      for (const Statement& statement : node.statements) add_sources(all, statement.sources);
      take(moves, node, {std::move(*whole), all});
    }

    Statement valued{{.nim_evidence = Method::kOpenings}};
    valued.answer.nim_evidence.trust = Trust::kCertified;
    std::vector<int> values;
    for (const auto& [move, option] : node.options) {
      if (!option->answer.nim) return;
      values.push_back(*option->answer.nim);
      valued.answer.nim_evidence.rest_on(option->answer.nim_evidence);
      add_sources(valued.sources, option->sources);
    }
    if (values.empty() || values.size() != options.size()) return;
    valued.answer.nim = infer_nim(values, misere_);
    take(moves, node, std::move(valued));
  }

  void take_theorem(const MoveSet& moves, Node& node) const {
    if (node.answer.known() || !model_->traits().search_reach || !is_playable(moves)) return;
    take(moves, node, {model_->by_theorem(n_, in_order(moves)), {{"the theorem"}}});
  }

  void settle(const MoveSet& moves, Node& node) const {
    std::vector<Statement> rows = std::exchange(node.statements, {});
    std::ranges::stable_sort(rows, std::greater(), strength_of);
    // Any table may hold a copy of the wrong value, so only a second computation ends a dispute.
    const auto is_disputed = [](const Statement& row) { return row.answer.disputed; };
    if (const auto dispute = std::ranges::find_if(rows, is_disputed); dispute != rows.end()) {
      const RowSources sources = dispute->sources;
      std::erase_if(rows, [](const Statement& row) {
        return !row.answer.known() || !row.answer.overall().double_checked();
      });
      node.answer.disputed = rows.empty();
      if (rows.empty()) return void(node.sources = sources);
    }
    for (Statement& row : rows) take(moves, node, std::move(row));
    for (const auto& [move, option] : node.options) {
      if (option->answer.known()) take_option(moves, node, move, *option);
    }
    if (model_ == nullptr) return;
    take_theorem(moves, node);
    take_ending(moves, node);
    take_all_options(moves, node);
  }

  int n_;
  const GameModel* model_ = nullptr;
  bool is_classic_ = false;
  bool misere_ = false;
  Nodes nodes_;
};

}  // namespace sylver::known_rows
