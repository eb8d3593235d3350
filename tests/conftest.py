import gc
from typing import NamedTuple

import pytest

from battlespace.generator.cli import main

# Cached tables make the heap large, and searching it for garbage would take a tenth of the run.
gc.set_threshold(200_000, 20, 20)


class Result(NamedTuple):
    code: object
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. The first argument is split at its spaces; the rest are taken whole."""
    monkeypatch.chdir(tmp_path)

    def running(words, *whole):
        with pytest.raises(SystemExit) as ending:
            main([*words.split(), *map(str, whole)])
        return Result(ending.value.code, *capsys.readouterr())

    return running
