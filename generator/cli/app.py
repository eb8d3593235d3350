"""The `battlespace` program: its commands, `edit` among them, and the turning of errors into exit codes."""

import sys
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BadOption, BattlespaceError
from .catalogue import game_command, kit_command, list_command, schema_command
from .check import check_command, export_command, fix_command, render_command
from .design import invent_command, scenario_command, sweep_command
from .force import force_command
from .generate import event_command, generate_command
from .options import SectionedCommands, SectionedOptions, argument_of, option_of
from .terminal import complain, say
from .turns import enter_command, next_command, place_command


def _edit_command(
    file: Annotated[Path | None, argument_of("[FILE]", "A setup file to change, or a name for a new one.")] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, show_default=False, help="The port.  [default: as last time]")
    ] = 0,
    no_browser: Annotated[bool, option_of("--no-browser", "Only print the page's address.")] = False,
    share: Annotated[bool, option_of("--share", "Let phones on your network join, with a link for each role.")] = False,
    address: Annotated[
        str | None, option_of("--address IP", "With --share: which of this computer's addresses to use.")
    ] = None,
) -> None:
    """Drag pieces about in your browser, see at once what is illegal, and check a real table from a photo.

    The page is served to this computer alone, unless you give --share. Ctrl-C ends it,
    and the next start carries on where you were.

    \b
    Examples:
      battlespace edit
      battlespace edit my-table.yaml
      battlespace edit raid.yaml --share
    """
    from ..editor.server import serve

    if address and not share:
        raise BadOption("address", "this says where to share the editor, so it needs --share.")
    serve(file, port, say, open_browser=not no_browser, share=share, at=address)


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


def _program(wanted: Container[object]) -> typer.Typer:
    """Gather the commands: only a `wanted` one, if there is such. Each imports what is heavy in its body."""
    app = typer.Typer(
        cls=SectionedCommands, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_battlespace)

    command = partial(app.command, cls=SectionedOptions, rich_help_panel="Make and print a table")
    command("generate", short_help="Make a legal table, and its sheet.")(generate_command)
    command("render", short_help="Draw the sheet of a setup file.")(render_command)
    command("export", short_help="Write a table for a virtual tabletop, or at true size.")(export_command)
    command("event", short_help="Make all the sheets of an event.")(event_command)
    command("list", short_help="Show the games and their scenarios.")(list_command)
    command("kit", short_help="Write out a list of terrain, to make your own.")(kit_command)

    command = partial(app.command, cls=SectionedOptions, rich_help_panel="Set up, check and mend")
    command("next", short_help="Say whose turn it is in a setup.")(next_command)
    command("place", short_help="Take one step of a setup.")(place_command)
    command("check", short_help="List every rule that a table breaks.")(check_command)
    command("fix", short_help="Move pieces until a table is legal.")(fix_command)
    command("edit", short_help="Drag pieces about in your browser.")(_edit_command)

    command = partial(app.command, cls=SectionedOptions, rich_help_panel="Design")
    command("scenario", short_help="Write out a scenario, to change it.")(scenario_command)
    command("game", short_help="Write a game file, to describe your own game.")(game_command)
    command("invent", short_help="Invent a Combat Zone scenario.")(invent_command)
    command("sweep", short_help="Try a scenario on many seeds, boards and teams.")(sweep_command)
    command("schema", short_help="Write a JSON Schema, for a text editor's completion.")(schema_command)

    command = partial(app.command, cls=SectionedOptions, rich_help_panel="For one game")
    command("enter", short_help="Aetherium: bring a program onto the server.")(enter_command)
    if named := [one for one in app.registered_commands if one.name in wanted]:
        app.registered_commands = named
    else:
        about = "Classic Combat Zone: check or build a force."
        app.add_typer(force_command, name="force", short_help=about, rich_help_panel="For one game")
    return app


def run(arguments: list[str] | None) -> None:
    """Run a command, and turn its error into a message and an exit code."""
    try:
        _program(sys.argv[1:2] if arguments is None else arguments[:1])(arguments, prog_name="battlespace")
    except BattlespaceError as error:
        complain(str(error))
        sys.exit(error.exit_code)
