"""What the readers and writers of files ask of a game, and the answers for an open table."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from ..constraints.model.game import Game
from ..constraints.model.pieces import Piece
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup, SetupT
from .formats.document import Document, Problem
from .scenario_checks import try_on_empty_table
from .setups.build import TypedSetup, piece_fields
from .setups.schema import SetupSchema, shared_data

ScenarioT = TypeVar("ScenarioT", bound=Scenario)


class GameFiles(Generic[ScenarioT, SetupT]):
    """One game's scenario and setup files. As it stands, it serves a game that adds no key of its own."""

    scenario_schema: type[Scenario] = Scenario
    setup_schema: type[SetupSchema] = SetupSchema

    def scenario_problems(self, scenario: ScenarioT, game: Game) -> Iterable[Problem]:
        """Find the faults of a user's own scenario that its schema cannot see."""
        return try_on_empty_table(scenario, game)

    def read_setup(self, document: Document, scenario: ScenarioT) -> Setup:
        """Validate the data of a setup file, and build the setup."""
        file = TypedSetup(document, scenario, SetupSchema)
        file.refuse_problems()
        pieces = tuple(Piece(**piece_fields(entry, file.game, file.measures)) for entry in file.typed.pieces)
        return Setup(pieces=pieces, **file.setup_fields())

    def setup_data(self, setup: SetupT) -> dict[str, Any]:
        """Return what the setup's file holds, in the order that it is written."""
        return shared_data(setup)

    def heading(self, setup: SetupT) -> Iterator[str]:
        """Yield the lines of comment at the top of the setup's file, after the first."""
        if setup.measures:
            yield "Some of the measures below are assumed. Hold your own to a tape."
        if setup.zones_only:
            yield "The players deploy their own models. The places given here show that there is room."
        if setup.scenario.has_secrets and setup.options.get("secrets") != "blank":
            yield "This file and its seed hold the players' secrets. Hand out the map, not the file."
