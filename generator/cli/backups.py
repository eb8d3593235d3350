"""Keeping a user's own file, where a command is told to write over it."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ...constraints.errors import BadInput
from ...output.drawing.signature import is_our_picture
from ...scenarios.formats.notes import notes_to
from ...scenarios.setups.update import update_setup_file
from ..api import MAP_FORMATS, load
from .terminal import complain


def is_generated_table(path: Path) -> bool:
    """Whether a file is a table as `generate` writes one: it has a seed, and nothing was typed into it since."""
    setup = load(path)
    return setup.seed is not None and update_setup_file(None, setup, setup, path) == path.read_bytes()


@contextmanager
def keeping_old(
    paths: Iterable[Path], is_ours: Callable[[Path], bool] = is_generated_table, meant: Path | None = None
) -> Iterator[None]:
    """Keep a `.bak` of each of these files that the block replaces, and say so.

    None is kept of our own pictures, of a file that `is_ours`, or of the input that the command is `meant` to change.
    """
    copies: dict[Path, Path] = {}
    try:
        for path in dict.fromkeys(paths):
            if _may_be_work(path, is_ours, meant):
                copies[path] = _free_name(path)
                try:
                    shutil.copy2(path, copies[path])
                except OSError as error:
                    with suppress(OSError):
                        copies.pop(path).unlink()
                    cause = f"is not replaced, as no copy of it could be kept: {error.strerror}"
                    raise BadInput(f"{path}  {cause}. Choose another name.") from None
        yield
    finally:
        for path, copy in copies.items():
            with suppress(OSError):
                if filecmp.cmp(path, copy, shallow=False):
                    copy.unlink()
                else:
                    complain(f"{path}  note  it may have held your own work, so the old file is kept as {copy}.")


def _may_be_work(path: Path, is_ours: Callable[[Path], bool], meant: Path | None) -> bool:
    try:
        if not os.path.isfile(path) or not path.stat().st_size or (meant and path.samefile(meant)):  # noqa: PTH113
            return False
        with notes_to(lambda _: None):
            return not (is_our_picture(path) if path.suffix.lower() in MAP_FORMATS else is_ours(path))
    except (BadInput, OSError):
        return True


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}{f'.{number}' if number > 1 else ''}.bak") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
