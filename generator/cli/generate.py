"""The commands that make tables: `generate`, and `event` for many at once."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from ...constraints.errors import BadInput, BadOption, BattlespaceError, as_flag
from ...constraints.model.setup import Setup, flags_of, quoted
from ...constraints.views import read_viewer
from ...constraints.words import counted, listed
from ...scenarios.formats.files import unused_paths
from ...scenarios.options import flag_of
from ...scenarios.registry import all_options, games_with
from ..api import ALL_FORMATS, MAP_FORMATS, generate, require_formats, save, spell_out_keywords
from ..registry import plugin_for
from .backups import keeping_old, spare_input
from .check import check_for_view
from .options import Paper, View, argument_of, option_of, output_of, pairs, with_unit
from .terminal import progress, say, say_json, working

_MOST_TABLES = 1000
_MOST_LINES = 6
_ONE_WAY = "The sheet shows zones only. This report is for one way of deploying in them."


def generate_command(
    scenario: Annotated[str, argument_of("SCENARIO", "An id from `battlespace list`, random, or a scenario file.")],
    outputs: Annotated[
        list[str] | None,
        output_of("A .yaml, .json, .csv, .pdf, .svg or .png file to write; {seed} stands for the seed."),
    ] = None,
    seed: Annotated[int | None, option_of("--seed N", "The same seed and options give the same table.")] = None,
    tables: Annotated[int, option_of("--count N", "How many tables. They count up from --seed.")] = 1,
    view: View = "public",
    paper: Paper = "a4",
    report: Annotated[bool, option_of("--report", "Print every note, and how the table plays.")] = False,
    as_json: Annotated[bool, option_of("--json", "Print a JSON array, with each table's files and report.")] = False,
    **flags: Any,
) -> None:
    """Make a legal table, and its map.

    With no -o it writes SCENARIO.yaml and SCENARIO.svg here, and never overwrites.

    \b
    Examples:
      battlespace generate heist
      battlespace generate the-mule --team mine.csv --team theirs.yaml --eb 150 -o mule.pdf
      battlespace generate recovery --board 44x30 --models 8,6 --choose edge=west
      battlespace generate random --count 3 -o "table-{seed}.svg"
      battlespace generate turf-war --from recovery.yaml --keep terrain
    """
    _check_outputs(outputs or [], tables)
    options = {name: _value_of(name, typed) for name, typed in flags.items()}
    options["board"] = with_unit(options["board"], options["units"])
    options["measures"] = {name: with_unit(typed, options["units"]) for name, typed in options["measures"].items()}
    typed_files = [("scenario", scenario), *_files_named(options)]
    summaries = []
    for number in range(tables):
        with working("Searching for a table"):
            # Each is rolled afresh, or one table's seed would give away the secrets of the next.
            setup = generate(scenario, seed=None if seed is None else seed + number, **options)
        plugin = plugin_for(setup.game)
        known = plugin.known_to(setup, read_viewer(view, setup.scenario))
        may_know = seed is not None or known.seed is not None
        shown = setup if may_know else replace(setup, seed=None)
        paths = _paths_for(shown, outputs or [], needs_setup_file=not (may_know or as_json))
        for what, file in typed_files:  # not --from: a table may replace the one that it was made from
            spare_input(paths, file, what)
        with keeping_old(paths):
            save(setup, *paths, view=view, paper=paper)
        verdict = check_for_view(setup, view)
        if as_json:
            summary = {"scenario": setup.scenario.id, "seed": setup.seed, "files": list(map(str, paths))}
            summaries.append({**summary, "notes": list(known.notes), **verdict.as_dict(), "report": verdict.report()})
        else:
            last = [*([_to_make_again(scenario, setup, options)] if may_know else []), f"Wrote {listed(paths)}."]
            lines = list(filter(None, plugin.summary(shown, verdict)))
            if report:
                lines += [*([_ONE_WAY] if setup.zones_only else []), plugin.report(verdict)]
            elif len(lines) > (room := _MOST_LINES - len(last)):
                lines[room - 1 :] = [f"And {len(lines) - room + 1} more lines, which --report prints."]
            say(("\n" if number else "") + "\n".join([*lines, *last]))
    if as_json:
        say_json(summaries)


def _paths_for(shown: Setup, outputs: Sequence[str], needs_setup_file: bool) -> list[Path]:
    """Name a table's files. A seed that is not shown is in no name, and is kept in a setup file, lest it be lost."""
    if not outputs:
        return unused_paths(shown.scenario.id, ".yaml", ".svg")
    label = f"secret-{token_hex(3)}" if shown.seed is None else str(shown.seed)
    paths = [Path(name.replace("{seed}", label)) for name in outputs]
    if needs_setup_file and all(path.suffix.lower() in MAP_FORMATS for path in paths):
        paths += unused_paths(paths[0].stem, ".yaml", folder=paths[0].parent)
    return paths


def _to_make_again(scenario: str, setup: Setup, options: Mapping[str, Any]) -> str:
    """Word the command that gives this table, but for a pinned secret: both players may be looking."""
    given = {name: value for name, value in options.items() if value and str(value) != str(all_options()[name].default)}
    pinned = given.get("choices", {})
    given["choices"] = {name: value if name in setup.choices else "SECRET" for name, value in pinned.items()}
    name = quoted(scenario if setup.scenario.typed else setup.scenario.id)
    return " ".join([f"To make it again: battlespace generate {name} --seed {setup.seed}", *flags_of(given)])


def _as_parameter(name: str, field: FieldInfo) -> tuple[Any, Any]:
    """Return the annotation and the default by which typer takes an option."""
    flag = flag_of(field)
    kind = bool if flag.metavar is None else str | None if flag.takes == "one" else list[str] | None
    default = field.default if flag.takes == "one" else None
    option = typer.Option(as_flag(name), metavar=flag.metavar, help=flag.help, rich_help_panel=games_with(name))
    return Annotated[kind, option], default


spell_out_keywords(generate_command, {name: _as_parameter(name, field) for name, field in all_options().items()})


def _value_of(name: str, typed: Any) -> Any:
    """Turn what typer read into the value that the API takes."""
    field = all_options()[name]
    match flag_of(field).takes:
        case "pairs":
            return pairs(name, typed)
        case "files by role":
            return _team_files(typed or [])
    return field.default if typed is None else typed


def _files_named(options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """List the names that may be files of the user's, each after what it is."""
    for name, value in options.items():
        if value and (what := flag_of(all_options()[name]).holds_a_file):
            names = [value] if isinstance(value, str) else value.values() if isinstance(value, dict) else value
            yield from ((what, file) for file in names)


def _check_outputs(outputs: list[str], tables: int) -> None:
    if not 1 <= tables <= _MOST_TABLES:
        raise BadOption("count", f"expected a whole number from 1 to {_MOST_TABLES}, not {tables}.")
    for name in outputs:
        require_formats([Path(name)], ALL_FORMATS)
        if tables > 1 and "{seed}" not in name:
            raise BadInput(f"{name}  would be overwritten by each table. Put {{seed}} in its name.")


def _team_files(typed: list[str]) -> list[str] | dict[str, str]:
    """Read `--team`. A file's name may hold an equals sign, so ROLE=FILE is read only where there is no such file."""
    by_role = [text for text in typed if "=" in text and not os.path.exists(text)]  # noqa: PTH110 - never raises
    if by_role and by_role != typed:
        raise BadOption("teams", "name the role of every team, as in attacker=mine.yaml, or of none.")
    return pairs("teams", typed) if by_role else typed


def event_command(
    file: Annotated[Path, argument_of("FILE", "An event file.")],
    folder: Annotated[Path, output_of("Where the pack goes.", "FOLDER")],
) -> None:
    """Make an event's pack: a booklet, a sheet for each table and round, and a packing list.

    \b
    Example, for `battlespace event open.yaml -o open`:
      name: Winter Open
      tables: 12
      rounds: [data-sweep, recovery, turf-war]
      stock: club.yaml   # all the terrain that you own; `battlespace kit` writes one
      terrain: fixed     # laid once for the day
    """
    from ...scenarios.event_file import EventSchema, read_event
    from ..event.pack import FILES, make_pack, require_folder, setup_file_names, steps_in, write_pack

    event = read_event(file)
    maps = setup_file_names(event)
    inputs = [source for source in (file, *event.kits, *event.rounds) if isinstance(source, Path)]
    require_folder(folder, [*FILES, *maps], inputs)

    def as_key(option: str, value: str) -> str | None:
        """Word an option as a key of the event file, since this command has no such flags."""
        return f"{option}: {value}".removesuffix(": ") if option in EventSchema.model_fields else None

    try:
        with progress("Making the pack", steps_in(event)) as step:
            pack = make_pack(event, step)
    except BattlespaceError as error:
        worded = BattlespaceError(error.worded(as_key))
        worded.where, worded.exit_code = error.where, error.exit_code
        raise worded from None
    with keeping_old(folder / name for name in pack.files):
        write_pack(pack.files, folder)
    say(f"Wrote {listed([*FILES, counted(len(maps), 'setup file')])} in {folder}.")
    for note in pack.notes:
        say(f"Note: {note}")
    if event.typed.seed is None:
        say(f'The seed is {pack.seed}. Add the line "seed: {pack.seed}" to {file} to get these maps again.')
    if stale := sorted(path.name for path in folder.glob("round-*.yaml") if path.name not in pack.files):
        say(f"Left from an earlier pack, and not part of this one: {listed(stale)}.")
