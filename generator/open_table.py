"""The plugin of a game that is played on an open table, and needs no code of its own."""

from dataclasses import replace

from ..constraints.checking.checker import Verdict, check_setup
from ..constraints.errors import BadOption, Refusal
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup
from ..output.terminal.verdict import play_text, summary_lines
from ..scenarios.options import TeamOptions
from .plugin import GamePlugin
from .request.table_request import Request, make_request

_BRIEF_PATIENCE = 0.2  # of the work that `generate` spends before it gives up


class OpenTable(GamePlugin[Scenario, TeamOptions, Setup, Verdict]):
    def __init__(self, options: type[TeamOptions]) -> None:
        self.options = options

    def request(self, scenario: Scenario, seed: int, options: TeamOptions) -> Request:
        """Settle every option for the search."""
        request = replace(make_request(scenario, seed, options), eb=options.budget)
        if not options.teams:
            return request
        from .request.teams import line_up

        lineup = line_up(options.teams, scenario, request.game, request.measures, request.dice("roll-off"))
        if options.models is not None or any(piece.kind == "model" for piece in request.kept):
            raise BadOption("teams", "the team files list the models, so leave out --models, and keep no model.")
        return replace(
            request,
            lineup=lineup,
            models={role: len(team.models) for role, team in lineup.teams.items()},
            options=request.recorded(models=None, teams=lineup.recorded),
        )

    def generate(self, scenario: Scenario, seed: int, options: TeamOptions) -> Setup:
        from .mending.make_room import generate_making_room, offer_to_make_room
        from .search.search import generate_table

        if options.make_room:
            return generate_making_room(self.request(scenario, seed, options))
        try:
            return generate_table(lambda changes: self.request(scenario, seed, options.changed(changes)))
        except Refusal as refusal:
            if options.source:
                offer_to_make_room(refusal, self.request(scenario, seed, options))
            raise

    def generate_briefly(self, scenario: Scenario, seed: int, options: TeamOptions) -> Setup:
        from .search.search import generate_setup

        return generate_setup(self.request(scenario, seed, options), _BRIEF_PATIENCE)

    def check(self, setup: Setup, tolerance: float | None = None, partial: bool = False, moves: bool = True) -> Verdict:
        return check_setup(setup, tolerance, partial, moves)

    def summary(self, setup: Setup, verdict: Verdict) -> list[str]:
        return summary_lines(setup, verdict)

    def report(self, verdict: Verdict) -> str:
        return play_text(verdict)
