"""Setting up in turn on the page: the step that is due, what was just done, and a tap or a choice as that step."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

import shapely
from shapely.geometry.base import BaseGeometry
from typing_extensions import TypedDict

from ...constraints.errors import BadInput, IllegalStep
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.turns.next_step import NextStep
from ...constraints.views import PUBLIC, REFEREE
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point
from ...geometry.tape import TAPES
from ..api import place
from ..turns.take import Placed
from .fields import Options, page_words
from .game_editing import HOLDING_KEYS, Guide, Outline, Tap, described, outline_of, path_of
from .moving import measurements
from .player_view import PlayerView
from .requests import StepRequest
from .session import Session
from .sharing import Seat
from .snapping import on_grid

_INSET = 0.003  # inches within the legal ground, so that the rounded spot is still in it


class DueStep(TypedDict):
    """The step that is due. A seat that may not take it is told only its `text` and the `progress`."""

    role: str | None
    action: Literal["place", "choose"] | None
    text: str
    progress: tuple[int, int] | None  # the steps that are done, and all of them
    mine: bool
    guide: Guide
    several: bool
    options: Options
    piece: str | None
    pieces: Options
    shape: Outline | None  # of the piece in hand, wherever it is
    turns: bool
    mayReserve: bool
    ground: str
    start: Point | None  # a point of the legal ground, from which the arrow keys set out
    stride: float  # how far an arrow key moves the piece on the drawing


class Trial(TypedDict):
    """Where a step would put its piece. If it is `held`, the outline is that of the piece which would hold it."""

    outline: Outline
    held: bool
    measured: dict[str, Any]


def may_step(seat: Seat, seen: PlayerView, due: NextStep) -> bool:
    """Whether the step can be taken by hand from this page. No side takes a step while it sees another's secrets."""
    if seat.is_player:
        return seen.view != PUBLIC and due.role in (None, seat.view)
    return seen.view in (due.role, REFEREE) or not (due.secret or seen.shows_secrets)


def turn_of(seen: PlayerView, seat: Seat, due: NextStep, value: str | None = None) -> DueStep:
    """Describe a step, with the legal ground for its piece."""
    mine, known, frames = may_step(seat, seen, due), seen.known, seen.board.frames
    ground = seen.editing.legal_ground(known, due, value) if mine else {}
    areas = [frame.placed(area) for frame in frames if (area := ground.get(frame.floor))]
    pieces = [seen.pieces[key] for key in due.pieces if key in seen.pieces and mine]
    piece = replace(due.piece, at=(0, 0), angle=due.angle) if due.piece and mine else None
    return DueStep(
        role=due.role,
        action=due.action,
        text=page_words(due.text, known),
        progress=seen.progress,
        mine=mine,
        guide=seen.editing.step_guide(known, due) if mine else {},
        several=due.several,
        options=seen.editing.step_options(known, due) if mine else [],
        piece=piece and piece.id,
        pieces=[(other.id, f"{other.id}: {described(other, known.units)}") for other in pieces],
        shape=piece and outline_of(piece, frames[0]),
        turns=bool(piece and not piece.form.diameter and known.units != "sq"),
        mayReserve=due.may_reserve,
        ground="".join(map(path_of, areas)),
        start=shapely.get_coordinates(areas[0].representative_point())[0].tolist() if areas else None,
        stride=frames[0].scale * (1 if known.units == "sq" else 0.5),
    )


def just_done(session: Session, seen: PlayerView) -> tuple[str, list[str]]:
    """Word the last step and the tool's replies, and list the pieces placed. Only what the viewer knows is compared."""
    earlier = (version.setup for version in reversed(session.past) if version.sitting is session.sitting)
    before = next((setup for setup in earlier if len(setup.steps_taken) < len(seen.whole.steps_taken)), None)
    return seen.editing.word_changes(seen.plugin.known_to(before, seen.view), seen.known) if before else ("", [])


def take_step(seen: PlayerView, due: NextStep, asked: StepRequest) -> Placed[Any]:
    """Take the step that is due, as the page asks. One that leaves a secret setup no legal finish is refused."""
    options: dict[str, Any] = {"piece": asked.piece, "reserve": asked.reserve, "auto": asked.auto, "all": asked.all}
    if asked.to:
        options |= _options_for_tap(seen, due, asked, asked.to)
    elif asked.value is not None:
        options["choose"] = {str(due.choice): asked.value}
    try:
        placed = place(seen.whole, tape=asked.tape, **options)
    except IllegalStep as refusal:
        raise BadInput(page_words(refusal.reason, seen.known)) from None
    if seen.editing.dead_ends(placed.setup) and not seen.editing.dead_ends(seen.whole) and not asked.all:
        why = seen.editing.dead_ends(seen.plugin.known_to(placed.setup, seen.view))
        raise BadInput(" ".join(["That would leave no legal way to finish.", *why, "Try another, or Undo a step."]))
    return placed


def try_step(seen: PlayerView, due: NextStep, asked: StepRequest) -> Trial:
    """Show where a tap or tape figures would put the piece in hand, and nothing else that the step would bring."""
    known = seen.plugin.known_to(take_step(seen, due, asked).setup, seen.view)
    changed = [piece for piece in known.pieces if piece != seen.pieces.get(piece.id)]
    if not (piece := next((one for one in changed if not due.piece or one.id == due.piece.id), None)):
        raise BadInput("This view does not show that piece. Switch to its player's view.")
    if holder := next(filter(None, (getattr(piece, key, None) for key in HOLDING_KEYS)), None):
        return Trial(outline=outline_of(*seen.placed(holder)), held=True, measured={})
    frame = seen.spot(asked.to)[1] if asked.to else seen.board.frames[0]
    measured = measurements(piece, known, known.table(), frame)
    return Trial(outline=outline_of(piece, frame), held=False, measured=measured)


def _options_for_tap(seen: PlayerView, due: NextStep, asked: StepRequest, point: Point) -> dict[str, Any]:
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
