"""A sight as the data that the page shows. Outlines are SVG paths over the drawing."""

import re
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.checking.checker import Verdict
from ...constraints.model.pieces import Piece
from ...constraints.views import PUBLIC, REFEREE
from ...constraints.words import capitalised, id_order
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form
from ...output.drawing.palette import livery_of
from ...output.map.board_frame import Frame
from ...output.terminal.verdict import assumed_text, choices_text
from .player_view import PlayerView
from .session import Session
from .snapping import turn_step


def state_of(session: Session, view: str) -> dict[str, Any]:
    path = session.file.path
    return {
        "revision": session.revision,
        "file": path.name if path else None,
        "onDisk": session.file.saved is not None,
        "unsaved": session.unsaved,
        "canUndo": bool(session.past),
        "canRedo": bool(session.future),
        "table": _table(session.view_for(view)) if session.setup else None,
    }


def _table(seen: PlayerView) -> dict[str, Any]:
    setup, table = seen.known, seen.verdict.table
    choices = choices_text(seen.verdict.choices)
    notes = [
        f"Judged by the players' choice that fits best: {choices}." if choices else "",
        assumed_text(table, "If yours differ, give them under measures in the file."),
        "" if seen.sees_all else "Rules about secrets that this view does not show are checked in the referee's view.",
    ]
    return {
        "scenario": setup.scenario.id,
        "name": setup.scenario.name,
        "turnStep": turn_step(setup.units),
        "view": seen.view,
        "views": [PUBLIC, *setup.scenario.roles, REFEREE],
        "hasSecrets": seen.has_secrets,
        "map": seen.drawing[0],
        "frames": [{"box": _box(frame), "floor": frame.floor} for frame in seen.board.frames],
        "pieces": [_piece(piece, seen) for piece in sorted(setup.pieces, key=_listed_order)],
        "shelf": [_shelved(piece, seen) for piece in seen.plugin.addable_pieces(setup)],
        "notes": [note for note in notes if note],
        **judgement(seen.verdict),
    }


def judgement(verdict: Verdict) -> dict[str, Any]:
    violations = [{"severity": v.severity, "message": v.message, "pieces": v.pieces} for v in verdict.violations]
    return {"legal": verdict.legal, "violations": violations}


def _listed_order(piece: Piece) -> tuple[bool, bool, str]:
    return piece.kind != "model", piece.is_a("terrain"), id_order(piece.id)


def _box(frame: Frame) -> list[float]:
    return [frame.box.left, frame.box.top, frame.box.width, frame.box.height]


def _piece(piece: Piece, seen: PlayerView) -> dict[str, Any]:
    data = {"id": piece.id, "group": _group(piece), "words": described(piece, seen.known.units)}
    if not piece.at or not (frame := seen.board.frame_of.get(piece.id)):
        return data
    # The order in which the drawing stacks them, so that a click takes the uppermost.
    height = [not piece.is_water, not piece.is_a("terrain"), piece.kind == "model", not piece.is_a("open")]
    layer = 100 * sum(height) + len(seen.verdict.table.beneath(piece))
    return data | outline_of(piece, frame) | {"layer": layer, "round": bool(piece.form.diameter)}


def outline_of(piece: Piece, frame: Frame) -> dict[str, Any]:
    assert piece.at
    return {
        "path": path_of(frame.placed(piece.shape.polygon)),
        "origin": frame.point(piece.at),
        "middle": frame.point(tuple(piece.pose.middles[0].tolist())),
        "angle": piece.angle,
    }


def path_of(geometry: BaseGeometry) -> str:
    """Write an area's outline, or lines, as an SVG path."""
    lines = shapely.get_parts(shapely.simplify(geometry.boundary if geometry.area else geometry, 0.02))
    runs = (" ".join(f"{x:g},{y:g}" for x, y in shapely.get_coordinates(line).round(2).tolist()) for line in lines)
    return "".join(f"M{run}{'Z' if geometry.area else ''}" for run in runs if run)


def _group(piece: Piece) -> str:
    if piece.kind == "model":
        return capitalised((piece.side or "models").replace("-", " "))
    return "Terrain" if piece.is_a("terrain") else "Tokens and markers"


def described(piece: Piece, units: str) -> str:
    """Describe a piece: `container, 5 x 2.5 in` or `attacker model, leader`."""
    words = [
        piece.name,
        f"{piece.side or ''} {piece.kind}".strip(),
        _profile(piece),
        *piece.tags,
        getattr(piece, "group", None),
    ]
    words += [None if piece.value is None else f"value {piece.value}"]
    words += [f"{size_text(piece.form, units)} {units}"] if piece.is_a("terrain") else []
    words += ["in reserve" if piece.kind == "model" else "off the table"] if piece.reserve else []
    links = {key: getattr(piece, key, None) for key in ("carried_by", "hidden_by", "beside")}
    words += [f"{key.replace('_', ' ')} {other}" for key, other in links.items() if other]
    return ", ".join(dict.fromkeys(word for word in words if word))


def _profile(piece: Piece) -> str | None:
    """Name a model's profile, in a game that gives it one."""
    profile = getattr(piece, "profile", None)
    return getattr(profile, "name", profile)


def size_text(form: Form, units: str, by: str = " \N{MULTIPLICATION SIGN} ") -> str:
    return by.join(
        f"{in_unit(side, units, 2 if units == 'cm' else 3):g}"
        for side in ([form.diameter] if form.diameter else form.extent)
    )


def _shelved(piece: Piece, seen: PlayerView) -> dict[str, Any]:
    """Describe a piece that can be added, with a small picture of its shape."""
    units, form = seen.known.units, piece.form
    scale = 22 / max(form.extent.max(), 1.5 if piece.is_a("terrain") else 1.5 * form.extent.max())
    frame = Frame((12 - form.middle[0] * scale, 12 + form.middle[1] * scale), scale, seen.board.frames[0].box)
    called = piece.name or _profile(piece) or ", ".join(piece.tags)
    called = called if called and piece.kind == "model" else " ".join(filter(None, (called, piece.kind)))
    outfit = [getattr(piece, "group", None), *dict.fromkeys(entry.name for entry in getattr(piece, "gear", ()))]
    return {
        "group": _group(piece),
        "name": capitalised(piece.name or called.replace("-", " ")),
        "detail": f"{size_text(form, units)} {units}" if piece.is_a("terrain") else ", ".join(filter(None, outfit)),
        "path": path_of(frame.placed(form.core.buffer(form.radius) if form.radius else form.core)),
        "fill": livery_of(piece.side, seen.known.scenario.roles).fill if piece.side else None,
    }


def report_of(seen: PlayerView) -> list[dict[str, Any]]:
    """Split the terminal's report into rows, less its heading, each with the pieces that it names."""
    rows = []
    for line in seen.plugin.report(seen.verdict).splitlines():
        if line.strip() and not line.endswith(":"):
            *name, text = re.split(r":? {2,}", line.strip(), maxsplit=1)
            named = [key for key in seen.pieces if re.search(rf"(?<![\w.]){re.escape(key)}(?!\w)", text)]
            rows.append({"name": "".join(name), "text": text, "pieces": [key for key in named if not key.isdigit()]})
    return rows
