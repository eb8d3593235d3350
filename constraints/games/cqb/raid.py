"""A raid: a site, and what both sides have set up in it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ....geometry.shapes import Point
from ....geometry.squares import Square, square_of, squares_in
from ...model.pieces import LEADER, Piece
from ...model.setup import Setup
from .scenario import HOSTILE, MISSION, RESPONSE, HostileDoctrine, Mission, RaidScenario, ResponseDoctrine
from .site import BREACH, LOCKED, SEALED, TRAP, WINDOW, Opening, Room, Site, floor_name

MODEL, MARKER, CIVILIAN, EVIDENCE, OBJECTIVE = "model", "concealment", "civilian", "evidence", "objective"
BARRICADE, CAMERA, LIGHT, EXTRACTION, COVER = "barricade", "camera", "light", "extraction", "cover"
STRONG, WEAK = "strong", "weak"
OVERWATCH, HOSTAGE, REVEALED = "overwatch", "hostage", "revealed"
GENUINE, COPIED, BURNING = "genuine", "copied", "being-destroyed"

Route = tuple[str, ...]  # rooms, in the order of retreat
RouteStep = tuple[Opening, str]  # a room, and the opening by which it is entered


@dataclass(frozen=True)
class RaidPiece(Piece):
    """A piece of a raid. `covers` is the opening that it watches, bars or is rigged to, or a trap's piece."""

    room: str | None = None
    hidden_by: str | None = None
    profile: str | None = None
    covers: str | None = None

    @property
    def waits(self) -> bool:
        """Whether it is yet to be placed or hidden."""
        return super().waits and not self.hidden_by

    @property
    def is_hostile(self) -> bool:
        return self.kind == MODEL and self.side == HOSTILE

    @property
    def is_stake(self) -> bool:
        """Whether the defenders cannot afford to lose it."""
        is_leader = self.is_hostile and LEADER in self.tags
        return is_leader or HOSTAGE in self.tags or self.kind in (EVIDENCE, OBJECTIVE, "terminal")

    @property
    def belongs_indoors(self) -> bool:
        return self.kind in (MARKER, "trap") or self.is_hostile


@dataclass(frozen=True, kw_only=True)
class Raid(Setup):
    scenario: RaidScenario  # pyright: ignore[reportIncompatibleVariableOverride]
    pieces: tuple[RaidPiece, ...]  # pyright: ignore[reportIncompatibleVariableOverride]
    site: Site
    entries: tuple[str, ...] = ()
    doctrine: Mapping[str, str] = field(default_factory=dict)
    routes: tuple[Route, ...] = ()
    open_only: bool = False  # its secrets have been taken out, so no rule about them can be judged
    doors_unseen: bool = False  # so have secret doors, which may be the only way to a room
    outside_only: bool = False  # its rooms have been taken out too

    @cached_property
    def piece(self) -> dict[str, RaidPiece]:
        return {piece.id: piece for piece in self.pieces}

    def square_name(self, at: Point) -> str:
        return self.site.square_name(at)

    def change_of_floor(self, before: Piece, after: Piece) -> str | None:
        was, now = (self.site.floor_of(piece.room) if isinstance(piece, RaidPiece) else 0 for piece in (before, after))
        if was == now or not after.at:
            return None
        return f"{'up' if now > was else 'down'} to {'' if now > 0 or now < -1 else 'the '}{floor_name(now).lower()}"

    def with_rooms(self, rooms: Iterable[Room]) -> "Raid":
        return replace(self, site=replace(self.site, rooms=tuple(rooms)))

    def with_postures(self, postures: Mapping[str, str | None]) -> "Raid":
        """Return a copy in which these rooms have these postures. The others keep their own."""
        return self.with_rooms(replace(r, posture=postures[r.id]) if r.id in postures else r for r in self.site.rooms)

    def with_openings(self, openings: Iterable[Opening]) -> "Raid":
        return replace(self, site=replace(self.site, openings=tuple(openings)))

    def of_kind(self, kind: str) -> list[RaidPiece]:
        return [piece for piece in self.pieces if piece.kind == kind]

    @property
    def hostiles(self) -> list[RaidPiece]:
        return [piece for piece in self.pieces if piece.is_hostile]

    @property
    def squad(self) -> list[RaidPiece]:
        return [piece for piece in self.of_kind(MODEL) if piece.side == RESPONSE]

    def under(self, marker: RaidPiece) -> list[RaidPiece]:
        return [piece for piece in self.pieces if piece.hidden_by == marker.id]

    def holder(self, piece: RaidPiece) -> RaidPiece:
        """Return the piece on the table that it goes with: its carrier, its marker, or itself."""
        piece = self.piece.get(piece.carried_by or "", piece)
        return self.piece.get(piece.hidden_by or "", piece)

    def room_of(self, piece: RaidPiece) -> str | None:
        holder = self.holder(piece)
        return holder.room if holder.at else None

    def in_room(self, room: str) -> list[RaidPiece]:
        return [piece for piece in self.pieces if self.room_of(piece) == room]

    def place_of(self, piece: RaidPiece) -> tuple[int, Square] | None:
        """Return its floor and its square."""
        return (self.site.floor_of(piece.room), square_of(piece.at)) if piece.at else None

    def lane_of(self, piece: RaidPiece) -> tuple[Point, Point] | None:
        """Return the line from a piece to the opening that it covers, if that is in its room."""
        holder, opening = self.holder(piece), self.site.opening.get(piece.covers or "")
        return (holder.at, opening.at) if holder.at and opening and holder.room in opening.between else None

    @property
    def mission(self) -> Mission | None:
        return self.scenario.missions.get(str(self.choices.get(MISSION)))

    @property
    def response_doctrine(self) -> ResponseDoctrine | None:
        return self.scenario.doctrines.response.get(self.doctrine.get(RESPONSE, ""))

    @property
    def hostile_doctrine(self) -> HostileDoctrine | None:
        return self.scenario.doctrines.hostile.get(self.doctrine.get(HOSTILE, ""))

    @property
    def marker_capacity(self) -> dict[str, int]:
        """How many strong figures, weak figures or civilians one marker may hide."""
        limits = self.scenario.limits
        return {STRONG: limits.strong_per_marker, WEAK: limits.weak_per_marker, CIVILIAN: limits.civilians_per_marker}

    @property
    def hostiles_per_trap(self) -> int:
        return (self.mission and self.mission.hostiles_per_trap) or self.scenario.limits.hostiles_per_trap

    @property
    def traps_due(self) -> int:
        extra = self.hostile_doctrine.extra_traps if self.hostile_doctrine else 0
        return math.ceil(len(self.hostiles) / self.hostiles_per_trap) + extra


def squares_under(piece: RaidPiece) -> tuple[Square, ...]:
    """List the squares that a piece takes."""
    if not piece.at:
        return ()
    return (() if piece.form.diameter else squares_in(piece.shape.core)) or (square_of(piece.at),)


def doorway(site: Site, opening: Opening, room: str) -> list[Square]:
    """Find the squares that a figure needs, on this side of it, to pass through."""
    if not opening.in_wall:
        return [square_of(site.threshold(opening, room)), *squares_in(opening.flight)]
    gap, lanes = site.gap(opening), max(round(opening.width), 1)
    inward = 0.5 if room == opening.inner else -0.5
    return [square_of(gap.point(lane - (lanes - 1) / 2, inward)) for lane in range(lanes)]


def usual_ways_in(site: Site) -> list[Opening]:
    """List the ways in that defenders must expect: doors and the roof, or for a part with none, whatever leads in."""
    outer = site.outer_openings
    usual = [opening for opening in outer if opening.kind not in (WINDOW, BREACH)]
    reached = site.reached_from(opening.inner for opening in usual)
    return usual + [opening for opening in outer if opening.inner not in reached]


def shut_to_defenders(site: Site, pieces: Iterable[RaidPiece]) -> set[str]:
    """Return the ids of the openings that nobody can run through: no door, or one that is locked, barred or rigged."""
    shut = {way.id for way in site.openings if way.kind in (WINDOW, BREACH) or way.state in (LOCKED, SEALED)}
    return shut | {piece.covers for piece in pieces if piece.kind in (BARRICADE, TRAP) and piece.covers}
