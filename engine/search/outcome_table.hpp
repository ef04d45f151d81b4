// What a search for outcomes remembers. Few positions are P, and an N-position is quickly proved
// again from its P-option. So the P-positions are all kept, and the N-positions only cached.
//
// Most questions are "is this P?" with the answer no. A Bloom filter, small enough to stay in the
// processor's cache, answers those; a yes is always confirmed against the whole key.
//
// Concurrency: any threads may look up and store at once; grow() needs the table to itself.
#pragma once

#include "sylver/search/key_filter.hpp"
#include "sylver/search/lossy_set.hpp"
#include "sylver/search/transposition_table.hpp"

namespace sylver {

class OutcomeTable {
 public:
  /// Starts small, and grows to at most `most_bytes`.
  OutcomeTable(int key_bits, std::uint64_t most_bytes);

  /// Keys are passed as this many words, with zeros after the key's own bits.
  [[nodiscard]] std::size_t words() const { return p_.words(); }
  [[nodiscard]] Word hash_of(const Word* key) const { return p_.hash_of(key); }
  [[nodiscard]] std::size_t p_positions() const { return p_.size(); }
  [[nodiscard]] std::uint64_t bytes() const;

  /// The filter holds every stored P-position.
  [[nodiscard]] const KeyFilter& filter() const { return filter_; }
  void prefetch_p(Word hash) const { p_.prefetch_hash(hash); }
  [[nodiscard]] bool is_p(const Word* key, Word hash) const { return p_.probe(key, hash) != 0; }
  void store_p(const Word* key, Word hash) {
    p_.store(key, hash, 1);
    filter_.add(KeyFilter::sketch({key, words()}));
  }

  /// Visits the key of each P-position. No other thread may use the table meanwhile.
  void for_each_p(Workers& workers, const std::function<void(std::span<const Word>)>& visit) const {
    p_.for_each_key(workers, visit);
  }

  void prefetch_n(Word hash) const { n_.prefetch(hash); }
  [[nodiscard]] bool is_n(const Word* key, Word hash) const { return n_.contains(key, hash); }
  void store_n(const Word* key, Word hash) { n_.insert(key, hash); }

  [[nodiscard]] bool needs_resize() const { return p_.needs_resize() || p_.full(); }
  /// Grows, if it may, until that many P-positions fit.
  void reserve(std::size_t p_positions, Workers& workers);
  /// Throws OutOfMemory if the P-positions have filled their share.
  void grow(Workers& workers);

 private:
  void fit_to_p_table();

  std::uint64_t most_bytes_;
  TranspositionTable p_;
  KeyFilter filter_;
  LossySet n_;
};

}  // namespace sylver
