"""A raid scenario as data: the rules' numbers, missions, doctrines, traps and the types of site."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ...model.scenario import Scenario
from ...schema import KeyProblem, Schema, Several, Text, Whole, Word

RESPONSE, HOSTILE = "response", "hostile"
MISSION = "mission"
NO_ROOM = "."

Count = Annotated[Whole, Field(ge=0, le=20)]
Positive = Annotated[Whole, Field(ge=1, le=60)]
Compass = Literal["north", "east", "south", "west"]
_SiteCheck = Literal["entries", "rooms-reachable", "door-state", "room-status", "links"]
_PieceCheck = Literal["markers-apart", "response-off-map", "figure-profile", "on-the-site", "extraction"]
_AmbushCheck = Literal["marker-capacity", "mostly-concealed", "trap-count", "mission-stake", "anchor-hostage"]
_PostureCheck = Literal["watch-room", "trap-room", "anchor-room", "one-anchor", "watch-count", "fallback"]
CheckName = Literal[_SiteCheck, _PieceCheck, _AmbushCheck, _PostureCheck]


def _span(value: object) -> object:
    if isinstance(value, list | tuple):
        value = "-".join(map(str, value))
    match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", str(value))
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ValueError(f'"{value}" is no whole number or range. Write one such as 4 or 3-5')
    return int(match[1]), int(match[2] or match[1])


def _split(separator: str | None) -> BeforeValidator:
    return BeforeValidator(lambda value: value if isinstance(value, list | tuple) else str(value).split(separator))


def _drawings(value: object) -> object:
    """Split drawings that stand side by side into the rows of each."""
    rows = [line.split() for line in value.splitlines() if line.strip()] if isinstance(value, str) else []
    if not rows or len({len(row) for row in rows}) != 1:
        raise ValueError("draw the floor as rows of letters under a |, with as many drawings on each line")
    return tuple(zip(*rows, strict=True))


SizeRange = Annotated[tuple[int, int], BeforeValidator(_span)]
Words = Annotated[tuple[Word, ...], _split(None)]
Titles = Annotated[tuple[Text, ...], _split(",")]


class Limits(Schema):
    strong_per_marker: Positive
    weak_per_marker: Positive
    civilians_per_marker: Positive
    hostiles_per_trap: Positive
    anchors: Positive
    watch_rooms: SizeRange
    fallbacks: Count
    open_share_under: float = Field(gt=0, le=1)


class Forces(Schema):
    response: Positive
    hostile: Positive
    profiles: Words = Field(min_length=1)  # of the response, in order; the last is repeated
    hostiles_per_strong: Positive
    hostiles_per_sentry: Positive
    decoy_share: float = Field(ge=0, le=0.75)
    entries: Positive


class Mission(Schema):
    name: Text
    stake: Literal["hostage", "evidence", "leader"]  # what the Anchor holds
    brief: Text
    win: Text
    loss: Text
    objectives: Titles = ()
    evidence: Titles = ()
    parts: dict[Text, Text] = Field(default_factory=dict)  # what each of these, or a civilian, is for
    open_civilians: Count = 0
    hidden_civilians: Count = 0
    hostiles_per_trap: Positive | None = None

    @model_validator(mode="after")
    def _has_its_stake(self) -> Self:
        if self.stake == "evidence" and not self.evidence:
            raise ValueError("a mission whose stake is evidence must name some, as in evidence: Ledger")
        return self


class Doctrine(Schema):
    name: Text
    edge: Text


class ResponseDoctrine(Doctrine):
    reveals: Count = 0
    priority_rooms: Count = 0
    weakened_entries: Count = 0
    prepared_breach: bool = False


class HostileDoctrine(Doctrine):
    """A faction: what it usually brings, and then its edge."""

    traps: Words = Field(min_length=1)
    barricades: Count = 0
    cameras: Count = 0
    extra_traps: Count = 0
    extra_trap_kinds: Words = ()
    extra_barricades: Count = 0
    extra_routes: Count = 0
    extra_cameras: Count = 0
    keycard_doors: Count = 0
    edge_with_no_door: Text | None = None  # in place of `edge`, on a site that has no door to seal


class Doctrines(Schema):
    response: dict[Word, ResponseDoctrine] = Field(min_length=1)
    hostile: dict[Word, HostileDoctrine] = Field(min_length=1)


class WayIn(Schema):
    """A sort of outer door. A long wall gets up to `most` of them."""

    name: Text
    width: Annotated[Whole, Field(ge=1, le=6)] = 1
    most: Positive = 1


class Cover(Schema):
    """A room that is large enough gets up to `most`. Rows fill their room."""

    size: tuple[Positive, Positive]
    stands: Literal["wall", "middle", "rows"]
    most: Positive = 1
    rooms: Titles


class RoomType(Schema):
    """What a letter of a drawing stands for. With `split`, its block is cut into rooms about that wide."""

    short_forms = ("string",)

    name: Titles = Field(min_length=1)
    use: Literal["room", "passage", "closet", "secure"] = "room"
    split: SizeRange | None = None
    opens: Words = ()  # the letters that it has doors to; with none, it opens on a passage
    ways_in: dict[Word, Compass] = Field(default_factory=dict)
    stairs: bool = False
    roof: bool = False
    windows: bool = True

    @classmethod
    def expanded(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class SiteLayout(Schema):
    """All floors share the columns (west first) and the rows (north first), so walls and stairs line up."""

    columns: Annotated[tuple[SizeRange, ...], _split(None)] = Field(min_length=1, max_length=12)
    rows: Annotated[tuple[SizeRange, ...], _split(None)] = Field(min_length=1, max_length=12)
    floors: dict[Annotated[int, Field(ge=-3, le=6)], Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_drawings)]]

    @model_validator(mode="after")
    def _drawings_fit(self) -> Self:
        if max(sum(most for _, most in spans) for spans in (self.columns, self.rows)) > 80:
            raise ValueError("a building may be at most 80 squares each way")
        if 0 not in self.floors:
            raise KeyProblem("floors", "a layout needs floor 0, the ground floor.")
        for floor, drawings in self.floors.items():
            if any(len(rows) != len(self.rows) or {*map(len, rows)} != {len(self.columns)} for rows in drawings):
                size = f"{len(self.rows)} rows of {len(self.columns)} letters"
                text = f"each drawing of floor {floor} must have {size}, to match rows and columns."
                raise KeyProblem("floors", text)
        return self


class SiteType(Schema):
    name: Text
    factions: Words = ()  # those that are picked for it; with none, any
    party_walls: Annotated[tuple[Compass, ...], _split(None)] = ()
    loops: SizeRange = (2, 3)  # doors beyond those that are needed
    rooms: dict[Word, RoomType]
    layouts: Several[SiteLayout] = Field(min_length=1)


class RaidScenario(Scenario):
    other_views: ClassVar[tuple[str, ...]] = ("outside",)

    checks: dict[CheckName, Literal["error", "warning"]]  # one that is left out is not made
    limits: Limits
    forces: Forces
    missions: dict[Word, Mission] = Field(min_length=1)
    doctrines: Doctrines
    traps: dict[Word, Annotated[tuple[Literal["door", "window", "lane", "evidence", "hostage"], ...], _split(None)]]
    ways_in: dict[Word, WayIn]
    cover: dict[Word, Cover] = Field(default_factory=dict)
    sites: dict[Word, SiteType] = Field(min_length=1)

    @classmethod
    def expanded(cls, data: Any) -> Any:
        """Add the mission to the choices, so that `list` shows it."""
        if isinstance(data, dict) and isinstance(missions := data.get("missions"), dict) and missions:
            return {**data, "choices": {MISSION: {"among_values": list(missions)}}}
        return data

    @property
    def has_secrets(self) -> bool:
        return True
