"""A table's file: reading it, noticing a change to it, and writing it with its comments."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.limits import LARGEST_FILE
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.words import printable
from ...scenarios.formats.document import Document
from ...scenarios.formats.encoding import decode, notes_to
from ...scenarios.formats.files import unused_paths, write_files
from ...scenarios.formats.workbook import is_workbook
from ...scenarios.setups.file import setup_data, setup_from
from ...scenarios.setups.update import update_setup_bytes
from ..api import SETUP_FORMATS, SPREADSHEET_FORMATS, load
from .owned import with_own_lengths

_FORMATS = SETUP_FORMATS + SPREADSHEET_FORMATS
_CHANGED = "was changed by something else while you were editing, so nothing was saved."


class ChangedOnDisk(BadInput):
    """Saving would overwrite what something else has written."""


@dataclass(frozen=True)
class _Typed:
    """A file as it was read. Every save starts from this, so that a change which is undone leaves no trace."""

    path: Path
    content: bytes
    setup: Setup


@dataclass(frozen=True)
class FileRecord:
    """A `TableFile` as a draft keeps it: tables as their data, and bytes as Latin-1, which has a letter for each."""

    path: Path | None = None
    saved: tuple[str, dict[str, Any]] | None = None
    typed: tuple[Path, str, dict[str, Any]] | None = None


class TableFile:
    """A table's file, if it has one yet. `saved` is the table that it held when it was last read or written."""

    def __init__(self, path: Path | None, folder: Path = Path()) -> None:
        self.path, self._folder = path, folder
        self.saved: Setup | None = None
        self.notes: list[str] = []  # the reader's, such as that the file is not Unicode
        self._content: bytes | None = None
        self._typed: _Typed | None = None
        if path and self._on_disk() is not None:
            self.read()
        # A name that cannot be saved to is refused now, and not once there is work to lose.
        elif path and path.suffix.lower() not in _FORMATS:
            load(path)  # which says that there is no such file, and what may have been meant
        elif path and not path.resolve().parent.is_dir():
            raise BadInput(f"{path}  cannot be made: its folder does not exist. Make the folder first.")

    @property
    def typed_pieces(self) -> tuple[Piece, ...]:
        return self._typed.setup.pieces if self._typed else ()

    def record(self) -> FileRecord:
        typed = self._typed
        return FileRecord(
            self.path and self.path.resolve(),
            self.saved and ((self._content or b"").decode("latin-1"), setup_data(self.saved)),
            typed and (typed.path, typed.content.decode("latin-1"), setup_data(typed.setup)),
        )

    @classmethod
    def restore(cls, record: FileRecord, folder: Path) -> "TableFile":
        """Make the file as it was known then, so that a change to it since is noticed."""
        file = cls(None, folder)
        file.path = record.path
        if saved := record.saved:
            file._content, file.saved = saved[0].encode("latin-1"), setup_from(Document("", saved[1]))
        if typed := record.typed:
            file._typed = _Typed(typed[0], typed[1].encode("latin-1"), setup_from(Document("", typed[2])))
        return file

    def read(self) -> Setup:
        if not self.path:
            raise BadInput("This table has no file yet.")
        # Noted first: should the file change in between, the next save is refused, which is the safe way to be wrong.
        content = self._on_disk()
        with notes_to((notes := list[str]()).append):
            typed = _Typed(self.path, content or b"", load(self.path))
        self.notes = [note.replace(str(self.path), self.path.name) for note in notes]
        self.saved, self._content, self._typed = with_own_lengths(typed.setup), content, typed
        return self.saved

    def has_changed(self) -> bool:
        """Whether something else has written to it. One that is gone has not changed, since Save makes it again."""
        try:
            return self._on_disk() not in (None, self._content)
        except BadInput:
            return True

    def write(self, setup: Setup, new_path: Path | None = None) -> None:
        """Save a table to its file, or to a new one from now on. With neither, it is named as `generate` would."""
        if not new_path and self.path and is_workbook(self.path):  # which is never written, so the table goes beside it
            new_path = unused_paths(self.path.stem, ".yaml", folder=self.path.parent)[0]
        path = new_path or self.path or unused_paths(setup.scenario.id, ".yaml", folder=self._folder)[0]
        content, is_own = self._content_for(setup, path), self.path and self.path.resolve() == path.resolve()
        changed = ChangedOnDisk(f"{path.name} {_CHANGED}")
        if not is_own:
            _create(path, content, BadInput(f"There is a {path.name} already. Choose another name."))
        elif (found := self._on_disk()) is None:
            _create(path, content, changed)
        elif found == self._content:
            write_files({path: content})
        else:
            raise changed
        self.path, self.saved, self._content, self.notes = path, setup, content, []

    def copy_of(self, setup: Setup) -> tuple[str, bytes]:
        """Return a suffix and the table as YAML or JSON, from the file as it was read, whatever became of it since."""
        suffix = ".json" if self.path and self.path.suffix.lower() == ".json" else ".yaml"
        return suffix, (decode(self._content_for(setup, Path(f"copy{suffix}"))) or "").encode()

    def _content_for(self, setup: Setup, target: Path) -> bytes:
        # On a table of another scenario, the comments would mislead.
        if (typed := self._typed) and not is_workbook(typed.path) and typed.setup.scenario.id == setup.scenario.id:
            return update_setup_bytes(typed.content, typed.path, typed.setup, setup, target)
        return update_setup_bytes(b"", None, setup, setup, target)

    def _on_disk(self) -> bytes | None:
        if not self.path:
            return None
        try:
            if self.path.exists() and not self.path.is_file():
                raise BadInput(f"{self.path}  is a folder or a device, not a file. Give a setup file.")
            with self.path.open("rb") as file:
                return file.read(LARGEST_FILE + 1)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise BadInput(f"{self.path}  cannot be read: {getattr(error, 'strerror', error)}.") from None


def _create(path: Path, content: bytes, if_taken: BadInput) -> None:
    """Make a new file. The name is claimed first, since an atomic write would replace a newcomer."""
    try:
        path.resolve().touch(exist_ok=False)
    except FileExistsError:
        raise if_taken from None
    except OSError as error:
        raise BadInput(f"{path}  cannot be written: {error.strerror}.") from None
    try:
        write_files({path: content})
    except BadInput:
        with suppress(OSError):
            path.resolve().unlink()
        raise


def named_in(folder: Path, name: str) -> Path:
    """Return the path for a name that was typed on the page, which can lead into no other folder."""
    name = name.strip()
    if not name or name.startswith(".") or printable(name) != name or set(name) & set('/\\:*?"<>|\n'):
        raise BadInput("Type a plain name, such as friday.yaml. The file goes in the editor's folder.")
    name = Path(name).stem if is_workbook(Path(name)) else name
    return folder / (name if Path(name).suffix.lower() in _FORMATS else f"{name}.yaml")


def tables_in(folder: Path) -> list[str]:
    """Name the files in a folder that may hold a table. Excel marks a workbook as open with a file named `~$...`."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in _FORMATS or is_workbook(path)]
    except OSError as error:
        raise BadInput(f"{folder}  cannot be read: {error.strerror}.") from None
    return sorted((p.name for p in paths if p.is_file() and not p.name.startswith((".", "~$"))), key=str.lower)
