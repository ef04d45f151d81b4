// Large zeroed arrays straight from the operating system. They take memory only where they are
// touched, use huge pages, and give everything back when destroyed, so a cap can count on them.
#pragma once

#include <cassert>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace sylver {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(std::byte* start) const;
};
using Pages = std::unique_ptr<std::byte, Unmap>;

inline std::size_t bytes_of(const Pages& pages) { return pages ? pages.get_deleter().bytes : 0; }

/// If there are `used` pages, the new ones start with them where the system can do that. They are
/// then not zeroed.
Pages map_pages(std::size_t bytes, Pages used = {});
void discard_first_pages(const Pages& pages, std::size_t bytes);
void keep_first_pages(Pages& pages, std::size_t bytes);

template <class T>
class PagedArray {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  PagedArray() = default;
  explicit PagedArray(std::size_t size) : pages_(map_pages(size * sizeof(T))), size_(size) {}
  /// Its items are arbitrary, since it takes over the memory of `used` as far as that goes.
  PagedArray(std::size_t size, Pages used)
      : pages_(map_pages(size * sizeof(T), std::move(used))), size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return reinterpret_cast<T*>(pages_.get()); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }
  T& operator[](std::size_t i) const { return data()[i]; }
  /// Gives back the memory of the first items, which are never read again.
  void discard_front(std::size_t count) { discard_first_pages(pages_, count * sizeof(T)); }
  void shrink(std::size_t size) {
    assert(size <= size_);
    keep_first_pages(pages_, size * sizeof(T));
    size_ = size;
  }
  /// Leaves the array empty.
  Pages release() {
    size_ = 0;
    return std::move(pages_);
  }

 private:
  Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace sylver
