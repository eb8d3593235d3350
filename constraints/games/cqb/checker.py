"""The rules of a raid's setup, its verdict, and advice on its site. The scenario's `checks` say which are made."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, pairwise
from typing import Any

import shapely

from ...checking.checker import Verdict, violations_of
from ...errors import Message, Position, Setting, Syntax, unknown
from ...model.pieces import LEADER, Piece
from ...rules.base import Finding, Rule
from ...words import counted, keyword, listed
from .order import due_step
from .raid import CIVILIAN, EVIDENCE, EXTRACTION, HOSTAGE, MARKER, MODEL, OVERWATCH, REVEALED, STRONG, WEAK, Raid
from .secrets import open_information
from .site import ANCHOR, CLOSED, CONCEALED, DOOR, FALLBACK, LOCKED, OPEN, OUTSIDE, SEALED, TRAP, WATCH, Room, Site

# Makes a finding about pieces, rooms or openings. The checker gives it its rule.
_fault = partial(Finding, Rule.model_construct(), is_length=False)
_NEAR = 0.6  # a door may stand in the middle of a thick wall


def _ids(things: Iterable[Room | Piece]) -> tuple[str, ...]:
    return tuple(thing.id for thing in things)


def _ending_in_tag(text: str, tag: str) -> Message:
    return Message(text, Setting("add", "tags", (tag,)), ".")


def _lacking(noun: str, called: str, key: str, values: tuple[str, ...]) -> Finding:
    return _fault((called,), Message(f"{noun} {called} has no {key}. ", Setting("Add", key, values), "."))


def _marker_capacity(raid: Raid) -> Iterator[Finding]:
    most = raid.marker_capacity
    nouns = {STRONG: "strong model", WEAK: "weak model", CIVILIAN: CIVILIAN}
    for marker in raid.of_kind(MARKER):
        figures = [piece for piece in raid.under(marker) if piece.kind in (MODEL, CIVILIAN)]
        sorts = Counter(CIVILIAN if piece.kind == CIVILIAN else piece.profile for piece in figures)
        found = {sort: sorts[sort] for sort in most if sorts[sort]}
        if len(found) > 1 or any(number > most[sort] for sort, number in found.items()):
            held = listed(counted(number, nouns[sort]) for sort, number in found.items())
            allowed = listed((counted(most[sort], nouns[sort]) for sort in most), "or")
            text = f"Marker {marker.id} hides {held} ({listed(_ids(figures))}) and may hide {allowed}, never a mix."
            numbers = (len(figures), most[next(iter(found))]) if len(found) == 1 else (None, None)
            yield _fault((marker.id, *_ids(figures)), f"{text} Give some a marker of their own.", *numbers)


def _markers_apart(raid: Raid) -> Iterator[Finding]:
    first: dict[object, Piece] = {}
    for marker in raid.of_kind(MARKER):
        if marker.at and (other := first.setdefault(raid.place_of(marker), marker)) is not marker:
            text = Message(f"Markers {marker.id} and {other.id} share a square, at ", Position(marker.at))
            yield _fault((marker.id, other.id), Message(text, ". Move one to a free square."))


def _trap_count(raid: Raid) -> Iterator[Finding]:
    traps, due, faction = raid.of_kind(TRAP), raid.traps_due, raid.hostile_doctrine
    if len(traps) != due:
        extra = f", and {faction.extra_traps} more for {faction.name}" if faction and faction.extra_traps else ""
        share = f"one for every {raid.hostiles_per_trap} of its {counted(len(raid.hostiles), 'hostile')}, rounded up"
        advice = f"{'Add' if len(traps) < due else 'Take away'} {abs(len(traps) - due)}"
        text = f"The site has {counted(len(traps), 'trap')} and must have {due}: {share}{extra}. {advice}."
        # Too many are forgiven as well, since the hostiles that they stand for may be still to come.
        yield _fault(_ids(traps), text, len(traps), due, unfinished=True)


def _watch_room(raid: Raid) -> Iterator[Finding]:
    for room in raid.site.claimed_as(WATCH):
        if not any(piece.is_hostile and OVERWATCH in piece.tags for piece in raid.in_room(room.id)):
            text = f"Watch room {room.id} has no hostile on Overwatch. Put one in it, and "
            yield _fault((room.id,), _ending_in_tag(text, OVERWATCH), unfinished=True)


def trap_room(raid: Raid) -> Iterator[Finding]:
    """Find each Trap room with no trap in it or next to it."""
    trapped = {raid.room_of(trap) for trap in raid.of_kind(TRAP)} - {OUTSIDE}
    for room in raid.site.claimed_as(TRAP):
        if trapped.isdisjoint([room.id, *(opening.beyond(room.id) for opening in raid.site.openings_of(room.id))]):
            text = f"Trap room {room.id} has no trap in it or in a room that opens into it. Move one there."
            yield _fault((room.id,), text, unfinished=True)


def anchor_room(raid: Raid) -> Iterator[Finding]:
    """Find each Anchor room that holds nothing worth defending."""
    for room in raid.site.claimed_as(ANCHOR):
        if not any(piece.is_stake or piece.kind == CIVILIAN for piece in raid.in_room(room.id)):
            text = f"Anchor room {room.id} holds no leader, hostage, objective or evidence. Put one of them in it."
            yield _fault((room.id,), text, unfinished=True)


def _anchor_hostage(raid: Raid) -> Iterator[Finding]:
    for room in raid.site.claimed_as(ANCHOR):
        held = raid.in_room(room.id)
        civilians = [piece for piece in held if piece.kind == CIVILIAN]
        if civilians and not any(piece.is_stake for piece in held):
            text = f"Anchor room {room.id} counts only if civilian {civilians[0].id} is a hostage."
            yield _fault((civilians[0].id, room.id), _ending_in_tag(f"{text} If so, ", HOSTAGE))


def _mission_stake(raid: Raid) -> Iterator[Finding]:
    if not (mission := raid.mission):
        return
    hostages = [piece for piece in raid.of_kind(CIVILIAN) if HOSTAGE in piece.tags]
    stakes, advice = {
        HOSTAGE: (hostages, _ending_in_tag("Pick a civilian, and ", HOSTAGE)),
        LEADER: ([p for p in raid.hostiles if LEADER in p.tags], _ending_in_tag("Pick a hostile, and ", LEADER)),
        EVIDENCE: (raid.of_kind(EVIDENCE), f"Add a piece of the kind {EVIDENCE}."),
    }[mission.stake]
    if not stakes:
        text = Message(f'The mission is "{mission.name}", and the site has no {mission.stake}. ', advice)
        yield _fault((), text, unfinished=True)


def _response_off_map(raid: Raid) -> Iterator[Finding]:
    for figure in raid.squad:
        if not figure.reserve:
            text = f"Response figure {figure.id} is on the map, and must start off it. "
            yield _fault((figure.id,), Message(text, Setting("Write", "reserve", ("true",)), " instead."))


def _entries(raid: Raid) -> Iterator[Finding]:
    """Find a lack of entries, and entries that do not lead in from outside."""
    outer = [opening.id for opening in raid.site.outer_openings]
    if not raid.entries:
        example = Setting("Add a line such as", "entries", tuple(outer[:1]))
        advice = example if outer else "Add an opening from outside, and list it"
        yield _fault((), Message("The response has no entry. ", advice, "."), 0, 1, unfinished=True)
    for entry in raid.entries:
        if entry not in raid.site.opening:
            yield _fault((), f"An entry must lead in from outside, and there is {unknown('way in', entry, outer)}")
        elif entry not in outer:
            between = listed(raid.site.opening[entry].between)
            advice = f" Use {listed(outer[:6], 'or')}." if outer else ""
            yield _fault((entry,), f"Entry {entry} is between {between}, and must lead in from outside.{advice}")


def _rooms_reachable(raid: Raid) -> Iterator[Finding]:
    """Find the rooms that no entry leads to. With no entry that will do, any way in counts."""
    outer = raid.site.outer_openings
    ways = [opening for opening in outer if opening.id in raid.entries] or outer
    reached = raid.site.reached_from(opening.inner for opening in ways)
    for room in raid.site.rooms:
        if room.id not in reached and not raid.doors_unseen:
            text = f"Room {room.id} cannot be reached from any entry. Add a door, stairs or an entry that leads to it."
            yield _fault((room.id,), text, unfinished=True)


def _door_state(raid: Raid) -> Iterator[Finding]:
    for door in raid.site.openings:
        if door.kind == DOOR and not door.state:
            yield _lacking("Door", door.id, "state", (OPEN, CLOSED, LOCKED, SEALED))


def _room_status(raid: Raid) -> Iterator[Finding]:
    for room in raid.site.rooms:
        if not room.status:
            yield _lacking("Room", room.id, "status", (CONCEALED, "contacted"))


def _figure_profile(raid: Raid) -> Iterator[Finding]:
    for figure in raid.of_kind(MODEL):
        if not figure.profile:
            yield _lacking("Figure", figure.id, "profile", (STRONG, WEAK) if figure.is_hostile else ())


def _on_the_site(raid: Raid) -> Iterator[Finding]:
    for piece in raid.pieces:
        if piece.at and piece.belongs_indoors and not raid.site.room_at(piece.at, raid.site.floor_of(piece.room)):
            # An outer door may be guarded, or rigged, from its step.
            if piece.kind != MARKER and piece.room == OUTSIDE:
                continue
            where = "a room" if piece.room == OUTSIDE else piece.room
            text = Message(f"{piece.title} is at ", Position(piece.at), ", which is off the map.")
            yield _fault((piece.id,), Message(text, f" Move it into {where}."))


def _one_anchor(raid: Raid) -> Iterator[Finding]:
    rooms, due = raid.site.claimed_as(ANCHOR), raid.scenario.limits.anchors
    if len(rooms) != due:
        text = f"The site has {counted(len(rooms), 'Anchor room')}; a strong setup has {due}."
        yield _fault(_ids(rooms), text, len(rooms), due, unfinished=len(rooms) < due)


def _watch_count(raid: Raid) -> Iterator[Finding]:
    rooms, (least, most) = raid.site.claimed_as(WATCH), raid.scenario.limits.watch_rooms
    if not least <= len(rooms) <= most:
        text = f"The site has {counted(len(rooms), 'Watch room')}; a strong setup has from {least} to {most}."
        too_few = len(rooms) < least
        yield _fault(_ids(rooms), text, len(rooms), least if too_few else most, unfinished=too_few)


def _fallback(raid: Raid) -> Iterator[Finding]:
    """Find whether the raid has too few Fallback rooms."""
    rooms, due = raid.site.claimed_as(FALLBACK), raid.scenario.limits.fallbacks
    if len(rooms) < due:
        text = f"The site has {counted(len(rooms), 'Fallback room')}; a strong setup has at least {due}."
        yield _fault(_ids(rooms), text, len(rooms), due, unfinished=True)


def _mostly_concealed(raid: Raid) -> Iterator[Finding]:
    """Find too many hostiles in the open. One that a doctrine has revealed was set up under a marker."""
    seen = [figure for figure in raid.hostiles if figure.at and REVEALED not in figure.tags]
    if seen and len(seen) >= raid.scenario.limits.open_share_under * len(raid.hostiles):
        text = f"{len(seen)} of {counted(len(raid.hostiles), 'hostile')} start in the open. Hide most under markers."
        yield _fault(_ids(seen), text, unfinished=True)


def _extraction(raid: Raid) -> Iterator[Finding]:
    """Find whether the raid lacks an extraction space."""
    if not raid.of_kind(EXTRACTION):
        advice = Syntax(f"Add a piece of kind {EXTRACTION}.", "Add one.")
        yield _fault((), Message("No extraction space is marked. ", advice), 0, 1, unfinished=True)


def _links(raid: Raid) -> Iterator[Finding]:
    """Find pieces and retreat routes that name what is not there."""
    site = raid.site
    for piece in raid.pieces:
        if piece.covers and piece.covers not in site.opening and piece.covers not in raid.piece:
            cause = unknown("opening or piece", piece.covers, [*site.opening, *raid.piece])
            yield _fault((piece.id,), f"{piece.title} covers nothing: there is {cause}")
        stated = site.room.get(piece.room or "")
        if piece.at and stated and stated.gap_to(piece.at) and (actual := site.room_at(piece.at, stated.floor)):
            text = f"{piece.title} is judged as in {stated.id}, but its square is in {actual.id}. "
            yield _fault((piece.id,), Message(text, Syntax("Correct room or at.", "Drag it to where it belongs.")))
    joined = {frozenset(opening.between) for opening in site.openings}
    for pair in (pair for route in raid.routes for pair in pairwise(route)):
        if frozenset(pair) not in joined:
            yield _fault((), f"A retreat route goes from {pair[0]} to {pair[1]}, but no opening joins them.")


# The scenario names each check as its function is named.
_OF_SECRETS = (
    *(_marker_capacity, _mostly_concealed, _trap_count, _mission_stake),
    *(_watch_room, trap_room, anchor_room, _anchor_hostage, _one_anchor, _watch_count, _fallback),
)
_OF_THE_SITE = (_entries, _rooms_reachable, _door_state, _room_status, _links)
_OF_PIECES = (_markers_apart, _response_off_map, _figure_profile, _on_the_site, _extraction)
_CHECKS = {keyword(check.__name__.lstrip("_")): check for check in (*_OF_SECRETS, *_OF_THE_SITE, *_OF_PIECES)}


def oddities(site: Site) -> Iterator[str]:
    """Word what looks amiss in a plan: rooms that overlap, and openings away from their rooms."""
    for first, second in combinations(site.rooms, 2):
        if first.floor == second.floor and first.polygon.intersection(second.polygon).area > 0.05:
            yield f"Rooms {first.id} and {second.id} overlap."
    for opening in site.openings:
        rooms, at = [site.room[room] for room in opening.between if room in site.room], shapely.Point(opening.at)
        if opening.in_wall and len({room.floor for room in rooms}) > 1:
            yield f"The {opening.kind} {opening.id} joins rooms on different floors."
        for room in rooms:
            if (room.polygon.boundary if opening.in_wall else room.polygon).distance(at) > _NEAR:
                yield f"The {opening.kind} {opening.id} is not in {'a wall of ' if opening.in_wall else ''}{room.id}."


@dataclass(frozen=True)
class RaidVerdict(Verdict):
    raid: Raid = field(repr=False, compare=False)

    def report(self) -> dict[str, Any]:
        """Report how the site plays, from what the response can see. From the street, most of it is None."""
        from .site_graph import survey

        seen = open_information(self.raid)
        report = survey(seen) | {"markers": len(seen.of_kind(MARKER)), "oddities": list(oddities(seen.site))}
        inside = report.keys() - {"floors", "ways_in"} if self.raid.outside_only else ()
        return report | dict.fromkeys(inside)


def check_raid(raid: Raid, tolerance: float | None = None, partial: bool = False) -> RaidVerdict:
    """Check a raid. Squares are counted and not measured, so there is nothing for `tolerance` to forgive."""
    under_way = due_step(raid) is not None
    findings = [
        replace(fault, rule=Rule.model_construct(id=name, severity=severity))
        for name, severity in raid.scenario.checks.items()
        if not (raid.open_only and _CHECKS[name] in _OF_SECRETS)
        for fault in _CHECKS[name](raid)
    ]
    table = raid.table()
    return RaidVerdict(violations_of(findings, table, partial or under_way), table, raid, under_way=under_way)
