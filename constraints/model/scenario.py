"""A scenario as data: its roles, the players' choices, what is set up, and the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, model_validator

from ...geometry.zones import FAMILIES, Board, Feature
from ..registry import AnyRule
from ..rules.ground import Outside
from ..rules.standing import Inside
from ..schema import BoardSize, GroupName, KindName, NameOf, Role, Schema, Several, Size, Text, Value, Whole, Word
from ..words import player, possessive
from .briefing_spec import BriefingLine, BriefingSchema, Finale, ResultSlip, RollOff, names_in, open_places
from .game import Game, PlanName
from .pieces import Piece
from .places import Place, places_picked
from .selectors import Selector, Share
from .table import Table


class Choice(Schema):
    """Something that a player picks: a part of the board, a piece or a value. A secret one binds no rule."""

    by: Role | None = None
    among: Annotated[str, BeforeValidator(NameOf("family"))] | None = None
    among_pieces: Selector | None = None
    among_values: Several[Value] = ()
    usually: Value | None = None  # what the generator takes, in place of a random one
    overlap_of: tuple[Word, Word] | None = None  # the quarter that two chosen halves share
    secret: bool = False
    called: Text | None = None

    @model_validator(mode="after")
    def _one_source(self) -> "Choice":
        if sum(map(bool, (self.among, self.among_pieces, self.among_values, self.overlap_of))) != 1:
            raise ValueError("a choice needs exactly one of among, among_pieces, among_values and overlap_of")
        return self

    @property
    def is_place(self) -> bool:
        """Whether rules may measure from it."""
        return self.among is not None and not self.secret

    @property
    def knowers(self) -> tuple[str, ...]:
        return (self.by,) if self.by else ()

    def title(self, name: str, roles: Sequence[str]) -> str:
        """Name it in a sentence: `the Mule`, `the attacker's edge`."""
        owner = possessive(player(self.by, roles)) if self.by else "the"
        return self.called or f"{owner} {name.replace('-', ' ')}"

    def features(self, board: Board) -> tuple[Feature, ...]:
        return board.family(self.among or "quarters")

    def options(self, table: Table) -> list[str]:
        if self.among_pieces:
            return [piece.id for piece in table.select(self.among_pieces)]
        return [str(value) for value in self.among_values] or [part.word for part in self.features(table.board)]


CHOOSABLE = tuple(family for family in FAMILIES if family not in ("centre", "midlines"))


class PieceGroup(Schema):
    """Pieces with a part to play, such as the building that is robbed. A typed table need not point them out."""

    called: Text
    among: Selector
    nearest_centre: Whole | None = Field(None, ge=1)
    tag: Word | None = None

    def members(self, table: Table) -> frozenset[str]:
        """Pick the members: those with the tag, if any has it; then those nearest the centre, the lowest first."""
        pieces = table.placed(self.among)
        tagged = [piece for piece in table.select(self.among) if self.tag in piece.tags]
        if any(piece.waits for piece in tagged):
            return frozenset(piece.id for piece in tagged)
        pieces = [piece for piece in tagged if piece.at] or pieces

        def nearness(piece: Piece) -> tuple[float, int]:
            offset = piece.pose.middles[0] - table.board.centre
            return round(float(offset @ offset) ** 0.5, 4), len(table.beneath(piece))

        return frozenset(piece.id for piece in sorted(pieces, key=nearness)[: self.nearest_centre])


class Seat(NamedTuple):
    """The pieces on one of which another must stand, or with `inside`, in one."""

    hosts: Selector
    inside: bool

    def taken(self, piece: Piece, *hosts: str) -> Piece:
        """Return the piece on these hosts, or in the first."""
        if self.inside:
            return replace(piece, on_top_of=(), inside=next(iter(hosts), None))
        return replace(piece, on_top_of=hosts)


class SetupStep(Schema):
    """One step of setting up: new pieces of a kind, some models of a team, a choice, or only something to `say`.

    `generate`, `next`, `place` and the briefing all follow these. New pieces are the players' only if they have `by`.
    """

    kind: Several[KindName] = ()
    team: Role | None = None
    only: Selector = Selector.model_construct()
    count: Share | None = None
    at_least: Whole | None = None  # beyond this many, a piece comes only if the kit has it and the table has room
    group: GroupName | None = None
    side: Role | None = None
    values: Several[Value] = ()
    on_top_of: Selector | None = None
    inside: Selector | None = None
    carried_by: Selector | None = None
    reserve: bool | Literal["if-no-room"] = False
    fill: Place | None = None  # as many pieces as cover this line, or one that covers this area
    choose: Word | None = None
    by: Several[Role] = ()  # who places the new pieces, in turn
    where: dict[Role, Place] = Field(default_factory=dict)  # the ground that holds the centre of each one's pieces
    alternate: bool = False  # this team takes turns, a model each, with that of the step before
    say: BriefingLine | None = None

    @property
    def is_remark(self) -> bool:
        """Whether it is something that the players do by themselves, and that leaves no trace on the table."""
        return not (self.kind or self.team or self.choose)

    def seat(self, piece: Piece, table: Table) -> "Seat | None":
        """Say what the piece is to stand on or in, by this step or else by a rule."""
        if hosts := self.on_top_of or self.inside:
            return Seat(hosts, bool(self.inside))
        rules = (rule for rule in table.scenario.rules if isinstance(rule, Inside) and piece.deployed)
        return next((Seat(rule.inside, True) for rule in rules if rule.binds(piece, table)), None)

    @model_validator(mode="after")
    def _kind_or_team(self) -> "SetupStep":
        if not (self.kind or self.team) and self.model_fields_set and self.model_fields_set <= {"choose", "say"}:
            return self
        if bool(self.kind) == bool(self.team) or "model" in self.kind or self.choose:
            raise ValueError("a step needs either a kind (of terrain or token) or a team, or else only choose or say")
        if self.by and (self.team or self.fill or self.reserve):
            raise ValueError("by is for new pieces that players place one by one: not for a team, a fill or a reserve")
        if self.alternate and not self.team:
            raise ValueError("only teams alternate. For new pieces, list the players in turn under by")
        if not self.where.keys() <= {*self.by, self.team}:
            raise ValueError("where names a role that does not take this step")
        if self.kind and isinstance(self.count, str):
            raise ValueError("the count of new pieces must be a whole number")
        if self.team and self.fill:
            raise ValueError("only a step with a kind can have a fill")
        if sum(map(bool, (self.reserve is True, self.carried_by, self.on_top_of, self.inside, self.fill))) > 1:
            raise ValueError("a step takes only one of reserve, carried_by, on_top_of, inside and fill")
        return self


class FaceDown(Schema):
    """Pieces whose values only some roles know."""

    pieces: Selector
    known_to: Several[Role] = ()


class Changes(Schema):
    """An entry replaces the one with the same name or id; `setup` is replaced whole."""

    choices: dict[Word, Choice] = Field(default_factory=dict)
    groups: dict[Word, PieceGroup] = Field(default_factory=dict)
    setup: tuple[SetupStep, ...] = ()
    rules: tuple[AnyRule, ...] = ()
    drop: Several[Annotated[str, BeforeValidator(NameOf("rule"))]] = ()


class SmallBoard(Changes):
    """Changes for a board that falls short of `under`. Its measures and places replace the scenario's own."""

    under: BoardSize
    measures: dict[Word, Size] = Field(default_factory=dict)
    places: dict[Word, Place] = Field(default_factory=dict)
    for_eb_under: Whole = 0  # `generate` points a smaller game to this form


# A built-in game's id. For a user's own game, the reader puts the game itself in its place.
GameOfScenario = Annotated[str | Game, PlainValidator(str, json_schema_input_type=str)]


class Scenario(Changes):
    """A scenario. Its `rules` and `drop` change the rules of the whole game."""

    other_views: ClassVar[tuple[str, ...]] = ()  # beside public, the roles and the referee
    other_keys: ClassVar[Mapping[str, str]] = {"extra_points": "extra_eb"}

    format: Whole = 1
    id: Word
    name: Text
    game: GameOfScenario
    source: Text | None = None
    summary: Text | None = None
    board: BoardSize | None = None
    roles: tuple[Word, ...] = Field(min_length=2, max_length=4)
    control: Role | None = None
    measures: dict[Word, Size] = Field(default_factory=dict)
    places: dict[Word, Place] = Field(default_factory=dict)
    shown: Several[Place] = Field((), max_length=40)
    no_more: Several[Annotated[str, BeforeValidator(NameOf("kind or trait"))]] = ()
    kit: Annotated[str, BeforeValidator(NameOf("kit"))] | None = None
    plans: Several[PlanName] = ()
    face_down: Several[FaceDown] = ()
    notes: Several[Text] = ()
    roll_off: RollOff | None = None
    finale: Finale | None = None
    extra_eb: dict[Role, Annotated[Whole, Field(ge=0)]] = Field(default_factory=dict)
    briefing: BriefingSchema = BriefingSchema.model_construct()
    result: ResultSlip = ResultSlip.model_construct()
    terrain_rules: dict[KindName, Several[BriefingLine]] = Field(default_factory=dict)  # in place of the game's
    small_board: SmallBoard | None = None
    boards: tuple[SmallBoard, ...] = Field((), max_length=10)
    stages: dict[Word, Changes] = Field(default_factory=dict)

    _typed: dict[str, Any] | None = PrivateAttr(None)

    @property
    def typed(self) -> dict[str, Any] | None:
        """A user's own scenario as they typed it, for a setup file to carry. None for a built-in one."""
        return self._typed

    def as_own(self, typed: dict[str, Any]) -> "Scenario":
        own = self.model_copy()
        own._typed = typed
        return own

    @property
    def has_own_game(self) -> bool:
        return not isinstance(self.game, str)

    @property
    def authorship(self) -> str:
        """The words that mark a user's own scenario on every sheet. A built-in one has none."""
        return "a player's own scenario, not the publisher's" if self._typed else ""

    @property
    def has_secrets(self) -> bool:
        return bool(self.face_down) or any(choice.secret for choice in self.choices.values())

    @property
    def smaller_boards(self) -> list[SmallBoard]:
        """The changes for each size of board, the largest first."""
        return sorted(filter(None, (self.small_board, *self.boards)), key=lambda small: -prod(small.under))

    def _changes_for(self, board: Board, game: Game) -> list[SmallBoard]:
        """List the changes for every size that either side of the board falls short of."""
        short, long = sorted((board.width + game.board_slack, board.height + game.board_slack))
        return [small for small in self.smaller_boards if short < min(small.under) or long < max(small.under)]

    def is_small(self, board: Board, game: Game) -> bool:
        """Whether the board falls short of the size that the scenario is written for."""
        return bool(self._changes_for(board, game))

    def measures_for(self, board: Board, game: Game) -> dict[str, float]:
        """Return the measures that are different on a board of this size."""
        return {name: length for small in self._changes_for(board, game) for name, length in small.measures.items()}

    def laid_out(self, sides: Sequence[float], game: Game) -> Board:
        """Make a board of these sides, taller than wide only if the scenario's usual board is."""
        width, height = self.board or game.board
        return Board(min(sides), max(sides)) if width < height else Board(max(sides), min(sides))

    def places_shown(self, table: Table) -> list[Place]:
        """List what the map draws and names: `shown`, and the named places that players are told of or kept out of."""
        lines = [*(line for *_, line in self.briefing.lines()), *(step.say or "" for step in self.setup)]
        meant = [name.place for name in names_in(lines) if name.name in self.places]
        for rule in (rule for rule in self.rules if rule.severity != "generate-only"):
            meant += places_picked(rule)
            meant += rule.outside.any_of or [rule.outside] if isinstance(rule, Outside) else ()
        meant = [place for place in meant if place.title(table) and (place.is_drawn(table) or place.has_pieces(table))]
        unmade = open_places(table)
        return [place for place in (*self.shown, *meant) if not place.mentions(unmade)]

    def wants_no_more(self, piece: Piece) -> bool:
        """Whether the kit may add none like this piece, beyond those that the scenario's steps bring."""
        return any(map(piece.is_a, self.no_more))

    def form_for(self, game: Game, board: Board, stage: str | None = None) -> "Scenario":
        """Return a copy with the game's rules, and the changes for a small board and for the stage, worked in."""
        smaller = self._changes_for(board, game)
        changes: list[Changes] = [self, *smaller, *([self.stages[stage]] if stage else [])]
        rules, choices, groups, setup = {rule.id: rule for rule in game.rules}, {}, {}, self.setup
        for change in changes:
            rules = {key: rule for key, rule in rules.items() if key not in change.drop}
            rules |= {rule.id: rule for rule in change.rules}
            choices, groups, setup = choices | change.choices, groups | change.groups, change.setup or setup
        places = {name: place for part in (self, *smaller) for name, place in part.places.items()}
        update = {"choices": choices, "groups": groups, "setup": setup, "places": places}
        return self.model_copy(update={**update, "rules": tuple(rules.values())})


def overlapping_quarter(halves: Iterable[str]) -> str:
    """Return the word for the quarter that two halves share."""
    return "-".join(sorted(halves, key=lambda half: half in ("west", "east")))
