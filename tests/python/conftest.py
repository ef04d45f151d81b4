import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SYLVER_PROGRAM", str(ROOT / "build" / "sylver"))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's book or cache."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("SYLVER_BOOK", raising=False)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program():
    def output_of(arguments):
        command = [PROGRAM, *arguments.split(), "--quiet"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    return output_of
