"""From a site type's drawings to the squares and names of one building's rooms."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, pairwise, product
from random import Random

import shapely

from ....constraints.games.cqb.scenario import NO_ROOM, RoomType, SiteType
from ....constraints.games.cqb.site import CONCEALED, MARGIN, OUTSIDE, Room, outlines_of, told_apart
from ....constraints.words import keyword
from ....geometry.squares import Square, ground_of, regions

STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


@dataclass(frozen=True, eq=False)
class Block:
    """A room while its building is being made."""

    room: Room
    letter: str
    sort: RoomType
    squares: frozenset[Square]


def beside(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


def patches(squares: Collection[Square]) -> list[list[Square]]:
    """Find the groups of squares that are joined side to side, from west to east."""
    return sorted(map(sorted, regions(squares, 4)))


def lay_out(site_type: SiteType, mirrored: bool, dice: Random) -> list[Block]:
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
    blocks, ids = [], {OUTSIDE}
    for (floor, letter, squares), title in zip(plots, titles, strict=True):
        sort = site_type.rooms[letter]
        ground = ground_of(squares)
        assert isinstance(ground, shapely.Polygon)
        ids.add(name := unused(keyword(title), ids))
        tags = (sort.use,) if sort.use != "room" else ()
        room = Room(name, floor, *outlines_of(ground), name=title, tags=tags, status=CONCEALED)
        blocks.append(Block(room, letter, sort, frozenset(squares)))
    return blocks


def unused(name: str, taken: Collection[str]) -> str:
    return next(choice for n in count(1) if (choice := f"{name}{f'-{n}' if n > 1 else ''}") not in taken)


def _bands(widths: list[int], backwards: bool) -> list[range]:
    way = -1 if backwards else 1
    return [range(*ends) for ends in pairwise(accumulate(widths[::way], initial=MARGIN))][::way]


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
