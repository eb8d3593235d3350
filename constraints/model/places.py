"""What a rule measures from: a part of the board, a player's choice, drawn ground, or other pieces."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
import shapely
from pydantic import BeforeValidator, Field, model_validator
from shapely.geometry.base import BaseGeometry

from ...geometry.distances import signed_distances
from ...geometry.lengths import EPSILON, in_unit
from ...geometry.shapes import Floats, Mask, Point, Shape, joined, turned
from ...geometry.zones import FAMILIES, Board, Feature
from ..errors import BadInput
from ..limits import MOST_OUTLINE_POINTS
from ..schema import Distance, NameOf, Schema, Spot, all_parts_of
from ..words import listed, possessive, the_role, with_article
from .pieces import Piece
from .selectors import Selector

if TYPE_CHECKING:
    from .table import Table

RIVALS = "rivals"
BUILT_IN_PLACES = (*FAMILIES, RIVALS)
_MOST_CORNERS_WORDED = 8
DERIVED_PLACES = ("opposite", "edges_of", "long_edge_of", "short_edge_of", "whole", "half_at", "midline")


@dataclass(frozen=True)
class Landmark:
    """A place as it lies on one table. It is empty while the pieces that make it are missing."""

    board: Board
    features: tuple[Feature, ...] = ()
    pieces: tuple[Piece, ...] = ()
    areas: tuple[Shape, ...] = ()

    @property
    def edges(self) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == "edge"]

    @property
    def shapes(self) -> list[Shape]:
        drawn = [Shape(self.board.geometry(feature)) for feature in self.features]
        return [*drawn, *(piece.shape for piece in self.pieces), *self.areas]

    def zones(self, distance: float = 0.0) -> list[Shape]:
        """Return the ground within `distance`. Strips along edges join, so that a base may sit in their bend."""
        strips, others = _ground(self.board, self.features, distance)
        pieces = [piece.shape for piece in self.pieces]
        more = [*(pieces if distance else joined(pieces)), *self.areas]  # a ship may lie across two waters
        zones = [*strips, *others, *(shape.grown(distance) for shape in more)]
        if not self.areas:
            return zones
        # Drawn ground joins what it meets, so that a base may stand across the step of a stepped zone.
        return [*joined([zone for zone in zones if zone.polygon.area]), *(z for z in zones if not z.polygon.area)]


@lru_cache(512)
def _ground(board: Board, features: tuple[Feature, ...], distance: float) -> tuple[list[Shape], list[Shape]]:
    """Return the strips along those features that are edges, as one, and the ground near each of the others."""
    strips = [board.zone(edge, distance) for edge in features if edge.kind == "edge"]
    inland = [part for part in features if part.kind != "edge"]
    others = [Shape(board.zone(p) if p.kind in ("half", "quarter") else board.geometry(p), distance) for p in inland]
    return [Shape(shapely.union_all(strips))] if strips else [], others


class Place(Schema):
    """What a rule measures from: a name, a list of places, a selector, or one key that draws or derives a place."""

    name: Annotated[str, BeforeValidator(NameOf("place"))] | None = None
    any_of: tuple[Place, ...] = ()
    pieces: Selector | None = None
    rectangle_of: Selector | None = None
    opposite: Place | None = None
    edges_of: Place | None = None
    long_edge_of: Place | None = None
    short_edge_of: Place | None = None
    whole: Place | None = None
    half_at: Place | None = None
    midline: Place | None = None
    point: Spot | None = None
    outline: tuple[Spot, ...] = Field((), min_length=3, max_length=MOST_OUTLINE_POINTS)
    around: Place | None = None
    distance: Distance | None = None  # of `around`

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"name": data}
        if isinstance(data, list):
            return {"any_of": data}
        selector_keys = {spec.alias or name for name, spec in Selector.model_fields.items()}
        return {"pieces": data} if isinstance(data, dict) and selector_keys & data.keys() else data

    @model_validator(mode="after")
    def _one_key(self) -> Place:
        if (self.around is None) != (self.distance is None):
            raise ValueError("around and distance go together, as in {around: centre, distance: 6}")
        keys = self.model_fields_set - {"distance"}
        if len(keys) != 1 or not getattr(self, next(iter(keys))):
            raise ValueError("a place is a name, a list of places, a selector, or one key such as {opposite: edge}")
        return self

    def _definition(self, table: Table) -> Place:
        defined = table.scenario.places.get(self.name or "")
        if defined:
            return defined._definition(table)
        source = self.opposite and self.opposite._definition(table)
        return source._turned(table) if source and source.is_drawn(table) else self

    def is_drawn(self, table: Table) -> bool:
        """Whether any of it is a point, an outline or the ground around something."""
        return any(part.point or part.outline or part.around for part in self.parts(table))

    def _turned(self, table: Table) -> Place:
        """Return the same drawn place after half a turn of the board."""
        if self.any_of:
            return Place.model_construct(any_of=tuple(Place.model_construct(opposite=part) for part in self.any_of))
        if self.around:
            return Place.model_construct(around=Place.model_construct(opposite=self.around), distance=self.distance)
        points = tuple((table.board.width - x, table.board.height - y) for x, y in self.points(table.board))
        return Place.model_construct(point=points[0]) if self.point else Place.model_construct(outline=points)

    def points(self, board: Board) -> tuple[Point, ...]:
        """Return its own `point` or `outline` in inches, with any shares of the board worked out."""

        def inches(figure: float | str, side: float) -> float:
            return float(figure.removesuffix("%")) * side / 100 if isinstance(figure, str) else figure

        spots = (self.point,) if self.point else self.outline
        return tuple((inches(x, board.width), inches(y, board.height)) for x, y in spots)

    def parts(self, table: Table) -> list[Place]:
        """Find the places that it lists, down to those that list no others."""
        place = self._definition(table)
        return [single for part in place.any_of for single in part.parts(table)] or [place]

    def is_fixed(self, table: Table) -> bool:
        """Whether it lies where it does wherever the pieces stand."""
        return all(
            part.around.is_fixed(table) if part.around else part.point or part.outline or part.features(table)
            for part in self.parts(table)
        )

    def includes(self, other: Piece, subject: Piece | None, table: Table) -> bool:
        """Whether `other` is one of the pieces that this place means, as seen from `subject`."""
        place = self._definition(table)
        if subject and other.id == subject.id:
            return False
        if place.pieces:
            return place.pieces.matches(other, table)
        if place.name == RIVALS:
            return subject is not None and other.kind == "model" and other.side != subject.side
        return any(part.includes(other, subject, table) for part in place.any_of)

    def mentions(self, names: Container[str]) -> bool:
        """Whether any of these names is written in it, however deep."""
        return any(isinstance(part, str) and part in names for part in all_parts_of(self))

    def has_pieces(self, table: Table) -> bool:
        return any(part.pieces or part.name == RIVALS for part in self.parts(table))

    def features(self, table: Table) -> tuple[Feature, ...]:
        """Return the parts of the board that this place means, after the players' choices."""
        place = self._definition(table)
        if place.name in FAMILIES:
            return table.board.family(place.name)
        if place.name and place.name in table.choices:
            return (table.choices[place.name],)
        if place.name in table.scenario.choices:
            raise BadInput(f'no rule can measure from "{place.name}", which is a secret or a choice of a piece')
        for key in DERIVED_PLACES:
            if source := getattr(place, key):
                if not (features := source.features(table)):
                    raise BadInput(f"{key} needs a part of the board, not pieces or drawn ground")
                results = [result for feature in features for result in _derive_features(key, feature, table.board)]
                return tuple({result.name: result for result in results}.values())  # opposite edges share a midline
        return tuple(feature for part in place.any_of for feature in part.features(table))

    def _areas(self, table: Table, subject: Piece | None) -> tuple[Shape, ...]:
        place = self._definition(table)
        if place.rectangle_of:
            corners = table.placed(place.rectangle_of)
            return _rectangle(*corners) if len(corners) == 2 else ()
        if place.point or place.outline:
            return (_drawn(place.points(table.board)),)
        if place.around:
            return tuple(place.around.on(table, subject).zones(table.inches(place.distance or 0.0)))
        return tuple(area for part in place.any_of for area in part._areas(table, subject))

    def on(self, table: Table, subject: Piece | None = None) -> Landmark:
        pieces = table.placed() if self.has_pieces(table) else []
        meant = tuple(other for other in pieces if self.includes(other, subject, table))
        return Landmark(table.board, self.features(table), meant, self._areas(table, subject))

    def ground(self, table: Table, subject: Piece | None = None) -> BaseGeometry:
        """Return the ground that it covers. Halves and quarters run on beyond the rim of the board."""
        return shapely.union_all([zone.polygon for zone in self.on(table, subject).zones()])

    def distances(self, points: Floats, table: Table, subject: Piece | None = None) -> Floats:
        """Measure how far each point is outside it: below zero inside, and without end if it is missing."""
        gaps = [signed_distances(points, zone.core) - zone.radius for zone in self.on(table, subject).zones()]
        return np.min([np.full(len(points), np.inf), *gaps], axis=0)

    def holds(self, points: Floats, table: Table, subject: Piece | None = None) -> Mask:
        """Find which points are in it. One on its border is."""
        return self.distances(points, table, subject) <= EPSILON

    def title(self, table: Table) -> str:
        """Name it with no article, as a map does: `strip`, `red's home`. One with no name of its own has none."""
        name = self.name or next((name for name, place in table.scenario.places.items() if place == self), "")
        if name not in table.scenario.places:
            source = self.opposite and self.is_drawn(table) and self.opposite.title(table)
            return f"opposite {source}" if source else ""
        return name.replace("-", " ")

    def words(self, table: Table, determiner: str = "any") -> str:
        """Word it for a sentence: by its name if the map names it, and else in full."""
        title = self.title(table) if self.is_drawn(table) else ""
        if title and any(title == shown.title(table) for shown in table.scenario.places_shown(table)):
            return f"the {title}"
        return self.described(table, determiner)

    def described(self, table: Table, determiner: str = "any") -> str:
        """Word it in full, with the figures that a player needs to mark it out."""
        place = self._definition(table)
        if place.pieces:
            return place.pieces.some(table) if determiner == "any" else place.pieces.each(table)
        if place.rectangle_of:
            return f"the rectangle of the {place.rectangle_of.noun(table, many=True)}"
        if place.point or place.outline:
            return self._drawn_words(place.points(table.board), table)
        if place.around:
            return f"the ground within {table.distance_words(place.distance or 0.0)} of {place.around.words(table)}"
        if place.edges_of and [part.kind for part in place.edges_of.features(table)] == ["quarter"]:
            return f"{'either' if determiner == 'any' else 'each'} table edge of {place.edges_of.words(table)}"
        if place.name == RIVALS:
            return "a rival" if determiner == "any" else "each rival"
        if place.name in ("edges", "quarters"):
            return with_article(place.name[:-1]) if determiner == "any" else f"each {place.name[:-1]}"
        names = [part.words(table, determiner) for part in place.any_of] or [f.name for f in place.features(table)]
        return listed(names, "or" if determiner == "any" else "and")

    def _drawn_words(self, points: tuple[Point, ...], table: Table) -> str:
        """Word a point or an outline by its name, with the figures that a player needs to mark it out."""
        figures = [_word_by_tape(point, table) for point in points]
        owner = next((role for role in table.scenario.roles if (self.name or "").startswith(f"{role}-")), "")
        name = (self.name or "").removeprefix(f"{owner}-").replace("-", " ")
        called = f"{possessive(the_role(owner)) if owner else 'the'} {name or ('area' if points[1:] else 'point')}"
        if len(points) > _MOST_CORNERS_WORDED:
            return f"{called} that the map shows"
        if band := _word_rectangle(points, table):
            return f"{called} ({band})"
        return f"{called} (corners at {', '.join(figures)})" if points[1:] else f"{called} at {figures[0]}"


Selector.model_rebuild()  # which names a place, as a place names it


@lru_cache(4096)
def _selectors_and_names(value: Any) -> tuple[Selector | str, ...]:
    parts = (part.name if isinstance(part, Place) else part for part in all_parts_of(value) if isinstance(part, Schema))
    return tuple(part for part in parts if isinstance(part, Selector | str))


def selectors_used(value: Any, table: Table | None = None) -> Iterator[Selector]:
    """Yield every selector in a rule or the like, or in a tuple of them. Given a table, follow named places too."""
    for part in chain.from_iterable(map(_selectors_and_names, value if isinstance(value, tuple) else [value])):
        if isinstance(part, Selector):
            yield part
        elif table and part in table.scenario.places:
            yield from selectors_used(table.scenario.places[part], table)


def places_picked(value: Schema, table: Table | None = None) -> list[Place]:
    """List the places by which its selectors pick pieces."""
    return [selector.place for selector in selectors_used(value, table) if selector.place]


def _word_rectangle(points: tuple[Point, ...], table: Table) -> str:
    """Word a rectangle that lies square to the table: `14 in to 22 in from the south edge`. Any other has no words."""
    outline, spans = _drawn(points).core, []
    if not outline.area or not outline.equals(outline.envelope):
        return ""
    sides = (table.board.width, "west", "east"), (table.board.height, "south", "north")
    for axis, (side, first, second) in enumerate(sides):
        low, high = outline.bounds[axis::2]
        near, far, edge = (low, high, first) if low <= side - high + EPSILON else (side - high, side - low, second)
        if near > EPSILON:
            spans.append(f"{table.length(near)} to {table.length(far)} from the {edge} edge")
        elif far < side - EPSILON:
            spans.append(f"within {table.length(far)} of the {edge} edge")
    return ", and ".join(spans)


def _word_by_tape(point: Point, table: Table) -> str:
    """Word a point as a tape gives it, from the two nearest edges: `W 12 N 4`."""
    axes = zip(point, (table.board.width, table.board.height), ("WE", "SN"), strict=True)
    nearest = [(edges[0], at) if at <= side / 2 else (edges[1], side - at) for at, side, edges in axes]
    return " ".join(f"{edge} {in_unit(inches, table.units, 2):g}" for edge, inches in nearest)


@lru_cache(256)
def _drawn(points: tuple[Point, ...]) -> Shape:
    """Make a point or a polygon. On another board than its own, an outline with shares in it may cross itself."""
    core = shapely.make_valid(shapely.Polygon(points), method="structure") if points[1:] else shapely.Point(points)
    return Shape(core)


def _derive_features(key: str, feature: Feature, board: Board) -> list[Feature]:
    if key == "opposite":
        return [feature.opposite()]
    if key in ("whole", "half_at", "midline"):
        if feature.kind != "edge":
            raise BadInput(f"{key} needs an edge, not {feature.name}")
        return [Feature("edge" if key == "whole" else "half" if key == "half_at" else "midline", feature.compass[:1])]
    if feature.kind != "quarter":
        raise BadInput(f"{key} needs a quarter, not {feature.name}")
    edges = [Feature("edge", feature.compass), Feature("edge", feature.compass[::-1])]
    return [e for e in edges if key == "edges_of" or (e.compass[0] in board.long_sides) == (key == "long_edge_of")]


def _rectangle(first: Piece, second: Piece) -> tuple[Shape, ...]:
    """Make the rectangle with a vertex at each piece. Pieces that are a little out of line share the error."""
    angle = first.angle + ((second.angle - first.angle + 45) % 90 - 45) / 2
    x, y = turned(second.pose.at[0] - first.pose.at[0], -angle)
    if min(abs(x), abs(y)) < 0.001:
        return ()
    return (Shape(shapely.Polygon(turned(np.array([(0, 0), (x, 0), (x, y), (0, y)]), angle) + first.pose.at[0])),)
