"""The map of a table: one A4 page, to scale."""

from collections.abc import Sequence

from ..constraints.errors import IllegalTable
from ..constraints.pieces import Piece
from ..constraints.setup import Setup
from ..constraints.views import PUBLIC, View, project
from .canvas import Canvas
from .drawn_ground import draw_borders, draw_tints, label_ground, street_ground
from .drawn_pieces import draw_pieces, drawn_pieces, label_pieces, obstacles
from .furniture import draw_bars, draw_grid, draw_rulers, draw_stamp, draw_title
from .key import key_entries
from .labels import Labels
from .legend import rules_of_play, small_print
from .lengths_used import ruled_measures
from .page import Page, pages_for
from .palette import STREET, Style
from .panel import Set, draw_panel, set_panel
from .zones import Ground, colour_bands, ground_of


def render_svg(setup: Setup, *, view: str = PUBLIC, force: bool = False) -> str:
    """The map as SVG text, with no more than `view` (public, a role or referee) may know.

    Raises IllegalTable if the table breaks a rule, unless `force` has it drawn and stamped as not legal.
    """
    seen = project(setup, view)
    if not seen.legal and not force:
        raise IllegalTable(
            "this table is not legal, so no map is drawn. "
            "`battlespace check` lists what is wrong, and --force draws it anyway."
        )
    return draw_map(seen).svg()


def draw_map(view: View) -> Canvas:
    table = view.table
    ground, streets = ground_of(table), street_ground(view)
    rules, key = rules_of_play(view, ground), key_entries(table, not streets.is_empty)

    def panel(page: Page, unlabelled: Sequence[Piece] = ()) -> tuple[list[Set], bool]:
        return set_panel(lambda more: [*rules, *more, *small_print(view, unlabelled)], key, page.key, page.text)

    pages = pages_for(table.board)
    page = next((page for page in pages if panel(page)[1]), pages[-1])
    canvas = Canvas(*page.size, title=table.scenario.name)
    canvas.draw(page.placed(streets), Style(STREET), "street")
    unlabelled = _draw_table(canvas, view, ground, page)
    draw_title(canvas, view, page)
    draw_bars(canvas, table, page, [name for name in colour_bands(table) if name in ruled_measures(table)])
    draw_panel(canvas, panel(page, unlabelled)[0])
    return canvas


def _draw_table(canvas: Canvas, view: View, ground: Ground, page: Page) -> list[Piece]:
    """From the ground up. Returns the pieces that could not be labelled."""
    table = view.table
    pieces = drawn_pieces(table, page)
    draw_tints(canvas, ground, table, page)
    draw_pieces(canvas, [drawn for drawn in pieces if drawn.is_backdrop])
    if not view.legal:
        draw_stamp(canvas, page)
    draw_grid(canvas, table, page)
    draw_borders(canvas, ground, table, page)
    draw_rulers(canvas, table, page)
    draw_pieces(canvas, [drawn for drawn in pieces if not drawn.is_backdrop])
    labels = Labels(page.board.outline)
    unlabelled = label_pieces(labels, pieces, table)
    small, terrain = obstacles(pieces)
    label_ground(labels, ground, table, page, small + terrain)
    labels.draw(canvas)
    return unlabelled
