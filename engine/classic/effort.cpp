#include "sylver/classic/effort.hpp"

#include <numeric>

#include "sylver/classic/finite_solver.hpp"

namespace sylver {
namespace {

/// The residues d apart can vary against each other by about as many gaps as d or -d has. This sums
/// the logarithm of that freedom over the tightest links that join all residues, but for the last
/// link, whose length the genus already counts.
double freedom_of(const Monoid& finite) {
  const int m = finite.multiplicity();
  std::vector<std::pair<double, int>> links;
  for (int d = 1; d < m; ++d) {
    links.emplace_back(1 + static_cast<double>(finite.kunz(d)) + (1.0 * d / m), d);
  }
  std::ranges::sort(links);
  double sum = 0;
  double last = 0;
  for (int parts = m; const auto& [length, d] : links) {
    const int joined = parts - std::gcd(parts, d);
    if (joined == 0) continue;
    last = std::log2(length);
    sum += joined * last;
    parts -= joined;
  }
  return sum - last;
}

/// The formula is a least-squares fit to 60 searches of up to 24 million positions; most are within
/// a factor of 4.
int finite_level(const Monoid& finite) {
  const int m = finite.multiplicity();
  if (m > FiniteSolver::kMostLanes || finite.frobenius() / m >= FiniteSolver::kMostRows) {
    return kOutOfReach;
  }
  const double genus = std::log2(static_cast<double>(finite.genus()));
  const double estimate = (1.3 * genus) + (0.55 * freedom_of(finite)) + (0.4 * m) - 4;
  return std::clamp(static_cast<int>(estimate), kFirstLevel, kOutOfReach);
}

}  // namespace

int level_of(const Monoid& position) {
  if (position.finite()) return finite_level(position);
  if (p_by_theorem(position) || hutchings_prime(position)) return kFirstLevel;
  const std::int64_t t = position.frobenius();
  if (t > FiniteSolver::kMostRows) return kOutOfReach;
  auto move = static_cast<int>(std::max<std::int64_t>(as_short(position) ? t : 3 * t, 5));
  while (std::gcd(move, position.gcd()) != 1) ++move;
  if (std::min(move, position.generators().front()) > FiniteSolver::kMostLanes) return kOutOfReach;
  return finite_level(position.with(move));
}

}  // namespace sylver
