"""The `battlespace` program: its commands, and the turning of errors into exit codes."""

import sys
from typing import Annotated

import typer

from ...constraints.errors import BattlespaceError
from .checking import check_command, render_command
from .events import event_command
from .generating import generate_command
from .listing import kit_command, list_command
from .terminal import complain, say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("generate")(generate_command)
app.command("check")(check_command)
app.command("render")(render_command)
app.command("event")(event_command)
app.command("list")(list_command)
app.command("kit")(kit_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"battlespace {version('battlespace')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _battlespace(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Generate, print and check tables for Cyberpunk RED: Combat Zone by Monster Fight Club. An unofficial tool.

    \b
    Examples:
      battlespace list                    the scenarios
      battlespace generate heist          writes heist.yaml, and heist.svg to print
      battlespace check my-table.yaml     the rules that a table breaks

    \b
    Exit codes: 0 done or legal, 1 not legal, 2 bad input, 3 impossible, 4 no table found.
    """


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="battlespace")
    except BattlespaceError as error:
        complain(str(error))
        sys.exit(error.exit_code)
