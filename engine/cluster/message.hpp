// Values as bytes, between ranks that run the same program. A type that cannot be copied as bytes
// lists its members in a function `fields(T&)` that returns std::tie of them.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "sylver/core/errors.hpp"

namespace sylver {
namespace message {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Reading and writing are one walk; `copy(address, bytes)` moves the bytes either way.
template <class T, class Copy>
void walk(T& value, const Copy& copy) {
  if constexpr (Plain<T>) {
    copy(&value, sizeof value);
  } else if constexpr (requires { value.resize(0); }) {
    std::size_t size = value.size();
    walk(size, copy);
    value.resize(size);
    if constexpr (Plain<typename T::value_type>) {
      if (size > 0) copy(value.data(), size * sizeof(value[0]));
    } else {
      for (auto& item : value) walk(item, copy);
    }
  } else if constexpr (requires { value.has_value(); }) {
    bool present = value.has_value();
    walk(present, copy);
    if (present) walk(value ? *value : value.emplace(), copy);
  } else {
    std::apply([&](auto&... field) { (walk(field, copy), ...); }, fields(value));
  }
}

}  // namespace message

template <class T>
std::string to_message(T value) {
  std::string bytes;
  message::walk(value, [&](const void* from, std::size_t size) {
    bytes.append(static_cast<const char*>(from), size);
  });
  return bytes;
}

template <class T>
T from_message(std::string_view bytes) {
  T value{};
  message::walk(value, [&](void* to, std::size_t size) {
    if (size > bytes.size()) throw SystemFailure("a message from another rank is cut short");
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  });
  return value;
}

}  // namespace sylver
