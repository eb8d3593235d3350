"""What `force check` finds."""

from dataclasses import dataclass
from typing import Any

from ...checking.checker import Violation
from .forces import Figure, Force, plain_number
from .restrictions import force_findings


@dataclass(frozen=True)
class ForceVerdict:
    """The result of checking a force, errors first. A violation's `pieces` are ids of figures, such as `Alpha #2`."""

    force: Force
    violations: tuple[Violation, ...]

    @property
    def legal(self) -> bool:
        return not any(violation.severity == "error" for violation in self.violations)

    def as_dict(self) -> dict[str, Any]:
        force = self.force
        groups = [
            {"name": group.name, "cost": force.cost_of(*group.figures), "figures": list(map(self._bill, group.figures))}
            for group in force.groups
        ]
        violations = [violation.as_dict() for violation in self.violations]
        return {
            "legal": self.legal,
            "violations": violations,
            "cost": force.cost,
            "budget": force.budget,
            "groups": groups,
        }

    def _bill(self, figure: Figure) -> dict[str, Any]:
        items = [
            {
                "name": item.entry.name,
                "count": item.count,
                "cost": None if item.each is None else plain_number(item.cost),
            }
            for item in self.force.items(figure)
        ]
        return {"id": figure.id, "count": figure.count, "cost": self.force.cost_of(figure), "items": items}


def check_force(force: Force) -> ForceVerdict:
    violations = (
        Violation(f.rule.id, f.rule.severity, f.pieces, f.measured, f.required, f"{f.text} {f.advice}")
        for f in force_findings(force)
    )
    return ForceVerdict(force, tuple(violations))
