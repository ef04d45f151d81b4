import re
import runpy

import pytest

import sylver


def test_the_rows_that_ship_are_typed():
    [row] = sylver.known("simplified", n=83)
    assert (row["winner"], row["winning_moves"], row["checked"]) == ("A", [23], "once")
    assert re.fullmatch(r"openings\.json run 3 \([0-9a-f]{12}\)", row["source"])
    [unknown] = sylver.known("simplified", n=120)
    assert unknown["winner"] == "unknown"
    [task] = sylver.todo("simplified", n=120, limit=1)
    assert task.startswith(f"sylver table simplified {unknown['moves_left'][0]} --n 120 ")


def test_own_tables_add_up_and_may_contradict(tmp_path):
    for opening in range(2, 16):
        sylver.table("simplified", [opening], n=15, out=tmp_path / "parts" / str(opening))
    [row] = sylver.known("simplified", tables=tmp_path / "parts", n=15)
    assert (row["winner"], row["moves_complete"], row["moves_left"]) == ("B", True, [])

    wrong = tmp_path / "wrong.csv"
    wrong.write_text("n,winner,winning_move\n15,A,7\n")
    with pytest.raises(sylver.CheckFailed, match=r"wrong\.csv, 7 wins; but by .*parts"):
        sylver.known("simplified", tables=[tmp_path / "parts", wrong], n=15)
    with pytest.raises(ValueError, match="empty"):
        sylver.known("simplified", tables=[])


def test_claims_take_the_rows():
    rows = sylver.known("simplified", n=range(2, 201))
    [verdict] = sylver.conjecture(rows, "for n even: A wins")
    assert verdict["undecided"][:2] == [92, 98] and 132 not in verdict["undecided"]


def test_the_page_of_results_has_the_tables_that_known_gives(root):
    rewritten = runpy.run_path(str(root / "tests/python/write_results.py"))["rewritten"]
    page = (root / "docs/results.md").read_text(encoding="utf-8")
    assert rewritten(page) == page, "run: ./run python tests/python/write_results.py"


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("README.md", "simplified"),
        ("docs/results.md", "simplified"),
        ("docs/results.md", "knockout-strict"),
    ],
)
def test_the_manual_lists_the_wins_of_b(root, page, game):
    rows = sylver.known(game)
    last = next((row["n"] - 1 for row in rows if row["winner"] == "unknown"), rows[-1]["n"])
    *first, final = [str(row["n"]) for row in rows if row["winner"] == "B"]
    text = " ".join((root / page).read_text(encoding="utf-8").split())
    assert re.search(rf"to n = {last}, \*\*B wins \w+ {', '.join(first)} and {final}\b", text)
