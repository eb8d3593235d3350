"""A scenario tried over seeds, boards and team sizes, on all cores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.sweep_result import Cell, FailedTrial, Landing, Sweep, Walks, lean_of
from ...geometry.lengths import in_unit
from ...geometry.zones import Board
from ...scenarios.catalogue import load_game
from ...scenarios.options import whole
from ..api import check, require_options
from ..process_pool import Progress, workers
from ..registry import plugin_for
from ..request.parsing import read_board, team_sizes
from .positions import landing_of
from .tightness import room_left
from .trials import try_for_table, walks_on

DEFAULT_SEEDS, MOST_SEEDS = 16, 1000
_BOARD_SCALES = (0.8, 2 / 3, 0.55)  # of the game's usual board: 24x18, 20x15 and 16x12 from 30x22
_TEAM_SCALES = (2, 3)
_SEEDS_ELSEWHERE = 2
_MEASURED_FOR_ROOM = 3

Teams = tuple[int, ...]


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
    seeds = None if seeds is None else whole("seeds", seeds, 1, MOST_SEEDS)
    trials = []
    for board in _boards(boards, scenario, game) if "board" in known else [None]:
        for teams in _teams(models, scenario, game) if "models" in known else [None]:
            studied = not trials
            more = {"board": board and [in_unit(side, game.units) for side in (board.width, board.height)]}
            more |= {"models": teams, "effort": 0 if "effort" in known and not studied else None}
            given = {key: value for key, value in {**options, **more}.items() if value or value == 0}
            trials += [
                Trial(scenario, board, teams, seed, given, studied, studied and seed <= _MEASURED_FOR_ROOM)
                for seed in range(1, 1 + (seeds or (DEFAULT_SEEDS if studied else _SEEDS_ELSEWHERE)))
            ]
    return trials


def _boards(typed: Sequence[str], scenario: Scenario, game: Game) -> list[Board]:
    if typed:
        return list(dict.fromkeys(read_board(text, game, scenario, None) for text in typed))
    smaller = [[max(round(in_unit(side * scale, game.units)), 1) for side in game.board] for scale in _BOARD_SCALES]
    usual = read_board(None, game, scenario, None)
    short, long = sorted(game.board)
    doubled = Board(max(2 * short, long), min(2 * short, long))  # two boards side by side
    others = [doubled, Board(long, short), *(read_board(size, game, scenario, None) for size in smaller)]
    return list(dict.fromkeys([usual, *others]))


def _teams(typed: Sequence[str], scenario: Scenario, game: Game) -> list[Teams]:
    sizes = typed or [game.team.models * scale for scale in (1, *_TEAM_SCALES)]
    return list(dict.fromkeys(tuple(team_sizes(size, game, scenario, None).values()) for size in sizes))


def outcome_of(trial: Trial) -> Outcome:
    setup = try_for_table(trial.scenario, trial.seed, trial.options)
    if isinstance(setup, FailedTrial):
        return Outcome(setup)
    if not trial.studied or not trial.board:
        return Outcome()
    verdict = check(setup)
    room = room_left(verdict.table) if trial.measures_room else {}
    return Outcome(None, walks_on(verdict.metrics), landing_of(verdict.table), room)


def sweep(trials: Sequence[Trial], step: Progress) -> Sweep:
    outcomes = []
    with workers() as pool:
        for outcome in pool.map(outcome_of, trials):
            outcomes.append(outcome)
            step()
    return summed_up(trials, outcomes)


def summed_up(trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Sweep:
    scenario = trials[0].scenario
    cells: dict[tuple[Board | None, Teams | None], list[FailedTrial | None]] = {}
    for trial, outcome in zip(trials, outcomes, strict=True):
        cells.setdefault((trial.board, trial.models), []).append(outcome.refusal)
    rooms = [outcome.room for outcome in outcomes if outcome.room]
    measured = Counter(rule for room in rooms for rule in room)
    return Sweep(
        game=load_game(scenario.game),
        scenario=scenario,
        cells=tuple(Cell(*key, len(found), tuple(filter(None, found))) for key, found in cells.items()),
        lean=lean_of([outcome.walks for outcome in outcomes]),
        room={rule: sum(room[rule] for room in rooms if rule in room) / count for rule, count in measured.items()},
        landings=tuple(outcome.landing for outcome in outcomes if outcome.landing),
    )
