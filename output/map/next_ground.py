"""On a table that is still being set up: the ground open to the next piece, and the zones that are on offer."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels, Text
from ..drawing.palette import INK, PAPER, Style
from ..drawing.primitives import areas_of, hatching, lines_of
from ..pages.layout import Page
from .piece_symbols import Stroke
from .zones import MarkedGround, marked_ground

_GREEN = "#1b7837"
_THINNEST = 0.35  # mm to each side of ground that is only a line, as where a base must touch an edge
OFFER = Style(None, INK, 0.35, (1.6, 0.9))


@dataclass(frozen=True)
class Offer:
    """The zone that one answer to an open choice gives its chooser. `near` is the part of the board that is chosen."""

    word: str
    zone: BaseGeometry
    near: BaseGeometry


def marked_ground_of(view: View) -> MarkedGround:
    """Work out the zones and bands. Models have none while a choice of a place is open."""
    table = view.table
    if view.offers:
        table = table.without(piece.id for piece in table.pieces.values() if piece.kind == "model")
    return marked_ground(table)


def offers_of(view: View) -> list[Offer]:
    """List the answers to the first choice of a place that is open."""
    if not view.offers:
        return []
    name = next(name for name in view.offers[0].choices if name not in view.table.choices)
    role, offers = view.table.scenario.choices[name].by, []
    for word, table in {table.choices[name].word: table for table in view.offers}.items():
        zone = marked_ground(table).zones.get(role or "", shapely.Polygon())
        near = table.board.geometry(table.choices[name])
        offers.append(Offer(word, areas_of(zone) if zone.area else table.board.zone(table.choices[name], 1.5), near))
    return offers


def shading(area: BaseGeometry) -> list[Stroke]:
    """Paint legal ground: tinted, and cross-hatched for a grey print."""
    lines = shapely.union_all([hatching(area, angle, 2.4) for angle in (45, 135)])
    return [(area, Style(_GREEN, opacity=0.16)), (lines, Style(None, _GREEN, 0.1)), (area, Style(None, _GREEN, 0.35))]


def draw_next_ground(canvas: Canvas, view: View, offers: list[Offer], page: Page) -> None:
    borders = shapely.union_all([offer.zone.boundary for offer in offers], grid_size=0.001)
    canvas.draw(page.placed(lines_of(borders.intersection(view.table.board.outline.buffer(-0.01)))), OFFER, "offer")
    if view.due and view.due.region is not None:
        draw_legal_ground(canvas, page.placed(view.due.region))


def draw_legal_ground(canvas: Canvas, ground: BaseGeometry) -> None:
    """Shade ground that is given in the page's millimetres."""
    parts = shapely.get_parts(ground)
    shown = [part.buffer(_THINNEST, quad_segs=2) if part.buffer(-0.1).is_empty else part for part in parts]
    tint, *lines = shading(areas_of(shapely.union_all(shown).simplify(0.02)))
    canvas.draw(*tint, "legal-ground")
    canvas.draw_all(lines)


def label_offers(labels: Labels, offers: list[Offer], page: Page, avoid: list[BaseGeometry]) -> None:
    for offer in offers:
        text, zone = Text(f"if {offer.word}", 2.6, INK, plate=PAPER, role="offer-label"), page.placed(offer.zone)
        own = zone.difference(shapely.union_all([page.placed(other.zone) for other in offers if other is not offer]))
        nearby = page.placed(offer.near).buffer(page.scale * 3)
        for ground in (own.intersection(nearby), zone.intersection(nearby), zone):
            parts = sorted(shapely.get_parts(areas_of(ground)), key=lambda part: -round(part.area, 3))
            if parts and labels.inside(text, parts[0], avoid, (0.0, -90.0)):
                break
