"""Drafts: each table of the editor as it was after its last change, kept on disk so that no work ends with the process.

A draft holds every secret and the keys of the links, so only its user may read it.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import Any

from pydantic import BaseModel

from ...constraints.errors import BadInput
from ...scenarios.formats.files import write_files
from .table_file import FileRecord


class Draft(BaseModel):
    """What a draft's file holds. Paths are absolute, and `table` is the data of a setup file."""

    id: str
    table: dict[str, Any]
    file: FileRecord
    unsaved: bool
    folder: Path  # the editor's
    started_with: Path | None = None  # the file that the command named
    tool_plays: tuple[str, ...] = ()
    lapsed_aims: dict[str, str] = {}
    locks: dict[str, set[str]] = {}
    keys: dict[str, str] = {}
    host_key: str = ""
    address: str = ""
    port: int = 0


@dataclass(eq=False)
class Sitting:
    """What belongs to one table through all its changes, and is no step to undo."""

    id: str = field(default_factory=lambda: token_hex(8))
    locks: dict[str, set[str]] = field(default_factory=dict)  # by the view of a link, or "" for the computer's page
    keys: dict[str, str] = field(default_factory=dict, repr=False)  # of the links, by view
    stored: tuple[Path, bytes] | None = field(default=None, repr=False)  # its draft, as last read or written

    def store(self, draft: Draft, folder: Path) -> None:
        """Write the draft. If a second editor has written to it meanwhile, that one's work stays, under its name."""
        content = draft.model_dump_json().encode()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_ours = self.stored and self.stored[0].exists() and self.stored[0].read_bytes() == self.stored[1]
            path = self.stored[0] if self.stored and is_ours else folder / f"{token_hex(8)}.json"
            write_files({path: content})
            path.chmod(0o600)
        except OSError as error:
            raise BadInput(f"{folder}  cannot be written: {error.strerror}.") from None
        self.stored = path, content


def recent_drafts(folder: Path) -> Iterator[tuple[Draft, Sitting]]:
    """List the drafts in a folder, the last changed first. One that is damaged is passed over, and left there."""
    for path in sorted(folder.glob("*.json"), key=os.path.getmtime, reverse=True):
        with suppress(OSError, ValueError):
            draft = Draft.model_validate_json(content := path.read_bytes())
            yield draft, Sitting(draft.id, draft.locks, draft.keys, (path, content))
