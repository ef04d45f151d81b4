#include "sylver/search/outcome_table.hpp"

#include "sylver/core/errors.hpp"

namespace sylver {
namespace {

/// This gives the filter 16 bits for each slot, which keeps it far smaller than the table.
constexpr std::size_t kSlotsPerFilterWord = 4;
/// The cache of N-positions takes this many times the memory of the P-positions. A larger one would
/// save less than it costs to fill.
constexpr std::uint64_t kCachePerTable = 4;
/// The P-positions may take this many quarters of the memory; the filter and cache need the rest.
constexpr std::uint64_t kQuartersForP = 3;

}  // namespace

OutcomeTable::OutcomeTable(int key_bits, std::uint64_t most_bytes)
    : most_bytes_(most_bytes), p_(key_bits, 1, 1, most_bytes / 4 * kQuartersForP) {
  fit_to_p_table();
}

std::uint64_t OutcomeTable::bytes() const { return p_.bytes() + filter_.bytes() + n_.bytes(); }

void OutcomeTable::fit_to_p_table() {
  filter_ = KeyFilter(p_.slots() / kSlotsPerFilterWord);
  const std::uint64_t left = most_bytes_ - std::min(most_bytes_, bytes());
  n_ = LossySet(p_.words(), std::min(kCachePerTable * p_.bytes(), left));
}

void OutcomeTable::reserve(std::size_t p_positions, Workers& workers) {
  for (std::size_t before = 0; p_.slots() != before && p_.slots() < p_positions / 2 * 3;) {
    before = p_.slots();
    grow(workers);
  }
}

void OutcomeTable::grow(Workers& workers) {
  if (p_.full()) throw OutOfMemory();
  n_ = {};
  filter_ = {};
  p_.grow(workers);
  fit_to_p_table();
  p_.for_each_key(workers, [this](auto key) { filter_.add(KeyFilter::sketch(key)); });
}

}  // namespace sylver
