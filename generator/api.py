"""The Python interface. Each command is a thin call of these."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..constraints.checker import Verdict
from ..constraints.errors import BadInput, unknown
from ..constraints.scenario import Scenario
from ..constraints.setup import Setup
from ..constraints.views import PUBLIC, REFEREE
from ..constraints.words import keyword, listed
from ..geometry.lengths import parse_length
from ..scenarios.setup_file import read_setup, setup_data
from ..scenarios.writing import json_text, write_files, yaml_text
from .games import GAMES
from .request import DEFAULT_EFFORT, make_request, option

FileName = str | PathLike[str]
SETUP_FORMATS, MAP_FORMATS = (".yaml", ".yml", ".json"), (".svg",)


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
) -> Setup:
    """A legal table. The arguments are the command's options; `measures` is --set and `source` is --from.

    `generate(setup.scenario, seed=setup.seed, **setup.options)` makes a table again, even one of a user's own
    scenario; one made with `source` needs that again too. Raises BadInput, Impossible or NoTableFound.
    """
    request = make_request(
        scenario if isinstance(scenario, str | Scenario) else Path(scenario),
        seed=seed,
        board=board,
        models=models,
        kit=Path(kit) if isinstance(kit, PathLike) else kit,
        use_all=use_all,
        density=density,
        effort=effort,
        symmetric=symmetric,
        measures=measures or {},
        choices=choices or {},
        eb=eb,
        source=source if source is None or isinstance(source, Setup) else load(source),
        keep=[keep] if isinstance(keep, str) else keep,
    )
    return GAMES[request.game.id].generate(request)


def check(setup: Setup | FileName, *, tolerance: float | str | None = None) -> Verdict:
    """Every violation on a table, or in a setup file. `tolerance` is the length forgiven on a distance."""
    setup = setup if isinstance(setup, Setup) else load(setup)
    with option("--tolerance"):
        inches = None if tolerance is None else parse_length(tolerance, setup.game.units)
        if inches is not None and inches < 0:
            raise ValueError("it cannot be negative. 0 forgives nothing")
    return GAMES[setup.game.id].check(setup, inches)


def load(path: FileName) -> Setup:
    """Reads a setup file, YAML or JSON. Raises BadInput, with the file, the line and the cause."""
    return read_setup(Path(path))


def save(setup: Setup, *paths: FileName, view: str = "public", force: bool = False) -> None:
    """Writes each file in the format that its extension names, or none of them if one cannot be made.

    A setup file holds every secret; a map shows what `view` may know. Raises IllegalTable for a map of a table that
    breaks a rule, unless `force`.
    """
    if not paths:
        raise BadInput('Name a file to write, as in save(setup, "table.yaml").')
    if keyword(view) not in (views := (PUBLIC, *setup.scenario.roles, REFEREE)):
        raise BadInput(f"--view: {unknown('view', view, views)}")
    contents = {}
    for path in map(Path, paths):
        suffix = known_format(path, SETUP_FORMATS + MAP_FORMATS)
        if suffix in MAP_FORMATS:
            text = GAMES[setup.game.id].draw(setup, view=view, force=force)
        else:
            text = json_text(setup_data(setup)) if suffix == ".json" else yaml_text(setup_data(setup), _heading(setup))
        contents[path] = text.encode()
    write_files(contents)


def known_format(path: Path, formats: Sequence[str]) -> str:
    if path.suffix.lower() not in formats:
        raise BadInput(f"{path}  cannot be written: end the name with {listed(formats, 'or')}.")
    return path.suffix.lower()


def _heading(setup: Setup) -> str:
    lines = [f"{setup.scenario.name}: an unofficial setup for {setup.game.name}, by Battlespace."]
    if setup.measures:
        lines.append("Most of the measures below are assumed. Hold your own Limiter and terrain to a tape.")
    if setup.scenario.has_secrets:
        lines.append("This file and its seed hold the players' secrets. Hand out the map, not the file.")
    return "\n".join(lines)
