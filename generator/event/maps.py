"""The work on one table of an event: one layout for all its rounds, and a sheet for each.

It runs in another process, so what it is asked and what it gives are plain data.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import Any

from ...constraints.errors import BattlespaceError, NoTableFound
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed
from ...output.pages.columns import Pages
from ...output.pages.events import MapFigures, figures_of, supplies_for
from ...output.pages.sheet import sheet_pages
from ...scenarios.formats.document import parse_document
from ...scenarios.kit_file import terrain_among
from ...scenarios.setups.file import setup_from, setup_text
from ..api import check, table_request
from ..mending.changes import changes_between, renamed_after
from ..mending.make_room import generate_making_room
from ..request.table_request import Request
from ..search.search import generate_setup
from ..turns.play import leave_to_players
from .stock import TerrainBox, lay_out_box, needs_of

_MOST_LAYOUTS, _MOST_FITTINGS = 3, 6  # tried for a table, and rounds fitted to them in all
_MOST_TRIES, _SEEDS_A_TRY = 3, 1000
_FEW_CHANGES = 2  # pieces between two rounds, which no other layout is tried to better
_NO_CHANGES = "None: leave the terrain as it is."

Maps = list[tuple[Setup, int | None]]  # each round's, with how many pieces change for it where terrain is fixed


@dataclass(frozen=True)
class MapOrder:
    """One map to make. `options` are those of `generate`."""

    title: str
    scenario: str | Path
    seed: int
    options: dict[str, Any]

    def request(self, **more: Any) -> Request:
        """Settle its options, with some more."""
        return table_request(self.scenario, seed=self.seed, **self.options, **more)

    def lay_out(self, box: TerrainBox, seed: int) -> Setup:
        return lay_out_box(replace(self, seed=seed).request(), box)

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Have an error say which round and table it is about."""
        try:
            yield
        except BattlespaceError as error:
            error.where = self.title
            raise


@dataclass(frozen=True)
class TableOrder:
    """One table's rounds. With a `limit`, they may use no terrain but that."""

    rounds: list[MapOrder]
    fixed_terrain: bool
    limit: TerrainBox | None


def own_ground(scenario: Scenario, game: Game) -> str:
    """Say why a scenario cannot be played on the usual ground. Those with the same reason can share theirs."""
    if "terrain" in scenario.no_more:
        return "no other terrain is allowed"
    areas = [step.kind[0] for step in scenario.setup if step.fill and "open" in game.kinds[step.kind[0]].traits]
    return f"part of the table is {areas[0]}" if areas else ""


def fixed_maps(orders: Sequence[MapOrder]) -> Maps:
    """Make each round's map, with the number of pieces that change for it, or None where all is laid anew."""
    requests, setups = [order.request() for order in orders], dict[int, Setup]()
    grounds = [(own_ground(request.scenario, request.game), request.board) for request in requests]
    for ground in dict.fromkeys(grounds):
        shared = [index for index, other in enumerate(grounds) if other == ground]
        made = _best_layout([orders[index] for index in shared], [requests[index] for index in shared])
        setups.update(zip(shared, made, strict=True))
    maps: Maps = [(replace(setups[0], changes=()), None)]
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
    # A barricade would spoil the other rounds if it were left standing.
    has_row = [any(need.by_length for need in needs_of(request)) for request in requests]
    firsts = _by_demands({index: request for index, request in enumerate(requests) if not has_row[index]})
    layouts = min(_MOST_LAYOUTS, max(_MOST_FITTINGS // max(len(orders) - 1, 1), 1))
    for step, first in enumerate(islice(cycle(firsts) if requests[0].given.effort else firsts, layouts)):
        with orders[first].named_in_errors():
            laid = {first: generate_setup(replace(orders[first], seed=orders[first].seed + step).request())}
        for index in (*range(first + 1, len(orders)), *reversed(range(first))):
            # The nearest round that is laid already. One with a barricade serves only another such.
            source = laid[min(laid, key=lambda other: (has_row[other] > has_row[index], abs(other - index)))]
            with orders[index].named_in_errors():
                laid[index] = generate_making_room(orders[index].request(source=source, make_room=True))
        setups = [laid[index] for index in range(len(orders))]
        changed = [sum(one.pieces for one in changes_between(_terrain(old), new)) for old, new in pairwise(setups)]
        tried.append((sum(changed), setups))
        if max(changed, default=0) <= _FEW_CHANGES:
            break
    return min(tried, key=lambda one: one[0])[1]


def _by_demands(requests: Mapping[int, Request]) -> list[int]:
    """List the rounds that the layout may be made for: those that demand terrain, the one that demands most first."""

    def demanded(request: Request) -> float:
        usual = request.game.usual_piece
        return sum(need.amount * usual(need.kinds[0], request.measures).form.area for need in needs_of(request))

    areas = {index: demanded(request) for index, request in requests.items()}
    ranked = sorted(areas, key=lambda index: -areas[index])
    return [index for index in ranked if areas[index]] or ranked or [0]


@dataclass(frozen=True)
class RoundMap:
    """A map as the text of its setup file. `standing` are the ids of the terrain that stays from the round before."""

    file: str
    makeup: Hashable  # its board and its kinds of piece, on which its briefing depends
    standing: frozenset[str]
    figures: MapFigures

    def read(self) -> Setup:
        """Read the setup back, as `render` would."""
        return setup_from(parse_document(self.file, self.figures.scenario, is_json=False))

    def draw_sheet(self, heading: str, paper: str) -> Pages:
        """Draw the sheet, which lists only what is not standing."""
        return sheet_pages(self.read(), paper=paper, heading=heading, briefing=False, standing=self.standing)


@dataclass(frozen=True)
class TableMaps:
    """One table's day: its map for each round, the terrain that it uses, and all that must be packed."""

    maps: list[RoundMap]
    box: TerrainBox
    supplies: Counter[str]


def make_maps(order: TableOrder) -> TableMaps:
    """Make one table's map for each round."""
    maps, box = _within_limit(order)
    made, before = list[RoundMap](), set[object]()
    for one, (setup, changed) in zip(order.rounds, maps, strict=True):
        places = {(piece.id, piece.at, piece.angle, piece.on_top_of): piece.id for piece in _terrain(setup)}
        standing = frozenset(key for place, key in places.items() if place in before and changed is not None)
        # What is left on the shelf is not packed, so it is nothing to the players.
        notes = tuple(note for note in setup.notes if not note.startswith("Left on the shelf"))
        file = setup_text(replace(setup, title=one.title, notes=notes))
        figures = figures_of(setup, check(setup).report(), changed)
        makeup = setup.board.width, setup.board.height, frozenset(piece.kind for piece in setup.pieces)
        made.append(RoundMap(file, makeup, standing, figures))
        before = set(places)
    return TableMaps(made, box, supplies_for([setup for setup, _ in maps], box))


def _within_limit(order: TableOrder) -> tuple[Maps, TerrainBox]:
    """Make the maps, and retry with other seeds if one fails. A barricade may take more than the box holds."""
    for tries in range(_MOST_TRIES - 1):
        with suppress(NoTableFound):
            return _try_maps(order, tries * _SEEDS_A_TRY)
    return _try_maps(order, _MOST_TRIES * _SEEDS_A_TRY)


def _try_maps(order: TableOrder, step: int) -> tuple[Maps, TerrainBox]:
    rounds, box = [replace(one, seed=one.seed + step) for one in order.rounds], TerrainBox()
    maps = _laid_once(rounds) if order.fixed_terrain else _laid_anew(rounds)
    for one, (setup, _) in zip(rounds, maps, strict=True):
        box |= terrain_among(setup.pieces)
        if order.limit is not None and (lacking := Counter(piece.kind for piece in (box - order.limit).elements())):
            more = listed(counted(number, f"more {kind}") for kind, number in lacking.items())
            with one.named_in_errors():
                raise NoTableFound(f"no map was found that keeps to this table's terrain. The last one took {more}.")
    return maps, box


def _laid_once(rounds: Sequence[MapOrder]) -> Maps:
    maps: Maps = []
    for order, (setup, changed) in zip(rounds, fixed_maps(rounds), strict=True):
        if order.options.get("players_place"):
            # As kept pieces, even those that a player would place stay where the next round expects them.
            laid = replace(setup, options={**setup.options, "keep": [piece.id for piece in _terrain(setup)]})
            with order.named_in_errors():
                setup = replace(leave_to_players(lambda _, laid=laid: laid, order.seed), options=setup.options)
        maps.append((setup, changed))
    return maps


def _laid_anew(rounds: Sequence[MapOrder]) -> Maps:
    maps, box = Maps(), TerrainBox()
    for order in rounds:
        finish = partial(order.lay_out, box)
        with order.named_in_errors():
            setup = leave_to_players(finish, order.seed) if order.options.get("players_place") else finish(order.seed)
        maps.append((setup, None))
        box = box | terrain_among(setup.pieces)
    return maps
