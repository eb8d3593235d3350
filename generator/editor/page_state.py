"""A player's view as the data that the page shows."""

import re
from functools import lru_cache
from typing import Any

from ...constraints.checking.checker import Verdict, binding_choices
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from ...constraints.words import capitalised, id_order, listed
from ...geometry.shapes import Form
from ...output.drawing.palette import livery_of
from ...output.pages.layout import Box, Frame
from ...output.pages.pdf import word_missing_fonts
from ...output.terminal.moves import steps_between
from ...output.terminal.verdict import assumed_text
from .fields import page_words
from .game_editing import HOLDING_KEYS, Part, described, outline_of, path_of, profile_name, size_text
from .in_turn import just_done, turn_of
from .owned import addable_to
from .player_view import PlayerView, layers_for
from .session import Session
from .sharing import Seat
from .snapping import turn_step, walkways_over

_UPPERMOST = 1000


def state_of(session: Session, seat: Seat, view: str) -> dict[str, Any]:
    """Describe all that a seat's page shows."""
    return {
        "revision": revision_for(session, seat),
        "seat": "host" if seat.is_host else "player" if seat.is_player else REFEREE,
        "tableKey": session.sitting.id if seat.is_host else None,  # a link leads to one table only
        "shared": bool(session.links),
        **file_state(session, seat),
        "canRedo": may_redo(session, seat),
        "locked": sorted(session.locks_of(seat) & session.view_for(view).pieces.keys()) if session.now else [],
        "hasLocks": bool(session.locks_of(seat)),
        "toolPlays": session.now.tool_plays if session.now else (),
        "steps": _mended_steps(session, view),
        "justDone": just_done(session, session.view_for(view)) if session.now else ("", []),
        "table": _table(session.view_for(view), seat, session.file.notes) if session.setup else None,
    }


def revision_for(session: Session, seat: Seat) -> str:
    """Name the table that a seat sees. A player's name for it does not change with another side's secret steps."""
    if not seat.is_player or not seat.view or not session.now:
        return session.revision
    return f"{session.view_for(seat.view).fingerprint}-{len(_mended_steps(session, seat.view))}"


def file_state(session: Session, seat: Seat) -> dict[str, Any]:
    """Tell what may change while the table does not. Of the file, only the computer's own page is told."""
    file, is_host = session.file, seat.is_host
    return {
        "file": file.path.name if file.path and is_host else None,
        "draftTrouble": session.draft_trouble if is_host else "",
        "unsaved": is_host and session.unsaved,
        "changedOnDisk": is_host and file.has_changed(),
        "canUndo": may_undo(session, seat),
    }


def may_redo(session: Session, seat: Seat) -> bool:
    """Whether this seat may take a step again that was undone."""
    if not session.future or seat.is_player:
        return False
    return seat.is_host or session.future[-1].sitting is session.sitting


def may_undo(session: Session, seat: Seat) -> bool:
    """Whether a seat may undo. A player may take back their own step, unless it stands, or showed a rival's piece."""
    if not session.now or not session.past:
        return False
    if not seat.is_player:
        return seat.is_host or session.past[-1].sitting is session.sitting
    if session.now.by != seat or not seat.view:
        return False
    seen = session.view_for(seat.view)
    before, after = (
        {piece.id for piece in known.pieces if seen.editing.owner_of(piece) not in (None, seat.view)}
        for known in (seen.plugin.known_to(session.past[-1].setup, seen.view), seen.known)
    )
    return before == after and seen.keeps_blind_choices(session.past[-1].setup)


def _mended_steps(session: Session, view: str) -> list[str]:
    """List the moves of each Fix that has not been dismissed, as far as the viewer knows of the pieces."""
    if not session.now or not session.now.mends:
        return []
    seen = session.view_for(view)
    known = ([seen.plugin.known_to(setup, seen.view) for setup in mend] for mend in session.now.mends)
    return [step.message for before, after in known for step in steps_between(before, after)]


def _table(seen: PlayerView, seat: Seat, file_notes: list[str]) -> dict[str, Any]:
    setup, table = seen.known, seen.verdict.table
    titles = {name: choice.title(name, setup.scenario.roles) for name, choice in table.scenario.choices.items()}
    fitted = {name: word for name, word in seen.verdict.choices.items() if name not in binding_choices(setup)}
    choices = listed(f"{titles.get(name, name)} is {word}" for name, word in fitted.items())
    names = [setup.scenario.name, *(named.name for named in (*setup.pieces, *setup.teams.values()))]
    notes = [
        *(file_notes if seat.is_host else ()),
        word_missing_fonts("".join(filter(None, [*names, setup.title, *setup.notes]))),
        f"As the pieces stand, {choices}." if choices and not setup.players_place else "",
        assumed_text(table, "If yours differ, set them under Lengths."),
        "" if seen.sees_all else "Rules about secrets that this view does not show are checked in the referee's view.",
    ]
    pieces = sorted(setup.pieces, key=lambda piece: (piece.kind != "model", piece.is_a("terrain"), id_order(piece.id)))
    is_complete = seen.whole.players_place and not seen.due
    return {
        "scenario": setup.scenario.id,
        "name": setup.scenario.name,
        "units": setup.units,
        "turnStep": turn_step(setup.units),
        "view": seen.view,
        "views": [PUBLIC, *setup.scenario.roles, REFEREE] if seat.is_host else [seen.view],
        "roles": setup.scenario.roles,
        "turn": seen.due and turn_of(seen, seat, seen.due),
        "complete": seen.plugin.next_step(seen.whole, seen.view).text if is_complete else "",
        "colours": {role: livery_of(role, setup.scenario.roles).tint for role in setup.scenario.roles},
        "hasSecrets": seen.has_secrets,
        "showsSecrets": seen.shows_secrets,
        "seesAll": seen.sees_all,
        "map": seen.drawing[0],
        "frames": [_frame(frame) for frame in seen.board.frames],
        "layers": list(layers_for(setup).items()),
        "pieces": [_piece(piece, seen, seat) for piece in pieces],
        "parts": [_part(part, seen) for part in seen.parts.values()],
        "shelf": [_describe_addable(piece, seen, seat) for piece in addable_to(setup)],
        "notes": [note for note in notes if note],
        **judgement(seen.verdict, setup),
    }


def judgement(verdict: Verdict, known: Setup) -> dict[str, Any]:
    """Word a verdict for the page."""
    violations = [
        {"severity": found.severity, "message": page_words(found.message, known), "pieces": found.pieces}
        for found in verdict.entries
    ]
    return {"legal": verdict.legal, "violations": violations}


def _frame(frame: Frame) -> dict[str, Any]:
    box, floor = frame.box, frame.floor or 0
    name = "Ground floor" if not floor else f"Floor {floor}" if floor > 0 else f"Basement {-floor}"
    return {"box": [box.left, box.top, box.width, box.height], "floor": frame.floor, "name": name}


def _piece(piece: Piece, seen: PlayerView, seat: Seat) -> dict[str, Any]:
    data: dict[str, Any] = {"id": piece.id, "group": _group(piece), "words": described(piece, seen.known.units)}
    data["mine"] = seen.is_free_to(seat, seen.editing.owner_of(piece))
    data["holder"] = next(filter(None, (getattr(piece, key, None) for key in HOLDING_KEYS)), None)
    if stand_in := seen.editing.stand_in(seen.known, piece):
        return {**data, **outline_of(stand_in, seen.board.frames[0]), "layer": _UPPERMOST, "round": True}
    if not piece.at or not (frame := seen.board.frame_of.get(piece.id)):
        return data
    # The order in which the drawing stacks them, so that a click takes the uppermost.
    height = [not piece.is_water, not piece.is_a("terrain"), piece.kind == "model", not piece.is_a("open")]
    layer = 100 * sum(height) + len(seen.verdict.table.beneath(piece))
    look = {"layer": layer, "round": bool(piece.form.diameter), "backdrop": piece.is_a("open")}
    if not piece.is_a("terrain") and not piece.supports and (over := walkways_over(piece, seen.known.pieces)):
        data["words"] += f", under {listed(way.id for way in over)}"
        data["covered"] = "".join(path_of(frame.placed(way.shape.polygon & piece.shape.polygon)) for way in over)
    return {**data, **outline_of(piece, frame), **look}


def _part(part: Part, seen: PlayerView) -> dict[str, Any]:
    ground = seen.frame_on(part.floor).placed(part.ground)
    return {
        **{"id": part.key, "called": part.id, "group": part.group, "words": part.words, "part": True},
        **{"path": path_of(ground), "middle": ground.representative_point().coords[0]},
        **{"layer": -2 if part.is_backdrop else -1, "backdrop": part.is_backdrop},
    }


def _group(piece: Piece) -> str:
    if piece.kind == "model":
        return capitalised((piece.side or "models").replace("-", " "))
    return "Terrain" if piece.is_a("terrain") else "Tokens and markers"


def _describe_addable(piece: Piece, seen: PlayerView, seat: Seat) -> dict[str, Any]:
    """Describe a piece that can be added, with a small picture of its shape."""
    units, form = seen.known.units, piece.form
    called = piece.name or profile_name(piece) or ", ".join(piece.tags)
    called = called if called and piece.kind == "model" else " ".join(filter(None, (called, piece.kind)))
    return {
        "group": _group(piece),
        "name": capitalised(piece.name or called.replace("-", " ")),
        "detail": f"{size_text(form, units)} {units}" if piece.is_a("terrain") else seen.editing.outfit(piece),
        "mine": seen.is_free_to(seat, seen.editing.owner_of(piece)),
        "path": _icon_path(form, piece.is_a("terrain")),
        "fill": livery_of(piece.side, seen.known.scenario.roles).fill if piece.side else None,
    }


@lru_cache(maxsize=256)  # the whole shelf is sent again after every change
def _icon_path(form: Form, is_terrain: bool) -> str:
    """Draw a form in a square of 24 units. Models and tokens are drawn smaller than terrain."""
    scale = 22 / max(form.extent.max(), 1.5 if is_terrain else 1.5 * form.extent.max())
    frame = Frame((12 - form.middle[0] * scale, 12 + form.middle[1] * scale), scale, Box(0, 0, 24, 24))
    return path_of(frame.placed(form.core.buffer(form.radius) if form.radius else form.core))


def report_of(seen: PlayerView) -> list[dict[str, Any]]:
    """Split the terminal's report into rows, less its heading, each with the pieces that it names."""
    if not seen.editing.can_report(seen.known):
        return []
    rows = []
    for line in seen.plugin.report(seen.verdict).splitlines():
        if line.strip() and not line.endswith(":"):
            *name, text = re.split(r":? {2,}", line.strip(), maxsplit=1)
            named = [key for key in seen.pieces if re.search(rf"(?<![\w.]){re.escape(key)}(?!\w)", text)]
            rows.append({"name": "".join(name), "text": text, "pieces": [key for key in named if not key.isdigit()]})
    return rows
