"""The routes that change the table, freely or in turn."""

from typing import Any

from ....constraints.errors import BadInput, IllegalStep
from ....constraints.turns.next_step import NextStep
from ....constraints.words import capitalised, counted, listed
from ...turns.take import Placed
from .. import edit_pieces, requests
from ..edit_pieces import change_whereabouts
from ..game_editing import outline_of
from ..moving import measurements, plan_move
from ..page_state import judgement, may_redo, may_step, may_undo, take_step, turn_of
from ..page_words import page_words
from ..regenerate import kit_remarks, reroll_advice, reroll_table
from .context import Answer, NotYours, RequestContext

_MOST_NAMED = 8


def preview(visit: RequestContext, asked: requests.MoveRequest) -> Answer:
    """Show what a move would come to. It is asked at every step of a drag, so it draws and changes nothing."""
    seen = visit.seen
    move = plan_move(seen, asked, visit.locked)
    known = move.made(seen.known)
    verdict, piece = seen.recheck(known), next(piece for piece in known.pieces if piece.id == asked.id)
    return {
        **judgement(verdict, known),
        **outline_of(seen.editing.stand_in(known, piece) or piece, move.frame),
        **(measurements(piece, known, verdict.table, move.frame) if piece.at else {}),
        "riders": sorted(move.riders),
    }


def move(visit: RequestContext, asked: requests.MoveRequest) -> Answer:
    """Move a piece. What it no longer covers is remembered, and it covers that again once it is back within reach."""
    seen, now = visit.seen, visit.session.now
    assert now
    visit.require_own_piece(asked.id)
    aims = {**now.lapsed_aims, **seen.editing.aims(seen.whole)}
    moved = seen.editing.with_aims(plan_move(seen, asked, visit.locked).made(seen.whole), aims)
    lapsed = {key: aim for key, aim in aims.items() if key not in seen.editing.aims(moved)}
    visit.change(moved, visit.locked, run=asked.id if asked.steps else None, lapsed_aims=lapsed)
    lost = [(key, aim) for key, aim in seen.editing.aims(seen.known).items() if key in lapsed]
    return visit.told(" ".join(f"From there {key} cannot cover {aim}. Moved back, it will." for key, aim in lost))


def add(visit: RequestContext, asked: requests.AddRequest) -> Answer:
    seen = visit.seen
    if asked.index >= len(shelf := seen.editing.addable_pieces(seen.known)):
        raise BadInput("The kit has no such piece.")
    visit.require_owner(seen.editing.owner_of(shelf[asked.index]), "That")
    setup, piece_id = edit_pieces.add_piece(seen, shelf[asked.index], asked.near)
    visit.change(setup, lapsed_aims=_lapsed_but_for(visit, piece_id))
    return visit.told(f"Added {piece_id}. Drag it to its place.", select=piece_id)


def remove(visit: RequestContext, asked: requests.PieceRequest) -> Answer:
    seen = visit.seen
    visit.require_own_piece(asked.id)
    visit.change(edit_pieces.remove_piece(seen, asked.id), visit.locked)
    # Said whether or not there was one, or it would tell.
    secret = ", and any secret that it held" if seen.has_secrets and not seen.piece(asked.id).is_a("terrain") else ""
    return visit.told(f"Removed {asked.id}{secret}. Undo brings it back.")


def stand(visit: RequestContext, asked: requests.StandRequest) -> Answer:
    visit.require_own_piece(asked.id)
    visit.change(change_whereabouts(visit.seen, asked.id, asked.place, asked.near), visit.locked)
    return visit.told()


def resize(visit: RequestContext, asked: requests.ResizeRequest) -> Answer:
    visit.require_own_piece(asked.id)
    visit.change(edit_pieces.resize_piece(visit.seen, asked.id, asked.size))
    return visit.told()


def set_field(visit: RequestContext, asked: requests.FieldRequest) -> Answer:
    field = next((field for field in edit_pieces.fields_of(visit.seen, asked.id) if field.key == asked.key), None)
    if not field or not field.write:
        raise BadInput("That cannot be set in this view.")
    visit.require_owner(field.owner, field.label)
    visit.change(edit_pieces.set_field(visit.seen, field, asked.value), lapsed_aims=_lapsed_but_for(visit, asked.id))
    return visit.told()


def _lapsed_but_for(visit: RequestContext, piece_id: str | None) -> dict[str, str]:
    assert visit.session.now
    return {key: aim for key, aim in visit.session.now.lapsed_aims.items() if key != piece_id}


def lock(visit: RequestContext, asked: requests.LockRequest) -> Answer:
    """Lock pieces on this seat's page, or unlock them. It is no step to undo."""
    ids = visit.seen.pieces.keys() & asked.ids
    (visit.locked.update if asked.on else visit.locked.difference_update)(ids)
    return visit.told()


def undo(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    visit.require_current()
    if not visit.seat.is_host and not may_undo(visit.session, visit.seat):
        raise NotYours("You can take back only your own last step. The referee can take back any of this table.")
    visit.session.undo()
    return visit.told()


def redo(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    visit.require_current()
    if may_redo(visit.session, visit.seat):
        visit.session.redo()
    return visit.told()


def fix(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    before, now = visit.seen, visit.session.now
    assert now
    mended = edit_pieces.fix_as_known(before, before.editing.held_by_locks(before.whole, visit.locked))
    visit.change(mended, visit.locked, mends=(*now.mends, (before.whole, mended)))
    after = visit.session.view_for(visit.view)
    moved = [key for key, piece in after.pieces.items() if piece != before.pieces.get(key)]
    names = listed(moved) if len(moved) <= _MOST_NAMED else counted(len(moved), "piece")
    news = f"Moved {names}." if moved else "Nothing moved."
    if after.verdict.violations:
        news += f" What is left cannot be mended by moving {'unlocked ' if visit.locked else ''}pieces."
    return visit.told(news, changed=moved)


def dismiss(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    """Take Fix's list of moves away."""
    visit.require_current()
    visit.session.amend(mends=())
    return visit.told()


def reroll(visit: RequestContext, asked: requests.PageRequest) -> Answer:
    seen = visit.seen
    locked = {piece.id for piece in seen.whole.pieces if piece.id in visit.locked}
    with seen.discreetly(f"No table was made. {reroll_advice(bool(locked))}"):
        rolled = reroll_table(seen.whole, locked, visit.session.file.typed_pieces)
        visit.change(rolled, mends=(), lapsed_aims={})
    what = f"all but {counted(len(locked), 'locked piece')}" if locked else "the whole table"
    return visit.told(f"Re-rolled {what}. Undo brings the last one back. {kit_remarks(rolled)}".strip())


def turn(visit: RequestContext, asked: requests.StepRequest) -> Answer:
    """Describe the step that is due for another of the pieces that may go, or another of its options."""
    return turn_of(visit.seen, visit.seat, _due(visit, asked.piece), asked.value)


def step(visit: RequestContext, asked: requests.StepRequest) -> Answer:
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


def hand_over(visit: RequestContext, asked: requests.RolesRequest) -> Answer:
    """Say which sides the tool plays from now on. If it is their turn, it plays at once."""
    seen = visit.seen
    roles = tuple(role for role in seen.known.scenario.roles if role in asked.roles)
    visit.session.amend(tool_plays=roles)
    return _taken(visit, Placed(seen.whole, ""))


def _due(visit: RequestContext, piece_id: str | None) -> NextStep:
    seen = visit.seen
    if not seen.due:
        raise BadInput("No step of the setup is left.")
    if piece_id is None:
        return seen.due
    if piece_id not in seen.due.pieces:
        raise BadInput("That piece is not one that may go now.")
    return seen.plugin.next_step(seen.whole, seen.view, piece_id)


def _taken(visit: RequestContext, placed: Placed[Any]) -> Answer:
    """Record a step. Warnings are kept from a viewer who may not know of the fault that they are about."""
    warnings = dict.fromkeys([*placed.warnings, *visit.change(placed.setup)])
    after = visit.session.view_for(visit.view)
    if after.editing.dead_ends(after.whole) and not after.editing.dead_ends(after.known):
        warnings = {}
    done = "" if after.due else after.plugin.next_step(after.whole, after.view).text
    return visit.told(done, warning=" ".join(capitalised(page_words(warning, after.known)) for warning in warnings))
