"""New tables for the editor: from a scenario, or round the pieces that are locked. No name here is taken as a path."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...constraints.errors import BadInput, BattlespaceError, unknown
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...geometry.lengths import in_unit
from ...scenarios.catalogue import built_in, load_game
from ...scenarios.kit_file import NO_KIT, Kit, kit_data, terrain_among
from ...scenarios.options import flag_of
from ...scenarios.scenario_file import all_scenarios, built_in_scenario
from ..api import generate
from ..registry import plugin_for
from .addable_pieces import recorded_kit
from .requests import StartRequest


def catalogue() -> list[dict[str, Any]]:
    """List each built-in scenario, with what may be chosen for it."""
    return [_entry(scenario, load_game(scenario.game)) for scenario in all_scenarios()]


def _entry(scenario: Scenario, game: Game) -> dict[str, Any]:
    return {
        **{key: getattr(scenario, key) for key in ("id", "name", "summary")},
        "game": game.credit,
        "board": "x".join(f"{in_unit(side, game.units, 2):g}" for side in scenario.board or game.board),
        "units": game.units,
        "options": [
            name for name in ("kit", "site", "board", "models") if name in plugin_for(game).options.model_fields
        ],
        "kits": [kit for kit in built_in("kits") if kit in (*game.kits, scenario.kit)],
        "sites": [(key, site.name) for key, site in _sites(scenario).items()],
    }


def _sites(scenario: Scenario) -> Mapping[str, Any]:
    return getattr(scenario, "sites", {})


def start_table(asked: StartRequest) -> Setup:
    scenario = built_in_scenario(_among("scenario", asked.scenario, built_in("scenarios")))
    options = {name: getattr(asked, name).strip() for name in ("kit", "site", "board", "models", "seed")}
    if asked.kit:
        _among("kit", asked.kit, [*built_in("kits"), NO_KIT])
    if asked.site:
        _among("site", asked.site, list(_sites(scenario)))
    return generate(scenario, **{name: value for name, value in options.items() if value})


def _among(what: str, name: str, names: Sequence[str]) -> str:
    if name not in names:
        raise BadInput(f"There is {unknown(f'built-in {what}', name, names)}")
    return name


def reroll_table(setup: Setup, locked: Collection[str]) -> Setup:
    """Lay a table anew round the locked pieces. The teams stay who they are, and secrets are rolled anew."""
    takes = plugin_for(setup.game).options.model_fields
    options = {name: v for name, v in setup.options.items() if name in takes and flag_of(takes[name]).survives_reroll}
    if isinstance(pinned := options.get("choices"), Mapping):
        # A piece that was pinned as a choice may have been removed since.
        gone = [name for name, c in setup.scenario.choices.items() if c.among_pieces and name not in setup.secrets]
        options["choices"] = {name: value for name, value in pinned.items() if name not in gone}
    if "kit" in takes:
        options |= {"kit": kit} if (kit := recorded_kit(setup)) else {"kit": _own_terrain(setup), "use_all": True}
    models = [piece for piece in setup.pieces if piece.kind == "model" and piece.id not in locked]
    lifted = {model.id: _lifted(model, setup.units) for model in models}
    source = replace(setup, pieces=tuple(lifted.get(piece.id, piece) for piece in setup.pieces))
    # Water that was laid anew might cover a locked piece.
    keep = [p.id for p in setup.pieces if p.id in locked or p.id in lifted or (locked and p.is_water)]
    try:
        # With nothing to keep, `generate` would keep the terrain.
        rolled = generate(setup.scenario, source=source if keep else replace(source, pieces=()), keep=keep, **options)
    except BattlespaceError as error:
        raise BadInput(f"{error.reason}\n{reroll_advice(bool(locked))}") from None
    typed_notes = setup.notes if setup.seed is None else ()
    own = {name: getattr(setup, name) for name in ("title", "teams", "eb", "roll_off", "zones_only")}
    return replace(rolled, notes=(*typed_notes, *rolled.notes), **own)


def _lifted(model: Piece, units: str) -> Piece:
    """Lift a model, so that the search finds it a place. On squares it goes into reserve."""
    return replace(model, at=None, on_top_of=(), inside=None, reserve=model.reserve or units == "sq")


def _own_terrain(setup: Setup) -> dict[str, Any]:
    """Make a kit of the terrain on a typed table, which names none."""
    pieces = tuple(terrain_among(setup.pieces).elements())
    return kit_data(Kit("the terrain on this table", pieces, ""), setup.game.units)


def reroll_advice(any_locked: bool) -> str:
    """Say what to do about a re-roll that failed, which has no options to change."""
    return "Fix or unlock some of the locked pieces." if any_locked else "Try again, or start a table with New."
