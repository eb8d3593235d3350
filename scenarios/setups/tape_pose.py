"""Where the figures of a `tape` put a piece."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...constraints.joins import Join, is_upright, landmarks, vector_of
from ...constraints.rules.rule_set import RIGHT_ANGLES
from ...constraints.tape_figures import farthest_corner
from ...geometry.shapes import Floats, Form, Point, Poses, turned
from .tape import Ring, Tape

_WAYS = ("E", "N", "W", "S")
_SLACK = 1 / 8  # inches by which two rounded figures may be at odds


def by_id_or_name(pieces: Sequence[Any]) -> dict[str, Any]:
    """Index pieces, or their entries, by id, and in small letters by each name that only one of them has."""
    names = Counter(piece.name.lower() for piece in pieces if piece.name)
    named = {piece.name.lower(): piece for piece in pieces if piece.name and names[piece.name.lower()] == 1}
    return named | {piece.id: piece for piece in pieces}


def taped_pose(
    tape: Tape, form: Form, angle: float | None, board: Point, down: Mapping[str, Poses]
) -> tuple[Point, float, Form]:
    """Work out `at`, the angle, and the form, in which two legs may have changed places. Raises ValueError.

    `down` has the pieces that it may be set by, under the keys of `by_id_or_name`.
    """
    if angle is not None and tape.gives_angle:
        raise ValueError("this says how the piece is turned, so leave out its angle")
    for name in (name for name in tape.hosts if name not in down and name.lower() not in down):
        raise ValueError(f"{name} must be another piece that is already down, named by its id or by a name of its own")
    hosts = [down[name if name in down else name.lower()] for name in tape.hosts]
    if tape.join and tape.join.how == "end" and form.wall:
        at, angle, form = _end_to_end(tape, vector_of(tape.join.way), form, hosts[0], board)
    elif tape.join:
        at, angle = _joined_pose(tape, tape.join, form, hosts, board)
    else:
        tape = _with_figures(tape, form, hosts)
        dot = np.array([_coordinate(edge, length, board) for edge, length in tape.figures.items()])
        mark, angle, form = _marked_point(tape, form, angle, dot, board)
        at, angle = dot - turned(mark, angle), round(angle, 6) % 360
    x, y = (at.round(9) + 0.0).tolist()
    return (x, y), angle, form


def _marked_point(tape: Tape, form: Form, angle: float | None, dot: Floats, board: Point) -> tuple[Floats, float, Form]:
    """Return the point of the form that stands on the `dot`, with the angle and the form."""
    if form.diameter:
        _refuse_keys(tape, "a round piece", "point", "lies", "legs", "ring")
        if tape.corner not in (None, "centre"):
            raise ValueError("a round piece has no corner. Measure to its centre")
        return np.zeros(2), _bearing(vector_of(tape.facing)) if tape.facing else angle or 0.0, form
    if form.wall:
        _refuse_keys(tape, "a corner", "point", "lies", "facing")
        return np.zeros(2), *_corner_point(tape, form, angle, dot, board)
    _refuse_keys(tape, *(("an outline", "legs") if form.outline else ("a rectangle", "point", "legs")))
    if tape.point is not None and not 1 <= tape.point <= len(form.points):
        raise ValueError(f"the points of this outline are 1 to {len(form.points)}")
    if tape.ring:
        swing = _swung_outline if form.outline else _swung_rectangle
        return *swing(tape, tape.ring, form, dot, board), form
    angle = _upright_angle(tape, form) if angle is None else angle
    return form.points[tape.point - 1] if tape.point else _named_corner(tape, form, angle), angle, form


def _joined_pose(tape: Tape, join: Join, form: Form, hosts: list[Poses], board: Point) -> tuple[Floats, float]:
    if form.wall or form.outline:
        raise ValueError("only a rectangle or a round piece is set by a side, so give two figures instead")
    _refuse_keys(tape, "a piece that is set by a side", "corner", "point", "legs", "ring")
    pose = join.pose(form, hosts, tape.facing or "", (tape.lies or "")[:1])
    at = pose.at[0].copy()
    for edge, length in tape.figures.items():
        axis = int(edge in ("south", "north"))
        at[axis] += _coordinate(edge, length, board) - pose.bounds[0, axis + 2 * (edge in ("east", "north"))]
    return at, float(pose.angles[0])


def _end_to_end(tape: Tape, way: Floats, form: Form, host: Poses, board: Point) -> tuple[Floats, float, Form]:
    """Set a corner so that one of its legs meets the end of the host's leg that runs this way."""
    _refuse_keys(tape, "a corner that is set by another", "flush", "from_middle", "ring", *tape.figures)
    _, angle, form = _marked_point(tape, form, None, np.zeros(2), board)
    way = way / np.hypot(*way)
    pairs = (host, way), (Poses(form, (0, 0), angle), -way)
    legs = [pose.form.extent[turned(np.eye(2), pose.angles[0]) @ along > 1 - 1e-6] for pose, along in pairs]
    if not (host.form.wall and tape.legs and all(map(len, legs))):
        raise ValueError('two corners meet leg to leg, such as "against r1\'s east end, legs W and N"')
    return host.at[0] + way * sum(legs), angle, form


def _with_figures(tape: Tape, form: Form, hosts: list[Poses]) -> Tape:
    """Put figures in place of a point of another piece, or of the corners that it is in line with."""
    if not tape.against:
        pairs = zip(tape.due or (), hosts, strict=True)
        lines = (("west", host.at[0, 0]) if way in "NS" else ("south", host.at[0, 1]) for way, host in pairs)
        return tape.model_copy(update=dict(lines))
    (host,) = hosts
    name, landmark = tape.against.piece, tape.against.corner or ""
    if (point := landmarks(host, form.radius).get(landmark)) is None:
        wrong = f"{name} is no {'' if landmark == 'centre' else 'upright '}rectangle"
        wrong = "only a round piece goes in the angle of a ruined corner" if landmark == "angle" else wrong
        raise ValueError(f"{wrong}, so give two figures instead")
    corner = tape.corner or ("centre" if landmark == "centre" else None)
    x, y = point.tolist()
    return tape.model_copy(update={"west": x, "south": y, "corner": corner, "against": None})


def _refuse_keys(tape: Tape, shape: str, *keys: str) -> None:
    for key in (key for key in keys if getattr(tape, key) is not None):
        raise ValueError(f'"{key}" says nothing of {shape}. Leave it out')


def _coordinate(edge: str, length: float, board: Point) -> float:
    return {"east": board[0] - length, "north": board[1] - length}.get(edge, length)


def _bearing(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _swung(ring: Ring, dot: Floats, length: float, way: Floats, board: Point) -> float:
    """Find the bearing of a line of this length from the dot, roughly that way, that ends at the ring's figure."""
    ((edge, figure),) = ring.figures.items()
    axis, side = int(edge in ("south", "north")), np.zeros(2)
    reach = _coordinate(edge, figure, board) - dot[axis]
    wrong_way = abs(reach) > _SLACK and np.sign(reach) != np.sign(way[axis])
    if abs(reach) > length + _SLACK or wrong_way or not way[1 - axis]:
        raise ValueError(f"no swing of the piece takes ○ that way to its figure from the {edge}. Measure it again")
    side[axis] = np.clip(reach, -length, length)
    side[1 - axis] = np.copysign(np.sqrt(length**2 - side[axis] ** 2), way[1 - axis])
    return _bearing(side)


def _corner_point(tape: Tape, form: Form, angle: float | None, dot: Floats, board: Point) -> tuple[float, Form]:
    assert form.size
    if tape.corner not in (None, "any") or (tape.ring and (tape.ring.corner or not tape.legs)):
        raise ValueError('measure to where its two legs meet, and say how they run, such as "legs S and E"')
    if not tape.legs:
        return angle or 0.0, form
    longer, shorter = map(vector_of, tape.legs)
    if longer @ shorter:
        raise ValueError("the legs must run at a right angle, such as S and E")
    if longer.all() and not tape.ring:
        raise ValueError('slanted legs need a figure for the end of the first, such as "legs SE and NE, ○ N 11"')
    bearing = _swung(tape.ring, dot, max(form.size), longer, board) if tape.ring else _bearing(longer)
    # An L and its mirror image have the same two legs, and the sheet says only which way the longer runs.
    if turned(longer, 90) @ shorter > 0:
        return bearing, replace(form, size=(max(form.size), min(form.size)))
    return bearing - 90, replace(form, size=(min(form.size), max(form.size)))


def _swung_rectangle(tape: Tape, ring: Ring, form: Form, dot: Floats, board: Point) -> tuple[Floats, float]:
    """Return the marked tip of a slanted rectangle, and the angle."""
    tips = [vector_of(tip) for tip in (tape.corner, ring.corner) if tip in _WAYS]
    if len(tips) != 2 or tips[0] @ tips[1] or tape.lies:
        raise ValueError('name the tips at the two ends of a long side, such as "E tip, ○ N tip: N 1 1/2"')
    way = tips[1] - tips[0]
    # Rounding may swing a nearly upright piece past upright, so all is settled as if it lay on the diagonal.
    turns = [turn for turn in _turns_along(form) if _faces(tape, _bearing(way) + turn)]
    if not turns:
        raise ValueError(f"with these tips it cannot face {tape.facing}. Is its size the right way round?")
    mark = _farthest(form, _bearing(way) + turns[0], tips[0])
    return mark, _swung(ring, dot, float(form.extent.max()), way, board) + turns[0]


def _turns_along(form: Form) -> tuple[float, ...]:
    """Return the angles at which its long side runs east and west."""
    x, y = form.extent
    return RIGHT_ANGLES if abs(x - y) < 1e-6 else RIGHT_ANGLES[int(y > x) :: 2]


def _faces(tape: Tape, angle: float) -> bool:
    return not tape.facing or abs((_bearing(vector_of(tape.facing)) - angle + 180) % 360 - 180) < 1


def _upright_angle(tape: Tape, form: Form) -> float:
    if tape.facing and tape.facing not in _WAYS:
        raise ValueError('a slanted piece needs a second mark, such as "E tip, ○ N tip: N 1 1/2", or an angle')
    angles = [(turn + 90 * (tape.lies == "N-S")) % 360 for turn in _turns_along(form)] if tape.lies else RIGHT_ANGLES
    if not (angles := [angle for angle in angles if _faces(tape, angle)]):
        raise ValueError(f"it cannot both lie {tape.lies} and face {tape.facing}")
    return min(angles)


def _farthest(form: Form, angle: float, way: Floats) -> Floats:
    return form.points[(turned(form.points, angle) @ way).argmax()]


def _named_corner(tape: Tape, form: Form, angle: float) -> Floats:
    """Find the corner that is measured. With none named, it is the one that is nearest to both edges."""
    if tape.corner == "centre":
        return form.middle
    corner = tape.corner if tape.corner not in (None, "any") else "".join(e[0] for e in tape.figures)[::-1].upper()
    way, upright = vector_of(corner or ""), is_upright(angle)
    if upright and corner in _WAYS:
        advice = "Add its angle or its ○, or name a corner such as NW"
        raise ValueError(f"only a slanted piece has a {corner} tip. {advice}")
    if not upright and corner not in _WAYS:
        raise ValueError('say which point of this slanted piece is measured: a tip, such as "N tip", or "centre"')
    mark = _farthest(form, angle, way)
    if upright and (turned(form.points - mark, angle) * way).max() > _SLACK:
        raise ValueError(f'this outline has no {corner} corner. Give the number of a point, such as "point 2"')
    return mark


def _swung_outline(tape: Tape, ring: Ring, form: Form, dot: Floats, board: Point) -> tuple[Floats, float]:
    """Return the marked point of a slanted outline, and the angle."""
    if not tape.point or not ring.corner or tape.lies:
        raise ValueError('say which point of the outline ● is, and where ○ lies, such as "point 1, ○ to the NE: S 5"')
    mark = form.points[tape.point - 1]
    side = farthest_corner(form, mark) - mark
    angle = _swung(ring, dot, float(np.hypot(*side)), vector_of(ring.corner), board) - _bearing(side)
    if tape.facing and turned((1, 0), angle) @ vector_of(tape.facing) <= 0:
        raise ValueError(f"with these marks it cannot face {tape.facing}")
    return mark, angle
