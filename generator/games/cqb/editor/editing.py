"""What the editor asks of a raid: its rooms and doors, who owns what, and what hides under what."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from .....constraints.games.cqb.raid import CIVILIAN, COVER, EVIDENCE, EXTRACTION, MARKER, OBJECTIVE, Raid
from .....constraints.games.cqb.scenario import HOSTILE, RESPONSE
from .....constraints.games.cqb.turns.next_step import RaidNextStep
from .....constraints.games.cqb.turns.options import NONE
from .....constraints.model.pieces import Piece
from .....constraints.turns.next_step import NextStep
from ....editor.fields.field import Data, Field, Options
from ....editor.game_editing import GameEditing, Part
from ..move_piece import settled
from . import fields
from .locks import markers_of, with_locked_pieces

_ROOM = "room"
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
            return fields.room_fields(known, data, part.id)
        return fields.opening_fields(known, data, known.site.opening[part.id])

    def owner_of(self, piece: Piece) -> str | None:
        if piece.kind in (COVER, OBJECTIVE):
            return None
        return piece.side or (RESPONSE if piece.kind == EXTRACTION else HOSTILE)

    def holders(self, known: Raid, piece: Piece) -> list[tuple[str, str]]:
        can_hide = known.piece[piece.id].is_hostile or piece.kind in (CIVILIAN, EVIDENCE)
        return [("hidden_by", marker.id) for marker in known.of_kind(MARKER) if marker.at and can_hide]

    def aims(self, setup: Raid) -> dict[str, str]:
        return {piece.id: piece.covers for piece in setup.pieces if piece.covers}

    def with_aims(self, setup: Raid, aims: Mapping[str, str]) -> Raid:
        there = {*setup.piece, *setup.site.opening}
        bare = [piece for piece in setup.pieces if not piece.covers and aims.get(piece.id) in there]
        return setup.with_pieces(settled(replace(piece, covers=aims[piece.id]), setup) for piece in bare)

    def can_report(self, known: Raid) -> bool:
        return not known.outside_only

    def legal_ground(self, due: NextStep) -> Mapping[int | None, BaseGeometry]:
        return dict[int | None, BaseGeometry](due.regions.items()) if isinstance(due, RaidNextStep) else {}

    def step_options(self, known: Raid, due: NextStep) -> Options:
        """Call rooms and openings as the plan does. Where several may be ticked, none is said by ticking none."""
        names = {room.id: f"{number} {room.title}" for number, room in enumerate(known.site.rooms, 1)}
        names |= {way.id: fields.opening_words(known, way) for way in known.site.openings}
        options = super().step_options(known, due)
        return [(value, names.get(value, words)) for value, words in options if not (due.several and value == NONE)]

    def held_by_locks(self, setup: Raid, locked: Collection[str]) -> set[str]:
        return {*locked, *markers_of(setup, locked)}

    def with_locked(self, rolled: Raid, before: Raid, locked: Collection[str]) -> Raid:
        return with_locked_pieces(rolled, before, locked)
