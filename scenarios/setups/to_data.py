"""A `Setup` as plain data: the keys that all games write."""

from typing import Any

from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.model.teams import Team
from ...geometry.lengths import in_unit
from ..formats.document import FORMAT
from .schema import height_keys, pair, shape_keys


def shared_data(setup: Setup) -> dict[str, Any]:
    """Return the keys that the files of all games have."""
    unit, cost_key = setup.units, setup.game.team.cost_key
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
        "players_place": setup.players_place or None,
        "steps_taken": list(setup.steps_taken),
        cost_key: setup.eb,
        "teams": {role: team_keys(team, setup.game) for role, team in setup.teams.items()},
        "roll_off": list(setup.roll_off),
        "notes": list(setup.notes),
        "changes": list(setup.changes),
        "pieces": [piece_data(piece, unit, setup.game.has_heights, cost_key) for piece in setup.pieces],
        "streets": [
            {"from": pair(street.start, unit), "to": pair(street.end, unit), "width": in_unit(street.width, unit)}
            for street in setup.streets
        ],
        "measures": {name: in_unit(length, unit) for name, length in setup.measures.items()},
        "options": dict(setup.options),
        "secrets": {name: {"value": s.value, "known_to": list(s.known_to)} for name, s in setup.secrets.items()},
    }
    return {key: value for key, value in data.items() if key == "pieces" or value not in (None, {}, [])}


def team_keys(team: Team, game: Game) -> dict[str, Any]:
    """Return what a file says of a team, apart from its models."""
    street_cred = {"street_cred": team.street_cred} if game.team.street_cred or team.street_cred else {}
    return {"name": team.name, **street_cred, **({"rewards": team.rewards} if team.rewards else {})}


def piece_data(piece: Piece, unit: str, heights: bool = False, cost_key: str = "eb") -> dict[str, Any]:
    data = {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "side": piece.side,
        "tags": list(piece.tags) or None,
        "value": piece.value,
        "at": piece.at and pair(piece.at, unit),
        **shape_keys(piece.form, unit),
        **(height_keys(piece, unit) if heights or piece.height else {}),
        "angle": in_unit(piece.angle, "in") or None,
        "on_top_of": piece.on_top_of[0] if len(piece.on_top_of) == 1 else list(piece.on_top_of) or None,
        "level": piece.level if piece.on_top_of else None,
        "inside": piece.inside,
        "carried_by": piece.carried_by,
        "reserve": piece.reserve or None,
        cost_key: piece.eb,
        "free": piece.free or None,
        "gear_cost": piece.gear_cost or None,
        "rewards": piece.rewards,
        "skills": dict(piece.skills) or None,
    }
    return {key: value for key, value in data.items() if value is not None}
