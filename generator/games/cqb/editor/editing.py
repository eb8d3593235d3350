"""What the editor asks of a raid: its rooms and doors, who owns what, and what hides under what."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from .....constraints.errors import BadInput
from .....constraints.games.cqb.options import NONE, shortfalls
from .....constraints.games.cqb.order import FIGURE
from .....constraints.games.cqb.raid import (
    CIVILIAN,
    COVER,
    EVIDENCE,
    EXTRACTION,
    MARKER,
    MODEL,
    OBJECTIVE,
    STRONG,
    WEAK,
    Raid,
    RaidPiece,
)
from .....constraints.games.cqb.scenario import HOSTILE, RESPONSE
from .....constraints.games.cqb.secrets import open_information
from .....constraints.games.cqb.site import TRAP
from .....constraints.games.cqb.views import RaidNextStep
from .....constraints.model.pieces import Piece
from .....constraints.turns.next_step import NextStep
from .....geometry.shapes import Point
from .....geometry.squares import square_of
from ....editor.fields.field import Data, Field, Options
from ....editor.game_editing import GameEditing, Part, Tap
from ..move_piece import move_piece, settled
from . import fields
from .locks import markers_of, with_locked_pieces

_ROOM, _IN_THE_OPEN = "room", "open"
_DOORWAY = 0.35  # squares on either side of a wall, within which a tap takes the opening


class RaidEditing(GameEditing[Raid]):
    def piece_fields(self, known: Raid, data: Data, piece: Piece, view: str) -> list[Field]:
        return fields.piece_fields(known, self.keys_of(data, piece), known.piece[piece.id])

    def table_fields(self, known: Raid, data: Data, view: str) -> list[Field]:
        return fields.table_fields(known, data)

    def parts(self, known: Raid) -> list[Part]:
        site, parts = known.site, []
        for number, room in enumerate(site.rooms, 1):
            name = room.name if (room.name or "").lower().replace(" ", "-") != room.id else None
            words = ", ".join(filter(None, (f"{_ROOM} {number}", name, room.posture)))
            parts.append(Part(f"{_ROOM} {room.id}", room.id, "Rooms", words, room.polygon, room.floor, True))
        for way in site.openings:
            ground = way.flight
            if way.in_wall:
                ends = [site.gap(way).point(side * way.width / 2) for side in (-1, 1)]
                ground = shapely.LineString(ends).buffer(_DOORWAY, cap_style="flat")
            entry = "entry" if way.id in known.entries else ""
            words = ", ".join(filter(None, (fields.kind_and_square(known, way), way.state, entry)))
            parts.append(
                Part(f"opening {way.id}", way.id, "Doors and other openings", words, ground, site.floor_of(way.inner))
            )
        return parts

    def part_fields(self, known: Raid, data: Data, part: Part) -> list[Field]:
        if part.key == f"{_ROOM} {part.id}":
            return [] if known.outside_only else fields.room_fields(known, data, part.id)
        return fields.opening_fields(known, data, known.site.opening[part.id])

    def owner_of(self, piece: Piece) -> str | None:
        if piece.kind in (COVER, OBJECTIVE):
            return None
        return piece.side or (RESPONSE if piece.kind == EXTRACTION else HOSTILE)

    def holders(self, known: Raid, piece: Piece) -> list[tuple[str, str]]:
        can_hide = known.piece[piece.id].is_hostile or piece.kind in (CIVILIAN, EVIDENCE)
        return [("hidden_by", marker.id) for marker in known.of_kind(MARKER) if marker.at and can_hide]

    def addable_pieces(self, setup: Raid) -> list[RaidPiece]:
        """List what can be added by hand. Whoever cannot see the traps cannot lay one."""
        measures = setup.lengths
        plain = {name: RaidPiece("", name, kind.traits, kind.form(measures)) for name, kind in setup.game.kinds.items()}
        figure = plain.pop(MODEL)
        figures = [replace(figure, side=HOSTILE, profile=profile) for profile in (STRONG, WEAK)]
        return [*figures, *(piece for piece in plain.values() if piece.kind != TRAP or not setup.open_only)]

    def move_piece(self, setup: Raid, piece_id: str, at: Point, angle: float, floor: int | None = None) -> Raid:
        return move_piece(setup, piece_id, at, angle, floor)

    def aims(self, setup: Raid) -> dict[str, str]:
        return {piece.id: piece.covers for piece in setup.pieces if piece.covers}

    def with_aims(self, setup: Raid, aims: Mapping[str, str]) -> Raid:
        there = {*setup.piece, *setup.site.opening}
        bare = [piece for piece in setup.pieces if not piece.covers and aims.get(piece.id) in there]
        return setup.with_pieces(settled(replace(piece, covers=aims[piece.id]), setup) for piece in bare)

    def can_report(self, known: Raid) -> bool:
        return not known.outside_only

    def legal_ground(self, known: Raid, due: NextStep, value: str | None) -> Mapping[int | None, BaseGeometry]:
        ground = dict[int | None, BaseGeometry](due.regions.items()) if isinstance(due, RaidNextStep) else {}
        for floor in ground if due.kind == FIGURE else ():
            squares = _marker_squares(known, floor).values()
            markers = shapely.union_all([box for box in squares if ground[floor].covers(box)])
            ground[floor] = ground[floor].difference(markers) if value == _IN_THE_OPEN else markers
        return ground

    def step_options(self, known: Raid, due: NextStep) -> Options:
        """Call rooms and openings as the plan does. Where several may be ticked, none is said by ticking none."""
        if due.kind == FIGURE:
            return [("", "Under a marker"), (_IN_THE_OPEN, "In the open, for all to see")]
        names = {room.id: f"{number} {room.title}" for number, room in enumerate(known.site.rooms, 1)}
        names |= {way.id: fields.opening_words(known, way) for way in known.site.openings}
        options = super().step_options(known, due)
        return [(value, names.get(value, words)) for value, words in options if not (due.several and value == NONE)]

    def read_tap(self, known: Raid, due: NextStep, tap: Tap) -> dict[str, int | str] | None:
        """Hide a figure under the marker that is aimed at. It stands in the open only if that was asked for."""
        if due.kind != FIGURE:
            return None
        away = {key: box.distance(shapely.Point(tap.at)) for key, box in _marker_squares(known, tap.floor).items()}
        if tap.value == _IN_THE_OPEN:
            if 0 in away.values():
                raise BadInput("That square has a marker. Tap a free one, or put the figure under a marker.")
            return None
        if not away or min(away.values()) > tap.reach:
            raise BadInput('There is no marker there. Tap one, or pick "In the open" first.')
        return {"marker": min(away, key=lambda key: away[key])}

    def dead_ends(self, setup: Raid) -> list[str]:
        return [] if setup.open_only else list(shortfalls(setup))

    def blind_choices(self, known: Raid, under_way: bool) -> set[Hashable]:
        """Each entry stands once it is chosen. So does the whole ambush, once no step is left either."""
        if under_way or not known.entries:
            return set(known.entries)
        shown = open_information(known).piece
        hidden = frozenset(
            (p.id, p.value, p.covers, frozenset(p.tags) - set(shown[p.id].tags)) if p.id in shown else p
            for p in known.pieces
            if p != shown.get(p.id)
        )
        postures = tuple(room.posture for room in known.site.rooms)
        return {(frozenset(known.entries), hidden, postures, known.routes, known.steps_taken)}

    def held_by_locks(self, setup: Raid, locked: Collection[str]) -> set[str]:
        return {*locked, *markers_of(setup, locked)}

    def with_locked(self, rolled: Raid, before: Raid, locked: Collection[str]) -> Raid:
        return with_locked_pieces(rolled, before, locked)


def _marker_squares(raid: Raid, floor: int | None) -> dict[str, BaseGeometry]:
    corners = {m.id: square_of(m.at) for m in raid.of_kind(MARKER) if m.at and raid.site.floor_of(m.room) == floor}
    return {key: shapely.box(x, y, x + 1, y + 1) for key, (x, y) in corners.items()}
