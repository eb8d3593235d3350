"""The `battlespace` program: its commands, and the turning of errors into exit codes."""

import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from ...constraints.errors import BattlespaceError
from .terminal import complain, say

# Each command and its module, which has NAME_command: a function, or a Typer of further commands.
COMMANDS = {
    "generate": "generating",
    "check": "checking",
    "fix": "fixing",
    "render": "checking",
    "edit": "editing",
    "event": "events",
    "list": "listing",
    "kit": "listing",
    "scenario": "designing",
    "invent": "designing",
    "sweep": "designing",
    "enter": "entering",
    "force": "forces",
    "schema": "schemas",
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
        if not find_spec(f".{COMMANDS[name]}", __package__):
            continue
        command = getattr(import_module(f".{COMMANDS[name]}", __package__), f"{name}_command")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: list[str] | None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    try:
        # Only the command that is asked for is loaded, which keeps start-up short.
        _program(words[:1] if words and words[0] in COMMANDS else COMMANDS)(arguments, prog_name="battlespace")
    except BattlespaceError as error:
        complain(str(error))
        sys.exit(error.exit_code)
