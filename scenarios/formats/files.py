"""Writing files without ever leaving half of one, and naming them so that none is replaced."""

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
    """Write all of the files, or none. Each is written in full beside its target before any target is replaced."""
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
            drafts[path] = _scratch_beside(target)
            with drafts[path].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, drafts[path])
        with uninterrupted():  # so that files which belong together are never a mix
            _replace_together(drafts)
    except FileNotFoundError:
        raise BadInput(f"{path}  cannot be written: its folder does not exist. Make the folder first.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path}  cannot be written: {getattr(error, 'strerror', error)}.") from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _scratch_beside(target: Path) -> Path:
    return target.with_name(f".battlespace-{secrets.token_hex(6)}.tmp")


def _replace_together(drafts: Mapping[Path, Path]) -> None:
    """Put each draft in its file's place. If one file cannot be replaced, put back those that were."""
    with contextlib.ExitStack() as tidy, contextlib.ExitStack() as undo:
        for number, (path, draft) in enumerate(drafts.items(), 1):
            target = path.resolve()
            old = _scratch_beside(target) if target.exists() and number < len(drafts) else None
            try:
                if old:
                    tidy.callback(old.unlink, missing_ok=True)
                    shutil.copy2(target, old)
                draft.replace(target)
            except OSError as error:
                # Windows denies access to a file that is open in Excel or a PDF viewer.
                in_use = "it seems to be open in another program. Close it there, and try again"
                cause = in_use if isinstance(error, PermissionError) else error.strerror
                raise BadInput(f"{path}  cannot be replaced: {cause}. No file was changed.") from None
            undo.callback(_put_back, old, target)
        undo.pop_all()


def _put_back(old: Path | None, target: Path) -> None:
    try:
        old.replace(target) if old else target.unlink()
    except OSError:
        kept = f" The old one is {old.rename(backup_name(target))}." if old else ""
        raise BadInput(f"{target}  was written, but not all of the others.{kept} Close them, and try again.") from None


def backup_name(path: Path) -> Path:
    """Name a copy of a file: `NAME.bak`, or else the first of `NAME.2.bak` and so on that is free."""
    names = (path.with_name(f"{path.name}{f'.{number}' if number > 1 else ''}.bak") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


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
