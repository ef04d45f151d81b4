#include "sylver/core/evidence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace sylver {
namespace {

struct TheoremName {
  std::string_view word;
  std::string_view phrase;
};

/// These are in the order of Theorem.
constexpr std::array<TheoremName, 7> kTheoremNames = {
    {{"hutchings", "Hutchings' theorem"},
     {"ender", "the ender theorem"},
     {"quiet-end", "the Quiet End theorem"},
     {"periodicity", "the periodicity theorem"},
     {"pairing", "the pairing strategy of {8, 12}"},
     {"irreducible", "the theorem on irreducible semigroups"},
     {"gcd", "the gcd argument"}}};

std::vector<std::string_view> theorem_names(Theorems used, std::string_view TheoremName::*form) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < kTheoremNames.size(); ++i) {
    if (used.has(static_cast<Theorem>(i))) names.push_back(kTheoremNames[i].*form);
  }
  return names;
}

}  // namespace

std::string Origin::in_words() const {
  std::vector<std::string> parts;
  if (!method.empty()) parts.push_back("by " + method);
  if (checked == name_of(Trust::kAssumed) || checked == name_of(Trust::kCertified)) {
    parts.push_back(checked);
  } else if (!checked.empty()) {
    parts.push_back("checked " + checked);
  }
  if (!source.empty()) parts.push_back(source);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string Premise::claim() const {
  std::string value = is_p ? "P" : "N";
  if (!winning_moves.empty()) {
    value =
        fmt::format("won by {}{}", moves_complete ? "exactly " : "", fmt::join(winning_moves, " "));
  }
  if (nim.value_or(0) != 0) value += fmt::format(", with nim-value {}", *nim);
  return fmt::format("{{{}}} is {}", fmt::join(position, ", "), value);
}

bool Premise::operator<(const Premise& other) const {
  const auto key = [](const Premise& p) {
    return std::tie(p.position, p.source, p.is_p, p.winning_moves, p.moves_complete, p.nim);
  };
  return key(*this) < key(other);
}

std::string assuming(std::span<const Premise> premises, std::size_t most) {
  std::vector<std::string> clauses;
  for (const Premise& one : premises.first(std::min(most, premises.size()))) {
    clauses.push_back(
        fmt::format("that {}, from {}{}", one.claim(), one.source,
                    one.origin.empty() ? "" : fmt::format(" ({})", one.origin.in_words())));
  }
  if (premises.size() > most) clauses.push_back(fmt::format("{} more", premises.size() - most));
  return clauses.empty() ? "" : fmt::format("assuming {}", fmt::join(clauses, ", and "));
}

void Evidence::rest_on(const Evidence& step) {
  trust = std::min(trust, step.trust);
  for (const Premise& premise : step.premises) {
    const auto place = std::lower_bound(premises.begin(), premises.end(), premise);
    if (place == premises.end() || premise < *place) premises.insert(place, premise);
  }
}

Evidence& Evidence::operator|=(const Evidence& step) {
  methods |= step.methods;
  theorems |= step.theorems;
  rest_on(step);
  return *this;
}

bool Evidence::is_search_alone() const {
  return methods == Method::kSearch && theorems == Theorems();
}

std::string Evidence::method() const {
  std::vector<std::string_view> words = theorem_names(theorems, &TheoremName::word);
  const bool has_theorem = !words.empty();
  for (std::size_t i = 0; i < kMethodNames.size(); ++i) {
    const auto one = static_cast<Method>(i);
    if (one == Method::kSearch ? is_search_alone() : methods.has(one))
      words.push_back(name_of(one));
  }
  if (assumed()) words.push_back(name_of(trust));
  return fmt::format("{}{}", has_theorem ? "theorem:" : "", fmt::join(words, "+"));
}

Evidence Evidence::of_method(std::string_view column) {
  Evidence evidence;
  for (column.remove_prefix(column.find(':') + 1); !column.empty();) {
    const std::string_view word = column.substr(0, column.find('+'));
    column.remove_prefix(std::min(word.size() + 1, column.size()));
    if (word == name_of(Trust::kAssumed)) evidence.trust = Trust::kAssumed;
    for (std::size_t i = 0; i < kTheoremNames.size(); ++i) {
      if (word == kTheoremNames[i].word) evidence.theorems |= static_cast<Theorem>(i);
    }
    for (std::size_t i = 0; i < kMethodNames.size(); ++i) {
      if (word == kMethodNames[i]) evidence.methods |= static_cast<Method>(i);
    }
  }
  return evidence;
}

std::string Evidence::names() const {
  std::vector<std::string_view> used = theorem_names(theorems, &TheoremName::phrase);
  if (methods.has(Method::kShifts)) used.emplace_back("the shift method");
  if (methods.has(Method::kThirds)) used.emplace_back("the thirds table");
  if (methods.has(Method::kBook)) used.emplace_back("the book");
  if (assumed()) used.emplace_back("imported facts that are assumed");
  return fmt::format("{}", fmt::join(used, ", "));
}

}  // namespace sylver
