"""A scenario tried over seeds, boards and team sizes: how often it works, how tight it is, and where pieces land."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np
import shapely
from shapely.affinity import affine_transform

from ..constraints.errors import Impossible, Refusal
from ..constraints.model.game import Game
from ..constraints.model.pieces import Piece
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup
from ..constraints.model.table import Table
from ..constraints.report import TableMetrics
from ..constraints.rules.rule_set import RuleSet
from ..constraints.sweep_result import Cell, FailedTrial, Landing, Sweep, Walks, lean_of
from ..constraints.words import plural
from ..geometry.lengths import in_unit
from ..geometry.shapes import Poses
from ..geometry.zones import OPPOSITE, Board, Feature
from ..output.sections.setup_notes import called
from ..scenarios.catalogue import load_game
from ..scenarios.options import whole
from .api import check, read_arguments, require_options
from .process_pool import Progress, workers
from .registry import plugin_for
from .request.table_request import read_board, team_sizes

_SWAPPED = {"west": "south", "south": "west", "east": "north", "north": "east"}
_PREFERRED = ("west", "south", "east", "north")

_POINTS_A_SIDE = 40
_DEFAULT_SEEDS, _MOST_SEEDS = 16, 1000
_BOARD_SCALES = (0.8, 2 / 3, 0.55)  # of the game's usual board: 24x18, 20x15 and 16x12 from 30x22
_TEAM_SCALES = (2, 3)
_SEEDS_ELSEWHERE = 2
_MEASURED_FOR_ROOM = 3

Teams = tuple[int, ...]


def landing_of(table: Table) -> Landing:
    """Record where pieces landed, flipped so that the players' choices lie as far west and south as they can.

    No flip makes a long edge a short one, so such choices stay apart.
    """
    board = table.board
    pieces = {f"{role} models": [] for role in table.scenario.roles} | {"tokens": [], "terrain": []}
    for piece in table.placed():
        if not piece.is_water:
            pieces.setdefault(_layer(piece), []).append(piece.shape.polygon)

    def rank(flip: tuple[bool, bool, bool]) -> list[list[int]]:
        return [[_PREFERRED.index(word) for word in _flip_feature(f, *flip).compass] for f in table.choices.values()]

    across, up, swapped = flip = min(product((False, True), (False, True), {False, board.is_square}), key=rank)
    x, y = ((-1, 0, board.width) if across else (1, 0, 0)), ((0, -1, board.height) if up else (0, 1, 0))
    x, y = (y, x) if swapped else (x, y)
    matrix = (*x[:2], *y[:2], x[2], y[2])
    return Landing(
        board,
        tuple((called(name, table), _flip_feature(feature, *flip).word) for name, feature in table.choices.items()),
        {layer: affine_transform(shapely.union_all(shapes), matrix) for layer, shapes in pieces.items() if shapes},
    )


def _layer(piece: Piece) -> str:
    if piece.kind == "model":
        return f"{piece.side} models"
    if not piece.is_a("terrain"):
        return "tokens"
    return f"{plural(piece.noun)} on top" if piece.supports else "terrain"


def _flip_feature(feature: Feature, across: bool, up: bool, swapped: bool) -> Feature:
    words = [OPPOSITE[word] if (across if word in ("west", "east") else up) else word for word in feature.compass]
    if swapped:
        words = [_SWAPPED[word] for word in reversed(words)]  # a quarter's north or south comes first
    return Feature(feature.kind, tuple(words))


def room_left(table: Table) -> dict[str, float]:
    """Measure, for each rule, the share of the table where one of its pieces could stand by that rule alone.

    Rules that give a piece an exact spot are left out, as are those of the whole game and those that deny no ground.
    """
    steps = (np.arange(_POINTS_A_SIDE) + 0.5) / _POINTS_A_SIDE
    points = np.array([(x * table.board.width, y * table.board.height) for x in steps for y in steps])
    common, shares = {rule.id for rule in table.game.rules}, {}
    for rule in table.plain_rules("error", "warning"):
        pieces = [piece for piece in table.placed(rule.pieces) if not piece.supports]
        if pieces and rule.id not in common and rule.spots(pieces[0], table) is None:
            legal = RuleSet([rule]).legal(pieces[0], Poses(pieces[0].form, points, pieces[0].angle), table)
            if len(legal) < len(points):
                shares[rule.id] = min(shares.get(rule.id, 1.0), len(legal) / len(points))
    return shares


def try_for_table(scenario: Scenario, seed: int, options: Mapping[str, Any]) -> Setup | FailedTrial:
    """Try briefly for a table, with these options of `generate`."""
    game = load_game(scenario.game)
    try:
        return plugin_for(game).generate_briefly(*read_arguments(scenario, seed, options))
    except Refusal as error:
        # Nearly every proof leans on the rules of any table, which tell a designer nothing.
        own = tuple(rule for rule in error.rules if rule not in {common.id for common in game.rules})
        outcome = "impossible" if isinstance(error, Impossible) else "not_found"
        return FailedTrial(outcome, own or error.rules, error.reason)


def walks_on(play: TableMetrics) -> Walks:
    """Measure each side's mean walk to the tokens, as the report does. Where there is none, to the centre."""
    if len(play.teams) < 2:
        return Walks()
    if play.walks:
        walks = Walks("tokens", play.mean_walks)
    else:
        paths, starts = play.routes.paths, [[model.pose.middles for model in team] for team in play.teams.values()]
        centre = paths.standing_at(np.array([play.table.board.centre]))
        lengths = paths.walks([paths.standing_at(np.vstack(points)) for points in starts], centre)[:, 0]
        walks = Walks("centre", dict(zip(play.teams, map(float, lengths), strict=True)))
    return walks if np.isfinite(list(walks.by_side.values())).all() else Walks()


@dataclass(frozen=True)
class Trial:
    """The tables of a `studied` trial are made as `generate` makes them, and measured. Others need only be legal."""

    scenario: Scenario
    board: Board | None
    models: Teams | None
    seed: int
    options: Mapping[str, Any]
    studied: bool
    measures_room: bool = False


@dataclass(frozen=True)
class Outcome:
    """What one trial found, as plain data, since it comes back from another process."""

    refusal: FailedTrial | None = None
    walks: Walks = field(default_factory=Walks)
    landing: Landing | None = None
    room: Mapping[str, float] = field(default_factory=dict)


def trials_for(
    scenario: Scenario,
    seeds: int | None = None,
    boards: Sequence[str] = (),
    models: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> list[Trial]:
    """List a trial for every board and size of team. The first is studied and, without `seeds`, tried most."""
    game, options = load_game(scenario.game), dict(options or {})
    known = plugin_for(game).options.model_fields
    require_options([name for name, value in {"board": boards, "models": models, **options}.items() if value], game)
    seeds = None if seeds is None else whole("seeds", seeds, 1, _MOST_SEEDS)
    trials = []
    for board in _boards(boards, scenario, game) if "board" in known else [None]:
        for teams in _teams(models, scenario, game) if "models" in known else [None]:
            studied = not trials
            more = {"board": board and [in_unit(side, game.units) for side in (board.width, board.height)]}
            more |= {"models": teams, "effort": 0 if "effort" in known and not studied else None}
            given = {key: value for key, value in {**options, **more}.items() if value or value == 0}
            trials += [
                Trial(scenario, board, teams, seed, given, studied, studied and seed <= _MEASURED_FOR_ROOM)
                for seed in range(1, 1 + (seeds or (_DEFAULT_SEEDS if studied else _SEEDS_ELSEWHERE)))
            ]
    return trials


def _boards(typed: Sequence[str], scenario: Scenario, game: Game) -> list[Board]:
    if typed:
        return list(dict.fromkeys(read_board(text, game, scenario, None) for text in typed))
    smaller = [[max(round(in_unit(side * scale, game.units)), 1) for side in game.board] for scale in _BOARD_SCALES]
    usual = read_board(None, game, scenario, None)
    short, long = sorted(game.board)
    doubled = scenario.laid_out((2 * short, long), game)  # two boards side by side
    others = [read_board(size, game, scenario, None) for size in smaller]
    return list(dict.fromkeys([usual, doubled, scenario.laid_out(game.board, game), *others]))


def _teams(typed: Sequence[str], scenario: Scenario, game: Game) -> list[Teams]:
    sizes = typed or [game.team.models * scale for scale in (1, *_TEAM_SCALES)]
    return list(dict.fromkeys(tuple(team_sizes(size, game, scenario, None).values()) for size in sizes))


def _outcome_of(trial: Trial) -> Outcome:
    setup = try_for_table(trial.scenario, trial.seed, trial.options)
    if isinstance(setup, FailedTrial):
        return Outcome(setup)
    if not trial.studied or not trial.board:
        return Outcome()
    verdict = check(setup)
    room = room_left(verdict.table) if trial.measures_room else {}
    return Outcome(None, walks_on(verdict.metrics), landing_of(verdict.table), room)


def sweep(trials: Sequence[Trial], step: Progress) -> Sweep:
    """Run the trials on all cores, and sum them up."""
    scenario, outcomes = trials[0].scenario, list[Outcome]()
    cells: dict[tuple[Board | None, Teams | None], list[FailedTrial | None]] = {}
    with workers() as pool:
        for trial, outcome in zip(trials, pool.map(_outcome_of, trials), strict=True):
            outcomes.append(outcome)
            cells.setdefault((trial.board, trial.models), []).append(outcome.refusal)
            step()
    rooms = [outcome.room for outcome in outcomes]
    return Sweep(
        game=load_game(scenario.game),
        scenario=scenario,
        cells=tuple(Cell(*key, len(found), tuple(filter(None, found))) for key, found in cells.items()),
        lean=lean_of([outcome.walks for outcome in outcomes]),
        room={rule: fmean(room[rule] for room in rooms if rule in room) for measured in rooms for rule in measured},
        landings=tuple(outcome.landing for outcome in outcomes if outcome.landing),
    )
