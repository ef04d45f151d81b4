import io
import logging
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from tqdm import tqdm

import sylver

# Conway's open problem never ends by itself.
ENDLESS = dict(game="classic", position=[16], time="1h", memory="1G", book=False)


def test_ctrl_c_stops_the_engine_and_python_goes_on():
    def press(progress):
        threading.Thread(target=signal.raise_signal, args=[signal.SIGINT]).start()

    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        sylver.solve(**ENDLESS, progress=press)
    assert sylver.solve("simplified", n=13).winning_moves == [5]
    assert signal.getsignal(signal.SIGINT) is handler
    for thread in threading.enumerate():
        if thread.name == "sylver":
            thread.join()


def test_progress_comes_on_the_callers_thread_and_its_error_ends_the_call():
    seen = []

    def watch(progress):
        seen.append((progress, threading.current_thread()))
        if len(seen) == 2:
            raise LookupError

    with pytest.raises(LookupError):
        sylver.solve(**{**ENDLESS, "time": 30}, progress=watch)
    (first, thread), (second, _) = seen
    assert thread is threading.current_thread()
    assert "16" in first.task and first.memory > 0 and second.seconds > 0


@pytest.mark.filterwarnings("ignore:unfinished work")
def test_a_bar_of_tqdm_shows_the_task_and_is_filled_only_by_an_answer():
    with tqdm(file=io.StringIO()) as bar:
        sylver.solve(**{**ENDLESS, "time": 1.5}, progress=bar)
        assert "16" in bar.desc and bar.n < 100
        sylver.table("simplified", n=range(2, 20), progress=bar)
        assert bar.n == bar.total == 100


def test_an_interrupted_sweep_keeps_its_rows(tmp_path):
    def stop(progress):
        raise KeyboardInterrupt

    options = dict(n=range(14, 17, 2), out=tmp_path, memory="1G")
    with pytest.raises(KeyboardInterrupt):
        # It is stopped in the opening 16, after the opening 14 has been answered.
        sylver.sweep(
            "openings",
            "classic",
            "n",
            time="1h",
            progress=lambda progress: "16" in progress.task and stop(progress),
            **options,
        )
    with pytest.warns(sylver.SylverWarning):
        rows = sylver.sweep("openings", "classic", "n", time=1e-6, **options)
    assert [row["outcome"] for row in rows] == ["N", "unknown"]


def test_threads_may_ask_at_once():
    def winner(n):
        return sylver.solve("simplified", n=n, all=True).winner

    with ThreadPoolExecutor(4) as pool:
        winners = list(pool.map(winner, range(2, 41)))
    assert winners == [row["winner"] for row in sylver.table("simplified", n=range(2, 41))]


def test_the_calls_of_a_daemon_thread_do_not_hold_up_the_exit():
    program = f"""
import threading, sylver
started = threading.Event()
def ask():
    while True:
        sylver.solve(**{ENDLESS}, progress=lambda progress: started.set())
threading.Thread(target=ask, daemon=True).start()
started.wait()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_log_goes_to_logging_and_nothing_is_printed(tmp_path, caplog, capfd):
    with caplog.at_level(logging.INFO, "sylver"):
        sylver.sweep("mine", "simplified", n=range(2, 9), out=tmp_path)
    assert "mine.csv" in caplog.text
    assert capfd.readouterr() == ("", "")
