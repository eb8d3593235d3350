"""A raid that is left to its players: the pieces that wait to be placed, and the steps that came with the file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from .....constraints.games.cqb import order
from .....constraints.games.cqb.order import steps_of
from .....constraints.games.cqb.raid import BARRICADE, CAMERA, CIVILIAN, HOSTAGE, MARKER, MODEL, STRONG, WEAK, Raid
from .....constraints.games.cqb.scenario import HOSTILE, HostileDoctrine
from .....constraints.games.cqb.site import ANCHOR, KEYCARD, TRAP
from .....constraints.model.pieces import LEADER
from .....constraints.model.setup import THEN
from .choices import with_waiting

if TYPE_CHECKING:
    from ..garrison import HostileForce


def left_to_players(raid: Raid, force: "HostileForce", faction: HostileDoctrine, markers_laid: bool) -> Raid:
    """List all that the hostile player is yet to place. What the raid already has counts as chosen."""
    mission = raid.mission
    assert mission
    profiles = [STRONG] * force.strong + [WEAK] * (force.weak + (0 if markers_laid else force.sentries))
    figures = [{"side": HOSTILE, "profile": name, "tags": () if n else (LEADER,)} for n, name in enumerate(profiles)]
    raid = with_waiting(raid, MODEL, figures, prefix="h")
    civilians = [{"tags": (HOSTAGE,) if mission.stake == HOSTAGE and not n else ()} for n in range(force.civilians)]
    raid = with_waiting(raid, CIVILIAN, civilians)
    owed = {
        BARRICADE: faction.extra_barricades + faction.barricades,
        CAMERA: faction.extra_cameras + faction.cameras,
        TRAP: raid.traps_due,
    }
    for kind, number in owed.items():
        raid = with_waiting(raid, kind, [{}] * (number - len(raid.of_kind(kind))))
    made = {
        ANCHOR: bool(raid.site.claimed_as(ANCHOR)),
        order.MARKERS: markers_laid and bool(raid.of_kind(MARKER)),
        order.ENTRIES: bool(raid.entries),
        order.KEYCARD: any(KEYCARD in way.tags for way in raid.site.openings),
    }
    return _with_made(raid, (name for name in made if made[name]))


def in_turn(raid: Raid) -> Raid:
    """Return any raid as one that is set up in turn. A typed one with no entries goes on from there."""
    if raid.players_place:
        return raid
    names = [step.name for step in steps_of(raid) if step.pieces is None]
    return _with_made(raid, names if raid.entries else names[: names.index(order.ENTRIES)])


def _with_made(raid: Raid, choices: Iterable[str]) -> Raid:
    return replace(raid, players_place=True, steps_taken=tuple(f"{THEN}choose {name}" for name in choices))
