"""Setting up in turn: what the page is told of the step that is due, and a tap or a choice as a move of `place`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.errors import IllegalStep
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.turns.next_step import NextStep
from ...constraints.views import PUBLIC, REFEREE
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point
from ...geometry.tape import TAPES
from ..api import place
from ..turns.take import Placed
from .game_editing import Tap, described, path_of
from .page_words import page_words
from .player_view import PlayerView
from .requests import StepRequest
from .sharing import Seat
from .snapping import on_grid

_INSET = 0.003  # inches within the legal ground, so that the rounded spot is still in it


def may_step(seat: Seat, seen: PlayerView, due: NextStep) -> bool:
    """Whether the step can be taken by hand from this page. No side takes a step while it sees another's secrets."""
    if seat.is_player:
        return seen.view != PUBLIC and due.role in (None, seat.view)
    return seen.view in (due.role, REFEREE) or not (due.secret or seen.shows_secrets)


def turn_of(seen: PlayerView, seat: Seat, due: NextStep, value: str | None = None) -> dict[str, Any]:
    """Describe a step, with the legal ground for its piece."""
    mine, ground = may_step(seat, seen, due), seen.editing.legal_ground(seen.known, due, value)
    pieces = [seen.pieces[key] for key in due.pieces if key in seen.pieces and mine]
    is_taped = seen.known.units != "sq"
    shaded = [frame.placed(ground[frame.floor]) for frame in seen.board.frames if frame.floor in ground]
    return {
        **{key: getattr(due, key) for key in ("role", "action", "angle", "several")},
        "text": page_words(due.text, seen.known),
        "mine": mine,
        "options": seen.editing.step_options(seen.known, due) if mine else [],
        "piece": due.piece and due.piece.id,
        "pieces": [(piece.id, f"{piece.id}: {described(piece, seen.known.units)}") for piece in pieces],
        "turns": bool(due.piece and not due.piece.form.diameter and is_taped),
        "taped": is_taped,
        "mayReserve": due.may_reserve,
        "ground": "".join(path_of(area) for area in shaded if not area.is_empty),
    }


def take_step(seen: PlayerView, due: NextStep, asked: StepRequest) -> Placed[Any]:
    """Take the step that is due, as the page asks."""
    options: dict[str, Any] = {"piece": asked.piece, "reserve": asked.reserve, "auto": asked.auto, "all": asked.all}
    if asked.to:
        options |= _tapped(seen, due, asked, asked.to)
    elif asked.value is not None:
        options["choose"] = {str(due.choice): asked.value}
    if asked.tape is not None:
        options["tape"] = asked.tape
    return place(seen.whole, **options)


def _tapped(seen: PlayerView, due: NextStep, asked: StepRequest, point: Point) -> dict[str, Any]:
    """Return the options of `place` that a tap on this point of the drawing means."""
    (at, frame), known = seen.spot(point), seen.known
    tap = Tap(at, frame.floor, asked.reach / frame.scale, asked.value)
    if choice := seen.editing.read_tap(known, due, tap):
        return {"choose": choice}
    if due.piece and (ground := seen.editing.legal_ground(known, due, tap.value).get(tap.floor)):
        piece = replace(due.piece, at=at, angle=due.angle if asked.angle is None else asked.angle)
        at = _aimed_spot(piece, ground, tap.reach, known.units)
    floor = [] if tap.floor is None else [tap.floor]
    return {"at": [*(in_unit(length, known.units) for length in at), *floor], "angle": asked.angle}


def _aimed_spot(piece: Piece, ground: BaseGeometry, reach: float, units: str) -> Point:
    """Find the spot that a tap means: on the grid if that is legal, or else the nearest legal one within reach."""
    grid, tapped = on_grid(piece, units), shapely.Point(piece.pose.at[0])
    # A square is large enough to hit, and the one beside it may mean something else.
    if units == "sq" or shapely.intersects_xy(ground, *grid) or ground.distance(tapped) > reach:
        return grid
    inner = ground if (inset := ground.buffer(-_INSET)).is_empty else inset
    return TAPES[units].round_point(shapely.get_coordinates(shapely.shortest_line(inner, tapped))[0])


def with_tools_steps(setup: Setup, seen: PlayerView, roles: Collection[str]) -> tuple[Setup, list[str]]:
    """Go on for as long as it is the turn of a side that the tool plays. Return the table, and any warnings."""
    warnings: list[str] = []
    while roles and setup.players_place and seen.plugin.next_step(setup, REFEREE).role in roles:
        try:
            reply = place(setup, auto=True)
        except IllegalStep as refusal:
            return setup, [*warnings, refusal.reason]
        setup, warnings = reply.setup, [*warnings, *reply.warnings]
    return setup, warnings
