"""A floor as a Universal VTT file: its picture, with walls and portals in grid squares from the top left."""

import base64
import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx

from ...geometry.shapes import Point
from ..drawing.signature import SIGNATURE
from .blocks import segments_of
from .image import PIXELS_A_SQUARE, image_of
from .scene import Floor, Scene, Segment


def uvtt_of(scene: Scene, floor: Floor) -> bytes:
    image = base64.b64encode(image_of(scene, floor)).decode()
    return json.dumps({**uvtt_data(scene, floor), "image": image}, separators=(",", ":")).encode()


def uvtt_data(scene: Scene, floor: Floor) -> dict[str, Any]:
    """Return all of a floor's file but its picture."""

    def on_grid(line: Segment) -> Segment:
        return _rounded(scene.on_grid(line[0])), _rounded(scene.on_grid(line[1]))

    walls = [on_grid(line) for wall in floor.walls for line in segments_of(wall)]
    return {
        "format": 0.3,
        "software": SIGNATURE,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point(scene.squares),
            "pixels_per_grid": PIXELS_A_SQUARE,
        },
        "line_of_sight": [[*map(_point, wall)] for wall in _alternating(walls)],
        "objects_line_of_sight": [],
        "portals": [_portal(on_grid(portal)) for portal in floor.portals],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
    }


def _rounded(at: Point) -> Point:
    return round(at[0], 4) + 0.0, round(at[1], 4) + 0.0


def _middle(line: Segment) -> Point:
    return _rounded(((line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2))


def _point(at: Point) -> dict[str, float]:
    return {"x": at[0], "y": at[1]}


def _portal(line: Segment) -> dict[str, Any]:
    (x0, y0), (x1, y1) = line
    return {
        "position": _point(_middle(line)),
        "bounds": [*map(_point, line)],
        "rotation": round(math.atan2(y1 - y0, x1 - x0), 6),
        "closed": True,
        "freestanding": False,
    }


def _alternating(walls: Iterable[Segment]) -> Iterator[Segment]:
    """Direct the walls so that none starts where another ends, at which Foundry would add one of no length.

    Each corner is made a start or an end. A wall between two of a sort is halved.
    """
    graph = nx.Graph([wall for wall in walls if wall[0] != wall[1]])
    is_start: dict[Point, bool] = {}
    for corner in graph:
        if corner not in is_start:
            steps = nx.single_source_shortest_path_length(graph, corner)
            is_start |= {other: count % 2 == 0 for other, count in steps.items()}
    for one, other in graph.edges:
        middle = _middle((one, other))
        parts = [(one, middle), (other, middle)] if is_start[one] == is_start[other] else [(one, other)]
        yield from (part if is_start[one] else (part[1], part[0]) for part in parts)
