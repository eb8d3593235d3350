"""Building a table with a phone in hand: the sheet's list as steps, each with its place on the viewer's map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from ...constraints.tape_figures import placings
from ...constraints.views import project
from ...constraints.words import id_order
from ...output.map.ground import marked_ground_of
from ...output.pages.layout import Box
from ...output.sections.build_list import build_steps
from ...output.sections.setup_notes import rules_of_play, undecided
from .game_editing import described, path_of
from .moving import TapeLine, tape_lines
from .player_view import PlayerView
from .snapping import first_square


@dataclass(frozen=True)
class BuildRow:
    what: str
    where: str
    ids: Sequence[str] = ()
    path: str = ""
    tape: Sequence[TapeLine] = ()


@dataclass(frozen=True)
class BuildPage:
    """One step. `box` is the part of the map that it shows, and `lit` is ground that is marked beside its pieces."""

    title: str
    box: Box
    rows: list[BuildRow]
    fetch: list[tuple[str, int]]
    lit: str = ""


def _outline(seen: PlayerView, *ids: str) -> str:
    frames = seen.board.frame_of
    return "".join(path_of(frames[key].placed(seen.board.pieces[key].shape.polygon)) for key in ids if key in frames)


def steps_on_an_open_table(seen: PlayerView) -> Iterator[BuildPage]:
    """List each group of terrain, the tokens of each kind, and then the zones, in the words of the viewer's sheet."""
    view, frame = undecided(project(seen.whole, seen.view)), seen.board.frames[0]
    placed, ground = placings(view.table), marked_ground_of(view)
    tapes = {one.piece.id: tape_lines(one, view.table, frame) for _, members in placed for one in members}
    for step in build_steps(view, placed):
        rows = [BuildRow(r.what, r.where, r.ids, _outline(seen, *r.ids), tapes.get(r.ids[0], ())) for r in step.rows]
        yield BuildPage(step.title, frame.box, rows, list(step.fetch.items()))
    zones = shapely.union_all([*ground.zones.values(), *(place.ground for place in ground.places)])
    rows = [BuildRow(line.text, "") if line.bold else BuildRow("", line.text) for line in rules_of_play(view, ground)]
    yield BuildPage("Zones and models", frame.box, rows[1:], [], path_of(frame.placed(zones)))


def steps_on_squares(seen: PlayerView) -> Iterator[BuildPage]:
    """List each floor's plan, if there are rooms, and then its terrain and other pieces, the largest first."""
    setup = seen.known
    for frame in seen.board.frames:
        floor = f", {'floor' if frame.floor > 0 else 'basement'} {abs(frame.floor)}" if frame.floor else ""
        if seen.parts:
            advice = BuildRow("", "Lay the walls and doors as they are drawn.")
            yield BuildPage(f"The plan{floor}", frame.box, [advice], [])
        pieces = [piece for piece in setup.pieces if piece.at and seen.board.frame_of.get(piece.id) == frame]
        pieces.sort(key=lambda piece: (-piece.form.area, piece.kind, id_order(piece.id)))
        for title, is_terrain in (("Terrain", True), ("Markers and models", False)):
            if like := [piece for piece in pieces if piece.is_a("terrain") == is_terrain]:
                rows = [
                    BuildRow(described(p, "sq"), setup.square_name(first_square(p)), [p.id], _outline(seen, p.id))
                    for p in like
                ]
                yield BuildPage(title + floor, frame.box, rows, list(Counter(piece.noun for piece in like).items()))
