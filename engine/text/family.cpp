#include "sylver/text/family.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sylver/core/errors.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kPastLimit = Monoid::kLargestGenerator + 1;
constexpr int kHighestPower = 30;
constexpr std::int64_t kLargestDivisor = 1'000'000;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kSeparators = " \t,;|";
constexpr std::string_view kOperators = "+-*/^.:";

std::int64_t take_number(std::string_view& text) {
  std::int64_t number = 0;
  for (; text.substr(0, 1).find_first_of(kDigits) == 0; text.remove_prefix(1)) {
    number = std::min((10 * number) + (text.front() - '0'), kPastLimit);
  }
  return number;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// Takes factors such as "n^2*m". False if an exponent is out of range.
bool take_powers(std::string_view& text, bool after_factor, int& n_power, int& m_power) {
  for (;; after_factor = true) {
    if (after_factor && (text.starts_with("*n") || text.starts_with("*m"))) text.remove_prefix(1);
    if (!text.starts_with('n') && !text.starts_with('m')) return true;
    int& power = text.front() == 'n' ? n_power : m_power;
    text.remove_prefix(1);
    const std::int64_t exponent = take_prefix(text, "^") ? take_number(text) : 1;
    if (exponent < 1 || power + exponent > kHighestPower) return false;
    power += static_cast<int>(exponent);
  }
}

/// Whether the text starts with a round bracket that closes before the end, as in (n-1)/2, (n+1).
bool starts_with_factor(std::string_view text) {
  int depth = 0;
  for (const char c : text.substr(0, text.size() - 1)) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth == 0) return c == ')';
  }
  return false;
}

/// Gives what is inside the brackets and quotes.
std::string_view unwrapped(std::string_view text) {
  static const auto pairs = words_of("{ } < > ( ) [ ] \" \" ' ' $ $ \\{ \\} ⟨ ⟩ \u3008 \u3009 “ ”");
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trimmed(text, kSeparators);
    for (auto open = pairs.begin(); open != pairs.end(); open += 2) {
      if (text.size() < open[0].size() + open[1].size() || !text.ends_with(open[1])) continue;
      if (!starts_with_factor(text) && take_prefix(text, open[0]))
        text.remove_suffix(open[1].size());
    }
  }
  return text;
}

/// A space separates two numbers, unless it is beside an operator or just inside a bracket.
std::string without_spaced_operators(std::string_view text) {
  std::string tight;
  for (const char c : text) {
    const bool joins_left = c == ')' || kOperators.find(c) != kNowhere;
    while (joins_left && tight.ends_with(' ')) tight.pop_back();
    const bool is_joined =
        tight.ends_with('(') || (!tight.empty() && kOperators.find(tight.back()) != kNowhere);
    if (c != ' ' || !is_joined) tight += c;
  }
  return tight;
}

/// In square brackets, GAP and Sage take the step of a range from the number before it, so that
/// [5,7..13] is 5, 7, 9, 11, 13. This rewrites such a list as the one range 5..13:2.
void apply_gap_step(std::vector<std::string>& parts, std::string_view text) {
  const auto range = std::ranges::find_if(
      parts, [](const std::string& part) { return part.find("..") != kNowhere; });
  if (range == parts.begin() || range == parts.end() || range->find(':') != kNowhere) return;
  const FamilyRange before(range[-1]);
  const FamilyRange second(range->substr(0, range->find("..")));
  const std::string last_text = range->substr(range->find("..") + 2);
  const FamilyRange last(last_text);
  const std::int64_t step = second.first({}) - before.first({});
  const std::int64_t length = last.first({}) - before.first({});
  const bool has_step = before.is_fixed() && second.is_fixed() && step != 0;
  if (has_step && step == 1) return;
  const bool is_reached =
      has_step && last.is_fixed() ? length % step == 0 && length / step >= 0 : step > 0;
  if (parts.size() != 2 || !has_step || !is_reached) {
    throw BadInput(in_quotes(text) +
                   " is no range of GAP, such as [5,7..13], whose steps end on its last number; "
                   "write {5, 7..13} for steps of 1, or 5..13:2");
  }
  parts = {step > 0 ? fmt::format("{}..{}:{}", parts[0], last_text, step)
                    : fmt::format("{}..{}:{}", last_text, parts[0], -step)};
}

void require_room_after(std::size_t numbers) {
  if (numbers < Family::kMostNumbers) return;
  throw TooLarge(fmt::format("it has more than the limit of {} numbers", Family::kMostNumbers));
}

void require_parameter(bool used, bool given, const char* name) {
  if (used == given) return;
  if (used)
    throw BadInput(fmt::format("the position uses {0}; give its range with `{0}`", name),
                   "position");
  throw BadInput(
      fmt::format("{0} is set, but the position has no {0}; write a family such as 4,{0},{0}+2",
                  name),
      name);
}

}  // namespace

FamilyRange::FamilyRange(std::string_view text) {
  std::string tight = without_spaced_operators(trimmed(text));
  const std::size_t dots = tight.find("..");
  if (const std::size_t colon = tight.find(':', dots); colon != kNowhere) {
    step_ = prefixing("the step: ", [&] {
      return static_cast<int>(parse_integer(tight.substr(colon + 1), 1, kPastLimit));
    });
    tight.resize(colon);
  }
  first_ = parse(as_whole_number(tight.substr(0, dots)));
  last_ = dots == kNowhere ? first_ : parse(std::string_view(tight).substr(dots + 2));
  if (is_fixed() && first({}) > last({})) {
    throw BadInput(fmt::format("the range {} is reversed", in_quotes(text)));
  }
}

FamilyRange::Polynomial FamilyRange::parse(std::string_view typed) {
  const std::string lower = lowered(typed);
  std::string_view text = lower;
  // Without a parameter, "7 -5" is more likely a slip than a sum.
  if (!text.empty() && text.find_first_not_of(kDigits) == kNowhere) return {{take_number(text)}};
  const bool has_parameter = text.find_first_of("nm") != kNowhere;
  const std::optional<Polynomial> sum = has_parameter ? take_sum(text, false) : std::nullopt;
  if (sum && text.empty() && common_divisor(*sum) <= kLargestDivisor) return *sum;
  throw BadInput(
      "expected a positive whole number, or in a family one such as 2n+1 or (n-1)/2, not " +
      in_quotes(typed));
}

std::optional<FamilyRange::Polynomial> FamilyRange::take_sum(std::string_view& text,
                                                             bool in_brackets) {
  Polynomial sum;
  do {
    const bool negative = take_prefix(text, "-");
    if (!negative && !sum.empty()) take_prefix(text, "+");
    const std::optional<Polynomial> product = take_product(text, in_brackets);
    if (!product) return std::nullopt;
    for (const Term& term : *product) sum.emplace_back(term).coefficient *= negative ? -1 : 1;
  } while (text.starts_with('+') || text.starts_with('-'));
  return sum;
}

std::optional<FamilyRange::Polynomial> FamilyRange::take_product(std::string_view& text,
                                                                 bool in_brackets) {
  const std::size_t length = text.size();
  const std::int64_t number = take_number(text);
  Term factor{text.size() != length ? number : 1};
  if (number == kPastLimit ||
      !take_powers(text, text.size() != length, factor.n_power, factor.m_power))
    return std::nullopt;
  const bool has_factor = text.size() != length;
  std::optional<Polynomial> terms = Polynomial{Term()};
  if (!in_brackets && (take_prefix(text, "(") || (has_factor && take_prefix(text, "*(")))) {
    terms = take_sum(text, true);
    if (!terms || !take_prefix(text, ")")) return std::nullopt;
  } else if (!has_factor) {
    return std::nullopt;
  }
  if (take_prefix(text, "/")) factor.divisor = take_number(text);
  if (factor.divisor < 1 || factor.divisor > kLargestDivisor) return std::nullopt;
  for (Term& term : *terms) {
    term = {term.coefficient * factor.coefficient, term.n_power + factor.n_power,
            term.m_power + factor.m_power, term.divisor * factor.divisor};
  }
  return terms;
}

std::int64_t FamilyRange::common_divisor(const Polynomial& polynomial) {
  std::int64_t common = 1;
  for (const Term& term : polynomial)
    common = std::min(std::lcm(common, term.divisor), kLargestDivisor + 1);
  return common;
}

bool FamilyRange::uses(char parameter) const {
  const auto has_it = [&](const Term& term) {
    return (parameter == 'n' ? term.n_power : term.m_power) > 0;
  };
  return std::ranges::any_of(first_, has_it) || std::ranges::any_of(last_, has_it);
}

bool FamilyRange::is_cut_by_n() const {
  const bool starts_fixed = std::ranges::all_of(first_, [](Term t) { return t.n_power == 0; });
  return !uses('n') || (starts_fixed && last_ == Polynomial{{1, 1, 0}});
}

std::int64_t FamilyRange::value_of(const Polynomial& polynomial, Member at, bool rounds_up) {
  const std::int64_t divisor = common_divisor(polynomial);
  std::int64_t sum = 0;
  for (const Term& term : polynomial) {
    std::int64_t product = divisor / term.divisor;
    if (__builtin_mul_overflow(product, term.coefficient, &product)) return kPastLimit;
    for (int factor = 0; factor < term.n_power + term.m_power; ++factor) {
      const int parameter = (factor < term.n_power ? at.n : at.m).value_or(0);
      if (__builtin_mul_overflow(product, parameter, &product)) return kPastLimit;
    }
    if (__builtin_add_overflow(sum, product, &sum)) return kPastLimit;
  }
  // Division rounds towards zero.
  std::int64_t quotient = sum / divisor;
  if (sum % divisor != 0 && rounds_up == (sum > 0)) quotient += rounds_up ? 1 : -1;
  return std::clamp(quotient, -kPastLimit, kPastLimit);
}

bool is_printed_row(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find(','), text.size()));
  return std::ranges::count(rest, ',') >= 5 &&
         (rest.starts_with(",P,") || rest.starts_with(",N,") || rest.starts_with(",unknown,"));
}

BarePosition bare_position(std::string_view text) {
  constexpr std::string_view kFunction = "numericalsemigroup";
  constexpr std::string_view kPrintedBySage = "numerical semigroup generated by";
  text = text.substr(0, text.find(is_printed_row(text) ? ',' : '#'));
  const std::string lower = lowered(text);
  if (const std::size_t at = lower.find(kPrintedBySage); at != kNowhere)
    return {trimmed(text.substr(at + kPrintedBySage.size()), " \t,;\"")};
  const std::size_t name = lower.find(kFunction);
  const std::size_t open = text.find('(', name);
  if (open == kNowhere) {
    // A list in brackets may be given a name too, as in S = {4, 5}.
    const std::string_view value = trimmed(text.substr(text.find('=') + 1));
    const bool is_list =
        value.find_first_of("{<[") == 0 && value.find_first_of(kDigits) != kNowhere;
    return {is_list && text.find('=') != kNowhere ? value : text};
  }
  const std::string_view before = trimmed(std::string_view(lower).substr(0, name));
  const std::string_view by =
      trimmed(std::string_view(lower).substr(name, open - name)).substr(kFunction.size());
  const bool is_assigned =
      before.empty() || before.ends_with('=') || before == "gap>" || before == "sage:";
  std::string_view inner = trimmed(text.substr(open + 1), kSeparators);
  if (!is_assigned || !inner.ends_with(')') ||
      !(by.empty() || by == "bygaps" || by.ends_with("generators"))) {
    throw BadInput("expected NumericalSemigroup(...) or NumericalSemigroupByGaps(...), not " +
                   in_quotes(text));
  }
  inner = trimmed(inner.substr(0, inner.size() - 1));
  const bool by_gaps = take_prefix(inner, "\"gaps\"") || by == "bygaps";
  take_prefix(inner, "\"generators\"");
  return {unwrapped(inner).empty() ? "" : inner, by_gaps};
}

std::vector<std::string> parts_of(std::string_view text) {
  const std::string_view bare = unwrapped(trimmed(text));
  const std::string inner = without_spaced_operators(bare);
  std::vector<std::string> parts;
  for (const std::string_view part : words_of(inner, kSeparators)) {
    if (part.data() != inner.data() && part.data()[-1] == ',' && part.size() == 3 &&
        part[0] == '0') {
      throw BadInput("a comma separates numbers, so write thousands without one: " +
                     in_quotes(text));
    }
    require_room_after(parts.size());
    parts.emplace_back(part);
  }
  if (trimmed({text.begin(), bare.begin()}, kSeparators).ends_with('['))
    apply_gap_step(parts, trimmed(text, kSeparators));
  return parts;
}

Family::Family(std::string_view text) : text_(text) {
  const BarePosition bare = bare_position(text);
  by_gaps_ = bare.by_gaps;
  if (trimmed(bare.numbers, kSeparators).empty()) throw BadInput("it has no numbers");
  for (const std::string& part : parts_of(bare.numbers)) parts_.emplace_back(part);
}

void Family::require_room_for(std::size_t members) {
  if (members <= kMostMembers) return;
  throw BadInput(fmt::format("more than the limit of {} positions", kMostMembers));
}

bool Family::uses(char parameter) const {
  return std::ranges::any_of(parts_, [&](const auto& part) { return part.uses(parameter); });
}

bool Family::is_whole_at(Member parameters) const {
  return std::ranges::none_of(parts_, [&](auto& part) { return part.is_fraction(parameters); });
}

std::vector<int> Family::at(Member parameters, bool as_gaps) const {
  if (!is_whole_at(parameters))
    throw BadInput(fmt::format("a term of {} is not whole", in_quotes(text_)));
  std::vector<int> numbers;
  for (const FamilyRange& part : parts_) {
    for (std::int64_t x = part.first(parameters), last = part.last(parameters); x <= last;
         x += part.step()) {
      if (x < 1) throw BadInput(fmt::format("{} is not positive", x));
      require_room_after(numbers.size());
      numbers.push_back(static_cast<int>(x));
    }
  }
  return as_gaps || by_gaps_ ? generators_from_gaps(numbers) : numbers;
}

std::string Member::as_prefix() const {
  return (n ? fmt::format("for n = {}, ", *n) : "") + (m ? fmt::format("for m = {}, ", *m) : "");
}

std::vector<Member> members_of(const Family& family, const std::optional<Range>& ns,
                               const std::optional<FamilyRange>& ms) {
  if (ms && ms->uses('m')) throw BadInput("the range of m may use n, but not m", "m");
  require_parameter(family.uses('n') || (ms && ms->uses('n')), ns.has_value(), "n");
  require_parameter(family.uses('m'), ms.has_value(), "m");
  const Range range = ns.value_or(Range{0, 0});
  Family::require_room_for(((range.last - range.first) / range.step) + 1);

  std::vector<Member> members;
  for (int n = range.first; n <= range.last; n += range.step) {
    const Member row = {ns ? std::optional(n) : std::nullopt};
    if (!ms) members.push_back(row);
    for (std::int64_t m = ms ? ms->first({n}) : 1; ms && m <= ms->last({n}); m += ms->step()) {
      Family::require_room_for(members.size() + 1);
      members.push_back({row.n, static_cast<int>(m)});
    }
  }
  const auto has_fraction = [&](Member member) { return !family.is_whole_at(member); };
  if (std::erase_if(members, has_fraction) > 0 && members.empty()) {
    throw BadInput(fmt::format("a term of {} is not whole in any row", in_quotes(family.text())),
                   "position");
  }
  return members;
}

std::vector<int> parse_position(std::string_view text, bool as_gaps) {
  const Family family(text);
  if (family.uses('n') || family.uses('m')) {
    throw BadInput(in_quotes(text) + " is a family; sweep it with table and `n`");
  }
  return family.at({}, as_gaps);
}

}  // namespace sylver
