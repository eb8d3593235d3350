"""The event file: the rounds and tables that an organiser wants sheets for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ..constraints import limits
from ..constraints.errors import BadInput
from ..constraints.model.game import Game
from ..constraints.schema import BoardSize, MeasureName, Names, Schema, Several, Size, Text, Whole
from ..constraints.words import keyword
from .catalogue import DEFAULT_GAME, load_game
from .formats.document import FORMAT, Problem, read_document
from .formats.yaml import Location
from .kit_file import Kit, find_kit
from .registry import files_of
from .scenario_file import RANDOM, find_scenario
from .setups.build import GameFiles


class EventSchema(Schema):
    """A bare length is in the game's unit, whatever `units` the sheets are printed in."""

    format: Whole = FORMAT
    name: Text = "Event"
    tables: Whole = Field(ge=1, le=limits.MOST_EVENT_TABLES)
    rounds: Several[Text] = Field(min_length=1, max_length=limits.MOST_ROUNDS)
    maps: Literal["per-round", "per-table"] | None = None
    seed: Whole | None = Field(None, ge=0, le=2**63)
    board: BoardSize | None = None
    kit: Text | None = None
    stock: Text | None = None
    boxes: dict[Whole, Text] = Field(default_factory=dict)
    terrain: Literal["per-round", "fixed"] = "per-round"
    models: Whole | None = Field(None, ge=1, le=limits.MOST_MODELS)
    eb: Whole | None = Field(None, ge=1, le=limits.MOST_EB)
    points: Whole | None = Field(None, ge=1, le=limits.MOST_EB)
    measures: dict[MeasureName, Size] = Field(default_factory=dict)
    density: Literal["light", "normal", "dense"] = "normal"
    sight: Whole | None = Field(None, ge=5, le=95)
    effort: Whole | None = Field(None, ge=0, le=100)
    symmetric: bool = False
    zones_only: bool = True
    players_place: bool = False
    briefings: bool = True
    campaign: bool = False
    units: Literal["in", "cm"] | None = None
    paper: Literal["a4", "letter", "a3"] = "a4"


@dataclass(frozen=True)
class Event:
    """An event file as read. A round, a kit, the stock or a box is a built-in's name, or a file beside the event's."""

    typed: EventSchema
    game: Game
    rounds: tuple[str | Path, ...]
    kit: str | Path | None
    stock: str | Path | None
    boxes: Mapping[int, str | Path]  # by the number of the table
    kits: Mapping[str | Path, Kit]  # each of those three, as read

    @property
    def map_per_table(self) -> bool:
        """Whether each table has maps of its own. It has by default where the tables' terrain differs."""
        return self.typed.maps == "per-table" if self.typed.maps else bool(self.stock or self.boxes)


def _source(name: str, folder: Path) -> str | Path:
    return folder / name if Path(name).suffix or len(Path(name).parts) > 1 else name


def has_events(game: Game) -> bool:
    """Whether events can be run for a game: those of open tables can."""
    return type(files_of(game)) is GameFiles


def _game_of(rounds: object, folder: Path) -> Game:
    """Find the game of the first round that names one. This is before validation, which reports any slip."""
    for name in rounds if isinstance(rounds, list) else [rounds]:
        with suppress(BadInput):
            if has_events(game := load_game(find_scenario(_source(str(name), folder)).game)):
                return game
    return load_game(DEFAULT_GAME)


def _round(event_game: Game, source: str | Path) -> None:
    is_random = keyword(str(source)) == RANDOM
    game = load_game(DEFAULT_GAME if is_random else find_scenario(source).game)
    if not has_events(game):
        advice = "Make its tables with `battlespace generate --count`"
        raise BadInput(f"this scenario is for {game.name}, which has no events. {advice}.")
    if game.id != event_game.id:
        raise BadInput(f"this round is for {game.name}, and another for {event_game.name}. An event is of one game.")


def _conflicts(typed: EventSchema) -> Iterator[Problem]:
    if typed.stock and typed.kit:
        yield ("stock",), "stock is shared among the tables, and kit is what each table has. Keep one of them."
    if typed.boxes and typed.maps == "per-round":
        yield ("boxes",), "a table with a box of its own needs a map of its own. Write maps: per-table."
    for table in (table for table in typed.boxes if not 1 <= table <= typed.tables):
        yield ("boxes",), f"boxes: there is no table {table}. The tables are numbered 1 to {typed.tables}."


def read_event(path: Path) -> Event:
    """Read an event file, with its scenarios and kits."""
    document = read_document(path)
    if "pieces" in document.require_keys("an event", "tables: 12"):
        raise document.refusal(((), "this is a table or a kit, not an event, which has tables: and rounds:."))
    game = _game_of(document.data.get("rounds"), path.parent)
    typed = document.validated(EventSchema, Names(game.units, {"measure": game.measures}))
    document.refuse_any(_conflicts(typed))

    def found(name: str, location: Location, find: Any) -> str | Path:
        source = _source(name, path.parent)
        try:
            find(source)
        except BadInput as error:
            raise document.refusal((location, str(error))) from None
        return source

    measures = game.lengths | typed.measures
    rounds = [
        found(RANDOM if keyword(name) == RANDOM else name, ("rounds", index), partial(_round, game))
        for index, name in enumerate(typed.rounds)
    ]
    kits: dict[str | Path, Kit] = {}

    def read_kit(source: str | Path, tables: int = 1) -> None:
        most = max(limits.MOST_KIT_PIECES, tables * limits.MOST_STOCK_A_TABLE)
        kits[source] = find_kit(source, game, measures, typed.measures, most)

    kit = typed.kit and found(typed.kit, ("kit",), read_kit)
    stock = typed.stock and found(typed.stock, ("stock",), partial(read_kit, tables=typed.tables - len(typed.boxes)))
    boxes = {table: found(name, ("boxes",), read_kit) for table, name in typed.boxes.items()}
    return Event(typed, game, tuple(rounds), kit, stock, boxes, kits)
