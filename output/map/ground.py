"""What is painted on the table under the pieces: streets, zones and bands, and their names."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.table import Table
from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels, Text
from ..drawing.palette import INK, PAPER, RULE_LINE, Livery, Style, band_style, livery_of, shaded
from ..drawing.primitives import areas_of, hatching, lines_of
from ..drawing.text_metrics import shorten_middle
from ..pages.layout import Page
from .piece_symbols import Stroke
from .zones import MarkedGround, colour_bands

_MOST_BAND_LABELS = 3
_WIDE_ZONE = 7000.0  # square mm
_FRINGE = 2.6
_CLOSE = 1.3
_LEAST_BORDER = 5.0  # a label would point at nothing that can be seen


def street_ground(view: View) -> BaseGeometry:
    table = view.table
    strips = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in view.streets]
    water = [piece.shape.polygon for piece in table.placed() if piece.is_water]
    return areas_of(shapely.union_all(strips).intersection(table.board.outline).difference(shapely.union_all(water)))


def _tint(area: BaseGeometry, livery: Livery) -> Style:
    """Return a zone's paint, which is thinner if the zone takes up much of the table."""
    return Style(livery.tint, opacity=0.09 if area.area > _WIDE_ZONE else 0.14)


def _hatch(area: BaseGeometry, livery: Livery, spacing: float) -> Stroke:
    return hatching(area, livery.hatch, spacing), Style(None, livery.lines, 0.16)


def zone_swatch(area: BaseGeometry, livery: Livery) -> list[Stroke]:
    return [(area, _tint(area, livery)), _hatch(area, livery, _CLOSE), (area, Style(None, livery.dark, 0.25))]


def style_of_band(name: str, table: Table, minor: bool = False) -> Style:
    style = band_style(table.game.measures[name].colour or INK, colour_bands(table).index(name))
    return replace(style, width=style.width * 0.6) if minor else style


def band_words(name: str, table: Table) -> str:
    return f"{table.game.measures[name].called or name} {table.length(table.inches(name))}"


def draw_tints(canvas: Canvas, ground: MarkedGround, table: Table, page: Page) -> None:
    for side, zone in ground.zones.items():
        area = page.placed(zone)
        canvas.draw(area, _tint(area, livery_of(side, table.scenario.roles)), "zone")


def draw_borders(canvas: Canvas, ground: MarkedGround, table: Table, page: Page) -> None:
    """Draw the zones' hatching and borders. They come after the tints, so that water between keeps its colour."""
    borders = {name: page.placed(border) for name, border in ground.borders.items()}
    dashed = shapely.union_all([border.simplify(0.03).buffer(0.15, quad_segs=1) for border in borders.values()])
    for side, zone in ground.zones.items():
        if zone.is_empty:
            continue
        area, livery = page.placed(zone).simplify(0.05), livery_of(side, table.scenario.roles)
        if ground.tangled:
            outside = page.board.outline.buffer(-0.05).difference(area)
            canvas.draw(*_hatch(areas_of(area.intersection(outside.buffer(_FRINGE, quad_segs=3))), livery, _CLOSE))
        else:
            canvas.draw(*_hatch(area, livery, 3.5 if area.area > _WIDE_ZONE else 2.2))
        canvas.draw(area.boundary.difference(dashed), Style(None, livery.dark, 0.3))
    for name, border in borders.items():
        canvas.draw(border, style_of_band(name, table, name in ground.minor), "band")
    canvas.draw(page.placed(ground.lines), RULE_LINE, "line")


def label_ground(labels: Labels, ground: MarkedGround, table: Table, page: Page, avoid: list[BaseGeometry]) -> None:
    for name, border in ground.borders.items():
        text = Text(band_words(name, table), 2.3, _darker(style_of_band(name, table)), plate=PAPER, role="band-label")
        lines, placed = sorted(shapely.get_parts(page.placed(border)), key=lambda line: -round(line.length, 3)), 0
        others = [page.placed(other) for key, other in ground.borders.items() if key != name]
        for line in lines:
            if placed < _MOST_BAND_LABELS and (not placed or line.length > 40):
                placed += labels.along(text, line, [*avoid, *others]) or labels.along(text, line, avoid)
        if not placed and lines[0].length > _LEAST_BORDER:
            _point_at(labels, text, lines[0], avoid)
    avoid = [*avoid, *(page.placed(border) for border in ground.borders.values())]
    roomy = list(shapely.buffer([*avoid, *labels.boxes()], 1.5, quad_segs=1))
    for side, zone in ground.zones.items():
        words = shorten_middle(side.replace("-", " ").upper(), 2.6, 45, bold=True)
        text = Text(words, 2.6, livery_of(side, table.scenario.roles).dark, plate=PAPER, role="zone-label")
        # A name on ground that two sides share would seem to give it to one of them.
        own = zone.difference(ground.shared)
        for part in sorted(shapely.get_parts(areas_of(page.placed(own))), key=lambda part: -round(part.area, 3))[:2]:
            if not labels.inside(text, part.buffer(-1, quad_segs=1), roomy, (0.0, -90.0)):
                labels.inside(text, part, avoid, (0.0, -90.0))


def _point_at(labels: Labels, text: Text, line: BaseGeometry, avoid: list[BaseGeometry]) -> None:
    """Label a border that is too broken up to write on, by a leader to the longest stretch of it that shows."""
    showing = shapely.get_parts(lines_of(line.difference(shapely.union_all(avoid))))
    if len(showing):
        spot = max(showing, key=lambda part: round(part.length, 3)).interpolate(0.5, normalized=True)
        labels.beside(text, spot.buffer(0.1), avoid, [line])


def _darker(style: Style) -> str:
    """Darken a line's colour, since small letters need more contrast."""
    colour = style.stroke or INK
    return shaded(colour, 0.78) if len(colour) == 7 and colour.startswith("#") else colour
