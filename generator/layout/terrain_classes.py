"""What part a piece of terrain plays in a layout, by its traits and shape and never by its kind's name."""

from enum import Enum, auto

from ...constraints.model.pieces import Piece
from ...geometry.shapes import Form

_WIDEST_WALL, _WIDEST_CONTAINER = 1.5, 3.25
_HIGH_GROUND = 3.75


class TerrainClass(Enum):
    BLOCK = auto()
    CONTAINER = auto()
    RUIN = auto()
    WALL = auto()
    LOW = auto()
    AREA = auto()


def class_of(piece: Piece) -> TerrainClass | None:
    """Class a piece that may fill any table. Water, ships and cranes have no class, nor has what is built upwards."""
    traits, form = piece.traits, piece.form
    if "area" in traits:
        return TerrainClass.AREA
    if "terrain" not in traits or not traits.isdisjoint(("open", "floats", "walkway", "ladder")):
        return None
    if "solid" not in traits:
        return TerrainClass.LOW
    if form.wall:
        return TerrainClass.RUIN
    if "doors" in traits and form.size and min(form.size) <= _WIDEST_CONTAINER:
        return TerrainClass.CONTAINER
    return TerrainClass.WALL if is_slim(form) else TerrainClass.BLOCK


def is_slim(form: Form) -> bool:
    """Whether it is a wall, a fence or the like, which may stand in a street."""
    return min(form.extent.tolist()) <= _WIDEST_WALL


def is_high_ground(piece: Piece) -> bool:
    """Whether a model on it looks down on most other terrain."""
    return piece.is_a("solid") and (bool(piece.floors) or not piece.form.wall) and piece.rise() >= _HIGH_GROUND


def has_flat_roof(piece: Piece) -> bool:
    """Whether it is a box that a walkway could rest on, with room for a model underneath."""
    is_box = class_of(piece) in (TerrainClass.BLOCK, TerrainClass.CONTAINER) and bool(piece.form.size)
    return is_box and piece.height >= 2
