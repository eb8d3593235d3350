"""Modern CQB's record."""

from ..games import GameRecord, Lazy

RECORD = GameRecord(
    options=("site", "doctrine", "entry", "models", "choices", "measures", "effort", "source", "keep"),
    generate=Lazy("generator.cqb.raids", "generate_raid"),
    check=Lazy("constraints.cqb.checker", "check_raid"),
    fix=Lazy("generator.cqb.moving", "mend_raid"),
    summary=Lazy("output.cqb.summary", "summary_lines"),
    report=Lazy("output.cqb.summary", "report_text"),
    moved=Lazy("generator.cqb.moving", "moved"),
    known=Lazy("constraints.cqb.views", "known_to"),
    shelf=Lazy("generator.cqb.moving", "shelf"),
)
