"""Where the floors of a site go on a page: all at one scale, as large as they fit."""

import math
from collections.abc import Mapping

import shapely

from ....constraints.games.cqb.raid import Raid
from ....geometry.squares import square_of
from ...map.board_frame import Frame
from ...pages.layout import Box

FloorBounds = tuple[int, int, int, int]  # the squares that are shown: west, south, east and north

CAPTION, RULER = 4.6, 3.6
_BETWEEN = 3.0
_LARGEST_SQUARE = 11.0
_FARTHEST = 12  # squares beyond the street, for a stray piece to be shown


def windows_of(raid: Raid) -> dict[int, FloorBounds]:
    """Return what is drawn of each floor: the ground floor with its street, the others with a square all round."""
    site, windows = raid.site, {}
    for floor in site.floors:
        west, south, east, north = shapely.total_bounds([room.polygon for room in site.on_floor(floor)]).tolist()
        corners = [square_of((west - 1, south - 1)), (math.ceil(east) + 1, math.ceil(north) + 1)]
        limits = site.bounds
        if floor == site.ground_floor:
            corners += [limits[:2], limits[2:]]
        near = shapely.box(*limits).buffer(_FARTHEST, join_style="mitre")
        for piece in raid.pieces:
            if piece.at and site.floor_of(piece.room) == floor and near.covers(piece.shape.polygon):
                low_x, low_y, high_x, high_y = piece.shape.polygon.bounds
                corners += [
                    square_of((low_x + 0.01, low_y + 0.01)),
                    (math.ceil(high_x - 0.01), math.ceil(high_y - 0.01)),
                ]
        xs, ys = zip(*corners, strict=True)
        windows[floor] = min(xs), min(ys), max(xs), max(ys)
    return windows


def frames_in(box: Box, windows: Mapping[int, FloorBounds]) -> list[Frame]:
    """Lay the floors out in a box, the lowest first, in as many columns as gives the largest squares."""
    floors = list(windows)
    options = [[floors[n : n + across] for n in range(0, len(floors), across)] for across in range(1, len(floors) + 1)]
    scale, rows = max(((_scale(box, rows, windows), rows) for rows in options), key=lambda pair: pair[0])
    heights = [max(windows[floor][3] - windows[floor][1] for floor in row) * scale for row in rows]
    frames, top = [], box.top
    for row, height in zip(rows, heights, strict=True):
        widths = [(windows[floor][2] - windows[floor][0]) * scale for floor in row]
        left = box.left + (box.width - sum(widths) - len(row) * (RULER + _BETWEEN) + _BETWEEN) / 2 + RULER
        top += CAPTION + RULER
        highest = max(windows[floor][3] for floor in row)
        for floor, width in zip(row, widths, strict=True):
            west, south, _, north = windows[floor]
            # Floors side by side keep their rows level, as far as there is room.
            start = top + min((highest - north) * scale, height - (north - south) * scale)
            inner = Box(left, start, left + width, start + (north - south) * scale)
            frames.append(Frame((left - west * scale, inner.bottom + south * scale), scale, inner, floor))
            left += width + _BETWEEN + RULER
        top += height + _BETWEEN
    return frames


def _scale(box: Box, rows: list[list[int]], windows: Mapping[int, FloorBounds]) -> float:
    across = [
        (box.width + _BETWEEN - len(row) * (RULER + _BETWEEN)) / sum(windows[f][2] - windows[f][0] for f in row)
        for row in rows
    ]
    tall = sum(max(windows[floor][3] - windows[floor][1] for floor in row) for row in rows)
    down = (box.height + _BETWEEN - len(rows) * (CAPTION + RULER + _BETWEEN)) / tall
    return max(math.floor(min(*across, down, _LARGEST_SQUARE) * 20) / 20, 0.05)
