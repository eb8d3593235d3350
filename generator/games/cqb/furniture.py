"""Heavy cover that suits each room and blocks no way through it."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from ....constraints.games.cqb.raid import COVER
from ....constraints.games.cqb.scenario import Cover
from ....constraints.games.cqb.site import Room
from ....constraints.words import capitalised
from ....geometry.squares import Square
from .blocks import patches
from .floorspace import Floorspace

_MOST_IN_ROWS = 8  # more would be slow to draw on a mat
_LEAST_FREE = 0.45
_SHARE_EACH = 5  # a room has this many times the ground of each piece, where it has several

_Plot = tuple[Square, Square]  # its south-west square and its size


def furnish(space: Floorspace, covers: Mapping[str, Cover], dice: Random) -> None:
    for room, (name, cover) in product(space.site.rooms, covers.items()):
        if {room.title, re.sub(r" [A-Z]+$", "", room.title)} & {*cover.rooms}:
            number = min(cover.most, len(room.squares) // (_SHARE_EACH * cover.size[0] * cover.size[1])) or 1
            single = (plot for _ in range(number) for plot in _alone(space, room, cover, dice))
            plots = _in_rows(space, room, cover) if cover.stands == "rows" else single
            for (x, y), (width, height) in plots:
                at, size = (x + width / 2, y + height / 2), (float(width), float(height))
                space.new(COVER, size, room=room.id, at=at, name=capitalised(name))


def _squares(plot: _Plot, rim: int = 0) -> set[Square]:
    (x, y), (width, height) = plot
    return set(product(range(x - rim, x + width + rim), range(y - rim, y + height + rim)))


def _alone(space: Floorspace, room: Room, cover: Cover, dice: Random) -> Iterator[_Plot]:
    free, vacant, middle = set(space.free(room)), set(space.vacant(room)), room.polygon.centroid
    furnished, (west, south, east, north) = set(room.squares) - vacant, room.polygon.bounds

    def merit(plot: _Plot) -> float:
        if cover.stands == "wall":
            walls = sum(space.walls_round(room, square) for square in _squares(plot))
            return walls + 2 * dice.random() - (3 if _squares(plot, 1) & furnished else 0)
        (x, y), (width, height) = plot
        lengthwise = (width > height) == (east - west > north - south)
        return 2 * lengthwise - abs(x + width / 2 - middle.x) - abs(y + height / 2 - middle.y) + 0.4 * dice.random()

    plots = [
        plot
        for plot in product(sorted(free), sorted({cover.size, (cover.size[1], cover.size[0])}))
        if _squares(plot) <= free
    ]
    if len(free) - cover.size[0] * cover.size[1] >= _LEAST_FREE * len(room.squares):
        for plot in sorted(plots, key=merit, reverse=True):
            if len(patches(vacant - _squares(plot))) == 1:
                yield plot
                return


def _in_rows(space: Floorspace, room: Room, cover: Cover) -> list[_Plot]:
    """Lay cover in rows with an aisle round each, in the pattern that fits most and lies nearest the middle."""
    free, inside, middle = set(space.free(room)), set(room.squares), room.polygon.centroid
    fitting = [
        square
        for square in sorted(free)
        if _squares((square, cover.size)) <= free and _squares((square, cover.size), 1) <= inside
    ]
    best: list[Square] = []
    for aisle in range(1, 5):
        across, up = cover.size[0] + aisle + 1, cover.size[1] + aisle
        patterns: dict[Square, list[Square]] = {}
        for x, y in fitting:
            patterns.setdefault((x % across, y % up), []).append((x, y))

        def merit(corners: list[Square]) -> tuple[int, float]:
            x, y = (sum(corner[axis] for corner in corners) / len(corners) + cover.size[axis] / 2 for axis in (0, 1))
            return len(corners), -abs(x - middle.x) - abs(y - middle.y)

        if len(best := max(patterns.values(), key=merit, default=[])) <= _MOST_IN_ROWS:
            break
    return [(corner, cover.size) for corner in best[:_MOST_IN_ROWS]]
