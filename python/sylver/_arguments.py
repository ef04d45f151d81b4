"""Python's values, as they would be typed after a flag. The engine reads and checks them."""

import os
from collections.abc import Iterable, Set
from datetime import timedelta
from operator import index
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias, runtime_checkable


@runtime_checkable
class Generated(Protocol):
    """A Semigroup, which stands for its generators."""

    @property
    def generators(self) -> list[int]: ...


Integer: TypeAlias = SupportsIndex
Path: TypeAlias = str | os.PathLike[str]
#: An item may be a term in n, such as "n+2", where the command takes a family.
Numbers: TypeAlias = Iterable[Integer | str] | Integer | str
Position: TypeAlias = Numbers | Generated
Time: TypeAlias = SupportsFloat | timedelta | str

#: These keywords take a range, which Sage writes as the list [2..40].
_RANGES = {"n", "m", "focus", "nim", "winning_moves"}
_RANGES |= {"multiplicity", "genus", "frobenius", "type", "embedding_dimension"}


def is_truth(value: object) -> bool:
    """NumPy's truth values are no instances of bool."""
    return type(value).__name__ in ("bool", "bool_")


def _range_text(keyword: str, numbers: range) -> str:
    if not numbers:
        raise ValueError(f"`{keyword}`: {numbers} is empty")
    if numbers.step < 0:
        raise ValueError(f"`{keyword}`: a range has to ascend")
    step = f":{numbers.step}" if numbers.step > 1 and numbers[0] != numbers[-1] else ""
    return f"{numbers[0]}..{numbers[-1]}{step}"


def _as_range(keyword: str, items: Iterable[Any]) -> range:
    numbers = sorted({index(item) for item in items})
    if not numbers:
        raise ValueError(f"`{keyword}`: the list is empty")
    spanned = range(numbers[0], numbers[-1] + 1, numbers[1] - numbers[0] if numbers[1:] else 1)
    if list(spanned[: len(numbers) + 1]) != numbers:
        raise ValueError(f"`{keyword}`: the numbers have to rise by equal steps, as in a range")
    return spanned


def _scalar_text(keyword: str, value: Any) -> str:
    if is_truth(value):
        return "true" if value else "false"
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    try:
        return str(index(value))
    except TypeError:
        if not isinstance(value, SupportsFloat | timedelta) or isinstance(value, Iterable):
            raise TypeError(f"`{keyword}`: a {type(value).__name__} is no value for it") from None
    number = value.total_seconds() if isinstance(value, timedelta) else float(value)
    # Past 2^53 a float may not be the integer that was meant, so it keeps a form that is refused.
    return f"{number:.12f}".rstrip("0").rstrip(".") if abs(number) < 2**53 else f"{number:e}"


def text_of(keyword: str, value: Any) -> str:
    """Raise TypeError or ValueError, naming the keyword, if the value has no such text."""
    if isinstance(value, range):
        return _range_text(keyword, value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return _scalar_text(keyword, value)
    if keyword in _RANGES:
        return _range_text(keyword, _as_range(keyword, value))
    items = [_scalar_text(keyword, item) for item in value]
    if isinstance(value, Set):
        items.sort(key=lambda item: (len(item), item))
    return (";" if keyword == "claim" else ",").join(items)


def position_text(position: Position) -> str:
    """A set has no order of play, so its numbers are named in ascending order."""
    if isinstance(position, Generated):
        position = position.generators
    if isinstance(position, range):
        # The games on {2..n} read no ranges, and a longer position is refused all the same.
        position = list(position[:100_000])
    return text_of("position", position) or "{}"
