"""The Python interface. Each command is a thin call of these."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..constraints.checker import Verdict
from ..constraints.errors import BadInput
from ..constraints.scenario import Scenario
from ..constraints.setup import Setup
from ..constraints.views import PUBLIC, REFEREE
from ..constraints.words import listed
from ..geometry.lengths import parse_length
from ..scenarios.catalogue import load_game
from ..scenarios.setup_file import read_setup
from ..scenarios.setup_writing import setup_data, setup_text
from ..scenarios.writing import json_text, write_files
from .games import record_of
from .request import DEFAULT_EFFORT, chosen_scenario, new_seed
from .teams import TeamSources
from .typed_options import one_of, option, whole

FileName = str | PathLike[str]
SETUP_FORMATS, MAP_FORMATS = (".yaml", ".yml", ".json"), (".svg", ".pdf", ".png")
SHEET_FORMATS = (".csv", ".tsv")
ALL_FORMATS = SETUP_FORMATS + SHEET_FORMATS + MAP_FORMATS


def generate(
    scenario: FileName | Scenario,
    *,
    seed: int | None = None,
    board: str | Sequence[float | str] | None = None,
    models: str | int | Sequence[int] | None = None,
    kit: FileName | Mapping[str, Any] | None = None,
    use_all: bool = False,
    density: str = "normal",
    effort: int = DEFAULT_EFFORT,
    symmetric: bool = False,
    measures: Mapping[str, float | str] | None = None,
    choices: Mapping[str, int | str] | None = None,
    eb: int | None = None,
    source: Setup | FileName | None = None,
    keep: str | Sequence[str] = (),
    teams: TeamSources = (),
    zones_only: bool = False,
    secrets: str = "roll",
    units: str | None = None,
    site: FileName | None = None,
    doctrine: str | Sequence[str] | None = None,
    entry: str | Sequence[str] = (),
    impassable: str | Sequence[str] = (),
    points: int | None = None,
) -> Setup:
    """A legal table. The arguments are the command's options; `measures` is --set and `source` is --from.

    `teams` is a list of team files, which roll off, or a mapping from role to team file.
    `generate(setup.scenario, seed=setup.seed, **setup.options)` makes a table again, even one of a user's own
    scenario; one made with `source` needs that again too. Raises BadInput, Impossible or NoTableFound, or
    IllegalTable for a team that breaks a rule.
    """
    given = {name: value for name, value in locals().items() if not _is_default(name, value)}
    seed = new_seed() if seed is None else whole("--seed", seed, 0, 2**63)
    eb = None if eb is None else whole("--eb", eb, 1, 100_000)
    chosen = chosen_scenario(scenario if isinstance(scenario, str | Scenario) else Path(scenario), seed, eb)
    game = load_game(chosen.game)
    record = record_of(game)
    for name in given:
        if name not in record.options:
            raise BadInput(f"{_flag(name)} has no meaning in {game.name}. Leave it out.")
    given |= {name: Path(value) for name, value in given.items() if isinstance(value, PathLike)}
    given |= {name: [given[name]] for name in ("keep", "entry", "impassable") if isinstance(given.get(name), str)}
    if source is not None:
        given["source"] = source = source if isinstance(source, Setup) else load(source)
        if source.game.id != game.id:
            raise BadInput(f"--from: that is a table of {source.game.name}, not of {game.name}.")
    return record.generate(chosen, seed, **given)


def _is_default(name: str, value: object) -> bool:
    """The scenario and the seed count as such, since they are no options of a game."""
    default = (generate.__kwdefaults__ or {}).get(name)
    empty = isinstance(value, list | tuple | dict) and not value and name not in ("board", "models", "kit")
    return name in ("scenario", "seed") or empty or (type(value) is type(default) and value == default)


def _flag(name: str) -> str:
    flags = {"measures": "set", "choices": "choose", "source": "from", "teams": "team"}
    return f"--{flags.get(name, name).replace('_', '-')}"


def check(setup: Setup | FileName, *, tolerance: float | str | None = None, partial: bool = False) -> Verdict:
    """Every violation on a table, or in a setup file.

    `tolerance` is the length forgiven on a distance. On a `partial` table, pieces that are missing are no fault.
    """
    setup = setup if isinstance(setup, Setup) else load(setup)
    return record_of(setup.game).check(setup, forgiven(tolerance, setup), partial)


def forgiven(tolerance: float | str | None, setup: Setup) -> float | None:
    with option("--tolerance"):
        inches = None if tolerance is None else parse_length(tolerance, setup.game.units)
        if inches is not None and inches < 0:
            raise ValueError("it cannot be negative. 0 forgives nothing")
    return inches


def load(
    path: FileName,
    *,
    scenario: FileName | None = None,
    board: str | Sequence[float | str] | None = None,
    units: str | None = None,
) -> Setup:
    """Reads a setup file. The options supply what it leaves out. Raises BadInput, with file, line and cause."""
    named = Path(scenario) if isinstance(scenario, PathLike) else scenario
    return read_setup(Path(path), scenario=named, board=board, units=units)


def save(
    setup: Setup,
    *paths: FileName,
    view: str = "public",
    force: bool = False,
    units: str | None = None,
    paper: str = "a4",
) -> None:
    """Writes each file in the format that its extension names, or none of them if one cannot be made.

    A setup file holds every secret; a map shows what `view` may know. Raises IllegalTable for a map of a table that
    breaks a rule, unless `force`. `units` and `paper` are for maps.
    """
    if not paths:
        raise BadInput('Name a file to write, as in save(setup, "table.yaml").')
    view = one_of("--view", view, (PUBLIC, *setup.scenario.roles, REFEREE))
    units, paper = units and one_of("--units", units, ("in", "cm")), one_of("--paper", paper, ("a4", "letter"))
    formats = {path: known_format(path, ALL_FORMATS) for path in map(Path, paths)}
    pages = []
    if not set(formats.values()).isdisjoint(MAP_FORMATS):
        from ..output.sheet import sheet_pages

        look = {"view": view, "force": force, "units": units, "paper": paper, "briefing": ".pdf" in formats.values()}
        pages = sheet_pages(setup, **look)
    write_files({path: _content(path, setup, pages) for path in formats})


def known_format(path: Path, formats: Sequence[str]) -> str:
    if path.suffix.lower() not in formats:
        raise BadInput(f"{path}  cannot be written: end the name with {listed(formats, 'or')}.")
    return path.suffix.lower()


def _content(path: Path, setup: Setup, pages: list[str]) -> bytes:
    if (suffix := path.suffix.lower()) in MAP_FORMATS:
        from ..output.pdf import picture_of

        return picture_of(pages, suffix, setup.scenario.name)
    if suffix in SHEET_FORMATS:
        from ..scenarios.sheet_writing import setup_sheet

        return setup_sheet(setup, path)
    return (json_text(setup_data(setup)) if suffix == ".json" else setup_text(setup)).encode()
