import csv
import io
import json
import pickle
from datetime import timedelta
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import sylver


class SageInteger:
    """Like Sage's, it is no int and has __index__."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class SageVector:
    """Like Sage's, it has no __iter__."""

    def __len__(self):
        return 2

    def __getitem__(self, i):
        return [4, 5][i]


def as_cell(value):
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "" if value is None else json.dumps(value).strip('"')


def test_solve_refutes_the_talk():
    answer = sylver.solve("simplified", n=13, nim=True, all=True)
    assert (answer.outcome, answer.winner, answer.nim) == ("N", "A", 5)
    assert (answer.winning_moves, answer.moves_complete) == ([5], True)
    assert pickle.loads(pickle.dumps(answer)) == answer


@pytest.mark.parametrize(
    ("game", "position", "options", "arguments"),
    [
        ("simplified", [4, 5], dict(n=10, nim=True), "4 5 --n 10 --nim"),
        ("knockout", [], dict(n=9), "--n 9"),
        ("knockout-strict", 7, dict(n=30, all=True), "7 --n 30 --all"),
        ("simplified", None, dict(n=20, forbid=["n-1", "n"]), "--n 20 --forbid n-1,n"),
        ("classic", {34, 8, 30}, dict(book=False), "8 30 34 --book none"),
        ("classic", [1, 2, 4], dict(gaps=True, book=False), "1 2 4 --gaps --book none"),
        ("euclid", [10**18, 10**17], {}, "10^18 10^17"),
    ],
)
def test_an_answer_has_all_of_the_programs_json(program, game, position, options, arguments):
    answer = sylver.solve(game, position, **options)
    for key, value in json.loads(program(f"solve {game} {arguments} --json")).items():
        name = "position" if key in ("moves", "generators") else key
        assert (answer.details[key] if key in answer.details else getattr(answer, name)) == value


@pytest.mark.parametrize(
    ("function", "game", "position", "options", "arguments"),
    [
        (sylver.table, "simplified", None, dict(n=range(2, 31), nim=True), "--n 2..30 --nim"),
        (sylver.table, "simplified", [5], dict(n=[9, 6, 12]), "5 --n 6..12:3"),
        (
            sylver.table,
            "simplified",
            None,
            dict(n="4..20", misere=True, allowed=range(3, 21)),
            "--n 4..20 --misere --allowed 3..20",
        ),
        (sylver.table, "classic", [4, "n"], dict(n=range(5, 12)), "4 n --n 5..11"),
        (sylver.table, "euclid", None, dict(n=range(1, 9)), "--n 1..8"),
        (sylver.moves, "simplified", [5], dict(n=13), "5 --n 13"),
        (sylver.moves, "classic", "<4, 5>", dict(book=False), "4 5 --book none"),
    ],
)
def test_rows_are_the_programs_csv(program, function, game, position, options, arguments):
    rows = function(game, position, **options)
    printed = program(f"{function.__name__} {game} {arguments}")
    cells = [[(key, as_cell(value)) for key, value in row.items()] for row in rows]
    assert cells == [list(row.items()) for row in csv.DictReader(io.StringIO(printed))]


def test_rows_are_typed_and_go_into_pandas():
    rows = sylver.table("simplified", n=range(12, 14), nim_to=12)
    assert [(row["n"], row["nim"] is None) for row in rows] == [(12, False), (13, True)]
    assert rows[1]["winning_moves"] == [5] and rows[1]["moves_complete"] is True
    frame = pd.DataFrame(rows)
    assert (frame.n.dtype, frame.moves_complete.dtype) == (np.int64, bool)


def test_a_table_takes_a_list_of_positions():
    rows = sylver.table("classic", [[5, 4], {4, 6}, sylver.Semigroup([4, 5, 11])])
    assert [(row["position"], row["outcome"]) for row in rows] == [
        ([4, 5], "N"),
        ([4, 6], "P"),
        ([4, 5, 11], "P"),
    ]


def test_numbers_of_other_libraries():
    expected = sylver.solve("simplified", [4, 5], n=10, all=True)
    for number in SageInteger, np.int8, np.uint64, float:
        given = [number(4), number(5)]
        assert sylver.solve("simplified", given, n=number(10), all=np.True_) == expected
    assert sylver.solve("simplified", SageVector(), n=10, all=True) == expected
    for time in Fraction(61, 2), np.float32(30), timedelta(minutes=1), "1m":
        assert sylver.solve("simplified", np.array([4, 5]), n=10, all=True, time=time) == expected
    assert len(sylver.table("knockout", n=map(SageInteger, range(2, 9)), memory=1e9)) == 7


@pytest.mark.parametrize(
    ("error", "message", "game", "position", "options"),
    [
        (ValueError, "did you mean 'simplified'", "simplfied", None, dict(n=5)),
        (ValueError, "`n`: ", "simplified", None, dict(n=1)),
        (ValueError, "`n`: ", "simplified", None, dict(n=13.5)),
        (ValueError, "`n`: ", "simplified", None, dict(n=10**30)),
        (ValueError, "`n`: ", "simplified", None, dict(n=True)),
        (ValueError, "is empty", "simplified", None, dict(n=range(5, 5))),
        (ValueError, "equal steps", "simplified", None, dict(n=[5, 6, 8])),
        (ValueError, "8 = 4 \\+ 4", "simplified", [4, 8], dict(n=13)),
        (ValueError, "3.5", "simplified", [Fraction(7, 2)], dict(n=13)),
        (ValueError, "`time_each`: applies only", "simplified", None, dict(n=9, time_each=1)),
        (ValueError, "'--n'", "--n", None, {}),
        (ValueError, "position", "classic", None, {}),
        (ValueError, r"e\+18", "euclid", [1e18, 6], {}),
        (TypeError, "did you mean 'threads'", "simplified", None, dict(n=5, thread=2)),
        (TypeError, "`n`: a object", "simplified", None, dict(n=object())),
        (TypeError, "`position`: a list", "classic", [[4, 5], [6, 7]], {}),
        (ValueError, "several numbers", "classic", ["4 5", "6 7"], {}),
        (ValueError, "give a range", "simplified", None, dict(n=(2, 40))),
        (TypeError, "a DataFrame", "simplified", pd.DataFrame({"n": [4, 5]}), dict(n=13)),
        (TypeError, "a dict", "simplified", None, dict(n=9, allowed={3: False, 5: True})),
        (TypeError, "a bytes", "classic", bytes([52, 53]), {}),
        (TypeError, "no list of gaps", "classic", sylver.Semigroup([2, 5]), dict(gaps=True)),
        (MemoryError, "more than", "classic", range(1, 10**12, 2), dict(gaps=True)),
        (TypeError, "`progress`", "simplified", None, dict(n=5, progress=True)),
        (MemoryError, "needs about", "simplified", None, dict(n=120, all=True)),
    ],
)
def test_bad_input_names_its_cause(error, message, game, position, options):
    with pytest.raises(error, match=message):
        sylver.solve(game, position, **options)


def test_what_is_not_decided_is_unknown():
    with pytest.warns(sylver.SylverWarning) as caught:
        assert sylver.solve("classic", [16], time=0.2).outcome == "unknown"
        rows = sylver.table("simplified", n=range(2, 65), time=1e-6)
    assert rows[-1]["winner"] == "unknown"
    assert [w.filename for w in caught if "left undone" in str(w.message)] == [__file__]
    with pytest.raises(TimeoutError):
        sylver.prove("simplified", n=53, time=1e-6)


def test_a_plan_solves_nothing():
    assert "n = 70" in sylver.plan("simplified", n=range(2, 71), memory="4G")


def test_a_sweep_goes_on_from_its_rows(tmp_path, root):
    first = sylver.sweep("mine", "simplified", n=range(2, 21), out=tmp_path)
    longer = sylver.sweep("mine", "simplified", n=range(2, 31), out=tmp_path)
    assert longer[:19] == first and longer == sylver.table("simplified", n=range(2, 31))
    assert len(json.loads((tmp_path / "mine.json").read_text())["runs"]) == 2

    sylver.sweep(root / "configs/talk.toml", out=tmp_path)
    assert (tmp_path / "talk.csv").read_bytes() == (root / "results/talk.csv").read_bytes()
    with pytest.raises(ValueError, match="^`game`: unknown game"):
        sylver.sweep("mine", 'simplified"\nn = "5', out=tmp_path)
    with pytest.raises(ValueError, match="goes in `out`"):
        sylver.sweep("a/b", "simplified", n=5)


def test_false_turns_off_a_configs_switch(tmp_path):
    config = tmp_path / "own.toml"
    config.write_text('game = "simplified"\nn = 13\nnim = true\n')
    assert sylver.sweep(config, out=tmp_path / "a")[0]["nim"] == 5
    assert sylver.sweep(config, out=tmp_path / "b", nim=False)[0]["nim"] is None


def test_a_table_that_differs_from_the_expected_one_fails(tmp_path):
    (tmp_path / "wrong.csv").write_text("n,winner\n13,B\n")
    with pytest.raises(sylver.CheckFailed, match="n = 13"):
        sylver.table("simplified", n=13, expect=tmp_path / "wrong.csv")


def test_conjecture_takes_rows_a_frame_or_a_file(root):
    rows = sylver.table("simplified", n=range(2, 21), nim_to=15)
    claims = ["for n is odd: B wins", "for n = 13: some move = 5 and nim = 5"]
    for table in rows, pd.DataFrame(rows):
        wrong, right = sylver.conjecture(table, claims)[-2:]
        assert (wrong["counterexamples"], right["verdict"]) == ([13, 19], "holds")
    assert sylver.conjecture(root / "results/talk.csv", claims[0])[-1]["verdict"] == "holds"


def test_a_list_of_moves_is_complete_only_if_its_row_says_so():
    frame = pd.DataFrame(sylver.table("simplified", n=range(19, 22), table_to=2, openings=7))
    frame["winning_moves"] = frame.winning_moves.map(np.array)
    for columns in frame, frame[["game", "n", "winner", "winning_moves"]]:
        assert sylver.conjecture(columns, "count = 1")[-1]["verdict"] == "untested"
        assert sylver.conjecture(columns, "some move < 8")[-1]["verdict"] == "holds"


def test_a_proof_is_checked_and_a_false_one_rejected(tmp_path):
    proof = sylver.prove("simplified", n=13, all=True, nim=True, explain=True)
    assert (proof.verified, proof.nim, proof.winning_moves) == (True, 5, [5])
    assert sylver.verify(proof).entries == proof.entries
    file = tmp_path / "8-14.cert.zst"
    assert sylver.prove("classic", [8, 14], output=file).certificate is None
    assert sylver.verify(file).outcome == "P" and sylver.verify(file).theorems

    body = proof.certificate.split("checksum")[0]
    file.write_text(body.replace("claim nim 5", "claim nim 4"))
    with pytest.raises(sylver.CheckFailed, match="rejected"):
        sylver.verify(file)
    with pytest.raises(ValueError, match="missing.cert"):
        sylver.verify(tmp_path / "missing.cert")


def test_a_proof_with_hypotheses_has_no_outcome():
    with pytest.warns(sylver.SylverWarning, match="assumes that {12, 15, 21} is P"):
        made = sylver.prove("classic", [12, 21, 27], search_to=200)
    for proof in (made, sylver.verify(made)):
        assert (proof.verified, proof.outcome, proof.winning_moves) == (False, "unknown", [])
        assert proof.hypotheses == [[12, 15, 21]]
        assert (proof.conditional["outcome"], proof.conditional["winning_moves"]) == ("N", [15])
        assert "If {12, 15, 21} is P, then" in str(proof)


def test_a_pairing_table_is_the_programs(program):
    table = sylver.pairing_table("simplified", n=13, format="latex", label="tab:13")
    assert table == program("prove simplified --n 13 --format latex --label tab:13")


def test_results_draw_themselves_and_text_stays_text(tmp_path):
    answer = sylver.solve("simplified", [4], n=7, all=True)
    assert "simplified on {2..7} after 4" in str(answer)
    answer.reason = "<script>"
    page = answer._repr_html_()
    assert "<script>" not in page and page.count("<span") == 6
    assert page.count("bold") == len(answer.winning_moves) == 3
    assert sylver.solve("classic", [4, 5])._repr_html_().count("line-through") == 5

    tree = sylver.tree("simplified", n=4, title='<b> "x"')
    assert "&lt;b&gt; &quot;x&quot;" in tree._repr_svg_()
    tree.save(tmp_path / "tree.pdf")
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(ValueError, match="png"):
        tree.save(tmp_path / "tree.png")


def test_the_table_of_options_gives_the_keywords_their_types_and_help():
    keywords = sylver.SolveKeywords.__annotations__
    assert keywords["double_check"] == bool | None
    assert "time_each" in keywords and "file" not in keywords and "json" not in keywords
    assert "time_each: classic: the most time for one position" in sylver.solve.__doc__
