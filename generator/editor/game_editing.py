"""What the editor asks of a game beyond its plugin. The answers here are those of an open table."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic

from shapely.geometry.base import BaseGeometry

from ...constraints.errors import BadInput
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import SetupT
from ...constraints.turns.next_step import NextStep
from ...geometry.shapes import Point
from ...output.drawing.canvas import Canvas
from ...output.map.table import Frame
from .addable_pieces import addable_pieces
from .fields.field import Data, Field, Keys, Options, entry_in, words_for
from .fields.piece_fields import model_fields, terrain_fields, token_fields
from .fields.table_fields import choice_fields, heading_fields, length_fields, open_table_fields
from .outlines import described

Row = dict[str, str]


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
            return [keys.text("name"), *model_fields(keys, known, self.model_tags)]
        if piece.is_a("terrain"):
            return [keys.text("name"), *terrain_fields(keys, known, piece)]
        return [keys.text("name"), *token_fields(keys, known, piece, view)]

    def table_fields(self, known: SetupT, data: Data, view: str) -> list[Field]:
        return [
            *choice_fields(known, data, view),
            *heading_fields(known, data),
            *open_table_fields(known, data),
            *length_fields(known, data),
        ]

    def keys_of(self, data: Data, piece: Piece) -> Keys:
        return Keys(data, entry_in("pieces", called=piece.id), self.owner_of(piece))

    def addable_pieces(self, setup: SetupT) -> Sequence[Piece]:
        """List what the page may add."""
        return addable_pieces(setup)

    def move_piece(self, setup: SetupT, piece_id: str, at: Point, angle: float, floor: int | None = None) -> SetupT:
        """Put a piece down by hand, and settle what follows from its new place."""
        return replace(
            setup, pieces=tuple(replace(p, at=at, angle=angle) if p.id == piece_id else p for p in setup.pieces)
        )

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

    def team_rows(self, team: Data) -> list[Row]:
        return []

    def team_from(self, name: str, rows: Sequence[Row], before: Data) -> Data:
        """Return a team's data with the name and the rows that were typed."""
        return before
