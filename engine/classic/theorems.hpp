// The theorems about Conway's game that decide a position without search. Sources: Berlekamp,
// Conway and Guy, Winning Ways, ch. 18; Sicherman, Integers 2 (2002), G02. docs/games.md states
// them, and the tests hold each against search.
#pragma once

#include "sylver/core/evidence.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

/// An ender is a finite position in which no two different gaps add up to the Frobenius number.
/// Every ender but {2, 3} is N. With two generators that is Hutchings' theorem.
std::optional<Theorem> n_as_ender(const Monoid& position);

/// A short position is gS with S a quiet ender, or {g} with g > 3. A winning move that is coprime
/// to g is then a gap of S, by the theorem that is returned.
std::optional<Theorem> as_short(const Monoid& position);

/// Hutchings shows {p} to be P for a prime p > 3, and pairing {8, 12} and {8, 12, 8k + 2, 8k + 6}.
std::optional<Theorem> p_by_theorem(const Monoid& position);

/// Finds the least prime p > 3 that divides the gcd. Naming p leaves {p}, if it is not named yet.
std::optional<int> hutchings_prime(const Monoid& position);

/// Gives the answer to x > 1 in the pairing strategy of {8, 12}, for an x that is no member.
int mate_of(int x);

}  // namespace sylver
