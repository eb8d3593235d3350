"""Changes to a request that has no table. One is offered only once a table has been made with it."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...constraints.errors import BattlespaceError, Change, Refusal
from ...constraints.model.setup import quoted
from ...constraints.schema import LARGEST_BOARD
from ...geometry.lengths import in_unit
from ...scenarios.kit_file import NO_KIT
from ..placing.budget import Budget
from ..request.table_request import Request

_TRIAL = 1.5  # work for one try, beyond which it is no easy way out
_MOST_WORK, _ENOUGH = 6.0, 0.7  # for all tries, and for seeking a second change
_MOST_OFFERED = 2
_GROWTH = (1.25, 1.5, 2.0, 3.0, 5.0)


@dataclass(frozen=True)
class _Trial:
    """A change to try. Its `values` replace the request's options; None takes one away."""

    change: Change
    values: Mapping[str, Any]


def _use(option: str, typed: str, value: object = None) -> _Trial:
    return _Trial(Change("use", {option: typed}), {option: value or typed})


def _leave_out(*options: str) -> _Trial:
    return _Trial(Change("leave out", dict.fromkeys(options, "")), dict.fromkeys(options))


def advise(
    refusal: Refusal,
    request: Request,
    works: Callable[[Mapping[str, Any]], bool],
    budget: Budget,
    work: float,
    scale: int,
) -> None:
    """Give the refusal changes that lead to a table, or else some that might.

    `works` says whether a table comes with those options changed. `scale` is how many times the usual work a table
    takes, at the effort asked for.
    """
    found: list[_Trial] = []

    def succeeds(trial: _Trial) -> bool:
        with budget.limit(_TRIAL * scale):
            budget.spend(0.02)
            try:
                return works(trial.values)
            except BattlespaceError:
                return False
        return False

    ladders = [ladder for ladder in _ladders(request) if ladder]
    with budget.limit(min(work, _MOST_WORK * scale) - _TRIAL) as spent:
        # Every kind of change gets a try before any gets a second, since the work may run out.
        for step in range(max(map(len, ladders), default=0)):
            for ladder in ladders:
                enough = len(found) == _MOST_OFFERED or (found and spent.used > _ENOUGH * scale)
                if step < len(ladder) and not enough and succeeds(ladder[step]):
                    found.append(ladder[step])
                    ladder.clear()
    with budget.limit(2 * _TRIAL * scale):
        surest = [*_other_teams(request)[-1:], *_all_at_once(request)]
        found = found or list(islice(filter(succeeds, surest), 1))
    if found:
        refusal.changes, refusal.tried_seed = tuple(trial.change for trial in found), request.seed
    else:
        refusal.advice, refusal.changes = "No change that was tried gave a table.", _untried(request)


def _ladders(request: Request) -> Iterator[list[_Trial]]:
    """Yield, for each kind of change, its steps from the mildest."""
    yield ([_leave_out("use_all")] if request.given.use_all else [])
    yield ([_leave_out("symmetric")] if request.given.symmetric else [])
    yield _keeping_less(request)
    yield [] if request.kept else _larger_boards(request)
    yield _other_teams(request)
    overrides = dict(request.given.measures or {})
    for name in list(overrides)[:4]:
        rest = {other: value for other, value in overrides.items() if other != name}
        yield [_Trial(Change("leave out", {"measures": name}), {"measures": rest})]
    yield ([_leave_out("choices")] if request.pinned else [])
    yield [_use("kit", NO_KIT)] if request.given.kit is not None and request.kit.pieces else []


def _larger_boards(request: Request) -> list[_Trial]:
    """List larger boards. The scenario's own is among them, in place of any that is not much smaller."""
    long, short = sorted((request.board.width, request.board.height), reverse=True)
    usual = tuple(sorted(request.scenario.board or request.game.board, reverse=True))
    sizes = [tuple(min(2 * math.ceil(side * times / 2), LARGEST_BOARD) for side in (long, short)) for times in _GROWTH]
    if long < usual[0] or short < usual[1]:
        usual = (max(usual[0], math.ceil(long)), max(usual[1], math.ceil(short)))
        smaller = [size for size in sizes if 0.25 < math.prod(size) / math.prod(usual) < 0.75]
        sizes = [*smaller[-1:], usual, *(size for size in sizes if math.prod(size) > 1.2 * math.prod(usual))]
    boards = [_as_typed(size, request) for size in dict.fromkeys(sizes) if size != (long, short)]
    return [_use("board", board) for board in boards]


def _as_typed(size: tuple[float, ...], request: Request) -> str:
    """Word a board in the unit that the user reads, which is named unless it is the game's."""
    unit = "" if request.units == request.game.units else request.units
    return "x".join(f"{math.ceil(in_unit(side, request.units, 2))}{unit}" for side in size)


def _other_teams(request: Request) -> list[_Trial]:
    """List smaller teams, or the usual number where a team is smaller than that."""
    if request.lineup.teams:
        return []
    sizes, usual = list(request.models.values()), request.game.team.models
    caps = [max(sizes) * 2 // 3, max(sizes) // 3, usual] if max(sizes) > usual else [max(sizes) // 2]
    teams = [tuple(max(size, usual) for size in sizes)] if min(sizes) < 3 else []
    teams += [tuple(min(size, cap) for size in sizes) for cap in sorted(caps, reverse=True) if cap > 1]
    typed = [",".join(map(str, team[:1] if len(set(team)) == 1 else team)) for team in dict.fromkeys(teams)]
    return [_use("models", models) for models in typed]


def _keeping_less(request: Request) -> list[_Trial]:
    """List less to keep: the terrain alone, then without one kind of the kept pieces, and at last nothing."""
    kinds = list(dict.fromkeys(piece.kind for piece in request.kept))
    rests = [[kind for kind in kinds if kind != dropped] for dropped in kinds]
    is_mixed = len({piece.is_a("terrain") for piece in request.kept}) > 1
    keeps = (["terrain"] if is_mixed else []) + [",".join(rest) for rest in rests if rest]
    fewer = [_use("keep", quoted(keep), [keep]) for keep in keeps[:3]]
    return [*fewer, _leave_out("source", "keep")] if kinds else []


def _all_at_once(request: Request) -> list[_Trial]:
    """Try the scenario as it comes, for a request that is too much in several ways."""
    binding = ("board", "models", "use_all", "symmetric", "measures", "kit", "choices", "source", "keep")
    given = [name for name in binding if getattr(request.given, name)]
    return [_leave_out(*given)] if len(given) > 1 else []


def _untried(request: Request) -> tuple[Change, ...]:
    in_files = Change("fewer models or smaller bases in the team files")
    changes = list(likely_changes(request, in_files if request.lineup.teams else Change("fewer", {"models": ""})))
    if request.lineup.rolls:
        changes.insert(2, Change("other roles with", {"teams": "ROLE=FILE"}))
    if request.scenario.typed:
        changes.append(Change("changing the scenario's file"))
    return tuple(changes)


def likely_changes(request: Request, smaller_teams: Change) -> Iterator[Change]:
    """List changes that make more room, untried."""
    yield Change("keeping fewer pieces") if request.kept else Change("a larger", {"board": ""})
    yield smaller_teams
    yield from (Change("leaving out", {name: ""}) for name in ("use_all", "symmetric") if getattr(request.given, name))
    if "measures" in request.options:
        yield Change("other values for", {"measures": ""})
