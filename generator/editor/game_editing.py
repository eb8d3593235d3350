"""What the editor asks of a game beyond its plugin. The answers here are those of an open table, and of its teams."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic

from shapely.geometry.base import BaseGeometry
from typing_extensions import TypedDict

from ...constraints.errors import BadInput
from ...constraints.model.game import ASSUMED_KIT, Game
from ...constraints.model.pieces import GONK, Piece
from ...constraints.model.setup import Setup, SetupT
from ...constraints.turns.next_step import NextStep
from ...constraints.turns.progress import Progress
from ...constraints.words import capitalised, counted, listed
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form, Point
from ...geometry.tape import TAPES
from ...output.drawing.canvas import Canvas, svg_paths
from ...output.pages.layout import Frame
from ...scenarios.catalogue import built_in
from ...scenarios.kit_file import NO_KIT, find_kit
from ...scenarios.team_file import read_team, team_data
from . import fields
from .fields import Data, Field, Keys, Options, worded, words_for

Row = dict[str, str]

HOLDING_KEYS = ("carried_by", "hidden_by", "beside")
MOST_NAMED = 8  # pieces in a line of news


class Outline(TypedDict):
    """A piece on the drawing. `origin` is where its `at` is."""

    path: str
    origin: Point
    middle: Point
    angle: float


class Guide(TypedDict, total=False):
    """What a step is for, and how many answers it takes."""

    about: str
    least: int
    most: int
    usual: str  # the answer to start from, where the options are numbers
    each: list[str]  # what each answer is for, where one is owed for each of several pieces


@dataclass(frozen=True)
class Part:
    """Something that can be picked but not moved, such as a room or a door. `key` is unlike any piece's id."""

    key: str
    id: str
    group: str
    words: str
    ground: BaseGeometry
    floor: int | None = None
    is_backdrop: bool = False


@dataclass(frozen=True)
class Column:
    """A column of a form with a row for each piece or model."""

    key: str
    label: str
    hint: str = ""
    options: Options = ()


@dataclass(frozen=True)
class Tap:
    """A place on the table, how far from it the finger may have aimed, and the step's option that was picked."""

    at: Point
    floor: int | None
    reach: float
    value: str | None


class GameEditing(Generic[SetupT]):
    """One game's part in the editor. `known` is a setup as the viewer may know it, and `data` is that as a file's."""

    team_columns: Sequence[Column] = ()  # with none, a team can only come from a file
    model_tags: Sequence[str] = ()  # that the game's own code looks for

    def piece_fields(self, known: SetupT, data: Data, piece: Piece, view: str) -> list[Field]:
        keys = self.keys_of(data, piece)
        if piece.kind == "model":
            return [keys.text("name"), *fields.model_fields(keys, known, self.model_tags)]
        if piece.is_a("terrain"):
            return [keys.text("name"), *fields.terrain_fields(keys, known, piece)]
        return [keys.text("name"), *fields.token_fields(keys, known, piece, view)]

    def table_fields(self, known: SetupT, data: Data, view: str) -> list[Field]:
        return [
            *fields.choice_fields(known, data, view),
            *fields.heading_fields(known, data),
            *fields.open_table_fields(known, data),
            *fields.length_fields(known, data),
        ]

    def keys_of(self, data: Data, piece: Piece) -> Keys:
        return Keys(data, ["pieces", piece.id], self.owner_of(piece))

    def addable_pieces(self, setup: SetupT) -> Sequence[Piece]:
        """List what the page may add: each side's models, each kind in its usual shape, the kit, and other terrain."""
        game, measures = setup.game, setup.lengths
        model, ranks = game.kinds["model"], [(), *((rank,) for rank in game.team.ranks)]
        plain, pieces = Piece("", "model", model.traits, model.form(measures)), []
        models = [replace(plain, side=side, tags=rank) for side in setup.scenario.roles for rank in ranks]
        for name in (name for name in game.kinds if name != "model"):
            with suppress(ValueError):  # water has no usual shape
                pieces.append(game.usual_piece(name, measures))
        # Where a game's models have a profile and gear, one more like any of them is of more use than a blank one.
        fitted = [piece for piece in setup.pieces if piece.kind == "model" and getattr(piece, "profile", None)]
        models += [replace(piece, id="", name=None, at=None, on_top_of=(), inside=None) for piece in fitted]
        kit = recorded_kit(setup)
        if kit in (None, NO_KIT):
            kit = game.kit_for(setup.board, setup.scenario.kit)
        with suppress(BadInput):  # a table is worth editing even if its record of a kit is spoilt
            pieces += find_kit(kit, game, measures).pieces if kit else ()
        pieces += [replace(p.shelved(), form=p.form) for p in setup.pieces if p.is_a("terrain")]
        kinds = list(game.kinds)
        pieces.sort(key=lambda piece: (piece.is_a("terrain"), kinds.index(piece.kind)))
        round_size = TAPES[setup.units].round_size
        return list(dict.fromkeys(replace(p, form=p.form.rounded(round_size)) for p in (*models, *pieces)))

    def move_piece(self, setup: SetupT, piece_id: str, at: Point, angle: float, floor: int | None = None) -> SetupT:
        """Put a piece down by hand, and settle what follows from its new place."""
        return setup.with_pieces(replace(piece, at=at, angle=angle) for piece in setup.pieces if piece.id == piece_id)

    def parts(self, known: SetupT) -> list[Part]:
        return []

    def part_fields(self, known: SetupT, data: Data, part: Part) -> list[Field]:
        return []

    def outfit(self, piece: Piece) -> str:
        """Word what tells a model on the shelf from others of its profile."""
        return ""

    def owner_of(self, piece: Piece) -> str | None:
        """Return the role whose own link may change the piece."""
        return piece.side

    def holders(self, known: SetupT, piece: Piece) -> list[tuple[str, str]]:
        """List the pieces that this one could belong to in place of standing anywhere, each after the file's key."""
        return []

    def stand_in(self, known: SetupT, piece: Piece) -> Piece | None:
        """Return a shape by which to pick and drag a piece that is drawn, but has no place of its own."""
        return None

    def draw_left_out(self, canvas: Canvas, known: SetupT, frame: Frame) -> None:
        """Draw the pieces that the sheet's map leaves to its lists. On the page they must be seen to be dragged."""

    def aims(self, setup: SetupT) -> dict[str, str]:
        """Return what each piece is aimed at or tied to, where a move may undo that."""
        return {}

    def with_aims(self, setup: SetupT, aims: Mapping[str, str]) -> SetupT:
        """Give pieces back those of these aims that are within their reach."""
        return setup

    def held_by_locks(self, setup: SetupT, locked: Collection[str]) -> set[str]:
        """Return the ids of the pieces that `generate` must keep for the locked ones to stay."""
        return set(locked)

    def with_locked(self, rolled: SetupT, before: SetupT, locked: Collection[str]) -> SetupT:
        """Put the locked pieces back just as they were, on a table that was rolled round them."""
        return rolled.with_pieces(piece for piece in before.pieces if piece.id in locked)

    def can_report(self, known: SetupT) -> bool:
        """Whether the viewer knows enough of the table for a report on it to be true."""
        return True

    def legal_ground(self, known: SetupT, due: NextStep, value: str | None) -> Mapping[int | None, BaseGeometry]:
        """Return where the piece that is due may go, on each floor, with this one of its `step_options`."""
        return {} if due.region is None else {None: due.region}

    def step_options(self, known: SetupT, due: NextStep) -> Options:
        """Word the options of the choice that is due, or the values that the piece which is due may be given."""
        pieces = {piece.id: f"{piece.id}: {described(piece, known.units)}" for piece in known.pieces}
        return [(value, pieces.get(value) or words_for(value)) for value in due.options]

    def step_guide(self, known: SetupT, due: NextStep) -> Guide:
        """Explain the step that is due to the player who takes it, where its text does not."""
        return {}

    def count_steps(self, setup: SetupT) -> tuple[int, int] | None:
        """Count the steps that are done, and all of them, in a way that tells no secret."""
        states = [one for one in Progress(setup).states if one.step.by or one.step.team or one.step.choose or one.left]
        done = sum(len(state.taken) - len(state.unvalued) or bool(state.step.choose and state.done) for state in states)
        return done, done + sum(state.left + len(state.unvalued) for state in states)

    def word_changes(self, before: SetupT, known: SetupT) -> tuple[str, list[str]]:
        """Word what was chosen and placed between two states of a viewer's knowledge, and list the pieces."""
        down, table = {piece.id for piece in before.pieces if not piece.waits}, known.table()
        new = [piece for piece in known.pieces if not piece.waits and piece.id not in down]
        titles = [f"{piece.title}{' (in reserve)' if piece.reserve else ''}" for piece in new]
        lines = [
            capitalised(f"{choice.title(name, known.scenario.roles)}: {known.choices[name]}.")
            for name, choice in table.scenario.choices.items()
            if name in known.choices and name not in before.choices
        ]
        lines += [f"Just placed: {counted(len(new), 'piece') if new[MOST_NAMED:] else listed(titles)}."] if new else []
        return " ".join(lines), [piece.id for piece in new]

    def read_tap(self, known: SetupT, due: NextStep, tap: Tap) -> dict[str, int | str] | None:
        """Return the `choose` of `place` for a tap that means a piece, or None if it means the ground."""
        return None

    def dead_ends(self, setup: SetupT) -> list[str]:
        """Say why a secret setup can no longer end legal, if `setup` still holds those secrets."""
        return []

    def blind_choices(self, known: SetupT, under_way: bool) -> set[Hashable]:
        """Collect what was chosen blind and now stands. A player's change must leave every one of these."""
        if under_way:
            return set()
        table = known.table()
        values = {(p.id, p.value) for p in known.pieces if p.value is not None and table.is_face_down(p)}
        return {*values, *((name, secret.value) for name, secret in known.secrets.items())}

    def read_team(self, source: Path | Data, game: Game) -> dict[str, Any]:
        """Read a team's file or its data, and return it as `generate` takes it."""
        raise BadInput(f"{game.name} takes no team files.")

    def plain_team(self, game: Game, size: int, rival: Data) -> Data:
        """Make the data of a team of plain models, to meet the user's own."""
        # Lower ranks are left out, as their number is limited by skills, which plain models lack.
        leader = {"name": "Leader", "rank": game.team.leader if game.team.ranks else None}
        models = [leader, {"name": "Model", "count": size - 1}] if size > 1 else [leader]
        return {"name": "Plain models", "models": models}


def recorded_kit(setup: Setup) -> str | Mapping[str, Any] | None:
    """Return the kit that the table was made with, unless it is a path, which the editor does not open."""
    kit = setup.options.get("kit")
    return kit if isinstance(kit, Mapping) or kit in (*built_in("kits"), NO_KIT, ASSUMED_KIT) else None


@lru_cache(maxsize=1024)  # every piece is sent again after a change, and most have not moved
def outline_of(piece: Piece, frame: Frame) -> Outline:
    """Describe a piece's outline and middle on the drawing."""
    assert piece.at
    return {
        "path": path_of(frame.placed(piece.shape.polygon)),
        "origin": frame.point(piece.at),
        "middle": frame.point(piece.pose.middles[0]),
        "angle": piece.angle,
    }


def path_of(geometry: BaseGeometry) -> str:
    """Write an area's outline, or lines, as an SVG path."""
    return svg_paths([geometry.simplify(0.02)])[0]


def described(piece: Piece, units: str) -> str:
    """Describe a piece: `container, 5 x 2.5 in` or `attacker model, leader`."""
    kind = f"{piece.side or ''} {piece.kind.replace('-', ' ')}".strip()
    words = [piece.name, kind, profile_name(piece), *piece.tags, getattr(piece, "group", None)]
    words += [None if piece.value is None else f"value {piece.value}"]
    words += [f"{size_text(piece.form, units)} {units}"] if piece.is_a("terrain") else []
    words += ["in reserve" if piece.kind == "model" else "off the table"] if piece.reserve else []
    links = {key: getattr(piece, key, None) for key in HOLDING_KEYS}
    words += [f"{key.replace('_', ' ')} {other}" for key, other in links.items() if other]
    return ", ".join(dict.fromkeys(word for word in words if word))


def profile_name(piece: Piece) -> str | None:
    """Name a model's profile, in a game that gives it one."""
    profile = getattr(piece, "profile", None)
    return getattr(profile, "name", profile)


def size_text(form: Form, units: str, by: str = " \N{MULTIPLICATION SIGN} ") -> str:
    """Word a form's size, as it may be typed."""
    sides = [form.diameter] if form.diameter else form.extent
    return by.join(f"{in_unit(side, units, 2 if units == 'cm' else 3):g}" for side in sides)


class TeamEditing(GameEditing[Setup]):
    def __init__(self, game: Game) -> None:
        usual, base = game.team, in_unit(game.lengths["base"], "mm", 1)
        ranks = worded(usual.ranks, "Character" if GONK in usual.ranks else "None")
        self.team_columns = (
            Column("name", "Name"),
            *([Column("rank", "Rank", options=ranks)] if usual.ranks else []),
            Column("count", "How many", "1"),
            Column(usual.cost_key, capitalised(usual.cost)),
            Column("gear", f"Gear {usual.cost}"),
            Column("base", "Base", f"{base:g}mm"),
            *([Column("skills", "Skills", f"{game.skills[0]} 2")] if game.skills else []),
            Column("keywords", "Keywords"),
        )

    def read_team(self, source: Path | Data, game: Game) -> Data:
        return team_data(read_team(source, game, game.lengths), game)
