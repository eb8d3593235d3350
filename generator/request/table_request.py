"""What a user asks `generate` for, with every option validated and every default filled in."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbelow
from typing import Any

import numpy as np

from ...constraints.errors import BadOption
from ...constraints.model.game import ASSUMED_KIT, Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup, Street, all_measures
from ...constraints.schema import MOST_EB
from ...constraints.words import keyword
from ...geometry.lengths import in_unit
from ...geometry.tape import TAPES, round_as_sold
from ...geometry.zones import Board
from ...scenarios.catalogue import DEFAULT_GAME, built_in, load_game
from ...scenarios.kit_file import Kit, find_kit, kit_data
from ...scenarios.options import TableOptions, option, whole
from ...scenarios.scenario_file import RANDOM, built_in_scenario, find_scenario
from .keep import kept_pieces
from .lineup import Lineup
from .parsing import read_board, read_measures, team_sizes

_MOST_WATER = 0.08  # of the table


@dataclass(frozen=True)
class Request:
    """All that the search for an open table is asked to do.

    `given` has the options as the user gave them, and `options` as a setup file records them. `kept` are the pieces
    that are taken over from another table.
    """

    game: Game
    scenario: Scenario
    seed: int
    board: Board
    units: str
    models: Mapping[str, int]
    measures: Mapping[str, float]
    pinned: Mapping[str, str]
    kit: Kit
    given: TableOptions
    kept: tuple[Piece, ...]
    keeps_all_terrain: bool
    streets: tuple[Street, ...]
    options: Mapping[str, Any]
    lineup: Lineup = field(default_factory=Lineup, kw_only=True)
    eb: int | None = field(default=None, kw_only=True)

    @property
    def leaves_secrets_blank(self) -> bool:
        return self.given.secrets == "blank"

    def recorded(self, **settled: Any) -> dict[str, Any]:
        """Return `options` with these values in place of their own. An empty one is left out."""
        return self.given.recorded(**{**dict.fromkeys(dict(self.given)), **self.options, **settled})

    def blank_setup(self) -> Setup:
        """Return all that the table's file will hold but for what the search decides."""
        return Setup(
            self.game,
            self.scenario,
            self.board,
            (),
            self.units,
            self.measures,
            control=self.scenario.control,
            seed=self.seed,
            options=self.options,
            zones_only=self.given.zones_only,
            teams={role: replace(team, models=()) for role, team in self.lineup.teams.items()},
            eb=self.eb,
            roll_off=self.lineup.rolls,
        )

    def dice(self, *purpose: object) -> np.random.Generator:
        return dice(self.seed, self.scenario.id, *purpose)


def dice(seed: int, *purpose: object) -> np.random.Generator:
    """Make the dice for one purpose. Each has its own, so that pinning a secret moves no piece."""
    return np.random.default_rng([seed, zlib.crc32(repr(purpose).encode())])


def new_seed() -> int:
    """Pick a seed from too many to try them all, since it gives away the secrets."""
    return randbelow(10**9)


def make_request(scenario: Scenario, seed: int, given: TableOptions) -> Request:
    """Settle the options against the scenario: validate each, and fill in the defaults."""
    game = load_game(scenario.game)
    source: Setup | None = given.source
    overrides = read_measures(given.measures or {}, game, scenario)
    in_use = all_measures(game, scenario, {**(source.measures if source else {}), **overrides})
    in_use = {name: TAPES[game.units].round_size(length) for name, length in in_use.items()}
    _check_walls(game, in_use, "measures")
    own = None if given.kit is None else find_kit(given.kit, game, in_use, fixed=overrides)
    if source and not own and (remembered := _chosen_kit(source)):
        own = find_kit(remembered, game, in_use, fixed=in_use)
    _check_walls(game, in_use := {**in_use, **(own.measures if own else {})}, "kit")
    if fault := game.find_band_fault(in_use, given.units):
        raise BadOption("kit" if own and own.measures and not overrides else "measures", f"{fault}.")
    size = read_board(given.board, game, scenario, source)
    if own and own.board and given.board is None and not source:
        size = Board(round_as_sold(max(own.board)), round_as_sold(min(own.board)))
    kept = kept_pieces(source, given.keep or ["terrain"], scenario, in_use) if source else ()
    keeps_all_terrain = bool(source and all(p.id in {k.id for k in kept} for p in source.pieces if p.is_a("terrain")))
    stock = own or find_kit(game.kit_for(size, scenario.kit), game, in_use)
    sizes = team_sizes(given.models, game, scenario, source)
    # Sizes that nobody gave are not recorded, which tells the sheet to work out no numbers from them.
    is_sized = given.models is not None or (source and _has_own_sizes(source, sizes, game))
    pinned = {keyword(name): str(value).strip() for name, value in (given.choices or {}).items()}
    for name, choice in scenario.choices.items():
        if given.secrets == "blank" and choice.secret and name in pinned:
            raise BadOption("choices", "this is a secret, which --secrets blank leaves to the player. Drop one.", name)
    options = given.recorded(
        board=[in_unit(size.width, game.units), in_unit(size.height, game.units)],
        models=list(sizes.values()) if is_sized else None,
        kit=stock.recorded,
        measures={name: in_unit(length, game.units) for name, length in overrides.items()},
        choices=pinned,
        secrets=given.secrets if given.secrets == "blank" else None,
        keep=[piece.id for piece in kept],
    )
    return Request(
        game=game,
        scenario=scenario,
        seed=seed,
        board=size,
        units=given.units or (source.units if source else game.units),
        models=sizes,
        measures=in_use,
        pinned=pinned,
        kit=_as_owned(stock, game, size) if scenario.has_own_game else stock,
        given=given,
        kept=kept,
        keeps_all_terrain=keeps_all_terrain,
        streets=source.streets if source and any(piece.is_a("terrain") for piece in kept) else (),
        options=options,
    )


def _has_own_sizes(source: Setup, sizes: Mapping[str, int], game: Game) -> bool:
    return "models" in source.options or set(sizes.values()) != {game.team.models}


def _chosen_kit(source: Setup) -> str | Mapping[str, Any] | None:
    """Return the kit that a table's user chose: their own, or a built-in one that is not the scenario's default."""
    kit = source.options.get("kit")
    is_chosen = kit != source.game.kit_for(source.board, source.scenario.kit)
    return kit if isinstance(kit, Mapping) or (is_chosen and kit in list(built_in("kits"))) else None


def _as_owned(kit: Kit, game: Game, board: Board) -> Kit:
    """Make ready the kit for a user's own game.

    What the game file lists is the user's own, like a kit file: every sort is used, or named as left over. No plan
    asks for water, so one pond of each sort is always laid, as long as they leave most of the table dry.
    """
    ponds, room = [], _MOST_WATER * board.area
    for pond in dict.fromkeys(piece for piece in kit.pieces if piece.is_water and piece not in kit.always):
        if pond.form.area <= room and pond.form.extent.max() <= min(board.width, board.height) / 2:
            ponds.append(pond)
            room -= pond.form.area
    recorded = kit_data(kit, game.units) if kit.recorded == ASSUMED_KIT else kit.recorded
    return replace(kit, recorded=recorded, always=(*kit.always, *ponds))


def _check_walls(game: Game, measures: Mapping[str, float], cause: str) -> None:
    """Refuse the option `cause` if it leaves a corner's wall thicker than its legs are long."""
    with option(cause):
        for kind in (kind for kind in game.kinds.values() if kind.wall):
            kind.form(measures)


def chosen_scenario(name: str | Path | Scenario, seed: int, eb: int | str | None) -> Scenario:
    if isinstance(name, Scenario):
        return name
    if isinstance(name, str) and keyword(name) == RANDOM:
        return roll_mission(seed, None if eb is None else whole("eb", eb, 1, MOST_EB))
    return find_scenario(name)


def roll_mission(seed: int, eb: int | None) -> Scenario:
    game, die = load_game(DEFAULT_GAME), dice(seed, "mission")
    while True:
        mission = game.mission_die[die.integers(len(game.mission_die))]
        if (eb or game.team.eb) >= mission.least_eb:
            return built_in_scenario(mission.scenario)
