"""The commands that take a setup file: `check` and `render`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import IllegalTable
from ...constraints.words import listed
from ...output.reports import verdict_text
from ..api import MAP_FORMATS, check, known_format, load, save
from ..games import record_of
from .options import Paper, SetupFile, Units, View, ZonesOnly
from .terminal import say, say_json


def check_command(
    file: SetupFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, for programs.")] = False,
    tolerance: Annotated[
        str | None,
        typer.Option(
            metavar="LENGTH",
            help="What is forgiven on a distance; touching, overlap and angles scale with it.  [default: 1/16]",
        ),
    ] = None,
    report: Annotated[bool, typer.Option("--report", help="Add advice on how the table plays.")] = False,
) -> None:
    """List every rule that a table breaks, and how to mend each.

    \b
    Examples:
      battlespace check my-table.yaml
      battlespace check my-table.yaml --tolerance 2mm --report
    """
    setup = load(file)
    verdict = check(setup, tolerance=tolerance)
    if as_json:
        say_json(verdict.as_dict() | ({"report": verdict.report()} if report else {}))
    else:
        say(verdict_text(verdict, str(file), setup.lines))
        if report:
            say(record_of(setup.game).report(verdict))
    raise typer.Exit(0 if verdict.legal else 1)


def render_command(
    file: SetupFile,
    outputs: Annotated[
        list[Path],
        typer.Option(
            "-o", "--output", metavar="FILE", help="The sheet to write: .pdf, or its first page as .svg or .png."
        ),
    ],
    view: View = "public",
    force: Annotated[bool, typer.Option("--force", help="Draw a table that is not legal, stamped as such.")] = False,
    zones_only: ZonesOnly = False,
    units: Units = None,
    paper: Paper = "a4",
) -> None:
    """Draw the sheet of a setup file, if its table is legal.

    \b
    Examples:
      battlespace render my-table.yaml -o my-table.pdf
      battlespace render the-mule.yaml --view defender -o defender.svg
    """
    for path in outputs:
        known_format(path, MAP_FORMATS)
    setup = load(file)
    try:
        shown = replace(setup, zones_only=zones_only or setup.zones_only)
        save(shown, *outputs, view=view, force=force, units=units, paper=paper)
    except IllegalTable:
        verdict = verdict_text(check(setup), str(file), setup.lines)
        raise IllegalTable(f"{verdict}\nNothing was written. Mend the table, or draw it anyway with --force.") from None
    say(f"Wrote {listed(outputs)}.")
