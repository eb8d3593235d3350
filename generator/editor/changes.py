"""Adding, removing and resizing a piece, and changing where it stands."""

import re
from dataclasses import replace

import numpy as np
import shapely

from ...constraints.errors import BadInput
from ...constraints.pieces import Piece
from ...constraints.setup import Setup, all_measures
from ...constraints.words import listed
from ...geometry import regions
from ...geometry.lengths import parse_size, split_pair
from ...geometry.shapes import Point, Shape
from ...scenarios.documents import Document
from ...scenarios.setup_file import setup_from
from ...scenarios.setup_writing import setup_data
from ..muster import free_id
from ..request import option
from .sight import Sight
from .snapping import on_grid
from .standing import terrain_under

# The keys by which a piece that has no place of its own belongs to another.
_BELONGS_TO = ("hidden_by", "beside")
_ELBOW_ROOM = 0.3  # inches round a new piece
GROUND, RESERVE = "ground", "reserve"
_AND = "\0"  # between ids, none of which can hold it


def readable(sight: Sight, setup: Setup) -> Setup:
    """The editor never holds a table that its file could not."""
    with sight.discreetly("The table cannot be changed in that way."):
        setup_from(Document("That cannot be done:", setup_data(setup)))
    return setup


def _with(setup: Setup, *changed: Piece) -> Setup:
    """With these in place of those that have their ids, or else added."""
    pieces = {piece.id: piece for piece in (*setup.pieces, *changed)}
    return replace(setup, pieces=tuple(pieces.values()))


def _whole(sight: Sight, piece_id: str) -> Piece:
    """With its secrets, if the viewer knows of it at all."""
    return next(piece for piece in sight.whole.pieces if piece.id == sight.piece(piece_id).id)


def added(sight: Sight, piece: Piece, near: Point) -> tuple[Setup, str]:
    piece = replace(piece, id=free_id(_prefix(sight, piece), {other.id for other in sight.whole.pieces}))
    return _put_down(sight, piece, near), piece.id


def _prefix(sight: Sight, piece: Piece) -> str:
    """A model is numbered on from its team."""
    if piece.kind != "model" or not piece.side:
        return sight.known.game.kinds[piece.kind].prefix
    team = [other.id for other in sight.known.pieces if other.kind == "model" and other.side == piece.side]
    numbered = [match[1] for key in team if (match := re.fullmatch(r"(\D+)\d+", key))]
    return numbered[-1] if numbered else piece.side[0]


def _put_down(sight: Sight, piece: Piece, near: Point) -> Setup:
    """On the clear ground nearest to that point of the drawing, if there is any."""
    (at, frame), setup = sight.spot(near), sight.known
    clear = regions.fully_in(Shape(shapely.box(0, 0, setup.board.width, setup.board.height)), piece.form, piece.angle)
    for other in setup.pieces:
        if other.at and sight.board.frame_of.get(other.id) == frame and not other.is_a("open"):
            clear = clear.difference(regions.partly_in(other.shape.grown(_ELBOW_ROOM), piece.form, piece.angle))
    if clear.is_empty:
        x, y = np.subtract(setup.board.centre, piece.form.middle).tolist()
    else:
        x, y = shapely.get_coordinates(shapely.shortest_line(clear, shapely.Point(at)))[0].tolist()
    piece = replace(piece, at=(x, y), reserve=False, carried_by=None)
    piece = replace(piece, at=on_grid(piece, setup.units))
    return sight.record.moved(_with(sight.whole, piece), piece.id, piece.at, piece.angle, frame.floor)


def removed(sight: Sight, piece_id: str) -> Setup:
    """What it hides goes with it, and so does a secret that names it. What it bears or carries stays."""
    piece, setup = _whole(sight, piece_id), _unburdened(sight.whole, _whole(sight, piece_id))
    gone = {piece.id, *(p.id for p in setup.pieces if any(getattr(p, key, None) == piece.id for key in _BELONGS_TO))}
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
        pieces=tuple(other for other in _with(setup, *dropped).pieces if other.id not in gone),
        secrets={name: secret for name, secret in setup.secrets.items() if not names_it(name, secret.value)},
        choices={name: value for name, value in setup.choices.items() if not names_it(name, value)},
    )


def _unburdened(setup: Setup, piece: Piece) -> Setup:
    """What stood on or in the piece comes down onto what that stood on."""

    def lowered(other: Piece) -> Piece:
        hosts = tuple(host for host in other.on_top_of if host != piece.id) or piece.on_top_of
        return replace(
            other, on_top_of=hosts, inside=piece.inside if other.inside in (None, piece.id) else other.inside
        )

    return _with(setup, *(lowered(other) for other in setup.pieces if piece.id in other.supports))


def resized(sight: Sight, piece_id: str, typed: str) -> Setup:
    piece, setup = _whole(sight, piece_id), sight.whole
    kind, measures = setup.game.kinds[piece.kind], all_measures(setup.game, setup.scenario, setup.measures)
    with option("Size"):
        sides = split_pair(typed) if re.search("[xX\N{MULTIPLICATION SIGN}]", typed) else None
        if isinstance(sides, list):
            form = kind.form(measures, size=(parse_size(sides[0], setup.units), parse_size(sides[1], setup.units)))
        else:
            form = kind.form(measures, diameter=parse_size(typed, setup.units))
        if form.extent.max() > 2 * max(setup.board.width, setup.board.height):
            raise ValueError("that is far larger than the table")
    return _with(setup, replace(piece, form=form))


def places_for(sight: Sight, piece: Piece) -> tuple[dict[str, str], str]:
    """Where it could be without being dragged, each with its words, and which of these it is in now."""
    if any(getattr(piece, key, None) for key in _BELONGS_TO) or sight.known.units == "sq":
        return {}, ""
    places = {GROUND: "on the ground" if piece.at else "on the table"}
    riders = sight.riders(piece) if piece.at else frozenset()
    others = [other for other in sight.known.pieces if other.at and other.id != piece.id and other.id not in riders]
    hosts = terrain_under(piece, others) if piece.at else []
    for host in hosts:
        places[f"on:{host.id}"] = f"on top of {host.id}"
        places |= {f"in:{host.id}": f"inside {host.id}"} if host.kind == "building" else {}
    if len(level := [host.id for host in hosts if host.supports == hosts[-1].supports]) > 1:
        places[f"on:{_AND.join(level)}"] = f"on top of {listed(level)}"
    places[RESERVE] = "in reserve" if piece.kind == "model" else "off the table"
    if piece.is_a("token"):
        places |= {f"by:{p.id}": f"carried by {p.id}" for p in sight.known.pieces if p.kind == "model"}
    now, words = _place_of(piece)
    return {**places, **({now: words} if now not in places else {})}, now


def _place_of(piece: Piece) -> tuple[str, str]:
    if piece.carried_by:
        return f"by:{piece.carried_by}", f"carried by {piece.carried_by}"
    if piece.on_top_of:
        return f"on:{_AND.join(piece.on_top_of)}", f"on top of {listed(piece.on_top_of)}"
    if piece.inside:
        return f"in:{piece.inside}", f"inside {piece.inside}"
    return RESERVE if piece.reserve else GROUND, ""


def stood(sight: Sight, piece_id: str, place: str, near: Point) -> Setup:
    places, now = places_for(sight, sight.piece(piece_id))
    if place not in places:
        raise BadInput(f"{piece_id} cannot be put there.")
    if place == now:
        return sight.whole
    piece, (how, _, other) = _whole(sight, piece_id), place.partition(":")
    bare = replace(piece, on_top_of=(), inside=None, carried_by=None, reserve=False)
    if how in (RESERVE, "by"):
        lifted = replace(bare, at=None, reserve=how == RESERVE, carried_by=other or None)
        return _with(_unburdened(sight.whole, piece), lifted)
    if not piece.at:
        return _put_down(sight, bare, near)
    hosts = tuple(other.split(_AND)) if how == "on" else ()
    return _with(sight.whole, replace(bare, on_top_of=hosts, inside=other if how == "in" else None))
