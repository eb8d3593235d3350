"""What each choice of a raid does to it, the response's doctrines among them, and how it is taken back."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import Any

from ....constraints.errors import IllegalStep
from ....constraints.games.cqb import order
from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.options import POSTURES
from ....constraints.games.cqb.order import RaidStep, usual_and_extra, with_choices_made
from ....constraints.games.cqb.raid import Raid, RaidPiece, doorway, shut_to_defenders, usual_ways_in
from ....constraints.games.cqb.scenario import HOSTILE, HostileDoctrine, ResponseDoctrine
from ....constraints.games.cqb.secrets import open_information
from ....constraints.games.cqb.site_graph import SiteGraph
from ....constraints.model.pieces import LEADER, free_id
from ....constraints.words import counted, with_article
from ....geometry.squares import Square, middle_of, square_of
from .floorspace import UNNAMED, Floorspace, untagged
from .request import HostileForce

Reveal = tuple[RaidPiece, list[Square]]  # a marker, and squares beside it for a second figure


def plan_reveals(space: Floorspace, number: int, spare: int, dice: Random) -> list[Reveal]:
    """Pick the markers to reveal before any secret is rolled, so that the pick cannot depend on one."""
    # A marker with an id of its own was kept from another raid, and must stay where it stands.
    markers = [marker for marker in space.of_kind(kinds.MARKER) if marker.id.startswith(UNNAMED)]
    picked = dice.sample(markers, min(number, len(markers)))
    return [(marker, _spare_squares(space, marker, spare)) for marker in picked]


def _spare_squares(space: Floorspace, marker: RaidPiece, number: int) -> list[Square]:
    """Set squares aside near a marker, for the further figures that it may hide."""
    room, squares = space.site.room[marker.room or ""], []
    while len(squares) < number and (square := space.nearest(room, marker.at or (0, 0))):
        squares.append(square)
        space.taken.add((room.floor, square))
    return squares


def with_edge(raid: Raid, doctrine: ResponseDoctrine, reveals: list[Reveal], dice: Random) -> Raid:
    """Apply the doctrine of the response to a raid that is otherwise complete."""
    worth = prize_rooms(raid)
    by_worth = sorted(raid.site.room, key=lambda room: -worth.get(room, 0) - dice.random())
    raid = _with_tag(raid, by_worth[: doctrine.priority_rooms], sites.PRIORITY)
    if doctrine.weakened_entries:
        raid = _with_weakened_entries(raid, doctrine)
    if doctrine.prepared_breach and any(raid.site.opening[entry].kind == sites.BREACH for entry in raid.entries):
        raid = _at_the_breach(raid, max(raid.squad, key=lambda figure: figure.profile == "breacher"))
    for reveal in reveals:
        raid = _turn_over(raid, reveal)
    return raid


def prize_rooms(raid: Raid) -> dict[str | None, int]:
    """Rate the rooms with something to secure: 2 for evidence, and 1 for an objective."""
    worth = {kinds.EVIDENCE: 2, kinds.OBJECTIVE: 1}
    return {piece.room: worth[piece.kind] for piece in raid.pieces if piece.kind in worth}


def _with_weakened_entries(raid: Raid, doctrine: ResponseDoctrine) -> Raid:
    locked = [way for way in raid.site.openings if way.is_outer and way.state == sites.LOCKED]
    weakened = sorted(locked, key=lambda way: way.id not in raid.entries)[: doctrine.weakened_entries]
    if not any(way.id in raid.entries for way in weakened):
        instead = f"; it has weakened {weakened[0].id}, which is not one of them" if weakened else ""
        raid = replace(raid, notes=(*raid.notes, f"None of {doctrine.name}'s entries is locked{instead}."))
    return _with_tag(raid, [way.id for way in weakened], sites.WEAKENED)


def _turn_over(raid: Raid, reveal: Reveal) -> Raid:
    """Take a marker off the table, and stand what it hid in the open."""
    (marker, squares), site, doctrine = reveal, raid.site, raid.response_doctrine
    assert marker.at and marker.room and doctrine
    figures = raid.under(marker)
    places = [marker.at, *map(middle_of, squares), *[marker.at] * len(figures)]
    shown = {
        figure.id: replace(figure, hidden_by=None, room=marker.room, at=at, tags=(*figure.tags, kinds.REVEALED))
        for figure, at in zip(figures, places, strict=False)
    }
    found = "nothing"
    if figures:
        noun = kinds.CIVILIAN if figures[0].kind == kinds.CIVILIAN else f"{figures[0].profile} hostile"
        found = with_article(noun) if len(figures) == 1 else counted(len(figures), noun)
    where = f"{site.square_name(marker.at)} ({site.room[marker.room].title[:60]})"
    note = f"{doctrine.name[:60]} turned over the marker at {where}: it hid {found}."
    pieces = tuple(shown.get(piece.id, piece) for piece in raid.pieces if piece.id != marker.id)
    return replace(raid, pieces=pieces, notes=(*raid.notes, note))


def target_of(piece: RaidPiece, raid: Raid) -> str | None:
    """Find the value of `covers` for a barricade, a camera or a trap."""
    assert piece.at and piece.room
    if piece.kind == kinds.CAMERA:
        return _watched_opening(piece, raid)
    if piece.kind not in (kinds.BARRICADE, sites.TRAP):
        return None
    places = raid.scenario.traps.get(str(piece.value), ())
    for other in raid.in_room(piece.room) if piece.kind == sites.TRAP else ():
        is_fit = other.kind == kinds.EVIDENCE and kinds.EVIDENCE in places
        is_fit |= kinds.HOSTAGE in other.tags and kinds.HOSTAGE in places
        if is_fit and math.dist(raid.holder(other).at or (math.inf, 0), piece.at) < 1.5:
            return other.id
    ways = [way for way in raid.site.openings_of(piece.room) if way.in_wall]
    return next((way.id for way in ways if square_of(piece.at) in doorway(raid.site, way, piece.room)), None)


def _watched_opening(post: RaidPiece, raid: Raid) -> str | None:
    """Find the opening that a camera or a figure covers: of those in sight, the one that is nearest the street."""
    site, at = raid.site, post.at
    assert at and post.room
    if post.room == sites.OUTSIDE:
        ways = [way for way in site.outer_openings if way.in_wall and site.floor_of(way.inner) == site.ground_floor]
        nearest = min(ways, key=lambda way: math.dist(way.at, at) + 2 * (way.kind == sites.WINDOW), default=None)
        return nearest.id if nearest else None
    usual, room = usual_ways_in(site), site.room[post.room]
    depth = SiteGraph(site, usual).depth
    ways = [way for way in site.openings_of(room.id) if room.sees(at, way.at) and (way in usual or not way.is_outer)]
    return min(ways, key=lambda way: depth.get(way.beyond(room.id), math.inf)).id if ways else None


def with_choice(raid: Raid, step: RaidStep, answers: Sequence[str]) -> Raid:
    """Make a choice, from among its options, and record that it is made. Raises IllegalStep."""
    # A door's state is open to all, and is needed to take the choice back.
    states = [way.state or "closed" for way in raid.site.openings if step.name == order.KEYCARD and way.id in answers]
    line = " ".join(["choose", step.name, *states])
    return _apply_choice(raid, step, answers).with_step(line)


def _apply_choice(raid: Raid, step: RaidStep, answers: Sequence[str]) -> Raid:
    match step.sort:
        case name if name in POSTURES:
            return raid.with_postures(dict.fromkeys(answers, name))
        case order.GENUINE:
            raid = raid.with_pieces(replace(piece, value=kinds.COPIED) for piece in raid.of_kind(kinds.EVIDENCE))
            return raid.with_pieces(replace(raid.piece[name], value=kinds.GENUINE) for name in answers)
        case order.BURNING:
            return raid.with_pieces(replace(raid.piece[name], value=kinds.BURNING) for name in answers)
        case order.MARKERS:
            return _with_waiting(raid, kinds.MARKER, [{}] * (int(answers[0]) - len(raid.of_kind(kinds.MARKER))))
        case order.OVERWATCH:
            return _on_overwatch(raid, [raid.piece[name] for name in answers])
        case order.TRAPS | order.EXTRA_TRAP:
            usual, extra = usual_and_extra(raid, sites.TRAP)
            traps = [trap for trap in (extra if step.name == order.EXTRA_TRAP else usual) if trap.waits]
            return raid.with_pieces(replace(trap, value=kind) for trap, kind in zip(traps, cycle(answers)))
        case order.ENTRIES:
            if raid.site.reached_from(raid.site.opening[name].inner for name in answers) != raid.site.room.keys():
                raise IllegalStep("Part of the site cannot be reached from there. Choose an entry to each block.")
            return replace(raid, entries=tuple(answers))
        case order.REVEAL:
            return _reveal_markers(raid, answers)
        case order.PRIORITY | order.WEAKENED:
            return _with_tag(raid, answers, step.sort)
        case order.OPERATOR:
            return _at_the_breach(raid, raid.piece[answers[0]]) if answers else raid
        case order.KEYCARD:
            return _with_tag(_with_states(raid, dict.fromkeys(answers, sites.SEALED)), answers, sites.KEYCARD)
        case _:
            return replace(raid, routes=(*raid.routes, _route(raid, answers))) if answers else raid


def without_choice(raid: Raid, name: str, remembered: Sequence[str]) -> Raid:
    """Take a choice back. `remembered` are the further words of its line in `steps_taken`."""
    match name:
        case posture if posture in POSTURES:
            return raid.with_postures({room.id: None for room in raid.site.claimed_as(name)})
        case order.GENUINE:
            return raid.with_pieces(replace(piece, value=None) for piece in raid.of_kind(kinds.EVIDENCE))
        case order.BURNING:
            burning = [piece for piece in raid.of_kind(kinds.EVIDENCE) if piece.value == kinds.BURNING]
            return raid.with_pieces(replace(piece, value=kinds.COPIED) for piece in burning)
        case order.MARKERS:
            return replace(raid, pieces=tuple(p for p in raid.pieces if p.kind != kinds.MARKER or not p.waits))
        case order.OVERWATCH:
            idle = (replace(piece, tags=untagged(piece.tags, kinds.OVERWATCH), covers=None) for piece in raid.hostiles)
            return raid.with_pieces(idle)
        case order.TRAPS | order.EXTRA_TRAP:
            return raid.with_pieces(replace(trap, value=None) for trap in raid.of_kind(sites.TRAP) if trap.waits)
        case order.ENTRIES:
            return replace(raid, entries=())
        case order.REVEAL:
            raise IllegalStep("The response has seen what the marker hid, so that step cannot be taken back.")
        case order.PRIORITY | order.WEAKENED:
            return _with_tag(raid, (), name)
        case order.OPERATOR:
            prepared = [way.id for way in raid.site.openings if sites.PREPARED in way.tags]
            raid = raid.with_pieces(replace(figure, covers=None) for figure in raid.squad)
            entries = tuple(entry for entry in raid.entries if entry not in prepared)
            return replace(_with_tag(raid, (), sites.PREPARED), entries=entries or raid.entries)
        case order.KEYCARD:
            doors = [way.id for way in raid.site.openings if sites.KEYCARD in way.tags]
            return _with_tag(_with_states(raid, dict(zip(doors, remembered, strict=False))), (), sites.KEYCARD)
        case _:
            return replace(raid, routes=raid.routes[: int(name.partition("-")[2] or 1) - 1])


def _with_waiting(raid: Raid, kind: str, each: Sequence[dict[str, Any]], prefix: str = "") -> Raid:
    """Add pieces that are yet to be placed, one for each set of keys."""
    taken, space, pieces = {*raid.piece, *raid.site.room, *raid.site.opening}, Floorspace.of(raid), []
    for keys in each:
        taken.add(name := free_id(prefix or raid.game.kinds[kind].prefix, taken))
        pieces.append(replace(space.new(kind, **keys), id=name))
    return raid.with_pieces(pieces)


def _with_states(raid: Raid, states: dict[str, str]) -> Raid:
    return raid.with_openings(replace(way, state=states.get(way.id, way.state)) for way in raid.site.openings)


def _with_tag(raid: Raid, ids: Collection[str], tag: str) -> Raid:
    """Give a doctrine's tag to these rooms or openings, and to no others."""
    key = "rooms" if tag == sites.PRIORITY else "openings"
    bare = [replace(part, tags=untagged(part.tags, tag)) for part in getattr(raid.site, key)]
    parts = [replace(part, tags=(*part.tags, tag)) if part.id in ids else part for part in bare]
    return replace(raid, site=replace(raid.site, **{key: tuple(parts)}))


def _on_overwatch(raid: Raid, figures: list[RaidPiece]) -> Raid:
    manned = {room.id for room in raid.site.claimed_as(sites.WATCH)}.intersection(map(raid.room_of, raid.hostiles))
    if sorted(raid.room_of(figure) or "" for figure in figures) != sorted(manned):
        raise IllegalStep("Name exactly one hostile in each Watch room that has any.")
    return raid.with_pieces(
        replace(figure, tags=(*figure.tags, kinds.OVERWATCH), covers=_watched_opening(raid.holder(figure), raid))
        for figure in figures
    )


def _reveal_markers(raid: Raid, markers: Sequence[str]) -> Raid:
    for name in markers:
        # Where a second figure stands must not give a trap away.
        space = Floorspace.of(raid, open_information(raid).pieces)
        squares = _spare_squares(space, raid.piece[name], raid.scenario.limits.weak_per_marker - 1)
        raid = _turn_over(raid, (raid.piece[name], squares))
    return raid


def _at_the_breach(raid: Raid, operator: RaidPiece) -> Raid:
    ways = [*(raid.site.opening[entry] for entry in raid.entries), *raid.site.outer_openings]
    breach = next(way.id for way in ways if way.kind == sites.BREACH)
    raid = raid.with_pieces([replace(operator, covers=breach)])
    return replace(_with_tag(raid, [breach], sites.PREPARED), entries=tuple(dict.fromkeys([*raid.entries, breach])))


def retreats_from(room: str, raid: Raid) -> dict[str, list[str]]:
    """Find the route to each room that defenders can run to from this one."""
    return SiteGraph(raid.site, (), shut_to_defenders(raid.site, raid.pieces)).routes_from(room)


def _route(raid: Raid, ends: Sequence[str]) -> tuple[str, ...]:
    if len(ends) != 2:
        raise IllegalStep("A retreat needs two rooms: where it starts, and where it ends.")
    if not (route := retreats_from(ends[0], raid).get(ends[1])):
        raise IllegalStep("Each way between those rooms has a door that is locked, sealed, barricaded or rigged.")
    return tuple(route)


def left_to_players(raid: Raid, force: HostileForce, faction: HostileDoctrine, markers_laid: bool) -> Raid:
    """List all that the hostile player is yet to place. What the raid already has counts as chosen."""
    profiles = [kinds.STRONG] * force.strong + [kinds.WEAK] * (force.weak + (0 if markers_laid else force.sentries))
    figures = [{"side": HOSTILE, "profile": name, "tags": () if n else (LEADER,)} for n, name in enumerate(profiles)]
    raid = _with_waiting(raid, kinds.MODEL, figures, prefix="h")
    first = (kinds.HOSTAGE,) if raid.mission and raid.mission.stake == kinds.HOSTAGE else ()
    raid = _with_waiting(raid, kinds.CIVILIAN, [{"tags": () if n else first} for n in range(force.civilians)])
    owed = {
        kinds.BARRICADE: faction.extra_barricades + faction.barricades,
        kinds.CAMERA: faction.extra_cameras + faction.cameras,
        sites.TRAP: raid.traps_due,
    }
    for kind, number in owed.items():
        raid = _with_waiting(raid, kind, [{}] * (number - len(raid.of_kind(kind))))
    made = {
        sites.ANCHOR: bool(raid.site.claimed_as(sites.ANCHOR)),
        order.MARKERS: markers_laid and bool(raid.of_kind(kinds.MARKER)),
        order.ENTRIES: bool(raid.entries),
        order.KEYCARD: any(sites.KEYCARD in way.tags for way in raid.site.openings),
    }
    return with_choices_made(raid, (name for name in made if made[name]))
