"""Which squares of a site are free, as pieces are put down one by one."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ....constraints.games.cqb.raid import Raid, RaidPiece, doorway, squares_under
from ....constraints.games.cqb.site import WINDOW, Room, Site
from ....constraints.model.game import Game
from ....geometry.shapes import Point
from ....geometry.squares import Square, middle_of
from ....geometry.tape import TAPES
from .blocks import STEPS, beside

UNNAMED = "\n"  # starts the id of a new piece until it gets its own; no typed id can hold it


class Floorspace:
    def __init__(self, site: Site, game: Game, measures: Mapping[str, float], pieces: Iterable[RaidPiece] = ()) -> None:
        self.site, self._game, self._measures = site, game, measures
        self.pieces: list[RaidPiece] = []
        self.taken: set[tuple[int, Square]] = set()
        self.doorways = {
            (site.floor_of(room), square)
            for opening in site.openings
            if opening.kind != WINDOW
            for room in opening.between
            if opening.in_wall or room in site.room
            for square in doorway(site, opening, room)
        }
        for piece in pieces:
            self.put(piece)

    @classmethod
    def of(cls, raid: Raid, pieces: Iterable[RaidPiece] = ()) -> "Floorspace":
        """Make the floorspace of a raid's site, with only these pieces in it."""
        return cls(raid.site, raid.game, raid.lengths, pieces)

    def put(self, piece: RaidPiece) -> RaidPiece:
        self.pieces.append(piece)
        self.taken |= {(self.site.floor_of(piece.room), square) for square in squares_under(piece)}
        return piece

    def new(self, kind: str, size: Point | None = None, **keys: Any) -> RaidPiece:
        sort = self._game.kinds[kind]
        form = sort.form(self._measures, size=size).rounded(TAPES["sq"].round_size)
        return self.put(RaidPiece(f"{UNNAMED}{len(self.pieces)}", kind, sort.traits, form, **keys))

    def stand(self, kind: str, room: str, square: Square, **keys: Any) -> RaidPiece:
        return self.new(kind, room=room, at=middle_of(square), **keys)

    def change(self, piece: RaidPiece, **keys: Any) -> RaidPiece:
        index = next(index for index, other in enumerate(self.pieces) if other.id == piece.id)
        self.pieces[index] = replace(self.pieces[index], **keys)
        return self.pieces[index]

    def of_kind(self, kind: str) -> list[RaidPiece]:
        return [piece for piece in self.pieces if piece.kind == kind]

    def vacant(self, room: Room) -> list[Square]:
        return [square for square in room.squares if (room.floor, square) not in self.taken]

    def free(self, room: Room) -> list[Square]:
        """List a room's squares that are vacant, and in nobody's way."""
        return [square for square in self.vacant(room) if (room.floor, square) not in self.doorways]

    def free_squares(self) -> int:
        return sum(len(self.free(room)) for room in self.site.rooms)

    def nearest(self, room: Room, at: Point) -> Square | None:
        squares = self.free(room) or self.vacant(room)
        return min(squares, key=lambda square: math.dist(middle_of(square), at), default=None)

    def walls_round(self, room: Room, square: Square) -> int:
        return sum(not room.holds(beside(square, step)) for step in STEPS.values())
