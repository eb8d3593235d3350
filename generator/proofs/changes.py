"""Changes to a request that has no table. One is offered only once a table has been made with it."""

import math
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...constraints.errors import BattlespaceError
from ...constraints.limits import LARGEST_BOARD
from ...constraints.words import listed
from ...geometry.lengths import in_unit
from ..effort import allowance, spend
from ..request import Request, make_request

_TRIAL = 1.5  # work for one try, beyond which it is no easy way out
_MOST_WORK, _ENOUGH = 6.0, 0.7  # for all tries, and for seeking a second change
_MOST_OFFERED = 2
_GROWTH = (1.25, 1.5, 2.0, 3.0, 5.0)


@dataclass(frozen=True)
class Change:
    """`options` replace those of the request; None takes one away."""

    words: str
    options: Mapping[str, Any]


def advice(
    request: Request, options: Mapping[str, Any], works: Callable[[Request], bool], work: float, scale: int
) -> str:
    """`options` are those that made the request. `works` says whether a table comes of another, within `work`.

    `scale` is how many times the usual work a table takes, at the effort asked for.
    """
    found: list[Change] = []

    def succeeds(change: Change) -> bool:
        changed = {name: value for name, value in {**options, **change.options}.items() if value is not None}
        with allowance(_TRIAL * scale):
            spend(0.02)
            try:
                return works(make_request(request.scenario, seed=request.seed, **changed))
            except BattlespaceError:
                return False
        return False

    ladders = [ladder for ladder in _ladders(request, options) if ladder]
    with allowance(min(work, _MOST_WORK * scale) - _TRIAL) as spent:
        # Every kind of change gets a try before any gets a second, since the work may run out.
        for step in range(max(map(len, ladders), default=0)):
            for ladder in ladders:
                enough = len(found) == _MOST_OFFERED or (found and spent.used > _ENOUGH * scale)
                if step < len(ladder) and not enough and succeeds(ladder[step]):
                    found.append(ladder[step])
                    ladder.clear()
    with allowance(2 * _TRIAL * scale):
        surest = [*_other_teams(request)[-1:], *_all_at_once(options)]
        found = found or list(islice(filter(succeeds, surest), 1))
    if not found:
        return f"No change that was tried gave a table. Try {_untried(request)}."
    return f"Tried with --seed {request.seed}, and gives a table: {', or '.join(change.words for change in found)}."


def _ladders(request: Request, options: Mapping[str, Any]) -> Iterator[list[Change]]:
    """For each kind of change, its steps from the mildest."""
    yield [Change("leave out --use-all", {"use_all": None})] * request.use_all
    yield [Change("leave out --symmetric", {"symmetric": None})] * request.symmetric
    yield _keeping_less(request)
    yield [] if request.kept else _larger_boards(request)
    yield _other_teams(request)
    overrides = dict(options.get("measures") or {})
    for name in list(overrides)[:4]:
        rest = {other: value for other, value in overrides.items() if other != name}
        yield [Change(f"leave out --set {name}", {"measures": rest})]
    yield [Change("leave out --choose", {"choices": None})] * bool(request.pinned)
    yield [Change("use --kit none", {"kit": "none"})] * ("kit" in options and bool(request.kit.pieces))


def _larger_boards(request: Request) -> list[Change]:
    """The scenario's own board is among them, in place of any that is not much smaller."""
    long, short = sorted((request.board.width, request.board.height), reverse=True)
    usual = tuple(sorted(request.scenario.board or request.game.board, reverse=True))
    sizes = [tuple(min(2 * math.ceil(side * times / 2), LARGEST_BOARD) for side in (long, short)) for times in _GROWTH]
    if long < usual[0] or short < usual[1]:
        usual = (max(usual[0], math.ceil(long)), max(usual[1], math.ceil(short)))
        smaller = [size for size in sizes if 0.25 < math.prod(size) / math.prod(usual) < 0.75]
        sizes = [*smaller[-1:], usual, *(size for size in sizes if math.prod(size) > 1.2 * math.prod(usual))]
    boards = [_as_typed(size, request) for size in dict.fromkeys(sizes) if size != (long, short)]
    return [Change(f"use --board {board}", {"board": board}) for board in boards]


def _as_typed(size: tuple[float, ...], request: Request) -> str:
    """In the unit that the user reads. A bare length is in the game's."""
    if request.units == request.game.units:
        return "x".join(f"{side:g}" for side in size)
    return "x".join(f"{math.ceil(in_unit(side, request.units))}{request.units}" for side in size)


def _other_teams(request: Request) -> list[Change]:
    """Fewer models, or the usual number where a team is smaller than that."""
    if request.lineup.teams:
        return []
    sizes, usual = list(request.models.values()), request.game.team.models
    caps = [max(sizes) * 2 // 3, max(sizes) // 3, usual] if max(sizes) > usual else [max(sizes) // 2]
    teams = [tuple(max(size, usual) for size in sizes)] * (min(sizes) < 3)
    teams += [tuple(min(size, cap) for size in sizes) for cap in sorted(caps, reverse=True) if cap > 1]
    typed = [",".join(map(str, team[:1] if len(set(team)) == 1 else team)) for team in dict.fromkeys(teams)]
    return [Change(f"use --models {models}", {"models": models}) for models in typed]


def _keeping_less(request: Request) -> list[Change]:
    """The terrain alone, then without one kind of the kept pieces, and at last without any."""
    kinds = list(dict.fromkeys(piece.kind for piece in request.kept))
    rests = [[kind for kind in kinds if kind != dropped] for dropped in kinds]
    is_mixed = len({piece.is_a("terrain") for piece in request.kept}) > 1
    keeps = ["terrain"] * is_mixed + [",".join(rest) for rest in rests if rest]
    fewer = [Change(f"use --keep {shlex.quote(keep)}", {"keep": [keep]}) for keep in keeps[:3]]
    return [*fewer, Change("leave out --from and --keep", {"source": None, "keep": None})] * bool(kinds)


def _all_at_once(options: Mapping[str, Any]) -> list[Change]:
    """The scenario as it comes, for a request that is too much in several ways."""
    flags = {"board": "board", "models": "models", "use_all": "use-all", "symmetric": "symmetric", "measures": "set"}
    flags |= {"kit": "kit", "choices": "choose", "source": "from", "keep": "keep"}
    given = {name: f"--{flag}" for name, flag in flags.items() if options.get(name)}
    return [Change(f"leave out {listed(given.values())}", dict.fromkeys(given))] * (len(given) > 1)


def _untried(request: Request) -> str:
    changes = ["keeping fewer pieces" if request.kept else "a larger --board"]
    changes += ["fewer models or smaller bases in the team files" if request.lineup.teams else "fewer --models"]
    changes += ["other roles with --team ROLE=FILE"] * bool(request.lineup.rolls)
    changes += ["leaving out --use-all"] * request.use_all + ["leaving out --symmetric"] * request.symmetric
    changes += ["other values for --set"] * ("measures" in request.options)
    changes += ["changing the scenario's file"] * bool(request.scenario.typed)
    return listed(changes, "or")
