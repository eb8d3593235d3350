"""A building of a given type: from its drawings to rooms with stairs, doors, windows and a way in from the roof."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations, count, pairwise, product
from random import Random

import networkx as nx
import shapely

from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.scenario import NO_ROOM, RaidScenario, RoomType, SiteType
from ....constraints.games.cqb.site import Opening, Room, Site, outlines_of, told_apart
from ....constraints.words import keyword
from ....geometry.squares import Square, ground_of, middle_of, regions

STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
_Edge = tuple[Square, Square]  # a square, and the step that leaves it through a wall
_ANGLES = {"east": 0.0, "north": 90.0, "west": 180.0, "south": 270.0}
_MIRRORED = {"east": "west", "west": "east"}
_PREFIXES = {sites.DOOR: "d", sites.WINDOW: "w", sites.STAIRS: "s"}
_USE_ORDER = (sites.PASSAGE, "room", sites.SECURE, sites.CLOSET)  # a door swings into the later one
# That it is open, closed or locked, by the use of the room that it swings into.
_DOOR_ODDS = {sites.PASSAGE: (1, 1, 0), "room": (3, 15, 2), sites.SECURE: (0, 0, 1), sites.CLOSET: (0, 1, 0)}


@dataclass(frozen=True, eq=False)
class Block:
    """A room while its building is being made."""

    room: Room
    letter: str
    sort: RoomType
    squares: frozenset[Square]


def beside(square: Square, step: Square, times: int = 1) -> Square:
    """Return the square that is so many steps away."""
    return square[0] + step[0] * times, square[1] + step[1] * times


def patches(squares: Collection[Square]) -> list[list[Square]]:
    """Find the groups of squares that are joined side to side, from west to east."""
    return sorted(map(sorted, regions(squares, 4)))


def _lay_out(site_type: SiteType, mirrored: bool, dice: Random) -> list[Block]:
    layout = dice.choice(site_type.layouts)
    columns = _bands([dice.randint(*span) for span in layout.columns], mirrored)
    rows = _bands([dice.randint(*span) for span in layout.rows], backwards=True)
    floors: dict[int, dict[Square, str]] = {}
    for floor in sorted(layout.floors, key=abs):
        drawn = [_letters(drawing, columns, rows) for drawing in layout.floors[floor]]
        nearer = floors.get(floor - 1 if floor > 0 else floor + 1, {})
        floors[floor] = dice.choice([letters for letters in drawn if letters.keys() <= nearer.keys()] or drawn)
    plots = [
        (floor, letter.lower(), part)
        for floor, letters in floors.items()
        for letter in sorted(set(letters.values()))
        for patch in patches([square for square in letters if letters[square] == letter])
        for part in _split(patch, site_type.rooms[letter.lower()].split, dice)
    ]
    plots.sort(key=lambda plot: (plot[0] < 0, abs(plot[0]), min((-y, x) for x, y in plot[2])))
    names = {letter: _names(sort.name, dice) for letter, sort in site_type.rooms.items()}
    titles = told_apart([next(names[letter]) for _, letter, _ in plots])
    blocks, ids = [], {sites.OUTSIDE}
    for (floor, letter, squares), title in zip(plots, titles, strict=True):
        sort = site_type.rooms[letter]
        ground = ground_of(squares)
        assert isinstance(ground, shapely.Polygon)
        ids.add(name := unused_name(keyword(title), ids))
        tags = (sort.use,) if sort.use != "room" else ()
        room = Room(name, floor, *outlines_of(ground), name=title, tags=tags, status=sites.CONCEALED)
        blocks.append(Block(room, letter, sort, frozenset(squares)))
    return blocks


def unused_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    return next(choice for n in count(1) if (choice := f"{name}{f'-{n}' if n > 1 else ''}") not in taken)


def _bands(widths: list[int], backwards: bool) -> list[range]:
    way = -1 if backwards else 1
    return [range(*ends) for ends in pairwise(accumulate(widths[::way], initial=sites.MARGIN))][::way]


def _letters(drawing: Sequence[str], columns: list[range], rows: list[range]) -> dict[Square, str]:
    return {
        square: letter
        for line, row in zip(drawing, rows, strict=True)
        for letter, column in zip(line, columns, strict=True)
        if letter != NO_ROOM
        for square in product(column, row)
    }


def _split(patch: list[Square], widths: tuple[int, int] | None, dice: Random) -> list[list[Square]]:
    """Split a patch across its long side."""
    if not widths:
        return [patch]
    axis = max((0, 1), key=lambda axis: len({square[axis] for square in patch}))
    start, length = min(square[axis] for square in patch), len({square[axis] for square in patch})
    least, most = max(widths[0], 2), max(widths[1], 2)
    number = max(dice.randint(min(-(-length // most), length // least), length // least), 1)
    shares = [length // number + (index < length % number) for index in range(number)]
    dice.shuffle(shares)
    cuts = pairwise(accumulate(shares, initial=start))
    return [part for low, high in cuts for part in patches([s for s in patch if low <= s[axis] < high])]


def _names(pool: Sequence[str], dice: Random) -> Iterator[str]:
    """Yield names, of which none comes twice until all have come."""
    while True:
        yield from dice.sample(pool, len(pool))


def build(site_type: SiteType, scenario: RaidScenario, dice: Random) -> Site | None:
    """Build a site of this type, or return None where these dice gave rooms that cannot all be joined."""
    mirrored = dice.random() < 0.5
    works = _Works(_lay_out(site_type, mirrored, dice), site_type, mirrored, dice)
    if not works.blocks:
        return None
    works.raise_stairs()
    works.hang_outer_doors(scenario)
    works.hang_needed_doors()
    works.make_loops()
    works.open_the_roof()
    works.glaze()
    rooms = tuple(block.room for block in works.blocks)
    return Site(rooms, tuple(works.openings), site_type.name) if nx.is_connected(works.graph) else None


class _Works:
    def __init__(self, blocks: list[Block], site_type: SiteType, mirrored: bool, dice: Random) -> None:
        self.blocks, self.type, self.dice = blocks, site_type, dice
        self.turned = {side: _MIRRORED.get(side, side) if mirrored else side for side in STEPS}
        self.owner = {(block.room.floor, square): block for block in blocks for square in block.squares}
        self.walls: dict[Block, dict[Block | None, list[_Edge]]] = {block: {} for block in blocks}
        for block in blocks:
            for square, step in product(sorted(block.squares), STEPS.values()):
                if (other := self.owner.get((block.room.floor, beside(square, step)))) is not block:
                    self.walls[block].setdefault(other, []).append((square, step))
        self.graph: nx.Graph = nx.empty_graph(blocks)
        self.openings: list[Opening] = []
        self.flights: set[tuple[int, Square]] = set()
        self.landings: set[tuple[int, Square]] = set()
        self.thresholds: set[tuple[int, Square]] = set()

    def _add(self, opening: Opening) -> None:
        number = 1 + sum(other.kind == opening.kind and not other.tags for other in self.openings)
        name = opening.id or f"{_PREFIXES[opening.kind]}{number}"
        name += "-door" if any(block.room.id == name for block in self.blocks) else ""
        self.openings.append(replace(opening, id=unused_name(name, [other.id for other in self.openings])))

    def raise_stairs(self) -> None:
        for lower, upper in product([block for block in self.blocks if block.sort.stairs], repeat=2):
            if upper.room.floor == lower.room.floor + 1 and (flight := self._best_flight(lower, upper)):
                side, steps = flight
                (x0, y0), (x1, y1) = middle_of(steps[0]), middle_of(steps[-1])
                between, at = (lower.room.id, upper.room.id), ((x0 + x1) / 2, (y0 + y1) / 2)
                self._add(Opening("", sites.STAIRS, between, at, length=float(len(steps)), angle=_ANGLES[side]))
                self.flights |= set(product((lower.room.floor, upper.room.floor), steps))
                self.landings.add((lower.room.floor, beside(steps[0], STEPS[side], -1)))
                self.landings.add((upper.room.floor, beside(steps[-1], STEPS[side])))
                self.graph.add_edge(lower, upper)

    def _best_flight(self, lower: Block, upper: Block) -> tuple[str, list[Square]] | None:
        """Place stairs along a wall, with room at both ends. They cut no room in two, and shut no neighbour out."""
        floor = {b: {s for s in b.squares if (b.room.floor, s) not in self.flights} for b in (lower, upper)}
        shared = floor[lower] & floor[upper] - {s for b in floor for level, s in self.landings if level == b.room.floor}
        fronts = [{s for s, _ in edges} & floor[b] for b in floor for other, edges in self.walls[b].items() if other]
        options = []
        for start, (side, step), length in product(sorted(shared), STEPS.items(), (3, 2)):
            steps = [beside(start, step, n) for n in range(length)]
            ends = beside(start, step, -1) in floor[lower] and beside(start, step, length) in floor[upper]
            if ends and shared.issuperset(steps):
                flanks = [beside(start, (step[1], step[0]), way) for way in (1, -1)]
                walled = sum(square not in block.squares for block in floor for square in flanks)
                shut_out = sum(front.issubset(steps) for front in fronts)
                options.append((2 * walled + length - 4 * shut_out + self.dice.random(), side, steps))
        for _, side, steps in sorted(options, reverse=True):
            if all(len(patches(squares.difference(steps))) == 1 for squares in floor.values()):
                return side, steps
        return None

    def _runs(self, block: Block, other: Block | None) -> list[list[_Edge]]:
        """Find the straight stretches of wall between them, clear of stairs."""
        floor = block.room.floor
        clear = [
            (square, step)
            for square, step in self.walls[block].get(other, [])
            if (floor, square) not in self.flights and (floor, beside(square, step)) not in self.flights
        ]
        facing = {step: [square for square, way in clear if way == step] for step in STEPS.values()}
        return [[(square, step) for square in sorted(patch)] for step in facing for patch in patches(facing[step])]

    def _street_runs(self, block: Block) -> list[list[_Edge]]:
        blind = [STEPS[self.turned[side]] for side in self.type.party_walls]
        return [run for run in self._runs(block, None) if run[0][1] not in blind]

    def _crowding(self, floor: int, edges: list[_Edge]) -> int:
        return sum((floor, s) in self.thresholds for square, step in edges for s in (square, beside(square, step)))

    def _cut(self, kind: str, first: Block | None, second: Block, edges: list[_Edge], **more: object) -> None:
        points = [(x + 0.5 + dx / 2, y + 0.5 + dy / 2) for (x, y), (dx, dy) in (edges[0], edges[-1])]
        at = (points[0][0] + points[1][0]) / 2, (points[0][1] + points[1][1]) / 2
        between = first.room.id if first else sites.OUTSIDE, second.room.id
        self._add(replace(Opening("", kind, between, at, width=float(len(edges))), **more))
        self.thresholds |= {(second.room.floor, s) for square, step in edges for s in (square, beside(square, step))}

    def hang_outer_doors(self, scenario: RaidScenario) -> None:
        """Hang each outer door in a room that may have one. A wall on the right side is preferred, then a passage."""
        for name, way in scenario.ways_in.items():
            options = []
            for block in self.blocks:
                if block.room.floor == 0 and (side := block.sort.ways_in.get(name)):
                    step, is_passage = STEPS[self.turned[side]], block.sort.use == sites.PASSAGE
                    runs = [run for run in self._street_runs(block) if not self._crowding(0, run)]
                    options += [((len(run) >= way.width, run[0][1] == step, is_passage), block, run) for run in runs]
            if options:
                _, block, run = max(options, key=lambda option: (option[0], len(option[2])))
                for edges in self._spaced(run, way.width, min(way.most, len(run) // (way.width + 1)) or 1):
                    is_first = all(opening.state != sites.LOCKED for opening in self.openings)
                    state = sites.LOCKED if is_first or self.dice.random() < 0.6 else sites.CLOSED
                    self._cut(sites.DOOR, None, block, edges, id=name, state=state, tags=(name,))

    def _spaced(self, run: list[_Edge], width: int, number: int) -> list[list[_Edge]]:
        width, nudge = min(width, len(run)), self.dice.choice((0.0, 0.5))
        starts = [int((index + 0.5) * len(run) / number - width / 2 + nudge) for index in range(number)]
        return [run[start : start + width] for start in starts]

    def _join(self, first: Block, second: Block) -> bool:
        if self.graph.has_edge(first, second):
            return True
        first, second = sorted((first, second), key=lambda b: (_USE_ORDER.index(b.sort.use), -len(b.squares)))
        public = all(block.sort.use == sites.PASSAGE and len(block.squares) > 20 for block in (first, second))
        options = []
        for run in self._runs(first, second):
            width = 2 if public and len(run) >= 4 else 1
            for start in range(len(run) - width + 1):
                # Builders set a door just off a corner, and double doors in the middle.
                margin = min(start, len(run) - width - start)
                edges, merit = run[start : start + width], margin if width > 1 else -0.6 * abs(margin - 1)
                options.append((merit - 3 * self._crowding(first.room.floor, edges) + self.dice.random(), edges))
        if options:
            state = self.dice.choices((sites.OPEN, sites.CLOSED, sites.LOCKED), _DOOR_ODDS[second.sort.use])[0]
            self._cut(sites.DOOR, first, second, max(options)[1], state=state)
            self.graph.add_edge(first, second)
        return bool(options)

    def _welcome(self, block: Block, other: Block) -> tuple[int, float]:
        """Rank a neighbour. The lower, the likelier a room is to have its door from it."""
        return _USE_ORDER.index(other.sort.use), self.dice.random() - len(self.walls[block][other]) / 8

    def hang_needed_doors(self) -> None:
        for block in self.blocks:
            near = [other for other in self.walls[block] if other]
            named = [other for other in near if other.letter in block.sort.opens]
            passages = sorted((b for b in near if b.sort.use == sites.PASSAGE), key=lambda b: self._welcome(block, b))
            if named or block.sort.use == sites.PASSAGE:
                for other in named or passages:
                    self._join(block, other)
            else:
                any(self._join(block, other) for other in passages)
        pairs = [(block, other) for block in self.blocks for other in self.walls[block] if other]
        for block, other in sorted(pairs, key=lambda pair: (self._privacy(*pair), self._welcome(*pair))):
            if not nx.has_path(self.graph, block, other):
                self._join(block, other)

    def _privacy(self, *pair: Block) -> int:
        """Count the rooms that should have only the one door."""
        return sum(block.sort.use in (sites.SECURE, sites.CLOSET) for block in pair)

    def make_loops(self) -> None:
        """Add doors where they save the longest way round, and not all in one room."""
        pairs = [(a, b) for a, b in combinations(self.blocks, 2) if b in self.walls[a] and not self._privacy(a, b)]
        for _ in range(self.dice.randint(*self.type.loops)):
            steps = dict(nx.all_pairs_shortest_path_length(self.graph))
            merits = {
                (a, b): steps[a].get(b, 0) + 2 * self.dice.random() - sum(self._doors(block) for block in (a, b)) / 2
                for a, b in pairs
                if not self.graph.has_edge(a, b)
            }
            any(self._join(*pair) for pair in sorted(merits, key=lambda pair: -merits[pair]))

    def _doors(self, block: Block) -> int:
        return 2 if block.sort.use == sites.PASSAGE else len(self.graph[block])

    def open_the_roof(self) -> None:
        in_the_way = self.flights | self.landings | self.thresholds
        spots = [
            (block.sort.roof, block.room.floor, self.dice.random(), block, square)
            for block in self.blocks
            for square in sorted(block.squares)
            if block.room.floor >= 0 and (block.room.floor + 1, square) not in self.owner
            if (block.sort.roof or not self._privacy(block)) and (block.room.floor, square) not in in_the_way
        ]
        if spots and any(sort.roof for sort in self.type.rooms.values()):
            *_, block, square = max(spots, key=lambda spot: spot[:3])
            between, state = (sites.OUTSIDE, block.room.id), self.dice.choice((sites.CLOSED, sites.LOCKED))
            self._add(Opening("roof", sites.HATCH, between, middle_of(square), state, tags=("roof",)))

    def glaze(self) -> None:
        for block in self.blocks:
            if block.room.floor < 0 or not block.sort.windows or block.sort.use == sites.SECURE:
                continue
            runs = sorted(self._street_runs(block), key=lambda run: -len(run))
            for run in runs[: 1 + (len(block.squares) >= 20)]:
                width = 2 if len(run) >= 4 and block.sort.use != sites.CLOSET else 1
                for edges in self._spaced(run, width, min(len(run) // 4, 3) or 1):
                    if not self._crowding(block.room.floor, edges):
                        self._cut(sites.WINDOW, None, block, edges)
