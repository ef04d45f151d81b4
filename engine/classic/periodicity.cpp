#include "sylver/classic/periodicity.hpp"

#include <map>

#include "sylver/classic/shape_graph.hpp"

namespace sylver {
namespace {

using Extension = ShapeGraph::Extension;
/// For each layer, the least odd move of an extension that leads to that value; 0 if none is known.
using FirstOddMoves = std::vector<int>;

/// An odd move this far below x makes every odd member from x on a sum.
int span_of(const Extension& extension) { return 2 * (extension.frobenius + 1); }

class Automaton {
 public:
  Automaton(const ShapeGraph& graph, std::vector<FirstOddMoves> first_moves, int start)
      : graph_(graph),
        first_moves_(std::move(first_moves)),
        x_(start),
        words_((graph.size() + kWordBits - 1) / kWordBits),
        planes_(std::bit_ceil(static_cast<std::size_t>(graph.extensions().back().frobenius) + 1)),
        layers_(first_moves_.back().size()) {
    for (Layer& layer : layers_) {
      layer.marks.resize((planes_ << graph.node_bits()) / kWordBits);
      layer.barred.resize(words_);
      bar(layer, graph.size(), words_ * kWordBits);
    }
    for (std::size_t place = 0; place < first_moves_.size(); ++place) {
      for (std::size_t value = 0; value < layers_.size(); ++value) {
        if (first_moves_[place][value] != 0) schedule_bar(place, value);
      }
    }
  }

  /// Fills in the state from the positions below the start, which search decides.
  void seed(const std::function<int(const Monoid&)>& value_of) {
    Monoid position;
    for (const Extension& extension : graph_.extensions()) {
      std::vector<Monoid> by_age;
      for (int age = 0; age <= extension.frobenius; ++age) {
        by_age.push_back(extension.evens.with(x_ - (2 * age)));
      }
      for (std::uint32_t node = extension.first; node < extension.end; ++node) {
        const auto parents = graph_.parents(node);
        if (parents.empty()) continue;
        const auto longest_delay =
            static_cast<int>(*std::ranges::max_element(parents) >> graph_.node_bits());
        const std::vector<int> generators = graph_.generators(extension, node);
        for (int age = 1; age <= longest_delay; ++age) {
          position = by_age[age];
          for (const int d : generators) position.add(x_ + (2 * (d - age)));
          mark_from_past(value_of(position), node, age);
        }
      }
    }
  }

  OddMoves run(std::uint64_t most_work, const Budget& budget) {
    OddMoves moves;
    // Brent's method: compare with a saved state, and save at ever longer intervals.
    for (int saved_at = 0, interval = 2; !moves.complete; x_ += 2) {
      if (work_ > most_work || x_ >= Monoid::kLargestGenerator) break;
      budget.stop_if_spent();
      // The bars are part of the state, and only ever grow.
      if (!bars_due_.empty()) {
        apply_bars();
        saved_at = 0;
      } else if (saved_at != 0 && state_is_saved()) {
        moves.period = x_ - saved_at;
      } else if (saved_at == 0 || x_ - saved_at >= interval) {
        interval = saved_at == 0 ? 2 : 2 * interval;
        saved_at = x_;
        save_state();
      }
      step(moves.winning);
      budget.count(graph_.size());
      moves.last = x_;
      moves.complete = moves.period != 0 || root_is_spent();
    }
    if (moves.complete) moves.nim = nim_of_root();
    return moves;
  }

 private:
  struct Layer {
    /// A ring of planes, one for each delay: the nodes that have an option of this value.
    std::vector<Word> marks;
    /// These nodes have such an option at every x, by a small odd move.
    std::vector<Word> barred;
    std::vector<Word> saved;
  };

  static void set(std::vector<Word>& bits, std::size_t i) {
    bits[i / kWordBits] |= Word{1} << i % kWordBits;
  }
  static void bar(Layer& layer, std::size_t first, std::size_t end) {
    for (; first < end; ++first) set(layer.barred, first);
  }

  void mark_from_past(std::size_t value, std::uint32_t node, std::uint32_t age) {
    if (value >= layers_.size()) return;
    const std::uint32_t past = age << graph_.node_bits();
    for (const std::uint32_t edge : graph_.parents(node)) {
      if (edge >= past) set(layers_[value].marks, edge - past);
    }
  }

  void schedule_bar(std::size_t place, std::size_t value) {
    const int from = first_moves_[place][value] + span_of(graph_.extensions()[place]);
    bars_due_.insert({from, {place, value}});
  }

  void apply_bars() {
    for (; !bars_due_.empty() && bars_due_.begin()->first <= x_;
         bars_due_.erase(bars_due_.begin())) {
      const auto [place, value] = bars_due_.begin()->second;
      bar(layers_[value], graph_.extensions()[place].first, graph_.extensions()[place].end);
    }
  }

  Word* plane(Layer& layer, std::size_t delay) const {
    return &layer.marks[((now_ + delay) % planes_ << graph_.node_bits()) / kWordBits];
  }

  void save_state() {
    for (Layer& layer : layers_) {
      layer.saved.resize(planes_ * words_);
      for (std::size_t delay = 0; delay < planes_; ++delay) {
        std::copy_n(plane(layer, delay), words_, &layer.saved[delay * words_]);
      }
    }
  }

  bool state_is_saved() {
    for (Layer& layer : layers_) {
      for (std::size_t delay = 0; delay < planes_; ++delay) {
        const Word* marks = plane(layer, delay);
        if (!std::equal(marks, marks + words_, &layer.saved[delay * words_])) return false;
      }
    }
    return true;
  }

  /// Solves every node at x. Only the few that take a value cost more than a bit.
  void step(std::vector<int>& winning) {
    valued_.assign(words_, 0);
    for (std::size_t value = 0; value < layers_.size(); ++value) {
      Layer& layer = layers_[value];
      Word* marks = plane(layer, 0);
      for (std::size_t word = 0; word < words_; ++word) {
        while (const Word open = ~(marks[word] | layer.barred[word] | valued_[word])) {
          valued_[word] |= open & -open;
          mark_parents(layer, static_cast<std::uint32_t>((word * kWordBits) + lsb(open)));
        }
      }
      note_odd_moves(value, winning);
      std::fill_n(marks, words_, 0);
      work_ += words_;
    }
    now_ = (now_ + 1) % planes_;
  }

  void mark_parents(Layer& layer, std::uint32_t node) {
    const std::size_t base = now_ << graph_.node_bits();
    const std::size_t ring_mask = (planes_ << graph_.node_bits()) - 1;
    for (const std::uint32_t edge : graph_.parents(node))
      set(layer.marks, (base + edge) & ring_mask);
    work_ += graph_.parents(node).size();
  }

  /// Looks at the move x in each extension, just after the layer of `value` has been solved.
  void note_odd_moves(std::size_t value, std::vector<int>& winning) {
    const std::size_t places = first_moves_.size();
    if (value == 0) noted_.assign(places, false);
    for (std::size_t place = 0; place < places; ++place) {
      const std::uint32_t node = graph_.extensions()[place].end - 1;
      if (noted_[place] || !has_bit(valued_.data(), node)) continue;
      noted_[place] = true;
      if (value == 0 && place + 1 == places) winning.push_back(x_);
      if (first_moves_[place][value] != 0) continue;
      first_moves_[place][value] = x_;
      schedule_bar(place, value);
    }
  }

  /// Whether small odd moves of the root give every value, so that no larger one matters.
  [[nodiscard]] bool root_is_spent() const {
    const int span = span_of(graph_.extensions().back());
    return std::ranges::all_of(first_moves_.back(),
                               [&](int move) { return move != 0 && move + span <= x_; });
  }

  [[nodiscard]] int nim_of_root() const {
    std::vector<std::size_t> values;
    for (const Extension& extension : graph_.extensions()) {
      std::vector<int> taken = first_moves_[values.size()];
      for (const std::size_t option : extension.options) {
        if (values[option] < taken.size()) taken[values[option]] = 1;
      }
      values.push_back(std::ranges::find(taken, 0) - taken.begin());
    }
    return static_cast<int>(values.back());
  }

  const ShapeGraph& graph_;
  std::vector<FirstOddMoves> first_moves_;
  int x_;
  std::size_t words_;
  std::size_t planes_;
  std::size_t now_ = 0;  ///< The plane of x.
  std::vector<Layer> layers_;
  std::multimap<int, std::pair<std::size_t, std::size_t>> bars_due_;
  std::vector<Word> valued_;
  std::vector<bool> noted_;
  std::uint64_t work_ = 0;
};

FirstOddMoves first_odd_moves(const Monoid& evens, int start, const PeriodicityTask& task) {
  FirstOddMoves first(task.layers);
  for (int y = 3, missing = task.layers; y < start && missing > 0; y += 2) {
    const int value = task.value(evens.with(y));
    if (value >= task.layers || first[value] != 0) continue;
    first[value] = y;
    --missing;
  }
  return first;
}

}  // namespace

bool periodicity_applies(const Monoid& position) {
  return position.gcd() == 2 && position.frobenius() < ShapeGraph::kWidth;
}

int periodicity_start(const Monoid& position) {
  // The longest delay reaches back 2t, and must land above t.
  return std::max(5, static_cast<int>((3 * position.frobenius()) + 1) | 1);
}

std::optional<OddMoves> run_periodicity(const Monoid& position, const PeriodicityTask& task,
                                        const Budget& budget) {
  assert(periodicity_applies(position) && task.layers > 0);
  const int start = periodicity_start(position);
  std::map<std::vector<int>, FirstOddMoves> first_moves;
  // Where small odd moves give every value, no node takes one.
  const auto matters = [&](const Monoid& evens) {
    FirstOddMoves first = first_odd_moves(evens, start, task);
    const auto bars = [&](int y) { return y != 0 && y + (2 * (evens.frobenius() + 1)) <= start; };
    if (evens != position && std::ranges::all_of(first, bars)) return false;
    first_moves[evens.generators()] = std::move(first);
    return true;
  };
  // A layer has up to 6 bits for each node and delay: a padded ring, and its saved copy.
  const std::uint64_t layer_bytes = task.layers * (position.frobenius() + 2) * 6 / 8 + 1;
  ShapeGraph graph(matters, std::min(task.most_nodes, task.most_bytes / 2 / layer_bytes),
                   task.most_bytes, budget);
  if (!graph.build(position)) return std::nullopt;

  std::vector<FirstOddMoves> by_place;
  for (const Extension& extension : graph.extensions()) {
    by_place.push_back(first_moves.at(extension.evens.generators()));
  }
  Automaton automaton(graph, std::move(by_place), start);
  automaton.seed(task.value);
  return automaton.run(task.most_work, budget);
}

}  // namespace sylver
