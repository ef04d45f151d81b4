"""Python's values, as they would be typed after a flag. The engine reads and checks them."""

import os
import re
from collections.abc import Iterable, Mapping, Set, Sized
from datetime import timedelta
from operator import index
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias, runtime_checkable

from ._errors import TooLarge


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
#: It may also be a list with equal steps, which is how Sage writes [2..40].
Range: TypeAlias = Numbers
Size: TypeAlias = SupportsFloat | str
Texts: TypeAlias = str | Iterable[str]

_LONGEST_RANGE = 1_000_000
_SEVERAL_NUMBERS = re.compile(r"[,;{(<\[]|\w\s+\w")


def is_truth(value: object) -> bool:
    """NumPy's truth values are no instances of bool."""
    return type(value).__name__ in ("bool", "bool_")


def _has_items(value: object) -> bool:
    """Sage's vectors can only be indexed."""
    is_indexed = isinstance(value, Sized) and hasattr(value, "__getitem__")
    return (isinstance(value, Iterable) or is_indexed) and not isinstance(value, str)


def _range_text(keyword: str, numbers: range) -> str:
    if not numbers:
        raise ValueError(f"`{keyword}`: {numbers} is empty")
    if numbers.step < 0:
        raise ValueError(f"`{keyword}`: a range has to ascend")
    step = f":{numbers.step}" if numbers.step > 1 and numbers[0] != numbers[-1] else ""
    return f"{numbers[0]}..{numbers[-1]}{step}"


def _as_range(keyword: str, items: Iterable[Any]) -> range:
    if isinstance(items, tuple) and len(items) == 2:
        raise ValueError(f"`{keyword}`: {items} may mean two numbers or more; give a range")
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
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    try:
        return str(index(value))
    except TypeError:
        if not isinstance(value, SupportsFloat | timedelta) or _has_items(value):
            raise TypeError(f"`{keyword}`: a {type(value).__name__} is no value for it") from None
    number = value.total_seconds() if isinstance(value, timedelta) else float(value)
    # Past 2^53 a float may not be the integer that was meant, so it keeps a form that is refused.
    return f"{number:.12f}".rstrip("0").rstrip(".") if abs(number) < 2**53 else f"{number:e}"


def text_of(keyword: str, value: Any, kind: str = "") -> str:
    """`kind` names the keyword's type. Raise TypeError or ValueError if there is no text."""
    if isinstance(value, range):
        return _range_text(keyword, value)
    # Iterating over these would give their labels, rows or character codes.
    is_no_list = isinstance(value, Mapping | bytes | bytearray) or getattr(value, "ndim", 1) > 1
    if is_no_list or not _has_items(value):
        return _scalar_text(keyword, value)
    if kind == "Range":
        return _range_text(keyword, _as_range(keyword, value))
    items = [_scalar_text(keyword, item) for item in value]
    if keyword == "position" and len(items) > 1 and any(map(_SEVERAL_NUMBERS.search, items)):
        raise ValueError("`position`: an item has several numbers; table takes a list of lists")
    if isinstance(value, Set):
        items.sort(key=lambda item: (len(item), item))
    return (";" if kind == "Texts" else ",").join(items)


def position_text(position: Position, as_gaps: bool = False) -> str:
    """A set has no order of play, so its numbers are named in ascending order."""
    if isinstance(position, Generated):
        if as_gaps:
            raise TypeError("a Semigroup is no list of gaps")
        position = position.generators
    # The games on {2..n} read no ranges.
    if isinstance(position, range):
        if position[_LONGEST_RANGE:]:
            raise TooLarge(f"{position} has more than {_LONGEST_RANGE:,} numbers")
        position = list(position)
    return text_of("position", position) or "{}"


def is_list_of_positions(value: object) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(isinstance(x, Generated) or _has_items(x) for x in value)
