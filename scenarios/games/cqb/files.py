"""The setup file of a raid, and what can be wrong in a user's own raid scenario."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from ....constraints.errors import unknown
from ....constraints.games.cqb.raid import MARKER, MODEL, STRONG, WEAK, Raid, RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE, MISSION, NO_ROOM, RESPONSE, RaidScenario
from ....constraints.games.cqb.site import OUTSIDE, Site
from ....constraints.limits import MOST_PIECES
from ....constraints.model.game import Game
from ....constraints.schema import NameOf, Schema, Several, Text
from ....constraints.words import keyword
from ....geometry.zones import Board
from ...formats.document import Document, Problem, unknown_among
from ...formats.yaml import without_blanks
from ...setups.build import GameFiles, TypedSetup, piece_fields
from ...setups.schema import PieceSchema, SetupSchema, piece_data, shared_data
from .site_file import RoomId, SiteSchema, site_data


class RaidPieceSchema(PieceSchema):
    whereabouts: ClassVar[tuple[str, ...]] = (*PieceSchema.whereabouts, "hidden_by")

    room: RoomId | None = None
    hidden_by: Text | None = None
    profile: Text | None = None
    covers: Text | None = None


class _DoctrineSchema(Schema):
    response: Annotated[str, BeforeValidator(NameOf("response doctrine"))] | None = None
    hostile: Annotated[str, BeforeValidator(NameOf("hostile doctrine"))] | None = None


class RaidSchema(SetupSchema):
    site: SiteSchema
    entries: Several[Text] = ()
    doctrine: _DoctrineSchema = _DoctrineSchema.model_construct()
    routes: tuple[tuple[Text, ...], ...] = Field((), max_length=50)
    pieces: tuple[RaidPieceSchema, ...] = Field(max_length=MOST_PIECES)  # pyright: ignore[reportIncompatibleVariableOverride]


def board_for(site: Site) -> Board:
    """Return the mat that the site and its street are drawn on."""
    west, south, east, north = site.bounds
    return Board(float(east - west), float(north - south))


def raid_piece(entry: RaidPieceSchema, site: Site, game: Game, measures: Mapping[str, float]) -> RaidPiece:
    """Make a raid's piece. One that names no room is in the one at its place, on the floor nearest the ground."""
    piece = RaidPiece(**piece_fields(entry, game, measures))
    if piece.is_hostile and piece.profile:
        piece = replace(piece, profile=keyword(piece.profile))
    if piece.at and not piece.room:
        rooms = (site.room_at(piece.at, floor) for floor in sorted(site.floors, key=lambda f: (abs(f), -f)))
        piece = replace(piece, room=next((room.id for room in rooms if room), OUTSIDE))
    return piece


def raid_piece_problems(pieces: Sequence[RaidPieceSchema], site: SiteSchema) -> Iterator[Problem]:
    """Find typed pieces that name a room, a marker or a profile that there is not."""
    rooms = [*(room.id for room in site.rooms), OUTSIDE]
    markers = [entry.id for entry in pieces if entry.kind == MARKER]
    for index, entry in enumerate(pieces):
        here = ("pieces", index)
        if entry.room and entry.room not in rooms:
            yield (*here, "room"), unknown("room", entry.room, rooms)
        if entry.kind == MARKER and (entry.hidden_by or entry.carried_by):
            yield here, f"marker {entry.id} must stand on a square of its own. Give it at: [x, y]."
        elif entry.hidden_by and entry.hidden_by not in markers:
            yield (*here, "hidden_by"), unknown("concealment marker", entry.hidden_by, markers)
        if entry.kind == MODEL and entry.side == HOSTILE and keyword(entry.profile or WEAK) not in (STRONG, WEAK):
            yield (*here, "profile"), unknown("hostile profile", entry.profile, (STRONG, WEAK))


def _problems(typed: RaidSchema, choices: Mapping[str, str], scenario: RaidScenario) -> Iterator[Problem]:
    yield from raid_piece_problems(typed.pieces, typed.site)
    for name, value in choices.items():
        if name != MISSION:
            yield ("choices", name), unknown("choice", name, [MISSION])
        elif value not in scenario.missions:
            yield ("choices", name), unknown(MISSION, value, scenario.missions)
    for index, entry in enumerate(typed.pieces):
        if entry.tape and not typed.board:
            advice = "Or give it at: [x, y]."
            yield ("pieces", index), f"{entry.id} is placed by tape, so the file needs its board. {advice}"


def raid_piece_data(piece: RaidPiece) -> dict[str, Any]:
    """Return a raid's piece as the data of its file."""
    shared = piece_data(piece, "sq")
    first = {key: shared.get(key) for key in ("id", "kind", "name", "side")}
    own = {"profile": piece.profile, "room": piece.room, "hidden_by": piece.hidden_by}
    return without_blanks({**first, **own, **shared, "covers": piece.covers})


class RaidFiles(GameFiles[RaidScenario, Raid]):
    scenario_schema, setup_schema = RaidScenario, RaidSchema

    def scenario_problems(self, scenario: RaidScenario, game: Game) -> Iterator[Problem]:
        if scenario.roles != (RESPONSE, HOSTILE):
            yield ("roles",), f"the roles of a raid are [{RESPONSE}, {HOSTILE}]."
        for key in ("rules", "setup", "groups", "places", "stages", "small_board", "boards", "shown", "face_down"):
            if getattr(scenario, key):
                yield (key,), f"{key} has no meaning in a raid. Its rules are under checks and limits."
        for name, faction in scenario.doctrines.hostile.items():
            traps = (*faction.traps, *faction.extra_trap_kinds)
            yield from unknown_among(("doctrines", HOSTILE, name), "trap", traps, scenario.traps)
        for name, site in scenario.sites.items():
            here = ("sites", name)
            yield from unknown_among((*here, "factions"), "hostile doctrine", site.factions, scenario.doctrines.hostile)
            for letter, room in site.rooms.items():
                yield from unknown_among((*here, "rooms", letter), "way in", room.ways_in, scenario.ways_in)
                yield from unknown_among((*here, "rooms", letter), "room letter", room.opens, site.rooms)
            for index, layout in enumerate(site.layouts):
                for floor, drawings in layout.floors.items():
                    letters = {letter.lower() for rows in drawings for row in rows for letter in row} - {NO_ROOM}
                    there = (*here, "layouts", index, "floors", str(floor))
                    yield from unknown_among(there, "room letter", sorted(letters), site.rooms)

    def read_setup(self, document: Document, scenario: RaidScenario) -> Raid:
        names = {f"{side} doctrine": list(doctrines) for side, doctrines in scenario.doctrines}
        file = TypedSetup(document, scenario, RaidSchema, **names)
        typed, choices = file.typed, {name: keyword(str(value)) for name, value in file.typed.choices.items()}
        file.refuse_problems(typed.site.problems(("site",)), _problems(typed, choices, scenario))
        site, fields = typed.site.site(), file.setup_fields()
        lines = {
            thing.id: line
            for key, things in (("openings", site.openings), ("rooms", site.rooms))
            for index, thing in enumerate(things)
            if (line := document.line(("site", key, index)))
        }
        fields |= {"lines": lines | fields["lines"], "choices": choices}
        fields["board"] = fields["board"] if typed.board else board_for(site)
        return Raid(
            **fields,
            pieces=tuple(raid_piece(entry, site, file.game, file.measures) for entry in typed.pieces),
            site=site,
            entries=tuple(dict.fromkeys(typed.entries)),
            doctrine=without_blanks(vars(typed.doctrine)),
            routes=typed.routes,
        )

    def setup_data(self, setup: Raid) -> dict[str, Any]:
        own = {"doctrine": dict(setup.doctrine), "entries": list(setup.entries), "routes": [*map(list, setup.routes)]}
        return shared_data(setup, **own, site=site_data(setup.site)) | {"pieces": [*map(raid_piece_data, setup.pieces)]}

    def heading(self, setup: Raid) -> Iterator[str]:
        yield "This file and its seed hold the defenders' secrets. Hand the response player their map, not the file."
