"""Hold python/check_certificate.py against `sylver verify`, a brute force and faulty certificates.

SYLVER_PROGRAM names the program. In the short certificates below, `|` ends a line.
"""

from __future__ import annotations

import io
import os
import random
import re
import subprocess
import sys
from functools import cache
from itertools import count
from math import gcd
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

from check_certificate import Certificate, Rejected, Unreadable, read_lines

ROOT = Path(__file__).resolve().parents[2]
CHECKER = ROOT / "python" / "check_certificate.py"
PROGRAM = os.environ.get("SYLVER_PROGRAM", str(ROOT / "build" / "sylver"))
ROUNDS = int(os.environ.get("SYLVER_FUZZ_ROUNDS", "30"))


def sylver(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, *map(str, arguments), "--threads", "1", "--quiet"]
    environment = {**os.environ, "SYLVER_BOOK": "none"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def script(*arguments: str | Path, stdin: bytes = b"") -> tuple[int, str]:
    command = [sys.executable, str(CHECKER), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=60, check=False)
    return done.returncode, (done.stdout + done.stderr).decode()


def read(text: str) -> Certificate:
    return Certificate(read_lines(io.BytesIO(text.encode())))


def verdict(text: str) -> str:
    try:
        read(text).check()
    except (Rejected, Unreadable) as cause:
        return str(cause)
    return "accepted"


def verified(texts: list[str], folder: Path) -> list[bool]:
    """Ask `sylver verify` about many certificates at once."""
    paths = [folder / f"{i}.cert" for i in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_bytes(text.encode())
    said = sylver("verify", *paths)
    assert said.returncode in (0, 1, 3), said.stderr
    lines = set(said.stdout.splitlines())
    return [bool({f"{path}: verified", f"{path}: conditional"} & lines) for path in paths]


def prove(arguments: str, folder: Path) -> str:
    """Return a fresh certificate without its checksum, so that it can be changed."""
    done = sylver("prove", *arguments.split(), "--output", folder / "fresh.cert")
    assert done.returncode == 0, done.stderr
    return re.sub("checksum .*\n", "", (folder / "fresh.cert").read_text())


def expand(short: str) -> str:
    return ("sylver-certificate 3|game " + short).replace("|", "\n") + "\n"


# The brute force works on sets of numbers, and shares nothing with the checker.


@cache
def closure(named: frozenset[int], n: int) -> frozenset[int]:
    sums = {0}
    for x in range(1, n + 1):
        if any(x - y in sums for y in named):
            sums.add(x)
    return frozenset(sums)


Rules = tuple[int, bool, bool, frozenset[int], frozenset[int]]


def options(rules: Rules, named: frozenset[int]) -> dict[int, frozenset[int]]:
    n, knockout, _, allowed, forbidden = rules
    sums = {x: closure(named | {x}, n) for x in allowed - named}
    return {x: named | {x} if knockout else s for x, s in sums.items() if not s & forbidden}


@cache
def nim(rules: Rules, named: frozenset[int]) -> int:
    values = {nim(rules, after) for after in options(rules, named).values()}
    if not values and rules[2]:
        return 1
    return next(value for value in count() if value not in values)


def classic_nim(named: frozenset[int]) -> int:
    """Solve a finite position as the simplified game up to its Frobenius number."""
    limit = min(named) * max(named)
    n = max(set(range(limit)) - closure(named, limit))
    return nim((n, False, False, frozenset(range(2, n + 1)), frozenset()), closure(named, n))


def assert_true(text: str) -> None:
    """Test the claims of a certificate; of an infinite root, only what they say of small moves."""
    lines = [line.split() for line in text.splitlines()]
    game = lines[1][1]
    heads = ("n", "bound", "misere", "allowed", "forbidden", "position")
    head = {w[0]: frozenset(map(int, w[1:])) for w in lines if w and w[0] in heads}
    root = head["position"]
    value: int | None = None
    if game == "classic":
        finite = gcd(*root) == 1
        top = min(root) * max(root) if finite else 20
        tried = {x for x in range(2, top + 1) if gcd(x, *root) == 1} - closure(root, top)
        if not finite:
            tried = {x for x in tried if x * min(root, default=x) <= 72}
        winning = {x for x in tried if classic_nim(root | {x}) == 0}
        value = classic_nim(root) if finite else None
    else:
        (n,) = head["n"]
        forbidden = head.get("forbidden", frozenset()) | (set() if game == "simplified" else {n})
        allowed = head.get("allowed", frozenset(range(2, n + 1)))
        rules = (n, game == "knockout", "misere" in head, allowed, forbidden)
        root = root if game == "knockout" else closure(root, n)
        tried = set(range(n + 1))
        winning = {x for x, after in options(rules, root).items() if nim(rules, after) == 0}
        value = nim(rules, root)
    for kind, *words in (w[1:] for w in lines if w[:1] == ["claim"]):
        if kind == "outcome":
            assert value is None or (value == 0) == (words == ["P"]), text
            assert words == ["N"] or not winning, text
        elif kind == "nim":
            assert value in (None, int(words[0])), text
        else:
            moves = set(map(int, words)) & tried
            assert moves == winning if kind == "exactly" else moves <= winning, text


STORED = [*ROOT.glob("results/certificates/*.cert*"), *ROOT.glob("tests/formats/*/*.cert*")]
# A file of more than 1 MiB takes minutes.
COMMITTED = [path for path in STORED if path.stat().st_size <= 1 << 20]


@pytest.mark.parametrize("path", sorted(COMMITTED), ids=lambda path: path.name)
def test_committed(path: Path) -> None:
    packed = path.suffix == ".zst"
    text = subprocess.check_output(["zstd", "-dc", path]) if packed else path.read_bytes()
    assert verdict(text.decode()) == "accepted"


def mutate(text: str, rng: random.Random) -> str:
    """Change a line or two, in ways that mostly keep the syntax."""
    lines = [line.split() for line in text.splitlines()]
    for _ in range(rng.choice([1, 1, 2])):
        # Half of the changes go to the few lines that are no entries.
        rare = [i for i in range(1, len(lines)) if lines[i][0] not in ("P", "value")]
        i = rng.choice(rare if rng.random() < 0.5 else range(1, len(lines)))
        words = lines[i]
        numbers = [j for j, word in enumerate(words) if word.isdigit()]
        some = [str(rng.randint(2, 12)) for _ in range(rng.randint(0, 3))]
        how = rng.randrange(8)
        if how == 0:
            del lines[i]
        elif how in (1, 2) and numbers:
            j = rng.choice(numbers)
            words[j] = str(abs(int(words[j]) + rng.choice([-8, -2, -2, -1, 1, 2, 2, 4])))
        elif how == 3 and numbers:
            del words[rng.choice(numbers)]
        elif how == 4:
            words.extend(some[:1])
        elif how == 5:
            lines.append([*rng.choice([["P"], ["value", str(rng.randint(1, 3))]]), *some])
        elif how == 6:
            claims = [["outcome", "P"], ["outcome", "N"], ["nim", str(rng.randint(0, 3))]]
            lines.append(["claim", *rng.choice([*claims, ["winning", *some], ["exactly", *some]])])
        elif words[0] == "game":
            words[1] = rng.choice(["simplified", "knockout", "knockout-strict"])
        elif words[0] in ("hutchings", "pairing", "quiet-end"):
            words[0] = rng.choice(["hutchings", "pairing", "quiet-end"])
        else:
            lines[0][1] = "2"
            lines.insert(3, rng.choice([["misere"], ["allowed", *some], ["forbidden", *some]]))
    return "".join(" ".join(words) + "\n" for words in lines)


FRESH = {
    "simplified --n 9": "",
    "simplified --n 10": "",
    "simplified --n 10 --all --nim": "",
    "simplified 5 --n 12 --all": "",
    "simplified --n 9 --misere --all --nim": "",
    "simplified 2 3 --n 4 --misere --nim": "",
    "simplified --n 11 --allowed primes --all --nim": "",
    "simplified --n 11 --forbid n-1,n --all": "",
    "knockout --n 7 --all --nim": "",
    "knockout --n 9": "",
    "knockout 7 --n 10": "",
    "knockout-strict --n 12 --all --nim": "",
    "knockout-strict --n 12 --misere --allowed 3..n --forbid 7 --all --nim": "",
    "classic 2 3": "",
    "classic 5 7 --all": "",
    "classic 4 7 --all --nim": "",
    "classic 10": "hutchings",
    "classic 8": "pairing",
    "classic 8 12 26 30": "pairing",
    "classic 6 9": "quiet-end",
    "classic 6 8 --all": "quiet-end",
    "classic 4 14 --all": "ender quiet-end",
    "classic 2 --all": "periodicity",
    "classic 6 8 10 --all": "periodicity quiet-end",
    "classic 8 10 22": "pairing periodicity quiet-end",
}


@pytest.mark.parametrize("arguments", FRESH)
def test_fresh_and_mutated(arguments: str, tmp_path: Path) -> None:
    text = prove(arguments, tmp_path)
    certificate = read(text)
    certificate.check()
    assert sorted(certificate.theorems) == FRESH[arguments].split()
    rng = random.Random(arguments)
    texts = [text] + [mutate(text, rng) for _ in range(ROUNDS)]
    for changed, accepted in zip(texts, verified(texts, tmp_path)):
        assert (verdict(changed) == "accepted") == accepted, changed
        if accepted:
            assert_true(changed)


@pytest.mark.parametrize("arguments", ["simplified --n 11", "knockout --n 6", "classic 4 6"])
def test_dropped_entry(arguments: str, tmp_path: Path) -> None:
    lines = prove(arguments, tmp_path).splitlines(keepends=True)
    texts = ["".join(lines[:i] + lines[i + 1 :]) for i in range(len(lines)) if lines[i][0] == "P"]
    accepted = [verdict(text) == "accepted" for text in texts]
    assert accepted == verified(texts, tmp_path)
    assert not all(accepted)


FIVE = "simplified|n 5|position|claim outcome P|P|P 2 3|P 4 5"
FOUR = "simplified|n 4|position|P 2 3|value 1 2|value 1 3 4|"
STUCK = "simplified|n 3|misere|position 2 3|"
CLASSIC = "classic|bound 40|position 2 3|claim outcome P|P 2 3|"
TWO = "classic|bound 17|position 2|claim exactly 3|P 2 3|"
ASSUMING = "classic|bound 12|position 6|claim winning 9|hypothesis 6 9"

# Each short certificate comes with its verdict, or a part of it.
CASES = [
    # The head.
    (FIVE, "accepted"),
    (FIVE.replace("|", " # é\r\n\n").replace(" ", " \t"), "accepted"),
    ("euclid|n 5", "line 2: expected 'game'"),
    ("simplified", "line 3: expected 'n'"),
    ("simplified|n", "line 3: expected 'n'"),
    ("simplified|n 5 5", "line 3: expected 'n'"),
    ("simplified|bound 5", "line 3: expected 'n'"),
    ("classic|n 5", "line 3: expected 'bound'"),
    ("simplified|n 1|position|claim outcome P|P", "line 3: expected a number from 2"),
    ("simplified|n 4095|position 2 3|claim outcome P|P 2 3", "accepted"),
    ("simplified|n 5|claim outcome P", "line 4: expected 'position'"),
    ("knockout|n 3|misere|position 2|claim outcome N", "line 4: expected 'position'"),
    ("classic|bound 9|allowed 2|position 2|claim outcome P|P 2", "line 4: expected 'position'"),
    ("simplified|n 3|allowed 2 3|misere|position 2 3", "line 5: expected 'position'"),
    ("simplified|n 3|misere 2|position 2 3|claim outcome N", "line 4: 'misere' takes no"),
    ("simplified|n 3|allowed 1|position", "line 4: expected a number from 2 to 3"),
    ("simplified|n 3|forbidden 4|position", "line 4: expected a number from 2 to 3"),
    # The rules.
    (FIVE + "|P 1", "line 9: 1 is not an option"),
    (FIVE + "|P 6", "line 9: 6 is not an option"),
    (FIVE + "|P 2 4", "line 9: 4 is not an option"),
    (FIVE.replace("n 5", "n 6"), "has no answer"),
    (FIVE.replace("simplified", "knockout-strict"), "line 7: 3 is not an option"),
    (FIVE.replace("position", "misere|position"), "the player who has no option wins"),
    (FIVE.replace("position", "allowed 2 3 4|position"), "line 9: 5 is not an option"),
    (FIVE.replace("position", "forbidden 4|position"), "line 8: 2 is not an option"),
    ("knockout|n 5|position 2 4|claim outcome P|P 4 2", "accepted"),
    ("knockout|n 5|position 2|claim outcome P|P 2", "line 6: the move 4 has no answer"),
    ("knockout|n 5|position 2 3", "line 4: 3 is not an option"),
    ("knockout-strict|n 5|position 2|claim outcome P|P 2", "accepted"),
    ("knockout-strict|n 6|forbidden 5|position 2", "line 5: 2 is not an option"),
    # The other lines.
    (FIVE.replace("claim outcome P|", ""), "nothing is claimed"),
    (FIVE + "|P 3 2|value 0 2 3", "accepted"),
    (FIVE + "|value 1 3 2", "line 9: it has another value"),
    (FIVE + "|P 2 x", "line 9: expected a number"),
    (FIVE + "|P -2", "line 9: expected a number"),
    (FIVE + "|P ²", "line 9: expected a number"),
    (FIVE + "|P " + "9" * 5000, "line 9: expected a number"),
    (FIVE + "|value 99999999999 2", "line 9: expected a number"),
    (FIVE + "|value", "line 9: no such line"),
    (FIVE + "|claim", "line 9: no such line"),
    (FIVE + "|position", "line 9: no such line"),
    (FIVE + "|end of file", "line 9: no such line"),
    (FIVE + "|hutchings 5", "line 9: no such line"),
    (CLASSIC + "repeating 2 5", "line 7: no such line"),
    (CLASSIC + "periodicity 5 2 2|hutchings 5|repeating 2 5", "line 9: no such line"),
    # Entries.
    (FIVE.replace("|P 4 5", ""), "line 6: the move 5 has no answer"),
    (FIVE + "|P 2", "line 9: the move 3 has no answer"),
    (FOUR + "claim nim 1|value 1", "line 9: no option has the value 0"),
    (FIVE + "|value 2 3 4", "line 9: no option has the value 1"),
    (FIVE + "|value 1 2", "line 9: the move 5 has no answer"),
    (FIVE + "|value 1 2|value 1 2 5", "line 9: the move 5 has no answer"),
    (STUCK + "claim nim 1|value 1 2 3", "accepted"),
    (STUCK + "claim outcome P|P 2 3", "line 7: the player who has no option wins"),
    (STUCK + "claim nim 2|value 2 2 3", "line 7: no option has the value 1"),
    # Claims.
    (FIVE + "|claim nim 0|claim exactly", "accepted"),
    (FIVE + "|claim outcome N", "line 9: no option of the root"),
    (FIVE + "|claim nim 1", "line 9: the root is no such entry"),
    (FIVE + "|claim winning 2", "line 9: 2 leads to no entry"),
    (FIVE + "|claim exactly 2", "line 9: 2 leads to no entry"),
    (FIVE + "|claim winning", "line 9: there is no such claim"),
    (FIVE + "|claim nim", "line 9: there is no such claim"),
    (FIVE + "|claim nim 0 0", "line 9: there is no such claim"),
    (FIVE + "|claim outcome P 2", "line 9: there is no such claim"),
    (FIVE + "|claim winning P", "line 9: expected a number"),
    (STUCK + "claim winning N", "line 6: expected a number"),
    (FIVE + "|claim outcome", "line 9: there is no such claim"),
    (FOUR + "claim outcome P", "line 8: the root is no entry"),
    (FOUR + "claim winning 2", "line 8: 2 leads to no entry"),
    ("simplified|n 3|position 2|claim outcome P|P 2 3|value 1 2", "line 5: the root is no entry"),
    ("simplified|n 3|position 2|claim exactly|P 2 3", "line 5: the move 3 has no answer"),
    ("simplified|n 3|position 2 3|claim winning 3|P 2 3", "line 5: 3 is not an option"),
    (STUCK + "claim outcome N", "accepted"),
    (STUCK + "claim exactly", "line 6: the player who has no option wins"),
    # Enders, and the bound.
    ("classic|bound 10|position 3 5|claim outcome N", "accepted"),
    ("classic|bound 10|position 3 4 5|claim outcome N", "accepted"),
    ("classic|bound 9|position 3 5|claim outcome N", "line 5: no option of the root"),
    ("classic|bound 10|position 2 3|claim outcome N", "line 5: no option of the root"),
    ("classic|bound 20|position 4 5 11|claim outcome N", "line 5: no option of the root"),
    ("classic|bound 20|position 4 5 6 7|claim outcome N", "line 5: no option of the root"),
    ("classic|bound 20|position|claim outcome N", "line 5: no option of the root"),
    ("simplified|n 20|misere|position 2 5|claim outcome N", "line 6: no option of the root"),
    ("classic|bound 6|position 4 5 6|claim outcome P|P 4 5 6|P 2 3", "line 6: the bound does not"),
    ("classic|bound 6|position 4 5 6|claim exactly|P 2 3", "line 5: the bound does not"),
    ("classic|bound 9|position 2 7|claim exactly 3|P 2 3", "accepted"),
    ("classic|bound 20|position 4 5 6 7|claim exactly", "line 5: the move 3 has no answer"),
    # Steps.
    (CLASSIC + "P 4 6", "line 7: no step covers"),
    (CLASSIC + "P", "line 7: no step covers"),
    (TWO, "line 5: no step covers"),
    (CLASSIC + "value 1 10|P 5|hutchings 5|P 2 3", "line 7: an infinite position can only"),
    ("classic|bound 9|position|claim winning 5|P 5|hutchings 5", "accepted"),
    *[
        (CLASSIC + step, "line 7: the hypothesis of " + step.split()[0])
        for step in [
            "hutchings",
            "hutchings 3",
            "hutchings 25",
            "hutchings 10 15",
            "hutchings 5 7",
            "pairing 2",
            "pairing 4 6",
            "pairing 6 8 10",
            "pairing 8 12 14",
            "pairing 8 12 14 18",
            "pairing 8 12 22 26",
            "quiet-end 2",
            "quiet-end 3",
            "quiet-end 3 5",
            "quiet-end 8 12",
            "quiet-end 6 8 10",
            "periodicity",
            "periodicity 5 2",
            "periodicity 5 2 3",
            "periodicity 5 2 2 3",
            "periodicity 4 2 2",
            "periodicity 5 3 2",
            "periodicity 1 2 4 6",
        ]
    ],
    (CLASSIC + "periodicity 5 0 2", "line 7: expected a number from 2"),
    (CLASSIC.replace("40", "10") + "pairing 8", "line 7: the hypothesis"),
    (CLASSIC.replace("40", "20") + "pairing 8 12 18", "line 7: the bound does not"),
    (CLASSIC.replace("40", "31") + "quiet-end 6 16", "line 7: the bound does not"),
    (CLASSIC.replace("40", "32") + "quiet-end 6 16", "accepted"),
    (CLASSIC + "P 4 10|quiet-end 4 10", "line 7: the move 6 has no answer"),
    (CLASSIC + "P 4 6|P 6 16|quiet-end 4 6|quiet-end 6 16", "line 8: the move 13 has no answer"),
    (CLASSIC + "P 4 6|quiet-end 4 6|periodicity 5 2 4 6", "accepted"),
    (CLASSIC + "P 4 6|periodicity 5 2 4 6|quiet-end 4 6", "line 7: the move 15 has no answer"),
    (TWO + "periodicity 5 2 2", "accepted"),
    (TWO.replace("17", "16") + "periodicity 5 2 2", "line 7: the bound is below 17"),
    (TWO + "periodicity 3 2 2", "line 5: the move 9 has no answer"),
    (CLASSIC + "P 2|periodicity 5 2 2", "line 7: the move 3 has no answer"),
    (CLASSIC + "periodicity 5 2 2|repeating 2 3", "line 8: its least odd member"),
    (CLASSIC + "periodicity 5 2 2|repeating 2 7", "line 8: its least odd member"),
    (CLASSIC + "periodicity 1 2 2|repeating 2", "line 8: its least odd member"),
    (CLASSIC + "periodicity 5 2 2|repeating 4 5 11", "line 8: it does not contain"),
    (CLASSIC + "periodicity 5 2 2|repeating 2 5", "line 8: the move 3 has no answer"),
    # Hypotheses.
    (ASSUMING, "accepted"),
    (ASSUMING + "|P 9 6|hypothesis 12 9 6", "accepted"),
    (ASSUMING.replace("hypothesis 6 9", "hypothesis 6 8"), "line 5: 9 leads to no entry"),
    (ASSUMING + "|P 6 8", "line 7: no step covers"),
    (ASSUMING + "|value 1 6 9", "line 7: it has another value"),
    (ASSUMING + "|hypothesis", "line 7: a hypothesis needs a gcd above 1"),
    (ASSUMING + "|hypothesis 2 3", "line 7: a hypothesis needs a gcd above 1"),
    (ASSUMING + "|hypothesis 6 15", "line 7: 15 is not an option"),
    (ASSUMING + "|hypothesis 6 12", "line 7: 12 is not an option"),
    (ASSUMING + "|hypothesis 6|claim exactly 9", "line 8: no step covers"),
    (FIVE + "|hypothesis 2", "line 9: no such line"),
    # {2, 3} is P, and its shifts are not.
    (CLASSIC + "periodicity 3 2 2|repeating 2 3", "line 8: the move 3 has no answer"),
]


@pytest.mark.parametrize(("short", "expected"), CASES, ids=range(len(CASES)))
def test_case(short: str, expected: str) -> None:
    assert expected in verdict(expand(short))


def test_verify_agrees_on_the_cases(tmp_path: Path) -> None:
    texts = [expand(short) for short, _ in CASES]
    for (short, expected), accepted in zip(CASES, verified(texts, tmp_path)):
        assert accepted == (expected == "accepted"), short


def test_version_1_keeps_the_rules() -> None:
    text = expand(STUCK + "claim outcome N").replace("certificate 3", "certificate 1")
    assert verdict(text) == "line 4: expected 'position'"


@pytest.mark.parametrize("version", "12")
def test_a_hypothesis_needs_version_3(version: str) -> None:
    text = expand(ASSUMING).replace("certificate 3", f"certificate {version}")
    assert verdict(text) == "line 6: a hypothesis needs version 3"


def test_hypotheses_are_named_with_status_3(tmp_path: Path) -> None:
    text = expand(ASSUMING + "|hypothesis 10 8 4|hypothesis 4 10").encode()
    status, said = script("-", stdin=text)
    assert status == 3
    assert "If {4, 10} is P and {6, 9} is P: the winning moves include {9}." in said
    assert "accepted" not in said
    assert "Proved" not in said
    (tmp_path / "bad.cert").write_text(expand(FIVE + "|P 2"))
    assert script(tmp_path / "bad.cert", "-", stdin=text)[0] == 1


def test_changed_certificate_with_a_hypothesis(tmp_path: Path) -> None:
    text = re.sub(
        "checksum .*\n", "", (ROOT / "results/certificates/classic-12-27.cert").read_text()
    )
    lines = ("hypothesis 12 15 21\n", "quiet-end 12 27 30\n", "P 12 27 30\n")
    broken = [text.replace(line, "") for line in lines]
    broken += [text.replace("hypothesis", "P"), text.replace("winning 30", "winning 21")]
    rng = random.Random(3)
    texts = [text, *broken, *(mutate(text, rng) for _ in range(ROUNDS // 3))]
    accepted = [verdict(changed) == "accepted" for changed in texts]
    assert accepted == verified(texts, tmp_path)
    assert accepted[: len(broken) + 1] == [True] + [False] * len(broken)


def test_quiet_end_leaves_the_gaps_of_s(tmp_path: Path) -> None:
    """{6, 16} is also won by 7, a gap of {3, 8}."""
    text = prove("classic 6 16 --all", tmp_path).replace("exactly 4 7", "exactly 4")
    assert "the move 7 has no answer" in verdict(text)


PERIODIC = re.sub("checksum.*", "", (ROOT / "tests/formats/1/classic.cert").read_text())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bound 113", "bound 112"),
        ("periodicity 41 8", "periodicity 41 4"),
        ("periodicity 41 8", "periodicity 41 6"),
        ("periodicity 41 8", "periodicity 41 10"),
        ("periodicity 41 8", "periodicity 41 16"),
        ("periodicity 41 8", "periodicity 39 8"),
        ("periodicity 41 8", "periodicity 43 8"),
        ("repeating 8 10 22 47 51\n", ""),
        ("pairing 8 10 12 14\n", ""),
    ],
)
def test_faulty_periodicity(old: str, new: str, tmp_path: Path) -> None:
    text = PERIODIC.replace(old, new).replace("bound 113", "bound 150")
    assert verdict(text) != "accepted"
    assert verified([text], tmp_path) == [False]


def test_entries_cannot_replace_shifts(tmp_path: Path) -> None:
    """Finitely many P entries say nothing of the moves past the horizon."""
    entries = ""
    for moves in re.findall("repeating (.*)", PERIODIC):
        for rise in range(0, 48, 8):
            entries += f"P {' '.join(str(x + x % 2 * rise) for x in map(int, moves.split()))}\n"
    assert verdict(PERIODIC + entries) == "accepted"
    text = re.sub("repeating .*\n", "", PERIODIC) + entries
    assert "has no answer" in verdict(text)
    assert verified([text], tmp_path) == [False]


def test_every_shift_below_the_horizon_is_tested(monkeypatch: pytest.MonkeyPatch) -> None:
    tested = []
    monkeypatch.setattr(Certificate, "check_replies", lambda _, p, *rest: tested.append(p))
    read(PERIODIC).check()
    shifts = [p for p in tested if p >> 113 & 1]
    assert len(set(shifts)) == PERIODIC.count("repeating") * (89 - 41) // 8


def test_even_numbers_in_periodicity(monkeypatch: pytest.MonkeyPatch) -> None:
    """With the odd moves waved through, even members stay put, and even moves need an answer."""
    tested = []
    monkeypatch.setattr(Certificate, "check_replies", lambda _, p, *rest: tested.append(p))
    text = "classic|bound 60|position 6 8|claim exactly|periodicity 7 2 6 8|repeating 6 7 8"
    assert verdict(expand(text)) == "line 5: the move 10 has no answer"
    assert tested[1] == sum(1 << x for x in closure(frozenset({6, 8, 9}), 60))


def test_output_and_status(tmp_path: Path) -> None:
    good, bad = tmp_path / "good", tmp_path / "bad"
    good.write_text(expand("classic|bound 10|position 3 5|claim outcome N|hutchings 5"))
    bad.write_text(expand(FIVE + "|claim nim 1"))
    assert script(good) == (
        0,
        (
            f"{good}: accepted: game classic, bound 10, position {{3, 5}}\n"
            "Proved: the player to move wins.\n"
            "Theorems taken on trust: ender, hutchings.\n"
        ),
    )
    assert script(bad) == (1, f"{bad}: rejected: line 9: the root is no such entry\n")
    assert script(bad, good)[0] == 1
    assert script(tmp_path / "missing", bad)[0] == 2
    assert script()[0] == 2
    assert script("--help")[0] == 0
    text = "simplified|n 3|misere|forbidden 2|position|claim exactly|claim nim 0|claim outcome P|P"
    assert script("-", stdin=expand(text).encode())[1].splitlines() == [
        "-: accepted: game simplified, n 3, misere, forbidden 2, position {}",
        "Proved: the winning moves are exactly {}; the nim-value is 0; the player to move loses.",
        "Theorems taken on trust: none.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "does not begin"),
        (b"sylver-certificate 4\n", "does not begin"),
        (b"\xff\xfe\n", "does not begin"),
        (b"sylver-certificate 1\n\0", "line 2 is not text"),
        (b"sylver-certificate 1\n#" + b"x" * (1 << 20), "too long"),
        (b"\x28\xb5\x2f\xfd\0", "zstd -dc FILE | python3 check_certificate.py -"),
        (b"\x50\x2a\x4d\x18\0", "zstd -dc FILE | python3 check_certificate.py -"),
    ],
    ids=range(7),
)
def test_unreadable(data: bytes, cause: str) -> None:
    status, said = script("-", stdin=data)
    assert status == 2
    assert cause in said
