"""A piece: a model, a token or terrain, on the table or off it."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Literal

from ...geometry.shapes import Form, Point, Poses, Shape
from ...geometry.tape import round_as_sold

LEADER = "leader"
GONK = "gonk"
SPECIAL_DEPLOYMENT = "special-deployment"
TokenLook = Literal["square", "pentagon", "triangle"]
BuiltLook = Literal["building", "ruin", "container", "walkway", "ladder", "vehicle", "wall", "fence", "scatter"]
TerrainLook = Literal[BuiltLook, "trees", "rocks", "hedge", "hill", "rubble", "plain"]
PieceLook = Literal[TerrainLook, "ship", "water"]
Look = Literal[PieceLook, TokenLook]


@dataclass(frozen=True)
class Piece:
    """A model, a token or terrain. `traits` come with its kind, and one that is yet to be placed has no `at`.

    `height` and `floors` are measured from its own foot. `level` is the floor that it stands on, from 1.
    """

    id: str
    kind: str
    traits: frozenset[str]
    form: Form
    at: Point | None = None
    angle: float = 0.0
    name: str | None = None
    side: str | None = None
    tags: tuple[str, ...] = ()
    value: int | str | None = None
    on_top_of: tuple[str, ...] = ()
    inside: str | None = None
    carried_by: str | None = None
    reserve: bool = False
    eb: int | None = None
    skills: tuple[tuple[str, int], ...] = ()
    height: float = 0.0
    floors: tuple[float, ...] = ()
    level: int | None = None
    free: bool = False  # its `eb` is scored as usual, but is not paid for
    gear_cost: int = 0  # what its Gear costs, which is paid for and never scored
    rewards: str | None = None
    height_left_out: bool = field(default=False, compare=False)  # of its file, so that saving does not add it
    look: str | None = None  # how terrain is drawn and grouped. Ask `Game.look_of`, which always has an answer
    look_left_out: bool = field(default=False, compare=False)

    def is_a(self, kind_or_trait: str) -> bool:
        return kind_or_trait == self.kind or kind_or_trait in self.traits

    @property
    def is_water(self) -> bool:
        """Whether it is terrain that things stand in, and that cannot be crossed on foot."""
        return "open" in self.traits and "crossable" not in self.traits

    @property
    def deployed(self) -> bool:
        """Whether it starts on the table."""
        return not self.reserve and self.carried_by is None

    @property
    def waits(self) -> bool:
        """Whether it is yet to be placed, carried or held back."""
        return self.deployed and self.at is None

    @property
    def exempt(self) -> bool:
        """Whether its own card says where it starts, so that the scenario's zones and reserves do not bind it."""
        return self.kind == "model" and SPECIAL_DEPLOYMENT in self.tags

    @property
    def supports(self) -> tuple[str, ...]:
        """The ids of what it stands on or in."""
        return (*self.on_top_of, self.inside) if self.inside else self.on_top_of

    @property
    def noun(self) -> str:
        return self.kind.replace("-", " ")

    @property
    def name_and_id(self) -> str:
        """Its id, after its name if it is a model that has one. Several may share a name, and the map shows ids."""
        return f"{self.name} ({self.id})" if self.kind == "model" and self.name not in (None, self.id) else self.id

    @property
    def title(self) -> str:
        """How a message names it: `a1`, `Cy (a4)`, `objective o2`."""
        return self.name_and_id if self.kind == "model" or self.id.startswith(self.kind) else f"{self.noun} {self.id}"

    @cached_property
    def pose(self) -> Poses:
        assert self.at is not None, f"{self.id} is not on the table"
        return Poses(self.form, self.at, self.angle)

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.pose.cores[0], self.form.radius)

    @cached_property
    def floor_shape(self) -> Shape:
        """The ground that its floors cover: its own, or the rectangle that a corner's legs span."""
        return Shape(Poses(self.form.spanned, self.pose.at, self.angle).cores[0]) if self.form.wall else self.shape

    def floor_at(self, level: int | None) -> int | None:
        """Return which of its floors a piece with this `level` stands on, or None for its top.

        A corner has no roof, so its top is its highest floor.
        """
        if level and level <= len(self.floors):
            return level
        return len(self.floors) if self.form.wall and self.floors else None

    def rise(self, level: int | None = None) -> float:
        """Return how far above its foot it holds a piece with this `level`. Area terrain lifts nothing."""
        if floor := self.floor_at(level):
            return self.floors[floor - 1]
        return 0.0 if self.is_a("area") else self.height

    def shelved(self) -> "Piece":
        """Return it as it lies on a shelf, with no id or place, and rounded as a kit file does."""
        height, floors = round_as_sold(self.height), tuple(map(round_as_sold, self.floors))
        form = self.form.rounded(round_as_sold)
        return Piece("", self.kind, self.traits, form, name=self.name, height=height, floors=floors, look=self.look)

    def figure_name(self, what: str) -> str:
        """Name its `size` or `height`, as a kit lists those that its owner gave."""
        return f"{self.name or self.kind} {what}"

    def posed(self, poses: Poses, index: int = 0) -> "Piece":
        x, y = poses.at[index]
        return replace(self, at=(float(x), float(y)), angle=float(poses.angles[index]))

    def held_back(self) -> "Piece":
        return replace(self, at=None, reserve=True)

    def lifted(self) -> "Piece":
        return replace(self, at=None)


def free_id(prefix: str, taken: Container[str]) -> str:
    """Return the first id with this prefix and a number that is not taken."""
    return next(name for number in count(1) if (name := f"{prefix}{number}") not in taken)
