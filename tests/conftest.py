import gc
import os
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import pytest

from battlespace.generator.cli import main

# Each core has a process of its own already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Cached tables make the heap large, and searching it for garbage would take a tenth of the run.
gc.set_threshold(200_000, 20, 20)

# The tests' own text files are UTF-8 with LF on every computer. test_layers.py sees that no source relies on this.
_read_text, _write_text = Path.read_text, Path.write_text
Path.read_text = lambda path, encoding="utf-8", *rest, **named: _read_text(path, encoding, *rest, **named)
Path.write_text = lambda path, text, encoding="utf-8", errors=None, newline="": _write_text(
    path, text, encoding, errors, newline
)


class Result(NamedTuple):
    code: object
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test, and no program that one starts, reads or writes what the editor remembers for the real user."""
    monkeypatch.setenv("BATTLESPACE_HOME", str(tmp_path_factory.getbasetemp() / f"settings-{uuid4().hex}"))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. The first argument is split at its spaces; the rest are taken whole."""
    monkeypatch.chdir(tmp_path)

    def running(words, *whole):
        with pytest.raises(SystemExit) as ending:
            main([*words.split(), *map(str, whole)])
        return Result(ending.value.code, *capsys.readouterr())

    return running
