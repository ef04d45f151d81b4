"""Numerical semigroups, which are the finite positions of the coinage games."""

from __future__ import annotations

from operator import index
from typing import Any

from . import _core
from ._arguments import Integer, Numbers, Position, position_text


def _clamped(x: Integer) -> int:
    """Every limit of the engine is far inside 64 bits."""
    return max(-(2**62), min(index(x), 2**62))


class Semigroup(_core.Semigroup):
    """The sums of some numbers whose gcd is 1. As a position, it stands for its generators.

    >>> Semigroup([4, 5]).gaps
    [1, 2, 3, 6, 7, 11]
    """

    def __init__(self, generators: Position) -> None:
        """It also reads text, such as "<4, 5>" or GAP's "NumericalSemigroup(4, 5)"."""
        super().__init__(position_text(generators))

    @classmethod
    def from_gaps(cls, gaps: Numbers) -> Semigroup:
        """The gap 1 may be left out. Raise ValueError if no semigroup has these gaps."""
        return cls(_core.generators_from_gaps(position_text(gaps, as_gaps=True)))

    @property
    def embedding_dimension(self) -> int:
        """The number of minimal generators."""
        return len(self.generators)

    @property
    def type(self) -> int:
        """The number of pseudo-Frobenius numbers."""
        return len(self.pseudo_frobenius)

    def apery_set(self, m: Integer | None = None) -> list[int]:
        """Item i is the least member that is i modulo the member m, by default the multiplicity."""
        return self._apery_set(self.multiplicity if m is None else _clamped(m))

    def after(self, move: Integer) -> Semigroup:
        """The semigroup that naming this number leaves."""
        return Semigroup([*self.generators, move])

    def __contains__(self, x: Integer) -> bool:
        return self._contains(_clamped(x))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Semigroup) and self.generators == other.generators

    def __hash__(self) -> int:
        return hash(tuple(self.generators))

    def __reduce__(self) -> tuple[Any, ...]:
        return Semigroup, (self.generators,)

    def __repr__(self) -> str:
        return f"Semigroup({self.generators})"

    def _repr_latex_(self) -> str:
        return rf"$\langle {', '.join(map(str, self.generators))} \rangle$"
