"""Reading the game's tables, which are CSV because that is read in a fraction of the time that YAML takes.

A bar parts the words of a cell, and an empty cost is one that cannot be read. Among the ranged weapons, a name that
starts with a plus is a second barrel of the weapon above it.
"""

import csv
import math
from dataclasses import replace
from functools import cache
from typing import Any

from ....constraints.games.classic.forces import plain_number
from ....constraints.games.classic.price_list import Assumption, Deal, Mode, PriceEntry, Profile, Tables
from ...catalogue import DATA

CLASSIC_DATA = DATA / "classic"
CsvRow = dict[str, str]


@cache
def load_tables() -> Tables:
    deals = [Deal(row["with"], _words(row["entry"]), int(row["cost"]), int(row["most"])) for row in _rows("deals")]
    profiles = [_profile(row, deals) for row in _rows("profiles")]
    assumed = {row["trait"]: Assumption(row["about"], _words(row["entries"])) for row in _rows("assumed")}
    lists = {trait: assumption.entries for trait, assumption in assumed.items()}
    entries = (*profiles, *_ranged_weapons(), *map(_gear, _rows("gear")))
    return Tables(tuple(entry.assuming(lists) for entry in entries), tuple(deals), assumed)


def _rows(name: str) -> list[CsvRow]:
    with (CLASSIC_DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _words(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("|")))


def _whole(cell: str) -> int | None:
    return int(cell) if cell else None


def _shared(row: CsvRow) -> dict[str, Any]:
    return {
        "name": row["name"],
        "kind": row.get("kind", "ranged"),
        "cost": plain_number(float(row["cost"])) if row["cost"] else None,
        "sources": tuple(map(int, _words(row["source"]))),
        "also": _words(row["also"]),
        "traits": frozenset(_words(row["traits"])),
        "note": row["note"],
    }


def _profile(row: CsvRow, deals: list[Deal]) -> Profile:
    texts = {key: row[key] for key in ("quality", "attack", "wound", "initiative", "toughness")}
    numbers = {key: _whole(row[key]) for key in ("ap", "shoot", "rerolls", "move", "weapon_slots", "packs")}
    free = tuple(name for deal in deals if deal.holder == row["name"] and not deal.cost for name in deal.entries)
    fields: dict[str, Any] = {**_shared(row), **texts, **numbers}
    return Profile(built_in=free, **fields)


def _ranged_weapons() -> list[PriceEntry]:
    weapons: list[PriceEntry] = []
    for row in _rows("ranged"):
        near = [_whole(row[key]) for key in ("point_blank", "least", "short")]
        long = math.inf if row["long"] == "sight" else int(row["long"])
        mode = Mode(row["name"], row["rate"], row["damage"], near[0], near[1], near[2], long)
        if row["name"].startswith("+"):
            weapon = weapons.pop()
            barrel = replace(mode, name=f"{weapon.name}, {mode.name[1:]}")
            weapons.append(replace(weapon, modes=(*weapon.modes, barrel)))
        else:
            weapons.append(PriceEntry(fires=row["fires"], modes=(mode,), **_shared(row)))
    return weapons


def _gear(row: CsvRow) -> PriceEntry:
    changes = {stat: int(by) for stat, by in (change.split("=") for change in row["changes"].split())}
    thrown = [Mode(row["name"], "3 AP", "template", None, None, None, int(reach)) for reach in _words(row["thrown"])]
    return PriceEntry(
        needs=_words(row["needs"]), changes=changes, dice=row["dice"], modes=tuple(thrown), **_shared(row)
    )
