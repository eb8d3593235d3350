"""The ways to set a piece by others in words, with no tape. The sheet words them, and a file's reader follows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..geometry.shapes import Floats, Form, Poses, turned

_WAYS = {"E": (1, 0), "N": (0, 1), "W": (-1, 0), "S": (0, -1)}
_UPRIGHT = 0.05  # degrees
_ALONG = 0.00087  # the sine of that slant
_QUARTERS = np.arange(0.0, 360, 90)


def is_upright(angle: float) -> bool:
    """Whether an angle is square to the table's edges, or very nearly."""
    return abs((angle + 45) % 90 - 45) < _UPRIGHT


def vector_of(way: str) -> Floats:
    """Turn compass letters such as `NE` into a vector."""
    return np.sum([_WAYS[letter] for letter in way], axis=0, dtype=float)


def way_of(vector: ArrayLike) -> str:
    """Name a way: `N` or `E` along the table, and `NE` for any between those two."""
    x, y = np.asarray(vector) / np.hypot(*np.asarray(vector))
    return (("N" if y > 0 else "S") if abs(y) > _ALONG else "") + (("E" if x > 0 else "W") if abs(x) > _ALONG else "")


def landmarks(host: Poses, radius: float) -> dict[str, Floats]:
    """Name the points that a piece gives by itself: its `centre`, an upright one's corners, a ruin's inner `angle`.

    A round piece of this radius touches the corner or the two legs, with its centre on the point.
    """
    if host.form.wall:
        return {"angle": host.placing(np.full((1, 2), host.form.wall + radius))[0, 0]} if radius else {}
    if not host.form.size:
        return {}
    points = {"centre": host.at[0]}
    for corner in host.vertices[0] if is_upright(host.angles[0]) else ():
        outwards = np.sign(corner - host.at[0])
        points[way_of(outwards)] = corner + outwards * radius / 2**0.5
    return points


@dataclass(frozen=True)
class Join:
    """How a rectangle or a round piece stands by its `hosts`, which are named by their ids.

    It is along the `side` of one that faces this `way`, or the `inner` face of a ruin's wall; end to end with its
    `end`; on its `top`, at that corner or edge; or `across` two. Along a side it is centred, unless it is `flush` with
    the end that lies that way, or reaches that way `from_middle`.
    """

    how: Literal["side", "inner", "end", "top", "across"]
    hosts: tuple[str, ...]
    way: str = ""
    flush: str = ""
    from_middle: str = ""

    def pose(self, form: Form, hosts: Sequence[Poses], facing: str = "", lies: str = "") -> Poses:
        """Work out where the piece stands. `facing` and `lies` are the ways of its front and of its long side."""
        host = hosts[0]
        normals = turned((1, 0), host.angles[0] + _QUARTERS)
        if self.how == "across":
            gaps = [-reach(hosts[1], -normal) - reach(host, normal) for normal in normals]
            out = normals[np.argmax(gaps)]
        elif self.how == "top":
            out = normals[int(host.form.extent[1] > host.form.extent[0])]
        else:
            out = normals[np.argmax(normals @ vector_of(self.way))]
        along = turned(out, 90.0)
        long = vector_of(lies) if lies else along if self.how in ("side", "inner") else out
        sides = np.roll(normals, -1, axis=0) if form.extent[1] > form.extent[0] else normals
        fits = normals @ vector_of(facing) if facing else np.abs(sides @ long).round(6)
        piece = Poses(form, (0, 0), float(host.angles[0] + _QUARTERS[np.argmax(fits)]) % 360)
        outwards, sideways = self._shift(piece, hosts, out, True), self._shift(piece, hosts, along, False)
        return Poses(form, outwards * out + sideways * along, piece.angles)

    def _shift(self, piece: Poses, hosts: Sequence[Poses], axis: Floats, is_outwards: bool) -> float:
        """Measure how far along one of the host's axes the piece goes from the origin."""
        low, high = max(-reach(host, -axis) for host in hosts), min(reach(host, axis) for host in hosts)
        half = reach(piece, axis)
        if is_outwards and self.how == "inner":
            return high - (hosts[0].form.wall or 0.0) - half
        if is_outwards and self.how in ("side", "end"):
            return high + half
        way = self.way if self.how == "top" else self.flush or self.from_middle
        sign = np.sign(round(float(vector_of(way) @ axis), 6)) if way else 0.0
        return (low + high) / 2 + sign * (half if self.from_middle else (high - low) / 2 - half)


def reach(pose: Poses, way: Floats) -> float:
    """Measure how far a piece reaches along a unit vector."""
    return float((pose.vertices[0] @ way).max()) + pose.form.radius


def touched_sides(piece: Poses, host: Poses, name: str, slack: float) -> Iterator[Join]:
    """Yield a plain join for each side of the host, and each inner face of a ruin, that the piece stands against."""
    for turns, out in enumerate(turned((1, 0), host.angles[0] + _QUARTERS)):
        if host.form.wall and turns < 2:
            continue  # only the ends of its legs face that way
        if abs(reach(host, out) + reach(piece, -out)) < slack:
            long, own_long = _span(host, out), _span(piece, out)
            wide, own_wide = _span(host, turned(out, 90.0)), _span(piece, turned(out, 90.0))
            is_in_line = min(long - wide, own_long - own_wide) > slack and wide < 2 * own_wide and not host.form.wall
            yield Join("end" if is_in_line else "side", (name,), way_of(out))
        elif host.form.wall and abs(reach(host, out) - host.form.wall - reach(piece, out)) < slack:
            yield Join("inner", (name,), way_of(out))


def _span(pose: Poses, way: Floats) -> float:
    return reach(pose, way) + reach(pose, -way)
