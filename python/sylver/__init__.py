"""Sylver Coinage and its relatives: who wins, the nim-value and every winning move.

>>> import sylver
>>> sylver.solve("simplified", n=13, all=True).winning_moves
[5]

The functions run the commands of the program `sylver`, and their keywords are its flags. What is
not decided within `time` is "unknown". docs/python.md is the guide.
"""

import os

from . import _core
from ._book import Book
from ._commands import (
    conjecture,
    known,
    moves,
    pairing_table,
    plan,
    prove,
    solve,
    statistics,
    sweep,
    table,
    todo,
    tree,
    verify,
)
from ._errors import CheckFailed, Stopped, SylverWarning, TooLarge
from ._keywords import SolveKeywords, SweepKeywords, TableKeywords
from ._progress import Progress
from ._results import Answer, Proof, Row, Tree
from ._semigroup import Semigroup
from ._tablebase import Positions, Tablebase

__version__ = _core.version
#: The commit that the engine was built from, which a citation should give.
COMMIT = _core.commit
GAMES = tuple(_core.games)

_core.set_shipped_folder(os.fsencode(os.path.join(os.path.dirname(__file__), "results")))

__all__ = [
    "COMMIT",
    "GAMES",
    "Answer",
    "Book",
    "CheckFailed",
    "Positions",
    "Progress",
    "Proof",
    "Row",
    "Semigroup",
    "SolveKeywords",
    "Stopped",
    "SweepKeywords",
    "SylverWarning",
    "TableKeywords",
    "Tablebase",
    "TooLarge",
    "Tree",
    "conjecture",
    "known",
    "moves",
    "pairing_table",
    "plan",
    "prove",
    "solve",
    "statistics",
    "sweep",
    "table",
    "todo",
    "tree",
    "verify",
]
