"""All that is settled before any map is made: each round's scenario, and each table's terrain and seeds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ...constraints.words import counted
from ...geometry.lengths import in_unit
from ...geometry.zones import Board
from ...scenarios.event_file import Event
from ...scenarios.kit_file import Kit, kit_data
from ...scenarios.registry import all_options
from ...scenarios.scenario_file import RANDOM, find_scenario
from ..api import table_request
from ..request.table_request import Request, dice, roll_mission
from .maps import MapOrder, TableOrder, own_ground
from .stock import TerrainBox, cut_down, ground_filled, share_out, word_shortage

_THIN = 0.8  # of the terrain that the density asks for, under which a stock is remarked on


def _event_seed(seed: int, *purpose: object) -> int:
    """Derive the seed of one part of an event, which no other part changes."""
    return int(dice(seed, "event", *purpose).integers(10**9))


def roll_rounds(event: Event, seed: int, is_playable: Callable[[str], bool]) -> list[str | Path]:
    """List each round's scenario. A roll is made again while some other mission has come up less often.

    A mission that is not playable, for lack of terrain, is left out unless all are.
    """
    if RANDOM not in event.rounds:
        return list(event.rounds)
    eb = event.typed.eb
    missions = [face.scenario for face in event.game.mission_die if (eb or event.game.team.eb) >= face.least_eb]
    missions = list(filter(is_playable, missions)) or missions
    played, rounds = Counter(event.rounds), list(event.rounds)
    for index in (index for index, name in enumerate(event.rounds) if name == RANDOM):
        least, first = min(played[mission] for mission in missions), _event_seed(seed, "mission", index + 1)
        rolls = (roll_mission(first + again, eb).id for again in count())
        rounds[index] = next(mission for mission in rolls if mission in missions and played[mission] == least)
        played[rounds[index]] += 1
    return rounds


@dataclass(frozen=True)
class EventPlan:
    """The order for each table, or one for all, and what the organiser should know of them."""

    tables: list[TableOrder]
    notes: list[str]


@dataclass(frozen=True)
class _Supply:
    """Terrain that may not be overdrawn, and the tables that it is for: the stock, or one table's own box."""

    source: str | Path
    kit: Kit
    tables: Sequence[int]

    @property
    def pieces(self) -> TerrainBox:
        return Counter(self.kit.pieces)


def plan_event(event: Event, seed: int) -> EventPlan:
    """Plan an event. Raises Impossible for a stock or a box that is too small."""
    supplies, alike = _supplies(event), not event.map_per_table

    def is_playable(mission: str) -> bool:
        return all(share_out(s.pieces, [_trial(event, mission, s.kit)], len(s.tables), alike) for s in supplies)

    scenarios, boxes, notes = roll_rounds(event, seed, is_playable), dict[int, Kit](), list[str]()
    for supply in supplies:
        requests = [_trial(event, scenario, supply.kit) for scenario in dict.fromkeys(scenarios)]
        if not (shares := share_out(supply.pieces, requests, len(supply.tables), alike)):
            raise word_shortage(str(supply.source), supply.pieces, requests, len(supply.tables), alike)
        boxes |= {n: cut_down(supply.kit, box, event.game) for n, box in zip(supply.tables, shares, strict=True)}
        notes += _thinness(supply, sum(shares, TerrainBox()), requests)
    numbers = range(1, (1 if alike else event.typed.tables) + 1)
    orders = [_table_order(event, seed, scenarios, table, boxes.get(table)) for table in numbers]
    return EventPlan(orders, [*notes, *_unshared_ground(event, scenarios)])


def sheet_title(event: Event, round_number: int, table: int | None) -> str:
    """Word the heading of a sheet: the event, the round and the table."""
    return f"{event.typed.name} · Round {round_number}{f' · Table {table}' if table else ''}"


def _supplies(event: Event) -> list[_Supply]:
    supplies = [_Supply(source, event.kits[source], [table]) for table, source in event.boxes.items()]
    others = [table for table in range(1, event.typed.tables + 1) if table not in event.boxes]
    return [_Supply(event.stock, event.kits[event.stock], others), *supplies] if event.stock and others else supplies


def _trial(event: Event, scenario: str | Path, kit: Kit) -> Request:
    """Make a round's request with an empty shelf, to learn its board and measures."""
    empty = kit_data(replace(kit, pieces=(), always=()), event.game.units)
    return table_request(scenario, seed=0, kit=empty, **_options(event, scenario, kit))


def _table_order(event: Event, seed: int, scenarios: Sequence[str | Path], table: int, box: Kit | None) -> TableOrder:
    """Order one table's maps. They hang on no other table, except through their share of a stock."""
    kit = box.recorded if box else event.kit or _usual_kit(event, scenarios)
    own = box or (event.kits[event.kit] if event.kit else None)
    rounds = [
        MapOrder(
            sheet_title(event, number, table if event.map_per_table else None),
            scenario,
            _event_seed(seed, number, table),
            {**_options(event, scenario, own), "kit": kit},
        )
        for number, scenario in enumerate(scenarios, 1)
    ]
    return TableOrder(rounds, event.typed.terrain == "fixed", Counter(box.pieces) if box else None)


def _usual_kit(event: Event, names: Sequence[str | Path]) -> str:
    """Pick the built-in kit that suits the largest round."""
    scenarios = [find_scenario(name) for name in names]
    boards = [Board(*(_board(event, name, None) or find_scenario(name).board or event.game.board)) for name in names]
    return event.game.kit_for(max(boards, key=lambda b: b.area), next((s.kit for s in scenarios if s.kit), None))


def _board(event: Event, name: str | Path, kit: Kit | None) -> tuple[float, float] | None:
    """Return a round's board, or None for the kit's or the scenario's own.

    Rounds that share fixed terrain take the largest board that any of them names, whatever `random` rolls.
    """
    game = event.game
    if event.typed.board or event.typed.terrain != "fixed" or (kit and kit.board):
        return event.typed.board
    ground = own_ground(find_scenario(name), game)
    named = [find_scenario(other) for other in event.rounds if other != RANDOM]
    boards = [scenario.board or game.board for scenario in named if own_ground(scenario, game) == ground]
    return max(boards, key=lambda board: board[0] * board[1], default=game.board)


def _options(event: Event, scenario: str | Path, kit: Kit | None) -> dict[str, Any]:
    """Return a round's options, but for its kit. Secrets are blank, since both players read the same sheet."""
    typed, unit, board = event.typed, event.game.units, _board(event, scenario, kit)
    given = {name: value for name, value in typed if name in all_options() and name not in ("kit", "seed")}
    measures = {name: in_unit(length, unit) for name, length in typed.measures.items()}
    lengths = {"board": board and [in_unit(side, unit) for side in board], "measures": measures}
    return {name: value for name, value in {**given, **lengths, "secrets": "blank"}.items() if value is not None}


def _thinness(supply: _Supply, shared: TerrainBox, requests: Sequence[Request]) -> Iterator[str]:
    area = sum(ground_filled(piece, requests) * number for piece, number in shared.items())
    wanted = max(request.board.area * request.game.density[request.given.density] for request in requests)
    if (share := area / wanted / len(supply.tables)) < _THIN:
        tables = f"table {supply.tables[0]}" if len(supply.tables) == 1 else "each table"
        enough = f" It would fill {counted(int(area / wanted), 'table')}." if area >= wanted else ""
        asked = f"density: {requests[0].given.density}"
        yield f"{supply.source} gives {tables} about {share:.0%} of the terrain that {asked} asks for.{enough}"


def _unshared_ground(event: Event, names: Sequence[str | Path]) -> Iterator[str]:
    """Name each round before which fixed terrain must be laid anew."""
    scenarios = [find_scenario(name) for name in names] if event.typed.terrain == "fixed" else []
    for number in range(1, len(scenarios)):
        pair = scenarios[number - 1 : number + 1]
        before, after = (own_ground(scenario, event.game) for scenario in pair)
        if before != after:
            why = f"{pair[1].name}, {after}" if after else f"{pair[0].name}, {before}"
            yield f"Rounds {number} and {number + 1} cannot share ground, so every table is laid anew: in {why}."
