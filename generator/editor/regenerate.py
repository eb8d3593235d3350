"""New tables for the editor: from a scenario, or round the pieces that are locked. No name here is taken as a path."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...constraints.errors import BadInput, BadOption, BattlespaceError, unknown
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup, all_measures
from ...geometry.lengths import in_unit
from ...geometry.zones import Board
from ...scenarios.catalogue import built_in, load_game
from ...scenarios.kit_file import NO_KIT, Kit, find_kit, kit_data, terrain_among
from ...scenarios.options import PLAN_NAMES, flag_of
from ...scenarios.scenario_file import all_scenarios, built_in_scenario
from ..api import check, generate
from ..registry import editing_for, plugin_for
from .addable_pieces import recorded_kit
from .own_scenarios import key_of
from .owned import own_kit, own_team, recall
from .pieces.locks import disturbed
from .requests import StartRequest

OWN_KIT = "own"
_TYPED_OPTIONS = ("kit", "site", "board", "models", "density", "plan", "sight", "seed")
_TABLES_OWN = "the terrain on this table"
_ROLLS = 12  # tables that are rolled in search of one on which the locked pieces are legal just as they were


def catalogue(own: Mapping[str, Scenario]) -> list[dict[str, Any]]:
    """List the user's own scenarios and each built-in one, with what may be chosen for it."""
    return [_entry(scenario, load_game(scenario.game)) for scenario in (*own.values(), *all_scenarios())]


def _entry(scenario: Scenario, game: Game) -> dict[str, Any]:
    takes = plugin_for(game).options.model_fields
    return {
        **{key: getattr(scenario, key) for key in ("name", "summary", "roles")},
        "id": key_of(scenario),
        "game": f"Your own, for {game.name}" if scenario.authorship else game.credit,
        "board": "x".join(f"{in_unit(side, game.units, 2):g}" for side in scenario.board or game.board),
        "units": game.units,
        "options": [name for name in (*_TYPED_OPTIONS, "teams", "symmetric", "players_place") if name in takes],
        "kits": [kit for kit in built_in("kits") if kit in (*game.kits, scenario.kit)],
        "usualKit": game.kit_for(Board(*(scenario.board or game.board)), scenario.kit),
        "plans": PLAN_NAMES,
        "sites": [(key, site.name) for key, site in _sites(scenario).items()],
    }


def _sites(scenario: Scenario) -> Mapping[str, Any]:
    return getattr(scenario, "sites", {})


def scenario_called(name: str, own: Mapping[str, Scenario]) -> Scenario:
    return own.get(name) or built_in_scenario(among("scenario", name, built_in("scenarios")))


def start_table(scenario: Scenario, asked: StartRequest) -> Setup:
    options: dict[str, Any] = {name: getattr(asked, name).strip() for name in _TYPED_OPTIONS}
    if asked.kit:
        among("kit", asked.kit, [*built_in("kits"), NO_KIT, OWN_KIT])
    if asked.site:
        among("site", asked.site, list(_sites(scenario)))
    if asked.kit == OWN_KIT or asked.own_lengths or asked.teams:
        options |= _owned_options(asked, scenario)
    options |= {"symmetric": asked.symmetric, "players_place": asked.players_place}
    return generate(scenario, **{name: value for name, value in options.items() if value})


def _owned_options(asked: StartRequest, scenario: Scenario) -> dict[str, Any]:
    game = load_game(scenario.game)
    owned = recall(game)
    options: dict[str, Any] = {"measures": owned.measures} if asked.own_lengths else {}
    if asked.kit == OWN_KIT:
        options["kit"] = own_kit(owned.kit, game)
    if asked.teams:
        if len(asked.teams) != len(scenario.roles) or max(asked.teams) >= len(owned.teams):
            raise BadOption("teams", "choose a team for every side, or for none.")
        teams = [own_team(owned.teams[index], game) for index in asked.teams]
        options |= {"models": "", "teams": teams if asked.roll_off else dict(zip(scenario.roles, teams, strict=True))}
    return options


def among(what: str, name: str, names: Sequence[str]) -> str:
    if name not in names:
        raise BadInput(f"There is {unknown(f'built-in {what}', name, names)}")
    return name


def reroll_table(setup: Setup, locked: Collection[str]) -> Setup:
    """Lay a table anew round the locked pieces. The teams stay who they are, and secrets are rolled anew."""
    editing = editing_for(setup.game)
    held = editing.held_by_locks(setup, locked)
    source = _exactly_legal(setup, held)
    for _ in range(_ROLLS):
        rolled = editing.with_locked(_rolled_round(source, held), setup, locked)
        if not disturbed(setup, rolled, locked) and check(rolled).legal:
            typed_notes = setup.notes if setup.seed is None else ()
            own = {name: getattr(setup, name) for name in ("title", "teams", "eb", "roll_off", "zones_only")}
            return replace(rolled, notes=(*typed_notes, *rolled.notes), **own)
    raise BadInput(f"No legal table was found that leaves the locked pieces as they are.\n{reroll_advice(True)}")


def _exactly_legal(setup: Setup, locked: Collection[str]) -> Setup:
    """Mend what the checker forgives among the locked pieces, since the search forgives nothing."""

    def at_fault(tolerance: float | None) -> bool:
        errors = [found for found in check(setup, tolerance=tolerance).violations if found.severity == "error"]
        return any(error.pieces and set(error.pieces) <= set(locked) for error in errors)

    forgiven = locked and setup.units != "sq" and at_fault(0) and not at_fault(None)
    return plugin_for(setup.game).fix(setup, (), 0.0) if forgiven else setup


def _rolled_round(setup: Setup, locked: Collection[str]) -> Setup:
    takes = plugin_for(setup.game).options.model_fields
    options = {name: v for name, v in setup.options.items() if name in takes and flag_of(takes[name]).survives_reroll}
    if isinstance(pinned := options.get("choices"), Mapping):
        # A piece that was pinned as a choice may have been removed since.
        gone = [name for name, c in setup.scenario.choices.items() if c.among_pieces and name not in setup.secrets]
        options["choices"] = {name: value for name, value in pinned.items() if name not in gone}
    options["players_place"] = setup.players_place
    if "kit" in takes:
        options |= _kit_options(setup)
    models = [piece for piece in setup.pieces if piece.kind == "model" and piece.id not in locked]
    lifted = {model.id: _lifted(model, setup.units) for model in models}
    source = replace(setup, pieces=tuple(lifted.get(piece.id, piece) for piece in setup.pieces))
    # Water that was laid anew might cover a locked piece.
    keep = [p.id for p in setup.pieces if p.id in locked or p.id in lifted or (locked and p.is_water)]
    try:
        # With nothing to keep, `generate` would keep the terrain.
        return generate(setup.scenario, source=source if keep else replace(source, pieces=()), keep=keep, **options)
    except BattlespaceError as error:
        raise BadInput(f"{error.reason}\n{reroll_advice(bool(locked))}") from None


def _lifted(model: Piece, units: str) -> Piece:
    """Lift a model, so that the search finds it a place. On squares it goes into reserve."""
    return replace(model, at=None, on_top_of=(), inside=None, level=None, reserve=model.reserve or units == "sq")


def _kit_options(setup: Setup) -> dict[str, Any]:
    """Choose the kit for a re-roll: the table's own terrain if it names none, or else its kit and what was added."""
    recorded, on_table = recorded_kit(setup), tuple(terrain_among(setup.pieces).elements())
    if not recorded or recorded == NO_KIT or (isinstance(recorded, Mapping) and recorded.get("name") == _TABLES_OWN):
        return {"kit": kit_data(Kit(_TABLES_OWN, on_table, ""), setup.game.units), "use_all": True}
    kit = find_kit(recorded, setup.game, all_measures(setup.game, setup.scenario, setup.measures))
    spare, added = Counter((piece.kind, piece.form) for piece in kit.pieces), []
    for piece in on_table:
        spare[piece.kind, piece.form] -= 1
        added += [piece] if spare[piece.kind, piece.form] < 0 else []
    fuller = replace(kit, pieces=(*kit.pieces, *added), always=(*kit.always, *added))
    return {"kit": kit_data(fuller, setup.game.units) if added else recorded}


def reroll_advice(any_locked: bool) -> str:
    """Say what to do about a re-roll that failed, which has no options to change."""
    return "Fix or unlock some of the locked pieces." if any_locked else "Try again, or start a table with New."
