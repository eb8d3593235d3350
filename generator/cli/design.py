"""The commands for those who make scenarios: `scenario`, `invent` and `sweep`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from ...constraints.errors import BadInput, NoTableFound, unknown
from ...constraints.words import keyword, listed
from ...scenarios.catalogue import built_in, copy_text
from ...scenarios.formats.files import unused_paths
from ...scenarios.scenario_file import RANDOM, built_in_scenario, find_scenario
from ..api import MAP_FORMATS, YAML_FORMATS, require_formats
from ..request.table_request import new_seed
from .backups import may_be_work, write_keeping_old, write_new
from .options import AsJson, NewYaml, Outputs, Paper, argument_of, option_of, output_of, pairs
from .terminal import complain, progress, say, say_json, working


def _require_writable(path: Path, formats: tuple[str, ...]) -> None:
    """Refuse a path that cannot be written, before any work is wasted."""
    require_formats([path], formats)
    if not os.path.isdir(path.absolute().parent):  # noqa: PTH112 - never raises
        raise BadInput(f"{path}  cannot be written: its folder does not exist. Make the folder first.")


def scenario_command(
    name: Annotated[str, argument_of("ID", "An id from `battlespace list`.")], output: NewYaml = None
) -> None:
    """Write out a built-in scenario, to start your own from or to change one of its rulings.

    \b
    Example:
      battlespace scenario heist -o my-heist.yaml
      battlespace generate my-heist.yaml
    """
    if (word := keyword(name).rstrip("?")) not in built_in("scenarios"):
        raise BadInput(f"{unknown('built-in scenario', name, built_in('scenarios'))} `battlespace list` shows them.")
    text = copy_text(built_in_scenario(word))
    if output is None:
        say(text.rstrip())
        return
    _require_writable(output, YAML_FORMATS)
    write_new(output, text.encode())
    say(f"Wrote {output}. Change it, then run `battlespace generate {output}`.")


def invent_command(
    output: Annotated[Path | None, output_of("The .yaml file.  [default: by its name]")] = None,
    seed: Annotated[int | None, option_of("--seed N", "The same seed and options give the same file.")] = None,
    players: Annotated[int | None, option_of("--players 2|3", "How many play.  [default: 2]")] = None,
    board: Annotated[str | None, option_of("--board 44x30", "In inches, or add cm.  [default: 30x22]")] = None,
    pinned: Annotated[list[str] | None, option_of("--with PART", "A part that it must have.")] = None,
    excluded: Annotated[list[str] | None, option_of("--without PART", "A part that it must not have.")] = None,
    parts: Annotated[bool, option_of("--parts", "List the parts, and invent nothing.")] = False,
) -> None:
    """Invent an unofficial Combat Zone scenario, and try it on the table.

    It joins a deployment, an objective layout, a way to win and a twist.
    It never overwrites a file that you have edited.

    \b
    Examples:
      battlespace invent -o mission.yaml
      battlespace invent --players 3 --board 44x30 --with hack --without smog,sirens
      battlespace generate mission.yaml -o mission.pdf
    """
    from ..games.invent import Wishes, invent, named_parts, part_lines

    if parts:
        say("\n".join(_parts_list()))
        return
    wishes = Wishes(players, named_parts("--with", pinned or ()), named_parts("--without", excluded or ()))
    if output:
        _require_writable(output, YAML_FORMATS)
        if may_be_work(output):
            raise BadInput(f"{output}  already exists, and may be your own work. Choose another name.")
    seed = new_seed() if seed is None else seed
    with working("Trying scenarios"):
        invention = invent(seed, wishes, board)
    scenario = invention.scenario
    output = output or unused_paths(scenario.id, ".yaml")[0]
    write_keeping_old({output: invention.text.encode()})
    say(f"{scenario.name}: an unofficial scenario for {len(scenario.roles)} players, seed {seed}.\n{scenario.summary}")
    say("\n".join([*part_lines(invention.recipe), *invention.proof]))
    say(f"Wrote {output}. For its map and briefing: battlespace generate {output} -o {output.with_suffix('.pdf')}")


def _parts_list() -> Iterator[str]:
    from ...scenarios.games.combat_zone import SORTS, all_parts, common

    facts, width = common().facts, max(len(part.id) for part in all_parts()) + 2
    wanted = {fact for part in all_parts() for fact in (*part.needs, *part.avoids)}
    for sort, called in SORTS.items():
        yield f"One {called}:"
        for part in (part for part in all_parts() if part.sort == sort):
            yield f"  {part.id:<{width}}{part.about}"
            gives = [fact for fact in part.provides if fact in wanted]
            for verb, some in (("needs", part.needs), ("avoids", part.avoids), ("gives", gives)):
                if some:
                    yield f"  {'':<{width}}  {verb} {listed(facts[fact] for fact in some)}"
        yield ""
    yield "Pin a part with --with PART, or rule one out with --without PART."


def sweep_command(
    scenario: Annotated[str, argument_of("SCENARIO", "An id from `battlespace list`, or a file.")],
    outputs: Annotated[Outputs, output_of("The heat map: .svg, .png or .pdf.")] = None,
    seeds: Annotated[
        int | None,
        option_of("--seeds N", "For each board and size of teams.  [default: 16 for the first, 2 for the rest]"),
    ] = None,
    boards: Annotated[
        list[str] | None, option_of("--board 44x30", "Once for each board.  [default: the usual one, and others]")
    ] = None,
    models: Annotated[
        list[str] | None, option_of("--models 8,6", "Once for each size of teams.  [default: 6, 12 and 18 a side]")
    ] = None,
    kit: Annotated[str | None, option_of("--kit KIT", "As for `generate`.")] = None,
    measures: Annotated[list[str] | None, option_of("--set NAME=VALUE", "As for `generate`.")] = None,
    choices: Annotated[list[str] | None, option_of("--choose NAME=VALUE", "As for `generate`.")] = None,
    paper: Paper = "a4",
    as_json: AsJson = False,
) -> None:
    """Try a scenario over seeds, boards and team sizes: how often it works, what stops it, and whom it favours.

    The lean and the heat map are for the first board and the first size of teams.

    \b
    Examples:
      battlespace sweep my-mission.yaml -o heat.png
      battlespace sweep recovery --board 30x22 --board 24x24 --models 6 --models 10,8 --seeds 10
    """
    from ...output.pages.layout import paper_called
    from ...output.terminal.sweep import cell_words, sweep_data, sweep_text
    from ..sweep import sweep, trials_for

    if keyword(scenario) == RANDOM:
        raise BadInput("A sweep is of one scenario, so it cannot be random. `battlespace list` shows them all.")
    options = {"kit": kit, "measures": pairs("measures", measures), "choices": pairs("choices", choices)}
    trials = trials_for(find_scenario(scenario), seeds, boards or (), models or (), options)
    paper_called(paper)
    for path in outputs or ():
        _require_writable(path, MAP_FORMATS)
        if not trials[0].board:
            raise BadInput(f"{path}  cannot be drawn: this game's maps share no board to lay them over. Leave out -o.")
    with progress("Sweeping", len(trials)) as step:
        found = sweep(trials, step)
    if as_json:
        say_json(sweep_data(found))
    else:
        say(sweep_text(found))
    if outputs and not found.landings:
        first = cell_words(found.cells[0], found)
        raise NoTableFound(f"No heat map was drawn, as no table was found with {first}. Put one that works first.")
    if outputs:
        from ...output.pages.heat_map import heat_map
        from ...output.pages.pdf import picture_of

        page = heat_map(found, paper)
        write_keeping_old({path: picture_of([page], path.suffix.lower(), found.scenario.name) for path in outputs})
        (complain if as_json else say)(f"Wrote {listed(outputs)}.")
