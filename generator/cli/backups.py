"""Keeping a user's work, where a command writes over a file.

The checksum of each file that a command makes is listed in the user's settings. A file that is not on the list has
been written or changed by somebody, whatever its format, and is copied before it is replaced. Should the list be
lost, there are only more copies.
"""

import filecmp
import hashlib
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ...constraints.errors import BadInput
from ...scenarios.formats.files import backup_name, write_files
from ..api import MAP_FORMATS
from ..settings import settings_folder
from .terminal import complain

_MOST_CHECKSUMS = 100_000
_LOCKS = 64  # files share these, so that they neither pile up nor litter the user's folders
_PATIENCE = 60  # seconds


@contextmanager
def keeping_old(paths: Iterable[Path]) -> Iterator[None]:
    """Keep a `.bak` of each of these files that holds somebody's work and that the block replaces, and say so."""
    paths = list(dict.fromkeys(paths))
    with _lock_files(paths), _copying(paths):
        yield
        _list_as_ours(paths)


def write_keeping_old(contents: Mapping[Path, bytes]) -> None:
    """Write these files, and keep a copy of any work that they replace."""
    with keeping_old(contents):
        write_files(contents)


def write_new(path: Path, content: bytes, what: str = "work") -> None:
    """Write a file for the user to change, and refuse to replace one."""
    if os.path.lexists(path):
        raise BadInput(f"{path}  already exists, and may be your own {what}. Choose another name, or delete it first.")
    write_files({path: content})


def spare_input(outputs: Iterable[Path], file: Path | str, what: str) -> None:
    """Refuse to write over a file that the command reads."""
    for path in outputs:
        with suppress(OSError):
            if path.samefile(file):
                raise BadInput(f"{path}  is your {what} file, and would be overwritten. Give -o another name.")


@contextmanager
def rewriting(file: Path, outputs: Collection[Path]) -> Iterator[Callable[[Mapping[Path, bytes]], None]]:
    """Let a command read `file` and write `outputs` while others wait, and give the function that writes them.

    No copy is kept of `file` itself. What is made of it still holds the user's work, unless it is a picture.
    """

    def write(contents: Mapping[Path, bytes]) -> None:
        if _checksum(file) != as_read:  # a text editor takes no lock
            raise BadInput(f"{file}  was changed by something else meanwhile, so nothing was written. Try again.")
        with _copying([path for path in contents if os.path.realpath(path) != os.path.realpath(file)]):
            write_files(contents)
        _list_as_ours(path for path in contents if path.suffix.lower() in MAP_FORMATS)

    with _lock_files(outputs):
        as_read = _checksum(file)
        yield write


@contextmanager
def _lock_files(paths: Iterable[Path]) -> Iterator[None]:
    """Wait for other commands that write these files. Where no lock can be had, go on without it."""
    names = (os.fsencode(os.path.realpath(path).casefold()) for path in filter(os.path.isfile, paths))
    with ExitStack() as held:
        with suppress(OSError):
            for number in sorted({zlib.crc32(name) % _LOCKS for name in names}):
                from filelock import FileLock  # here, so that a new file does not wait for it to load

                held.enter_context(FileLock(settings_folder() / "locks" / str(number), timeout=_PATIENCE))
        yield


@contextmanager
def _copying(paths: Iterable[Path]) -> Iterator[None]:
    copies: dict[Path, Path] = {}
    try:
        for path in filter(may_be_work, paths):
            copy = backup_name(path)
            try:
                shutil.copy2(path, copy)
            except OSError as error:
                with suppress(OSError):
                    copy.unlink()
                cause = f"is not replaced, as no copy of it could be kept: {error.strerror}"
                raise BadInput(f"{path}  {cause}. Close it if it is open, or choose another name.") from None
            copies[path] = copy
        yield
    finally:
        for path, copy in copies.items():
            with suppress(OSError):
                if filecmp.cmp(path, copy, shallow=False):
                    copy.unlink()
                else:
                    complain(f"{path}  note  it may have held your own work, so the old file is kept as {copy}.")


def may_be_work(path: Path) -> bool:
    """Whether a file holds anything but what a command wrote."""
    if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 - never raises
        return False
    with suppress(OSError, sqlite3.Error), _list_of_ours() as ours:
        return not ours.execute("SELECT 1 FROM written WHERE checksum = ?", [_checksum(path)]).fetchone()
    return True


def _list_as_ours(paths: Iterable[Path]) -> None:
    if checksums := [(checksum,) for checksum in map(_checksum, paths) if checksum]:
        with suppress(OSError, sqlite3.Error), _list_of_ours() as ours:
            ours.executemany("REPLACE INTO written VALUES (?)", checksums)
            ours.execute("DELETE FROM written WHERE rowid <= last_insert_rowid() - ?", [_MOST_CHECKSUMS])


@contextmanager
def _list_of_ours() -> Iterator[sqlite3.Connection]:
    settings_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(settings_folder() / "written.sqlite")) as ours, ours:
        ours.execute("CREATE TABLE IF NOT EXISTS written (checksum BLOB PRIMARY KEY)")
        yield ours


def _checksum(path: Path) -> bytes | None:
    """Return a file's checksum, or None for what cannot be read, or read twice, as a pipe cannot."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None
