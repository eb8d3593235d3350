"""Tables for tests: short scenes under one rule, the typed tables, and edits to either. All are plain file data."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from battlespace.constraints.checking.checker import Violation, check_setup
from battlespace.constraints.model.setup import Setup
from battlespace.scenarios.catalogue import DEFAULT_GAME, built_in, built_in_document, load_game
from battlespace.scenarios.formats.document import Document, read_document
from battlespace.scenarios.setups.file import setup_from

Data = dict[str, Any]
Edit = Callable[[Data], None]

COMBAT_ZONE = [
    name for name in built_in("scenarios") if built_in_document("scenarios", name).data["game"] == DEFAULT_GAME
]
ROOT = Path(__file__).parents[2]
TABLES = ROOT / "tests/tables"
TABLE_NAMES = sorted(path.stem for path in TABLES.glob("*.yaml"))


def piece(kind: str, id: str, at: tuple[float, float] | None = None, **keys: Any) -> Data:
    """With no `at` and no carrier, it is in reserve."""
    where = {"at": list(at)} if at else {} if "carried_by" in keys else {"reserve": True}
    return {"id": id, "kind": kind, **where, **keys}


def model(id: str, at: tuple[float, float] | None = None, **keys: Any) -> Data:
    """On a base of 1 in, which keeps the sums easy. An id that starts with d is a defender's."""
    return piece("model", id, at, **{"side": "defender" if id[0] == "d" else "attacker", "diameter": 1, **keys})


def token(id: str, at: tuple[float, float] | None = None, **keys: Any) -> Data:
    return piece("objective", id, at, **keys)


def scene(rule: Data, *pieces: Data, board: tuple[float, float] = (30, 22), **scenario: Any) -> Data:
    """A table whose only rule is this one."""
    own = {
        "id": "scene",
        "name": "Scene",
        "roles": ["attacker", "defender"],
        "control": "attacker",
        "drop": [shared.id for shared in load_game("combat-zone").rules],
        "rules": [{"id": "rule", **rule}],
        **scenario,
    }
    return {"scenario": own, "board": list(board), "pieces": list(pieces)}


def setup_of(data: Data) -> Setup:
    return setup_from(Document("table", data))


def violations(data: Data, tolerance: float | None = None) -> tuple[Violation, ...]:
    return check_setup(setup_of(data), tolerance).violations


def broken(data: Data, tolerance: float | None = None) -> set[str]:
    return {violation.rule for violation in violations(data, tolerance)}


def figures(data: Data, tolerance: float | None = 0) -> list[tuple[float | None, float | None]]:
    """Measured and required for each violation, by default with nothing forgiven."""
    return [(violation.measured, violation.required) for violation in violations(data, tolerance)]


@cache
def _typed(name: str) -> Data:
    return read_document(TABLES / f"{name}.yaml").data


def typed(name: str, *edits: Edit) -> Data:
    return edited(_typed(name), *edits)


def edited(data: Data, *edits: Edit) -> Data:
    data = deepcopy(data)
    for edit in edits:
        edit(data)
    return data


def entry(data: Data, id: str) -> Data:
    (found,) = (other for other in data["pieces"] if other["id"] == id)
    return found


def change(id: str, **keys: Any) -> Edit:
    """A key set to None counts as left out."""
    return lambda data: entry(data, id).update(keys)


def put(id: str, x: float, y: float, **keys: Any) -> Edit:
    """On the ground there, unless the keys say otherwise."""
    return change(id, **{"at": [x, y], "reserve": None, "carried_by": None, "on_top_of": None, "inside": None, **keys})


def hold_back(id: str) -> Edit:
    return change(id, at=None, on_top_of=None, inside=None, reserve=True)


def shift(ids: str, east: float, north: float) -> Edit:
    def edit(data: Data) -> None:
        for moved in (entry(data, id) for id in ids.split()):
            moved["at"] = [moved["at"][0] + east, moved["at"][1] + north]

    return edit


def remove(ids: str) -> Edit:
    def edit(data: Data) -> None:
        for id in ids.split():
            data["pieces"].remove(entry(data, id))

    return edit


def add(*pieces: Data) -> Edit:
    return lambda data: data["pieces"].extend(deepcopy(pieces))


def top(**keys: Any) -> Edit:
    """Sets keys of the file itself, such as its board."""
    return lambda data: data.update(keys)
