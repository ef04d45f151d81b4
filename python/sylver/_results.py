"""What the commands return, and how it shows itself in a terminal and in Jupyter."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, fields
from functools import cached_property
from html import escape
from typing import Any, TypeAlias

from ._arguments import Path
from ._running import run
from ._semigroup import Semigroup

Row: TypeAlias = dict[str, Any]

_MOST_NUMBERS_DRAWN = 200
_CELL = "display:inline-block;min-width:2em;margin:1px;text-align:center;border-radius:3px;"
_WINS = _CELL + "background:#0072b2;color:#fff;font-weight:bold;border:1px solid #0072b2"
_IN_PLAY = _CELL + "border:1px solid #888"
_TAKEN = _CELL + "opacity:.35;text-decoration:line-through;border:1px solid transparent"


def _spaced(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))


@dataclass(slots=True)
class Answer:
    """What is known of one position."""

    game: str
    #: This is None in classic and euclid.
    n: int | None
    #: The moves played on {2..n}, the minimal generators in classic, or the sheet in euclid.
    position: list[int]
    #: "P" if the player to move loses, "N" if that player wins, or "unknown".
    outcome: str
    #: "A", "B" or "unknown". A moves first on {2..n}, and elsewhere is the player to move.
    #: A Semigroup counts as one move for each of its generators up to n.
    winner: str
    nim: int | None
    winning_moves: list[int]
    #: If this is False, there may be more winning moves.
    moves_complete: bool
    method: str
    reason: str
    rules: str = ""
    #: The legal moves, in a game on {2..n} and in a Tablebase.
    in_play: list[int] | None = field(default=None, repr=False)
    #: Whether it rests on a fact that was imported into the book.
    assumed: bool = False
    #: The other keys of `sylver solve --json`, such as `gcd` and `open_moves`.
    details: Row = field(default_factory=dict, repr=False)
    #: The imported claims that it rests on, each with its `generators`, `outcome` and `source`.
    assumes: list[Row] = field(default_factory=list, repr=False)

    @classmethod
    def from_fields(cls, keys: Row) -> Answer:
        details = dict(keys)
        position = details.pop("moves", None) or details.pop("generators", None) or []
        own = {f.name: details.pop(f.name) for f in fields(cls) if f.name in details}
        return cls(**{"n": None, "position": position, **own}, details=details)

    def _lines(self) -> list[tuple[str, str]]:
        game = f"{self.game} ({self.rules})" if self.rules else self.game
        if self.n is None:
            position = f"{game} {{{', '.join(map(str, self.position))}}}"
        else:
            played = f" after {_spaced(self.position)}" if self.position else ""
            position = f"{game} on {{2..{self.n}}}{played}"
        outcome = {
            "P": f"P: the player to move loses, and {self.winner} wins",
            "N": f"N: the player to move, {self.winner}, wins",
        }.get(self.outcome, self.outcome)
        more = " (perhaps more)" if self.winning_moves and not self.moves_complete else ""
        lines = [
            ("position", position),
            ("outcome", outcome + (" (assumed)" if self.assumed else "")),
            ("nim-value", "" if self.nim is None else str(self.nim)),
            ("winning moves", _spaced(self.winning_moves) + more),
            ("reason", self.reason),
        ]
        return [(label, text) for label, text in lines if text]

    def __str__(self) -> str:
        return "\n".join(f"{label:15}{text}" for label, text in self._lines())

    def _number_line(self) -> str:
        """Box the numbers in play, fill those that are known to win, and strike out the rest."""
        in_play = self.in_play
        if 0 < (self.details.get("frobenius") or 0) <= _MOST_NUMBERS_DRAWN:
            in_play = Semigroup(self.position).gaps
        last = self.n or max(in_play or [0])
        if in_play is None or last > _MOST_NUMBERS_DRAWN:
            return ""
        styles = dict.fromkeys(in_play, _IN_PLAY) | dict.fromkeys(self.winning_moves, _WINS)
        return "".join(
            f'<span style="{styles.get(x, _TAKEN)}">{x}</span>' for x in range(2, last + 1)
        )

    def _repr_html_(self) -> str:
        left = 'style="text-align:left"'
        rows = "".join(
            f"<tr><th {left}>{label}</th><td {left}>{escape(text)}</td></tr>"
            for label, text in self._lines()
        )
        return f"<div><table>{rows}</table><div>{self._number_line()}</div></div>"


@dataclass
class Proof:
    """What the checker has found a certificate to prove. `print` gives it in words."""

    #: If this is False, nothing is claimed outright: the certificate has hypotheses, or is too
    #: large to be checked at once.
    verified: bool = False
    game: str | None = None
    n: int | None = None
    position: list[int] = field(default_factory=list)
    outcome: str = "unknown"
    winner: str = "unknown"
    nim: int | None = None
    winning_moves: list[int] = field(default_factory=list)
    moves_complete: bool = False
    rules: str = ""
    #: The number of positions that the certificate lists.
    entries: int | None = None
    #: The checker has tested the hypotheses of these, and takes them on trust.
    theorems: list[str] = field(default_factory=list)
    #: The certificate assumes that these infinite positions are P.
    hypotheses: list[list[int]] = field(default_factory=list)
    #: What follows from the hypotheses, under the keys from `outcome` to `moves_complete`.
    conditional: Row | None = None
    #: It has the strategy too, under `explain`.
    words: str = field(default="", repr=False)
    #: This is the certificate's text, unless that is in a file.
    certificate: str | None = field(default=None, repr=False)

    @classmethod
    def from_fields(cls, keys: Row) -> Proof:
        words = keys["words"].strip() or "The certificate has not been checked; give it to verify."
        return cls(
            **{f.name: keys[f.name] for f in fields(cls) if f.name in keys} | {"words": words}
        )

    def __str__(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.words)}</pre>"


@dataclass(frozen=True)
class Tree:
    """A game tree. Drawing it needs Graphviz, and raises OSError without."""

    dot: str = field(repr=False)

    @cached_property
    def svg(self) -> str:
        return str(run("draw", ["svg", self.dot], {}))

    def save(self, path: Path) -> None:
        """Write it as .dot, .svg or .pdf, as the name ends."""
        ending = os.path.splitext(path)[1]
        run("draw", [ending.removeprefix("."), self.dot], {"output": path})

    def _repr_svg_(self) -> str:
        return self.svg
