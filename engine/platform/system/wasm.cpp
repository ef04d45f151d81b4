// The back end for WebAssembly, which has one thread, one block of memory and no disk. It stands
// for machine.cpp and pages.cpp as well as for the calls of system.hpp.
#include <cstdlib>
#include <cstring>

#include "sylver/platform/machine.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/system.hpp"

namespace sylver {
namespace {

/// Addresses have 32 bits. The rest of them is left for the holes that malloc cannot give back.
constexpr std::uint64_t kWasmMemory = 2 * kGiB;
constexpr std::size_t kWasmPageBytes = 64 * kKiB;
/// The kernels load whole cache lines.
constexpr std::size_t kLineBytes = 64;

}  // namespace

int host_cores() { return 1; }
int usable_cores() { return 1; }

std::uint64_t installed_memory() { return kWasmMemory; }
std::uint64_t available_memory(const std::filesystem::path& /*root*/) { return kWasmMemory; }
std::uint64_t default_memory_cap() { return kWasmMemory; }
/// The memory of a module only grows, so its size is also its peak.
std::uint64_t peak_resident_memory() {
  return std::uint64_t{__builtin_wasm_memory_size(0)} * kWasmPageBytes;
}
std::uint64_t resident_memory() { return peak_resident_memory(); }

Disk disk_of(const std::filesystem::path& /*folder*/) { return {}; }

Pages map_pages(std::size_t bytes, Pages used) {
  used.reset();
  if (bytes == 0) return {};
  void* start = nullptr;
  if (posix_memalign(&start, kLineBytes, bytes) != 0) throw OutOfMemory();
  return {static_cast<std::byte*>(std::memset(start, 0, bytes)), {bytes}};
}

void Unmap::operator()(std::byte* start) const { std::free(start); }

// Part of an allocation cannot be given back.
void discard_first_pages(const Pages& /*pages*/, std::size_t /*bytes*/) {}
void keep_first_pages(Pages& /*pages*/, std::size_t /*bytes*/) {}

namespace os {

void read_ahead(int /*descriptor*/, std::uint64_t /*offset*/, std::uint64_t /*length*/) {}
void trim_heap() {}
bool can_trim_heap() { return false; }

}  // namespace os
}  // namespace sylver
