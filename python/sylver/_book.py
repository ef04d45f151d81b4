"""The lasting store of solved positions of Conway's game."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Path, Position, position_text
from ._keywords import BookKeywords
from ._results import Row
from ._running import run

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Book:
    """A book of classic, by default your own. Any function's `book` takes it.

    Where a method selects facts, it takes those about one position, or else all. `outcome`,
    `assumed` and `source` narrow them. A contradiction raises CheckFailed, with both sources.
    """

    def __init__(self, path: Path | None = None) -> None:
        """The file is made when the first fact is added."""
        self.path = os.fsdecode(_core.own_book() or "none") if path is None else os.fspath(path)

    def _run(self, action: str, position: Position | None, options: Mapping[str, Any]) -> Any:
        words = [action] if position is None else [action, position_text(position)]
        return run("book", words, options, {"book": self.path})

    def facts(self, position: Position | None = None, **options: Unpack[BookKeywords]) -> list[Row]:
        """Give a row for each fact, with where it came from."""
        return list(self._run("list", position, options))

    def export(self, output: Path | None = None, **options: Unpack[BookKeywords]) -> list[Row]:
        """Give a row for each position, or write those rows to the CSV `output` and give none."""
        return list(self._run("export", None, {"output": output, **options}) or [])

    def import_csv(self, *files: Path, outcome: str | None = None) -> int:
        """Add the facts of tables or of other books as assumed, and return how many are new.

        A bare list needs its `outcome`.
        """
        words = ["import", *(os.fspath(file) for file in files)]
        return int(run("book", words, {"outcome": outcome}, {"book": self.path})["added"])

    def check(self, position: Position | None = None, **options: Unpack[BookKeywords]) -> Row:
        """Compute facts again, for a minute or `time`. Count the `confirmed` and `not_reached`."""
        found = self._run("check", position, options)
        return {key: found[key] for key in ("confirmed", "not_reached")}

    def withdraw(
        self, position: Position | None = None, **options: Unpack[BookKeywords]
    ) -> list[str]:
        """Remove facts with all that rests on them, and say which they were."""
        return str(self._run("withdraw", position, options)).splitlines()

    def strategy(self, position: Position, **options: Unpack[BookKeywords]) -> str:
        """Give the strategy file of a P-position: the answer to each move."""
        return str(self._run("strategy", position, options))

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"Book({self.path!r})"
