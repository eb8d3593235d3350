"""The `event` command."""

from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BadInput
from ...constraints.words import counted, listed
from ..request.table_request import new_seed
from .progress import progress
from .terminal import say


def event_command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An event file.", show_default=False)],
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the pack goes.")],
) -> None:
    """Make the sheets of a whole event as one PDF, with a setup file for each map and a packing list.

    \b
    Example, for `battlespace event open.yaml -o open`:
      name: Winter Open
      tables: 12
      rounds: [data-sweep, recovery, turf-war]
      maps: per-table
    """
    from ...scenarios.event_file import read_event
    from ..event.pack import SHEETS, make_pack, require_folder, steps_in, write_pack

    event = read_event(file)
    require_folder(folder)
    seed = new_seed() if event.typed.seed is None else event.typed.seed
    with progress("Making the pack", steps_in(event)) as step:
        files = make_pack(event, seed, step)
    for source in (file, event.kit, *event.rounds):
        if isinstance(source, Path) and source.resolve() in {(folder / name).resolve() for name in files}:
            raise BadInput(f"{source}  would be overwritten by the pack. Give -o another folder.")
    write_pack(files, folder)
    maps = sum(name.endswith(".yaml") for name in files)
    sheets = counted(len(event.rounds) * event.typed.tables, "sheet")
    say(f"Wrote {folder / SHEETS} ({sheets}), {counted(maps, 'setup file')}, packing-list.txt and summary.txt.")
    if event.typed.seed is None:
        say(f'The seed is {seed}. Add the line "seed: {seed}" to {file} to get these maps again.')
    if stale := sorted(path.name for path in folder.glob("round-*.yaml") if path.name not in files):
        say(f"Left from an earlier pack, and not part of this one: {listed(stale)}.")
