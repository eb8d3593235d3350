"""The table that is being edited, with all its secrets, and the steps that led to it. None of this leaves as it is."""

from collections import deque
from collections.abc import Hashable
from pathlib import Path
from secrets import token_hex

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from .player_view import PlayerView
from .table_file import TableFile

_MOST_STEPS = 500


class Session:
    """The table being edited, and its history. By `revision`, a page that shows an older one is found out."""

    def __init__(self, path: Path | None) -> None:
        self.file = TableFile(path)
        self.past: deque[Setup] = deque(maxlen=_MOST_STEPS)
        self.future: list[Setup] = []
        self._show(self.file.saved)

    def _show(self, setup: Setup | None, run: Hashable = None) -> None:
        self.setup, self.revision, self._run = setup, token_hex(8), run
        self._views: dict[str, PlayerView] = {}

    @property
    def unsaved(self) -> bool:
        return self.setup != self.file.saved

    def view_for(self, view: str) -> PlayerView:
        """Return the table for a viewer. A role that it lacks, as after undoing a new table, sees the public view."""
        if not self.setup:
            raise BadInput("There is no table yet. Start one with New.")
        view = view if view in (*self.setup.scenario.roles, REFEREE) else PUBLIC
        if view not in self._views:
            self._views[view] = PlayerView(self.setup, view)
        return self._views[view]

    def change(self, setup: Setup, run: Hashable = None) -> None:
        """Make a change. Those in a row with the same `run`, such as the nudges of one piece, are undone as one."""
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
