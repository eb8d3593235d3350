"""One request: who asks, what they see, and the checks that every change of theirs goes through."""

from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....constraints.errors import BadInput
from ....constraints.model.setup import Setup
from ....constraints.words import listed
from ..edit_pieces import disturbed, require_savable
from ..in_turn import with_tools_steps
from ..page_state import revision_for, state_of
from ..player_view import PlayerView
from ..requests import PageRequest
from ..session import Session
from ..sharing import Seat

Answer = dict[str, Any]


class OutOfDate(BadInput):
    """The page shows another table than the session has."""


class NotYours(BadInput):
    """The link that was used does not allow this."""


@dataclass(frozen=True)
class Download:
    name: str
    type: str
    content: bytes


@dataclass(frozen=True)
class RequestContext:
    session: Session
    seat: Seat
    asked: PageRequest

    @property
    def view(self) -> str:
        """The view of the link, whatever is asked for. Only the computer's own page has a choice."""
        return self.seat.view or self.asked.view

    @property
    def locked(self) -> set[str]:
        return self.session.locks_of(self.seat)

    @cached_property
    def seen(self) -> PlayerView:
        """The table as it was when the request came, which must be the one that the page shows."""
        self.require_current()
        return self.session.view_for(self.view)

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        """Let other pages be answered during slow work, which must leave the session alone.

        The table may be another by the end, so call `require_current` before changing it.
        """
        self.session.lock.release()
        try:
            yield
        finally:
            self.session.lock.acquire()

    def own_view(self) -> PlayerView:
        """Copy what is seen, for use `meanwhile`: two threads cannot share prepared geometry."""
        return PlayerView(deepcopy(self.seen.whole), self.seen.view)

    def require_current(self) -> None:
        if self.asked.revision != revision_for(self.session, self.seat):
            raise OutOfDate("The table was changed in another tab or on another phone. This is it now.")

    def require_owner(self, owner: str | None, what: str) -> None:
        if not self.seen.is_free_to(self.seat, owner):
            raise NotYours(f"{what} is not yours to change{' until the setup is complete' if self.seen.due else ''}.")

    def require_own_piece(self, piece_id: str) -> None:
        self.require_owner(self.seen.editing.owner_of(self.seen.piece(piece_id)), piece_id)

    def change(self, setup: Setup, locked: Collection[str] = (), run: Hashable = None, **more: Any) -> list[str]:
        """Make a change, unless it would move a locked piece or undo a blind choice, or the file could not hold it.

        The tool's replies are part of it, so that one Undo takes back both. Their warnings are returned.
        """
        if self.seat.is_player and not self.seen.keeps_blind_choices(setup):
            raise NotYours("That was chosen blind, and now stands. Only the referee can change it.")
        # A player must not learn from a lock what has become of a piece that is hidden now.
        known = [key for key in locked if key in self.seen.pieces or not self.seat.is_player]
        if moved := disturbed(self.seen.whole, setup, known):
            names = listed(key for key in moved if key in self.seen.pieces) or "a piece that this view does not show"
            raise BadInput(f"That would disturb {names}, which you have locked. Unlock it first.")
        require_savable(self.seen, setup)
        setup, warnings = with_tools_steps(setup, self.seen, self.session.version.tool_plays)
        self.session.change(setup, run, self.seat, **more)
        return warnings

    def reply(self, news: str = "", view: str | None = None, **more: Any) -> Answer:
        """Answer with the table as it is now."""
        return {**state_of(self.session, self.seat, view or self.view), "news": news, **more}
