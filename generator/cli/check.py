"""The commands that take a setup file: `check`, `fix`, `render` and `export`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ...constraints.checking.checker import Verdict, Violation
from ...constraints.errors import BadInput, IllegalTable
from ...constraints.model.setup import Setup
from ...constraints.views import read_viewer
from ...constraints.words import counted, listed
from ...output.terminal.verdict import verdict_text
from ...scenarios.options import ZONES_ONLY
from ..api import ALL_FORMATS, MAP_FORMATS, check, export_files, fix, load, require_formats, save, table_files
from ..registry import plugin_for
from .backups import keeping_old, rewriting, spare_input, write_keeping_old
from .options import AsJson, Outputs, Paper, SetupFile, View, argument_of, option_of, output_of, with_unit
from .terminal import complain, say, say_json, working

_UNSAID = "A rule about a secret is not met. To see which, add --view referee, or its owner's --view ROLE."

Tolerance = Annotated[
    str | None,
    option_of(
        "--tolerance LENGTH",
        "What is forgiven on a distance; touching, overlap and angles scale with it.  [default: 1/16]",
    ),
]
FileScenario = Annotated[str | None, option_of("--scenario ID", "The scenario, for a file that does not name one.")]
FileBoard = Annotated[str | None, option_of("--board 44x30", "The board, for a file that does not give one.")]
FileUnits = Annotated[str | None, option_of("--units in|cm", "The unit of bare lengths, here and in a file with none.")]
SheetUnits = Annotated[str | None, option_of("--units in|cm", "The unit of what is printed, and of a bare length.")]

_TAPE = "W 4 means 4 {} from the west edge, to the corner that is named or to a round piece's centre."


def check_command(
    files: Annotated[list[Path], argument_of("FILE...", "Setup files: YAML, JSON or CSV.")],
    as_json: AsJson = False,
    tolerance: Tolerance = None,
    partial: Annotated[
        bool, option_of("--partial", "The table is still being set up: missing pieces are no error.")
    ] = False,
    report: Annotated[
        bool, option_of("--report", "Add how the table plays. With -o, shade what each zone sees.")
    ] = False,
    outputs: Annotated[Outputs, output_of("A map with each violation marked: .svg, .png or .pdf.")] = None,
    view: View = "public",
    paper: Paper = "a4",
    scenario: FileScenario = None,
    board: FileBoard = None,
    units: FileUnits = None,
) -> None:
    """List every rule that a table breaks, and how to mend each.

    \b
    Examples:
      battlespace check my-table.yaml
      battlespace check my-raid.yaml --view referee
      battlespace check my-table.yaml --partial -o marked.svg
      battlespace check table-*.yaml --tolerance 2mm --report
      battlespace check pieces.csv --scenario heist --board 44x30
    """
    require_formats(outputs, MAP_FORMATS)
    if outputs and len(files) > 1:
        raise BadInput(f"-o draws one table, but {len(files)} files are given. Check them one at a time to draw each.")
    board, tolerance = with_unit(board, units), with_unit(tolerance, units)
    answers, codes = list[dict[str, Any]](), list[int]()
    for file in files:
        try:
            setup = load(file, scenario=scenario, board=board, units=units)
            viewer = read_viewer(view, setup.scenario)
            with working("Checking"):
                verdict = check_for_view(setup, viewer, tolerance, partial)
        except BadInput as error:
            if len(files) == 1:
                raise
            complain(str(error))
            answers.append({"file": str(file), "error": str(error)})
            codes.append(error.exit_code)
            continue
        codes.append(0 if verdict.legal else 1)
        if outputs:
            from ...output.pages.pdf import picture_of
            from ...output.pages.violations_page import marked_page

            page = marked_page(replace(setup, zones_only=False), verdict, viewer, partial, paper, report)
            write_keeping_old({path: picture_of([page], path.suffix.lower(), setup.scenario.name) for path in outputs})
        if as_json:
            named = {"file": str(file)} if len(files) > 1 else {}
            answers.append(named | verdict.as_dict() | ({"report": verdict.report()} if report else {}))
            continue
        say(verdict_text(verdict, str(file), setup.lines, partial))
        if report:
            say(plugin_for(setup.game).report(verdict))
    if as_json:
        say_json(answers if len(files) > 1 else answers[0])
    elif outputs:
        say(f"Wrote {listed(outputs)}.")
    elif len(files) > 1:
        sorts = enumerate(("legal", "not legal", "could not be checked"))
        say(f"{counted(len(files), 'file')}: {listed(f'{codes.count(n)} {sort}' for n, sort in sorts if n in codes)}.")
    raise typer.Exit(max(codes))


def check_for_view(setup: Setup, view: str, tolerance: str | None = None, partial: bool = False) -> Verdict:
    """Check a table, and tell only what one view may know. Whether it is legal still rests on the whole of it."""
    whole = check(setup, tolerance=tolerance, partial=partial)
    known = plugin_for(setup.game).known_to(setup, read_viewer(view, setup.scenario))
    if known is setup:
        return whole
    # What the viewer knows is checked afresh, so that no message, move or report can hold a secret.
    seen = check(known, tolerance=tolerance, partial=partial or whole.under_way)
    worded = {(found.rule, found.pieces, found.severity): [] for found in whole.violations}
    for found in seen.violations:
        worded.get((found.rule, found.pieces, found.severity), []).append(found)
    unsaid = {severity: [Violation("secret", severity, (), None, None, _UNSAID)] for _, _, severity in worded}
    told = (found for (_, _, severity), alike in worded.items() for found in alike or unsaid[severity])
    return replace(seen, violations=tuple(dict.fromkeys(told)), under_way=whole.under_way)


def render_command(
    file: SetupFile,
    outputs: Annotated[list[Path], output_of("The sheet to write: .pdf, or its first page as .svg or .png.")],
    view: View = "public",
    force: Annotated[bool, option_of("--force", "Draw a table that is not legal, stamped as such.")] = False,
    isometric: Annotated[
        bool, option_of("--isometric", "Draw the built table from two corners, in place of the sheet.")
    ] = False,
    zones_only: Annotated[bool, option_of("--zones-only", ZONES_ONLY.help)] = False,
    units: SheetUnits = None,
    paper: Paper = "a4",
    scenario: FileScenario = None,
    board: FileBoard = None,
) -> None:
    """Draw the sheet of a setup file, if its table is legal.

    \b
    Examples:
      battlespace render my-table.yaml -o my-table.pdf
      battlespace render my-table.yaml --isometric -o built.png
      battlespace render the-mule.yaml --view defender -o defender.svg
    """
    require_formats(outputs, MAP_FORMATS)
    setup = load(file, scenario=scenario, board=with_unit(board, units))
    try:
        shown = replace(setup, zones_only=zones_only or setup.zones_only)
        with keeping_old(outputs), working("Drawing"):
            save(shown, *outputs, view=view, force=force, units=units, paper=paper, isometric=isometric)
    except IllegalTable:
        verdict = verdict_text(check_for_view(setup, view), str(file), setup.lines)
        advice = "Mend the table, by hand or with `battlespace fix`, or draw it anyway with --force."
        raise IllegalTable(f"{verdict}\nNothing was written. {advice}") from None
    say(f"Wrote {listed(outputs)}.")


def fix_command(
    file: SetupFile,
    outputs: Annotated[list[Path], output_of("The table to write: .yaml, .json, .csv, or its sheet.")],
    keep: Annotated[
        list[str] | None,
        option_of("--keep PIECES", "What must not move: ids, kinds, sides or tags, such as terrain,attacker."),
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

    require_formats(outputs, ALL_FORMATS)
    board, tolerance = with_unit(board, units), with_unit(tolerance, units)
    with rewriting(file, outputs) as write:
        before = load(file, scenario=scenario, board=board, units=units)
        viewer, known_to = read_viewer(view, before.scenario), plugin_for(before.game).known_to
        with working("Searching for the smallest mend"):
            after = fix(before, keep=keep or (), tolerance=tolerance)
        verdict, moves = check_for_view(after, viewer, tolerance), len(steps_between(before, after))
        steps = steps_between(known_to(before, viewer), known_to(after, viewer))
        if verdict.legal:  # if only at a wider tolerance than usual, it is drawn, and stamped
            write(table_files(after, outputs, file, before, view=viewer, force=True, paper=paper))
    if as_json:
        say_json(verdict.as_dict() | {"moves": [vars(step) for step in steps]})
    else:
        for step in steps:
            say(f"{file}{f':{line}' if (line := before.lines.get(step.piece)) else ''}  {step.message}")
        if steps and after.units != "sq":
            say(_TAPE.format(after.units))
        if moves > len(steps):
            say("What moves in secret is listed only with --view referee, or its owner's --view ROLE.")
        say(_ending(verdict, file, before, moves, outputs, bool(keep)))
    raise typer.Exit(0 if verdict.legal else 1)


def _ending(verdict: Verdict, file: Path, before: Setup, moves: int, outputs: list[Path], kept: bool) -> str:
    report = verdict_text(verdict, str(file), before.lines)
    if verdict.legal:
        done = f"Mended by moving {counted(moves, 'piece')}." if moves else "Nothing had to move."
        return f"{done}\n{report}\nWrote {listed(outputs)}."
    left = "After those moves, this is still wrong" if moves else "No move was found that mends this"
    advice = "Mend that by hand" + (", or keep fewer pieces" if kept else "")
    return f"{left}:\n{report}\nNothing was written. {advice}, and run fix again."


def export_command(
    file: SetupFile,
    to: Annotated[str, option_of("--to uvtt|tts|image|tiles|tokens", "What to write.")],
    output: Annotated[Path, output_of("The file to write; {floor} stands for each floor.")],
    view: View = "public",
    floor: Annotated[str | None, option_of("--floor N", "One floor of a building: 0 is the ground.")] = None,
    paper: Paper = "a4",
    figures: Annotated[bool, option_of("--figures", "Show the figures too.")] = False,
    layers: Annotated[
        str | None,
        option_of("--layers LIST", "Any of zones,tokens,labels,grid, or none.  [default: zones; grid on squares]"),
    ] = None,
    pixels: Annotated[str, option_of("--pixels N", "A picture's pixels for each square.")] = "100",
    force: Annotated[bool, option_of("--force", "Export a table that is not legal.")] = False,
) -> None:
    """Write a table for a virtual tabletop, or to print at true size.

    \b
    uvtt    walls, doors and the picture, for Foundry, Owlbear Rodeo, MapTool and others
    tts     a Tabletop Simulator save
    image   the picture alone, as a PNG
    tiles   a PDF of the board at true size, with tokens to cut out
    tokens  a ZIP of round PNGs, with backs for those that lie face down

    \b
    Examples:
      battlespace export heist.yaml --to uvtt -o heist.dd2vtt
      battlespace export raid.yaml --to image --view hostile -o "raid-{floor}.png"
      battlespace export raid.yaml --to tiles --paper a3 -o mat.pdf
    """
    setup = load(file)
    try:
        with working("Exporting"):
            files = export_files(setup, to, output, view, floor, paper, figures, layers, pixels, force)
    except IllegalTable as error:
        raise IllegalTable(f"{verdict_text(check_for_view(setup, view), str(file), setup.lines)}\n{error}") from None
    spare_input(files, file, "setup")
    write_keeping_old(files)
    say(f"Wrote {listed(files)}.")
