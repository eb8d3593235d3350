"""The files that are made of a scene: a PNG, Universal VTT, a ZIP of tokens, and a Tabletop Simulator save.

The save is built of that program's own blocks, so that it needs no hosted file. One unit is an inch, Y is up and Z is
north. Floors lie side by side, since a stack would hide the lower ones.
"""

import base64
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import networkx as nx
import shapely

from ...constraints.errors import BadInput, BadOption
from ...constraints.words import listed
from ...geometry.shapes import Point
from ...scenarios.formats.files import safe_name
from ..drawing.canvas import Canvas, clean_text
from ..drawing.palette import INK, SIGNATURE, Style
from ..pages.layout import MM_PER_INCH, Box, Paper
from ..pages.pdf import DOTS_PER_INCH, clear_pngs_of, stacked_png_of
from .scene import SQUARE, Block, Floor, Scene, Segment, segments_of
from .tiles import draw_token, tiles_of

_MOST_PIXELS, _STRIP_PIXELS = 100_000_000, 6_000_000
_MM_A_PIXEL = MM_PER_INCH / DOTS_PER_INCH
_LEAST_TOKEN, _LARGEST_TOKEN = 256, 1024  # pixels

_SURFACE, _BOARD = 1.2, 0.2  # the height of the board's top, and its thickness
_BETWEEN, _SPACING = 2.0, 0.5
_BOARD_COLOUR, _TRAY_COLOUR = "#cfcbbf", "#6b6257"
_EACH_FLOOR = "{floor}"


def _image_of(scene: Scene, floor: Floor) -> bytes:
    """Draw a floor on whole squares. Where the board ends within a square, the rest of it is dark."""
    (across, down), most = scene.squares, _MOST_PIXELS // scene.pixels**2
    if across * down > most:
        size, limit = f"{across} by {down} squares", f"{most:,} squares at {scene.pixels} pixels each"
        raise BadInput(f"a picture of {size} is too large: the limit is {limit}. Ask for fewer pixels.")
    picture, board = floor.paint(scene.layers), scene.in_picture(scene.bounds)
    whole = shapely.box(-1, -1, across * SQUARE + 1, down * SQUARE + 1)
    picture.draw(whole.difference(shapely.box(-1, -1, board.right + 0.04, board.bottom + 0.04)), Style(INK))
    side, step = scene.pixels * _MM_A_PIXEL, max(_STRIP_PIXELS // (across * scene.pixels**2), 1)

    def draw_strip(top: int) -> str:
        rows = min(step, down - top)
        # A hair short, or typst may round the size up by a pixel and blur the strip to fit.
        canvas = Canvas(across * side * 0.99999, rows * side * 0.99997, "")
        picture.copy_to(canvas, Box(0, top * SQUARE, across * SQUARE, (top + rows) * SQUARE), (0, 0), side / SQUARE)
        return canvas.svg()

    return stacked_png_of(map(draw_strip, range(0, down, step)))


def _tokens_of(scene: Scene) -> bytes:
    """Make a ZIP with a round PNG of each token's face, if that is known, and of its back, if it lies face down."""
    pages: dict[str, str] = {}
    for number, token in enumerate(scene.cut_outs, 1):
        pixels = min(max(round(token.diameter / scene.square * scene.pixels), _LEAST_TOKEN), _LARGEST_TOKEN)
        name, radius = safe_name(f"{number:02} {token.back} {token.face}"), pixels * _MM_A_PIXEL / 2
        sides = {name: False} if token.face or not token.face_down else {}
        for stem, is_back in (sides | ({safe_name(f"back {token.back}"): True} if token.face_down else {})).items():
            canvas = Canvas(2 * radius, 2 * radius, "", clear=True)
            draw_token(canvas, token, (radius, radius), radius * 0.99, is_back)
            pages[f"{stem}.png"] = canvas.svg()
    if not pages:
        raise BadInput("this table has no tokens. With its figures, you get one for each model.")
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.comment = SIGNATURE.encode()
        for name, png in zip(pages, clear_pngs_of(list(pages.values())), strict=True):
            archive.writestr(ZipInfo(name), png)  # with no date, so that the bytes are always the same
    return content.getvalue()


def _uvtt_of(scene: Scene, floor: Floor) -> bytes:
    image = base64.b64encode(_image_of(scene, floor)).decode()
    return json.dumps({**uvtt_data(scene, floor), "image": image}, separators=(",", ":")).encode()


def uvtt_data(scene: Scene, floor: Floor) -> dict[str, Any]:
    """Return all of a floor's file but its picture."""

    def on_grid(line: Segment) -> Segment:
        return _round_point(scene.on_grid(line[0])), _round_point(scene.on_grid(line[1]))

    walls = [on_grid(line) for wall in floor.walls for line in segments_of(wall)]
    grid = {"map_size": _point(scene.squares), "pixels_per_grid": scene.pixels}
    return {
        "format": 0.3,
        "software": SIGNATURE,
        "resolution": {"map_origin": _point((0, 0)), **grid},
        "line_of_sight": [[*map(_point, wall)] for wall in _alternating(walls)],
        "objects_line_of_sight": [],
        "portals": [_portal(on_grid(line), line in floor.doors) for line in (*floor.doors, *floor.windows)],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
    }


def _round_point(at: Point) -> Point:
    return round(at[0], 4) + 0.0, round(at[1], 4) + 0.0


def _middle(line: Segment) -> Point:
    return _round_point(((line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2))


def _point(at: Point) -> dict[str, float]:
    return {"x": at[0], "y": at[1]}


def _portal(line: Segment, blocks_sight: bool) -> dict[str, Any]:
    (x0, y0), (x1, y1) = line
    return {
        "position": _point(_middle(line)),
        "bounds": [*map(_point, line)],
        "rotation": round(math.atan2(y1 - y0, x1 - x0), 6),
        "closed": blocks_sight,
        "freestanding": False,
    }


def _alternating(walls: Iterable[Segment]) -> Iterator[Segment]:
    """Direct the walls so that none starts where another ends, at which Foundry would add one of no length.

    Each corner is made a start or an end. A wall between two of a sort is halved.
    """
    graph = nx.Graph([wall for wall in walls if wall[0] != wall[1]])
    is_start = {corner: not colour for corner, colour in nx.greedy_color(graph, "connected_sequential_bfs").items()}
    for one, other in graph.edges:
        middle = _middle((one, other))
        parts = [(one, middle), (other, middle)] if is_start[one] == is_start[other] else [(one, other)]
        yield from (part if is_start[one] else (part[1], part[0]) for part in parts)


def _tts_of(scene: Scene, floors: Sequence[Floor]) -> bytes:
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
        "ObjectStates": [_object(block, number) for number, block in enumerate(_laid_out(floors), 1)],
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
    x, z = block.at
    transform = {"posX": x, "posY": _SURFACE + block.foot + block.height / 2, "posZ": z}
    transform |= {"rotX": 0, "rotY": -block.angle, "rotZ": 0}
    transform |= {"scaleX": block.size[0], "scaleY": block.height, "scaleZ": block.size[1]}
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


@dataclass(frozen=True)
class Exporter:
    """`write` makes one file of some floors: of exactly one, unless it `holds_floors`. `suffix` is the usual one."""

    suffix: str
    write: Callable[[Scene, Sequence[Floor], Paper], bytes]
    holds_floors: bool = False


EXPORTERS = {
    "uvtt": Exporter(".dd2vtt", lambda scene, floors, _: _uvtt_of(scene, floors[0])),
    "tts": Exporter(".json", lambda scene, floors, _: _tts_of(scene, floors), holds_floors=True),
    "image": Exporter(".png", lambda scene, floors, _: _image_of(scene, floors[0])),
    "tiles": Exporter(".pdf", tiles_of, holds_floors=True),
    "tokens": Exporter(".zip", lambda scene, _, __: _tokens_of(scene), holds_floors=True),
}


def exported_files(scene: Scene, to: str, path: Path, floor: int | str | None, paper: Paper) -> dict[Path, bytes]:
    """Make the content of each file: of one `floor`, or else of all. `{floor}` in the path gives a file for each."""
    exporter, numbers = EXPORTERS[to], [each.number for each in scene.floors]
    floors = [each for each in scene.floors if floor is None or str(each.number) == str(floor).strip()]
    if not floors:
        only = f"only {listed(numbers)}" if len(numbers) > 1 else f"only {numbers[0]}. Leave it out"
        raise BadOption("floor", f'this table has no floor "{floor}", {only}.')
    if _EACH_FLOOR in str(path):
        names = [Path(str(path).replace(_EACH_FLOOR, str(each.number))) for each in floors]
        return {name: exporter.write(scene, [each], paper) for name, each in zip(names, floors, strict=True)}
    if len(floors) > 1 and not exporter.holds_floors:
        raise BadInput(
            f"{path}  can hold one floor, and there are {listed(numbers)}. Choose one with --floor, or put "
            f'{_EACH_FLOOR} in the name, as in "{path.stem}-{_EACH_FLOOR}{path.suffix}".'
        )
    return {path: exporter.write(scene, floors, paper)}
