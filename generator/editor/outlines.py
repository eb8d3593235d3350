"""A piece as the page shows it: its outline, as an SVG path over the drawing, and a few words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form
from ...output.map.table import Frame

HOLDING_KEYS = ("carried_by", "hidden_by", "beside")


@lru_cache(maxsize=1024)  # every piece is sent again after a change, and most have not moved
def outline_of(piece: Piece, frame: Frame) -> Mapping[str, Any]:
    assert piece.at
    return {
        "path": path_of(frame.placed(piece.shape.polygon)),
        "origin": frame.point(piece.at),
        "middle": frame.point(tuple(piece.pose.middles[0].tolist())),
        "angle": piece.angle,
    }


def path_of(geometry: BaseGeometry) -> str:
    """Write an area's outline, or lines, as an SVG path."""
    lines = shapely.get_parts(shapely.simplify(geometry.boundary if geometry.area else geometry, 0.02))
    runs = (" ".join(f"{x:g},{y:g}" for x, y in shapely.get_coordinates(line).round(2).tolist()) for line in lines)
    return "".join(f"M{run}{'Z' if geometry.area else ''}" for run in runs if run)


def described(piece: Piece, units: str) -> str:
    """Describe a piece: `container, 5 x 2.5 in` or `attacker model, leader`."""
    words = [
        piece.name,
        f"{piece.side or ''} {piece.kind.replace('-', ' ')}".strip(),
        profile_name(piece),
        *piece.tags,
        getattr(piece, "group", None),
    ]
    words += [None if piece.value is None else f"value {piece.value}"]
    words += [f"{size_text(piece.form, units)} {units}"] if piece.is_a("terrain") else []
    words += ["in reserve" if piece.kind == "model" else "off the table"] if piece.reserve else []
    links = {key: getattr(piece, key, None) for key in HOLDING_KEYS}
    words += [f"{key.replace('_', ' ')} {other}" for key, other in links.items() if other]
    return ", ".join(dict.fromkeys(word for word in words if word))


def profile_name(piece: Piece) -> str | None:
    """Name a model's profile, in a game that gives it one."""
    profile = getattr(piece, "profile", None)
    return getattr(profile, "name", profile)


def size_text(form: Form, units: str, by: str = " \N{MULTIPLICATION SIGN} ") -> str:
    return by.join(
        f"{in_unit(side, units, 2 if units == 'cm' else 3):g}"
        for side in ([form.diameter] if form.diameter else form.extent)
    )
