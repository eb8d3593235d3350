"""The routes that change the table, freely or in turn."""

from typing import Any

from pydantic import NonNegativeInt

from ....constraints.errors import BadInput
from ....constraints.turns.next_step import NextStep
from ....constraints.words import capitalised, counted, listed
from ...turns.take import Placed
from .. import edit_pieces, in_turn
from ..fields import page_words
from ..game_editing import MOST_NAMED, outline_of
from ..moving import measurements, plan_move
from ..owned import addable_to
from ..page_state import judgement, may_redo, may_undo
from ..regenerate import kit_remarks, reroll_advice, reroll_table
from ..requests import LongText, MoveRequest, PagePoint, StepRequest, Typed
from .context import Answer, NotYours, RequestContext


def preview(context: RequestContext, asked: MoveRequest) -> Answer:
    """Show what a move would come to. It is asked at every step of a drag, so it draws and changes nothing."""
    seen = context.seen
    move = plan_move(seen, asked, context.locked)
    known = move.made(seen.known)
    verdict = seen.plugin.check(known, moves=False)
    piece = known.by_id[asked.id]
    return {
        **judgement(verdict, known),
        **outline_of(seen.editing.stand_in(known, piece) or piece, move.frame),
        **(measurements(piece, known, verdict.table, move.frame) if piece.at else {}),
        "riders": sorted(move.riders),
    }


def move(context: RequestContext, asked: MoveRequest) -> Answer:
    """Move a piece. What it no longer covers is remembered, and it covers that again once it is back within reach."""
    seen = context.seen
    context.require_own_piece(asked.id)
    aims = {**context.session.version.lapsed_aims, **seen.editing.aims(seen.whole)}
    moved = seen.editing.with_aims(plan_move(seen, asked, context.locked).made(seen.whole), aims)
    lapsed = {key: aim for key, aim in aims.items() if key not in seen.editing.aims(moved)}
    context.change(moved, context.locked, run=asked.id if asked.steps else None, lapsed_aims=lapsed)
    lost = [(key, aim) for key, aim in seen.editing.aims(seen.known).items() if key in lapsed]
    return context.reply(" ".join(f"From there {key} cannot cover {aim}. Moved back, it will." for key, aim in lost))


def add(context: RequestContext, index: NonNegativeInt, near: PagePoint) -> Answer:
    """Put a piece from the shelf on clear ground."""
    seen = context.seen
    if index >= len(shelf := addable_to(seen.known)):
        raise BadInput("The kit has no such piece.")
    context.require_owner(seen.editing.owner_of(shelf[index]), "That")
    setup, piece_id = edit_pieces.add_piece(seen, shelf[index], near)
    context.change(setup, lapsed_aims=_lapsed_but_for(context, piece_id))
    return context.reply(f"Added {piece_id}. Drag it to its place.", select=piece_id)


def remove(context: RequestContext, id: str) -> Answer:
    """Take a piece off the table, with any secret that it holds."""
    seen = context.seen
    context.require_own_piece(id)
    context.change(edit_pieces.remove_piece(seen, id), context.locked)
    # Said whether or not there was one, or it would tell.
    secret = ", and any secret that it held" if seen.has_secrets and not seen.piece(id).is_a("terrain") else ""
    return context.reply(f"Removed {id}{secret}. Undo brings it back.")


def stand(context: RequestContext, id: str, place: tuple[str, ...], near: PagePoint) -> Answer:
    """Put a piece on, in, under or with another, or in reserve."""
    context.require_own_piece(id)
    context.change(edit_pieces.change_whereabouts(context.seen, id, place, near), context.locked)
    return context.reply()


def resize(context: RequestContext, id: str, size: Typed) -> Answer:
    """Give a piece the size that was typed."""
    context.require_own_piece(id)
    context.change(edit_pieces.resize_piece(context.seen, id, size))
    return context.reply()


def set_field(context: RequestContext, key: str, value: LongText, id: str | None = None) -> Answer:
    """Set a field of a piece, a part or the table."""
    field = next((field for field in edit_pieces.fields_of(context.seen, id) if field.key == key), None)
    if not field or not field.write:
        raise BadInput("That cannot be set in this view.")
    context.require_owner(field.owner, field.label)
    context.change(edit_pieces.set_field(context.seen, field, value), lapsed_aims=_lapsed_but_for(context, id))
    return context.reply()


def _lapsed_but_for(context: RequestContext, piece_id: str | None) -> dict[str, str]:
    return {key: aim for key, aim in context.session.version.lapsed_aims.items() if key != piece_id}


def lock(context: RequestContext, ids: tuple[str, ...], on: bool) -> Answer:
    """Lock pieces on this seat's page, or unlock them. It is no step to undo."""
    shown = context.seen.pieces.keys() & ids
    (context.locked.update if on else context.locked.difference_update)(shown)
    return context.reply()


def undo(context: RequestContext) -> Answer:
    """Take back the last change."""
    context.require_current()
    if not context.seat.is_host and not may_undo(context.session, context.seat):
        raise NotYours("You can take back only your own last step. The referee can take back any of this table.")
    context.session.undo()
    return context.reply()


def redo(context: RequestContext) -> Answer:
    """Make the change again that was last undone."""
    context.require_current()
    if may_redo(context.session, context.seat):
        context.session.redo()
    return context.reply()


def fix(context: RequestContext) -> Answer:
    """Move the fewest unlocked pieces that will make the table legal, as far as the viewer knows it."""
    before, now = context.own_view(), context.session.version
    held = before.editing.held_by_locks(before.whole, context.locked)
    with context.meanwhile():
        mended = edit_pieces.fix_as_known(before, held)
    context.require_current()
    context.change(mended, context.locked, mends=(*now.mends, (before.whole, mended)))
    after = context.session.view_for(context.view)
    moved = [key for key, piece in after.pieces.items() if piece != before.pieces.get(key)]
    titles = [after.pieces[key].name_and_id for key in moved]
    names = listed(titles) if len(moved) <= MOST_NAMED else counted(len(moved), "piece")
    news = f"Moved {names}." if moved else "Nothing moved."
    if after.verdict.violations:
        news += f" What is left cannot be mended by moving {'unlocked ' if context.locked else ''}pieces."
    return context.reply(news, changed=moved)


def dismiss(context: RequestContext) -> Answer:
    """Take Fix's list of moves away."""
    context.require_current()
    context.session.amend(mends=())
    return context.reply()


def reroll(context: RequestContext) -> Answer:
    """Lay the table anew round the locked pieces. If another page changes it meanwhile, that change stands."""
    seen, typed = context.own_view(), context.session.file.typed_pieces
    locked = {piece.id for piece in seen.whole.pieces if piece.id in context.locked}
    with seen.discreetly(f"No table was made. {reroll_advice(bool(locked))}"), context.meanwhile():
        rolled = reroll_table(seen.whole, locked, typed)
    context.require_current()
    context.change(rolled, mends=(), lapsed_aims={})
    what = f"all but {counted(len(locked), 'locked piece')}" if locked else "the whole table"
    return context.reply(f"Re-rolled {what}. Undo brings the last one back. {kit_remarks(rolled)}".strip())


def turn(context: RequestContext, asked: StepRequest) -> in_turn.DueStep:
    """Describe the step that is due for another of the pieces that may go, or another of its options."""
    return in_turn.turn_of(context.seen, context.seat, _due(context, asked.piece), asked.value)


def try_step(context: RequestContext, asked: StepRequest) -> in_turn.Trial:
    """Show where a piece would go, or refuse as `step` would. It changes nothing."""
    due = _own_step(context, asked)
    if due.action != "place" or asked.auto:  # trying a choice could show what it turns over
        raise BadInput("Only a place for a piece can be tried.")
    return in_turn.try_step(context.seen, due, asked)


def step(context: RequestContext, asked: StepRequest) -> Answer:
    """Take the step that is due."""
    return _record_step(context, in_turn.take_step(context.seen, _own_step(context, asked), asked))


def _own_step(context: RequestContext, asked: StepRequest) -> NextStep:
    seen, due = context.seen, _due(context, asked.piece)
    is_referees_call = asked.auto and not context.seat.is_player
    if not is_referees_call and (asked.all or not in_turn.may_step(context.seat, seen, due)):
        raise NotYours(f"That step is not yours to take. {page_words(due.text, seen.known)}")
    return due


def hand_over(context: RequestContext, roles: tuple[str, ...]) -> Answer:
    """Say which sides the tool plays from now on. If it is their turn, it plays at once."""
    seen = context.seen
    context.session.amend(tool_plays=tuple(role for role in seen.known.scenario.roles if role in roles))
    return _record_step(context, Placed(seen.whole, ""))


def _due(context: RequestContext, piece_id: str | None) -> NextStep:
    seen = context.seen
    if not seen.due:
        raise BadInput("No step of the setup is left.")
    if piece_id is None:
        return seen.due
    if piece_id not in seen.due.pieces:
        raise BadInput("That piece is not one that may go now.")
    return seen.plugin.next_step(seen.whole, seen.view, piece_id)


def _record_step(context: RequestContext, placed: Placed[Any]) -> Answer:
    """Record a step. Warnings are kept from a viewer who may not know of the fault that they are about."""
    warnings = dict.fromkeys([*placed.warnings, *context.change(placed.setup)])
    after = context.session.view_for(context.view)
    if after.editing.dead_ends(after.whole) and not after.editing.dead_ends(after.known):
        warnings = {}
    return context.reply(warning=" ".join(capitalised(page_words(warning, after.known)) for warning in warnings))
