"""The `export` command."""

from pathlib import Path
from typing import Annotated

from ...constraints.errors import BadInput, IllegalTable
from ...constraints.words import listed
from ...output.terminal.verdict import verdict_text
from ...scenarios.formats.files import write_files
from ..api import export_files, load
from .backups import keeping_old
from .check import check_for_view
from .common_options import Paper, SetupFile, View, option_of
from .progress import working
from .terminal import say


def export_command(
    file: SetupFile,
    to: Annotated[str, option_of(metavar="uvtt|tts|image|tiles", help="What to write.")],
    output: Annotated[
        Path, option_of("-o", "--output", metavar="FILE", help="The file to write; {floor} stands for each floor.")
    ],
    view: View = "public",
    floor: Annotated[str | None, option_of(metavar="N", help="One floor of a building: 0 is the ground.")] = None,
    paper: Paper = "a4",
    figures: Annotated[bool, option_of("--figures", help="Show the figures too.")] = False,
    force: Annotated[bool, option_of("--force", help="Export a table that is not legal.")] = False,
) -> None:
    """Write a table for a virtual tabletop, or to print at true size.

    \b
    uvtt   walls, doors and the picture, for Foundry, Owlbear Rodeo, MapTool and others
    tts    a Tabletop Simulator save
    image  the picture alone: a PNG with 100 pixels a square
    tiles  a PDF of the board at true size, with tokens to cut out

    \b
    Examples:
      battlespace export heist.yaml --to uvtt -o heist.dd2vtt
      battlespace export raid.yaml --to image --view hostile -o "raid-{floor}.png"
      battlespace export raid.yaml --to tiles --paper a3 -o mat.pdf
    """
    setup = load(file)
    try:
        with working("Exporting"):
            files = export_files(setup, to, output, view=view, floor=floor, paper=paper, figures=figures, force=force)
    except IllegalTable as error:
        raise IllegalTable(f"{verdict_text(check_for_view(setup, view), str(file), setup.lines)}\n{error}") from None
    for path in files:
        if path.resolve() == file.resolve():
            raise BadInput(f"{path}  is your setup file, and would be overwritten. Give -o another name.")
    with keeping_old(files):
        write_files(files)
    say(f"Wrote {listed(files)}.")
