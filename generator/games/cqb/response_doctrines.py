"""The doctrines of the response that change the table. They are applied last, as the chapter has it."""

from dataclasses import replace
from random import Random

from ....constraints.games.cqb.raid import CIVILIAN, EVIDENCE, MARKER, OBJECTIVE, REVEALED, Raid, RaidPiece
from ....constraints.games.cqb.scenario import ResponseDoctrine
from ....constraints.games.cqb.site import BREACH, LOCKED, PREPARED, PRIORITY, WEAKENED, Opening
from ....constraints.words import counted, with_article
from ....geometry.squares import Square, middle_of
from .floorspace import UNNAMED, Floorspace

Reveal = tuple[RaidPiece, list[Square]]  # a marker, and squares beside it for a second figure


def plan_reveals(space: Floorspace, number: int, spare: int, dice: Random) -> list[Reveal]:
    """Pick the markers to reveal before any secret is rolled, so that the pick cannot depend on one."""
    reveals = []
    # A marker with an id of its own was kept from another raid, and must stay where it stands.
    markers = [marker for marker in space.of_kind(MARKER) if marker.id.startswith(UNNAMED)]
    for marker in dice.sample(markers, min(number, len(markers))):
        reveals.append((marker, spare_squares(space, marker, spare)))
    return reveals


def spare_squares(space: Floorspace, marker: RaidPiece, number: int) -> list[Square]:
    """Set squares aside near a marker, for the further figures that it may hide."""
    room, squares = space.site.room[marker.room or ""], []
    while len(squares) < number and (square := space.nearest(room, marker.at or (0, 0))):
        squares.append(square)
        space.taken.add((room.floor, square))
    return squares


def with_edge(raid: Raid, doctrine: ResponseDoctrine, reveals: list[Reveal], dice: Random) -> Raid:
    """Apply the doctrine of the response to a raid that is otherwise complete."""
    raid = _with_priority_rooms(raid, doctrine.priority_rooms, dice)
    if doctrine.weakened_entries:
        raid = _with_weakened_entries(raid, doctrine)
    if doctrine.prepared_breach:
        raid = _with_prepared_breach(raid)
    for reveal in reveals:
        raid = turn_over(raid, reveal, doctrine)
    return raid


def _tagged(raid: Raid, openings: list[Opening], tag: str) -> Raid:
    marked = [replace(way, tags=(*way.tags, tag)) if way in openings else way for way in raid.site.openings]
    return raid.with_openings(marked)


def prize_rooms(raid: Raid) -> dict[str | None, int]:
    """Rate the rooms with something to secure: 2 for evidence, and 1 for an objective."""
    worth = {EVIDENCE: 2, OBJECTIVE: 1}
    return {piece.room: worth[piece.kind] for piece in raid.pieces if piece.kind in worth}


def _with_priority_rooms(raid: Raid, number: int, dice: Random) -> Raid:
    """Mark priority rooms, where there is something to secure."""
    worth = prize_rooms(raid)
    chosen = sorted(raid.site.room, key=lambda room: -worth.get(room, 0) - dice.random())[:number]
    rooms = [replace(room, tags=(*room.tags, PRIORITY)) if room.id in chosen else room for room in raid.site.rooms]
    return raid.with_rooms(rooms)


def _with_weakened_entries(raid: Raid, doctrine: ResponseDoctrine) -> Raid:
    locked = [way for way in raid.site.openings if way.is_outer and way.state == LOCKED]
    weakened = sorted(locked, key=lambda way: way.id not in raid.entries)[: doctrine.weakened_entries]
    if not any(way.id in raid.entries for way in weakened):
        instead = f"; it has weakened {weakened[0].id}, which is not one of them" if weakened else ""
        raid = replace(raid, notes=(*raid.notes, f"None of {doctrine.name}'s entries is locked{instead}."))
    return _tagged(raid, weakened, WEAKENED)


def _with_prepared_breach(raid: Raid) -> Raid:
    breaches = [way for entry in raid.entries if (way := raid.site.opening[entry]).kind == BREACH][:1]
    if not breaches:
        return raid
    operator = max(raid.squad, key=lambda figure: figure.profile == "breacher")
    pieces = [replace(piece, covers=breaches[0].id) if piece is operator else piece for piece in raid.pieces]
    return _tagged(replace(raid, pieces=tuple(pieces)), breaches, PREPARED)


def turn_over(raid: Raid, reveal: Reveal, doctrine: ResponseDoctrine) -> Raid:
    """Take a marker off the table, and stand what it hid in the open."""
    (marker, squares), site = reveal, raid.site
    assert marker.at and marker.room
    figures = raid.under(marker)
    places = [marker.at, *map(middle_of, squares), *[marker.at] * len(figures)]
    shown = {
        figure.id: replace(figure, hidden_by=None, room=marker.room, at=at, tags=(*figure.tags, REVEALED))
        for figure, at in zip(figures, places, strict=False)
    }
    found = "nothing"
    if figures:
        noun = CIVILIAN if figures[0].kind == CIVILIAN else f"{figures[0].profile} hostile"
        found = with_article(noun) if len(figures) == 1 else counted(len(figures), noun)
    where = f"{site.square_name(marker.at)} ({site.room[marker.room].title[:60]})"
    note = f"{doctrine.name[:60]} turned over the marker at {where}: it hid {found}."
    pieces = tuple(shown.get(piece.id, piece) for piece in raid.pieces if piece.id != marker.id)
    return replace(raid, pieces=pieces, notes=(*raid.notes, note))
