// The readers that the table of options is made of. Each parses the text of a value into the
// variable that it is given, and throws BadInput with what it expected.
#pragma once

#include "experiments/options/flag_table.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli::reading {

using enum ValueKind::Trait;

inline constexpr ValueKind kText = {kWords, "str"};
inline constexpr ValueKind kTexts = {kWords | kList | kAddsUp, "Texts"};
inline constexpr ValueKind kRange = {kWords | kNumber, "Range"};
inline constexpr ValueKind kNumbers = {kWords | kNumber | kList, "Numbers"};
inline constexpr ValueKind kTime = {kWords | kNumber, "Time"};
inline constexpr ValueKind kOptionalRange = {kBare | kWords, "Range"};

inline Flag::Reader toggle(bool& value) {
  return {{kBare, "bool"}, [&value](Text text) {
            value = parse_choice(text, "value", std::array<Text, 2>{"false", "true"}) == 1;
          }};
}

template <class Integer>
Flag::Reader integer(std::optional<Integer>& value, std::int64_t least, std::int64_t most) {
  return {{kNumber, "Integer"}, [&value, least, most](Text text) {
            value = static_cast<Integer>(parse_integer(text, least, most));
          }};
}

inline Text nonblank(Text text) {
  if (trimmed(text).empty()) throw BadInput("expected some text");
  return text;
}

inline Flag::Reader words(std::string& value) {
  return {kText, [&value](Text text) { value = decode_text(nonblank(text)); }};
}

/// `names` has spaces between the choices.
inline Flag::Reader choice(std::string& value, Text names) {
  return {kText, [&value, names = words_of(names)](Text text) {
            value = names[parse_choice(nonblank(text), "value", names)];
          }};
}

inline Flag::Reader path(std::filesystem::path& value, bool is_folder = false) {
  return {{kWords | kPath, "Path"}, [&value, is_folder](Text text) {
            if (text.empty() || text.find('\0') != kNowhere) throw BadInput("expected a path");
            if (text == "-" && is_folder) throw BadInput("expected a folder, not -");
            value = text;
          }};
}

inline Flag::Reader paths(std::vector<std::filesystem::path>& list) {
  return {{kWords | kPath | kMany, "Path"}, [&list](Text text) {
            for (std::size_t at = 0; at <= text.size();) {
              const std::size_t end = std::min(text.find('\0', at), text.size());
              path(list.emplace_back()).store(text.substr(at, end - at));
              at = end + 1;
            }
          }};
}

inline Flag::Reader folder(std::filesystem::path& value) { return path(value, true); }

inline Flag::Reader book(std::optional<std::filesystem::path>& value) {
  return {{kWords | kPath, "Path | bool"}, [&value](Text text) {
            if (text.empty() || text == "-" || text.find('\0') != kNowhere)
              throw BadInput("expected a file, or none");
            value = text == kNoBook ? "" : text;
          }};
}

inline Flag::Reader seconds(std::optional<double>& value) {
  return {kTime, [&value](Text text) {
            value = parse_seconds(text);
            if (*value <= 0) throw BadInput("must be more than 0");
          }};
}

inline Flag::Reader memory(std::optional<std::uint64_t>& value) {
  return {{kWords | kNumber, "Size"}, [&value](Text text) {
            value = parse_bytes(text);
            if (*value >= 16 * kMiB) return;
            throw BadInput(fmt::format("must be at least 16M, and {} is {}", in_quotes(text),
                                       format_bytes(*value)));
          }};
}

inline Flag::Reader disk(std::optional<std::uint64_t>& value) {
  return {{kWords | kNumber, "Size"}, [&value](Text text) {
            value = parse_bytes(text);
            // A bare 50 is more likely to mean gigabytes than bytes.
            if (*value == 0 || *value >= kMiB) return;
            throw BadInput(fmt::format("must be 0 or at least 1M, and {} is {}", in_quotes(text),
                                       format_bytes(*value)));
          }};
}

inline Flag::Reader number_set(std::optional<NumberSet>& value) {
  return {{kNumbers.traits | kAddsUp, "Numbers"}, [&value](Text text) { value = NumberSet(text); }};
}

inline Flag::Reader claims(std::vector<Claim>& list) {
  return {kTexts, [&list](Text text) {
            do {
              const Text claim = text.substr(0, text.find(';'));
              list.emplace_back(claim);
              text = trimmed(text.substr(std::min(claim.size() + 1, text.size())));
            } while (!text.empty());
          }};
}

/// Gives 0 for P and 1 for N.
inline int outcome_index(Text text, Text what) {
  return static_cast<int>(parse_choice(text, what, std::array<Text, 2>{"p", "n"}));
}

/// Every list of positions shows some invariants. A bare flag adds one of the others.
inline Flag::Reader bounds(PositionFilter& filter, Invariant which) {
  const bool is_optional = which == kNimOf || which >= kTypeOf;
  return {is_optional ? kOptionalRange : kRange, [&filter, which](Text text) {
            const Range any = {0, kLargestN + 1};
            const Range range = text == "true" ? any : parse_range(text, any);
            filter[which] = {range.first, range.last};
          }};
}

inline Flag::Reader symmetry(PositionFilter& filter) {
  return {{kBare | kWords, "str | bool"}, [&filter](Text text) {
            const std::array<Text, 4> names = {kSymmetryNames[0], kSymmetryNames[1],
                                               kSymmetryNames[2], "irreducible"};
            const std::array<PositionFilter::Bounds, 4> kinds = {{{0, 0}, {1, 1}, {2, 2}, {1, 2}}};
            filter[kSymmetryOf] = {0, 2};
            if (text != "true") filter[kSymmetryOf] = kinds[parse_choice(text, "symmetry", names)];
          }};
}

inline Flag::Reader groups(std::vector<Invariant>& by) {
  return {kTexts, [&by](Text text) {
            for (std::size_t at = 0; at <= text.size();) {
              const std::size_t end = std::min(text.find_first_of(",;", at), text.size());
              const auto which = static_cast<Invariant>(
                  parse_choice(text.substr(at, end - at), "grouping", kInvariantNames));
              if (std::ranges::count(by, which) == 0) by.push_back(which);
              at = end + 1;
            }
          }};
}

}  // namespace sylver::cli::reading
