"""Walks that count climbs. Any wall can be climbed, at its height in walking, and a ladder halves that (our ruling)."""

import numpy as np
import shapely

from ...geometry.paths import Paths
from ...geometry.shapes import Floats
from ..model.pieces import Piece
from ..model.table import Table

_LADDER_SAVES = 0.5


def footing(piece: Piece, table: Table) -> list[Piece]:
    """Find what a base must touch to reach the piece: the solid terrain under it, or else the piece itself."""
    return [below for below in table.beneath(piece) if below.is_a("solid")] or [piece]


def approaches(piece: Piece, table: Table, paths: Paths) -> tuple[Floats, Floats]:
    """Return the points on the ground from which a base reaches the piece, and what is left to go from each."""
    hosts, height = footing(piece, table), table.foot(piece)
    if hosts[0] is piece or not height:
        points = np.vstack([paths.touching(host.shape) for host in hosts])
        return points, np.zeros(len(points))
    hosts = _with_linked(hosts, height, table)
    ways = [(paths.touching(host.shape), height) for host in hosts]
    for ladder in (other for other in table.placed() if other.is_a("ladder") and not table.foot(other)):
        if any(ladder.shape.polygon.dwithin(host.shape.polygon, table.tolerance.touching) for host in hosts):
            ways.append((paths.standing_at(ladder.pose.middles), height - _LADDER_SAVES * min(ladder.height, height)))
    points = np.vstack([points for points, _ in ways])
    across = shapely.distance(shapely.points(points), piece.shape.core) - piece.form.radius - paths.radius
    return points, np.concatenate([np.full(len(at), climb) for at, climb in ways]) + np.maximum(across, 0)


def _with_linked(hosts: list[Piece], height: float, table: Table) -> list[Piece]:
    """Add the pieces that a walkway at this height joins to these."""
    found = {host.id: host for host in hosts}
    for walkway in (other for other in table.placed() if other.is_a("walkway")):
        if np.isclose(table.foot(walkway), height) and any(host.id in walkway.on_top_of for host in hosts):
            found |= {below.id: below for below in footing(walkway, table)}
    return list(found.values())


def walks_from(models: list[Piece], tokens: list[Piece], table: Table, paths: Paths) -> Floats:
    """Measure how far the nearest of the models goes to touch each token. Infinite where there is no way."""
    ways = [approaches(token, table, paths) for token in tokens]
    targets, left = np.vstack([points for points, _ in ways]), np.concatenate([rest for _, rest in ways])
    starts: dict[float, list[Floats]] = {}
    for model in models:
        if (hosts := footing(model, table))[0] is model:
            starts.setdefault(0.0, []).append(paths.standing_at(model.pose.middles))
        else:
            starts.setdefault(table.foot(model), []).extend(paths.touching(host.shape) for host in hosts)
    lengths = paths.walks([np.unique(np.vstack(points), axis=0) for points in starts.values()], targets)
    lengths = (lengths + np.array(list(starts))[:, None]).min(axis=0) + left
    parts = np.split(lengths, np.cumsum([len(points) for points, _ in ways])[:-1])
    return np.array(
        [min(part.min(initial=np.inf), _on_one_roof(token, models)) for token, part in zip(tokens, parts, strict=True)]
    )


def _on_one_roof(token: Piece, models: list[Piece]) -> float:
    """Measure to the token from the nearest model that stands on the same roof or floor."""
    beside = [m for m in models if token.on_top_of and (m.on_top_of, m.level) == (token.on_top_of, token.level)]
    gaps = [m.shape.core.distance(token.shape.core) - m.form.radius - token.form.radius for m in beside]
    return max(min(gaps, default=np.inf), 0.0)
