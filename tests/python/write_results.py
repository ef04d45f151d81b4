"""Write the tables of docs/results.md from `sylver.known`.

    ./run python tests/python/write_results.py

A table stands between the lines `<!-- known: NAME -->` and `<!-- end -->`, and the function NAME
makes it. A test fails if the page is out of date.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile
from math import gcd
from pathlib import Path
from typing import Any

import sylver

PAGE = Path(__file__).parents[2] / "docs/results.md"
RULES: dict[str, dict[str, Any]] = {
    "misère": {"misere": True},
    "only 3..n may be named": {"allowed": "3..n"},
    "only 4..n may be named": {"allowed": "4..n"},
    "n − 1 and n are forbidden": {"forbid": "n-1,n"},
}
#: The campaign on an opening takes the replies up to this many times the opening.
CAMPAIGN_REACH = 10
PAIRS_OF_GCD_3 = [(12, 27), (15, 24), (15, 27), (15, 36), (21, 24), (21, 27)]


def markdown(rows: Iterable[Iterable[object]]) -> str:
    header, *body = [[str(cell) for cell in row] for row in rows]
    lines = [f"| {' | '.join(cells)} |" for cells in [header, *body]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def listed(numbers: Sequence[int], most: int = 20) -> str:
    shown = numbers if len(numbers) <= most else [*numbers[: most - 1], "...", numbers[-1]]
    return ", ".join(map(str, shown))


def in_runs(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    return ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else listed(run) for run in runs)


def won_by(player: str, rows: Iterable[sylver.Row]) -> list[int]:
    return [row["n"] for row in rows if row["winner"] == player]


def claims() -> str:
    def verdict(claim: sylver.Row) -> str:
        if "theorem" in claim:
            return f"a theorem: {claim['theorem']}"
        if claim["verdict"] == "false":
            return f"false, first at {claim['first_counterexample']}"
        return f"holds up to {claim['holds_up_to']}; undecided first at {claim['undecided'][0]}"

    judged = sylver.conjecture(sylver.known("simplified", n=range(2, 201)))
    rows = [(claim["title"], f"`{claim['claim']}`", verdict(claim)) for claim in judged]
    return markdown([("Claim", "As a formula", "Verdict"), *rows])


def least_openings() -> str:
    rows = [row for row in sylver.known("simplified", n=range(81, 128)) if row["winner"] == "A"]
    for row in rows:
        assert all(move > row["winning_moves"][0] for move in row["moves_left"]), row
    least = [row["winning_moves"][0] for row in rows]
    return markdown([["A wins n", *won_by("A", rows)], ["least winning opening", *least]])


def unknown_rows() -> str:
    unknown = [
        row for row in sylver.known("simplified", n=range(81, 128)) if not row["winning_moves"]
    ]
    rows = [row for row in unknown if row["n"] <= 100]
    later = unknown[len(rows) :]
    table = markdown(
        [
            ["Unknown n", *(row["n"] for row in rows)],
            ["least opening left", *(row["moves_left"][0] for row in rows)],
            ["openings left", *(len(row["moves_left"]) for row in rows)],
        ]
    )
    least = [row["moves_left"][0] for row in later]
    return (
        f"{table}\n\nFrom 101 to 127, {len(later)} rows are unknown, and their least openings left "
        f"run from {min(least)} to {max(least)}."
    )


def small_openings() -> str:
    table: list[Sequence[object]] = [("Opening", "Known to n", "Rows won", "It wins at")]
    for opening in range(4, 10):
        rows = sylver.known("simplified", [opening], n=range(opening, 4096))
        rows = list(takewhile(lambda row: row["moves_complete"], rows))
        wins = won_by("A", rows)
        table.append((opening, rows[-1]["n"], len(wins), listed(wins, 12)))
    wins = [n for n in won_by("A", sylver.known("simplified")) if n > 100]
    even = sum(n % 2 == 0 for n in wins)
    total = f"In all, A wins {len(wins)} values of n above 100, {even} of them even."
    return f"{markdown(table)}\n\n{total}"


def other_rules() -> str:
    rows = [
        (name, listed(won_by("B", sylver.known("simplified", n=range(2, 71), **rules))))
        for name, rules in RULES.items()
    ]
    return markdown([("Rules", "Up to n = 70, B wins exactly"), *rows])


def campaigns() -> str:
    table: list[Sequence[object]] = [
        ("Opening", "Replies answered", "Of those up to", "Least open replies")
    ]
    for opening in [row["n"] for row in sylver.known("classic", n=range(2, 41)) if is_open(row)]:
        last = CAMPAIGN_REACH * opening
        rows = sylver.known("classic", [opening, "n"], n=range(2, last + 1))
        # Hutchings' theorem answers the replies that are prime to the opening.
        rows = [row for row in rows if gcd(row["n"], opening) > 1 and row["n"] % opening != 0]
        left = [row["n"] for row in rows if is_open(row)]
        table.append((opening, f"{len(rows) - len(left)} of {len(rows)}", last, listed(left[:6])))
    return markdown(table)


def provisional() -> str:
    table: list[Sequence[object]] = [
        ("Pair", "Moves that may win", "It is", "unless a move above", "wins one of")
    ]
    for pair in PAIRS_OF_GCD_3:
        [row] = sylver.known("classic", pair)
        move = row["provisional_move"]
        outcome = f"N, by {move}," if move else f"**{row['provisional']}**,"
        hangs_on = ", ".join(in_braces(text.split()) for text in row["hangs_on"].split(";"))
        bound = f"{row['searched_to']:,}"
        table.append((in_braces(pair), listed(row["moves_left"]), outcome, bound, hangs_on))
    return markdown(table)


def in_braces(numbers: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, numbers)) + "}"


def is_open(row: sylver.Row) -> bool:
    return bool(row["winner"] == "unknown")


def checks() -> str:
    games = {f"`{game}`": sylver.known(game) for game in ["simplified", "knockout-strict"]}
    games |= {name: sylver.known("simplified", **rules) for name, rules in RULES.items()}
    table: list[Sequence[object]] = [
        ("Game or rules", "All winning moves, twice", "Only once", "Nim-values")
    ]
    for name, rows in games.items():
        whole = [row for row in rows if row["moves_complete"]]
        once, twice = ([r["n"] for r in whole if r["checked"] == c] for c in ("once", "twice"))
        valued = [row["n"] for row in whole if row["nim"] is not None]
        table.append((name, in_runs(twice), in_runs(once), in_runs(valued)))
    return markdown(table)


TABLES: dict[str, Callable[[], str]] = {
    table.__name__: table
    for table in [
        claims,
        least_openings,
        unknown_rows,
        small_openings,
        other_rules,
        campaigns,
        provisional,
        checks,
    ]
}


def rewritten(page: str) -> str:
    for name, table in TABLES.items():
        start = f"<!-- known: {name} -->"
        before, after = re.split(rf"{start}.*?<!-- end -->", page, flags=re.DOTALL)
        page = f"{before}{start}\n\n{table()}\n\n<!-- end -->{after}"
    return page


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
