"""Classic Combat Zone: an open table, with forces in place of teams."""

from ....constraints.checking.checker import check_setup
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup, ClassicVerdict, with_own_findings
from ....output.games.classic.text import report_text, summary_lines
from ....scenarios.games.classic.force_file import load_tables
from ....scenarios.games.options import ClassicOptions
from ...plugin import GamePlugin


class Classic(GamePlugin[ClassicScenario, ClassicOptions, ClassicSetup, ClassicVerdict]):
    options = ClassicOptions

    def generate(self, scenario: ClassicScenario, seed: int, options: ClassicOptions) -> ClassicSetup:
        from .search import generate_table

        return generate_table(scenario, seed, options)

    def check(
        self, setup: ClassicSetup, tolerance: float | None = None, partial: bool = False, moves: bool = True
    ) -> ClassicVerdict:
        return with_own_findings(check_setup(setup, tolerance, partial, moves), setup, load_tables(), partial)

    def summary(self, setup: ClassicSetup, verdict: ClassicVerdict) -> list[str]:
        return summary_lines(setup, verdict)

    def report(self, verdict: ClassicVerdict) -> str:
        return report_text(verdict)
