"""The record of classic Combat Zone: an open table, with forces in place of teams."""

from ...constraints.checker import check_setup
from ...constraints.classic.checker import ClassicVerdict, with_own_findings
from ...constraints.classic.setup import ClassicSetup
from ...scenarios.classic.tables_file import load_tables
from ..games import OPEN_TABLE, GameRecord, Lazy


def check_table(setup: ClassicSetup, tolerance: float | None = None, partial: bool = False) -> ClassicVerdict:
    return with_own_findings(check_setup(setup, tolerance, partial), setup, load_tables(), partial)


def _recheck(setup: ClassicSetup, tolerance: float | None = None, partial: bool = False) -> ClassicVerdict:
    shared = (OPEN_TABLE.recheck or check_setup)(setup, tolerance, partial)
    return with_own_findings(shared, setup, load_tables(), partial)


RECORD = GameRecord(
    options=(
        *("board", "models", "kit", "use_all", "density", "effort", "symmetric", "measures", "choices"),
        *("source", "keep", "teams", "points", "zones_only", "units"),
    ),
    generate=Lazy("generator.classic.search", "generate_table"),
    check=check_table,
    fix=OPEN_TABLE.fix,
    summary=Lazy("output.classic.summary", "summary_lines"),
    report=Lazy("output.classic.summary", "report_text"),
    shelf=Lazy("generator.classic.shelf", "classic_shelf"),
    recheck=_recheck,
)
