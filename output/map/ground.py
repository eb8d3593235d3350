"""What is painted under the pieces: streets, named zones and bands, and the ground open to the next piece."""

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.table import Table
from ...constraints.views import View
from ...geometry.zones import Feature
from ..drawing import palette
from ..drawing.artwork import Brush
from ..drawing.canvas import Canvas, shorten_middle
from ..drawing.labels import LEGIBLE, Labels, Shapes, Text
from ..drawing.palette import INK, PAPER, SOFT_INK, Livery, Stroke, Style, areas_of, livery_of
from ..pages.layout import Frame
from .surface import paint_surface
from .zones import MarkedGround, NamedGround, colour_bands, marked_ground

_MOST_BAND_LABELS = 2
_WIDE_ZONE = 7000.0  # square mm
_FRINGE = 2.6
_CLOSE = 1.3
_LEAST_BORDER = 5.0  # a label would point at nothing that can be seen

_PLACE, PLACE_TINT = "#6b5300", "#e3c000"
_MOST_PLACE_LABELS = 8

_GREEN = "#1b7837"
_THINNEST = 0.35  # mm to each side of ground that is only a line, as where a base must touch an edge
OFFER = Style(None, INK, 0.35, (1.6, 0.9))
Offers = dict[Feature, BaseGeometry]


def draw_ground(canvas: Canvas, view: View, zones: dict[str, BaseGeometry], frame: Frame, rich: bool = False) -> None:
    """Paint the ground and its streets, lightly for a sheet or `rich` for a mat, and tint each side's zone."""
    for role, strokes in paint_surface(view.table, view.streets, frame.placed, Brush(frame.scale, rich)).items():
        canvas.draw_all(strokes, role)
    for side, zone in zones.items():
        area = frame.placed(zone)
        canvas.draw(area, _tint(area, livery_of(side, view.table.scenario.roles)), "zone")


def _tint(area: BaseGeometry, livery: Livery) -> Style:
    """Return a zone's paint, which is thinner if the zone takes up much of the table."""
    return Style(livery.tint, opacity=0.09 if area.area > _WIDE_ZONE else 0.14)


def _hatch(area: BaseGeometry, livery: Livery, spacing: float) -> Stroke:
    return palette.hatching(area, livery.hatch, spacing), Style(None, livery.lines, 0.16)


def zone_swatch(area: BaseGeometry, livery: Livery) -> list[Stroke]:
    """Return the symbol of a side's zone."""
    return [(area, _tint(area, livery)), _hatch(area, livery, _CLOSE), (area, Style(None, livery.dark, 0.25))]


def _band_style(name: str, table: Table, minor: bool = False) -> Style:
    """Return the line of a colour band. A longer band has longer dashes."""
    dash = ((1.0, 0.7), (2.2, 0.9), (4.0, 1.1))[min(colour_bands(table).index(name), 2)]
    return Style(None, table.game.measures[name].colour or INK, 0.27 if minor else 0.45, dash)


def place_strokes(place: NamedGround, ground: BaseGeometry, zones: BaseGeometry | None = None) -> list[Stroke]:
    """Paint a named place on this ground: tinted but for the `zones`, or crossed out if it is barred."""
    colour = SOFT_INK if place.barred else _PLACE
    area, spots = areas_of(ground), [part for part in shapely.get_parts(ground) if part.geom_type == "Point"]
    edge = shapely.GeometryCollection([area.boundary, palette.lines_of(ground), *(spot.buffer(2.8) for spot in spots)])
    if place.barred:
        crosses = palette.hatching(area, 45, 4.0).union(palette.hatching(area, 135, 4.0))
        return [(crosses, Style(None, colour, 0.1, opacity=0.45)), (edge, Style(None, colour, 0.4, (2.0, 0.8)))]
    tint = [] if place.rings_pieces else [(area - zones if zones else area, Style(PLACE_TINT, opacity=0.16))]
    return [*tint, (edge, Style(None, colour, 0.75)), (edge, Style(None, PAPER, 0.25))]


def label_places(labels: Labels, ground: MarkedGround, frame: Frame, avoid: list[BaseGeometry]) -> None:
    """Name each part of each named place: within it, or else on its border, or else beside it."""
    for place in ground.places:
        words, colour = shorten_middle(place.name.upper(), LEGIBLE, 45, bold=True), SOFT_INK if place.barred else _PLACE
        text = Text(words, LEGIBLE, colour, plate=PAPER, role="place-label")
        others = [frame.placed(other.ground.boundary) for other in ground.places if other.ground.area]
        for part in shapely.get_parts(frame.placed(place.ground))[:_MOST_PLACE_LABELS]:
            rim = part.exterior if part.area else part
            if labels.inside(text, part, [*avoid, *others], (0.0, -90.0)):
                continue
            if not (part.length and labels.along(text, shapely.LineString(rim.coords), avoid)):
                labels.beside(text, part if part.area else part.centroid.buffer(2.8), avoid, others)


def draw_borders(canvas: Canvas, ground: MarkedGround, table: Table, frame: Frame, rich: bool = False) -> None:
    """Draw the zones' hatching and borders. They come after the tints, so that water between keeps its colour.

    On a `rich` mat nothing is hatched, and lines lie on white, since the ground is dark.
    """
    borders = {name: frame.placed(border) for name, border in ground.borders.items()}
    dashed = shapely.union_all([border.simplify(0.03).buffer(0.15, quad_segs=1) for border in borders.values()])
    for side, zone in ground.zones.items():
        if zone.is_empty:
            continue
        area, livery = frame.placed(zone).simplify(0.05), livery_of(side, table.scenario.roles)
        if ground.tangled and not rich:
            outside = frame.box.outline.buffer(-0.05).difference(area)
            canvas.draw(*_hatch(areas_of(area.intersection(outside.buffer(_FRINGE, quad_segs=3))), livery, _CLOSE))
        elif not rich:
            canvas.draw(*_hatch(area, livery, 3.5 if area.area > _WIDE_ZONE else 2.2))
        canvas.draw(area.boundary.difference(dashed), Style(None, livery.lines if rich else livery.dark, 0.3))
    if rich:
        canvas.draw(frame.placed(ground.lines), Style(None, PAPER, 0.6, opacity=0.5))
    for name, border in borders.items():
        canvas.draw(border, _band_style(name, table, name in ground.minor), "band")
    canvas.draw(frame.placed(ground.lines), Style(None, INK, 0.3, (3.0, 0.8, 0.5, 0.8)), "line")
    zones = frame.placed(shapely.union_all(list(ground.zones.values())))
    for place in ground.places:
        canvas.draw_all(place_strokes(place, frame.placed(place.ground), zones), "place")


def label_ground(labels: Labels, ground: MarkedGround, table: Table, frame: Frame, avoid: list[BaseGeometry]) -> None:
    """Name the places, the bands and the zones on the map."""
    label_places(labels, ground, frame, avoid)
    for name, border in ground.borders.items():
        words = f"{table.game.measures[name].called or name} {table.length(table.inches(name))}"
        colour = table.game.measures[name].colour or INK  # darkened below, since small letters need more contrast
        colour = palette.shaded(colour, 0.78) if len(colour) == 7 and colour.startswith("#") else colour
        text = Text(words, LEGIBLE, colour, plate=PAPER, role="band-label")
        lines, placed = sorted(shapely.get_parts(frame.placed(border)), key=lambda line: -round(line.length, 3)), 0
        others = [frame.placed(other) for key, other in ground.borders.items() if key != name]
        for line in lines:
            if placed < _MOST_BAND_LABELS and (not placed or line.length > 40):
                placed += labels.along(text, line, [*avoid, *others]) or labels.along(text, line, avoid)
        if not placed and lines[0].length > _LEAST_BORDER:  # too broken up to write on, so point at what shows of it
            showing = shapely.get_parts(palette.lines_of(lines[0].difference(shapely.union_all(avoid))))
            if longest := max(showing, key=lambda part: round(part.length, 3), default=None):
                labels.beside(text, longest.interpolate(0.5, normalized=True).buffer(0.1), avoid, [lines[0]])
    avoid = [*avoid, *(frame.placed(border) for border in ground.borders.values())]
    roomy = list(shapely.buffer([*avoid, *labels.boxes()], 1.5, quad_segs=1))
    for side, zone in ground.zones.items():
        words = shorten_middle(side.replace("-", " ").upper(), LEGIBLE, 45, bold=True)
        text = Text(words, LEGIBLE, livery_of(side, table.scenario.roles).dark, plate=PAPER, role="zone-label")
        # A name on ground that two sides share would seem to give it to one of them.
        for part in _largest_first(zone - ground.shared, frame)[:2]:
            if not labels.inside(text, part.buffer(-1, quad_segs=1), roomy, (0.0, -90.0)):
                labels.inside(text, part, avoid, (0.0, -90.0))


def marked_ground_of(view: View) -> MarkedGround:
    """Work out the zones and bands. Models have none while a choice of a place is open."""
    table = view.table
    if view.offers:
        table = table.without(piece.id for piece in table.pieces.values() if piece.kind == "model")
    return marked_ground(table)


def draw_offers(canvas: Canvas, view: View, frame: Frame) -> Offers:
    """Draw the zone that each answer to the first open choice of a place gives its chooser, and return the zones."""
    if not view.offers:
        return {}
    name = next(name for name in view.offers[0].choices if name not in view.table.choices)
    role, offers = view.table.scenario.choices[name].by, {}
    for answer, table in {table.choices[name]: table for table in view.offers}.items():
        zone = marked_ground(table).zones.get(role or "", shapely.Polygon())
        offers[answer] = areas_of(zone) if zone.area else table.board.zone(answer, 1.5)
    borders = shapely.union_all([zone.boundary for zone in offers.values()], grid_size=0.001)
    canvas.draw(frame.placed(palette.lines_of(borders & view.table.board.outline.buffer(-0.01))), OFFER, "offer")
    return offers


def shading(area: BaseGeometry) -> list[Stroke]:
    """Paint legal ground: tinted, and cross-hatched for a grey print."""
    lines = shapely.union_all([palette.hatching(area, angle, 2.4) for angle in (45, 135)])
    return [(area, Style(_GREEN, opacity=0.16)), (lines, Style(None, _GREEN, 0.1)), (area, Style(None, _GREEN, 0.35))]


def draw_legal_ground(canvas: Canvas, ground: BaseGeometry) -> None:
    """Shade ground that is given in the page's millimetres."""
    parts = shapely.get_parts(ground)
    shown = [part.buffer(_THINNEST, quad_segs=2) if part.buffer(-0.1).is_empty else part for part in parts]
    tint, *lines = shading(areas_of(shapely.union_all(shown).simplify(0.02)))
    canvas.draw(*tint, "legal-ground")
    canvas.draw_all(lines)


def label_offers(labels: Labels, offers: Offers, table: Table, frame: Frame, avoid: Shapes) -> None:
    """Name each zone on offer by the answer that gives it."""
    for answer, zone in offers.items():
        text = Text(f"if {answer.word}", LEGIBLE, INK, plate=PAPER, role="offer-label")
        near = zone & table.board.geometry(answer).buffer(3)
        for ground in (near - shapely.union_all([offers[other] for other in offers if other != answer]), near, zone):
            if any(labels.inside(text, part, avoid, (0.0, -90.0)) for part in _largest_first(ground, frame)[:1]):
                break


def _largest_first(ground: BaseGeometry, frame: Frame) -> list[BaseGeometry]:
    """List the parts of some ground, on the page."""
    return sorted(shapely.get_parts(areas_of(frame.placed(ground))), key=lambda part: -round(part.area, 3))
