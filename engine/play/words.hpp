// Parts of the sentences that hints and reviews share.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string>
#include <vector>

#include "sylver/core/answer.hpp"

namespace sylver {

/// Gives "4, 5 or 7" for the conjunction "or". A list with more than `most` items ends as in
/// "4, 5 or others".
template <class Item>
std::string in_a_sentence(const std::vector<Item>& items, std::string_view conjunction,
                          std::size_t most = 8) {
  if (items.size() <= 1) return fmt::format("{}", fmt::join(items, ""));
  const auto head = std::span(items).first(std::min(most, items.size() - 1));
  return fmt::format("{} {} {}", fmt::join(head, ", "), conjunction,
                     items.size() > most ? "others" : fmt::format("{}", items.back()));
}

/// Gives the clause, after a comma, that names what an answer assumes. It is usually empty.
inline std::string caveat_of(const Answer& found) {
  return found.assumed() ? ", " + assuming(found.premises()) : "";
}

}  // namespace sylver
