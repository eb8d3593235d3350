"""What the page can ask for, each at /api/NAME. These are the page's own, and change with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints
from urllib.parse import quote

from ...constraints.errors import BadInput
from ...constraints.views import PUBLIC, REFEREE
from ...constraints.words import counted, listed
from ...output.map.violation_marks import draw_marks
from ...output.pages.sheet import render_pdf
from ...output.terminal.moves import steps_between
from ...scenarios.formats.files import safe_name
from ..api import check
from . import edit_pieces, regenerate, requests
from .measurements import measurements
from .move_piece import plan_move
from .page_state import judgement, outline_of, report_of, size_text, state_of
from .player_view import PlayerView
from .regenerate import reroll_advice
from .session import Session
from .whereabouts import change_whereabouts, place_of, place_words, places_for

Answer = dict[str, Any]


class OutOfDate(BadInput):
    """The page shows another table than the session has."""


@dataclass(frozen=True)
class Download:
    name: str
    type: str
    content: bytes

    @property
    def disposition(self) -> str:
        return f"attachment; filename*=UTF-8''{quote(self.name)}"


def _current_view(session: Session, asked: requests.PageRequest) -> PlayerView:
    _require_current(session, asked)
    return session.view_for(asked.view)


def _require_current(session: Session, asked: requests.PageRequest) -> None:
    if asked.revision != session.revision:
        raise OutOfDate("The table was changed in another tab, or the editor was started again. This is it now.")


def _told(session: Session, asked: requests.PageRequest, news: str = "", **more: Any) -> Answer:
    return {**state_of(session, asked.view), "news": news, **more}


def state(session: Session, asked: requests.PageRequest) -> Answer:
    return _told(session, asked)


def revision(session: Session, asked: requests.PageRequest) -> Answer:
    return {"revision": session.revision, "unsaved": session.unsaved}


def scenarios(session: Session, asked: requests.PageRequest) -> Answer:
    return {"scenarios": regenerate.catalogue()}


def report(session: Session, asked: requests.PageRequest) -> Answer:
    return {"rows": report_of(_current_view(session, asked))}


def details(session: Session, asked: requests.PieceRequest) -> Answer:
    seen = _current_view(session, asked)
    piece = seen.piece(asked.id)
    places = [(place, place_words(place, piece)) for place in places_for(seen, piece)]
    size = "" if piece.form.outline or seen.known.units == "sq" else size_text(piece.form, seen.known.units, "x")
    answer = {"places": places, "place": place_of(piece), "size": size}
    if piece.at:
        answer |= measurements(piece, seen.verdict.table, seen.placed(piece.id)[1])
    return answer


def violation(session: Session, asked: requests.ViolationRequest) -> Answer:
    seen = _current_view(session, asked)
    if asked.index >= len(seen.verdict.violations):
        raise BadInput("That violation is gone.")
    canvas = seen.canvas()
    draw_marks(canvas, seen.board, seen.known, {asked.index + 1: seen.verdict.violations[asked.index]})
    return {"marks": canvas.svg()}


def preview(session: Session, asked: requests.MoveRequest) -> Answer:
    """Show what a move would come to. It is asked at every step of a drag, so it draws and changes nothing."""
    seen = _current_view(session, asked)
    move = plan_move(seen, asked)
    known = move.made(seen.known)
    verdict, piece = seen.recheck(known), next(piece for piece in known.pieces if piece.id == asked.id)
    return {
        **judgement(verdict),
        **outline_of(piece, move.frame),
        **measurements(piece, verdict.table, move.frame),
        "riders": sorted(move.riders),
    }


def move(session: Session, asked: requests.MoveRequest) -> Answer:
    seen = _current_view(session, asked)
    moved = edit_pieces.require_savable(seen, plan_move(seen, asked).made(seen.whole))
    session.change(moved, run=asked.id if asked.steps else None)
    return _told(session, asked)


def add(session: Session, asked: requests.AddRequest) -> Answer:
    seen = _current_view(session, asked)
    if asked.index >= len(shelf := seen.plugin.addable_pieces(seen.known)):
        raise BadInput("The kit has no such piece.")
    setup, piece_id = edit_pieces.add_piece(seen, shelf[asked.index], asked.near)
    session.change(edit_pieces.require_savable(seen, setup))
    return _told(session, asked, f"Added {piece_id}. Drag it to its place.", select=piece_id)


def remove(session: Session, asked: requests.PieceRequest) -> Answer:
    seen = _current_view(session, asked)
    session.change(edit_pieces.require_savable(seen, edit_pieces.remove_piece(seen, asked.id)))
    # Said whether or not there was one, or it would tell.
    secret = ", and any secret that it held" if seen.has_secrets and not seen.piece(asked.id).is_a("terrain") else ""
    return _told(session, asked, f"Removed {asked.id}{secret}. Undo brings it back.")


def stand(session: Session, asked: requests.StandRequest) -> Answer:
    seen = _current_view(session, asked)
    session.change(edit_pieces.require_savable(seen, change_whereabouts(seen, asked.id, asked.place, asked.near)))
    return _told(session, asked)


def resize(session: Session, asked: requests.ResizeRequest) -> Answer:
    seen = _current_view(session, asked)
    session.change(edit_pieces.require_savable(seen, edit_pieces.resize_piece(seen, asked.id, asked.size)))
    return _told(session, asked)


def undo(session: Session, asked: requests.PageRequest) -> Answer:
    _require_current(session, asked)
    session.undo()
    return _told(session, asked)


def redo(session: Session, asked: requests.PageRequest) -> Answer:
    _require_current(session, asked)
    session.redo()
    return _told(session, asked)


def fix(session: Session, asked: requests.LockedRequest) -> Answer:
    before = _current_view(session, asked)
    session.change(edit_pieces.require_savable(before, edit_pieces.fix_as_known(before, asked.locked)))
    after = session.view_for(asked.view)
    moved = [key for key, piece in after.pieces.items() if piece != before.pieces.get(key)]
    news = f"Moved {listed(moved) if len(moved) <= 8 else counted(len(moved), 'piece')}." if moved else "Nothing moved."
    if after.verdict.violations:
        news += f" What is left cannot be mended by moving {'unlocked ' if asked.locked else ''}pieces."
    steps = [step.message for step in steps_between(before.known, after.known)]
    return _told(session, asked, news, changed=moved, steps=steps)


def reroll(session: Session, asked: requests.LockedRequest) -> Answer:
    seen = _current_view(session, asked)
    locked = {key for key in asked.locked if key in seen.pieces}
    with seen.discreetly(f"No table was made. {reroll_advice(bool(locked))}"):
        session.change(regenerate.reroll_table(seen.whole, locked))
    what = f"all but {counted(len(locked), 'locked piece')}" if locked else "the whole table"
    return _told(session, asked, f"Re-rolled {what}. Undo brings the last one back.")


def start(session: Session, asked: requests.StartRequest) -> Answer:
    """Start a new table in the public view. Whoever saw the last one's secrets may not be meant to see these."""
    _require_current(session, asked)
    session.change(regenerate.start_table(asked))
    return _told(session, requests.PageRequest(view=PUBLIC))


def save(session: Session, asked: requests.PageRequest) -> Answer:
    seen = _current_view(session, asked)
    is_new = session.file.saved is None
    session.save(seen.whole)
    assert session.file.path
    news = f"Saved {session.file.path.resolve() if is_new else session.file.path.name}."
    if not seen.verdict.legal:
        news += " The table is not legal yet."
    elif not seen.sees_all and not check(seen.whole).legal:
        news += " The table breaks a rule about a secret, which the referee's view shows."
    return _told(session, asked, news)


def reload(session: Session, asked: requests.PageRequest) -> Answer:
    seen = _current_view(session, asked)
    try:
        session.change(session.file.read())
    except BadInput:
        if seen.view == REFEREE:
            raise
        # The file may hold another scenario by now, so any message about it could quote a secret.
        raise BadInput("The file cannot be read as it is now. `battlespace check` on it says why.") from None
    return _told(session, asked, "Loaded the file from disk. Undo brings your version back.")


def sheet(session: Session, asked: requests.PrintRequest) -> Download:
    seen = _current_view(session, asked)
    with seen.discreetly("The sheet could not be drawn."):
        content = render_pdf(seen.whole, view=seen.view, force=True, paper=asked.paper)
    viewer = f"-{safe_name(seen.view)}" if seen.view != PUBLIC else ""
    return Download(f"{_stem(session, seen)}{viewer}.pdf", "application/pdf", content)


def copy(session: Session, asked: requests.PageRequest) -> Download:
    """Download the table, which is the way out where its file cannot be saved."""
    seen = _current_view(session, asked)
    if not seen.sees_all:
        raise BadInput("A setup file holds every secret, so it is downloaded in the referee's view.")
    suffix = ".json" if session.file.is_json else ".yaml"
    content = session.file.content_for(seen.whole)
    return Download(f"{_stem(session, seen)}-copy{suffix}", "application/octet-stream", content)


def _stem(session: Session, seen: PlayerView) -> str:
    return safe_name(session.file.path.stem if session.file.path else seen.known.scenario.id)


_LOOKS = (state, revision, scenarios, report, details, violation, preview, sheet, copy)
_CHANGES = (move, add, remove, stand, resize, undo, redo, fix, reroll, start, save, reload)
ROUTES: dict[str, tuple[Callable[..., Answer | Download], type[requests.PageRequest]]] = {
    route.__name__: (route, get_type_hints(route)["asked"]) for route in (*_LOOKS, *_CHANGES)
}
