"""Runs one of the engine's commands on a thread of its own.

Python handles Ctrl-C only on its main thread, and only between calls into C++. So the caller's
thread waits, and passes on the progress, the log and the warnings.
"""

import atexit
import difflib
import inspect
import logging
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from . import _core
from ._arguments import is_truth, text_of
from ._errors import CheckFailed, SylverWarning, in_python_terms
from ._progress import Bar, BarDriver, Progress, Watcher

_LOG = logging.getLogger("sylver")
_ANSWERED, _CHECK_FAILED = 0, 1
_POLL_SECONDS = 0.2
#: An interrupted command gets this long to stop. A large checkpoint is then finished behind the
#: scenes, before the next command starts and before Python exits.
_STOP_SECONDS = 0.5
_exiting = threading.Event()

Function = TypeVar("Function", bound=Callable[..., Any])


def listing_keywords(keywords: type) -> Callable[[Function], Function]:
    """End a function's docstring with the help for each of its keywords."""

    def extend(function: Function) -> Function:
        function.__doc__ = f"{inspect.getdoc(function)}\n\n{keywords.__doc__}"
        return function

    return extend


def _values(call: _core.Call, options: Mapping[str, Any], keeps_false: bool) -> dict[str, str]:
    known = call.keywords()
    values = {}
    for keyword, value in options.items():
        if keyword not in known:
            near = "".join(
                f"; did you mean {name!r}?" for name in difflib.get_close_matches(keyword, known, 1)
            )
            raise TypeError(f"unexpected keyword argument {keyword!r}{near}")
        is_false = is_truth(value) and not value
        if keyword == "book" and is_truth(value):
            value = "none" if is_false else os.fsdecode(_core.own_book()) or "none"
        elif value is None or (is_false and not keeps_false):
            continue
        values[keyword.replace("_", "-")] = text_of(keyword, value, known[keyword][0])
    return values


def _warn(message: str) -> None:
    """Blame the first line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SylverWarning, stacklevel=level)


class _Worker(threading.Thread):
    def __init__(self, call: _core.Call, words: Iterable[str], values: Mapping[str, str]) -> None:
        super().__init__(name="sylver", daemon=True)
        self.call = call
        self.serves_daemon = threading.current_thread().daemon
        self.interrupted = False
        self.words = [os.fsencode(word) for word in words]
        self.values = {name: os.fsencode(text) for name, text in values.items()}
        self.done = threading.Event()
        self.status = _ANSWERED
        self.error: Exception | None = None
        self.warnings: list[str] = []

    def is_abandoned(self) -> bool:
        return self.serves_daemon and _exiting.is_set()

    def run(self) -> None:
        try:
            if not self.is_abandoned():
                self.status = self.call.run(self.words, self.values)
        except Exception as error:
            self.error = error
        finally:
            self.done.set()

    def watch(self, progress: Watcher | None) -> None:
        callback = BarDriver(progress) if isinstance(progress, Bar) else progress
        is_done = False
        while not is_done:
            is_done = self.done.wait(_POLL_SECONDS)
            figures, messages = self.call.news()
            for message, is_warning in messages:
                if is_warning:
                    self.warnings.append(in_python_terms(message))
                else:
                    _LOG.info("%s", in_python_terms(message))
            if figures is not None and callback is not None and not is_done:
                callback(Progress(*figures))
        if isinstance(callback, BarDriver) and self.error is None and self.status == _ANSWERED:
            callback.finish()


def _workers() -> list[_Worker]:
    return [thread for thread in threading.enumerate() if isinstance(thread, _Worker)]


@atexit.register
def _stop_workers() -> None:
    """Stop the calls of daemon threads, since the engine must not run while Python is torn down."""
    _exiting.set()
    workers = _workers()
    for worker in workers:
        worker.call.interrupt()
    for worker in workers:
        if worker.is_alive():
            worker.done.wait()


def run(
    command: str | _core.Call,
    words: Iterable[str],
    options: Mapping[str, Any],
    fixed: Mapping[str, str] | None = None,
) -> Any:
    """`options` are the user's keywords, and `fixed` the flags that the function itself sets."""
    call = _core.Call(command) if isinstance(command, str) else command
    keywords = dict(options)
    progress = keywords.pop("progress", None)
    if not (progress is None or callable(progress) or isinstance(progress, Bar)):
        raise TypeError("`progress`: expected a function or a bar of tqdm")
    # Only a sweep has a config, whose switches False can turn off.
    values = _values(call, keywords, keeps_false=command == "sweep")
    worker = _Worker(call, words, values | dict(fixed or {}))

    # An interrupted command may still hold its files and its memory.
    for earlier in _workers():
        if earlier.interrupted:
            earlier.done.wait()
    try:
        if not worker.is_abandoned():
            worker.start()
            worker.watch(progress)
    except BaseException:
        call.interrupt()
        if worker.ident is not None:
            worker.interrupted = True
            worker.done.wait(_STOP_SECONDS)
        raise
    if worker.is_abandoned():
        raise SystemExit  # This ends the caller's thread in silence.

    result = call.result
    if worker.status == _CHECK_FAILED:
        said = in_python_terms(result.get("words", "")) if isinstance(result, dict) else ""
        raise CheckFailed("\n".join([said, *worker.warnings]).strip())
    for message in worker.warnings:
        _warn(message)
    if worker.error is not None:
        raise worker.error
    return result
