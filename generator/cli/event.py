"""The `event` command."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BattlespaceError
from ...constraints.words import counted, listed
from ..request.table_request import new_seed
from .backups import keeping_old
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
      stock: club.yaml   # all the terrain that you own; `battlespace kit` writes one
      terrain: fixed     # laid once for the day
    """
    from ...scenarios.event_file import read_event
    from ..event.folder import require_folder, write_pack
    from ..event.pack import PACKING_LIST, SHEETS, SUMMARY, make_pack, setup_file_names, steps_in
    from ..event.plan import plan_event

    event = read_event(file)
    maps = setup_file_names(event)
    inputs = [source for source in (file, *event.kits, *event.rounds) if isinstance(source, Path)]
    require_folder(folder, [SHEETS, PACKING_LIST, SUMMARY, *maps], inputs)
    seed = new_seed() if event.typed.seed is None else event.typed.seed
    with _options_as_keys(type(event.typed).model_fields):
        plan = plan_event(event, seed)
        with progress("Making the pack", steps_in(event)) as step:
            pack = make_pack(plan, step)
    files = pack.files
    with keeping_old(folder / name for name in files):
        write_pack(files, folder)
    sheets = counted(len(event.rounds) * event.typed.tables, "sheet")
    say(f"Wrote {folder / SHEETS} ({sheets}), {counted(len(maps), 'setup file')}, {PACKING_LIST} and {SUMMARY}.")
    for note in pack.notes:
        say(f"Note: {note}")
    if event.typed.seed is None:
        say(f'The seed is {seed}. Add the line "seed: {seed}" to {file} to get these maps again.')
    if stale := sorted(path.name for path in folder.glob("round-*.yaml") if path.name not in files):
        say(f"Left from an earlier pack, and not part of this one: {listed(stale)}.")


@contextmanager
def _options_as_keys(keys: Container[str]) -> Iterator[None]:
    """Word an error's options as the keys of an event file, since this command has no such flags."""

    def as_key(option: str, value: str) -> str | None:
        return f"{option}: {value}".removesuffix(": ") if option in keys else None

    try:
        yield
    except BattlespaceError as error:
        worded = BattlespaceError(error.worded(as_key))
        worded.where, worded.exit_code = error.where, error.exit_code
        raise worded from None
