"""What the terminal says of a classic table."""

from ....constraints.games.classic.checker import ClassicSetup, ClassicVerdict, forces_of
from ....constraints.words import counted, role_title
from ....scenarios.games.classic.force_file import load_tables
from ...sections.lengths_used import length_sentences
from ...terminal import metrics as table_report
from ...terminal.summary import play_lines, remarks, seed_words
from ...terminal.verdict import choices_text
from .first_turn_text import march_words, no_shots, shot_lines, unknown_weapons
from .force_text import points_words


def report_text(verdict: ClassicVerdict) -> str:
    opening = verdict.opening
    shots = shot_lines(opening)
    rows = [("" if number else "First shots", line) for number, line in enumerate(shots or [no_shots(opening)])]
    rows += [("", unknown_weapons(opening))] if opening.unknown else []
    for number, (side, marches) in enumerate(opening.marches.items()):
        if any(model.side == side for model in opening.models):
            rows.append(("" if number else "To centre", f"{side} {march_words(marches, opening)}"))
    return table_report.report_text(verdict.metrics, rows)


def summary_lines(setup: ClassicSetup, verdict: ClassicVerdict) -> list[str]:
    table = verdict.table
    size = f"{table.length(setup.board.width)} by {table.length(setup.board.height)}"
    chosen = f" Chosen: {choices_text(setup.choices)}." if setup.choices else ""
    whose = "" if setup.scenario.typed else " (our own scenario)"
    forces = [
        f"{role_title(side)}: {f'{force.name}, ' if force.name else ''}{counted(force.size, 'figure')} in "
        f"{counted(len(force.groups), 'group')}, {points_words(force)}."
        for side, force in forces_of(setup, load_tables()).items()
    ]
    return [
        f"{setup.scenario.name}{whose} on {size}{seed_words(setup)}.{chosen}",
        *forces,
        *remarks(setup, verdict),
        *play_lines(setup, verdict, report_text),
        *length_sentences(table),
    ]
