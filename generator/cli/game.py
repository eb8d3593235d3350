"""The command `game`."""

import os
from pathlib import Path
from typing import Annotated

from ...constraints.errors import BadInput
from ...scenarios.formats.files import write_files
from ...scenarios.game_file import TEMPLATE
from ..api import known_format
from .common_options import option_of
from .terminal import say


def game_command(
    output: Annotated[
        Path | None, option_of("-o", "--output", metavar="FILE", help="A new .yaml file. With none, it is printed.")
    ] = None,
) -> None:
    """Write a commented game file, from which to describe a game of your own.

    \b
    Example:
      battlespace game -o my-game.yaml
      battlespace scenario three-beacons -o my-mission.yaml    (then change its game to my-game.yaml)
      battlespace generate my-mission.yaml
    """
    text = TEMPLATE.read_text(encoding="utf-8")
    if output is None:
        say(text.rstrip())
        return
    known_format(output, (".yaml", ".yml"))
    if os.path.lexists(output):
        raise BadInput(f"{output}  already exists, and may be your own work. Choose another name, or delete it first.")
    write_files({output: text.replace("game: my-game.yaml", f"game: {output.name}").encode()})
    say(f"Wrote {output}. Change it, then put the line `game: {output.name}` in a scenario file beside it.")
