"""The verdict on a raid."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...checking.checker import Verdict, violations_of
from ...rules.base import Rule
from .raid import Raid
from .rules import CHECKS, OF_SECRETS
from .secrets import open_information
from .site_report import survey
from .turns.order import due_step


@dataclass(frozen=True)
class RaidVerdict(Verdict):
    raid: Raid = field(repr=False, compare=False)

    def report(self) -> dict[str, Any]:
        """Report how the site plays, from what the response can see. From the street, most of it is None."""
        report = survey(open_information(self.raid))
        inside = report.keys() - {"floors", "ways_in"} if self.raid.outside_only else ()
        return report | dict.fromkeys(inside)


def check_raid(raid: Raid, tolerance: float | None = None, partial: bool = False) -> RaidVerdict:
    """Check a raid. Squares are counted and not measured, so there is nothing for `tolerance` to forgive."""
    under_way = due_step(raid) is not None
    findings = [
        replace(fault, rule=Rule.model_construct(id=name, severity=severity))
        for name, severity in raid.scenario.checks.items()
        if not (raid.open_only and name in OF_SECRETS)
        for fault in CHECKS[name](raid)
    ]
    table = raid.table()
    return RaidVerdict(violations_of(findings, table, partial or under_way), table, raid, under_way=under_way)
