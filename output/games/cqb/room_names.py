"""Each room's number and name, set where they touch nothing."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.shapes import Point
from ...drawing.canvas import Canvas
from ...drawing.palette import INK
from ...drawing.text_metrics import CAP_HEIGHT, width_of

NameLine = tuple[str, bool, str]  # its text, whether it is bold, and its colour

_SIZES = (2.5, 2.15, 1.85, 1.6)
_LEADING, _PADDING, _MOST_SPOTS = 1.12, 0.3, 40


def wordings(number: int, name: str, flags: Sequence[NameLine]) -> Iterator[list[list[NameLine]]]:
    """Yield a room's labels from the fullest to the barest, each in the ways that it can be broken into lines."""
    words = name.split()
    cuts = sorted(range(1, len(words)), key=lambda cut: abs(len(" ".join(words[:cut])) - len(name) / 2))[:1]
    named = [[f"{number} {name}"], [str(number), name]]
    named += [[f"{number} {' '.join(words[:cut])}", " ".join(words[cut:])] for cut in cuts]
    named += [[str(number), " ".join(words[:cut]), " ".join(words[cut:])] for cut in cuts]
    bare: list[NameLine] = [(str(number), False, INK)]
    yield [[*((line, False, INK) for line in lines), *flags] for lines in named]
    if flags:
        yield [[*bare, *flags], *([[(f"{number} {flags[0][0]}", *flags[0][1:])]] if len(flags) == 1 else [])]
    yield [bare]


def write_in(
    canvas: Canvas, clear: Sequence[BaseGeometry], aim: Point, options: Iterator[list[list[NameLine]]]
) -> None:
    """Write a room's label. `clear` is its free ground in mm, and then that ground if thin lines may be crossed."""
    shapely.prepare(clear)
    if clear[-1].is_empty:
        return
    left, top, right, bottom = clear[-1].bounds
    xs, ys = (np.linspace(a, b, min(int((b - a) / 0.7) + 2, _MOST_SPOTS)) for a, b in ((left, right), (top, bottom)))
    spots = np.vstack([[aim], np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)])
    spots = spots[shapely.contains_xy(clear[-1], *spots.T)]
    spots = spots[np.argsort(np.hypot(*(spots - aim).T).round(3), kind="stable")]
    for breaks in options:
        for ground, upright, size, lines in product(clear, (False, True), _SIZES, breaks):
            width = max(width_of(text, size, bold) for text, bold, _ in lines)
            half = np.array([width, size * _LEADING * len(lines)])[:: -1 if upright else 1] / 2 + _PADDING
            if (at := _first_fit(ground, spots, half)) is not None:
                _write(canvas, lines, at, size, upright)
                return


def _first_fit(ground: BaseGeometry, spots: np.ndarray, half: np.ndarray) -> Point | None:
    left, top, right, bottom = ground.bounds
    spots = spots[((spots - half >= (left, top)) & (spots + half <= (right, bottom))).all(axis=1)]
    for corner in ((1, 1), (-1, -1), (1, -1), (-1, 1)):  # much quicker than asking about whole boxes
        spots = spots[shapely.contains_xy(ground, *(spots + half * corner).T)] if len(spots) else spots
    fitting = spots[shapely.covers(ground, shapely.box(*(spots - half).T, *(spots + half).T))] if len(spots) else spots
    return next(((x, y) for x, y in fitting.tolist()), None)


def _write(canvas: Canvas, lines: list[NameLine], at: Point, size: float, upright: bool) -> None:
    for row, (text, bold, colour) in enumerate(lines):
        down = size * (_LEADING * (row - (len(lines) - 1) / 2) + CAP_HEIGHT / 2 - 0.04)
        spot, angle = ((at[0] + down, at[1]), -90) if upright else ((at[0], at[1] + down), 0)
        canvas.write(text, spot, size, colour=colour, bold=bold, anchor="middle", angle=angle, role="room-name")
