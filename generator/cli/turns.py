"""The commands that take one step of a game's setup: `next`, `place` and `enter`."""

import sys
from typing import Annotated

import typer

from ...constraints.errors import BadInput, IllegalStep, IllegalTable
from ...constraints.words import listed, printable
from ...output.terminal.verdict import verdict_text
from ...scenarios.setups.update import update_setup_file
from ..api import ALL_FORMATS, MAP_FORMATS, load, next_step, require_formats, table_files
from ..registry import plugin_for
from ..turns.take import Move
from .backups import rewriting, write_keeping_old
from .check import check_for_view
from .options import AsJson, Outputs, Paper, SetupFile, View, option_of, output_of, pairs
from .terminal import say, say_json, working

Piece = Annotated[str | None, option_of("--piece ID", "The piece to place.  [default: the first that is due]")]


def next_command(
    file: SetupFile,
    as_json: AsJson = False,
    view: View = "public",
    outputs: Annotated[Outputs, output_of("A map with the legal ground shaded: .svg, .png or .pdf.", "MAP")] = None,
    paper: Paper = "a4",
) -> None:
    """Say whose turn it is in a setup, and what they must do.

    \b
    Examples:
      battlespace generate recovery --players-place -o table.yaml
      battlespace next table.yaml -o now.svg
    """
    require_formats(outputs, MAP_FORMATS)
    setup = load(file)
    due = next_step(setup, view=view)
    if outputs:
        shown = plugin_for(setup.game).in_turn(setup)
        write_keeping_old(table_files(shown, outputs, view=view, force=True, paper=paper, shade_next=True))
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
    at: Annotated[str | None, option_of("--at X,Y", "Where it goes, from the south-west corner.")] = None,
    tape: Annotated[
        str | None, option_of("--tape WORDS", 'Where it goes, as measured: "6 from west, 4 from north".')
    ] = None,
    choose: Annotated[
        list[str] | None, option_of("--choose NAME=VALUE", "Make a choice: edge=north. A NAME alone asks unseen.")
    ] = None,
    reserve: Annotated[bool, option_of("--reserve", "Hold the model in reserve.")] = False,
    auto: Annotated[bool, option_of("--auto", "Play the step for whoever is next.")] = False,
    to_the_end: Annotated[bool, option_of("--all", "With --auto: play all the steps that are left.")] = False,
    undo: Annotated[bool, option_of("--undo", "Take back the last step.")] = False,
    piece: Piece = None,
    side: Annotated[str | None, option_of("--side ROLE", "Who acts. The step is refused out of turn.")] = None,
    angle: Annotated[float | None, option_of("--angle DEGREES", "How it is turned, anticlockwise.")] = None,
    seed: Annotated[int | None, option_of("--seed N", "The dice of --auto.  [default: the table's]")] = None,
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
    chosen = pairs("choose", [text if "=" in text else _asked_unseen(text) for text in choose or ()])
    with rewriting(file, [file]) as write:
        before = load(file)
        move = Move(at, tape, chosen, reserve, auto, to_the_end, undo, piece, side, angle, seed)
        try:
            with working("Taking the step"):
                result = plugin_for(before.game).place(before, move)
        except IllegalStep as error:
            raise IllegalStep(f"{error}\n{file} is unchanged.") from None
        due = next_step(result.setup, view=view)
        write({file: update_setup_file(file, before, result.setup, file)})
    warnings = [f"Warning: {warning}" for warning in result.warnings]
    say("\n".join(filter(None, [result.text, *warnings, due.text if due.done else f"Next: {due.text}", due.hint])))


def enter_command(
    file: SetupFile,
    side: Annotated[str, option_of("--side SIDE", "Whose program it is: first or second.")],
    models: Annotated[int, option_of("--models N", "How many models the program has.")],
    symbol: Annotated[str | None, option_of("--symbol X", "What you rolled.  [default: rolled for you]")] = None,
    seed: Annotated[int | None, option_of("--seed N", "The same seed gives the same roll.")] = None,
    outputs: Annotated[Outputs, output_of("The table to write, which may be FILE itself, or its sheet.")] = None,
    as_json: AsJson = False,
    paper: Paper = "a4",
) -> None:
    """Aetherium: bring a program onto the server, or say that it must stay off.

    Both are results of the game, so both exit with 0. With no -o, nothing is written.

    \b
    Examples:
      battlespace enter server.yaml --side first --models 3
      battlespace enter server.yaml --side second --models 4 --symbol B -o server.yaml
    """
    from ...constraints.games.aetherium.server import Server
    from ..games.aetherium.turns import enter

    require_formats(outputs, ALL_FORMATS)
    with rewriting(file, outputs or []) as write:
        server = load(file)
        if not isinstance(server, Server):
            raise BadInput(f"{file}  is a table of {server.game.name}. Programs enter only a server of Aetherium.")
        if not (verdict := check_for_view(server, "public")).legal:
            faults = verdict_text(verdict, str(file), server.lines)
            raise IllegalTable(f"{faults}\nNothing entered. Mend the server first.")
        entrance = enter(server, side, models, symbol, seed)
        if outputs:
            write(table_files(entrance.server, outputs, file, server, force=True, paper=paper))
    if as_json:
        say_json(entrance.as_dict())
        return
    say(entrance.text)
    if outputs:
        say(f"Wrote {listed(outputs)}{'' if entrance.models else ', with the server as it was'}.")
    elif entrance.models:
        say(f"Nothing was written. To keep this, add --symbol {entrance.symbol} -o FILE.")
