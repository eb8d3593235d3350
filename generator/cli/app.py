"""The `battlespace` program: its commands, and the turning of errors into exit codes."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from ...constraints.errors import BattlespaceError
from .terminal import complain, say

# Each command, its module and its line in the help. The module has NAME_command: a function, or a Typer of commands.
COMMANDS = {
    "generate": ("generating", "Make a legal table, and its sheet."),
    "check": ("checking", "List every rule that a table breaks."),
    "fix": ("fixing", "Move pieces until a table is legal."),
    "render": ("checking", "Draw the sheet of a setup file."),
    "edit": ("editing", "Drag pieces about in your browser."),
    "event": ("events", "Make all the sheets of an event."),
    "list": ("listing", "Show the games and their scenarios."),
    "kit": ("listing", "Write out a list of terrain, to make your own."),
    "scenario": ("designing", "Write out a scenario, to change it."),
    "invent": ("designing", "Invent a Combat Zone scenario."),
    "sweep": ("designing", "Try a scenario on many seeds, boards and teams."),
    "enter": ("entering", "Aetherium: bring a program onto the server."),
    "force": ("forces", "Classic Combat Zone: check or build a force."),
    "schema": ("schemas", "Write a JSON Schema, for a text editor's completion."),
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"battlespace {version('battlespace')}")
        raise typer.Exit


def _battlespace(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Generate, print and check tables for miniatures games. An unofficial tool.

    \b
    Examples:
      battlespace list                    the games and their scenarios
      battlespace generate heist          writes heist.yaml, and heist.svg to print
      battlespace check my-table.yaml     the rules that a table breaks

    \b
    Exit codes: 0 done or legal, 1 not legal, 2 bad input, 3 impossible, 4 no table found.
    """


def _program(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_battlespace)
    for name in names:
        module, line = COMMANDS[name]
        command = getattr(import_module(f".{module}", __package__), f"{name}_command")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=line)
        else:
            app.command(name, short_help=line)(command)
    return app


def run(arguments: list[str] | None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    try:
        # Only the command that is asked for is loaded, which keeps start-up short.
        _program(words[:1] if words and words[0] in COMMANDS else COMMANDS)(arguments, prog_name="battlespace")
    except BattlespaceError as error:
        complain(str(error))
        sys.exit(error.exit_code)
