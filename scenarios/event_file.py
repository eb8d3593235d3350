"""The event file: the rounds and tables that an organiser wants sheets for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ..constraints.errors import BadInput
from ..constraints.limits import MOST_EB, MOST_EVENT_TABLES, MOST_MODELS, MOST_ROUNDS
from ..constraints.model.game import Game
from ..constraints.schema import BoardSize, MeasureName, Names, Schema, Several, Size, Text, Whole
from ..constraints.words import keyword
from .catalogue import DEFAULT_GAME, load_game
from .formats.document import FORMAT, read_document
from .formats.yaml_read import Location
from .kit_file import find_kit
from .scenario_file import RANDOM, find_scenario


class EventSchema(Schema):
    """A bare length is in the game's unit, whatever `units` the sheets are printed in."""

    format: Whole = FORMAT
    name: Text = "Event"
    tables: Whole = Field(ge=1, le=MOST_EVENT_TABLES)
    rounds: Several[Text] = Field(min_length=1, max_length=MOST_ROUNDS)
    maps: Literal["per-round", "per-table"] = "per-round"
    seed: Whole | None = Field(None, ge=0, le=2**63)
    board: BoardSize | None = None
    kit: Text | None = None
    models: Whole | None = Field(None, ge=1, le=MOST_MODELS)
    eb: Whole | None = Field(None, ge=1, le=MOST_EB)
    measures: dict[MeasureName, Size] = Field(default_factory=dict)
    density: Literal["light", "normal", "dense"] = "normal"
    effort: Whole | None = Field(None, ge=0, le=100)
    symmetric: bool = False
    zones_only: bool = True
    briefings: bool = True
    units: Literal["in", "cm"] | None = None
    paper: Literal["a4", "letter"] = "a4"


@dataclass(frozen=True)
class Event:
    """An event file as read. `rounds` and `kit` are each a built-in's name, or a file beside the event's own."""

    typed: EventSchema
    game: Game
    rounds: tuple[str | Path, ...]
    kit: str | Path | None


def _round(source: str | Path) -> None:
    if (game := load_game(find_scenario(source).game)).id != DEFAULT_GAME:
        advice = "Make its tables with `battlespace generate --count`"
        raise BadInput(
            f"this scenario is for {game.name}, and events are for {load_game(DEFAULT_GAME).name}. {advice}."
        )


def read_event(path: Path) -> Event:
    document, game = read_document(path), load_game(DEFAULT_GAME)
    if "pieces" in document.require_keys("an event", "tables: 12"):
        raise document.refusal(((), "this is a table or a kit, not an event, which has tables: and rounds:."))
    typed = document.validated(EventSchema, Names(game.units, {"measure": game.measures}))

    def found(name: str, location: Location, find: Any) -> str | Path:
        source = path.parent / name if Path(name).suffix or len(Path(name).parts) > 1 else name
        try:
            find(source)
        except BadInput as error:
            raise document.refusal((location, str(error))) from None
        return source

    measures = game.lengths | typed.measures
    rounds = [
        RANDOM if keyword(name) == RANDOM else found(name, ("rounds", index), _round)
        for index, name in enumerate(typed.rounds)
    ]
    kit = typed.kit and found(typed.kit, ("kit",), lambda source: find_kit(source, game, measures))
    return Event(typed, game, tuple(rounds), kit)
