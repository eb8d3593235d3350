"""The `generate` command."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BadInput
from ...constraints.setup import Setup
from ...constraints.words import listed
from ...scenarios.writing import safe_name
from ..api import ALL_FORMATS, check, generate, known_format, save
from ..games import record_of
from ..request import DEFAULT_EFFORT, new_seed
from .options import Paper, Units, View, ZonesOnly, option_of, pairs
from .terminal import say, say_json

_MOST_TABLES = 1000


def generate_command(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="An id from `battlespace list`, random, or a scenario file.")
    ],
    outputs: Annotated[
        list[str] | None,
        option_of(
            "-o",
            "--output",
            metavar="FILE",
            help="A .yaml, .json, .csv, .pdf, .svg or .png file to write; {seed} stands for the seed.",
        ),
    ] = None,
    seed: Annotated[int | None, option_of(metavar="N", help="The same seed and options give the same table.")] = None,
    tables: Annotated[int, option_of("--count", metavar="N", help="How many tables, with consecutive seeds.")] = 1,
    board: Annotated[
        str | None, option_of(metavar="44x30", help="In the game's unit, or add in or cm.  [default: the scenario's]")
    ] = None,
    models: Annotated[
        str | None, option_of(metavar="8,6", help="Team sizes, in the order of the roles in `list`.  [default: 6 each]")
    ] = None,
    kit: Annotated[
        str | None,
        option_of("--kit", metavar="KIT", help="Your terrain: starter, city, harbour, classic, none, or a kit file."),
    ] = None,
    use_all: Annotated[bool, option_of("--use-all", help="Place every piece of the kit.")] = False,
    density: Annotated[str, option_of(metavar="light|normal|dense", help="How much of the kit to use.")] = "normal",
    effort: Annotated[
        int, option_of(metavar="N", help="0 stops at the first legal table; more makes it play better.")
    ] = DEFAULT_EFFORT,
    symmetric: Annotated[
        bool, option_of("--symmetric", help="The same after half a turn, as far as the rules allow.")
    ] = False,
    measures: Annotated[
        list[str] | None,
        option_of("--set", metavar="NAME=VALUE", help="Change a measure: yellow=7.5, container=6x2.5."),
    ] = None,
    choices: Annotated[
        list[str] | None,
        option_of("--choose", metavar="NAME=VALUE", help="Pin a player's choice: edge=north, mule=d2."),
    ] = None,
    eb: Annotated[
        int | None,
        option_of("--eb", metavar="N", help="Each team's budget. Unless it is 200 or more, random skips Secret Stash."),
    ] = None,
    source: Annotated[
        Path | None, option_of("--from", metavar="FILE", help="A table of which to keep some pieces.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        option_of(
            metavar="SELECTOR", help="Which: ids, kinds, sides or tags, as in terrain,a1,-c2.  [default: terrain]"
        ),
    ] = None,
    teams: Annotated[
        list[str] | None,
        option_of(
            "--team", metavar="FILE", help="A team or force file, once for each side. ROLE=FILE skips the roll-off."
        ),
    ] = None,
    zones_only: ZonesOnly = False,
    secrets: Annotated[
        str, option_of(metavar="roll|blank", help="blank leaves secrets for the players to write in.")
    ] = "roll",
    site: Annotated[
        str | None, option_of("--site", metavar="SITE", help="Modern CQB: a type of site, or a floor-plan file.")
    ] = None,
    doctrine: Annotated[str | None, option_of(metavar="RESPONSE,HOSTILE", help="Modern CQB: each side's.")] = None,
    entry: Annotated[
        list[str] | None, option_of("--entry", metavar="ENTRY", help="Modern CQB: a way in, by its id or its kind.")
    ] = None,
    impassable: Annotated[
        list[str] | None, option_of(metavar="SQUARE", help="Service Denial: squares that no model may enter.")
    ] = None,
    points: Annotated[int | None, option_of(metavar="N", help="Classic Combat Zone: each force's budget.")] = None,
    view: View = "public",
    units: Units = None,
    paper: Paper = "a4",
    as_json: Annotated[
        bool, option_of("--json", help="Print a JSON array, with each table's files and report.")
    ] = False,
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
    team_files = _team_files(teams or [])
    typed_files = [("scenario", scenario), ("kit", kit), ("site", site)]
    typed_files += [("team", name) for name in (team_files.values() if isinstance(team_files, dict) else team_files)]
    first, summaries = new_seed() if seed is None else seed, []
    for number in range(tables):
        setup = generate(
            scenario,
            seed=first + number,
            board=board,
            models=models,
            kit=kit,
            use_all=use_all,
            density=density,
            effort=effort,
            symmetric=symmetric,
            measures=pairs("--set", measures),
            choices=pairs("--choose", choices),
            eb=eb,
            source=source,
            keep=keep or (),
            teams=team_files,
            zones_only=zones_only,
            secrets=secrets,
            units=units,
            site=site,
            doctrine=doctrine,
            entry=entry or (),
            impassable=impassable or (),
            points=points,
        )
        paths = [Path(name.replace("{seed}", str(setup.seed))) for name in outputs] if outputs else _unused_names(setup)
        _spare_inputs(paths, typed_files)
        save(setup, *paths, view=view, paper=paper)
        verdict = check(setup)
        if as_json:
            summary = {"scenario": setup.scenario.id, "seed": setup.seed, "files": list(map(str, paths))}
            summaries.append({**summary, "notes": list(setup.notes), **verdict.as_dict(), "report": verdict.report()})
        else:
            lines = [*record_of(setup.game).summary(setup, verdict), f"Wrote {listed(paths)}."]
            say("\n" * bool(number) + "\n".join(filter(None, lines)))
    if as_json:
        say_json(summaries)


def _check_outputs(outputs: list[str], tables: int) -> None:
    if not 1 <= tables <= _MOST_TABLES:
        raise BadInput(f"--count: expected a whole number from 1 to {_MOST_TABLES}, not {tables}.")
    for name in outputs:
        known_format(Path(name), ALL_FORMATS)
        if tables > 1 and "{seed}" not in name:
            raise BadInput(f"{name}  would be overwritten by each table. Put {{seed}} in its name.")


def _spare_inputs(paths: list[Path], inputs: Sequence[tuple[str, str | None]]) -> None:
    """A table may replace the table that it was made from, but never a list that the user typed."""
    for path, (what, name) in product(paths, inputs):
        with suppress(OSError):
            if name and path.samefile(name):
                raise BadInput(f"{path}  is your {what} file, and would be overwritten. Give -o another name.")


def _team_files(typed: list[str]) -> list[str] | dict[str, str]:
    """A file's own name may hold an equals sign, so ROLE=FILE is read only where there is no such file."""
    by_role = [text for text in typed if "=" in text and not os.path.exists(text)]  # noqa: PTH110 - never raises
    if by_role and by_role != typed:
        raise BadInput("--team: name the role of every team, as in attacker=mine.yaml, or of none.")
    return pairs("--team", typed) if by_role else typed


def _unused_names(setup: Setup) -> list[Path]:
    stem = safe_name(setup.scenario.id)
    names = ([Path(f"{stem}{f'-{n}' * (n > 1)}{suffix}") for suffix in (".yaml", ".svg")] for n in count(1))
    return next(paths for paths in names if not any(path.exists() or path.is_symlink() for path in paths))
