"""The commands `next` and `place`, which referee a setup step by step."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import IllegalStep
from ...constraints.words import listed, printable
from ...scenarios.setups.update import update_setup_file
from ..api import MAP_FORMATS, known_format, load, next_step, place, save
from ..registry import plugin_for
from .backups import keeping_old, rewriting
from .check import AsJson
from .common_options import Paper, SetupFile, View, option_of, pairs
from .progress import working
from .terminal import say, say_json

Piece = Annotated[str | None, option_of(metavar="ID", help="The piece to place.  [default: the first that is due]")]


def next_command(
    file: SetupFile,
    as_json: AsJson = False,
    view: View = "public",
    outputs: Annotated[
        list[Path] | None,
        option_of("-o", "--output", metavar="MAP", help="A map with the legal ground shaded: .svg, .png or .pdf."),
    ] = None,
    paper: Paper = "a4",
) -> None:
    """Say whose turn it is in a setup, and what they must do.

    \b
    Examples:
      battlespace generate recovery --players-place -o table.yaml
      battlespace next table.yaml -o now.svg
    """
    for path in outputs or ():
        known_format(path, MAP_FORMATS)
    setup = load(file)
    due = next_step(setup, view=view)
    if outputs:
        with keeping_old(outputs):
            save(plugin_for(setup.game).in_turn(setup), *outputs, view=view, force=True, paper=paper)
    if as_json:
        say_json(due.as_dict())
    else:
        say("\n".join(filter(None, [due.text, due.hint, f"Wrote {listed(outputs)}." if outputs else ""])))


def _asked_unseen(name: str) -> str:
    """Ask for a choice's value, which then is neither on the screen nor in the shell's history."""
    if not sys.stdin.isatty():
        return name
    return f"{name}={typer.prompt(f'{printable(name)} (what you type is hidden)', hide_input=True)}"


def place_command(
    file: SetupFile,
    at: Annotated[str | None, option_of(metavar="X,Y", help="Where it goes, from the south-west corner.")] = None,
    tape: Annotated[
        str | None, option_of(metavar="WORDS", help='Where it goes, as measured: "6 from west, 4 from north".')
    ] = None,
    choose: Annotated[
        list[str] | None, option_of(metavar="NAME=VALUE", help="Make a choice: edge=north. A NAME alone asks unseen.")
    ] = None,
    reserve: Annotated[bool, option_of("--reserve", help="Hold the model in reserve.")] = False,
    auto: Annotated[bool, option_of("--auto", help="Play the step for whoever is next.")] = False,
    to_the_end: Annotated[bool, option_of("--all", help="With --auto: play all the steps that are left.")] = False,
    undo: Annotated[bool, option_of("--undo", help="Take back the last step.")] = False,
    piece: Piece = None,
    side: Annotated[str | None, option_of(metavar="ROLE", help="Who acts. The step is refused out of turn.")] = None,
    angle: Annotated[float | None, option_of(metavar="DEGREES", help="How it is turned, anticlockwise.")] = None,
    seed: Annotated[int | None, option_of(metavar="N", help="The dice of --auto.  [default: the table's]")] = None,
    view: View = "public",
) -> None:
    """Take one step of a setup, and rewrite its file.

    A step that is illegal or out of turn leaves the file as it was, and the exit code is 1.

    \b
    Examples:
      battlespace place table.yaml --at 12,8.5
      battlespace place table.yaml --choose edge=west
      battlespace place table.yaml --piece a3 --tape "2 from west, 6 1/2 from north"
      battlespace place table.yaml --auto
    """
    choose = [text if "=" in text else _asked_unseen(text) for text in choose or ()]
    with rewriting(file, [file]) as write:
        before = load(file)
        try:
            with working("Taking the step"):
                result = place(
                    before,
                    at=at,
                    tape=tape,
                    choose=pairs("choose", choose),
                    reserve=reserve,
                    auto=auto,
                    all=to_the_end,
                    undo=undo,
                    piece=piece,
                    side=side,
                    angle=angle,
                    seed=seed,
                )
        except IllegalStep as error:
            raise IllegalStep(f"{error}\n{file} is unchanged.") from None
        due = next_step(result.setup, view=view)
        write({file: update_setup_file(file, before, result.setup, file)})
    warnings = [f"Warning: {warning}" for warning in result.warnings]
    say("\n".join(filter(None, [result.text, *warnings, due.text if due.done else f"Next: {due.text}", due.hint])))
