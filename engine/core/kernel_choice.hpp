// Choosing by name among the kernels that a processor has, which are listed fastest first.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <vector>

#include "sylver/core/errors.hpp"

namespace sylver {

/// Gives the fastest kernel if none has the name.
template <class K>
const K& prefer_kernel(const std::vector<const K*>& kernels, std::string_view name) {
  for (const K* kernel : kernels) {
    if (name == kernel->name) return *kernel;
  }
  return *kernels.front();
}

/// "auto" is the fastest. Throws BadInput if none has the name.
template <class K>
const K& require_kernel(const std::vector<const K*>& kernels, std::string_view name) {
  const K& chosen = prefer_kernel(kernels, name);
  if (name == "auto" || name == chosen.name) return chosen;
  std::vector<std::string_view> names;
  for (const K* kernel : kernels) names.push_back(kernel->name);
  throw BadInput(
      fmt::format("this processor has no kernel '{}'; it has {}", name, fmt::join(names, ", ")));
}

}  // namespace sylver
