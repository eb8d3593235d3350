"""What the page may send. A point is one of the drawing, in mm from its top left corner, unless it was typed."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from ...constraints.views import PUBLIC
from .owned import Owned

_Number = Annotated[float, Field(ge=-1e5, le=1e5)]
_Steps = Annotated[int, Field(ge=-1000, le=1000)]
_Typed = Annotated[str, Field(max_length=100)]


class PageRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    view: str = PUBLIC
    revision: str = ""  # of the table that the page shows


class LockRequest(PageRequest):
    ids: tuple[str, ...]
    on: bool


class PieceRequest(PageRequest):
    id: str


class SubjectRequest(PageRequest):
    id: str | None = None  # of a piece or a part; with none, the table itself is meant


class FieldRequest(SubjectRequest):
    key: str
    value: str = Field(max_length=10_000)


class ViolationRequest(PageRequest):
    index: int = Field(ge=0)


class MoveRequest(PieceRequest):
    to: tuple[_Number, _Number] | None = None  # dragged
    steps: tuple[_Steps, _Steps] | None = None  # nudged east and north
    square: _Typed | None = None  # as the map names it: G10
    floor: int | None = None
    tape: Annotated[str, Field(max_length=300)] | None = None  # as the sheet words it
    turn: _Number = 0.0  # degrees anticlockwise, to be snapped
    angle: _Number | None = None
    reach: _Number = Field(0.0, ge=0)  # from how far it snaps to contact
    free: bool = False  # no snapping, and only what stands on it goes along


class AddRequest(PageRequest):
    index: int = Field(ge=0)  # on the shelf
    near: tuple[_Number, _Number]


class StandRequest(PieceRequest):
    place: tuple[str, ...]  # one of those that the piece's details offer
    near: tuple[_Number, _Number]


class ResizeRequest(PieceRequest):
    size: _Typed


class NameRequest(PageRequest):
    name: str = Field(max_length=200)


class GameRequest(PageRequest):
    scenario: _Typed


class OwnRequest(GameRequest):
    owned: Owned


class FileRequest(GameRequest, NameRequest):
    content: Base64Bytes | None = None


class PickRequest(PageRequest):
    offer: _Typed


class StartRequest(GameRequest):
    kit: _Typed = ""
    site: _Typed = ""
    board: _Typed = ""
    models: _Typed = ""
    seed: _Typed = ""
    density: _Typed = ""
    plan: _Typed = ""
    sight: _Typed = ""
    units: _Typed = ""
    symmetric: bool = False
    own_lengths: bool = False
    teams: tuple[int | None, ...] = ()  # for each role, one that the user owns, or None for plain models
    roll_off: bool = False
    players_place: bool = False


class PhotoRequest(GameRequest):
    board: _Typed = ""
    # The points that were tapped at each step, in inches on the table.
    taps: tuple[Annotated[tuple[tuple[_Number, _Number], ...], Field(max_length=120)], ...] = Field((), max_length=40)


class EventRequest(PageRequest):
    rounds: tuple[_Typed, ...] = ()
    keys: dict[_Typed, _Typed | bool] = {}  # the others of an event file


class TurnRequest(PageRequest):
    piece: str | None = None  # one of those that may go, in place of the first


class StepRequest(TurnRequest):
    to: tuple[_Number, _Number] | None = None  # tapped
    reach: _Number = Field(0.0, ge=0)  # from how far it snaps to legal ground
    angle: _Number | None = None
    tape: Annotated[str, Field(max_length=300)] | None = None
    value: Annotated[str, Field(max_length=10_000)] | None = None  # of the choice that is due, or several with commas
    reserve: bool = False
    auto: bool = False
    all: bool = False


class RolesRequest(PageRequest):
    roles: tuple[str, ...]


class PrintRequest(PageRequest):
    paper: Literal["a4", "letter", "a3"] = "a4"


class ExportRequest(PrintRequest):
    to: _Typed
    floor: int | None = None  # for a format that holds only one
    figures: bool = False
    layers: _Typed | None = None
    pixels: _Typed = "100"
