"""The teams that a request names, and the roles that they have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...constraints.errors import BadOption, unknown
from ...constraints.model.scenario import Scenario
from ...constraints.model.teams import Team
from ...constraints.words import keyword, listed
from ...scenarios.options import TeamSource, TeamSources


@dataclass(frozen=True)
class Lineup:
    """The teams and their roles. `recorded` is as a setup file's options keep them: in order, or by role."""

    teams: Mapping[str, Team] = field(default_factory=dict)
    rolls: tuple[str, ...] = ()
    recorded: list[Any] | dict[str, Any] = field(default_factory=list)


def by_roles(sources: TeamSources, scenario: Scenario) -> dict[str, TeamSource]:
    """Give each role one of the sources: as named, or else in the order given."""
    if isinstance(sources, str) or len(sources) != len(scenario.roles):
        raise BadOption("teams", f"{scenario.name} needs {len(scenario.roles)} teams, for {listed(scenario.roles)}.")
    if not isinstance(sources, Mapping):
        return dict(zip(scenario.roles, sources, strict=True))
    given = {keyword(role): source for role, source in sources.items()}
    if strays := [role for role in given if role not in scenario.roles]:
        raise BadOption("teams", f"{scenario.name} has {unknown('role', strays[0], scenario.roles)}")
    if len(given) != len(sources):
        raise BadOption("teams", "a role is given twice. Name each once.")
    return {role: given[role] for role in scenario.roles}
