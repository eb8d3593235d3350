"""The one file that the editor reads and writes."""

from contextlib import suppress
from pathlib import Path

from ...constraints.errors import BadInput
from ...constraints.limits import LARGEST_FILE
from ...constraints.model.setup import Setup
from ...scenarios.formats.document import is_spreadsheet
from ...scenarios.formats.encoding import decode
from ...scenarios.formats.files import unused_paths, write_files
from ...scenarios.formats.workbook import is_workbook
from ...scenarios.formats.yaml_write import json_text
from ...scenarios.setups.update import update_setup_file, update_setup_text
from ...scenarios.setups.write import setup_data, setup_text
from ..api import SETUP_FORMATS, SPREADSHEET_FORMATS, load


class ChangedOnDisk(BadInput):
    """Saving would overwrite what something else has written."""


class TableFile:
    """The editor's file. `saved` is the table that it held when it was last read or written."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.saved: Setup | None = None
        self._content: bytes | None = None
        if path and self._on_disk() is not None:
            self.read()
            if is_workbook(path):  # which is never written, so the table is saved beside it
                self.path, self._content = unused_paths(path.stem, ".yaml", folder=path.parent)[0], None
        elif path:
            self._require_new_name(path)

    def read(self) -> Setup:
        if not self.path:
            raise BadInput("This table has no file yet.")
        # Noted first: should the file change in between, the next save is refused, which is the safe way to be wrong.
        content = self._on_disk()
        self.saved, self._content = load(self.path), content
        return self.saved

    def write(self, setup: Setup) -> None:
        """Save a table. With no file given, this makes one in the current folder, named as `generate` would."""
        path = self.path or unused_paths(setup.scenario.id, ".yaml")[0]
        found = self._on_disk()
        if found is None:
            self._create(path, content := self._afresh(setup, path))
        else:
            source = path if self._shares_comments(setup) else None
            content = update_setup_file(source, self.saved or setup, setup, path) if found == self._content else b""
            # Looked at again, since rewriting takes a moment.
            if found != self._content or self._on_disk() != found:
                raise _changed(path)
            write_files({path: content})
        self.path, self.saved, self._content = path, setup, content

    def _afresh(self, setup: Setup, path: Path) -> bytes:
        return update_setup_file(None, setup, setup, path) if is_spreadsheet(path) else self.content_for(setup)

    def content_for(self, setup: Setup) -> bytes:
        """Write a table as YAML or JSON, from the file as it was last seen, whatever has become of it since."""
        text = decode(self._content or b"") or ""
        if self.path and self.saved and text and self._shares_comments(setup) and not is_spreadsheet(self.path, text):
            return update_setup_text(text, self.saved, setup, self.is_json).encode()
        return (json_text(setup_data(setup)) if self.is_json else setup_text(setup)).encode()

    @property
    def is_json(self) -> bool:
        return bool(self.path and self.path.suffix.lower() == ".json")

    def _shares_comments(self, setup: Setup) -> bool:
        """Whether the file's comments still apply. On a table of another scenario they would mislead."""
        return bool(self.saved and self.saved.scenario.id == setup.scenario.id)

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

    @staticmethod
    def _require_new_name(path: Path) -> None:
        """Refuse a name that cannot be saved to, now and not once there is work to lose."""
        if path.suffix.lower() not in SETUP_FORMATS + SPREADSHEET_FORMATS:
            load(path)  # which says that there is no such file, and what may have been meant
        if not path.resolve().parent.is_dir():
            raise BadInput(f"{path}  cannot be made: its folder does not exist. Make the folder first.")

    @staticmethod
    def _create(path: Path, content: bytes) -> None:
        """Make a new file. The name is claimed first, since an atomic write would replace a newcomer."""
        target = path.resolve()
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            raise _changed(path) from None
        except OSError as error:
            raise BadInput(f"{path}  cannot be written: {error.strerror}.") from None
        try:
            write_files({path: content})
        except BadInput:
            with suppress(OSError):
                target.unlink()
            raise


def _changed(path: Path) -> ChangedOnDisk:
    return ChangedOnDisk(f"{path.name} was changed by something else while you were editing, so nothing was saved.")
