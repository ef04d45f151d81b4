"""The engine's errors and warnings, as Python's."""

import re


class TooLarge(MemoryError, ValueError):
    """The job was refused, because it is past a limit or cannot fit in the memory or disk."""


class Stopped(TimeoutError):
    """The time ran out, in a function that cannot answer "unknown"."""


class CheckFailed(Exception):
    """A certificate is rejected, or two computations, tables or facts disagree."""


class SylverWarning(UserWarning):
    """Part of the question is left unknown, or the result needs a remark."""


# Text in quotes is the user's own, and stays as it is.
_FLAG = re.compile(r"(?<!\w)'[^']*'|(?<![\w/-])--([a-z]+(?:-[a-z]+)*)")


def in_python_terms(message: str) -> str:
    """Spell each flag that a message names as a keyword."""
    return _FLAG.sub(
        lambda found: f"`{found[1].replace('-', '_')}`" if found[1] else found[0], message
    )
