"""Raids for tests: a typed one to change, and generated ones that are made once."""

import copy
from functools import cache
from pathlib import Path

from battlespace.generator import check, generate
from battlespace.scenarios.formats.document import Document, read_document
from battlespace.scenarios.setups.file import setup_from

SAFEHOUSE = Path(__file__).with_name("safehouse.yaml")
# Between them these have every type of site, mission and doctrine.
CASES = {
    "row-house": ("nis", "marrow-wake", "rescue", 4),
    "chapel": ("sib", "followers", "seize-evidence", 15),
    "clinic": ("trg", "latchwork", "arrest-leader", 9),
    "archive": ("null-halo-cadre", "charter-wardens", "seize-evidence", 12),
    "warehouse": ("blue-mercy-contract", "latchwork", "rescue", 7),
}


@cache
def raid_on(site):
    response, hostile, mission, hostiles = CASES[site]
    options = {"doctrine": [response, hostile], "choices": {"mission": mission}, "models": [6, hostiles]}
    return generate("cqb-raid", seed=len(site), site=site, **options)


@cache
def _safehouse():
    return read_document(SAFEHOUSE).data


def typed(*, drop=(), add=(), **changes):
    """The safehouse's data. A change is named for a room, opening or piece, or else a key; None takes a key away."""
    data = copy.deepcopy(_safehouse())
    for things in (data["site"]["rooms"], data["site"]["openings"], data["pieces"]):
        things[:] = [thing for thing in things if thing["id"] not in drop]
        for thing in things:
            thing |= changes.pop(thing["id"], {})
    data["pieces"] += add
    return data | changes


def raid_of(data):
    return setup_from(Document("raid.yaml", data))


def broken(partial=False, **changes):
    verdict = check(raid_of(typed(**changes)), partial=partial)
    return [f"{violation.severity} {violation.rule}" for violation in verdict.violations]


def hostile(name, profile="weak", **keys):
    return {"id": name, "kind": "model", "side": "hostile", "profile": profile, **keys}


def trap(name, room="store", at=(2.5, 5.5)):
    return {"id": name, "kind": "trap", "room": room, "at": list(at)}


def with_posture(raid, posture):
    return [room.id for room in raid.site.rooms if room.posture == posture]


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]
