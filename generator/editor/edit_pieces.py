"""Changes to a piece other than by dragging: adding, removing, resizing, setting a field, and mending the table."""

import re
from collections import Counter
from collections.abc import Collection
from copy import deepcopy
from dataclasses import fields, replace
from itertools import count

import numpy as np
import shapely

from ...constraints.errors import BadInput
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.model.teams import id_prefix
from ...constraints.words import listed
from ...geometry import regions
from ...geometry.lengths import BY, parse_size, split_pair
from ...geometry.shapes import Point, Shape
from ...scenarios.formats.document import Document
from ...scenarios.options import option
from ...scenarios.setups.file import setup_data, setup_from
from .fields import Field, cause_words
from .player_view import PlayerView
from .snapping import on_grid, terrain_under, walkways_over

_BELONGS_TO = ("hidden_by", "beside")  # the keys by which a piece with no place of its own belongs to another
_BEYOND_HIDDEN = 101
_ELBOW_ROOM = 0.3  # inches round a new piece

# A key of the setup file and the ids that it takes, or else the ground. After `level`, a floor's number comes first.
Location = tuple[str, ...]
_GROUND, _RESERVE = ("ground",), ("reserve",)

_PLACE = ("kind", "at", "angle", "on_top_of", "inside", "carried_by", "reserve", "hidden_by", "beside")


def require_savable(seen: PlayerView, setup: Setup) -> None:
    """Refuse a table that its file could not hold."""
    with seen.discreetly("The table cannot be changed in that way."):
        try:
            setup_from(Document("", setup_data(setup)))
        except BadInput as error:
            raise BadInput(f"That cannot be done: {cause_words(error, seen.known)}") from None


def _whole_piece(seen: PlayerView, piece_id: str) -> Piece:
    """Return a piece with its secrets, if the viewer knows of it at all."""
    return seen.whole.by_id[seen.piece(piece_id).id]


def add_piece(seen: PlayerView, piece: Piece, near: Point) -> tuple[Setup, str]:
    """Put a new piece down near a point, and return the table and the piece's id."""
    prefix, taken = prefix_for(piece, seen.known.table()), {other.id for other in seen.whole.pieces}
    # The next free number would tell how many such pieces are hidden.
    numbers = count(1 if len(taken) == len(seen.pieces) else _BEYOND_HIDDEN)
    piece = replace(piece, id=next(key for number in numbers if (key := f"{prefix}{number}") not in taken))
    value = _spare_value(seen.whole, piece) if piece.value is None else piece.value
    return _put_down(seen, replace(piece, value=value), near), piece.id


def _spare_value(setup: Setup, piece: Piece) -> int | str | None:
    """Find the value that the scenario's markers lack, unless the players are to write them all in."""
    dealt = Counter(value for step in setup.table().scenario.setup if piece.kind in step.kind for value in step.values)
    present = Counter(other.value for other in setup.pieces if other.kind == piece.kind)
    if setup.options.get("secrets") == "blank" or set(present) == {None}:
        return None
    return next((value for value in dealt if dealt[value] > present[value]), None)


def prefix_for(piece: Piece, table: Table) -> str:
    """Pick the start of a new piece's id. A model is numbered on from its team."""
    if piece.kind != "model" or not piece.side:
        return table.game.kinds[piece.kind].prefix
    team = [other.id for other in table.pieces.values() if other.kind == "model" and other.side == piece.side]
    numbered = [match[1] for key in team if (match := re.fullmatch(r"(\D+)\d+", key))]
    return numbered[-1] if numbered else id_prefix(piece.side, table)


def _put_down(seen: PlayerView, piece: Piece, near: Point) -> Setup:
    """Put a piece on the clear ground nearest to that point of the drawing, if there is any."""
    (at, frame), setup = seen.spot(near), seen.known
    clear = regions.fully_in(Shape(frame.ground), piece.form, piece.angle)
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
    piece, setup = _whole_piece(seen, piece_id), _lower_what_it_bears(seen.whole, _whole_piece(seen, piece_id))
    gone = {piece.id, *(p.id for p in setup.pieces if any(getattr(p, key, None) == piece.id for key in _BELONGS_TO))}
    carried = [other for other in setup.pieces if other.carried_by == piece.id]
    dropped = [replace(other, carried_by=None, at=piece.at, reserve=not piece.at) for other in carried]
    choices = setup.scenario.choices

    def names_it(choice: str, value: object) -> bool:
        return choice in choices and bool(choices[choice].among_pieces) and str(value) in gone

    return replace(
        setup,
        pieces=tuple(other for other in setup.with_pieces(dropped).pieces if other.id not in gone),
        secrets={name: secret for name, secret in setup.secrets.items() if not names_it(name, secret.value)},
        choices={name: value for name, value in setup.choices.items() if not names_it(name, value)},
    )


def _lower_what_it_bears(setup: Setup, piece: Piece) -> Setup:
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
        setup = setup.with_pieces([replace(_whole_piece(seen, piece.id), **changed)])
        setup = seen.editing.move_piece(setup, piece.id, piece.at, piece.angle) if piece.at else setup
    return setup


def resize_piece(seen: PlayerView, piece_id: str, typed: str) -> Setup:
    """Give a piece the size that was typed."""
    piece, setup = _whole_piece(seen, piece_id), seen.whole
    kind, measures = setup.game.kinds[piece.kind], setup.lengths
    with option("size"):
        sides = split_pair(typed) if re.search(BY, typed) else None
        if isinstance(sides, list):
            form = kind.form(measures, size=(parse_size(sides[0], setup.units), parse_size(sides[1], setup.units)))
        else:
            form = kind.form(measures, diameter=parse_size(typed, setup.units))
        if form.extent.max() > 2 * max(setup.board.width, setup.board.height):
            raise ValueError("that is far larger than the table")
    return setup.with_pieces([replace(piece, form=form)])


def place_of(piece: Piece) -> Location:
    """Return where a piece stands: on the ground, on or in something, or off the table."""
    for key in (*_BELONGS_TO, "carried_by", "inside"):
        if other := getattr(piece, key, None):
            return key, other
    if piece.level and piece.on_top_of:
        return "level", str(piece.level), *piece.on_top_of
    return ("on_top_of", *piece.on_top_of) if piece.on_top_of else _RESERVE if piece.reserve else _GROUND


def place_words(place: Location, piece: Piece, others: Collection[Piece]) -> str:
    """Word where a piece stands."""
    if place == _GROUND and piece.at and (over := walkways_over(piece, others)):
        return f"under {listed(way.title for way in over)}"
    if place == _GROUND:
        return "on the ground" if piece.at else "on the table"
    if place == _RESERVE:
        return "in reserve" if piece.kind == "model" else "off the table"
    if place[0] == "level":
        return f"on floor {place[1]} of {listed(place[2:])}"
    return f"{place[0].replace('_', ' ')} {listed(place[1:])}"


def places_for(seen: PlayerView, piece: Piece) -> list[Location]:
    """List where a piece could stand, its present place among them."""
    if seen.known.units == "sq":
        places = [_GROUND] if place_of(piece)[0] != "beside" and not (piece.at and piece.supports) else []
        places += [*([_RESERVE] if piece.kind == "model" else []), *seen.editing.holders(seen.known, piece)]
    else:
        places = _on_an_open_table(seen, piece)
    return list(dict.fromkeys([*places, place_of(piece)]))


def _on_an_open_table(seen: PlayerView, piece: Piece) -> list[Location]:
    pieces, places = seen.known.pieces, list[Location]([_GROUND])
    if piece.at:
        hosts = terrain_under(piece, (p for p in pieces if p.at and p.id not in (piece.id, *seen.riders(piece))))
        places += [("on_top_of", host.id) for host in hosts]
        places += [("on_top_of", *(host.id for host in hosts if host.supports == hosts[-1].supports))] if hosts else []
        places += [("level", str(n + 1), host.id) for host in hosts for n in range(len(host.floors))]
        places += [("inside", h.id) for h in hosts if h.is_a("doors") or (h.is_a("solid") and not h.form.wall)]
    return [*places, _RESERVE, *(("carried_by", p.id) for p in pieces if p.kind == "model" and piece.is_a("token"))]


def change_whereabouts(seen: PlayerView, piece_id: str, place: Location, near: Point) -> Setup:
    """Put a piece on, in or with another. One that comes onto the table goes `near` that point of the drawing."""
    if place not in places_for(seen, seen.piece(piece_id)):
        raise BadInput(f"{piece_id} cannot be put there.")
    piece, setup, (key, *ids) = _whole_piece(seen, piece_id), seen.whole, place
    if place == place_of(seen.piece(piece_id)):
        return setup
    if key == "beside" and (at := seen.piece(ids[0]).at):
        return seen.editing.move_piece(setup, piece.id, at, piece.angle)
    links = {name: None for name in (*_BELONGS_TO, "carried_by", "inside") if hasattr(piece, name)}
    changes = {**links, "on_top_of": (), "level": None, "reserve": place == _RESERVE}
    if key == "level":
        key, changes["level"] = "on_top_of", int(ids.pop(0))
    changes |= {key: tuple(ids) if key == "on_top_of" else ids[0]} if ids else {}
    piece = replace(piece, **changes)
    if key in (*_GROUND, "on_top_of", "inside"):
        return setup.with_pieces([piece]) if piece.at else _put_down(seen, piece, near)
    setup = _lower_what_it_bears(setup, _whole_piece(seen, piece_id)).with_pieces([replace(piece, at=None)])
    if key == "hidden_by" and (marker := _whole_piece(seen, ids[0])).at:
        # Putting the marker down where it is settles the room of what it now hides.
        return seen.editing.move_piece(setup, marker.id, marker.at, marker.angle)
    return setup


def disturbed(before: Setup, after: Setup, locked: Collection[str]) -> list[str]:
    """List the locked pieces that are gone or stand elsewhere, or belong to a piece that does."""
    old, new = before.by_id, after.by_id
    return [key for key in locked if key in old and (key not in new or _place(old[key], old) != _place(new[key], new))]


def _place(piece: Piece, pieces: dict[str, Piece]) -> list[object]:
    holder = pieces.get(piece.carried_by or getattr(piece, "hidden_by", None) or getattr(piece, "beside", None) or "")
    return [holder and holder.at, *(getattr(piece, key, None) for key in _PLACE)]


def fields_of(seen: PlayerView, subject: str | None) -> list[Field]:
    """List the fields of a piece or a part, or of the table if there is no subject."""
    known, data = seen.known, deepcopy(setup_data(seen.known))
    if subject is None:
        return seen.editing.table_fields(known, data, seen.view)
    if subject in seen.parts:
        return seen.editing.part_fields(known, data, seen.parts[subject])
    return seen.editing.piece_fields(known, data, seen.piece(subject), seen.view)


def set_field(seen: PlayerView, field: Field, typed: str) -> Setup:
    """Return the whole table with the field set. It is tried on what the viewer knows first, for a reason to show."""
    typed = typed.strip()
    if field.control == "choice" and typed not in dict(field.options):
        raise BadInput(f"{field.label}: that is not on offer.")
    if typed == field.value:
        return seen.whole
    changed = _write_field(seen.known, field, typed)
    # A stored table's bands may be out of order already, and are then mended one at a time.
    before, after = (setup.game.find_band_fault(setup.lengths, setup.units) for setup in (seen.known, changed))
    if after and not before:
        raise BadInput(f"{field.label}: {after}.")
    if seen.known is seen.whole:
        return changed
    with seen.discreetly(f"{field.label} cannot be set to that."):
        return _write_field(seen.whole, field, typed)


def _write_field(setup: Setup, field: Field, typed: str) -> Setup:
    assert field.write
    data = deepcopy(setup_data(setup))
    try:
        field.write(data, typed)
        return setup_from(Document("", data))
    except BadInput as error:
        cause = cause_words(error, setup).replace("[", "").replace("]", "")
        raise BadInput(f"{field.label}: {cause}") from None
