"""Check certificates of Sylver Coinage, as docs/certificates.md defines them.

Usage: python3 check_certificate.py FILE...
       zstd -dc FILE | python3 check_certificate.py -

The status is 0 if all are accepted, 1 if one is rejected, and 2 if one cannot be read.
Otherwise it is 3 if one has hypotheses, and so proves its claims only on condition.
A `checksum` line is skipped: it only detects damage, and is no part of the proof.

A set of numbers is an int, whose bit x is set if x is a member. A position is the set of its sums
up to n, or in knockout of the numbers named, and always holds 0. In classic n is the bound: no move
is above it, so the sums up to n generate the rest, and equal ints are still equal positions.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from math import gcd
from typing import BinaryIO, NamedTuple

GAMES = ("simplified", "knockout", "knockout-strict", "classic")
STEPS = ("hutchings", "pairing", "quiet-end", "periodicity")
LARGEST = 4095
LONGEST_LINE = 1 << 20
EVERY = -1  # This set holds every number.
END = ["end of file"]  # No line has these words, since a word has no space.


class Rejected(Exception):
    """The text does not prove its claims."""


class Unreadable(Exception):
    """The input is not the text of a certificate."""


class Step(NamedTuple):
    line: int
    kind: str
    words: list[str]
    repeating: list[tuple[int, int]]  # Each item is a line and its position.


class Duty(NamedTuple):
    """What a step leaves to be tested, if its position is an entry or the root."""

    moves: int  # These need an answer.
    late_moves: int  # These need a reply that leads to a target.
    targets: dict[int, int]


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Rejected(cause)


@contextmanager
def at(line: int) -> Iterator[None]:
    """Name the line in any rejection."""
    try:
        yield
    except Rejected as cause:
        raise Rejected(f"line {line}: {cause}") from None


def number(word: str, low: int = 0, high: int = LARGEST) -> int:
    if word.isdigit() and len(word) < 100 and low <= int(word) <= high:
        return int(word)
    raise Rejected(f"expected a number from {low} to {high}, not {word[:20]!r}")


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << x for x in set(numbers))


def members(numbers: int) -> Iterator[int]:
    """Yield the members of a finite set, the largest first."""
    while numbers:
        x = numbers.bit_length() - 1
        numbers ^= 1 << x
        yield x


def least(numbers: int) -> int:
    """Return the least positive member, or a number above every n if there is none."""
    numbers &= ~1
    return (numbers & -numbers).bit_length() - 1 if numbers else LARGEST + 1


def is_prime(p: int) -> bool:
    return p > 1 and all(p % d for d in range(2, p))


class Game:
    """The rules."""

    def __init__(self, name: str, n: int) -> None:
        self.name, self.n = name, n
        self.range = bits(range(n + 1))
        self.odd = bits(range(1, n + 1, 2))
        self.misere = False
        self.allowed = bits(range(2, n + 1))
        self.forbidden = 1 << n if name in ("knockout", "knockout-strict") else 0

    def change(self, rule: str, numbers: int) -> None:
        if rule == "misere":
            require(not numbers, "'misere' takes no numbers")
            self.misere = True
        elif rule == "allowed":
            self.allowed = numbers
        else:
            self.forbidden |= numbers

    def add(self, sums: int, x: int) -> int:
        """Return the sums once x is named. Adding x, 2x, 4x and so on adds every multiple."""
        while x <= self.n:
            sums |= sums << x
            x *= 2
        return sums & self.range

    def sums(self, numbers: Iterable[int]) -> int:
        return reduce(self.add, numbers, 1)

    def generators(self, sums: int) -> list[int]:
        """Return the members that are no sum of smaller ones."""
        found: list[int] = []
        while rest := sums & ~self.sums(found):
            found.append(least(rest))
        return found

    def options(self, position: int, among: int = EVERY) -> Iterator[tuple[int, int]]:
        """Yield each option among some numbers, with the position that it leaves."""
        knockout = self.name == "knockout"
        sums = self.sums(members(position & ~1)) if knockout else position
        for x in members(self.allowed & ~position & among):
            after = self.add(sums, x)
            if not after & self.forbidden:
                yield x, (position | 1 << x) if knockout else after

    def play(self, moves: list[str], position: int = 1) -> int:
        """Return the position after some moves, by default from the start."""
        for move in moves:
            option = next(self.options(position, 1 << number(move)), None)
            if option is None:
                raise Rejected(f"{move} is not an option")
            position = option[1]
        return position

    def won(self, position: int) -> bool:
        """Tell whether the player to move has won under misere, by having no option."""
        return self.misere and not any(self.options(position))

    def reaches(self, entries: dict[int, int], position: int, value: int) -> bool:
        """Tell whether some option is an entry of this value."""
        found = any(entries.get(after) == value for _, after in self.options(position))
        return found or (value == 0 and self.won(position))

    def last_gap(self, position: int, g: int = 1) -> int | None:
        """Return t, the largest multiple of g that is no sum (or 0), if the bound shows it.

        With m the least member, the multiples of g in (t, t + m] make all later ones sums.
        """
        t = max((x for x in range(0, self.n + 1, g) if not position >> x & 1), default=0)
        return t if t + least(position) <= self.n else None

    def is_ender(self, position: int) -> bool:
        """Tell whether this is an ender of classic other than {2, 3}, for which t = 1."""
        t = self.last_gap(position)
        if self.name != "classic" or t is None or t == 1:
            return False
        return all(position >> x & 1 or position >> (t - x) & 1 for x in range((t + 1) // 2))


def read_lines(file: BinaryIO) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line that counts, and then a mark for the end."""
    line = 0
    while text := file.readline(LONGEST_LINE):
        line += 1
        if line == 1 and (text[:4] == b"\x28\xb5\x2f\xfd" or text[1:4] == b"\x2a\x4d\x18"):
            raise Unreadable("it is compressed; run zstd -dc FILE | python3 check_certificate.py -")
        if b"\0" in text or len(text) == LONGEST_LINE:
            raise Unreadable(f"line {line} is not text, or is too long")
        if words := text.partition(b"#")[0].split():
            yield line, [word.decode("ascii", "backslashreplace") for word in words]
    yield line + 1, END


class Certificate:
    """What a certificate says, and the tests that it has to pass."""

    def __init__(self, lines: Iterator[tuple[int, list[str]]]) -> None:
        self.entries: dict[int, int] = {}  # This maps a position to its value.
        self.line_of: dict[int, int] = {}  # This maps an entry to its first line.
        self.claims: list[tuple[int, list[str]]] = []
        self.steps: list[Step] = []
        self.duties: dict[int, Duty] = {}  # This maps a position to what its first step leaves.
        self.theorems: set[str] = set()
        self.hypotheses: set[int] = set()  # These entries are named in place of being tested.
        self.replies: dict[int, list[int]] = defaultdict(list)  # These have answered each move.
        self.read_head(lines)
        for line, words in lines:
            with at(line):
                self.read_line(line, words)

    def read_head(self, lines: Iterator[tuple[int, list[str]]]) -> None:
        line, words = next(lines)
        if words not in [["sylver-certificate", version] for version in "123"]:
            raise Unreadable("it does not begin with 'sylver-certificate' and the version 1 to 3")
        self.version = int(words[1])
        line, words = next(lines)
        with at(line):
            require(words in [["game", name] for name in GAMES], "expected 'game' and its name")
        name, size = words[1], "bound" if words[1] == "classic" else "n"
        line, words = next(lines)
        with at(line):
            require(len(words) == 2 and words[0] == size, f"expected '{size}' and a number")
            self.game = game = Game(name, number(words[1], 2))
        self.head = [f"game {name}", " ".join(words)]
        line, words = next(lines)
        if self.version >= 2 and name in ("simplified", "knockout-strict"):
            for rule in ("misere", "allowed", "forbidden"):
                if words[0] == rule:
                    with at(line):
                        game.change(rule, bits(number(word, 2, game.n) for word in words[1:]))
                    self.head.append(" ".join(words))
                    line, words = next(lines)
        with at(line):
            require(words[0] == "position", "expected 'position'")
            self.root = game.play(words[1:])
        self.head.append("position {" + ", ".join(words[1:]) + "}")

    def add_entry(self, line: int, value: int, position: int) -> None:
        require(self.entries.setdefault(position, value) == value, "it has another value too")
        self.line_of.setdefault(position, line)

    def read_line(self, line: int, words: list[str]) -> None:
        kind, *rest = ["value", "0", *words[1:]] if words[0] == "P" else words
        if kind == "value" and rest:
            self.add_entry(line, number(rest[0]), self.game.play(rest[1:]))
        elif kind == "hypothesis" and self.game.name == "classic":
            require(self.version >= 3, "a hypothesis needs version 3")
            position = self.game.play(rest)
            require(gcd(*members(position)) > 1, "a hypothesis needs a gcd above 1")
            self.add_entry(line, 0, position)
            self.hypotheses.add(position)
        elif kind == "claim" and rest:
            self.claims.append((line, rest))
        elif kind in STEPS and self.game.name == "classic":
            self.steps.append(Step(line, kind, rest, []))
        elif kind == "repeating" and self.steps and self.steps[-1].kind == "periodicity":
            self.steps[-1].repeating.append((line, self.game.play(rest)))
        elif words == END:
            require(self.claims, "nothing is claimed, so nothing is proved")
        else:
            require(kind == "checksum", "no such line can stand here")

    def check(self) -> list[str]:
        """Test every step, entry and claim, and return the claims in words.

        Play always ends. So if each entry has an option of every lower value, and none of its own
        unless some later entry is wrong, then by induction no entry is wrong.
        """
        for step in self.steps:
            self.check_step(step)
        for position, value in self.entries.items():
            if position in self.hypotheses:
                continue
            with at(self.line_of[position]):
                for lower in range(value):
                    found = self.game.reaches(self.entries, position, lower)
                    require(found, f"no option has the value {lower}")
                self.check_options(position, value)
        proved = []
        for line, (kind, *rest) in self.claims:
            with at(line):
                proved.append(self.check_claim(kind, rest))
        return proved

    def check_options(self, position: int, value: int, among: int = EVERY) -> None:
        """Show that no option among some numbers has this value, by an answer to each."""
        game = self.game
        require(value > 0 or not game.won(position), "the player who has no option wins")
        infinite = game.name == "classic" and gcd(*members(position)) != 1
        if infinite:
            require(value == 0, "an infinite position can only have the value 0")
            require(position in self.duties, "no step covers this infinite position")
            moves, late_moves, targets = self.duties[position]
            # A late move stands for its shifts too, so no claim excuses it.
            self.check_replies(position, late_moves, targets)
            among &= moves
        elif game.name == "classic":
            require(game.last_gap(position) is not None, "the bound does not show all its gaps")
        for move, after in game.options(position, among):
            if self.entries.get(after, value) < value or self.has_reply(move, after, value):
                continue
            require(infinite and game.is_ender(after), f"the move {move} has no answer")
            self.theorems.add("ender")

    def has_reply(self, move: int, after: int, value: int) -> bool:
        """Tell whether some option of the position after a move is an entry of this value.

        Neighbouring entries are alike, so the replies that answered the move last go first. They
        are allowed, and no entry has a forbidden sum, so one that leads to an entry is an option.
        """
        game, replies, knockout = self.game, self.replies[move], self.game.name == "knockout"
        for i, x in enumerate(replies):
            if after >> x & 1:
                continue
            if self.entries.get(after | 1 << x if knockout else game.add(after, x)) == value:
                replies.insert(0, replies.pop(i))
                return True
        for x, then in game.options(after):
            if self.entries.get(then) == value:
                replies.insert(0, x)
                return True
        return value == 0 and game.won(after)

    def check_replies(self, position: int, among: int, targets: dict[int, int]) -> None:
        for move, after in self.game.options(position, among):
            require(self.game.reaches(targets, after, 0), f"the move {move} has no answer")

    def check_claim(self, kind: str, words: list[str]) -> str:
        game, root = self.game, self.root
        if kind == "outcome" and words == ["P"]:
            require(self.entries.get(root) == 0, "the root is no entry of value 0")
            return "the player to move loses"
        if kind == "outcome" and words == ["N"]:
            if not game.reaches(self.entries, root, 0):
                require(game.is_ender(root), "no option of the root is an entry of value 0")
                self.theorems.add("ender")
            return "the player to move wins"
        if kind == "nim" and len(words) == 1:
            require(self.entries.get(root) == number(words[0]), "the root is no such entry")
            return f"the nim-value is {words[0]}"
        require(kind == "exactly" or (kind == "winning" and words), "there is no such claim")
        for move in words:
            after = game.play([move], root)
            require(self.entries.get(after) == 0, f"{move} leads to no entry of value 0")
        if kind == "winning":
            return f"the winning moves include {{{', '.join(words)}}}"
        self.check_options(root, 0, ~bits(map(number, words)))
        return f"the winning moves are exactly {{{', '.join(words)}}}"

    def check_step(self, step: Step) -> None:
        """Test a step's hypothesis, and note the moves that its theorem leaves to be answered."""
        game, fails = self.game, f"the hypothesis of {step.kind} does not hold"
        periodic = step.kind == "periodicity"
        with at(step.line):
            position = game.play(step.words[2:] if periodic else step.words)
            g = gcd(*members(position))
            require(g > 1, fails)
            t = game.last_gap(position, g)
            if t is None:
                raise Rejected("the bound does not show all the multiples of the gcd that are gaps")
            moves = 0
            if step.kind == "hutchings":
                require(t == 0 and g > 3 and is_prime(g), fails)
            elif step.kind == "pairing":
                # {8, 12} has t = 4, and {8, 12, 8k + 2, 8k + 6} has t = 8k - 2.
                require(t == 4 or t % 8 == 6, fails)
                require(position == game.sums([8, 12, t + 4, t + 8]), fails)
            elif step.kind == "quiet-end":
                gaps = [x for x in range(0, t + 1, g) if not position >> x & 1]
                symmetric = t > 0 and all(position >> (t - x) & 1 for x in gaps)
                require(is_prime(g) and symmetric, fails)
                moves = bits(gaps) | bits(x // g for x in gaps)
        duty = self.check_periodicity(step, position, g, t) if periodic else Duty(moves, 0, {})
        self.duties.setdefault(position, duty)
        self.theorems.add(step.kind)

    def check_periodicity(self, step: Step, position: int, g: int, t: int) -> Duty:
        """Test the hypothesis, and each shift whose least odd member is below the horizon."""
        game, odd = self.game, self.game.odd
        with at(step.line):
            start, period = number(step.words[0]), number(step.words[1], 2)
            holds = g == 2 and start % 2 == 1 and 2 * start > t and period % 2 == 0
            require(holds, "the hypothesis of periodicity does not hold")
            horizon = start + 2 * (t + 2) + 2 * period
            enough = horizon + (t + 2) + least(position)
            require(game.n >= enough, f"the bound is below {enough}")
        # A P entry from START on would not show that its shifts are P, so it is no target.
        targets = {p: value for p, value in self.entries.items() if least(p & odd) < start}
        shifts = []
        for line, first in step.repeating:
            x = least(first & odd)
            with at(line):
                require(first & position == position, "it does not contain the step's position")
                require(start <= x < start + period, "its least odd member is out of range")
            for rise in range(0, horizon - x, period):
                shift = (first & ~odd) | ((first & odd) << rise & game.range)
                targets[shift] = 0
                shifts.append((line, shift))
        for line, shift in shifts:
            with at(line):
                self.check_replies(shift, EVERY, targets)
        return Duty(~odd | bits(range(start)), bits(range(start, horizon, 2)), targets)


def main(names: list[str]) -> int:
    if not names or names[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if names else 2
    statuses = {0}
    for name in names:
        try:
            with open(0 if name == "-" else name, "rb") as file:
                certificate = Certificate(read_lines(file))
            proved = certificate.check()
        except Rejected as cause:
            print(f"{name}: rejected: {cause}")
            statuses.add(1)
        except (Unreadable, OSError, MemoryError) as cause:
            print(f"{name}: cannot be read: {str(cause) or 'out of memory'}", file=sys.stderr)
            statuses.add(2)
        else:
            assumed = sorted(map(certificate.game.generators, certificate.hypotheses))
            condition = " and ".join("{" + ", ".join(map(str, one)) + "} is P" for one in assumed)
            verdict = "conditional" if assumed else "accepted"
            print(f"{name}: {verdict}: {', '.join(certificate.head)}")
            print(f"{'If ' + condition if assumed else 'Proved'}: {'; '.join(proved)}.")
            if assumed:
                print("That condition is assumed and not proved, so the outcome stays unknown.")
                statuses.add(3)
            print(f"Theorems taken on trust: {', '.join(sorted(certificate.theorems)) or 'none'}.")
    return max(statuses, key=[0, 3, 1, 2].index)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
