"""The `edit` command."""

from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BadOption
from .terminal import say


def edit_command(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A setup file to change, or a name for a new one.", show_default=False),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, show_default=False, help="The port.  [default: as last time]")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones on your network join, with a link for each role.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", show_default=False, help="With --share: which of this computer's addresses to use."),
    ] = None,
) -> None:
    """Drag pieces about in your browser, see at once what is illegal, and trace a photo of a real table.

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
