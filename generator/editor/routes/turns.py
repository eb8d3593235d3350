"""The routes of a setup that its players make in turn."""

from typing import Any

from ....constraints.errors import BadInput, IllegalStep
from ....constraints.turns.next_step import NextStep
from ....constraints.words import capitalised
from ...turns.move import Placed
from .. import requests
from ..page_words import page_words
from ..turns import may_step, take_step, turn_of
from .visit import Answer, NotYours, Visit


def turn(visit: Visit, asked: requests.StepRequest) -> Answer:
    """Describe the step that is due for another of the pieces that may go, or another of its options."""
    return turn_of(visit.seen, visit.seat, _due(visit, asked.piece), asked.value)


def step(visit: Visit, asked: requests.StepRequest) -> Answer:
    seen, due = visit.seen, _due(visit, asked.piece)
    is_referees_call = asked.auto and not visit.seat.is_player
    if not is_referees_call and (asked.all or not may_step(visit.seat, seen, due)):
        raise NotYours(f"That step is not yours to take. {page_words(due.text, seen.known)}")
    try:
        placed = take_step(seen, due, asked)
    except IllegalStep as refusal:
        raise BadInput(page_words(refusal.reason, seen.known)) from None
    if seen.editing.dead_ends(placed.setup) and not seen.editing.dead_ends(seen.whole) and not asked.all:
        why = seen.editing.dead_ends(seen.plugin.known_to(placed.setup, seen.view))
        raise BadInput(" ".join(["That would leave no legal way to finish.", *why, "Try another, or Undo a step."]))
    return _taken(visit, placed)


def hand_over(visit: Visit, asked: requests.RolesRequest) -> Answer:
    """Say which sides the tool plays from now on. If it is their turn, it plays at once."""
    seen = visit.seen
    roles = tuple(role for role in seen.known.scenario.roles if role in asked.roles)
    visit.session.amend(tool_plays=roles)
    return _taken(visit, Placed(seen.whole, ""))


def _due(visit: Visit, piece_id: str | None) -> NextStep:
    seen = visit.seen
    if not seen.due:
        raise BadInput("No step of the setup is left.")
    if piece_id is None:
        return seen.due
    if piece_id not in seen.due.pieces:
        raise BadInput("That piece is not one that may go now.")
    return seen.plugin.next_step(seen.whole, seen.view, piece_id)


def _taken(visit: Visit, placed: Placed[Any]) -> Answer:
    """Record a step. Warnings are kept from a viewer who may not know of the fault that they are about."""
    warnings = dict.fromkeys([*placed.warnings, *visit.change(placed.setup)])
    after = visit.session.view_for(visit.view)
    if after.editing.dead_ends(after.whole) and not after.editing.dead_ends(after.known):
        warnings = {}
    done = "" if after.due else after.plugin.next_step(after.whole, after.view).text
    return visit.told(done, warning=" ".join(capitalised(page_words(warning, after.known)) for warning in warnings))
