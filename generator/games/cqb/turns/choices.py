"""What each choice of a raid does to it, and how it is taken back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from .....constraints.errors import IllegalStep
from .....constraints.games.cqb import order
from .....constraints.games.cqb.options import POSTURES
from .....constraints.games.cqb.order import RaidStep, usual_and_extra
from .....constraints.games.cqb.raid import (
    BURNING,
    COPIED,
    EVIDENCE,
    GENUINE,
    MARKER,
    OVERWATCH,
    Raid,
    RaidPiece,
    SiteGraph,
    shut_to_defenders,
)
from .....constraints.games.cqb.secrets import open_information
from .....constraints.games.cqb.site import BREACH, KEYCARD, PREPARED, PRIORITY, SEALED, TRAP, WATCH, WEAKENED
from .....constraints.model.pieces import free_id
from .....geometry.tape import TAPES
from ..floorspace import Floorspace
from ..response_doctrines import spare_squares, turn_over
from .targets import watched_opening


def with_choice(raid: Raid, step: RaidStep, answers: Sequence[str]) -> Raid:
    """Make a choice, from among its options, and record that it is made. Raises IllegalStep."""
    # A door's state is open to all, and is needed to take the choice back.
    states = [way.state or "closed" for way in raid.site.openings if step.name == order.KEYCARD and way.id in answers]
    line = " ".join(["choose", step.name, *states])
    return _chosen(raid, step, answers).with_step(line)


def _chosen(raid: Raid, step: RaidStep, answers: Sequence[str]) -> Raid:
    match step.sort:
        case name if name in POSTURES:
            return _with_posture(raid, answers, posture=name)
        case order.GENUINE:
            return raid.with_pieces(
                replace(piece, value=GENUINE if piece.id in answers else COPIED) for piece in raid.of_kind(EVIDENCE)
            )
        case order.BURNING:
            return raid.with_pieces(replace(raid.piece[name], value=BURNING) for name in answers)
        case order.MARKERS:
            return with_waiting(raid, MARKER, [{}] * (int(answers[0]) - len(raid.of_kind(MARKER))))
        case order.OVERWATCH:
            return _on_overwatch(raid, [raid.piece[name] for name in answers])
        case order.TRAPS | order.EXTRA_TRAP:
            usual, extra = usual_and_extra(raid, TRAP)
            traps = [trap for trap in (extra if step.name == order.EXTRA_TRAP else usual) if trap.waits]
            return raid.with_pieces(replace(trap, value=kind) for trap, kind in zip(traps, cycle(answers)))
        case order.ENTRIES:
            if raid.site.reached_from(raid.site.opening[name].inner for name in answers) != raid.site.room.keys():
                raise IllegalStep("Part of the site cannot be reached from there. Choose an entry to each block.")
            return replace(raid, entries=tuple(answers))
        case order.REVEAL:
            return _revealed(raid, answers)
        case order.PRIORITY:
            return _with_tag(raid, answers, PRIORITY)
        case order.WEAKENED:
            return _with_tag(raid, answers, WEAKENED)
        case order.OPERATOR:
            return _at_the_breach(raid, raid.piece[answers[0]]) if answers else raid
        case order.KEYCARD:
            return _with_tag(_with_states(raid, dict.fromkeys(answers, SEALED)), answers, KEYCARD)
        case _:
            return replace(raid, routes=(*raid.routes, _route(raid, answers))) if answers else raid


def without_choice(raid: Raid, name: str, remembered: Sequence[str]) -> Raid:
    """Take a choice back. `remembered` are the further words of its line in `steps_taken`."""
    match name:
        case posture if posture in POSTURES:
            return _with_posture(raid, [room.id for room in raid.site.claimed_as(name)], posture=None)
        case order.GENUINE:
            return raid.with_pieces(replace(piece, value=None) for piece in raid.of_kind(EVIDENCE))
        case order.BURNING:
            return raid.with_pieces(replace(p, value=COPIED) for p in raid.of_kind(EVIDENCE) if p.value == BURNING)
        case order.MARKERS:
            return replace(raid, pieces=tuple(p for p in raid.pieces if p.kind != MARKER or not p.waits))
        case order.OVERWATCH:
            return raid.with_pieces(replace(p, tags=_less(p.tags, OVERWATCH), covers=None) for p in raid.hostiles)
        case order.TRAPS | order.EXTRA_TRAP:
            return raid.with_pieces(replace(trap, value=None) for trap in raid.of_kind(TRAP) if trap.waits)
        case order.ENTRIES:
            return replace(raid, entries=())
        case order.REVEAL:
            raise IllegalStep("The response has seen what the marker hid, so that step cannot be taken back.")
        case order.PRIORITY | order.WEAKENED:
            return _with_tag(raid, (), name)
        case order.OPERATOR:
            prepared = [way.id for way in raid.site.openings if PREPARED in way.tags]
            raid = raid.with_pieces(replace(figure, covers=None) for figure in raid.squad)
            entries = tuple(entry for entry in raid.entries if entry not in prepared)
            return replace(_with_tag(raid, (), PREPARED), entries=entries or raid.entries)
        case order.KEYCARD:
            doors = [way.id for way in raid.site.openings if KEYCARD in way.tags]
            return _with_tag(_with_states(raid, dict(zip(doors, remembered, strict=False))), (), KEYCARD)
        case _:
            return replace(raid, routes=raid.routes[: int(name.partition("-")[2] or 1) - 1])


def with_waiting(raid: Raid, kind: str, each: Sequence[dict[str, Any]], prefix: str = "") -> Raid:
    """Add pieces that are yet to be placed, one for each set of keys."""
    sort, taken, pieces = raid.game.kinds[kind], {*raid.piece, *raid.site.room, *raid.site.opening}, []
    for keys in each:
        taken.add(name := free_id(prefix or sort.prefix, taken))
        pieces.append(
            RaidPiece(name, kind, sort.traits, sort.form(raid.lengths).rounded(TAPES["sq"].round_size), **keys)
        )
    return raid.with_pieces(pieces)


def _less(tags: tuple[str, ...], tag: str) -> tuple[str, ...]:
    return tuple(other for other in tags if other != tag)


def _with_posture(raid: Raid, ids: Collection[str], posture: str | None) -> Raid:
    return raid.with_rooms(replace(room, posture=posture) if room.id in ids else room for room in raid.site.rooms)


def _with_states(raid: Raid, states: dict[str, str]) -> Raid:
    return raid.with_openings(replace(way, state=states.get(way.id, way.state)) for way in raid.site.openings)


def _with_tag(raid: Raid, ids: Collection[str], tag: str) -> Raid:
    """Give a doctrine's tag to these rooms or openings, and to no others."""
    key = "rooms" if tag == PRIORITY else "openings"
    parts = [replace(p, tags=(*_less(p.tags, tag), *([tag] if p.id in ids else []))) for p in getattr(raid.site, key)]
    return replace(raid, site=replace(raid.site, **{key: tuple(parts)}))


def _on_overwatch(raid: Raid, figures: list[RaidPiece]) -> Raid:
    manned = [room.id for room in raid.site.claimed_as(WATCH)]
    manned = [room for room in manned if any(piece.is_hostile for piece in raid.in_room(room))]
    if sorted(raid.room_of(figure) or "" for figure in figures) != sorted(manned):
        raise IllegalStep("Name exactly one hostile in each Watch room that has any.")
    return raid.with_pieces(
        replace(figure, tags=(*figure.tags, OVERWATCH), covers=watched_opening(raid.holder(figure), raid))
        for figure in figures
    )


def _revealed(raid: Raid, markers: Sequence[str]) -> Raid:
    doctrine = raid.response_doctrine
    assert doctrine
    for name in markers:
        # Where a second figure stands must not give a trap away.
        space = Floorspace.of(raid, open_information(raid).pieces)
        squares = spare_squares(space, raid.piece[name], raid.scenario.limits.weak_per_marker - 1)
        raid = turn_over(raid, (raid.piece[name], squares), doctrine)
    return raid


def _at_the_breach(raid: Raid, operator: RaidPiece) -> Raid:
    breaches = [way.id for way in raid.site.openings if way.is_outer and way.kind == BREACH]
    breach = max(breaches, key=lambda name: name in raid.entries)
    raid = raid.with_pieces([replace(operator, covers=breach)])
    return replace(_with_tag(raid, [breach], PREPARED), entries=tuple(dict.fromkeys([*raid.entries, breach])))


def retreats_from(room: str, raid: Raid) -> dict[str, list[str]]:
    """Find the route to each room that defenders can run to from this one."""
    return SiteGraph(raid.site, (), shut_to_defenders(raid.site, raid.pieces)).routes_from(room)


def _route(raid: Raid, ends: Sequence[str]) -> tuple[str, ...]:
    if len(ends) != 2:
        raise IllegalStep("A retreat needs two rooms: where it starts, and where it ends.")
    if not (route := retreats_from(ends[0], raid).get(ends[1])):
        raise IllegalStep("Each way between those rooms has a door that is locked, sealed, barricaded or rigged.")
    return tuple(route)
