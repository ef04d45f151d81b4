"""How far a computation has come."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable


@dataclass(frozen=True)
class Progress:
    """What a `progress` callback gets, about five times a second, on the caller's thread."""

    task: str
    #: The share of the task that is done, or 0 if that cannot be told.
    fraction: float
    positions_per_second: float
    #: The bytes that the process holds.
    memory: int
    seconds: float
    seconds_left: float | None


@runtime_checkable
class Bar(Protocol):
    """A bar of tqdm."""

    n: Any
    total: Any

    def reset(self, total: Any = ...) -> Any: ...
    def update(self, n: Any = ...) -> Any: ...
    def set_description(self, desc: Any = ...) -> Any: ...


Watcher: TypeAlias = Callable[[Progress], object] | Bar


class BarDriver:
    """Shows each task on a bar in turn, in percent."""

    def __init__(self, bar: Bar) -> None:
        self._bar = bar
        self._task: str | None = None

    def __call__(self, progress: Progress) -> None:
        if progress.task != self._task:
            self._task = progress.task
            self._bar.reset(total=100)
            self._bar.set_description(progress.task)
        self._bar.update(int(100 * progress.fraction) - self._bar.n)

    def finish(self) -> None:
        self._bar.total = 100
        self._bar.update(100 - self._bar.n)
