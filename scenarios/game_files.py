"""What the readers and writers of files ask of a game, and the answers for an open table."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from ..constraints.model.game import Game
from ..constraints.model.pieces import Piece
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup, SetupT, all_measures
from .catalogue import load_game
from .formats.document import Document, Problem
from .scenario_checks import try_on_empty_table
from .setups.build import link_problems, piece_fields, piece_problems, setup_fields, validate_setup
from .setups.schema import SetupSchema, shared_data

ScenarioT = TypeVar("ScenarioT", bound=Scenario)


class GameFiles(Protocol[ScenarioT, SetupT]):
    """One game's scenario and setup files."""

    scenario_schema: type[ScenarioT]
    setup_schema: type[SetupSchema]

    def scenario_problems(self, scenario: ScenarioT, game: Game) -> Iterable[Problem]:
        """Find the faults of a user's own scenario that its schema cannot see."""
        ...

    def read_setup(self, document: Document, scenario: ScenarioT) -> SetupT:
        """Validate the data of a setup file, and build the setup."""
        ...

    def setup_data(self, setup: SetupT) -> dict[str, Any]:
        """Return what the setup's file holds, in the order that it is written."""
        ...

    def heading(self, setup: SetupT) -> list[str]:
        """Return the lines of comment at the top of the setup's file, after the first."""
        ...


class OpenTableFiles(GameFiles[Scenario, Setup]):
    """The files of a game that adds no key of its own."""

    scenario_schema, setup_schema = Scenario, SetupSchema

    def scenario_problems(self, scenario: Scenario, game: Game) -> Iterable[Problem]:
        return try_on_empty_table(scenario, game)

    def read_setup(self, document: Document, scenario: Scenario) -> Setup:
        typed, game = validate_setup(document, scenario, SetupSchema), load_game(scenario.game)
        measures = all_measures(game, scenario, typed.measures)
        if problems := [*piece_problems(typed, game, measures), *link_problems(typed, scenario)]:
            raise document.refusal(*problems)
        pieces = tuple(Piece(**piece_fields(entry, game, measures)) for entry in typed.pieces)
        return Setup(pieces=pieces, **setup_fields(document, scenario, typed))

    def setup_data(self, setup: Setup) -> dict[str, Any]:
        return shared_data(setup)

    def heading(self, setup: Setup) -> list[str]:
        lines = []
        if setup.measures:
            lines.append("Some of the measures below are assumed. Hold your own to a tape.")
        if setup.zones_only:
            lines.append("The players deploy their own models. The places given here show that there is room.")
        if setup.scenario.has_secrets and setup.options.get("secrets") != "blank":
            lines.append("This file and its seed hold the players' secrets. Hand out the map, not the file.")
        return lines
