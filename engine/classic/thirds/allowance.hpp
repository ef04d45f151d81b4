// The memory of a thirds table, whose size shows only as it grows.
//
// Concurrency: threads may change different leases at once.
#pragma once

#include <atomic>
#include <cstdint>

#include "sylver/core/errors.hpp"

namespace sylver::thirds {

struct Allowance {
  std::uint64_t most = 0;
  std::atomic<std::uint64_t> used = 0;
};

/// A lease holds a part of the allowance for as long as it lives.
class Lease {
 public:
  explicit Lease(Allowance& allowance) : allowance_(allowance) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { allowance_.used -= bytes_; }

  /// Throws OutOfMemory if all leases together now exceed the allowance.
  void resize(std::uint64_t bytes) {
    const std::uint64_t used = allowance_.used += bytes - bytes_;
    bytes_ = bytes;
    if (used > allowance_.most) throw OutOfMemory();
  }
  void grow(std::uint64_t bytes) { resize(bytes_ + bytes); }

 private:
  Allowance& allowance_;
  std::uint64_t bytes_ = 0;
};

}  // namespace sylver::thirds
