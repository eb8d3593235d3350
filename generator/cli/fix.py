"""The command `fix`."""

from pathlib import Path
from typing import Annotated

import typer

from ...constraints.checking.checker import Verdict
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, read_viewer
from ...constraints.words import counted, listed
from ...output.terminal.verdict import verdict_text
from ...scenarios.setups.update import update_setup_file
from ..api import ALL_FORMATS, MAP_FORMATS, fix, known_format, load, sheet_files
from ..registry import plugin_for
from .backups import rewriting
from .check import AsJson, FileBoard, FileScenario, FileUnits, Tolerance, check_for_view
from .common_options import Paper, SetupFile, View, option_of, with_unit
from .progress import working
from .terminal import say, say_json

_TAPE = "W 4 means 4 {} from the west edge, to the corner that is named or to a round piece's centre."


def fix_command(
    file: SetupFile,
    outputs: Annotated[
        list[Path],
        option_of("-o", "--output", metavar="FILE", help="The table to write: .yaml, .json, .csv, or its sheet."),
    ],
    keep: Annotated[
        list[str] | None,
        option_of(metavar="PIECES", help="What must not move: ids, kinds, sides or tags, such as terrain,attacker."),
    ] = None,
    tolerance: Tolerance = None,
    as_json: AsJson = False,
    scenario: FileScenario = None,
    board: FileBoard = None,
    units: FileUnits = None,
    view: View = "public",
    paper: Paper = "a4",
) -> None:
    """Make a table legal by moving the fewest pieces the least distance.

    A YAML file keeps its comments. If moving is not enough, nothing is written and the exit code is 1.

    \b
    Examples:
      battlespace fix my-table.yaml -o mended.yaml
      battlespace fix my-table.yaml --keep terrain -o my-table.yaml -o my-table.pdf
    """
    from ...output.terminal.moves import steps_between  # here, so that --help does not load the drawing

    for path in outputs:
        known_format(path, ALL_FORMATS)
    board, tolerance = with_unit(board, units), with_unit(tolerance, units)
    with rewriting(file, outputs) as write:
        before = load(file, scenario=scenario, board=board, units=units)
        viewer, known_to = read_viewer(view, before.scenario), plugin_for(before.game).known_to
        with working("Searching for the smallest mend"):
            after = fix(before, keep=keep or (), tolerance=tolerance)
        verdict, moves = check_for_view(after, viewer, tolerance), len(steps_between(before, after))
        steps = steps_between(known_to(before, viewer), known_to(after, viewer))
        if verdict.legal:
            write(updated_files(file, before, after, outputs, paper, viewer))
    if as_json:
        say_json(verdict.as_dict() | {"moves": [step.as_dict() for step in steps]})
    else:
        for step in steps:
            say(f"{file}{f':{line}' if (line := before.lines.get(step.piece)) else ''}  {step.message}")
        if steps and after.units != "sq":
            say(_TAPE.format(after.units))
        if moves > len(steps):
            say("What moves in secret is listed only with --view referee, or its owner's --view ROLE.")
        say(_ending(verdict, file, before, moves, outputs, bool(keep)))
    raise typer.Exit(0 if verdict.legal else 1)


def updated_files(
    file: Path, before: Setup, after: Setup, outputs: list[Path], paper: str, view: str = PUBLIC
) -> dict[Path, bytes]:
    maps = [path for path in outputs if path.suffix.lower() in MAP_FORMATS]
    contents = {path: update_setup_file(file, before, after, path) for path in outputs if path not in maps}
    # A table that is legal only at a wider tolerance than usual is drawn, and stamped.
    return contents | sheet_files(after, maps, view=view, force=True, paper=paper)


def _ending(verdict: Verdict, file: Path, before: Setup, moves: int, outputs: list[Path], kept: bool) -> str:
    report = verdict_text(verdict, str(file), before.lines)
    if verdict.legal:
        done = f"Mended by moving {counted(moves, 'piece')}." if moves else "Nothing had to move."
        return f"{done}\n{report}\nWrote {listed(outputs)}."
    left = "After those moves, this is still wrong" if moves else "No move was found that mends this"
    advice = "Mend that by hand" + (", or keep fewer pieces" if kept else "")
    return f"{left}:\n{report}\nNothing was written. {advice}, and run fix again."
