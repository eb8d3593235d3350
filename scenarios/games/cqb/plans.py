"""A user's own floor plan: a site file of ours, or an export from Dwellings, One Page Dungeon or in Universal VTT."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise, product
from pathlib import Path
from typing import Any

import shapely
from networkx.utils import UnionFind
from pydantic import Field

from ....constraints.errors import BadInput, BadOption
from ....constraints.games.cqb.raid import BARRICADE, CAMERA, COVER, EXTRACTION, LIGHT, OBJECTIVE, RaidPiece
from ....constraints.games.cqb.site import BREACH, CLOSED, DOOR, HATCH, OUTSIDE, WINDOW, Opening, Site
from ....constraints.limits import MOST_FLOORS
from ....constraints.model.game import Game
from ....constraints.model.pieces import free_id
from ....constraints.schema import Names, Several, Text, Whole
from ....constraints.words import counted
from ....geometry.squares import middle_of, square_of
from ...formats.document import FORMAT, Document, read_document
from ...formats.encoding import decode
from ...formats.yaml import without_blanks
from .files import RaidPieceSchema, raid_piece, raid_piece_data, raid_piece_problems
from .site_file import Imported, SiteSchema, site_data, some_of, too_large, too_many
from .vtt_site import vtt_site
from .watabou import dungeon_site, dwellings_site

LARGEST_PLAN = 200_000_000  # a Universal VTT file carries its picture
MOST_FIXTURES = 500
FIXTURES = (COVER, LIGHT, CAMERA, BARRICADE, OBJECTIVE, EXTRACTION)
_LARGEST_WITHOUT_PICTURE = 10_000_000
_VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_EXPORT_KEYS = ("line_of_sight", "portals", "resolution", "floors", "rects")
_THICKEST_BREACH = 0.95  # squares: any farther, and two rooms may have a lane between them


class PlanSchema(SiteSchema):
    """A site file. Its `pieces` come with the building."""

    format: Whole = FORMAT
    notes: Several[Text] = ()
    pieces: tuple[RaidPieceSchema, ...] = Field((), max_length=MOST_FIXTURES)


@dataclass(frozen=True)
class FloorPlan:
    site: Site
    pieces: tuple[RaidPiece, ...] = ()
    notes: tuple[str, ...] = ()


def read_site(site: Any, game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read a floor plan from what `plan_data` gives, from its file, or from a file for each floor."""
    if isinstance(site, Mapping):
        return _own_plan(Document("--site", dict(site)), game, measures)
    if isinstance(site, Sequence) and not isinstance(site, str):
        return read_floors([*map(Path, site)], game, measures)
    return read_plan(Path(site), game, measures)


def read_plan(path: Path, game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read a floor plan, whose kind is told from what it holds. Raises BadInput."""
    exported = _read_export(path)
    if exported is None:
        return _own_plan(read_document(path), game, measures)
    if "floors" in exported.data:
        imported = Imported(dwellings_site(exported, measures["dwelling-cell"]))
    else:
        imported = dungeon_site(exported) if "rects" in exported.data else vtt_site([exported])
    return _imported_plan(imported, path, path.stem, game, measures)


def read_floors(paths: Sequence[Path], game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read several Universal VTT files as the floors of one site. Raises BadInput."""
    if len(paths) > MOST_FLOORS:
        raise BadOption("site", f"{len(paths)} files were given, and the limit is {MOST_FLOORS} floors.")
    documents = []
    for path in paths:
        exported = _read_export(path) or read_document(path)
        if not isinstance(exported.data, dict) or "line_of_sight" not in exported.data:
            raise BadInput(f"{path}  is not Universal VTT, and only such files can be floors. Give it alone.")
        documents.append(exported)
    shared = os.path.commonprefix([path.stem for path in paths])  # noqa: RUF071 - names, not folders
    return _imported_plan(vtt_site(documents), paths[0], shared, game, measures)


def _imported_plan(imported: Imported, path: Path, stem: str, game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Make a plan of what was imported. It is read as a site file, so that a raid's file can always hold it."""
    if cause := too_large(imported.site):
        raise BadInput(f"{path}  {cause}")
    if len(imported.cover) > MOST_FIXTURES:
        raise too_many(str(path), "objects", str(MOST_FIXTURES))
    name = " ".join(re.findall(r"[^\W_]+", stem))[:60].capitalize()
    data = without_blanks({"name": name or None, **imported.as_data()})
    return _own_plan(Document(str(path), data), game, measures)


def plan_data(plan: FloorPlan) -> dict[str, Any]:
    """Return a floor plan as the data of a site file."""
    pieces = [*map(raid_piece_data, plan.pieces)]
    return without_blanks({**site_data(plan.site), "pieces": pieces, "notes": list(plan.notes)})


def _read_export(path: Path) -> Document | None:
    """Read another program's export. None for a file of ours, and for one that cannot be opened."""
    try:
        size = path.stat().st_size if path.is_file() else 0
        if size > LARGEST_PLAN:
            raise BadInput(f"{path}  is larger than the limit of {LARGEST_PLAN // 10**6} MB. Export a smaller picture.")
        text = (decode(path.read_bytes(), str(path)) or "") if size else ""
    except (OSError, ValueError):
        return None
    text, is_vtt = re.sub(r'("image"\s*:\s*)"[^"]*"', r'\1""', text, count=1), path.suffix.lower() in _VTT_SUFFIXES
    has_export_keys = text.lstrip().startswith("{") and any(f'"{key}"' in text for key in _EXPORT_KEYS)
    if not (is_vtt and text) and not has_export_keys:
        return None
    if len(text) > _LARGEST_WITHOUT_PICTURE:
        limit = f"the limit is {_LARGEST_WITHOUT_PICTURE // 10**6} MB"
        raise BadInput(f"{path}  is too large even without its picture: {limit}. Export a part of the map.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadInput(f"{path}:{error.lineno}  this is not valid JSON: {cause}. Export the map again.") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{path}  nests too deep, or holds a number too long, to be a floor plan.") from None
    if not isinstance(data, dict):
        raise BadInput(f"{path}  does not look like a floor plan. Export the map again, as Universal VTT.")
    return None if "rooms" in data or "site" in data else Document(str(path), data)


def _own_plan(document: Document, game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read a site file of ours. Of a whole raid, only the building is taken."""
    data = document.require_keys("a floor plan", "rooms:")
    if isinstance(data.get("site"), dict):
        document = document.part("site")
    if not document.data.get("rooms"):
        advice = "List them under rooms:, each with id and outline."
        raise document.refusal((("rooms",), f"this plan has no rooms. {advice}"))
    typed = document.validated(PlanSchema, Names(game.units, {"piece kind": FIXTURES}))
    problems = [*typed.problems(), *raid_piece_problems(typed.pieces, typed)]
    for index, entry in enumerate(typed.pieces):
        if not entry.at or entry.id in [other.id for other in typed.pieces[:index]]:
            problems.append((("pieces", index), f"{entry.id} needs an id of its own, and at: [x, y]."))
        elif entry.tape or entry.hidden_by or entry.on_top_of or entry.inside or entry.carried_by or entry.reserve:
            problems.append((("pieces", index), f"{entry.id} must simply stand on the floor, placed by at: [x, y]."))
    document.refuse_any(problems)
    site, pieces = typed.site(), []
    for index, entry in enumerate(typed.pieces):
        try:
            pieces.append(raid_piece(entry, site, game, measures))
        except ValueError as error:
            raise document.refusal((("pieces", index), f"{entry.kind} {entry.id}: {error}.")) from None
    return make_usable(FloorPlan(site, tuple(pieces), typed.notes), document.name)


def make_usable(plan: FloorPlan, name: str) -> FloorPlan:
    """Give each door a state, and a way in to the rooms that have none, with a note that names them."""
    site = plan.site
    if not any(room.squares for room in site.rooms):
        raise BadInput(f"{name}  this plan has no rooms with a whole square to stand on. Are its numbers in squares?")
    openings = [replace(way, state=way.state or CLOSED) if way.kind == DOOR else way for way in site.openings]
    added = _ways_to_sealed_rooms(plan) if len(site.parts) > 1 else []
    taken = {*site.opening, *site.room, *(piece.id for piece in plan.pieces)}
    for way in added:
        openings.append(replace(way, id=free_id(f"{way.kind}-", taken)))
        taken.add(openings[-1].id)
    site = replace(site, openings=tuple(openings))
    if cause := too_large(site):
        raise BadInput(f"{name}  {cause}")
    notes = [
        f"Added, for want of a door: {counted(len(rooms), noun)} ({some_of(rooms)})."
        for kind, noun in ((BREACH, "breachable wall"), (HATCH, "trapdoor"))
        if (rooms := [_sides_of(way, site) for way in added if way.kind == kind])
    ]
    return FloorPlan(site, plan.pieces, (*plan.notes, *notes))


def _sides_of(way: Opening, site: Site) -> str:
    return " to ".join("the street" if side == OUTSIDE else site.room[side].title[:24] for side in way.between)


def _ways_to_sealed_rooms(plan: FloorPlan) -> list[Opening]:
    """Choose the fewest openings that let every room be reached: through a wall, a floor, or else from the street."""
    site, joined, added = plan.site, UnionFind(), []
    for way in site.openings:
        if not (way.is_outer and way.kind == WINDOW):
            joined.union(*way.between)
    breaches = [way for _, way in sorted(_breaches(plan), key=lambda pair: pair[0])]
    for way in chain(breaches, _hatches(site)):
        if not way.is_outer and joined[way.between[0]] != joined[way.between[1]]:
            joined.union(*way.between)
            added.append(way)
    parts = replace(site, openings=(*site.openings, *added)).parts
    entered = {way.inner for way in site.outer_openings}
    # A lone building gets its breach with the raid, which picks the wall.
    for part in (part for part in parts if len(parts) > 1 and part.isdisjoint(entered)):
        added += [way for way in breaches if way.is_outer and way.inner in part][:1]
    return added


def _breaches(plan: FloorPlan) -> Iterator[tuple[tuple[float, ...], Opening]]:
    """Yield each place where a wall could be breached, after its rank: near the ground, clear, and far from corners."""
    site = plan.site
    for room in site.rooms:
        others = site.on_floor(room.floor)
        gaps, tree = list(room.along_walls()), shapely.STRtree([other.polygon for other in others])
        through = shapely.linestrings([[gap.point(0, -0.05), gap.point(0, -_THICKEST_BREACH)] for gap in gaps])
        beyond = {index: others[other].id for index, other in tree.query(through, "intersects").T.tolist()}
        things = [shapely.Point(way.at).buffer(way.width / 2) for way in site.openings_on(room.floor)]
        things += [piece.shape.polygon for piece in plan.pieces if site.floor_of(piece.room) == room.floor]
        spots = shapely.points([gap.at for gap in gaps])
        blocked = set(shapely.STRtree(things).query(spots, "dwithin", 0.6)[0].tolist())
        from_corners = shapely.distance(spots, shapely.MultiPoint(room.outline))
        for index, gap in enumerate(gaps):
            is_clear = index not in blocked and room.holds(square_of(gap.point(0, 0.5)))
            at = round(gap.at[0], 3), round(gap.at[1], 3)
            way = Opening("", BREACH, (beyond.get(index, OUTSIDE), room.id), at)
            yield (abs(room.floor), not is_clear, -from_corners[index]), way


def _hatches(site: Site) -> Iterator[Opening]:
    """Yield a hatch for each room that lies over another."""
    for below, above in pairwise(site.floors):
        for lower, upper in product(site.on_floor(below), site.on_floor(above)):
            if squares := [square for square in upper.squares if lower.holds(square)]:
                yield Opening("", HATCH, (lower.id, upper.id), middle_of(squares[len(squares) // 2]))
