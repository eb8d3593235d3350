"""What a user asks `generate` for, with every option validated and every default filled in."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from secrets import randbelow
from typing import Any

import numpy as np

from ..constraints.errors import BadInput
from ..constraints.game import Game
from ..constraints.pieces import Piece
from ..constraints.scenario import Scenario
from ..constraints.setup import Setup, Street, all_measures
from ..constraints.words import keyword
from ..geometry.lengths import in_unit
from ..geometry.zones import Board
from ..scenarios.catalogue import DEFAULT_GAME, load_game
from ..scenarios.kit_file import Kit, find_kit
from ..scenarios.scenario_file import RANDOM, built_in_scenario, find_scenario
from .keeping import kept_pieces
from .teams import Lineup, TeamSources, line_up
from .typed_options import one_of, option, team_sizes, typed_board, typed_measures, whole

MOST_EFFORT = 100
DEFAULT_EFFORT = 1
DENSITIES = ("light", "normal", "dense")


@dataclass(frozen=True)
class Request:
    """`options` is the request as a setup file records it. `kept` are the pieces taken over from another table."""

    game: Game
    scenario: Scenario
    seed: int
    board: Board
    units: str
    models: Mapping[str, int]
    measures: Mapping[str, float]
    pinned: Mapping[str, str]
    kit: Kit
    use_all: bool
    density: str
    effort: int
    symmetric: bool
    kept: tuple[Piece, ...]
    keeps_all_terrain: bool
    streets: tuple[Street, ...]
    lineup: Lineup
    eb: int | None
    zones_only: bool
    blank_secrets: bool
    options: Mapping[str, Any]

    def blank_setup(self) -> Setup:
        """All that the table's file will hold but for what the search decides."""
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
            zones_only=self.zones_only,
            teams={role: replace(team, models=()) for role, team in self.lineup.teams.items()},
            eb=self.eb,
            roll_off=self.lineup.rolls,
        )

    def dice(self, *purpose: object) -> np.random.Generator:
        return dice(self.seed, self.scenario.id, *purpose)


def dice(seed: int, *purpose: object) -> np.random.Generator:
    """Each purpose rolls its own dice, so that pinning a secret moves no piece."""
    return np.random.default_rng([seed, zlib.crc32(repr(purpose).encode())])


def new_seed() -> int:
    """Too many to try them all, since a seed gives away the secrets."""
    return randbelow(10**9)


def make_request(
    scenario_name: str | Path | Scenario,
    *,
    seed: int | None = None,
    board: str | Sequence[float | str] | None = None,
    models: str | int | Sequence[int] | None = None,
    kit: str | Path | Mapping[str, Any] | None = None,
    use_all: bool = False,
    density: str = "normal",
    effort: int = DEFAULT_EFFORT,
    symmetric: bool = False,
    measures: Mapping[str, float | str] | None = None,
    choices: Mapping[str, int | str] | None = None,
    eb: int | None = None,
    source: Setup | None = None,
    keep: Sequence[str] = (),
    teams: TeamSources = (),
    zones_only: bool = False,
    secrets: str = "roll",
    units: str | None = None,
) -> Request:
    seed = new_seed() if seed is None else whole("--seed", seed, 0, 2**63)
    eb = None if eb is None else whole("--eb", eb, 1, 100_000)
    scenario = chosen_scenario(scenario_name, seed, eb)
    game = load_game(scenario.game)
    density, secrets = one_of("--density", density, DENSITIES), one_of("--secrets", secrets, ("roll", "blank"))
    units = units and one_of("--units", units, ("in", "cm"))
    if keep and not source:
        raise BadInput("--keep needs --from, the table whose pieces are to be kept.")
    overrides = typed_measures(measures or {}, game, scenario)
    in_use = all_measures(game, scenario, {**(source.measures if source else {}), **overrides})
    in_use = {name: round(length, 4) for name, length in in_use.items()}
    with option("--set"):
        for kind in game.kinds.values():
            if kind.wall:
                kind.form(in_use)
    size = typed_board(board, game, scenario, source)
    kept = kept_pieces(source, keep or ["terrain"], scenario, in_use) if source else ()
    keeps_all_terrain = bool(source and all(p.id in {k.id for k in kept} for p in source.pieces if p.is_a("terrain")))
    stock = find_kit(game.kit_for(size, scenario.kit) if kit is None else kit, game, in_use)
    lineup = line_up(teams, scenario, game, in_use, dice(seed, scenario.id, "roll-off"))
    if teams and (models is not None or any(piece.kind == "model" for piece in kept)):
        raise BadInput("--team: the team files list the models, so leave out --models, and keep no model.")
    sizes = {role: len(team.models) for role, team in lineup.teams.items()} or team_sizes(
        models, game, scenario, source
    )
    pinned = {keyword(name): str(value).strip() for name, value in (choices or {}).items()}
    for name, choice in scenario.choices.items():
        if secrets == "blank" and choice.secret and name in pinned:
            raise BadInput(f"--choose {name}: this is a secret, which --secrets blank leaves to the player. Drop one.")
    options = {
        "board": [in_unit(size.width, game.units), in_unit(size.height, game.units)],
        "models": None if teams else list(sizes.values()),
        "teams": lineup.recorded,
        "kit": stock.recorded,
        "use_all": use_all,
        "density": density,
        "effort": whole("--effort", effort, 0, MOST_EFFORT),
        "symmetric": symmetric,
        "measures": {name: in_unit(length, game.units) for name, length in overrides.items()},
        "choices": pinned,
        "eb": eb,
        "zones_only": zones_only,
        "secrets": secrets if secrets == "blank" else None,
        "units": units,
        "keep": [piece.id for piece in kept],
    }
    return Request(
        game=game,
        scenario=scenario,
        seed=seed,
        board=size,
        units=units or (source.units if source else game.units),
        models=sizes,
        measures=in_use,
        pinned=pinned,
        kit=stock,
        use_all=use_all,
        density=density,
        effort=options["effort"],
        symmetric=symmetric,
        kept=kept,
        keeps_all_terrain=keeps_all_terrain,
        streets=source.streets if source and any(piece.is_a("terrain") for piece in kept) else (),
        lineup=lineup,
        eb=eb,
        zones_only=zones_only,
        blank_secrets=secrets == "blank",
        options={key: value for key, value in options.items() if value or key == "effort"},
    )


def chosen_scenario(name: str | Path | Scenario, seed: int, eb: int | None) -> Scenario:
    if isinstance(name, Scenario):
        return name
    return roll_mission(seed, eb) if isinstance(name, str) and keyword(name) == RANDOM else find_scenario(name)


def roll_mission(seed: int, eb: int | None) -> Scenario:
    game, die = load_game(DEFAULT_GAME), dice(seed, "mission")
    while True:
        mission = game.mission_die[die.integers(len(game.mission_die))]
        if (eb or game.team.eb) >= mission.least_eb:
            return built_in_scenario(mission.scenario)
