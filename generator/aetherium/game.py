"""Aetherium's record."""

from ..games import GameRecord, Lazy

RECORD = GameRecord(
    options=("board", "models", "effort", "measures", "impassable", "source", "keep"),
    generate=Lazy("generator.aetherium.search", "generate_server"),
    check=Lazy("constraints.aetherium.checker", "check_server"),
    fix=Lazy("generator.aetherium.mending", "mend_server"),
    summary=Lazy("output.aetherium.summary", "summary_lines"),
    report=Lazy("output.aetherium.summary", "play_text"),
    moved=Lazy("generator.aetherium.moving", "moved"),
    shelf=Lazy("generator.aetherium.moving", "shelf"),
)
