// `simplified` or `knockout-strict` under any variant of its rules, and for any n up to kLongestN.
#pragma once

#include "sylver/solve/bounded/model_of.hpp"

namespace sylver {

template <CubeGame Preset>
class CoinageModel final : public GameModel {
 public:
  explicit CoinageModel(Variant variant = {})
      : GameModel({Preset::kName, Preset::kSummary, NestedGame<Preset> && variant.is_nested(), true,
                   std::nullopt, variant.text(), kLongestN}),
        variant_(std::move(variant)) {}

  [[nodiscard]] std::shared_ptr<const GameModel> under(const Variant& variant) const override {
    return std::make_shared<CoinageModel>(variant);
  }

  [[nodiscard]] MoveRules rules(int n) const override {
    MoveRules rules = variant_.at(n);
    if (Preset::kNStaysAGap && std::ranges::count(rules.forbidden, n) == 0)
      rules.forbidden.push_back(n);
    return rules;
  }

  void check(int n, Moves moves) const override { for_n(n).check(n, moves); }
  [[nodiscard]] std::vector<int> in_play(int n, Moves moves) const override {
    return for_n(n).in_play(n, moves);
  }
  [[nodiscard]] std::vector<int> option_moves(int n, Moves moves) const override {
    return for_n(n).option_moves(n, moves);
  }
  [[nodiscard]] SearchEstimate estimate(Method method, int n, Moves moves,
                                        Question question) const override {
    return for_n(n).estimate(method, n, moves, question);
  }
  void search(Method method, std::span<const int> ns, Moves moves, Question question,
              const Budget& budget,
              const std::function<void(int n, Answer)>& solved) const override {
    const std::size_t small = std::ranges::upper_bound(ns, kLargestN) - ns.begin();
    for_n(kLargestN).search(method, ns.first(small), moves, question, budget, solved);
    long_.search(method, ns.subspan(small), moves, question, budget, solved);
  }
  [[nodiscard]] Certificate prove(int n, Moves moves, Question question,
                                  const Budget& budget) const override {
    return for_n(n).prove(n, moves, question, budget);
  }
  [[nodiscard]] Answer by_theorem(int n, Moves moves) const override {
    return preset_.by_theorem(n, moves);
  }
  [[nodiscard]] TableSpec table(int n, Moves moves) const override {
    return for_n(checked_n(n)).table(n, moves);
  }
  [[nodiscard]] std::vector<GapOption> options(int n, GapSet from) const override {
    return for_n(checked_n(n)).options(n, from);
  }

 private:
  /// The preset has a faster search of its own.
  [[nodiscard]] const GameModel& for_n(int n) const {
    if (n > kLargestN) return long_;
    if (traits().rules.empty()) return preset_;
    return ruled_;
  }

  Variant variant_;
  ModelOf<Preset> preset_;
  ModelOf<Ruled> ruled_{*this, [this](int n) { return Ruled(n, rules(checked_n(n)).as_masks()); }};
  ModelOf<LongRuled> long_{*this, [this](int n) { return LongRuled(n, rules(n)); }};
};

}  // namespace sylver
