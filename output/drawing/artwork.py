"""Fits the drawings of `artwork.toml` to any outline on the page. That file's head lists what a mark may say.

A mark is made in all of its frames at once, such as in every plank of a deck, so that it makes one path.
"""

import tomllib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Floats, turned
from .palette import Stroke, Style, areas_of, hatching, paled, shaded

Mark = Mapping[str, Any]

_SHARED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_MOST_FRAMES = 2500  # of one mark. On a vast table the pattern grows coarser instead
_FINEST, _THINNEST = 0.9, 0.1  # mm on a sheet: between the repeats of a mark, and across a line
_MIRRORS = {"x": [(1, 1), (-1, 1)], "y": [(1, 1), (1, -1)], "xy": [(1, 1), (-1, 1), (1, -1), (-1, -1)]}
_QUARTERS = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 4, axis=0)
_ROUNDING = turned((1, 0), (np.arange(4)[:, None] * 90 + np.arange(4) * 30).ravel())


@cache
def read_artwork(book: Path | None = None) -> dict[str, Any]:
    """Read the drawings, by name. A game's own `book` adds to the shared ones."""
    return _SHARED | tomllib.loads(book.read_text("utf-8")) if book else _SHARED


@dataclass(frozen=True)
class Frames:
    """Boxes on the page, a row each. A negative half side mirrors what is drawn in the box."""

    middles: Floats
    halves: Floats
    angles: Floats

    @classmethod
    def round(cls, area: BaseGeometry, angle: float) -> "Frames":
        """Make the one frame at this angle that just holds an area."""
        points = turned(shapely.get_coordinates(area), -angle)
        low, high = points.min(axis=0), points.max(axis=0)
        return cls(turned((low + high) / 2, angle)[None], ((high - low) / 2)[None], np.array([angle]))

    def __getitem__(self, rows: Any) -> "Frames":
        return Frames(self.middles[rows], self.halves[rows], self.angles[rows])

    @property
    def radii(self) -> Floats:
        """Half of each one's shorter side, shaped to scale a list of points."""
        return np.abs(self.halves).min(axis=1)[:, None, None]

    def placed(self, offsets: Floats) -> Floats:
        """Put on the page points that are given in mm along each frame's axes."""
        return turned(offsets, self.angles[:, None]) + self.middles[:, None]

    def points(self, shares: ArrayLike) -> Floats:
        """Put on the page points that run from -1 to 1 across each frame."""
        return self.placed(np.reshape(shares, (-1, 2)) * self.halves[:, None])

    def part(self, middles: Any, shares: Any) -> "Frames":
        """Make a smaller frame in each. Its middle and its half sides are shares of the present ones."""
        return Frames(self.middles + turned(self.halves * middles, self.angles), self.halves * shares, self.angles)


@dataclass(frozen=True)
class Brush:
    """`scale` is the mm to an inch, and `rich` the mat's strength. All that varies follows from the `seed`."""

    scale: float
    rich: bool = False
    seed: str = ""
    colour: str = "#808080"
    book: Path | None = None

    def paint(self, name: str, area: BaseGeometry, angle: float = 0.0, frames: Frames | None = None) -> list[Stroke]:
        """Fit a drawing to an area, turned clockwise by the angle; or to each of some frames, within that area."""
        if not area.area:
            return []
        marks = read_artwork(self.book)[name]["marks"]
        return list(self._paint(marks, area, frames or Frames.round(area, angle), frames is None, self.seed + name))

    def style_of(self, name: str) -> Style:
        """Return the paint of a drawing that is one line."""
        return self._style(next(mark for mark in read_artwork(self.book)[name]["marks"] if self._shows(mark)))

    @property
    def _most(self) -> float:
        return _MOST_FRAMES if self.rich else _MOST_FRAMES / 16

    def _shows(self, mark: Mark) -> bool:
        return mark.get("only") != ("sheet" if self.rich else "mat")

    def _paint(
        self, marks: Sequence[Mark], outline: BaseGeometry, within: Frames, is_whole: bool, seed: str
    ) -> Iterator[Stroke]:
        for number, mark in enumerate(marks):
            if not self._shows(mark):
                continue
            area, key = outline, f"{seed} {number}"
            if "inset" in mark:
                depth = min(mark["inset"] * self.scale, mark.get("most", 0.3) * within.radii.min())
                smooth = mark.get("smooth", 0) * within.radii.min()
                area = outline.buffer(-depth - smooth, join_style="mitre")
                area = area.buffer(smooth, quad_segs=6) if smooth else area
            if area.is_empty:
                continue
            shapely.prepare(area)
            dice = np.random.default_rng(zlib.crc32(key.encode()))
            frames = self._frames(mark, area, within, dice)
            if not len(frames.angles):
                continue
            is_area = is_whole and frames is within and mark.keys().isdisjoint(("shape", "round", "area", "lines"))
            if inner := mark["either"][dice.integers(len(mark["either"]))] if "either" in mark else mark.get("draw"):
                brush = replace(self, colour=self._tone(mark.get("colour", 1)))
                inner = read_artwork(self.book)[inner]["marks"] if isinstance(inner, str) else inner
                yield from brush._paint(inner, area, frames, is_area, key)
            elif is_area:
                yield self._cover(mark, area, frames), self._style(mark)
            else:
                yield _clip(_shapes(mark, frames, dice, self.rich), area), self._style(mark)

    def _frames(self, mark: Mark, area: BaseGeometry, frames: Frames, dice: np.random.Generator) -> Frames:
        """Narrow and repeat the frames as a mark says."""
        if "strew" in mark:
            frames = self._strew(mark, area, dice)
        if "along" in mark:
            frames = line_frames(area.boundary, mark["along"] * self.scale)
        if mark.get("flip"):
            frames = frames.part(0, dice.choice((-1, 1), frames.halves.shape))
        if "mirror" in mark:
            flips, count = _MIRRORS[mark["mirror"]], len(frames.angles)
            frames = frames[np.repeat(np.arange(count), len(flips))].part(0, np.tile(flips, (count, 1)))
        if "box" in mark:
            low, high = np.reshape(mark["box"], (2, 2))
            frames = frames.part((low + high) / 2, (high - low) / 2)
        if "cells" in mark and len(frames.angles):
            frames = self._divide(frames, np.multiply(mark["cells"], self.scale))
        if "share" in mark:
            frames = frames[dice.random(len(frames.angles)) < mark["share"]]
        if "size" in mark:
            shares = np.minimum(np.multiply(mark["size"], self.scale / 2) / np.abs(frames.halves), 1)
            at = mark.get("at", 0)
            frames = frames.part((1 - shares) * (dice.uniform(-1, 1, shares.shape) if at == "any" else at), shares)
            if mark.get("whole"):
                frames = frames[shapely.covers(area, shapely.polygons(frames.points(_QUARTERS[::4])))]
        if "zoom" in mark:
            frames = frames.part(0, mark["zoom"])
        if "shift" in mark:
            frames = replace(frames, middles=frames.middles + mark["shift"] * frames.radii[:, 0])
        return frames

    def _divide(self, frames: Frames, cell: Floats) -> Frames:
        """Cut each frame into equal cells of about this size. A side of 0 is left whole."""
        sides = 2 * np.abs(frames.halves[0])
        cell = np.maximum(np.where(cell, cell, sides), 0 if self.rich else _FINEST)
        counts = np.maximum(sides / cell, 1)
        excess = max(counts.prod() * len(frames.angles) / self._most, 1) ** (1 / max((counts > 1).sum(), 1))
        counts = np.maximum(counts / excess, 1).round().astype(int)
        middles = (np.indices(tuple(counts)).reshape(2, -1).T * 2 + 1) / counts - 1
        rows = np.repeat(np.arange(len(frames.angles)), len(middles))
        return frames[rows].part(np.tile(middles, (len(frames.angles), 1)), 1 / counts)

    def _strew(self, mark: Mark, area: BaseGeometry, dice: np.random.Generator) -> Frames:
        """Scatter square frames, one to each cell of a grid. Those near the border shrink, unless they may `spill`."""
        low, high = np.reshape(area.bounds, (2, 2))
        step = max(mark["strew"] * self.scale, float(np.prod(high - low) / self._most) ** 0.5)
        counts = np.ceil((high - low) / step - 1e-6).astype(int) + 1
        cells = np.indices(tuple(counts)).reshape(2, -1).T - dice.random(2)
        least, largest = np.multiply(mark["radius"], self.scale)
        radii, angles = dice.uniform(least, largest, len(cells)), dice.uniform(0, 360, len(cells))
        play = np.maximum(step / 2 - radii, 0.15 * step if 2 * largest > step else 0)[:, None]
        middles = low + (cells + 0.5) * step + dice.uniform(-1, 1, cells.shape) * play
        keep = shapely.contains_xy(area, *middles.T)
        if not mark.get("spill") and largest > 0.1 * self.scale:
            radii = np.minimum(radii, shapely.distance(area.boundary, shapely.points(middles)))
            keep &= radii > least / 2
        return Frames(middles, np.stack([radii, radii], axis=1), angles * (not mark.get("level")))[keep]

    def _cover(self, mark: Mark, area: BaseGeometry, frames: Frames) -> BaseGeometry:
        """Return the area itself, its hatching, or its rim on the north-west or south-east."""
        if "hatch" in mark:
            angle, spacing = mark["hatch"]
            spacing = max(spacing * self.scale, area.length / _MOST_FRAMES, 0 if self.rich else _FINEST)
            return hatching(area, frames.angles[0] + angle, spacing)
        if "rim" in mark:
            return area.difference(shapely.transform(area, lambda points: points + mark["rim"] * self.scale))
        return area

    def _tone(self, paint: str | float) -> str:
        return paint if isinstance(paint, str) else shaded(self.colour, paint)

    def _style(self, mark: Mark) -> Style:
        fill, line = (self._tone(mark[key]) if key in mark else None for key in ("fill", "line"))
        width = mark.get("width", 0.02) * self.scale
        if not self.rich and not mark.get("ink"):
            fill, line, width = fill and paled(fill), line and paled(line, 1.3), max(width, _THINNEST)
        dash = tuple(length * self.scale for length in mark.get("dash", ()))
        return Style(fill, line, width, dash, mark.get("opacity", 1.0))


def line_frames(lines: BaseGeometry, step: float) -> Frames:
    """Set square frames end to end along lines."""
    parts = shapely.get_parts(lines)
    counts = np.clip(shapely.length(parts) // step, 1, _MOST_FRAMES).astype(int)
    shares = np.concatenate([(np.arange(count) + 0.5) / count for count in counts])
    along = (shapely.line_interpolate_point(np.repeat(parts, counts), shares + by, normalized=True) for by in (0, 1e-6))
    middles, ahead = map(shapely.get_coordinates, along)
    return Frames(middles, np.full(middles.shape, step / 2), np.degrees(np.arctan2(*(ahead - middles).T[::-1])))


def _shapes(mark: Mark, frames: Frames, dice: np.random.Generator, rich: bool) -> NDArray[Any]:
    """Make a mark's shape in each frame."""
    if "lines" in mark:
        return np.concatenate([np.asarray(shapely.linestrings(frames.points(line))) for line in mark["lines"]])
    shape, radii, halves = mark.get("shape"), frames.radii, np.abs(frames.halves)[:, None]
    if shape == "disc":
        count = int(np.clip(radii.max() * 14, 8, 48))
        points = frames.placed(turned((1, 0), np.arange(count) * 360 / count) * radii)
    elif shape == "lump":
        turns = (np.arange(7) + dice.uniform(-0.3, 0.3, (len(radii), 7))) * 360 / 7
        points = frames.placed(turned((1, 0), turns) * dice.uniform(0.7, 1, (len(radii), 7, 1)) * halves)
    elif shape == "cloud":
        turns = np.linspace(0, 2 * np.pi, int(np.clip(radii.max() * (18 if rich else 5), 18, 54)), endpoint=False)
        sway = np.sin(turns * [[2], [3]] + dice.uniform(0, 7, (len(radii), 2, 1))).sum(axis=1)
        reach = 0.76 + 0.12 * np.abs(np.sin(4.5 * turns + 0.9 * sway)) + 0.07 * sway
        points = frames.placed(turned((1, 0), np.degrees(turns)) * reach[..., None] * halves)
    elif "round" in mark:
        points = frames.placed(_QUARTERS * (halves - mark["round"] * radii) + _ROUNDING * mark["round"] * radii)
    else:
        points = frames.points(mark.get("area", _QUARTERS[::4]))
    return np.asarray(shapely.polygons(points))


def _clip(parts: NDArray[Any], area: BaseGeometry) -> BaseGeometry:
    """Cut shapes to an area, and join them as one."""
    is_area = shapely.get_dimensions(parts[0]) == 2
    if (over := ~shapely.covers(area, parts)).any():
        cut = shapely.get_parts(shapely.intersection(parts[over], area))
        kept = (shapely.get_dimensions(cut) == 1 + is_area) & ~shapely.is_empty(cut)
        parts = np.concatenate([parts[~over], cut[kept]])
    if len(parts) < 2:
        return parts[0] if len(parts) else shapely.Polygon()
    joined: Any = shapely.multipolygons(parts) if is_area else shapely.multilinestrings(parts)
    # Where two shapes of one path overlap, neither would be filled.
    return joined if not is_area or joined.is_valid else areas_of(shapely.disjoint_subset_union_all(parts))
