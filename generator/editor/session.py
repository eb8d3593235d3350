"""The table that is being edited, with all its secrets, and the steps that led to it. None of this leaves as it is."""

from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from .own_scenarios import key_of, scenario_in
from .player_view import PlayerView
from .seats import HOST, Links, Seat
from .table_file import TableFile

_MOST_STEPS = 500


@dataclass(frozen=True)
class Version:
    """A table after one change, which undo and redo bring back whole."""

    setup: Setup
    file: TableFile
    number: int = 0  # the same for all versions of one table
    by: Seat = HOST
    mends: tuple[tuple[Setup, Setup], ...] = ()  # before and after each Fix whose moves are still listed
    tool_plays: tuple[str, ...] = ()  # the roles whose steps the tool takes
    lapsed_aims: Mapping[str, str] = field(default_factory=dict)  # which a move undid, and a move back restores


class Session:
    """The table being edited, and its history. By `revision`, a page that shows an older one is found out."""

    def __init__(self, path: Path | None, links: Links | None = None) -> None:
        self.folder, self.links = path.parent if path else Path(), links
        scenario = path and scenario_in(path)
        self.own_scenarios = {key_of(scenario): scenario} if scenario else {}  # that have been opened
        self._first_file = TableFile(None if scenario else path, self.folder)
        self.past: deque[Version] = deque(maxlen=_MOST_STEPS)
        self.future: list[Version] = []
        self.offers: dict[str, Setup] = {}  # new tables to pick from
        self._numbers = count(1)
        self.now: Version | None = None
        saved = self._first_file.saved
        self._show(Version(saved, self._first_file) if saved else None)

    def _show(self, version: Version | None, run: Hashable = None) -> None:
        scenario = version and version.setup.scenario
        if scenario and scenario.authorship and not (self.setup and self.setup.scenario == scenario):
            self.own_scenarios[key_of(scenario)] = scenario
        self.now, self.revision, self._run = version, token_hex(8), run
        self._views: dict[str, PlayerView] = {}

    @property
    def setup(self) -> Setup | None:
        return self.now.setup if self.now else None

    @property
    def file(self) -> TableFile:
        return self.now.file if self.now else self._first_file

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

    def change(self, setup: Setup, run: Hashable = None, by: Seat = HOST, **more: Any) -> None:
        """Make a change. Those in a row with the same `run`, such as the nudges of one piece, are undone as one.

        `more` are other fields of the new `Version`.
        """
        if setup != self.setup:
            self._go_to(replace(self.now or Version(setup, self.file), setup=setup, by=by, **more), run)

    def begin(self, setup: Setup, file: TableFile | None = None) -> None:
        """Turn to another table, with a file of its own. Only the first takes the name that the editor was given."""
        file = file or (TableFile(None, self.folder) if self.now else self.file)
        self._go_to(Version(setup, file, next(self._numbers)))

    def _go_to(self, version: Version, run: Hashable = None) -> None:
        if self.now and (run is None or run != self._run):
            self.past.append(self.now)
        self.future.clear()
        self._show(version, run)

    def undo(self) -> None:
        if self.now and self.past:
            self.future.append(self.now)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.now and self.future:
            self.past.append(self.now)
            self._show(self.future.pop())

    def amend(self, **fields: Any) -> None:
        """Change what goes with the present table. That is no step to undo."""
        if self.now:
            self._show(replace(self.now, **fields))

    def save(self, path: Path | None = None) -> None:
        """Save the table to its file or, leaving that as it is, to a new one."""
        assert self.now
        if path:
            self.file.write_as(self.now.setup, path)
        else:
            self.file.write(self.now.setup)
        self._run = None
