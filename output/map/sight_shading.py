"""The report drawn over a map: what each side's zone sees, the longest lane and the best view."""

import shapely

from ...constraints.report import TableMetrics
from ..drawing.canvas import Canvas
from ..drawing.palette import INK, PAPER, Style, livery_of
from ..drawing.primitives import hatching, star
from .board_frame import Frame

SHADING_KEY = (
    "Ground that a side's zone can see is tinted and lined as that zone is, and white ground is hidden from every "
    "zone. The heavy dashed line is the longest lane. The star marks the best view."
)
_LINE_SPACING = 2.4


def draw_sight(canvas: Canvas, metrics: TableMetrics, frame: Frame) -> None:
    for side, zone in metrics.deployment.zones.items():
        livery = livery_of(side, metrics.table.scenario.roles)
        if not (seen := frame.placed(metrics.sight.seen_from(side).difference(zone))).is_empty:
            canvas.draw(seen, Style(livery.tint, opacity=0.16), "seen")
            canvas.draw(hatching(seen, livery.hatch, _LINE_SPACING), Style(stroke=livery.lines, width=0.15))
    if lane := metrics.sight.longest_lane:
        line = frame.placed(shapely.LineString([lane.start, lane.end]))
        canvas.draw(line, Style(stroke=INK, width=0.8, dash=(3.0, 1.5)), "longest-lane")
    if view := metrics.sight.best_view:
        canvas.draw(star(frame.point(view.at), 1.1, 2.6, 5), Style(PAPER, INK, 0.35), "best-view")
