"""Checking a real table from taps on its photo: what to ask for, which rules that settles, and the verdict.

The page undoes the perspective, so every point here is in inches on the table. Nothing here touches the open table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import atan2, degrees, dist
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from typing_extensions import TypedDict

from ...constraints.checking.checker import Violation, check_setup
from ...constraints.errors import BadInput
from ...constraints.model.briefing_spec import fill_placeholders
from ...constraints.model.game import Forgiveness
from ...constraints.model.pieces import LEADER, Piece, free_id
from ...constraints.model.places import selectors_used
from ...constraints.model.selectors import Selector
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.words import capitalised, listed, plural, role_title
from ...geometry.lengths import INCHES_PER
from ...geometry.shapes import Form, Point, turned
from ...output.drawing.palette import livery_of
from ...output.map.violation_marks import find_span, word_figures
from ...output.map.zones import marked_ground
from ...output.terminal.verdict import assumed_text
from .edit_pieces import prefix_for
from .fields import page_words
from .snapping import is_solid_ground

# A fault that this would forgive may be the fault of a tap, and is left to the tape.
_DOUBT = Forgiveness.model_construct(distance=0.5, contact=0.5, degrees=15.0)
# The kinds of rule that need more than where the marked pieces stand.
_NOT_IN_A_PHOTO = {"values", "starts", "carried_by", "flag", "points", "facing", "doors_clear", "inside"}
_NOT_IN_A_PHOTO |= {"coherent", "no_short_shots", "table_share", "piece_share", "largest_gap"}

Grade = Literal["error", "close", "warning"]


class PhotoStep(TypedDict):
    name: str
    shape: Literal["round", "box", "walls"]
    count: int | None
    height: float
    stacks: bool
    colour: str | None
    deploys: str


class PhotoGround(TypedDict):
    lines: list[list[Point]]
    colour: str
    words: str


class PhotoFault(TypedDict):
    grade: Grade
    message: str
    pieces: list[str]
    span: list[Point]
    figures: str
    move: list[Point]


class PhotoVerdict(TypedDict):
    steps: list[PhotoStep]
    size: list[float]
    sides: list[str]
    pieces: list[PhotoGround]
    zones: list[PhotoGround]
    bands: list[PhotoGround]
    faults: list[PhotoFault]
    unjudged: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Ask:
    """Like pieces that a scenario's steps bring. One that `fills` a line or an area has no number."""

    piece: Piece
    group: str | None
    stacks: bool
    fills: bool

    def is_meant_by(self, selector: Selector, table: Table) -> bool:
        if selector.group:
            return selector.group == self.group
        return bool(selector.kind or selector.side) and selector.anywhere.matches(self.piece, table)


def _selectors(rule: Rule, table: Table) -> list[Selector]:
    places = [place for name, place in table.scenario.places.items() if name in rule.words_used()]
    return list(selectors_used((rule, *places)))


def _list_asks(table: Table, rules: Sequence[Rule]) -> dict[_Ask, int | None]:
    """List what the steps bring, terrain first, each with its number if that is fixed. Only what rules mean counts."""
    meant = [one for rule in rules if rule.key not in _NOT_IN_A_PHOTO for one in _selectors(rule, table)]
    asks: dict[_Ask, int | None] = {}
    for step in table.scenario.setup:
        tags = tuple(tag for tag in step.only.tags if any(tag in selector.tags for selector in meant))
        tag = step.group and table.scenario.groups[step.group].tag
        for name in ("model",) if step.team else step.kind if step.fill else step.kind[:1]:
            kind, is_off = table.game.kinds[name], step.reserve is True or bool(step.carried_by)
            form = Form(size=(1, 1)) if step.fill and not kind.size else kind.form(table.measures)
            piece = Piece("", name, kind.traits, form, side=step.team or step.side, reserve=is_off)
            piece = replace(piece, tags=(tag,) if tag else tags, height=kind.usual_height(table.measures))
            ask = _Ask(piece, step.group, bool(step.on_top_of) and not step.team, bool(step.fill))
            if not piece.is_a("terrain") or any(ask.is_meant_by(selector, table) for selector in meant):
                is_open = (step.team and tags != (LEADER,)) or step.fill or step.at_least is not None
                asks[ask] = None if is_open else (asks.get(ask) or 0) + int(step.count or 1)
    order = sorted(asks, key=lambda ask: (not ask.piece.is_a("terrain"), ask.piece.kind == "model"))
    return {ask: asks[ask] for ask in order}


def _describe(ask: _Ask, count: int | None, table: Table) -> PhotoStep:
    piece = ask.piece
    noun = table.scenario.groups[ask.group].called if ask.group else listed(map(role_title, piece.tags)) or piece.noun
    name = f"{role_title(piece.side) if piece.side else ''} {noun if count == 1 or piece.is_water else plural(noun)}"
    name += " on top" if ask.stacks and (ask.group or piece.is_a("terrain")) else ""
    said = [step.say for step in table.scenario.setup if step.say and step.team and step.team == piece.side]
    return {
        "name": capitalised(name.strip()),
        "shape": "walls" if piece.form.wall else "box" if piece.is_a("terrain") else "round",
        "count": count,
        "height": 0 if piece.form.wall else piece.height,
        "stacks": ask.stacks,
        "colour": livery_of(piece.side, table.scenario.roles).fill if piece.side else None,
        "deploys": fill_placeholders(" ".join(said), table, {}) if piece.kind == "model" else "",
    }


def _place(ask: _Ask, points: Sequence[Point], table: Table) -> Piece:
    """Make the piece that stands at one point, or has three corners of which the second is between the others."""
    piece = replace(ask.piece, id=free_id(prefix_for(ask.piece, table), table.pieces), at=points[0])
    if len(points) == 3:
        first, second = np.subtract(points[::2], points[1])
        first, second = (first, second) if first @ turned(second, -90.0) > 0 else (second, first)
        size = dist(first, (0, 0)), dist(second, (0, 0))
        if min(size) <= (piece.form.wall or 0.05):
            raise BadInput("Those corners are too near each other. Undo the last tap, or drag them apart.")
        # Both sides have a say in the angle, the longer the more.
        east, north = first * size[0] + turned(second, -90.0) * size[1]
        x, y = points[1] if piece.form.wall else np.mean(points[::2], axis=0).tolist()
        form = Form(size=size, wall=piece.form.wall)
        piece = replace(piece, form=form, at=(x, y), angle=degrees(atan2(north, east)) % 360)
    if piece.is_a("terrain") and not ask.stacks:
        return piece
    # What can be seen within the outline of terrain is on top of it.
    middle = piece.pose.middles[0]
    hosts = [host for host in table.placed() if shapely.intersects_xy(host.shape.polygon, *middle)]
    hosts = [h.id for h in hosts if not h.form.wall and (is_solid_ground(h) or (ask.stacks and h.kind == piece.kind))]
    return replace(piece, on_top_of=tuple(hosts[-1:]))


def _is_settled(rule: Rule, marked: Sequence[_Ask], unseen: Sequence[_Ask], table: Table) -> bool:
    """Whether the marked pieces are all that the rule needs."""
    tags = {tag for ask in marked for tag in ask.piece.tags}
    kinds = {word for ask in marked for word in (ask.piece.kind, *(ask.piece.traits if ask.fills else ()))}
    terrain = {w for name, kind in table.game.kinds.items() if "terrain" in kind.traits for w in (name, *kind.traits)}
    for selector in _selectors(rule, table):
        missed = [ask.piece for ask in unseen if ask.is_meant_by(selector, table)]
        if any(ask.fills and ask.is_meant_by(selector, table) for ask in marked):
            continue  # a barricade need not have every kind of piece
        # Each model is judged by itself, so one side can be without the other, unless the two are counted.
        is_lacking = any(rule.decided_by_list or (p.deployed and p.kind != "model") for p in missed)
        is_lacking |= bool(missed) and not table.placed(selector.anywhere)
        is_other_terrain = not terrain.isdisjoint(selector.kind) and kinds.isdisjoint(selector.kind)
        if is_lacking or is_other_terrain or not tags >= {*selector.tags}:
            return False
    return rule.key not in _NOT_IN_A_PHOTO


def check_photo(blank: Setup, taps: Sequence[Sequence[Point]]) -> PhotoVerdict:
    """Judge the pieces that were tapped at each step, on a setup that has none, by the rules that those settle."""
    table = blank.table()
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only"]
    asks = _list_asks(table, rules)
    steps = {ask: _describe(ask, count, table) for ask, count in asks.items() if ask.piece.deployed}
    marked = []
    for (ask, step), points in zip(steps.items(), taps, strict=False):
        each = 1 if step["shape"] == "round" else 3
        for start in range(0, len(points) - each + 1, each):
            table = table.with_pieces([_place(ask, points[start : start + each], table)])
            marked.append(ask)
    setup = blank.with_pieces(table.pieces.values())
    unseen, table = [ask for ask in asks if ask not in marked], setup.table()
    settled = [rule for rule in rules if _is_settled(rule, marked, unseen, table)]

    only = {"rules": tuple(settled), "drop": (), "small_board": None, "boards": ()}
    game, scenario = setup.game.model_copy(update={"rules": ()}), table.scenario.model_copy(update=only)
    verdict = check_setup(setup := replace(setup, game=game, scenario=scenario, measures=setup.lengths))
    loose = check_setup(replace(setup, game=game.model_copy(update={"tolerance": _DOUBT})), with_moves=False)
    sure = {found.misplaced or found.rule for found in loose.violations if found.severity == "error"}
    table = verdict.table
    unjudged = [rule.sentence(table) for rule in rules if rule not in settled and rule not in blank.game.rules]
    faults = []
    for found in verdict.entries:
        is_sure = (found.misplaced or found.rule) in sure
        grade = "warning" if found.severity != "error" else "error" if is_sure else "close"
        faults.append(_fault(found, grade, setup, table))

    ground, base = marked_ground(table), table.length(table.measures["base"])
    colours = {side: livery_of(side, scenario.roles).fill for side in scenario.roles}
    return {
        "steps": list(steps.values()),
        "size": [table.board.width, table.board.height],
        "sides": [table.length(table.board.width), table.length(table.board.height)],
        "pieces": [_ground(p.shape.polygon, colours.get(p.side or "", ""), p.id) for p in setup.pieces],
        "zones": [_ground(zone, colours[side], role_title(side)) for side, zone in ground.zones.items()],
        "bands": [
            _ground(border, game.measures[name].colour or "", table.distance_words(name))
            for name, border in ground.borders.items()
        ],
        "faults": faults,
        "unjudged": list(dict.fromkeys(unjudged)),
        "notes": [
            f"A photo is good to about {table.length(_DOUBT.distance)}, and every base is taken to be {base} across.",
            *filter(None, [assumed_text(table, "If yours differ, set them under My terrain.")]),
        ],
    }


def _fault(found: Violation, grade: Grade, setup: Setup, table: Table) -> PhotoFault:
    pieces = [table.pieces[key] for key in found.pieces]
    span = find_span(found, pieces, setup) if pieces else None
    move = []
    if found.move:
        start = table.pieces[found.move[0]].pose.middles[0]
        move = [start, start + np.multiply(found.move[1:], INCHES_PER[setup.units])]
    return {
        "grade": grade,
        "message": page_words(found.message, setup),
        "pieces": list(found.pieces),
        "span": [(float(x), float(y)) for x, y in span or ()],
        "figures": word_figures(found, setup),
        "move": [(float(x), float(y)) for x, y in move],
    }


def _ground(geometry: BaseGeometry, colour: str, words: str) -> PhotoGround:
    lines = shapely.get_parts(shapely.line_merge(geometry.boundary if geometry.area else geometry).simplify(0.01))
    points = [shapely.get_coordinates(line).round(3).tolist() for line in lines]
    return {"lines": points, "colour": colour, "words": words}
