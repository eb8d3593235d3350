"""What the page may send. A point is one of the drawing, in mm from its top left corner, unless it was typed."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...constraints.views import PUBLIC

_Number = Annotated[float, Field(ge=-1e5, le=1e5)]
_Steps = Annotated[int, Field(ge=-1000, le=1000)]
_Typed = Annotated[str, Field(max_length=100)]


class PageRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    view: str = PUBLIC
    revision: str = ""  # of the table that the page shows


class PieceRequest(PageRequest):
    id: str


class ViolationRequest(PageRequest):
    index: int = Field(ge=0)


class MoveRequest(PieceRequest):
    to: tuple[_Number, _Number] | None = None  # dragged
    steps: tuple[_Steps, _Steps] | None = None  # nudged east and north
    at: tuple[_Typed | None, _Typed | None] | None = None  # typed; one that is left out stays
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


class LockedRequest(PageRequest):
    locked: tuple[str, ...] = ()


class StartRequest(PageRequest):
    scenario: _Typed
    kit: _Typed = ""
    site: _Typed = ""
    board: _Typed = ""
    models: _Typed = ""
    seed: _Typed = ""


class PrintRequest(PageRequest):
    paper: Literal["a4", "letter"] = "a4"
