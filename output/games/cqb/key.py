"""The key to a plan: only what is drawn on it."""

from dataclasses import replace

import shapely
from shapely.affinity import affine_transform

from ....constraints.games.cqb.raid import (
    BARRICADE,
    CAMERA,
    CIVILIAN,
    COVER,
    EVIDENCE,
    EXTRACTION,
    LIGHT,
    MARKER,
    MODEL,
    OBJECTIVE,
    OVERWATCH,
)
from ....constraints.games.cqb.site import (
    BREACH,
    CLOSED,
    DOOR,
    HATCH,
    LOCKED,
    OPEN,
    SEALED,
    STAIRS,
    TRAP,
    WEAKENED,
    WINDOW,
    Gap,
    Opening,
)
from ....constraints.games.cqb.views import RaidView
from ....geometry.shapes import Form
from ...drawing.palette import Style
from ...map.piece_symbols import Stroke
from ...pages.columns import SWATCH, Paragraph
from .tokens import CAMERA_LANE, DECOY, GREEN, HELD, LEGAL_GROUND, OVERWATCH_LANE, RETREAT, token_of
from .wall_symbols import INNER_WALL, WALL, arrow, in_floor, in_wall

_SQUARE = 3.3
_OPENINGS = {
    (DOOR, OPEN): "Open door",
    (DOOR, CLOSED): "Closed door",
    (DOOR, LOCKED): "Locked door",
    (DOOR, WEAKENED): "Locked door, weakened",
    (DOOR, SEALED): "Sealed door",
    (WINDOW, None): "Window",
    (BREACH, None): "Breachable wall",
    (STAIRS, None): "Stairs up (grey: down)",
    (HATCH, None): "Hatch (dot: locked)",
}
_PIECES = {
    MARKER: "Concealment marker",
    MODEL: "Figure in the open",
    CIVILIAN: "Civilian",
    EVIDENCE: "Evidence",
    OBJECTIVE: "Objective",
    "terminal": "Terminal",
    TRAP: "Trap",
    BARRICADE: "Barricade",
    COVER: "Heavy cover",
    CAMERA: "Camera, and its lane",
    LIGHT: "Light",
    EXTRACTION: "Extraction space",
}
_MARKERS = {HELD: "Marker: hostiles", CIVILIAN: "Marker: a civilian", DECOY: "Marker: a decoy"}


def _entry(text: str, strokes: list[Stroke]) -> Paragraph:
    fitted = (_SQUARE, 0, 0, -_SQUARE, SWATCH.right / 2, 0)
    return Paragraph(text, [(affine_transform(geometry, fitted), style) for geometry, style in strokes], role="key")


def _look(opening: Opening) -> tuple[str, str | None]:
    if opening.kind != DOOR:
        return opening.kind, None
    return DOOR, WEAKENED if opening.state == LOCKED and WEAKENED in opening.tags else opening.state or CLOSED


def _opening_swatch(kind: str, look: str | None) -> list[Stroke]:
    state, tags = (LOCKED, (WEAKENED,)) if look == WEAKENED else (look, ())
    sample = Opening("", kind, ("", ""), (0, 0), state, length=2 if kind == STAIRS else 1, angle=0, tags=tags)
    if not sample.in_wall:
        return in_floor(sample, going_up=True).strokes
    y = -0.35 if kind == DOOR else 0.0
    drawn = in_wall(sample, Gap((0, y), (0, 1)))
    return [(shapely.box(-1, y - INNER_WALL, 1, y + INNER_WALL).difference(drawn.cut), WALL), *drawn.strokes]


def key_entries(view: RaidView) -> list[Paragraph]:
    raid = view.raid
    looks = {_look(opening) for opening in raid.site.openings}
    entries = [_entry(text, _opening_swatch(*look)) for look, text in _OPENINGS.items() if look in looks]
    if unseen := [raid.square_name(way.at) for way in raid.site.openings if way.is_unseen]:
        entries.append(_entry(f"Secret until opened: {', '.join(unseen)}", _opening_swatch(DOOR, SEALED)))
    lane = shapely.LineString([(-1, 0), (1, 0)])
    for kind, text in _PIECES.items():
        if not (piece := next((piece for piece in raid.of_kind(kind) if piece.at), None)):
            continue
        sample = replace(piece, at=(0, 0), angle=0, form=piece.form if piece.form.diameter else Form(size=(1.6, 1.1)))
        if kind == MARKER and view.knows_secrets:
            entries += [_entry(words, token_of(sample, holds).strokes) for holds, words in _MARKERS.items()]
        else:
            entries.append(_entry(text, ([(lane, CAMERA_LANE)] if kind == CAMERA else []) + token_of(sample).strokes))
    if any(OVERWATCH in piece.tags and raid.lane_of(piece) for piece in raid.pieces):
        entries.append(_entry("Overwatch lane", [(lane, OVERWATCH_LANE)]))
    if view.to_do and view.to_do.due.regions:
        entries.append(_entry("The next piece goes here", [(shapely.box(-1, -0.45, 1, 0.45), LEGAL_GROUND)]))
    if raid.routes:
        shaft, head = arrow([(-1, 0), (1, 0)], 0.55)
        entries.append(_entry("Retreat route", [(shaft, RETREAT), (head, Style(GREEN))]))
    return entries
