"""The Python interface. Each command is a thin call of these."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..constraints.checking.checker import Verdict
from ..constraints.errors import BadInput, BadOption, ForeignOption, IllegalTable, Refusal, unknown
from ..constraints.model.game import Game
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup
from ..constraints.turns.next_step import NextStep
from ..constraints.views import read_viewer
from ..constraints.words import keyword, listed
from ..geometry.lengths import parse_length
from ..scenarios.catalogue import load_game
from ..scenarios.formats.files import write_files
from ..scenarios.options import PAPERS, FileName, Options, TeamOptions, of_type, one_of, option, whole
from ..scenarios.registry import all_options
from ..scenarios.setups.file import read_setup
from ..scenarios.setups.update import update_setup_file
from .plugin import OpenTable
from .registry import plugin_for
from .request.table_request import Request, chosen_scenario, kept_ids, new_seed
from .turns.take import Move, Placed

YAML_FORMATS, SPREADSHEET_FORMATS = (".yaml", ".yml"), (".csv", ".tsv")
SETUP_FORMATS, MAP_FORMATS = (*YAML_FORMATS, ".json"), (".svg", ".pdf", ".png")
ALL_FORMATS = SETUP_FORMATS + SPREADSHEET_FORMATS + MAP_FORMATS


def generate(scenario: FileName | Scenario, *, seed: int | None = None, **options: Any) -> Setup:
    """Make a legal table. The options are the command's; `measures` is --set and `source` is --from.

    `teams` is a list of team files, which roll off, or a mapping from role to team file.

    `generate(setup.scenario, seed=setup.seed, **setup.options)` makes a table again, even one of a user's own
    scenario; one made with `source` needs that again too. Raises BadInput, Impossible or NoTableFound, or
    IllegalTable for a team that breaks a rule.
    """
    chosen, settled_seed, given = read_arguments(scenario, seed, options)
    plugin = plugin_for(load_game(chosen.game))
    try:
        return (plugin.generate_for_players if given.players_place else plugin.generate)(chosen, settled_seed, given)
    except Refusal as refusal:
        if seed is None and (chosen.has_secrets or given.players_place):
            refusal.tried_seed = None  # both players may read the advice, and then play with that seed
        raise


def spell_out_keywords(function: Callable[..., Any], keywords: Mapping[str, tuple[Any, Any]]) -> None:
    """Show these keywords, each with its annotation and default, in place of the function's `**options`."""
    signature = inspect.signature(function)
    *fixed, _ = signature.parameters.values()
    named = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in keywords.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*fixed, *named])
    function.__annotations__ |= {parameter.name: parameter.annotation for parameter in named}


# So that `help(generate)` and an editor's hints name each option.
spell_out_keywords(generate, {name: (field.annotation, field.default) for name, field in all_options().items()})


def table_request(scenario: FileName | Scenario, *, seed: int | None = None, **options: Any) -> Request:
    """Turn the arguments of `generate` into the request for the search of an open table."""
    chosen, seed, given = read_arguments(scenario, seed, options)
    plugin = plugin_for(load_game(chosen.game))
    assert isinstance(plugin, OpenTable) and isinstance(given, TeamOptions)
    return plugin.request(chosen, seed, given)


def read_arguments(
    scenario: FileName | Scenario, seed: int | None, options: Mapping[str, Any]
) -> tuple[Scenario, int, Options]:
    """Find the scenario, settle the seed, and validate the options as those of the scenario's game."""
    given = {name: value for name, value in options.items() if not _is_default(name, value)}
    seed = new_seed() if seed is None else whole("seed", seed, 0, 2**63)
    name = scenario if isinstance(scenario, str | Scenario) else Path(scenario)
    chosen = chosen_scenario(name, seed, given.get("eb"))
    game = load_game(chosen.game)
    if (source := given.get("source")) is not None:
        given["source"] = source = _loaded(of_type("source", source, Setup | str | PathLike, "a setup or its file"))
        if source.game.id != game.id:
            raise BadOption("source", f"that is a table of {source.game.name}, not of {game.name}.")
    require_options(given, game)
    return chosen, seed, plugin_for(game).options.model_validate(given)


def require_options(names: Iterable[str], game: Game) -> None:
    """Refuse an option that the game does not have."""
    for name in names:
        if name not in plugin_for(game).options.model_fields:
            raise ForeignOption(name, f"has no meaning in {game.name}. Leave it out.")


def _is_default(name: str, value: object) -> bool:
    if name not in all_options():
        raise TypeError(f"generate() got an unexpected keyword argument {name!r}")
    default = all_options()[name].default
    empty = isinstance(value, list | tuple | dict) and not value and name not in ("board", "models", "kit")
    return empty or (type(value) is type(default) and value == default)


def check(setup: Setup | FileName, *, tolerance: float | str | None = None, partial: bool = False) -> Verdict:
    """Find every violation on a table, or in a setup file.

    `tolerance` is the length forgiven on a distance. On a `partial` table, pieces that are missing are no fault.
    """
    setup = _loaded(setup)
    plugin = plugin_for(setup.game)
    if plugin.is_under_way(setup):
        return replace(plugin.check(setup, forgiven(tolerance, setup), True), under_way=True)
    return plugin.check(setup, forgiven(tolerance, setup), partial)


def forgiven(tolerance: float | str | None, setup: Setup) -> float | None:
    """Read the option `tolerance` as inches."""
    with option("tolerance"):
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
    """Read a setup file. The options supply what it leaves out. Raises BadInput, with file, line and cause."""
    named = Path(scenario) if isinstance(scenario, PathLike) else scenario
    return read_setup(Path(path), scenario=named, board=board, units=units)


def _loaded(setup: Setup | FileName) -> Setup:
    return setup if isinstance(setup, Setup) else load(setup)


def save(
    setup: Setup,
    *paths: FileName,
    view: str = "public",
    force: bool = False,
    units: str | None = None,
    paper: str = "a4",
    isometric: bool = False,
) -> None:
    """Write each file in the format that its extension names, or none of them if one cannot be made.

    A setup file holds every secret; a map shows what `view` may know. Raises IllegalTable for a map of a table that
    breaks a rule, unless `force`. `units` and `paper` are for maps, and `isometric` draws the built table instead.
    """
    if not paths:
        raise BadInput('Name a file to write, as in save(setup, "table.yaml").')
    view = read_viewer(view, setup.scenario)
    units, paper = units and one_of("units", units, ("in", "cm")), one_of("paper", paper, PAPERS)
    require_formats(files := list(map(Path, paths)), ALL_FORMATS)
    write_files(table_files(setup, files, view=view, force=force, units=units, paper=paper, isometric=isometric))


def table_files(
    setup: Setup, paths: Sequence[Path], source: Path | None = None, before: Setup | None = None, **look: Any
) -> dict[Path, bytes]:
    """Make the content of each file: the table, or its sheet by the `SheetOptions` in `look`.

    A table in the format of `source`, which holds `before`, is that file with as little changed as may be.
    """
    sheets, suffixes = {}, {path: path.suffix.lower() for path in paths if path.suffix.lower() in MAP_FORMATS}
    if suffixes:
        from ..output.pages.pdf import picture_of
        from ..output.pages.sheet import sheet_pages

        pages = sheet_pages(setup, briefing=".pdf" in suffixes.values(), **look)
        sheets = {path: picture_of(pages, suffix, setup.scenario.name) for path, suffix in suffixes.items()}
    return {path: sheets.get(path) or update_setup_file(source, before or setup, setup, path) for path in paths}


def export(
    setup: Setup | FileName,
    to: str,
    path: FileName,
    *,
    view: str = "public",
    floor: int | None = None,
    paper: str = "a4",
    figures: bool = False,
    layers: str | Sequence[str] | None = None,
    pixels: int = 100,
    force: bool = False,
) -> list[Path]:
    """Write a table as `uvtt`, `tts`, `image`, `tiles` or `tokens`, with what `view` may know, and return the files.

    A picture has so many `pixels` to a square, and these `layers`: `zones`, `tokens`, `labels` and `grid`, or `none`.
    `{floor}` in the path gives a file for each floor. Raises IllegalTable if the table breaks a rule, unless `force`.
    """
    files = export_files(_loaded(setup), to, Path(path), view, floor, paper, figures, layers, pixels, force)
    write_files(files)
    return list(files)


def export_files(
    setup: Setup,
    to: str,
    path: Path,
    view: str,
    floor: int | str | None,
    paper: str,
    figures: bool,
    layers: str | Sequence[str] | None,
    pixels: int | str,
    force: bool,
) -> dict[Path, bytes]:
    """Make the content of each file that `export` writes."""
    from ..output.export.formats import EXPORTERS, exported_files
    from ..output.export.scene import LAYERS
    from ..output.pages.layout import paper_called
    from ..output.registry import drawing_of

    if keyword(to) not in EXPORTERS:
        raise BadOption("to", unknown("kind of export", to, EXPORTERS))
    view, stock = read_viewer(view, setup.scenario), paper_called(one_of("paper", paper, PAPERS))
    picture: dict[str, Any] = {"pixels": whole("pixels", pixels, 10, 400)}
    if layers is not None:
        words = layers.replace(",", " ").split() if isinstance(layers, str) else layers
        picture["layers"] = [one_of("layers", word, (*LAYERS, "none")) for word in words]
    if not force and not check(setup).legal:
        raise IllegalTable(
            "This table is not legal, so nothing was written. Mend it, or export it anyway with --force."
        )
    scene = replace(drawing_of(setup.game).scene(setup, view, figures), **picture)
    return exported_files(scene, keyword(to), path, floor, stock)


def require_formats(paths: Iterable[Path] | None, formats: Sequence[str]) -> None:
    """Refuse an output of any other format, before work is spent on it."""
    for path in paths or ():
        if path.suffix.lower() not in formats:
            raise BadInput(f"{path}  cannot be written: end the name with {listed(formats, 'or')}.")


def fix(setup: Setup | FileName, *, keep: str | Sequence[str] = (), tolerance: float | str | None = None) -> Setup:
    """Make a table legal by moving the fewest pieces the least distance. A legal table comes back as it is.

    `keep` names pieces that must stay, by id, kind, side or tag. What moving cannot mend, such as a missing objective,
    is still wrong in the result, and `check` lists it. No file is changed.
    """
    setup = _loaded(setup)
    kept = kept_ids(setup, [keep] if isinstance(keep, str) else keep)
    return plugin_for(setup.game).fix(setup, kept, forgiven(tolerance, setup))


def next_step(setup: Setup | FileName, *, view: str = "public", piece: str | None = None) -> NextStep:
    """Say whose turn it is in a setup, and what they must do. `as_dict()` gives what `next --json` prints.

    `region` is where the first piece that is due, or the `piece` named, may go. It holds only what `view` may know.
    """
    setup = _loaded(setup)
    return plugin_for(setup.game).next_step(setup, read_viewer(view, setup.scenario), piece)


def place(setup: Setup | FileName, **options: Any) -> Placed[Any]:
    """Take one step of a setup, and return the new `setup` with its `warnings`. No file is changed.

    The options are the command's: one of `at=(x, y)` in the setup's units, `tape`, `choose={name: value}`, `reserve`,
    `auto` (with `all`) and `undo`. Raises IllegalStep for a step that breaks a rule or is out of turn.
    """
    setup = _loaded(setup)
    return plugin_for(setup.game).place(setup, Move(**options))
