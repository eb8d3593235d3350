"""Where a piece can be put other than by dragging: on or in terrain, off the table, or with another piece."""

from dataclasses import replace

from ....constraints.errors import BadInput
from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup
from ....constraints.words import listed
from ....geometry.shapes import Point
from ..player_view import PlayerView
from .edit_pieces import BELONGS_TO, lower_what_it_bears, put_down, whole_piece
from .supports import terrain_under

# A key of the setup file and the ids that it takes, or else the ground. After `level`, a floor's number comes first.
Whereabouts = tuple[str, ...]
GROUND, RESERVE = ("ground",), ("reserve",)


def place_of(piece: Piece) -> Whereabouts:
    for key in (*BELONGS_TO, "carried_by", "inside"):
        if other := getattr(piece, key, None):
            return key, other
    if piece.level and piece.on_top_of:
        return "level", str(piece.level), *piece.on_top_of
    return ("on_top_of", *piece.on_top_of) if piece.on_top_of else RESERVE if piece.reserve else GROUND


def place_words(place: Whereabouts, piece: Piece) -> str:
    if place == GROUND:
        return "on the ground" if piece.at else "on the table"
    if place == RESERVE:
        return "in reserve" if piece.kind == "model" else "off the table"
    if place[0] == "level":
        return f"on floor {place[1]} of {listed(place[2:])}"
    return f"{place[0].replace('_', ' ')} {listed(place[1:])}"


def places_for(seen: PlayerView, piece: Piece) -> list[Whereabouts]:
    places = _on_squares(seen, piece) if seen.known.units == "sq" else _on_an_open_table(seen, piece)
    return list(dict.fromkeys([*places, place_of(piece)]))


def _on_an_open_table(seen: PlayerView, piece: Piece) -> list[Whereabouts]:
    pieces, places = seen.known.pieces, list[Whereabouts]([GROUND])
    if piece.at:
        hosts = terrain_under(piece, (p for p in pieces if p.at and p.id not in (piece.id, *seen.riders(piece))))
        places += [("on_top_of", host.id) for host in hosts]
        places += [("on_top_of", *(host.id for host in hosts if host.supports == hosts[-1].supports))] if hosts else []
        places += [("level", str(n + 1), host.id) for host in hosts for n in range(len(host.floors))]
        places += [("inside", host.id) for host in hosts if _has_an_inside(host)]
    return [*places, RESERVE, *(("carried_by", p.id) for p in pieces if p.kind == "model" and piece.is_a("token"))]


def _has_an_inside(host: Piece) -> bool:
    return host.is_a("doors") or (host.is_a("solid") and not host.form.wall)


def _on_squares(seen: PlayerView, piece: Piece) -> list[Whereabouts]:
    on_table = [GROUND] if place_of(piece)[0] != "beside" and not (piece.at and piece.supports) else []
    return [*on_table, *([RESERVE] if piece.kind == "model" else []), *seen.editing.holders(seen.known, piece)]


def change_whereabouts(seen: PlayerView, piece_id: str, place: Whereabouts, near: Point) -> Setup:
    """Put a piece on, in or with another. One that comes onto the table goes `near` that point of the drawing."""
    if place not in places_for(seen, seen.piece(piece_id)):
        raise BadInput(f"{piece_id} cannot be put there.")
    piece, setup, (key, *ids) = whole_piece(seen, piece_id), seen.whole, place
    if place == place_of(seen.piece(piece_id)):
        return setup
    if key == "beside" and (at := seen.piece(ids[0]).at):
        return seen.editing.move_piece(setup, piece.id, at, piece.angle)
    links = {name: None for name in (*BELONGS_TO, "carried_by", "inside") if hasattr(piece, name)}
    changes = {**links, "on_top_of": (), "level": None, "reserve": place == RESERVE}
    if key == "level":
        key, changes["level"] = "on_top_of", int(ids.pop(0))
    changes |= {key: tuple(ids) if key == "on_top_of" else ids[0]} if ids else {}
    piece = replace(piece, **changes)
    if key in (*GROUND, "on_top_of", "inside"):
        return setup.with_pieces([piece]) if piece.at else put_down(seen, piece, near)
    setup = lower_what_it_bears(setup, whole_piece(seen, piece_id)).with_pieces([replace(piece, at=None)])
    if key == "hidden_by" and (marker := whole_piece(seen, ids[0])).at:
        # Putting the marker down where it is settles the room of what it now hides.
        return seen.editing.move_piece(setup, marker.id, marker.at, marker.angle)
    return setup
