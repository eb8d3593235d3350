"""A retreat route as lines on the floors that it crosses."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ....constraints.games.cqb.raid import OVERWATCH, Raid, Route, shut_to_defenders
from ....constraints.games.cqb.site import Opening, Room
from ....geometry.shapes import Point
from ....geometry.squares import middle_of, square_of


def retreat_lines(raid: Raid, route: Route) -> Iterator[tuple[int, list[Point]]]:
    """Yield a retreat's lines, each with its floor. A route with a gap in it is drawn as far as the gap."""
    site = raid.site
    if len(route) < 2 or route[0] not in site.room:
        return
    watchers = [raid.holder(piece).at for piece in raid.in_room(route[0]) if OVERWATCH in piece.tags]
    points = [next(filter(None, watchers), None) or site.room[route[0]].somewhere]
    floor = site.floor_of(route[0])
    for here, there in pairwise(route):
        if there not in site.room or not (opening := _easiest(raid, here, there)):
            break
        points += _walk(site.room[here], points[-1], site.threshold(opening, here))
        if opening.in_wall:
            points.append(site.threshold(opening, there))
        else:
            yield floor, [*points, opening.at]
            floor, points = site.floor_of(there), [opening.at, site.threshold(opening, there)]
    yield floor, points


def _easiest(raid: Raid, here: str, there: str) -> Opening | None:
    shut = shut_to_defenders(raid.site, raid.pieces)
    between = [opening for opening in raid.site.openings_of(here) if there in opening.between]
    return min(between, key=lambda way: way.id in shut, default=None)


def _walk(room: Room, start: Point, end: Point) -> list[Point]:
    """Find a way between two points round the room's corners."""
    if room.sees(start, end):
        return [end]
    came = {square_of(end): square_of(end)}
    for x, y in (waiting := [square_of(end)]):
        for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if square not in came and room.holds(square):
                came[square] = x, y
                waiting.append(square)
    trail = [min(came, key=lambda square: math.dist(middle_of(square), start))]
    while came[trail[-1]] != trail[-1]:
        trail.append(came[trail[-1]])
    points, ahead = [start], [*map(middle_of, trail[:-1]), end]
    while ahead:
        seen = max((index for index, point in enumerate(ahead) if room.sees(points[-1], point)), default=0)
        points.append(ahead[seen])
        ahead = ahead[seen + 1 :]
    return points[1:]
