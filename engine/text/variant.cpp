#include "sylver/text/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "sylver/semigroup/long_gap_set.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver {

NumberSet::NumberSet(std::string_view text) {
  std::set<std::pair<std::int64_t, std::string>> in_order;
  for (const std::string& typed : parts_of(text)) {
    std::string part = lowered(typed);
    if (part == "prime") part = "primes";
    const bool is_word = part == "primes" || part == "odd" || part == "even";
    if (!is_word && part.find_first_not_of("0123456789n+-*/^().:") != kNowhere) {
      throw BadInput("expected numbers such as 4,6,9..n, or primes, odd or even, not " +
                     in_quotes(typed));
    }
    if (part == "odd" || part == "even") ranges_.emplace_back(part == "odd" ? "3..n:2" : "2..n:2");
    if (!is_word) ranges_.emplace_back(part);
    in_order.emplace(is_word ? 0 : ranges_.back().first({kLongestN}), part);
  }
  if (in_order.empty()) throw BadInput("the set has no numbers");
  for (const auto& [first, part] : in_order) text_ += (text_.empty() ? "" : ",") + part;
}

std::vector<bool> NumberSet::up_to(int n) const {
  std::vector<bool> members(n + 1);
  if (text_.find("primes") != kNowhere) {
    for (int x = 2; x <= n; ++x) members[x] = is_prime(x);
  }
  for (const FamilyRange& range : ranges_) {
    std::int64_t x = range.first({n});
    if (x < 0) x = ((x % range.step()) + range.step()) % range.step();
    for (; x <= std::min<std::int64_t>(range.last({n}), n); x += range.step()) members[x] = true;
  }
  return members;
}

std::optional<std::int64_t> NumberSet::one_above(int n) const {
  for (const FamilyRange& range : ranges_) {
    const std::int64_t length = range.last({n}) - range.first({n});
    const std::int64_t top = range.last({n}) - (length % range.step());
    if (length >= 0 && top > n) return top;
  }
  return std::nullopt;
}

bool NumberSet::is_cut_by_n() const {
  return std::ranges::all_of(ranges_, &FamilyRange::is_cut_by_n);
}

std::string Variant::text() const {
  std::vector<std::string> parts;
  if (misere) parts.emplace_back("misere");
  if (allowed && allowed->text() != "2..n") parts.push_back("allowed:" + allowed->text());
  if (forbid) parts.push_back("forbid:" + forbid->text());
  return fmt::format("{}", fmt::join(parts, " "));
}

MoveRules Variant::at(int n) const {
  MoveRules rules{.misere = misere};
  if (allowed) rules.allowed = allowed->up_to(n);
  if (!forbid) return rules;
  if (const auto above = forbid->one_above(n)) {
    throw BadInput(fmt::format("`forbid`: {} is above n = {}, where the game ends", *above, n),
                   "forbid");
  }
  const std::vector<bool> forbidden = forbid->up_to(n);
  for (int x = 2; x <= n; ++x) {
    if (forbidden[x]) rules.forbidden.push_back(x);
  }
  return rules;
}

Variant variant_in(std::string_view rules) {
  Variant variant;
  for (const std::string_view word : words_of(rules)) {
    const std::string_view set = word.substr(word.find(':') + 1);
    if (word == "misere") {
      variant.misere = true;
    } else if (word.starts_with("allowed:")) {
      variant.allowed.emplace(set);
    } else if (word.starts_with("forbid:")) {
      variant.forbid.emplace(set);
    } else {
      throw BadInput("rules: expected misere, allowed:SET or forbid:SET, not " + in_quotes(word));
    }
  }
  return variant;
}

std::string with_rules(std::string_view game, std::string_view rules) {
  return rules.empty() ? std::string(game) : fmt::format("{} ({})", game, rules);
}

}  // namespace sylver
