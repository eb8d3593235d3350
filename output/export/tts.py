"""A Tabletop Simulator save, built of the program's own blocks so that it needs no hosted file.

One unit is an inch, Y is up and Z is north. Floors lie side by side, since a stack would hide the lower ones.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..drawing.signature import SIGNATURE
from ..drawing.text_metrics import clean_text
from .scene import Block, Floor, Scene

_SURFACE, _BOARD = 1.2, 0.2  # the height of the board's top, and its thickness
_BETWEEN, _SPACING = 2.0, 0.5
_BOARD_COLOUR, _TRAY_COLOUR = "#cfcbbf", "#6b6257"


def tts_of(scene: Scene, floors: Sequence[Floor]) -> bytes:
    blocks = list(_laid_out(floors))
    save = {
        "SaveName": _plain(scene.title),
        "GameMode": _plain(scene.name),
        "Date": "",
        "VersionNumber": "",
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_None",
        "Sky": "Sky_Museum",
        **dict.fromkeys(("Note", "Rules", "LuaScript", "LuaScriptState", "XmlUI"), ""),
        "Software": SIGNATURE,
        "ObjectStates": [_object(block, number) for number, block in enumerate(blocks, 1)],
    }
    return json.dumps(save, indent=1).encode()


def _laid_out(floors: Sequence[Floor]) -> Iterator[Block]:
    """Yield each floor's board and blocks, from west to east about the origin, and then a tray for what waits."""
    sizes = [(east - west, north - south) for west, south, east, north in (floor.bounds for floor in floors)]
    whole = sum(width for width, _ in sizes) + _BETWEEN * (len(floors) - 1)
    edge = -whole / 2
    for floor, (width, depth) in zip(floors, sizes, strict=True):
        yield Block(floor.name or "Board", (edge + width / 2, 0), (width, depth), _BOARD, _BOARD_COLOUR, -_BOARD)
        east, north = edge - floor.bounds[0], -depth / 2 - floor.bounds[1]
        yield from (replace(block, at=(block.at[0] + east, block.at[1] + north)) for block in floor.blocks if block.at)
        edge += width + _BETWEEN
    waiting = [block for floor in floors for block in floor.blocks if not block.at]
    if waiting:
        yield from _on_a_tray(waiting, whole, -max(depth for _, depth in sizes) / 2 - _SPACING)


def _on_a_tray(blocks: Sequence[Block], width: float, north: float) -> Iterator[Block]:
    """Set blocks out in rows on a tray, whose north edge is given."""
    width = max(width, *(block.size[0] + 2 * _SPACING for block in blocks))
    left, top, row = _SPACING, _SPACING, 0.0
    for block in blocks:
        if left + block.size[0] + _SPACING > width:
            left, top, row = _SPACING, top + row + _SPACING, 0.0
        at = left + (block.size[0] - width) / 2, north - top - block.size[1] / 2
        yield replace(block, at=at, angle=0.0)
        left, row = left + block.size[0] + _SPACING, max(row, block.size[1])
    depth = top + row + _SPACING
    yield Block("Off the table", (0, north - depth / 2), (width, depth), _BOARD, _TRAY_COLOUR, -_BOARD)


def _object(block: Block, number: int) -> dict[str, Any]:
    assert block.at
    transform = {
        "posX": block.at[0],
        "posY": _SURFACE + block.foot + block.height / 2,
        "posZ": block.at[1],
        "rotX": 0,
        "rotY": -block.angle,
        "rotZ": 0,
        "scaleX": block.size[0],
        "scaleY": block.height,
        "scaleZ": block.size[1],
    }
    return {
        "GUID": f"{number:06x}",
        "Name": "BlockSquare",
        "Nickname": _plain(block.name),
        "Description": _plain(block.note),
        "Transform": {key: round(value, 4) + 0.0 for key, value in transform.items()},
        "ColorDiffuse": dict(zip("rgb", (round(v / 255, 3) for v in bytes.fromhex(block.colour[1:])), strict=True)),
        "Locked": block.locked,
        "Grid": False,
        "Snap": False,
    }


def _plain(text: str) -> str:
    """Keep a user's text as text: the program reads square brackets as markup."""
    return clean_text(text).replace("[", "(").replace("]", ")")
