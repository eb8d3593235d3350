"""New tables for the editor: from a scenario, or round the pieces that are locked. No name here is taken as a path."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ...constraints.errors import BadInput, unknown
from ...constraints.pieces import Piece
from ...constraints.setup import Setup
from ...geometry.lengths import in_unit
from ...output.drawn_pieces import is_backdrop
from ...scenarios.catalogue import built_in, load_game
from ...scenarios.kit_file import NO_KIT, Kit, kit_data
from ...scenarios.scenario_file import all_scenarios, built_in_scenario
from ..api import generate
from ..games import record_of
from .questions import Starting
from .shelf import recorded_kit

# What a file's `options` may hand on to a re-roll. The others name files, or are settled by the table itself.
_HANDED_ON = ("use_all", "density", "symmetric", "choices", "eb", "zones_only", "secrets", "units", "points")
_HANDED_ON_WHOLE = ("board", "models", "measures", "doctrine", "impassable")


def catalogue() -> list[dict[str, Any]]:
    """Each built-in scenario, with what may be chosen for it."""
    entries = []
    for scenario in all_scenarios():
        game = load_game(scenario.game)
        record = record_of(game)
        entries.append(
            {
                **{key: getattr(scenario, key) for key in ("id", "name", "summary")},
                "game": f"{game.name} ({game.publisher})",
                "board": "x".join(str(in_unit(side, game.units)) for side in scenario.board or game.board),
                "units": game.units,
                "models": game.team.models,
                "options": [name for name in ("kit", "site", "board", "models") if name in record.options],
                "kits": built_in("kits"),
                "sites": _sites(),
            }
        )
    return entries


def _sites() -> list[str]:
    return built_in("sites")


def started(asked: Starting) -> Setup:
    scenario = built_in_scenario(_among("scenario", asked.scenario, built_in("scenarios")))
    options: dict[str, Any] = {
        name: getattr(asked, name).strip() for name in ("kit", "site", "board", "models", "seed")
    }
    if asked.kit:
        _among("kit", asked.kit, [*built_in("kits"), NO_KIT])
    if asked.site:
        _among("site", asked.site, _sites())
    try:
        return generate(scenario, **{name: value for name, value in options.items() if value})
    except BadInput as error:
        # The page has a field where the command has an option.
        raise BadInput(re.sub(r"^--(\w+):", lambda flag: f"{flag[1].title()}:", str(error))) from None


def _among(what: str, name: str, names: Sequence[str]) -> str:
    if name not in names:
        raise BadInput(f"There is {unknown(f'built-in {what}', name, names)}")
    return name


def rerolled(setup: Setup, locked: Collection[str]) -> Setup:
    """The locked pieces stay where they are, and the teams stay who they are. Secrets are rolled anew."""
    takes = record_of(setup.game).options
    options = {name: setup.options[name] for name in _HANDED_ON if name in setup.options and name in takes}
    if setup.options.get("site") in _sites():
        options["site"] = setup.options["site"]
    if "keep" not in takes:
        if locked:
            raise BadInput(f"A table of {setup.game.name} can only be re-rolled whole. Unlock its pieces first.")
        whole = {name: setup.options[name] for name in _HANDED_ON_WHOLE if name in setup.options and name in takes}
        return generate(setup.scenario, **options, **whole)
    if "kit" in takes:
        options |= {"kit": kit} if (kit := recorded_kit(setup)) else {"kit": _own_terrain(setup), "use_all": True}
    models = [piece for piece in setup.pieces if piece.kind == "model" and piece.id not in locked]
    lifted = {model.id: _lifted(model) for model in models}
    source = replace(setup, pieces=tuple(lifted.get(piece.id, piece) for piece in setup.pieces))
    keep = [piece.id for piece in setup.pieces if piece.id in locked or piece.id in lifted]
    # With nothing to keep, `generate` would keep the terrain.
    rolled = generate(setup.scenario, source=source if keep else replace(source, pieces=()), keep=keep, **options)
    typed_notes = setup.notes if setup.seed is None else ()
    own = {name: getattr(setup, name) for name in ("title", "teams", "eb", "roll_off", "zones_only")}
    return replace(rolled, notes=(*typed_notes, *rolled.notes), **own)


def _lifted(model: Piece) -> Piece:
    """The search finds a place for a kept piece that has none."""
    return replace(model, at=None, on_top_of=(), inside=None)


def _own_terrain(setup: Setup) -> dict[str, Any]:
    """A typed table names no kit, and its owner has just the terrain that stands on it."""
    terrain = [piece for piece in setup.pieces if piece.is_a("terrain") and not is_backdrop(piece)]
    pieces = tuple(Piece("", p.kind, p.traits, p.form.as_written(), name=p.name) for p in terrain)
    return kit_data(Kit("the terrain on this table", pieces, ""), setup.game.units)
