"""Numerical semigroups, which are the finite positions of the coinage games."""

from __future__ import annotations

from operator import index
from typing import Any

from . import _core
from ._arguments import Integer, Numbers, Position, position_text


def _clamped(x: Integer) -> int:
    """Every limit of the engine is far inside 64 bits."""
    return max(-(2**62), min(index(x), 2**62))


class Semigroup:
    """The sums of some numbers whose gcd is 1. As a position, it stands for its generators.

    >>> Semigroup([4, 5]).gaps
    [1, 2, 3, 6, 7, 11]
    """

    __slots__ = ("_core",)

    def __init__(self, generators: Position) -> None:
        """It also reads text, such as "<4, 5>" or GAP's "NumericalSemigroup(4, 5)"."""
        self._core = _core.Semigroup(position_text(generators))

    @classmethod
    def from_gaps(cls, gaps: Numbers) -> Semigroup:
        """The gap 1 may be left out. Raise ValueError if no semigroup has these gaps."""
        return cls(_core.generators_from_gaps(position_text(gaps, as_gaps=True)))

    @property
    def generators(self) -> list[int]:
        """The minimal generators, ascending."""
        return self._core.generators()

    @property
    def gaps(self) -> list[int]:
        """The positive integers that are no sum, ascending."""
        return self._core.gaps()

    @property
    def genus(self) -> int:
        """The number of gaps."""
        return self._core.genus()

    @property
    def frobenius(self) -> int:
        """The greatest integer that is no sum."""
        return self._core.frobenius()

    @property
    def multiplicity(self) -> int:
        """The least positive member."""
        return self._core.multiplicity()

    @property
    def embedding_dimension(self) -> int:
        """The number of minimal generators."""
        return len(self.generators)

    @property
    def pseudo_frobenius(self) -> list[int]:
        """The integers outside it that become members on adding any positive member."""
        return self._core.pseudo_frobenius()

    @property
    def type(self) -> int:
        """The number of pseudo-Frobenius numbers."""
        return len(self.pseudo_frobenius)

    @property
    def is_symmetric(self) -> bool:
        """Whether exactly half of the numbers from 0 to the Frobenius number are gaps."""
        return self._core.is_symmetric()

    @property
    def is_pseudo_symmetric(self) -> bool:
        """Whether twice the genus is the Frobenius number plus 2."""
        return self._core.is_pseudo_symmetric()

    def apery_set(self, m: Integer | None = None) -> list[int]:
        """Item i is the least member that is i modulo the member m, by default the multiplicity."""
        return self._core.apery_set(self.multiplicity if m is None else _clamped(m))

    def after(self, move: Integer) -> Semigroup:
        """The semigroup that naming this number leaves."""
        return Semigroup([*self.generators, move])

    def __contains__(self, x: Integer) -> bool:
        return self._core.contains(_clamped(x))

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
