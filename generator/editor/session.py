"""The table that is being edited, with all its secrets and the steps that led to it, and its draft on disk.

A draft holds every secret and the keys of the links, so only its user may read it.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import Any

from pydantic import BaseModel

from ...constraints.errors import BadInput
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from ...scenarios.formats.document import Document
from ...scenarios.formats.files import write_files
from ...scenarios.setups.file import setup_data, setup_from
from .event_job import EventJob
from .owned import key_of, scenario_in
from .player_view import PlayerView
from .sharing import HOST, Links, Seat
from .table_file import FileRecord, TableFile

_MOST_STEPS = 500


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
    written: float = 0.0  # when the draft that it was read from was written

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
    written: dict[Path, float] = {}
    for path in folder.glob("*.json"):
        with suppress(OSError):  # it may be gone since the folder was listed
            written[path] = path.stat().st_mtime
    for path in sorted(written, key=lambda path: -written[path]):
        with suppress(OSError, ValueError):
            draft = Draft.model_validate_json(content := path.read_bytes())
            yield draft, Sitting(draft.id, draft.locks, draft.keys, (path, content), written[path])


@dataclass(frozen=True)
class Version:
    """A table after one change, which undo and redo bring back whole."""

    setup: Setup
    file: TableFile
    sitting: Sitting = field(default_factory=Sitting)  # the same for all versions of one table
    by: Seat = HOST
    mends: tuple[tuple[Setup, Setup], ...] = ()  # before and after each Fix whose moves are still listed
    tool_plays: tuple[str, ...] = ()  # the roles whose steps the tool takes
    lapsed_aims: Mapping[str, str] = field(default_factory=dict)  # which a move undid, and a move back restores


def _is_same_table(before: Setup | None, after: Setup) -> bool:
    """Whether a file holds the table that it did, perhaps changed, and not one that was generated in its place."""
    return bool(before and (before.scenario.id, before.seed) == (after.scenario.id, after.seed))


class Session:
    """The table being edited, and its history. By `revision`, a page that shows an older one is found out.

    Given a folder for `drafts`, it carries on from the last one of that file, or else of its own folder.
    """

    def __init__(self, path: Path | None, links: Links | None = None, drafts: Path | None = None) -> None:
        self.folder, self.links, self.port = path.parent if path else Path(), links, 0
        self._drafts, self._named = drafts, path and path.resolve()
        self.lock = Lock()  # held by the request that reads or changes the session
        self._drafted: object = None
        self.draft_trouble = ""
        self.own_scenarios: dict[str, Scenario] = {}  # that have been opened
        self.past: deque[Version] = deque(maxlen=_MOST_STEPS)
        self.future: list[Version] = []
        self.offers: dict[str, Setup] = {}  # new tables to pick from
        self.event: EventJob | None = None
        self.now: Version | None = None
        self._first_sitting = Sitting()
        self._show(None)
        self.carried_on = self._carry_on_if(self._is_last_work)
        if links and self.carried_on:
            links.host_key = self.carried_on.host_key or links.host_key
        scenario = path and scenario_in(path)
        self._first_file = TableFile(None if scenario or self.now else path, self.folder)
        if self._first_file.saved:
            self.begin(self._first_file.saved)
        self.own_scenarios |= {key_of(scenario): scenario} if scenario else {}

    def _is_last_work(self, draft: Draft, written: float) -> bool:
        """Whether a start with this name is to carry on from a draft."""
        if not (named := self._named):
            return draft.folder == self.folder.resolve()
        # The table that was on the page when the same command ended, though the user had turned to another.
        was_left = draft.unsaved and draft.started_with == named
        return draft.file.path == named or (was_left and not (named.exists() and named.stat().st_mtime > written))

    def _carry_on_if(self, is_wanted: Callable[[Draft, float], bool]) -> Draft | None:
        """Carry on from the last draft that is wanted, given the time at which it was written."""
        for draft, sitting in recent_drafts(self._drafts) if self._drafts else ():
            if is_wanted(draft, sitting.written):
                with suppress(BadInput):  # its file is gone or spoilt, and reading that says so
                    self.carry_on(draft, sitting)
                    return draft
                break
        return None

    def drafts(self) -> Iterator[tuple[Draft, Sitting]]:
        """List the last draft of each table and file, the latest first."""
        seen: set[object] = set()
        for draft, sitting in recent_drafts(self._drafts) if self._drafts else ():
            if seen.isdisjoint(keys := {draft.id, draft.file.path or draft.id}):
                yield draft, sitting
            seen |= keys

    def stop_event(self) -> None:
        """Drop the event's pack, and end the work on it."""
        if self.event:
            self.event.stopped, self.event = True, None

    def carry_on(self, draft: Draft, sitting: Sitting) -> None:
        """Turn to the table of a draft. Undo leads back to its file, and where nothing was unsaved that is read."""
        setup, file = setup_from(Document("", draft.table)), TableFile.restore(draft.file, self.folder)
        before = file.saved
        if not draft.unsaved:
            setup = file.read()
        if file.saved and not _is_same_table(before, file.saved):
            self._go_to(Version(setup, file))
            return
        sitting = next((v.sitting for v in (self.now, *self.past) if v and v.sitting.id == sitting.id), sitting)
        version = Version(setup, file, sitting, tool_plays=draft.tool_plays, lapsed_aims=draft.lapsed_aims)
        if file.saved and draft.unsaved:
            self._go_to(replace(version, setup=file.saved))
        self._go_to(version)

    def keep_draft(self) -> None:
        """Write the table's draft, if anything has changed. A failure is told, and does not stop the work."""
        now, links, sitting = self.now, self.links, self.sitting
        locks = {view: set(locked) for view, locked in sitting.locks.items() if locked}
        state = (self.revision, self.file.path, self.file.saved, locks, dict(sitting.keys))
        if not now or not self._drafts or state == self._drafted:
            return
        last = self.carried_on
        draft = Draft(
            id=sitting.id,
            table=setup_data(now.setup),
            file=now.file.record(),
            unsaved=self.unsaved,
            folder=self.folder.resolve(),
            started_with=self._named,
            tool_plays=now.tool_plays,
            lapsed_aims=dict(now.lapsed_aims),
            locks=locks,
            keys=sitting.keys,
            host_key=links.host_key if links else "",
            address=links.address if links else last.address if last else "",
            port=self.port,
        )
        try:
            sitting.store(draft, self._drafts)
            self._drafted, self.draft_trouble = state, ""
        except BadInput as error:
            self.draft_trouble = f"No draft is kept, so save your work. {error.reason}"

    def _show(self, version: Version | None, run: Hashable = None) -> None:
        scenario = version and version.setup.scenario
        if scenario and scenario.authorship and not (self.setup and self.setup.scenario == scenario):
            self.own_scenarios[key_of(scenario)] = scenario
        self.now, self.revision, self._run = version, token_hex(8) if version else "", run
        if self.links:
            self.links.keys = self.sitting.keys
        self._views: dict[str, PlayerView] = {}

    @property
    def version(self) -> Version:
        """The present version, for work that is refused while there is no table."""
        if not self.now:
            raise BadInput("There is no table yet. Make one from the home screen.")
        return self.now

    @property
    def setup(self) -> Setup | None:
        return self.now.setup if self.now else None

    @property
    def file(self) -> TableFile:
        return self.now.file if self.now else self._first_file

    @property
    def sitting(self) -> Sitting:
        return self.now.sitting if self.now else self._first_sitting

    def locks_of(self, seat: Seat) -> set[str]:
        """Return the ids of the pieces that are locked on a seat's page, to be read or changed."""
        return self.sitting.locks.setdefault(seat.view or "", set())

    @property
    def unsaved(self) -> bool:
        return self.setup != self.file.saved

    def view_for(self, view: str) -> PlayerView:
        """Return the table for a viewer. A role that it lacks, as after undoing a new table, sees the public view."""
        view = view if view in (*self.version.setup.scenario.roles, REFEREE) else PUBLIC
        if view not in self._views:
            self._views[view] = PlayerView(self.version.setup, view)
        return self._views[view]

    def change(self, setup: Setup, run: Hashable = None, by: Seat = HOST, **more: Any) -> None:
        """Make a change. Those in a row with the same `run`, such as the nudges of one piece, are undone as one.

        `more` are other fields of the new `Version`.
        """
        if setup != self.setup:
            for locked in self.sitting.locks.values():  # a new piece may take the id of one that is gone
                locked &= {piece.id for piece in (self.setup or setup).pieces}
            self._go_to(replace(self.now or Version(setup, self.file, self.sitting), setup=setup, by=by, **more), run)

    def begin(self, setup: Setup, file: TableFile | None = None) -> None:
        """Turn to another table, with its own file and links. Only the first takes the name given to the editor."""
        file = file or (TableFile(None, self.folder) if self.now else self.file)
        self._go_to(Version(setup, file, Sitting() if self.now else self.sitting))

    def open(self, path: Path) -> None:
        """Turn to the table of a file, as its draft has it."""
        if not self._carry_on_if(lambda draft, _: draft.file.path == path.resolve()):
            file = TableFile(path)
            assert file.saved
            self.begin(file.saved, file)

    def reload(self) -> None:
        """Take the file as it is now. If that is another table, the links to this one do not lead to it."""
        before, setup = self.file.saved, self.file.read()
        if _is_same_table(before, setup):
            self.change(setup, mends=())
        else:
            self.begin(setup, self.file)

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
        self.file.write(self.version.setup, path)
        self._run = None
