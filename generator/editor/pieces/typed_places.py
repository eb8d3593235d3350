"""A piece's place as it is typed: in the words of the tape list, or as the name of a square."""

from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput, BadOption
from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup
from ....geometry.squares import middle_of, squares_in
from ....geometry.tape import TAPES
from ....scenarios.formats.document import Document
from ....scenarios.setups.file import setup_data, setup_from
from ..fields.field import entry_in
from ..page_words import cause_words
from .snapping import first_square


def taped(piece: Piece, setup: Setup, words: str) -> Piece:
    """Put a piece where its tape figures say, as a file's reader would."""
    if not words.strip():
        raise BadOption("tape", "type two figures, such as W 6, S 8.")
    entry = entry_in("pieces", called=piece.id)(data := setup_data(setup))
    for key in ("at", "angle"):
        entry.pop(key, None)
    entry["tape"] = words.strip()
    try:
        read = next(other for other in setup_from(Document("", data)).pieces if other.id == piece.id)
    except BadInput as error:
        raise BadOption("tape", cause_words(error, setup).removeprefix(f"tape of {piece.id}: ")) from None
    return replace(piece, at=TAPES[setup.units].round_point(read.pose.at[0]), angle=read.angle)


def on_square(piece: Piece, setup: Setup, name: str | None, ground: BaseGeometry) -> Piece:
    """Put a piece on the square of this name, which must be on that ground. With no name, it keeps its own."""
    squares = {setup.square_name(middle): middle for middle in map(middle_of, squares_in(ground))}
    name = setup.square_name(first_square(piece)) if name is None else name.replace(" ", "").upper()
    if name not in squares:
        first, *_, last = squares
        raise BadOption("square", f'there is no square "{name}" here. They run from {first} to {last}.')
    return replace(
        piece, at=TAPES["sq"].round_point(piece.pose.at[0] + np.subtract(squares[name], first_square(piece)))
    )
