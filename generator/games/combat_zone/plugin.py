"""Cyberpunk RED: Combat Zone: an open table, with team files and a budget."""

from dataclasses import replace

from ....constraints.errors import BadOption
from ....constraints.model.scenario import Scenario
from ....scenarios.games.combat_zone.options import CombatZoneOptions
from ...open_table import OpenTable
from ...request.table_request import Request, make_request


class CombatZone(OpenTable[CombatZoneOptions]):
    def __init__(self) -> None:
        super().__init__(CombatZoneOptions)

    def request(self, scenario: Scenario, seed: int, options: CombatZoneOptions) -> Request:
        request = replace(make_request(scenario, seed, options), eb=options.eb)
        if not options.teams:
            return request
        from .teams import line_up

        lineup = line_up(options.teams, scenario, request.game, request.measures, request.dice("roll-off"))
        if options.models is not None or any(piece.kind == "model" for piece in request.kept):
            raise BadOption("teams", "the team files list the models, so leave out --models, and keep no model.")
        return replace(
            request,
            lineup=lineup,
            models={role: len(team.models) for role, team in lineup.teams.items()},
            options=request.recorded(models=None, teams=lineup.recorded),
        )
