"""The options that several games have, read from what a user typed."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...constraints.errors import BadOption, unknown
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.schema import MOST_MODELS, fitting_board
from ...constraints.words import keyword, listed
from ...geometry.lengths import parse_board, parse_size, split_pair
from ...geometry.tape import round_as_sold
from ...geometry.zones import Board
from ...scenarios.options import option, whole


def read_board(
    typed: str | Sequence[float | str] | None, game: Game, scenario: Scenario, source: Setup | None
) -> Board:
    if typed is None:
        usual = scenario.board or game.board
        return source.board if source else Board(max(usual), min(usual))
    with option("board"):
        long, short = (round_as_sold(side) for side in parse_board(typed, game.units))
        if source and not np.allclose(sorted((source.board.width, source.board.height)), (short, long), atol=0.001):
            raise ValueError("kept pieces stay on their own board. Leave this option out")
        return source.board if source else Board(*fitting_board((long, short), game.units))


def team_sizes(
    typed: str | int | Sequence[int] | None, game: Game, scenario: Scenario, source: Setup | None
) -> dict[str, int]:
    roles = scenario.roles
    if typed is None:
        before = [piece.side for piece in source.pieces if piece.kind == "model"] if source else []
        return {role: before.count(role) or game.team.models for role in roles}
    return dict(zip(roles, parse_team_sizes(typed, roles, MOST_MODELS), strict=True))


def parse_team_sizes(typed: str | int | Sequence[int], roles: Sequence[str], most: int) -> list[int]:
    """Read a size for each role. One number serves all."""
    sizes = typed.split(",") if isinstance(typed, str) else list(typed) if isinstance(typed, Sequence) else [typed]
    if len(sizes) not in (1, len(roles)):
        raise BadOption("models", f"give one size for every team, or {len(roles)} sizes: for {listed(roles)}.")
    return [whole("models", size, 1, most) for size in sizes] * (len(roles) // len(sizes))


def read_measures(typed: Mapping[str, float | str], game: Game, scenario: Scenario) -> dict[str, float]:
    """Read `--set`. A kind's name sets both of its sides at once: `container=6x2.5`."""
    measures, known = {}, [*game.measures, *scenario.measures]
    sized = {name: kind.size for name, kind in game.kinds.items() if kind.size and len(set(kind.size)) == 2}
    for name, value in typed.items():
        with option("measures", name):
            if (word := keyword(name)) in known:
                measures[word] = parse_size(value, game.units)
            elif word in sized and isinstance(sides := split_pair(str(value)), list):
                measures |= {key: parse_size(side, game.units) for key, side in zip(sized[word], sides, strict=True)}
            else:
                raise ValueError(unknown("measure", name, [*known, *sized]))
    return measures
