"""Deployment zones and colour bands, worked out from what the rules answer. Lengths are in inches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.places import places_picked, selectors_used
from ...constraints.model.table import Table
from ...constraints.rules.base import Mark, Rule
from ...constraints.rules.ground import Outside
from ...constraints.rules.standing import Inside
from ...constraints.words import listed
from ..drawing.palette import areas_of, lines_of

_MOST_ALIKE, _SAMPLE = 12, 4
_HAIR = 0.01
_RING = 0.3  # round a piece that is marked


@dataclass
class Marked:
    """A rule, the sides for whose models it marks ground, and its bands on the map.

    It is `in_words` if it measures from models that have no place yet, so that nothing can be drawn.
    """

    rule: Rule
    sides: set[str] = field(default_factory=set)
    bands: set[str] = field(default_factory=set)
    in_words: bool = False


@dataclass(frozen=True)
class NamedGround:
    """A place that the map draws and names, and its figures in `words`. Models must stay out of a `barred` one."""

    name: str
    ground: BaseGeometry
    words: str
    barred: bool = False
    rings_pieces: bool = False


@dataclass(frozen=True)
class MarkedGround:
    """The `zones` by side and `borders` by measure. A side that may stand anywhere, or is in reserve, has no zone.

    An `unbound` side has a model for which no rule marks ground.
    """

    zones: dict[str, BaseGeometry]
    borders: dict[str, BaseGeometry]
    lines: BaseGeometry
    rules: tuple[Marked, ...]
    unbound: frozenset[str]
    places: tuple[NamedGround, ...]

    @cached_property
    def shared(self) -> BaseGeometry:
        """What lies in more than one side's zone."""
        return areas_of(shapely.union_all([a.intersection(b) for a, b in combinations(self.zones.values(), 2)]))

    @cached_property
    def tangled(self) -> bool:
        """The zones overlap so much that their hatchings would drown the pieces."""
        return self.shared.area > 0.04 * shapely.union_all(list(self.zones.values())).area

    @property
    def minor(self) -> set[str]:
        """The bands to draw thinly: those that bound no zone, and all of them in a tangle."""
        bounding = [marked.bands for marked in self.rules if marked.sides and not self.tangled]
        return set(self.borders).difference(*bounding)


def colour_bands(table: Table) -> list[str]:
    """Return the game's measures that have a colour, shortest first."""
    return sorted((name for name, measure in table.game.measures.items() if measure.colour), key=table.inches)


def marked_ground(table: Table) -> MarkedGround:
    """Ask each rule what ground it marks for each piece, and join the answers into zones, borders and lines."""
    rules = [Marked(rule) for rule in table.scenario.rules if rule.severity != "generate-only"]
    # A rule for the models in one place or building shapes no zone, but is still a part of their deployment.
    everywhere = [one for one in rules if not (places_picked(one.rule.pieces) or isinstance(one.rule, Inside))]
    for marked in (marked for marked in rules if marked not in everywhere):
        marked.sides = {p.side for p in table.select(marked.rule.pieces.anywhere) if p.kind == "model" and p.side}
    coloured = colour_bands(table)
    zones: dict[str, list[BaseGeometry]] = {}
    borders: dict[str, list[BaseGeometry]] = {}
    lines: list[BaseGeometry] = []
    inner: dict[str, list[BaseGeometry]] = {}  # where the zone of some ranks ends, within that of the whole side
    seen: set[tuple[str | None, tuple[Mark, ...]]] = set()
    unbound: set[str] = set()
    for piece in _pieces_to_ask(table):
        side = piece.side if piece.kind == "model" else None
        # What keeps tokens or terrain apart is never drawn, and is slow to work out.
        asked = [marked for marked in everywhere if piece.kind == "model" or not marked.rule.spaces_pieces]
        answers = [(marked, mark) for marked in asked for mark in marked.rule.marks(piece, table)]
        for marked, mark in answers:
            marked.sides |= {side} if side else set()
            marked.bands |= {str(part.distance) for part in _bands(mark, piece, coloured)}
        binding = tuple(mark for marked, mark in answers if not side or marked.rule.severity == "error")
        unbound |= {side} if side and not binding else set()
        # Most models of a team get the same answers.
        if not binding or (side, binding) in seen:
            continue
        seen.add((side, binding))
        zone = _zone(binding, table) if side else None
        if side and zone is not None:
            zones.setdefault(side, []).append(zone)
        lines += [mark.area for mark in binding if mark.area.length and not mark.area.area]
        for part in (part for mark in binding for part in _bands(mark, piece, coloured)):
            borders.setdefault(str(part.distance), []).append(_border(part, zone))
        if side and zone is not None and not any(mark.distance in coloured for mark in binding):
            by_tags = [mark.area for marked, mark in answers if not mark.keep_out and _goes_by_tags(marked.rule)]
            inner.setdefault(side, []).extend(area.boundary for area in by_tags if area.area)
    for side, own in inner.items():
        lines += shapely.intersection(own, shapely.union_all(zones[side]).buffer(-_HAIR)).tolist()
    _note_unmarked(everywhere, table)
    inland = table.board.outline.buffer(-_HAIR)
    joined = {name: _once(borders[name], inland) for name in coloured if name in borders}
    return MarkedGround(
        zones={side: shapely.union_all(zones[side]) for side in table.scenario.roles if side in zones},
        borders={name: border for name, border in joined.items() if not border.is_empty},
        lines=_once(lines, table.board.outline),
        rules=tuple(rules),
        unbound=frozenset(unbound),
        places=named_ground(table),
    )


def named_ground(table: Table) -> tuple[NamedGround, ...]:
    """Work out the places that the scenario shows, and any other drawn ground that it keeps pieces out of."""
    rules = [rule for rule in table.scenario.rules if isinstance(rule, Outside) and rule.severity != "generate-only"]
    barred = {part: rule for rule in rules for part in rule.outside.any_of or [rule.outside]}
    models = [piece for piece in table.pieces.values() if piece.kind == "model"]
    no_models = [
        place
        for place, rule in barred.items()
        if "model" in rule.pieces.kind or any(rule.binds(m, table) for m in models)
    ]
    found: dict[tuple[str, bytes], NamedGround] = {}
    for place in (*table.scenario.places_shown(table), *(p for p in barred if p.is_drawn(table) and p.is_fixed(table))):
        landmark, title = place.on(table), place.title(table)
        if landmark.features and not (title or landmark.areas or landmark.pieces):
            for part in landmark.features:
                found[part.name, b""] = NamedGround(part.name.removeprefix("the "), table.board.geometry(part), "")
            continue
        shapes = replace(landmark, pieces=(), features=()).zones() + replace(landmark, pieces=(), areas=()).shapes
        rings = [piece.floor_shape.polygon.buffer(_RING, join_style="mitre") for piece in landmark.pieces]
        ground = shapely.union_all([*rings, *(shape.polygon for shape in shapes)]).intersection(table.board.outline)
        if place in barred and not title:
            title = f"no {barred[place].pieces.noun(table, many=True)}"
        name = title or (place.pieces.noun(table) if place.pieces else place.words(table).removeprefix("the "))
        words = place.described(table) if shapes else listed(piece.title for piece in landmark.pieces)
        words = re.sub(rf"^the (?:{re.escape(name)}|area)(?: \((.*)\))?$", r"\1", words)  # without its name again
        is_barred = any(other == place or other.title(table) == name for other in no_models)
        found.setdefault((name, ground.wkb), NamedGround(name, ground, words, is_barred, not shapes))
    return tuple(place for place in found.values() if not place.ground.is_empty)


def _pieces_to_ask(table: Table) -> list[Piece]:
    """List the pieces whose ground is marked. Like pieces get like answers, so a few stand for a crowd of them."""
    alike: dict[object, list[Piece]] = {}
    for piece in table.pieces.values():
        if piece.deployed:  # also those that players are yet to place
            groups = [name for name, members in table.groups.items() if piece.id in members]
            alike.setdefault((piece.kind, piece.side, piece.tags, *groups), []).append(piece)
    samples = (crowd[:: len(crowd) // _SAMPLE] if len(crowd) > _MOST_ALIKE else crowd for crowd in alike.values())
    asked = {piece.id for sample in samples for piece in sample}
    return [piece for piece in table.pieces.values() if piece.id in asked]


def _note_unmarked(rules: list[Marked], table: Table) -> None:
    """Find the rules that would mark ground once the models stood somewhere: anywhere will do to ask."""
    waiting = [piece for piece in table.pieces.values() if piece.kind == "model" and piece.deployed and not piece.at]
    models = [replace(model, at=table.board.centre) for model in waiting]
    stood = table.with_pieces(models)
    for marked, model in product(rules, models):
        if model.side and model.side not in marked.sides and marked.rule.marks(model, stood):
            marked.sides.add(model.side)
            marked.in_words = True


def _goes_by_tags(rule: Rule) -> bool:
    return any(selector.tags for selector in selectors_used(rule.pieces))


def _bands(mark: Mark, piece: Piece, coloured: list[str]) -> Iterator[Mark]:
    """Pick the parts whose border is drawn. Rings that keep tokens or terrain apart would only be clutter."""
    if mark.distance in coloured and mark.area.area and (piece.kind == "model" or not mark.keep_out):
        yield mark
    for part in mark.parts:
        yield from _bands(part, piece, coloured)


def _zone(marks: tuple[Mark, ...], table: Table) -> BaseGeometry | None:
    areas = [mark for mark in marks if mark.area.area]
    zone = table.board.outline
    for mark in areas:
        zone = areas_of(zone.difference(mark.area) if mark.keep_out else zone.intersection(mark.area))
    return zone if areas else None


def _border(mark: Mark, zone: BaseGeometry | None) -> BaseGeometry:
    """Return a band's border. A model's is drawn only where it bounds the zone."""
    return mark.area.boundary if zone is None else mark.area.boundary.intersection(zone.buffer(_HAIR, quad_segs=1))


def _once(lines: list[BaseGeometry], within: BaseGeometry) -> BaseGeometry:
    """Keep only one of two lines that run together, or their dashes would fill each other's gaps."""
    kept: list[BaseGeometry] = []
    for line in lines:
        line = lines_of(line.intersection(within))
        for other in kept:
            if line.dwithin(other, _HAIR):
                line = lines_of(line.difference(other.buffer(_HAIR, quad_segs=1)))
        if not line.is_empty:
            kept.append(line)
    return lines_of(shapely.GeometryCollection(kept))
