"""An event's own pages: the players' booklet, the packing list, and a summary that names any odd table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from statistics import median
from typing import Any

import shapely

from ...constraints.briefing import Section, about_teams, briefing_of
from ...constraints.groups import name_of
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.views import project
from ...constraints.words import counted, listed, role_title
from ...geometry.lengths import format_length
from ...scenarios.event_file import EventSchema
from ..drawing.canvas import Canvas, width_of, wrap_text
from ..drawing.palette import INK, SOFT_INK, Style
from ..isometric import draw_picture, fit_camera
from .columns import Article, Block, Illustration, Listing, Pages, briefing_paragraphs, paragraphs, text_pages
from .layout import MARGIN, Box, paper_called

_ALREADY_DONE = ["Your table's sheet shows the terrain, tokens and zones. Skip the steps that it settles."]
_TYPE, _ROW, _LABELS = 3.3, 7.2, 66.0  # mm: a slip's type, the height of its rows and the width of its first column
_TALLEST_COVER = 120.0  # mm

# The shares by which tables are compared, with the words for a table that has less and for one that has more.
_COMPARED = {
    "Ground covered": ("has less terrain", "has more terrain"),
    "Open share": ("is less open", "is more open"),
    "Zone to zone": ("is less open", "is more open"),
}
_UNLIKE = 0.06  # from the median of a round's tables
_FEWEST_TO_COMPARE = 3


def booklet_pages(event: EventSchema, rounds: Sequence[Sequence[Setup]]) -> Pages:
    """Make the booklet. Each round has one of its tables for each board and each set of kinds that is used in it."""
    paper, briefings = paper_called(event.paper), dict[tuple[str, tuple[Section, ...]], dict[int, None]]()
    width = paper.short - 2 * MARGIN
    rows, kinds = [], defaultdict[str, set[str]](set)
    for setup in chain(*rounds):
        kinds[setup.scenario.id] |= {piece.kind for piece in setup.pieces}
    for number, setups in enumerate(rounds, 1):
        scenario, boards = setups[0].scenario, {_board_words(setup): setup for setup in setups}
        rows.append((str(number), scenario.name, listed(boards, "or"), scenario.summary or ""))
        for setup in boards.values() if event.briefings else ():
            small = ", on a small board" if scenario.is_small(setup.board, setup.game) else ""
            sections = _brief_any_table(setup, event, kinds[scenario.id])
            briefings.setdefault((scenario.name + small, sections), {})[number] = None
    schedule = Listing("The rounds", ("Round", "Scenario", "Board", "In short"), rows)
    articles: list[Block] = [] if event.players_place or not briefings else [paragraphs(_ALREADY_DONE)]
    for (name, sections), numbers in briefings.items():
        title = f"Round{'s' if len(numbers) > 1 else ''} {listed(map(str, numbers))}: {name}"
        articles.append(Article(title, briefing_paragraphs(sections)))
    slips = [_draw_slip(event.name, number, setups[0].scenario, width) for number, setups in enumerate(rounds, 1)]
    return [
        *text_pages("", paper, [_draw_cover(event, rounds[0][0], width), schedule]),
        *text_pages("Briefings", paper, articles, event.name),
        *text_pages("Result slips", paper, slips, event.name),
    ]


def _brief_any_table(setup: Setup, event: EventSchema, kinds: Collection[str]) -> tuple[Section, ...]:
    """Word a briefing that holds for every table of a round: as it reads before anything is placed or chosen."""
    script = setup.scenario.briefing
    script = script if event.campaign else script.model_copy(update={"consequences": ()})
    models = (replace(piece.shelved(), id=piece.id, side=piece.side, tags=piece.tags) for piece in setup.pieces)
    bare = replace(
        setup,
        scenario=setup.scenario.model_copy(update={"briefing": script}),
        pieces=tuple(piece for piece in models if piece.kind == "model"),
        choices={},
        secrets={},
        players_place=True,
    )
    view = project(bare)
    view = replace(view, choices=dict.fromkeys(view.table.scenario.choices, "as on your table's sheet"))
    return briefing_of(view, about_teams(view), kinds).sections


def _draw_cover(event: EventSchema, setup: Setup, width: float) -> Illustration:
    """Draw the event's name over a picture of one of its tables."""
    view, size = project(setup), 14.0 if width_of(event.name, 14.0, bold=True) <= width else 8.0
    table = replace(view.table, pieces={p.id: p for p in view.table.pieces.values() if p.is_a("terrain")})
    lines = wrap_text(event.name, size, width, bold=True)[:4]
    top = size * 1.2 * len(lines) + 9
    box = Box(0, top + 8, width, top + 8 + _TALLEST_COVER)
    box = replace(box, bottom=box.top + fit_camera(table, box)[1])
    canvas = Canvas(width, box.bottom + 4, event.name)
    for row, line in enumerate(lines, 1):
        canvas.write(line, (width / 2, row * size * 1.2), size, bold=True, anchor="middle")
    facts = f"{setup.game.name} · {counted(len(event.rounds), 'round')} · {counted(event.tables, 'table')} · unofficial"
    canvas.write(facts, (width / 2, top), 4.2, width, colour=SOFT_INK, anchor="middle")
    draw_picture(canvas, table, {}, box, streets=view.streets)
    return Illustration("", canvas.svg())


def _draw_slip(name: str, number: int, scenario: Scenario, width: float) -> Illustration:
    """Draw a slip to cut out, with a column for each player and a box for each way of winning."""
    result, roles, right = scenario.result, scenario.roles, width - 4
    labels = ["Player", *result.tally, "Winner (tick)", "Signed"]
    ways = [*result.won_by, *(["A draw"] if result.draw else [])]
    bottom, column = 18 + _ROW * len(labels), (right - 4 - _LABELS) / len(roles)
    canvas = Canvas(width, height := bottom + 5 + 5.5 * len(ways), scenario.name)
    write = partial(canvas.write, size=_TYPE, least=2.4)
    canvas.draw(Box(0.3, 0.3, width - 0.3, height - 0.3).outline, Style(None, SOFT_INK, 0.2, (2.0, 1.5)))
    write(f"Round {number}: {scenario.name}", (4, 9), size=4.6, room=width - 42, bold=True)
    write("Table ________", (width - 33, 9), size=4.0, room=30)
    write(name, (4, 15.5), room=_LABELS - 3)
    for index, role in enumerate(roles):
        left = 4 + _LABELS + index * column
        write(role_title(role), (left + 2, 16.3), room=column - 4, bold=True)
        canvas.draw(Box(left, 18, left + column, bottom).outline, Style(None, INK))
    for index, label in enumerate(labels):
        canvas.draw(Box(4, top := 18 + index * _ROW, right, top + _ROW).outline, Style(None, INK))
        write(label, (6, top + 4.8), room=_LABELS - 3)
    write("How it was decided" if ways else "", (6, bottom + 6), room=_LABELS - 3)
    for index, way in enumerate(ways):
        left, top = 4 + _LABELS, bottom + 3 + index * 5.5
        canvas.draw(Box(left, top, left + 3.6, top + 3.6).outline, Style(None, INK, 0.3))
        write(way, (left + 5.5, top + 3), room=right - left - 5.5)
    return Illustration("", canvas.svg())


def _board_words(setup: Setup) -> str:
    return _sides((setup.board.width, setup.board.height), setup.units)


def supplies_for(setups: Sequence[Setup], box: Counter[Piece]) -> Counter[str]:
    """Count what one table needs: its box of terrain, and the most of all else that any of its rounds uses."""
    supplies = Counter(_describe_piece(piece, setups[0]) for piece in box.elements())
    for setup in setups:
        to_come = Counter[str]()  # tokens that players are yet to place are not in the setup
        for step in setup.table().scenario.setup:
            if step.kind and "token" in setup.game.kinds[step.kind[0]].traits:
                to_come[step.kind[0].capitalize()] += int(step.count or 1)
        supplies |= to_come | Counter(piece.noun.capitalize() for piece in setup.pieces if piece.is_a("token"))
        supplies |= Counter(_describe_piece(piece, setup) for piece in setup.pieces if piece.is_water)
        supplies[f"Board, {_board_words(setup)}"] = 1
    return supplies


def packing_list(packs: Sequence[Counter[str]]) -> list[Listing]:
    """List what to pack: in all, and for each table, or once if all are alike."""
    each = {f"Table {number}": pack for number, pack in enumerate(packs, 1)}
    lists = {f"For {counted(len(packs), 'table')}": sum(packs, Counter[str]())}
    lists |= each if any(pack != packs[0] for pack in packs) else {"Each table": packs[0]} if packs[1:] else {}
    rows = {heading: [(what, str(count)) for what, count in sorted(pack.items())] for heading, pack in lists.items()}
    return [Listing(heading, ("Piece", "Count"), own) for heading, own in rows.items()]


def _sides(sides: Sequence[float], units: str) -> str:
    return " by ".join(format_length(side, units) for side in sides)


def _describe_piece(piece: Piece, setup: Setup) -> str:
    """Describe a piece so that it can be found on the shelf. A height that is usual for its kind is left out."""
    form, units = piece.form, setup.units
    is_usual = abs(piece.height - setup.measures.get(f"{piece.kind}-height", 0.0)) < 0.01
    height = "" if is_usual else f", {format_length(piece.height, units)} high"
    shape = f"{format_length(form.diameter, units)} round" if form.diameter else _sides(form.extent.tolist(), units)
    return f"{name_of(piece)}, {shape}{' outline' if form.outline else ''}{height}"


def as_text(title: str, listings: Sequence[Listing]) -> str:
    """Write lists in columns of plain text, which no spreadsheet will take for formulas."""
    lines = [title]
    for listing in listings:
        rows = [listing.columns, *listing.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", listing.heading]
        lines += [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class MapFigures:
    """One map's row of the summary by column, and the `shares` in it by which tables are compared."""

    scenario: str
    cells: Mapping[str, str]
    shares: Mapping[str, float | None]


Tables = Sequence[Sequence[MapFigures]]  # for each table, or one that all are like, a map for each round


def figures_of(setup: Setup, report: Mapping[str, Any], changed: int | None) -> MapFigures:
    """Pick a map's figures from its report. `changed` counts the pieces of fixed terrain that change for its round."""

    def length(value: float | None) -> str:
        return "-" if value is None else f"{value:.1f} {setup.units}"

    def percent(share: float | None) -> str:
        return "-" if share is None else f"{share:.0%}"

    sight, terrain = report["sight"], [piece for piece in setup.pieces if piece.is_a("terrain") and piece.at]
    covered = shapely.union_all([piece.shape.polygon.convex_hull for piece in terrain]).area / setup.board.area
    shares = dict(zip(_COMPARED, (covered, sight["open_share"], sight["zone_to_zone"]), strict=True))
    cells = {
        "Terrain": str(len(terrain)),
        **({} if changed is None else {"Changes": str(changed)}),
        **{name: percent(share) for name, share in shares.items()},
        "Longest lane": length((sight["longest_lane"] or {}).get("length")),
        "Best view": percent((sight["best_view"] or {}).get("share")),
        "Passage": percent(report["routes"]["passage"]),
        "Walks differ": length(report["walk_difference"]),
        "Narrow gaps": str(len(report["narrow_gaps"])),
        "Cut off": str(len(report["unreachable"])),
    }
    return MapFigures(setup.scenario.name, cells, shares)


def summary(tables: Tables) -> list[Listing]:
    """List the tables to look at, and then each round's figures."""
    unlike = [(line,) for line in unlike_tables(tables)] or [("None",)]
    listings = [Listing("Tables to look at", ("Unlike the others",), unlike)] if tables[2:] else []
    for number, maps in enumerate(map(list[MapFigures], zip(*tables, strict=True)), 1):
        rows = [(str(table) if len(maps) > 1 else "all", *one.cells.values()) for table, one in enumerate(maps, 1)]
        listings.append(Listing(f"Round {number}: {maps[0].scenario}", ("Table", *maps[0].cells), rows))
    return listings


def unlike_tables(tables: Tables) -> Iterator[str]:
    """Name each table whose terrain or sight is far from what is usual, by the round in which it is farthest."""
    farthest: dict[int, tuple[float, str]] = {}
    for number, maps in enumerate(zip(*tables, strict=True), 1):
        for name in maps[0].shares:
            shares = {table: share for table, one in enumerate(maps, 1) if (share := one.shares[name]) is not None}
            if len(shares) < _FEWEST_TO_COMPARE:
                continue
            usual = median(shares.values())
            for table, share in shares.items():
                if (gap := round(abs(share - usual), 3)) > farthest.get(table, (_UNLIKE,))[0]:
                    how = f"Table {table} {_COMPARED[name][share > usual]} than the others"
                    farthest[table] = gap, f"{how}: in round {number}, {name.lower()} {share:.0%} against {usual:.0%}."
    return (farthest[table][1] for table in sorted(farthest))
