"""The program's commands, as functions.

Each raises ValueError for bad input, TooLarge for a job that cannot fit, CheckFailed if two
computations disagree, and OSError if the system fails.
"""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from ._arguments import Path, Position, is_list_of_positions, position_text, text_of
from ._core import Call
from ._keywords import (
    KnownKeywords,
    MovesKeywords,
    PairingKeywords,
    ProveKeywords,
    SolveKeywords,
    StatisticsKeywords,
    SweepKeywords,
    TableKeywords,
    TodoKeywords,
    TreeKeywords,
    VerifyKeywords,
)
from ._results import Answer, Proof, Row, Tree
from ._running import listing_keywords, run

if TYPE_CHECKING:
    from typing_extensions import Unpack


def words_for(game: str, position: Position | None, options: Mapping[str, Any]) -> list[str]:
    as_gaps = bool(options.get("gaps"))
    return [game] if position is None else [game, position_text(position, as_gaps)]


@listing_keywords(SolveKeywords)
def solve(game: str, position: Position | None = None, **options: Unpack[SolveKeywords]) -> Answer:
    """Solve one position: the moves played on {2..n}, the numbers named, or the sheet of euclid.

    If the time runs out, the outcome is "unknown". In classic it uses your own book, unless
    `book=False`.

    >>> solve("classic", [8, 30, 34], book=False).winning_moves
    [49337]
    """
    if "file" in options:
        raise TypeError("solve takes one position; give a file of them to table")
    return Answer.from_fields(run("solve", words_for(game, position, options), options))


@listing_keywords(TableKeywords)
def table(
    game: str,
    position: Position | Sequence[Position] | None = None,
    **options: Unpack[TableKeywords],
) -> list[Row]:
    """Solve a game for a range of n, or a family of positions, or in classic a list of them.

    The rows have the columns of the CSV, typed, and go straight into `pandas.DataFrame`.

    >>> [row["n"] for row in table("simplified", n=range(2, 20)) if row["winner"] == "B"]
    [3, 5, 7, 9, 11, 15, 17]
    """
    call = Call("table")
    if is_list_of_positions(position):
        if options.get("file") is not None:
            raise TypeError("give a list of positions or `file`, not both")
        listed = [words_for(game, one, options)[1] for one in cast(Sequence[Position], position)]
        call, position = Call("table", positions=listed), None
    return list(run(call, words_for(game, cast(Position, position), options), options))


@listing_keywords(TableKeywords)
def plan(game: str, position: Position | None = None, **options: Unpack[TableKeywords]) -> str:
    """Estimate the memory, disk and time of `table`, without solving anything."""
    return str(run("table", words_for(game, position, options), options, {"dry-run": "true"}))


@listing_keywords(SweepKeywords)
def sweep(
    name: Path,
    game: str | None = None,
    position: Position | None = None,
    **options: Unpack[SweepKeywords],
) -> list[Row]:
    """Compute a table as NAME.csv in the folder `out`, with its manifest, and return its rows.

    Without a `game`, `name` is the path of a config, and the keywords override its keys. After a
    stop or Ctrl-C, the same call goes on from the rows and checkpoints that are there.
    """
    fixed = {} if position is None else {"moves": words_for("", position, options)[1]}
    if game is None:
        return list(run("sweep", [os.fspath(name)], options, fixed))
    name = os.fspath(name)
    if not name or os.path.basename(name) != name:
        raise ValueError(f"{name!r} is no name of a table; its folder goes in `out`")
    return list(run("named sweep", [name], options, {"game": game, **fixed}))


def _paths_of(tables: Path | Iterable[Path] | None) -> list[str]:
    if tables is None:
        return []
    paths = [tables] if isinstance(tables, str | os.PathLike) else list(tables)
    if not paths:
        raise ValueError("`tables`: the list is empty; None stands for the tables that ship")
    return [os.fspath(path) for path in paths]


def _from_flag(tables: Path | Iterable[Path] | None) -> dict[str, str]:
    return {} if tables is None else {"from": "\0".join(_paths_of(tables))}


@listing_keywords(KnownKeywords)
def known(
    game: str,
    position: Position | None = None,
    tables: Path | Iterable[Path] | None = None,
    **options: Unpack[KnownKeywords],
) -> list[Row]:
    """Add up stored tables to one row for each n, with its checks, source and moves left.

    `tables` are CSVs, manifests or folders, as after --from. The default is the tables that ship.
    Nothing is solved. Raise CheckFailed, with both sources, if two tables contradict each other.

    >>> [(row["winner"], row["winning_moves"]) for row in known("simplified", n=132)]
    [('A', [5])]
    """
    return list(run("known", words_for(game, position, options), options, _from_flag(tables)))


@listing_keywords(TodoKeywords)
def todo(
    game: str,
    position: Position | None = None,
    tables: Path | Iterable[Path] | None = None,
    **options: Unpack[TodoKeywords],
) -> list[str]:
    """List the work that `known` leaves open, as shell commands with estimates, cheapest first."""
    fixed = {"todo": "true", **_from_flag(tables)}
    return str(run("known", words_for(game, position, options), options, fixed)).splitlines()


@listing_keywords(StatisticsKeywords)
def statistics(
    tables: Path | Iterable[Path] | None = None, **options: Unpack[StatisticsKeywords]
) -> Row:
    """Count the winning openings of stored tables. The default is the tables that ship.

    The key `groups` has a row for each combination of the values of `by`, or else for each parity.

    >>> groups = statistics(n=range(12, 15), by="n")["groups"]
    >>> [(group["n"], group["winning"]) for group in groups]
    [(12, 4), (13, 1), (14, 3)]
    """
    return dict(run("statistics", _paths_of(tables), options))


@listing_keywords(MovesKeywords)
def moves(
    game: str, position: Position | None = None, **options: Unpack[MovesKeywords]
) -> list[Row]:
    """Give a row for each option, about the position after it. A move with outcome "P" wins.

    >>> [row["move"] for row in moves("simplified", n=13) if row["outcome"] == "P"]
    [5]
    """
    return list(run("moves", words_for(game, position, options), options))


@listing_keywords(TreeKeywords)
def tree(game: str, position: Position | None = None, **options: Unpack[TreeKeywords]) -> Tree:
    """Give the game tree, which draws itself in Jupyter. Raise Stopped if the time runs out."""
    if "output" in options:
        raise TypeError("unexpected keyword argument 'output'; the Tree has a method save")
    return Tree(run("tree", words_for(game, position, options), options))


@listing_keywords(ProveKeywords)
def prove(game: str, position: Position | None = None, **options: Unpack[ProveKeywords]) -> Proof:
    """Make a certificate of who wins, or with `all` and `nim` of the whole row.

    It goes to the file `output`, or else into the Proof. One of up to 200,000 positions is checked
    at once, and a larger one needs `verify`. Raise Stopped if the time runs out. With `search_to`,
    a provisional outcome gets a certificate with `hypotheses`, and the `outcome` stays "unknown".
    """
    return Proof.from_fields(run("prove", words_for(game, position, options), options))


@listing_keywords(PairingKeywords)
def pairing_table(
    game: str,
    position: Position | None = None,
    format: str = "markdown",
    **options: Unpack[PairingKeywords],
) -> str:
    """Give the winner's strategy as a checked table of pairs, in "markdown", "latex" or "csv"."""
    return str(run("prove", words_for(game, position, options), options, {"format": format}) or "")


@listing_keywords(VerifyKeywords)
def verify(certificate: Path | Proof, **options: Unpack[VerifyKeywords]) -> Proof:
    """Check a certificate, with code that shares nothing with the solvers.

    Raise CheckFailed, with the line at fault, if it does not prove its claims. If they follow only
    from `hypotheses`, then `verified` is False and they are under `conditional`.
    """
    if not isinstance(certificate, Proof):
        return Proof.from_fields(run("verify", [os.fspath(certificate)], options))
    if certificate.certificate is None:
        raise ValueError("this proof's certificate is in a file; give its path")
    call = Call("verify", contents=certificate.certificate)
    return Proof.from_fields(run(call, ["certificate"], options))


def conjecture(
    rows: Path | Iterable[Mapping[str, Any]],
    claim: str | Iterable[str] | None = None,
    game: str | None = None,
) -> list[Row]:
    """Test your claims, or else the known ones about the table's game.

    It takes rows, such as those of `known`, or the path of a CSV or of a folder of tables.
    Each claim gets a row with its `verdict`, which is "holds", "false" or "untested", and its
    `counterexamples`. In rows without `moves_complete`, no list of moves counts as complete.

    >>> rows = table("simplified", n=range(2, 20))
    >>> conjecture(rows, "for n is odd: B wins")[-1]["counterexamples"]
    [13, 19]
    """
    if isinstance(rows, str | os.PathLike):
        call, name = Call("conjecture"), os.fspath(rows)
    else:
        call, name = Call("conjecture", contents=_as_csv(rows)), "rows"
    return list(run(call, [name], {"claim": claim, "game": game})["claims"])


def _as_csv(rows: Iterable[Mapping[str, Any]]) -> str:
    """A user's rows may come from anywhere, so the reader of files checks them too."""
    records = rows.to_dict("records") if hasattr(rows, "to_dict") else rows
    cells = [{key: _cell(key, value) for key, value in row.items()} for row in records]
    if not cells:
        raise ValueError("the table has no rows")
    for row in cells:
        # Under this heading a list need not be complete.
        if "winning_moves" in row and "moves_complete" not in row:
            row["winning_move"] = row.pop("winning_moves")
    text = io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(key for row in cells for key in row))
    writer.writeheader()
    writer.writerows(cells)
    return text.getvalue()


def _cell(heading: str, value: Any) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(text_of(heading, item) for item in value)
    return "" if value is None else str(value)
