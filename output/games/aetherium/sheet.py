"""The sheet of a server, a page to build and play from and then its details, and what the terminal says of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import prod

import shapely

from ....constraints.games.aetherium import operation as operations
from ....constraints.games.aetherium.checker import ServerVerdict, check_server
from ....constraints.games.aetherium.operation import MODEL, NODE, POSTS, PYLON, SCHEMA, SIZES, size_of, stencil_of
from ....constraints.games.aetherium.server import Server, next_token, pylon_of, server_known_to, side_to_place
from ....constraints.views import View, project, read_viewer
from ....constraints.words import capitalised, counted, listed, role_title
from ...drawing.canvas import Canvas, shorten_middle, width_of
from ...drawing.labels import LEGIBLE
from ...drawing.palette import INK, SOFT_INK, Style, livery_of
from ...export.scene import Scene
from ...game_drawing import GameDrawing
from ...map.ground import draw_legal_ground, shading
from ...map.pieces import model_symbol
from ...map.table import DrawnBoard, board_on, draw_title
from ...pages.columns import SWATCH, Pages, Paragraph, numbered, paragraphs, section
from ...pages.first_page import finish_sheet, page_for
from ...pages.layout import Box, SheetOptions, frame_in, pages_for, paper_called
from ...sections.setup_notes import about_the_map
from ...terminal.verdict import REPORT_HEADING, seed_words
from . import map as server_map
from .map import draw_server, server_scene, symbol_of

_MIDDLE = SWATCH.right / 2, 0.0
_WIDEST_CELL = 8.0  # ems
_ASSUMED = "Sizes, shapes and symbols are assumed. Page 2 of the PDF lists them."


class ServerDrawing(GameDrawing[Server]):
    def sheet(self, setup: Server, options: SheetOptions) -> Pages:
        """Draw a server's sheet. Once the tokens are flipped nothing is secret, and every view is the same."""
        options.require_squares(setup.game)
        legal, setup = check_server(setup).legal, server_known_to(setup, read_viewer(options.view, setup.scenario))
        seen = replace(project(replace(setup, players_place=False), options.view), legal=legal)
        options.require_legal(seen)
        words = _first_page_words(setup)
        page = page_for(pages_for(setup.board, paper_called(options.paper), bool(options.heading)), words, [])

        canvas = Canvas(*page.size, title=setup.scenario.name)
        draw_server(canvas, setup, page.frame, stamp=not seen.legal)
        if setup.players_place and (region := next_token(setup).region) is not None:
            draw_legal_ground(canvas, page.frame.placed(region))
        draw_title(canvas, seen, page.header)
        scale = f"{operations.size_words(setup.board)} squares. C3-D6 is the block between those corners."
        at = page.key.right, page.key.top + 2.6
        canvas.write(scale, at, LEGIBLE, colour=SOFT_INK, anchor="end", role="scale")
        blocks = [_details(setup, seen)] if options.briefing else []
        return finish_sheet(canvas, seen, options, words, page, blocks)

    def board(self, canvas: Canvas, setup: Server, viewer: str, box: Box) -> DrawnBoard:
        setup = server_known_to(setup, viewer)
        draw_server(canvas, setup, frame := frame_in(box, setup.board))
        return board_on(frame, setup.by_id)

    def scene(self, setup: Server, viewer: str, figures: bool) -> Scene:
        viewer = read_viewer(viewer, setup.scenario)
        return server_scene(server_known_to(setup, viewer), viewer, figures)


def _rows(rows: Sequence[Sequence[str]]) -> list[Paragraph]:
    """Make a small table, whose last column wraps."""
    cells = [[shorten_middle(cell, 1, _WIDEST_CELL, bold=True) for cell in row[:-1]] for row in rows]
    widths = [max(width_of(cell, 1, bold=True) for cell in column) + 0.8 for column in zip(*cells, strict=True)]
    return [
        Paragraph(row[-1], cells=tuple(zip(short, widths, strict=True)), striped=not number % 2)
        for number, (row, short) in enumerate(zip(rows, cells, strict=True))
    ]


def _key_section(server: Server) -> list[Paragraph]:
    square, roles = shapely.box(2, -1.5, 5, 1.5), server.scenario.roles
    entries = [Paragraph("Schema", [(SWATCH.outline, Style(server_map.SCHEMA_STYLE.fill, INK, 0.4))])]
    for kind in filter(server.placed, POSTS):
        entries.append(Paragraph(capitalised(kind), server_map.post_strokes(kind, _MIDDLE, 1.6)[0]))
    entries.append(Paragraph("Entry square", [(square, server_map.ENTRY)]))
    for side in server.turn_order:
        livery = livery_of(side, roles)
        entries.append(Paragraph(f"{role_title(side)} player's token", server_map.token_strokes(_MIDDLE, 1.5, livery)))
        if any(model.side == side for model in server.placed(MODEL)):
            entries.append(Paragraph(f"{role_title(side)} player's model", model_symbol(_MIDDLE, 1.7, livery).strokes))
    if server.marked:
        entries.append(Paragraph("Impassable square", server_map.impassable_strokes(square)))
    if not server.operation.open_ground:
        entries.append(Paragraph("Outside every schema: impassable", server_map.bare_strokes(square)))
    return section("Key", entries)


def _first_page_words(server: Server) -> list[Paragraph]:
    script = server.scenario.briefing
    return [
        *_key_section(server),
        *section("Setting up", _steps(server)),
        *section("Where things go", _rows(_placings(server))),
        *section("Next", _next(server)),
        *section("Tokens: where each roll leads", _rolls(server)),
        *section("Entering", paragraphs(script.reserves + script.rules)),
        *section("Winning", paragraphs(script.win + script.scoring + script.consequences)),
        *section("Notes", paragraphs(dict.fromkeys((*server.scenario.notes, *server.notes, _ASSUMED)))),
    ]


def _details(server: Server, view: View) -> list[Paragraph]:
    entries = {pylon.id: operations.square_names(server.entry_squares(pylon)) for pylon in server.placed(PYLON)}
    free = [(key, f"{len(names)} free", " ".join(names)) for key, names in entries.items()]
    return [
        *section("Tokens, in the order that they go down", _rows(_token_order(server))),
        *section("Entry squares", _rows(free)),
        *_assumptions_section(server),
        *about_the_map(view),
    ]


def _steps(server: Server) -> list[Paragraph]:
    """Number the steps. Where the tokens are all down, the players are to follow the sheet instead of choosing."""
    script, steps = server.scenario.briefing, server.scenario.setup
    laid = "Put each token face up by its pylon."
    said = [laid if step.by and not side_to_place(server) else step.say for step in steps]
    lines = [*script.setup, *([laid] if script.setup and not side_to_place(server) else ()), *filter(None, said)]
    return [*paragraphs(script.before), *numbered(lines)]


def _next(server: Server) -> list[Paragraph]:
    if not (server.players_place and side_to_place(server)):
        return []
    return [Paragraph(next_token(server).text), Paragraph("Where that token may go", shading(SWATCH.outline))]


def _placings(server: Server) -> list[tuple[str, ...]]:
    rows = []
    for schema in server.placed(SCHEMA):
        posts = [f"{post.id} on {server.where(post)}" for post in server.placed(*POSTS) if schema.id in post.on_top_of]
        size = size_of(schema.tags) or ""
        where = server.where(schema) if size in schema.id else f"{size}, {server.where(schema)}"
        rows.append((schema.id, "; ".join([where, *posts])))
    schemas = {schema.id for schema in server.placed(SCHEMA)}
    rows += [(post.id, server.where(post)) for post in server.placed(*POSTS) if schemas.isdisjoint(post.on_top_of)]
    if server.marked:
        rows.append(("impassable", ", ".join(operations.block_names(server.marked))))
    for side in server.turn_order:
        if models := [model for model in server.pieces if model.kind == MODEL and model.side == side]:
            places = (f"{m.id} on {server.where(m)}" if m.at else f"{m.id} off the server" for m in models)
            rows.append((side, "; ".join(places)))
    return rows


def _token_order(server: Server) -> list[tuple[str, ...]]:
    """List the tokens with a row for each round of turns, which keeps the list in one column."""
    tokens = server.tokens_in_turn()
    turns = [f"{role_title(token.side or '')} at {pylon_of(token)} ({symbol_of(token, server)})" for token in tokens]
    return [(f"{n}.", ", then ".join(turns[start : start + 2])) for n, start in enumerate(range(0, len(turns), 2), 1)]


def _rolls(server: Server) -> list[Paragraph]:
    def lead(side: str, symbol: str) -> str:
        return pylon.id if (pylon := server.pylon_for(side, symbol)) else "_______" if server.players_place else "?"

    rows = [(symbol, *(lead(side, symbol) for side in server.turn_order)) for symbol in server.operation.symbols]
    return _rows([("Roll", *map(role_title, server.turn_order)), *rows])


def _assumptions_section(server: Server) -> list[Paragraph]:
    operation = server.operation
    holds = [f"a {kind} on each {listed(sizes)} one" for kind in POSTS if (sizes := operation.holders(kind))]
    sides = [f"{kind} {server.lengths[kind]:g}x{server.lengths[kind]:g}" for kind in (NODE, PYLON)]
    blocking = listed(f"{kind}s" for kind in operation.blocking)
    programs = {side: server.largest_program.get(side, operation.largest_program) for side in server.turn_order}
    sizes = [f"{counted(size, 'model')} for the {side} player" for side, size in programs.items()]
    if len(set(programs.values())) == 1:
        sizes = [counted(max(programs.values()), "model")]
    lines = [
        f"The server has {operations.size_words(server.board)} squares.",
        f"Sizes: {', '.join([*_shapes(server), *sides])}. A model takes one square.",
        f"Schemas do not overlap. There is {listed(holds)}.",
        f"The die has {_odds(operation.die)}.",
        f"Next to means the {operation.adjacent} squares around, diagonals included."
        if operation.adjacent == 8
        else "Next to means sharing a side: diagonals do not count.",
        f"{capitalised(blocking)} are impassable." if blocking else "Models may stand on nodes and pylons.",
        f"The largest program has {listed(sizes)}.",
        f"Our ruling: a square outside every schema is {operation.bare_squares}.",
        *operation.briefing.rulings,
    ]
    how = 'The core rules were not at hand. To correct these, edit the copy that "battlespace scenario" makes.'
    return section("Assumed", [*paragraphs(lines), Paragraph(how, quiet=True)])


def _shapes(server: Server) -> list[str]:
    """Describe the shapes of the schemas as they lie on this server."""
    shapes = []
    for size in SIZES:
        stencils = [stencil_of(schema.form) for schema in server.placed(SCHEMA) if size_of(schema.tags) == size]
        words = [f"{max(s.size)}x{min(s.size)}" if len(s.squares) == prod(s.size) else "as drawn" for s in stencils]
        shapes += [f"{size} {listed(dict.fromkeys(words))}"] if words else []
    return shapes


def _odds(die: Sequence[str]) -> str:
    faces = Counter(die)
    if len(set(faces.values())) == 1:
        return f"the symbols {listed(faces)}, equally likely"
    return f"{listed(f'{symbol} on {count}' for symbol, count in faces.items())} of its {len(die)} faces"


def play_text(verdict: ServerVerdict) -> str:
    """Word a server's report for the terminal."""
    play, server = verdict.report(), verdict.server
    lines = [REPORT_HEADING]
    for key, pylon in play["pylons"].items():
        walks = [f"{'no way' if n is None else counted(n, 'step')} to {node}" for node, n in pylon["steps"].items()]
        facts = [f"room for {pylon['room']}", *walks]
        lines.append(f"  {key} on {server.where(server.by_id[key])}: {', '.join(facts)}")
    return "\n".join([*lines, f"  Cut off: {listed(play['cut_off']) or 'nothing'}"])


def summary_lines(server: Server, verdict: ServerVerdict) -> list[str]:
    """Describe a new server for the terminal."""
    return [
        f"{server.scenario.name} on {operations.size_words(server.board)} squares{seed_words(server)}. "
        f"The {server.scenario.control} player is whoever won the diagnostics roll.",
        *(f"Warning: {violation.message}" for violation in verdict.violations),
        f"First: {next_token(server).text}" if verdict.under_way else "",
        "Assumed: the server's size, the shapes, the symbols and more. The sheet names each, and how to change it.",
    ]
