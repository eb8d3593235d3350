"""What all the scenarios of one game share: measures, kinds of piece, the rules of any table, and its ground's aims."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from math import dist
from typing import Annotated, Literal, get_args

from pydantic import Field

from ...geometry.lengths import format_length
from ...geometry.shapes import Form, Point
from ...geometry.zones import Board
from ..registry import AnyRule
from ..schema import BoardSize, Schema, Sides, Size, Text, Whole, Word
from .briefing_spec import BriefingLine
from .pieces import LEADER, Look, Piece, TerrainLook, TokenLook
from .selectors import Share, share_of
from .table import Tolerance

PlanName = Literal["crossroads", "plaza", "blocks", "rows", "avenue", "natural"]
PLAN_NAMES: tuple[str, ...] = get_args(PlanName)
Fraction = Annotated[float, Field(ge=0, le=1)]

Trait = Literal["terrain", "token", "solid", "crossable", "open", "doors", "floats", "walkway", "ladder", "area"]
TRAITS: tuple[str, ...] = get_args(Trait)
_LONGEST_SCATTER = 3.0
_SAME = 0.01
_WAYS_UP = ("walkway", "ladder")
ASSUMED_KIT = "assumed"  # a few of each kind, for a game with no kit of its own


class GroundAims(Schema):
    """Targets and limits for the figures of the table report. Each is our default, and docs/tables.md defines it."""

    open_share: Fraction = 0.15
    zone_to_zone: Fraction = 0.005
    best_view: Fraction = 0.5
    passage: Fraction = 0.25
    detour: float = Field(1.3, ge=1.1, le=10)
    farthest: Size = 7.0
    token_margin: Size = 2.0  # from a free token to the table's edges
    walk_difference: Size = 0.5
    longest_screen: Fraction = 0.45  # of the table's short side


class Measure(Schema):
    length: Size
    standing: Literal["assumed", "published", "our default", "yours"]
    about: Text
    called: Text | None = None
    colour: Text | None = None


class Fitting(Schema):
    """An assumed part of a piece: its back end for the length `size`, or a point every `size` along both sides."""

    name: Text
    at: Literal["back", "sides"]
    size: Word


class Kind(Schema):
    """A kind of piece. Its default shape and height are given in measures; other pieces may stand in an `open` kind."""

    prefix: Word
    traits: frozenset[Word] = frozenset()  # `TRAITS`, and any of the game's own, which only its rules know
    drawn: Look = "plain"
    catch_all: bool = False  # whether it stands for things of many looks, which their names and sizes tell apart
    diameter: Word | None = None
    size: tuple[Word, Word] | None = None
    height: Word | None = None
    wall: Word | None = None
    floors: tuple[float, ...] = ()  # those of a piece whose own height is left out
    fittings: tuple[Fitting, ...] = ()
    owned: Whole = 0  # how many the assumed kit holds

    def usual_height(self, measures: Mapping[str, float]) -> float:
        return measures[self.height] if self.height else 0.0

    def form(
        self,
        measures: Mapping[str, float],
        diameter: float | None = None,
        size: Point | None = None,
        outline: tuple[Point, ...] | None = None,
    ) -> Form:
        """Return the shape given, or else the default one. Raises ValueError where there is no such shape."""
        if self.wall and (diameter or outline):
            raise ValueError("this kind is two walls: give the lengths of its legs, such as size: [4, 4]")
        if diameter or outline:
            return Form(diameter=diameter, outline=outline)
        if not size and self.diameter:
            return Form(diameter=measures[self.diameter])
        if not size and self.size:
            size = measures[self.size[0]], measures[self.size[1]]
        if not size:
            raise ValueError("this kind has no usual shape: give it a size or an outline")
        wall = measures[self.wall] if self.wall else None
        if wall and min(size) <= wall:
            raise ValueError(f"each leg must be longer than the wall is thick (the measure {self.wall})")
        return Form(size=size, wall=wall)


class EverydayWord(Schema):
    """A word that may be typed as a kind, such as `car`. Its size and height are assumed, and fill in gaps."""

    kind: Word
    look: TerrainLook
    size: Sides | None = None
    height: Size | None = None
    offered: bool = True  # in menus and messages, which would be too long with every word


class Forgiveness(Schema):
    distance: Size
    contact: Size
    degrees: float

    def scaled_to(self, distance: float | None) -> Tolerance:
        scale = 1.0 if distance is None else distance / self.distance
        least = Tolerance()
        return Tolerance(
            distance=self.distance * scale + least.distance,
            touching=max(self.contact * scale + least.distance, least.touching),
            overlap=self.contact * scale + least.overlap,
            angle=self.degrees * scale + least.angle,
        )


class TeamDefaults(Schema):
    models: Whole
    eb: Whole = 0  # the usual budget
    cost: Text = "points"  # what costs are counted in
    street_cred: bool = False  # whether a team has any
    gonk_skill: Word | None = None  # the characters' total in it is the most Gonks that a team may have
    ranks: dict[Word, Share] = Field(default_factory=dict)  # how many of a team have each, the highest first

    @property
    def cost_key(self) -> str:
        """The key that files give a model's cost and the budget."""
        return self.cost.lower()

    @property
    def leader(self) -> str:
        """The tag of the highest rank."""
        return next(iter(self.ranks), LEADER)

    def tags_for(self, size: int) -> list[tuple[str, ...]]:
        """List the tags of each model of a plain team: the highest rank, then those with none, then the other ranks."""
        by_rank = [[(rank,)] * share_of(share, size) for rank, share in self.ranks.items()]
        first, rest = by_rank[0] if by_rank else [], [tags for rank in by_rank[1:] for tags in rank]
        return [*first, *[()] * (size - len(first) - len(rest)), *rest][:size]


class Die(Schema):
    """A die. Its top face is a Crit, and its 1 a Fumble, if it is `called` something."""

    faces: Whole = Field(ge=2)
    called: Text | None = None
    standing: Literal["from reviews", "published", "yours"] = "published"


class MissionFace(Schema):
    """One face of the mission die. It is rolled again in a game of less than `least_eb`."""

    scenario: Word
    least_eb: Whole = 0


class Game(Schema):
    id: Word
    name: Text
    publisher: Text | None = None
    units: Literal["in", "cm", "sq"]
    board: BoardSize
    terrain: Literal["built", "natural"] = "built"  # natural terrain is laid with no streets
    first_turn: Text = "takes the first turn"  # what the scenario's `control` does
    board_slack: Size = 0.0
    team: TeamDefaults
    tolerance: Forgiveness
    measures: dict[Word, Measure]
    bands: tuple[Word, ...] = ()  # measures that must grow in this order
    cover: Word = ""  # the measure within which ground counts as near terrain
    kinds: dict[Word, Kind]
    words: dict[Word, EverydayWord] = Field(default_factory=dict)
    look_words: dict[Word, TerrainLook] = Field(default_factory=dict)  # what a word in a piece's name suggests
    # Each built-in kit that is a default, and the board area from which it is.
    kits: dict[Word, float] = Field(default_factory=dict)
    # The share of the ground that terrain claims, with half a lane round each piece.
    density: dict[Word, float] = Field(default_factory=dict)
    ground: GroundAims = Field(default_factory=GroundAims.model_construct)
    mission_die: tuple[MissionFace, ...] = ()
    dice: dict[Word, Die] = Field(default_factory=dict)
    skills: tuple[Word, ...] = ()
    skill_words: dict[Word, Word] = Field(default_factory=dict)  # other words for skills, as cards print them
    # By kind, and briefed where that kind is in play.
    terrain_rules: dict[Word, tuple[BriefingLine, ...]] = Field(default_factory=dict)
    rules: tuple[AnyRule, ...] = ()

    @property
    def credit(self) -> str:
        return f"{self.name} ({self.publisher})" if self.publisher else self.name

    @property
    def has_heights(self) -> bool:
        return any(kind.height for kind in self.kinds.values())

    @property
    def lengths(self) -> dict[str, float]:
        """Each measure's length, before a scenario or a user changes it."""
        return {name: measure.length for name, measure in self.measures.items()}

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys([*TRAITS, *sorted(trait for kind in self.kinds.values() for trait in kind.traits)]))

    def find_band_fault(self, measures: Mapping[str, float], unit: str | None = None) -> str | None:
        """Word the first two bands that do not grow in order. One that `measures` lacks has its usual length."""
        lengths = {**self.lengths, **measures}
        for pair in pairwise(self.bands):
            if lengths[pair[0]] >= lengths[pair[1]]:
                short, long = (
                    f"{self.measures[name].called or name} ({format_length(lengths[name], unit or self.units)})"
                    for name in pair
                )
                return f"{short} must be shorter than {long}. Check both lengths and their units"
        return None

    def kind_words(self, trait: str | None = None, offered: bool = False) -> list[str]:
        """List what may be typed as a kind: the kinds with this trait (or all), then the everyday words for them."""
        kinds = [name for name, kind in self.kinds.items() if not trait or trait in kind.traits]
        words = (word for word, meant in self.words.items() if meant.kind in kinds and (meant.offered or not offered))
        return list(dict.fromkeys([*kinds, *words]))

    def worded_figures(self, piece: Piece) -> set[str]:
        """Find which of a named piece's `size` and `height` are those of an everyday word for its kind and look."""
        found, sort = set(), (piece.kind, self.look_of(piece))
        for word in (word for word in self.words.values() if piece.name and (word.kind, word.look) == sort):
            if word.size and piece.form.size and dist(word.size, piece.form.size) < _SAME:
                found.add("size")
            if word.height and abs(word.height - piece.height) < _SAME:
                found.add("height")
        return found

    def with_look(self, piece: Piece) -> Piece:
        """Return a piece with its look settled, if it is terrain of an open table. A file then holds the look."""
        has_look = piece.is_a("terrain") and self.units != "sq"
        return replace(piece, look=self.look_of(piece), look_left_out=False) if has_look else piece

    def look_of(self, piece: Piece) -> str:
        """Return how a piece is drawn and grouped: its own look, or what its name suggests, or its kind and size."""
        if piece.look or not (kind := self.kinds.get(piece.kind)):
            return piece.look or "plain"
        if not piece.is_a("terrain"):
            return kind.drawn
        drawn = "plain" if kind.drawn in get_args(TokenLook) else kind.drawn
        by_rules = {"water": piece.is_water, "ruin": kind.wall, **{way: piece.is_a(way) for way in _WAYS_UP}}
        if ruled := next((look for look, applies in by_rules.items() if applies), None):
            return ruled if drawn == "plain" else drawn
        if drawn in ("ship", "container"):
            return drawn
        named = words_in(piece.name or "", self.look_words, anywhere=kind.catch_all)
        fitting = (self.look_words[word] for word in named if _can_look(piece, self.look_words[word]))
        return next(fitting, _look_by_size(piece) if kind.catch_all else drawn)

    def usual_piece(self, name: str, measures: Mapping[str, float]) -> Piece:
        """Make a piece of this kind in its default shape and height. Raises ValueError where it has no such shape."""
        kind = self.kinds[name]
        height = max((kind.usual_height(measures), *kind.floors))
        return self.with_look(Piece("", name, kind.traits, kind.form(measures), height=height, floors=kind.floors))

    def die_words(self, name: str) -> str:
        """Word a die: `RED (d6)`, or `a d6` where it has no name."""
        die = self.dice[name]
        return f"{die.called} (d{die.faces})" if die.called else f"a d{die.faces}"

    def kit_for(self, board: Board, preferred: str | None) -> str:
        return preferred or [ASSUMED_KIT, *(kit for kit, area in self.kits.items() if board.area >= area)][-1]


def words_in(name: str, known: Container[str], anywhere: bool = False) -> Iterator[str]:
    """Find the known words that a name ends in, singular or plural, or with `anywhere` all that it has, last first.

    A phrase comes before its last word, so a `Fuel tank` is no vehicle. Numbers and remarks in brackets are skipped.
    """
    words = re.findall(r"[^\W\d_]{2,}", name.lower().partition("(")[0])
    for end in range(len(words), 0 if anywhere else len(words) - 1, -1):
        for phrase in ("-".join(words[max(end - count, 0) : end]) for count in (3, 2, 1)):
            singulars = (re.sub(*ending, phrase) for ending in (("s$", ""), ("(?<=[sxh])es$", ""), ("ies$", "y")))
            yield from (spelling for spelling in (phrase, f"{phrase}s", *singulars) if spelling in known)


def _can_look(piece: Piece, look: str) -> bool:
    """Say whether a look that a name suggests suits what the piece is: a `Car park` that is an area is no car."""
    if piece.is_a("open"):
        return look in ("trees", "rocks", "hedge", "hill", "rubble")
    if look == "scatter":
        return piece.form.extent.max() <= _LONGEST_SCATTER
    return piece.is_a("solid") if look in ("building", "container", "ruin") else look not in _WAYS_UP


def _look_by_size(piece: Piece) -> str:
    """Guess a look: what is small is scatter, what is thin a wall, and a block shaped like a car a vehicle."""
    width, length = sorted(piece.form.extent)
    if piece.is_a("open"):
        return "plain"
    if length <= 2.25 and length < 3 * width:
        return "scatter"
    if width <= 1.25 or length >= 4 * width:
        return "fence" if width <= 0.3 and piece.is_a("crossable") else "wall"
    if piece.is_a("solid") and piece.form.size and width <= 3 and length >= 1.6 * width and piece.height <= 3:
        return "vehicle"
    return "building" if piece.is_a("solid") and min(width, piece.height) >= 2.5 else "plain"
