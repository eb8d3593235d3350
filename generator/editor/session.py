"""The table that is being edited, with all its secrets, and the steps that led to it. None of this leaves as it is."""

from collections import deque
from collections.abc import Hashable
from pathlib import Path
from secrets import token_hex

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from .player_view import Sight
from .table_file import TableFile

_MOST_STEPS = 500


class Session:
    """`revision` names the present table, so that a page which shows an older one is found out."""

    def __init__(self, path: Path | None) -> None:
        self.file = TableFile(path)
        self.past: deque[Setup] = deque(maxlen=_MOST_STEPS)
        self.future: list[Setup] = []
        self._show(self.file.saved)

    def _show(self, setup: Setup | None, run: Hashable = None) -> None:
        self.setup, self.revision, self._run = setup, token_hex(8), run
        self._sights: dict[str, Sight] = {}

    @property
    def unsaved(self) -> bool:
        return self.setup != self.file.saved

    def sight(self, view: str) -> Sight:
        """A role that this table lacks, as after undoing a change of scenario, sees what the public does."""
        if not self.setup:
            raise BadInput("There is no table yet. Start one with New.")
        view = view if view in (*self.setup.scenario.roles, REFEREE) else PUBLIC
        if view not in self._sights:
            self._sights[view] = Sight(self.setup, view)
        return self._sights[view]

    def change(self, setup: Setup, run: Hashable = None) -> None:
        """Changes in a row that have the same `run`, such as the nudges of one piece, are undone as one."""
        if setup == self.setup:
            return
        if self.setup and (run is None or run != self._run):
            self.past.append(self.setup)
        self.future.clear()
        self._show(setup, run)

    def undo(self) -> None:
        if self.setup and self.past:
            self.future.append(self.setup)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.setup and self.future:
            self.past.append(self.setup)
            self._show(self.future.pop())

    def save(self, setup: Setup) -> None:
        self.file.write(setup)
        self._run = None
