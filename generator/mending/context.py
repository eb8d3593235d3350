"""What one mending has to go by: where the pieces stood, which must stay, and which have a part in each error."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table, Tolerance
from ...constraints.rules.base import Finding, Rule
from ..placing.budget import Budget

FindingKey = tuple[str, tuple[str, ...]]

# In questions, each of which is roughly one rule asked about one piece.
_WORK_OF_A_QUESTION, _MOST_QUESTIONS = 2.0**-15, 600_000
_PER_FINDING = 8
_ENOUGH = 2.5  # work, after which a table that is mended is not mended in other ways
MOST_SUSPECTS = 60


def key_of(finding: Finding) -> FindingKey:
    """Return what stays the same about a finding while other pieces move."""
    return finding.rule.id, finding.movable or finding.pieces


def by_rule(findings: Iterable[Finding]) -> Counter[str]:
    """Count findings by the id of their rule."""
    return Counter(finding.rule.id for finding in findings)


def strictly(table: Table) -> Table:
    """Return the table with nothing forgiven."""
    return replace(table, tolerance=Tolerance())


def rules_of_place(table: Table, severity: str = "error") -> list[Rule]:
    """List the rules of this severity that hang on where pieces stand."""
    return [rule for rule in table.scenario.rules if rule.severity == severity and not rule.decided_by_list]


@dataclass
class MendContext:
    homes: Mapping[str, Piece]
    kept: Collection[str]
    budget: Budget = field(default_factory=lambda: Budget(_MOST_QUESTIONS * _WORK_OF_A_QUESTION))
    warned: Counter[str] = field(default_factory=Counter)  # by rule, before anything was moved

    @property
    def has_tried_enough(self) -> bool:
        return self.budget.used > _ENOUGH

    def count_work(self, questions: float) -> None:
        self.budget.spend(questions * _WORK_OF_A_QUESTION)

    def findings(self, rules: Iterable[Rule], table: Table) -> list[Finding]:
        found = []
        for rule in rules:
            found += rule.violations(table)
            self.count_work(len(table.pieces))
        self.count_work(_PER_FINDING * len(found))
        return found

    def errors(self, table: Table) -> list[Finding]:
        """Find the errors that hang on where pieces stand."""
        return self.findings(rules_of_place(table), table)

    def warnings(self, table: Table) -> list[Finding]:
        return self.findings(rules_of_place(table, "warning"), table)

    def faults(self, table: Table, warned_on: Table | None = None) -> set[FindingKey]:
        """Return the keys of a table's errors, and of the warnings on `warned_on`."""
        return set(map(key_of, [*self.errors(table), *(self.warnings(warned_on) if warned_on else ())]))

    def home(self, piece: Piece) -> Piece:
        """Return the piece where it first stood, but on what it now stands on."""
        first = self.homes[piece.id]
        return replace(piece, at=first.at, angle=first.angle)

    def moved(self, table: Table) -> list[str]:
        return [key for key, piece in table.pieces.items() if piece != self.homes[key]]

    def lasting(self, errors: list[Finding], key: str, table: Table) -> list[Finding]:
        """Find the errors that no move of this piece could mend: they are still there when it is lifted."""
        broken, lifted = {finding.rule.id for finding in errors}, table.lifting([key])
        rules = [rule for rule in rules_of_place(table) if rule.id in broken]
        # A rule that needs the piece, to link two groups or to lie on a line, is not met by lifting it.
        poses = {key: table.pieces[key].pose}
        rules = [rule for rule in rules if not any(key in need.any_of for need in rule.needs(poses, lifted))]
        left = {key_of(finding) for finding in self.findings(rules, lifted)}
        return [finding for finding in errors if key_of(finding) in left]


def suspects(errors: list[Finding], table: Table, context: MendContext) -> list[str]:
    """Find the pieces that may be moved, those that the errors name most often first."""
    named = Counter(key for finding in errors for key in (*finding.movable, *finding.pieces))
    keys = [piece.id for piece in table.placed() if piece.id not in context.kept]
    return sorted(keys, key=lambda key: -named[key])[:MOST_SUSPECTS]


def is_between_two(finding: Finding, table: Table) -> bool:
    """Whether two pieces are too close, so that either may give way."""
    if len(finding.pieces) != 2:
        return False
    first, second = (table.pieces[key] for key in finding.pieces)
    return bool(first.at and second.at) and finding.rule.clearance(first, second, table) is not None


def to_blame(finding: Finding, keys: list[str], table: Table, context: MendContext) -> list[str]:
    """Find those of the keys that a finding names, that its rule needs, or without which it is gone."""
    unnamed = [key for key in keys if key not in finding.pieces]
    if not unnamed or is_between_two(finding, table):
        return [key for key in keys if key in finding.pieces]

    def lasts(lifted: Table) -> bool:
        return key_of(finding) in map(key_of, context.findings([finding.rule], lifted))

    # Lifting all at once mostly clears them all.
    cleared = lasts(table.lifting(unnamed))
    blamed = set(finding.pieces)
    for key in unnamed:
        lifted, poses = table.lifting([key]), {key: table.pieces[key].pose}
        if any(key in need.any_of for need in finding.rule.needs(poses, lifted)) or not (cleared or lasts(lifted)):
            blamed.add(key)
    return [key for key in keys if key in blamed]
