"""What is painted on the table under the pieces: streets, zones and bands, and their names."""

import shapely
from shapely.geometry.base import BaseGeometry

from ..constraints.table import Table
from ..constraints.views import View
from .canvas import Canvas
from .drawn_pieces import is_backdrop
from .figures import areas_of, hatching
from .labels import Labels, Text
from .lettering import shortened
from .page import Page
from .palette import INK, PAPER, RULE_LINE, Livery, Style, band_style, livery_of
from .symbols import Stroke
from .zones import Ground, colour_bands

_MOST_BAND_LABELS = 3


def street_ground(view: View) -> BaseGeometry:
    table = view.table
    strips = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in view.streets]
    water = [piece.shape.polygon for piece in table.placed() if is_backdrop(piece)]
    return areas_of(shapely.union_all(strips).intersection(table.board.outline).difference(shapely.union_all(water)))


def zone_strokes(area: BaseGeometry, livery: Livery, spacing: float = 2.2) -> list[Stroke]:
    """A zone that takes up much of the table is painted more thinly."""
    wide = area.area > 7000
    lines = [hatching(area, angle, spacing * (1.7 if wide else 1)) for angle in livery.hatch]
    return [
        (area, Style(livery.tint, opacity=0.07 if wide else 0.14)),
        *((line, Style(None, livery.tint, 0.16, opacity=0.5 if wide else 0.75)) for line in lines),
    ]


def style_of_band(name: str, table: Table) -> Style:
    return band_style(table.game.measures[name].colour or INK, colour_bands(table).index(name))


def band_words(name: str, table: Table) -> str:
    return f"{table.game.measures[name].called or name} {table.length(table.inches(name))}"


def draw_ground(canvas: Canvas, ground: Ground, table: Table, page: Page) -> None:
    borders = {name: page.placed(border) for name, border in ground.borders.items()}
    dashed = shapely.union_all([border.buffer(0.15, quad_segs=1) for border in borders.values()])
    for side, zone in ground.zones.items():
        area, livery = page.placed(zone), livery_of(side, table.scenario.roles)
        for index, (geometry, style) in enumerate(zone_strokes(area, livery)):
            canvas.draw(geometry, style, None if index else "zone")
        if not area.is_empty:
            canvas.draw(area.boundary.difference(dashed), Style(None, livery.dark, 0.25))
    for name, border in borders.items():
        canvas.draw(border, style_of_band(name, table), "band")
    canvas.draw(page.placed(ground.lines), RULE_LINE, "line")


def label_ground(labels: Labels, ground: Ground, table: Table, page: Page, avoid: list[BaseGeometry]) -> None:
    for name, border in ground.borders.items():
        text = Text(band_words(name, table), 2.3, _darker(style_of_band(name, table)), plate=PAPER, role="band-label")
        placed = 0
        for line in sorted(shapely.get_parts(page.placed(border)), key=lambda line: -round(line.length, 3)):
            if placed < _MOST_BAND_LABELS and (not placed or line.length > 40):
                placed += labels.along(text, line, avoid)
    avoid = [*avoid, *(page.placed(border) for border in ground.borders.values())]
    for side, zone in ground.zones.items():
        words = shortened(side.replace("-", " ").upper(), 2.6, 45, bold=True)
        text = Text(words, 2.6, livery_of(side, table.scenario.roles).dark, plate=PAPER, role="zone-label")
        # A name on ground that two sides share would seem to give it to one of them.
        own = zone.difference(shapely.union_all([other for key, other in ground.zones.items() if key != side]))
        for part in sorted(shapely.get_parts(areas_of(page.placed(own))), key=lambda part: -round(part.area, 3))[:2]:
            labels.inside(text, part, avoid, (0.0, -90.0))


def _darker(style: Style) -> str:
    """Small letters need more contrast than a line does."""
    colour = style.stroke or INK
    if len(colour) != 7 or not colour.startswith("#"):
        return colour
    return "#" + "".join(f"{round(channel * 0.78):02x}" for channel in bytes.fromhex(colour[1:]))
