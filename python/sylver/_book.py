"""The lasting store of solved positions of Conway's game."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Path, Position, position_text
from ._keywords import Checking, Limits, Selection
from ._results import Row
from ._running import Result, run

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

    def _run(self, action: str, position: Position | None, options: Mapping[str, Any]) -> Result:
        words = [action] if position is None else [action, position_text(position)]
        return run("book", words, options, {"book": self.path})

    def facts(self, position: Position | None = None, **selection: Unpack[Selection]) -> list[Row]:
        """Give a row for each fact, with where it came from."""
        return self._run("list", position, selection).objects

    def export(self, output: Path | None = None, **selection: Unpack[Selection]) -> list[Row]:
        """Give a row for each position, or write those rows to the CSV `output` and give none."""
        return self._run("export", None, {"output": output, **selection}).objects

    def import_csv(self, *files: Path, outcome: str | None = None) -> int:
        """Add facts as assumed, and return how many are new. A bare list needs its `outcome`."""
        words = ["import", *(os.fspath(file) for file in files)]
        return int(
            run("book", words, {"outcome": outcome}, {"book": self.path}).objects[0]["added"]
        )

    def check(self, position: Position | None = None, **options: Unpack[Checking]) -> Row:
        """Compute facts again, for a minute or `time`. Count the `confirmed` and `not_reached`."""
        return self._run("check", position, options).objects[0]

    def withdraw(
        self, position: Position | None = None, **selection: Unpack[Selection]
    ) -> list[str]:
        """Remove facts with all that rests on them, and say which they were."""
        return self._run("withdraw", position, selection).text.splitlines()

    def strategy(self, position: Position, **limits: Unpack[Limits]) -> str:
        """Give the strategy file of a P-position: the answer to each move."""
        return self._run("strategy", position, limits).document.decode()

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"Book({self.path!r})"
