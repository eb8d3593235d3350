"""The `edit` command."""

from pathlib import Path
from typing import Annotated

import typer

from .terminal import say


def edit_command(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A setup file to change, or a name for a new one.", show_default=False),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, show_default=False, help="The port.  [default: 0, a free one]")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
) -> None:
    """Drag pieces about in your browser, see at once what is illegal, and trace a photo of a real table.

    The page is served to this computer alone. Ctrl-C ends it.

    \b
    Examples:
      battlespace edit
      battlespace edit my-table.yaml
    """
    from ..editor.server import serve

    serve(file, port, say, open_browser=not no_browser)
