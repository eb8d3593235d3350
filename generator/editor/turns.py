"""Setting up in turn: what the page is told of the step that is due, and a tap or a choice as a move of `place`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import shapely

from ...constraints.errors import IllegalStep
from ...constraints.turns.next_step import NextStep
from ...constraints.views import PUBLIC, REFEREE
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point
from ...output.map.board_frame import Frame
from ..api import place
from ..turns.move import Placed
from .fields.field import words_for
from .outlines import described, path_of
from .page_words import step_words
from .pieces.snapping import on_grid, round_as_written
from .player_view import PlayerView
from .requests import StepRequest
from .seats import Seat

_INSET = 0.003  # inches within the legal ground, so that the rounded spot is still in it


def may_step(seat: Seat, seen: PlayerView, due: NextStep) -> bool:
    """Whether the step can be taken by hand from this page. A secret one needs a view that may know it."""
    if seat.is_player:
        return seen.view != PUBLIC and due.role in (None, seat.view)
    return not due.secret or seen.view in (due.role, REFEREE)


def turn_of(seen: PlayerView, seat: Seat, due: NextStep) -> dict[str, Any]:
    """Describe a step, with the legal ground for its piece."""
    mine, frame = may_step(seat, seen, due), seen.board.frames[0]
    pieces = [seen.pieces[key] for key in due.pieces if key in seen.pieces]
    return {
        **{key: getattr(due, key) for key in ("role", "action", "angle")},
        "text": step_words(due.text, seen.known),
        "mine": mine,
        "options": [(value, _option_words(value, seen)) for value in due.options if mine],
        "piece": due.piece and due.piece.id,
        "pieces": [(piece.id, f"{piece.id}: {described(piece, seen.known.units)}") for piece in pieces if mine],
        "turns": bool(due.piece and not due.piece.form.diameter),
        "taped": seen.known.units != "sq",
        "mayReserve": due.may_reserve,
        "ground": path_of(frame.placed(due.region)) if due.region is not None and not due.region.is_empty else "",
    }


def _option_words(value: str, seen: PlayerView) -> str:
    return f"{value}: {described(seen.pieces[value], seen.known.units)}" if value in seen.pieces else words_for(value)


def take_step(seen: PlayerView, due: NextStep, asked: StepRequest) -> Placed[Any]:
    """Take the step that is due, as the page asks."""
    options: dict[str, Any] = {"piece": asked.piece, "reserve": asked.reserve, "auto": asked.auto, "all": asked.all}
    if asked.value is not None:
        options["choose"] = {str(due.choice): asked.value}
    if asked.to:
        at = _aimed_spot(*seen.spot(asked.to), due, asked, seen.known.units)
        options |= {"at": [in_unit(length, seen.known.units) for length in at], "angle": asked.angle}
    if asked.tape is not None:
        options["tape"] = asked.tape
    return place(seen.whole, **options)


def _aimed_spot(at: Point, frame: Frame, due: NextStep, asked: StepRequest, units: str) -> Point:
    """Find the spot that a tap means: on the grid if that is legal, or else the nearest legal one within reach."""
    if not due.piece or due.region is None or due.region.is_empty:
        return at
    grid = on_grid(replace(due.piece, at=at, angle=due.angle if asked.angle is None else asked.angle), units)
    tapped = shapely.Point(at)
    if shapely.intersects_xy(due.region, *grid) or due.region.distance(tapped) > asked.reach / frame.scale:
        return grid
    inner = due.region if (inset := due.region.buffer(-_INSET)).is_empty else inset
    spot = round_as_written(shapely.get_coordinates(shapely.shortest_line(inner, tapped))[0], units)
    return on_grid(replace(due.piece, at=spot), units) if units == "sq" else spot


def with_tools_steps(placed: Placed[Any], seen: PlayerView, roles: Collection[str]) -> Placed[Any]:
    """Go on for as long as it is the turn of a side that the tool plays."""
    while (due := seen.plugin.next_step(placed.setup, REFEREE)).role in roles and not due.done:
        try:
            reply = place(placed.setup, auto=True)
        except IllegalStep as refusal:
            return replace(placed, warnings=(*placed.warnings, refusal.reason))
        placed = Placed(reply.setup, placed.text, (*placed.warnings, *reply.warnings))
    return placed
