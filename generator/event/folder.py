"""The folder that a pack goes into: tried before any work, and written only when all of the pack is made."""

import os
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ...constraints.errors import BadInput
from ...scenarios.formats.files import uninterrupted, write_files


def require_folder(folder: Path, names: Collection[str], inputs: Iterable[Path]) -> None:
    """Refuse a folder that cannot take files of these names, or in which one of them is among the `inputs`."""
    with _refusing(folder):
        if folder.is_dir():
            tempfile.TemporaryFile(dir=folder).close()
        elif folder.exists():
            raise BadInput(f"{folder}  is a file. Give -o the name of a folder.")
        elif not folder.resolve().parent.is_dir():
            raise BadInput(f"{folder}  cannot be made: there is no folder {folder.parent}. Make that folder first.")
        else:
            with uninterrupted():
                folder.resolve().mkdir()
                folder.resolve().rmdir()
        for path in (folder / name for name in names):
            if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
                raise BadInput(f"{path}  is a folder, or read-only. Move it away, or give -o another folder.")
        targets = {(folder / name).resolve() for name in names}
    for source in inputs:
        if source.resolve() in targets:
            raise BadInput(f"{source}  would be overwritten by the pack. Give -o another folder.")


def write_pack(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the pack. A new folder appears whole; in an old one, only the pack's files are replaced, together."""
    if folder.exists():
        write_files({folder / name: content for name, content in files.items()})
        return
    with _refusing(folder), tempfile.TemporaryDirectory(prefix=".battlespace-", dir=folder.resolve().parent) as scratch:
        (draft := Path(scratch, "pack")).mkdir()
        try:
            write_files({draft / name: content for name, content in files.items()})
        except BadInput as error:
            raise BadInput(error.reason.replace(str(draft), str(folder))) from None
        draft.rename(folder.resolve())


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # a ring of links is a RuntimeError
        cause = error.strerror if isinstance(error, OSError) else "its links lead in a ring"
        raise BadInput(f"{folder}  cannot be written: {cause}. Give -o another folder.") from None
