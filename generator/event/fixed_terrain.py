"""One layout for all the rounds of a table, of which a round changes only what its scenario demands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice, pairwise

from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ..mending.make_room import generate_making_room
from ..mending.terrain_changes import changes_between, renamed_after
from ..request.table_request import Request
from ..search.search import generate_setup
from .needs import needs_of
from .orders import MapOrder

_MOST_LAYOUTS, _MOST_FITTINGS = 3, 6  # tried for a table, and rounds fitted to them in all
_FEW_CHANGES = 2  # pieces between two rounds, which no other layout is tried to better
_NO_CHANGES = "None: leave the terrain as it is."


def own_ground(scenario: Scenario, game: Game) -> str:
    """Say why a scenario cannot be played on the usual ground. Those with the same reason can share theirs."""
    if "terrain" in scenario.no_more:
        return "no other terrain is allowed"
    areas = [step.kind[0] for step in scenario.setup if step.fill and "open" in game.kinds[step.kind[0]].traits]
    return f"part of the table is {areas[0]}" if areas else ""


def fixed_maps(orders: Sequence[MapOrder]) -> list[tuple[Setup, int | None]]:
    """Make each round's map, with the number of pieces that change for it, or None where all is laid anew."""
    requests, setups = [order.request() for order in orders], dict[int, Setup]()
    grounds = [(own_ground(request.scenario, request.game), request.board) for request in requests]
    for ground in dict.fromkeys(grounds):
        shared = [index for index, other in enumerate(grounds) if other == ground]
        made = _best_layout([orders[index] for index in shared], [requests[index] for index in shared])
        setups.update(zip(shared, made, strict=True))
    maps: list[tuple[Setup, int | None]] = [(replace(setups[0], changes=()), None)]
    for index in range(1, len(orders)):
        before, setup = maps[-1][0], setups[index]
        if grounds[index] != grounds[index - 1]:
            anew = f"Clear the table and lay it anew: this round cannot share ground with {before.scenario.name}."
            maps.append((replace(setup, changes=(anew,)), None))
            continue
        setup = renamed_after(_terrain(before), setup)
        changes = changes_between(_terrain(before), setup)
        lines = tuple(change.text for change in changes) or (_NO_CHANGES,)
        maps.append((replace(setup, changes=lines), sum(change.pieces for change in changes)))
    return maps


def _terrain(setup: Setup) -> list[Piece]:
    return [piece for piece in setup.pieces if piece.is_a("terrain")]


def _best_layout(orders: Sequence[MapOrder], requests: Sequence[Request]) -> list[Setup]:
    """Lay the ground out for one round and fit the others to it. Of a few tries, the fewest changes win."""
    tried: list[tuple[int, list[Setup]]] = []
    firsts = _by_demands(requests)
    layouts = min(_MOST_LAYOUTS, max(_MOST_FITTINGS // max(len(orders) - 1, 1), 1))
    for step, first in enumerate(islice(cycle(firsts) if requests[0].given.effort else firsts, layouts)):
        with orders[first].named_in_errors():
            laid = {first: generate_setup(orders[first].reseeded(step).request())}
        for index in _outwards(first, len(orders)):
            source = _source_for(index, laid, requests)
            with orders[index].named_in_errors():
                laid[index] = generate_making_room(orders[index].request(source=source, make_room=True))
        setups = [laid[index] for index in range(len(orders))]
        changed = [sum(one.pieces for one in changes_between(_terrain(old), new)) for old, new in pairwise(setups)]
        tried.append((sum(changed), setups))
        if max(changed, default=0) <= _FEW_CHANGES:
            break
    return min(tried, key=lambda one: one[0])[1]


def _lays_a_row(request: Request) -> bool:
    """Whether the scenario builds a barricade, which would spoil the other rounds if it were left standing."""
    return any(need.by_length for need in needs_of(request))


def _by_demands(requests: Sequence[Request]) -> list[int]:
    """List the rounds that the layout may be made for: those that demand terrain, the one that demands most first."""

    def demanded(request: Request) -> float:
        usual = request.game.usual_piece
        return sum(need.amount * usual(need.kinds[0], request.measures).form.area for need in needs_of(request))

    areas = {index: demanded(request) for index, request in enumerate(requests) if not _lays_a_row(request)}
    ranked = sorted(areas, key=lambda index: -areas[index])
    return [index for index in ranked if areas[index]] or ranked or [0]


def _outwards(first: int, rounds: int) -> Iterator[int]:
    yield from range(first + 1, rounds)
    yield from range(first - 1, -1, -1)


def _source_for(index: int, laid: Mapping[int, Setup], requests: Sequence[Request]) -> Setup:
    """Pick the nearest round that is laid already. One with a barricade serves only another such."""
    wanted = _lays_a_row(requests[index])
    return laid[min(laid, key=lambda other: (_lays_a_row(requests[other]) and not wanted, abs(other - index)))]
