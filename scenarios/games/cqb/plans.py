"""A user's own floor plan: a site file of ours, or an export from Dwellings, One Page Dungeon or in Universal VTT."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from ....constraints.errors import BadInput, BadOption
from ....constraints.games.cqb.raid import BARRICADE, CAMERA, COVER, EXTRACTION, LIGHT, OBJECTIVE, RaidPiece
from ....constraints.games.cqb.site import CLOSED, DOOR, OUTSIDE, Site
from ....constraints.model.game import Game
from ....constraints.schema import Names, Several, Text, Whole
from ....constraints.words import listed
from ...formats.document import FORMAT, Document, read_document
from ...formats.encoding import decode
from ...formats.yaml import without_blanks
from .files import RaidPieceSchema, raid_piece, raid_piece_data, raid_piece_problems
from .site_file import MOST_FLOORS, Imported, SiteSchema, site_data, too_large, too_many
from .vtt_site import vtt_site
from .watabou import dungeon_site, dwellings_site

LARGEST_PLAN = 200_000_000  # a Universal VTT file carries its picture
MOST_FIXTURES = 500
FIXTURES = (COVER, LIGHT, CAMERA, BARRICADE, OBJECTIVE, EXTRACTION)
_LARGEST_WITHOUT_PICTURE = 10_000_000
_VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_EXPORT_KEYS = ("line_of_sight", "portals", "resolution", "floors", "rects")
_NAMES_A_NOTE = 4  # so that a note stays short enough to be read back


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


def read_plan(path: Path, game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read a floor plan, whose kind is told from what it holds. Raises BadInput."""
    exported = _read_export(path)
    if exported is None:
        return make_usable(_own_plan(read_document(path), game, measures), str(path))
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
        if "line_of_sight" not in exported.data:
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
    return make_usable(_own_plan(Document(str(path), data), game, measures), str(path))


def plan_from(data: Mapping[str, Any], game: Game, measures: Mapping[str, float]) -> FloorPlan:
    """Read a floor plan from what `plan_data` gives."""
    return make_usable(_own_plan(Document("--site", dict(data)), game, measures), "--site")


def plan_data(plan: FloorPlan) -> dict[str, Any]:
    """Return a floor plan as the data of a site file."""
    return without_blanks(
        {**site_data(plan.site), "pieces": [*map(raid_piece_data, plan.pieces)], "notes": list(plan.notes)}
    )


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
    if not (is_vtt and text) and not (
        text.lstrip().startswith("{") and any(f'"{key}"' in text for key in _EXPORT_KEYS)
    ):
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
        raise document.refusal(
            (("rooms",), "this plan has no rooms. List them under rooms:, each with id and outline.")
        )
    typed = document.validated(PlanSchema, Names(game.units, {"piece kind": FIXTURES}))
    problems = [*typed.problems(), *raid_piece_problems(typed.pieces, typed)]
    for index, entry in enumerate(typed.pieces):
        if not entry.at or entry.id in [other.id for other in typed.pieces[:index]]:
            problems.append((("pieces", index), f"{entry.id} needs an id of its own, and at: [x, y]."))
        elif entry.tape or entry.hidden_by or entry.on_top_of or entry.inside or entry.carried_by or entry.reserve:
            problems.append((("pieces", index), f"{entry.id} must simply stand on the floor, placed by at: [x, y]."))
    if problems:
        raise document.refusal(*problems)
    site = typed.site()
    return FloorPlan(site, tuple(raid_piece(entry, site, game, measures) for entry in typed.pieces), typed.notes)


def make_usable(plan: FloorPlan, name: str) -> FloorPlan:
    """Give each door a state, and drop the rooms that cannot be reached, with a note that names them."""
    site = plan.site
    outer = [opening for opening in site.openings if opening.is_outer]
    reached = site.reached_from(opening.inner for opening in outer if opening.kind != "window")
    entered, ground = {way.inner for way in outer}, {room.id for room in site.on_floor(site.ground_floor)}
    # The main part stays even if it has only windows, or a shed with a door would be all that was left.
    reached |= max(
        site.parts,
        key=lambda part: (bool(part & entered), bool(part & ground), sum(len(site.room[r].squares) for r in part)),
    )
    rooms = tuple(room for room in site.rooms if room.id in reached)
    if not any(room.squares for room in rooms):
        raise BadInput(f"{name}  this plan has no rooms with a whole square to stand on. Are its numbers in squares?")
    openings = tuple(
        replace(opening, state=opening.state or CLOSED) if opening.kind == DOOR else opening
        for opening in site.openings
        if opening.inner in reached
    )
    lost = [room for room in site.rooms if room.id not in reached]
    names = [room.id[:80] if room.name is None else f"{room.name[:40]} ({room.id[:40]})" for room in lost]
    notes = [
        f"Sealed off, with no door from the rest, and left out: {listed(names[start : start + _NAMES_A_NOTE])}."
        for start in range(0, len(names), _NAMES_A_NOTE)
    ]
    pieces = tuple(piece for piece in plan.pieces if piece.room == OUTSIDE or piece.room in reached)
    return FloorPlan(Site(rooms, openings, site.name), pieces, (*plan.notes, *notes))
