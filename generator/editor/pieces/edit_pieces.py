"""Adding, removing and resizing a piece, and mending the table."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import fields, replace
from itertools import count

import numpy as np
import shapely

from ....constraints.errors import BadInput
from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup, all_measures
from ....geometry import regions
from ....geometry.lengths import BY, parse_size, split_pair
from ....geometry.shapes import Point, Shape
from ....scenarios.formats.document import Document
from ....scenarios.options import option
from ....scenarios.setups.file import setup_data, setup_from
from ..page_words import cause_words
from ..player_view import PlayerView
from .snapping import on_grid

# The keys by which a piece that has no place of its own belongs to another.
BELONGS_TO = ("hidden_by", "beside")
_BEYOND_HIDDEN = 101
_ELBOW_ROOM = 0.3  # inches round a new piece


def require_savable(seen: PlayerView, setup: Setup) -> Setup:
    """Refuse a table that its file could not hold."""
    with seen.discreetly("The table cannot be changed in that way."):
        try:
            setup_from(Document("", setup_data(setup)))
        except BadInput as error:
            raise BadInput(f"That cannot be done: {cause_words(error, seen.known)}") from None
    return setup


def whole_piece(seen: PlayerView, piece_id: str) -> Piece:
    """Return a piece with its secrets, if the viewer knows of it at all."""
    return next(piece for piece in seen.whole.pieces if piece.id == seen.piece(piece_id).id)


def add_piece(seen: PlayerView, piece: Piece, near: Point) -> tuple[Setup, str]:
    prefix, taken = _prefix(seen, piece), {other.id for other in seen.whole.pieces}
    # The next free number would tell how many such pieces are hidden.
    numbers = count(1 if len(taken) == len(seen.pieces) else _BEYOND_HIDDEN)
    piece = replace(piece, id=next(key for number in numbers if (key := f"{prefix}{number}") not in taken))
    value = _spare_value(seen.whole, piece) if piece.value is None else piece.value
    return put_down(seen, replace(piece, value=value), near), piece.id


def _spare_value(setup: Setup, piece: Piece) -> int | str | None:
    """Find the value that the scenario's markers lack, unless the players are to write them all in."""
    dealt = Counter(value for step in setup.table().scenario.setup if piece.kind in step.kind for value in step.values)
    present = Counter(other.value for other in setup.pieces if other.kind == piece.kind)
    if setup.options.get("secrets") == "blank" or set(present) == {None}:
        return None
    return next((value for value in dealt if dealt[value] > present[value]), None)


def _prefix(seen: PlayerView, piece: Piece) -> str:
    """Pick the start of a new piece's id. A model is numbered on from its team."""
    if piece.kind != "model" or not piece.side:
        return seen.known.game.kinds[piece.kind].prefix
    team = [other.id for other in seen.known.pieces if other.kind == "model" and other.side == piece.side]
    numbered = [match[1] for key in team if (match := re.fullmatch(r"(\D+)\d+", key))]
    return numbered[-1] if numbered else piece.side[0]


def put_down(seen: PlayerView, piece: Piece, near: Point) -> Setup:
    """Put a piece on the clear ground nearest to that point of the drawing, if there is any."""
    (at, frame), setup = seen.spot(near), seen.known
    clear = regions.fully_in(Shape(seen.ground(frame)), piece.form, piece.angle)
    for other in setup.pieces:
        if other.at and seen.board.frame_of.get(other.id) == frame and not other.is_a("open"):
            clear = clear.difference(regions.partly_in(other.shape.grown(_ELBOW_ROOM), piece.form, piece.angle))
    if clear.is_empty:
        x, y = np.subtract(setup.board.centre, piece.form.middle).tolist()
    else:
        x, y = shapely.get_coordinates(shapely.shortest_line(clear, shapely.Point(at)))[0].tolist()
    piece = replace(piece, at=(x, y), reserve=False, carried_by=None)
    piece = replace(piece, at=(at := on_grid(piece, setup.units)))
    return seen.editing.move_piece(seen.whole.with_pieces([piece]), piece.id, at, piece.angle, frame.floor)


def remove_piece(seen: PlayerView, piece_id: str) -> Setup:
    """Remove a piece, with what it hides and any secret that names it. What it bears or carries stays."""
    piece, setup = whole_piece(seen, piece_id), lower_what_it_bears(seen.whole, whole_piece(seen, piece_id))
    gone = {piece.id, *(p.id for p in setup.pieces if any(getattr(p, key, None) == piece.id for key in BELONGS_TO))}
    dropped = [
        replace(other, carried_by=None, at=piece.at, reserve=not piece.at)
        for other in setup.pieces
        if other.carried_by == piece.id
    ]
    choices = setup.scenario.choices

    def names_it(choice: str, value: object) -> bool:
        return choice in choices and bool(choices[choice].among_pieces) and str(value) in gone

    return replace(
        setup,
        pieces=tuple(other for other in setup.with_pieces(dropped).pieces if other.id not in gone),
        secrets={name: secret for name, secret in setup.secrets.items() if not names_it(name, secret.value)},
        choices={name: value for name, value in setup.choices.items() if not names_it(name, value)},
    )


def lower_what_it_bears(setup: Setup, piece: Piece) -> Setup:
    """Bring what stood on or in the piece down onto what that stood on."""

    def lowered(other: Piece) -> Piece:
        hosts = tuple(host for host in other.on_top_of if host != piece.id) or piece.on_top_of
        inside = piece.inside if other.inside in (None, piece.id) else other.inside
        return replace(other, on_top_of=hosts, inside=inside, level=piece.level if hosts == piece.on_top_of else None)

    return setup.with_pieces(lowered(other) for other in setup.pieces if piece.id in other.supports)


def fix_as_known(seen: PlayerView, locked: Collection[str]) -> Setup:
    """Mend the table as the viewer knows it. A move that mended a secret fault would give the secret away."""
    mended: Setup = seen.plugin.fix(seen.known, [key for key in locked if key in seen.pieces], None)
    if seen.known is seen.whole:
        return mended
    setup = seen.whole
    for piece in (piece for piece in mended.pieces if piece != seen.pieces[piece.id]):
        values = {field.name: getattr(piece, field.name) for field in fields(piece)}
        changed = {name: value for name, value in values.items() if value != getattr(seen.pieces[piece.id], name)}
        setup = setup.with_pieces([replace(whole_piece(seen, piece.id), **changed)])
        setup = seen.editing.move_piece(setup, piece.id, piece.at, piece.angle) if piece.at else setup
    return setup


def resize_piece(seen: PlayerView, piece_id: str, typed: str) -> Setup:
    piece, setup = whole_piece(seen, piece_id), seen.whole
    kind, measures = setup.game.kinds[piece.kind], all_measures(setup.game, setup.scenario, setup.measures)
    with option("size"):
        sides = split_pair(typed) if re.search(BY, typed) else None
        if isinstance(sides, list):
            form = kind.form(measures, size=(parse_size(sides[0], setup.units), parse_size(sides[1], setup.units)))
        else:
            form = kind.form(measures, diameter=parse_size(typed, setup.units))
        if form.extent.max() > 2 * max(setup.board.width, setup.board.height):
            raise ValueError("that is far larger than the table")
    return setup.with_pieces([replace(piece, form=form)])
