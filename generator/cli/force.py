"""The commands for classic Combat Zone forces: `force check` and `force build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...constraints.words import listed
from ...scenarios.formats.files import unused_paths
from ...scenarios.formats.yaml import json_text
from ...scenarios.options import PAPERS, one_of, whole
from ..api import MAP_FORMATS, SETUP_FORMATS, require_formats
from ..request.table_request import dice, new_seed
from .backups import spare_input, write_keeping_old
from .options import AsJson, Outputs, Paper, argument_of, option_of, output_of
from .terminal import complain, say, say_json

if TYPE_CHECKING:
    from ...constraints.games.classic.restrictions import ForceVerdict


force_command = typer.Typer(help="Check or build a force for classic Combat Zone.", no_args_is_help=True)


@force_command.command("check")
def check_force_command(
    file: Annotated[Path, argument_of("FILE", "A force file, YAML or JSON.")],
    as_json: AsJson = False,
    outputs: Annotated[Outputs, output_of("A roster to write: .pdf, or page 1 as .svg or .png.")] = None,
    paper: Paper = "a4",
) -> None:
    """Add up a force's cost, and list every restriction that it breaks.

    \b
    Examples:
      battlespace force check my-force.yaml
      battlespace force check my-force.yaml -o roster.pdf
    """
    from ...constraints.games.classic.restrictions import check_force
    from ...output.games.classic.text import verdict_text
    from ...scenarios.games.classic.force_file import read_force

    require_formats(outputs, MAP_FORMATS)
    spare_input(outputs or (), file, "force")
    verdict = check_force(read_force(file))
    _write(verdict, outputs or [], paper)
    if as_json:
        say_json(verdict.as_dict())
    else:
        say(verdict_text(verdict, str(file)) + (f"\nWrote {listed(outputs or [])}." if outputs else ""))
    raise typer.Exit(0 if verdict.legal else 1)


@force_command.command("build")
def build_force_command(
    points: Annotated[int, option_of("--points N", "The budget.")],
    seed: Annotated[int | None, option_of("--seed N", "The same seed and options give the same force.")] = None,
    style: Annotated[str | None, option_of("--style gang|troopers", "[default: as the dice fall]")] = None,
    base_only: Annotated[bool, option_of("--base-only", "Use nothing from outside the base rules.")] = False,
    outputs: Annotated[Outputs, output_of("The force as .yaml or .json, or its roster as .pdf, .svg or .png.")] = None,
    paper: Paper = "a4",
) -> None:
    """Build a force within 5 points of a budget, with every figure armed and each group led.

    With no -o it writes force.yaml here, and never overwrites.

    \b
    Examples:
      battlespace force build --points 200
      battlespace force build --points 300 --style gang --base-only -o gang.yaml -o gang.pdf
    """
    from ...constraints.games.classic.restrictions import check_force
    from ...output.games.classic.text import assumption_lines, bill_text
    from ..games.classic.build_force import build_force

    require_formats(outputs, SETUP_FORMATS + MAP_FORMATS)
    seed = new_seed() if seed is None else whole("seed", seed, 0, 2**63)
    force = build_force(points, dice(seed, "force"), style, base_only)
    paths = outputs or unused_paths("force", ".yaml")
    comment = f"An unofficial force for classic Combat Zone, by Battlespace, seed {seed}."
    _write(check_force(force), paths, paper, comment)
    say("\n".join([bill_text(force), *assumption_lines(force), f"Seed {seed}. Wrote {listed(paths)}."]))


def _write(verdict: "ForceVerdict", paths: list[Path], paper: str, comment: str = "") -> None:
    from ...scenarios.games.classic.force_file import force_data, force_text

    force, paper = verdict.force, one_of("paper", paper, PAPERS)
    contents, page_count = {}, 0
    for path in paths:
        if (suffix := path.suffix.lower()) in SETUP_FORMATS:
            text = json_text(force_data(force)) if suffix == ".json" else force_text(force, comment)
            contents[path] = text.encode()
            continue
        from ...output.games.classic.sheet import roster_pages
        from ...output.pages.pdf import pdf_of, pictures_of

        pages = roster_pages(verdict, paper)
        if suffix == ".pdf":
            contents[path] = pdf_of(pages, force.name or "Force roster")
        else:
            contents[path], *further = pictures_of(pages[0], suffix)
            page_count = 1 + len(further)
    write_keeping_old(contents)
    if page_count > 1 and not any(path.suffix.lower() == ".pdf" for path in paths):
        complain(f"The roster has {page_count} pages, and a picture holds only the first. Write a .pdf for them all.")
