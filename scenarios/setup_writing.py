"""A `Setup` as the data and the text of its file."""

from typing import Any

from ..constraints.pieces import Piece
from ..constraints.setup import Setup
from ..geometry.lengths import in_unit
from .documents import FORMAT
from .game_files import own_files
from .typed_shapes import pair, shape_keys
from .writing import yaml_text


def setup_text(setup: Setup) -> str:
    files = own_files(setup.game)
    first = f"{setup.scenario.name}: an unofficial setup for {setup.game.name}, by Battlespace."
    return yaml_text(setup_data(setup), "\n".join([first, *(files.heading if files else _heading)(setup)]))


def _heading(setup: Setup) -> list[str]:
    lines = []
    if setup.measures:
        lines.append("Most of the measures below are assumed. Hold your own Limiter and terrain to a tape.")
    if setup.zones_only:
        lines.append("The players deploy their own models. The places given here show that there is room.")
    if setup.scenario.has_secrets and setup.options.get("secrets") != "blank":
        lines.append("This file and its seed hold the players' secrets. Hand out the map, not the file.")
    return lines


def setup_data(setup: Setup) -> dict[str, Any]:
    """What the file holds, in the order that it is written."""
    files = own_files(setup.game)
    return files.data(setup) if files else shared_data(setup)


def shared_data(setup: Setup) -> dict[str, Any]:
    """The keys that the files of all games have."""
    unit = setup.units
    data = {
        "format": FORMAT,
        "scenario": setup.scenario.typed or setup.scenario.id,
        "title": setup.title,
        "units": unit,
        "board": pair((setup.board.width, setup.board.height), unit),
        "stage": setup.stage,
        "seed": setup.seed,
        "control": setup.control,
        "choices": dict(setup.choices),
        "zones_only": setup.zones_only or None,
        "eb": setup.eb,
        "teams": {role: {"name": team.name, "street_cred": team.street_cred} for role, team in setup.teams.items()},
        "roll_off": list(setup.roll_off),
        "notes": list(setup.notes),
        "pieces": [piece_data(piece, unit) for piece in setup.pieces],
        "streets": [
            {"from": pair(street.start, unit), "to": pair(street.end, unit), "width": in_unit(street.width, unit)}
            for street in setup.streets
        ],
        "measures": {name: in_unit(length, unit) for name, length in setup.measures.items()},
        "options": dict(setup.options),
        "secrets": {name: {"value": s.value, "known_to": list(s.known_to)} for name, s in setup.secrets.items()},
    }
    return {key: value for key, value in data.items() if key == "pieces" or value not in (None, {}, [])}


def piece_data(piece: Piece, unit: str) -> dict[str, Any]:
    data = {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "side": piece.side,
        "tags": list(piece.tags) or None,
        "value": piece.value,
        "at": piece.at and pair(piece.at, unit),
        **shape_keys(piece.form, unit),
        "angle": in_unit(piece.angle, "in") or None,
        "on_top_of": piece.on_top_of[0] if len(piece.on_top_of) == 1 else list(piece.on_top_of) or None,
        "inside": piece.inside,
        "carried_by": piece.carried_by,
        "reserve": piece.reserve or None,
        "eb": piece.eb,
        "skills": dict(piece.skills) or None,
    }
    return {key: value for key, value in data.items() if value is not None}
