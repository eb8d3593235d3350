"""What the page may send. A point is one of the drawing, in mm from its top left corner, unless it was typed."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...constraints.views import PUBLIC

_Number = Annotated[float, Field(ge=-1e5, le=1e5)]
_Steps = Annotated[int, Field(ge=-1000, le=1000)]
Typed = Annotated[str, Field(max_length=100)]
FileName = Annotated[str, Field(max_length=200)]
LongText = Annotated[str, Field(max_length=10_000)]
EventKeys = dict[Typed, Typed | bool]  # those of an event file, but for its rounds
Paper = Literal["a4", "letter", "a3"]
PagePoint = tuple[_Number, _Number]
# The points of a photo that were tapped at each step, in inches on the table.
Taps = Annotated[tuple[Annotated[tuple[PagePoint, ...], Field(max_length=120)], ...], Field(max_length=40)]


class PageRequest(BaseModel, extra="forbid", allow_inf_nan=False):
    view: str = PUBLIC
    revision: str = ""  # of the table that the page shows


class MoveRequest(PageRequest):
    id: str
    to: PagePoint | None = None  # dragged
    steps: tuple[_Steps, _Steps] | None = None  # nudged east and north
    square: Typed | None = None  # as the map names it: G10
    floor: int | None = None
    tape: Annotated[str, Field(max_length=300)] | None = None  # as the sheet words it
    turn: _Number = 0.0  # degrees anticlockwise, to be snapped
    angle: _Number | None = None
    reach: _Number = Field(0.0, ge=0)  # from how far it snaps to contact
    free: bool = False  # no snapping, and only what stands on it goes along


class StartRequest(PageRequest):
    scenario: Typed
    kit: Typed = ""
    site: Typed = ""
    board: Typed = ""
    models: Typed = ""
    seed: Typed = ""
    density: Typed = ""
    plan: Typed = ""
    sight: Typed = ""
    units: Typed = ""
    symmetric: bool = False
    own_lengths: bool = False
    teams: tuple[int | None, ...] = ()  # for each role, one that the user owns, or None for plain models
    roll_off: bool = False
    players_place: bool = False


class StepRequest(PageRequest):
    piece: str | None = None  # one of those that may go, in place of the first
    to: PagePoint | None = None  # tapped
    reach: _Number = Field(0.0, ge=0)  # from how far it snaps to legal ground
    angle: _Number | None = None
    tape: Annotated[str, Field(max_length=300)] | None = None
    value: LongText | None = None  # of the choice that is due, or several with commas
    reserve: bool = False
    auto: bool = False
    all: bool = False


class ExportRequest(PageRequest):
    to: Typed
    paper: Paper = "a4"
    floor: int | None = None  # for a format that holds only one
    figures: bool = False
    layers: Typed | None = None
    pixels: Typed = "100"
