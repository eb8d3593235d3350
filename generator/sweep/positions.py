"""Where the pieces of a table landed, seen so that tables with different choices can be laid over each other."""

from itertools import product

import shapely
from shapely.affinity import affine_transform

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.sweep_result import Landing
from ...constraints.words import plural
from ...geometry.zones import OPPOSITE, Feature
from ...output.sections.secrets import called

_SWAPPED = {"west": "south", "south": "west", "east": "north", "north": "east"}
_PREFERRED = ("west", "south", "east", "north")


def landing_of(table: Table) -> Landing:
    """Record where pieces landed, flipped so that the players' choices lie as far west and south as they can.

    No flip makes a long edge a short one, so such choices stay apart.
    """
    board = table.board
    pieces = {f"{role} models": [] for role in table.scenario.roles} | {"tokens": [], "terrain": []}
    for piece in table.placed():
        if not piece.is_water:
            pieces.setdefault(_layer(piece), []).append(piece.shape.polygon)

    def rank(flip: tuple[bool, bool, bool]) -> list[list[int]]:
        return [[_PREFERRED.index(word) for word in _flipped(f, *flip).compass] for f in table.choices.values()]

    across, up, swapped = flip = min(product((False, True), (False, True), {False, board.is_square}), key=rank)
    x, y = ((-1, 0, board.width) if across else (1, 0, 0)), ((0, -1, board.height) if up else (0, 1, 0))
    x, y = (y, x) if swapped else (x, y)
    matrix = (*x[:2], *y[:2], x[2], y[2])
    return Landing(
        board,
        tuple((called(name, table), _flipped(feature, *flip).word) for name, feature in table.choices.items()),
        {layer: affine_transform(shapely.union_all(shapes), matrix) for layer, shapes in pieces.items() if shapes},
    )


def _layer(piece: Piece) -> str:
    if piece.kind == "model":
        return f"{piece.side} models"
    if not piece.is_a("terrain"):
        return "tokens"
    return f"{plural(piece.noun)} on top" if piece.supports else "terrain"


def _flipped(feature: Feature, across: bool, up: bool, swapped: bool) -> Feature:
    words = [OPPOSITE[word] if (across if word in ("west", "east") else up) else word for word in feature.compass]
    if swapped:
        words = [_SWAPPED[word] for word in reversed(words)]  # a quarter's north or south comes first
    return Feature(feature.kind, tuple(words))
