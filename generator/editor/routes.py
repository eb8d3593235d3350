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
from . import edit_pieces as changes
from . import regenerate as rolling
from . import requests as questions
from .measurements import measurements
from .move_piece import planned
from .page_state import judgement, outline_of, report_of, size_text, state_of
from .player_view import Sight
from .regenerate import reroll_advice
from .session import Session
from .whereabouts import place_of, place_words, places_for, stood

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


def _sight(session: Session, asked: questions.Looking) -> Sight:
    _require_current(session, asked)
    return session.sight(asked.view)


def _require_current(session: Session, asked: questions.Looking) -> None:
    if asked.revision != session.revision:
        raise OutOfDate("The table was changed in another tab, or the editor was started again. This is it now.")


def _told(session: Session, asked: questions.Looking, news: str = "", **more: Any) -> Answer:
    return {**state_of(session, asked.view), "news": news, **more}


def state(session: Session, asked: questions.Looking) -> Answer:
    return _told(session, asked)


def revision(session: Session, asked: questions.Looking) -> Answer:
    return {"revision": session.revision, "unsaved": session.unsaved}


def scenarios(session: Session, asked: questions.Looking) -> Answer:
    return {"scenarios": rolling.catalogue()}


def report(session: Session, asked: questions.Looking) -> Answer:
    return {"rows": report_of(_sight(session, asked))}


def details(session: Session, asked: questions.AboutPiece) -> Answer:
    sight = _sight(session, asked)
    piece = sight.piece(asked.id)
    places = [(place, place_words(place, piece)) for place in places_for(sight, piece)]
    size = "" if piece.form.outline or sight.known.units == "sq" else size_text(piece.form, sight.known.units, "x")
    answer = {"places": places, "place": place_of(piece), "size": size}
    if piece.at:
        answer |= measurements(piece, sight.verdict.table, sight.placed(piece.id)[1])
    return answer


def violation(session: Session, asked: questions.AboutViolation) -> Answer:
    sight = _sight(session, asked)
    if asked.index >= len(sight.verdict.violations):
        raise BadInput("That violation is gone.")
    canvas = sight.canvas()
    draw_marks(canvas, sight.board, sight.known, {asked.index + 1: sight.verdict.violations[asked.index]})
    return {"marks": canvas.svg()}


def preview(session: Session, asked: questions.Moving) -> Answer:
    """What a move would come to. It is asked at every step of a drag, so it draws nothing and changes nothing."""
    sight = _sight(session, asked)
    move = planned(sight, asked)
    known = move.made(sight.known)
    verdict, piece = sight.recheck(known), next(piece for piece in known.pieces if piece.id == asked.id)
    return {
        **judgement(verdict),
        **outline_of(piece, move.frame),
        **measurements(piece, verdict.table, move.frame),
        "riders": sorted(move.riders),
    }


def move(session: Session, asked: questions.Moving) -> Answer:
    sight = _sight(session, asked)
    moved = changes.readable(sight, planned(sight, asked).made(sight.whole))
    session.change(moved, run=asked.id if asked.steps else None)
    return _told(session, asked)


def add(session: Session, asked: questions.Adding) -> Answer:
    sight = _sight(session, asked)
    if asked.index >= len(shelf := sight.plugin.addable_pieces(sight.known)):
        raise BadInput("The kit has no such piece.")
    setup, piece_id = changes.added(sight, shelf[asked.index], asked.near)
    session.change(changes.readable(sight, setup))
    return _told(session, asked, f"Added {piece_id}. Drag it to its place.", select=piece_id)


def remove(session: Session, asked: questions.AboutPiece) -> Answer:
    sight = _sight(session, asked)
    session.change(changes.readable(sight, changes.removed(sight, asked.id)))
    # Said whether or not there was one, or it would tell.
    secret = ", and any secret that it held" if sight.has_secrets and not sight.piece(asked.id).is_a("terrain") else ""
    return _told(session, asked, f"Removed {asked.id}{secret}. Undo brings it back.")


def stand(session: Session, asked: questions.Standing) -> Answer:
    sight = _sight(session, asked)
    session.change(changes.readable(sight, stood(sight, asked.id, asked.place, asked.near)))
    return _told(session, asked)


def resize(session: Session, asked: questions.Sizing) -> Answer:
    sight = _sight(session, asked)
    session.change(changes.readable(sight, changes.resized(sight, asked.id, asked.size)))
    return _told(session, asked)


def undo(session: Session, asked: questions.Looking) -> Answer:
    _require_current(session, asked)
    session.undo()
    return _told(session, asked)


def redo(session: Session, asked: questions.Looking) -> Answer:
    _require_current(session, asked)
    session.redo()
    return _told(session, asked)


def fix(session: Session, asked: questions.Locking) -> Answer:
    before = _sight(session, asked)
    session.change(changes.readable(before, changes.fixed(before, asked.locked)))
    after = session.sight(asked.view)
    moved = [key for key, piece in after.pieces.items() if piece != before.pieces.get(key)]
    news = f"Moved {listed(moved) if len(moved) <= 8 else counted(len(moved), 'piece')}." if moved else "Nothing moved."
    if after.verdict.violations:
        news += f" What is left cannot be mended by moving {'unlocked ' if asked.locked else ''}pieces."
    steps = [step.message for step in steps_between(before.known, after.known)]
    return _told(session, asked, news, changed=moved, steps=steps)


def reroll(session: Session, asked: questions.Locking) -> Answer:
    sight = _sight(session, asked)
    locked = {key for key in asked.locked if key in sight.pieces}
    with sight.discreetly(f"No table was made. {reroll_advice(bool(locked))}"):
        session.change(rolling.rerolled(sight.whole, locked))
    what = f"all but {counted(len(locked), 'locked piece')}" if locked else "the whole table"
    return _told(session, asked, f"Re-rolled {what}. Undo brings the last one back.")


def start(session: Session, asked: questions.Starting) -> Answer:
    """Whoever was looking at the last table's secrets may not be meant to see this one's."""
    _require_current(session, asked)
    session.change(rolling.started(asked))
    return _told(session, questions.Looking(view=PUBLIC))


def save(session: Session, asked: questions.Looking) -> Answer:
    sight = _sight(session, asked)
    is_new = session.file.saved is None
    session.save(sight.whole)
    assert session.file.path
    news = f"Saved {session.file.path.resolve() if is_new else session.file.path.name}."
    if not sight.verdict.legal:
        news += " The table is not legal yet."
    elif not sight.sees_all and not check(sight.whole).legal:
        news += " The table breaks a rule about a secret, which the referee's view shows."
    return _told(session, asked, news)


def reload(session: Session, asked: questions.Looking) -> Answer:
    sight = _sight(session, asked)
    try:
        session.change(session.file.read())
    except BadInput:
        if sight.view == REFEREE:
            raise
        # The file may hold another scenario by now, so any message about it could quote a secret.
        raise BadInput("The file cannot be read as it is now. `battlespace check` on it says why.") from None
    return _told(session, asked, "Loaded the file from disk. Undo brings your version back.")


def sheet(session: Session, asked: questions.Printing) -> Download:
    sight = _sight(session, asked)
    with sight.discreetly("The sheet could not be drawn."):
        content = render_pdf(sight.whole, view=sight.view, force=True, paper=asked.paper)
    viewer = f"-{safe_name(sight.view)}" if sight.view != PUBLIC else ""
    return Download(f"{_stem(session, sight)}{viewer}.pdf", "application/pdf", content)


def copy(session: Session, asked: questions.Looking) -> Download:
    """The way out where the file cannot be saved."""
    sight = _sight(session, asked)
    if not sight.sees_all:
        raise BadInput("A setup file holds every secret, so it is downloaded in the referee's view.")
    suffix = ".json" if session.file.is_json else ".yaml"
    content = session.file.content_for(sight.whole)
    return Download(f"{_stem(session, sight)}-copy{suffix}", "application/octet-stream", content)


def _stem(session: Session, sight: Sight) -> str:
    return safe_name(session.file.path.stem if session.file.path else sight.known.scenario.id)


_LOOKS = (state, revision, scenarios, report, details, violation, preview, sheet, copy)
_CHANGES = (move, add, remove, stand, resize, undo, redo, fix, reroll, start, save, reload)
ROUTES: dict[str, tuple[Callable[..., Answer | Download], type[questions.Looking]]] = {
    route.__name__: (route, get_type_hints(route)["asked"]) for route in (*_LOOKS, *_CHANGES)
}
