"""Writing files, without ever leaving half of one."""

import contextlib
import os
import re
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from ...constraints.errors import BadInput
from .workbook import is_workbook


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write files atomically. Each is written in full beside its target before any target is replaced."""
    drafts: dict[Path, Path] = {}
    path = None
    try:
        for path, content in contents.items():
            target = path.resolve()
            if is_workbook(target):
                raise BadInput(f"{path}  is a workbook, which is never written. Write a .csv or .yaml file instead.")
            if target.exists() and not target.is_file():
                raise BadInput(f"{path}  is a folder or a device, not a file. Choose another name.")
            # Renaming would replace even a file that its owner has protected.
            if target.exists() and not os.access(target, os.W_OK):
                raise BadInput(f"{path}  cannot be written: it is read-only. Choose another name.")
            drafts[path] = target.with_name(f".battlespace-{secrets.token_hex(6)}.tmp")
            with drafts[path].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, drafts[path])
        with uninterrupted():  # so that files which belong together are never a mix
            for path, draft in drafts.items():
                draft.replace(path.resolve())
    except FileNotFoundError:
        raise BadInput(f"{path}  cannot be written: its folder does not exist. Make the folder first.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path}  cannot be written: {getattr(error, 'strerror', error)}.") from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Make Ctrl-C wait until a short block has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            signal.raise_signal(signal.SIGINT)


def safe_name(text: str) -> str:
    """Return a file name made of a user's text, which can lead into no other folder."""
    return re.sub(r"[^\w]+", "-", text).strip("-")[:60] or "table"


def unused_paths(stem: str, *suffixes: str, folder: Path = Path()) -> list[Path]:
    """Name a file of each suffix in a folder: `stem`, or else the first of `stem-2` and so on that is free."""
    stems = (safe_name(stem) if number == 1 else f"{safe_name(stem)}-{number}" for number in count(1))
    candidates = ([folder / (name + suffix) for suffix in suffixes] for name in stems)
    return next(paths for paths in candidates if not any(map(os.path.lexists, paths)))
