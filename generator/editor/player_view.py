"""A table as one viewer may know it. All that the page is told of a table comes from here."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from hashlib import sha256

import shapely

from ...constraints.checking.checker import Verdict, Violation
from ...constraints.errors import BadInput, BattlespaceError
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.turns.next_step import NextStep
from ...constraints.views import PUBLIC, REFEREE
from ...geometry.shapes import Point
from ...output.drawing.canvas import Canvas
from ...output.map.table import DrawnBoard
from ...output.pages.layout import Box, Frame
from ...output.registry import drawing_of
from ...scenarios.setups.file import setup_data
from ..registry import editing_for, plugin_for
from .game_editing import Part
from .sharing import Seat
from .snapping import dragged_along

# In mm. Smaller than a sheet, so that on a laptop's screen the lettering is large enough to read.
WINDOW = Box(0, 0, 210.0, 160.0)


class PlayerView:
    """A table for one viewer. `whole` has every secret and is only changed and saved; `known` is what is sent."""

    def __init__(self, whole: Setup, view: str) -> None:
        self.whole, self.view, self.plugin = whole, view, plugin_for(whole.game)
        self.editing = editing_for(whole.game)
        self.known: Setup = self.plugin.known_to(whole, view)
        self.pieces = self.known.by_id
        self._riders: dict[tuple[str, bool], frozenset[str]] = {}

    @cached_property
    def has_secrets(self) -> bool:
        return self.whole.scenario.has_secrets or self.plugin.known_to(self.whole, PUBLIC) != self.whole

    @property
    def sees_all(self) -> bool:
        return self.view == REFEREE or not self.has_secrets

    @cached_property
    def shows_secrets(self) -> bool:
        """Whether the view holds anything that the public one does not. It may also hold less."""
        if self.view == PUBLIC or not self.has_secrets:
            return False
        known, public = (setup_data(setup) for setup in (self.known, self.plugin.known_to(self.known, PUBLIC)))
        return any(known.get(key) != public.get(key) for key in ("pieces", "secrets", "seed"))

    @cached_property
    def due(self) -> NextStep | None:
        """The step that is due, where the players set up in turn and have not finished."""
        due = self.plugin.next_step(self.whole, self.view) if self.whole.players_place else None
        return None if not due or due.done else due

    @cached_property
    def progress(self) -> tuple[int, int] | None:
        """How many steps are done, and how many there are. Every viewer may know this."""
        return self.editing.count_steps(self.whole) if self.due else None

    def is_free_to(self, seat: Seat, owner: str | None) -> bool:
        """Whether a seat may change what belongs to this role. While steps are due, a player may only take those."""
        return not seat.is_player or (owner == seat.view and not self.due)

    def keeps_blind_choices(self, other: Setup) -> bool:
        """Whether another table has every blind choice that stands on this one, as far as the viewer knows."""
        under_way, changed = bool(self.due), self.plugin.known_to(other, self.view)
        return self.editing.blind_choices(self.known, under_way) <= self.editing.blind_choices(changed, under_way)

    @cached_property
    def fingerprint(self) -> str:
        """A word that changes with what the viewer knows, and with nothing else."""
        known = [self.view, setup_data(self.known), self.due and self.due.text, self.progress]
        return sha256(json.dumps(known, default=str).encode()).hexdigest()[:16]

    @cached_property
    def verdict(self) -> Verdict:
        verdict = self.plugin.check(self.known, None, self.plugin.is_under_way(self.whole))
        dead_ends = self.editing.dead_ends(self.known) if self.due else []
        faults = (Violation("dead-end", "error", (), None, None, text) for text in dead_ends)
        return replace(verdict, violations=(*faults, *verdict.violations))

    def canvas(self) -> Canvas:
        return Canvas(WINDOW.width, WINDOW.height, self.whole.scenario.name)

    @cached_property
    def drawing(self) -> tuple[str, DrawnBoard]:
        """The map, with its models even where the sheet shows zones only, since they are checked."""
        canvas = self.canvas()
        board = drawing_of(self.whole.game).board(canvas, replace(self.whole, zones_only=False), self.view, WINDOW)
        self.editing.draw_left_out(canvas, self.known, board.frames[0])
        return canvas.svg(), board

    @property
    def board(self) -> DrawnBoard:
        return self.drawing[1]

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.key: part for part in self.editing.parts(self.known) if part.key not in self.pieces}

    def piece(self, piece_id: str) -> Piece:
        """Look a piece up. One that is hidden gets the same answer as one that does not exist."""
        if piece_id not in self.pieces:
            raise BadInput("That piece is not on this table.")
        return self.pieces[piece_id]

    def placed(self, piece_id: str) -> tuple[Piece, Frame]:
        """Return a piece as it can be dragged, with the frame that it is drawn in."""
        piece = self.editing.stand_in(self.known, self.piece(piece_id)) or self.piece(piece_id)
        if not piece.at:
            raise BadInput(f"{piece.id} is not on the table, so it cannot be moved.")
        return piece, self.board.frame_of.get(piece_id, self.board.frames[0])

    def spot(self, point: Point) -> tuple[Point, Frame]:
        """Return the place on the table of a point of the drawing, on the floor that is drawn nearest to it."""
        frame = min(self.board.frames, key=lambda frame: frame.box.outline.distance(shapely.Point(point)))
        return frame.on_table(point), frame

    def frame_on(self, floor: int | None) -> Frame:
        if not (frame := next((frame for frame in self.board.frames if frame.floor == floor), None)):
            raise BadInput("There is no such floor.")
        return frame

    def riders(self, piece: Piece, set_against: bool = True) -> frozenset[str]:
        """Find what goes along with a piece, once for a whole drag."""
        if (key := (piece.id, set_against)) not in self._riders:
            self._riders[key] = dragged_along(piece, self.verdict.table, set_against)
        return self._riders[key]

    @contextmanager
    def discreetly(self, failure: str) -> Iterator[None]:
        """Hide the reason for a failure from a viewer who may not know the secrets that it could name."""
        try:
            yield
        except BattlespaceError:
            if self.sees_all:
                raise
            raise BadInput(f"{failure} The reason may give a secret away: the referee's view shows it.") from None


def layers_for(setup: Setup) -> dict[str, str]:
    """Name the pictures that a game offers beside its map."""
    layers = {"sight": "Sight", "south-west": "3D, from the south", "north-east": "3D, from the north"}
    return layers if setup.game.has_heights else {}
