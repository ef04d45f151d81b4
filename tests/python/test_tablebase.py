import csv
import io

import numpy as np
import pandas as pd
import pytest

import sylver
from sylver import Semigroup, Tablebase


def test_it_answers_as_solve_does():
    table = Tablebase("knockout-strict", [7], n=30, nim=True, misere=True)
    for position in [7], [7, 12], (20, 7, 13), "7, 11", np.array([7, 13]):
        kept = table.solve(position)
        fresh = sylver.solve("knockout-strict", position, n=30, nim=True, all=True, misere=True)
        assert kept == fresh
        moves = sylver.moves("knockout-strict", position, n=30, misere=True)
        assert table.options(position) == [row["move"] for row in moves]


def test_a_position_outside_the_table_is_refused():
    table = Tablebase("simplified", [7], n=30)
    for position, message in (
        ([8], "does not follow"),
        ([7, 14], "14 = 7"),
        ([7, 1], "1"),
        ([7, -3], "-3"),
        ([7, 31], "31"),
        ([7, 2**70], str(2**70)),
        ([7, 8.5], "8.5"),
    ):
        with pytest.raises(ValueError, match=message):
            table.solve(position)
    with pytest.raises(ValueError, match="parameter"):
        Tablebase("classic", [5, 7]).solve([5, 7, "n-123"])
    with pytest.raises(ValueError, match="without `nim`"):
        table.positions(nim=3)
    with pytest.raises(MemoryError, match="positions take"):
        Tablebase("simplified", n=44).positions(memory="20M")


@pytest.mark.parametrize(
    ("error", "game", "position", "options"),
    [
        (ValueError, "knockout", None, dict(n=10)),
        (ValueError, "euclid", [5, 3], {}),
        (ValueError, "classic", [8, 12], {}),
        (ValueError, "simplified", None, dict(n=range(2, 9))),
        (MemoryError, "simplified", None, dict(n=66, memory="500M")),
        (TimeoutError, "simplified", None, dict(n=50, time=1e-6)),
    ],
)
def test_what_cannot_be_kept_is_refused(error, game, position, options):
    with pytest.raises(error):
        Tablebase(game, position, **options)


@pytest.mark.parametrize(
    ("game", "position", "options", "selection", "arguments"),
    [
        ("simplified", None, dict(n=17, nim=True), {}, "--n 17 --nim"),
        ("simplified", [5], dict(n=70), dict(outcome="P", genus=range(20, 26)), "5 --n 70"),
        ("classic", [5, 9], {}, dict(symmetry="irreducible", type=True), "5 9"),
    ],
)
def test_arrays_hold_what_the_program_lists(program, game, position, options, selection, arguments):
    table = Tablebase(game, position, **options)
    positions = table.positions(winning_moves=True, **selection)
    frame = pd.DataFrame(positions.columns)
    frame["position"] = [" ".join(map(str, s.generators)) for s in positions]
    frame["winning_moves"] = [
        " ".join(map(str, np.flatnonzero(x))) for x in positions.winning_moves
    ]
    assert (positions.gaps.sum(axis=1) == positions.genus).all()

    flags = "--outcome P --genus 20..25" if "genus" in selection else ""
    flags += " --symmetry irreducible --type" if "type" in selection else ""
    printed = program(f"positions {game} {arguments} {flags} --winning-moves")
    rows = [[row[key] for key in frame] for row in csv.DictReader(io.StringIO(printed))]
    assert sorted(frame.astype(str).values.tolist()) == sorted(rows) != []
    assert table.count(**selection) == [{"count": len(rows)}]
    assert table.solve(positions[-1]).outcome == positions.outcome[-1]


def test_counts_and_an_empty_list():
    table = Tablebase("simplified", n=13)
    # These are the terms of OEIS A124506.
    counts = [row["count"] for row in table.count(by="frobenius")]
    assert counts == [1, 1, 2, 2, 5, 4, 11, 10, 21, 22, 51, 40, 106] and sum(counts) == len(table)
    assert list(table.positions(winning_moves=5, multiplicity=14)) == [Semigroup(range(14, 28))]
    nothing = table.positions(genus=100)
    assert len(nothing) == 0 and nothing.gaps.shape == (0, 14)
    with pytest.raises(AttributeError, match="asks for it"):
        _ = nothing.winning_moves
