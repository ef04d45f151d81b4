"""A table that is solved once and kept, and its positions as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Integer, Position, position_text
from ._commands import words_for
from ._keywords import FilterKeywords, TablebaseKeywords
from ._results import Answer, Row
from ._running import listing_keywords, run
from ._semigroup import Semigroup

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

_PAST_EVERY_MOVE = 2**31


class Positions:
    """Positions of a Tablebase, in no fixed order. Item i of each array is about position i.

    `columns` goes straight into `pandas.DataFrame`, and each column is an attribute too. Iterating
    gives each position as a Semigroup.
    """

    def __init__(self, columns: list[tuple[str, _core.Column]], width: int) -> None:
        import numpy as np

        buffers = {name.replace("-", "_"): column for name, column in columns}
        self._sets = {
            name: np.asarray(buffers.pop(name)).view(np.uint8)
            for name in ("gaps", "winning_moves")
            if name in buffers
        }
        self._width = width
        #: These are outcome, multiplicity, genus, frobenius, and the others that were asked for.
        self.columns: dict[str, NDArray[Any]] = {
            name: np.asarray(column) for name, column in buffers.items()
        }
        for name, words in ("outcome", ["P", "N"]), ("symmetry", _core.symmetries):
            if name in self.columns:
                self.columns[name] = np.array(words)[self.columns[name]]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name in vars(self).get("columns", ()):
            return self.columns[name]
        raise AttributeError(
            f"these positions have no {name!r}; a keyword of that name asks for it"
        )

    def _matrix(self, name: str, rows: slice = slice(None)) -> NDArray[Any]:
        import numpy as np

        if name not in self._sets:
            raise AttributeError(name)
        masks = self._sets[name].reshape(len(self), -1 if len(self) else 16)[rows]
        return np.unpackbits(masks, axis=1, count=self._width, bitorder="little").view(np.bool_)

    @cached_property
    def gaps(self) -> NDArray[Any]:
        """`gaps[i, x]` says whether x is a gap of position i."""
        return self._matrix("gaps")

    @cached_property
    def winning_moves(self) -> NDArray[Any]:
        """`winning_moves[i, x]` says whether x wins in position i."""
        return self._matrix("winning_moves")

    def __len__(self) -> int:
        return len(self.columns["outcome"])

    def __getitem__(self, i: Integer) -> Semigroup:
        row = range(len(self))[index(i)]
        return Semigroup.from_gaps(self._matrix("gaps", slice(row, row + 1))[0].nonzero()[0])

    def __iter__(self) -> Iterator[Semigroup]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self):,} positions, with {', '.join([*self.columns, *self._sets])}>"


class Tablebase:
    """A position and all that follow it, solved once and kept at a few bits each.

    It takes simplified, knockout-strict, and a position of classic whose Frobenius number is at
    most 127. Any threads may use it at once.

    >>> table = Tablebase("simplified", n=30, nim=True)
    >>> table.solve([5, 14]).outcome
    'N'
    """

    @listing_keywords(TablebaseKeywords)
    def __init__(
        self, game: str, position: Position | None = None, **options: Unpack[TablebaseKeywords]
    ) -> None:
        """Solve the table. Raise TooLarge if it cannot be kept, or Stopped if the time runs out."""
        self._core: _core.Tablebase = run("tablebase", words_for(game, position, options), options)
        self.game, self.n, self.rules, self._size, self._last = self._core.subject()

    def _numbers(self, position: Any) -> list[int]:
        if isinstance(position, Semigroup):
            return position.generators
        # Text is read as the program reads it, which takes longer.
        if isinstance(position, list | tuple):
            try:
                numbers = list(map(index, position))
                if (
                    not numbers
                    or -_PAST_EVERY_MOVE < min(numbers) <= max(numbers) < _PAST_EVERY_MOVE
                ):
                    return numbers
            except TypeError:
                pass
        return self._core.read(position_text(position))

    def solve(self, position: Position = ()) -> Answer:
        """Give the outcome and all winning moves, in microseconds.

        The position is written from the start of the game, as for `sylver.solve`. Raise ValueError
        unless it is in the table.
        """
        return Answer(self.game, self.n, *self._core.solve(self._numbers(position)))

    def options(self, position: Position = ()) -> list[int]:
        """Give the legal moves that do not lose at once."""
        return self._core.options(self._numbers(position))

    def positions(self, **filter: Unpack[FilterKeywords]) -> Positions:
        """List positions as NumPy arrays. Raise TooLarge if they do not fit in `memory`.

        `outcome` selects "P" or "N". A number or a range selects by `nim`, `multiplicity`, `genus`,
        `frobenius`, `type` or `embedding_dimension`, or by one of the `winning_moves`. `symmetry`
        selects "symmetric", "pseudo-symmetric", "irreducible" or "none". True only adds the column.
        """
        if "by" in filter:
            raise TypeError("unexpected keyword argument 'by'; count takes it")
        return Positions(run(_core.Call("listing", table=self._core), [], filter), self._last + 1)

    def count(
        self, by: str | Iterable[str] | None = None, **filter: Unpack[FilterKeywords]
    ) -> list[Row]:
        """Count what `positions` would list, in groups by the columns that `by` names.

        >>> Tablebase("simplified", n=13).count(by="outcome")
        [{'outcome': 'P', 'count': 58}, {'outcome': 'N', 'count': 218}]
        """
        call = _core.Call("listing", table=self._core)
        return list(run(call, [], {"by": by, **filter}, {"count": "true"}))

    def __len__(self) -> int:
        return int(self._size)

    def __repr__(self) -> str:
        words = [
            self.game,
            self.rules,
            f"n={self.n}" if self.n else "",
            f"{self._size:,} positions",
        ]
        return f"<Tablebase {', '.join(word for word in words if word)}>"
