"""A raid as a scene to export. A square is an inch."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb.raid import RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE, RESPONSE
from ....constraints.games.cqb.site import DOOR, OPEN, TRAP, WINDOW, Opening, Site, floor_name, inward_from
from ....constraints.games.cqb.views import RaidView
from ...drawing.palette import INK, PAPER, WATER
from ...export import scene
from ...export.scene import MAT, Block, CutOut, Floor, Scene, Segment, segments_of
from .decor import floor_tint
from .plan import paint_mat, windows_of
from .symbols import BLUE, ORANGE, PALE_GREEN, YELLOW
from .wording import raid_title, spaced

_FRAME = 0.11  # at each end of a window, or readers would join it to a door beside it
_JAMB = 0.05  # kept beside an open door in a corner, so that the gap shows as one in a wall
_WALL = Block("wall", None, (0, 0.15), 2.0, "#55585e")
_FIXTURES = {kinds.COVER: (1.0, "#a8a08c"), kinds.BARRICADE: (1.0, "#b5854a"), kinds.EXTRACTION: (2 * MAT, PALE_GREEN)}


def raid_scene(view: RaidView, figures: bool) -> Scene:
    """Make a view's scene. Without `figures`, only those under markers are kept, to say what each marker hides."""
    raid, windows = view.raid, windows_of(view.raid)
    west, south = (min(window[axis] for window in windows.values()) for axis in (0, 1))
    east, north = (max(window[axis] for window in windows.values()) for axis in (2, 3))
    bounds = west, south, east, north
    pieces = tuple(piece for piece in raid.pieces if figures or piece.hidden_by or not _is_figure(piece))
    shown = replace(view, raid=replace(raid, pieces=pieces))
    floors = []
    for number, window in windows.items():
        walls, portals = _walls_and_portals(raid.site, number)
        blocks = [*_building_blocks(raid.site, number, walls, portals), *_piece_blocks(shown, number)]
        doors, panes = ([line for way, line in portals if way.kind == kind] for kind in (DOOR, WINDOW))
        paint = partial(paint_mat, shown, number, bounds)
        floors.append(Floor(number, floor_name(number), window, paint, [walls], doors, blocks, panes))
    tokens = list(_cut_outs(view, figures))
    return Scene(raid_title(raid), view.viewer, bounds, floors, tokens, layers=(scene.ZONES, scene.LINES))


def _is_figure(piece: RaidPiece) -> bool:
    return piece.kind in (kinds.MODEL, kinds.CIVILIAN)


def _walls_and_portals(site: Site, floor: int) -> tuple[BaseGeometry, list[tuple[Opening, Segment]]]:
    """Return a floor's walls, with a gap for each door and pane, and what fills the gaps. An open door is left bare."""
    outlines = shapely.union_all([room.polygon.boundary for room in site.on_floor(floor)], grid_size=0.001)
    whole = list(segments_of(shapely.line_merge(outlines).simplify(0)))
    walls: list[BaseGeometry] = [*map(shapely.LineString, whole)]
    tree, portals = shapely.STRtree(walls), []
    for opening in (way for way in site.openings_on(floor) if way.kind in (DOOR, WINDOW)):
        gap = site.gap(opening)
        near = tree.query(shapely.Point(opening.at), "dwithin", opening.width / 2 + 0.3).tolist()
        along = [index for index in near if _runs_along(whole[index], gap.inward)]
        across = [walls[index] for index in near if index not in along]
        end = opening.width / 2 - (min(_FRAME, opening.width / 4) if opening.kind == WINDOW else 0)
        start = -end
        if opening.state == OPEN and opening.kind == DOOR:
            start += _JAMB if shapely.dwithin(across, shapely.Point(gap.point(start)), _JAMB / 2).any() else 0
            end -= _JAMB if shapely.dwithin(across, shapely.Point(gap.point(end)), _JAMB / 2).any() else 0
        else:
            portals.append((opening, (gap.point(start), gap.point(end))))
        cut = shapely.LineString([gap.point(start), gap.point(end)]).buffer(0.25, cap_style="flat")
        for index in along:
            walls[index] = walls[index].difference(cut)
    left = [line for wall in walls for line in segments_of(wall) if math.dist(*line) > 0.005]
    return shapely.MultiLineString(left), portals


def _runs_along(wall: Segment, inward: tuple[float, float]) -> bool:
    x, y = inward_from(*wall)
    return abs(x * inward[0] + y * inward[1]) > 0.8


def _building_blocks(
    site: Site, floor: int, walls: BaseGeometry, portals: list[tuple[Opening, Segment]]
) -> Iterator[Block]:
    for room in site.on_floor(floor):
        mat = Block(f"{room.id} ({room.title})", None, (0, 0), MAT, floor_tint(room, 1))
        yield from scene.blocks_in(room.polygon, mat)
    yield from (scene.block_along(line, _WALL) for line in segments_of(walls))
    for opening, line in portals:
        name, is_door = f"{opening.id} {opening.kind}", opening.kind == DOOR
        like = replace(_WALL, name=name, colour="#8a5a2b" if is_door else WATER, note=opening.state or "")
        yield scene.block_along(line, replace(like, locked=not is_door, height=like.height if is_door else 1.0))
    for way in (way for way in site.openings_on(floor) if way.kind not in (DOOR, WINDOW)):
        size, note = (way.width if way.in_wall else way.length, way.width), " to ".join(way.between)
        yield Block(f"{way.id} {way.kind}", way.at, size, scene.TOKEN_HEIGHT, "#7d6f5a", 0, way.angle, note=note)


def _piece_blocks(view: RaidView, floor: int) -> Iterator[Block]:
    """Yield a floor's pieces. The ground floor also has those that wait off the map."""
    raid = view.raid
    for piece in raid.pieces:
        if piece.hidden_by or (raid.site.floor_of(piece.room) if piece.at else raid.site.ground_floor) != floor:
            continue
        if piece.at and piece.kind in _FIXTURES:
            yield from scene.blocks_of(piece, scene.block_named(piece, *_FIXTURES[piece.kind]))
        elif _is_figure(piece):
            colour = PALE_GREEN if piece.kind == kinds.CIVILIAN else (ORANGE if piece.is_hostile else BLUE).tint
            yield scene.loose_block(piece, scene.FIGURE_HEIGHT, colour, note=piece.profile or "")
        else:
            colour = INK if piece.kind in (kinds.MARKER, kinds.CAMERA) else YELLOW
            yield scene.loose_block(piece, scene.TOKEN_HEIGHT, colour, note=_face(view, piece))


def _face(view: RaidView, piece: RaidPiece) -> str:
    """Say what a token turns out to be, so far as the viewer knows."""
    if piece.kind == kinds.MARKER and view.knows_secrets:
        return " ".join(hidden.id for hidden in view.raid.under(piece)) or "decoy"
    return "" if piece.value is None else spaced(str(piece.value))


def _cut_outs(view: RaidView, figures: bool) -> Iterator[CutOut]:
    for piece in view.raid.pieces:
        if piece.is_a("token") or piece.kind in (kinds.CAMERA, kinds.LIGHT):
            # A trap's number might tell how many there are.
            back = TRAP if piece.kind == TRAP else piece.id
            is_hidden = piece.kind in (kinds.MARKER, kinds.EVIDENCE, TRAP)
            face = _face(view, piece) if is_hidden else piece.name or piece.kind
            colours = ("#454a52", PAPER) if piece.kind in (kinds.MARKER, kinds.CAMERA) else (scene.GOLD, INK)
            yield CutOut(face, back, float(piece.form.extent.max()), *colours, is_hidden)
        elif figures and _is_figure(piece):
            yield scene.figure_token(piece, (RESPONSE, HOSTILE))
