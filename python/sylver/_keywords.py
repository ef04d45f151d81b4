"""The types of the keywords. The program declares the flags, and a test holds these to them."""

import textwrap
from collections.abc import Callable, Iterable
from typing import Any, SupportsFloat, TypeAlias, TypedDict, TypeVar

from . import _core
from ._arguments import Integer, Numbers, Path, Time
from ._progress import Watcher
from ._running import keywords_of

Size: TypeAlias = SupportsFloat | str
Function = TypeVar("Function", bound=Callable[..., Any])


def listing_keywords(command: str, keywords: type) -> Callable[[Function], Function]:
    """End a function's docstring with the program's help for each of its keywords."""

    def extend(function: Function) -> Function:
        lines = ["progress: a function that takes a Progress, or a bar of tqdm"]
        for name, help in keywords_of(_core.Call(command)).items():
            if name in keywords.__annotations__:
                lines.append(f"{name}: {help}")
        first, _, rest = (function.__doc__ or "").partition("\n")
        body = f"{first}\n{textwrap.dedent(rest)}".rstrip()
        function.__doc__ = body + "\n\nKeywords:\n" + textwrap.indent("\n".join(lines), "    ")
        return function

    return extend


class Watched(TypedDict, total=False):
    progress: Watcher | None
    memory: Size | None
    time: Time | None


class Limits(Watched, total=False):
    threads: Integer | None


class Rules(Limits, total=False):
    n: Numbers | None
    misere: bool
    allowed: Numbers | None
    forbid: Numbers | None


class Subject(Rules, total=False):
    gaps: bool


class UsingBook(TypedDict, total=False):
    book: Path | bool | None


class Spilling(TypedDict, total=False):
    scratch: Path | None


class TablebaseKeywords(Rules, Spilling, total=False):
    nim: bool
    window: Integer | None
    kernel: str | None


class SolveKeywords(TablebaseKeywords, Subject, UsingBook, total=False):
    all: bool
    method: str | None
    double_check: bool
    time_each: Time | None
    checkpoint: Time | None


class Claims(TypedDict, total=False):
    claim: str | Iterable[str] | None


class TableKeywords(SolveKeywords, Claims, total=False):
    m: Numbers | None
    finite: bool
    file: Path | None
    campaign: Integer | None
    focus: Numbers | None
    nim_to: Integer | None
    table_to: Integer | None
    openings: Integer | None
    expect: Path | None


class SweepKeywords(TableKeywords, total=False):
    out: Path | None
    start_from: Path | None


class MovesKeywords(Subject, Spilling, UsingBook, total=False):
    time_each: Time | None
    outcomes: bool
    limit: Integer | None


class TreeKeywords(Subject, Spilling, total=False):
    merge: bool
    strategy: bool
    depth: Integer | None
    limit: Integer | None
    title: str | None


class VerifyKeywords(Limits, UsingBook, total=False):
    explain: bool


class ProveKeywords(Subject, VerifyKeywords, total=False):
    nim: bool
    all: bool
    output: Path | None


class PairingKeywords(Subject, total=False):
    title: str | None
    latex_caption: str | None
    label: str | None


class Filter(Watched, total=False):
    outcome: str | None
    nim: Numbers | None
    multiplicity: Numbers | None
    genus: Numbers | None
    frobenius: Numbers | None
    type: Numbers | None
    embedding_dimension: Numbers | None
    symmetry: str | bool | None
    winning_moves: Numbers | None


class Selection(TypedDict, total=False):
    outcome: str | None
    assumed: bool
    source: str | None


class Checking(Selection, Limits, total=False):
    pass
